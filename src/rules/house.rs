use super::{Hand, Move, Moves, Payoff, Total, Value};

/// A table's rules. Only presets and parsing make one, so it is never contradictory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    pub decks: u8,
    pub hits_soft_17: bool,
    pub blackjack: BlackjackPays,
    pub peek: bool,
    pub double: Doubling,
    pub double_after_split: bool,
    /// The most hands that splits may make.
    pub hands: u8,
    pub surrender: bool,
    pub insurance: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlackjackPays {
    ThreeToTwo,
    SixToFive,
    Even,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doubling {
    Never,
    Any,
    NineToEleven,
    TenOrEleven,
}

/// How a seat has split so far.
#[derive(Clone, Copy, Debug)]
pub struct Splits {
    pub pair: Value,
    pub hands: u8,
}

impl Rules {
    pub const CLASSIC: Self = Self {
        decks: 1,
        hits_soft_17: false,
        blackjack: BlackjackPays::ThreeToTwo,
        peek: false,
        double: Doubling::Never,
        double_after_split: false,
        hands: 1,
        surrender: false,
        insurance: false,
    };

    pub const CASINO: Self = Self {
        decks: 6,
        peek: true,
        double: Doubling::Any,
        double_after_split: true,
        hands: 4,
        surrender: true,
        insurance: true,
        ..Self::CLASSIC
    };

    pub const fn shoe_size(&self) -> usize {
        52 * self.decks as usize
    }

    pub fn dealer_hits(&self, total: Total) -> bool {
        total.points() < 17 + u8::from(self.hits_soft_17 & total.is_soft())
    }

    pub const fn blackjack_payoff(&self) -> Payoff {
        match self.blackjack {
            BlackjackPays::ThreeToTwo => Payoff::THREE_TO_TWO,
            BlackjackPays::SixToFive => Payoff::SIX_TO_FIVE,
            BlackjackPays::Even => Payoff::BET,
        }
    }

    /// What a hand of two cards or more may do. With no moves, it is finished.
    #[inline]
    pub fn legal_moves(&self, hand: &Hand, splits: Option<Splits>) -> Moves {
        let points = hand.total().points();
        if points >= 21 || splits.is_some_and(|splits| splits.pair == Value::ACE) {
            return Moves::NONE;
        }
        let fresh = hand.cards().len() == 2;
        let doubles = match self.double {
            Doubling::Never => false,
            Doubling::Any => true,
            Doubling::NineToEleven => (9..=11).contains(&points),
            Doubling::TenOrEleven => (10..=11).contains(&points),
        };
        let hands = splits.map_or(1, |splits| splits.hands);
        Moves::NONE
            .set(Move::Hit, true)
            .set(Move::Stand, true)
            .set(Move::Double, fresh && doubles && (hands == 1 || self.double_after_split))
            .set(Move::Split, hand.pair().is_some() && hands < self.hands)
            .set(Move::Surrender, fresh && hands == 1 && self.surrender)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}
