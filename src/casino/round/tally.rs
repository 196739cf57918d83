//! A player's running totals, which make `/stats` and the skill ranking quick to show.

use std::cmp::Ordering;

use crate::casino::calendar::week_number;
use crate::rules::Chips;
use crate::store::{Chooser, SeatRecord, Wallet};

/// Decisions without help that a player needs for the skill ranking.
pub const RANKED_AFTER: i64 = 50;

/// Adds a hand's result to the winnings of this day and its week.
pub(crate) fn add_to_day(wallet: &mut Wallet, day: i64, net: Chips) {
    let week = week_number(day);
    let earlier_today = if wallet.day == Some(day) { wallet.day_winnings } else { None };
    let earlier_this_week = if wallet.week == Some(week) { wallet.week_winnings } else { None };
    wallet.day = Some(day);
    wallet.day_winnings = Some(earlier_today.unwrap_or_default().saturating_add(net));
    wallet.week = Some(week);
    wallet.week_winnings = Some(earlier_this_week.unwrap_or_default().saturating_add(net));
}

/// Adds a finished seat to its player's counts of hands and decisions. A contest's hands count here, and only here.
pub(crate) fn count_hand(wallet: &mut Wallet, seat: &SeatRecord, blackjack: bool) {
    let net = seat.net.unwrap_or_default();
    let tally = &mut wallet.tally;
    tally.hands += 1;
    tally.blackjacks += i64::from(blackjack);

    match net.cmp(&Chips::ZERO) {
        Ordering::Greater => {
            tally.wins += 1;
            tally.streak = tally.streak.max(0) + 1;
        }
        Ordering::Less => {
            tally.losses += 1;
            tally.streak = tally.streak.min(0) - 1;
        }
        // A push leaves a streak as it is.
        Ordering::Equal => {}
    }
    tally.best_streak = tally.best_streak.max(tally.streak);
    tally.worst_streak = tally.worst_streak.min(tally.streak);

    for judgement in seat.judgements.iter().filter(|judgement| judgement.by != Chooser::Timeout) {
        tally.decisions += 1;
        tally.best_moves += i64::from(judgement.cost == 0.0);
    }
}

/// Adds a finished seat to its player's winnings and skill. `edge` is the house's, against the best play.
pub(crate) fn add_result(wallet: &mut Wallet, seat: &SeatRecord, edge: f64) {
    let bet = seat.bet.chips().as_f64();
    wallet.tally.net = wallet.tally.net.saturating_add(seat.net.unwrap_or_default());
    wallet.tally.expected -= edge * bet;

    for judgement in &seat.judgements {
        wallet.tally.mistakes += judgement.cost * bet;
        match judgement.by {
            Chooser::Player => {
                wallet.ranked_decisions += 1;
                wallet.ranked_cost += judgement.cost;
            }
            // Asking counts as the mistake that it may have saved, or help on each hard decision would rank first.
            Chooser::Helped => wallet.ranked_cost += judgement.cost.max(judgement.help_cost),
            Chooser::Timeout => wallet.ranked_cost += judgement.help_cost,
        }
    }
    if wallet.ranked_decisions >= RANKED_AFTER {
        // Subtracted from zero, because a negated zero would be stored as -0.
        wallet.skill = Some(0.0 - wallet.ranked_cost / wallet.ranked_decisions as f64);
    }
}
