//! One seat playing a chart, as a state machine with one step per card.
//!
//! Its look-up array is made by running the round engine on every card from every position, so it holds no rule of its
//! own. A round that splits has too many positions for the array, so `split_rounds` plays it a hand at a time.

use rustc_hash::FxHashMap;

use super::Chart;
use super::events::{Memory, State};
use super::split_rounds::{AfterCard, SplitEvent, SplitNode, SplitRound};
use crate::rules::{Outcome, Payoff, Round, Rules, Total, Value};

/// What is kept of a finished round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ending {
    pub net: Payoff,
    pub blackjack: bool,
}

impl Ending {
    /// `None` until the round is over.
    pub fn of(round: &Round) -> Option<Self> {
        let results = round.results()?;
        let blackjack = results.hands(0).any(|hand| hand.outcome == Outcome::Blackjack);
        Some(Self { net: results.net(0), blackjack })
    }
}

/// The length of a state's row in the look-up array: one entry for each card value.
/// A state is its row's offset, so a step is one addition and one look-up.
pub(super) const ROW_LENGTH: State = 10;
/// Without a split a round ends in one of seven ways: ±2, ±1, a push, a surrender or a blackjack.
pub(super) const ENDINGS: usize = 7;
/// The state after a round that split. Each lower state follows an unsplit round, whose ending is `state / ROW_LENGTH`.
pub(super) const SPLIT_ENDED: State = ENDINGS as State * ROW_LENGTH;
/// The state before a round's first card. Lower states have just ended a round, so their rows are copies of its row.
pub(super) const START: State = SPLIT_ENDED + ROW_LENGTH;
/// The states from this up have no row. They are events of a split round, for [`Automaton::resume`].
pub(super) const FIRST_EVENT: State = 0xf000;

/// The next state for each state and card.
pub(super) struct Automaton {
    /// It has an entry for every possible `State`, so that look-ups need no bounds check.
    next: Box<[State; 1 << 16]>,
    /// How the round ended in each state below `START`, indexed by `state / ROW_LENGTH`.
    /// The last two are empty: they are for a round that split, and for all the states in mid-round.
    pub endings: [Ending; ENDINGS + 2],
    /// Indexed by `state - FIRST_EVENT`.
    events: Vec<SplitEvent>,
}

impl Automaton {
    /// Works out every state of this chart under these rules.
    pub fn new(rules: &Rules, chart: &Chart) -> Self {
        let mut builder = Builder {
            rules,
            chart,
            nodes: Vec::new(),
            known: FxHashMap::default(),
            endings: Vec::new(),
            events: Vec::new(),
        };
        builder.state_of(Node::Unsplit(Box::new(Round::new(*rules, 1))));
        let mut next = Box::new([0; 1 << 16]);
        // Filling in a row finds new nodes, whose rows follow.
        let mut done = 0;
        while let Some(node) = builder.nodes.get(done).cloned() {
            let row = usize::from(START) + done * usize::from(ROW_LENGTH);
            for value in Value::all() {
                next[row + value.index()] = builder.after(&node, value);
            }
            done += 1;
        }
        let first_row = usize::from(START)..usize::from(START + ROW_LENGTH);
        for ended in (0..START).step_by(ROW_LENGTH.into()) {
            next.copy_within(first_row.clone(), ended.into());
        }
        let mut endings = [Ending::default(); ENDINGS + 2];
        // If a new rule adds a way to end, this fails in every test of the simulator.
        endings[..ENDINGS][..builder.endings.len()].copy_from_slice(&builder.endings);
        Self { next, endings, events: builder.events }
    }

    /// The state after a card. `value` is a [`Value::index`].
    #[inline(always)]
    pub fn step(&self, state: State, value: u16) -> State {
        self.next[usize::from(state.wrapping_add(value))]
    }

