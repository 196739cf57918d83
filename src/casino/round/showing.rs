//! Making a game's board.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board::{Board, Closed, Lobby, MemberView, NextHand, Place, RoundView, SeatView, Step};
use super::{contest, wager};
use crate::casino::game::Game;
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Error};
use crate::casino::transactions::transaction::Transaction;
use crate::rules::{Chips, Moves, Sight};
use crate::store::{Fault, TableMember, TableRecord, UserId, Wallet};

/// Saves the game, and returns its board.
pub(crate) async fn save_and_show(tx: &mut Transaction<'_>, mut game: Game) -> Decision<Board> {
    game.record.round.version = tx.next_version(&game);
    let board = show(tx, &game).await?;
    tx.save_game(game);
    Ok(board)
}

/// The game as its players may see it.
pub(crate) async fn show(tx: &mut Transaction<'_>, game: &Game) -> Decision<Board> {
    match (Sight::of(&game.play), &game.record.table) {
        // While a table is open, it is the next lobby that shows a finished round.
        (Some(sight), Some(table)) if game.play.is_over() => {
            let last = Box::new(show_round(tx, game, sight).await?);
            Ok(Board::Closed(show_closed(tx, table.clone(), Some(last)).await?))
        }
        (Some(sight), _) => Ok(Board::Round(Box::new(show_round(tx, game, sight).await?))),
        (None, Some(table)) => Ok(Board::Lobby(show_lobby(tx, game, table).await?)),
        (None, None) => Err(Error::broken_round(game.id(), "it was never dealt")),
    }
}

/// The table's previous round. `None` if that round is missing or damaged, so that the table can play on.
pub(crate) async fn show_previous(tx: &mut Transaction<'_>, table: &TableRecord) -> Decision<Option<Box<RoundView>>> {
    let Some(id) = table.previous_round else { return Ok(None) };
    let game = match tx.game(id).await {
        Ok(Some(game)) => game,
        Ok(None) => return Ok(None),
        Err(Error::BrokenRound { damage, .. }) => {
            tx.note_damage(damage);
            return Ok(None);
        }
        Err(error) => return Err(error),
    };
    let Some(sight) = Sight::of(&game.play) else { return Ok(None) };
    Ok(Some(Box::new(show_round(tx, &game, sight).await?)))
}

/// A table that has ended after the round `last`.
pub(crate) async fn show_closed(
    tx: &mut Transaction<'_>,
    table: TableRecord,
    last: Option<Box<RoundView>>,
) -> Decision<Closed> {
    let places = match &last {
        Some(_) if table.contest.is_some() => contest_places(tx, &table).await?,
        Some(last) => places_by_net(tx, last).await?,
        None => Vec::new(),
    };
    Ok(Closed { table, previous: last, left_out: Vec::new(), places })
}

async fn contest_places(tx: &mut Transaction<'_>, table: &TableRecord) -> Decision<Vec<Place>> {
    let mut places = Vec::new();
    for contest::Standing { rank, member, prize } in contest::standings(table) {
        places.push(Place { rank, player: named(tx, member.player).await?, net: member.net, prize });
    }
    Ok(places)
}

/// Ranks everyone who has played at the table, also those who have left it.
async fn places_by_net(tx: &mut Transaction<'_>, last: &RoundView) -> Decision<Vec<Place>> {
    // The last round may not be stored yet.
    let (first, without) = (last.first_round, last.step.round);
    let mut nets: BTreeMap<UserId, Chips> =
        tx.query(move |db| db.nets_at_table(first, without)).await?.into_iter().collect();
    for (index, seat) in last.seats.iter().enumerate() {
        if let (Some(player), Some(result)) = (&seat.player, last.sight.result(index)) {
            let net = nets.entry(player.id).or_default();
            *net = net.saturating_add(seat.bet * result.net);
        }
    }
    let mut places = Vec::new();
    for (&player, &net) in &nets {
        let rank = 1 + nets.values().filter(|&&other| other > net).count();
        places.push(Place { rank, player: named(tx, player).await?, net, prize: Chips::ZERO });
    }
    places.sort_by_key(|place| Reverse(place.net));
    Ok(places)
}

