//! How to word things for one reader: in which language, and with which name for chips.

use super::format::{escape, grouped, relative_time};
use super::t;
use super::translations::Translations;
use crate::casino::settings::is_custom_emoji;
use crate::casino::{NextDaily, Shortfall};
use crate::rules::Chips;
use crate::store::{Language, Settings};

/// A language, with what a server has chosen that changes the words.
#[derive(Clone, Debug)]
pub struct Locale {
    pub language: Language,
    /// The server's own name for chips, safe to print.
    currency: Option<String>,
}

impl Locale {
    /// For the terminal, or where the server's settings are not known.
    pub const fn plain(language: Language) -> Self {
        Self { language, currency: None }
    }

    /// Uses the server's language if one is set, and else the reader's own.
    pub fn new(own: Language, settings: &Settings) -> Self {
        Self { language: settings.language.unwrap_or(own), currency: settings.currency.as_deref().map(printable) }
    }

    /// Contest chips are not the server's currency, so they do not go by its name.
    pub(super) fn for_contest(&self) -> Self {
        Self { language: self.language, currency: Some(t!(self, "contest-chips")) }
    }

    /// The messages that [`t!`] picks from.
    pub(crate) fn translations(&self) -> &'static Translations {
        Translations::of(self.language)
    }

    /// A label for a picture. The pictures' font has no Hangul, so Korean readers get symbols, which the text explains.
    pub(super) const fn in_picture<'a>(&self, english: &'a str, symbols: &'a str) -> &'a str {
        match self.language {
            Language::English => english,
            Language::Korean => symbols,
        }
    }

    /// As in `1,000 chips`.
    pub fn chips(&self, chips: Chips) -> String {
        self.money(grouped(chips))
    }

    /// A gain or a loss with its sign, as in `+2 chips`.
    pub fn net(&self, chips: Chips) -> String {
        self.money(grouped(format_args!("{chips:+}")))
    }

    /// An expected gain or loss, to two places.
    pub fn worth(&self, chips: f64) -> String {
        // Adding zero turns -0 into 0.
        self.money(grouped(format_args!("{:+.2}", chips + 0.0)))
    }

    /// An expected loss, to two places and without a sign.
    pub(super) fn cost(&self, chips: f64) -> String {
        self.money(grouped(format_args!("{chips:.2}")))
    }

    /// What chips are called here.
    pub(super) fn currency(&self) -> String {
        self.currency.clone().unwrap_or_else(|| t!(self, "currency"))
    }

    /// What a player lacks, and when or where they can get more.
    pub(super) fn shortfall(&self, shortfall: &Shortfall) -> String {
        let more = match shortfall.next_daily {
            NextDaily::Now => t!(self, "more-daily"),
            _ if shortfall.can_bet => t!(self, "more-not-needed"),
            NextDaily::At(next) => t!(self, "more-later", next = relative_time(next)),
            NextDaily::Never => t!(self, "more-manager"),
        };
        t!(self, "short", need = self.chips(shortfall.need), balance = self.chips(shortfall.balance), more = more)
    }

    /// The amount with the name for chips. Only a plain 1 takes the singular, and 1.00 does not.
    pub(super) fn money(&self, amount: String) -> String {
        match &self.currency {
            Some(currency) => format!("{amount} {currency}"),
            None if amount.trim_start_matches(['+', '-']) == "1" => t!(self, "one-chip", amount = amount),
            None => t!(self, "chips", amount = amount),
        }
    }
}

fn printable(currency: &str) -> String {
    if is_custom_emoji(currency) { currency.into() } else { escape(currency) }
}
