//! Counting cards: what each card adds to the count, and what to bet at each true count.

use std::str::FromStr;

use super::text;

/// True counts beyond this, either way, are taken for it.
pub(super) const MAX_TRUE_COUNT: i16 = 50;
const MAX_TAG: f64 = 10.0;
const MAX_UNITS: u16 = 1_000;

/// A way to count and to bet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counting {
    pub tags: Tags,
    pub spread: Spread,
}

/// What each value adds to the running count, from the ace up, in halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tags(pub(super) [i16; 10]);

/// From each true count up, so many units. The counts rise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spread(Vec<(i16, u16)>);

/// Why a text is no count or no spread.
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
        let text = text::fold(typed).trim().to_lowercase();
        if ["hilo", "highlow", "하이로우"].contains(&text.replace(['-', ' '], "").as_str()) {
            return Ok(Self([-2, 2, 2, 2, 2, 2, 0, 0, 0, -2]));
        }
        let in_halves = |word: &str| {
            let tag: f64 = word.parse().ok()?;
            (tag.abs() <= MAX_TAG && (2.0 * tag).fract() == 0.0).then_some((2.0 * tag) as i16)
        };
        let tags: Option<Vec<i16>> = words(&text).map(in_halves).collect();
        tags.and_then(|tags| tags.try_into().ok()).map(Self).ok_or_else(|| CountingError::BadTags(text::excerpt(typed)))
    }
}

impl FromStr for Spread {
    type Err = CountingError;

    fn from_str(typed: &str) -> Result<Self, CountingError> {
        let text = text::fold(typed).split([':', '=']).map(str::trim).collect::<Vec<_>>().join(":");
        let read_step = |word: &str| {
            let (count, units) = word.split_once(':')?;
            let count = count.parse().ok().filter(|count| (-MAX_TRUE_COUNT..=MAX_TRUE_COUNT).contains(count))?;
            Some((count, units.parse().ok().filter(|&units| units <= MAX_UNITS)?))
        };
        let mut steps = Vec::new();
        for word in words(&text) {
            steps.push(read_step(word).ok_or_else(|| CountingError::BadStep(text::excerpt(word)))?);
        }
        steps.sort_unstable();
        match steps.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(CountingError::RepeatedCount(pair[0].0)),
            None => Ok(Self(steps)),
        }
    }
}

impl Spread {
    /// The bet at this true count. Below the first step it is 1.
    pub fn units(&self, true_count: i16) -> u16 {
        self.0.iter().rfind(|&&(from, _)| from <= true_count).map_or(1, |&(_, units)| units)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}
