//! The numbers along a plot's axis.

const MOST_STEPS: f64 = 6.0;
const UNITS: [(f64, &str); 5] = [(1e15, "Q"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];

/// A range of numbers, with a mark at each multiple of a round step.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    start: f64,
    end: f64,
    step: f64,
}

impl Scale {
    /// From 0 to exactly this number.
    pub fn up_to(end: f64) -> Self {
        Self { start: 0.0, end, step: round_step(end) }
    }

    /// From the mark below one number to the mark above another. It is at least one step long.
    pub fn around(low: f64, high: f64) -> Self {
        let step = round_step(high - low);
        let start = (low / step).floor() * step;
        let end = (high / step).ceil() * step;
        Self { start, end: end.max(start + step), step }
    }

    /// The highest number.
    pub const fn end(self) -> f64 {
        self.end
    }

    /// The numbers that get a mark, from the lowest up.
    pub fn marks(self) -> impl Iterator<Item = f64> {
        let steps = ((self.end - self.start) / self.step) as u32;
        (0..=steps).map(move |index| self.start + f64::from(index) * self.step)
    }

    /// How far along a number is, from 0 to 1.
    pub fn share(self, number: f64) -> f32 {
        ((number - self.start) / (self.end - self.start)) as f32
    }
}

/// The least of 1, 2 or 5 times a power of ten that covers the span in a few steps.
fn round_step(span: f64) -> f64 {
    let mut steps = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.find(|step| span / step <= MOST_STEPS).unwrap_or(span)
}

/// Three figures at most, as in `1.5M`.
pub(super) fn compact(number: f64) -> String {
    // 999,600 rounds to a million, so it takes that unit.
    let (size, unit) = UNITS.into_iter().find(|&(size, _)| number.abs() >= size * 0.9995).unwrap_or((1.0, ""));
    let figure = number.abs() / size;
    let parts_of_one = match figure {
        ..10.0 => 100.0,
        ..100.0 => 10.0,
        _ => 1.0,
    };
    let rounded = (figure * parts_of_one).round() / parts_of_one;
    let sign = if number < 0.0 { "−" } else { "" };
    format!("{sign}{rounded}{unit}")
}
