//! Hands as charts and players name them: `16`, `soft 18`, `A7`, `8,8`, `h16`, `13-16`.

use super::Row;
use super::list::{self, ListError, rank_named};
use crate::rules::{Rank, Total, Value};

/// Which part of a chart a row is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Hard,
    Soft,
    Pairs,
}

impl Section {
    /// The one section that a heading names.
    pub fn named_in(heading: &str) -> Option<Self> {
        let heading = heading.to_lowercase();
        let mut named = heading.split(|c: char| !c.is_alphabetic()).filter_map(|word| match word {
            "hard" | "하드" => Some(Self::Hard),
            "soft" | "소프트" => Some(Self::Soft),
            "pair" | "pairs" | "split" | "splits" | "splitting" | "페어" => Some(Self::Pairs),
            _ => None,
        });
        let first = named.next()?;
        named.all(|other| other == first).then_some(first)
    }
}

/// The rows that a label names. A bare number is in `section` unless the label says otherwise.
pub(super) fn rows_named(label: &str, section: Section) -> Option<Vec<Row>> {
    let mut section = Section::named_in(label).unwrap_or(section);
    let label = label.to_lowercase().replace(" or less", "-").replace(" or more", "+");
    let mut hand: String =
        label.split_whitespace().filter(|word| Section::named_in(word).is_none()).collect::<Vec<_>>().join(" ");
    if let Some((prefix, rest)) = hand.split_at_checked(1)
        && let Some(index) = "hsp".find(prefix)
    {
        section = [Section::Hard, Section::Soft, Section::Pairs][index];
        hand = rest.trim().into();
    }
    // A spreadsheet may give 16 as 16.0.
    let hand = hand.strip_suffix(".0").unwrap_or(&hand);
    let in_section = |points: u8| match section {
        Section::Hard => Some(Row::Hard(points)).filter(|_| (4..=21).contains(&points)),
        Section::Soft => Some(Row::Soft(points)).filter(|_| (12..=21).contains(&points)),
        Section::Pairs => None,
    };
    if section == Section::Pairs
        && let Some(value) = up_card_named(hand).filter(|_| !["12", "13"].contains(&hand))
    {
        return Some(vec![Row::Pair(value)]);
    }
    if let Some(row) = hand.parse().ok().and_then(in_section).or_else(|| two_cards(hand).and_then(row_of)) {
        return Some(vec![row]);
    }
    let (low, high) = hand.split_once(['-', '~', '+'])?;
    let (low, high): (u8, u8) = match (low.trim().parse().ok()?, high.trim()) {
        (low, "") if hand.ends_with('+') => (low, 21),
        (high, "") => (0, high),
        (low, high) => (low, high.parse().ok().filter(|&high| high <= 21)?),
    };
    Some((low..=high).filter_map(in_section).collect::<Vec<_>>()).filter(|rows| !rows.is_empty())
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
fn row_of([first, second]: [Value; 2]) -> Option<Row> {
    let total = Total::default().plus(first).plus(second);
    if first == second { Some(Row::Pair(first)) } else { total.is_soft().then(|| Row::Soft(total.points())) }
}

/// A hand that someone asks about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedHand {
    pub cards: Vec<Rank>,
    /// Whether it was named as a whole, so that its cards had to be assumed.
    pub is_assumed: bool,
}

impl NamedHand {
    /// Reads cards, or a hand's name.
    pub fn read(typed: &str) -> Result<Self, ListError> {
        let as_cards = list::read_cards(typed);
        if as_cards.as_ref().is_ok_and(|cards| cards.len() > 1) {
            return Ok(Self { cards: as_cards?, is_assumed: false });
        }
        let name = super::text::fold(typed).trim().to_lowercase();
        let values = match (rows_named(&name, Section::Hard).as_deref(), two_cards(&name)) {
            (Some(&[row]), _) => usual_cards(row),
            (_, Some(values)) if !name.bytes().all(|byte| byte.is_ascii_digit()) => values.into(),
            _ => return Ok(Self { cards: as_cards?, is_assumed: false }),
        };
        Ok(Self { cards: values.into_iter().map(Value::rank).collect(), is_assumed: true })
    }
}

/// The likeliest cards for a row that are no pair, where there are such.
fn usual_cards(row: Row) -> Vec<Value> {
    let points = match row {
        Row::Pair(value) => vec![value.points(); 2],
        Row::Soft(total) => vec![1, total - 11],
        Row::Hard(4) => vec![2, 2],
        Row::Hard(21) => vec![10, 6, 5],
        Row::Hard(total @ 12..) => vec![10, total - 10],
        Row::Hard(total) => vec![total / 2 + 1, total - total / 2 - 1],
    };
    points.into_iter().map(|points| Value::at(points - 1)).collect()
}
