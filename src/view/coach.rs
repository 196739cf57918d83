//! Hints and reviews.

use super::format::percent;
use super::{Locale, Message, t};
use crate::analysis::Advice;
use crate::casino::coach::{Hint, Review, ReviewedMove};
use crate::rules::{Bet, Move, Turn};
use crate::store::Chooser;

/// The most moves that a review lists. More would not leave room in the message for the total.
const REVIEWED_MOVES: usize = 24;

/// The best move, what each move is worth, and the chance of busting. Without a bet, worth is in bets.
pub fn advice_lines(locale: &Locale, advice: &Advice, bet: Option<Bet>) -> Vec<String> {
    let best = t!(locale, "best-move", choice = locale.move_name(advice.best()));
    let bust = advice.bust.map(|chance| t!(locale, "bust-chance", chance = percent(chance, 1)));
    [best].into_iter().chain(value_lines(locale, advice, bet)).chain(bust).collect()
}

/// Why the best move is the best, as far as the figures show.
fn reason(locale: &Locale, advice: &Advice) -> String {
    let bust = advice.bust.filter(|&chance| chance > 0.0).map(|chance| percent(chance, 0));
    let is_ahead = advice.values().first().is_some_and(|&(_, value)| value > 0.0);
    match (advice.best(), bust) {
        (Move::Hit, None) => t!(locale, "why-hit-safe"),
        (Move::Hit, Some(chance)) => t!(locale, "why-hit", chance = chance),
        (Move::Stand, None) => t!(locale, "why-stand-soft"),
        (Move::Stand, Some(chance)) => t!(locale, "why-stand", chance = chance),
        (Move::Double, _) => t!(locale, "why-double"),
        (Move::Split, _) if is_ahead => t!(locale, "why-split-to-win"),
        (Move::Split, _) => t!(locale, "why-split-to-lose-less"),
        (Move::Surrender, _) => t!(locale, "why-surrender"),
        (Move::Insure, _) => t!(locale, "why-insure"),
        (Move::Decline, _) => t!(locale, "why-decline"),
    }
}

fn value_lines(locale: &Locale, advice: &Advice, bet: Option<Bet>) -> Vec<String> {
    let mut lines = Vec::new();
    for &(choice, value) in advice.values() {
        let worth = match bet {
            Some(bet) => locale.worth(value * bet.chips().as_f64()),
            None => t!(locale, "bets", amount = format!("{value:+.4}")),
        };
        lines.push(format!("{}: {worth}", locale.move_name(choice)));
    }
    lines
}

/// The answer to the Hint button.
pub fn hint(locale: &Locale, hint: &Hint) -> Message {
    let locale = &if hint.is_contest { locale.for_contest() } else { locale.clone() };
    let mut lines = vec![format!("**{}**", t!(locale, "best-move", choice = locale.move_name(hint.advice.best())))];
    lines.extend([reason(locale, &hint.advice), String::new(), t!(locale, "hint-values")]);
    lines.extend(value_lines(locale, &hint.advice, Some(hint.bet)));
    Message::private(lines.join("\n")).titled(position(locale, &hint.turn))
}

/// The answer to the Review button.
pub fn review(locale: &Locale, review: &Review) -> Message {
    let locale = &if review.is_contest { locale.for_contest() } else { locale.clone() };
    let bet = review.bet.chips().as_f64();
    let shown = review.moves.iter().take(REVIEWED_MOVES);
    let mut lines: Vec<String> = shown.map(|made| reviewed_move(locale, made, bet)).collect();
    if review.moves.len() > REVIEWED_MOVES {
        lines.push("…".into());
    }
    let total: f64 = review.moves.iter().map(|made| made.judgement.cost).sum();
    lines.push(if review.moves.is_empty() {
        t!(locale, "review-nothing")
    } else if total == 0.0 {
        t!(locale, "review-perfect")
    } else {
        t!(locale, "review-total", cost = locale.cost(total * bet))
    });
    Message::private(lines.join("\n")).titled(t!(locale, "review-title", id = review.round.to_string()))
}

fn reviewed_move(locale: &Locale, made: &ReviewedMove, bet: f64) -> String {
    let position = position(locale, &made.turn);
    let choice = locale.move_name(made.choice);
    let line = if made.judgement.cost == 0.0 {
        right_move(locale, position, made.choice, made.judgement.best)
    } else {
        let best = locale.move_name(made.judgement.best);
        let cost = locale.cost(made.judgement.cost * bet);
        t!(locale, "review-mistake", position = position, choice = choice, best = best, cost = cost)
    };
    match made.judgement.by {
        Chooser::Player => line,
        Chooser::Helped => format!("{line} · {}", t!(locale, "review-helped")),
        Chooser::Timeout => format!("{line} · {}", t!(locale, "timed-out")),
    }
}

/// The line for a move that is no mistake. If it is only the chart's, the better one is named.
pub(super) fn right_move(locale: &Locale, position: String, choice: Move, best: Move) -> String {
    let made = locale.move_name(choice);
    if choice == best {
        return t!(locale, "review-best", position = position, choice = made);
    }
    t!(locale, "review-basic", position = position, choice = made, best = locale.move_name(best))
}

/// As in `10 6 (16) against 10`.
fn position(locale: &Locale, turn: &Turn) -> String {
    t!(locale, "versus", hand = locale.ranks(&turn.hand), up = turn.up.to_string())
}
