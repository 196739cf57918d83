//! A round: the dealer above, and every hand in a grid below.

use std::cmp::Ordering;
use std::sync::Arc;

use tiny_skia::{Color, GradientStop, LinearGradient, Paint, Point, SpreadMode, Transform};

use super::cards::{self, MARGIN};
use super::palette::{Colour, FELT, FELT_EDGE, GOLD, INK, PAPER, RAIL, RED, SHADE};
use super::pen::{Anchor, Text, line, rounded};
use super::plot::compact;
use super::sprite::{Canvas, Sprite};
use crate::rules::{Bet, Card, Chips, Dealer, HandResult, Outcome, Sight, Total};

const EDGE: usize = 20;
/// Between the dealer and the players, for the felt's lettering or the result.
const BAND: usize = 52;
const PILL: usize = 32;
/// How far a pill reaches over its cards.
const OVERLAP: usize = 5;

/// A pill's colour and its text's.
type Style = (Colour, Colour);
const PLAIN: Style = (SHADE, PAPER);
const BRIGHT: Style = (GOLD, INK);
const LOST: Style = (RED, PAPER);
const EVEN: Style = (PAPER, INK);

/// One hand as it is drawn: its cards, and the labels below them.
struct Spot {
    cards: Vec<Option<Card>>,
    pills: Vec<(String, Style)>,
    active: bool,
}

/// The size of a spot, and of its cards.
#[derive(Clone, Copy)]
struct Frame {
    width: usize,
    card: usize,
}

/// The round as a PNG. `bets` are in seat order. Seats are numbered if the table is `shared`.
pub fn round(sight: &Sight, bets: &[Bet], shared: bool) -> Vec<u8> {
    let spots = spots(sight, bets, shared);
    let (width, columns, card) = match spots.len() {
        1 => (480, 1, 90),
        2..=4 => (600, 2, 90),
        5 | 6 => (720, 3, 80),
        _ => (800, 4, 80),
    };
    let (wide, frame) = (Frame { width: width - 2 * EDGE, card }, Frame { width: (width - 2 * EDGE) / columns, card });
    let dealer = dealer(sight);
    let row_height = |row: &[Spot]| row.iter().map(|spot| frame.height(spot)).max().unwrap_or(0);
    let band = EDGE + wide.height(&dealer);
    let height = band + BAND + spots.chunks(columns).map(row_height).sum::<usize>() + EDGE / 2;

    let mut canvas = felt(width, height).canvas();
    wide.draw(&mut canvas, &dealer, EDGE, EDGE);
    let middle = match (sight.result(0), bets) {
        (Some(result), &[bet]) if !shared => {
            banner(result.hands.first().map(|hand| hand.outcome).filter(|_| result.hands.len() == 1), bet * result.net)
        }
        _ => lettering(sight.rules.blackjack_pays().into()),
    };
    canvas.stamp(&middle, width.saturating_sub(middle.width) / 2, band + (BAND - middle.height) / 2 - 6);
    let mut top = band + BAND;
    for row in spots.chunks(columns) {
        let left = (width - row.len() * frame.width) / 2;
        for (column, spot) in row.iter().enumerate() {
            frame.draw(&mut canvas, spot, left + column * frame.width, top);
        }
        top += row_height(row);
    }
    canvas.png()
}

fn total(total: Total) -> String {
    if total.is_soft() && total.points() < 21 {
        format!("{}/{}", total.points() - 10, total.points())
    } else {
        total.points().to_string()
    }
}

fn style(net: Chips) -> Style {
    match net.cmp(&Chips::ZERO) {
        Ordering::Less => LOST,
        Ordering::Equal => EVEN,
        Ordering::Greater => BRIGHT,
    }
}

fn dealer(sight: &Sight) -> Spot {
    let (cards, points) = match &sight.dealer {
        Dealer::Waiting(_) => (vec![None, Some(sight.up)], Total::default().plus(sight.up.value()).points()),
        Dealer::Finished { hand, .. } => (hand.cards().iter().copied().map(Some).collect(), hand.total().points()),
    };
    let more = if cards.contains(&None) {
        " + ?"
    } else if points > 21 {
        " BUST"
    } else {
        ""
    };
    Spot { cards, pills: vec![(format!("{points}{more}"), PLAIN)], active: false }
}

fn spots(sight: &Sight, bets: &[Bet], shared: bool) -> Vec<Spot> {
    let mut spots = Vec::new();
    for (seat, (player, &bet)) in sight.seats.iter().zip(bets).enumerate() {
        let several = shared || player.hands().len() > 1;
        for (index, held) in player.hands().iter().enumerate() {
            let active = sight.is_turn_of(seat, index);
            let doubled = if held.is_doubled() { " ×2" } else { "" };
            let mut pills =
                Vec::from_iter(shared.then(|| (format!("#{}", seat + 1), if active { BRIGHT } else { PLAIN })));
            let style_of_total = if active {
                BRIGHT
            } else if held.hand.total().is_bust() {
                LOST
            } else {
                PLAIN
            };
            let points =
                if sight.turn().is_some() { total(held.hand.total()) } else { held.hand.total().points().to_string() };
            pills.push((points + doubled, style_of_total));
            if let Some(&HandResult { net: payoff, .. }) =
                sight.result(seat).filter(|_| several).and_then(|result| result.hands.get(index))
            {
                pills.push((short(bet * payoff), style(bet * payoff)));
            }
            spots.push(Spot {
                cards: held.hand.cards().iter().copied().map(Some).collect(),
                pills,
                active: active && several,
            });
        }
    }
    spots
}

/// Narrow enough for a crowded table. The message has the exact amount.
fn short(net: Chips) -> String {
    if net.as_f64().abs() < 10_000.0 {
        format!("{net:+}")
    } else {
        format!("{}{}", if net > Chips::ZERO { "+" } else { "" }, compact(net.as_f64()))
    }
}

