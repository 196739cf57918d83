//! Lists as plain lines: titles, then perhaps a label and a count, then cards.

use super::cards::{Cards, refusal};
use super::tokens::{Token, Tokens, census, has_any, has_word, lines};
use super::word::{Word, card_column};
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
    if is_numbered(body) {
        return Err(ListError::Columns);
    }
    let title = lines(titles).map(|(_, line)| line.trim()).filter(|line| has_word(line)).last();
    let labelled = has_any(body, *b":==");
    let lines_matter = labelled || has_any(body, *b".,;") || has_any(body, *b")-+");
    let mut draft = Draft::default();
    draft.notes.extend(title.map(|title| Note::Title(text::excerpt(title))));
    let mut rest = lines(body);
    while let Some((start, mut line)) = rest.next() {
        if draft.begun && !lines_matter {
            draft.cards.read(&body[start..]).map_err(|error| error.after(lists))?;
            break;
        }
        if let Some((label, cards)) = split_number(line).or_else(|| labelled.then(|| split_label(line)).flatten()) {
            // Numbers in front of single cards only number them.
            let begins_list = split_number(line).is_none() || census(cards).cards >= ROUND;
            if begins_list && draft.begun {
                let next = Draft { too_short: Some(draft.cards.refuse(label.trim()).after(lists)), ..Draft::default() };
                std::mem::replace(&mut draft, next).finish(lists)?;
            }
            line = cards;
        }
        line = without_bullet(line);
        if !draft.begun {
            line = draft.begin(line, rest.clone().map(|(_, line)| line));
        }
        draft.cards.read(line).map_err(|error| error.after(lists))?;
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

    fn finish(self, lists: &mut Vec<List>) -> Result<(), ListError> {
        let Self { count, cards, mut notes, too_short, .. } = self;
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
        }
        match too_short {
            Some(stray) if cards.len() < ROUND => Err(stray),
            _ if cards.is_empty() => Ok(()),
            _ => keep(lists, List { cards, notes }),
        }
    }
}

fn is_header(line: &str) -> bool {
    card_column(line.trim_matches(|c: char| c.is_ascii_whitespace() || "\",;|".contains(c))).is_some()
}

/// Prose or decoration above the cards.
pub(super) fn is_title(line: &str) -> bool {
    let whole = census(line);
    if let Some((label, rest)) = split_label(line) {
        let rest = census(rest);
        let enough = if card_column(text::bare(label)).is_some() { 1 } else { 2 };
        if rest.cards >= enough && rest.prose + rest.others == 0 {
            return false;
        }
    }
    let no_number = whole.cards == 0 && !line.contains(char::is_alphanumeric);
    !has_word(line) || whole.is_prose() || no_number && text::is_rule(line.trim_start_matches('#'))
}

/// `Game 2: 1 4 10` or `cards = 1 4 10`, as the label and the rest.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let mut tokens = Tokens::new(line);
    let mut last = None;
    for _ in 0..100 {
        match tokens.next() {
            Some(Token::Colon) => last = Some(tokens.at),
            Some(_) => {}
            None => break,
        }
    }
    let (label, rest) = (&line[..last? - 1], &line[last?..]);
    let found = census(label);
    (found.is_prose() || found.cards == 0 && found.others <= 1 || label.trim() == "a").then_some((label, rest))
}

/// `3. K`, `3) K` or `3: K`. Not `3. 4. 10.`, which is how NumPy prints numbers.
#[inline(always)]
fn split_number(line: &str) -> Option<(&str, &str)> {
    let digits = line.bytes().take_while(|b| b.is_ascii_digit() | (*b == b' ')).take(12).count();
    let (number, rest) = line.split_at(digits);
    match rest.as_bytes() {
        [mark @ (b'.' | b')' | b':'), b' ' | b'\t', ..] if number.trim_start().parse::<u64>().is_ok() => {
            let next = rest[1..].split_whitespace().next()?;
            (*mark != b'.' || !next.ends_with('.')).then_some((number, &rest[1..]))
        }
        _ => None,
    }
}

#[inline(always)]
fn without_bullet(line: &str) -> &str {
    if line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return line;
    }
    let marks = ["- ", "+ ", "-# "];
    marks.iter().find_map(|mark| line.trim_start().strip_prefix(mark)).unwrap_or(line)
}

/// Rows of two numbers whose first counts up are a numbered table, not twice as many cards.
pub(super) fn is_numbered(body: &str) -> bool {
    let rows = lines(body).map(|(_, line)| line).filter(|line| has_word(line)).take(ROUND);
    let numbers = rows.map(|line| {
        let first = Tokens::new(line).next_word()?;
        let found = census(line);
        let two = found.cards + usize::from(!matches!(Word::of(first), Word::Card(_))) == 2;
        first.parse::<usize>().ok().filter(|_| two && split_number(line).is_none())
    });
    matches!(numbers.collect::<Option<Vec<_>>>().as_deref(), Some([0, 1, 2, 3] | [1, 2, 3, 4]))
}
