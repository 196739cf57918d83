//! A server's settings.

use super::format::{grouped, quote, yes_or_no};
use super::{Action, Button, Emphasis, Locale, Message, t};
use crate::casino::settings::{Configured, Economy};
use crate::rules::Chips;
use crate::store::Language;

/// The answer to `/settings`.
pub fn settings(locale: &Locale, configured: &Configured) -> Message {
    let settings = &configured.settings;
    let rules = match settings.rules {
        Some(rules) => quote(&rules.to_string()),
        None => t!(locale, "settings-any-rules", usual = quote(&settings.usual_rules.to_string())),
    };
    let daily = if settings.daily == Chips::ZERO { t!(locale, "settings-off") } else { locale.chips(settings.daily) };
    let gift_limit = match settings.gift_limit {
        None => t!(locale, "settings-no-limit"),
        Some(Chips::ZERO) => t!(locale, "settings-gifts-off"),
        Some(limit) => locale.chips(limit),
    };
    let mut paragraphs = vec![t!(
        locale,
        "settings",
        rules = rules,
        min = grouped(settings.min_bet.get()),
        max = locale.chips(settings.max_bet.chips()),
        start = locale.chips(settings.starting_balance),
        debt = yes_or_no(settings.debt),
        daily = daily,
        bonus = locale.chips(settings.streak_bonus),
        gifts = gift_limit,
        currency = locale.currency(),
        language = language_name(locale, settings.language),
        timezone = quote(&settings.timezone),
        season = settings.current_season,
    )];
    if configured.debt_turned_off {
        paragraphs.push(t!(locale, "settings-debt-off"));
    }
    let title = if configured.changed { t!(locale, "settings-saved") } else { t!(locale, "settings-title") };
    Message {
        buttons: vec![other_economy_button(locale, settings.debt)],
        ..Message::private(paragraphs.join("\n\n")).titled(title)
    }
}

/// What a manager is told after their first hand, if the server has no settings.
pub fn offer(locale: &Locale) -> Message {
    Message { buttons: vec![other_economy_button(locale, true)], ..Message::private(t!(locale, "economy-offer")) }
}

/// There is no button for the economy in use, as one tap would undo every figure that was changed since.
fn other_economy_button(locale: &Locale, has_debt: bool) -> Button {
    if has_debt {
        Action::SetEconomy(Economy::Community).button(t!(locale, "button-community"), Emphasis::Main)
    } else {
        Action::SetEconomy(Economy::Classic).button(t!(locale, "button-classic"), Emphasis::Quiet)
    }
}

/// The name of a server's choice of language. `None` is each player's own.
pub fn language_name(locale: &Locale, language: Option<Language>) -> String {
    match language {
        None => t!(locale, "language-auto"),
        Some(Language::English) => t!(locale, "language-en"),
        Some(Language::Korean) => t!(locale, "language-ko"),
    }
}
