//! The ways to write a rank.

use crate::rules::Rank;

/// A rank without a suit, in any letter case.
pub fn rank_named(word: &str) -> Option<Rank> {
    rank(word.to_ascii_lowercase().as_bytes())
}

/// Beside a suit, some write 0 for the ten.
pub(super) fn rank_beside_a_suit(word: &[u8]) -> Option<Rank> {
    if word == b"0" { Rank::new(10) } else { rank(word) }
}

/// Reads a rank from a word that is already in lower case.
pub(super) fn rank(word: &[u8]) -> Option<Rank> {
    let number = match word {
        b"a" | b"ace" => 1,
        b"two" | b"deuce" => 2,
        b"three" => 3,
        b"four" => 4,
        b"five" => 5,
        b"six" => 6,
        b"seven" => 7,
        b"eight" => 8,
        b"nine" => 9,
        b"t" | b"ten" => 10,
        b"j" | b"jack" => 11,
        b"q" | b"queen" => 12,
        b"k" | b"king" => 13,
        _ if word == "에이스".as_bytes() => 1,
        _ if word == "잭".as_bytes() => 11,
        _ if word == "퀸".as_bytes() => 12,
        _ if word == "킹".as_bytes() => 13,
        [0xf0, 0x9f, 0x82, last @ 0xa0..=0xbf] | [0xf0, 0x9f, 0x83, last @ 0x80..=0x9f] => return unicode_card(*last),
        [.., b'e', b'+', _, _] => return scientific_number(word),
        _ => return padded_number(word),
    };
    Rank::new(number)
}

/// Reads 1 to 13. It does not branch on the number of digits, which the CPU cannot predict in a shuffled list.
#[inline(always)]
pub(super) fn small_number(word: &[u8]) -> Option<Rank> {
    let first_byte = *word.first()?;
    let units = word.last()?.wrapping_sub(b'0');
    let tens = u8::from(word.len() == 2);
    let is_a_number = (word.len() <= 2) & (units <= 9) & ((tens == 0) | (first_byte == b'1'));
    let number = units.wrapping_add(10 * tens);
    // Anything else becomes 0, which is no rank.
    Rank::new(number * u8::from(is_a_number))
}

/// Unicode's playing cards are numbered in their last four bits, with a knight between the jack and the queen.
fn unicode_card(last_byte: u8) -> Option<Rank> {
    const KNIGHT: u8 = 12;
    match last_byte % 16 {
        number @ ..KNIGHT => Rank::new(number),
        KNIGHT => None,
        number => Rank::new(number - 1),
    }
}

/// NumPy writes `7.0e+00`.
fn scientific_number(word: &[u8]) -> Option<Rank> {
    let number: f64 = std::str::from_utf8(word).ok()?.parse().ok()?;
    if number.fract() == 0.0 { Rank::new(number as u8) } else { None }
}

/// Spreadsheets write `07` and `7.0`.
fn padded_number(word: &[u8]) -> Option<Rank> {
    let point = word.iter().position(|&byte| byte == b'.').unwrap_or(word.len());
    let (whole, fraction) = word.split_at(point);
    if fraction.iter().skip(1).any(|&digit| digit != b'0') {
        return None;
    }
    small_number(whole.strip_prefix(b"0").unwrap_or(whole))
}
