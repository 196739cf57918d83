//! Lists in text. A list is a run of cards, and the words and stray numbers around it are left out.
//!
//! A label, a bracket or several words end a run. A lone word, or one that is not prose, is a mistake inside it.

use super::cards::CardReader;
use super::tokens::{Token, Tokens};
use super::word::Word;
use super::{ListError, keep, layout};
use crate::analysis::{List, MIN_ROUND_CARDS, Note};
use crate::input::table::TableError;
use crate::input::text;

/// A pair of brackets with more items than this holds a list. One with fewer holds a card, perhaps with its points.
const MOST_IN_A_RECORD: usize = 2;

/// Every run of a round's length or more. A shorter run is a list only if it is the only one.
pub(super) fn read(text: &str) -> Result<Vec<List>, ListError> {
    let mut reader = Reader { text, ..Reader::default() };
    let mut tokens = Tokens::new(text);
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) => match tokens.kind_of(word) {
                Word::Card(rank) if reader.is_in_run => {
                    reader.run.cards.ranks.push(rank);
                    reader.run.end = tokens.at;
                }
                kind => reader.add_word(word, kind, &mut tokens)?,
            },
            Token::Gap if reader.is_in_run => reader.run.cards.note_gap(),
            Token::Gap => {}
            Token::Colon => reader.end_run()?,
            Token::Open(bracket) => reader.open(bracket)?,
            Token::Close(bracket) => reader.close(bracket)?,
        }
    }
    reader.finish()
}

/// Cards in a row, and where in the text they are.
#[derive(Default)]
struct Run {
    cards: CardReader,
    start: usize,
    end: usize,
    /// How many brackets stand around its cards.
    depth: usize,
}

/// The words since the last card, label or bracket.
#[derive(Default)]
struct Words<'a> {
    first: &'a str,
    count: usize,
    has_prose: bool,
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    lists: Vec<List>,
    end_of_last_list: usize,
    run: Run,
    /// Whether a card would simply go on with the run, as nothing has come since its last.
    is_in_run: bool,
    words: Words<'a>,
    /// A number that is too large for a card, and stands where the length of the next run would.
    length: Option<usize>,
    brackets: Vec<u8>,
    /// How many items the run had at the last opening bracket.
    items_outside: usize,
    /// The first run that is too short for a round, and how many there are.
    short_run: Option<Run>,
    short_runs: usize,
}

impl<'a> Reader<'a> {
    fn add_word(&mut self, word: &'a str, kind: Word, tokens: &mut Tokens<'a>) -> Result<(), ListError> {
        let start = tokens.at - word.len();
        // As the 2 in "I get 2 chips", or in "Game 2:".
        let is_amid_words = self.words.has_prose && matches!(kind, Word::Card(_)) && tokens.is_before_words();
        match kind {
            Word::Filler => {}
            Word::Suit if self.words.count == 0 => self.run.cards.add(word, kind),
            Word::Card(_) | Word::Joined if !is_amid_words => {
                self.before_card(start)?;
                self.run.cards.add(word, kind);
                self.run.end = tokens.at;
            }
            Word::Prose if layout::heads_an_answer(word) => {
                self.leave_out_line_if_prose(start, tokens);
                self.words.has_prose = true;
                self.end_run()?;
            }
            _ => {
                self.is_in_run = false;
                let may_be_length = self.run.cards.items() == 0 && self.length.is_none();
                if may_be_length && let Some(length) = layout::length_at(self.text, start, word) {
                    self.length = Some(length);
                    return Ok(());
                }
                if self.words.count == 0 {
                    self.words.first = word;
                }
                self.words.count += 1;
                if kind == Word::Prose {
                    self.words.has_prose = true;
                    self.length = None;
                    self.leave_out_line_if_prose(start, tokens);
                }
            }
        }
        Ok(())
    }

    /// A line such as `Game 2` is a title or a remark as a whole, so its numbers join no run above or below it.
    fn leave_out_line_if_prose(&mut self, word_start: usize, tokens: &mut Tokens<'a>) {
        let Some(line) = layout::prose_line_at(self.text, word_start) else { return };
        let cards = &mut self.run.cards.ranks;
        cards.truncate(cards.len().saturating_sub(super::cards::count_cards(&self.text[line.start..word_start])));
        self.run.end = self.run.end.min(line.start);
        self.words.count = self.words.count.max(self.text[line.clone()].split_whitespace().count());
        tokens.at = line.end;
    }

