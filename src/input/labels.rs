//! Hands as charts and players name them: `16`, `soft 18`, `A7`, `8,8`, `h16`, `13-16`.

use std::ops::RangeInclusive;

use super::list::{self, ListError, rank_named};
use super::text;
use crate::analysis::Row;
use crate::rules::{Rank, Total, Value};

/// How charts leave a range of totals open.
const OR_LESS: &[&str] = &["or less", "or lower", "and under", "and below", "<=", "≤", "이하"];
const OR_MORE: &[&str] = &["or more", "or higher", "and up", "and above", ">=", "≥", "이상"];

/// Which part of a chart a row is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Hard,
    Soft,
    Pairs,
}

impl Section {
    /// The section that a heading names. `None` if it names none, or several.
    pub fn named_in(heading: &str) -> Option<Self> {
        let heading = heading.to_lowercase();
        let mut named = heading.split(|c: char| !c.is_alphabetic()).filter_map(Self::of_word);
        let first = named.next()?;
        named.all(|other| other == first).then_some(first)
    }

    fn of_word(word: &str) -> Option<Self> {
        match word {
            "hard" | "하드" => Some(Self::Hard),
            "soft" | "소프트" => Some(Self::Soft),
            "pair" | "pairs" | "split" | "splits" | "splitting" | "페어" => Some(Self::Pairs),
            _ => None,
        }
    }

    /// The section and the rest of a name such as `h16`.
    fn split_initial(hand: &str) -> Option<(Self, &str)> {
        let (initial, rest) = hand.split_at_checked(1)?;
        let section = match initial {
            "h" => Self::Hard,
            "s" => Self::Soft,
            "p" => Self::Pairs,
            _ => return None,
        };
        Some((section, rest.trim()))
    }

    /// The section's row for a total, if it has one.
    fn row(self, points: u8) -> Option<Row> {
        match (self, points) {
            (Self::Hard, 4..=21) => Some(Row::Hard(points)),
            (Self::Soft, 12..=21) => Some(Row::Soft(points)),
            _ => None,
        }
    }
}

/// The rows that a label names. A bare number is in `section` unless the label says otherwise.
pub(super) fn rows_named(label: &str, section: Section) -> Option<Vec<Row>> {
    let section = Section::named_in(label).unwrap_or(section);
    let hand = normalise(label);
    let (section, hand) = Section::split_initial(&hand).unwrap_or((section, &hand));
    // A spreadsheet may give 16 as 16.0.
    let hand = hand.strip_suffix(".0").unwrap_or(hand);
    if let Some(row) = one_row(hand, section) {
        return Some(vec![row]);
    }
    let rows: Vec<Row> = range_of_totals(hand)?.filter_map(|points| section.row(points)).collect();
    if rows.is_empty() { None } else { Some(rows) }
}

/// The label in lower case, without its section's name, and with an open range as `8-` or `17+`.
fn normalise(label: &str) -> String {
    let label = label.to_lowercase();
    let words: Vec<&str> = label.split_whitespace().filter(|word| Section::named_in(word).is_none()).collect();
    let hand = words.join(" ");
    for (wordings, end) in [(OR_LESS, '-'), (OR_MORE, '+')] {
        if let Some(wording) = wordings.iter().find(|wording| hand.contains(*wording)) {
            return format!("{}{end}", hand.replace(wording, "").trim());
        }
    }
    hand
}

fn one_row(hand: &str, section: Section) -> Option<Row> {
    // Among pairs, a card's name stands for two of it. 12 and 13 may be totals, so they are not read as cards.
    if section == Section::Pairs
        && !["12", "13"].contains(&hand)
        && let Some(value) = up_card_named(hand)
    {
        return Some(Row::Pair(value));
    }
    let by_total = hand.parse().ok().and_then(|points| section.row(points));
    by_total.or_else(|| row_of_cards(two_cards(hand)?))
}

/// `13-16`, `17+` or `8-`.
fn range_of_totals(hand: &str) -> Option<RangeInclusive<u8>> {
    let (first, last) = hand.split_once(['-', '~', '+'])?;
    let first: u8 = first.trim().parse().ok()?;
    if last.trim().is_empty() {
        return Some(if hand.ends_with('+') { first..=21 } else { 0..=first });
    }
    let last: u8 = last.trim().parse().ok()?;
    (last <= 21).then_some(first..=last)
}

/// An up card as charts write it, with 11 for the ace.
pub(super) fn up_card_named(word: &str) -> Option<Value> {
    if word == "11" { Some(Value::ACE) } else { rank_named(word).map(Rank::value) }
}

/// `A7`, `A,7`, `1010` or `T-T`.
fn two_cards(hand: &str) -> Option<[Value; 2]> {
    let hand = hand.replace("10", "t");
    let (first, second) = hand.split_once([',', '-', ':', '/', ' ']).or_else(|| hand.split_at_checked(1))?;
    Some([up_card_named(first.trim())?, up_card_named(second.trim())?])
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
    if let Some(&[row]) = rows_named(&name, Section::Hard).as_deref() {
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
