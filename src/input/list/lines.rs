//! Lists as plain lines: titles, then perhaps a label and a count, then cards.

use super::ListError;
use super::edges::split_words_after;
use super::open_list::OpenList;
use super::shape::{
    NEAR_TOP, is_header, is_numbered, is_title, split_answer, split_label, split_number, split_numbering,
    without_bullet,
};
use super::tokens::{has_any, has_word, lines};
use super::word_counts::count_words;
use crate::analysis::{List, MIN_ROUND_CARDS, Note};
use crate::input::text;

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
    let mut list = OpenList::default();
    if let Some(title) = title {
        list.notes.push(Note::Title(text::excerpt(title)));
    }
    if let Some(answer) = answer {
        list.notes.push(Note::Answer(text::excerpt(answer)));
    }
    read_body(body, list, lists)?;
    if !words_after.is_empty()
        && let Some(last) = lists.last_mut()
    {
        last.notes.push(Note::Skipped(text::excerpt(words_after.trim())));
    }
    if title.is_some_and(|title| may_be_a_lost_card(title, lists)) {
        return Err(ListError::NotUtf8);
    }
    Ok(())
}

/// The offset of the first line that is not a title.
fn start_of_cards(text: &str) -> Option<usize> {
    let mut below_header = false;
    for (start, line) in lines(text) {
        // Below a header that says "card", a stray word is a bad card and not a title.
        let is_stray_word = below_header && has_word(line) && !text::is_divider(line) && !is_header(line);
        if is_stray_word || !is_title(line) {
            return Some(start);
        }
        below_header |= is_header(line);
    }
    None
}

/// Whether the title may really be a card: the Korean name of an ace or a face card, in an encoding that is not UTF-8.
/// That is suspected if the title is one undecodable word, and the lists have only the cards 2 to 10.
fn may_be_a_lost_card(title: &str, lists: &[List]) -> bool {
    let is_one_unreadable_word = title.contains(char::REPLACEMENT_CHARACTER) && count_words(title).prose == 1;
    let has_numbers_only = |list: &List| list.cards.iter().all(|rank| (2..=10).contains(&rank.number()));
    is_one_unreadable_word && lists.iter().all(has_numbers_only)
}

fn read_body(body: &str, mut list: OpenList, lists: &mut Vec<List>) -> Result<(), ListError> {
    let has_labels = body.contains(':') || body.contains('=');
    // Line breaks matter if a line may begin with a label, a number or a bullet, or may end with a comma.
    let lines_matter = has_labels || has_any(body, *b".,;") || has_any(body, *b")-+");
    let mut rest = lines(body).enumerate();
    while let Some((index, (start, line))) = rest.next() {
        // The rest of a long and plain file is read in one go.
        if index > NEAR_TOP && list.has_begun && !lines_matter {
            list.cards.read(&body[start..]).map_err(|error| error.after(lists))?;
            break;
        }
        let cards = match ListLine::of(line, has_labels) {
            ListLine::Plain => line,
            ListLine::Labelled { label, cards } => {
                if list.has_begun {
                    list = list.finish_at_label(label, lists)?;
                }
                cards
            }
            ListLine::NumberedCards(cards) => {
                list.has_begun = true;
                for card in cards {
                    list.cards.read(card).map_err(|error| error.after(lists))?;
                }
                continue;
            }
        };
        let mut cards = without_bullet(cards);
        if !list.has_begun {
            let later_lines = rest.clone().map(|(_, (_, line))| line);
            cards = list.begin(cards, later_lines);
        }
        let after_gap = index <= NEAR_TOP && ends_with_empty_line(&body[..start]);
        list.read_line(cards, after_gap).map_err(|error| error.after(lists))?;
    }
    list.finish(lists)
}

fn ends_with_empty_line(text: &str) -> bool {
    text.ends_with("\n\n") || text.ends_with("\n\r\n")
}

/// What stands before a line's cards.
enum ListLine<'a> {
    Plain,
    /// As in `1. Q 2. 7`. Numbers in front of single cards only number them.
    NumberedCards(Vec<&'a str>),
    /// As in `Game 2: 1 4 10 6`, or `2) 1 4 10 6`.
    Labelled {
        label: &'a str,
        cards: &'a str,
    },
}

impl<'a> ListLine<'a> {
    #[inline(always)]
    fn of(line: &'a str, may_have_label: bool) -> Self {
        if let Some((number, rest)) = split_number(line) {
            let parts = split_numbering(line, number, rest);
            let numbers_a_whole_list = count_words(parts[0]).cards >= MIN_ROUND_CARDS;
            if numbers_a_whole_list {
                return Self::Labelled { label: number, cards: rest };
            }
            return Self::NumberedCards(parts);
        }
        if may_have_label && let Some((label, cards)) = split_label(line) {
            return Self::Labelled { label, cards };
        }
        Self::Plain
    }
}
