//! A contest: a table that plays a set number of rounds, with chips of its own.

use serde::{Deserialize, Serialize};

use crate::rules::{Bet, Chips};
use crate::store::TableMember;

/// The terms of a contest, and how it has gone. Each of its rounds has a copy in its table's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    pub rounds: i64,
    /// What the winner's wallet gets. It may be 0.
    pub prize: Chips,
    /// How many players were dealt the first round. It is 0 until then.
    pub entrants: usize,
    /// Whether it has ended with a winner.
    pub is_won: bool,
}

impl Contest {
    pub const FIRST_STACK: Chips = Chips::whole(1_000);
    pub const FIRST_BET: Bet = Bet::new(100).unwrap();
    pub const MIN_BET: Bet = Bet::new(10).unwrap();

    /// A contest that no one has been dealt into yet.
    pub const fn new(rounds: i64, prize: Chips) -> Self {
        Self { rounds, prize, entrants: 0, is_won: false }
    }

    /// Whether the first round has been dealt.
    pub const fn has_begun(&self) -> bool {
        self.entrants > 0
    }

    /// A contestant's chips after their last finished round.
    pub const fn stack(member: &TableMember) -> Chips {
        Self::FIRST_STACK.saturating_add(member.net)
    }

    /// `None` if the contestant is out, as they cannot make the smallest bet.
    pub fn max_bet(member: &TableMember) -> Option<Bet> {
        let whole_chips = Self::stack(member).tenths() / 10;
        Bet::new(whole_chips.min(Bet::MAX.get())).filter(|&bet| bet >= Self::MIN_BET)
    }

    /// Whether the contestant can no longer bet. They stay in the standings.
    pub fn is_out(member: &TableMember) -> bool {
        Self::max_bet(member).is_none()
    }
}

crate::store::sql::column::stored_as_json!(Contest);
