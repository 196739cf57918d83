//! What standing is worth: every way that the dealer's hand can go, for many shoes at once.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use tinyvec::{TinyVec, tiny_vec};

use super::hands::Counts;
use super::per_shoe::{PerShoe, SHOES};
use crate::analysis::dealer_ends::{self, BLACKJACK, BUST, COUNT as ENDS, TWENTY_ONE};
use crate::rules::{Outcome, Rules, Total, Value};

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

    /// The chance of reaching this node: for each draw that leads here, the chance of being on such a hand and drawing
    /// one given card, times the number of cards that would do.
    #[inline(always)]
    fn chance(&self, counts: &[PerShoe; 10], one_card_from: &[PerShoe]) -> PerShoe {
        let mut chance = PerShoe::ZERO;
        for draw in &self.draws {
            let mut one_card = PerShoe::ZERO;
            for &hand in draw.hands.as_slice() {
                one_card = one_card + one_card_from[usize::from(hand)];
            }
            let cards_that_would_do = counts[draw.value] - PerShoe::all(draw.gone);
            chance = chance + one_card * cards_that_would_do;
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
        let mut one_card_from = vec![PerShoe::ZERO; self.nodes.len()];
        let mut values = Vec::with_capacity(hands.len());
        let level = Level::new();
        for batch in hands.chunks(SHOES) {
            // A short batch is filled up with its last shoe.
            let shoes = std::array::from_fn(|index| {
                let (_, shoe) = batch[index.min(batch.len() - 1)];
                shoe
            });
            let ends = dispatch!(level, _ => self.chances_of_ends(&shoes, &mut one_card_from));
            for (shoe, (total, _)) in batch.iter().enumerate() {
                let payoffs = &self.payoffs[usize::from(total.points())];
                values.push((0..ENDS).map(|end| ends[end].0[shoe] * payoffs[end]).sum());
            }
        }
        values
    }

    /// How the hand ends from this shoe, before any peek.
    pub fn totals(&self, shoe: Counts) -> DealerTotals {
        let mut one_card_from = vec![PerShoe::ZERO; self.nodes.len()];
        let ends = self.chances_of_ends(&[shoe; SHOES], &mut one_card_from).map(|chances| chances.0[0]);
        let blackjack = self.blackjack(shoe);
        let mut totals: [f64; 5] = std::array::from_fn(|end| ends[end]);
        // Under rules where a blackjack is an ordinary 21, it has been counted among those.
        totals[TWENTY_ONE] += ends[BLACKJACK] - blackjack;
        DealerTotals { totals, blackjack, bust: ends[BUST] }
    }

    /// The chance of each end. `one_card_from` is room for each hand's chance of being reached and then drawing one
    /// given card.
    #[inline(always)]
    fn chances_of_ends(&self, shoes: &[Counts; SHOES], one_card_from: &mut [PerShoe]) -> [PerShoe; ENDS] {
        let mut counts = [PerShoe::ZERO; 10];
        let mut size = PerShoe::ZERO;
        for (value, count) in counts.iter_mut().enumerate() {
            *count = PerShoe(shoes.map(|shoe| shoe.0[value].into()));
            size = size + *count;
        }

        // Dividing is slow, so it is done once for all the hands of a length.
        let mut one_card = PerShoe::ZERO;
        let mut hand_length = None;
        for (index, hand) in self.nodes.iter().enumerate().skip(ENDS) {
            if hand_length != Some(hand.cards) {
                hand_length = Some(hand.cards);
                let cards_left = size - PerShoe::all(hand.cards as f64);
                one_card = PerShoe::ONE / cards_left.max(PerShoe::ONE);
            }
            let reached = if hand.cards == 0 { PerShoe::ONE } else { hand.chance(&counts, one_card_from) };
            one_card_from[index] = reached * one_card;
        }

        let mut ends = [PerShoe::ZERO; ENDS];
        let mut bust = PerShoe::ONE;
        for (end, node) in ends.iter_mut().zip(&self.nodes) {
            *end = node.chance(&counts, one_card_from);
            bust = bust - *end;
        }
        ends[BUST] = bust;
        ends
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
