//! Lists as plain lines: titles, then perhaps a label and a count, then cards.

use super::cards::{Cards, refusal};
use super::shape::{
    NEAR_TOP, is_header, is_numbered, is_title, split_answer, split_label, split_number, split_numbering,
    without_bullet,
};
use super::tokens::{Tokens, census, has_any, has_word, lines};
use super::word::card_column;
use super::{List, ListError, Note, ROUND, keep};
use crate::analysis::text;
use crate::rules::Rank;

pub(super) fn read(text: &str, lists: &mut Vec<List>) -> Result<(), ListError> {
    // Below a header that says "card", a stray word is a bad card and no title.
    let mut headed = false;
    let is_body = |&(_, line): &(usize, &str)| {
        let body = !is_title(line) || headed && !text::is_rule(line) && has_word(line) && !is_header(line);
        headed |= is_header(line);
        body
    };
    let Some((start, _)) = lines(text).find(is_body) else { return Ok(()) };
    let (titles, body) = text.split_at(start);
    let (body, answer) = split_answer(body);
    if is_numbered(body) {
        return Err(ListError::Columns);
    }
    let title = lines(titles).map(|(_, line)| line.trim()).filter(|line| has_word(line)).last();
    let labelled = has_any(body, *b":==");
    let lines_matter = labelled || has_any(body, *b".,;") || has_any(body, *b")-+");
    let mut draft = Draft::default();
    draft.notes.extend(title.map(|title| Note::Title(text::excerpt(title))));
    draft.notes.extend(answer.map(|line| Note::Answer(text::excerpt(line))));
    let mut rest = lines(body).enumerate();
    while let Some((place, (start, line))) = rest.next() {
        if place > NEAR_TOP && draft.begun && !lines_matter {
            draft.cards.read(&body[start..]).map_err(|error| error.after(lists))?;
            break;
        }
        let number = split_number(line);
        let (label, mut cards) = number.or_else(|| labelled.then(|| split_label(line)).flatten()).unwrap_or(("", line));
        // Numbers in front of single cards only number them.
        let singles =
            number.map(|_| split_numbering(line, label, cards)).filter(|parts| census(parts[0]).cards < ROUND);
        if let Some(singles) = singles {
            draft.begun = true;
            singles.into_iter().try_for_each(|card| draft.cards.read(card)).map_err(|error| error.after(lists))?;
            continue;
        }
        if cards.len() < line.len() && draft.begun {
            let next = Draft { too_short: Some(draft.cards.refuse(label.trim()).after(lists)), ..Draft::default() };
            std::mem::replace(&mut draft, next).finish(lists)?;
        }
        cards = without_bullet(cards);
        if !draft.begun {
            cards = draft.begin(cards, rest.clone().map(|(_, (_, line))| line));
        }
        let after_gap = place <= NEAR_TOP && ["\n\n", "\n\r\n"].iter().any(|gap| body[..start].ends_with(gap));
        draft.read_line(cards, after_gap).map_err(|error| error.after(lists))?;
    }
    draft.finish(lists)?;
    // An unreadable word over a list with no ace or face card may be the first of them, in Korean.
    let unreadable = title.is_some_and(|title| title.contains(char::REPLACEMENT_CHARACTER) && census(title).prose == 1);
    let numbers_only = |list: &List| list.cards.iter().all(|rank| (2..=10).contains(&rank.number()));
    if unreadable && lists.iter().all(numbers_only) { Err(ListError::NotUtf8) } else { Ok(()) }
}

/// A number that may be the list's length.
struct Count {
    says: usize,
    alone: bool,
}

#[derive(Default)]
struct Draft {
    begun: bool,
    count: Option<Count>,
    /// The cards on the last line that had any.
    last_line: usize,
    cards: Cards,
    notes: Vec<Note>,
    /// A label begins a new list only if a round's worth of cards follows. Else it is a stray word in the last one.
    too_short: Option<ListError>,
}

impl Draft {
    /// Takes a count, or the word "cards", off the list's first line.
    fn begin<'a>(&mut self, line: &'a str, mut later: impl Iterator<Item = &'a str>) -> &'a str {
        let mut tokens = Tokens::new(line);
        let Some(word) = tokens.next_word() else { return "" };
        let after = &line[tokens.at..];
        if card_column(word).is_some() {
            self.begun = has_word(after);
            return after;
        }
        self.begun = has_word(line);
        let Some(says) = word.parse().ok().filter(|_| word.starts_with(|c: char| ('1'..='9').contains(&c))) else {
            return line;
        };
        let alone = !has_word(after);
        if says > 13 || alone && later.find(|line| has_word(line)).is_some_and(|line| census(line).cards > 1) {
            self.count = Some(Count { says, alone });
            return after;
        }
        line
    }

    #[inline(always)]
    fn read_line(&mut self, line: &str, after_gap: bool) -> Result<(), ListError> {
        let (before, lone) = (self.cards.len(), self.cards.last().filter(|_| self.last_line == 1));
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
        let Self { count, cards, mut notes, too_short, last_line, .. } = self;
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
        match too_short {
            Some(stray) if cards.len() < ROUND => Err(stray),
            _ if cards.is_empty() => Ok(()),
            _ => keep(lists, List { cards, notes }),
        }
    }
}
