//! What standing is worth: every way that the dealer's hand can go, for many shoes at once.

use rustc_hash::FxHashMap;

use super::hands::Counts;
use crate::rules::{Outcome, Rules, Total, Value};

/// Shoes worked side by side, so that the compiler can use vector instructions.
const LANES: usize = 8;
type Lanes = [f64; LANES];

/// The first slots hold the chances of 17 to 21, of a bust, and of a blackjack where that is more than a 21.
const BUST: usize = 5;
const BLACKJACK: usize = 6;
const ENDS: usize = 7;
/// No dealer draws this many cards.
const MOST: usize = 16;

/// A hand on which the dealer draws.
struct Draw {
    /// Without the up card.
    cards: usize,
    /// The cards that do not bust it. A bust is what is left over, which saves half the work.
    steps: Vec<Step>,
}

struct Step {
    value: usize,
    /// How many of that value the hand has drawn already.
    gone: f64,
    slot: usize,
}

/// Every hand that the dealer can make from one up card.
pub(super) struct Dealer {
    rules: Rules,
    up: Value,
    draws: Vec<Draw>,
}

impl Dealer {
    pub fn new(rules: &Rules, up: Value) -> Self {
        let mut open = vec![(Counts::default(), Total::default().plus(up))];
        let mut known: FxHashMap<Counts, usize> = FxHashMap::default();
        let mut draws = Vec::new();
        while let Some(&(drawn, total)) = open.get(draws.len()) {
            let cards = drawn.size() as usize;
            let mut steps = Vec::new();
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
                        ENDS + open.len() - 1
                    })
                } else {
                    usize::from(total.points() - 17)
                };
                steps.push(Step { value: value.index(), gone, slot });
            }
            draws.push(Draw { cards, steps });
        }
        Self { rules: *rules, up, draws }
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
        let mut slots: Vec<Lanes> = vec![[0.0; LANES]; ENDS + self.draws.len()];
        let mut values = Vec::with_capacity(hands.len());
        for batch in hands.chunks(LANES) {
            self.play(&std::array::from_fn(|lane| batch[lane % batch.len()].1), &mut slots);
            values.extend(batch.iter().enumerate().map(|(lane, &(total, _))| {
                let payoff =
                    |end: usize| Outcome::showdown(total, Total::new(17 + end as u8, false)).payoff(&self.rules);
                let late_blackjack = if self.rules.dealer_peeks() { 0.0 } else { slots[BLACKJACK][lane] };
                let lost = late_blackjack * Outcome::DealerBlackjack.payoff(&self.rules).bets();
                lost + (0..=BUST).map(|end| slots[end][lane] * payoff(end).bets()).sum::<f64>()
            }));
        }
        values
    }

    fn play(&self, shoes: &[Counts; LANES], slots: &mut [Lanes]) {
        let counts: [Lanes; 10] = std::array::from_fn(|value| shoes.map(|shoe| shoe.0[value].into()));
        let sizes: Lanes = shoes.map(Counts::size);
        let shares: [Lanes; MOST] = std::array::from_fn(|cards| sizes.map(|size| 1.0 / (size - cards as f64)));
        slots.fill([0.0; LANES]);
        slots[ENDS] = [1.0; LANES];
        for (index, draw) in self.draws.iter().enumerate() {
            let each: Lanes = std::array::from_fn(|lane| slots[ENDS + index][lane] * shares[draw.cards][lane]);
            for step in &draw.steps {
                let (slot, counts) = (&mut slots[step.slot], &counts[step.value]);
                *slot = std::array::from_fn(|lane| slot[lane] + each[lane] * (counts[lane] - step.gone));
            }
        }
        slots[BUST] = std::array::from_fn(|lane| 1.0 - slots[..ENDS].iter().map(|end| end[lane]).sum::<f64>());
    }
}
