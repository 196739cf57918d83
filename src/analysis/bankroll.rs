//! Where a bankroll goes: the simulated results of one round, added up round after round.

use super::Estimate;

/// In bets, after so many rounds. Nine bankrolls in ten are between `low` and `high`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Band {
    pub rounds: u64,
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

/// A long evening's play. Further out the range is lost in the drift.
const HORIZON: u64 = 1_000;
const NEGLIGIBLE: f64 = 1e-7;

impl Estimate {
    /// Where a bankroll stands after each number of rounds, up to a long evening's play.
    pub fn bankroll(&self) -> Vec<Band> {
        // The grid is as coarse as the payouts allow.
        let divides = |unit: &i16| self.shares().all(|(net, _)| net.tenths() % unit == 0);
        let unit = [10, 5, 2].into_iter().find(divides).unwrap_or(1);
        let steps: Vec<(i64, f64)> =
            self.shares().map(|(net, share)| (i64::from(net.tenths() / unit), share)).collect();
        let worst = steps.iter().map(|&(step, _)| step).min().unwrap_or(0);
        let best = steps.iter().map(|&(step, _)| step).max().unwrap_or(0);
        let (mut chances, mut first) = (vec![1.0], 0);
        let mut bands = vec![Band::default()];
        let horizon = self.rounds().min(HORIZON);
        for rounds in 1..=horizon {
            let mut next = vec![0.0; chances.len() + (best - worst) as usize];
            for &(step, share) in &steps {
                next[(step - worst) as usize..]
                    .iter_mut()
                    .zip(&chances)
                    .for_each(|(sum, chance)| *sum += chance * share);
            }
            let skipped = next.iter().take_while(|&&chance| chance < NEGLIGIBLE).count();
            next.truncate(next.iter().rposition(|&chance| chance >= NEGLIGIBLE).map_or(skipped, |last| last + 1));
            (chances, first) = (next.split_off(skipped), first + worst + skipped as i64);
            if rounds <= 20 || rounds % 10 == 0 || rounds == horizon {
                let [low, median, high] =
                    [0.05, 0.5, 0.95].map(|share| (first + quantile(&chances, share)) as f64 * f64::from(unit) / 10.0);
                bands.push(Band { rounds, low, median, high });
            }
        }
        bands
    }
}

fn quantile(chances: &[f64], share: f64) -> i64 {
    let sums = chances.iter().scan(0.0, |sum, chance| {
        *sum += chance;
        Some(*sum)
    });
    sums.take_while(|&sum| sum < share).count() as i64
}
