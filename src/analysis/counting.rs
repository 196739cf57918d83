//! Counting cards: what each card adds to the count, and what to bet at each true count.

use std::str::FromStr;

use super::text;

/// True counts are clamped to plus or minus this.
pub(super) const MAX_TRUE_COUNT: i16 = 50;
const MAX_TAG: f64 = 10.0;
const MAX_UNITS: u16 = 1_000;
const HI_LO: Tags = Tags([-2, 2, 2, 2, 2, 2, 0, 0, 0, -2]);

/// A way to count and to bet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counting {
    pub tags: Tags,
    pub spread: Spread,
}

/// What each value adds to the running count, from the ace up, in halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tags(pub(super) [i16; 10]);

/// How much to bet at each true count. The steps are sorted by true count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spread(Vec<Step>);

/// One step of a spread: the units to bet from this true count up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    from_count: i16,
    units: u16,
}

/// Why a counting system or a bet spread was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CountingError {
    BadTags(String),
    BadStep(String),
    RepeatedCount(i16),
    NeedsPenetration,
    SpreadNeedsCount,
}

impl Counting {
    /// Reads what was typed. `None` if no count was asked for.
    pub fn read(count: Option<&str>, spread: Option<&str>, penetration: f64) -> Result<Option<Self>, CountingError> {
        match (count, spread) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(CountingError::SpreadNeedsCount),
            (Some(_), _) if penetration == 0.0 => Err(CountingError::NeedsPenetration),
            (Some(count), _) => Ok(Some(Self { tags: count.parse()?, spread: spread.unwrap_or_default().parse()? })),
        }
    }
}

impl FromStr for Tags {
    type Err = CountingError;

    fn from_str(typed: &str) -> Result<Self, CountingError> {
        let text = text::normalise(typed).trim().to_lowercase();
        if ["hilo", "highlow", "하이로우"].contains(&text.replace(['-', ' '], "").as_str()) {
            return Ok(HI_LO);
        }
        let bad_tags = || CountingError::BadTags(text::excerpt(typed));
        let tags: Vec<i16> = words(&text).map(tag_in_halves).collect::<Option<_>>().ok_or_else(bad_tags)?;
        tags.try_into().map(Self).map_err(|_| bad_tags())
    }
}

fn tag_in_halves(word: &str) -> Option<i16> {
    let tag: f64 = word.parse().ok()?;
    let halves = 2.0 * tag;
    (tag.abs() <= MAX_TAG && halves.fract() == 0.0).then_some(halves as i16)
}

impl FromStr for Spread {
    type Err = CountingError;

    fn from_str(typed: &str) -> Result<Self, CountingError> {
        let text = text::without_spaces_around(&text::normalise(typed).replace('=', ":"), ':');
        let mut steps = Vec::new();
        for word in words(&text) {
            steps.push(Step::read(word).ok_or_else(|| CountingError::BadStep(text::excerpt(word)))?);
        }
        steps.sort_by_key(|step| step.from_count);
        for [step, next] in steps.array_windows() {
            if step.from_count == next.from_count {
                return Err(CountingError::RepeatedCount(step.from_count));
            }
        }
        Ok(Self(steps))
    }
}

impl Step {
    /// As in `3:4`.
    fn read(word: &str) -> Option<Self> {
        let (count, units) = word.split_once(':')?;
        let step = Self { from_count: count.parse().ok()?, units: units.parse().ok()? };
        let is_in_range = (-MAX_TRUE_COUNT..=MAX_TRUE_COUNT).contains(&step.from_count) && step.units <= MAX_UNITS;
        is_in_range.then_some(step)
    }
}

impl Spread {
    /// The bet at this true count. Below the first step it is 1.
    pub fn units(&self, true_count: i16) -> u16 {
        self.0.iter().rfind(|step| step.from_count <= true_count).map_or(1, |step| step.units)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}
