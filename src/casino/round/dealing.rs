//! Opening, dealing, playing and settling a round. Solo hands and shared tables both use it.

use super::board::Board;
use super::showing::save_and_show;
use super::{lobby, mistakes, tally, wager};
use crate::analysis::{Advice, Verdict};
use crate::casino::calendar::day_number;
use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::refusal::{Decision, Error, Refusal};
use crate::casino::transactions::transaction::Transaction;
use crate::rules::{Bet, Chips, Move, Rules, Secret, Turn};
use crate::store::{Chooser, Judgement, RoundId, SeatRecord, Settings, Sitting, Stage, StoredRound, Wallet};

/// How many later rounds are followed from a pressed button to find the current one. An older button is refused.
const MAX_ROUNDS_BEHIND: usize = 12;

/// The bet and the rules of a round that is about to open.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub bet: Bet,
    pub rules: Rules,
}

impl Terms {
    /// Reads what a player typed. Their choice of rules is remembered in the wallet.
    pub fn read(tx: &Transaction<'_>, wallet: &mut Wallet, bet: Option<&str>, rules: Option<&str>) -> Decision<Self> {
        let settings = tx.settings();
        if let Some(typed) = rules {
            wallet.rules = read_rules(settings, typed)?;
            wallet.chose_rules = true;
        }
        Ok(Self { bet: wager::read(tx, wallet, bet)?, rules: wallet.rules_under(settings) })
    }
}

/// Reads the rules that a player typed, and refuses any but the server's fixed ones.
pub(crate) fn read_rules(settings: &Settings, typed: &str) -> Result<Rules, Refusal> {
    let asked: Rules = typed.parse().map_err(Refusal::Rules)?;
    match settings.rules {
        Some(fixed) if fixed != asked => Err(Refusal::RulesFixed(fixed)),
        _ => Ok(asked),
    }
}

/// The game that the wallet is in.
pub(crate) async fn current_game(tx: &mut Transaction<'_>, wallet: &Wallet) -> Decision<Option<Game>> {
    let Some(round) = wallet.round() else { return Ok(None) };
    match tx.game(round).await? {
        Some(game) if !game.play.is_over() && game.seat_of(wallet.player).is_some() => Ok(Some(game)),
        _ => Err(Error::broken_round(round, &format!("it is missing or over, yet {} is in it", wallet.player))),
    }
}

/// The game whose button was pressed. A missing game counts as broken if the caller's wallet is still in it.
pub(crate) async fn pressed_game(tx: &mut Transaction<'_>, caller: &Caller, round: RoundId) -> Decision<Option<Game>> {
    if let Some(game) = tx.game(round).await? {
        return Ok(Some(game));
    }
    let wallet = tx.wallet(caller.player).await?;
    if wallet.round() == Some(round) {
        return current_game(tx, &wallet).await;
    }
    if tx.query(move |db| db.was_refunded(wallet.guild, wallet.player, round)).await? {
        return Err(Refusal::WasCalledOff(round).into());
    }
    Ok(None)
}

/// Follows `next_round` from this game to the game that its message shows now.
pub(crate) async fn latest_game(tx: &mut Transaction<'_>, mut game: Game) -> Decision<Game> {
    for _ in 0..=MAX_ROUNDS_BEHIND {
        let gone = if game.record.table.is_some() { Refusal::TableClosed } else { Refusal::AlreadyRepeated };
        game = match game.record.round.next_round {
            Some(next) => tx.game(next).await?.ok_or(gone)?,
            None if game.record.round.repeated => break,
            None => return Ok(game),
        };
    }
    Err(Refusal::AlreadyRepeated.into())
}

/// Refuses a player who is in a round already.
pub(crate) async fn require_free(tx: &mut Transaction<'_>, wallet: &Wallet) -> Decision<()> {
    let Some(game) = current_game(tx, wallet).await? else { return Ok(()) };
    let contest = game.record.table.filter(|table| table.contest.is_some());
    Err(contest.map_or(Refusal::InRound, |table| Refusal::InContest(table.channel)).into())
}

/// The wallet of a seat in an unfinished round. No one is erased while they are in one.
pub(crate) async fn seated_wallet(tx: &mut Transaction<'_>, round: RoundId, seat: &SeatRecord) -> Decision<Wallet> {
    let player = seat.player.ok_or_else(|| Error::broken_round(round, "an open seat is empty"))?;
    match tx.wallet(player).await {
        Ok(wallet) if wallet.round() == Some(round) => Ok(wallet),
        Err(Error::Fault(fault)) => Err(Error::in_round(round, fault)),
        _ => Err(Error::broken_round(round, &format!("it seats {player}, whose wallet is not in it"))),
    }
}

