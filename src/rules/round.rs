//! The round as a state machine: it says what it needs, and takes a card or a move.

use tinyvec::{ArrayVec, TinyVec};

use super::{Card, Hand, Move, Moves, Outcome, Payoff, Rules, Splits, Value};

/// One of a seat's hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatHand {
    pub hand: Hand,
    /// The move that ended it, if one did.
    ended_by: Option<Move>,
}

impl SeatHand {
    pub fn is_doubled(&self) -> bool {
        self.ended_by == Some(Move::Double)
    }

    pub fn is_surrendered(&self) -> bool {
        self.ended_by == Some(Move::Surrender)
    }

    /// A result for one bet, scaled to what this hand staked.
    pub fn scale(&self, payoff: Payoff) -> Payoff {
        if self.is_doubled() { payoff + payoff } else { payoff }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    hands: ArrayVec<[SeatHand; 4]>,
    insured: bool,
}

impl Default for Seat {
    fn default() -> Self {
        Self { hands: ArrayVec::from_array_len(Default::default(), 1), insured: false }
    }
}

impl Seat {
    pub fn hands(&self) -> &[SeatHand] {
        &self.hands
    }

    pub const fn is_insured(&self) -> bool {
        self.insured
    }

    pub fn has_blackjack(&self) -> bool {
        self.hands.len() == 1 && self.hands[0].hand.is_two_card_21()
    }

    /// All that the seat has put up: bets, doubles and insurance.
    pub fn staked(&self) -> Payoff {
        let insurance = if self.insured { Move::Insure.stake() } else { Payoff::ZERO };
        self.hands.iter().map(|hand| hand.scale(Payoff::BET)).sum::<Payoff>() + insurance
    }

    #[inline]
    fn splits(&self) -> Option<Splits> {
        (self.hands.len() > 1)
            .then(|| Splits { pair: self.hands[0].hand.cards()[0].value(), hands: self.hands.len() as u8 })
    }

    fn waits_for_dealer(&self) -> bool {
        !self.has_blackjack() && self.hands.iter().any(|held| !held.is_surrendered() && !held.hand.total().is_bust())
    }
}

/// A decision, with all that the player may know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: usize,
    /// Which of the seat's hands.
    pub place: usize,
    pub hand: Hand,
    pub up: Value,
    pub moves: Moves,
}

/// A card or move that the round did not ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the round does not allow that now")]
pub struct Illegal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Deal { dealt: usize },
    Insurance { seat: usize },
    Choose { seat: usize, place: usize, moves: Moves },
    Draw { seat: usize, place: usize },
    Dealer,
    Over,
}

/// A round in units of the first bet, so that one engine serves every stake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    seats: TinyVec<[Seat; 1]>,
    /// The hole card first, then the up card.
    dealer: Hand,
    phase: Phase,
}

impl Round {
    pub const MAX_SEATS: usize = 7;

    pub fn new(rules: Rules, seats: usize) -> Self {
        let seats = std::iter::repeat_n(Seat::default(), seats.max(1)).collect();
        Self { rules, seats, dealer: Hand::default(), phase: Phase::Deal { dealt: 0 } }
    }

    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// With the hole card. Players get a [`super::Sight`] instead.
    pub const fn dealer(&self) -> &Hand {
        &self.dealer
    }

