//! The house rules, and each question that play or analysis may ask of them.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Hand, Move, Moves, Payoff, Total, Value};

/// A set of house rules. Only the presets and parsing make one, so it is never contradictory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules(pub(super) Choices);

/// One value for each rule. Unlike in [`Rules`], the values may contradict each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Choices {
    pub decks: u8,
    pub soft_17: Soft17,
    pub blackjack: BlackjackPays,
    pub peek: Peek,
    pub double: Doubling,
    pub double_after_split: bool,
    /// The most hands that splits may make. 1 forbids splitting.
    pub hands: u8,
    pub resplit_aces: bool,
    pub surrender: bool,
    pub insurance: bool,
}

/// What the dealer does with a soft 17.
#[derive(Clone, Copy, Debug, EnumString, IntoStaticStr, VariantNames, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Soft17 {
    Stand,
    Hit,
}

/// What a player's blackjack wins.
#[derive(Clone, Copy, Debug, EnumString, IntoStaticStr, VariantNames, PartialEq, Eq, Hash)]
pub enum BlackjackPays {
    #[strum(serialize = "3:2")]
    ThreeToTwo,
    #[strum(serialize = "6:5")]
    SixToFive,
    #[strum(serialize = "1:1")]
    Even,
}

/// What a dealer's blackjack does.
#[derive(Clone, Copy, Debug, EnumString, IntoStaticStr, VariantNames, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Peek {
    /// It is an ordinary 21, except against a player's blackjack.
    No,
    /// It ends the round before anyone moves.
    Yes,
    /// It is found only at the end, and beats every hand but a blackjack. Doubled and split stakes are lost too.
    European,
}

/// The totals on which a hand of two cards may double.
#[derive(Clone, Copy, Debug, EnumString, IntoStaticStr, VariantNames, PartialEq, Eq, Hash)]
pub enum Doubling {
    #[strum(serialize = "no")]
    Never,
    #[strum(serialize = "any")]
    Any,
    #[strum(serialize = "9-11")]
    NineToEleven,
    #[strum(serialize = "10-11")]
    TenOrEleven,
}

/// How a seat has split so far.
#[derive(Clone, Copy, Debug)]
pub struct Splits {
    /// The value of the cards that were split.
    pub pair: Value,
    /// How many hands the seat has now.
    pub hands: u8,
}

impl Rules {
    /// One deck, hit or stand, and no peek.
    pub const CLASSIC: Self = Self(Choices {
        decks: 1,
        soft_17: Soft17::Stand,
        blackjack: BlackjackPays::ThreeToTwo,
        peek: Peek::No,
        double: Doubling::Never,
        double_after_split: false,
        hands: 1,
        resplit_aces: false,
        surrender: false,
        insurance: false,
    });

    /// Six decks, with every move.
    pub const CASINO: Self = Self(Choices {
        decks: 6,
        peek: Peek::Yes,
        double: Doubling::Any,
        double_after_split: true,
        hands: 4,
        surrender: true,
        insurance: true,
        ..Self::CLASSIC.0
    });

    /// As `CASINO`, but the dealer hits a soft 17, and aces may be split again.
    pub const VEGAS: Self = Self(Choices { soft_17: Soft17::Hit, resplit_aces: true, ..Self::CASINO.0 });

    /// As `CASINO`, but with no peek, doubles only on 9 to 11, one split, and no surrender.
    pub const EUROPEAN: Self = Self(Choices {
        peek: Peek::European,
        double: Doubling::NineToEleven,
        hands: 2,
        surrender: false,
        ..Self::CASINO.0
    });

    /// The decks in a shoe.
    pub const fn decks(&self) -> u8 {
        self.0.decks
    }

    /// What the dealer does with a soft 17.
    pub const fn soft_17(&self) -> Soft17 {
        self.0.soft_17
    }

    /// What a player's blackjack wins.
    pub const fn blackjack_pays(&self) -> BlackjackPays {
        self.0.blackjack
    }

    /// What a dealer's blackjack does.
    pub const fn peek(&self) -> Peek {
        self.0.peek
    }

    /// The totals on which a hand may double.
    pub const fn doubling(&self) -> Doubling {
        self.0.double
    }

    /// Whether a hand that comes from a split may double.
    pub const fn doubles_after_split(&self) -> bool {
        self.0.double_after_split
    }

