//! A strategy chart: hard totals on the left, soft totals and pairs on the right.

use strum::VariantArray;

use super::palette::{CORAL, GOLD, LILAC, MINT, PANEL, PAPER, SKY};
use super::pen::{Anchor, Pen, Point, Text, rounded};
use super::sprite::Sprite;
use crate::analysis::{Cell, Chart, Row};
use crate::rules::{Move, Rules};

const CELL: Point = (34.0, 30.0);
const LABEL: f32 = 62.0;
const SIZE: Point = (840.0, 744.0);

/// The chart as a PNG.
pub fn chart(chart: &Chart, rules: &Rules) -> Vec<u8> {
    let sprite = Sprite::draw(SIZE.0 as usize, SIZE.1 as usize, |pen| {
        pen.fill(rounded((0.0, 0.0), SIZE, 16.0), PANEL);
        for (kind, at) in [("hard", (12.0, 14.0)), ("soft", (424.0, 14.0)), ("pair", (424.0, 352.0))] {
            pen.placed(at, 1.0, 0.0, |pen| block(pen, chart, kind));
        }
        let name = format!("Rules: {rules}");
        let size = (24.0 * (SIZE.0 - 48.0) / Text::new(&name, 24.0).width).min(24.0);
        pen.text(&Text::new(&name, size), (24.0, SIZE.1 - 34.0), Anchor::Left, GOLD);
        let key = [
            (Cell::Hit, "hit"),
            (Cell::Stand, "stand"),
            (Cell::Split, "split"),
            (Cell::DoubleOrHit, "double"),
            (Cell::SurrenderOrHit, "surrender"),
        ];
        for (index, (cell, name)) in key.into_iter().enumerate() {
            let (x, y) = (24.0 + (index % 3) as f32 * 130.0, 608.0 + (index / 3) as f32 * 40.0);
            tile(pen, cell, &Text::new(&cell.code()[..1], 20.0), (x, y));
            pen.text(&Text::new(name, 21.0), (x + 42.0, y + CELL.1 / 2.0), Anchor::Left, PAPER);
        }
    });
    sprite.png()
}

fn block(pen: &mut Pen, chart: &Chart, kind: &str) {
    let left = |column: usize| LABEL + column as f32 * CELL.0;
    let codes: Vec<(Cell, Text)> = Cell::VARIANTS.iter().map(|&cell| (cell, Text::new(cell.code(), 20.0))).collect();
    pen.text(&Text::new(kind, 21.0), (LABEL - 8.0, CELL.1 / 2.0), Anchor::Right, GOLD);
    for (column, up) in Chart::columns().enumerate() {
        pen.text(&Text::new(&up.to_string(), 21.0), (left(column) + CELL.0 / 2.0, CELL.1 / 2.0), Anchor::Centre, PAPER);
    }
    for (line, row) in Row::all().filter(|row| row.kind() == kind).enumerate() {
        let top = (line + 1) as f32 * CELL.1;
        pen.text(&Text::new(&row.hand(), 21.0), (LABEL - 8.0, top + CELL.1 / 2.0), Anchor::Right, PAPER);
        for (column, up) in Chart::columns().enumerate() {
            let cell = chart.cell(row, up);
            if let Some((_, code)) = codes.iter().find(|(known, _)| *known == cell) {
                tile(pen, cell, code, (left(column), top));
            }
        }
    }
}

fn tile(pen: &mut Pen, cell: Cell, code: &Text, (x, y): Point) {
    let colour = match cell.moves().0 {
        Move::Hit => MINT,
        Move::Double => SKY,
        Move::Split => GOLD,
        Move::Surrender => LILAC,
        _ => CORAL,
    };
    pen.fill(rounded((x + 1.0, y + 1.0), (CELL.0 - 2.0, CELL.1 - 2.0), 4.0), colour);
    pen.text(code, (x + CELL.0 / 2.0, y + CELL.1 / 2.0), Anchor::Centre, PANEL);
}
