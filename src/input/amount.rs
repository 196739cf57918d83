//! Amounts as people type or save them: `10`, `-1,000`, `$2.5`, `0.5k`, `2e3`, `1만5천원`, `오천`.

use super::text;
use crate::rules::Chips;

/// The largest gift, adjustment, daily or starting balance, in whole chips.
pub const MAX_AMOUNT: i64 = 1_000_000_000_000;

/// Decimals are read exactly, in millionths.
const SCALE: i128 = 1_000_000;
const DECIMAL_PLACES: usize = 6;

/// Units and their sizes, from the largest down, which is the order in which Korean joins them: 1만5천.
const UNITS: [(&str, i128); 8] = [
    ("b", 1_000_000_000),
    ("억", 100_000_000),
    ("m", 1_000_000),
    ("만", 10_000),
    ("천", 1_000),
    ("k", 1_000),
    ("백", 100),
    ("십", 10),
];
/// The Korean digits from one to nine.
const KOREAN_DIGITS: &str = "일이삼사오육칠팔구";
const CURRENCY_WORDS: [&str; 4] = ["원", "칩", "chips", "chip"];
const CURRENCY_SIGNS: [char; 4] = ['$', '₩', '€', '£'];

/// A number that has been read exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount {
    millionths: i128,
}

impl Amount {
    /// The amount of a whole number.
    pub const fn of(number: i64) -> Self {
        Self { millionths: number as i128 * SCALE }
    }

    /// `None` if the text is no amount, or could mean two.
    pub fn read(typed: &str) -> Option<Self> {
        let word = text::normalise(typed).trim().trim_start_matches(CURRENCY_SIGNS).to_lowercase();
        let word = CURRENCY_WORDS.iter().find_map(|currency| word.strip_suffix(currency)).unwrap_or(&word).trim();
        if is_ambiguous(word) {
            return None;
        }
        let word: String = word.chars().map(from_korean_digit).collect();
        let (sign, digits) = match word.strip_prefix('-') {
            Some(digits) => (-1, digits),
            None => (1, word.strip_prefix('+').unwrap_or(&word)),
        };
        Some(Self { millionths: sign * read_with_units(digits, &UNITS)? })
    }

    /// `None` if it has a fraction. One that is too large becomes the largest, so that a range check refuses it.
    pub fn whole(self) -> Option<i64> {
        self.count_of(SCALE)
    }

    /// `None` if it has a fraction other than tenths.
    pub fn chips(self) -> Option<Chips> {
        self.count_of(SCALE / 10).map(Chips::from_tenths)
    }

    /// The sum of the two.
    pub const fn plus(self, other: Self) -> Self {
        Self { millionths: self.millionths.saturating_add(other.millionths) }
    }

    /// Rounded to tenths. It must be within [`MAX_AMOUNT`].
    pub const fn nearest_chips(self) -> Chips {
        const TENTH: i128 = SCALE / 10;
        Chips::from_tenths(((self.millionths + self.millionths.signum() * TENTH / 2) / TENTH) as i64)
    }

    /// This many percent of the chips, rounded down to whole chips. It must be at most 100.
    pub fn percent_of(self, chips: Chips) -> i64 {
        (i128::from(chips.tenths()) * self.millionths / (100 * SCALE) / 10) as i64
    }

    fn count_of(self, unit: i128) -> Option<i64> {
        let most = i128::from(i64::MAX);
        (self.millionths % unit == 0).then(|| (self.millionths / unit).clamp(-most, most) as i64)
    }
}

fn is_ambiguous(word: &str) -> bool {
    // 1.500 is fifteen hundred in much of the world.
    let fraction = word.split_once('.').map_or("", |(_, fraction)| fraction);
    let may_group_thousands = fraction.len() == 3 && fraction.bytes().all(|byte| byte.is_ascii_digit());
    // 1k5 means 1,500 to some, and would be read as 1,005.
    let has_unit_inside = word.trim_end_matches(['k', 'm', 'b']).contains(['k', 'm', 'b']);
    may_group_thousands || has_unit_inside || has_korean_digit_beside_a_digit(word)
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
    let [(name, size), smaller @ ..] = units else { return read_with_exponent(word.trim()) };
    let Some((count, rest)) = word.split_once(name) else { return read_with_units(word, smaller) };
    // 만 alone is ten thousand, but k alone is not a number.
    let count = if count.trim().is_empty() && !name.is_ascii() { SCALE } else { read_with_units(count, smaller)? };
    let rest = if rest.trim().is_empty() { 0 } else { read_with_units(rest, smaller)? };
    if rest >= size * SCALE {
        return None;
    }
    Some(count.saturating_mul(*size).saturating_add(rest))
}

/// Reads a decimal that may be followed by a power of ten, as in `2e3`.
fn read_with_exponent(word: &str) -> Option<i128> {
    let Some((decimal, exponent)) = word.split_once('e') else { return read_decimal(word) };
    Some(read_decimal(decimal)?.saturating_mul(10_i128.saturating_pow(exponent.parse().ok()?)))
}

/// Reads digits with an optional fraction, in units of [`SCALE`]. Commas must group thousands, as `1,5` may mean 1.5.
fn read_decimal(word: &str) -> Option<i128> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let groups_thousands = !whole.starts_with(',') && whole.split(',').skip(1).all(|group| group.len() == 3);
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    if !groups_thousands || !has_digit || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let fraction = &fraction[..fraction.len().min(DECIMAL_PLACES)];
    let digits = format!("{}{fraction:0<DECIMAL_PLACES$}", whole.replace(',', ""));
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let too_large = i128::MAX / SCALE * SCALE;
    Some(digits.parse().unwrap_or(too_large))
}