impl Frame {
    /// Cards overlap no further than their corner, so a long hand goes on in a second line.
    fn per_line(self) -> usize {
        (self.width - 4 * MARGIN - self.card) / (self.card * 3 / 10) + 1
    }

    fn line_drop(self) -> usize {
        self.card * 54 / 100
    }

    fn cards_height(self, spot: &Spot) -> usize {
        cards::height(self.card) + (spot.cards.len().saturating_sub(1) / self.per_line()) * self.line_drop()
    }

    fn height(self, spot: &Spot) -> usize {
        self.cards_height(spot) + PILL + 12
    }

    fn draw(self, canvas: &mut Canvas, spot: &Spot, left: usize, top: usize) {
        let gaps = spot.cards.len().clamp(2, self.per_line()) - 1;
        let step = ((self.width - 4 * MARGIN - self.card) / gaps).min(self.card + 6);
        let (span, height) = (self.card + step * (spot.cards.len().min(gaps + 1) - 1), self.cards_height(spot));
        let first = left + (self.width - span) / 2;
        if spot.active {
            canvas.stamp(&halo(span + 16, height + 16), first - 8, top - 8 + MARGIN);
        }
        for (index, &card) in spot.cards.iter().enumerate() {
            let (line, column) = (index / self.per_line(), index % self.per_line());
            canvas.stamp(
                &cards::sprite(card, self.card),
                first + column * step - MARGIN,
                top + line * self.line_drop(),
            );
        }
        let pills: Vec<Arc<Sprite>> = spot.pills.iter().map(|(text, style)| pill(text, *style, PILL)).collect();
        let mut x = (2 * left + self.width).saturating_sub(pills.iter().map(|pill| pill.width + 2).sum()) / 2;
        for pill in pills {
            canvas.stamp(&pill, x + 1, top + MARGIN + height - OVERLAP);
            x += pill.width + 2;
        }
    }
}

fn banner(outcome: Option<Outcome>, net: Chips) -> Arc<Sprite> {
    let word = match (outcome, net.tenths().signum()) {
        (Some(Outcome::Blackjack), _) => "BLACKJACK",
        (Some(Outcome::Bust), _) => "BUST",
        (Some(Outcome::Surrender), _) => "SURRENDER",
        (_, 1) => "WIN",
        (_, -1) => "LOSS",
        (Some(Outcome::Push), _) => "PUSH",
        _ => "EVEN",
    };
    pill(&if net == Chips::ZERO { word.into() } else { format!("{word}  {net:+}") }, style(net), 42)
}

fn pill(text: &str, (colour, ink): Style, height: usize) -> Arc<Sprite> {
    Sprite::cached(format!("pill {text} {colour:?} {height}"), || {
        let tall = height as f32;
        let text = Text::new(&text.replace('-', "−"), tall * 0.66);
        let wide = (text.width + tall * tall / 56.0).ceil().max(tall);
        Sprite::draw(wide as usize, height, |pen| {
            pen.fill(rounded((0.0, 0.0), (wide, tall), tall / 2.0), colour);
            if colour == SHADE {
                pen.faded(0.6, |pen| {
                    pen.stroke(rounded((0.75, 0.75), (wide - 1.5, tall - 1.5), tall / 2.0 - 0.75), 1.5, GOLD)
                });
            }
            pen.text(&text, (wide / 2.0, tall / 2.0), Anchor::Centre, ink);
        })
    })
}

fn halo(width: usize, height: usize) -> Arc<Sprite> {
    Sprite::cached(format!("halo {width} {height}"), || {
        Sprite::draw(width, height, |pen| {
            pen.stroke(rounded((2.0, 2.0), (width as f32 - 4.0, height as f32 - 4.0), 13.0), 3.5, GOLD)
        })
    })
}

fn lettering(pays: &str) -> Arc<Sprite> {
    Sprite::cached(format!("lettering {pays}"), || {
        let text = Text::spaced(&format!("BLACKJACK PAYS {}", pays.replace(':', " TO ")), 17.0, 2.5);
        Sprite::draw(420, 20, |pen| {
            pen.text(&text, (210.0, 10.0), Anchor::Centre, GOLD);
            for side in [-1.0, 1.0] {
                pen.stroke(
                    line([(210.0 + side * (text.width / 2.0 + 16.0), 10.5), (210.0 + side * 206.0, 10.5)]),
                    1.0,
                    GOLD,
                );
            }
        })
    })
}

fn felt(width: usize, height: usize) -> Arc<Sprite> {
    Sprite::cached(format!("felt {width} {height}"), || {
        Sprite::draw(width, height, |pen| {
            let (wide, tall) = (width as f32, height as f32);
            let inset = |by: f32| rounded((by, by), (wide - 2.0 * by, tall - 2.0 * by), 28.0 - by);
            let stop = |at, [red, green, blue]: Colour| GradientStop::new(at, Color::from_rgba8(red, green, blue, 255));
            // The light changes from row to row only: rows of one colour cost almost nothing to compress.
            let (top, bottom) = (Point::zero(), Point::from_xy(0.0, tall));
            let stops = vec![stop(0.0, FELT_EDGE), stop(0.4, FELT), stop(0.6, FELT), stop(1.0, FELT_EDGE)];
            let lamp = LinearGradient::new(top, bottom, stops, SpreadMode::Pad, Transform::identity());
            pen.fill(inset(0.0), RAIL);
            if let Some(shader) = lamp {
                pen.fill_with(inset(9.0), &Paint { shader, ..Paint::default() });
            }
            pen.stroke(inset(8.5), 1.0, GOLD);
        })
    })
}
