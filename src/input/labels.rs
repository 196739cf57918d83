//! Hands as charts and players name them: a kind and a hand or a range, in either order, as in `soft 18` or `13-16`.

use std::ops::RangeInclusive;

use super::list::{self, ListError, rank_named};
use super::text;
use crate::analysis::Row;
use crate::rules::{Rank, Total, Value};

/// How charts leave a range of totals open.
const OR_LESS: &[&str] = &["or less", "or lower", "and under", "and below", "<=", "≤", "이하"];
const OR_MORE: &[&str] = &["or more", "or higher", "and up", "and above", ">=", "≥", "이상"];
/// The words of a label that say nothing about the hand.
const IDLE_WORDS: [&str; 10] =
    ["surrender", "서렌더", "late", "totals", "total", "hands", "hand", "player", "is_", " of "];
#[rustfmt::skip]
const KINDS: [(Kind, &[&str]); 3] = [
    (Kind::Hard, &["hard", "하드"]),
    (Kind::Soft, &["soft", "소프트"]),
    (Kind::Pair, &["splitting", "splits", "split", "pairs", "pair", "페어"]),
];

/// Which part of a chart a row is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Hard,
    Soft,
    Pair,
}

impl Kind {
    /// The kind that a heading or a label names. `None` if it names none, or several.
    pub fn named_in(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let mut named = KINDS.into_iter().filter(|(_, words)| words.iter().any(|word| text.contains(word)));
        named.next().filter(|_| named.next().is_none()).map(|(kind, _)| kind)
    }
}

/// How a chart uses the numbers that could mean two things.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbering {
    /// Whether "pair 8" is two fours.
    pairs_by_total: bool,
    /// Whether 22 is a total, and not two twos.
    has_bust_totals: bool,
}

impl Numbering {
    /// A pair of 18 or a total of 23 shows it.
    pub fn of(labels: impl Iterator<Item = Label>) -> Self {
        let mut numbering = Self::default();
        for Label { kind, hand } in labels {
            numbering.pairs_by_total |= kind == Kind::Pair && ["14", "16", "18"].contains(&hand.as_str());
            numbering.has_bust_totals |= hand == "23";
        }
        numbering
    }
}

/// A label, taken apart.
pub(super) struct Label {
    kind: Kind,
    /// In lower case, with an open range as `8-` or `17+`.
    hand: String,
}

impl Label {
    /// A label that names no kind is of the kind of its `section`.
    pub fn read(label: &str, section: Kind) -> Self {
        let mut kind = Kind::named_in(label).unwrap_or(section);
        // In JSON, a key such as #0 is a place in an array.
        let words: Vec<&str> = label.split_whitespace().filter(|word| !word.starts_with('#')).collect();
        let mut hand = words.join(" ").to_lowercase();
        for word in KINDS.iter().flat_map(|(_, words)| *words).chain(&IDLE_WORDS) {
            hand = hand.replace(word, " ");
        }
        for (wordings, end) in [(OR_LESS, '-'), (OR_MORE, '+')] {
            if let Some(wording) = wordings.iter().find(|wording| hand.contains(*wording)) {
                hand = format!("{}{end}", hand.replace(wording, "").trim());
            }
        }
        let mut hand = hand.trim_matches([' ', '_', ':', '(', ')', '[', ']']);
        for (initial, named) in [('h', Kind::Hard), ('s', Kind::Soft), ('p', Kind::Pair)] {
            let after_hand = hand.strip_suffix(initial).filter(|_| kind != Kind::Pair);
            if let Some(rest) = hand.strip_prefix(initial).or(after_hand) {
                (kind, hand) = (named, rest.trim_matches([' ', '_']));
            }
        }
        // A spreadsheet may give 16 as 16.0, and "8s" are eights.
        Self { kind, hand: hand.trim_end_matches(".0").trim_end_matches(['s', '\'']).into() }
    }

    /// The rows that it names. A hand that cannot exist, such as hard 3, names none. `None` if it names no hand.
    pub fn rows(&self, numbering: Numbering) -> Option<Vec<Row>> {
        self.rows_of_one_name(numbering).or_else(|| {
            // Several hands, as in `A,2 / A,3`.
            let rows_of = |hand: &str| Self { kind: self.kind, hand: hand.trim().into() }.rows_of_one_name(numbering);
            Some(self.hand.split('/').map(rows_of).collect::<Option<Vec<_>>>()?.concat())
        })
    }

    fn rows_of_one_name(&self, numbering: Numbering) -> Option<Vec<Row>> {
        let Self { kind, hand } = self;
        let number: Option<u8> = hand.parse().ok();
        if *kind == Kind::Pair {
            let value = match number {
                Some(22) if numbering.pairs_by_total => Some(Value::ACE),
                Some(total @ 2..=20) if numbering.pairs_by_total && total % 2 == 0 => {
                    Some(Value::from_points(total / 2))
                }
                Some(12 | 13) => None,
                _ => up_card_named(hand),
            };
            if let Some(value) = value {
                return Some(vec![Row::Pair(value)]);
            }
        }
        let totals = match number {
            Some(total) if total <= 21 || (numbering.has_bust_totals && total <= 32) => total..=total,
            _ if let Some(rows) = rows_of_cards(hand) => return Some(rows),
            _ => range_of_totals(hand)?,
        };
        match kind {
            Kind::Hard => Some(totals.filter(|total| (4..=21).contains(total)).map(Row::Hard).collect()),
            Kind::Soft => Some(totals.filter(|total| (12..=21).contains(total)).map(Row::Soft).collect()),
            Kind::Pair => None,
        }
    }
}

