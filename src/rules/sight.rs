//! What players may see of a round.

use super::{Card, Hand, HandResult, Move, Payoff, Round, Rules, Seat, Turn};

/// A round as its players see it. While it is open, the hole card is not in here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    pub rules: Rules,
    pub seats: Vec<Seat>,
    pub up: Card,
    pub dealer: Dealer,
}

/// What players know of the dealer's hand, besides the up card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dealer {
    /// The hole card is face down while these seats decide.
    Waiting(Vec<Turn>),
    Finished {
        hand: Hand,
        /// The hole card, then each draw.
        revealed: Vec<Card>,
        /// One for each seat.
        results: Vec<SeatResult>,
    },
}

/// How one seat came out of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatResult {
    pub hands: Vec<HandResult>,
    pub insurance: Option<Payoff>,
    pub net: Payoff,
}

impl Sight {
    /// `None` while the round waits for a card.
    pub fn of(round: &Round) -> Option<Self> {
        let dealer = match round.results() {
            None if round.needs_card() => return None,
            None => Dealer::Waiting(round.turns().collect()),
            Some(results) => {
                let of_seat = |seat| SeatResult {
                    hands: results.hands(seat).collect(),
                    insurance: results.insurance(seat),
                    net: results.net(seat),
                };
                Dealer::Finished {
                    hand: *round.dealer(),
                    revealed: round.hidden_cards().collect(),
                    results: (0..round.seats().len()).map(of_seat).collect(),
                }
            }
        };
        Some(Self { rules: *round.rules(), seats: round.seats().to_vec(), up: round.up_card()?, dealer })
    }

    /// The decisions that the round waits for, in seat order.
    pub fn turns(&self) -> &[Turn] {
        match &self.dealer {
            Dealer::Waiting(turns) => turns,
            Dealer::Finished { .. } => &[],
        }
    }

    /// The first decision that the round waits for.
    pub fn turn(&self) -> Option<&Turn> {
        self.turns().first()
    }

    /// Whether the round waits for a decision on this hand.
    pub fn is_turn_of(&self, seat: usize, hand_index: usize) -> bool {
        self.turns().iter().any(|turn| turn.seat == seat && turn.hand_index == hand_index)
    }

    /// Whether the decisions that the round waits for are on insurance.
    pub fn offers_insurance(&self) -> bool {
        self.turn().is_some_and(|turn| turn.moves.has(Move::Insure))
    }

    /// A seat's result, once the round is over.
    pub fn result(&self, seat: usize) -> Option<&SeatResult> {
        match &self.dealer {
            Dealer::Waiting(_) => None,
            Dealer::Finished { results, .. } => results.get(seat),
        }
    }
}
