//! Opening, dealing, playing and settling a round. Solo hands and shared tables both use it.

use std::time::Duration;

use super::board::save_and_show;
use super::game::Game;
use super::{Board, Caller, Decision, Error, Refusal, Transaction, tally, wager};
use crate::analysis::Advice;
use crate::rules::{Bet, Chips, Move, Rules, Turn};
use crate::store::{
    Chooser, Judgement, RoundId, RoundRecord, SeatRecord, Stage, StoredRound, TableRecord, UNSTORED, Wallet,
};

/// How long a lobby waits before it deals by itself.
pub const LOBBY_TIME: Duration = Duration::from_secs(60);
/// How long a player at a shared table has for each decision.
pub const TURN_TIME: Duration = Duration::from_secs(30);

/// The bet and the rules of a round that is about to open.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub bet: Bet,
    pub rules: Rules,
}

impl Terms {
    /// Reads what a player typed. Their choice of rules is remembered in the wallet.
    pub fn read(tx: &Transaction<'_>, wallet: &mut Wallet, bet: Option<&str>, rules: Option<&str>) -> Decision<Self> {
        let settings = tx.settings();
        if let Some(typed) = rules {
            let asked: Rules = typed.parse().map_err(Refusal::Rules)?;
            if let Some(fixed) = settings.rules
                && fixed != asked
            {
                return Err(Refusal::RulesFixed(fixed).into());
            }
            wallet.rules = asked;
        }
        Ok(Self { bet: wager::read(bet, wallet.balance(), settings)?, rules: settings.rules.unwrap_or(wallet.rules) })
    }
}

/// The game that the wallet is in.
pub(super) async fn current_game(tx: &mut Transaction<'_>, wallet: &Wallet) -> Decision<Option<Game>> {
    let Some(round) = wallet.round() else { return Ok(None) };
    match tx.game(round).await? {
        Some(game) if !game.round.is_over() && game.seat_of(wallet.player).is_some() => Ok(Some(game)),
        _ => Err(Error::broken_round(round, &format!("it is missing or over, yet {} is in it", wallet.player))),
    }
}

/// The game whose button was pressed. If it is gone while the caller is still in it, it is broken.
pub(super) async fn pressed_game(tx: &mut Transaction<'_>, caller: &Caller, round: RoundId) -> Decision<Option<Game>> {
    if let Some(game) = tx.game(round).await? {
        return Ok(Some(game));
    }
    let wallet = tx.wallet(caller.player).await?;
    if wallet.round() == Some(round) { current_game(tx, &wallet).await } else { Ok(None) }
}

/// Refuses a player who is in a round already.
pub(super) async fn require_free(tx: &mut Transaction<'_>, wallet: &Wallet) -> Decision<()> {
    match current_game(tx, wallet).await? {
        Some(_) => Err(Refusal::InRound.into()),
        None => Ok(()),
    }
}

/// The wallet of a seat in an unfinished round. No one is erased while they are in one.
pub(super) async fn seated_wallet(tx: &mut Transaction<'_>, round: RoundId, seat: &SeatRecord) -> Decision<Wallet> {
    let player = seat.player.ok_or_else(|| Error::broken_round(round, "an open seat is empty"))?;
    match tx.wallet(player).await {
        Ok(wallet) if wallet.round() == Some(round) => Ok(wallet),
        Err(Error::Fault(fault)) => Err(Error::in_round(round, fault)),
        _ => Err(Error::broken_round(round, &format!("it seats {player}, whose wallet is not in it"))),
    }
}

/// The seat's seed holds the event's id, which Discord makes after the secret is fixed.
pub(super) fn new_seat(caller: &Caller, wallet: &Wallet, bet: Bet) -> SeatRecord {
    let seed = match &wallet.seed_text {
        Some(text) => format!("{text}:{}", caller.event),
        None => caller.event.to_string(),
    };
    SeatRecord::new(caller.player, bet, seed)
}

/// A new round with the caller in its first seat.
///
/// It takes the caller's next secret, to which the bot was committed before it knew any part of the seed.
async fn open_round(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    mut wallet: Wallet,
    terms: Terms,
) -> Decision<StoredRound> {
    wager::require_stake(tx.settings(), &wallet, terms.bet)?;
    let round = RoundRecord {
        id: tx.casino.round_ids.next(&tx.casino.store).await?,
        guild: caller.guild,
        rules: terms.rules,
        cards: Vec::new(),
        secret: wallet.next_secret,
        seed: String::new(),
        debt: tx.settings().debt,
        stage: Stage::Lobby,
        version: UNSTORED,
        repeated: false,
        at: tx.now,
        secret_renewed: wallet.secret_renewed,
    };
    let seat = new_seat(caller, &wallet, terms.bet);
    wallet.next_secret = tx.casino.new_secret();
    wallet.secret_renewed = false;
    wallet.join_round(round.id);
    tx.save_wallet(wallet);
    Ok(StoredRound { round, seats: vec![seat], table: None })
}