/// `13-16`, `17+`, `8-`, `~8` or `<9`.
fn range_of_totals(hand: &str) -> Option<RangeInclusive<u8>> {
    let at = hand.find(['-', '~', '+', '<', '>'])?;
    let number = |text: &str| text.trim().parse::<u8>().ok();
    let (first, last) = (hand[..at].trim(), hand[at + 1..].trim());
    Some(match (first, &hand[at..=at], last) {
        ("", "<", _) => 0..=number(last)?.checked_sub(1)?,
        ("", ">", _) => number(last)?.checked_add(1)?..=21,
        ("", "~", _) => 0..=number(last)?,
        (_, "+" | "~", "") => number(first)?..=21,
        (_, "-", "") => 0..=number(first)?,
        _ => number(first)?..=number(last)?,
    })
}

/// A pair or a soft hand by its cards, or a range of them such as `A8-A10`, `A,2-3` or `2,2-3,3`.
fn rows_of_cards(hand: &str) -> Option<Vec<Row>> {
    if let Some(row) = two_cards(hand).and_then(row_of_cards) {
        return Some(vec![row]);
    }
    let pair = |cards: &str| two_cards(cards.trim()).filter(|[first, second]| first == second).map(|[first, _]| first);
    if let Some((first, last)) = hand.split_once('-')
        && hand.contains(',')
        && let (Some(first), Some(last)) = (pair(first), pair(last))
    {
        return Some((first.points()..=last.points()).map(|points| Row::Pair(Value::from_points(points))).collect());
    }
    // 17+ is a range of totals, and not an ace and a seven.
    if !hand.starts_with('a') {
        return None;
    }
    let (first, last) = hand.strip_suffix('+').map(|first| (first, "10")).or_else(|| hand.rsplit_once(['-', '~']))?;
    let soft_total = |cards: &str| match row_of_cards(two_cards(cards.trim())?)? {
        Row::Soft(total) => Some(total),
        _ => None,
    };
    let last = soft_total(last).or_else(|| soft_total(&format!("a{}", last.trim())))?;
    Some((soft_total(first)?..=last).map(Row::Soft).collect())
}

/// An up card as charts write it, with 11 for the ace.
pub(super) fn up_card_named(word: &str) -> Option<Value> {
    if word == "11" { Some(Value::ACE) } else { rank_named(word).map(Rank::value) }
}

/// `A7`, `A,7`, `1010` or `T-T`.
fn two_cards(hand: &str) -> Option<[Value; 2]> {
    let hand = hand.replace("1111", "aa").replace("10", "t");
    let is_between = |letter: char| ",-:/_& ".contains(letter);
    let (first, second) = hand.split_once(is_between).or_else(|| hand.split_at_checked(1))?;
    Some([up_card_named(first)?, up_card_named(second.trim_matches(is_between))?])
}

/// Charts name only pairs and soft hands by their cards.
fn row_of_cards([first, second]: [Value; 2]) -> Option<Row> {
    if first == second {
        return Some(Row::Pair(first));
    }
    let total = Total::default().plus(first).plus(second);
    total.is_soft().then_some(Row::Soft(total.points()))
}

/// A hand that someone asks about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedHand {
    pub cards: Vec<Rank>,
    /// Whether the hand was given by a name, such as `soft 18`, so that its cards had to be assumed.
    pub is_assumed: bool,
}

impl NamedHand {
    /// Reads cards, or a hand's name.
    pub fn read(typed: &str) -> Result<Self, ListError> {
        let cards = list::read_cards(typed);
        let has_several_cards = cards.as_ref().is_ok_and(|cards| cards.len() > 1);
        if !has_several_cards && let Some(values) = cards_of_name(typed) {
            return Ok(Self { cards: values.into_iter().map(Value::rank).collect(), is_assumed: true });
        }
        Ok(Self { cards: cards?, is_assumed: false })
    }
}

fn cards_of_name(typed: &str) -> Option<Vec<Value>> {
    let name = text::normalise(typed).trim().to_lowercase();
    if let Some(&[row]) = Label::read(&name, Kind::Hard).rows(Numbering::default()).as_deref() {
        return Some(usual_cards(row));
    }
    // 23 is a total that no hand has, and not a two and a three.
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    two_cards(&name).map(Vec::from)
}

/// Typical cards for a row. A total gets a pair only if nothing else makes it.
fn usual_cards(row: Row) -> Vec<Value> {
    let points = match row {
        Row::Pair(value) => vec![value.points(); 2],
        Row::Soft(total) => vec![1, total - 11],
        Row::Hard(4) => vec![2, 2],
        Row::Hard(21) => vec![10, 6, 5],
        Row::Hard(total @ 12..) => vec![10, total - 10],
        Row::Hard(total) => vec![total / 2 + 1, total - total / 2 - 1],
    };
    points.into_iter().map(Value::from_points).collect()
}
