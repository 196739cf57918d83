//! A strategy as people type it: a name, or thresholds.

use std::str::FromStr;

use super::list::rank_named;
use super::text;
use crate::analysis::{BEST, Chart, Strategy};
use crate::rules::{Rank, Value};

const KOREAN_NAMES: [(&str, &str); 6] = [
    ("기본", "basic"),
    ("단순", "simple"),
    ("딜러", "dealer"),
    ("노버스트", "never-bust"),
    ("최선", BEST),
    ("최적", BEST),
];

/// Why a text could not be read as a strategy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StrategyError {
    Unknown(String),
    /// `best` must know the order of the cards.
    OnlyForLists,
    BadUpCard(String),
    BadTotal(String),
    Missing(Vec<Value>),
    Repeated(Value),
}

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let text = text::normalise(text).trim().to_lowercase();
        if text.contains([':', '=']) {
            return thresholds(&text).map(Self::Thresholds);
        }
        let in_english =
            KOREAN_NAMES.iter().find(|(korean, _)| *korean == text.replace(' ', "").trim_end_matches("전략"));
        let text = in_english.map_or(text, |&(_, name)| name.into());
        if text == BEST {
            return Err(StrategyError::OnlyForLists);
        }
        let name = text.replace([' ', '_'], "-");
        let named = Self::NAMED.into_iter().find(|known| known.to_string() == name);
        named.ok_or_else(|| StrategyError::Unknown(text::excerpt(&text)))
    }
}

/// Reads groups of up cards, each followed by a colon and its total.
fn thresholds(text: &str) -> Result<[u8; 10], StrategyError> {
    let text = text.replace([':', '='], " : ").replace([',', ';'], " ").replace('~', "-");
    let text = text::without_spaces_around(&text, '-');
    let mut stand_on: [Option<u8>; 10] = [None; 10];
    // The up cards that have been read since the last total.
    let mut ups: Vec<Value> = Vec::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        if word != ":" {
            ups.extend(up_cards(word).ok_or_else(|| StrategyError::BadUpCard(text::excerpt(word)))?);
            continue;
        }
        let total = total_to_stand_on(words.next().unwrap_or_default())?;
        if ups.is_empty() {
            return Err(StrategyError::BadUpCard(word.into()));
        }
        for up in ups.drain(..) {
            if stand_on[up.index()].replace(total).is_some() {
                return Err(StrategyError::Repeated(up));
            }
        }
    }

    let missing: Vec<Value> = Value::all().filter(|up| stand_on[up.index()].is_none()).collect();
    if !missing.is_empty() {
        return Err(StrategyError::Missing(missing));
    }
    if let Some(&extra) = ups.first() {
        return Err(StrategyError::Repeated(extra));
    }
    Ok(stand_on.map(Option::unwrap_or_default))
}

fn total_to_stand_on(word: &str) -> Result<u8, StrategyError> {
    match word.parse() {
        Ok(total @ 2..=21) => Ok(total),
        _ if ["stand", "스탠드"].contains(&word) => Ok(0),
        _ => Err(StrategyError::BadTotal(text::excerpt(word))),
    }
}

/// `7`, `7-10`, or `7-A` with the ace at the top.
fn up_cards(word: &str) -> Option<Vec<Value>> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let first = up_card(first)?;
    let last = up_card(last)?;
    let order: Vec<Value> = if first == Value::ACE { Value::all().collect() } else { Chart::columns().collect() };
    let start = order.iter().position(|&up| up == first)?;
    let end = order.iter().position(|&up| up == last)?;
    (start <= end).then(|| order[start..=end].to_vec())
}

/// 11 is refused as ambiguous: it means an ace in charts, and a jack in card lists.
fn up_card(name: &str) -> Option<Value> {
    if name == "11" { None } else { rank_named(name).map(Rank::value) }
}
