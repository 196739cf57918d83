//! Counting cards: what each card adds to the count, and what to bet at each true count.

/// True counts are clamped to plus or minus this.
pub const MAX_TRUE_COUNT: i16 = 50;

/// A way to count and to bet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counting {
    pub tags: Tags,
    pub spread: Spread,
}

/// What each value adds to the running count, from the ace up, in halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tags(pub [i16; 10]);

/// How much to bet at each true count. The steps are sorted by true count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spread(pub Vec<SpreadStep>);

/// One step of a spread: the units to bet from this true count up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpreadStep {
    pub from_count: i16,
    pub units: u16,
}

impl Spread {
    /// The bet at this true count. Below the first step it is 1.
    pub fn units(&self, true_count: i16) -> u16 {
        self.0.iter().rfind(|step| step.from_count <= true_count).map_or(1, |step| step.units)
    }
}
