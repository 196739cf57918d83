//! The best play of every hand against one up card.

use std::sync::OnceLock;

use strum::VariantArray;

use super::dealer::Dealer;
use super::hands::{Counts, HANDS, deals};
use super::policy::Policy;
use crate::analysis::{Cell, Chart, Row};
use crate::rules::{Move, Moves, Rules, Value};

/// As in [`Policy`], each result is multiplied by the chance that the round plays on.
#[derive(Clone, Copy, Default)]
struct Results {
    stand: f64,
    hit: f64,
    double: f64,
}

pub(super) struct UpCardOdds {
    rules: Rules,
    up: Value,
    /// Without the up card.
    pub shoe: Counts,
    pub dealer: Dealer,
    results: Vec<Results>,
    splits: [OnceLock<f64>; 10],
}

impl UpCardOdds {
    pub fn new(rules: &Rules, shoe: Counts, up: Value) -> Self {
        let nodes = &*HANDS;
        let dealer = Dealer::new(rules, up);
        let shoe = shoe.without_one(up).unwrap_or_default();
        let mut indices = Vec::new();
        let mut hands = Vec::new();
        for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.hand.cards().len() >= 2) {
            if let Some(left) = shoe.without(node.counts) {
                indices.push(index);
                hands.push((node.hand.total(), left));
            }
        }
        // From the longest hands down, as each rests on those that it can become.
        let mut results = vec![Results::default(); nodes.len()];
        for ((&index, &(total, left)), stand) in indices.iter().zip(&hands).zip(dealer.stand(&hands)).rev() {
            let mut result = Results { stand, hit: 0.0, double: 0.0 };
            for (value, chance) in Value::all().zip(left.chances()) {
                let after = match nodes[index].next[value.index()] {
                    Some(next) => results[usize::from(next)],
                    None => {
                        let bust = left.without_one(value).map_or(0.0, |left| -dealer.plays_on(left));
                        Results { stand: bust, ..Results::default() }
                    }
                };
                let best = if rules.may_hit(total.plus(value)) { after.stand.max(after.hit) } else { after.stand };
                result.hit += chance * best;
                result.double += chance * 2.0 * after.stand;
            }
            results[index] = result;
        }
        Self { rules: *rules, up, shoe, dealer, results, splits: Default::default() }
    }

    /// Whether the result of splitting this pair has been worked out.
    pub fn knows_split(&self, pair: Value) -> bool {
        self.splits[pair.index()].get().is_some()
    }

    /// The shoe behind a hand that it can hold.
    pub fn left(&self, index: usize) -> Counts {
        self.shoe.without(HANDS[index].counts).unwrap_or(self.shoe)
    }

    /// A move's result, followed by the best play, times the chance that the round plays on.
    pub fn result(&self, index: usize, choice: Move) -> f64 {
        match (choice, HANDS[index].hand.pair()) {
            (Move::Hit, _) => self.results[index].hit,
            (Move::Double, _) => self.results[index].double,
            (Move::Surrender, _) => self.dealer.surrender(self.left(index)),
            (Move::Split, Some(pair)) => *self.splits[pair.index()].get_or_init(|| {
                let choose = |index, moves| self.best(&[(index, 1.0)], moves);
                Policy { rules: &self.rules, dealer: &self.dealer, choose: &choose }.split(self.left(index), pair)
            }),
            _ => self.results[index].stand,
        }
    }

    /// The one move that does best over these hands and their chances.
    fn best(&self, hands: &[(usize, f64)], moves: Moves) -> Move {
        let worth = |choice| hands.iter().map(|&(index, chance)| chance * self.result(index, choice)).sum::<f64>();
        let ranked = moves.iter().map(|choice| (worth(choice), choice));
        ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Move::Stand, |(_, choice)| choice)
    }

    /// The player's expected result from the deal: by a chart, or else by the best play for the cards held.
    pub fn expectation(&self, chart: Option<&Chart>) -> f64 {
        let (blackjacks, others): (Vec<_>, Vec<_>) =
            deals(self.shoe).partition(|&(index, _)| HANDS[index].hand.is_two_card_21());
        let paid = blackjacks.iter().map(|&(index, chance)| chance * self.blackjack(index));
        let peeked = others.iter().map(|&(index, chance)| chance * (self.dealer.plays_on(self.left(index)) - 1.0));
        let played = match chart {
            Some(chart) => {
                let choose = |index: usize, moves| chart.choose(&HANDS[index].hand, self.up, moves);
                Policy { rules: &self.rules, dealer: &self.dealer, choose: &choose }.play(
                    self.shoe,
                    others.iter().copied(),
                    None,
                )
            }
            None => {
                let best = |index: usize| self.best(&[(index, 1.0)], self.rules.legal_moves(&HANDS[index].hand, None));
                others.iter().map(|&(index, chance)| chance * self.result(index, best(index))).sum()
            }
        };
        paid.chain(peeked).sum::<f64>() + played
    }

    pub fn blackjack(&self, index: usize) -> f64 {
        self.rules.blackjack_payoff().bets() * (1.0 - self.dealer.blackjack(self.left(index)))
    }

    /// A row's hands of two cards, with their chances. Pairs count only where nothing else has the total.
    fn hands_of(&self, row: Row) -> Vec<(usize, f64)> {
        let belongs = |&(index, _): &(usize, f64)| match (&HANDS[index].hand, row) {
            (hand, Row::Pair(value)) => hand.pair() == Some(value),
            (hand, Row::Hard(4 | 20)) => Row::by_total(hand) == row,
            (hand, _) => Row::by_total(hand) == row && hand.pair().is_none(),
        };
        deals(self.shoe).filter(belongs).collect()
    }

    /// What one of a row's hands may do. It splits only in a row of pairs.
    fn moves_of(&self, row: Row, index: usize) -> Moves {
        let moves = self.rules.legal_moves(&HANDS[index].hand, None);
        moves.set(Move::Split, moves.has(Move::Split) && matches!(row, Row::Pair(_)))
    }

    /// The best move over a row's two-card hands.
    pub fn cell(&self, row: Row) -> Cell {
        let hands = self.hands_of(row);
        let Some(&(index, _)) = hands.first() else {
            return if row.total().points() <= 11 || row == Row::Soft(12) { Cell::Hit } else { Cell::Stand };
        };
        let moves = self.moves_of(row, index);
        let first = self.best(&hands, moves);
        let always_allowed = moves.set(Move::Double, false).set(Move::Surrender, false);
        // No cell says "double, else split".
        let fallbacks = if first == Move::Double { always_allowed.set(Move::Split, false) } else { always_allowed };
        let second = self.best(&hands, fallbacks);
        Cell::VARIANTS.iter().copied().find(|cell| cell.moves() == (first, second)).unwrap_or(Cell::Stand)
    }

    /// What a cell gives away beside another, in bets for each two-card hand of its row. `None` if they play alike.
    pub fn cost(&self, row: Row, cell: Cell, better: Cell) -> Option<f64> {
        let hands = self.hands_of(row);
        let moves = hands.first().map_or(Moves::HIT_OR_STAND, |&(index, _)| self.moves_of(row, index));
        let is_pair = matches!(row, Row::Pair(_));
        if moves == Moves::NONE || is_pair && !moves.has(Move::Split) {
            return None;
        }
        let choose = |cell: Cell| if moves.has(cell.moves().0) { cell.moves().0 } else { cell.moves().1 };
        // A longer hand with the same total takes the second move.
        if choose(cell) == choose(better) {
            return (!is_pair && cell.moves().1 != better.moves().1).then_some(0.0);
        }
        let loss = |&(index, chance): &(usize, f64)| {
            chance * (self.result(index, choose(better)) - self.result(index, choose(cell)))
        };
        let played: f64 = hands.iter().map(|&(index, chance)| chance * self.dealer.plays_on(self.left(index))).sum();
        Some(if played > 0.0 { hands.iter().map(loss).sum::<f64>() / played } else { 0.0 })
    }
}