    /// Decides whether the card that begins here goes on with the run, or begins another.
    fn before_card(&mut self, start: usize) -> Result<(), ListError> {
        let has_cards = !self.run.cards.ranks.is_empty();
        let is_set_apart = self.words.has_prose && (self.words.count > 1 || !has_cards);
        if is_set_apart || (has_cards && self.run.depth != self.brackets.len()) {
            let length = self.length.filter(|_| !has_cards);
            self.end_run()?;
            self.length = length;
        }
        self.take_words_as_mistake();
        if self.run.cards.ranks.is_empty() {
            self.run.start = start;
            self.run.depth = self.brackets.len();
        }
        self.is_in_run = true;
        Ok(())
    }

    fn take_words_as_mistake(&mut self) {
        let words = std::mem::take(&mut self.words);
        for _ in 0..words.count {
            self.run.cards.note_bad(words.first);
        }
    }

    fn open(&mut self, bracket: u8) -> Result<(), ListError> {
        if self.words.count > 0 {
            self.end_run()?;
        }
        self.is_in_run = false;
        self.items_outside = self.run.cards.items();
        self.brackets.push(bracket);
        Ok(())
    }

    fn close(&mut self, bracket: u8) -> Result<(), ListError> {
        self.is_in_run = false;
        let items = self.run.cards.items().saturating_sub(self.items_outside);
        let is_inside = self.run.depth == self.brackets.len();
        // A `)` alone may be part of a smiley.
        if self.brackets.pop().is_none() && bracket != b')' && items >= MIN_ROUND_CARDS {
            return Err(ListError::Unopened);
        }
        if self.words.count > 0 || items > MOST_IN_A_RECORD {
            return self.end_run();
        }
        self.run.cards.records += usize::from(is_inside && items > 0);
        self.items_outside = self.run.cards.items();
        Ok(())
    }

    fn end_run(&mut self) -> Result<(), ListError> {
        if self.words.has_prose {
            self.words = Words::default();
        }
        self.take_words_as_mistake();
        self.is_in_run = false;
        self.items_outside = 0;
        let length = self.length.take();
        let run = std::mem::take(&mut self.run);
        let is_long = run.cards.items() >= MIN_ROUND_CARDS;
        // One card among marks, as in `i = 0; i < 8; i++`, is a stray number.
        if is_long && run.cards.ranks.len() > 1 {
            return self.keep(run, length);
        }
        if is_long || !run.cards.ranks.is_empty() {
            self.short_runs += 1;
            self.short_run.get_or_insert(run);
        }
        Ok(())
    }

    fn keep(&mut self, run: Run, length: Option<usize>) -> Result<(), ListError> {
        let before = self.text.get(self.end_of_last_list..run.start).unwrap_or_default();
        let before = before.trim_end().strip_suffix(&length.unwrap_or(0).to_string()).unwrap_or(before);
        self.end_of_last_list = self.end_of_last_list.max(run.end);
        let list = run.cards.finish().and_then(|cards| {
            let list = List { cards, notes: note_of_left_out(before).into_iter().collect() };
            layout::check(list, self.text.get(run.start..run.end).unwrap_or_default(), length, run.depth > 0)
        });
        keep(&mut self.lists, list)
    }

    fn finish(mut self) -> Result<Vec<List>, ListError> {
        self.end_run()?;
        match self.short_run.take() {
            _ if !self.lists.is_empty() => {}
            _ if self.text.contains(char::REPLACEMENT_CHARACTER) => return Err(TableError::NotText.into()),
            Some(only) if self.short_runs == 1 => self.keep(only, None)?,
            _ if self.short_runs > 1 || super::cards::count_cards(self.text) >= MIN_ROUND_CARDS => {
                return Err(ListError::Scattered);
            }
            _ => return Err(ListError::NoCards),
        }
        if self.brackets.iter().any(|bracket| b"[{".contains(bracket)) {
            return Err(ListError::Unclosed);
        }
        if let Some(last) = self.lists.last_mut() {
            last.notes.extend(note_of_left_out(&self.text[self.end_of_last_list..]));
        }
        Ok(self.lists)
    }
}

/// A note of the text beside a list, if it has words or numbers. The suit of the list's first or last card is none.
fn note_of_left_out(text: &str) -> Option<Note> {
    let words = text.trim_matches(|letter: char| letter.is_whitespace() || "[]{}()`\"',;:=|*_".contains(letter));
    let has_words = words.contains(|letter: char| letter.is_alphanumeric() || letter == char::REPLACEMENT_CHARACTER);
    (has_words && Word::of(words) != Word::Suit).then(|| Note::LeftOut(text::excerpt(words)))
}
