//! One seat playing a chart, as a state machine with one step per card.
//!
//! Its look-up array is made by running the round engine on every card from every position, so it holds no rule of its own.
//! Splits have too many positions to list: there it hands the round back to the engine.

use rustc_hash::FxHashMap;

use super::Chart;
use crate::rules::{Card, Outcome, Payoff, Round, Rules, Total, Value};

/// A row's offset in the look-up array.
pub(super) type State = u16;

/// What is kept of a finished round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ending {
    pub net: Payoff,
    pub blackjack: bool,
}

impl Ending {
    pub fn of(round: &Round) -> Option<Self> {
        let results = round.results()?;
        let blackjack = results.hands(0).any(|hand| hand.outcome == Outcome::Blackjack);
        Some(Self { net: results.net(0), blackjack })
    }
}

pub(super) const ROW: State = 10;
/// Without a split a round ends in one of seven ways: ±2, ±1, a push, a surrender or a blackjack.
pub(super) const ENDINGS: usize = 7;
/// The states below this have just ended a round, each in its own way. Their rows begin the next one.
pub(super) const START: State = ENDINGS as State * ROW;
/// The states from this up have just split.
pub(super) const SPLIT: State = 0xf000;

pub(super) struct Automaton {
    /// As long as any `State`, so that look-ups need no bounds check.
    next: Box<[State; 1 << 16]>,
    pub endings: [Ending; ENDINGS],
    splits: Vec<Round>,
    chart: Chart,
}

impl Automaton {
    pub fn new(rules: &Rules, chart: &Chart) -> Self {
        let mut next = Box::new([0; 1 << 16]);
        let mut endings: Vec<Ending> = Vec::new();
        let mut splits: Vec<Round> = Vec::new();
        let mut rounds = vec![Round::new(*rules, 1)];
        let mut known: FxHashMap<Position, State> = FxHashMap::default();
        let mut done = 0;
        while let Some(before) = rounds.get(done).cloned() {
            for value in Value::all() {
                let mut round = before.clone();
                chart.play(&mut round, std::iter::once(value.into()));
                next[usize::from(START) + done * usize::from(ROW) + value.index()] =
                    if let Some(ending) = Ending::of(&round) {
                        if !endings.contains(&ending) {
                            endings.push(ending);
                        }
                        endings.iter().take_while(|&&other| other != ending).count() as State * ROW
                    } else if round.seats()[0].hands().len() > 1 {
                        splits.push(round);
                        SPLIT + (splits.len() - 1) as State
                    } else {
                        *known.entry(Position::of(&round)).or_insert_with(|| {
                            rounds.push(round);
                            START + (rounds.len() - 1) as State * ROW
                        })
                    };
            }
            done += 1;
        }
        for ended in (0..START).step_by(ROW.into()) {
            next.copy_within(usize::from(START)..usize::from(START + ROW), ended.into());
        }
        let endings = std::array::from_fn(|index| endings.get(index).copied().unwrap_or_default());
        Self { next, endings, splits, chart: chart.clone() }
    }

    /// `value` is a [`Value::index`].
    #[inline(always)]
    pub fn step(&self, state: State, value: u16) -> State {
        self.next[usize::from(state.wrapping_add(value))]
    }

    #[inline(never)]
    pub fn step_all<const N: usize>(&self, states: &mut [State; N], values: &[u16; N]) {
        states.iter_mut().zip(values).for_each(|(state, &value)| *state = self.step(*state, value));
    }

    /// Plays out a round that has just split. `None` if the cards run out.
    pub fn finish_split(&self, state: State, cards: impl Iterator<Item = Card>) -> Option<Payoff> {
        let mut round = self.splits[usize::from(state - SPLIT)].clone();
        self.chart.play(&mut round, cards);
        round.net(0)
    }
}

/// All that the rest of an unsplit round depends on, when it waits for a card.
#[derive(PartialEq, Eq, Hash)]
enum Position {
    Deal { player: Total, cards: usize, pair: bool, dealer: Total },
    Draw { player: Total, doubled: bool, dealer: Total, up: Value },
    Dealer { player: u8, doubled: bool, dealer: Total },
}

impl Position {
    fn of(round: &Round) -> Self {
        let held = &round.seats()[0].hands()[0];
        let player = held.hand.total();
        let doubled = held.is_doubled();
        let dealer = round.dealer().total();
        match round.up_card() {
            None => Self::Deal { player, cards: held.hand.cards().len(), pair: held.hand.pair().is_some(), dealer },
            Some(_) if round.is_dealers_turn() => Self::Dealer { player: player.points(), doubled, dealer },
            Some(up) => Self::Draw { player, doubled, dealer, up: up.value() },
        }
    }
}
