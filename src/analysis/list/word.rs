//! What one word is: a card, a suit, prose, or a mistake.

use crate::rules::Rank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Card(Rank),
    /// So many cards without spaces, as in `As9h`.
    Joined(usize),
    Suit,
    /// The "of" in "ace of spades", or a mention.
    Filler,
    /// Has two letters in a row, or a Korean syllable.
    Prose,
    /// Most likely a mistyped card.
    Other,
}

#[rustfmt::skip]
const SUITS: [&str; 26] = [
    "♠", "♥", "♦", "♣", "s", "h", "d", "c", "스페이드", "하트", "다이아몬드", "다이아", "클로버", "클럽",
    "spades", "hearts", "diamonds", "clubs", "spade", "heart", "diamond", "club", "♤", "♡", "♢", "♧",
];

/// What programs write for a lost value, as spreadsheets write `#REF`. None of these is a title.
const NO_VALUE: [&str; 8] = ["nan", "na", "null", "none", "nil", "undefined", "inf", "infinity"];

impl Word {
    #[inline(always)]
    pub fn of(word: &str) -> Self {
        small_number(word.as_bytes()).map_or_else(|| Self::spelled(word), Self::Card)
    }

    fn spelled(word: &str) -> Self {
        let word = word.strip_suffix(['.', '?', '!']).unwrap_or(word);
        // No card's name is longer, with its suit.
        let mut lower = [0; 32];
        if let Some(lower) = lower.get_mut(..word.len()) {
            lower.iter_mut().zip(word.bytes()).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
            let lower = &*lower;
            if let Some(rank) = rank(lower) {
                return Self::Card(rank);
            }
            if SUITS.iter().any(|suit| suit.as_bytes() == lower) {
                return Self::Suit;
            }
            let may_be = |suit: &&[u8]| suit.first() == lower.first() || suit.last() == lower.last();
            for suit in SUITS.iter().map(|suit| suit.as_bytes()).filter(may_be) {
                if let Some(rank) =
                    lower.strip_suffix(suit).or_else(|| lower.strip_prefix(suit)).and_then(rank_beside_a_suit)
                {
                    return Self::Card(rank);
                }
            }
        }
        if let Some(cards) = joined_cards(word) {
            return Self::Joined(cards.len());
        }
        let is_mention = word.starts_with('@') && word.bytes().filter(u8::is_ascii_digit).count() > 2;
        let two_letters = word.chars().zip(word.chars().skip(1)).any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
        let syllable = |c: char| c >= '\u{1100}' && c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        if ["of", "and", "/"].iter().any(|filler| filler.eq_ignore_ascii_case(word)) || is_mention {
            Self::Filler
        } else if word.starts_with('#') && word.ends_with(|c: char| c.is_ascii_uppercase())
            || NO_VALUE.iter().any(|none| none.eq_ignore_ascii_case(word))
        {
            Self::Other
        } else if two_letters || word.chars().any(syllable) {
            Self::Prose
        } else {
            Self::Other
        }
    }
}

/// Beside a suit, some write 0 for the ten.
fn rank_beside_a_suit(word: &[u8]) -> Option<Rank> {
    if word == b"0" { Rank::new(10) } else { rank(word) }
}

/// The cards of a word such as `As9h`, `♠A♥9` or `🂡🂹`. Each but the last kind needs its suit, to show where it ends.
pub(super) fn joined_cards(word: &str) -> Option<Vec<Rank>> {
    // "asks" is no ace and king.
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let is_suit = |c: char| "♠♥♦♣♤♡♢♧shdcSHDC".contains(c);
    let word = word.trim_end_matches(['.', '?', '!']);
    let ranks = word.strip_suffix(is_suit).or_else(|| word.strip_prefix(is_suit));
    let cards: Vec<Rank> = match ranks {
        Some(ranks) => ranks
            .split(is_suit)
            .map(|rank| rank_beside_a_suit(rank.to_ascii_lowercase().as_bytes()))
            .collect::<Option<_>>()?,
        None => word.as_bytes().chunks(4).map(|card| rank(card).filter(|_| card[0] == 0xf0)).collect::<Option<_>>()?,
    };
    (cards.len() > 1).then_some(cards)
}

/// A rank without a suit, in any letter case.
pub fn rank_named(word: &str) -> Option<Rank> {
    rank(word.to_ascii_lowercase().as_bytes())
}

