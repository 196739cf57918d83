//! The cards' art, on a card of 100 by 140 whose middle is the origin.

use std::sync::Arc;

use super::palette::{CREAM, Colour, GOLD, INK, NAVY, PAPER, RED, SHADE, SKIN};
use super::pen::{Anchor, Pen, Point, Text, circle, line, mirrored, rounded};
use super::sprite::Sprite;
use crate::rules::{Card, Suit};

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
    pub const fn width(self) -> usize {
        match self {
            Self::Full => 90,
            Self::Plain => 56,
        }
    }

    pub const fn height(self) -> usize {
        self.width() * 7 / 5
    }

    /// The corner that must show, for the card to be read.
    pub const fn corner_width(self) -> usize {
        match self {
            Self::Full => 27,
            Self::Plain => 36,
        }
    }

    pub const fn corner_height(self) -> usize {
        match self {
            Self::Full => 48,
            Self::Plain => 40,
        }
    }
}

/// `None` is the back.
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

const fn ink(suit: Suit) -> Colour {
    if matches!(suit, Suit::Hearts | Suit::Diamonds) { RED } else { INK }
}

fn plain_face(pen: &mut Pen, Card { rank, suit }: Card) {
    let (size, gap) = if rank.number() == 10 { (58.0, -10.0) } else { (70.0, 0.0) };
    pen.text(&Text::spaced(&rank.to_string(), size, gap), (-18.0, -34.0), Anchor::Centre, ink(suit));
    pip(pen, suit, (-18.0, 31.0), 25.0, ink(suit));
}

fn full_face(pen: &mut Pen, Card { rank, suit }: Card) {
    let colour = ink(suit);
    let (size, gap) = if rank.number() == 10 { (25.0, -3.0) } else { (27.0, 0.0) };
    let index = Text::spaced(&rank.to_string(), size, gap);
    let court = rank.number() > 10;
    if court {
        pen.fill(rounded((-23.0, -57.0), (46.0, 114.0), 4.0), CREAM);
    }
    for turn in [0.0, 180.0] {
        pen.placed((0.0, 0.0), 1.0, turn, |pen| {
            pen.text(&index, (if gap < 0.0 { -34.0 } else { -37.0 }, -53.0), Anchor::Centre, colour);
            pip(pen, suit, (-37.0, -33.5), 6.5, colour);
            if court {
                figure(pen, rank.number(), suit, colour);
            }
            for &at in pips(rank.number()).0 {
                pip(pen, suit, at, 8.8, colour);
            }
        });
    }
    for &at in pips(rank.number()).1 {
        pip(pen, suit, at, if rank.number() == 1 { 25.0 } else { 8.8 }, colour);
    }
    if court {
        pen.stroke(rounded((-23.0, -57.0), (46.0, 114.0), 4.0), 1.5, GOLD);
    }
}

/// A rank's pips: those of the upper half, which the lower half repeats upside down, and those on the middle line.
fn pips(rank: u8) -> (&'static [Point], &'static [Point]) {
    const TOP: [Point; 2] = [(-14.0, -38.0), (14.0, -38.0)];
    const WAIST: [Point; 2] = [(-14.0, 0.0), (14.0, 0.0)];
    const CHEST: [Point; 2] = [(-14.0, -13.0), (14.0, -13.0)];
    match rank {
        1 => (&[], &[(0.0, 0.0)]),
        2 => (&[(0.0, -38.0)], &[]),
        3 => (&[(0.0, -38.0)], &[(0.0, 0.0)]),
        4 => (&TOP, &[]),
        5 => (&TOP, &[(0.0, 0.0)]),
        6 => (&TOP, &WAIST),
        7 => (&TOP, &[WAIST[0], WAIST[1], (0.0, -19.0)]),
        8 => (&[TOP[0], TOP[1], (0.0, -19.0)], &WAIST),
        9 => (&[TOP[0], TOP[1], CHEST[0], CHEST[1]], &[(0.0, 0.0)]),
        10 => (&[TOP[0], TOP[1], CHEST[0], CHEST[1], (0.0, -25.5)], &[]),
        _ => (&[], &[]),
    }
}

