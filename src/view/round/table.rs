//! A shared table: its first lobby, its rounds, the lobbies between them, and its end.

use super::seats::{after_round, deadline, first_lobby_buttons, in_play, left_out, mark, review_button};
use crate::casino::{Closed, Lobby, MemberView, Place, RoundView};
use crate::rules::Round;
use crate::store::{RoundId, TableRecord};
use crate::view::format::{grouped, joined, medal, name};
use crate::view::{Action, Button, Emphasis, Locale, Message, Tone, t};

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
    let buttons = first_lobby_buttons(locale, table);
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
    others.retain(|member| member.is_waited_for);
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
    let mut message = in_play(locale, round, table, join_and_leave_buttons(locale, table).into());
    if !round.watching.is_empty() {
        let watching = t!(locale, "table-watching", players = joined(round.watching.iter().map(name), ", "));
        message.text = format!("{}\n{watching}", message.text);
    }
    message.titled(t!(locale, "table-title", number = table.round_number))
}

/// A table that has ended.
pub(super) fn closed(locale: &Locale, closed: &Closed) -> Message {
    let mut lines = vec![String::new()];
    lines.extend(left_out(locale, &closed.table, &closed.left_out));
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

fn join_and_leave_buttons(locale: &Locale, table: &TableRecord) -> [Button; 2] {
    let has_room = table.members.len() < Round::MAX_SEATS;
    [
        Action::Join(table.round).button(t!(locale, "button-join"), Emphasis::Quiet).enabled_if(has_room),
        Action::Leave(table.round).button(t!(locale, "button-leave"), Emphasis::Quiet),
    ]
}
