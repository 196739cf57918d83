//! What the messages of tables and contests have in common: a line for each seat, and the buttons that all players use.

use super::common::{self, player_name, seat_hand_text};
use crate::casino::{Player, RoundView};
use crate::rules::{Move, Moves, Outcome, Round};
use crate::store::{RoundId, TableRecord};
use crate::view::format::{grouped, joined, name, relative_time};
use crate::view::{Action, Button, Emphasis, Locale, Message, t};

/// Each position's colour, as the picture has it too.
const MARKS: [char; Round::MAX_SEATS] = ['🔴', '🔵', '🟡', '🟣', '🟠', '🟢', '⚪'];

/// A round that is being played. Every button keeps its id and its place through the round, and moves that no one
/// can make are greyed out.
pub(super) fn in_play(locale: &Locale, round: &RoundView, table: &TableRecord, beside_hint: Vec<Button>) -> Message {
    let mut lines = seat_lines(locale, round, table);
    if round.sight.offers_insurance() {
        lines.push(t!(locale, "table-insurance", deadline = deadline(table)));
    } else {
        lines.push(t!(locale, "table-turn", deadline = deadline(table)));
    }
    let mut message = common::message(locale, round, &lines);
    let moves = t!(locale, "footer-moves", moves = round.step.moves);
    message.footer = message.footer.map(|footer| format!("{footer} · {moves}"));

    let button = |choice: Move| {
        let anyone_can_make_it = round.seats.iter().any(|seat| seat.moves.has(choice));
        Button::for_move(locale, choice, Action::TableMove(choice, table.round)).enabled_if(anyone_can_make_it)
    };
    let rules = &round.sight.rules;
    message.buttons = rules.moves().filter(|choice| !Moves::INSURANCE.has(choice)).iter().map(button).collect();
    message.buttons.push(Action::Hint(table.round).button(t!(locale, "button-hint"), Emphasis::Quiet).on_new_row());
    message.buttons.extend(beside_hint);
    if rules.offers_insurance(round.sight.up.value()) {
        message.buttons.extend([button(Move::Insure).on_new_row(), button(Move::Decline)]);
    }
    message
}

/// How many moves an open round's message shows. Its footer ends with that number, in every language.
pub fn moves_in_footer(footer: &str) -> Option<usize> {
    footer.rsplit(' ').next()?.parse().ok()
}

/// A finished round, if there is one, and then these lines. `table` is the table as it is now.
pub(super) fn after_round(
    locale: &Locale,
    finished: Option<&RoundView>,
    table: &TableRecord,
    lines: Vec<String>,
) -> Message {
    let Some(round) = finished else { return Message::public(lines.join("\n")) };
    let results = (0..round.seats.len()).filter_map(|seat| round.sight.result(seat));
    let outcomes: Vec<Outcome> = results.flat_map(|result| &result.hands).map(|hand| hand.outcome).collect();
    let number = round.table.as_ref().unwrap_or(table).round_number;
    let title = if outcomes.contains(&Outcome::DealerBlackjack) {
        t!(locale, "round-dealer-blackjack", number = number)
    } else if outcomes.contains(&Outcome::DealerBust) {
        t!(locale, "round-dealer-bust", number = number)
    } else {
        t!(locale, "round-over", number = number)
    };
    common::message(locale, round, &[seat_lines(locale, round, table), lines].concat()).titled(title)
}

fn seat_lines(locale: &Locale, round: &RoundView, table: &TableRecord) -> Vec<String> {
    let mut lines: Vec<String> = (0..round.seats.len()).map(|index| seat_line(locale, round, table, index)).collect();
    lines.extend(left_out(locale, table, &round.left_out));
    lines
}

fn seat_line(locale: &Locale, round: &RoundView, table: &TableRecord, index: usize) -> String {
    let seat = &round.seats[index];
    let played = &round.sight.seats[index];
    let mut hands = Vec::new();
    for (hand_index, held) in played.hands().iter().enumerate() {
        let arrow = if round.sight.is_turn_of(index, hand_index) { "▶ " } else { "" };
        hands.push(format!("{arrow}{}", seat_hand_text(locale, held)));
    }
    let mut parts = vec![format!("{} {} {}", mark(seat.position), player_name(locale, seat), hands.join(" / "))];
    if played.has_blackjack() {
        parts.push(locale.outcome(Outcome::Blackjack));
    }
    if played.hands().iter().any(|held| held.is_surrendered()) {
        parts.push(locale.outcome(Outcome::Surrender));
    }
    if played.is_insured() {
        parts.push(t!(locale, "insured"));
    }
    if seat.timed_out {
        parts.push(t!(locale, "away"));
    }
    parts.push(match round.sight.result(index) {
        None => t!(locale, "seat-bet", bet = locale.chips(seat.bet.chips())),
        Some(result) => {
            let balance = seat.balance.map(|balance| format!(" → {}", grouped(balance))).unwrap_or_default();
            format!("**{}**{balance}", locale.net(seat.bet * result.net))
        }
    });
    let is_first_round = round.step.round == round.first_round;
    let member = seat.player.as_ref().and_then(|player| table.member(player.id));
    if !is_first_round
        && table.contest.is_none()
        && let Some(member) = member
    {
        parts.push(t!(locale, "seat-net", net = grouped(format_args!("{:+}", member.net))));
    }
    parts.join(" · ")
}

pub(super) fn first_lobby_buttons(locale: &Locale, table: &TableRecord) -> Vec<Button> {
    vec![
        Action::Join(table.round).button(t!(locale, "button-join"), Emphasis::Main),
        Action::AskTableBet(table.round).button(t!(locale, "button-bet"), Emphasis::Quiet),
        // In this row, a second tap on Deal cannot land on a move.
        Action::DealTable(table.round).button(t!(locale, "button-deal"), Emphasis::Main).on_new_row(),
        Action::Leave(table.round).button(t!(locale, "button-leave"), Emphasis::Quiet),
    ]
}

pub(super) fn review_button(locale: &Locale, round: RoundId) -> Button {
    Action::Review(round).button(t!(locale, "button-review"), Emphasis::Quiet)
}

pub(super) const fn mark(position: usize) -> char {
    MARKS[position % MARKS.len()]
}

pub(super) fn deadline(table: &TableRecord) -> String {
    table.deadline.map(relative_time).unwrap_or_default()
}

pub(super) fn left_out(locale: &Locale, table: &TableRecord, players: &[Player]) -> Option<String> {
    if players.is_empty() {
        return None;
    }
    let players = joined(players.iter().map(name), ", ");
    Some(match table.contest {
        Some(_) => t!(locale, "contest-left-out", players = players),
        None => t!(locale, "left-out", players = players),
    })
}
