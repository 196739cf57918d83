//! What standing is worth: every way that the dealer's hand can go, for many shoes at once.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use tinyvec::{TinyVec, tiny_vec};

use super::hands::Counts;
use crate::analysis::dealer_ends::{self, BLACKJACK, BUST, COUNT as ENDS, TWENTY_ONE};
use crate::rules::{Outcome, Rules, Total, Value};

/// How many shoes are worked out side by side, so that the compiler can use vector instructions.
const LANES: usize = 16;
type Lanes = [f64; LANES];

/// One of the dealer's ends, or a hand on which the dealer draws.
#[derive(Clone, Default)]
struct DealerNode {
    /// The number of cards in the hand, not counting the up card. It is 0 for an end.
    cards: usize,
    /// The draws that lead here. A bust has none: its chance is 1 less the other ends', which saves half the work.
    draws: Vec<Draw>,
}

/// A card that leads to a node. The hands that have the same chance of drawing it share one multiplication.
#[derive(Clone)]
struct Draw {
    value: usize,
    /// How many cards of this value each of `hands` has drawn already.
    gone: f64,
    /// The node indices of the hands that draw the card.
    hands: TinyVec<[u16; 4]>,
}

impl DealerNode {
    fn add_draw(&mut self, hand: usize, value: usize, gone: f64) {
        match self.draws.iter_mut().find(|draw| draw.value == value && draw.gone == gone) {
            Some(draw) => draw.hands.push(hand as u16),
            None => self.draws.push(Draw { value, gone, hands: tiny_vec!([u16; 4] => hand as u16) }),
        }
    }

    /// The chance of reaching this node, from the shoes' counts and the slots of the hands before it.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through several arrays")]
    fn chance(&self, counts: &[Slot; 10], slots: &[Slot]) -> Lanes {
        let mut chance = [0.0; LANES];
        for draw in &self.draws {
            let mut each = [0.0; LANES];
            for &hand in draw.hands.as_slice() {
                let hand = slots[usize::from(hand)].0;
                for lane in 0..LANES {
                    each[lane] += hand[lane];
                }
            }
            let left = counts[draw.value].0;
            for lane in 0..LANES {
                chance[lane] += each[lane] * (left[lane] - draw.gone);
            }
        }
        chance
    }
}

/// The chance of each way that the dealer's hand can end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DealerTotals {
    /// 17 to 21. A blackjack is not among them.
    pub totals: [f64; 5],
    pub blackjack: f64,
    pub bust: f64,
}

/// Lanes that begin on a cache line's edge. Each node has one.
///
/// An end's slot holds its chance. A hand's slot holds its chance divided by the number of cards left, which is the
/// chance of reaching the hand and then drawing one given card.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot(Lanes);

/// Every hand that the dealer can make from one up card.
pub(super) struct Dealer {
    rules: Rules,
    up: Value,
    /// The ends, and then the hands in the order of their lengths.
    nodes: Vec<DealerNode>,
    /// By the player's points, the result against each of the dealer's ends.
    payoffs: [[f64; ENDS]; 22],
}

impl Dealer {
    /// Finds every hand, and what each of the player's totals wins against each end.
    pub fn new(rules: &Rules, up: Value) -> Self {
        let payoff = |points: usize, end: usize| {
            // The peek has ended such a round before the player could stand.
            if end == BLACKJACK && rules.dealer_peeks() {
                return 0.0;
            }
            dealer_ends::payoff(Total::new(points as u8, false), end, rules).bets()
        };
        let payoffs = std::array::from_fn(|points| std::array::from_fn(|end| payoff(points, end)));
        Self { rules: *rules, up, nodes: find_nodes(rules, up), payoffs }
    }

    /// The chance that the dealer has a blackjack.
    pub fn blackjack(&self, shoe: Counts) -> f64 {
        self.up.blackjack_partner().map_or(0.0, |hole| shoe.chance(hole))
    }

    /// The chance that the peek lets the player move.
    pub fn survives_peek(&self, shoe: Counts) -> f64 {
        if self.rules.dealer_peeks() { 1.0 - self.blackjack(shoe) } else { 1.0 }
    }

    /// The chance that the peek lets the player move, once `drawn` has left the shoe. It is 0 if the shoe has none.
    pub fn survives_peek_without(&self, shoe: Counts, drawn: Value) -> f64 {
        shoe.without_one(drawn).map_or(0.0, |shoe| self.survives_peek(shoe))
    }

    /// The result of surrendering, times the chance that the round plays on.
    pub fn surrender(&self, shoe: Counts) -> f64 {
        Outcome::Surrender.payoff(&self.rules).bets() * self.survives_peek(shoe)
    }

