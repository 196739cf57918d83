//! Rules as text: a preset and overrides, as in `casino decks=8 soft17=hit`, or shorthand, as in `6D H17 DAS`.
//!
//! Rules are stored in the first form, so a preset must never change its meaning.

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
    #[strum(to_string = "vegas", serialize = "베가스")]
    Vegas,
    #[strum(to_string = "european", serialize = "유럽")]
    European,
}

impl Preset {
    /// The rules that the name stands for.
    pub const fn rules(self) -> Rules {
        match self {
            Self::Classic => Rules::CLASSIC,
            Self::Casino => Rules::CASINO,
            Self::Vegas => Rules::VEGAS,
            Self::European => Rules::EUROPEAN,
        }
    }

    /// Whether these rules may be written as this preset with overrides. `european peek=yes` would mislead.
    fn can_describe(self, rules: &Rules) -> bool {
        match self {
            Self::Classic | Self::Casino => true,
            Self::Vegas => rules.resplits_aces(),
            Self::European => rules.peek() == Peek::European,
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
    Rsa,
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
            Self::Das | Self::Rsa | Self::Surrender | Self::Insurance => &["no", "yes"],
        }
    }

    /// Turns a synonym, such as `true` or `late`, into the value's usual spelling.
    fn plain_value(self, typed: &str) -> &str {
        match (self, typed) {
            (Self::Double, "true" | "yes") => "any",
            (_, "true") | (Self::Surrender, "late") => "yes",
            (_, "false") => "no",
            _ => typed,
        }
    }
}

/// Why a text could not be read as rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RulesError {
    Unknown(String),
    BadValue {
        key: RuleKey,
        value: String,
    },
    /// A second preset, or a key that is given two values.
    Conflict(String),
    /// A rule that was turned on, and that the others leave without effect.
    NoEffect(RuleKey),
}

impl Choices {
    /// The value of one rule, as it is written.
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
            RuleKey::Rsa => yes_or_no(self.resplit_aces),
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
            RuleKey::Rsa => self.resplit_aces = value == "yes",
            RuleKey::Surrender => self.surrender = value == "yes",
            RuleKey::Insurance => self.insurance = value == "yes",
        }
        Some(self)
    }

    /// Whether the other rules leave this one any effect.
    fn applies(&self, key: RuleKey) -> bool {
        match key {
            RuleKey::Das => self.hands > 1 && self.double != Doubling::Never,
            RuleKey::Rsa => self.hands > 2,
            RuleKey::Surrender => self.peek == Peek::Yes,
            RuleKey::Insurance => self.peek != Peek::No,
            RuleKey::Decks
            | RuleKey::Soft17
            | RuleKey::Blackjack
            | RuleKey::Peek
            | RuleKey::Double
            | RuleKey::Hands => true,
        }
    }

    /// Turns off each rule that does not apply.
    fn into_rules(self) -> Rules {
        let mut choices = self;
        for &key in RuleKey::VARIANTS.iter().filter(|&&key| !self.applies(key)) {
            choices = choices.with(key, "no").unwrap_or(choices);
        }
        Rules(choices)
    }
}

/// The rule that a word of the usual shorthand sets.
fn shorthand(word: &str) -> Option<(RuleKey, &str)> {
    Some(match word {
        "h17" => (RuleKey::Soft17, "hit"),
        "s17" => (RuleKey::Soft17, "stand"),
        "das" => (RuleKey::Das, "yes"),
        "ndas" | "nodas" => (RuleKey::Das, "no"),
        "ls" => (RuleKey::Surrender, "yes"),
        "ns" => (RuleKey::Surrender, "no"),
        "d9" => (RuleKey::Double, "9-11"),
        "d10" => (RuleKey::Double, "10-11"),
        "da2" | "doa" => (RuleKey::Double, "any"),
        "rsa" => (RuleKey::Rsa, "yes"),
        "nrsa" => (RuleKey::Rsa, "no"),
        "enhc" => (RuleKey::Peek, "european"),
        _ if RuleKey::Blackjack.values().contains(&word) => (RuleKey::Blackjack, word),
        _ => (RuleKey::Decks, number_of_decks(word)?),
    })
}

