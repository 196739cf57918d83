//! A strategy chart: hard totals on the left, soft totals and pairs on the right.

use strum::VariantArray;

use super::palette::{CORAL, GOLD, LILAC, MINT, PANEL, PAPER, SKY};
use super::pen::{Anchor, Pen, Point, Text, rounded};
use super::sprite::Sprite;
use crate::analysis::{Cell, Chart, Row};
use crate::rules::{Move, Rules};
use crate::store::Language;
use crate::view::Locale;

const WIDTH: f32 = 840.0;
const HEIGHT: f32 = 744.0;
const MARGIN: f32 = 24.0;
const CELL_WIDTH: f32 = 34.0;
const CELL_HEIGHT: f32 = 30.0;
const LABEL_WIDTH: f32 = 62.0;
const KEY: [(Cell, &str); 5] = [
    (Cell::Hit, "hit"),
    (Cell::Stand, "stand"),
    (Cell::Split, "split"),
    (Cell::DoubleOrHit, "double"),
    (Cell::SurrenderOrHit, "surrender"),
];

/// The chart as a PNG.
pub fn chart(locale: &Locale, chart: &Chart, rules: &Rules) -> Vec<u8> {
    let sprite = Sprite::draw(WIDTH as usize, HEIGHT as usize, |pen| {
        pen.fill(rounded((0.0, 0.0), (WIDTH, HEIGHT), 16.0), PANEL);
        let blocks = [("hard", "Σ", (12.0, 14.0)), ("soft", "A+", (424.0, 14.0)), ("pair", "×2", (424.0, 352.0))];
        for (kind, symbol, at) in blocks {
            pen.placed(at, 1.0, 0.0, |pen| draw_rows(pen, chart, kind, locale.in_picture(kind, symbol)));
        }
        // The message has the rules and the key too.
        if locale.language == Language::English {
            draw_rules(pen, rules);
            draw_key(pen);
        }
    });
    sprite.png()
}

/// Writes the rules at the foot of the chart, in smaller type if they are long.
fn draw_rules(pen: &mut Pen, rules: &Rules) {
    const USUAL_SIZE: f32 = 24.0;
    let name = format!("Rules: {rules}");
    let size_that_fits = USUAL_SIZE * (WIDTH - 2.0 * MARGIN) / Text::new(&name, USUAL_SIZE).width;
    pen.text(&Text::new(&name, size_that_fits.min(USUAL_SIZE)), (MARGIN, HEIGHT - 34.0), Anchor::Left, GOLD);
}

fn draw_key(pen: &mut Pen) {
    for (index, (cell, name)) in KEY.into_iter().enumerate() {
        let x = MARGIN + (index % 3) as f32 * 130.0;
        let y = 608.0 + (index / 3) as f32 * 40.0;
        let initial = &cell.code()[..1];
        draw_cell(pen, cell, &Text::new(initial, 20.0), (x, y));
        pen.text(&Text::new(name, 21.0), (x + 42.0, y + CELL_HEIGHT / 2.0), Anchor::Left, PAPER);
    }
}

/// The rows of one kind, under their up cards.
fn draw_rows(pen: &mut Pen, chart: &Chart, kind: &str, heading: &str) {
    let left = |column: usize| LABEL_WIDTH + column as f32 * CELL_WIDTH;
    // Each code's outline is made once, for hundreds of cells.
    let codes: Vec<(Cell, Text)> = Cell::VARIANTS.iter().map(|&cell| (cell, Text::new(cell.code(), 20.0))).collect();
    pen.text(&Text::new(heading, 21.0), (LABEL_WIDTH - 8.0, CELL_HEIGHT / 2.0), Anchor::Right, GOLD);
    for (column, up) in Chart::columns().enumerate() {
        pen.text(
            &Text::new(&up.to_string(), 21.0),
            (left(column) + CELL_WIDTH / 2.0, CELL_HEIGHT / 2.0),
            Anchor::Centre,
            PAPER,
        );
    }
    for (line, row) in Row::all().filter(|row| row.kind() == kind).enumerate() {
        let top = (line + 1) as f32 * CELL_HEIGHT;
        pen.text(&Text::new(&row.hand(), 21.0), (LABEL_WIDTH - 8.0, top + CELL_HEIGHT / 2.0), Anchor::Right, PAPER);
        for (column, up) in Chart::columns().enumerate() {
            let cell = chart.cell(row, up);
            if let Some((_, code)) = codes.iter().find(|(known, _)| *known == cell) {
                draw_cell(pen, cell, code, (left(column), top));
            }
        }
    }
}

fn draw_cell(pen: &mut Pen, cell: Cell, code: &Text, (x, y): Point) {
    let colour = match cell.first_choice() {
        Move::Hit => MINT,
        Move::Double => SKY,
        Move::Split => GOLD,
        Move::Surrender => LILAC,
        _ => CORAL,
    };
    pen.fill(rounded((x + 1.0, y + 1.0), (CELL_WIDTH - 2.0, CELL_HEIGHT - 2.0), 4.0), colour);
    pen.text(code, (x + CELL_WIDTH / 2.0, y + CELL_HEIGHT / 2.0), Anchor::Centre, PANEL);
}
