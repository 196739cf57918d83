//! All that a simulation over shuffled shoes answers.

use std::convert::Infallible;

use super::{Bets, Earnings, Estimate, Experiment, Figure, Forecast, Odds, Session, Spread, Terms, ramp};

/// It takes this many rounds to tell a counter's edge at each true count from noise.
const ENOUGH_TO_COUNT: u64 = 20_000_000;

/// An experiment with its results.
pub struct Report {
    pub experiment: Experiment,
    pub estimate: Estimate,
    /// The bets that were made. Without counting, they are all one unit.
    pub spread: Spread,
    pub earnings: Earnings,
    /// The exact house edge. It is known only if every round has a fresh shoe.
    pub exact_edge: Option<f64>,
    pub forecast: Option<Forecast>,
}

impl Report {
    /// Runs on the current rayon pool, and calls `progress` with the number of the experiment's rounds that it has
    /// just played.
    pub fn of(experiment: Experiment, session: Option<Session>, progress: impl Fn(u64) + Sync) -> Self {
        let Ok(report) = Self::try_of(experiment, session, |rounds| {
            progress(rounds);
            Ok::<(), Infallible>(())
        });
        report
    }

    /// The same, but it ends with the first error of `progress`.
    pub fn try_of<E: Send>(
        experiment: Experiment,
        session: Option<Session>,
        progress: impl Fn(u64) -> Result<(), E> + Sync,
    ) -> Result<Self, E> {
        let estimate = experiment.run(&progress)?;
        let bets = experiment.counting.as_ref().map(|counting| &counting.bets);

        // Neither a ramp nor a counter's forecast may rest on a short run's luck.
        let needs_enough = bets.is_some_and(|bets| session.is_some() || matches!(bets, Bets::BestBetween { .. }));
        let reliable = if needs_enough && experiment.rounds < ENOUGH_TO_COUNT {
            Experiment { rounds: ENOUGH_TO_COUNT, ..experiment.clone() }.run(|_| progress(0))?
        } else {
            estimate.clone()
        };
        let spread = match bets {
            None => Spread::default(),
            Some(Bets::Spread(spread)) => spread.clone(),
            Some(&Bets::BestBetween { least, most }) => ramp::best(&reliable, least, most),
        };
        let forecast = session.map(|session| session.forecast(&experiment, &spread, &reliable, || progress(0)));
        let Terms { rules, chart, .. } = &experiment.terms;
        let exact_edge = (experiment.penetration == 0.0).then(|| Odds::of(rules).edge_of(chart));
        Ok(Self {
            earnings: estimate.earnings(&spread),
            exact_edge,
            forecast: forecast.transpose()?,
            experiment,
            estimate,
            spread,
        })
    }

    /// In chips.
    pub fn win_per_hour(&self) -> Figure {
        self.earnings.win().times(self.experiment.pace as f64 * self.unit())
    }

    /// The standard deviation of an hour's result, in chips.
    pub fn swing_per_hour(&self) -> f64 {
        self.earnings.deviation * (self.experiment.pace as f64).sqrt() * self.unit()
    }

    /// The chips that have a 5% chance of ever being lost. `None` if there is no win.
    pub fn bankroll(&self) -> Option<Figure> {
        Some(self.earnings.bankroll()?.times(self.unit()))
    }

    fn unit(&self) -> f64 {
        self.experiment.terms.bet.chips().as_f64()
    }
}
