//! Cards, totals, moves and results in words, for Discord and the terminal alike.

use super::format::joined;
use super::{Locale, Tone, t};
use crate::rules::{Bet, Card, Chips, Hand, Move, Outcome, Sight, Suit, Total};

impl Locale {
    /// A hand without its suits, as in `A 6 (soft 17)`.
    pub fn ranks(&self, hand: &Hand) -> String {
        self.hand(hand, " ", |card| card.rank.to_string())
    }

    /// Each card as `name` gives it, and then the total.
    pub fn hand(&self, hand: &Hand, separator: &str, name: impl Fn(Card) -> String) -> String {
        let cards = joined(hand.cards().iter().copied().map(name), separator);
        format!("{cards} ({})", self.total(hand.total()))
    }

    /// A card's full name, as in "ace of hearts", which a screen reader can say.
    pub fn card_name(&self, card: Card) -> String {
        let rank = match card.rank.number() {
            1 => t!(self, "rank-ace"),
            11 => t!(self, "rank-jack"),
            12 => t!(self, "rank-queen"),
            13 => t!(self, "rank-king"),
            number => number.to_string(),
        };
        let suit = match card.suit {
            Suit::Spades => t!(self, "suit-spades"),
            Suit::Hearts => t!(self, "suit-hearts"),
            Suit::Diamonds => t!(self, "suit-diamonds"),
            Suit::Clubs => t!(self, "suit-clubs"),
        };
        t!(self, "card-name", rank = rank, suit = suit)
    }

    /// As in `soft 17`.
    pub(super) fn total(&self, total: Total) -> String {
        let points = total.points();
        if total.is_bust() {
            t!(self, "total-bust", points = points)
        } else if total.is_soft() {
            t!(self, "total-soft", points = points)
        } else {
            points.to_string()
        }
    }

    /// A move's name, as its button shows it.
    pub fn move_name(&self, choice: Move) -> String {
        match choice {
            Move::Hit => t!(self, "move-hit"),
            Move::Stand => t!(self, "move-stand"),
            Move::Double => t!(self, "move-double"),
            Move::Split => t!(self, "move-split"),
            Move::Surrender => t!(self, "move-surrender"),
            Move::Insure => t!(self, "move-insure"),
            Move::Decline => t!(self, "move-decline"),
        }
    }

    /// How a hand ended, in a word or two.
    pub(super) fn outcome(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Blackjack => t!(self, "outcome-blackjack"),
            Outcome::DealerBust => t!(self, "outcome-dealer-bust"),
            Outcome::Higher => t!(self, "outcome-win"),
            Outcome::Push => t!(self, "outcome-push"),
            Outcome::Lower => t!(self, "outcome-loss"),
            Outcome::Bust => t!(self, "outcome-bust"),
            Outcome::DealerBlackjack => t!(self, "outcome-dealer-blackjack"),
            Outcome::Surrender => t!(self, "outcome-surrender"),
        }
    }

    /// As in "You win".
    pub fn verdict(&self, net: Chips) -> String {
        match Tone::of(net) {
            Tone::Won => t!(self, "title-won"),
            Tone::Lost => t!(self, "title-lost"),
            Tone::Even | Tone::Plain => t!(self, "title-even"),
        }
    }

    /// One line for each of a seat's hands, and one for its insurance.
    pub fn seat_lines(&self, sight: &Sight, seat: usize, bet: Bet, show: impl Fn(&Hand) -> String) -> Vec<String> {
        let player = &sight.seats[seat];
        let result = sight.result(seat);
        let mut lines = Vec::new();
        for (index, held) in player.hands().iter().enumerate() {
            let is_marked = player.hands().len() > 1 && sight.is_turn_of(seat, index);
            let mut parts = vec![if is_marked { format!("▶ {}", show(&held.hand)) } else { show(&held.hand) }];
            if held.is_doubled() {
                parts.push(t!(self, "doubled"));
            }
            if let Some(ended) = result.and_then(|result| result.hands.get(index)) {
                parts.push(format!("{}, {}", self.outcome(ended.outcome), self.net(bet * ended.net)));
            } else if held.is_surrendered() {
                parts.push(self.outcome(Outcome::Surrender));
            }
            lines.push(parts.join(" · "));
        }
        if let Some(payoff) = result.and_then(|result| result.insurance) {
            lines.push(t!(self, "insurance-result", net = self.net(bet * payoff)));
        } else if player.is_insured() {
            lines.push(t!(self, "insurance-held", stake = self.chips(bet * Move::Insure.stake())));
        }
        lines
    }
}
