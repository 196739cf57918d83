//! Discord's size limits. Lengths are in UTF-16 units, which is the stricter way to count characters.

pub const TITLE: usize = 256;
pub const DESCRIPTION: usize = 4_096;
pub const FIELDS: usize = 25;
pub const FIELD_NAME: usize = 256;
pub const FIELD_VALUE: usize = 1_024;
pub const FOOTER: usize = 2_048;
/// The title, the description, the fields and the footer together.
pub const EMBED: usize = 6_000;
pub const ALT_TEXT: usize = 1_024;
pub const BUTTON_LABEL: usize = 80;
pub const BUTTONS_PER_ROW: usize = 5;
pub const ROWS: usize = 5;
/// Suggestions in one autocomplete list, and the length of each.
pub const CHOICES: usize = 25;
pub const CHOICE: usize = 100;
/// Bytes in one request, whatever a server allows a single file.
pub const REQUEST_BYTES: usize = 25 << 20;

/// The text's length, as the limits count it.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Cuts a text that is too long, and ends it with `…`.
pub(super) fn shorten(text: &mut String, limit: usize) {
    // No text has more UTF-16 units than bytes, so most need no counting.
    if text.len() <= limit || length(text) <= limit {
        return;
    }
    let mut length_so_far = 0;
    let leaves_room_for_the_mark = |letter: &char| {
        length_so_far += letter.len_utf16();
        length_so_far < limit
    };
    *text = text.chars().take_while(leaves_room_for_the_mark).chain(['…']).collect();
}
