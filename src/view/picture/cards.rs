//! The cards' art, on a card of 100 by 140 whose middle is the origin.

use std::sync::Arc;

use super::courts::Court;
use super::palette::{CREAM, GOLD, NAVY, PAPER, SHADE};
use super::pen::{Anchor, Pen, Point, Text, circle, rounded};
use super::sprite::Sprite;
use super::suits::{ink, pip};
use crate::rules::{Card, Rank, Suit};

const PIP_RADIUS: f32 = 8.8;
const ACE_RADIUS: f32 = 25.0;
/// Room around a card for its shadow.
pub(super) const MARGIN: usize = 4;

/// How cards are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Full,
    /// Small, with only a large rank and suit.
    Plain,
}

impl Face {
    /// The width in pixels, without the margin.
    pub const fn width(self) -> usize {
        match self {
            Self::Full => 90,
            Self::Plain => 56,
        }
    }

    /// The height in pixels.
    pub const fn height(self) -> usize {
        self.width() * 7 / 5
    }

    /// The width of the corner that must show, for the card to be read.
    pub const fn corner_width(self) -> usize {
        match self {
            Self::Full => 27,
            Self::Plain => 36,
        }
    }

    /// The height of that corner.
    pub const fn corner_height(self) -> usize {
        match self {
            Self::Full => 48,
            Self::Plain => 40,
        }
    }
}

/// A card with its shadow. `None` is the back.
pub(super) fn sprite(card: Option<Card>, face: Face) -> Arc<Sprite> {
    Sprite::cached(format!("card {card:?} {face:?}"), || {
        Sprite::draw(face.width() + 2 * MARGIN, face.height() + 2 * MARGIN, |pen| {
            let middle = ((face.width() / 2 + MARGIN) as f32, (face.height() / 2 + MARGIN) as f32);
            pen.placed(middle, face.width() as f32 / 100.0, 0.0, |pen| {
                pen.faded(0.3, |pen| {
                    pen.fill(rounded((-52.0, -70.0), (104.0, 144.0), 11.0), SHADE);
                    pen.fill(rounded((-51.0, -71.0), (102.0, 143.0), 10.0), SHADE);
                });
                pen.fill(rounded((-50.0, -70.0), (100.0, 140.0), 9.0), PAPER);
                match (card, face) {
                    (Some(card), Face::Full) => full_face(pen, card),
                    (Some(card), Face::Plain) => plain_face(pen, card),
                    (None, _) => back(pen),
                }
            });
        })
    })
}

fn plain_face(pen: &mut Pen, Card { rank, suit }: Card) {
    // Two digits must fit where the other ranks have one.
    let name = if rank.number() == 10 { Text::spaced("10", 58.0, -10.0) } else { Text::new(&rank.to_string(), 70.0) };
    pen.text(&name, (-18.0, -34.0), Anchor::Centre, ink(suit));
    pip(pen, suit, (-18.0, 31.0), 25.0, ink(suit));
}

fn full_face(pen: &mut Pen, card: Card) {
    let Card { rank, suit } = card;
    let court = Court::of(rank);
    let court_frame = rounded((-23.0, -57.0), (46.0, 114.0), 4.0);
    let (upper_pips, middle_pips) = pips(rank.number());
    if court.is_some() {
        pen.fill(court_frame.clone(), CREAM);
    }
    for degrees in [0.0, 180.0] {
        pen.placed((0.0, 0.0), 1.0, degrees, |pen| {
            corner(pen, card);
            if let Some(court) = court {
                court.draw(pen, suit);
            }
            for &at in upper_pips {
                pip(pen, suit, at, PIP_RADIUS, ink(suit));
            }
        });
    }
    let radius = if rank == Rank::ACE { ACE_RADIUS } else { PIP_RADIUS };
    for &at in middle_pips {
        pip(pen, suit, at, radius, ink(suit));
    }
    if court.is_some() {
        pen.stroke(court_frame, 1.5, GOLD);
    }
}

/// The rank and the suit in the upper left corner.
fn corner(pen: &mut Pen, Card { rank, suit }: Card) {
    if rank.number() == 10 {
        pen.text(&Text::spaced("10", 25.0, -3.0), (-34.0, -53.0), Anchor::Centre, ink(suit));
    } else {
        pen.text(&Text::new(&rank.to_string(), 27.0), (-37.0, -53.0), Anchor::Centre, ink(suit));
    }
    pip(pen, suit, (-37.0, -33.5), 6.5, ink(suit));
}

/// A rank's pips: those of the upper half, which the lower half repeats upside down, and those on the middle line.
fn pips(rank: u8) -> (&'static [Point], &'static [Point]) {
    const TOP_ROW: [Point; 2] = [(-14.0, -38.0), (14.0, -38.0)];
    const MIDDLE_ROW: [Point; 2] = [(-14.0, 0.0), (14.0, 0.0)];
    const SECOND_ROW: [Point; 2] = [(-14.0, -13.0), (14.0, -13.0)];
    match rank {
        1 => (&[], &[(0.0, 0.0)]),
        2 => (&[(0.0, -38.0)], &[]),
        3 => (&[(0.0, -38.0)], &[(0.0, 0.0)]),
        4 => (&TOP_ROW, &[]),
        5 => (&TOP_ROW, &[(0.0, 0.0)]),
        6 => (&TOP_ROW, &MIDDLE_ROW),
        7 => (&TOP_ROW, &[MIDDLE_ROW[0], MIDDLE_ROW[1], (0.0, -19.0)]),
        8 => (&[TOP_ROW[0], TOP_ROW[1], (0.0, -19.0)], &MIDDLE_ROW),
        9 => (&[TOP_ROW[0], TOP_ROW[1], SECOND_ROW[0], SECOND_ROW[1]], &[(0.0, 0.0)]),
        10 => (&[TOP_ROW[0], TOP_ROW[1], SECOND_ROW[0], SECOND_ROW[1], (0.0, -25.5)], &[]),
        _ => (&[], &[]),
    }
}

fn back(pen: &mut Pen) {
    pen.fill(rounded((-45.0, -65.0), (90.0, 130.0), 6.0), NAVY);
    pen.stroke(rounded((-39.5, -59.5), (79.0, 119.0), 3.0), 1.0, GOLD);
    pen.faded(0.3, |pen| {
        for column in -2..=2 {
            for row in -3..=3 {
                pip(pen, Suit::Diamonds, (column as f32 * 14.0, row as f32 * 16.0), 8.0, PAPER);
            }
        }
    });
    pen.fill(circle((0.0, 0.0), 22.0), NAVY);
    pen.stroke(circle((0.0, 0.0), 19.0), 1.8, GOLD);
    pip(pen, Suit::Spades, (0.0, -0.5), 12.0, GOLD);
}
