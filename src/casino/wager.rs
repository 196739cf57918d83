//! Bets and amounts, as people type them.

use super::Refusal;
use crate::analysis::text;
use crate::rules::{Bet, Chips};
use crate::store::Settings;

/// From the largest, as Korean strings them together: 1만5천.
const UNITS: [(&str, i128); 8] = [
    ("억", 100_000_000),
    ("m", 1_000_000),
    ("만", 10_000),
    ("천", 1_000),
    ("k", 1_000),
    ("백", 100),
    ("십", 10),
    ("", 1),
];
/// Decimals are read exactly, in millionths.
const SCALE: i128 = 1_000_000;

pub(super) fn read(typed: Option<&str>, balance: Chips, settings: &Settings) -> Result<Bet, Refusal> {
    let (min, max) = (settings.min_bet, settings.max_bet);
    let usual = Bet::default().clamp(min, max);
    let Some(typed) = typed else { return Ok(usual) };
    let refusal = || Refusal::NotABet { text: text::excerpt(typed), example: usual };
    let word = text::fold(typed).trim().to_lowercase();
    let percent = match word.as_str() {
        "min" | "최소" => return Ok(min),
        "max" | "최대" | "맥스" if settings.debt => return Ok(max),
        "max" | "최대" | "맥스" | "all" | "allin" | "all in" | "all-in" | "올인" | "전부" | "전액" => {
            100 * SCALE
        }
        "half" | "반" | "절반" | "하프" => 50 * SCALE,
        _ => match ["%", "퍼센트", "프로"].iter().find_map(|sign| word.strip_suffix(sign)) {
            Some(percent) => decimal(percent.trim()).filter(|&percent| percent <= 100 * SCALE).ok_or_else(refusal)?,
            None => {
                let currency = settings.currency.as_deref().unwrap_or_default().to_lowercase();
                let number = read_number(&word).or_else(|| read_number(word.strip_suffix(&currency)?));
                return within_limits(number.ok_or_else(refusal)?, settings);
            }
        },
    };
    let share = (i128::from(balance.tenths()) * percent / (1000 * SCALE)).clamp(0, max.get().into());
    Bet::new(share as i64).filter(|&bet| bet >= min).ok_or(Refusal::ShareTooSmall { balance, min })
}

pub(super) fn within_limits(chips: i64, settings: &Settings) -> Result<Bet, Refusal> {
    let (min, max) = (settings.min_bet, settings.max_bet);
    Bet::new(chips).filter(|bet| (min..=max).contains(bet)).ok_or(Refusal::BetOutOfRange { min, max })
}

/// A bet that comes out of no wallet, so that no table limits it.
pub fn read_bet(typed: Option<&str>) -> Result<Bet, Refusal> {
    let Some(typed) = typed else { return Ok(Bet::default()) };
    let chips =
        read_number(typed).ok_or_else(|| Refusal::NotABet { text: text::excerpt(typed), example: Bet::default() })?;
    Bet::new(chips).ok_or(Refusal::BetOutOfRange { min: Bet::MIN, max: Bet::MAX })
}

pub fn read_amount(option: &'static str, typed: &str, min: i64, max: i64) -> Result<i64, Refusal> {
    read_number(typed).filter(|number| (min..=max).contains(number)).ok_or(Refusal::BadAmount { option, min, max })
}

/// A whole number: `10`, `-1,000`, `0.5k`, `1만5천원`.
pub fn read_number(typed: &str) -> Option<i64> {
    let word = text::fold(typed).trim().to_lowercase();
    let word = ["원", "칩", "chips", "chip"].iter().find_map(|unit| word.strip_suffix(unit)).unwrap_or(&word).trim();
    let (sign, digits) = word.strip_prefix('-').map_or((1, word.strip_prefix('+').unwrap_or(word)), |rest| (-1, rest));
    // 1.000 is a thousand in much of the world, and "1k5" is not 1,005.
    let doubtful = digits.split_once('.').is_some_and(|(_, fraction)| fraction == "000")
        || digits.trim_end_matches(['k', 'm']).contains(['k', 'm']);
    let scaled = amount(digits, &UNITS).filter(|scaled| scaled % SCALE == 0 && !doubtful)?;
    Some(sign * i64::try_from(scaled / SCALE).unwrap_or(i64::MAX))
}

fn amount(word: &str, units: &[(&str, i128)]) -> Option<i128> {
    let [(name, size), smaller @ ..] = units else { return None };
    if name.is_empty() {
        return decimal(word.trim());
    }
    let Some((count, rest)) = word.split_once(name) else { return amount(word, smaller) };
    // 만 alone is ten thousand; k alone is nothing.
    let count = if count.trim().is_empty() && !name.is_ascii() { SCALE } else { amount(count, smaller)? };
    let rest = if rest.trim().is_empty() { 0 } else { amount(rest, smaller).filter(|&rest| rest < size * SCALE)? };
    Some(count.saturating_mul(*size).saturating_add(rest))
}

/// Commas must group thousands: `1,5` may mean one and a half.
fn decimal(word: &str) -> Option<i128> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let grouped = !whole.starts_with(',') && whole.split(',').skip(1).all(|group| group.len() == 3);
    let digits = format!("{}{fraction:0<6}", whole.replace(',', ""));
    let valid = grouped
        && fraction.len() <= 6
        && word.contains(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|b| b.is_ascii_digit());
    valid.then(|| digits.parse().unwrap_or(i128::MAX / SCALE * SCALE))
}