/// A seat for the caller, whose seed is the event's id, after the player's text if they have one.
pub(crate) fn new_seat(caller: &Caller, wallet: &Wallet, bet: Bet, position: usize) -> SeatRecord {
    let seed = match &wallet.seed_text {
        Some(text) => format!("{text}:{}", caller.event),
        None => caller.event.to_string(),
    };
    SeatRecord::new(caller.player, bet, seed, position)
}

/// A new round with the caller in its first seat. The wallet is put in it, and is yet to be saved.
async fn open_round(
    tx: &Transaction<'_>,
    caller: &Caller,
    wallet: &mut Wallet,
    terms: Terms,
    secret: Secret,
) -> Decision<StoredRound> {
    wager::require_stake(tx, wallet, terms.bet)?;
    if !caller.manages && wager::beats_the_house(tx, terms.rules).await? {
        return Err(Refusal::RulesBeatTheHouse(terms.rules).into());
    }
    let round = tx.new_round(terms.rules, secret).await?;
    wallet.join_round(round.id);
    Ok(StoredRound { round, seats: vec![new_seat(caller, wallet, terms.bet, 0)], table: None })
}

/// Opens a solo hand, and deals it. `last` is the round whose message it takes over.
pub(crate) async fn open_solo(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    mut wallet: Wallet,
    terms: Terms,
    sitting: Sitting,
    last: Option<&mut Game>,
) -> Decision<Board> {
    let secret = wallet.next_secret();
    let mut record = open_round(tx, caller, &mut wallet, terms, secret).await?;
    if let Some(last) = last {
        record.round.follow(&mut last.record.round);
    }
    record.round.sitting = Some(sitting);
    record.round.secret_renewed = wallet.secret_renewed;
    if let Some(seed) = wallet.next_seed() {
        record.seats[0].seed = seed;
    }
    wallet.use_secret(tx.resources.new_secret());
    tx.save_wallet(wallet);
    let game = deal(tx, record).await?;
    conclude(tx, game).await
}

/// Opens a shared table, with the caller as its host.
pub(crate) async fn open_table(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    mut wallet: Wallet,
    terms: Terms,
) -> Decision<Board> {
    // A table takes no secret from a chain: the host could deal and reveal a later one while the table still plays.
    let mut record = open_round(tx, caller, &mut wallet, terms, tx.resources.new_secret()).await?;
    tx.save_wallet(wallet);
    record.table = Some(lobby::new_table(caller, record.round.id, terms.bet));
    save_and_show(tx, Game::undealt(record, tx.resources.shuffle)).await
}

/// Deals the first cards, and takes every seat's stake.
pub(crate) async fn deal(tx: &mut Transaction<'_>, mut record: StoredRound) -> Decision<Game> {
    let seeds: Vec<&str> = record.seats.iter().map(|seat| seat.seed.as_str()).collect();
    record.round.seed = seeds.join(",");
    record.round.debt = tx.settings().debt;
    record.round.at = tx.now;
    let mut game = Game::deal(record, tx.resources.shuffle);
    game.restart_turn_clock(tx.now);
    for seat in &game.record.seats {
        let wallet = seated_wallet(tx, game.id(), seat).await?;
        take_stake(tx, &game, wallet, seat.bet.chips())?;
    }
    Ok(game)
}

/// Takes a stake from the wallet. In a contest nothing moves until the round is over.
fn take_stake(tx: &mut Transaction<'_>, game: &Game, mut wallet: Wallet, stake: Chips) -> Decision<()> {
    if stake != Chips::ZERO && !game.is_contest() {
        wallet.stake(stake, tx.now)?;
        tx.save_wallet(wallet);
    }
    Ok(())
}

/// The worth of each move that the player can pay for. Lacking the chips to double is no mistake.
pub(crate) async fn advise(tx: &Transaction<'_>, game: &Game, turn: Turn, wallet: &Wallet) -> Decision<Option<Advice>> {
    let moves = game.affordable_moves(turn, wallet);
    Ok(tx.resources.advisor.advise(game.record.round.rules, Turn { moves, ..turn }).await?)
}

