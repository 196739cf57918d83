//! Rules as text.

use blackjack_bot::rules::{Preset, RuleKey, Rules, RulesError};
use strum::VariantArray;

use crate::all_rules;

#[test]
fn rules_read_back_from_their_own_text() {
    let all = all_rules();
    assert_eq!(all.len(), 8 * 2 * 3 * (1 + 4 + 2) * (4 + 7 + 14 + 14));
    for rules in all {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
}

#[test]
fn letter_case_and_spaces_do_not_matter() {
    assert_eq!("CASINO, Decks = 8 soft17=HIT".parse::<Rules>().unwrap().to_string(), "casino decks=8 soft17=hit");
}

#[test]
fn without_a_peek_a_preset_loses_surrender_and_insurance() {
    assert_eq!(
        "casino peek=no".parse::<Rules>().map(|rules| (rules.allows_surrender(), rules.allows_insurance())),
        Ok((false, false))
    );
}

/// Rules are stored as a preset and what differs from it, so a preset that changed would change stored rounds.
#[test]
fn each_preset_means_what_it_always_has() {
    let meaning = |preset: &Preset| {
        let values: Vec<String> =
            RuleKey::VARIANTS.iter().map(|&key| format!("{key}={}", preset.rules().value_of(key))).collect();
        format!("{preset}: {}", values.join(" "))
    };
    assert_eq!(
        Preset::VARIANTS.iter().map(meaning).collect::<Vec<_>>(),
        [
            "classic: decks=1 soft17=stand blackjack=3:2 peek=no double=no das=no hands=1 rsa=no surrender=no insurance=no",
            "casino: decks=6 soft17=stand blackjack=3:2 peek=yes double=any das=yes hands=4 rsa=no surrender=yes insurance=yes",
            "vegas: decks=6 soft17=hit blackjack=3:2 peek=yes double=any das=yes hands=4 rsa=yes surrender=yes insurance=yes",
            "european: decks=6 soft17=stand blackjack=3:2 peek=european double=9-11 das=yes hands=2 rsa=no surrender=no insurance=yes",
        ]
    );
}

#[test]
fn shorthand_is_read() {
    for (typed, meaning) in [
        ("6D H17 DAS LS RSA", "vegas"),
        ("s17, 2 decks", "casino decks=2 das=no surrender=no"),
        ("8-deck/6:5/D10/NDAS/NS", "casino decks=8 blackjack=6:5 double=10-11 das=no surrender=no"),
        ("ENHC D9 DAS hands=2", "european"),
        ("H17 casino", "casino soft17=hit"),
        ("peek=true surrender=late", "classic peek=yes surrender=yes"),
    ] {
        assert_eq!(typed.parse::<Rules>().unwrap().to_string(), meaning);
    }
}

#[test]
fn stored_rules_may_name_a_rule_without_effect() {
    assert_eq!(Rules::from_stored("classic decks=6 das=yes"), "decks=6".parse());
}

#[test]
fn bad_rules_are_refused_by_name() {
    let error = |text: &str| text.parse::<Rules>().unwrap_err();
    assert!(matches!(error("decks=9"), RulesError::BadValue { key: RuleKey::Decks, .. }));
    assert_eq!(error("macau"), RulesError::Unknown("macau".into()));
    assert_eq!(error("surrender=yes"), RulesError::NoEffect(RuleKey::Surrender));
    assert_eq!(error("casino peek=no insurance=yes"), RulesError::NoEffect(RuleKey::Insurance));
    assert_eq!(error("decks=2 decks=4"), RulesError::Conflict("decks".into()));
    assert_eq!(error("vegas casino"), RulesError::Conflict("casino".into()));
    assert_eq!(error("decks=6 das=yes"), RulesError::NoEffect(RuleKey::Das));
    assert_eq!(error("ENHC LS"), RulesError::NoEffect(RuleKey::Surrender));
}
