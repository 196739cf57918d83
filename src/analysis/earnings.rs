//! What a way of betting earns and risks, as far as a simulation shows it.

/// The risk of ruin that a bankroll is worked out for.
const ACCEPTED_RISK: f64 = 0.05;
const FEWEST_TO_JUDGE: u64 = 1_000;
/// A win of this share of the average bet is among the smallest that people play for.
const SMALL_EDGE: f64 = 0.003;

/// A simulated figure, with its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub value: f64,
    pub error: f64,
}

impl Figure {
    /// The ends of the range that holds the true value in 19 runs out of 20.
    pub fn range(self) -> [f64; 2] {
        [self.value - 2.0 * self.error, self.value + 2.0 * self.error]
    }

    /// The same figure in another measure.
    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, error: self.error * factor.abs() }
    }
}

/// The results of one round, in units, over so many simulated rounds.
#[derive(Clone, Copy, Debug)]
pub struct Earnings {
    pub rounds: u64,
    pub mean: f64,
    pub deviation: f64,
    pub average_bet: f64,
}

impl Earnings {
    /// The mean result of a round.
    pub fn win(&self) -> Figure {
        Figure { value: self.mean, error: self.deviation / (self.rounds as f64).sqrt() }
    }

    /// Whether there are enough rounds to trust the standard error.
    pub const fn has_known_error(&self) -> bool {
        self.rounds >= FEWEST_TO_JUDGE
    }

    /// About how many rounds would tell a win from a loss. `None` if these already do.
    pub fn rounds_needed(&self) -> Option<f64> {
        let is_clear = self.has_known_error() && self.mean.abs() >= 3.0 * self.win().error;
        // The mean of a run that is mostly noise says nothing of the true one, so a small one is assumed.
        let deviation_in_bets = if self.average_bet > 0.0 { (self.deviation / self.average_bet).max(1.0) } else { 1.0 };
        let for_small_edge = (5.0 * deviation_in_bets / SMALL_EDGE).powi(2);
        (!is_clear).then(|| for_small_edge.max(10.0 * self.rounds as f64))
    }

    /// The rounds after which the expected win equals its standard deviation. `None` if there is no win.
    pub fn rounds_to_one_deviation(&self) -> Option<f64> {
        (self.mean > 0.0 && self.deviation > 0.0).then(|| (self.deviation / self.mean).powi(2))
    }

    /// SCORE, by which counters compare games: the win in 100 rounds, with bets that are best for a bankroll of 10,000.
    pub fn score(&self) -> Option<f64> {
        self.rounds_to_one_deviation().map(|rounds| 1e6 / rounds)
    }

    /// The bankroll that has a 5% chance of ever being lost. `None` if there is no win.
    pub fn bankroll(&self) -> Option<Figure> {
        let value = -ACCEPTED_RISK.ln() / 2.0 * self.rounds_to_one_deviation()? * self.mean;
        Some(Figure { value, error: value * self.win().error / self.mean })
    }

    /// The chance of ever losing `bankroll` units if a round wins `mean`, by the usual formula, which treats the
    /// bankroll as continuous.
    pub fn lifetime_ruin(&self, bankroll: f64, mean: f64) -> f64 {
        if self.deviation == 0.0 {
            return f64::from(mean < 0.0);
        }
        (-2.0 * mean * bankroll / self.deviation.powi(2)).exp().min(1.0)
    }
}