/// The 6 in `6d` or `6-deck`.
fn number_of_decks(word: &str) -> Option<&str> {
    let count = ["decks", "deck", "d", "덱"].iter().find_map(|unit| word.strip_suffix(unit))?;
    let count = count.trim_end_matches('-');
    is_number(count).then_some(count)
}

fn is_number(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

/// The text's words in lower case, with `decks = 6` and `6 decks` each joined into one word.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let text = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let is_separator = |c: char| c.is_whitespace() || ",;/".contains(c);
    let mut words: Vec<String> = Vec::new();
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        match words.last_mut() {
            Some(count) if is_number(count) && ["deck", "decks", "덱"].contains(&word) => count.push_str(word),
            _ => words.push(word.into()),
        }
    }
    words
}

/// The value of every rule according to the text, and the keys of the rules that the text sets explicitly.
fn read(text: &str) -> Result<(Choices, Vec<RuleKey>), RulesError> {
    let mut presets = Vec::new();
    let mut overrides = Vec::new();
    for word in words(text) {
        match word.parse::<Preset>() {
            Ok(preset) => presets.push(preset),
            Err(_) => overrides.push(word),
        }
    }
    let mut choices = match presets[..] {
        [preset] => preset.rules().0,
        [_, second, ..] => return Err(RulesError::Conflict(second.to_string())),
        // Shorthand describes a casino table, and by custom names surrender and DAS only if the table allows them.
        [] if overrides.iter().any(|word| shorthand(word).is_some()) => {
            Choices { surrender: false, double_after_split: false, ..Rules::CASINO.0 }
        }
        [] => Rules::CLASSIC.0,
    };
    let mut named = Vec::new();
    for word in &overrides {
        let (key, value) = read_override(word)?;
        let changed = choices.with(key, value).ok_or_else(|| RulesError::BadValue { key, value: value.into() })?;
        if named.contains(&key) && changed != choices {
            return Err(RulesError::Conflict(key.to_string()));
        }
        named.push(key);
        choices = changed;
    }
    Ok((choices, named))
}

/// The rule that a word sets, and the value that it gives.
fn read_override(word: &str) -> Result<(RuleKey, &str), RulesError> {
    if let Some(rule) = shorthand(word) {
        return Ok(rule);
    }
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    let key: RuleKey = name.parse().map_err(|_| RulesError::Unknown(name.into()))?;
    Ok((key, key.plain_value(value)))
}

impl Rules {
    /// The value of one rule, as it is written.
    pub fn value_of(&self, key: RuleKey) -> &'static str {
        self.0.get(key)
    }

    /// Whether the other rules leave this one any effect.
    pub fn applies(&self, key: RuleKey) -> bool {
        self.0.applies(key)
    }

    /// Reads rules that a round was played under. Unlike typed ones, they may name a rule that has no effect.
    pub fn from_stored(text: &str) -> Result<Self, RulesError> {
        Ok(read(text)?.0.into_rules())
    }

    /// The rules that must be named after this preset to arrive at these.
    fn differences_from(&self, preset: Preset) -> Vec<RuleKey> {
        let differs = |&key: &RuleKey| self.applies(key) && self.value_of(key) != preset.rules().value_of(key);
        RuleKey::VARIANTS.iter().copied().filter(differs).collect()
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (choices, named) = read(text)?;
        match named.into_iter().find(|&key| !choices.applies(key) && choices.get(key) == "yes") {
            Some(key) => Err(RulesError::NoEffect(key)),
            None => Ok(choices.into_rules()),
        }
    }
}

/// The nearest preset, then what differs from it.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let presets = Preset::VARIANTS.iter().filter(|preset| preset.can_describe(self));
        let ways = presets.map(|&preset| (preset, self.differences_from(preset)));
        let (preset, differences) = ways.min_by_key(|(_, differences)| differences.len()).ok_or(fmt::Error)?;
        write!(f, "{preset}")?;
        for key in differences {
            write!(f, " {key}={}", self.value_of(key))?;
        }
        Ok(())
    }
}