/// Opens a solo hand, and deals it.
pub(super) async fn open_solo(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    wallet: Wallet,
    terms: Terms,
) -> Decision<Board> {
    let record = open_round(tx, caller, wallet, terms).await?;
    let game = deal(tx, record).await?;
    conclude(tx, game).await
}

/// Opens a shared table's lobby, with the caller as its host.
pub(super) async fn open_lobby(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    wallet: Wallet,
    terms: Terms,
) -> Decision<Board> {
    let mut record = open_round(tx, caller, wallet, terms).await?;
    record.table = Some(TableRecord {
        round: record.round.id,
        guild: caller.guild,
        channel: caller.channel,
        message: None,
        language: caller.language,
        bet: terms.bet,
        deadline: Some(tx.now + LOBBY_TIME),
    });
    save_and_show(tx, Game::undealt(record, tx.casino.shuffle)).await
}

/// Takes every seat's stake, and deals the first cards.
pub(super) async fn deal(tx: &mut Transaction<'_>, mut record: StoredRound) -> Decision<Game> {
    for seat in &record.seats {
        let mut wallet = seated_wallet(tx, record.round.id, seat).await?;
        wallet.stake(seat.bet.chips(), tx.now)?;
        tx.save_wallet(wallet);
    }
    let seeds: Vec<&str> = record.seats.iter().map(|seat| seat.seed.as_str()).collect();
    record.round.seed = seeds.join(",");
    record.round.debt = tx.settings().debt;
    record.round.at = tx.now;
    Ok(Game::deal(record, tx.casino.shuffle))
}

/// The worth of each move that the player can pay for. Lacking the chips to double is no mistake.
pub(super) async fn advise(tx: &Transaction<'_>, game: &Game, turn: Turn, wallet: &Wallet) -> Decision<Option<Advice>> {
    let bet = game.record.seats[turn.seat].bet;
    let debt = game.record.round.debt;
    let moves = turn.moves.filter(|choice| wager::require_chips(debt, wallet, bet * choice.stake()).is_ok());
    Ok(tx.casino.advisor.advise(game.record.round.rules, Turn { moves, ..turn }).await?)
}

/// Makes the move for the seat whose turn it is, and takes what it stakes.
pub(super) async fn play(
    tx: &mut Transaction<'_>,
    mut game: Game,
    turn: Turn,
    choice: Move,
    by: Chooser,
) -> Decision<Board> {
    game.advance(turn, choice).map_err(|_| Refusal::IllegalMove { choice, legal: turn.moves })?;
    let seat = &game.record.seats[turn.seat];
    let mut wallet = seated_wallet(tx, game.id(), seat).await?;
    let stake = seat.bet * choice.stake();
    wager::require_chips(game.record.round.debt, &wallet, stake)?;

    let judgement = match advise(tx, &game, turn, &wallet).await? {
        Some(advice) => Judgement { best: advice.best(), cost: advice.cost(choice), by },
        None => Judgement { best: choice, cost: 0.0, by },
    };
    let seat = &mut game.record.seats[turn.seat];
    seat.moves.push(choice);
    seat.judgements.push(judgement);
    if stake != Chips::ZERO {
        wallet.stake(stake, tx.now)?;
        tx.save_wallet(wallet);
    }
    conclude(tx, game).await
}

/// Saves a game after a deal or a move. If it is over everyone is paid, and else a shared table's next turn begins.
pub(super) async fn conclude(tx: &mut Transaction<'_>, mut game: Game) -> Decision<Board> {
    let is_over = game.round.is_over();
    game.record.round.cards = game.drawn_ranks();
    game.record.round.stage = if is_over { Stage::Finished } else { Stage::Open };
    if let Some(table) = &mut game.record.table {
        table.deadline = if is_over { None } else { Some(tx.now + TURN_TIME) };
    }
    for index in 0..game.record.seats.len() {
        settle(tx, &mut game, index).await?;
    }
    save_and_show(tx, game).await
}

/// Pays one seat, if the round is over.
async fn settle(tx: &mut Transaction<'_>, game: &mut Game, index: usize) -> Decision<()> {
    let Some(net) = game.round.net(index) else { return Ok(()) };
    let played = &game.round.seats()[index];
    let seat = &mut game.record.seats[index];
    let edge = tx.casino.advisor.edge(game.record.round.rules).await?;
    let mut wallet = seated_wallet(tx, game.record.round.id, seat).await?;

    seat.net = Some(seat.bet * net);
    tally::add_hand(&mut wallet, seat, played.has_blackjack(), edge);
    seat.number = Some(wallet.tally.hands);
    seat.running = Some(wallet.tally.net);

    wallet.pay_out(seat.bet * (played.staked() + net), tx.now)?;
    tx.save_wallet(wallet);
    Ok(())
}
