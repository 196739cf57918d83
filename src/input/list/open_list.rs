//! A list that is being read line by line. A number at its start may be its length.

use super::cards::{CardReader, not_a_card};
use super::edges::split_words_before;
use super::headings::names_cards;
use super::tokens::{Tokens, has_word};
use super::word_counts::count_words;
use super::{ListError, keep};
use crate::analysis::{List, MIN_ROUND_CARDS, Note};
use crate::input::text;
use crate::rules::Rank;

/// In a shorter list, cards could alternate with the numbers 1 to 4 by chance.
const FEWEST_TO_SHOW_SUITS: usize = 20;

/// A number that may be the list's length.
struct Count {
    /// The length that the number claims.
    says: usize,
    has_own_line: bool,
}

/// The cards of a list so far.
#[derive(Default)]
pub(super) struct OpenList {
    /// Whether a line with a word has been read.
    pub has_begun: bool,
    pub cards: CardReader,
    pub notes: Vec<Note>,
    count: Option<Count>,
    /// The number of cards on the last line that had any.
    cards_on_last_line: usize,
    /// The error to give if this list began at a label, and has too few cards for a round.
    /// Such a label is taken for a stray word in the previous list.
    error_if_short: Option<ListError>,
}

impl OpenList {
    /// Ends this list at a label, and returns an empty list for the cards after the label.
    pub fn finish_at_label(self, label: &str, lists: &mut Vec<List>) -> Result<Self, ListError> {
        let stray_word = self.cards.not_a_card(label.trim()).after(lists);
        self.finish(lists)?;
        Ok(Self { error_if_short: Some(stray_word), ..Self::default() })
    }

    /// Takes a count, plain words or the word "cards" off the list's first line, and returns the rest.
    pub fn begin<'a>(&mut self, line: &'a str, mut later_lines: impl Iterator<Item = &'a str>) -> &'a str {
        let mut tokens = Tokens::new(line);
        let Some(first_word) = tokens.next_word() else { return "" };
        let after_first_word = &line[tokens.at..];
        if names_cards(first_word) && split_words_before(after_first_word).0.is_empty() {
            self.has_begun = has_word(after_first_word);
            return after_first_word;
        }
        self.has_begun = true;

        let (words, cards) = split_words_before(line);
        if !words.is_empty() {
            self.notes.push(Note::Skipped(text::excerpt(words.trim())));
            return cards;
        }

        let is_plain_number = first_word.starts_with(|c: char| ('1'..='9').contains(&c));
        if !is_plain_number {
            return line;
        }
        let Ok(says) = first_word.parse() else { return line };
        let has_own_line = !has_word(after_first_word);
        let has_several_cards = |line: &str| count_words(line).cards > 1;
        let heads_a_line_of_cards =
            has_own_line && later_lines.find(|line| has_word(line)).is_some_and(has_several_cards);
        if as_rank(says).is_none() || heads_a_line_of_cards {
            self.count = Some(Count { says, has_own_line });
            return after_first_word;
        }
        line
    }

    /// Adds the cards of a line. `after_gap` is whether an empty line stands above it.
    #[inline(always)]
    pub fn read_line(&mut self, line: &str, after_gap: bool) -> Result<(), ListError> {
        let cards_before = self.cards.len();
        let alone_on_last_line = if self.cards_on_last_line == 1 { self.cards.last() } else { None };
        self.cards.read(line)?;
        let added = self.cards.len() - cards_before;
        if added == 0 {
            return Ok(());
        }
        if added >= MIN_ROUND_CARDS && alone_on_last_line.is_some_and(|card| usize::from(card.number()) == added) {
            return Err(ListError::CardOrCount { position: cards_before });
        }
        if after_gap && self.cards_on_last_line >= MIN_ROUND_CARDS && !self.notes.contains(&Note::Joined) {
            self.notes.push(Note::Joined);
        }
        self.cards_on_last_line = added;
        Ok(())
    }

    /// Adds the list to the others, unless it is empty.
    pub fn finish(mut self, lists: &mut Vec<List>) -> Result<(), ListError> {
        let error_if_short = self.error_if_short.take();
        let list = self.into_list().map_err(|error| error.after(lists))?;
        if let Some(error) = error_if_short
            && list.cards.len() < MIN_ROUND_CARDS
        {
            return Err(error);
        }
        if list.cards.is_empty() { Ok(()) } else { keep(lists, list) }
    }

    fn into_list(self) -> Result<List, ListError> {
        let mut list = List { cards: self.cards.finish()?, notes: self.notes };
        match self.count {
            Some(count) => count.apply_to(&mut list)?,
            None if self.cards_on_last_line == 1 => note_if_first_card_may_be_count(&mut list),
            None => {}
        }
        if alternates_with_suits(&list.cards) { Err(ListError::MayBeSuits) } else { Ok(list) }
    }
}

impl Count {
    /// A number that is not the list's length is its first card, if it can be one.
    fn apply_to(self, list: &mut List) -> Result<(), ListError> {
        let Self { says, has_own_line } = self;
        if says == list.cards.len() {
            list.notes.push(Note::Count(says));
        } else if let Some(rank) = as_rank(says) {
            list.cards.insert(0, rank);
            list.notes.push(Note::NotCount(says));
        } else if has_own_line {
            return Err(ListError::WrongCount { says, has: list.cards.len() });
        } else {
            return Err(not_a_card(0, &says.to_string()));
        }
        Ok(())
    }
}

fn as_rank(number: usize) -> Option<Rank> {
    Rank::new(u8::try_from(number).ok()?)
}

/// With one card on each line, nothing sets a count apart from the cards.
fn note_if_first_card_may_be_count(list: &mut List) {
    if let [first, rest @ ..] = &list.cards[..]
        && rest.len() >= MIN_ROUND_CARDS
        && usize::from(first.number()) == rest.len()
    {
        list.notes.push(Note::NotCount(rest.len()));
    }
}

/// Whether every other number is 1 to 4, as in a deck that is saved as a suit and a rank for each card.
fn alternates_with_suits(cards: &[Rank]) -> bool {
    let are_suits = |first: usize| {
        let numbers = || cards[first..].iter().step_by(2).map(|rank| rank.number());
        numbers().all(|number| number <= 4) && (1..=4).all(|suit| numbers().any(|number| number == suit))
    };
    cards.len() >= FEWEST_TO_SHOW_SUITS && are_suits(0) != are_suits(1)
}