    pub fn is_dealers_turn(&self) -> bool {
        self.phase == Phase::Dealer
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    #[inline(always)]
    pub fn needs_card(&self) -> bool {
        matches!(self.phase, Phase::Deal { .. } | Phase::Draw { .. } | Phase::Dealer)
    }

    pub fn turn(&self) -> Option<Turn> {
        self.with_turn(|seat, place, &hand, up, moves| Turn { seat, place, hand, up, moves })
    }

    /// The parts of [`Self::turn`], without a copy of the hand, which the simulator has no time for.
    #[inline(always)]
    pub fn with_turn<T>(&self, look: impl FnOnce(usize, usize, &Hand, Value, Moves) -> T) -> Option<T> {
        let (seat, place, moves) = match self.phase {
            Phase::Insurance { seat } => (seat, 0, Moves::INSURANCE),
            Phase::Choose { seat, place, moves } => (seat, place, moves),
            _ => return None,
        };
        Some(look(seat, place, &self.seats[seat].hands[place].hand, self.dealer.cards()[1].value(), moves))
    }

    #[inline(always)]
    pub fn deal(&mut self, card: Card) -> Result<(), Illegal> {
        self.phase = match self.phase {
            Phase::Deal { dealt } => {
                let lap = self.seats.len() + 1;
                match self.seats.get_mut(dealt % lap) {
                    Some(seat) => seat.hands[0].hand.take(card),
                    None => self.dealer.take(card),
                }
                if dealt + 1 < 2 * lap {
                    Phase::Deal { dealt: dealt + 1 }
                } else if self.rules.insurance && card.value() == Value::ACE {
                    Phase::Insurance { seat: 0 }
                } else {
                    self.peek()
                }
            }
            Phase::Draw { seat, place } => {
                self.seats[seat].hands[place].hand.take(card);
                self.next_from(seat, place)
            }
            Phase::Dealer => {
                self.dealer.take(card);
                self.dealers_phase()
            }
            Phase::Insurance { .. } | Phase::Choose { .. } | Phase::Over => return Err(Illegal),
        };
        Ok(())
    }

    #[inline(always)]
    pub fn play(&mut self, choice: Move) -> Result<(), Illegal> {
        self.phase = match self.phase {
            Phase::Insurance { seat } if Moves::INSURANCE.has(choice) => {
                self.seats[seat].insured = choice == Move::Insure;
                if seat + 1 < self.seats.len() { Phase::Insurance { seat: seat + 1 } } else { self.peek() }
            }
            Phase::Choose { seat, place, moves } if moves.has(choice) => {
                let hands = &mut self.seats[seat].hands;
                match choice {
                    Move::Hit => {}
                    Move::Split => {
                        let pair = std::mem::take(&mut hands[place].hand);
                        hands.insert(place + 1, SeatHand::default());
                        hands[place].hand.take(pair.cards()[0]);
                        hands[place + 1].hand.take(pair.cards()[1]);
                    }
                    _ => hands[place].ended_by = Some(choice),
                }
                match choice {
                    Move::Hit | Move::Double | Move::Split => Phase::Draw { seat, place },
                    _ => self.next_from(seat, place),
                }
            }
            _ => return Err(Illegal),
        };
        Ok(())
    }

    /// Each hand's outcome and net result. Meaningful once the round is over.
    pub fn results(&self, seat: usize) -> impl Iterator<Item = (Outcome, Payoff)> {
        let seat = &self.seats[seat];
        let dealer_blackjack = self.dealer.is_two_card_21();
        seat.hands.iter().map(move |held| {
            let outcome = match (seat.has_blackjack(), dealer_blackjack) {
                (true, true) => Outcome::Push,
                (true, false) => Outcome::Blackjack,
                (false, true) if self.rules.peek => Outcome::DealerBlackjack,
                _ if held.is_surrendered() => Outcome::Surrender,
                _ => Outcome::showdown(held.hand.total(), self.dealer.total()),
            };
            (outcome, held.scale(outcome.payoff(&self.rules)))
        })
    }

    /// The net result of a seat's insurance, if it took any.
    pub fn insurance(&self, seat: usize) -> Option<Payoff> {
        let stake = Move::Insure.stake();
        self.seats[seat].insured.then(|| if self.dealer.is_two_card_21() { stake + stake } else { -stake })
    }

    /// A seat's net result, once the round is over.
    pub fn net(&self, seat: usize) -> Option<Payoff> {
        let hands = self.results(seat).map(|(_, payoff)| payoff);
        self.is_over().then(|| hands.chain(self.insurance(seat)).sum())
    }

    fn peek(&self) -> Phase {
        if self.rules.peek && self.dealer.is_two_card_21() { Phase::Over } else { self.next_from(0, 0) }
    }

    /// The first thing left to do, at or after this hand.
    #[inline(always)]
    fn next_from(&self, first_seat: usize, mut first_place: usize) -> Phase {
        for (seat, player) in self.seats.iter().enumerate().skip(first_seat) {
            for (place, held) in player.hands.iter().enumerate().skip(first_place) {
                if held.hand.cards().len() < 2 {
                    return Phase::Draw { seat, place };
                }
                if held.ended_by.is_none() {
                    let moves = self.rules.legal_moves(&held.hand, player.splits());
                    if moves != Moves::NONE {
                        return Phase::Choose { seat, place, moves };
                    }
                }
            }
            first_place = 0;
        }
        if self.seats.iter().any(Seat::waits_for_dealer) { self.dealers_phase() } else { Phase::Over }
    }

    #[inline]
    fn dealers_phase(&self) -> Phase {
        if self.rules.dealer_hits(self.dealer.total()) { Phase::Dealer } else { Phase::Over }
    }
}
