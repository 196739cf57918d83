//! What follows when a table's members change or its time is up: it waits, deals or closes.

use super::board::{Board, BoardChange, BoardReply, Closed};
use super::lobby::{self, IDLE_TIME};
use super::showing::{is_waited_for, save_and_show, show, show_closed, show_previous};
use super::{contest, dealing, wager};
use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::transactions::transaction::Transaction;
use crate::rules::{Bet, Round};
use crate::store::{RoundId, TableRecord, UserId, Wallet};

/// Saves a table whose members have changed. That may close it, start its deal, or end its round.
pub(crate) async fn save_table(tx: &mut Transaction<'_>, mut game: Game, table: TableRecord) -> Decision<Board> {
    if game.is_lobby() && table.members.is_empty() {
        return close_lobby(tx, &game, table).await;
    }
    if game.is_lobby() && contest::has_too_few_left(&table) && !contest::waits_for_silent_player(tx, &table).await? {
        return end_contest_early(tx, &game, table).await;
    }
    if game.is_lobby() && is_ready_to_deal(tx, &game, &table).await? {
        return deal_lobby(tx, game, table).await;
    }
    game.record.table = Some(table);
    if game.is_lobby() { save_and_show(tx, game).await } else { dealing::conclude(tx, game).await }
}

/// Whether everyone has staked who is at the table and can. A new table waits for friends, unless it is full.
async fn is_ready_to_deal(tx: &mut Transaction<'_>, lobby: &Game, table: &TableRecord) -> Decision<bool> {
    if table.previous_round.is_none() {
        return Ok(lobby.record.seats.len() >= Round::MAX_SEATS);
    }
    for member in &table.members {
        if is_waited_for(tx, lobby, table, member).await? {
            return Ok(false);
        }
    }
    Ok(lobby::count_staked(lobby, table) > 0)
}

/// Deals the lobby, or closes its table if there is no one to deal to.
pub(crate) async fn deal_lobby(tx: &mut Transaction<'_>, lobby: Game, table: TableRecord) -> Decision<Board> {
    if table.contest.is_some() { deal_contest(tx, lobby, table).await } else { deal_stakes(tx, lobby, table).await }
}

/// Deals to every contestant who is left. One who has been frozen or has begun a break leaves the contest.
async fn deal_contest(tx: &mut Transaction<'_>, mut lobby: Game, mut table: TableRecord) -> Decision<Board> {
    if lobby::count_staked(&lobby, &table) == 0 {
        return close_lobby(tx, &lobby, table).await;
    }
    leave_out(tx, &mut lobby, |tx, wallet, _| wager::require_unbarred(tx, wallet)).await?;
    table.members.retain(|member| lobby.left_out.iter().all(|player| player.id != member.player));
    if contest::has_too_few_left(&table) {
        return end_contest_early(tx, &lobby, table).await;
    }
    if let Some(contest) = table.contest.as_mut().filter(|contest| !contest.has_begun()) {
        contest.entrants = lobby.record.seats.len();
    }
    deal_seats(tx, lobby, table).await
}

async fn end_contest_early(tx: &mut Transaction<'_>, lobby: &Game, mut table: TableRecord) -> Decision<Board> {
    contest::finish(tx, &mut table).await?;
    close_lobby(tx, lobby, table).await
}

