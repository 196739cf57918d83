//! Lists as plain lines: titles, then perhaps a label and a count, then cards.

use super::cards::{Cards, refusal};
use super::edges::{split_words_after, split_words_before};
use super::shape::{
    NEAR_TOP, is_header, is_numbered, is_title, split_answer, split_label, split_number, split_numbering,
    without_bullet,
};
use super::tokens::{Tokens, census, has_any, has_word, lines};
use super::word::card_column;
use super::{List, ListError, Note, ROUND, keep};
use crate::analysis::text;
use crate::rules::Rank;

/// Adds each list in the text to `lists`. A label such as `Game 2:` begins a new one.
pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<(), ListError> {
    let Some(start) = start_of_cards(text) else { return Ok(()) };
    let (titles, body) = text.split_at(start);
    let (body, answer) = split_answer(body);
    let (body, words_after) = split_words_after(body);
    if is_numbered(body) {
        return Err(ListError::Columns);
    }
    let title = lines(titles).map(|(_, line)| line.trim()).filter(|line| has_word(line)).last();
    let mut draft = Draft::default();
    draft.notes.extend(title.map(|title| Note::Title(text::excerpt(title))));
    draft.notes.extend(answer.map(|line| Note::Answer(text::excerpt(line))));
    read_body(body, draft, lists)?;
    if let Some(last) = lists.last_mut().filter(|_| !words_after.is_empty()) {
        last.notes.push(Note::Skipped(text::excerpt(words_after.trim())));
    }
    if title.is_some_and(|title| may_be_a_lost_card(title, lists)) {
        return Err(ListError::NotUtf8);
    }
    Ok(())
}

/// The offset of the first line that is no title.
fn start_of_cards(text: &str) -> Option<usize> {
    let mut below_header = false;
    for (start, line) in lines(text) {
        // Below a header that says "card", a stray word is a bad card and no title.
        let is_stray_word = below_header && has_word(line) && !text::is_rule(line) && !is_header(line);
        if is_stray_word || !is_title(line) {
            return Some(start);
        }
        below_header |= is_header(line);
    }
    None
}

/// One unreadable word above a list with no ace or face card may be the first of those, in Korean.
fn may_be_a_lost_card(title: &str, lists: &[List]) -> bool {
    let is_one_unreadable_word = title.contains(char::REPLACEMENT_CHARACTER) && census(title).prose == 1;
    let has_numbers_only = |list: &List| list.cards.iter().all(|rank| (2..=10).contains(&rank.number()));
    is_one_unreadable_word && lists.iter().all(has_numbers_only)
}

fn read_body(body: &str, mut draft: Draft, lists: &mut Vec<List>) -> Result<(), ListError> {
    let has_labels = body.contains(':') || body.contains('=');
    // Numbers and bullets begin lines, and a comma at a line's end is no missing card.
    let lines_matter = has_labels || has_any(body, *b".,;") || has_any(body, *b")-+");
    let mut rest = lines(body).enumerate();
    while let Some((index, (start, line))) = rest.next() {
        // The rest of a long and plain file is read in one go.
        if index > NEAR_TOP && draft.begun && !lines_matter {
            draft.cards.read(&body[start..]).map_err(|error| error.after(lists))?;
            break;
        }
        let mut cards = line;
        match Line::of(line, has_labels) {
            Line::Plain => {}
            Line::NumberedCards(singles) => {
                draft.begun = true;
                singles.into_iter().try_for_each(|card| draft.cards.read(card)).map_err(|error| error.after(lists))?;
                continue;
            }
            Line::Labelled { label, rest } => {
                cards = rest;
                if draft.begun {
                    let label_as_stray_word = Some(draft.cards.refuse(label.trim()).after(lists));
                    draft.finish(lists)?;
                    draft = Draft { label_as_stray_word, ..Draft::default() };
                }
            }
        }
        cards = without_bullet(cards);
        if !draft.begun {
            cards = draft.begin(cards, rest.clone().map(|(_, (_, line))| line));
        }
        let after_gap = index <= NEAR_TOP && ["\n\n", "\n\r\n"].iter().any(|gap| body[..start].ends_with(gap));
        draft.read_line(cards, after_gap).map_err(|error| error.after(lists))?;
    }
    draft.finish(lists)
}

/// Whether every other number is 1 to 4, as in a deck that is saved as a suit and a rank for each card.
fn alternates_with_suits(cards: &[Rank]) -> bool {
    let numbers = |first: usize| cards[first..].iter().step_by(2).map(|rank| rank.number());
    let are_suits = |first| {
        numbers(first).all(|number| number <= 4) && (1..=4).all(|suit| numbers(first).any(|number| number == suit))
    };
    cards.len() >= 5 * ROUND && (are_suits(0) != are_suits(1))
}

