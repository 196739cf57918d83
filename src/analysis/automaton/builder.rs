//! Finds the automaton's states, by running the round engine on every card from every position.

use rustc_hash::FxHashMap;

use super::events::{Event, State};
use super::split_rounds::{Next, SplitEvent, SplitNode, SplitRound, after_move, hole_of};
use super::{Ending, FIRST_EVENT, ROW_LENGTH, START};
use crate::analysis::{Chart, Indices};
use crate::rules::{Move, Round, Rules, Total, Turn, Value};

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
    Draw { player: Total, dealer: Total, up: Value },
    DoubledDraw { player: Total, dealer: Total },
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
            Some(_) if doubled => Self::DoubledDraw { player, dealer },
            Some(up) => Self::Draw { player, dealer, up: up.value() },
        }
    }
}

/// Finds every position, and gives each its state.
pub(super) struct Builder<'a> {
    rules: &'a Rules,
    chart: &'a Chart,
    indices: &'a Indices,
    /// In the order of their rows.
    nodes: Vec<Node>,
    rows_done: usize,
    known_positions: FxHashMap<Position, State>,
    known_events: FxHashMap<Event, State>,
    pub endings: Vec<Ending>,
    pub events: Vec<Event>,
}

impl<'a> Builder<'a> {
    /// Its first row is that of a round that has no card yet.
    pub fn new(rules: &'a Rules, chart: &'a Chart, indices: &'a Indices) -> Self {
        Self {
            rules,
            chart,
            indices,
            nodes: vec![Node::Unsplit(Box::new(Round::new(*rules, 1)))],
            rows_done: 0,
            known_positions: FxHashMap::default(),
            known_events: FxHashMap::default(),
            endings: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The state after each card value, for the next node. That may find new nodes, whose rows follow.
    pub fn next_row(&mut self) -> Option<[State; ROW_LENGTH as usize]> {
        let node = self.nodes.get(self.rows_done)?.clone();
        self.rows_done += 1;
        let mut row = [0; ROW_LENGTH as usize];
        for value in Value::all() {
            row[value.index()] = match &node {
                Node::Unsplit(round) => {
                    let mut round = Round::clone(round);
                    round.deal(value.into()).ok()?;
                    self.state_of_round(&round)
                }
                Node::Split(node) => self.state_of_split(node.after(value, self.rules)),
            };
        }
        Some(row)
    }

    /// The state of a round that has not split before its last move.
    fn state_of_round(&mut self, round: &Round) -> State {
        if let Some(ending) = Ending::of(round) {
            return self.state_of_ending(ending);
        }
        if let Some(turn) = round.turn() {
            let after = |builder: &mut Self, choice: Move| builder.state_after_move(round, choice);
            return self.state_of_turn(&turn, hole_of(round), i16::MIN, &after);
        }
        match SplitRound::of(round, |node| self.state_of_node(Node::Split(node))) {
            Some(split) => self.state_of_event(Event::Split(SplitEvent::Split(split))),
            None => self.state_of_node(Node::Unsplit(Box::new(round.clone()))),
        }
    }

    fn state_after_move(&mut self, round: &Round, choice: Move) -> State {
        // Insurance is settled apart, so that an insured round needs no states of its own.
        if choice == Move::Insure {
            let net = self.rules.insurance_payoff(round.dealer().is_two_card_21());
            let then = self.state_after_move(round, Move::Decline);
            return self.state_of_event(Event::Insured { net, then });
        }
        let mut round = round.clone();
        // Charts and index plays choose among the legal moves.
        let _ = round.play(choice);
        self.state_of_round(&round)
    }

    fn state_of_split(&mut self, next: Next) -> State {
        match next {
            Next::Card(node) => self.state_of_node(Node::Split(node)),
            Next::Event(event) => self.state_of_event(Event::Split(event)),
            Next::Move(turn, splits) => {
                let rules = self.rules;
                let after =
                    |builder: &mut Self, choice: Move| builder.state_of_split(after_move(&turn, splits, choice, rules));
                self.state_of_turn(&turn, None, i16::MIN, &after)
            }
        }
    }

    /// The state of a decision, when the true count is known to be at least `lowest`.
    fn state_of_turn(
        &mut self,
        turn: &Turn,
        hole: Option<Value>,
        lowest: i16,
        after: &dyn Fn(&mut Self, Move) -> State,
    ) -> State {
        let below = after(self, self.indices.choose(self.chart, turn, lowest));
        let Some(index) = self.indices.next_change(self.chart, turn, lowest) else { return below };
        let at_or_above = self.state_of_turn(turn, hole, index, after);
        self.state_of_event(Event::Index { index, hole, below, at_or_above })
    }

    fn state_of_node(&mut self, node: Node) -> State {
        *self.known_positions.entry(Position::of(&node)).or_insert_with(|| {
            self.nodes.push(node);
            START + (self.nodes.len() - 1) as State * ROW_LENGTH
        })
    }

    fn state_of_event(&mut self, event: Event) -> State {
        *self.known_events.entry(event).or_insert_with(|| {
            self.events.push(event);
            FIRST_EVENT + (self.events.len() - 1) as State
        })
    }

    fn state_of_ending(&mut self, ending: Ending) -> State {
        let index = self.endings.iter().position(|&other| other == ending).unwrap_or(self.endings.len());
        if index == self.endings.len() {
            self.endings.push(ending);
        }
        index as State * ROW_LENGTH
    }
}
