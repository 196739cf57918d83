//! A round that has split, for the automaton.
//!
//! Each hand, and then the dealer, is a small state machine of its own that `rules` fills in. When one ends, an event
//! adds it to the [`SplitRound`], which says where to go on.

use super::Chart;
use crate::rules::{Hand, Move, Moves, Outcome, Payoff, Round, Rules, Splits, Total, Value};

/// A row's offset in the automaton's look-up array.
pub(super) type State = u16;

/// The dealer ends on 17 to 21, a bust, or a blackjack that no peek has found.
const DEALER_ENDS: usize = 7;
const BLACKJACK: usize = 6;

/// A part of a split round that waits for a card.
#[derive(Clone, Copy)]
pub(super) enum SplitNode {
    SecondCard { pair: Value, up: Value, may_resplit: bool },
    Draw { hand: Hand, doubled: bool, up: Value, splits: Splits },
    Dealer(Total),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    Split(SplitRound),
    Resplit,
    /// With its result against each of the dealer's ends.
    HandEnded {
        nets: [Payoff; DEALER_ENDS],
        is_in_play: bool,
    },
    DealerEnded(usize),
}

impl SplitNode {
    /// The node after one more card, or else the event that the card brings about.
    pub fn after(self, card: Value, rules: &Rules, chart: &Chart) -> Result<Self, Event> {
        let (hand, doubled, up, splits) = match self {
            Self::Dealer(total) if rules.dealer_hits(total.plus(card)) => return Ok(Self::Dealer(total.plus(card))),
            Self::Dealer(total) => return Err(Event::DealerEnded(dealer_end(total.plus(card)))),
            Self::SecondCard { pair, up, may_resplit } => {
                let hands = if may_resplit { 2 } else { rules.most_hands(pair) };
                (Hand::of([pair.into()]).unwrap_or_default(), false, up, Splits { pair, hands })
            }
            Self::Draw { hand, doubled, up, splits } => (hand, doubled, up, splits),
        };
        let ended = |doubled| hand_ended(hand.total().plus(card), doubled, rules);
        let Some(hand) = hand.with(card.into()).filter(|_| !doubled) else { return Err(ended(doubled)) };
        let moves = rules.legal_moves(&hand, Some(splits));
        match if moves == Moves::NONE { Move::Stand } else { chart.choose(&hand, up, moves) } {
            Move::Split => Err(Event::Resplit),
            choice @ (Move::Hit | Move::Double) => Ok(Self::Draw { hand, doubled: choice == Move::Double, up, splits }),
            Move::Stand | Move::Surrender | Move::Insure | Move::Decline => Err(ended(false)),
        }
    }
}

fn dealer_end(total: Total) -> usize {
    usize::from(total.points().clamp(17, 22) - 17)
}

fn hand_ended(total: Total, doubled: bool, rules: &Rules) -> Event {
    let nets = std::array::from_fn(|end| {
        let dealer = Total::new(if end == BLACKJACK { 21 } else { 17 + end as u8 }, false);
        let payoff = Outcome::against(total, dealer, end == BLACKJACK, rules).payoff(rules);
        if doubled { payoff + payoff } else { payoff }
    });
    Event::HandEnded { nets, is_in_play: !total.is_bust() }
}

/// What a split round must remember between its hands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SplitRound {
    /// Where a hand begins: once no split is left, and while one is.
    second_card: [State; 2],
    /// Where the dealer begins, unless the first two cards stand.
    dealer: Option<State>,
    /// The dealer's end if no card is drawn.
    standing_end: usize,
    hands_left: u8,
    splits_left: u8,
    any_in_play: bool,
    nets: [Payoff; DEALER_ENDS],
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
            standing_end: if dealer.is_two_card_21() { BLACKJACK } else { dealer_end(dealer.total()) },
            hands_left: hands,
            splits_left: round.rules().most_hands(pair) - hands,
            ..Self::default()
        })
    }

    #[inline(always)]
    pub fn resume(&mut self, event: &Event) -> Resumed {
        match *event {
            Event::Split(round) => *self = round,
            Event::Resplit => {
                self.hands_left += 1;
                self.splits_left -= 1;
            }
            Event::HandEnded { nets, is_in_play } => {
                self.nets = std::array::from_fn(|end| self.nets[end] + nets[end]);
                self.any_in_play |= is_in_play;
                self.hands_left -= 1;
            }
            Event::DealerEnded(end) => return Resumed::Over(self.nets[end]),
        }
        match self.dealer {
            _ if self.hands_left > 0 => Resumed::At(self.second_card[usize::from(self.splits_left > 0)]),
            Some(dealer) if self.any_in_play => Resumed::At(dealer),
            _ => Resumed::Over(self.nets[self.standing_end]),
        }
    }
}
