//! What one word is: a card, a suit, prose, or a mistake.

use super::ranks::{rank, rank_beside_a_suit, small_number};
use crate::rules::Rank;

/// The kinds of word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Card(Rank),
    /// Several cards without spaces, as in `As9h` or `1-4-10-6`.
    Joined,
    Suit,
    /// The "of" in "ace of spades", or a mention.
    Filler,
    /// Has two letters in a row, or a Korean syllable.
    Prose,
    /// Most likely a mistyped card.
    Other,
}

#[rustfmt::skip]
const SUITS: [&str; 26] = [
    "♠", "♥", "♦", "♣", "s", "h", "d", "c", "스페이드", "하트", "다이아몬드", "다이아", "클로버", "클럽",
    "spades", "hearts", "diamonds", "clubs", "spade", "heart", "diamond", "club", "♤", "♡", "♢", "♧",
];
const SUIT_LETTERS: &str = "♠♥♦♣♤♡♢♧shdcSHDC";
const FILLERS: [&str; 3] = ["of", "and", "/"];
/// What programs write for a missing value. None of these is a title.
const NO_VALUE: [&str; 8] = ["nan", "na", "null", "none", "nil", "undefined", "inf", "infinity"];
/// How the endings begin that Korean joins to a noun, as in `12가`. A counter, as in `12장`, is none of them.
#[rustfmt::skip]
const PARTICLES: [&str; 21] = [
    "가", "이", "는", "은", "를", "을", "인데", "입니", "일때", "면", "에", "의", "로", "으로", "도", "요", "예요", "라고", "라면",
    "하면", "넣으",
];
/// These only begin as a particle does.
const NO_PARTICLES: [&str; 3] = ["가지", "이상", "이하"];
const JOINERS: [char; 2] = ['-', '/'];
const SENTENCE_ENDS: [char; 3] = ['.', '?', '!'];
/// The most bytes that a card's name can have, with its suit.
const LONGEST_CARD: usize = 32;

impl Word {
    /// The kind of a word that has no spaces.
    #[inline(always)]
    pub fn of(word: &str) -> Self {
        match small_number(word.as_bytes()) {
            Some(rank) => Self::Card(rank),
            None => Self::of_other_than_a_number(word),
        }
    }

    fn of_other_than_a_number(word: &str) -> Self {
        let word = word.strip_suffix(SENTENCE_ENDS).unwrap_or(word);
        if let Some(kind) = card_or_suit(word) {
            kind
        } else if joined_cards(word).is_some() {
            Self::Joined
        } else if is_one_of(word, &FILLERS) || is_mention(word) {
            Self::Filler
        } else if is_spreadsheet_error(word) || is_one_of(word, &NO_VALUE) {
            Self::Other
        } else if has_two_letters_in_a_row(word) || word.contains(is_syllable) {
            Self::Prose
        } else {
            Self::Other
        }
    }
}

/// A rank, a suit, or a rank with its suit on either side.
#[inline(always)]
fn card_or_suit(word: &str) -> Option<Word> {
    // A buffer on the stack saves an allocation for each card.
    let mut buffer = [0; LONGEST_CARD];
    let lower_case = buffer.get_mut(..word.len())?;
    for (lower, byte) in lower_case.iter_mut().zip(word.bytes()) {
        *lower = byte.to_ascii_lowercase();
    }
    let word = &*lower_case;

    if let Some(rank) = rank(word) {
        return Some(Word::Card(rank));
    }
    if SUITS.iter().any(|suit| suit.as_bytes() == word) {
        return Some(Word::Suit);
    }
    for suit in SUITS.iter().map(|suit| suit.as_bytes()) {
        // One byte at each end rules most suits out.
        if suit.first() != word.first() && suit.last() != word.last() {
            continue;
        }
        let without_suit = word.strip_suffix(suit).or_else(|| word.strip_prefix(suit));
        if let Some(rank) = without_suit.and_then(rank_beside_a_suit) {
            return Some(Word::Card(rank));
        }
    }
    None
}

/// The rank of a word such as `12가`.
pub(super) fn rank_before_a_particle(word: &str) -> Option<Rank> {
    let (name, ending) = word.split_at(word.find(|letter: char| !letter.is_ascii())?);
    let is_particle = PARTICLES.iter().any(|particle| ending.starts_with(particle))
        && !NO_PARTICLES.iter().any(|other| ending.starts_with(other));
    rank(name.to_ascii_lowercase().as_bytes()).filter(|_| is_particle)
}

/// The cards of a word such as `As9h`, `♠A♥9`, `🂡🂹` or `1-4-10-6`.
pub(super) fn joined_cards(word: &str) -> Option<Vec<Rank>> {
    // With fewer joiners it may be a range, a date or a signed number.
    if word.matches(JOINERS).count() >= 3 {
        let card = |part: &str| if let Some(Word::Card(rank)) = card_or_suit(part) { Some(rank) } else { None };
        return word.split(JOINERS).map(card).collect();
    }
    // A word in lower case, such as "asks", is not read as the ace and king of spades.
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let is_suit = |letter: char| SUIT_LETTERS.contains(letter);
    let word = word.trim_end_matches(SENTENCE_ENDS);
    let mut cards = Vec::new();
    if let Some(ranks) = word.strip_suffix(is_suit).or_else(|| word.strip_prefix(is_suit)) {
        for name in ranks.split(is_suit) {
            cards.push(rank_beside_a_suit(name.to_ascii_lowercase().as_bytes())?);
        }
    } else {
        // Each of Unicode's playing cards has four bytes, and only four-byte characters begin with 0xf0.
        for letter in word.as_bytes().chunks(4) {
            if letter[0] != 0xf0 {
                return None;
            }
            cards.push(rank(letter)?);
        }
    }
    (cards.len() > 1).then_some(cards)
}

/// Whether the word is one of the names, in any letter case.
pub(super) fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

fn is_mention(word: &str) -> bool {
    word.starts_with('@') && word.bytes().filter(u8::is_ascii_digit).count() > 2
}

/// Whether the word looks like `#REF` or `#N/A`.
fn is_spreadsheet_error(word: &str) -> bool {
    word.starts_with('#') && word.ends_with(|letter: char| letter.is_ascii_uppercase())
}

fn has_two_letters_in_a_row(word: &str) -> bool {
    let mut neighbours = word.chars().zip(word.chars().skip(1));
    neighbours.any(|(first, second)| first.is_alphabetic() && second.is_alphabetic())
}

/// Whether this one character may be a whole word: a letter from U+1100 (Korean) up, or one that failed to decode.
fn is_syllable(letter: char) -> bool {
    (letter >= '\u{1100}' && letter.is_alphabetic()) || letter == char::REPLACEMENT_CHARACTER
}
