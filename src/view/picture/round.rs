//! A round: the dealer above, and every hand in a grid below.

use std::cmp::Ordering;

use super::canvas::Canvas;
use super::cards::Face;
use super::felt::{banner, felt, lettering};
use super::labels::{BRIGHT, LOST, PLAIN, Style, short_amount};
use super::palette::{GOLD, RED, SEATS};
use super::spot::{Frame, Label, Spot};
use crate::rules::{Bet, Card, Chips, Dealer, Hand, Sight, Total};

const EDGE: usize = 20;
/// Between the dealer and the players, for the felt's lettering or the result.
const BAND_HEIGHT: usize = 52;

/// What the picture needs of a seat, besides its cards.
#[derive(Clone, Copy, Debug)]
pub struct Stake {
    pub bet: Bet,
    /// The seat's position at a shared table, which picks its colour. `None` for a solo hand.
    pub position: Option<usize>,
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
    let players_height: usize = spots.chunks(columns).map(row_height).sum();
    let height = band_top + BAND_HEIGHT + players_height + EDGE / 2;

    let mut canvas = Canvas::new(felt(width, height));
    dealer_frame.draw(&mut canvas, &dealer, EDGE, EDGE);
    let middle = match (sight.result(0), stakes) {
        (Some(result), [Stake { bet, position: None }]) => banner(result, *bet * result.net),
        _ => lettering(sight.rules.blackjack_pays().into()),
    };
    let middle_left = width.saturating_sub(middle.width) / 2;
    let middle_top = band_top + (BAND_HEIGHT - middle.height) / 2 - 6;
    canvas.add(middle, middle_left, middle_top);
    let mut top = band_top + BAND_HEIGHT;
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
            (vec![None, Some(sight.up)], Label::Text(format!("{points} + ?"), PLAIN))
        }
        Dealer::Finished { hand, .. } => (face_up(hand), total_label(hand.total(), false)),
    };
    Spot { cards, labels: vec![label], outline: None }
}

fn player_spots(sight: &Sight, stakes: &[Stake]) -> Vec<Spot> {
    let mut spots = Vec::new();
    for (seat, player) in sight.seats.iter().enumerate() {
        for (index, held) in player.hands().iter().enumerate() {
            spots.push(match stakes.get(seat) {
                Some(&stake) => staked_spot(sight, seat, index, stake),
                None => Spot {
                    cards: face_up(&held.hand),
                    labels: vec![total_label(held.hand.total(), true)],
                    outline: None,
                },
            });
        }
    }
    spots
}

/// One of a seat's hands, with its chips, and its result once it has one.
fn staked_spot(sight: &Sight, seat: usize, index: usize, stake: Stake) -> Spot {
    let hands = sight.seats[seat].hands();
    let held = &hands[index];
    let has_split = hands.len() > 1;
    let has_turn = sight.is_turn_of(seat, index);
    let seat_colour = stake.position.map(|position| SEATS[position % SEATS.len()]);
    let staked = stake.bet * held.staked();

    let is_on_the_banner = !has_split && seat_colour.is_none();
    // The stake has no number, which would be taken for a second total. The message has it.
    let mut labels = vec![total_label(held.hand.total(), has_turn), Label::Chips(staked, seat_colour.unwrap_or(RED))];
    if !is_on_the_banner && let Some(ended) = sight.result(seat).and_then(|result| result.hands.get(index)) {
        labels.push(net_label(stake.bet * ended.net));
    }
    let mark_of_turn = (has_turn && has_split).then_some(GOLD);
    Spot { cards: face_up(&held.hand), labels, outline: seat_colour.or(mark_of_turn) }
}

fn total_label(total: Total, has_turn: bool) -> Label {
    let points = total.points();
    match (has_turn, total.is_soft()) {
        (true, true) => Label::Text(format!("{}/{points}", points - 10), BRIGHT),
        (true, false) => Label::Text(points.to_string(), BRIGHT),
        (false, _) => Label::Text(points.to_string(), if total.is_bust() { LOST } else { PLAIN }),
    }
}

fn net_label(net: Chips) -> Label {
    let sign = match net.cmp(&Chips::ZERO) {
        Ordering::Greater => "+",
        Ordering::Equal => "±",
        Ordering::Less => "",
    };
    Label::Text(format!("{sign}{}", short_amount(net)), Style::of(net))
}

fn face_up(hand: &Hand) -> Vec<Option<Card>> {
    hand.cards().iter().copied().map(Some).collect()
}
