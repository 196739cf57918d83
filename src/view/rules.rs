//! House rules in words.

use strum::VariantArray;

use super::format::joined;
use super::{Locale, Message, t};
use crate::rules::{Peek, RuleKey, Rules};

impl Message {
    /// Adds a field that spells out every rule.
    pub(super) fn with_rules(self, locale: &Locale, rules: &Rules) -> Self {
        let words = RuleKey::VARIANTS.iter().filter_map(|&key| rule(locale, rules, key));
        self.with_field(t!(locale, "rules-title", rules = rules.to_string()), joined(words, " · "))
    }
}

/// `None` for a rule that the others leave without effect.
pub(super) fn rule(locale: &Locale, rules: &Rules, key: RuleKey) -> Option<String> {
    if !rules.applies(key) && matches!(key, RuleKey::Das | RuleKey::Rsa) {
        return None;
    }
    let value = rules.value_of(key);
    Some(match key {
        RuleKey::Decks => t!(locale, "rule-decks", value = value),
        RuleKey::Soft17 => t!(locale, "rule-soft17", value = value),
        RuleKey::Blackjack => t!(locale, "rule-blackjack", value = value),
        RuleKey::Peek => match rules.peek() {
            Peek::Yes => t!(locale, "rule-peek"),
            Peek::No => t!(locale, "rule-no-peek"),
            Peek::European => t!(locale, "rule-european"),
        },
        RuleKey::Double => t!(locale, "rule-double", value = value),
        RuleKey::Rsa => t!(locale, "rule-rsa", value = value),
        RuleKey::Das => t!(locale, "rule-das", value = value),
        RuleKey::Hands => t!(locale, "rule-hands", hands = rules.hands()),
        RuleKey::Surrender => t!(locale, "rule-surrender", value = value),
        RuleKey::Insurance => t!(locale, "rule-insurance", value = value),
    })
}
