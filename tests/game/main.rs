//! The rules and their analysis, through the library.

mod best_play;
mod charts;
mod counting;
mod indices;
mod lists;
mod notation;
mod odds;
mod rounds;
mod simulation;

use blackjack_bot::analysis::{Experiment, Report};

fn report(experiment: &Experiment) -> Report {
    Report::of(experiment.clone(), None, |_| {})
}

use std::sync::LazyLock;

use blackjack_bot::rules::{Rank, RuleKey, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use strum::VariantArray;

fn cases(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn ranks(numbers: &Value) -> Vec<Rank> {
    numbers.as_array().unwrap().iter().map(|n| Rank::new(n.as_u64().unwrap() as u8).unwrap()).collect()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Default::default() }
}

/// Every rule set that can be written.
fn all_rules() -> Vec<Rules> {
    static ALL: LazyLock<Vec<Rules>> = LazyLock::new(write_all_rules);
    ALL.clone()
}

fn write_all_rules() -> Vec<Rules> {
    let texts = RuleKey::VARIANTS.iter().fold(vec![String::new()], |texts, key| {
        texts.iter().flat_map(|text| key.values().iter().map(move |value| format!("{text} {key}={value}"))).collect()
    });
    texts.iter().filter_map(|text| text.parse().ok()).collect()
}

fn any_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(all_rules())
}

fn any_rank() -> impl Strategy<Value = Rank> {
    (1..=13u8).prop_map(|n| Rank::new(n).unwrap())
}
