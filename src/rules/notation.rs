//! Rules as text: a preset, then overrides, as in `casino decks=8 soft17=hit`.
//!
//! Rules are stored in this form, so a preset must never change its meaning.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString, VariantArray, VariantNames};

use super::house_rules::Choices;
use super::{BlackjackPays, Doubling, Peek, Rules, Soft17};

/// A named set of rules.
#[derive(Clone, Copy, Debug, Display, EnumString, VariantArray, PartialEq, Eq)]
pub enum Preset {
    #[strum(to_string = "classic", serialize = "클래식")]
    Classic,
    #[strum(to_string = "casino", serialize = "카지노")]
    Casino,
}

impl Preset {
    /// The rules that the name stands for.
    pub const fn rules(self) -> Rules {
        match self {
            Self::Classic => Rules::CLASSIC,
            Self::Casino => Rules::CASINO,
        }
    }
}

/// The name of one rule, as it stands before the `=`.
#[derive(Clone, Copy, Debug, Display, EnumString, VariantArray, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum RuleKey {
    Decks,
    Soft17,
    Blackjack,
    Peek,
    Double,
    Das,
    Hands,
    Surrender,
    Insurance,
}

impl RuleKey {
    /// Every value that the rule can have, as it is written.
    pub const fn values(self) -> &'static [&'static str] {
        match self {
            Self::Decks => &["1", "2", "3", "4", "5", "6", "7", "8"],
            Self::Hands => &["1", "2", "3", "4"],
            Self::Soft17 => Soft17::VARIANTS,
            Self::Blackjack => BlackjackPays::VARIANTS,
            Self::Peek => Peek::VARIANTS,
            Self::Double => Doubling::VARIANTS,
            Self::Das | Self::Surrender | Self::Insurance => &["no", "yes"],
        }
    }
}

/// Why a text is no set of rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RulesError {
    Unknown(String),
    BadValue {
        key: RuleKey,
        value: String,
    },
    /// A preset that is not first, or a key that is given two values.
    Conflict(String),
    NeedsPeek(RuleKey),
}

impl Choices {
    fn get(&self, key: RuleKey) -> &'static str {
        let number = |number: u8| key.values()[usize::from(number - 1)];
        let yes_or_no = |yes: bool| if yes { "yes" } else { "no" };
        match key {
            RuleKey::Decks => number(self.decks),
            RuleKey::Soft17 => self.soft_17.into(),
            RuleKey::Blackjack => self.blackjack.into(),
            RuleKey::Peek => self.peek.into(),
            RuleKey::Double => self.double.into(),
            RuleKey::Das => yes_or_no(self.double_after_split),
            RuleKey::Hands => number(self.hands),
            RuleKey::Surrender => yes_or_no(self.surrender),
            RuleKey::Insurance => yes_or_no(self.insurance),
        }
    }

    /// `None` if the rule cannot have that value.
    fn with(mut self, key: RuleKey, value: &str) -> Option<Self> {
        if !key.values().contains(&value) {
            return None;
        }
        match key {
            RuleKey::Decks => self.decks = value.parse().ok()?,
            RuleKey::Soft17 => self.soft_17 = value.parse().ok()?,
            RuleKey::Blackjack => self.blackjack = value.parse().ok()?,
            RuleKey::Peek => self.peek = value.parse().ok()?,
            RuleKey::Double => self.double = value.parse().ok()?,
            RuleKey::Das => self.double_after_split = value == "yes",
            RuleKey::Hands => self.hands = value.parse().ok()?,
            RuleKey::Surrender => self.surrender = value == "yes",
            RuleKey::Insurance => self.insurance = value == "yes",
        }
        Some(self)
    }

    /// Turns off what cannot go with this kind of peek.
    fn fitted_to(mut self, peek: Peek) -> Self {
        match peek {
            Peek::Yes => {}
            Peek::No => {
                self.surrender = false;
                self.insurance = false;
            }
        }
        self
    }
}

impl Rules {
    /// The value of one rule, as it is written.
    pub fn value_of(&self, key: RuleKey) -> &'static str {
        self.0.get(key)
    }

    /// The rules that must be named after this preset to arrive at these.
    fn differences_from(&self, preset: Preset) -> Vec<RuleKey> {
        let preset = preset.rules().0.fitted_to(self.peek());
        RuleKey::VARIANTS.iter().copied().filter(|&key| self.value_of(key) != preset.get(key)).collect()
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = text.to_lowercase().split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
        let mut choices = Self::default().0;
        let mut named: Vec<RuleKey> = Vec::new();
        for (index, word) in words.enumerate() {
            if let Ok(preset) = word.parse::<Preset>() {
                if index > 0 {
                    return Err(RulesError::Conflict(preset.to_string()));
                }
                choices = preset.rules().0;
                continue;
            }
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let key: RuleKey = name.parse().map_err(|_| RulesError::Unknown(name.into()))?;
            let changed = choices.with(key, value).ok_or_else(|| RulesError::BadValue { key, value: value.into() })?;
            if named.contains(&key) && changed != choices {
                return Err(RulesError::Conflict(key.to_string()));
            }
            named.push(key);
            choices = changed;
        }
        // What a preset brought gives way to the peek. What was named does not.
        let fitted = choices.fitted_to(choices.peek);
        match named.into_iter().find(|&key| fitted.get(key) != choices.get(key)) {
            Some(key) => Err(RulesError::NeedsPeek(key)),
            None => Ok(Self(fitted)),
        }
    }
}

/// The nearest preset, then what differs from it.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ways = Preset::VARIANTS.iter().map(|&preset| (preset, self.differences_from(preset)));
        let (preset, differences) = ways.min_by_key(|(_, differences)| differences.len()).ok_or(fmt::Error)?;
        write!(f, "{preset}")?;
        differences.into_iter().try_for_each(|key| write!(f, " {key}={}", self.value_of(key)))
    }
}
