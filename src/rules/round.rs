//! The round as a state machine: it says what it needs, and takes a card or a move.

use tinyvec::TinyVec;

use super::{Card, Hand, Move, Moves, Payoff, Results, Rules, Seat, Value};

/// The up card's index in the dealer's hand. The hole card is dealt first.
const UP_CARD: usize = 1;

/// A decision that a player has to make, with everything that the player may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: usize,
    /// Which of the seat's hands it is.
    pub hand_index: usize,
    pub hand: Hand,
    pub up: Value,
    pub moves: Moves,
}

/// A card or move that the round did not ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the round does not allow that now")]
pub struct Illegal;

/// What the round waits for. A decision names the first seat that must decide, though other seats may also have to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// The next card of the deal. `dealt` counts those before it.
    Deal {
        dealt: usize,
    },
    Insurance {
        seat: usize,
    },
    Choose {
        seat: usize,
        hand: usize,
        moves: Moves,
    },
    Draw {
        seat: usize,
        hand: usize,
    },
    DealerDraws,
    Over,
}

/// One round of blackjack. It counts in units of the first bet, so that one engine serves every stake.
///
/// All seats decide at once, and cards are dealt in the order of their moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    seats: TinyVec<[Seat; 1]>,
    dealer: Hand,
    phase: Phase,
}

impl Round {
    pub const MAX_SEATS: usize = 7;

    /// A round that waits for its first card. It has at least one seat.
    pub fn new(rules: Rules, seats: usize) -> Self {
        let seats = std::iter::repeat_n(Seat::default(), seats.max(1)).collect();
        Self { rules, seats, dealer: Hand::default(), phase: Phase::Deal { dealt: 0 } }
    }

    /// The rules that it is played under.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seats, in the order of the deal.
    #[inline]
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The dealer's hand, with the hole card. Players get a [`Sight`](super::Sight) instead.
    pub const fn dealer(&self) -> &Hand {
        &self.dealer
    }

    /// `None` until the deal is complete.
    #[inline]
    pub fn up_card(&self) -> Option<Card> {
        self.dealer.cards().get(UP_CARD).copied()
    }

    /// The dealer's cards other than the up card: the hole card, then each draw.
    pub(super) fn hidden_cards(&self) -> impl Iterator<Item = Card> {
        let cards = self.dealer.cards().iter().enumerate();
        cards.filter(|&(index, _)| index != UP_CARD).map(|(_, &card)| card)
    }

    /// Whether the players are done, and the next card is the dealer's.
    pub fn is_dealers_turn(&self) -> bool {
        self.phase == Phase::DealerDraws
    }

    /// Whether it needs neither a card nor a move.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// Whether [`Self::deal`] is what comes next.
    #[inline(always)]
    pub fn needs_card(&self) -> bool {
        matches!(self.phase, Phase::Deal { .. } | Phase::Draw { .. } | Phase::DealerDraws)
    }

    /// The first decision that the round waits for, if [`Self::play`] is what comes next.
    #[inline(always)]
    pub fn turn(&self) -> Option<Turn> {
        let (seat, hand_index, moves) = match self.phase {
            Phase::Insurance { seat } => (seat, 0, Moves::INSURANCE),
            Phase::Choose { seat, hand, moves } => (seat, hand, moves),
            Phase::Deal { .. } | Phase::Draw { .. } | Phase::DealerDraws | Phase::Over => return None,
        };
        let hand = self.seats[seat].hands[hand_index].hand;
        Some(Turn { seat, hand_index, hand, up: self.up_card()?.value(), moves })
    }

    /// The decision that this seat can make now.
    pub fn turn_of(&self, seat: usize) -> Option<Turn> {
        let first = self.turn()?;
        let player = self.seats.get(seat)?;
        let (hand_index, moves) = match (self.phase, self.next_for(seat, 0)) {
            (Phase::Insurance { .. }, _) if player.insured.is_none() => (0, Moves::INSURANCE),
            (Phase::Choose { .. }, Some(Phase::Choose { hand, moves, .. })) => (hand, moves),
            _ => return None,
        };
        Some(Turn { seat, hand_index, hand: player.hands[hand_index].hand, up: first.up, moves })
    }