/// One digit or two, without a branch on which: in a shuffled list that cannot be predicted.
#[inline(always)]
fn small_number(word: &[u8]) -> Option<Rank> {
    let (first, last) = (*word.first()?, word.last()?.wrapping_sub(b'0'));
    let tens = u8::from(word.len() == 2);
    let plain = (word.len() <= 2) & (last <= 9) & ((tens == 0) | (first == b'1'));
    Rank::new(last.wrapping_add(10 * tens) * u8::from(plain))
}

fn rank(word: &[u8]) -> Option<Rank> {
    Rank::new(match word {
        b"a" | b"ace" => 1,
        b"two" | b"deuce" => 2,
        b"three" => 3,
        b"four" => 4,
        b"five" => 5,
        b"six" => 6,
        b"seven" => 7,
        b"eight" => 8,
        b"nine" => 9,
        b"t" | b"ten" => 10,
        b"j" | b"jack" => 11,
        b"q" | b"queen" => 12,
        b"k" | b"king" => 13,
        _ if word == "에이스".as_bytes() => 1,
        _ if word == "잭".as_bytes() => 11,
        _ if word == "퀸".as_bytes() => 12,
        _ if word == "킹".as_bytes() => 13,
        // Unicode's playing cards, which have a knight between the jack and the queen.
        [0xf0, 0x9f, 0x82, last @ 0xa0..=0xbf] | [0xf0, 0x9f, 0x83, last @ 0x80..=0x9f] => match last & 15 {
            12 => 0,
            number => number - u8::from(number > 12),
        },
        // Spreadsheets write 07 and 7.0, and NumPy 7.0e+00.
        [.., b'e', b'+', _, _] => {
            let number: f64 = std::str::from_utf8(word).ok()?.parse().ok()?;
            if number.fract() == 0.0 { number as u8 } else { 0 }
        }
        _ => {
            let (whole, fraction) = word.split_at(word.iter().position(|&b| b == b'.').unwrap_or(word.len()));
            let zeros = fraction.iter().skip(1).all(|&b| b == b'0');
            return small_number(whole.strip_prefix(b"0").unwrap_or(whole)).filter(|_| zeros);
        }
    })
}

/// How well a heading or a key names the cards. 0 is best, and a value may be only a card's points.
pub(super) fn card_heading(word: &str) -> Option<usize> {
    let names: [&[&str]; 6] = [&["card", "cards", "카드"], &["rank"], &["code"], &["face"], &["name"], &["value"]];
    names.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
}

/// The same for the words that mean cards even outside a table or a record.
pub(super) fn card_column(word: &str) -> Option<usize> {
    card_heading(word).filter(|&fit| fit < 2)
}

/// What a stretch of text is made of.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    pub cards: usize,
    pub suits: usize,
    pub prose: usize,
    pub others: usize,
    /// The most cards in a row.
    pub longest: usize,
    run: usize,
    starts_with_prose: bool,
}

impl Census {
    #[inline(always)]
    pub fn add(&mut self, word: Word) {
        match word {
            Word::Card(_) => self.add_cards(1),
            Word::Joined(cards) => self.add_cards(cards),
            Word::Prose => {
                self.starts_with_prose |= self.cards + self.others == 0;
                self.prose += 1;
                self.run = 0;
            }
            Word::Other => {
                self.others += 1;
                self.run = 0;
            }
            Word::Suit => self.suits += 1,
            Word::Filler => {}
        }
    }

    #[inline(always)]
    fn add_cards(&mut self, cards: usize) {
        self.cards += cards;
        self.run += cards;
        self.longest = self.longest.max(self.run);
    }

    /// Takes in a bracket that is not a list of its own.
    pub fn absorb(&mut self, inner: &Self) {
        self.starts_with_prose |= self.cards + self.others == 0 && inner.starts_with_prose;
        self.run = if inner.prose + inner.others == 0 { self.run + inner.cards } else { 0 };
        self.longest = self.longest.max(self.run).max(inner.longest);
        self.cards += inner.cards;
        self.suits += inner.suits;
        self.prose += inner.prose;
        self.others += inner.others;
    }

    /// Words, with perhaps a number among them, as opposed to cards, with perhaps a typo among them.
    pub fn is_prose(&self) -> bool {
        let words = self.prose + self.others + usize::from(self.starts_with_prose);
        self.prose > 0 && self.longest < 3 && words > self.cards
    }
}