/// What stands before a line's cards.
enum Line<'a> {
    Plain,
    /// As in `1. Q 2. 7`. Numbers in front of single cards only number them.
    NumberedCards(Vec<&'a str>),
    /// As in `Game 2: 1 4 10 6`, or `2) 1 4 10 6`.
    Labelled {
        label: &'a str,
        rest: &'a str,
    },
}

impl<'a> Line<'a> {
    #[inline(always)]
    fn of(line: &'a str, may_have_label: bool) -> Self {
        if let Some((number, rest)) = split_number(line) {
            let parts = split_numbering(line, number, rest);
            let is_whole_list = census(parts[0]).cards >= ROUND;
            return if is_whole_list { Self::Labelled { label: number, rest } } else { Self::NumberedCards(parts) };
        }
        if may_have_label && let Some((label, rest)) = split_label(line) {
            return Self::Labelled { label, rest };
        }
        Self::Plain
    }
}

/// A number that may be the list's length.
struct Count {
    says: usize,
    /// Whether it has its line to itself.
    alone: bool,
}

/// A list that is being read.
#[derive(Default)]
struct Draft {
    /// Whether a line with a word has been read.
    begun: bool,
    count: Option<Count>,
    /// The cards on the last line that had any.
    last_line: usize,
    cards: Cards,
    notes: Vec<Note>,
    /// A label begins a new list only if a round's worth of cards follows. Else it is a stray word in the last one.
    label_as_stray_word: Option<ListError>,
}

impl Draft {
    /// Takes a count, plain words or the word "cards" off the list's first line.
    fn begin<'a>(&mut self, line: &'a str, mut later: impl Iterator<Item = &'a str>) -> &'a str {
        let mut tokens = Tokens::new(line);
        let Some(word) = tokens.next_word() else { return "" };
        let after = &line[tokens.at..];
        if card_column(word).is_some() {
            self.begun = has_word(after);
            if split_words_before(after).0.is_empty() {
                return after;
            }
        }
        self.begun = has_word(line);
        if let (words, cards) = split_words_before(line)
            && !words.is_empty()
        {
            self.notes.push(Note::Skipped(text::excerpt(words.trim())));
            return cards;
        }
        let Some(says) = word.parse().ok().filter(|_| word.starts_with(|c: char| ('1'..='9').contains(&c))) else {
            return line;
        };
        let alone = !has_word(after);
        let heads_a_line_of_cards =
            alone && later.find(|line| has_word(line)).is_some_and(|line| census(line).cards > 1);
        if says > 13 || heads_a_line_of_cards {
            self.count = Some(Count { says, alone });
            return after;
        }
        line
    }

    #[inline(always)]
    fn read_line(&mut self, line: &str, after_gap: bool) -> Result<(), ListError> {
        let before = self.cards.len();
        // A card that stood alone on the last line, and may have been the length of this one.
        let lone = self.cards.last().filter(|_| self.last_line == 1);
        self.cards.read(line)?;
        let added = self.cards.len() - before;
        if added >= ROUND && lone.is_some_and(|lone| usize::from(lone.number()) == added) {
            return Err(ListError::CardOrCount { position: before });
        }
        if added > 0 {
            if after_gap && self.last_line >= ROUND && !self.notes.contains(&Note::Joined) {
                self.notes.push(Note::Joined);
            }
            self.last_line = added;
        }
        Ok(())
    }

    fn finish(self, lists: &mut Vec<List>) -> Result<(), ListError> {
        let Self { count, cards, mut notes, label_as_stray_word, last_line, .. } = self;
        let mut cards = cards.finish().map_err(|error| error.after(lists))?;
        if let Some(Count { says, alone }) = count {
            match u8::try_from(says).ok().and_then(Rank::new) {
                _ if says == cards.len() => notes.push(Note::Count(says)),
                Some(rank) => {
                    cards.insert(0, rank);
                    notes.push(Note::NotCount(says));
                }
                None if alone => return Err(ListError::WrongCount { says, has: cards.len() }.after(lists)),
                None => return Err(refusal(0, &says.to_string()).after(lists)),
            }
        } else if last_line == 1 && cards.len() > ROUND && usize::from(cards[0].number()) == cards.len() - 1 {
            notes.push(Note::NotCount(cards.len() - 1));
        }
        match label_as_stray_word {
            _ if alternates_with_suits(&cards) => Err(ListError::MayBeSuits.after(lists)),
            Some(stray) if cards.len() < ROUND => Err(stray),
            _ if cards.is_empty() => Ok(()),
            _ => keep(lists, List { cards, notes }),
        }
    }
}
