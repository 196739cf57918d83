//! Numbers as people type them: `10`, `-1,000`, `0.5k`, `1만5천원`, `오천`.

use crate::analysis::text;
use crate::rules::Chips;

/// Decimals are read exactly, in millionths.
pub(super) const SCALE: i128 = 1_000_000;
const TENTH: i128 = SCALE / 10;
const DECIMAL_PLACES: usize = 6;

/// Units and their sizes, from the largest down, which is the order in which Korean joins them: 1만5천.
const UNITS: [(&str, i128); 7] =
    [("억", 100_000_000), ("m", 1_000_000), ("만", 10_000), ("천", 1_000), ("k", 1_000), ("백", 100), ("십", 10)];
/// The Korean digits from one to nine.
const KOREAN_DIGITS: &str = "일이삼사오육칠팔구";
const CURRENCY_WORDS: [&str; 4] = ["원", "칩", "chips", "chip"];

/// Reads a whole number. One that is too large for an `i64` becomes the largest, so that a range check refuses it.
pub fn read_number(typed: &str) -> Option<i64> {
    let word = text::normalise(typed).trim().to_lowercase();
    let word = CURRENCY_WORDS.iter().find_map(|currency| word.strip_suffix(currency)).unwrap_or(&word).trim();
    if has_korean_digit_beside_a_digit(word) {
        return None;
    }
    let word: String = word.chars().map(from_korean_digit).collect();
    let (sign, digits) = match word.strip_prefix('-') {
        Some(digits) => (-1, digits),
        None => (1, word.strip_prefix('+').unwrap_or(&word)),
    };
    // 1.000 is a thousand in much of the world.
    if digits.split_once('.').is_some_and(|(_, fraction)| fraction == "000") {
        return None;
    }
    // 1k5 means 1,500 to some, and would be read as 1,005.
    if digits.trim_end_matches(['k', 'm']).contains(['k', 'm']) {
        return None;
    }
    let scaled = read_with_units(digits, &UNITS)?;
    if scaled % SCALE != 0 {
        return None;
    }
    Some(sign * i64::try_from(scaled / SCALE).unwrap_or(i64::MAX))
}

/// Reads an amount that may have tenths, and a currency's sign before it.
pub(super) fn read_chips(typed: &str) -> Option<Chips> {
    let word = typed.trim().trim_start_matches(['$', '₩', '€', '£']);
    if let Some(whole) = read_number(word) {
        return whole.checked_mul(10).map(Chips::from_tenths);
    }
    let (sign, digits) = match word.strip_prefix('-') {
        Some(digits) => (-1, digits),
        None => (1, word),
    };
    // 1.500 is fifteen hundred in much of the world.
    if digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3) {
        return None;
    }
    let scaled = read_decimal(digits)?;
    if scaled % TENTH != 0 {
        return None;
    }
    let tenths = i64::try_from(scaled / TENTH).ok()?;
    Some(Chips::from_tenths(sign * tenths))
}

/// 이삼천 means "two or three thousand", and would be read as 23,000.
fn has_korean_digit_beside_a_digit(word: &str) -> bool {
    let is_korean_digit = |letter: char| KOREAN_DIGITS.contains(letter);
    let is_digit = |letter: char| letter.is_ascii_digit() || is_korean_digit(letter);
    let mut neighbours = word.chars().zip(word.chars().skip(1));
    neighbours.any(|(a, b)| is_digit(a) && is_digit(b) && (is_korean_digit(a) || is_korean_digit(b)))
}

/// Turns a Korean digit into an ASCII one, such as 삼 into 3. Any other letter stays as it is.
fn from_korean_digit(letter: char) -> char {
    let digit = KOREAN_DIGITS.chars().position(|digit| digit == letter);
    digit.and_then(|index| char::from_digit(index as u32 + 1, 10)).unwrap_or(letter)
}

/// Reads `count unit rest`, where the count and the rest may use the smaller units.
fn read_with_units(word: &str, units: &[(&str, i128)]) -> Option<i128> {
    let [(name, size), smaller @ ..] = units else { return read_decimal(word.trim()) };
    let Some((count, rest)) = word.split_once(name) else { return read_with_units(word, smaller) };
    // 만 alone is ten thousand, but k alone is not a number.
    let count = if count.trim().is_empty() && !name.is_ascii() { SCALE } else { read_with_units(count, smaller)? };
    let rest = if rest.trim().is_empty() { 0 } else { read_with_units(rest, smaller)? };
    if rest >= size * SCALE {
        return None;
    }
    Some(count.saturating_mul(*size).saturating_add(rest))
}

/// Reads digits with an optional fraction, in units of [`SCALE`]. Commas must group thousands, as `1,5` may mean 1.5.
pub(super) fn read_decimal(word: &str) -> Option<i128> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let groups_thousands = !whole.starts_with(',') && whole.split(',').skip(1).all(|group| group.len() == 3);
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    if !groups_thousands || !has_digit || fraction.len() > DECIMAL_PLACES {
        return None;
    }
    let digits = format!("{}{fraction:0<DECIMAL_PLACES$}", whole.replace(',', ""));
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let too_large = i128::MAX / SCALE * SCALE;
    Some(digits.parse().unwrap_or(too_large))
}
