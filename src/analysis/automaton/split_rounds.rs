//! A round that has split, for the automaton.
//!
//! Each hand, and then the dealer, is a small state machine of its own that `rules` fills in. When one ends, an event
//! adds it to the [`SplitRound`], which says where to go on.

use super::events::State;
use crate::analysis::dealer_ends;
use crate::rules::{Hand, Move, Payoff, Round, Rules, Splits, Total, Turn, Value};

/// A part of a split round that waits for a card.
#[derive(Clone, Copy)]
pub(super) enum SplitNode {
    SecondCard { pair: Value, up: Value, may_resplit: bool },
    Draw { hand: Hand, doubled: bool, up: Value, splits: Splits },
    Dealer(Total),
}

/// A step from one part of a split round to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum SplitEvent {
    Split(SplitRound),
    Resplit,
    HandEnded {
        /// Its result against each of the dealer's ends.
        nets: [Payoff; dealer_ends::COUNT],
        is_in_play: bool,
    },
    /// The dealer has finished, at this index of `dealer_ends`.
    DealerEnded(usize),
}

/// What a card or a move leads to.
pub(super) enum Next {
    Card(SplitNode),
    Move(Turn, Splits),
    Event(SplitEvent),
}

impl SplitNode {
    /// Gives the node its card.
    pub fn after(self, card: Value, rules: &Rules) -> Next {
        match self {
            Self::Dealer(total) if rules.dealer_hits(total.plus(card)) => Next::Card(Self::Dealer(total.plus(card))),
            Self::Dealer(total) => Next::Event(SplitEvent::DealerEnded(dealer_ends::of(total.plus(card)))),
            Self::SecondCard { pair, up, may_resplit } => {
                // Only whether another split is allowed matters, and not how many there have been.
                let hands = if may_resplit { 2 } else { rules.most_hands(pair) };
                let hand = Hand::of([pair.into()]).unwrap_or_default();
                after_draw(hand, card, up, Splits { pair, hands }, rules)
            }
            Self::Draw { hand, doubled: true, .. } => hand_ended(hand.total().plus(card), true, rules),
            Self::Draw { hand, doubled: false, up, splits } => after_draw(hand, card, up, splits, rules),
        }
    }
}

fn after_draw(hand: Hand, card: Value, up: Value, splits: Splits, rules: &Rules) -> Next {
    let total = hand.total().plus(card);
    let Some(hand) = hand.with(card.into()) else { return hand_ended(total, false, rules) };
    Next::Move(Turn { seat: 0, hand_index: 0, hand, up, moves: rules.legal_moves(&hand, Some(splits)) }, splits)
}

/// Makes a move with a split hand.
pub(super) fn after_move(turn: &Turn, splits: Splits, choice: Move, rules: &Rules) -> Next {
    let &Turn { hand, up, .. } = turn;
    match choice {
        Move::Split => Next::Event(SplitEvent::Resplit),
        Move::Hit => Next::Card(SplitNode::Draw { hand, doubled: false, up, splits }),
        Move::Double => Next::Card(SplitNode::Draw { hand, doubled: true, up, splits }),
        Move::Stand | Move::Surrender | Move::Insure | Move::Decline => hand_ended(hand.total(), false, rules),
    }
}

fn hand_ended(total: Total, doubled: bool, rules: &Rules) -> Next {
    let nets = std::array::from_fn(|end| dealer_ends::payoff(total, end, rules).doubled_if(doubled));
    Next::Event(SplitEvent::HandEnded { nets, is_in_play: !total.is_bust() })
}

/// What a split round must remember between its hands.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct SplitRound {
    /// The state in which a hand waits for its second card: index 0 if it may not split again, and 1 if it may.
    second_card: [State; 2],
    /// The state in which the dealer begins to draw. `None` if the dealer stands on the first two cards.
    dealer: Option<State>,
    /// The dealer's end if no card is drawn.
    standing_end: usize,
    pub hole: Option<Value>,
    hands_left: u8,
    splits_left: u8,
    any_in_play: bool,
    /// The sum of the finished hands, against each of the dealer's ends.
    nets: [Payoff; dealer_ends::COUNT],
}

/// The dealer's first card, which is dealt face down.
pub(super) fn hole_of(round: &Round) -> Option<Value> {
    round.dealer().cards().first().map(|card| card.value())
}

/// What follows an event.
pub(super) enum Resumed {
    At(State),
    Over(Payoff),
}

impl SplitRound {
    /// `None` unless the round has just split.
    pub fn of(round: &Round, mut state_of: impl FnMut(SplitNode) -> State) -> Option<Self> {
        let Splits { pair, hands } = round.seats()[0].splits()?;
        let up = round.up_card()?.value();
        let dealer = round.dealer();
        Some(Self {
            second_card: [false, true].map(|may_resplit| state_of(SplitNode::SecondCard { pair, up, may_resplit })),
            dealer: round.rules().dealer_hits(dealer.total()).then(|| state_of(SplitNode::Dealer(dealer.total()))),
            standing_end: if dealer.is_two_card_21() {
                dealer_ends::BLACKJACK
            } else {
                dealer_ends::of(dealer.total())
            },
            hole: hole_of(round),
            hands_left: hands,
            splits_left: round.rules().most_hands(pair) - hands,
            ..Self::default()
        })
    }

    /// Applies an event, and returns the next state or the round's result.
    #[inline(always)]
    pub fn resume(&mut self, event: &SplitEvent) -> Resumed {
        match *event {
            SplitEvent::Split(round) => *self = round,
            SplitEvent::Resplit => {
                self.hands_left += 1;
                self.splits_left -= 1;
            }
            SplitEvent::HandEnded { nets, is_in_play } => {
                self.nets = std::array::from_fn(|end| self.nets[end] + nets[end]);
                self.any_in_play |= is_in_play;
                self.hands_left -= 1;
            }
            SplitEvent::DealerEnded(end) => return Resumed::Over(self.nets[end]),
        }
        if self.hands_left > 0 {
            let may_resplit = self.splits_left > 0;
            return Resumed::At(self.second_card[usize::from(may_resplit)]);
        }
        match self.dealer {
            Some(dealer) if self.any_in_play => Resumed::At(dealer),
            _ => Resumed::Over(self.nets[self.standing_end]),
        }
    }
}
