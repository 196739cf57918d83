//! A contest: its lobby, its rounds with the standings, and its podium. No bet is shown before its deal.

use super::seats::{after_round, deadline, first_lobby_buttons, in_play, left_out, mark, review_button};
use crate::casino::{Board, Closed, Lobby, MemberView, Place, RoundView};
use crate::rules::{Chips, Round};
use crate::store::{Contest, RoundId, TableRecord, UserId};
use crate::view::format::{grouped, joined, medal, name};
use crate::view::{Action, Emphasis, Locale, Message, Tone, t};

/// A contest that waits for a deal.
pub(super) fn lobby(locale: &Locale, lobby: &Lobby, contest: Contest) -> Message {
    match lobby.table.previous_round {
        None => first_lobby(locale, lobby, contest),
        Some(previous) => later_lobby(locale, lobby, contest, previous),
    }
}

fn first_lobby(locale: &Locale, lobby: &Lobby, contest: Contest) -> Message {
    let table = &lobby.table;
    let mut lines = vec![t!(locale, "contest-terms", stack = grouped(Contest::FIRST_STACK), rounds = contest.rounds)];
    if contest.prize != Chips::ZERO {
        lines.push(t!(locale, "contest-prize", prize = locale.chips(contest.prize)));
    }
    lines.push(t!(locale, "contest-lobby", bet = table.bet.get(), deadline = deadline(table)));
    for (index, member) in lobby.members.iter().enumerate() {
        let line = format!("{} {}", mark(member.position), name(&member.player));
        lines.push(if index == 0 { format!("{line} · {}", t!(locale, "host")) } else { line });
    }
    let title = t!(locale, "contest-lobby-title", taken = lobby.members.len(), most = Round::MAX_SEATS);
    let message = Message { buttons: first_lobby_buttons(locale, table), ..Message::public(lines.join("\n")) };
    message.titled(title).with_rules(locale, &lobby.rules)
}

fn later_lobby(locale: &Locale, lobby: &Lobby, contest: Contest, previous: RoundId) -> Message {
    let table = &lobby.table;
    let staked: Vec<&MemberView> = lobby.members.iter().filter(|member| member.has_staked).collect();
    let call = t!(locale, "contest-call", number = table.round_number, rounds = contest.rounds);
    let clock = if staked.is_empty() {
        t!(locale, "contest-idle", deadline = deadline(table))
    } else {
        let players = joined(staked.iter().map(|member| name(&member.player)), ", ");
        t!(locale, "contest-staked", players = players, deadline = deadline(table), min = Contest::MIN_BET.get())
    };
    let lines = [String::new(), call, clock].into_iter().chain(all_in_line(locale, lobby)).collect();
    let message = after_round(&locale.for_contest(), lobby.previous.as_deref(), table, lines);
    let buttons = vec![
        Action::PlayAgainAtTable(table.round).button(t!(locale, "button-same-bet"), Emphasis::Main),
        Action::AskTableBet(table.round).button(t!(locale, "button-bet"), Emphasis::Main),
        review_button(locale, previous).on_new_row(),
        Action::Leave(table.round).button(t!(locale, "button-give-up"), Emphasis::Quiet),
    ];
    with_standings(locale, Message { buttons, ..message }, table, &lobby.places)
}

/// Warns those whose last bet is more than they have left.
fn all_in_line(locale: &Locale, lobby: &Lobby) -> Option<String> {
    let is_short = |view: &&MemberView| {
        let most = lobby.table.member(view.player.id).and_then(|member| Contest::max_bet(&member));
        !view.has_staked && most.is_some_and(|most| most <= view.bet)
    };
    let players = joined(lobby.members.iter().filter(is_short).map(|member| name(&member.player)), ", ");
    (!players.is_empty()).then(|| t!(locale, "contest-all-in", players = players))
}

/// Tells a contestant the bet that they have typed, as the contest's message hides it. `None` on any other board.
pub fn bet_placed(locale: &Locale, board: &Board, player: UserId) -> Option<Message> {
    let Board::Lobby(Lobby { table, .. }) = board else { return None };
    let member = table.member(player).filter(|_| table.contest.is_some())?;
    Some(Message::private(t!(locale, "contest-bet-placed", bet = locale.for_contest().chips(member.bet.chips()))))
}

/// A round that is being played. It has no Leave button, as a contestant who left could not come back.
pub(super) fn round(locale: &Locale, round: &RoundView, table: &TableRecord, contest: Contest) -> Message {
    let title = t!(locale, "contest-title", number = table.round_number, rounds = contest.rounds);
    let message = in_play(&locale.for_contest(), round, table, Vec::new()).titled(title);
    with_standings(locale, message, table, &round.places)
}

/// A contest that has ended, with its podium if it was won.
pub(super) fn closed(locale: &Locale, closed: &Closed, contest: Contest) -> Message {
    let table = &closed.table;
    let mut lines: Vec<String> = left_out(locale, table, &closed.left_out).into_iter().collect();
    if !contest.is_won {
        lines.extend([String::new(), t!(locale, "contest-no-winner")]);
    }
    let mut message = after_round(&locale.for_contest(), closed.previous.as_deref(), table, lines);
    if let Some(last) = &closed.previous {
        // A second tap on the last move must not open a new contest, so Rematch is below the moves' row.
        let rematch = Action::Rematch(last.step.round).button(t!(locale, "button-rematch"), Emphasis::Main);
        message.buttons = vec![review_button(locale, last.step.round), rematch.on_new_row()];
    }
    let winners: Vec<&Place> = closed.places.iter().filter(|place| contest.is_won && place.rank == 1).collect();
    if winners.is_empty() {
        let message = Message { tone: Tone::Even, ..message }.titled(t!(locale, "contest-over"));
        return with_standings(locale, message, table, &closed.places);
    }
    let podium_line = |place: &Place| {
        let line = format!("{} {}", medal(place.rank), name_and_stack(locale, table, place));
        if place.prize == Chips::ZERO {
            return line;
        }
        format!("{line} · {}", t!(locale, "contest-prize-won", prize = locale.chips(place.prize)))
    };
    let names = joined(winners.iter().map(|place| name(&place.player)), ", ");
    let text = format!("{}\n\n{}", message.text, t!(locale, "contest-won", winners = names, count = winners.len()));
    let message = Message { tone: Tone::Won, text, ..message }.titled(t!(locale, "contest-over"));
    message.with_field(t!(locale, "contest-podium"), joined(closed.places.iter().map(podium_line), "\n"))
}

fn with_standings(locale: &Locale, message: Message, table: &TableRecord, places: &[Place]) -> Message {
    if places.is_empty() {
        return message;
    }
    let lines = places.iter().map(|place| format!("#{} {}", place.rank, name_and_stack(locale, table, place)));
    message.with_field(t!(locale, "contest-standings"), joined(lines, "\n"))
}

fn name_and_stack(locale: &Locale, table: &TableRecord, place: &Place) -> String {
    let stack = Contest::FIRST_STACK.saturating_add(place.net);
    let standing = match table.member(place.player.id).filter(Contest::is_out) {
        Some(member) => t!(locale, "contest-out", number = member.rounds),
        None => format!("**{}**", grouped(stack)),
    };
    format!("{} · {standing}", name(&place.player))
}
