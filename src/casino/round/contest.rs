//! What sets a contest apart from any other table: everyone is dealt in, it ends, and it has a winner.

use std::cmp::Reverse;

use crate::casino::refusal::Decision;
use crate::casino::transactions::transaction::Transaction;
use crate::rules::Chips;
use crate::store::{Contest, EntryKind, LogEntry, LogKind, Posting, RoundId, SeatRecord, TableMember, TableRecord};

/// A contestant's place in the standings.
pub(crate) struct Standing {
    /// From 1. Contestants who are level share a rank.
    pub rank: usize,
    pub member: TableMember,
    /// Their share of the prize, once the contest is won.
    pub prize: Chips,
}

/// The contestants, the best first. Of those who are out, whoever lasted longer is ahead. Empty at any other table.
pub(crate) fn standings(table: &TableRecord) -> Vec<Standing> {
    let Some(contest) = table.contest else { return Vec::new() };
    // What is left of a stack that is out counts for nothing.
    let score = |member: &TableMember| (member.rounds, (!Contest::is_out(member)).then_some(member.net));
    let mut members = table.members.clone();
    members.sort_by_key(|member| Reverse(score(member)));
    let rank_of = |member: &TableMember| 1 + members.iter().filter(|other| score(other) > score(member)).count();

    let mut unpaid_tenths = if contest.is_won { contest.prize.tenths() } else { 0 };
    let mut unpaid_winners = members.iter().filter(|member| rank_of(member) == 1).count() as i64;
    let mut standings = Vec::new();
    for member in &members {
        // Each winner gets an equal share of what is left, so the shares add up to the prize exactly.
        let share = unpaid_tenths / unpaid_winners.max(1);
        unpaid_tenths -= share;
        unpaid_winners -= 1;
        standings.push(Standing { rank: rank_of(member), member: *member, prize: Chips::from_tenths(share) });
    }
    standings
}

/// Whether it is a contest that cannot go on: no one is left in it, or only one of several.
pub(crate) fn has_too_few_left(table: &TableRecord) -> bool {
    let Some(contest) = table.contest else { return false };
    let left = table.members.iter().filter(|member| !Contest::is_out(member)).count();
    left == 0 || left == 1 && contest.entrants > 1
}

/// Whether someone who is not out let their last hand time out, and has not bet since. They do not win just because
/// the others leave: the contest waits for their press, and may end as abandoned.
pub(crate) async fn waits_for_silent_player(tx: &mut Transaction<'_>, table: &TableRecord) -> Decision<bool> {
    let Some(previous) = table.previous_round else { return Ok(false) };
    let Some(previous) = tx.game(previous).await? else { return Ok(false) };
    let timed_out = previous.record.seats.iter().filter(|seat| seat.has_timed_out());
    let mut members = timed_out.filter_map(|seat| table.member(seat.player?));
    Ok(members.any(|member| !member.has_bet && !Contest::is_out(&member)))
}

/// Whether it is a contest that ends with the round that has just been played.
pub(crate) fn is_over(table: &TableRecord) -> bool {
    table.contest.is_some_and(|contest| table.round_number >= contest.rounds) || has_too_few_left(table)
}

/// Seats everyone who is not out in the next round, with the smallest bet until they choose another.
pub(crate) async fn seat_everyone(
    tx: &mut Transaction<'_>,
    round: RoundId,
    table: &mut TableRecord,
) -> Decision<Vec<SeatRecord>> {
    let mut seats = Vec::new();
    for member in &mut table.members {
        member.has_bet = false;
        if !Contest::is_out(member) {
            let mut wallet = tx.wallet(member.player).await?;
            wallet.join_round(round);
            tx.save_wallet(wallet);
            // A seat's part of the seed comes from the press that places its bet.
            seats.push(SeatRecord::new(member.player, Contest::MIN_BET, "none".into(), member.position));
        }
    }
    Ok(seats)
}

/// Ends a contest, and pays its winners. It has none if no one is left, or if its only player is out.
pub(crate) async fn finish(tx: &mut Transaction<'_>, table: &mut TableRecord) -> Decision<()> {
    for member in std::mem::take(&mut table.members) {
        if !tx.wallet(member.player).await?.frozen {
            table.members.push(member);
        }
    }
    let Some(contest) = &mut table.contest else { return Ok(()) };
    let is_lost_alone = contest.entrants == 1 && table.members.iter().all(Contest::is_out);
    contest.is_won = !table.members.is_empty() && !is_lost_alone;
    if contest.is_won {
        for winner in standings(table).iter().filter(|standing| standing.rank == 1) {
            reward(tx, winner).await?;
        }
    }
    Ok(())
}

async fn reward(tx: &mut Transaction<'_>, winner: &Standing) -> Decision<()> {
    let mut wallet = tx.wallet(winner.member.player).await?;
    wallet.tally.contests_won += 1;
    if winner.prize != Chips::ZERO {
        wallet.post(Posting::new(EntryKind::Prize, winner.prize), tx.now)?;
        let entry = LogEntry::new(wallet.guild, LogKind::Prize, wallet.player, wallet.name.clone(), tx.now);
        tx.log(LogEntry { amount: Some(winner.prize), ..entry });
    }
    tx.save_wallet(wallet);
    Ok(())
}
