//! Plain words before and after a list.

use super::tokens::{Token, Tokens, has_word};
use super::word::{SENTENCE_ENDS, Word};
use super::word_counts::count_words;
use crate::analysis::{MIN_ROUND_CARDS, Note};
use crate::input::text;

/// How far from either end words are looked for, in bytes.
const NEAR_EDGE: usize = 400;
/// A word that is one typo away from one of these names is taken for a mistyped card.
const CARD_NAMES: [&str; 8] = ["ace", "jack", "queen", "king", "joker", "three", "seven", "eight"];
/// Ordinary words that are one typo away from a card's name, and are not taken for cards.
const COMMON_WORDS: [&str; 8] = ["are", "kind", "act", "age", "there", "threw", "tree", "seen"];
/// How the Korean names of cards begin.
const KOREAN_NAMES: [&str; 4] = ["에이", "잭", "퀸", "킹"];
/// A number before one of these words may be a quantity, as in `2 decks`, and not a card.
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
    let Some((word, end)) = last_word else { return ("", line) };
    let a_round_follows = count_words(&line[end..]).longest_run >= MIN_ROUND_CARDS;
    if a_round_follows && !looks_like_a_card(word) { line.split_at(end) } else { ("", line) }
}

/// The cards of a text, and the words after them.
pub(super) fn split_words_after(text: &str) -> (&str, &str) {
    let near_end = text.ceil_char_boundary(text.len().saturating_sub(NEAR_EDGE));
    let mut tokens = Tokens::new(&text[near_end..]);
    let mut first_word = None;
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) if Word::of(word) == Word::Prose => {
                first_word.get_or_insert((word, near_end + tokens.at - word.len()));
            }
            Token::Word(word) if !may_be_in_a_sentence(word) => first_word = None,
            _ => {}
        }
    }
    let Some((word, start)) = first_word else { return (text, "") };
    let may_be_part_of_the_list = looks_like_a_card(word) || may_take_the_last_card(&text[..start], word);
    let follows_the_list = has_word(&text[near_end..start]);
    if follows_the_list && !may_be_part_of_the_list { text.split_at(start) } else { (text, "") }
}

/// A note of the text beside a list, if it has words or cards.
pub(super) fn note_of_skipped(skipped: &str) -> Option<Note> {
    let counts = count_words(skipped);
    if counts.prose + counts.cards == 0 {
        return None;
    }
    let words = skipped.trim_matches(|c: char| !c.is_alphanumeric());
    Some(Note::Skipped(text::excerpt(words)))
}

/// Whether what looks like the last card may belong with the word after it, as in `2 decks` or `a lot`.
fn may_take_the_last_card(before: &str, word: &str) -> bool {
    let before = before.trim_end_matches(' ');
    let is_unit = UNITS.contains(&word.to_lowercase().trim_end_matches(['s', '.', '!']));
    let follows_a_number = before.ends_with(|c: char| c.is_ascii_digit());
    before.ends_with(" a") || (is_unit && follows_a_number)
}

/// Whether the word can be part of a sentence, though it is not prose by itself. `s` and `t` end "it's" and "don't".
fn may_be_in_a_sentence(word: &str) -> bool {
    ["a", "I", "i", "s", "t"].contains(&word) || Word::of(word) == Word::Filler
}

/// Whether the word may be a mistyped card, such as `Kng`, `AK` or `10x`, or a card that could not be decoded.
pub(super) fn looks_like_a_card(word: &str) -> bool {
    let word = word.trim_end_matches(SENTENCE_ENDS).to_lowercase();
    let is_near = |name: &&str| word.starts_with(&name[..1]) && strsim::osa_distance(&word, name) <= 1;
    let is_mistyped_name = CARD_NAMES.iter().any(is_near) && !COMMON_WORDS.contains(&word.as_str());
    let is_korean_name = KOREAN_NAMES.iter().any(|name| word.starts_with(name));
    let is_rank_letters = word.chars().all(|c| "ajqk".contains(c));
    let may_hold_a_number = word.contains(|c: char| c.is_ascii_digit() || c == char::REPLACEMENT_CHARACTER);
    is_mistyped_name || is_korean_name || is_rank_letters || may_hold_a_number
}
