//! Where a bankroll goes in a session. Big bets come in runs, so many whole sessions are played, each from a shuffle.

use rayon::prelude::*;

use super::shoes::{Played, SHOES};
use super::{CountRow, Estimate, Experiment, Figure, MAX_TRUE_COUNT, Spread};
use crate::rules::Chips;

/// The most rounds that a session has by default: a long evening's play.
const USUAL_SESSION: u64 = 1_000;
/// The most bands in a forecast, besides the band for round 0.
const MAX_BANDS: usize = 100;
/// A forecast plays about this many rounds, in as many sessions as that makes within the two bounds.
const ROUNDS: usize = 30_000_000;
const FEWEST_SESSIONS: usize = 4_096;
const MOST_SESSIONS: usize = 262_144;
/// The bands are taken from this many sessions. More would cost memory, and move no line of the plot.
const SESSIONS_IN_BANDS: usize = 8_192;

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
    pub in_session: Figure,
    /// `None` without counting, as a player who does not count is expected to lose the bankroll in the end.
    pub in_lifetime: Option<LifetimeRuin>,
}

/// The chance of ever losing a bankroll. A small error in the win moves it far, so it comes with its range.
#[derive(Clone, Copy, Debug)]
pub struct LifetimeRuin {
    pub chance: f64,
    pub low: f64,
    pub high: f64,
}

impl Session {
    pub const MAX_ROUNDS: u64 = 10_000;

    /// The forecast for someone who plays as in this experiment. It ends with the first error of `go_on`.
    pub(super) fn forecast<E: Send>(
        &self,
        experiment: &Experiment,
        spread: &Spread,
        estimate: &Estimate,
        go_on: impl Fn() -> Result<(), E> + Sync,
    ) -> Result<Forecast, E> {
        let rounds = self.rounds.unwrap_or(experiment.rounds.min(USUAL_SESSION)) as usize;
        // Ruin may be rare, so its chance takes more sessions than the bands do.
        let most_sessions = if self.bankroll.is_some() { MOST_SESSIONS } else { SESSIONS_IN_BANDS };
        let sessions = (ROUNDS / rounds).clamp(FEWEST_SESSIONS, most_sessions);
        let paths = play(experiment, spread, sessions, rounds, &go_on)?;
        let unit = experiment.terms.bet.chips().as_f64();
        let ruin = self.bankroll.map(|bankroll| {
            let units = bankroll.as_f64() / unit;
            let earnings = estimate.earnings(spread);
            let [high, low] = earnings.win().range().map(|mean| earnings.lifetime_ruin(units, mean));
            let in_lifetime = LifetimeRuin { chance: earnings.lifetime_ruin(units, earnings.mean), low, high };
            let in_lifetime = experiment.counting.is_some().then_some(in_lifetime);
            Ruin { bankroll, in_session: chance_of_ruin(&paths, units), in_lifetime }
        });
        let by_count = experiment.counting.is_some().then(|| estimate.by_count());
        Ok(Forecast { bands: bands(&paths, rounds, unit), ruin, by_count })
    }
}

/// One session's result so far, in tenths of a unit.
struct Path {
    lowest: i32,
    /// The result at each band. It is empty if the session is not one of those in the bands.
    at_bands: Vec<i32>,
}

/// The number of rounds from one band to the next.
const fn band_length(rounds: usize) -> usize {
    rounds.div_ceil(MAX_BANDS)
}

fn play<E: Send>(
    experiment: &Experiment,
    spread: &Spread,
    sessions: usize,
    rounds: usize,
    go_on: impl Fn() -> Result<(), E> + Sync,
) -> Result<Vec<Path>, E> {
    let automaton = experiment.automaton();
    let units_by_slot: Vec<i32> = (-MAX_TRUE_COUNT..=MAX_TRUE_COUNT).map(|count| spread.units(count).into()).collect();
    let groups = (0..sessions / SHOES).into_par_iter().map(|group| {
        go_on()?;
        let played = experiment.shoes(&automaton, &format!("sessions {group}")).play_sessions(rounds);
        let is_in_bands = group * SHOES < SESSIONS_IN_BANDS;
        Ok(played.iter().map(|session| Path::of(session, &units_by_slot, is_in_bands)).collect())
    });
    let groups: Vec<Vec<Path>> = groups.collect::<Result<_, E>>()?;
    Ok(groups.into_iter().flatten().collect())
}

impl Path {
    fn of(session: &[Played], units_by_slot: &[i32], is_in_bands: bool) -> Self {
        let mut path = Self { lowest: 0, at_bands: Vec::new() };
        let mut result = 0;
        for band in session.chunks(band_length(session.len())) {
            for round in band {
                result += units_by_slot[usize::from(round.slot)] * i32::from(round.net.tenths());
                path.lowest = path.lowest.min(result);
            }
            if is_in_bands {
                path.at_bands.push(result);
            }
        }
        path
    }
}

fn bands(paths: &[Path], rounds: usize, unit: f64) -> Vec<Band> {
    let mut bands = vec![Band::default()];
    let in_bands = &paths[..paths.len().min(SESSIONS_IN_BANDS)];
    for band in 0..rounds.div_ceil(band_length(rounds)) {
        let mut results: Vec<i32> = in_bands.iter().map(|path| path.at_bands[band]).collect();
        results.sort_unstable();
        let percentile = |percent: usize| f64::from(results[results.len() * percent / 100]) / 10.0 * unit;
        let rounds = rounds.min((band + 1) * band_length(rounds)) as u64;
        bands.push(Band { rounds, low: percentile(5), median: percentile(50), high: percentile(95) });
    }
    bands
}

fn chance_of_ruin(paths: &[Path], units: f64) -> Figure {
    let sessions = paths.len() as f64;
    let ruined = paths.iter().filter(|path| f64::from(path.lowest) / 10.0 <= -units).count() as f64;
    // Even if none of the sessions or all of them were ruined, the next one might differ.
    let variance = (ruined * (1.0 - ruined / sessions)).max(1.0);
    Figure { value: ruined / sessions, error: variance.sqrt() / sessions }
}
