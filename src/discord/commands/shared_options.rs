//! The options that several features have, with their suggestions.

use strum::VariantArray;

use super::options::{OptionOf, Suggest, option};
use crate::analysis::{BEST, Strategy};
use crate::casino::Member;
use crate::rules::{Preset, RuleKey, Rules};
use crate::view::meanings;

/// A limit in characters, above any bet, card or number that makes sense.
pub const SHORT_TEXT: usize = 100;
/// A limit in characters, above any rules, thresholds or hand that make sense.
pub const LONG_TEXT: usize = 200;

const EXAMPLE_THRESHOLDS: &str = "A,7-10:17 2-3:12 4-6:stand";

/// A bet is text, as it may be a word such as `all`.
pub fn bet_option() -> OptionOf<Option<String>> {
    option!("option-bet", "about-bet").max_length(SHORT_TEXT)
}

/// The player whom a command asks about.
pub fn user_option() -> OptionOf<Option<Member>> {
    option!("option-user", "about-user")
}

/// A preset and overrides, with suggestions.
pub fn rules_option() -> OptionOf<Option<String>> {
    option!("option-rules", "about-rules")
        .max_length(LONG_TEXT)
        .suggesting(Suggest { values: suggest_rules, meaning: meanings::of_rules })
}

/// A strategy's name or thresholds, with suggestions.
pub fn strategy_option() -> OptionOf<Option<String>> {
    option!("option-strategy", "about-strategy")
        .max_length(LONG_TEXT)
        .suggesting(Suggest { values: suggest_strategies, meaning: meanings::of_strategy })
}

/// The names that contain what was typed, in any letter case.
pub fn matching(typed: &str, names: impl IntoIterator<Item = String>) -> Vec<String> {
    let typed = typed.trim().to_lowercase().replace(' ', "_");
    names.into_iter().filter(|name| name.to_lowercase().contains(&typed)).collect()
}

/// The presets first, then what is typed so far with each override that could come next.
pub fn suggest_rules(typed: &str) -> Vec<String> {
    let typed = typed.trim().to_lowercase().replace(',', " ");
    let presets = Preset::VARIANTS.iter().map(Preset::to_string);
    let mut suggestions: Vec<String> = presets.filter(|preset| preset.starts_with(&typed)).collect();

    // What is complete, and the start of the word that is being typed.
    let (settled, begun) = if typed.is_empty() {
        ("casino", "")
    } else if typed.parse::<Rules>().is_ok() {
        suggestions.push(typed.clone());
        (typed.as_str(), "")
    } else {
        typed.rsplit_once(' ').unwrap_or(("", &typed))
    };
    for key in RuleKey::VARIANTS {
        for value in key.values() {
            let word = format!("{key}={value}");
            let longer = format!("{settled} {word}").trim().to_owned();
            let rules = longer.parse::<Rules>();
            let is_wanted = if begun.is_empty() { rules != settled.parse() } else { word.starts_with(begun) };
            if rules.is_ok() && is_wanted {
                suggestions.push(longer);
            }
        }
    }
    suggestions.dedup();
    suggestions
}

/// The named strategies, and thresholds: those that were typed, or else an example.
fn suggest_strategies(typed: &str) -> Vec<String> {
    let mut suggestions = matching(typed, Strategy::NAMED.iter().map(Strategy::to_string).chain([BEST.into()]));
    match typed.parse() {
        Ok(Strategy::Thresholds(_)) => suggestions.insert(0, typed.trim().into()),
        _ => suggestions.push(EXAMPLE_THRESHOLDS.into()),
    }
    suggestions
}