/// Takes away the seat of each player whose bet `check` refuses.
async fn leave_out(
    tx: &mut Transaction<'_>,
    lobby: &mut Game,
    check: fn(&Transaction<'_>, &Wallet, Bet) -> Result<(), Refusal>,
) -> Decision<()> {
    for seat in std::mem::take(&mut lobby.record.seats) {
        let wallet = dealing::seated_wallet(tx, lobby.id(), &seat).await?;
        if check(tx, &wallet, seat.bet).is_ok() {
            lobby.record.seats.push(seat);
        } else {
            unseat(tx, lobby.id(), wallet.player).await?;
            lobby.left_out.push(Player::of(&wallet));
        }
    }
    Ok(())
}

/// Deals to those who have staked, and can still cover it.
async fn deal_stakes(tx: &mut Transaction<'_>, mut lobby: Game, mut table: TableRecord) -> Decision<Board> {
    leave_out(tx, &mut lobby, wager::require_stake).await?;
    let all_were_left_out = lobby.record.seats.is_empty() && !lobby.left_out.is_empty();
    // A table that people have been playing at stays open, so that they can stake less.
    if all_were_left_out && table.previous_round.is_some() {
        table.start_clock(tx.now, IDLE_TIME);
        lobby.record.table = Some(table);
        lobby.left_out.clear();
        return save_and_show(tx, lobby).await;
    }
    if lobby.record.seats.is_empty() {
        return close_lobby(tx, &lobby, table).await;
    }
    lobby::count_missed_round(&mut table, &lobby.players());
    deal_seats(tx, lobby, table).await
}

async fn deal_seats(tx: &mut Transaction<'_>, mut lobby: Game, table: TableRecord) -> Decision<Board> {
    lobby.record.seats.sort_by_key(|seat| seat.position);
    lobby.record.table = Some(table);
    let mut game = dealing::deal(tx, lobby.record).await?;
    game.left_out = lobby.left_out;
    dealing::conclude(tx, game).await
}

/// Ends a table that is between rounds. No chips were taken for its lobby, so the lobby's round is deleted.
pub(crate) async fn close_lobby(tx: &mut Transaction<'_>, lobby: &Game, table: TableRecord) -> Decision<Board> {
    unseat_all(tx, lobby).await?;
    tx.delete_round(lobby.id());
    let previous = show_previous(tx, &table).await?;
    Ok(Board::Closed(Closed { left_out: lobby.left_out.clone(), ..show_closed(tx, table, previous).await? }))
}

/// Frees the wallet of everyone who has staked on the lobby.
pub(crate) async fn unseat_all(tx: &mut Transaction<'_>, lobby: &Game) -> Decision<()> {
    for player in lobby.players() {
        unseat(tx, lobby.id(), player).await?;
    }
    Ok(())
}

pub(crate) async fn unseat(tx: &mut Transaction<'_>, round: RoundId, player: UserId) -> Decision<()> {
    let mut wallet = tx.wallet(player).await?;
    if wallet.round() == Some(round) {
        wallet.leave_round(tx.now)?;
        tx.save_wallet(wallet);
    }
    Ok(())
}

/// The current round of the table whose button was pressed. A table with no message on record gets the pressed one.
pub(crate) async fn current_table(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    pressed: RoundId,
) -> Decision<(Game, TableRecord)> {
    let game = dealing::pressed_game(tx, caller, pressed).await?.ok_or(Refusal::TableClosed)?;
    let game = dealing::latest_game(tx, game).await?;
    if game.play.is_over() {
        return Err(Refusal::TableClosed.into());
    }
    let mut table = game.record.table.clone().ok_or(Refusal::TableClosed)?;
    table.message = table.message.or(caller.message);
    Ok((game, table))
}

/// The table in this channel at which the caller plays, so that it can be brought to the bottom of the channel.
pub(crate) async fn table_here(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    wallet: &Wallet,
) -> Decision<Option<BoardReply>> {
    if caller.require_server().is_err() {
        return Ok(None);
    }
    let (channel, player) = (caller.channel, caller.player);
    let rounds = match wallet.round() {
        Some(round) => vec![round],
        None => tx.query(move |db| db.tables_in(channel, player)).await?,
    };
    for round in rounds {
        let Some(game) = tx.game(round).await? else { continue };
        let plays_here = |table: &TableRecord| {
            table.channel == channel && table.member(player).is_some_and(|member| !table.is_out(&member))
        };
        if !game.play.is_over() && game.record.table.as_ref().is_some_and(plays_here) {
            return Ok(Some(show(tx, &game).await?.reply(BoardChange::Moved)));
        }
    }
    Ok(None)
}
