//! Where a bankroll goes in a session: the results of one round, added up round after round.

use std::collections::BTreeMap;
use std::convert::Infallible;

use super::{Chances, CountRow, Estimate, Experiment};
use crate::rules::Chips;

/// The most rounds that a session has by default: a long evening's play.
const USUAL_SESSION: u64 = 1_000;
/// A smaller chance than this is dropped from the tails of a distribution.
const NEGLIGIBLE: f64 = 1e-10;
/// The most bands in a forecast, besides the band for round 0.
const MAX_BANDS: u64 = 100;
/// The most steps of the grid in one round's standard deviation. A finer grid would cost time, and change nothing.
const STEPS_PER_DEVIATION: f64 = 12.0;

/// What to forecast.
#[derive(Clone, Copy, Debug, Default)]
pub struct Session {
    /// The session's length. By default it is as many rounds as were simulated, up to 1,000.
    pub rounds: Option<u64>,
    pub bankroll: Option<Chips>,
}

/// The players' results after `rounds`, in chips. Nine players in ten are between `low` and `high`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Band {
    pub rounds: u64,
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

/// How a session is likely to go.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// From round 0 to the session's end, for players who play on whatever they lose.
    pub bands: Vec<Band>,
    pub ruin: Option<Ruin>,
    /// The results at each true count. `None` without counting.
    pub by_count: Option<Vec<CountRow>>,
}

/// The chances of losing a whole bankroll.
#[derive(Clone, Copy, Debug)]
pub struct Ruin {
    pub bankroll: Chips,
    pub in_session: f64,
    /// `None` without counting, as a player who does not count is expected to lose the bankroll in the end.
    pub in_lifetime: Option<f64>,
}

impl Session {
    pub const MAX_ROUNDS: u64 = 10_000;

    /// The forecast for someone who plays as in this experiment.
    pub fn forecast(&self, experiment: &Experiment, estimate: &Estimate) -> Forecast {
        let Ok(forecast) = self.try_forecast(experiment, estimate, || Ok::<(), Infallible>(()));
        forecast
    }

    /// The same, but it asks `go_on` as it goes, and ends with its first error.
    pub fn try_forecast<E: Send>(
        &self,
        experiment: &Experiment,
        estimate: &Estimate,
        go_on: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<Forecast, E> {
        let rounds = self.rounds.unwrap_or(experiment.rounds.min(USUAL_SESSION));
        let estimate = experiment.with_enough_rounds(estimate, &go_on)?;
        let chances = estimate.chances(&experiment.spread());
        let unit = experiment.terms.bet.chips().as_f64();
        let mut ruin = None;
        if let Some(bankroll) = self.bankroll {
            let units = bankroll.as_f64() / unit;
            let in_lifetime = experiment.counting.is_some().then(|| chances.lifetime_ruin(units));
            ruin = Some(Ruin { bankroll, in_session: chance_of_ruin(&chances, rounds, units, &go_on)?, in_lifetime });
        }
        let by_count = experiment.counting.is_some().then(|| estimate.by_count());
        Ok(Forecast { bands: bands(&chances, rounds, unit, &go_on)?, ruin, by_count })
    }
}

fn bands<E>(chances: &Chances, session: u64, unit: f64, go_on: impl Fn() -> Result<(), E>) -> Result<Vec<Band>, E> {
    let mut results = Distribution::new(chances);
    let mut bands = vec![Band::default()];
    for rounds in 1..=session {
        go_on()?;
        results.play_round();
        if rounds % session.div_ceil(MAX_BANDS) == 0 || rounds == session {
            let [low, median, high] = [0.05, 0.5, 0.95].map(|share| results.quantile(share) * unit);
            bands.push(Band { rounds, low, median, high });
        }
    }
    Ok(bands)
}

fn chance_of_ruin<E>(
    chances: &Chances,
    session: u64,
    bankroll: f64,
    go_on: impl Fn() -> Result<(), E>,
) -> Result<f64, E> {
    let mut results = Distribution::new(chances);
    let mut ruined = 0.0;
    for _ in 0..session {
        go_on()?;
        results.play_round();
        ruined += results.remove_down_to(-bankroll);
    }
    Ok(ruined.min(1.0))
}

/// The chance of each net result so far, on a grid.
struct Distribution {
    /// The grid's step, in tenths of a unit. The other fields measure results in these steps.
    step: i64,
    /// The chance of each result of one round.
    one_round: BTreeMap<i64, f64>,
    /// The result that `chances` begins with.
    first: i64,
    chances: Vec<f64>,
}

impl Distribution {
    /// The distribution before the first round, when the result is certain to be 0.
    fn new(round: &Chances) -> Self {
        let divides_every_result = |step: &i64| round.0.keys().all(|result| result % step == 0);
        let exact_step = [10, 5, 2].into_iter().find(divides_every_result).unwrap_or(1);
        let finest_step = (round.deviation() * 10.0 / STEPS_PER_DEVIATION) as i64;
        let step = exact_step.max(finest_step);

        let mut one_round = BTreeMap::new();
        for (result, chance) in &round.0 {
            // A result between two points of the grid is shared between them, which keeps the mean.
            let below = result.div_euclid(step);
            let share_above = result.rem_euclid(step) as f64 / step as f64;
            *one_round.entry(below).or_default() += chance * (1.0 - share_above);
            if share_above > 0.0 {
                *one_round.entry(below + 1).or_default() += chance * share_above;
            }
        }
        Self { step, one_round, first: 0, chances: vec![1.0] }
    }

    fn play_round(&mut self) {
        let worst = self.one_round.keys().next().copied().unwrap_or(0);
        let best = self.one_round.keys().next_back().copied().unwrap_or(0);
        let mut next = vec![0.0; self.chances.len() + (best - worst) as usize];
        for (result, its_chance) in &self.one_round {
            let shifted = &mut next[(result - worst) as usize..];
            for (sum, chance) in shifted.iter_mut().zip(&self.chances) {
                *sum += chance * its_chance;
            }
        }
        // Dropping both tails keeps the grid from growing with every round.
        while next.pop_if(|chance| *chance < NEGLIGIBLE).is_some() {}
        let low_tail = next.iter().take_while(|&&chance| chance < NEGLIGIBLE).count();
        self.chances = next.split_off(low_tail);
        self.first += worst + low_tail as i64;
    }

    /// Removes the results of `units` or less, and returns their total chance.
    fn remove_down_to(&mut self, units: f64) -> f64 {
        // The tiny amount keeps a rounding error from missing a point of the grid.
        let last = (units * 10.0 / self.step as f64 + 1e-9).floor() as i64;
        let count = (last - self.first + 1).clamp(0, self.chances.len() as i64);
        self.first += count;
        self.chances.drain(..count as usize).fold(0.0, |sum, chance| sum + chance)
    }

    /// The result, in units, that this share of players do not exceed.
    fn quantile(&self, share: f64) -> f64 {
        let mut below = 0.0;
        let mut result = self.first;
        for chance in &self.chances {
            below += chance;
            if below >= share {
                break;
            }
            result += 1;
        }
        (result * self.step) as f64 / 10.0
    }
}
