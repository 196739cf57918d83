//! Money over rounds, in type large enough for a phone.

use super::curve::Curve;
use super::palette::{CORAL, Colour, GOLD, GRID, LILAC, MINT, PANEL, PAPER, SKY};
use super::pen::{Anchor, Pen, Point, Text, circle, line, rounded};
use super::scale::{Scale, compact};
use super::sprite::Sprite;
use crate::view::Locale;

pub(super) const WIDTH: f32 = 720.0;
pub(super) const HEIGHT: f32 = 480.0;
pub(super) const TYPE_SIZE: f32 = 23.0;
const COLOURS: [Colour; Plot::MAX_LINES] = [GOLD, SKY, MINT, CORAL, LILAC, PAPER];
const BAND_OPACITY: f32 = 0.25;
/// With fewer rounds than this, strategies often have the same money.
const SHORT_RUN: f64 = 60.0;

/// Lines of money over rounds.
pub struct Plot {
    /// The first line is the main one, which is drawn thicker and on top.
    pub lines: Vec<Curve>,
    /// The closed outline of a shaded range around the first line: along its top, and back along its bottom.
    pub band: Option<Curve>,
}

/// The rectangle that the lines are drawn in, and what its sides stand for.
struct Area {
    rounds: Scale,
    chips: Scale,
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

impl Plot {
    /// The most lines that are drawn: one for each colour.
    pub const MAX_LINES: usize = 6;

    /// The lines' colours, as a message can show them.
    pub const SWATCHES: [char; Self::MAX_LINES] = ['🟨', '🟦', '🟩', '🟥', '🟪', '⬜'];

    /// The plot as a PNG.
    pub fn png(&self, locale: &Locale) -> Vec<u8> {
        Sprite::draw(WIDTH as usize, HEIGHT as usize, |pen| self.draw(locale, pen)).png()
    }

    /// Draws it with its upper left corner at the origin.
    pub(super) fn draw(&self, locale: &Locale, pen: &mut Pen) {
        pen.fill(rounded((0.0, 0.0), (WIDTH, HEIGHT), 16.0), PANEL);
        let legend_bottom = self.draw_legend(pen);
        let area = self.area(legend_bottom + 36.0);
        area.draw_axes(pen);
        draw_caption(pen, locale.in_picture("chips, by round", ""), ((area.left + area.right) / 2.0, HEIGHT - 22.0));
        if let Some(band) = &self.band {
            let outline = line(band.points.iter().map(|&point| area.position(point)));
            pen.faded(BAND_OPACITY, |pen| pen.fill(outline, GOLD));
        }
        // The first line is drawn last, so that it lies on top.
        for (index, (money, colour)) in self.lines.iter().zip(COLOURS).enumerate().rev() {
            self.draw_line(pen, &area, money, index, colour);
        }
    }

    /// An area that holds every point and the level of 0, and leaves room for its labels.
    fn area(&self, top: f32) -> Area {
        let mut last_round: f64 = 1.0;
        let mut low: f64 = 0.0;
        let mut high: f64 = 0.0;
        for &(round, chips) in self.lines.iter().chain(&self.band).flat_map(|line| &line.points) {
            last_round = last_round.max(round);
            low = low.min(chips);
            high = high.max(chips);
        }
        let chips = Scale::around(low, high);
        let widest_label = chips.marks().map(|level| label(level).width).fold(24.0, f32::max);
        let left = widest_label + 32.0;
        Area { rounds: Scale::up_to(last_round), chips, left, right: WIDTH - 40.0, top, bottom: HEIGHT - 76.0 }
    }

    fn draw_line(&self, pen: &mut Pen, area: &Area, money: &Curve, index: usize, colour: Colour) {
        // Lines that coincide would hide each other, so in a short run each of the others lies a little lower.
        let may_coincide = index > 0 && self.band.is_none() && area.rounds.end() < SHORT_RUN;
        let lower_by = if may_coincide { 2.0 + 4.0 * index as f32 } else { 0.0 };
        let positions = money.points.iter().map(|&point| area.position(point));
        let points: Vec<Point> = positions.map(|(x, y)| (x, y + lower_by)).collect();
        let path = line(points.iter().copied());
        let width = if index == 0 { 6.0 } else { 2.5 };
        // A dark border under each line keeps its edge from mixing with the lines below into a new colour.
        if self.lines.len() > 1 {
            pen.stroke_unblended(path.clone(), width + 1.5, PANEL);
        }
        pen.stroke(path, width, colour);
        if let Some(&end) = points.last() {
            pen.fill(circle(end, 2.0 + width), colour);
        }
    }

    /// Draws the legend, and returns the y of its last row.
    fn draw_legend(&self, pen: &mut Pen) -> f32 {
        const MARGIN: f32 = 24.0;
        const ROW_HEIGHT: f32 = 32.0;
        const SWATCH_SIZE: f32 = 18.0;
        /// From a swatch's left edge to its text, and from a text's end to the next swatch.
        const TEXT_OFFSET: f32 = 26.0;
        const GAP: f32 = 28.0;
        let lines = self.lines.iter().zip(COLOURS).map(|(line, colour)| (&line.name, colour, 1.0));
        let band = self.band.iter().map(|band| (&band.name, GOLD, BAND_OPACITY));
        let mut x = MARGIN;
        let mut y = 30.0;
        for (name, colour, opacity) in lines.chain(band) {
            let text = Text::new(&name.replace(" -", " −"), TYPE_SIZE);
            if x + TEXT_OFFSET + text.width > WIDTH - 16.0 {
                x = MARGIN;
                y += ROW_HEIGHT;
            }
            let swatch = rounded((x, y - SWATCH_SIZE / 2.0), (SWATCH_SIZE, SWATCH_SIZE), 5.0);
            pen.faded(opacity, |pen| pen.fill(swatch, colour));
            pen.text(&text, (x + TEXT_OFFSET, y), Anchor::Left, PAPER);
            x += TEXT_OFFSET + text.width + GAP;
        }
        y
    }
}

impl Area {
    fn position(&self, (round, chips): (f64, f64)) -> Point {
        (self.x(round), self.y(chips))
    }

    fn x(&self, round: f64) -> f32 {
        self.left + self.rounds.share(round) * (self.right - self.left)
    }

    fn y(&self, chips: f64) -> f32 {
        self.bottom - self.chips.share(chips) * (self.bottom - self.top)
    }

    fn draw_axes(&self, pen: &mut Pen) {
        for level in self.chips.marks() {
            let y = self.y(level).round();
            let colour = if level == 0.0 { PAPER } else { GRID };
            pen.stroke(line([(self.left, y), (self.right, y)]), 2.0, colour);
            pen.text(&label(level), (self.left - 12.0, y), Anchor::Right, PAPER);
        }
        for round in self.rounds.marks() {
            pen.text(&label(round), (self.x(round), self.bottom + 26.0), Anchor::Centre, PAPER);
        }
    }
}

fn label(number: f64) -> Text {
    Text::new(&compact(number), TYPE_SIZE)
}

/// The faint line at a plot's foot that says what it shows.
pub(super) fn draw_caption(pen: &mut Pen, words: &str, at: Point) {
    let caption = Text::new(words, TYPE_SIZE - 2.0);
    pen.faded(0.7, |pen| pen.text(&caption, at, Anchor::Centre, PAPER));
}
