//! Decisions to practise on: two or three cards against an up card, or an offer of insurance.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::{Advice, Odds, Row};
use crate::rules::{Card, Move, Round, Rules, Sight, Turn, Value};

/// A decision whose two best moves differ by this much, in bets, is picked half as often as one where they tie.
const CLOSE: f64 = 0.05;
/// The weight that each uncorrected mistake adds to decisions of its kind. Without mistakes, a weight is at most 1.
const MISTAKE_WEIGHT: f64 = 3.0;
/// More mistakes of one kind add no more weight.
const MISTAKES_COUNTED: i64 = 3;

/// In a drill, the share of hands that have three cards, and of aces under which insurance is the question.
const THREE_CARDS: f64 = 0.3;
const INSURANCE: f64 = 0.4;

/// A decision to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub rules: Rules,
    pub cards: [Card; 2],
    pub up: Card,
    pub moment: Moment,
}

/// When in the round a question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Insurance,
    FirstMove,
    /// The player has hit once, and drawn this card.
    AfterHit(Card),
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
    /// Picks up to `count` decisions. No two are of the same kind, and none is of the same kind as `last`.
    ///
    /// It favours close decisions, and the kinds on which a player has `mistakes`.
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
            let kind @ (row, up) = kind_of(turn);
            if last.map(kind_of) != Some(kind) {
                let weight = closeness(&advice) + MISTAKE_WEIGHT * mistakes(row, up).clamp(0, MISTAKES_COUNTED) as f64;
                candidates.push(Candidate { question, kind, weight });
            }
        }
        let mut picked = Vec::new();
        while picked.len() < count
            && let Ok(&chosen) = candidates.choose_weighted(random, |candidate| candidate.weight)
        {
            candidates.retain(|candidate| candidate.kind != chosen.kind);
            picked.push(chosen.question.with_random_cards(random));
        }
        picked
    }

    /// Picks a drill's next decision, as [`pick`](Self::pick) does. Some are asked at another moment of the round.
    pub fn next_in_drill(
        rules: Rules,
        random: &mut impl Rng,
        mistakes: impl Fn(Row, Value) -> i64,
        last: Option<Turn>,
    ) -> Option<Self> {
        let question = Self::pick(rules, 1, random, mistakes, last).pop()?;
        let was_insurance = last.is_some_and(|turn| turn.moves.has(Move::Insure));
        if rules.offers_insurance(question.up.value()) && !was_insurance && random.random_bool(INSURANCE) {
            return Some(Self { moment: Moment::Insurance, ..question });
        }
        if random.random_bool(THREE_CARDS) {
            return Some(question.in_three_cards(random).unwrap_or(question));
        }
        Some(question)
    }

    /// The same kind of decision, with a hand of three cards. `None` if there is none, as for a pair.
    fn in_three_cards(self, random: &mut impl Rng) -> Option<Self> {
        let kind = self.turn().map(kind_of);
        let mut hands = Vec::new();
        for two_cards in Self::all(self.rules).into_iter().filter(|other| other.up.value() == self.up.value()) {
            let after_hit = Value::all().map(|third| Self { moment: Moment::AfterHit(third.into()), ..two_cards });
            hands.extend(after_hit.filter(|question| question.turn().map(kind_of) == kind));
        }
        Some(hands.choose(random)?.with_random_cards(random))
    }

    /// The round as the player sees it. `None` if the cards leave nothing to decide.
    pub fn sight(&self) -> Option<Sight> {
        Sight::of(&self.round()?)
    }

    /// The decision that the question asks for. `None` if the cards leave nothing to decide.
    pub fn turn(&self) -> Option<Turn> {
        self.round()?.turn()
    }

    /// Compares an answer with the best move. `None` if the move is not allowed.
    pub fn judge(&self, choice: Move) -> Option<Verdict> {
        let turn = self.turn().filter(|turn| turn.moves.has(choice))?;
        let advice = Odds::of(&self.rules).advise(&turn)?;
        Some(Verdict { turn, choice, best: advice.best(), cost: advice.mistake(choice) })
    }

    fn round(&self) -> Option<Round> {
        // This five is never shown, and makes no blackjack.
        let hole = Card::numbered(4);
        let mut round = Round::new(self.rules, 1);
        for card in [self.cards[0], hole, self.cards[1], self.up] {
            round.deal(card).ok()?;
        }
        if self.moment != Moment::Insurance && round.turn()?.moves.has(Move::Decline) {
            round.play(Move::Decline).ok()?;
        }
        if let Moment::AfterHit(card) = self.moment {
            round.play(Move::Hit).ok()?;
            round.deal(card).ok()?;
        }
        Some(round)
    }

    /// Every two values against every up card.
    fn all(rules: Rules) -> Vec<Self> {
        let mut questions = Vec::new();
        for first in Value::all() {
            for second in Value::all().skip(first.index()) {
                let cards = [first.into(), second.into()];
                questions.extend(Value::all().map(|up| Self {
                    rules,
                    cards,
                    up: up.into(),
                    moment: Moment::FirstMove,
                }));
            }
        }
        questions
    }

    /// Keeps the values, and picks different suits, faces for some tens, and the order of the hand.
    fn with_random_cards(self, random: &mut impl Rng) -> Self {
        let mut used_suits = Vec::new();
        let mut pick = |plain: Card| {
            let fits = |card: &Card| card.value() == plain.value() && !used_suits.contains(&card.suit);
            let fitting: Vec<Card> = (0..52).map(Card::numbered).filter(fits).collect();
            let card = *fitting.choose(random).unwrap_or(&plain);
            used_suits.push(card.suit);
            card
        };
        let [first, second, up] = [self.cards[0], self.cards[1], self.up].map(&mut pick);
        let moment = match self.moment {
            Moment::AfterHit(third) => Moment::AfterHit(pick(third)),
            other => other,
        };
        let orders = [[first, second], [second, first]];
        Self { cards: *orders.choose(random).unwrap_or(&self.cards), up, moment, ..self }
    }
}

/// A question that may be picked.
#[derive(Clone, Copy)]
struct Candidate {
    question: Question,
    kind: (Row, Value),
    weight: f64,
}

/// The kind of a decision: its row and its column in a chart.
pub fn kind_of(turn: Turn) -> (Row, Value) {
    (Row::of(&turn.hand, turn.moves), turn.up)
}

/// From 1 if the two best moves are worth the same, towards 0 as they draw apart.
fn closeness(advice: &Advice) -> f64 {
    let gap = advice.values().get(1).map_or(f64::INFINITY, |&(second, _)| advice.cost(second));
    CLOSE / (CLOSE + gap)
}