    /// The result of taking insurance.
    pub fn insurance(&self, shoe: Counts) -> f64 {
        let chance = self.blackjack(shoe);
        chance * self.rules.insurance_payoff(true).bets() + (1.0 - chance) * self.rules.insurance_payoff(false).bets()
    }

    /// For each total and the cards left in its shoe, the result of standing times the chance that the round plays on.
    pub fn stand(&self, hands: &[(Total, Counts)]) -> Vec<f64> {
        let mut slots = vec![Slot([0.0; LANES]); self.nodes.len()];
        let mut values = Vec::with_capacity(hands.len());
        let level = Level::new();
        for batch in hands.chunks(LANES) {
            // A short batch fills its lanes up with its last shoe.
            let shoes = std::array::from_fn(|lane| {
                let (_, shoe) = batch[lane.min(batch.len() - 1)];
                shoe
            });
            dispatch!(level, _ => self.play(&shoes, &mut slots));
            for (lane, (total, _)) in batch.iter().enumerate() {
                let payoffs = &self.payoffs[usize::from(total.points())];
                values.push((0..ENDS).map(|end| slots[end].0[lane] * payoffs[end]).sum());
            }
        }
        values
    }

    /// How the hand ends from this shoe, before any peek.
    pub fn totals(&self, shoe: Counts) -> DealerTotals {
        let mut slots = vec![Slot([0.0; LANES]); self.nodes.len()];
        self.play(&[shoe; LANES], &mut slots);
        let blackjack = self.blackjack(shoe);
        let mut totals: [f64; 5] = std::array::from_fn(|end| slots[end].0[0]);
        // Under rules where a blackjack is an ordinary 21, it has been counted among those.
        totals[TWENTY_ONE] += slots[BLACKJACK].0[0] - blackjack;
        DealerTotals { totals, blackjack, bust: slots[BUST].0[0] }
    }

    /// Leaves the chance of each end in its slot.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through several arrays")]
    fn play(&self, shoes: &[Counts; LANES], slots: &mut [Slot]) {
        let mut counts = [Slot([0.0; LANES]); 10];
        let mut sizes = [0.0; LANES];
        for value in 0..10 {
            for lane in 0..LANES {
                counts[value].0[lane] = shoes[lane].0[value].into();
                sizes[lane] += counts[value].0[lane];
            }
        }
        // The chance of one given card. Dividing is slow, so it is done once for all the hands of a length.
        let mut one_card = [0.0; LANES];
        let mut hand_length = None;
        for (index, hand) in self.nodes.iter().enumerate().skip(ENDS) {
            if hand_length != Some(hand.cards) {
                hand_length = Some(hand.cards);
                for lane in 0..LANES {
                    one_card[lane] = 1.0 / (sizes[lane] - hand.cards as f64).max(1.0);
                }
            }
            let mut each = if hand.cards == 0 { [1.0; LANES] } else { hand.chance(&counts, slots) };
            for lane in 0..LANES {
                each[lane] *= one_card[lane];
            }
            slots[index].0 = each;
        }
        let mut bust = [1.0; LANES];
        for end in 0..ENDS {
            let chance = self.nodes[end].chance(&counts, slots);
            for lane in 0..LANES {
                bust[lane] -= chance[lane];
            }
            slots[end].0 = chance;
        }
        slots[BUST].0 = bust;
    }
}

/// The ends, and then every hand on which the dealer draws, from the up card alone to the longest.
fn find_nodes(rules: &Rules, up: Value) -> Vec<DealerNode> {
    let mut nodes = vec![DealerNode::default(); ENDS + 1];
    // The cards that each hand has drawn, and its total.
    let mut hands = vec![(Counts::default(), Total::default().plus(up))];
    let mut indices: FxHashMap<Counts, usize> = FxHashMap::default();
    let mut done = 0;
    while let Some(&(drawn_before, total_before)) = hands.get(done) {
        let cards = drawn_before.size() as usize + 1;
        for value in Value::all() {
            let drawn = drawn_before.plus(value, 1);
            let total = total_before.plus(value);
            if total.is_bust() {
                continue;
            }
            let index = if rules.blackjack_beats_21() && cards == 1 && total.points() == 21 {
                BLACKJACK
            } else if rules.dealer_hits(total) {
                *indices.entry(drawn).or_insert_with(|| {
                    hands.push((drawn, total));
                    nodes.push(DealerNode { cards, draws: Vec::new() });
                    nodes.len() - 1
                })
            } else {
                dealer_ends::of(total)
            };
            nodes[index].add_draw(ENDS + done, value.index(), drawn_before.0[value.index()].into());
        }
        done += 1;
    }
    nodes
}
