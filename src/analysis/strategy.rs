//! The strategies that can be named or typed.

use std::fmt;

use super::{Cell, Chart, Odds};
use crate::rules::{Rules, Total, Value};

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

/// The name of [`ListTerms::Best`](super::ListTerms::Best).
pub const BEST: &str = "best";

/// `A,7-10:17 2-3:12 4-6:stand`, from the ace up.
const SIMPLE: [u8; 10] = [17, 12, 12, 0, 0, 0, 17, 17, 17, 17];

impl Strategy {
    pub const NAMED: [Self; 4] = [Self::Simple, Self::Dealer, Self::NeverBust, Self::Basic];

    /// The strategy for shuffled shoes if none is named. A counter who played `simple` would be told that they cannot win.
    pub fn usual_for_shoes(rules: &Rules, is_counting: bool) -> Self {
        if *rules == Rules::CLASSIC && !is_counting { Self::Simple } else { Self::Basic }
    }

    /// The total that it stands on against this up card, if that is its whole rule. 0 never hits.
    pub const fn threshold(&self, up: Value) -> Option<u8> {
        match self {
            Self::Simple => Some(SIMPLE[up.index()]),
            Self::Thresholds(stand_on) => Some(stand_on[up.index()]),
            Self::Dealer | Self::NeverBust | Self::Basic | Self::Chart(_) => None,
        }
    }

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
