//! A page of a history or a log.

use crate::store::{Cursor, EntryId};

/// Lines on one page.
pub const PAGE: usize = 10;

/// Some lines, and where the pages beside them begin.
#[derive(Clone, Debug)]
pub struct Page<T> {
    /// The newest first.
    pub lines: Vec<T>,
    pub newer: Option<Cursor>,
    pub older: Option<Cursor>,
}

impl<T> Page<T> {
    /// How many lines to read. The extra line tells whether another page follows.
    pub(crate) const TO_READ: usize = PAGE + 1;

    /// Makes a page from lines that were read with the one nearest the cursor first.
    pub(crate) fn of(mut lines: Vec<T>, cursor: Cursor, id: impl Fn(&T) -> EntryId) -> Self {
        let has_more = lines.len() > PAGE;
        lines.truncate(PAGE);
        let (has_newer, has_older) = match cursor {
            Cursor::Before(_) => (cursor != Cursor::NEWEST, has_more),
            Cursor::After(_) => {
                lines.reverse();
                (has_more, true)
            }
        };
        let newer = if has_newer { lines.first().map(&id).map(Cursor::After) } else { None };
        let older = if has_older { lines.last().map(&id).map(Cursor::Before) } else { None };
        Self { lines, newer, older }
    }
}
