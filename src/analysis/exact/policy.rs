//! The expected result of playing on by a fixed policy, splits included.
//!
//! Results here are multiplied by the chance that the peek lets the round play on. In that form they add up
//! linearly, and every draw is conditioned on the dealer having no blackjack without further work.

use super::dealer::Dealer;
use super::hands::{Counts, HANDS, HandNode, Weighted, index_of};
use crate::rules::{Move, Moves, Rules, Splits, Value};

/// A way to play against one up card.
pub(super) struct Policy<'a> {
    pub rules: &'a Rules,
    pub dealer: &'a Dealer,
    /// The move for the hand at this index in `HANDS`.
    pub choose: &'a dyn Fn(usize, Moves) -> Move,
}

impl Policy<'_> {
    /// The weighted result of playing these hands out. `shoe` still holds their cards.
    pub fn play(&self, shoe: Counts, starts: &[Weighted], splits: Option<Splits>) -> f64 {
        let nodes = &*HANDS;
        // For each hand: how much of the stake reaches it with a decision to make, and how much stands on it.
        let mut reached = vec![0.0; nodes.len()];
        let mut standing = vec![0.0; nodes.len()];
        for start in starts {
            reached[start.index] += start.weight;
        }
        let mut result = 0.0;
        let mut stands = Vec::new();
        let mut stakes = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let weight = reached[index];
            if weight == 0.0 && standing[index] == 0.0 {
                continue;
            }
            let Some(left) = shoe.without(node.counts) else { continue };
            if weight != 0.0 {
                let moves = self.rules.legal_moves(&node.hand, splits);
                let choice = if moves == Moves::NONE { Move::Stand } else { (self.choose)(index, moves) };
                match choice {
                    Move::Hit => result -= self.draw(node, left, weight, &mut reached),
                    Move::Double => result -= self.draw(node, left, 2.0 * weight, &mut standing),
                    Move::Split => result += weight * node.hand.pair().map_or(0.0, |pair| self.split(left, pair)),
                    Move::Surrender => result += weight * self.dealer.surrender(left),
                    Move::Stand | Move::Insure | Move::Decline => standing[index] += weight,
                }
            }
            if standing[index] != 0.0 {
                stands.push((node.hand.total(), left));
                stakes.push(standing[index]);
            }
        }
        let of_standing: f64 = self.dealer.stand(&stands).iter().zip(stakes).map(|(value, stake)| value * stake).sum();
        result + of_standing
    }

    /// Passes a hand's weight on to the hands that one more card makes. Returns the weight that is lost by busting.
    fn draw(&self, node: &HandNode, left: Counts, weight: f64, after: &mut [f64]) -> f64 {
        let mut lost = 0.0;
        for (value, chance) in Value::all().zip(left.chances()) {
            match node.next[value.index()] {
                Some(next) => after[usize::from(next)] += weight * chance,
                None => lost += weight * chance * self.dealer.survives_peek_without(left, value),
            }
        }
        lost
    }

    /// The result of splitting a pair, again whenever allowed. `shoe` is without the pair.
    ///
    /// A policy looks at one hand alone, so the cards that other hands drew change a hand's result only through what
    /// is known of them: that each second card matched the pair, or did not. "Did not" is "any card" less "matched",
    /// which leaves a sum over shoes that lack 0 to 4 more of the pair's value.
    ///
    /// With 8,8, say: a hand's result when one other hand drew no 8 is its result from the whole shoe, less the chance
    /// of an 8 times its result from a shoe that lacks one more 8.
    pub fn split(&self, shoe: Counts, pair: Value) -> f64 {
        let most = self.rules.most_hands(pair);
        let mut terms = SplitTerms::default();
        terms.add_splits(most, 2, 0);
        let mut result = 0.0;
        // The chance that the next `gone` cards all have the pair's value.
        let mut chance = 1.0;
        for (gone, (&unmatched, &any)) in terms.unmatched.iter().zip(&terms.any).enumerate() {
            let Some(left) = shoe.without(Counts::default().plus(pair, gone as u8)) else { break };
            let mut starts = Vec::new();
            for second in Value::all() {
                let hands = if second == pair { any } else { any + unmatched };
                let weight = chance * hands * left.chance(second);
                if let Some(index) = index_of([pair, second]) {
                    starts.push(Weighted { index, weight });
                }
            }
            result += self.play(left.plus(pair, 1), &starts, Some(Splits { pair, hands: most }));
            chance *= left.chance(pair);
        }
        result
    }
}

/// The coefficients of the sum in `Policy::split`, indexed by how many more cards of the pair's value are gone.
/// Each is a number of hands, which inclusion and exclusion can make negative.
#[derive(Default)]
struct SplitTerms {
    /// Hands whose second card does not match the pair.
    unmatched: [f64; 5],
    /// Hands that may not split again, whose second card can be any card.
    any: [f64; 5],
}

impl SplitTerms {
    /// Adds every way in which the splitting can go on. `settled` of the `hands` have drawn a card that does not match.
    fn add_splits(&mut self, most: u8, hands: u8, settled: u8) {
        if hands < most && settled < hands {
            self.add_splits(most, hands + 1, settled);
            self.add_splits(most, hands, settled + 1);
            return;
        }
        let matches = usize::from(hands - 2);
        if settled > 0 {
            Self::add(&mut self.unmatched[matches..], settled, settled - 1);
        }
        if settled < hands {
            Self::add(&mut self.any[matches..], hands - settled, settled);
        }
    }

    /// Inclusion and exclusion over the `others` second cards that did not match.
    fn add(terms: &mut [f64], hands: u8, others: u8) {
        let mut term = f64::from(hands);
        for (sum, taken) in terms.iter_mut().zip(0..=others) {
            *sum += term;
            term *= -f64::from(others - taken) / f64::from(taken + 1);
        }
    }
}
