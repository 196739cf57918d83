//! The strategies that can be named or typed.

use std::fmt;
use std::str::FromStr;

use super::list::rank_named;
use super::{Cell, Chart, Odds, text};
use crate::rules::{Rank, Rules, Total, Value};

/// A way to play. Each is played as a [`Chart`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// Stands on 17 against 7 to ace, on 12 against 2 or 3, and on any total against 4 to 6.
    #[default]
    Simple,
    /// Hits exactly when the dealer would.
    Dealer,
    /// Hits hard totals up to 11, and soft totals up to 16.
    NeverBust,
    /// The best chart for the rules.
    Basic,
    /// The total to stand on, by up card. 0 never hits.
    Thresholds([u8; 10]),
    Chart(Chart),
}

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

/// The name of [`ListTerms::Best`](super::ListTerms::Best).
pub const BEST: &str = "best";

/// `A,7-10:17 2-3:12 4-6:stand`, from the ace up.
const SIMPLE: [u8; 10] = [17, 12, 12, 0, 0, 0, 17, 17, 17, 17];

impl Strategy {
    pub const NAMED: [Self; 4] = [Self::Simple, Self::Dealer, Self::NeverBust, Self::Basic];

    /// How the strategy plays under these rules.
    pub fn chart(&self, rules: &Rules) -> Chart {
        let by_total = |hits: &dyn Fn(Total, Value) -> bool| {
            Chart::from_fn(|row, up| if hits(row.total(), up) { Cell::Hit } else { Cell::Stand })
        };
        match self {
            Self::Simple => Self::Thresholds(SIMPLE).chart(rules),
            Self::Dealer => by_total(&|total, _| rules.dealer_hits(total)),
            Self::NeverBust => by_total(&|total, _| total.points() <= if total.is_soft() { 16 } else { 11 }),
            Self::Thresholds(stand_on) => by_total(&|total, up| total.points() < stand_on[up.index()]),
            Self::Basic => Odds::of(rules).basic(),
            Self::Chart(chart) => chart.clone(),
        }
    }
}

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let text = text::normalise(text).trim().to_lowercase();
        if text.contains([':', '=']) {
            return thresholds(&text).map(Self::Thresholds);
        }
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

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Simple => "simple",
            Self::Dealer => "dealer",
            Self::NeverBust => "never-bust",
            Self::Basic => "basic",
            Self::Thresholds(_) => "thresholds",
            Self::Chart(_) => "chart",
        })
    }
}
