//! A round: the dealer above, and every hand in a grid below.

use std::sync::Arc;

use super::canvas::Canvas;
use super::cards::{self, Face, MARGIN};
use super::felt::{banner, felt, lettering};
use super::labels::{BRIGHT, LOST, PLAIN, Style, chip_stack, outline, pill, short_amount};
use super::palette::{Colour, GOLD, RED, SEATS};
use super::sprite::Sprite;
use crate::rules::{Bet, Card, Chips, Dealer, Sight, Total};

const EDGE: usize = 20;
/// Between the dealer and the players, for the felt's lettering or the result.
const BAND: usize = 52;
/// How far a label reaches over its cards.
const OVERLAP: usize = 5;

/// What the picture needs of a seat, besides its cards.
#[derive(Clone, Copy, Debug)]
pub struct Stake {
    pub bet: Bet,
    /// At a shared table, where it gives the seat's colour.
    pub position: Option<usize>,
}

/// One hand as it is drawn.
struct Spot {
    /// `None` is face down.
    cards: Vec<Option<Card>>,
    labels: Vec<Label>,
    outline: Option<Colour>,
}

/// One of the things in the row below a hand.
enum Label {
    Text(String, Style),
    Chips(Chips, Colour),
}

/// The room that a spot has, and the size of what is in it.
#[derive(Clone, Copy)]
struct Frame {
    width: usize,
    face: Face,
    label_height: usize,
}

/// The round as a PNG. `stakes` are in seat order. Without any, no chips are drawn.
pub fn round(sight: &Sight, stakes: &[Stake]) -> Vec<u8> {
    lay_out(sight, stakes).png()
}

/// The palette entry of each pixel, drawn in one go and not in strips. Tests compare the PNG with it.
pub fn round_pixels(sight: &Sight, stakes: &[Stake]) -> Vec<u8> {
    lay_out(sight, stakes).pixels()
}

fn lay_out(sight: &Sight, stakes: &[Stake]) -> Canvas {
    let spots = player_spots(sight, stakes);
    // A phone shows the picture 300 pixels wide, so a crowd gets plainer cards instead of a wider picture.
    let (width, columns, face, label_height) = match spots.len() {
        1 => (480, 1, Face::Full, 32),
        2..=4 => (600, 2, Face::Full, 36),
        5..=9 => (600, 3, Face::Plain, 36),
        _ => (786, 4, Face::Plain, 36),
    };
    let dealer_frame = Frame { width: width - 2 * EDGE, face, label_height };
    let frame = Frame { width: dealer_frame.width / columns, ..dealer_frame };
    let dealer = dealer_spot(sight);
    let row_height = |row: &[Spot]| row.iter().map(|spot| frame.height(spot)).max().unwrap_or(0);
    let band_top = EDGE + dealer_frame.height(&dealer);
    let height = band_top + BAND + spots.chunks(columns).map(row_height).sum::<usize>() + EDGE / 2;

    let mut canvas = Canvas::new(felt(width, height));
    dealer_frame.draw(&mut canvas, &dealer, EDGE, EDGE);
    let middle = match (sight.result(0), stakes) {
        (Some(result), [Stake { bet, position: None }]) => banner(result, *bet * result.net),
        _ => lettering(sight.rules.blackjack_pays().into()),
    };
    let middle_left = width.saturating_sub(middle.width) / 2;
    let middle_top = band_top + (BAND - middle.height) / 2 - 6;
    canvas.add(middle, middle_left, middle_top);
    let mut top = band_top + BAND;
    for row in spots.chunks(columns) {
        let left = (width - row.len() * frame.width) / 2;
        for (column, spot) in row.iter().enumerate() {
            frame.draw(&mut canvas, spot, left + column * frame.width, top);
        }
        top += row_height(row);
    }
    canvas
}

fn dealer_spot(sight: &Sight) -> Spot {
    let (cards, label) = match &sight.dealer {
        Dealer::Waiting(_) => {
            let points = Total::default().plus(sight.up.value()).points();
            (vec![None, Some(sight.up)], format!("{points} + ?"))
        }
        Dealer::Finished { hand, .. } => {
            let bust = if hand.total().is_bust() { " BUST" } else { "" };
            (hand.cards().iter().copied().map(Some).collect(), format!("{}{bust}", hand.total().points()))
        }
    };
    Spot { cards, labels: vec![Label::Text(label, PLAIN)], outline: None }
}

