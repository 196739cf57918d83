//! What standing is worth: every way that the dealer's hand can go, for many shoes at once.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;
use tinyvec::{TinyVec, tiny_vec};

use super::hands::Counts;
use crate::rules::{Outcome, Rules, Total, Value};

/// Shoes worked side by side, so that the compiler can use vector instructions.
const LANES: usize = 16;
type Lanes = [f64; LANES];

/// The first slots hold the chances of 17 to 21, of a bust, and of a blackjack where that is more than a 21.
const BUST: usize = 5;
const BLACKJACK: usize = 6;
const ENDS: usize = 7;

/// One of the dealer's ends, or a hand on which the dealer draws.
#[derive(Clone, Default)]
struct Stage {
    /// Of a hand, without the up card.
    cards: usize,
    /// A bust has none. It is what is left over, which saves half the work.
    ways: Vec<Way>,
}

/// A card that leads to a stage. The hands that have the same chance of drawing it share one multiplication.
#[derive(Clone)]
struct Way {
    value: usize,
    /// How many of that value they have drawn already.
    gone: f64,
    /// Their slots.
    hands: TinyVec<[u16; 4]>,
}

impl Stage {
    fn add_way(&mut self, hand: usize, value: usize, gone: f64) {
        match self.ways.iter_mut().find(|way| way.value == value && way.gone == gone) {
            Some(way) => way.hands.push(hand as u16),
            None => self.ways.push(Way { value, gone, hands: tiny_vec!([u16; 4] => hand as u16) }),
        }
    }

    /// The chance of reaching it. A hand's slot holds its chance for each card that is left.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through several arrays")]
    fn chance(&self, counts: &[Slot; 10], slots: &[Slot]) -> Lanes {
        let mut chance = [0.0; LANES];
        for way in &self.ways {
            let mut each = [0.0; LANES];
            for &hand in way.hands.as_slice() {
                let hand = slots[usize::from(hand)].0;
                for lane in 0..LANES {
                    each[lane] += hand[lane];
                }
            }
            let left = counts[way.value].0;
            for lane in 0..LANES {
                chance[lane] += each[lane] * (left[lane] - way.gone);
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

/// Lanes that begin on a cache line's edge.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot(Lanes);

/// Every hand that the dealer can make from one up card.
pub(super) struct Dealer {
    rules: Rules,
    up: Value,
    /// One for each slot: the ends, and then the hands in the order of their lengths.
    stages: Vec<Stage>,
    /// By the player's points, the result against each of the dealer's ends.
    payoffs: [[f64; ENDS]; 22],
}

impl Dealer {
    pub fn new(rules: &Rules, up: Value) -> Self {
        let mut open = vec![(Counts::default(), Total::default().plus(up))];
        let mut known: FxHashMap<Counts, usize> = FxHashMap::default();
        let mut stages = vec![Stage::default(); ENDS + 1];
        let mut done = 0;
        while let Some(&(drawn, total)) = open.get(done) {
            let cards = drawn.size() as usize;
            for value in Value::all() {
                let gone = drawn.0[value.index()].into();
                let drawn = drawn.plus(value, 1);
                let total = total.plus(value);
                let slot = if total.is_bust() {
                    continue;
                } else if rules.blackjack_beats_21() && cards == 0 && total.points() == 21 {
                    BLACKJACK
                } else if rules.dealer_hits(total) {
                    *known.entry(drawn).or_insert_with(|| {
                        open.push((drawn, total));
                        stages.push(Stage { cards: cards + 1, ways: Vec::new() });
                        stages.len() - 1
                    })
                } else {
                    usize::from(total.points() - 17)
                };
                stages[slot].add_way(ENDS + done, value.index(), gone);
            }
            done += 1;
        }
        let payoff = |points: usize, end: usize| match end {
            // The peek has ended that round before the player could stand.
            BLACKJACK if rules.dealer_peeks() => 0.0,
            _ => {
                let dealer = Total::new(if end == BLACKJACK { 21 } else { 17 + end as u8 }, false);
                Outcome::against(Total::new(points as u8, false), dealer, end == BLACKJACK, rules).payoff(rules).bets()
            }
        };
        let payoffs = std::array::from_fn(|points| std::array::from_fn(|end| payoff(points, end)));
        Self { rules: *rules, up, stages, payoffs }
    }

    /// The chance that the dealer has a blackjack.
    pub fn blackjack(&self, shoe: Counts) -> f64 {
        self.up.blackjack_partner().map_or(0.0, |hole| shoe.chance(hole))
    }

    /// The chance that the peek lets the player move.
    pub fn plays_on(&self, shoe: Counts) -> f64 {
        if self.rules.dealer_peeks() { 1.0 - self.blackjack(shoe) } else { 1.0 }
    }

    /// The result of surrendering, times the chance that the round plays on.
    pub fn surrender(&self, shoe: Counts) -> f64 {
        Outcome::Surrender.payoff(&self.rules).bets() * self.plays_on(shoe)
    }

    /// The result of taking insurance.
    pub fn insurance(&self, shoe: Counts) -> f64 {
        let chance = self.blackjack(shoe);
        chance * self.rules.insurance_payoff(true).bets() + (1.0 - chance) * self.rules.insurance_payoff(false).bets()
    }

    /// For each total and the shoe behind it, the result of standing times the chance that the round plays on.
    pub fn stand(&self, hands: &[(Total, Counts)]) -> Vec<f64> {
        let mut slots = vec![Slot([0.0; LANES]); self.stages.len()];
        let mut values = Vec::with_capacity(hands.len());
        let level = Level::new();
        for batch in hands.chunks(LANES) {
            let shoes = std::array::from_fn(|lane| batch[lane.min(batch.len() - 1)].1);
            dispatch!(level, _ => self.play(&shoes, &mut slots));
            for (lane, (total, _)) in batch.iter().enumerate() {
                let payoffs = &self.payoffs[usize::from(total.points())];
                values.push((0..ENDS).map(|end| slots[end].0[lane] * payoffs[end]).sum());
            }
        }
        values
    }

    /// Before any peek.
    pub fn totals(&self, shoe: Counts) -> DealerTotals {
        let mut slots = vec![Slot([0.0; LANES]); self.stages.len()];
        self.play(&[shoe; LANES], &mut slots);
        let blackjack = self.blackjack(shoe);
        let mut totals: [f64; 5] = std::array::from_fn(|end| slots[end].0[0]);
        totals[4] += slots[BLACKJACK].0[0] - blackjack;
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
        let mut shares = [0.0; LANES];
        let mut shares_are_for = usize::MAX;
        for (index, hand) in self.stages.iter().enumerate().skip(ENDS) {
            if shares_are_for != hand.cards {
                shares_are_for = hand.cards;
                for lane in 0..LANES {
                    shares[lane] = 1.0 / (sizes[lane] - hand.cards as f64).max(1.0);
                }
            }
            let mut each = if hand.cards == 0 { [1.0; LANES] } else { hand.chance(&counts, slots) };
            for lane in 0..LANES {
                each[lane] *= shares[lane];
            }
            slots[index].0 = each;
        }
        let mut bust = [1.0; LANES];
        for end in 0..ENDS {
            let chance = self.stages[end].chance(&counts, slots);
            for lane in 0..LANES {
                bust[lane] -= chance[lane];
            }
            slots[end].0 = chance;
        }
        slots[BUST].0 = bust;
    }
}
