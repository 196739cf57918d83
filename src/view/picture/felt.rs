//! The table under the cards, and what is written across its middle.

use std::sync::Arc;

use tiny_skia::{Color, GradientStop, LinearGradient, Paint, Point, SpreadMode, Transform};

use super::labels::{BLACKJACK, Style, pill};
use super::palette::{Colour, FELT, FELT_EDGE, GOLD, RAIL};
use super::pen::{Anchor, Text, line, rounded};
use super::sprite::Sprite;
use crate::rules::{Chips, Outcome, SeatResult};

/// An empty table of this size, with its rail.
pub(super) fn felt(width: usize, height: usize) -> Arc<Sprite> {
    Sprite::cached(format!("felt {width} {height}"), || {
        Sprite::draw(width, height, |pen| {
            let wide = width as f32;
            let tall = height as f32;
            let inset = |by: f32| rounded((by, by), (wide - 2.0 * by, tall - 2.0 * by), 28.0 - by);
            let stop = |at, [red, green, blue]: Colour| GradientStop::new(at, Color::from_rgba8(red, green, blue, 255));
            // The light changes from row to row only: rows of one colour cost almost nothing to compress.
            let stops = vec![stop(0.0, FELT_EDGE), stop(0.4, FELT), stop(0.6, FELT), stop(1.0, FELT_EDGE)];
            let bottom = Point::from_xy(0.0, tall);
            let light = LinearGradient::new(Point::zero(), bottom, stops, SpreadMode::Pad, Transform::identity());
            pen.fill(inset(0.0), RAIL);
            if let Some(shader) = light {
                pen.fill_with(inset(9.0), &Paint { shader, ..Paint::default() });
            }
            pen.stroke(inset(8.5), 1.0, GOLD);
        })
    })
}

/// The line that says what a blackjack pays.
pub(super) fn lettering(pays: &str) -> Arc<Sprite> {
    Sprite::cached(format!("lettering {pays}"), || {
        let text = Text::spaced(&format!("BLACKJACK PAYS {}", pays.replace(':', " TO ")), 17.0, 2.5);
        Sprite::draw(420, 20, |pen| {
            pen.text(&text, (210.0, 10.0), Anchor::Centre, GOLD);
            for side in [-1.0, 1.0] {
                let inner_end = (210.0 + side * (text.width / 2.0 + 16.0), 10.5);
                let outer_end = (210.0 + side * 206.0, 10.5);
                pen.stroke(line([inner_end, outer_end]), 1.0, GOLD);
            }
        })
    })
}

/// A solo hand's result, in numbers and symbols, which suit every language.
pub(super) fn banner(result: &SeatResult, net: Chips) -> Arc<Sprite> {
    let amount = if net == Chips::ZERO { "±0".into() } else { format!("{net:+}") };
    if result.hands.iter().any(|hand| hand.outcome == Outcome::Blackjack) {
        return pill(&format!("★ ★ ★  {amount}  ★ ★ ★"), BLACKJACK, 42);
    }
    pill(&amount, Style::of(net), 42)
}
