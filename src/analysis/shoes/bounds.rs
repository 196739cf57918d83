//! A shoe stored as running totals of its cards by value. Drawing from it is arithmetic without branches.

use crate::analysis::Tags;
use crate::analysis::counting::MAX_TRUE_COUNT;
use crate::analysis::exact::Counts;
use crate::rules::{Rules, Value};

/// For each value, the number of cards left with that value or a lower value.
pub(super) type Bounds = [i16; 10];

/// The index of the last bound, which is the number of cards left in the shoe.
pub(super) const ALL_CARDS: usize = 9;

/// The bounds of a shoe before any card is drawn.
pub(super) fn full_shoe(rules: &Rules) -> Bounds {
    let mut cards = 0;
    Counts::shoe(rules).0.map(|count| {
        cards += i16::from(count);
        cards
    })
}

/// Takes the card at `position`, in the order of values, and gives its [`Value::index`](crate::rules::Value::index).
#[inline(always)]
pub(super) fn take(shoe: &mut Bounds, position: i16) -> u16 {
    let mut value: u16 = 0;
    for bound in shoe {
        value = value.wrapping_add(u16::from(position >= *bound));
        *bound = bound.wrapping_sub(i16::from(position < *bound));
    }
    value
}

/// For each bound, what the running count gains when the bound falls by one, in halves.
///
/// Drawing a card lowers its own bound and every higher bound. The weights of those bounds add up to the card's tag.
pub(super) fn weights(Tags(tags): Tags) -> Bounds {
    std::array::from_fn(|value| {
        let next_tag = tags.get(value + 1).unwrap_or(&0);
        tags[value] - next_tag
    })
}

/// In halves.
#[inline(always)]
pub(super) fn running_count(shoe: &Bounds, full: &Bounds, weights: &Bounds) -> i16 {
    let mut halves: i16 = 0;
    for value in 0..10 {
        let gone = full[value].wrapping_sub(shoe[value]);
        halves = halves.wrapping_add(gone.wrapping_mul(weights[value]));
    }
    halves
}

/// Whether the true count in mid-round is at least `index`. The hole card counts as if it were still in the shoe.
#[inline(always)]
pub(super) fn has_reached(shoe: &Bounds, full: &Bounds, weights: &Bounds, index: i16, hole: Value) -> bool {
    let unseen: Bounds = std::array::from_fn(|value| shoe[value].wrapping_add(i16::from(value >= hole.index())));
    let halves = i32::from(running_count(&unseen, full, weights));
    halves * (52 / 2) >= i32::from(index) * i32::from(unseen[ALL_CARDS])
}

/// The true count as an array index: the running count divided by the decks left, rounded down,
/// plus [`MAX_TRUE_COUNT`].
#[inline(always)]
pub(super) fn true_count_slot(halves: i16, cards_left: i16) -> u16 {
    // Numbers this small are divided exactly enough for the rounding to be right.
    let cards_left = f32::from(cards_left.max(1));
    let true_count = (f32::from(halves) * (52.0 / 2.0) / cards_left).floor();
    let most = f32::from(MAX_TRUE_COUNT);
    small_whole_to_u16(true_count.clamp(-most, most) + most)
}

/// The same as `number as u16`, for a whole number that fits. The cast checks its range, which stops the compiler
/// from using vector instructions.
#[inline(always)]
fn small_whole_to_u16(number: f32) -> u16 {
    // From this size on a float has no bits left for a fraction, so its lowest bits count in ones.
    const COUNTS_IN_ONES: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    (number + COUNTS_IN_ONES).to_bits() as u16
}
