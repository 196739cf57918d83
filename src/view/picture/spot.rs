//! One hand on the felt: its cards, fanned out, and a row of labels below them.

use std::sync::Arc;

use super::canvas::Canvas;
use super::cards::{self, Face, MARGIN};
use super::labels::{Style, chip_stack, outline, pill};
use super::palette::Colour;
use super::sprite::Sprite;
use crate::rules::{Card, Chips};

/// Between cards that have room to lie side by side.
const CARD_GAP: usize = 6;
/// On each side of a label.
const LABEL_MARGIN: usize = 1;
/// How far a label reaches over its cards.
const LABEL_OVERLAP: usize = 5;
/// How far an outline reaches beyond its cards.
const OUTLINE: usize = 8;
/// Between a hand's labels and whatever is below them.
const ROOM_BELOW: usize = 14;

/// What is drawn of one hand.
pub(super) struct Spot {
    /// `None` is face down.
    pub cards: Vec<Option<Card>>,
    pub labels: Vec<Label>,
    pub outline: Option<Colour>,
}

/// One of the things in the row below a hand.
pub(super) enum Label {
    Text(String, Style),
    Chips(Chips, Colour),
}

/// The room that a spot has, and the size of what is in it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub width: usize,
    pub face: Face,
    pub label_height: usize,
}

impl Frame {
    /// How much room the spot takes, from top to bottom.
    pub fn height(self, spot: &Spot) -> usize {
        self.cards_height(spot) + self.label_height + ROOM_BELOW
    }

    /// Draws the spot in the middle of a frame that has this upper left corner.
    pub fn draw(self, canvas: &mut Canvas, spot: &Spot, left: usize, top: usize) {
        let per_line = self.cards_per_line();
        let gaps = spot.cards.len().min(per_line).saturating_sub(1);
        let step = (self.spread() / gaps.max(1)).min(self.face.width() + CARD_GAP);
        let width = self.face.width() + step * gaps;
        let height = self.cards_height(spot);
        let cards_left = left + (self.width - width) / 2;
        let cards_top = top + MARGIN;
        if let Some(colour) = spot.outline {
            let outline = outline(width + 2 * OUTLINE, height + 2 * OUTLINE, colour);
            canvas.add(outline, cards_left - OUTLINE, cards_top - OUTLINE);
        }
        for (index, &card) in spot.cards.iter().enumerate() {
            let card_left = cards_left + (index % per_line) * step;
            let card_top = cards_top + (index / per_line) * self.face.corner_height();
            canvas.add(cards::sprite(card, self.face), card_left - MARGIN, card_top - MARGIN);
        }
        self.draw_labels(canvas, &spot.labels, left, cards_top + height - LABEL_OVERLAP);
    }

    /// The room for cards to fan out in, beyond the first.
    const fn spread(self) -> usize {
        self.width - 5 * MARGIN - self.face.width()
    }

    /// Each card's corner must stay visible, so a long hand goes on in a second line.
    const fn cards_per_line(self) -> usize {
        self.spread() / self.face.corner_width() + 1
    }

    fn cards_height(self, spot: &Spot) -> usize {
        let more_lines = spot.cards.len().saturating_sub(1) / self.cards_per_line();
        self.face.height() + more_lines * self.face.corner_height()
    }

    fn draw_labels(self, canvas: &mut Canvas, labels: &[Label], left: usize, top: usize) {
        let sprite = |label: &Label| match label {
            Label::Text(text, style) => pill(text, *style, self.label_height),
            Label::Chips(amount, colour) => chip_stack(*amount, *colour, self.label_height),
        };
        let sprites: Vec<Arc<Sprite>> = labels.iter().map(sprite).collect();
        let row_width: usize = sprites.iter().map(|sprite| sprite.width + 2 * LABEL_MARGIN).sum();
        // The row is centred, and may be wider than the frame.
        let mut x = (2 * left + self.width).saturating_sub(row_width) / 2;
        for sprite in sprites {
            let width = sprite.width;
            canvas.add(sprite, x + LABEL_MARGIN, top);
            x += width + 2 * LABEL_MARGIN;
        }
    }
}