/// Makes a move, and takes what it stakes.
pub(crate) async fn play(
    tx: &mut Transaction<'_>,
    game: &mut Game,
    turn: Turn,
    choice: Move,
    by: Chooser,
) -> Decision<()> {
    let illegal = Refusal::IllegalMove { choice, legal: turn.moves };
    if !turn.moves.has(choice) {
        return Err(illegal.into());
    }
    let seat = &game.record.seats[turn.seat];
    let wallet = seated_wallet(tx, game.id(), seat).await?;
    let stake = seat.bet * choice.stake();
    match game.unstaked_stack(turn.seat) {
        Some(stack) if stack < stake => return Err(Refusal::StackTooSmall { need: stake, stack }.into()),
        Some(_) => {}
        None => wager::require_chips(tx, game.record.round.debt, &wallet, stake)?,
    }

    let judgement = match advise(tx, game, turn, &wallet).await? {
        Some(advice) => {
            let help_cost = if seat.has_asked { advice.least_mistake() } else { 0.0 };
            Judgement { best: advice.best(), cost: advice.mistake(choice), by, help_cost }
        }
        None => Judgement { best: choice, cost: 0.0, by, help_cost: 0.0 },
    };
    if by != Chooser::Timeout {
        mistakes::note(tx, wallet.player, &Verdict { turn, choice, best: judgement.best, cost: judgement.cost });
    }
    game.advance(turn, choice).map_err(|_| illegal)?;
    game.record.round.move_order.push(turn.seat);
    let seat = &mut game.record.seats[turn.seat];
    seat.moves.push(choice);
    seat.judgements.push(judgement);
    seat.has_asked = false;
    take_stake(tx, game, wallet, stake)
}

/// Stands, or declines insurance, for each seat that has a decision. What follows gets a whole turn.
pub(crate) async fn time_out(tx: &mut Transaction<'_>, game: &mut Game) -> Decision<()> {
    let turns: Vec<Turn> = game.play.turns().collect();
    for turn in turns {
        play(tx, game, turn, turn.moves.passive(), Chooser::Timeout).await?;
    }
    game.restart_turn_clock(tx.now);
    Ok(())
}

/// Saves a game after a deal or a move. If it is over everyone is paid, and a shared table's next lobby opens.
pub(crate) async fn conclude(tx: &mut Transaction<'_>, mut game: Game) -> Decision<Board> {
    // If everyone who still has a decision has left or is away, the table does not wait for the clock.
    while !game.play.is_over() && !game.play.turns().any(|turn| game.waits_for(turn.seat)) {
        time_out(tx, &mut game).await?;
    }
    game.record.round.cards = game.drawn_ranks();
    if !game.play.is_over() {
        game.record.round.stage = Stage::Open;
        return save_and_show(tx, game).await;
    }
    game.record.round.stage = Stage::Finished;
    for index in 0..game.record.seats.len() {
        settle(tx, &mut game, index).await?;
    }
    if let Some(table) = &mut game.record.table {
        table.deadline = None;
    }
    match lobby::open_next(tx, &mut game).await? {
        Some(next) => {
            tx.save_game(game);
            save_and_show(tx, next).await
        }
        None => save_and_show(tx, game).await,
    }
}

/// Pays one seat, if the round is over.
async fn settle(tx: &mut Transaction<'_>, game: &mut Game, index: usize) -> Decision<()> {
    let Some(net) = game.play.net(index) else { return Ok(()) };
    let is_contest = game.is_contest();
    let played = &game.play.seats()[index];
    let seat = &mut game.record.seats[index];
    let mut wallet = seated_wallet(tx, game.record.round.id, seat).await?;
    let won = seat.bet * net;

    seat.net = Some(won);
    if let Some(sitting) = &mut game.record.round.sitting {
        sitting.add(won);
    }
    if let Some(member) = game.record.table.as_mut().and_then(|table| table.member_mut(wallet.player)) {
        member.net = member.net.saturating_add(won);
        member.rounds += 1;
    }
    tally::count_hand(&mut wallet, seat, played.has_blackjack());
    if is_contest {
        wallet.leave_round(tx.now)?;
    } else {
        tally::add_result(&mut wallet, seat, tx.resources.advisor.edge(game.record.round.rules).await?);
        tally::add_to_day(&mut wallet, day_number(tx.now, tx.settings()), won);
        wallet.pay_out(seat.bet * (played.staked() + net), tx.now)?;
    }
    seat.number = Some(wallet.tally.hands);
    seat.running = Some(wallet.tally.net);
    tx.save_wallet(wallet);
    Ok(())
}
