//! Changing a server's settings.

use jiff::tz::TimeZone;
use strum::{Display, VariantArray};

use crate::casino::caller::Caller;
use crate::casino::refusal::{Decision, Detail, Refusal};
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::input::{MAX_AMOUNT, text};
use crate::rules::{Bet, Chips, Rules};
use crate::store::{Language, LogEntry, LogKind, Settings};

/// The longest name of a currency, in characters. A custom emoji may be longer.
const MAX_CURRENCY: usize = 24;

/// The words that put one setting back to its default.
const DEFAULT_WORDS: [&str; 5] = ["default", "any", "auto", "기본", "자동"];

/// What people type for Asia/Seoul.
const KOREA: [&str; 6] = ["서울", "한국", "대한민국", "seoul", "korea", "kst"];

/// Makes all of these changes, or none. What is `None` stays as it is.
#[derive(Clone, Debug, Default)]
pub struct Configure {
    /// Restores the defaults, before the other changes.
    pub reset: bool,
    /// A preset. It applies after `reset` and before the fields below, so that they can adjust it.
    pub economy: Option<Economy>,
    pub rules: Option<String>,
    pub min_bet: Option<i64>,
    pub max_bet: Option<i64>,
    pub starting_balance: Option<i64>,
    pub debt: Option<bool>,
    pub daily: Option<i64>,
    pub streak_bonus: Option<i64>,
    pub gift_limit: Option<i64>,
    pub currency: Option<String>,
    pub language: Option<LanguageChoice>,
    pub timezone: Option<String>,
}

/// A preset for a server's debt, balances, bet limits, daily, gifts and usual rules.
#[derive(Clone, Copy, Debug, Display, VariantArray, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum Economy {
    /// The defaults: play on credit, from 0.
    Classic,
    /// A wallet starts with a hundred of the smallest bets, and a daily brings ten or more.
    Community,
}

impl Economy {
    fn apply(self, settings: &mut Settings) {
        let mut figures = Settings::new(settings.guild);
        if self == Self::Community {
            figures.debt = false;
            figures.starting_balance = Chips::whole(1_000);
            figures.min_bet = Bet::new(10).unwrap_or_default();
            figures.daily = Chips::whole(100);
            figures.streak_bonus = Chips::whole(10);
            figures.gift_limit = Some(Chips::whole(200));
            figures.usual_rules = Rules::CASINO;
        }
        settings.debt = figures.debt;
        settings.starting_balance = figures.starting_balance;
        settings.min_bet = figures.min_bet;
        settings.max_bet = figures.max_bet;
        settings.daily = figures.daily;
        settings.streak_bonus = figures.streak_bonus;
        settings.gift_limit = figures.gift_limit;
        settings.usual_rules = figures.usual_rules;
    }
}

/// The language that a server's messages are in.
#[derive(Clone, Copy, Debug, Display, VariantArray, PartialEq, Eq)]
pub enum LanguageChoice {
    #[strum(serialize = "auto")]
    EachPlayersOwn,
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "ko")]
    Korean,
}

impl LanguageChoice {
    /// The one language for everyone, if there is one.
    pub const fn fixed(self) -> Option<Language> {
        match self {
            Self::EachPlayersOwn => None,
            Self::English => Some(Language::English),
            Self::Korean => Some(Language::Korean),
        }
    }
}

/// The settings as they are now, and what changed.
#[derive(Clone, Debug)]
pub struct Configured {
    pub settings: Settings,
    pub changed: bool,
    pub debt_turned_off: bool,
}

impl Request for Configure {
    type Reply = Configured;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Configured> {
        caller.require_manager()?;
        let old = tx.settings();
        let mut new = if self.reset { old.reset() } else { old.clone() };
        self.apply(&mut new)?;
        if new.min_bet > new.max_bet {
            return Err(Refusal::LimitsCrossed { min: new.min_bet, max: new.max_bet }.into());
        }
        let changed = new != *old;
        let debt_turned_off = old.debt && !new.debt;
        if changed {
            let detail = Some(self.summary(old, &new));
            tx.log(LogEntry { detail, ..caller.log_entry(LogKind::Settings) });
            tx.save_settings(new.clone());
        }
        Ok(Configured { settings: new, changed, debt_turned_off })
    }
}

impl Configure {
    /// The change as a manager would type it, as in `economy:community daily:50`.
    fn summary(&self, old: &Settings, new: &Settings) -> String {
        let mut preset = if self.reset { old.reset() } else { old.clone() };
        let mut options = Vec::from_iter(self.reset.then(|| "reset:on".to_owned()));
        if let Some(economy) = self.economy {
            economy.apply(&mut preset);
            options.push(format!("economy:{economy}"));
        }
        let changed = as_options(new).into_iter().zip(as_options(&preset)).filter(|(new, preset)| new != preset);
        options.extend(changed.map(|(new, _)| new));
        options.join(" ")
    }