    /// Every decision that the round waits for, in seat order.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        (0..self.seats.len()).filter_map(|seat| self.turn_of(seat))
    }

    /// `None` until the round is over.
    #[inline]
    pub fn results(&self) -> Option<Results<'_>> {
        self.is_over().then_some(Results(self))
    }

    /// A seat's net result, once the round is over.
    #[inline]
    pub fn net(&self, seat: usize) -> Option<Payoff> {
        Some(self.results()?.net(seat))
    }

    /// Gives the next card to whoever is due one.
    #[inline(always)]
    pub fn deal(&mut self, card: Card) -> Result<(), Illegal> {
        self.phase = match self.phase {
            Phase::Deal { dealt } => self.deal_first_cards(card, dealt),
            Phase::Draw { seat, hand } => {
                self.seats[seat].take(hand, card);
                self.next_from(seat, hand)
            }
            Phase::DealerDraws => {
                self.dealer.take(card);
                self.dealers_phase()
            }
            Phase::Insurance { .. } | Phase::Choose { .. } | Phase::Over => return Err(Illegal),
        };
        Ok(())
    }

    /// Makes a move for the first seat that has a decision.
    #[inline(always)]
    pub fn play(&mut self, choice: Move) -> Result<(), Illegal> {
        self.phase = match self.phase {
            Phase::Insurance { seat } if Moves::INSURANCE.has(choice) => self.play_hand(seat, 0, choice),
            Phase::Choose { seat, hand, moves } if moves.has(choice) => self.play_hand(seat, hand, choice),
            _ => return Err(Illegal),
        };
        Ok(())
    }

    /// Makes a move for any seat that has a decision.
    pub fn play_for(&mut self, seat: usize, choice: Move) -> Result<(), Illegal> {
        let turn = self.turn_of(seat).filter(|turn| turn.moves.has(choice)).ok_or(Illegal)?;
        self.phase = self.play_hand(seat, turn.hand_index, choice);
        Ok(())
    }

    /// Deals these cards and makes the moves that `choose` gives, until the round is over or the cards run out.
    #[inline]
    pub fn play_out(&mut self, mut cards: impl Iterator<Item = Card>, mut choose: impl FnMut(&Turn) -> Move) {
        loop {
            let step = if let Some(turn) = self.turn() {
                self.play(choose(&turn))
            } else if self.needs_card()
                && let Some(card) = cards.next()
            {
                self.deal(card)
            } else {
                return;
            };
            if step.is_err() {
                return;
            }
        }
    }

    /// The deal goes round twice: each seat, and then the dealer.
    fn deal_first_cards(&mut self, card: Card, dealt: usize) -> Phase {
        let receivers = self.seats.len() + 1;
        match self.seats.get_mut(dealt % receivers) {
            Some(seat) => seat.take(0, card),
            None => self.dealer.take(card),
        }
        match self.up_card() {
            None => Phase::Deal { dealt: dealt + 1 },
            Some(up) if self.rules.offers_insurance(up.value()) => Phase::Insurance { seat: 0 },
            Some(_) => self.after_peek(),
        }
    }

    /// Applies a move that is known to be legal, and returns the next phase.
    #[inline(always)]
    fn play_hand(&mut self, seat: usize, hand: usize, choice: Move) -> Phase {
        match choice {
            Move::Hit => Phase::Draw { seat, hand },
            Move::Split => {
                self.seats[seat].split(hand);
                Phase::Draw { seat, hand }
            }
            Move::Double => {
                self.seats[seat].hands[hand].ended_by = Some(choice);
                Phase::Draw { seat, hand }
            }
            Move::Stand | Move::Surrender => {
                self.seats[seat].hands[hand].ended_by = Some(choice);
                self.next_from(seat, hand)
            }
            Move::Insure | Move::Decline => {
                self.seats[seat].insured = Some(choice == Move::Insure);
                match self.seats.iter().position(|seat| seat.insured.is_none()) {
                    Some(seat) => Phase::Insurance { seat },
                    None => self.after_peek(),
                }
            }
        }
    }

    /// The phase after the deal and any insurance. A peek that finds a blackjack ends the round.
    fn after_peek(&self) -> Phase {
        if self.rules.dealer_peeks() && self.dealer.is_two_card_21() { Phase::Over } else { self.next_from(0, 0) }
    }

    /// What comes next: a card that this seat is due, else whatever the first unfinished seat needs, else the dealer.
    #[inline(always)]
    fn next_from(&self, seat: usize, hand: usize) -> Phase {
        let mut next = self.next_for(seat, hand);
        let is_due_a_card = matches!(next, Some(Phase::Draw { .. }));
        if self.seats.len() > 1 && !is_due_a_card {
            next = (0..self.seats.len()).find_map(|seat| self.next_for(seat, 0));
        }
        match next {
            Some(phase) => phase,
            None if self.seats.iter().any(Seat::waits_for_dealer) => self.dealers_phase(),
            None => Phase::Over,
        }
    }

    /// The first thing that is left to do in one seat, at or after this hand.
    #[inline(always)]
    fn next_for(&self, seat: usize, first_hand: usize) -> Option<Phase> {
        let player = &self.seats[seat];
        for (hand, held) in player.hands.iter().enumerate().skip(first_hand) {
            // A hand from a split has one card until its turn comes.
            if held.hand.cards().len() < 2 {
                return Some(Phase::Draw { seat, hand });
            }
            if held.ended_by.is_none() {
                let moves = self.rules.legal_moves(&held.hand, player.splits());
                if moves != Moves::NONE {
                    return Some(Phase::Choose { seat, hand, moves });
                }
            }
        }
        None
    }

    #[inline]
    fn dealers_phase(&self) -> Phase {
        if self.rules.dealer_hits(self.dealer.total()) { Phase::DealerDraws } else { Phase::Over }
    }
}
