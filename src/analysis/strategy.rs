//! The strategies that can be named or typed.

use std::fmt;
use std::str::FromStr;

use super::list::rank_named;
use super::{Cell, Chart, Odds, text};
use crate::rules::{Rules, Total, Value};

/// A way to play. Each comes down to a [`Chart`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    #[default]
    Simple,
    Dealer,
    NeverBust,
    Basic,
    /// The total to stand on, by up card. 0 never hits.
    Thresholds([u8; 10]),
    Chart(Chart),
}

/// Why a text is no strategy.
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
        let text = text::fold(text).trim().to_lowercase();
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

fn thresholds(text: &str) -> Result<[u8; 10], StrategyError> {
    let spaced = text.replace([':', '='], " : ").replace([',', ';'], " ").replace('~', "-");
    let joined = spaced.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let mut words = joined.split_whitespace();
    let mut stand_on: [Option<u8>; 10] = [None; 10];
    let mut ups: Vec<Value> = Vec::new();
    while let Some(word) = words.next() {
        if word != ":" {
            ups.extend(up_cards(word).ok_or_else(|| StrategyError::BadUpCard(text::excerpt(word)))?);
            continue;
        }
        let total = match words.next().unwrap_or_default() {
            "stand" | "스탠드" => 0,
            word => (word.parse().ok().filter(|total| (2..=21).contains(total)))
                .ok_or_else(|| StrategyError::BadTotal(text::excerpt(word)))?,
        };
        if ups.is_empty() {
            return Err(StrategyError::BadUpCard(word.into()));
        }
        if let Some(up) = ups.drain(..).find(|up| stand_on[up.index()].replace(total).is_some()) {
            return Err(StrategyError::Repeated(up));
        }
    }
    let missing: Vec<Value> = Value::all().filter(|up| stand_on[up.index()].is_none()).collect();
    match ups.first() {
        _ if !missing.is_empty() => Err(StrategyError::Missing(missing)),
        Some(&extra) => Err(StrategyError::Repeated(extra)),
        None => Ok(stand_on.map(Option::unwrap_or_default)),
    }
}

/// `7`, `7-10`, or `7-A` with the ace at the top. 11 is refused: charts mean an ace by it, and lists a jack.
fn up_cards(word: &str) -> Option<Vec<Value>> {
    let value = |name: &str| rank_named(name).filter(|_| name != "11").map(|rank| rank.value());
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let (first, last) = (value(first)?, value(last)?);
    let order: Vec<Value> = if first == Value::ACE { Value::all().collect() } else { Chart::columns().collect() };
    let index = |value: Value| order.iter().position(|&other| other == value);
    order.get(index(first)?..=index(last)?).filter(|ups| !ups.is_empty()).map(<[Value]>::to_vec)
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
