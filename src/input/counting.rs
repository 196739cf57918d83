//! A counting system and a bet spread, as people type them.

use std::str::FromStr;

use super::labels::up_card_named;
use super::{indices, text};
use crate::analysis::{Bets, Counting, MAX_TRUE_COUNT, Spread, SpreadStep, Tags};

const MAX_TAG: f64 = 10.0;
const MAX_UNITS: u16 = 1_000;
/// Other ways to write parts of a count's name.
const SPELLINGS: [(&str, &str); 10] = [
    ("highlow", "hilo"),
    ("hilow", "hilo"),
    ("하이로우", "hilo"),
    ("하이로", "hilo"),
    ("하이옵트", "hiopt"),
    ("오메가", "omega"),
    ("젠", "zen"),
    ("하브스", "halves"),
    ("wong", ""),
    ("count", ""),
];
/// The Knock-Out count. It is known by name so that its refusal can give the reason.
const KO: Tags = Tags([-2, 2, 2, 2, 2, 2, 2, 0, 0, -2]);

/// Why a counting system, a bet spread or a list of index plays was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CountingError {
    BadTags(String),
    Unbalanced(Tags),
    BadStep(String),
    RepeatedCount(i16),
    NeedsPenetration,
    SpreadNeedsCount,
    BadPlay(String),
    /// A hit was given from an index up. It holds the play as it was probably meant.
    HitAtIndex(String),
    TooManyPlays,
    IndicesNeedCount,
    I18NeedsHiLo,
}

/// A counter's options, as they were typed.
#[derive(Clone, Copy, Default)]
pub struct TypedCounting<'a> {
    pub count: Option<&'a str>,
    pub spread: Option<&'a str>,
    pub indices: Option<&'a str>,
}

impl TypedCounting<'_> {
    /// `None` if no count was asked for.
    pub fn read(self, penetration: Option<f64>) -> Result<Option<Counting>, CountingError> {
        let tags = match self.count {
            None if self.spread.is_some() => return Err(CountingError::SpreadNeedsCount),
            None if self.indices.is_some() => return Err(CountingError::IndicesNeedCount),
            None => return Ok(None),
            Some(_) if penetration == Some(0.0) => return Err(CountingError::NeedsPenetration),
            Some(count) => count.parse()?,
        };
        let bets = self.spread.unwrap_or_default().parse()?;
        let indices = indices::read(self.indices.unwrap_or_default(), tags)?;
        Ok(Some(Counting { tags, bets, indices }))
    }
}

impl FromStr for Tags {
    type Err = CountingError;

    fn from_str(typed: &str) -> Result<Self, CountingError> {
        let text = text::normalise(typed).trim().to_lowercase();
        let tags = named_tags(&text).or_else(|| listed_tags(&text));
        match tags.ok_or_else(|| CountingError::BadTags(text::excerpt(typed)))? {
            tags if tags.of_deck() == 0.0 => Ok(tags),
            tags => Err(CountingError::Unbalanced(tags)),
        }
    }
}

fn named_tags(text: &str) -> Option<Tags> {
    let letters = |name: &str| name.replace(['-', '_', ' '], "");
    let mut name = letters(text);
    for (spelling, usual) in SPELLINGS {
        name = name.replace(spelling, usual);
    }
    for (roman, digit) in [("ii", '2'), ("i", '1')] {
        name = name.strip_suffix(roman).map(|stem| format!("{stem}{digit}")).unwrap_or(name);
    }
    let mut known = Tags::NAMED.into_iter().chain([("ko", KO), ("knock-out", KO)]);
    known.find(|(known, _)| letters(known) == name).map(|(_, tags)| tags)
}

/// Ten tags from the ace up, or each with its card in any order, as in `2:+1`.
fn listed_tags(text: &str) -> Option<Tags> {
    let text = text::without_spaces_around(&text.replace('=', ":"), ':');
    let mut tags = [None; 10];
    for (position, word) in words(&text).enumerate() {
        let (index, tag) = match word.split_once(':') {
            Some((card, tag)) => (up_card_named(card)?.index(), tag),
            None => (position, word),
        };
        if tags.get_mut(index)?.replace(tag_in_halves(tag)?).is_some() {
            return None;
        }
    }
    let tags: Vec<i16> = tags.into_iter().collect::<Option<_>>()?;
    tags.try_into().map(Tags).ok()
}

fn tag_in_halves(word: &str) -> Option<i16> {
    let tag: f64 = word.parse().ok()?;
    let halves = 2.0 * tag;
    (tag.abs() <= MAX_TAG && halves.fract() == 0.0).then_some(halves as i16)
}

impl FromStr for Bets {
    type Err = CountingError;

    fn from_str(typed: &str) -> Result<Self, CountingError> {
        range_of_bets(&text::normalise(typed).to_lowercase()).map_or_else(|| typed.parse().map(Self::Spread), Ok)
    }
}

/// As in `1-8`.
fn range_of_bets(text: &str) -> Option<Bets> {
    let (least, most) = text.split_once(['-', '~']).or_else(|| text.split_once("to"))?;
    let least = least.trim().parse().ok()?;
    let most = most.trim().parse().ok()?;
    (least < most && most <= MAX_UNITS).then_some(Bets::BestBetween { least, most })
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
