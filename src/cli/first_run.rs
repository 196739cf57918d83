//! What the bot asks of whoever starts it, and what it tells them.

use std::io::{self, IsTerminal};

use tokio::runtime::Runtime;

use super::environment::{self, Environment, TOKEN};
use super::{Failure, print_to_stderr};
use crate::discord::{self, Config};
use crate::store::{Database, Language};
use crate::view::{Locale, t};

/// The language of the operating system. Someone who starts the bot by a double click cannot give `--lang`.
pub(super) fn system_language() -> Language {
    let is_korean = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ko"));
    if is_korean { Language::Korean } else { Language::English }
}

/// Whether there is someone to ask.
pub(super) fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// The settings for Discord. In a terminal, a token that is missing or has been reset is asked for, and saved.
pub(super) fn settings(environment: &Environment, runtime: &Runtime, locale: &Locale) -> Result<Config, Failure> {
    let can_ask = is_attended() && !Environment::fixes_token();
    match environment.get(TOKEN) {
        // Such a file may hold other settings too, which would be ignored.
        None if !can_ask || Environment::is_misnamed() => return Err(environment.no_token()),
        None => print_to_stderr(t!(locale, "first-run")),
        Some(token) => {
            let config = environment.discord(&token)?;
            if !can_ask || !matches!(runtime.block_on(discord::check_token(&config)), Err(discord::Error::Token)) {
                return Ok(config);
            }
            print_to_stderr(t!(locale, "first-run-reset"));
        }
    }
    if !environment::can_save() {
        return Err(Failure::Unusable(t!(locale, "first-run-read-only")));
    }
    print_to_stderr(t!(locale, "first-run-steps"));
    ask_for_token(environment, runtime, locale)
}

fn ask_for_token(environment: &Environment, runtime: &Runtime, locale: &Locale) -> Result<Config, Failure> {
    loop {
        let prompt = format!("\n{} ", t!(locale, "first-run-prompt"));
        let Ok(typed) = rpassword::prompt_password(prompt) else {
            print_to_stderr("");
            return Err(environment.no_token());
        };
        if typed.trim().is_empty() {
            print_to_stderr(t!(locale, "first-run-empty"));
            continue;
        }
        print_to_stderr(t!(locale, "first-run-checking"));
        let config = environment.discord(&typed)?;
        match runtime.block_on(discord::check_token(&config)) {
            Err(discord::Error::Token) => print_to_stderr(t!(locale, "first-run-rejected")),
            Err(discord::Error::Other(why)) => print_to_stderr(t!(locale, "first-run-unchecked", why = why)),
            Ok(()) => {
                let file = environment::save_token(&config.token)?;
                print_to_stderr(t!(locale, "first-run-saved", file = file.display().to_string()));
                return Ok(config);
            }
        }
    }
}

/// Says what to do next, and where the chips are kept.
pub(super) fn welcome(locale: &Locale, invite_link: &str, database: &Database) {
    let text = t!(locale, "welcome-operator", link = invite_link, database = database.to_string());
    print_to_stderr(format_args!("\n{text}\n"));
}
