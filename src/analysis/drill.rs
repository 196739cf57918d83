//! Decisions to practise on: two cards against an up card.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Advice, Odds, Row};
use crate::rules::{Card, Move, Round, Rules, Sight, Turn, Value};

/// A decision whose two best moves differ by this much, in bets, comes half as often as the closest.
const CLOSE: f64 = 0.05;
/// What a mistake that is not yet put right adds to the weight of its hands. The closest decisions weigh 1.
const MISTAKE_WEIGHT: f64 = 3.0;

/// A decision to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub rules: Rules,
    pub cards: [Card; 2],
    pub up: Card,
}

/// How an answer compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub turn: Turn,
    pub choice: Move,
    pub best: Move,
    /// What the answer gives away on average, in bets.
    pub cost: f64,
}

impl Question {
    /// Picks so many decisions, each of another kind than those before it and than `last`.
    ///
    /// It favours close ones, and the kinds on which a player has `mistakes`.
    pub fn pick(
        rules: Rules,
        count: usize,
        random: &mut impl Rng,
        mistakes: impl Fn(Row, Value) -> i64,
        last: Option<Turn>,
    ) -> Vec<Self> {
        let odds = Odds::of(&rules);
        let mut candidates = Vec::new();
        for question in Self::all(rules) {
            let Some(turn) = question.turn() else { continue };
            let Some(advice) = odds.advise(&turn) else { continue };
            let (row, up) = kind_of(turn);
            if last.map(kind_of) != Some((row, up)) {
                let weight = closeness(&advice) + MISTAKE_WEIGHT * mistakes(row, up).clamp(0, 3) as f64;
                candidates.push((question, (row, up), weight));
            }
        }
        let mut picked = Vec::new();
        while picked.len() < count
            && let Ok(&(question, kind, _)) = candidates.choose_weighted(random, |candidate| candidate.2)
        {
            candidates.retain(|candidate| candidate.1 != kind);
            picked.push(question.dressed(random));
        }
        picked
    }

    /// The round as the player sees it. `None` if the cards leave nothing to decide.
    pub fn sight(&self) -> Option<Sight> {
        Sight::of(&self.round()?)
    }

    /// `None` if the cards leave nothing to decide.
    pub fn turn(&self) -> Option<Turn> {
        self.round()?.turn()
    }

    /// `None` if the move is not allowed.
    pub fn judge(&self, choice: Move) -> Option<Verdict> {
        let turn = self.turn().filter(|turn| turn.moves.has(choice))?;
        let advice = Odds::of(&self.rules).advise(&turn)?;
        Some(Verdict { turn, choice, best: advice.best(), cost: advice.cost(choice) })
    }

    fn round(&self) -> Option<Round> {
        // It is never shown, and makes no blackjack.
        let hole = Card::numbered(4);
        let mut round = Round::new(self.rules, 1);
        for card in [self.cards[0], hole, self.cards[1], self.up] {
            round.deal(card).ok()?;
        }
        if round.turn()?.moves.has(Move::Decline) {
            round.play(Move::Decline).ok()?;
        }
        Some(round)
    }

    fn all(rules: Rules) -> impl Iterator<Item = Self> {
        let hands = Value::all()
            .flat_map(|first| Value::all().skip(first.index()).map(move |second| [first.into(), second.into()]));
        hands.flat_map(move |cards| Value::all().map(move |up| Self { rules, cards, up: up.into() }))
    }

    /// The same values with three different suits, faces among the tens, and the hand in either order.
    fn dressed(self, random: &mut impl Rng) -> Self {
        let mut used = Vec::new();
        let [first, second, up] = [self.cards[0], self.cards[1], self.up].map(|plain| {
            let is_free = |card: &Card| card.value() == plain.value() && !used.contains(&card.suit);
            let card = (0..52)
                .map(Card::numbered)
                .filter(is_free)
                .collect::<Vec<_>>()
                .choose(random)
                .copied()
                .unwrap_or(plain);
            used.push(card.suit);
            card
        });
        let cards = [[first, second], [second, first]].choose(random).copied().unwrap_or(self.cards);
        Self { cards, up, ..self }
    }
}

/// A chart's cell.
pub fn kind_of(turn: Turn) -> (Row, Value) {
    (Row::of(&turn.hand, turn.moves), turn.up)
}

fn closeness(advice: &Advice) -> f64 {
    let gap = advice.values().get(1).map_or(f64::INFINITY, |&(second, _)| advice.cost(second));
    CLOSE / (CLOSE + gap)
}
