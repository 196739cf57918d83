//! Counting cards: what each card adds to the count, and what to bet at each true count.

use std::fmt;

use super::Indices;
use crate::rules::{Card, Value};

/// True counts are clamped to plus or minus this.
pub const MAX_TRUE_COUNT: i16 = 50;

/// A way to count, to bet, and to depart from the chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counting {
    pub tags: Tags,
    pub bets: Bets,
    pub indices: Indices,
}

/// What each value adds to the running count, from the ace up, in halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tags(pub [i16; 10]);

/// How a counter's bets are set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bets {
    Spread(Spread),
    /// The ramp between these units that is best for the risk. `least` is below `most`.
    BestBetween {
        least: u16,
        most: u16,
    },
}

/// How much to bet at each true count. The steps are sorted by true count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spread(pub Vec<SpreadStep>);

/// One step of a spread: the units to bet from this true count up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpreadStep {
    pub from_count: i16,
    pub units: u16,
}

impl Tags {
    pub const HI_LO: Self = Self([-2, 2, 2, 2, 2, 2, 0, 0, 0, -2]);
    /// The usual balanced counts.
    pub const NAMED: [(&str, Self); 6] = [
        ("hi-lo", Self::HI_LO),
        ("hi-opt-1", Self([0, 0, 2, 2, 2, 2, 0, 0, 0, -2])),
        ("hi-opt-2", Self([0, 2, 2, 4, 4, 2, 2, 0, 0, -4])),
        ("zen", Self([-2, 2, 2, 4, 4, 4, 2, 0, 0, -4])),
        ("omega-2", Self([0, 2, 2, 4, 4, 4, 2, 0, -2, -4])),
        ("halves", Self([-2, 1, 2, 2, 3, 2, 1, 0, -1, -2])),
    ];

    /// What a card of this value adds to the count.
    pub fn of(self, value: Value) -> f64 {
        f64::from(self.0[value.index()]) / 2.0
    }

    /// The count that these tags would be if they ran from the 2 to the ace, as many tables do.
    pub fn name_if_from_two(mut self) -> Option<&'static str> {
        self.0.rotate_right(1);
        Self::NAMED.into_iter().find(|&(_, tags)| tags == self).map(|(name, _)| name)
    }

    /// The count of a whole deck. Unless it is 0, the count drifts as the shoe is dealt.
    pub fn of_deck(self) -> f64 {
        (0..52).map(|number| self.of(Card::numbered(number).value())).sum()
    }
}

/// As in `A:-1 2:+1 3:+1`.
impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by_card = Value::all().map(|value| match self.of(value) {
            0.0 => format!("{value}:0"),
            tag => format!("{value}:{tag:+}"),
        });
        f.write_str(&by_card.collect::<Vec<_>>().join(" "))
    }
}

impl Spread {
    /// The bet at this true count. Below the first step it is 1.
    pub fn units(&self, true_count: i16) -> u16 {
        self.0.iter().rfind(|step| step.from_count <= true_count).map_or(1, |step| step.units)
    }
}

/// As it is typed: `2:2 3:4 4:8`.
impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<String> = self.0.iter().map(|step| format!("{}:{}", step.from_count, step.units)).collect();
        f.write_str(&steps.join(" "))
    }
}
