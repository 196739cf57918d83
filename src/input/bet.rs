//! A bet as people type it: an amount, a limit, or a share of the balance.

use super::{Amount, text};

const MIN_WORDS: &[&str] = &["min", "최소"];
const MAX_WORDS: &[&str] = &["max", "최대", "맥스"];
const ALL_WORDS: &[&str] = &["all", "allin", "all in", "all-in", "올인", "전부", "전액"];
const HALF_WORDS: &[&str] = &["half", "반", "절반", "하프"];
const PERCENT_SIGNS: &[&str] = &["%", "퍼센트", "프로"];

/// What was typed for a bet. The limits and the wallet decide what it comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypedBet {
    Chips(i64),
    Min,
    Max,
    /// From 0 to 100 percent of the balance.
    Percent(Amount),
}

impl TypedBet {
    /// `None` if the text is no bet. An amount may end in `currency`, which is the server's name for chips.
    pub fn read(typed: &str, currency: &str) -> Option<Self> {
        let word = text::normalise(typed).trim().to_lowercase();
        let word = word.as_str();
        if let Some(number) = PERCENT_SIGNS.iter().find_map(|sign| word.strip_suffix(sign)) {
            let percent = Amount::read(number)?;
            return (Amount::of(0)..=Amount::of(100)).contains(&percent).then_some(Self::Percent(percent));
        }
        Some(match word {
            _ if MIN_WORDS.contains(&word) => Self::Min,
            _ if MAX_WORDS.contains(&word) => Self::Max,
            _ if ALL_WORDS.contains(&word) => Self::Percent(Amount::of(100)),
            _ if HALF_WORDS.contains(&word) => Self::Percent(Amount::of(50)),
            _ => {
                let amount = Amount::read(word).or_else(|| Amount::read(word.strip_suffix(&currency.to_lowercase())?));
                Self::Chips(amount?.whole()?)
            }
        })
    }
}
