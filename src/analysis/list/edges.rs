//! Plain words before and after a list.

use super::ROUND;
use super::tokens::{Token, Tokens, census, has_word};
use super::word::Word;

/// Words are looked for within so many bytes of either end.
const NEAR_EDGE: usize = 400;
/// The names that no common word is near, and the beginnings of the Korean ones.
const NAMES: [&str; 8] = ["ace", "jack", "queen", "king", "joker", "three", "seven", "eight"];
const KOREAN_NAMES: [&str; 4] = ["에이", "잭", "퀸", "킹"];
/// A number before one of these may count it.
const UNITS: [&str; 8] = ["deck", "card", "round", "hand", "time", "chip", "덱", "장"];

/// The words before the cards of a line, and the rest.
pub(super) fn split_words_before(line: &str) -> (&str, &str) {
    let mut tokens = Tokens::new(&line[..line.floor_char_boundary(NEAR_EDGE)]);
    let mut last_word = None;
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) if Word::of(word) == Word::Prose => last_word = Some((word, tokens.at)),
            Token::Word(word) if !may_be_in_a_sentence(word) => break,
            _ => {}
        }
    }
    match last_word {
        Some((word, end)) if !looks_like_a_card(word) && census(&line[end..]).longest >= ROUND => line.split_at(end),
        _ => ("", line),
    }
}

/// The cards of a text, and the words after them.
pub(super) fn split_words_after(text: &str) -> (&str, &str) {
    let start = text.ceil_char_boundary(text.len().saturating_sub(NEAR_EDGE));
    let mut tokens = Tokens::new(&text[start..]);
    let mut first_word = None;
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) if Word::of(word) == Word::Prose => {
                first_word.get_or_insert((word, start + tokens.at - word.len()));
            }
            Token::Word(word) if !may_be_in_a_sentence(word) => first_word = None,
            _ => {}
        }
    }
    match first_word {
        Some((word, begin)) if may_take_the_last_card(&text[..begin], word) => (text, ""),
        Some((word, begin)) if !looks_like_a_card(word) && has_word(&text[start..begin]) => text.split_at(begin),
        _ => (text, ""),
    }
}

/// As in `2 decks` or `a lot`.
fn may_take_the_last_card(before: &str, word: &str) -> bool {
    let before = before.trim_end_matches(' ');
    let is_unit = UNITS.contains(&word.to_lowercase().trim_end_matches(['s', '.', '!']));
    before.ends_with(" a") || is_unit && before.ends_with(|c: char| c.is_ascii_digit())
}

/// Short words that are no prose by themselves.
fn may_be_in_a_sentence(word: &str) -> bool {
    ["a", "I", "i", "s", "t"].contains(&word) || Word::of(word) == Word::Filler
}

/// As `Kng`, `AK` or `10x` do, or a word that could not be decoded.
pub(super) fn looks_like_a_card(word: &str) -> bool {
    let word = word.trim_end_matches(['.', '?', '!']).to_lowercase();
    let is_near = |name: &&str| word.starts_with(&name[..1]) && strsim::osa_distance(&word, name) <= 1;
    let is_english = ["are", "kind", "act", "age", "there", "threw", "tree", "seen"].contains(&word.as_str());
    let is_ranks = word.chars().all(|c| "ajqk".contains(c));
    is_ranks
        || word.contains(|c: char| c.is_ascii_digit() || c == char::REPLACEMENT_CHARACTER)
        || !is_english && NAMES.iter().any(is_near)
        || KOREAN_NAMES.iter().any(|name| word.starts_with(name))
}
