//! The best way to raise a bet with the count.
//!
//! The best bet is in proportion to the player's edge, which grows in step with the true count. So only straight ramps
//! are tried, and the luck of a rare count cannot bend one.

use super::{Estimate, MAX_TRUE_COUNT, Spread, SpreadStep};

/// The search goes in steps of this part of a true count.
const STEP: f64 = 0.25;
/// The true counts at which a ramp may rise from nothing, and over how many it may reach its top, in steps.
const STARTS: std::ops::RangeInclusive<i16> = -20..=80;
const LENGTHS: std::ops::RangeInclusive<i16> = 1..=120;

/// What the rounds at one true count add to the mean result of a unit, and to its mean square.
struct Contribution {
    true_count: i16,
    mean: f64,
    square: f64,
}

/// The spread from `least` to `most` units that wins the most for its standard deviation.
pub(super) fn best(estimate: &Estimate, least: u16, most: u16) -> Spread {
    let contributions: Vec<Contribution> = (-MAX_TRUE_COUNT..=MAX_TRUE_COUNT)
        .map(|true_count| {
            let sum = |power: i32| estimate.mean(|count, net| f64::from(count == true_count) * net.bets().powi(power));
            Contribution { true_count, mean: sum(1), square: sum(2) }
        })
        .collect();

    let mut best_worth = f64::NEG_INFINITY;
    let mut best_spread = Spread::default();
    for start in STARTS {
        for length in LENGTHS {
            let units = |true_count: i16| {
                let share_of_most = (f64::from(true_count) / STEP - f64::from(start)) / f64::from(length);
                ((share_of_most * f64::from(most)).round() as u16).clamp(least, most)
            };
            let worth = win_for_deviation(&contributions, units);
            if worth > best_worth {
                best_worth = worth;
                best_spread = spread_of(units);
            }
        }
    }
    best_spread
}

fn win_for_deviation(contributions: &[Contribution], units: impl Fn(i16) -> u16) -> f64 {
    let mut mean = 0.0;
    let mut square = 0.0;
    for contribution in contributions {
        let bet = f64::from(units(contribution.true_count));
        mean += bet * contribution.mean;
        square += bet * bet * contribution.square;
    }
    mean / (square - mean * mean).sqrt()
}

/// A step for each true count at which the bet changes.
fn spread_of(units: impl Fn(i16) -> u16) -> Spread {
    let mut spread = Spread::default();
    for true_count in -MAX_TRUE_COUNT..=MAX_TRUE_COUNT {
        if spread.units(true_count) != units(true_count) {
            spread.0.push(SpreadStep { from_count: true_count, units: units(true_count) });
        }
    }
    spread
}