fn player_spots(sight: &Sight, stakes: &[Stake]) -> Vec<Spot> {
    let mut spots = Vec::new();
    for (seat, player) in sight.seats.iter().enumerate() {
        let Some(stake) = stakes.get(seat) else {
            spots.extend(player.hands().iter().map(|held| Spot {
                cards: held.hand.cards().iter().copied().map(Some).collect(),
                labels: vec![total_label(held.hand.total(), true)],
                outline: None,
            }));
            continue;
        };
        let seat_colour = stake.position.map(|position| SEATS[position % SEATS.len()]);
        let has_split = player.hands().len() > 1;
        for (index, held) in player.hands().iter().enumerate() {
            let is_waiting = sight.is_turn_of(seat, index);
            let staked = stake.bet * held.staked();
            // A solo hand's result is on the banner.
            let result = sight.result(seat).filter(|_| has_split || seat_colour.is_some());
            let amount = match result.and_then(|result| result.hands.get(index)) {
                Some(ended) => net_label(stake.bet * ended.net),
                None => Label::Text(short_amount(staked), PLAIN),
            };
            let chips = Label::Chips(staked, seat_colour.unwrap_or(RED));
            spots.push(Spot {
                cards: held.hand.cards().iter().copied().map(Some).collect(),
                labels: vec![total_label(held.hand.total(), is_waiting), chips, amount],
                outline: seat_colour.or((is_waiting && has_split).then_some(GOLD)),
            });
        }
    }
    spots
}

fn total_label(total: Total, is_waiting: bool) -> Label {
    let points = total.points();
    match (is_waiting, total.is_soft()) {
        (true, true) => Label::Text(format!("{}/{points}", points - 10), BRIGHT),
        (true, false) => Label::Text(points.to_string(), BRIGHT),
        (false, _) => Label::Text(points.to_string(), if total.is_bust() { LOST } else { PLAIN }),
    }
}

fn net_label(net: Chips) -> Label {
    let sign = if net > Chips::ZERO { "+" } else { "" };
    Label::Text(format!("{sign}{}", short_amount(net)), Style::of(net))
}

impl Frame {
    /// The room for cards to fan out in, beyond the first.
    const fn spread(self) -> usize {
        self.width - 5 * MARGIN - self.face.width()
    }

    /// Cards overlap no further than their corner, so a long hand goes on in a second line.
    const fn per_line(self) -> usize {
        self.spread() / self.face.corner_width() + 1
    }

    fn cards_height(self, spot: &Spot) -> usize {
        let more_lines = spot.cards.len().saturating_sub(1) / self.per_line();
        self.face.height() + more_lines * self.face.corner_height()
    }

    fn height(self, spot: &Spot) -> usize {
        self.cards_height(spot) + self.label_height + 14
    }

    fn draw(self, canvas: &mut Canvas, spot: &Spot, left: usize, top: usize) {
        let gaps = spot.cards.len().min(self.per_line()).saturating_sub(1);
        let step = (self.spread() / gaps.max(1)).min(self.face.width() + 6);
        let span = self.face.width() + step * gaps;
        let height = self.cards_height(spot);
        let first = left + (self.width - span) / 2;
        if let Some(colour) = spot.outline {
            canvas.add(outline(span + 16, height + 16, colour), first - 8, top - 8 + MARGIN);
        }
        for (index, &card) in spot.cards.iter().enumerate() {
            let card_left = first + index % self.per_line() * step - MARGIN;
            let card_top = top + index / self.per_line() * self.face.corner_height();
            canvas.add(cards::sprite(card, self.face), card_left, card_top);
        }
        self.draw_labels(canvas, &spot.labels, left, top + MARGIN + height - OVERLAP);
    }

    fn draw_labels(self, canvas: &mut Canvas, labels: &[Label], left: usize, top: usize) {
        let sprite = |label: &Label| match label {
            Label::Text(text, style) => pill(text, *style, self.label_height),
            Label::Chips(amount, colour) => chip_stack(*amount, *colour, self.label_height),
        };
        let sprites: Vec<Arc<Sprite>> = labels.iter().map(sprite).collect();
        let row_width: usize = sprites.iter().map(|sprite| sprite.width + 2).sum();
        let mut x = (2 * left + self.width).saturating_sub(row_width) / 2;
        for sprite in sprites {
            let next_x = x + sprite.width + 2;
            canvas.add(sprite, x + 1, top);
            x = next_x;
        }
    }
}
