//! `/settings`.

use super::declaration::{Command, command};
use super::options::{Choice, Suggest, option};
use super::shared_options::{LONG_TEXT, SHORT_TEXT, matching, suggest_rules};
use crate::casino::settings::{Configure, Economy, LanguageChoice, read_timezone, timezones};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::view::{self, Locale, t};

const COMMON_TIMEZONES: [&str; 5] = ["UTC", "Asia/Seoul", "America/New_York", "America/Los_Angeles", "Europe/London"];

command! {
    Settings("command-settings", "command-settings-about") for Access::Managers {
        economy: Option<Economy> = option!("option-economy", "about-economy"),
        rules: Option<String> =
            option!("option-rules", "about-server-rules").max_length(LONG_TEXT).suggesting(Suggest { values: suggest_server_rules, meaning: view::meanings::of_rules }),
        min_bet: Option<i64> = option!("option-min-bet", "about-min-bet").at_least(1),
        max_bet: Option<i64> = option!("option-max-bet", "about-max-bet").at_least(1),
        starting_balance: Option<i64> = option!("option-starting-balance", "about-starting-balance").at_least(0),
        debt: Option<bool> = option!("option-debt", "about-debt"),
        daily: Option<i64> = option!("option-daily", "about-daily").at_least(0),
        streak_bonus: Option<i64> = option!("option-streak-bonus", "about-streak-bonus").at_least(0),
        gift_limit: Option<i64> = option!("option-gift-limit", "about-gift-limit").at_least(0),
        currency: Option<String> = option!("option-currency", "about-currency").max_length(SHORT_TEXT),
        language: Option<LanguageChoice> = option!("option-language", "about-language"),
        timezone: Option<String> =
            option!("option-timezone", "about-timezone").max_length(SHORT_TEXT).suggesting(Suggest { values: suggest_timezones, meaning: view::meanings::of_timezone }),
        reset: Option<bool> = option!("option-reset", "about-reset"),
    }
}

impl Command for Settings {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        let request = Configure {
            reset: self.reset.unwrap_or(false),
            economy: self.economy,
            streak_bonus: self.streak_bonus,
            gift_limit: self.gift_limit,
            rules: self.rules,
            min_bet: self.min_bet,
            max_bet: self.max_bet,
            starting_balance: self.starting_balance,
            debt: self.debt,
            daily: self.daily,
            currency: self.currency,
            language: self.language,
            timezone: self.timezone,
        };
        context.reply(request, view::settings::settings).await
    }
}

impl Choice for Economy {
    fn label(self, locale: &Locale) -> String {
        match self {
            Self::Classic => t!(locale, "economy-classic"),
            Self::Community => t!(locale, "economy-community"),
        }
    }
}

impl Choice for LanguageChoice {
    fn label(self, locale: &Locale) -> String {
        view::settings::language_name(locale, self.fixed())
    }
}

fn suggest_server_rules(typed: &str) -> Vec<String> {
    [suggest_rules(typed), matching(typed, ["any".into()])].concat()
}

fn suggest_timezones(typed: &str) -> Vec<String> {
    if typed.trim().is_empty() {
        return COMMON_TIMEZONES.map(String::from).into();
    }
    // Text that is not ASCII matches no zone's name, but `read_timezone` may still know which zone it means.
    match read_timezone(typed) {
        Ok(zone) if !typed.is_ascii() => vec![zone],
        _ => matching(typed, timezones()),
    }
}
