//! A shared table: its lobby, its round, and its end.

use super::format::{joined, name, relative_time};
use super::play::{insurance_offer, player_name, renewal_note, round_message, settlement, written};
use super::{Action, Emphasis, Field, Locale, Message, Tone, t};
use crate::casino::{Closed, Lobby, Player, RoundView};
use crate::rules::Round;
use crate::store::TableRecord;

pub(super) fn lobby(locale: &Locale, lobby: &Lobby) -> Message {
    let table = &lobby.table;
    let deadline = table.deadline.map(relative_time).unwrap_or_default();
    let mut lines = vec![t!(locale, "lobby", bet = locale.chips(table.bet.chips()), deadline = deadline)];
    lines.extend(renewal_note(locale, lobby.secret_renewed));

    let seats = lobby.players.iter().zip(1..).map(|(player, number)| match number {
        1 => format!("1. {} · {}", name(player), t!(locale, "host")),
        _ => format!("{number}. {}", name(player)),
    });
    let message = Message {
        footer: Some(t!(locale, "footer-commitment", commitment = &lobby.commitment)),
        buttons: vec![
            Action::Join(table.round).button(t!(locale, "button-join"), Emphasis::Main),
            Action::Leave(table.round).button(t!(locale, "button-leave"), Emphasis::Quiet),
            Action::DealTable(table.round).button(t!(locale, "button-deal"), Emphasis::Main),
        ],
        ..Message::public(lines.join("\n"))
    };
    message
        .titled(t!(locale, "table-title"))
        .with_field(
            t!(locale, "lobby-seats", taken = lobby.players.len(), most = Round::MAX_SEATS),
            joined(seats, "\n"),
        )
        .with_rules(locale, &lobby.rules)
}

pub(super) fn round(locale: &Locale, round: &RoundView, table: &TableRecord) -> Message {
    let mut lines = vec![t!(locale, "table-bet", bet = locale.chips(table.bet.chips()))];
    if let Some(turn) = round.sight.turn()
        && let Some(deadline) = table.deadline
    {
        let player = player_name(locale, &round.seats[turn.seat]);
        lines.push(t!(locale, "table-turn", player = player, deadline = relative_time(deadline)));
    }
    lines.extend(insurance_offer(locale, round));
    lines.extend(left_out(locale, &round.left_out));
    lines.extend(renewal_note(locale, round.secret_renewed));

    let mut message = round_message(locale, round, &lines).titled(t!(locale, "table-title"));
    message.fields.extend((0..round.seats.len()).map(|index| seat(locale, round, index)));
    message
}

pub(super) fn closed(locale: &Locale, closed: &Closed) -> Message {
    let why = if closed.called_off {
        t!(locale, "called-off", id = closed.table.round.to_string())
    } else {
        t!(locale, "table-closed")
    };
    let lines = [why].into_iter().chain(left_out(locale, &closed.left_out));
    Message { tone: Tone::Even, ..Message::public(joined(lines, "\n")) }
}

fn seat(locale: &Locale, round: &RoundView, index: usize) -> Field {
    let seat = &round.seats[index];
    let mut player = player_name(locale, seat);
    if seat.timed_out {
        player = format!("{player} · {}", t!(locale, "timed-out"));
    }
    let mut lines = vec![player];
    lines.extend(locale.seat_lines(&round.sight, index, seat.bet, |hand| written(locale, hand)));
    lines.extend(settlement(locale, round, index));

    let mark = if round.sight.turn().is_some_and(|turn| turn.seat == index) { "▶ " } else { "" };
    Field { name: format!("{mark}{}", t!(locale, "seat", number = index + 1)), text: lines.join("\n") }
}

fn left_out(locale: &Locale, players: &[Player]) -> Option<String> {
    if players.is_empty() {
        return None;
    }
    let names = joined(players.iter().map(name), ", ");
    Some(t!(locale, "left-out", players = names, more = locale.more_chips()))
}
