//! Opening a contest, betting in it, and its rematch. All else is done as at any table.

use std::ops::RangeInclusive;

use super::economy::read_amount;
use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::refusal::{Decision, Detail, Refusal};
use crate::casino::round::board::{BoardChange, BoardReply};
use crate::casino::round::lobby::{self, BETTING_TIME};
use crate::casino::round::seating::{current_table, save_table};
use crate::casino::round::showing::{save_and_show, show};
use crate::casino::round::{dealing, wager};
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::input::{MAX_AMOUNT, TypedBet, text};
use crate::rules::{Bet, Chips, Rules};
use crate::store::{Contest, LogEntry, LogKind, RoundId, StoredRound, TableMember, TableRecord};

/// How many rounds a contest can have.
pub const ROUNDS: RangeInclusive<i64> = 3..=30;
const USUAL_ROUNDS: i64 = 10;

/// Opens a contest with the caller as its host. The rules and the prize are as they were typed.
#[derive(Clone, Debug, Default)]
pub struct OpenContest {
    pub rounds: Option<i64>,
    pub rules: Option<String>,
    pub prize: Option<String>,
}

impl Request for OpenContest {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        caller.require_server()?;
        let rounds = Detail::Rounds.require_range(self.rounds.unwrap_or(USUAL_ROUNDS), ROUNDS)?;
        let rules = match &self.rules {
            Some(typed) => dealing::read_rules(tx.settings(), typed)?,
            None => tx.settings().rules.unwrap_or(Rules::CASINO),
        };
        let prize = match &self.prize {
            Some(typed) => read_amount(tx, None, typed, Detail::Prize, 0..=MAX_AMOUNT)?,
            None => Chips::ZERO,
        };
        if prize != Chips::ZERO {
            caller.require_manager().map_err(|_| Refusal::PrizeForManagers)?;
            tx.log(LogEntry { amount: Some(prize), ..caller.log_entry(LogKind::Contest) });
        }
        let lobby = new_lobby(tx, caller, rules, Contest::new(rounds, prize)).await?;
        Ok(save_and_show(tx, lobby).await?.reply(BoardChange::Opened))
    }
}

/// Opens a contest like the one that ended with this round, but without a prize. If that is open already, it joins it.
#[derive(Clone, Copy, Debug)]
pub struct Rematch(pub RoundId);

impl Request for Rematch {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let mut last = tx.game(self.0).await?.ok_or(Refusal::NoSuchRound)?;
        if let Some(next) = last.record.round.next_round
            && tx.game(next).await?.is_some_and(|next| next.is_contest())
        {
            let (game, table) = current_table(tx, caller, next).await?;
            return place_bet(tx, caller, game, table, next, None).await;
        }
        let contest = last.record.table.as_ref().and_then(|table| table.contest).ok_or(Refusal::NoSuchRound)?;
        let rules = tx.settings().rules.unwrap_or(last.record.round.rules);
        let lobby = new_lobby(tx, caller, rules, Contest::new(contest.rounds, Chips::ZERO)).await?;
        last.record.round.next_round = Some(lobby.id());
        tx.save_game(last);
        Ok(save_and_show(tx, lobby).await?.reply(BoardChange::Opened))
    }
}

/// A contest's first lobby, with the caller seated in it.
async fn new_lobby(tx: &mut Transaction<'_>, caller: &Caller, rules: Rules, contest: Contest) -> Decision<Game> {
    let round = tx.new_round(rules, tx.resources.new_secret()).await?;
    let mut table = TableRecord { contest: Some(contest), ..lobby::new_table(caller, round.id, Contest::FIRST_BET) };
    let mut lobby = Game::undealt(StoredRound { round, seats: Vec::new(), table: None }, tx.resources.shuffle);
    take_seat(tx, caller, &mut lobby, &mut table, None).await?;
    lobby.record.table = Some(table);
    Ok(lobby)
}

/// Places the bet that the caller typed, or else their last one, on the round whose button they pressed.
pub(super) async fn place_bet(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    mut game: Game,
    mut table: TableRecord,
    pressed: RoundId,
    typed: Option<&str>,
) -> Decision<BoardReply> {
    let has_begun = table.contest.is_some_and(|contest| contest.has_begun());
    if has_begun && table.member(caller.player).is_none() {
        return Err(Refusal::ContestBegun.into());
    }
    if !game.is_lobby() || game.id() != pressed {
        return match typed {
            Some(_) => Err(Refusal::BetTooLate.into()),
            None => Ok(show(tx, &game).await?.reply(BoardChange::Unchanged)),
        };
    }
    if has_begun && lobby::count_staked(&game, &table) == 0 {
        table.start_clock(tx.now, BETTING_TIME);
    }
    take_seat(tx, caller, &mut game, &mut table, typed).await?;
    Ok(save_table(tx, game, table).await?.reply(BoardChange::Changed))
}

/// Gives the caller a seat with their bet on it, in place of any seat that they had.
async fn take_seat(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    lobby: &mut Game,
    table: &mut TableRecord,
    typed: Option<&str>,
) -> Decision<()> {
    let mut wallet = tx.wallet(caller.player).await?;
    wager::require_unbarred(tx, &wallet)?;
    let member = lobby::join_table(table, caller.player)?;
    let max = Contest::max_bet(member).ok_or(Refusal::OutOfContest)?;
    if let Some(typed) = typed {
        member.bet = read_bet(member, max, typed)?;
    }
    member.has_bet = true;
    let seat = dealing::new_seat(caller, &wallet, member.bet.min(max), member.position);
    match lobby.seat_of(caller.player) {
        Some(index) => lobby.record.seats[index] = seat,
        None => {
            dealing::require_free(tx, &wallet).await?;
            wallet.join_round(lobby.id());
            lobby.record.seats.push(seat);
        }
    }
    tx.save_wallet(wallet);
    Ok(())
}

fn read_bet(member: &TableMember, max: Bet, typed: &str) -> Result<Bet, Refusal> {
    let min = Contest::MIN_BET;
    let chips = match TypedBet::read(typed, "") {
        Some(TypedBet::Chips(chips)) => chips,
        Some(TypedBet::Min) => min.get(),
        Some(TypedBet::Max) => max.get(),
        Some(TypedBet::Percent(percent)) => percent.percent_of(Contest::stack(member)).min(max.get()),
        None => return Err(Refusal::NotABet { text: text::excerpt(typed), example: min }),
    };
    Bet::new(chips).filter(|bet| (min..=max).contains(bet)).ok_or(Refusal::BetOutOfStack(max))
}
