//! A round as players may see it. No type here can hold a hole card or the secret of an open round.

use crate::casino::player::Player;
use crate::casino::refusal::Shortfall;
use crate::rules::{Bet, Chips, Moves, Rules, Sight};
use crate::store::{RoundId, Sitting, StoredRound, TableRecord, Tally};

/// A board, and what the request did to it.
#[derive(Clone, Debug)]
pub struct BoardReply {
    pub board: Board,
    pub change: BoardChange,
}

impl BoardReply {
    /// Whether the request finished its player's first solo hand in the server.
    pub fn ends_a_first_hand(&self) -> bool {
        let Board::Round(round) = &self.board else { return false };
        self.change != BoardChange::Unchanged && round.next_hand.as_ref().is_some_and(|next| next.solo_hands == 1)
    }
}

/// What a request did to a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardChange {
    /// A new sitting or table began, and needs a message of its own.
    Opened,
    Changed,
    /// Nothing was done, but the table is to go on in a new message.
    Moved,
    /// Nothing was done, as after a second click. The board shows how things stand.
    Unchanged,
}

/// What the message of a sitting or a table shows.
#[derive(Clone, Debug)]
pub enum Board {
    Lobby(Lobby),
    Round(Box<RoundView>),
    Closed(Closed),
    CalledOff(CalledOff),
}

/// A shared table that waits for a deal.
#[derive(Clone, Debug)]
pub struct Lobby {
    pub table: TableRecord,
    pub version: i64,
    pub rules: Rules,
    /// Those who have staked come first, and the first of them is the host.
    pub members: Vec<MemberView>,
    /// The round that has just been played.
    pub previous: Option<Box<RoundView>>,
    /// A contest's standings.
    pub places: Vec<Place>,
}

/// Someone at a table that waits for a deal.
#[derive(Clone, Debug)]
pub struct MemberView {
    pub player: Player,
    pub position: usize,
    pub bet: Bet,
    pub has_staked: bool,
    pub is_waited_for: bool,
}

/// A round that has been dealt.
#[derive(Clone, Debug)]
pub struct RoundView {
    pub step: Step,
    pub first_round: RoundId,
    pub version: i64,
    pub sight: Sight,
    pub seats: Vec<SeatView>,
    /// `None` for a solo hand.
    pub table: Option<TableRecord>,
    /// The totals of the solo hands played in this message. `None` at a table.
    pub sitting: Option<Sitting>,
    /// Given once a solo hand is over.
    pub next_hand: Option<NextHand>,
    /// Whether this hand begins a chain of secrets that replaced one whose commitment the player may have seen.
    pub secret_renewed: bool,
    /// Those who could not cover the stake at the deal.
    pub left_out: Vec<Player>,
    /// Those at the table who have no seat in this round.
    pub watching: Vec<Player>,
    /// A contest's standings.
    pub places: Vec<Place>,
}

/// Who sits in a seat. Their cards are in the round's [`Sight`].
#[derive(Clone, Debug)]
pub struct SeatView {
    /// `None` once the player is erased.
    pub player: Option<Player>,
    pub position: usize,
    pub bet: Bet,
    /// The moves that the player can make and pay for now.
    pub moves: Moves,
    /// Given once the round is over, unless it is a contest's.
    pub balance: Option<Chips>,
    pub timed_out: bool,
}

/// What a player can bet after a solo hand.
#[derive(Clone, Debug)]
pub struct NextHand {
    /// The bets, in chips, that the limits and the wallet allow. It is empty for a player who is broke.
    pub bets: std::ops::RangeInclusive<i64>,
    /// Given if the player cannot cover even the smallest bet.
    pub shortfall: Option<Shortfall>,
    /// The player's totals so far.
    pub tally: Tally,
    pub solo_hands: i64,
}

/// A shared table that has ended.
#[derive(Clone, Debug)]
pub struct Closed {
    pub table: TableRecord,
    /// Its last round.
    pub previous: Option<Box<RoundView>>,
    /// Those who could not cover the stake at the deal.
    pub left_out: Vec<Player>,
    /// Everyone who played, the best first.
    pub places: Vec<Place>,
}

/// How one player stands at a table.
#[derive(Clone, Debug)]
pub struct Place {
    /// From 1. Players who are level share a rank.
    pub rank: usize,
    pub player: Player,
    pub net: Chips,
    /// Their share of a contest's prize.
    pub prize: Chips,
}

/// A round that has ended without a result. Its stakes are returned, and its table is closed.
#[derive(Clone, Debug)]
pub struct CalledOff {
    pub round: RoundId,
    pub first_round: RoundId,
    /// `None` for a solo hand.
    pub table: Option<TableRecord>,
    pub cause: Cause,
}

/// Why a round was called off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Damage,
    /// A manager began a season, or set balances from a file.
    Reset,
}

impl CalledOff {
    /// A table whose round is damaged.
    pub fn for_damage(table: TableRecord) -> Self {
        let first_round = table.first_round.unwrap_or(table.round);
        Self { round: table.round, first_round, table: Some(table), cause: Cause::Damage }
    }

    /// A round that was open when balances were reset.
    pub(crate) fn for_reset(record: StoredRound) -> Self {
        Self { round: record.round.id, first_round: record.first_round(), table: record.table, cause: Cause::Reset }
    }
}

/// A round, and its count of moves when a button was drawn. The button works only for a seat that has not moved since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub round: RoundId,
    pub moves: usize,
}

impl Board {
    /// `None` for a solo hand.
    pub const fn table(&self) -> Option<&TableRecord> {
        match self {
            Self::Lobby(Lobby { table, .. }) | Self::Closed(Closed { table, .. }) => Some(table),
            Self::Round(round) => round.table.as_ref(),
            Self::CalledOff(called_off) => called_off.table.as_ref(),
        }
    }

    /// The first round of its sitting or table. All the boards that share it are shown in one message.
    pub fn first_round(&self) -> RoundId {
        match self {
            Self::Lobby(Lobby { table, .. }) | Self::Closed(Closed { table, .. }) => {
                table.first_round.unwrap_or(table.round)
            }
            Self::Round(round) => round.first_round,
            Self::CalledOff(called_off) => called_off.first_round,
        }
    }

    /// A later board of the same sitting or table has a higher version.
    pub const fn version(&self) -> i64 {
        match self {
            Self::Lobby(lobby) => lobby.version,
            Self::Round(round) => round.version,
            Self::Closed(_) | Self::CalledOff(_) => i64::MAX,
        }
    }

    /// Whether the board shows a finished round or a closed table.
    pub fn is_over(&self) -> bool {
        match self {
            Self::Lobby(_) => false,
            Self::Round(round) => round.sight.turn().is_none(),
            Self::Closed(_) | Self::CalledOff(_) => true,
        }
    }

    /// Pairs the board with what the request changed.
    pub(crate) const fn reply(self, change: BoardChange) -> BoardReply {
        BoardReply { board: self, change }
    }
}