    /// Advances each state by the card value at the same index.
    #[inline(never)]
    pub fn step_all<const N: usize>(&self, states: &mut [State; N], values: &[u16; N]) {
        for (state, &value) in states.iter_mut().zip(values) {
            *state = self.step(*state, value);
        }
    }

    /// Goes on from a state that is an event, from [`FIRST_EVENT`] up.
    #[inline(always)]
    pub fn resume(&self, state: State, memory: &mut Memory) -> State {
        memory.apply(&self.events[usize::from(state - FIRST_EVENT)]).unwrap_or(SPLIT_ENDED)
    }

    /// How the round has ended in a state below [`START`], at which it is empty. The memory's result is taken.
    #[inline(always)]
    pub fn ending(&self, state: State, memory: &mut Memory) -> Ending {
        let ending = self.endings[usize::from(state / ROW_LENGTH)];
        Ending { net: ending.net + std::mem::take(&mut memory.net), ..ending }
    }
}

/// A round, or a part of a split round, that waits for a card.
#[derive(Clone)]
enum Node {
    Unsplit(Box<Round>),
    Split(SplitNode),
}

/// Everything that the rest of a node's play depends on. Nodes with the same position share a state.
/// A new rule that depends on more, such as the number of cards, needs a new field here.
#[derive(PartialEq, Eq, Hash)]
enum Position {
    Deal { player: Total, cards: usize, pair: bool, dealer: Total },
    Draw { player: Total, doubled: bool, dealer: Total, up: Value },
    Dealer { player: u8, doubled: bool, dealer: Total },
    SecondCard { pair: Value, up: Value, may_resplit: bool },
    SplitDraw { player: Total, doubled: bool, up: Value },
    SplitDealer(Total),
}

impl Position {
    fn of(node: &Node) -> Self {
        let round = match *node {
            Node::Unsplit(ref round) => round,
            Node::Split(SplitNode::SecondCard { pair, up, may_resplit }) => {
                return Self::SecondCard { pair, up, may_resplit };
            }
            Node::Split(SplitNode::Draw { hand, doubled, up, .. }) => {
                return Self::SplitDraw { player: hand.total(), doubled, up };
            }
            Node::Split(SplitNode::Dealer(total)) => return Self::SplitDealer(total),
        };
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

/// Finds every position, and gives each its state.
struct Builder<'a> {
    rules: &'a Rules,
    chart: &'a Chart,
    /// In the order of their rows.
    nodes: Vec<Node>,
    known: FxHashMap<Position, State>,
    endings: Vec<Ending>,
    events: Vec<SplitEvent>,
}

impl Builder<'_> {
    /// The state that follows a node once it has this card.
    fn after(&mut self, node: &Node, value: Value) -> State {
        let mut round = match node {
            Node::Unsplit(round) => round.clone(),
            Node::Split(node) => {
                return match node.after(value, self.rules, self.chart) {
                    AfterCard::Node(node) => self.state_of(Node::Split(node)),
                    AfterCard::Event(event) => FIRST_EVENT + index_in(&mut self.events, event),
                };
            }
        };
        self.chart.play(&mut round, std::iter::once(value.into()));
        if let Some(ending) = Ending::of(&round) {
            return index_in(&mut self.endings, ending) * ROW_LENGTH;
        }
        match SplitRound::of(&round, |node| self.state_of(Node::Split(node))) {
            Some(split) => FIRST_EVENT + index_in(&mut self.events, SplitEvent::Split(split)),
            None => self.state_of(Node::Unsplit(round)),
        }
    }

    fn state_of(&mut self, node: Node) -> State {
        *self.known.entry(Position::of(&node)).or_insert_with(|| {
            self.nodes.push(node);
            START + (self.nodes.len() - 1) as State * ROW_LENGTH
        })
    }
}

/// The item's index. It is added if it is not there.
fn index_in<T: PartialEq>(items: &mut Vec<T>, item: T) -> State {
    let index = items.iter().position(|other| *other == item).unwrap_or(items.len());
    if index == items.len() {
        items.push(item);
    }
    index as State
}
