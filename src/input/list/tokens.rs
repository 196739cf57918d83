//! Cutting text into words, commas and brackets.

use super::headings::names_cards;
use super::word::Word;

/// A word, or a mark that matters. Each bracket comes with its byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Comma,
    Colon,
    Open(u8),
    Close(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter,
    /// Space, quotes and markup.
    Blank,
    Comma,
    Open,
    Close,
    /// `:` or `=`. A `:` between digits, as in `10:30`, is part of the word.
    Colon,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Letter; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b' ' | b'\t'..=b'\r' | 0x1a | b'"' | b'\'' | b'`' | b'*' | b'_' | b'|' => Class::Blank,
            b',' | b';' => Class::Comma,
            b'(' | b'[' | b'{' | b'<' => Class::Open,
            b')' | b']' | b'}' | b'>' => Class::Close,
            b':' | b'=' => Class::Colon,
            _ => Class::Letter,
        };
        byte += 1;
    }
    classes
};

/// The tokens of a text, from its start.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    /// The offset just past the last token.
    pub at: usize,
}

impl<'a> Tokens<'a> {
    /// Begins at the first byte.
    pub const fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The next word that is not a filler, such as "of".
    pub fn next_word(&mut self) -> Option<&'a str> {
        self.find_map(|token| match token {
            Token::Word(word) if Word::of(word) != Word::Filler => Some(word),
            _ => None,
        })
    }

    /// The next token, if it is a word that spells a rank out, as "queen" does.
    #[cold]
    pub fn next_if_rank_name(mut self) -> Option<&'a str> {
        let Some(Token::Word(word)) = self.next() else { return None };
        let is_spelled_out = word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        (is_spelled_out && matches!(Word::of(word), Word::Card(_))).then_some(word)
    }

    /// Whether the word just read is a record's key, as in `{"rank": "Q", "suit": "hearts"}`. If so, skips its colon.
    pub fn take_key(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let may_be_key = names_cards(word) || word.eq_ignore_ascii_case("suit");
        let is_key = may_be_key && ahead.next() == Some(Token::Colon);
        if is_key {
            self.at = ahead.at;
        }
        is_key
    }

    #[inline(always)]
    fn class(&self, at: usize) -> Class {
        self.text.as_bytes().get(at).map_or(Class::Blank, |&byte| CLASSES[usize::from(byte)])
    }

    /// Whether the word that is being read goes on at this offset.
    #[inline(always)]
    fn word_goes_on(&self, at: usize) -> bool {
        match self.class(at) {
            Class::Letter => true,
            Class::Colon => self.is_colon_between_digits(at),
            Class::Blank | Class::Comma | Class::Open | Class::Close => false,
        }
    }

    #[cold]
    fn is_colon_between_digits(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        bytes[at] == b':' && is_digit(at.wrapping_sub(1)) && is_digit(at + 1)
    }

    /// Reads the rest of the word whose first byte has just been read.
    #[inline(always)]
    fn finish_word(&mut self) -> Token<'a> {
        let start = self.at - 1;
        // Most words have one letter or two. Stepping over the second without a branch saves a misprediction.
        self.at += usize::from(self.class(self.at) == Class::Letter);
        while self.word_goes_on(self.at) {
            self.at += 1;
        }
        Token::Word(&self.text[start..self.at])
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let byte = *self.text.as_bytes().get(self.at)?;
            let class = CLASSES[usize::from(byte)];
            self.at += 1;
            // Half of the bytes are blanks. Testing for them first is quicker than the `match` below.
            if class == Class::Blank {
                continue;
            }
            return Some(match class {
                Class::Letter => self.finish_word(),
                Class::Comma => Token::Comma,
                Class::Open => Token::Open(byte),
                Class::Close => Token::Close(byte),
                Class::Colon => Token::Colon,
                Class::Blank => continue,
            });
        }
    }
}

/// Each line that is not empty, with its offset, whichever way lines end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    let mut next_start = 0;
    ends.filter_map(move |end| {
        let start = next_start;
        next_start = end + 1;
        (start < end).then(|| (start, &text[start..end]))
    })
}

/// Whether the text holds any of these bytes.
pub(super) fn has_any(text: &str, [a, b, c]: [u8; 3]) -> bool {
    memchr::memchr3(a, b, c, text.as_bytes()).is_some()
}

/// Whether the text holds a word that is not a filler.
pub(super) fn has_word(text: &str) -> bool {
    Tokens::new(text).next_word().is_some()
}
