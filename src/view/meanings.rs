//! What the values that an option suggests mean, in the reader's words.

use super::rules::rule;
use super::{Locale, t};
use crate::analysis::{BEST, Strategy};
use crate::rules::{Preset, RuleKey, Rules};

/// A preset, or else the last rule that is named.
pub fn of_rules(locale: &Locale, value: &str) -> Option<String> {
    Some(match value.parse() {
        Ok(Preset::Classic) => t!(locale, "means-classic"),
        Ok(Preset::Casino) => t!(locale, "means-casino"),
        Ok(Preset::Vegas) => t!(locale, "means-vegas"),
        Ok(Preset::European) => t!(locale, "means-european"),
        Err(_) if value == "any" => t!(locale, "means-any-rules"),
        Err(_) => {
            let (last_key, _) = value.rsplit(' ').next()?.split_once('=')?;
            rule(locale, &value.parse::<Rules>().ok()?, last_key.parse::<RuleKey>().ok()?)?
        }
    })
}

/// A strategy's name, or thresholds.
pub fn of_strategy(locale: &Locale, value: &str) -> Option<String> {
    if value == BEST {
        return Some(t!(locale, "means-best"));
    }
    Some(match value.parse().ok()? {
        Strategy::Simple => t!(locale, "means-simple"),
        Strategy::Dealer => t!(locale, "means-dealer"),
        Strategy::NeverBust => t!(locale, "means-never-bust"),
        Strategy::Basic => t!(locale, "means-basic"),
        _ => t!(locale, "means-thresholds"),
    })
}

/// `None` for all but the zones that are suggested before anything is typed.
pub fn of_timezone(locale: &Locale, value: &str) -> Option<String> {
    Some(match value {
        "UTC" => t!(locale, "means-utc"),
        "Asia/Seoul" => t!(locale, "means-seoul"),
        "America/New_York" => t!(locale, "means-new-york"),
        "America/Los_Angeles" => t!(locale, "means-los-angeles"),
        "Europe/London" => t!(locale, "means-london"),
        _ => return None,
    })
}
