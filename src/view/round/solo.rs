//! A solo hand.

use super::common::{self, hand_text, player_name, seat_hand_text};
use crate::casino::{NextDaily, NextHand, RoundView};
use crate::rules::{Chips, Move, Outcome, SeatResult, Turn};
use crate::store::{Sitting, Tally};
use crate::view::format::grouped;
use crate::view::{Action, Button, Emphasis, Locale, Message, Tone, t};

/// Fewer wins in a row get no line.
const SHORTEST_STREAK: i64 = 3;

/// The message of a solo hand, while it is open and once it is over.
pub(super) fn solo_hand(locale: &Locale, round: &RoundView) -> Message {
    let seat = &round.seats[0];
    let player = player_name(locale, seat);
    let bet = t!(locale, "solo-bet", bet = locale.chips(seat.bet.chips()));
    let mut lines = locale.seat_lines(&round.sight, 0, seat.bet, |hand| hand_text(locale, hand));
    match round.sight.seats[0].hands() {
        // A single hand's result is in the title, so its line leaves the result out.
        [only] => lines[0] = format!("{player}: {} · {bet}", seat_hand_text(locale, only)),
        _ => lines.insert(0, format!("{player} · {bet}")),
    }
    if round.sight.offers_insurance() {
        lines.push(t!(locale, "insurance-offer", stake = locale.chips(seat.bet * Move::Insure.stake())));
    }
    if let Some(balance) = seat.balance {
        lines.push(t!(locale, "solo-balance", balance = locale.chips(balance)));
    }
    if let Some(sitting) = &round.sitting {
        lines.extend(sitting_line(locale, sitting));
    }
    let has_won = round.sight.result(0).is_some_and(|result| seat.bet * result.net > Chips::ZERO);
    if has_won && let Some(next) = &round.next_hand {
        lines.extend(streak_line(locale, &next.tally));
    }
    if let Some(NextHand { shortfall: Some(shortfall), .. }) = &round.next_hand {
        lines.push(locale.shortfall(shortfall));
    }
    if round.secret_renewed {
        lines.push(t!(locale, "secret-renewed"));
    }

    let mut message = common::message(locale, round, &lines).titled(t!(locale, "hand-title"));
    message.private = round.sitting.as_ref().is_some_and(|sitting| sitting.private);
    if let Some(turn) = round.sight.turn() {
        message.buttons = move_buttons(locale, round, turn);
    }
    if let Some(result) = round.sight.result(0) {
        let net = seat.bet * result.net;
        message.title = Some(title(locale, result, net));
        message.tone = Tone::of(net);
    }
    if let Some(next) = &round.next_hand {
        message.buttons = result_buttons(locale, round, next);
        message.buttons.extend(next.shortfall.as_ref().and_then(|shortfall| Button::for_daily(locale, shortfall)));
    }
    message
}

/// Names the outcome of a single hand. With several hands or insurance, it says only whether the player won in all.
fn title(locale: &Locale, result: &SeatResult, net: Chips) -> String {
    let outcome = match (&result.hands[..], result.insurance) {
        ([only], None) => Some(only.outcome),
        _ => None,
    };
    let words = match outcome {
        Some(Outcome::Blackjack) => t!(locale, "title-blackjack"),
        Some(Outcome::DealerBust) => t!(locale, "title-dealer-bust"),
        Some(Outcome::Bust) => t!(locale, "title-bust"),
        Some(Outcome::DealerBlackjack) => t!(locale, "title-dealer-blackjack"),
        Some(Outcome::Surrender) => t!(locale, "title-surrender"),
        Some(Outcome::Push) => t!(locale, "title-push"),
        Some(Outcome::Higher | Outcome::Lower) | None => locale.verdict(net),
    };
    if net == Chips::ZERO { words } else { format!("{words} · {}", locale.net(net)) }
}

/// The last results as a strip of squares, and the net since the first deal. The first hand has no such line.
fn sitting_line(locale: &Locale, sitting: &Sitting) -> Option<String> {
    sitting.first_round?;
    let square = |&net: &Chips| match Tone::of(net) {
        Tone::Won => '🟩',
        Tone::Lost => '🟥',
        Tone::Even | Tone::Plain => '⬜',
    };
    let strip: String = sitting.last_results.iter().map(square).collect();
    Some(t!(locale, "sitting", strip = strip, net = locale.net(sitting.net)))
}

fn streak_line(locale: &Locale, tally: &Tally) -> Option<String> {
    match tally.streak {
        ..SHORTEST_STREAK => None,
        wins if wins == tally.best_streak => Some(t!(locale, "best-streak", wins = wins)),
        wins => Some(t!(locale, "streak", wins = wins)),
    }
}

fn move_buttons(locale: &Locale, round: &RoundView, turn: &Turn) -> Vec<Button> {
    let button = |choice| {
        Button::for_move(locale, choice, Action::Move(choice, round.step)).enabled_if(round.seats[0].moves.has(choice))
    };
    // In its own row, Hint is in the same place whatever moves there are.
    let hint = Action::Hint(round.step.round).button(t!(locale, "button-hint"), Emphasis::Quiet).on_new_row();
    turn.moves.iter().map(button).chain([hint]).collect()
}

/// The buttons that change the bet have a row of their own, so that a second tap on Hit or Stand cannot land on them.
fn result_buttons(locale: &Locale, round: &RoundView, next: &NextHand) -> Vec<Button> {
    let id = round.step.round;
    let same = round.seats[0].bet.get();
    let half = same / 2;
    let twice = same * 2;
    let again = Action::PlayAgain(id).button(t!(locale, "button-again", bet = grouped(same)), Emphasis::Main);
    let other_bet = |chips: i64, label: String| {
        Action::PlayFor(id, chips).button(label, Emphasis::Quiet).enabled_if(next.bets.contains(&chips))
    };
    let any_bet = Action::AskNextBet(id).button(t!(locale, "button-bet"), Emphasis::Quiet);
    // The daily comes in a message of its own, and play must be able to go on in this one.
    let can_claim = next.shortfall.as_ref().is_some_and(|shortfall| matches!(shortfall.next_daily, NextDaily::Now));
    vec![
        again.enabled_if(can_claim || next.bets.contains(&same)),
        Action::Review(id).button(t!(locale, "button-review"), Emphasis::Quiet),
        other_bet(half, t!(locale, "button-half", bet = grouped(half))).on_new_row(),
        other_bet(twice, t!(locale, "button-twice", bet = grouped(twice))),
        any_bet.enabled_if(can_claim || !next.bets.is_empty()),
    ]
}
