//! Freezes, breaks and the server's log.

use super::button::page_buttons;
use super::format::{date, name, quote, relative_time};
use super::{Action, Emphasis, Locale, Message, t};
use crate::casino::moderation::{Break, Frozen};
use crate::casino::{Page, Player};
use crate::store::{LogKind, LogLine, UserId};

/// The answer to `/freeze`.
pub fn frozen(locale: &Locale, frozen: &Frozen) -> Message {
    let player = name(&frozen.player);
    Message::private(if frozen.frozen {
        t!(locale, "frozen", player = player)
    } else {
        t!(locale, "unfrozen", player = player)
    })
}

/// The answer to `/break`, which asks for a confirmation.
pub fn confirm_break(locale: &Locale, proposed: &Break) -> Message {
    let confirm =
        Action::TakeBreak(proposed.player, proposed.days).button(t!(locale, "button-break"), Emphasis::Danger);
    Message { buttons: vec![confirm], ..Message::private(t!(locale, "break-confirm", until = date(proposed.until))) }
}

/// The message that replaces the confirmation once the break has begun.
pub fn break_begun(locale: &Locale, taken: &Break) -> Message {
    Message::private(t!(locale, "on-break", until = relative_time(taken.until)))
}

/// The answer to `/log`, and to its page buttons.
pub fn log(locale: &Locale, page: &Page<LogLine>) -> Message {
    let mut lines: Vec<String> = page.lines.iter().map(|line| log_line(locale, line)).collect();
    if lines.is_empty() {
        lines.push(t!(locale, "log-none"));
    }
    Message {
        title: Some(t!(locale, "log-title")),
        buttons: page_buttons(locale, page.newer.map(Action::Log), page.older.map(Action::Log)),
        ..Message::private(lines.join("\n"))
    }
}

fn log_line(locale: &Locale, LogLine { entry, target_name }: &LogLine) -> String {
    let who = |id: Option<UserId>, known: &Option<String>| match id {
        Some(id) => name(&Player { id, name: known.clone() }),
        None => t!(locale, "erased-player"),
    };
    let target = who(entry.target, target_name);
    let amount = entry.amount.unwrap_or_default();
    let detail = entry.detail.as_deref().map(quote).unwrap_or_default();
    let what = match entry.kind {
        LogKind::Gift => t!(locale, "log-gift", target = target, amount = locale.chips(amount)),
        LogKind::Adjust => t!(locale, "log-adjust", target = target, amount = locale.net(amount), reason = detail),
        LogKind::Freeze => t!(locale, "log-freeze", target = target, reason = detail),
        LogKind::Unfreeze => t!(locale, "log-unfreeze", target = target, reason = detail),
        LogKind::Settings => t!(locale, "log-settings", changes = detail),
        LogKind::Season => t!(locale, "log-season", season = detail),
        LogKind::Contest => t!(locale, "log-contest", prize = locale.chips(amount)),
        LogKind::Prize => t!(locale, "log-prize", prize = locale.chips(amount)),
        LogKind::Balances => t!(locale, "log-balances", rows = detail),
    };
    format!("{} · {} · {}", date(entry.at), who(entry.actor, &entry.actor_name), what.trim_end())
}
