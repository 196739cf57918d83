//! What people save or type, as plain text.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

/// The parts of Korean syllables, as macOS may save them.
const JAMO: RangeInclusive<char> = '\u{1100}'..='\u{11ff}';
/// How far each full-width form lies from its ASCII character.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;
const EXCERPT_CHARACTERS: usize = 40;
const BEGINNING_BYTES: usize = 2_000;
/// Discord's ids have this many digits, or more.
pub(super) const ID_DIGITS: usize = 17;

/// Decodes UTF-8, or the encoding that a byte-order mark names. Bytes that do not decode become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Replaces full-width and typographic characters with ASCII, and removes invisible characters.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let is_jamo = |c: char| JAMO.contains(&c);
    let stays = |c: char| plain(c) == Some(c) && !is_jamo(c);
    if text.is_ascii() || text.chars().all(stays) {
        return Cow::Borrowed(text);
    }
    let folded = text.chars().filter_map(plain);
    // Putting syllables together is slow, so it is done only where they are in parts.
    Cow::Owned(if text.contains(is_jamo) { folded.nfc().collect() } else { folded.collect() })
}

/// The character's ASCII form if it has one, and else the character itself. `None` if it is invisible.
#[inline(always)]
fn plain(c: char) -> Option<char> {
    Some(match c {
        '\0'..='\x7f' | '가'..='힣' => c,
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET)?,
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => return None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '‘' | '’' | '“' | '”' | '„' | '«' | '»' => '"',
        '「' | '『' | '【' | '〔' | '〈' | '《' | '⟨' => '[',
        '」' | '』' | '】' | '〕' | '〉' | '》' | '⟩' => ']',
        '、' | '·' | 'ㆍ' => ',',
        '−' | '–' | '—' | '•' => '-',
        '。' => '.',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// Shortens a user's text and blanks its control characters, so that a message can quote it.
pub fn excerpt(word: &str) -> String {
    let mut shown: String =
        word.chars().take(EXCERPT_CHARACTERS).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if word.chars().nth(EXCERPT_CHARACTERS).is_some() {
        shown.push('…');
    }
    shown
}

/// Enough of a text to show its layout.
pub(super) fn beginning(text: &str) -> &str {
    &text[..text.floor_char_boundary(BEGINNING_BYTES)]
}

/// The text with no spaces beside this mark, so that `2 - 3` is one word.
pub(super) fn without_spaces_around(text: &str, mark: char) -> String {
    let parts: Vec<&str> = text.split(mark).map(str::trim).collect();
    parts.join(&mark.to_string())
}

/// A cell without the padding, quotes or markup around it.
pub fn trim_cell(cell: &str) -> &str {
    cell.trim_matches([' ', '\t', '"', '\'', '`', '*', '_'])
}

/// Whether the text is as many digits as a Discord id has, and nothing else.
pub(super) fn is_id(text: &str) -> bool {
    text.len() >= ID_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit())
}
