//! A shared table: its first lobby, its rounds, the lobbies between them, and its end.

use super::common::{self, player_name, seat_hand_text};
use crate::casino::{Closed, Lobby, MemberView, Place, Player, RoundView};
use crate::rules::{Move, Moves, Outcome, Round};
use crate::store::{RoundId, TableRecord};
use crate::view::format::{grouped, joined, medal, name, relative_time};
use crate::view::{Action, Button, Emphasis, Locale, Message, Tone, t};

/// Each position's colour, as the picture has it too.
const MARKS: [char; Round::MAX_SEATS] = ['🔴', '🔵', '🟡', '🟣', '🟠', '🟢', '⚪'];

/// A table that waits for a deal.
pub(super) fn lobby(locale: &Locale, lobby: &Lobby) -> Message {
    match lobby.table.previous_round {
        None => first_lobby(locale, lobby),
        Some(previous) => later_lobby(locale, lobby, previous),
    }
}

fn first_lobby(locale: &Locale, lobby: &Lobby) -> Message {
    let table = &lobby.table;
    let mut lines = vec![t!(locale, "lobby", bet = locale.chips(table.bet.chips()), deadline = deadline(table))];
    for (index, member) in lobby.members.iter().enumerate() {
        let mut line =
            format!("{} {} · {}", mark(member.position), name(&member.player), locale.chips(member.bet.chips()));
        if !member.has_staked {
            line = format!("{line} · {}", t!(locale, "not-joined"));
        } else if index == 0 {
            line = format!("{line} · {}", t!(locale, "host"));
        }
        lines.push(line);
    }
    let buttons = vec![
        Action::Join(table.round).button(t!(locale, "button-join"), Emphasis::Main),
        Action::AskTableBet(table.round).button(t!(locale, "button-bet"), Emphasis::Quiet),
        // In this row, a second tap on Deal cannot land on a move.
        Action::DealTable(table.round).button(t!(locale, "button-deal"), Emphasis::Main).on_new_row(),
        Action::Leave(table.round).button(t!(locale, "button-leave"), Emphasis::Quiet),
    ];
    let title = t!(locale, "lobby-title", taken = lobby.members.len(), most = Round::MAX_SEATS);
    Message { buttons, ..Message::public(lines.join("\n")) }.titled(title).with_rules(locale, &lobby.rules)
}

fn later_lobby(locale: &Locale, lobby: &Lobby, previous: RoundId) -> Message {
    let table = &lobby.table;
    let (staked, mut others): (Vec<&MemberView>, Vec<&MemberView>) =
        lobby.members.iter().partition(|member| member.has_staked);
    let list = |members: &[&MemberView]| {
        joined(members.iter().map(|member| format!("{} ({})", name(&member.player), grouped(member.bet.get()))), ", ")
    };
    let mut lines = vec![String::new()];
    if staked.is_empty() {
        lines.push(t!(locale, "table-idle", deadline = deadline(table)));
        // The result above already names everyone who played, so only new players and changed bets are listed.
        let seats = lobby.previous.as_ref().map_or(&[][..], |previous| &previous.seats);
        let is_in_result = |member: &MemberView| {
            seats.iter().any(|seat| seat.player.as_ref() == Some(&member.player) && seat.bet == member.bet)
        };
        others.retain(|member| !is_in_result(member));
    } else {
        lines.push(t!(locale, "table-staked", players = list(&staked), deadline = deadline(table)));
    }
    others.retain(|member| table.member(member.player.id).is_none_or(|member| !member.is_away));
    if !others.is_empty() {
        lines.push(t!(locale, "table-waiting", players = list(&others)));
    }
    if table.members.len() < Round::MAX_SEATS {
        lines.push(t!(locale, "table-new-seat", bet = locale.chips(table.bet.chips())));
    }
    if lobby.previous.as_ref().is_none_or(|previous| previous.sight.rules != lobby.rules) {
        lines.push(t!(locale, "rules-title", rules = lobby.rules.to_string()));
    }
    let mut message = after_round(locale, lobby.previous.as_deref(), table, lines);
    message.buttons = vec![
        Action::PlayAgainAtTable(table.round).button(t!(locale, "button-table-again"), Emphasis::Main),
        review_button(locale, previous),
        Action::AskTableBet(table.round).button(t!(locale, "button-bet"), Emphasis::Quiet).on_new_row(),
    ];
    message.buttons.extend(join_and_leave_buttons(locale, table));
    message
}

