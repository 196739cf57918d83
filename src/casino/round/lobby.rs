//! A shared table between its deals: its members, its clock, and the lobby that follows each round.

use std::time::Duration;

use super::{contest, wager};
use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::transactions::transaction::Transaction;
use crate::rules::{Bet, Round, Rules};
use crate::store::{RoundId, StoredRound, TableMember, TableRecord, UserId};

/// How long a new table waits before it deals by itself.
pub const LOBBY_TIME: Duration = Duration::from_secs(60);
/// The time from the first stake to the deal, in every round after a table's first.
pub const BETTING_TIME: Duration = Duration::from_secs(15);
/// A table closes after this long without a stake.
pub const IDLE_TIME: Duration = Duration::from_secs(180);
/// A member who sits out this many rounds in a row leaves the table.
const MAX_MISSED: u8 = 3;

/// A table with only the caller at it, as its host.
pub(crate) fn new_table(caller: &Caller, round: RoundId, bet: Bet) -> TableRecord {
    let mut table = TableRecord {
        round,
        guild: caller.guild,
        channel: caller.channel,
        message: caller.message,
        language: caller.language,
        bet,
        deadline: None,
        seconds: 0,
        members: vec![TableMember::new(caller.player, 0, bet)],
        first_round: None,
        previous_round: None,
        round_number: 1,
        contest: None,
    };
    table.start_clock(caller.now, LOBBY_TIME);
    table
}

/// The player as a member of the table, who is not away. A newcomer gets the first position that is free.
pub(crate) fn join_table(table: &mut TableRecord, player: UserId) -> Result<&mut TableMember, Refusal> {
    if table.member(player).is_none() {
        let is_free = |position: &usize| table.members.iter().all(|member| member.position != *position);
        let position = (0..Round::MAX_SEATS).find(is_free).ok_or(Refusal::TableFull)?;
        table.members.push(TableMember::new(player, position, table.bet));
    }
    let member = table.member_mut(player).ok_or(Refusal::NotSeated)?;
    member.is_away = false;
    Ok(member)
}

/// Counts a missed round for each member who is not dealt in, and removes those who have missed too many in a row.
pub(crate) fn count_missed_round(table: &mut TableRecord, dealt_in: &[UserId]) {
    for member in &mut table.members {
        member.missed = if dealt_in.contains(&member.player) { 0 } else { member.missed.saturating_add(1) };
        member.is_away = member.missed > 0;
    }
    table.members.retain(|member| member.missed < MAX_MISSED);
}

/// Moves the members of a finished round on to a new lobby. `None` after a solo hand, and if the table ends.
pub(crate) async fn open_next(tx: &mut Transaction<'_>, finished: &mut Game) -> Decision<Option<Game>> {
    let StoredRound { round: last, table: Some(last_table), seats } = &mut finished.record else { return Ok(None) };
    for member in &mut last_table.members {
        member.is_away |= seats.iter().any(|seat| seat.player == Some(member.player) && seat.has_timed_out());
    }
    if contest::is_over(last_table) {
        contest::finish(tx, last_table).await?;
        return Ok(None);
    }
    if last_table.members.is_empty() {
        return Ok(None);
    }
    // If no one is playing, the first to come back must not deal the others out.
    if last_table.members.iter().all(|member| member.is_away || last_table.is_out(member)) {
        last_table.members.iter_mut().for_each(|member| member.is_away = false);
    }
    let is_contest = last_table.contest.is_some();
    let rules = if is_contest { last.rules } else { rules_now(tx, last.rules).await? };
    let mut round = tx.new_round(rules, tx.resources.new_secret()).await?;
    round.follow(last);
    let mut table = TableRecord {
        round: round.id,
        members: std::mem::take(&mut last_table.members),
        first_round: last_table.first_round.or(Some(last.id)),
        previous_round: Some(last.id),
        round_number: last_table.round_number + 1,
        ..last_table.clone()
    };
    table.start_clock(tx.now, IDLE_TIME);
    let seats = if is_contest { contest::seat_everyone(tx, round.id, &mut table).await? } else { Vec::new() };
    Ok(Some(Game::undealt(StoredRound { round, seats, table: Some(table) }, tx.resources.shuffle)))
}

/// The rules that a table has played by, unless the server's settings no longer allow them.
async fn rules_now(tx: &Transaction<'_>, played: Rules) -> Decision<Rules> {
    let settings = tx.settings();
    let rules = if wager::beats_the_house(tx, played).await? { settings.usual_rules } else { played };
    Ok(settings.rules.unwrap_or(rules))
}

/// How many members have pressed to bet on the lobby.
pub(crate) fn count_staked(lobby: &Game, table: &TableRecord) -> usize {
    table.members.iter().filter(|member| lobby.has_staked(member)).count()
}
