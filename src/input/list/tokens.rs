//! Cutting text into words, labels and brackets.

use super::word::{Word, is_one_of, rank_before_a_particle};
use crate::rules::Value;

/// A word, or a mark that matters. Each bracket comes with its byte, and Discord's code marks count as brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// Two commas before the next word of their line.
    Gap,
    /// The `:` or `=` that ends a label.
    Colon,
    Open(u8),
    Close(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter,
    /// Space, quotes and markup.
    Blank,
    Mark,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Letter; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b' ' | b'\t'..=b'\r' | 0x1a | b'"' | b'\'' | b'*' | b'_' | b'|' | b'<' | b'>' => Class::Blank,
            b',' | b';' | b':' | b'=' | b'(' | b'[' | b'{' | b')' | b']' | b'}' | b'`' => Class::Mark,
            _ => Class::Letter,
        };
        byte += 1;
    }
    classes
};

/// The keys of a record that is one card, as in `{'rank': 'Q', 'suit': 'hearts'}`.
const KEYS: [&str; 2] = ["rank", "suit"];

/// The number before one of these is someone's result, as in `2가 나와요`.
const VERBS_OF_AN_ANSWER: [&str; 7] = ["나와", "나오", "나옵", "나왔", "나옴", "맞", "아니"];

/// The tokens of a text, from its start.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    /// The offset just past the last token.
    pub at: usize,
    is_in_code: bool,
}

impl<'a> Tokens<'a> {
    /// Begins at the first byte.
    pub const fn new(text: &'a str) -> Self {
        Self { text, at: 0, is_in_code: false }
    }

    /// The kind of the word that has just been read, by itself and its neighbours. A record's key takes its colon along.
    #[inline(always)]
    pub fn kind_of(&mut self, word: &str) -> Word {
        match Word::of(word) {
            Word::Card(rank) if word != "a" => Word::Card(rank),
            kind => self.kind_among_neighbours(word, kind),
        }
    }

    fn kind_among_neighbours(&mut self, word: &str, kind: Word) -> Word {
        let before = &self.text[..self.at - word.len()];
        let mut ahead = self.clone();
        match kind {
            // "a queen" may be one card or two, and "a lot" is none.
            Word::Card(_) if matches!(ahead.next(), Some(Token::Word(next)) if is_spelled_out(next)) => Word::Other,
            Word::Other if word == "0" => {
                let word_before = before.rsplit(|letter: char| " ,'\"".contains(letter)).find(|word| !word.is_empty());
                let suit_follows = matches!(ahead.next(), Some(Token::Word(next)) if Word::of(next) == Word::Suit);
                let is_ten = suit_follows || word_before.is_some_and(|word| Word::of(word) == Word::Suit);
                if is_ten { Word::Card(Value::TEN.rank()) } else { kind }
            }
            // A bullet, or a line that is drawn.
            Word::Other if word.trim_matches(['-', '+', '#']).is_empty() => {
                let before = before.trim_end_matches([' ', '\t', '>']);
                if before.is_empty() || before.ends_with(['\n', '\r']) { Word::Filler } else { kind }
            }
            Word::Prose if let Some(rank) = rank_before_a_particle(word) => match ahead.next() {
                Some(Token::Word(next)) if VERBS_OF_AN_ANSWER.iter().any(|verb| next.starts_with(verb)) => kind,
                _ => Word::Card(rank),
            },
            Word::Prose if is_one_of(word, &KEYS) && ahead.next() == Some(Token::Colon) => {
                *self = ahead;
                Word::Filler
            }
            _ => kind,
        }
    }

    /// Whether prose or the end of a label comes next on this line.
    pub fn is_before_words(&self) -> bool {
        let mut ahead = self.clone();
        let next = ahead.find(|token| !matches!(token, Token::Close(b')')));
        let is_on_this_line = !self.text[self.at..ahead.at].contains(['\n', '\r']);
        match next {
            Some(Token::Word(word)) => is_on_this_line && Word::of(word) == Word::Prose,
            next => next == Some(Token::Colon),
        }
    }

    #[inline(always)]
    fn class(&self, at: usize) -> Class {
        self.text.as_bytes().get(at).map_or(Class::Blank, |&byte| CLASSES[usize::from(byte)])
    }

    /// Reads the rest of the word whose first byte has just been read.
    #[inline(always)]
    fn finish_word(&mut self) -> Token<'a> {
        let start = self.at - 1;
        // Most words have one letter or two. Stepping over the second without a branch saves a misprediction.
        self.at += usize::from(self.class(self.at) == Class::Letter);
        while self.class(self.at) == Class::Letter {
            self.at += 1;
        }
        Token::Word(&self.text[start..self.at])
    }

    /// The token of the mark that has just been read, if it makes one.
    #[inline(always)]
    fn finish_mark(&mut self, mark: u8) -> Option<Token<'a>> {
        match mark {
            b',' | b';' => {
                let rest = self.text[self.at..].trim_start_matches(' ');
                if rest.starts_with([',', ';']) { self.finish_commas() } else { None }
            }
            b':' | b'=' => Some(Token::Colon),
            b'(' | b'[' | b'{' => Some(Token::Open(mark)),
            b'`' => Some(self.finish_code_mark()),
            _ => Some(Token::Close(mark)),
        }
    }

    #[cold]
    fn finish_commas(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.at..].trim_start_matches([' ', ',', ';']);
        self.at = self.text.len() - rest.len();
        (!rest.is_empty() && !rest.starts_with(['\n', '\r', ']'])).then_some(Token::Gap)
    }

    #[cold]
    fn finish_code_mark(&mut self) -> Token<'a> {
        let mut rest = self.text[self.at..].trim_start_matches('`');
        self.is_in_code = !self.is_in_code;
        // A block's first line may name its language, as `c++` does.
        let after_name = rest.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || "+#".contains(letter));
        let name = &rest[..rest.len() - after_name.len()];
        if self.is_in_code && after_name.starts_with(['\n', '\r']) && !matches!(Word::of(name), Word::Card(_)) {
            rest = after_name;
        }
        self.at = self.text.len() - rest.len();
        if self.is_in_code { Token::Open(b'`') } else { Token::Close(b'`') }
    }
}

fn is_spelled_out(word: &str) -> bool {
    word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) && Word::of(word) != Word::Suit
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let byte = *self.text.as_bytes().get(self.at)?;
            self.at += 1;
            match CLASSES[usize::from(byte)] {
                Class::Blank => {}
                Class::Letter => return Some(self.finish_word()),
                Class::Mark if let Some(token) = self.finish_mark(byte) => return Some(token),
                Class::Mark => {}
            }
        }
    }
}