    fn apply(&self, settings: &mut Settings) -> Result<(), Refusal> {
        if let Some(economy) = self.economy {
            economy.apply(settings);
        }
        if let Some(chips) = self.streak_bonus {
            settings.streak_bonus = Chips::whole(Detail::StreakBonus.require_range(chips, 0..=MAX_AMOUNT)?);
        }
        if let Some(chips) = self.gift_limit {
            settings.gift_limit = Some(Chips::whole(Detail::GiftLimit.require_range(chips, 0..=MAX_AMOUNT)?));
        }
        if let Some(chips) = self.min_bet {
            settings.min_bet = bet_limit(Detail::MinBet, chips)?;
        }
        if let Some(chips) = self.max_bet {
            settings.max_bet = bet_limit(Detail::MaxBet, chips)?;
        }
        if let Some(chips) = self.starting_balance {
            settings.starting_balance = Chips::whole(Detail::StartingBalance.require_range(chips, 0..=MAX_AMOUNT)?);
        }
        if let Some(chips) = self.daily {
            settings.daily = Chips::whole(Detail::Daily.require_range(chips, 0..=MAX_AMOUNT)?);
        }
        if let Some(debt) = self.debt {
            settings.debt = debt;
        }
        if let Some(typed) = &self.timezone {
            settings.timezone = read_timezone(typed)?;
        }
        if let Some(typed) = &self.rules {
            settings.rules = if means_default(typed) { None } else { Some(typed.parse().map_err(Refusal::Rules)?) };
        }
        if let Some(typed) = &self.currency {
            settings.currency = currency(typed)?;
        }
        if let Some(choice) = self.language {
            settings.language = choice.fixed();
        }
        Ok(())
    }
}

fn as_options(settings: &Settings) -> [String; 11] {
    let or_default = |value: Option<String>| value.unwrap_or_else(|| "default".into());
    [
        format!("rules:{}", or_default(settings.rules.map(|rules| rules.to_string()))),
        format!("min-bet:{}", settings.min_bet.get()),
        format!("max-bet:{}", settings.max_bet.get()),
        format!("starting-balance:{}", settings.starting_balance),
        format!("debt:{}", if settings.debt { "on" } else { "off" }),
        format!("daily:{}", settings.daily),
        format!("streak-bonus:{}", settings.streak_bonus),
        format!("gift-limit:{}", or_default(settings.gift_limit.map(|limit| limit.to_string()))),
        format!("currency:{}", or_default(settings.currency.clone())),
        format!("language:{}", or_default(settings.language.map(|language| language.to_string()))),
        format!("timezone:{}", settings.timezone),
    ]
}

/// The name of every time zone that a server can choose.
pub fn timezones() -> impl Iterator<Item = String> {
    jiff::tz::db().available().map(|name| name.to_string())
}

fn means_default(typed: &str) -> bool {
    DEFAULT_WORDS.iter().any(|word| word.eq_ignore_ascii_case(typed.trim()))
}

fn currency(typed: &str) -> Result<Option<String>, Refusal> {
    if means_default(typed) {
        return Ok(None);
    }
    if is_custom_emoji(typed.trim()) {
        return Ok(Some(typed.trim().into()));
    }
    Detail::Currency.require_line(typed, MAX_CURRENCY).map(Some)
}

/// Whether the text is exactly one of a server's own emoji, as Discord writes it: `<:coin:123>`, or `<a:coin:123>`.
pub fn is_custom_emoji(text: &str) -> bool {
    let inside = text.strip_prefix("<:").or(text.strip_prefix("<a:")).and_then(|rest| rest.strip_suffix('>'));
    let Some((name, id)) = inside.and_then(|inside| inside.split_once(':')) else { return false };
    let is_name = (2..=32).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name && (1..=20).contains(&id.len()) && id.chars().all(|c| c.is_ascii_digit())
}

fn bet_limit(detail: Detail, chips: i64) -> Result<Bet, Refusal> {
    Bet::new(chips).ok_or(Refusal::BadAmount { detail, min: Bet::MIN.get(), max: Bet::MAX.get() })
}

/// A time zone's proper name.
pub fn read_timezone(typed: &str) -> Result<String, Refusal> {
    let name = if KOREA.contains(&typed.trim().to_lowercase().as_str()) { "Asia/Seoul" } else { typed.trim() };
    let zone = TimeZone::get(&name.replace(' ', "_")).ok();
    let name = zone.as_ref().and_then(TimeZone::iana_name);
    name.map(String::from).ok_or_else(|| Refusal::UnknownTimezone(text::excerpt(typed)))
}
