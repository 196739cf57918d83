//! Statistics and history.

use super::button::page_buttons;
use super::charts::row_name;
use super::format::{date, grouped, joined, name, percent, quote};
use super::picture::{Curve, Plot};
use super::{Action, File, Locale, Message, Tone, t};
use crate::casino::Player;
use crate::casino::mistakes::row_of;
use crate::casino::records::{History, Stats};
use crate::rules::Chips;
use crate::store::{EntryKind, HistoryEntry, Mistake, Tally};

/// The answer to `/stats`.
pub fn stats(locale: &Locale, stats: &Stats) -> Message {
    let message = results(locale, stats);
    if stats.mistakes.is_empty() {
        return message;
    }
    let lines = stats.mistakes.iter().map(|mistake| mistake_line(locale, mistake));
    message.with_field(t!(locale, "stats-mistakes-title"), joined(lines, "\n"))
}

fn mistake_line(locale: &Locale, mistake: &Mistake) -> String {
    let hand = match row_of(mistake) {
        Some(row) => row_name(locale, row),
        None => t!(locale, "command-insurance"),
    };
    let up = if mistake.up == 1 { "A".into() } else { mistake.up.to_string() };
    let position = t!(locale, "versus", hand = hand, up = up);
    let cost = format!("{:.2}", mistake.cost);
    t!(
        locale,
        "stats-mistake",
        position = position,
        best = locale.move_name(mistake.best),
        times = mistake.times,
        cost = cost
    )
}

fn results(locale: &Locale, stats: &Stats) -> Message {
    let tally = &stats.tally;
    if tally.hands == 0 {
        return Message::public(t!(locale, "stats-none", player = name(&stats.player)));
    }
    let message = Message {
        tone: Tone::of(tally.net),
        picture: Some(File {
            name: "winnings.png",
            alt: t!(locale, "stats-alt"),
            bytes: winnings_plot(stats).png(locale).into(),
        }),
        ..Message::public(t!(locale, "stats-net", player = name(&stats.player), net = locale.net(tally.net)))
    };
    message
        .titled(t!(locale, "stats-title"))
        .with_field(t!(locale, "stats-record-title"), record(locale, tally))
        .with_field(t!(locale, "stats-causes-title"), skill_and_luck(locale, tally))
}

fn record(locale: &Locale, tally: &Tally) -> String {
    let hands = t!(
        locale,
        "stats-record",
        hands = grouped(tally.hands),
        wins = grouped(tally.wins),
        share = percent(tally.wins as f64 / tally.hands as f64, 1),
        losses = grouped(tally.losses),
        pushes = grouped(tally.hands - tally.wins - tally.losses),
        blackjacks = grouped(tally.blackjacks),
        streak = tally.streak.unsigned_abs(),
        run = if tally.streak < 0 { "losses" } else { "wins" },
        best = tally.best_streak,
        worst = tally.worst_streak.unsigned_abs(),
    );
    match tally.contests_won {
        0 => hands,
        won => format!("{hands}\n{}", t!(locale, "stats-contests", won = grouped(won))),
    }
}

fn skill_and_luck(locale: &Locale, tally: &Tally) -> String {
    let accuracy = match tally.decisions {
        0 => "–".into(),
        decisions => percent(tally.best_moves as f64 / decisions as f64, 1),
    };
    t!(
        locale,
        "stats-causes",
        accuracy = accuracy,
        best = grouped(tally.best_moves),
        decisions = grouped(tally.decisions),
        house = locale.worth(tally.expected),
        mistakes = locale.worth(-tally.mistakes),
        luck = locale.worth(tally.luck()),
    )
}

fn winnings_plot(stats: &Stats) -> Plot {
    let mut points = vec![(0.0, 0.0)];
    points.extend(stats.winnings_by_hand.iter().map(|&(hand, net)| (hand as f64, net.as_f64())));
    let label = grouped(format_args!("{:+}", stats.tally.net));
    Plot { lines: vec![Curve { name: label, points }], band: None }
}

/// The answer to `/history`, and to its page buttons.
pub fn history(locale: &Locale, history: &History) -> Message {
    let player = name(&history.player);
    let mut lines = vec![if history.page.lines.is_empty() {
        t!(locale, "history-none", player = player)
    } else {
        t!(locale, "history-head", player = player)
    }];
    lines.extend(history.page.lines.iter().map(|entry| history_line(locale, entry)));
    let page = |cursor| Action::History(history.player.id, cursor);
    Message {
        title: Some(t!(locale, "history-title")),
        buttons: page_buttons(locale, history.page.newer.map(page), history.page.older.map(page)),
        ..Message::private(lines.join("\n"))
    }
}

fn history_line(locale: &Locale, HistoryEntry { entry, net, other_name }: &HistoryEntry) -> String {
    let other = match (entry.other, other_name) {
        (None, _) => t!(locale, "erased-player"),
        // A manager need not have a wallet, and then no name is kept.
        (Some(_), None) if entry.kind != EntryKind::Gift => t!(locale, "a-manager"),
        (Some(id), _) => name(&Player { id, name: other_name.clone() }),
    };
    let id = entry.round.unwrap_or_default().to_string();
    let mut what = match entry.kind {
        EntryKind::Start => t!(locale, "entry-start"),
        EntryKind::Stake => t!(locale, "entry-stake", id = id),
        EntryKind::Payout => t!(locale, "entry-payout", id = id),
        EntryKind::Refund => t!(locale, "entry-refund", id = id),
        EntryKind::Correction => t!(locale, "entry-correction", id = id),
        EntryKind::Daily => t!(locale, "entry-daily"),
        EntryKind::Gift if entry.amount < Chips::ZERO => t!(locale, "entry-given", other = other),
        EntryKind::Gift => t!(locale, "entry-gift", other = other),
        EntryKind::Adjust => t!(locale, "entry-adjust", other = other),
        EntryKind::File => t!(locale, "entry-file", other = other),
        EntryKind::Prize => t!(locale, "entry-prize"),
        EntryKind::Season => t!(locale, "entry-season"),
    };
    if let Some(reason) = &entry.reason {
        what = format!("{what} {}", quote(reason));
    }
    let change = grouped(format_args!("{:+}", net.unwrap_or(entry.amount)));
    format!("{} · {what} · **{change}** → {}", date(entry.at), grouped(entry.balance))
}
