//! What stands around a hand: totals and amounts, stacks of chips, and a seat's outline.

use std::cmp::Ordering;
use std::sync::Arc;

use super::palette::{Colour, GOLD, INK, NAVY, PAPER, RED, SHADE};
use super::pen::{Anchor, Pen, Text, circle, rounded};
use super::scale::compact;
use super::sprite::Sprite;
use crate::rules::Chips;

/// The colours of a pill.
#[derive(Clone, Copy)]
pub(super) struct Style {
    ground: Colour,
    ink: Colour,
}

pub(super) const PLAIN: Style = Style { ground: SHADE, ink: PAPER };
pub(super) const BRIGHT: Style = Style { ground: GOLD, ink: INK };
pub(super) const LOST: Style = Style { ground: RED, ink: PAPER };
pub(super) const BLACKJACK: Style = Style { ground: NAVY, ink: GOLD };
const EVEN: Style = Style { ground: PAPER, ink: INK };

impl Style {
    /// The colours of a loss, a push or a win.
    pub fn of(net: Chips) -> Self {
        match net.cmp(&Chips::ZERO) {
            Ordering::Less => LOST,
            Ordering::Equal => EVEN,
            Ordering::Greater => BRIGHT,
        }
    }
}

/// Narrow enough for a crowded table. The message has the exact amount.
pub(super) fn short_amount(amount: Chips) -> String {
    if amount.as_f64().abs() < 100.0 { amount.to_string() } else { compact(amount.as_f64()) }
}

/// A text on a rounded ground.
pub(super) fn pill(text: &str, Style { ground, ink }: Style, height: usize) -> Arc<Sprite> {
    Sprite::cached(format!("pill {text} {ground:?} {height}"), || {
        let tall = height as f32;
        let text = Text::new(&text.replace('-', "−"), tall * 0.66);
        let wide = (text.width + tall * 0.45).ceil().max(tall);
        Sprite::draw(wide as usize, height, |pen| {
            pen.fill(rounded((0.0, 0.0), (wide, tall), tall / 2.0), ground);
            pen.text(&text, (wide / 2.0, tall / 2.0), Anchor::Centre, ink);
        })
    })
}

/// One chip for each digit of the amount, up to four.
pub(super) fn chip_stack(amount: Chips, colour: Colour, height: usize) -> Arc<Sprite> {
    let count = (amount.tenths().max(10).ilog10() as usize).min(4);
    Sprite::cached(format!("chips {count} {colour:?} {height}"), || {
        let radius = (height as f32 - 6.0) / 2.0;
        Sprite::draw(height - 4, height, |pen| {
            let lowest = height as f32 / 2.0 + (count - 1) as f32 * 0.8;
            for level in 0..count {
                pen.placed((radius + 1.0, lowest - level as f32 * 1.8), radius / 10.0, 0.0, |pen| chip(pen, colour));
            }
        })
    })
}

/// A chip of radius 10, seen from above.
fn chip(pen: &mut Pen, colour: Colour) {
    let marks = if colour == PAPER { NAVY } else { PAPER };
    pen.fill(circle((0.0, 0.0), 10.6), SHADE);
    pen.fill(circle((0.0, 0.0), 10.0), colour);
    for sixth in 0..6 {
        let turn = sixth as f32 * 60.0;
        pen.placed((0.0, 0.0), 1.0, turn, |pen| pen.fill(rounded((-1.9, -9.8), (3.8, 3.2), 0.4), marks));
    }
    pen.stroke(circle((0.0, 0.0), 4.6), 1.0, marks);
}

/// The coloured ground behind a hand, which shows around its cards.
pub(super) fn outline(width: usize, height: usize, colour: Colour) -> Arc<Sprite> {
    Sprite::cached(format!("outline {width} {height} {colour:?}"), || {
        let shape = rounded((0.0, 0.0), (width as f32, height as f32), 13.0);
        Sprite::draw(width, height, |pen| pen.fill(shape, colour))
    })
}
