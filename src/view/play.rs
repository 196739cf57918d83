//! A solo hand, and the parts of it that a shared table shows too. The text alone carries the whole state.

use super::format::{grouped, joined, name, quote};
use super::{Action, Button, Emphasis, File, Locale, Message, Tone, picture, t};
use crate::casino::{RoundView, SeatView};
use crate::rules::{Bet, Dealer, Hand, Move};

pub(super) fn solo_hand(locale: &Locale, round: &RoundView) -> Message {
    let seat = &round.seats[0];
    let mut lines =
        vec![t!(locale, "solo-bet", player = player_name(locale, seat), bet = locale.chips(seat.bet.chips()))];
    lines.extend(insurance_offer(locale, round));
    lines.extend(settlement(locale, round, 0));
    lines.extend(renewal_note(locale, round.secret_renewed));

    let hands = locale.seat_lines(&round.sight, 0, seat.bet, |hand| written(locale, hand));
    let mut message = round_message(locale, round, &lines).with_field(t!(locale, "player"), hands.join("\n"));
    message.title = Some(t!(locale, "hand-title"));
    if let Some(result) = round.sight.result(0) {
        let net = seat.bet * result.net;
        message.title = Some(locale.verdict(net));
        message.tone = Tone::of(net);
    }
    message
}

/// What every round's message has: these lines, the dealer, the picture, the footer and the buttons.
pub(super) fn round_message(locale: &Locale, round: &RoundView, lines: &[String]) -> Message {
    let bets: Vec<Bet> = round.seats.iter().map(|seat| seat.bet).collect();
    let picture = picture::round(&round.sight, &bets, round.table.is_some());
    let message = Message {
        footer: Some(footer(locale, round)),
        picture: Some(File { name: "table.png", alt: alt_text(locale, round), bytes: picture }),
        buttons: buttons(locale, round),
        ..Message::public(lines.join("\n"))
    };
    message.with_field(
        t!(locale, "dealer"),
        dealer(locale, round, quote(&round.sight.up.to_string()), |hand| written(locale, hand)),
    )
}

/// As in `A♠ 6♥ (soft 17)`. The cards are code, or Discord would turn ♠ and ♣ into black emoji on its dark theme.
pub(super) fn written(locale: &Locale, hand: &Hand) -> String {
    format!("{} ({})", quote(&joined(hand.cards(), " ")), locale.total(hand.total()))
}

pub(super) fn player_name(locale: &Locale, seat: &SeatView) -> String {
    seat.player.as_ref().map_or_else(|| t!(locale, "erased-player"), name)
}

pub(super) fn insurance_offer(locale: &Locale, round: &RoundView) -> Option<String> {
    let turn = round.sight.turn().filter(|turn| turn.moves.has(Move::Insure))?;
    let stake = round.seats[turn.seat].bet * Move::Insure.stake();
    Some(t!(locale, "insurance-offer", stake = locale.chips(stake)))
}

/// A seat's net result and balance, once the round is over.
pub(super) fn settlement(locale: &Locale, round: &RoundView, index: usize) -> Option<String> {
    let seat = &round.seats[index];
    let net = seat.bet * round.sight.result(index)?.net;
    let balance = seat.balance?;
    Some(t!(locale, "settlement", net = locale.net(net), balance = locale.chips(balance)))
}

pub(super) fn renewal_note(locale: &Locale, secret_renewed: bool) -> Option<String> {
    secret_renewed.then(|| t!(locale, "secret-renewed"))
}

fn footer(locale: &Locale, round: &RoundView) -> String {
    let hand = t!(locale, "footer-hand", id = round.step.round.to_string(), rules = round.sight.rules.to_string());
    let commitment = if round.table.is_none() && round.sight.turn().is_none() {
        t!(locale, "footer-next", commitment = &round.commitment)
    } else {
        t!(locale, "footer-commitment", commitment = &round.commitment)
    };
    format!("{hand}\n{commitment}")
}

fn dealer(locale: &Locale, round: &RoundView, up_card: String, show: impl Fn(&Hand) -> String) -> String {
    match &round.sight.dealer {
        Dealer::Waiting(_) => t!(locale, "dealer-shows", card = up_card),
        Dealer::Finished { hand, .. } => show(hand),
    }
}

/// The picture in words, with the cards' names spelled out.
fn alt_text(locale: &Locale, round: &RoundView) -> String {
    let spoken = |hand: &Hand| locale.hand(hand, ", ", |card| locale.card_name(card));
    let mut sentences =
        vec![format!("{}: {}.", t!(locale, "dealer"), dealer(locale, round, locale.card_name(round.sight.up), spoken))];
    for (seat, number) in round.sight.seats.iter().zip(1_usize..) {
        let who = if round.table.is_some() { t!(locale, "seat", number = number) } else { t!(locale, "player") };
        let hands = seat.hands().iter().map(|held| spoken(&held.hand));
        sentences.push(format!("{who}: {}.", joined(hands, "; ")));
    }
    sentences.join(" ")
}

fn buttons(locale: &Locale, round: &RoundView) -> Vec<Button> {
    let id = round.step.round;
    let Some(turn) = round.sight.turn() else {
        let again = t!(locale, "button-again", bet = grouped(round.seats[0].bet.get()));
        return vec![
            Action::PlayAgain(id).button(again, Emphasis::Main),
            Action::Review(id).button(t!(locale, "button-review"), Emphasis::Quiet),
        ];
    };
    let mut buttons = Vec::new();
    for choice in turn.moves.iter() {
        let emphasis = if choice == Move::Surrender { Emphasis::Danger } else { Emphasis::Main };
        buttons.push(Action::Move(choice, round.step).button(locale.move_name(choice), emphasis));
    }
    buttons.push(Action::Hint(id).button(t!(locale, "button-hint"), Emphasis::Quiet));
    buttons
}
