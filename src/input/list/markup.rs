//! Discord's markup in a list: codes for suits, and text that is struck through.

use std::borrow::Cow;

use crate::analysis::Note;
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
