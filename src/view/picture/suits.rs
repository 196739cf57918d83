//! The four suits' symbols.

use super::palette::{Colour, INK, RED};
use super::pen::{Curve, Pen, Point, circle, mirrored};
use crate::rules::Suit;

// Each is the right half of a shape of radius 1, from its top down.
const HEART: [Curve; 3] = [
    [0.06, -0.78, 0.24, -0.92, 0.46, -0.92],
    [0.72, -0.92, 0.92, -0.72, 0.92, -0.4],
    [0.92, 0.12, 0.26, 0.55, 0.0, 0.98],
];
const DIAMOND: [Curve; 2] = [[0.2, -0.66, 0.48, -0.3, 0.78, 0.0], [0.48, 0.3, 0.2, 0.66, 0.0, 1.0]];
const SPADE: [Curve; 3] =
    [[0.26, -0.58, 0.88, -0.24, 0.88, 0.24], [0.88, 0.52, 0.68, 0.68, 0.46, 0.68], [0.26, 0.68, 0.08, 0.56, 0.0, 0.34]];
const STEM: [Curve; 2] = [[0.06, 0.5, 0.14, 0.86, 0.38, 1.0], [0.3, 1.0, 0.1, 1.0, 0.0, 1.0]];
/// Three leaves and what joins them, each as its centre and its radius.
const CLUB: [(Point, f32); 4] = [((0.0, -0.55), 0.43), ((-0.5, 0.2), 0.43), ((0.5, 0.2), 0.43), ((0.0, 0.0), 0.24)];

/// Red or black.
pub(super) const fn ink(suit: Suit) -> Colour {
    match suit {
        Suit::Hearts | Suit::Diamonds => RED,
        Suit::Spades | Suit::Clubs => INK,
    }
}

/// Draws a suit's symbol.
pub(super) fn pip(pen: &mut Pen, suit: Suit, at: Point, radius: f32, colour: Colour) {
    pen.placed(at, radius, 0.0, |pen| match suit {
        Suit::Hearts => pen.fill(mirrored(-0.5, &HEART), colour),
        Suit::Diamonds => pen.fill(mirrored(-1.0, &DIAMOND), colour),
        Suit::Spades => {
            pen.fill(mirrored(-1.0, &SPADE), colour);
            pen.fill(mirrored(0.0, &STEM), colour);
        }
        Suit::Clubs => {
            for (centre, radius) in CLUB {
                pen.fill(circle(centre, radius), colour);
            }
            pen.fill(mirrored(0.0, &STEM), colour);
        }
    });
}
