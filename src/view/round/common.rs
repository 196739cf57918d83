//! What the messages of solo hands and shared rounds have in common. The text alone carries the whole state.

use crate::casino::{RoundView, SeatView};
use crate::rules::{Dealer, Hand, SeatHand};
use crate::view::format::{joined, name, quote};
use crate::view::picture::{self, Stake};
use crate::view::{File, Locale, Message, t};

/// A message with the dealer's line, then `lines`, and the picture.
pub(super) fn message(locale: &Locale, round: &RoundView, lines: &[String]) -> Message {
    let stake = |seat: &SeatView| Stake { bet: seat.bet, position: round.table.is_some().then_some(seat.position) };
    let stakes: Vec<Stake> = round.seats.iter().map(stake).collect();
    let bytes = picture::round(&round.sight, &stakes).into();
    let dealer = dealer(locale, round, quote(&round.sight.up.to_string()), |hand| hand_text(locale, hand));
    Message {
        footer: Some(t!(
            locale,
            "footer-hand",
            id = round.step.round.to_string(),
            rules = round.sight.rules.to_string()
        )),
        picture: Some(File { name: "table.png", alt: alt_text(locale, round), bytes }),
        ..Message::public(format!("{dealer}\n{}", lines.join("\n")))
    }
}

/// As in `A♠ 6♥ (soft 17)`. Without the backticks, Discord would turn ♠ and ♣ into black emoji on its dark theme.
pub fn hand_text(locale: &Locale, hand: &Hand) -> String {
    format!("{} ({})", quote(&joined(hand.cards(), " ")), locale.total(hand.total()))
}

/// A seat's hand as text, with a mark if it is doubled.
pub(super) fn seat_hand_text(locale: &Locale, held: &SeatHand) -> String {
    let doubled = if held.is_doubled() { " ×2" } else { "" };
    format!("{}{doubled}", hand_text(locale, &held.hand))
}

/// The name of the seat's player, or words for one who is erased.
pub(super) fn player_name(locale: &Locale, seat: &SeatView) -> String {
    match &seat.player {
        Some(player) => name(player),
        None => t!(locale, "erased-player"),
    }
}

fn dealer(locale: &Locale, round: &RoundView, up_card: String, show: impl Fn(&Hand) -> String) -> String {
    let cards = match &round.sight.dealer {
        Dealer::Waiting(_) => t!(locale, "dealer-shows", card = up_card),
        Dealer::Finished { hand, .. } => show(hand),
    };
    format!("{}: {cards}", t!(locale, "dealer"))
}

/// The picture in words, with the cards' names spelled out.
fn alt_text(locale: &Locale, round: &RoundView) -> String {
    let spoken = |hand: &Hand| locale.hand(hand, ", ", |card| locale.card_name(card));
    let mut sentences = vec![format!("{}.", dealer(locale, round, locale.card_name(round.sight.up), spoken))];
    for (seat, number) in round.sight.seats.iter().zip(1_usize..) {
        let who = if round.table.is_some() { t!(locale, "seat", number = number) } else { t!(locale, "player") };
        let hands = seat.hands().iter().map(|held| spoken(&held.hand));
        sentences.push(format!("{who}: {}.", joined(hands, "; ")));
    }
    sentences.join(" ")
}