async fn show_lobby(tx: &mut Transaction<'_>, game: &Game, table: &TableRecord) -> Decision<Lobby> {
    let mut members = Vec::new();
    for member in &table.members {
        let player = named(tx, member.player).await?;
        let has_staked = game.has_staked(member);
        let is_waited_for = is_waited_for(tx, game, table, member).await?;
        members.push(MemberView { player, position: member.position, bet: member.bet, has_staked, is_waited_for });
    }
    members.sort_by_key(|member| game.seat_of(member.player.id).unwrap_or(usize::MAX));
    let stored = &game.record.round;
    Ok(Lobby {
        table: table.clone(),
        version: stored.version,
        rules: stored.rules,
        members,
        previous: show_previous(tx, table).await?,
        places: contest_places(tx, table).await?,
    })
}

/// Whether a deal waits for the member. It does for one who can pay only a smaller bet, so that they can choose one.
pub(crate) async fn is_waited_for(
    tx: &mut Transaction<'_>,
    lobby: &Game,
    table: &TableRecord,
    member: &TableMember,
) -> Decision<bool> {
    if lobby.has_staked(member) || member.is_away {
        return Ok(false);
    }
    let Some(wallet) = readable_wallet(tx, Some(member.player)).await? else { return Ok(false) };
    Ok(match table.contest {
        Some(_) => !table.is_out(member) && wager::require_unbarred(tx, &wallet).is_ok(),
        None => !wager::possible_bets(tx, &wallet).is_empty(),
    })
}

async fn show_round(tx: &mut Transaction<'_>, game: &Game, sight: Sight) -> Decision<RoundView> {
    let stored = &game.record.round;
    let mut seats = Vec::new();
    let mut next_hand = None;
    for (index, seat) in game.record.seats.iter().enumerate() {
        let wallet = readable_wallet(tx, seat.player).await?;
        let mut view = SeatView {
            player: seat.player.map(|id| Player { id, name: wallet.as_ref().and_then(|wallet| wallet.name.clone()) }),
            position: seat.position.unwrap_or(index),
            bet: seat.bet,
            moves: Moves::NONE,
            balance: None,
            timed_out: seat.has_timed_out(),
        };
        if let Some(wallet) = wallet {
            if let Some(turn) = game.play.turn_of(index) {
                view.moves = game.affordable_moves(turn, &wallet);
            }
            if game.play.is_over() && !game.is_contest() {
                view.balance = Some(wallet.balance());
                next_hand = game.record.table.is_none().then(|| show_next_hand(tx, &wallet));
            }
        }
        seats.push(view);
    }
    let mut watching = Vec::new();
    for member in game.record.table.iter().flat_map(|table| &table.members) {
        if game.seat_of(member.player).is_none() {
            watching.push(named(tx, member.player).await?);
        }
    }
    let places = match &game.record.table {
        Some(table) => contest_places(tx, table).await?,
        None => Vec::new(),
    };
    Ok(RoundView {
        step: Step { round: game.id(), moves: game.turns.len() },
        first_round: game.record.first_round(),
        version: stored.version,
        sight,
        seats,
        table: game.record.table.clone(),
        sitting: stored.sitting.clone(),
        next_hand,
        secret_renewed: stored.secret_renewed,
        left_out: game.left_out.clone(),
        watching,
        places,
    })
}

fn show_next_hand(tx: &Transaction<'_>, wallet: &Wallet) -> NextHand {
    NextHand {
        bets: wager::possible_bets(tx, wallet),
        shortfall: wager::min_bet_shortfall(tx, wallet),
        tally: wallet.tally.clone(),
        solo_hands: wallet.solo_hands,
    }
}

async fn named(tx: &mut Transaction<'_>, id: UserId) -> Decision<Player> {
    Ok(Player { id, name: readable_wallet(tx, Some(id)).await?.and_then(|wallet| wallet.name) })
}

/// The player's wallet. `None` if they are erased or the wallet is damaged, so that the board can still be shown.
pub(crate) async fn readable_wallet(tx: &mut Transaction<'_>, player: Option<UserId>) -> Decision<Option<Wallet>> {
    let Some(player) = player else { return Ok(None) };
    match tx.wallet(player).await {
        Ok(wallet) => Ok(Some(wallet)),
        Err(Error::Fault(Fault::Damaged(damage))) => {
            tx.note_damage(damage);
            Ok(None)
        }
        Err(error) => Err(error),
    }
}