#[rustfmt::skip]
fn pip(pen: &mut Pen, suit: Suit, at: Point, radius: f32, colour: Colour) {
    const STEM: [[f32; 6]; 2] = [[0.06, 0.5, 0.14, 0.86, 0.38, 1.0], [0.3, 1.0, 0.1, 1.0, 0.0, 1.0]];
    pen.placed(at, radius, 0.0, |pen| match suit {
        Suit::Hearts => pen.fill(mirrored(-0.5, &[
            [0.06, -0.78, 0.24, -0.92, 0.46, -0.92], [0.72, -0.92, 0.92, -0.72, 0.92, -0.4], [0.92, 0.12, 0.26, 0.55, 0.0, 0.98],
        ]), colour),
        Suit::Diamonds => pen.fill(mirrored(-1.0, &[[0.2, -0.66, 0.48, -0.3, 0.78, 0.0], [0.48, 0.3, 0.2, 0.66, 0.0, 1.0]]), colour),
        Suit::Spades => {
            pen.fill(mirrored(-1.0, &[
                [0.26, -0.58, 0.88, -0.24, 0.88, 0.24], [0.88, 0.52, 0.68, 0.68, 0.46, 0.68], [0.26, 0.68, 0.08, 0.56, 0.0, 0.34],
            ]), colour);
            pen.fill(mirrored(0.0, &STEM), colour);
        }
        Suit::Clubs => {
            for (leaf, size) in [((0.0, -0.55), 0.43), ((-0.5, 0.2), 0.43), ((0.5, 0.2), 0.43), ((0.0, 0.0), 0.24)] {
                pen.fill(circle(leaf, size), colour);
            }
            pen.fill(mirrored(0.0, &STEM), colour);
        }
    });
}

/// The upper half of a jack, queen or king.
#[rustfmt::skip]
fn figure(pen: &mut Pen, rank: u8, suit: Suit, colour: Colour) {
    let (robe, trim) = if colour == RED { (RED, NAVY) } else { (NAVY, RED) };
    let (hair, length) = match rank { 11 => (INK, -25.0), 12 => (GOLD, -17.0), _ => (INK, -22.0) };
    pen.fill(mirrored(-22.0, &[[12.0, -22.0, 22.0, -18.0, 22.5, -6.0], [22.5, -4.0, 22.5, -2.0, 22.5, 0.3], [15.0, 0.3, 5.0, 0.3, 0.0, 0.3]]), robe);
    pen.fill(line([(-11.0, -20.0), (11.0, -20.0), (6.0, 0.3), (-6.0, 0.3)]), GOLD);
    pen.fill(rounded((-12.0, -43.0), (24.0, length + 43.0), 6.0), hair);
    pen.fill(rounded((-8.5, -42.0), (17.0, 22.0), 8.0), SKIN);
    for side in [-1.0, 1.0] {
        pen.fill(circle((side * 3.7, -33.0), 1.25), INK);
        pen.stroke(line([(side * 17.0, -13.0), (side * 15.0, -2.0)]), 1.5, GOLD);
    }
    pip(pen, suit, (0.0, -9.0), 5.5, colour);
    match rank {
        11 => {
            pen.fill(mirrored(-51.0, &[[8.0, -51.0, 15.0, -47.0, 14.0, -42.0], [12.0, -39.0, 6.0, -39.0, 0.0, -39.0]]), trim);
            pen.stroke(line([(-11.0, -40.0), (11.0, -40.0)]), 2.2, GOLD);
            pen.stroke(line([(6.0, -42.0), (11.0, -50.0), (17.0, -53.0)]), 2.6, GOLD);
        }
        12 => {
            pen.fill(line([(-9.0, -40.0), (-13.0, -49.0), (-5.0, -45.0), (0.0, -52.0), (5.0, -45.0), (13.0, -49.0), (9.0, -40.0)]), trim);
            for pearl in [(-13.0, -49.5), (0.0, -52.5), (13.0, -49.5)] {
                pen.fill(circle(pearl, 1.9), GOLD);
            }
        }
        _ => {
            pen.fill(mirrored(-29.0, &[[4.0, -30.0, 7.0, -28.0, 9.0, -30.0], [9.0, -22.0, 5.0, -17.0, 0.0, -15.5]]), PAPER);
            pen.fill(line([(-12.0, -39.0), (-15.0, -53.0), (-7.0, -47.0), (0.0, -55.0), (7.0, -47.0), (15.0, -53.0), (12.0, -39.0)]), GOLD);
            pen.stroke(line([(-11.0, -40.0), (11.0, -40.0)]), 2.4, trim);
            pen.fill(circle((0.0, -46.0), 2.0), RED);
        }
    }
    pen.stroke(line([(-1.8, -25.8), (0.0, -25.2), (1.8, -25.8)]), 1.3, RED);
}

fn back(pen: &mut Pen) {
    pen.fill(rounded((-45.0, -65.0), (90.0, 130.0), 6.0), NAVY);
    pen.stroke(rounded((-39.5, -59.5), (79.0, 119.0), 3.0), 1.0, GOLD);
    pen.faded(0.3, |pen| {
        for (column, row) in (-2..=2).flat_map(|column| (-3..=3).map(move |row| (column, row))) {
            pip(pen, Suit::Diamonds, (column as f32 * 14.0, row as f32 * 16.0), 8.0, PAPER);
        }
    });
    pen.fill(circle((0.0, 0.0), 22.0), NAVY);
    pen.stroke(circle((0.0, 0.0), 19.0), 1.8, GOLD);
    pip(pen, Suit::Spades, (0.0, -0.5), 12.0, GOLD);
}
