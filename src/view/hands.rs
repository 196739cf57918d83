//! Cards, totals and results in words, for Discord and the terminal alike.

use super::{Voice, t};
use crate::rules::{Bet, Card, Chips, Doubling, Hand, Move, Outcome, Rules, Sight, Total};

impl Voice {
    /// `A♠ 6♥ (soft 17)`.
    pub fn hand(&self, hand: &Hand) -> String {
        self.hand_as(hand, " ", |card| card.to_string())
    }

    /// Without suits.
    pub fn ranks(&self, hand: &Hand) -> String {
        self.hand_as(hand, " ", |card| card.rank.to_string())
    }

    pub fn hand_as(&self, hand: &Hand, separator: &str, name: impl Fn(Card) -> String) -> String {
        let cards: Vec<String> = hand.cards().iter().map(|&card| name(card)).collect();
        format!("{} ({})", cards.join(separator), self.total(hand.total()))
    }

    /// "Ace of hearts", for those who hear it read.
    pub fn card_name(&self, card: Card) -> String {
        let rank = if (2..=10).contains(&card.rank.number()) {
            card.rank.to_string()
        } else {
            t!(self, format!("rank-{}", card.rank))
        };
        t!(self, "card-name", rank = rank, suit = t!(self, format!("suit-{}", card.suit as u8)))
    }

    pub fn total(&self, total: Total) -> String {
        match total.points() {
            points @ 22.. => t!(self, "total-bust", points = points),
            points if total.is_soft() => t!(self, "total-soft", points = points),
            points => points.to_string(),
        }
    }

    pub fn choice(&self, choice: Move) -> String {
        t!(self, format!("move-{}", choice.name()))
    }

    pub fn outcome(&self, outcome: Outcome) -> String {
        t!(self, format!("outcome-{}", outcome.name()))
    }

    pub fn verdict(&self, net: Chips) -> String {
        t!(self, ["title-lost", "title-even", "title-won"][(net.tenths().signum() + 1) as usize])
    }

    /// One line for each of a seat's hands, and one for its insurance.
    pub fn seat_lines(&self, sight: &Sight, seat: usize, bet: Bet, show: impl Fn(&Hand) -> String) -> Vec<String> {
        let (player, result) = (&sight.seats[seat], sight.result(seat));
        let hands = player.hands().iter().enumerate().map(|(place, held)| {
            let active =
                player.hands().len() > 1 && sight.turn().is_some_and(|turn| (turn.seat, turn.place) == (seat, place));
            let mut line = format!("{}{}", if active { "▶ " } else { "" }, show(&held.hand));
            if held.is_doubled() {
                line += &format!(" · {}", t!(self, "doubled"));
            }
            match result.and_then(|result| result.hands.get(place)) {
                Some(&(outcome, payoff)) => {
                    line += &format!(" · {}, {}", self.outcome(outcome), self.net(bet * payoff))
                }
                None if held.is_surrendered() => line += &format!(" · {}", self.outcome(Outcome::Surrender)),
                None => {}
            }
            line
        });
        let insurance = match result.and_then(|result| result.insurance) {
            Some(payoff) => t!(self, "insurance-result", net = self.net(bet * payoff)),
            None => t!(self, "insurance-held", stake = self.chips(bet * Move::Insure.stake())),
        };
        hands.chain(player.is_insured().then_some(insurance)).collect()
    }

    /// Every rule, spelled out.
    pub fn rules(&self, rules: &Rules) -> String {
        let moot = |key: &str| key == "das" && (rules.hands == 1 || rules.double == Doubling::Never);
        let words = Rules::keys().filter(|(key, _)| !moot(key)).map(|(key, _)| match (key, rules.setting(key)) {
            ("hands", "1") => t!(self, "rule-hands-none"),
            (_, value) => t!(self, format!("rule-{key}"), value = value),
        });
        words.collect::<Vec<_>>().join(" · ")
    }
}
