//! The player's edge and the share of rounds at each true count, as bars.

use super::palette::{CORAL, GRID, MINT, PANEL, PAPER, SKY};
use super::pen::{Anchor, Pen, Text, line, rounded};
use super::plot::{HEIGHT, Plot, TYPE_SIZE, WIDTH, draw_caption};
use super::sprite::Sprite;
use crate::analysis::CountRow;
use crate::view::Locale;

const LEFT: f32 = 92.0;
const COLUMN: f32 = 29.0;
const LOWEST_COUNT: i16 = -10;
/// The y of an edge of 0, and the height of a bar at the end of the edge's scale.
const EDGE_BASELINE: f32 = 165.0;
const EDGE_HEIGHT: f32 = 105.0;
/// The y of a share of 0, and the height of a bar at the end of the share's scale.
const SHARE_BASELINE: f32 = 408.0;
const SHARE_HEIGHT: f32 = 80.0;

/// A plot with the bars below it, as one PNG.
pub fn above_counts(locale: &Locale, plot: &Plot, rows: &[CountRow]) -> Vec<u8> {
    let picture = Sprite::draw(WIDTH as usize, 2 * HEIGHT as usize, |pen| {
        pen.fill(rounded((0.0, 0.0), (WIDTH, 2.0 * HEIGHT), 16.0), PANEL);
        plot.draw(locale, pen);
        pen.placed((0.0, HEIGHT), 1.0, 0.0, |pen| draw(locale, pen, rows));
    });
    picture.png()
}

fn draw(locale: &Locale, pen: &mut Pen, rows: &[CountRow]) {
    // Each scale ends on a whole percentage.
    let scale = |of: fn(&CountRow) -> f64| (rows.iter().map(of).fold(0.01, f64::max) * 100.0).ceil();
    let most_edge = scale(|row| row.win.value.abs());
    let most_share = scale(|row| row.share);
    let levels = [
        (EDGE_BASELINE - EDGE_HEIGHT, most_edge),
        (EDGE_BASELINE, 0.0),
        (EDGE_BASELINE + EDGE_HEIGHT, -most_edge),
        (SHARE_BASELINE - SHARE_HEIGHT, most_share),
        (SHARE_BASELINE, 0.0),
    ];
    for (y, percentage) in levels {
        let colour = if percentage == 0.0 { PAPER } else { GRID };
        pen.stroke(line([(LEFT, y), (WIDTH - 18.0, y)]), 2.0, colour);
        let label = Text::new(&format!("{percentage}%").replace('-', "−"), TYPE_SIZE);
        pen.text(&label, (LEFT - 10.0, y), Anchor::Right, PAPER);
    }
    pen.text(&Text::new(locale.in_picture("player's edge", "+ / −"), TYPE_SIZE), (LEFT, 30.0), Anchor::Left, MINT);
    pen.text(
        &Text::new(locale.in_picture("share of rounds", "%"), TYPE_SIZE),
        (LEFT, SHARE_BASELINE - SHARE_HEIGHT - 22.0),
        Anchor::Left,
        SKY,
    );

    let left_of = |true_count: i16| LEFT + f32::from(true_count - LOWEST_COUNT) * COLUMN + 3.0;
    for row in rows {
        let edge = (row.win.value * 100.0 / most_edge) as f32 * EDGE_HEIGHT;
        let share = (row.share * 100.0 / most_share) as f32 * SHARE_HEIGHT;
        let left = left_of(row.true_count);
        let colour = if edge > 0.0 { MINT } else { CORAL };
        pen.fill(rounded((left, EDGE_BASELINE - edge.max(0.0)), (COLUMN - 6.0, edge.abs()), 0.0), colour);
        pen.fill(rounded((left, SHARE_BASELINE - share), (COLUMN - 6.0, share), 0.0), SKY);
    }
    for true_count in (LOWEST_COUNT..=-LOWEST_COUNT).step_by(2) {
        let label = Text::new(&true_count.to_string().replace('-', "−"), TYPE_SIZE);
        pen.text(&label, (left_of(true_count) + COLUMN / 2.0 - 3.0, SHARE_BASELINE + 22.0), Anchor::Centre, PAPER);
    }
    draw_caption(pen, locale.in_picture("by true count", ""), ((LEFT + WIDTH) / 2.0, HEIGHT - 20.0));
}
