//! Balances, dailies, gifts and adjustments.

use super::format::{grouped, name, quote, relative_time};
use super::{Locale, Message, t};
use crate::casino::economy::{Adjustment, Balance, Daily, Gift};

/// The answer to `/balance`.
pub fn balance(locale: &Locale, wallet: &Balance) -> Message {
    Message::public(t!(locale, "balance", player = name(&wallet.player), balance = locale.chips(wallet.balance)))
}

/// The answer to `/daily`.
pub fn daily(locale: &Locale, daily: &Daily) -> Message {
    let amount = locale.net(daily.amount);
    let balance = locale.chips(daily.balance);
    Message::public(t!(
        locale,
        "daily",
        player = name(&daily.player),
        streak = daily.streak,
        place = grouped(daily.came_before + 1),
        amount = amount,
        balance = balance,
        next = relative_time(daily.next)
    ))
}

/// The answer to `/give`.
pub fn gift(locale: &Locale, gift: &Gift) -> Message {
    let amount = locale.chips(gift.amount);
    let balance = locale.chips(gift.balance);
    Message::public(t!(
        locale,
        "gave",
        from = name(&gift.from),
        to = name(&gift.to),
        amount = amount,
        balance = balance
    ))
}

/// The answer to `/adjust`.
pub fn adjustment(locale: &Locale, adjustment: &Adjustment) -> Message {
    let amount = locale.net(adjustment.amount);
    let balance = locale.chips(adjustment.balance);
    let mut lines = vec![t!(locale, "adjusted", player = name(&adjustment.player), amount = amount, balance = balance)];
    if let Some(reason) = &adjustment.reason {
        lines.push(t!(locale, "reason", reason = quote(reason)));
    }
    Message::public(lines.join("\n"))
}
