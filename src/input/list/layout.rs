//! What the lines of a text say about a list: which are prose, and which hold its length or number its rows.

use std::ops::Range;

use super::ListError;
use super::cards::{count_cards, not_a_card};
use super::tokens::{Token, Tokens};
use super::word::{Word, is_one_of};
use crate::analysis::{List, MIN_ROUND_CARDS, Note};
use crate::input::text;
use crate::rules::Rank;

/// A longer line is not judged as a whole.
const LONGEST_PROSE: usize = 400;
/// In a shorter list, cards could alternate with the numbers 1 to 4 by chance.
const FEWEST_TO_SHOW_SUITS: usize = 20;
/// After one of these, a single number is the list's first card.
const CARD_LABELS: [&str; 4] = ["cards", "card", "list", "카드"];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Whether the word says that what follows is an answer, and not more cards.
pub(super) fn heads_an_answer(word: &str) -> bool {
    is_one_of(word, &["output", "answer", "expected", "result", "출력", "정답", "답"])
}

/// The line around this offset, if it has as many words as cards, and no brackets or label that set cards apart.
pub(super) fn prose_line_at(text: &str, at: usize) -> Option<Range<usize>> {
    let near = text.ceil_char_boundary(at.saturating_sub(LONGEST_PROSE));
    let start = text[near..at].rfind(LINE_ENDS).map(|end| near + end + 1).or((near == 0).then_some(0))?;
    let far = text.floor_char_boundary(at + LONGEST_PROSE);
    let end = text[at..far].find(LINE_ENDS).map(|end| at + end).or((far == text.len()).then_some(far))?;

    let line = &text[start..end];
    if line.split_once([':', '=']).is_some_and(|(label, _)| is_one_of(label.trim(), &CARD_LABELS)) {
        return None;
    }
    let mut prose = 0;
    let mut in_a_row = 0;
    for token in Tokens::new(line) {
        match token {
            Token::Word(word) => match Word::of(word) {
                Word::Card(_) => in_a_row += 1,
                Word::Joined => return None,
                Word::Prose => (prose, in_a_row) = (prose + 1, 0),
                Word::Other | Word::Suit | Word::Filler => {}
            },
            Token::Open(b'[' | b'{' | b'`') | Token::Close(b']' | b'}') => return None,
            _ => {}
        }
        if in_a_row >= MIN_ROUND_CARDS - 1 {
            return None;
        }
    }
    (prose >= count_cards(line)).then_some(start..end)
}

/// The number that this word is, if it is too large for a card, and begins its line or follows a label.
pub(super) fn length_at(text: &str, start: usize, word: &str) -> Option<usize> {
    let number: usize = word.parse().ok().filter(|&number| number > 13)?;
    let before = text[..start].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with(['\n', '\r', ':', '`'])).then_some(number)
}

/// Checks a list against the layout of its text. `length` is a number before it that is too large for a card.
pub(super) fn check(mut list: List, text: &str, length: Option<usize>, in_brackets: bool) -> Result<List, ListError> {
    let top = text::beginning(text);
    let lines: Vec<&str> = top.split(LINE_ENDS).map(str::trim).filter(|line| !line.is_empty()).collect();
    let lone_number = |line: &str| line.parse::<usize>().ok();
    let has = list.cards.len();
    match (length, &lines[..]) {
        (Some(says), _) if says == has => list.notes.push(Note::Count(says)),
        (Some(says), _) => return Err(ListError::WrongCount { says, has }),
        (None, [first, second, ..]) if let Some(says) = lone_number(first) => {
            let heads_several = count_cards(second) > 1;
            if heads_several && says + 1 == has {
                list.cards.remove(0);
                list.notes.push(Note::Count(says));
            } else if heads_several || says + 1 == has {
                list.notes.push(Note::NotCount(says));
            }
        }
        _ => {}
    }

    let mut position = 0;
    for (index, [line, next]) in lines.array_windows().enumerate() {
        position += count_cards(line);
        let counts_next_line =
            lone_number(line).is_some_and(|says| says >= MIN_ROUND_CARDS && says == count_cards(next));
        if counts_next_line && (index > 0 || list.cards.len() == has) {
            return Err(ListError::CardOrCount { position });
        }
    }
    if has_numbered_rows(&lines) {
        return Err(ListError::Columns);
    }
    if !in_brackets && alternates_with_suits(&list.cards) {
        return Err(ListError::MayBeSuits);
    }
    if top.contains("\n\n") || top.contains("\n\r\n") {
        list.notes.push(Note::Joined);
    }
    if list.cards.is_empty() { Err(not_a_card(0, top)) } else { Ok(list) }
}

/// Whether the first lines are each a row's number and one card, as in `1 K`.
fn has_numbered_rows(lines: &[&str]) -> bool {
    let number_before_one_card = |line: &&str| {
        let (number, card) = line.split_once(|letter: char| !letter.is_ascii_digit())?;
        number.parse::<usize>().ok().filter(|_| count_cards(card) == 1)
    };
    let numbers: Option<Vec<usize>> = lines.iter().take(MIN_ROUND_CARDS).map(number_before_one_card).collect();
    matches!(numbers.as_deref(), Some([1, 2, 3, 4]))
}

/// Whether every other number is 1 to 4, as in a deck that is saved as a suit and a rank for each card.
fn alternates_with_suits(cards: &[Rank]) -> bool {
    let are_suits = |first: usize| {
        let numbers = || cards[first..].iter().step_by(2).map(|rank| rank.number());
        numbers().all(|number| number <= 4) && (1..=4).all(|suit| numbers().any(|number| number == suit))
    };
    cards.len() >= FEWEST_TO_SHOW_SUITS && are_suits(0) != are_suits(1)
}
