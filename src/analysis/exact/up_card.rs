//! The best play of every hand against one up card.

use std::sync::OnceLock;

use strum::VariantArray;

use super::dealer::Dealer;
use super::hands::{Counts, HANDS, HandNode, Weighted, deals, weighted_sum};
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

/// What each move is worth against one up card. A hand is given by its index in [`HANDS`].
pub(super) struct UpCardOdds {
    rules: Rules,
    up: Value,
    /// The shoe without the up card.
    pub shoe: Counts,
    pub dealer: Dealer,
    /// Indexed like `HANDS`.
    results: Vec<Results>,
    /// The result of splitting, by the pair's value. Each is worked out when it is first asked for.
    splits: [OnceLock<f64>; 10],
    /// The cells of `basic`, by row. They too are worked out when first asked for.
    cells: [OnceLock<Cell>; Row::COUNT],
}

impl UpCardOdds {
    /// Works out standing, hitting and doubling for every hand. `shoe` still holds the up card.
    pub fn new(rules: &Rules, shoe: Counts, up: Value) -> Self {
        let mut odds = Self {
            rules: *rules,
            up,
            shoe: shoe.without_one(up).unwrap_or_default(),
            dealer: Dealer::new(rules, up),
            results: vec![Results::default(); HANDS.len()],
            splits: Default::default(),
            cells: [const { OnceLock::new() }; Row::COUNT],
        };
        let mut indices = Vec::new();
        let mut hands = Vec::new();
        for (index, node) in HANDS.iter().enumerate().filter(|(_, node)| node.hand.cards().len() >= 2) {
            if let Some(left) = odds.shoe.without(node.counts) {
                indices.push(index);
                hands.push((node.hand.total(), left));
            }
        }
        let stands = odds.dealer.stand(&hands);
        // Longest hands first, because a hand's results depend on those of the hands with one more card.
        for ((index, (_, left)), stand) in indices.into_iter().zip(hands).zip(stands).rev() {
            odds.results[index] = odds.work_out(&HANDS[index], left, stand);
        }
        odds
    }

    /// A hand's results, from that of standing and those of the hands that one more card makes.
    fn work_out(&self, node: &HandNode, left: Counts, stand: f64) -> Results {
        let mut results = Results { stand, hit: 0.0, double: 0.0 };
        for (value, chance) in Value::all().zip(left.chances()) {
            let after = match node.next[value.index()] {
                Some(next) => self.results[usize::from(next)],
                None => Results { stand: -self.dealer.survives_peek_without(left, value), ..Results::default() },
            };
            let may_hit_again = self.rules.may_hit(node.hand.total().plus(value));
            let best_after = if may_hit_again { after.stand.max(after.hit) } else { after.stand };
            results.hit += chance * best_after;
            results.double += chance * 2.0 * after.stand;
        }
        results
    }

    /// Whether the result of splitting this pair has been worked out.
    pub fn knows_split(&self, pair: Value) -> bool {
        self.splits[pair.index()].get().is_some()
    }