    /// The most hands that splits may make.
    pub const fn hands(&self) -> u8 {
        self.0.hands
    }

    /// Whether a split ace that gets another ace may be split again.
    pub const fn resplits_aces(&self) -> bool {
        self.0.resplit_aces
    }

    /// Whether the first move may be to give up half the bet.
    pub const fn allows_surrender(&self) -> bool {
        self.0.surrender
    }

    /// Whether the rules have insurance at all.
    pub const fn allows_insurance(&self) -> bool {
        self.0.insurance
    }

    /// The cards in a full shoe.
    pub const fn shoe_size(&self) -> usize {
        52 * self.0.decks as usize
    }

    /// Whether a dealer's blackjack ends the round before anyone moves.
    pub fn dealer_peeks(&self) -> bool {
        self.0.peek == Peek::Yes
    }

    /// Whether a dealer's blackjack beats a player's 21 that is not a blackjack.
    pub fn blackjack_beats_21(&self) -> bool {
        self.0.peek != Peek::No
    }

    /// Whether a player may take another card on this total.
    #[inline]
    pub const fn may_hit(&self, total: Total) -> bool {
        total.points() < 21
    }

    /// Whether the dealer takes a card on this total.
    #[inline]
    pub fn dealer_hits(&self, total: Total) -> bool {
        let stands_on = if total.is_soft() && self.0.soft_17 == Soft17::Hit { 18 } else { 17 };
        total.points() < stands_on
    }

    /// Whether players are asked about insurance under this up card.
    pub fn offers_insurance(&self, up: Value) -> bool {
        self.0.insurance && up == Value::ACE
    }

    /// The net result of insurance, which pays 2:1.
    pub fn insurance_payoff(&self, dealer_has_blackjack: bool) -> Payoff {
        let stake = Move::Insure.stake();
        if dealer_has_blackjack { stake + stake } else { -stake }
    }

    /// The net result of a player's blackjack, where the dealer has none.
    pub const fn blackjack_payoff(&self) -> Payoff {
        match self.0.blackjack {
            BlackjackPays::ThreeToTwo => Payoff::THREE_TO_TWO,
            BlackjackPays::SixToFive => Payoff::SIX_TO_FIVE,
            BlackjackPays::Even => Payoff::BET,
        }
    }

    /// The most hands that splitting this pair may make.
    #[inline]
    pub fn most_hands(&self, pair: Value) -> u8 {
        if pair == Value::ACE && !self.0.resplit_aces { self.0.hands.min(2) } else { self.0.hands }
    }

    /// Every move that some hand may make.
    pub fn moves(&self) -> Moves {
        Moves::HIT_OR_STAND
            .set(Move::Double, self.0.double != Doubling::Never)
            .set(Move::Split, self.0.hands > 1)
            .set(Move::Surrender, self.0.surrender)
            .set(Move::Insure, self.0.insurance)
            .set(Move::Decline, self.0.insurance)
    }

    /// What a hand of two cards or more may do. With no moves, it is finished.
    #[inline]
    pub fn legal_moves(&self, hand: &Hand, splits: Option<Splits>) -> Moves {
        let points = hand.total().points();
        if !self.may_hit(hand.total()) {
            return Moves::NONE;
        }
        let hands = splits.map_or(1, |splits| splits.hands);
        let may_split = hand.pair().is_some_and(|pair| hands < self.most_hands(pair));
        // Split aces get one card each.
        if splits.is_some_and(|splits| splits.pair == Value::ACE) {
            return Moves::NONE.set(Move::Stand, may_split).set(Move::Split, may_split);
        }
        let has_two_cards = hand.cards().len() == 2;
        let total_may_double = match self.0.double {
            Doubling::Never => false,
            Doubling::Any => true,
            Doubling::NineToEleven => (9..=11).contains(&points),
            Doubling::TenOrEleven => (10..=11).contains(&points),
        };
        let may_double = has_two_cards && total_may_double && (hands == 1 || self.0.double_after_split);
        let may_surrender = has_two_cards && hands == 1 && self.0.surrender;
        Moves::HIT_OR_STAND
            .set(Move::Double, may_double)
            .set(Move::Split, may_split)
            .set(Move::Surrender, may_surrender)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}
