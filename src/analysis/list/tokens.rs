//! Cutting text into words, commas and brackets.

use super::word::{Census, Word, card_column};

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
    /// Part of a word in `10:30`.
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

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    /// The offset just past the last token.
    pub at: usize,
}

impl<'a> Tokens<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn next_word(&mut self) -> Option<&'a str> {
        self.find_map(|token| match token {
            Token::Word(word) if Word::of(word) != Word::Filler => Some(word),
            _ => None,
        })
    }

    /// The next word, if `last` is "a" and it spells a rank out: "a queen" may be one card or two.
    #[cold]
    pub fn after_article(mut self, last: &str) -> Option<&'a str> {
        let ("a", Some(Token::Word(word))) = (last, self.next()) else { return None };
        (word.len() > 2 && word.bytes().all(|b| b.is_ascii_alphabetic()) && matches!(Word::of(word), Word::Card(_)))
            .then_some(word)
    }

    /// Whether the word just read is a record's key, as in `{"rank": "Q", "suit": "hearts"}`. If so, its colon is taken.
    pub fn take_key(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let key =
            (card_column(word).is_some() || word.eq_ignore_ascii_case("suit")) && ahead.next() == Some(Token::Colon);
        if key {
            self.at = ahead.at;
        }
        key
    }

    #[inline(always)]
    fn class(&self, at: usize) -> Class {
        self.text.as_bytes().get(at).map_or(Class::Blank, |&byte| CLASSES[usize::from(byte)])
    }

    /// Whether the colon here belongs to a word.
    #[cold]
    fn joins(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        bytes[at] == b':' && is_digit(at.wrapping_sub(1)) && is_digit(at + 1)
    }

    #[inline(always)]
    fn word(&mut self) -> Token<'a> {
        let start = self.at - 1;
        // Most words have one letter or two. Stepping over the second without a branch saves a misprediction.
        self.at += usize::from(self.class(self.at) == Class::Letter);
        while match self.class(self.at) {
            Class::Letter => true,
            Class::Colon => self.joins(self.at),
            _ => false,
        } {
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
            if class == Class::Blank {
                continue;
            }
            return Some(match class {
                Class::Letter => self.word(),
                Class::Comma => Token::Comma,
                Class::Open => Token::Open(byte),
                Class::Close => Token::Close(byte),
                Class::Colon => Token::Colon,
                Class::Blank => continue,
            });
        }
    }
}

/// Of the first words only: enough to tell a title from a line of a million cards.
pub(super) fn census(text: &str) -> Census {
    let mut census = Census::default();
    for token in Tokens::new(text).take(400) {
        if let Token::Word(word) = token {
            census.add(Word::of(word));
        }
    }
    census
}

/// Each line with its offset, whichever way lines end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]);
    let spans = ends.scan(0, |start, end| Some((std::mem::replace(start, end + 1), end)));
    spans.filter(|(start, end)| start < end).map(|(start, end)| (start, &text[start..end]))
}

pub(super) fn has_any(text: &str, [a, b, c]: [u8; 3]) -> bool {
    memchr::memchr3(a, b, c, text.as_bytes()).is_some()
}

pub(super) fn has_word(text: &str) -> bool {
    Tokens::new(text).next_word().is_some()
}
