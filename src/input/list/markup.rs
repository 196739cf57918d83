//! Markup in a list: Discord's codes for suits, text that is struck through, and numbering.

use std::borrow::Cow;

use super::cards::count_cards;
use crate::analysis::{MIN_ROUND_CARDS, Note};
use crate::input::text;

const SUIT_CODES: [(&str, &str); 4] = [(":spades:", "♠"), (":hearts:", "♥"), (":diamonds:", "♦"), (":clubs:", "♣")];

/// Turns the codes into their symbols, and leaves out what is struck through, with a note of it.
pub(super) fn without_markup(text: &str) -> (Cow<'_, str>, Option<Note>) {
    let mut text = Cow::Borrowed(text);
    // One quick scan of a long file shows that it has neither suit codes nor struck-through text.
    if memchr::memchr2(b':', b'~', text.as_bytes()).is_none() {
        return (text, None);
    }
    for (code, symbol) in SUIT_CODES {
        if text.contains(code) {
            text = text.replace(code, symbol).into();
        }
    }

    let parts: Vec<&str> = text.split("~~").collect();
    let marks = parts.len() - 1;
    if marks == 0 || !marks.is_multiple_of(2) {
        return (text, None);
    }
    let kept: Vec<&str> = parts.iter().copied().step_by(2).collect();
    let struck_out: Vec<&str> = parts.iter().copied().skip(1).step_by(2).collect();
    let note = Note::StruckOut(text::excerpt(&struck_out.join(" ")));
    (kept.join(" ").into(), Some(note))
}

/// Leaves out the numbers of `1. Q 2. 7` or `1) Q`. If they number whole lists, each becomes a label.
pub(super) fn without_numbering(text: &str) -> Cow<'_, str> {
    let mut offset = 0;
    for line in text::beginning(text).split_inclusive('\n') {
        let indent = line.len() - line.trim_start().len();
        // NumPy prints numbers as `1. 4. 10.`
        if let [b'1', mark @ (b'.' | b')' | b':'), b' ' | b'\t', ..] = line.as_bytes()[indent..]
            && !line.split_whitespace().nth(1).is_some_and(|word| word.ends_with('.'))
        {
            let (above, numbered) = text.split_at(offset + indent);
            return (above.to_owned() + &without_numbers(&numbered[2..], char::from(mark))).into();
        }
        offset += line.len();
    }
    text.into()
}

/// `rest` is what follows the first number and its mark.
fn without_numbers(mut rest: &str, mark: char) -> String {
    let mut parts = String::new();
    for number in 2_usize.. {
        let marker = format!("{number}{mark}");
        let stands_alone = |&(at, _): &(usize, &str)| {
            rest[..at].ends_with(char::is_whitespace) && rest[at + marker.len()..].starts_with([' ', '\t'])
        };
        let found = rest.match_indices(&marker).find(stands_alone);
        let item = &rest[..found.map_or(rest.len(), |(at, _)| at)];
        parts.extend([if count_cards(item) >= MIN_ROUND_CARDS { ":" } else { " " }, item]);
        let Some((at, _)) = found else { break };
        rest = &rest[at + marker.len()..];
    }
    parts
}
