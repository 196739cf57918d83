//! A counting system and a bet spread, as people type them.

use std::str::FromStr;

use super::text;
use crate::analysis::{Counting, MAX_TRUE_COUNT, Spread, SpreadStep, Tags};

const MAX_TAG: f64 = 10.0;
const MAX_UNITS: u16 = 1_000;
const HI_LO: Tags = Tags([-2, 2, 2, 2, 2, 2, 0, 0, 0, -2]);

/// Why a counting system or a bet spread was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CountingError {
    BadTags(String),
    BadStep(String),
    RepeatedCount(i16),
    NeedsPenetration,
    SpreadNeedsCount,
}

/// Reads what was typed. `None` if no count was asked for.
pub fn read_counting(
    count: Option<&str>,
    spread: Option<&str>,
    penetration: f64,
) -> Result<Option<Counting>, CountingError> {
    match (count, spread) {
        (None, None) => Ok(None),
        (None, Some(_)) => Err(CountingError::SpreadNeedsCount),
        (Some(_), _) if penetration == 0.0 => Err(CountingError::NeedsPenetration),
        (Some(count), _) => Ok(Some(Counting { tags: count.parse()?, spread: spread.unwrap_or_default().parse()? })),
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
            steps.push(read_step(word).ok_or_else(|| CountingError::BadStep(text::excerpt(word)))?);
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

/// As in `3:4`.
fn read_step(word: &str) -> Option<SpreadStep> {
    let (count, units) = word.split_once(':')?;
    let step = SpreadStep { from_count: count.parse().ok()?, units: units.parse().ok()? };
    let is_in_range = (-MAX_TRUE_COUNT..=MAX_TRUE_COUNT).contains(&step.from_count) && step.units <= MAX_UNITS;
    is_in_range.then_some(step)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}
