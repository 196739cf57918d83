//! One line of a plot.

/// A longer run is thinned to about this many points.
const MOST_POINTS: usize = 400;

/// A named series of rounds and chips.
pub struct Curve {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

impl Curve {
    /// A line through the money at rounds 0, 1, 2 and so on. A long run keeps only the low and the high of each stretch
    /// of rounds, so no peak is lost.
    pub fn thinned(name: String, rounds: usize, money: impl Iterator<Item = f64>) -> Self {
        let stretch_length = rounds / (MOST_POINTS / 2) + 1;
        let mut all_points = money.enumerate().map(|(round, chips)| Point { round, chips });
        let mut kept = Vec::new();
        while let Some(first) = all_points.next() {
            let mut stretch = Stretch { low: first, high: first, last: first };
            for point in all_points.by_ref().take(stretch_length - 1) {
                stretch.add(point);
            }
            if first.round == 0 {
                kept.push(first);
            }
            kept.extend(stretch.peaks());
            if stretch.last.round == rounds {
                kept.push(stretch.last);
            }
        }
        kept.dedup();
        Self { name, points: kept.into_iter().map(|point| (point.round as f64, point.chips)).collect() }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Point {
    round: usize,
    chips: f64,
}

/// The lowest, highest and last points of some consecutive rounds.
struct Stretch {
    low: Point,
    high: Point,
    last: Point,
}

impl Stretch {
    #[inline]
    fn add(&mut self, point: Point) {
        if point.chips < self.low.chips {
            self.low = point;
        }
        if point.chips > self.high.chips {
            self.high = point;
        }
        self.last = point;
    }

    /// The low and the high, in the order in which they came.
    const fn peaks(&self) -> [Point; 2] {
        if self.low.round < self.high.round { [self.low, self.high] } else { [self.high, self.low] }
    }
}
