//! Rules as text: a preset, then overrides, as in `casino decks=8 soft17=hit`.

use std::fmt;
use std::str::FromStr;

use super::{BlackjackPays, Doubling, Rules};

const PRESETS: [(&str, Rules); 2] = [("classic", Rules::CLASSIC), ("casino", Rules::CASINO)];
const NO_YES: &[&str] = &["no", "yes"];
const PAYS: [BlackjackPays; 3] = [BlackjackPays::ThreeToTwo, BlackjackPays::SixToFive, BlackjackPays::Even];
const DOUBLING: [Doubling; 4] = [Doubling::Never, Doubling::Any, Doubling::NineToEleven, Doubling::TenOrEleven];

/// One override. `get` and `set` speak in positions within `values`.
struct Key {
    name: &'static str,
    values: &'static [&'static str],
    get: fn(&Rules) -> usize,
    set: fn(&mut Rules, usize),
}

#[rustfmt::skip]
const KEYS: [Key; 9] = [
    Key { name: "decks", values: &["1", "2", "3", "4", "5", "6", "7", "8"], get: |r| usize::from(r.decks - 1), set: |r, i| r.decks = i as u8 + 1 },
    Key { name: "soft17", values: &["stand", "hit"], get: |r| r.hits_soft_17.into(), set: |r, i| r.hits_soft_17 = i == 1 },
    Key { name: "blackjack", values: &["3:2", "6:5", "1:1"], get: |r| r.blackjack as usize, set: |r, i| r.blackjack = PAYS[i] },
    Key { name: "peek", values: NO_YES, get: |r| r.peek.into(), set: |r, i| r.peek = i == 1 },
    Key { name: "double", values: &["no", "any", "9-11", "10-11"], get: |r| r.double as usize, set: |r, i| r.double = DOUBLING[i] },
    Key { name: "das", values: NO_YES, get: |r| r.double_after_split.into(), set: |r, i| r.double_after_split = i == 1 },
    Key { name: "hands", values: &["1", "2", "3", "4"], get: |r| usize::from(r.hands - 1), set: |r, i| r.hands = i as u8 + 1 },
    Key { name: "surrender", values: NO_YES, get: |r| r.surrender.into(), set: |r, i| r.surrender = i == 1 },
    Key { name: "insurance", values: NO_YES, get: |r| r.insurance.into(), set: |r, i| r.insurance = i == 1 },
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RulesError {
    Unknown(String),
    BadValue {
        key: &'static str,
        value: String,
        allowed: &'static [&'static str],
    },
    /// A preset that is not first, or a key given two values.
    Conflict(&'static str),
    NeedsPeek(&'static str),
}

impl Rules {
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|&(name, _)| name)
    }

    /// Every override's name and values.
    pub fn keys() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
        KEYS.iter().map(|key| (key.name, key.values))
    }

    /// The value of one override, as it is written.
    pub fn setting(&self, name: &str) -> &'static str {
        KEYS.iter().find(|key| key.name == name).map_or("", |key| key.values[(key.get)(self)])
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = text.to_lowercase().replace("클래식", "classic").replace("카지노", "casino");
        let text = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
        let mut rules = Self::default();
        let mut given: Vec<(&'static str, &str)> = Vec::new();
        for (place, word) in words.enumerate() {
            if let Some(&(name, preset)) = PRESETS.iter().find(|&&(name, _)| name == word) {
                rules = if place == 0 { preset } else { return Err(RulesError::Conflict(name)) };
                continue;
            }
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let key = KEYS.iter().find(|key| key.name == name).ok_or_else(|| RulesError::Unknown(name.into()))?;
            let bad = || RulesError::BadValue { key: key.name, value: value.into(), allowed: key.values };
            (key.set)(&mut rules, key.values.iter().position(|&known| known == value).ok_or_else(bad)?);
            if given.iter().any(|&(other, was)| other == key.name && was != value) {
                return Err(RulesError::Conflict(key.name));
            }
            given.push((key.name, value));
        }
        if !rules.peek {
            if let Some(name) = ["surrender", "insurance"].into_iter().find(|&name| given.contains(&(name, "yes"))) {
                return Err(RulesError::NeedsPeek(name));
            }
            (rules.surrender, rules.insurance) = (false, false);
        }
        Ok(rules)
    }
}

/// The nearer preset, then what differs from it.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let overrides = |mut preset: Self| {
            preset.surrender &= self.peek;
            preset.insurance &= self.peek;
            KEYS.iter().filter(move |key| (key.get)(self) != (key.get)(&preset))
        };
        let (name, preset) = PRESETS[usize::from(overrides(Self::CASINO).count() < overrides(Self::CLASSIC).count())];
        f.write_str(name)?;
        overrides(preset).try_for_each(|key| write!(f, " {}={}", key.name, key.values[(key.get)(self)]))
    }
}