/// A round that is being played.
pub(super) fn round(locale: &Locale, round: &RoundView, table: &TableRecord) -> Message {
    let mut lines = seat_lines(locale, round, table);
    if round.sight.offers_insurance() {
        lines.push(t!(locale, "table-insurance", deadline = deadline(table)));
    } else {
        lines.push(t!(locale, "table-turn", deadline = deadline(table)));
    }
    if !round.watching.is_empty() {
        lines.push(t!(locale, "table-watching", players = joined(round.watching.iter().map(name), ", ")));
    }
    let mut message =
        common::message(locale, round, &lines).titled(t!(locale, "table-title", number = table.round_number));
    let moves = t!(locale, "footer-moves", moves = round.step.moves);
    message.footer = message.footer.map(|footer| format!("{footer} · {moves}"));
    message.buttons = round_buttons(locale, round, table);
    message
}

/// How many moves an open round's message shows. Its footer ends with that number, in every language.
pub fn moves_in_footer(footer: &str) -> Option<usize> {
    footer.rsplit(' ').next()?.parse().ok()
}

/// Every button keeps its id and its place through the round. Moves that no one can make are greyed out.
fn round_buttons(locale: &Locale, round: &RoundView, table: &TableRecord) -> Vec<Button> {
    let button = |choice: Move| {
        let anyone_can_make_it = round.seats.iter().any(|seat| seat.moves.has(choice));
        Button::for_move(locale, choice, Action::TableMove(choice, table.round)).enabled_if(anyone_can_make_it)
    };
    let rules = &round.sight.rules;
    let mut buttons: Vec<Button> =
        rules.moves().filter(|choice| !Moves::INSURANCE.has(choice)).iter().map(button).collect();
    buttons.push(Action::Hint(table.round).button(t!(locale, "button-hint"), Emphasis::Quiet).on_new_row());
    buttons.extend(join_and_leave_buttons(locale, table));
    if rules.offers_insurance(round.sight.up.value()) {
        buttons.extend([button(Move::Insure).on_new_row(), button(Move::Decline)]);
    }
    buttons
}

/// A table that has ended.
pub(super) fn closed(locale: &Locale, closed: &Closed) -> Message {
    let mut lines = vec![String::new()];
    lines.extend(left_out(locale, &closed.left_out));
    lines.push(t!(locale, "table-closed"));
    let mut message = after_round(locale, closed.previous.as_deref(), &closed.table, lines);
    if !closed.places.is_empty() {
        let line =
            |place: &Place| format!("{} {} · **{}**", medal(place.rank), name(&place.player), locale.net(place.net));
        message = message.with_field(t!(locale, "table-ranking"), joined(closed.places.iter().map(line), "\n"));
    }
    if let Some(last_round) = &closed.previous {
        message.buttons.push(review_button(locale, last_round.step.round));
    }
    Message { tone: Tone::Even, ..message }
}

/// A finished round, if there is one, and then these lines. `table` is the table as it is now.
fn after_round(locale: &Locale, finished: Option<&RoundView>, table: &TableRecord, lines: Vec<String>) -> Message {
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
    lines.extend(left_out(locale, &round.left_out));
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
    if !is_first_round && let Some(member) = member {
        parts.push(t!(locale, "seat-net", net = grouped(format_args!("{:+}", member.net))));
    }
    parts.join(" · ")
}

fn join_and_leave_buttons(locale: &Locale, table: &TableRecord) -> [Button; 2] {
    let has_room = table.members.len() < Round::MAX_SEATS;
    [
        Action::Join(table.round).button(t!(locale, "button-join"), Emphasis::Quiet).enabled_if(has_room),
        Action::Leave(table.round).button(t!(locale, "button-leave"), Emphasis::Quiet),
    ]
}

fn review_button(locale: &Locale, round: RoundId) -> Button {
    Action::Review(round).button(t!(locale, "button-review"), Emphasis::Quiet)
}

const fn mark(position: usize) -> char {
    MARKS[position % MARKS.len()]
}

fn deadline(table: &TableRecord) -> String {
    table.deadline.map(relative_time).unwrap_or_default()
}

fn left_out(locale: &Locale, players: &[Player]) -> Option<String> {
    if players.is_empty() {
        return None;
    }
    Some(t!(locale, "left-out", players = joined(players.iter().map(name), ", ")))
}