    /// The cards left once this hand is dealt. The shoe must hold the hand's cards.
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
                let choose = |index, moves| self.best_move(index, moves);
                self.policy(&choose).split(self.left(index), pair)
            }),
            _ => self.results[index].stand,
        }
    }

    fn policy<'a>(&'a self, choose: &'a dyn Fn(usize, Moves) -> Move) -> Policy<'a> {
        Policy { rules: &self.rules, dealer: &self.dealer, choose }
    }

    fn best_move(&self, index: usize, moves: Moves) -> Move {
        self.best_move_over(&[Weighted { index, weight: 1.0 }], moves)
    }

    /// The one move that does best over all of these hands.
    fn best_move_over(&self, hands: &[Weighted], moves: Moves) -> Move {
        let results = moves.iter().map(|choice| (choice, weighted_sum(hands, |index| self.result(index, choice))));
        let best = results.max_by(|(_, first), (_, second)| first.total_cmp(second));
        best.map_or(Move::Stand, |(choice, _)| choice)
    }

    /// The player's expected result from the deal: by a chart, or else by the best play for the cards held.
    pub fn expectation(&self, chart: Option<&Chart>) -> f64 {
        let is_blackjack = |deal: &Weighted| HANDS[deal.index].hand.is_two_card_21();
        let (blackjacks, others): (Vec<Weighted>, Vec<Weighted>) = deals(self.shoe).into_iter().partition(is_blackjack);
        let won_at_once = weighted_sum(&blackjacks, |index| self.blackjack(index));
        let lost_to_peek = weighted_sum(&others, |index| 1.0 - self.survives_peek(index));
        let played = match chart {
            Some(chart) => {
                let choose = |index: usize, moves| chart.choose(&HANDS[index].hand, self.up, moves);
                self.policy(&choose).play(self.shoe, &others, None)
            }
            None => weighted_sum(&others, |index| {
                let moves = self.rules.legal_moves(&HANDS[index].hand, None);
                self.result(index, self.best_move(index, moves))
            }),
        };
        won_at_once - lost_to_peek + played
    }

    /// The result of a player's blackjack, which pushes against the dealer's.
    pub fn blackjack(&self, index: usize) -> f64 {
        self.rules.blackjack_payoff().bets() * (1.0 - self.dealer.blackjack(self.left(index)))
    }

    fn survives_peek(&self, index: usize) -> f64 {
        self.dealer.survives_peek(self.left(index))
    }

    /// A row's hands of two cards, with their chances. A total's row has pairs only if it is hard 4 or hard 20.
    fn hands_of(&self, row: Row) -> Vec<Weighted> {
        let mut hands = deals(self.shoe);
        hands.retain(|deal| {
            let hand = &HANDS[deal.index].hand;
            match row {
                Row::Pair(value) => hand.pair() == Some(value),
                Row::Hard(4 | 20) => Row::by_total(hand) == row,
                Row::Hard(_) | Row::Soft(_) => Row::by_total(hand) == row && hand.pair().is_none(),
            }
        });
        hands
    }

    /// What one of a row's hands may do. It splits only in a row of pairs.
    fn moves_of(&self, row: Row, index: usize) -> Moves {
        let moves = self.rules.legal_moves(&HANDS[index].hand, None);
        if matches!(row, Row::Pair(_)) { moves } else { moves.set(Move::Split, false) }
    }

    /// The best move over a row's two-card hands.
    pub fn cell(&self, row: Row) -> Cell {
        *self.cells[row.index()].get_or_init(|| self.work_out_cell(row))
    }

    fn work_out_cell(&self, row: Row) -> Cell {
        let hands = self.hands_of(row);
        let Some(example) = hands.first() else {
            let has_nothing_to_lose = row.total().points() <= 11 || row == Row::Soft(12);
            return if has_nothing_to_lose { Cell::Hit } else { Cell::Stand };
        };
        let moves = self.moves_of(row, example.index);
        let first = self.best_move_over(&hands, moves);
        let always_allowed = moves.set(Move::Double, false).set(Move::Surrender, false);
        // No cell says "double, else split".
        let fallbacks = if first == Move::Double { always_allowed.set(Move::Split, false) } else { always_allowed };
        let second = self.best_move_over(&hands, fallbacks);
        let says_so = |cell: &Cell| cell.first_choice() == first && cell.second_choice() == second;
        Cell::VARIANTS.iter().copied().find(says_so).unwrap_or(Cell::Stand)
    }

    /// What `cell` loses compared with `better`, in bets per two-card hand of the row. `None` if they play alike.
    pub fn cost(&self, row: Row, cell: Cell, better: Cell) -> Option<f64> {
        let hands = self.hands_of(row);
        let moves = hands.first().map_or(Moves::HIT_OR_STAND, |example| self.moves_of(row, example.index));
        let is_pair = matches!(row, Row::Pair(_));
        let is_never_looked_up = moves == Moves::NONE || (is_pair && !moves.has(Move::Split));
        if is_never_looked_up {
            return None;
        }
        let choice = cell.choice_among(moves);
        let better_choice = better.choice_among(moves);
        if choice == better_choice {
            // A longer hand with the same total takes the second move.
            let differs_on_longer_hands = !is_pair && cell.second_choice() != better.second_choice();
            return differs_on_longer_hands.then_some(0.0);
        }
        let loss = weighted_sum(&hands, |index| self.result(index, better_choice) - self.result(index, choice));
        let played = weighted_sum(&hands, |index| self.survives_peek(index));
        Some(if played > 0.0 { loss / played } else { 0.0 })
    }
}
