//! Money over rounds, in type large enough for a phone.

use super::palette::{CORAL, Colour, GOLD, GRID, LILAC, MINT, PANEL, PAPER, SKY};
use super::pen::{Anchor, Pen, Point, Text, circle, line, rounded};
use super::sprite::Sprite;

pub(super) const WIDTH: f32 = 720.0;
pub(super) const HEIGHT: f32 = 480.0;
pub(super) const TYPE: f32 = 23.0;
const COLOURS: [Colour; Plot::MAX_LINES] = [GOLD, SKY, MINT, CORAL, LILAC, PAPER];
/// More points than this are thinned.
const POINTS: usize = 400;

/// A named series of rounds and chips.
pub struct Line {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

impl Line {
    /// From the money at round 0, 1, 2 and so on. A long run keeps each stretch's low and high, so no peak is lost.
    pub fn thinned(name: String, rounds: usize, money: impl Iterator<Item = f64>) -> Self {
        let mut money = money.enumerate().map(|(round, money)| (round as f64, money));
        let (stretch, mut points) = (rounds / (POINTS / 2) + 1, Vec::new());
        while let Some(first) = money.next() {
            let (low, high, last) =
                money.by_ref().take(stretch - 1).fold((first, first, first), |(low, high, _), point| {
                    (if point.1 < low.1 { point } else { low }, if point.1 > high.1 { point } else { high }, point)
                });
            points.extend((first.0 == 0.0).then_some(first));
            points.extend(if low.0 < high.0 { [low, high] } else { [high, low] });
            points.extend((last.0 == rounds as f64).then_some(last));
        }
        points.dedup();
        Self { name, points }
    }
}

/// Lines of money over rounds.
pub struct Plot {
    /// The first is the one that was asked for.
    pub lines: Vec<Line>,
    /// A range around the first line: its outline, along the top and back along the bottom.
    pub band: Option<Line>,
}

impl Plot {
    pub const MAX_LINES: usize = 6;

    /// The plot as a PNG.
    pub fn png(&self) -> Vec<u8> {
        let sprite = Sprite::draw(WIDTH as usize, HEIGHT as usize, |pen| self.draw(pen));
        sprite.png()
    }

    pub(super) fn draw(&self, pen: &mut Pen) {
        let edge = self.band.iter().flat_map(|band| band.points.iter().copied());
        let points = self.lines.iter().flat_map(|line| line.points.iter().copied()).chain(edge.clone());
        let (rounds, low, high) = points
            .fold((1.0_f64, 0.0_f64, 0.0_f64), |(most, low, high), (x, y)| (most.max(x), low.min(y), high.max(y)));
        let (across, up) = (tick(rounds), tick(high - low));
        let levels = (low / up).floor() as i64..=((high / up).ceil() as i64).max(i64::from(low == 0.0));
        let (low, high) = (*levels.start() as f64 * up, *levels.end() as f64 * up);
        let labels: Vec<(f64, Text)> =
            levels.map(|level| level as f64 * up).map(|y| (y, Text::new(&compact(y), TYPE))).collect();

        pen.fill(rounded((0.0, 0.0), (WIDTH, HEIGHT), 16.0), PANEL);
        let (top, bottom) = (self.legend(pen) + 36.0, HEIGHT - 76.0);
        let (left, right) = (labels.iter().map(|(_, text)| text.width).fold(24.0, f32::max) + 32.0, WIDTH - 40.0);
        let on_canvas = |(x, y): (f64, f64)| -> Point {
            (left + (x / rounds) as f32 * (right - left), bottom - ((y - low) / (high - low)) as f32 * (bottom - top))
        };
        for (level, label) in &labels {
            let y = on_canvas((0.0, *level)).1.round();
            pen.stroke(line([(left, y), (right, y)]), 2.0, if *level == 0.0 { PAPER } else { GRID });
            pen.text(label, (left - 12.0, y), Anchor::Right, PAPER);
        }
        for x in (0..=(rounds / across) as i64).map(|mark| mark as f64 * across) {
            pen.text(&Text::new(&compact(x), TYPE), (on_canvas((x, low)).0, bottom + 26.0), Anchor::Centre, PAPER);
        }
        pen.faded(0.7, |pen| {
            pen.text(
                &Text::new("chips, by round", TYPE - 2.0),
                ((left + right) / 2.0, HEIGHT - 22.0),
                Anchor::Centre,
                PAPER,
            )
        });
        pen.faded(0.25, |pen| pen.fill(line(edge.map(on_canvas)), GOLD));
        for (order, (money, colour)) in self.lines.iter().zip(COLOURS).enumerate().rev() {
            // Lines that coincide would hide each other, so in a short run each of the others lies a little lower.
            let lower = if rounds < 60.0 && order > 0 && self.band.is_none() { 2.0 + 4.0 * order as f32 } else { 0.0 };
            let points = || money.points.iter().copied().map(on_canvas).map(|(x, y)| (x, y + lower));
            let width = if order == 0 { 6.0 } else { 2.5 };
            // A dark border under each line keeps its edge from mixing with the lines below into a new colour.
            if self.lines.len() > 1 {
                pen.stroke_unblended(line(points()), width + 1.5, PANEL);
            }
            pen.stroke(line(points()), width, colour);
            pen.fill(points().next_back().and_then(|end| circle(end, 2.0 + width)), colour);
        }
    }

    /// Returns how far down it reaches.
    fn legend(&self, pen: &mut Pen) -> f32 {
        let lines = self.lines.iter().zip(COLOURS).map(|(line, colour)| (&line.name, colour, 1.0));
        let (mut x, mut y) = (24.0, 30.0);
        for (name, colour, alpha) in lines.chain(self.band.iter().map(|band| (&band.name, GOLD, 0.25))) {
            let text = Text::new(&name.replace(" -", " −"), TYPE);
            if x + 26.0 + text.width > WIDTH - 16.0 {
                (x, y) = (24.0, y + 32.0);
            }
            pen.faded(alpha, |pen| pen.fill(rounded((x, y - 9.0), (18.0, 18.0), 5.0), colour));
            pen.text(&text, (x + 26.0, y), Anchor::Left, PAPER);
            x += text.width + 54.0;
        }
        y
    }
}

/// 1, 2 or 5 times a power of ten, for at most six steps.
fn tick(span: f64) -> f64 {
    let steps = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    steps.into_iter().find(|step| span / step <= 6.0).unwrap_or(span)
}

/// Three figures at most, as in `1.5M`.
pub(super) fn compact(number: f64) -> String {
    let units = [(1e15, "Q"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|(size, _)| number.abs() >= *size).unwrap_or((1.0, ""));
    let figure = (number / size).abs();
    let scale = if figure < 10.0 {
        100.0
    } else if figure < 100.0 {
        10.0
    } else {
        1.0
    };
    format!("{}{}{unit}", if number < 0.0 { "−" } else { "" }, (figure * scale).round() / scale)
}
