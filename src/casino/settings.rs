//! A server's settings.

use jiff::tz::TimeZone;

use super::desk::{Desk, Done, require};
use super::{Caller, Changes, Refusal, Reply, read_amount};
use crate::analysis::text;
use crate::rules::{Bet, Chips};
use crate::store::{GuildId, Language, Result, Settings, Tx};

pub const MAX_CURRENCY: usize = 24;
pub(super) const MAX_AMOUNT: i64 = 1_000_000_000_000;

pub fn default_settings(guild: GuildId) -> Settings {
    Settings {
        guild,
        rules: None,
        min_bet: Bet::MIN,
        max_bet: Bet::new(1_000).unwrap_or(Bet::MAX),
        starting_balance: Chips::ZERO,
        debt: true,
        daily: Chips::whole(20),
        currency: None,
        language: None,
        timezone: "UTC".into(),
        season: 1,
    }
}

pub fn timezones() -> impl Iterator<Item = String> {
    jiff::tz::db().available().map(|name| name.to_string())
}

pub(super) fn load(tx: &mut Tx<'_>, guild: GuildId) -> Result<Settings> {
    Ok(tx.settings(guild)?.unwrap_or_else(|| default_settings(guild)))
}

/// One short line.
pub(super) fn plain_text(option: &'static str, typed: &str, most: usize) -> Result<String, Refusal> {
    let text = typed.trim();
    let plain = (1..=most).contains(&text.chars().count()) && !text.contains(char::is_control);
    if plain { Ok(text.into()) } else { Err(Refusal::BadText { option, most }) }
}

/// The words that put one setting back.
fn is_default(typed: &str) -> bool {
    ["default", "any", "auto", "기본", "자동"].iter().any(|word| word.eq_ignore_ascii_case(typed.trim()))
}

impl Desk<'_, '_> {
    /// All the changes or none. A reset comes before the others.
    pub(super) fn configure(&mut self, caller: &Caller, changes: &Changes) -> Done {
        self.require_manager(caller)?;
        let old = self.settings.clone();
        let mut new =
            if changes.reset { Settings { season: old.season, ..default_settings(old.guild) } } else { old.clone() };
        let bet = |option, typed: &str| {
            read_amount(option, typed, Bet::MIN.get(), Bet::MAX.get()).map(|chips| Bet::new(chips).unwrap_or(Bet::MIN))
        };
        let chips = |option, typed: &str| read_amount(option, typed, 0, MAX_AMOUNT).map(Chips::whole);
        change(&mut new.min_bet, &changes.min_bet, |typed| bet("min-bet", typed))?;
        change(&mut new.max_bet, &changes.max_bet, |typed| bet("max-bet", typed))?;
        change(&mut new.starting_balance, &changes.starting_balance, |typed| chips("starting-balance", typed))?;
        change(&mut new.daily, &changes.daily, |typed| chips("daily", typed))?;
        change(&mut new.timezone, &changes.timezone, timezone)?;
        change_or_clear(&mut new.rules, &changes.rules, |typed| typed.parse().map_err(Refusal::Rules))?;
        change_or_clear(&mut new.currency, &changes.currency, |typed| plain_text("currency", typed, MAX_CURRENCY))?;
        change_or_clear(&mut new.language, &changes.language, |typed| {
            Language::named(&typed.trim().to_lowercase()).ok_or_else(|| Refusal::UnknownLanguage(text::excerpt(typed)))
        })?;
        new.debt = changes.debt.unwrap_or(new.debt);
        require(new.min_bet <= new.max_bet, Refusal::LimitsCrossed { min: new.min_bet, max: new.max_bet })?;
        let (changed, debt_turned_off) = (new != old, old.debt && !new.debt);
        if changed {
            self.tx.save_settings(&new)?;
            self.settings = new;
        }
        Ok(Reply::Settings { changed, debt_turned_off })
    }
}

fn change<T>(
    setting: &mut T,
    typed: &Option<String>,
    read: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<(), Refusal> {
    typed.iter().try_for_each(|typed| read(typed).map(|value| *setting = value))
}

fn change_or_clear<T>(
    setting: &mut Option<T>,
    typed: &Option<String>,
    read: impl Fn(&str) -> Result<T, Refusal>,
) -> Result<(), Refusal> {
    change(setting, typed, |typed| if is_default(typed) { Ok(None) } else { read(typed).map(Some) })
}

fn timezone(typed: &str) -> Result<String, Refusal> {
    let zone = TimeZone::get(&typed.trim().replace(' ', "_")).ok();
    zone.and_then(|zone| zone.iana_name().map(String::from))
        .ok_or_else(|| Refusal::UnknownTimezone(text::excerpt(typed)))
}
