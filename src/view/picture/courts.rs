//! The figures on jacks, queens and kings. Only the upper half is here, and a card shows it both ways up.

use super::palette::{Colour, GOLD, INK, NAVY, PAPER, RED, SKIN};
use super::pen::{Curve, Pen, Point, circle, line, mirrored, rounded};
use super::suits::{ink, pip};
use crate::rules::{Rank, Suit};

const ROBE: [Curve; 3] =
    [[12.0, -22.0, 22.0, -18.0, 22.5, -6.0], [22.5, -4.0, 22.5, -2.0, 22.5, 0.3], [15.0, 0.3, 5.0, 0.3, 0.0, 0.3]];
const VEST: [Point; 4] = [(-11.0, -20.0), (11.0, -20.0), (6.0, 0.3), (-6.0, 0.3)];
const MOUTH: [Point; 3] = [(-1.8, -25.8), (0.0, -25.2), (1.8, -25.8)];
const HATBAND: [Point; 2] = [(-11.0, -40.0), (11.0, -40.0)];
const CAP: [Curve; 2] = [[8.0, -51.0, 15.0, -47.0, 14.0, -42.0], [12.0, -39.0, 6.0, -39.0, 0.0, -39.0]];
const FEATHER: [Point; 3] = [(6.0, -42.0), (11.0, -50.0), (17.0, -53.0)];
const TIARA: [Point; 7] =
    [(-9.0, -40.0), (-13.0, -49.0), (-5.0, -45.0), (0.0, -52.0), (5.0, -45.0), (13.0, -49.0), (9.0, -40.0)];
const PEARLS: [Point; 3] = [(-13.0, -49.5), (0.0, -52.5), (13.0, -49.5)];
const BEARD: [Curve; 2] = [[4.0, -30.0, 7.0, -28.0, 9.0, -30.0], [9.0, -22.0, 5.0, -17.0, 0.0, -15.5]];
const CROWN: [Point; 7] =
    [(-12.0, -39.0), (-15.0, -53.0), (-7.0, -47.0), (0.0, -55.0), (7.0, -47.0), (15.0, -53.0), (12.0, -39.0)];

/// A rank that has a figure.
#[derive(Clone, Copy)]
pub(super) enum Court {
    Jack,
    Queen,
    King,
}

impl Court {
    /// `None` from the ace to the ten.
    pub const fn of(rank: Rank) -> Option<Self> {
        match rank.number() {
            11 => Some(Self::Jack),
            12 => Some(Self::Queen),
            13 => Some(Self::King),
            _ => None,
        }
    }

    /// Draws the figure from its waist up.
    pub fn draw(self, pen: &mut Pen, suit: Suit) {
        let (robe, trim) = if ink(suit) == RED { (RED, NAVY) } else { (NAVY, RED) };
        pen.fill(mirrored(-22.0, &ROBE), robe);
        pen.fill(line(VEST), GOLD);
        self.draw_head(pen);
        for side in [-1.0, 1.0] {
            let seam = [(side * 17.0, -13.0), (side * 15.0, -2.0)];
            pen.stroke(line(seam), 1.5, GOLD);
        }
        pip(pen, suit, (0.0, -9.0), 5.5, ink(suit));
        self.draw_headwear(pen, trim);
        pen.stroke(line(MOUTH), 1.3, RED);
    }

    fn draw_head(self, pen: &mut Pen) {
        let (hair, hair_length) = match self {
            Self::Jack => (INK, 18.0),
            Self::Queen => (GOLD, 26.0),
            Self::King => (INK, 21.0),
        };
        pen.fill(rounded((-12.0, -43.0), (24.0, hair_length), 6.0), hair);
        pen.fill(rounded((-8.5, -42.0), (17.0, 22.0), 8.0), SKIN);
        for eye in [(-3.7, -33.0), (3.7, -33.0)] {
            pen.fill(circle(eye, 1.25), INK);
        }
        if let Self::King = self {
            pen.fill(mirrored(-29.0, &BEARD), PAPER);
        }
    }

    fn draw_headwear(self, pen: &mut Pen, trim: Colour) {
        match self {
            Self::Jack => {
                pen.fill(mirrored(-51.0, &CAP), trim);
                pen.stroke(line(HATBAND), 2.2, GOLD);
                pen.stroke(line(FEATHER), 2.6, GOLD);
            }
            Self::Queen => {
                pen.fill(line(TIARA), trim);
                for pearl in PEARLS {
                    pen.fill(circle(pearl, 1.9), GOLD);
                }
            }
            Self::King => {
                pen.fill(line(CROWN), GOLD);
                pen.stroke(line(HATBAND), 2.4, trim);
                pen.fill(circle((0.0, -46.0), 2.0), RED);
            }
        }
    }
}
