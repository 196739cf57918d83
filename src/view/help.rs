//! How to play.

use super::format::{grouped, yes_or_no};
use super::{Locale, Message, t};
use crate::casino::TURN_TIME;
use crate::casino::help::Help;

/// The answer to `/help`.
pub fn help(locale: &Locale, Help { rules, settings, is_for_manager }: &Help) -> Message {
    let play = t!(locale, "help-play", turn = TURN_TIME.as_secs());
    let min = grouped(settings.min_bet.get());
    let max = locale.chips(settings.max_bet.chips());
    let money = t!(locale, "help-money", min = min, max = max, debt = yes_or_no(settings.debt));
    let message = Message::private(t!(locale, "help-game"))
        .titled(t!(locale, "help-title"))
        .with_rules(locale, rules)
        .with_field(t!(locale, "help-play-title"), play)
        .with_field(t!(locale, "help-money-title"), money)
        .with_field(t!(locale, "help-learn-title"), t!(locale, "help-learn"));
    if *is_for_manager {
        return message.with_field(t!(locale, "help-managers-title"), t!(locale, "help-managers"));
    }
    message
}
