//! Why a request was not granted.

use std::ops::RangeInclusive;

use jiff::Timestamp;

use super::calendar::NextDaily;
use crate::input::balance_file::FileError;
use crate::rules::{Bet, Chips, Move, Moves, Rules, RulesError};
use crate::store::{ChannelId, Fault, RoundId, TableRecord};

/// What deciding a request gives.
pub type Decision<T> = Result<T, Error>;

/// What ends a request early. None of its changes are kept.
#[derive(Debug, derive_more::From)]
pub enum Error {
    Refused(Refusal),
    Fault(Fault),
    /// The round cannot be played on, because of the damage that the text names.
    #[from(skip)]
    BrokenRound {
        round: RoundId,
        damage: String,
    },
}

impl Error {
    /// The error for a fault in a row that this round needs. A damaged row breaks the round.
    pub(super) fn in_round(round: RoundId, fault: Fault) -> Self {
        match fault {
            Fault::Damaged(damage) => Self::BrokenRound { round, damage },
            other => Self::Fault(other),
        }
    }

    /// The error for a round whose rows can be read, but contradict each other.
    pub(super) fn broken_round(round: RoundId, why: &str) -> Self {
        Self::BrokenRound { round, damage: format!("hand {round}: {why}") }
    }
}

/// A number or a text that comes with a request, and has limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Of a gift or an adjustment.
    Amount,
    BreakDays,
    Currency,
    Daily,
    GiftLimit,
    MaxBet,
    MinBet,
    Prize,
    Reason,
    Rounds,
    SeedText,
    StartingBalance,
    StreakBonus,
}

impl Detail {
    /// Refuses a number outside the range.
    pub(super) fn require_range(self, number: i64, range: RangeInclusive<i64>) -> Result<i64, Refusal> {
        if range.contains(&number) {
            return Ok(number);
        }
        Err(Refusal::BadAmount { detail: self, min: *range.start(), max: *range.end() })
    }

    /// Trims the text, and refuses it unless it is one line of 1 to `most` characters.
    pub(super) fn require_line(self, typed: &str, most: usize) -> Result<String, Refusal> {
        let text = typed.trim();
        if (1..=most).contains(&text.chars().count()) && !text.contains(char::is_control) {
            return Ok(text.into());
        }
        Err(Refusal::BadText { detail: self, most })
    }
}

/// A reason that the player is told. `view::problem` has the words.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    // Bets and rules.
    NotABet {
        text: String,
        example: Bet,
    },
    BetOutOfRange {
        min: Bet,
        max: Bet,
    },
    /// A bet such as `half` or `10%` comes to less than the smallest bet.
    ShareTooSmall {
        balance: Chips,
        min: Bet,
    },
    NotEnoughChips(Shortfall),
    WalletFull,
    Rules(RulesError),
    RulesFixed(Rules),
    RulesBeatTheHouse(Rules),

    // Hands.
    NoHand,
    NoSuchRound,
    WasCalledOff(RoundId),
    NotYours,
    NotDealtIn,
    NothingToDecide,
    NotInRules {
        choice: Move,
        can_choose_rules: bool,
    },
    NotDealtYet,
    IllegalMove {
        choice: Move,
        legal: Moves,
    },
    InRound,
    /// The player has a seat in a contest, which is played in this channel.
    InContest(ChannelId),
    /// A contest's bet is below the smallest, or above this, which is the player's stack.
    BetOutOfStack(Bet),
    /// The button belongs to an earlier round, and play has moved on from it.
    AlreadyRepeated,
    NoAdvice,
    StillOpen,
    PracticeOver,
    ChallengeTried,

    // Shared tables.
    TableClosed,
    TableStarted,
    TableFull,
    NotSeated,
    /// The player has no seat, and a new one has this bet.
    JoinFirst(Bet),
    NotHost,

    // Contests.
    /// It takes no new players, as its first round has been dealt.
    ContestBegun,
    OutOfContest,
    PrizeForManagers,
    /// The round that a bet was meant for has been dealt.
    BetTooLate,
    StackTooSmall {
        need: Chips,
        stack: Chips,
    },

    // The economy and settings.
    ServerOnly,
    ManagersOnly,
    DailyOff,
    DailyClaimed {
        next: Timestamp,
    },
    GiftsNeedNoDebt,
    GiftsOff,
    OverGiftLimit {
        limit: Chips,
        left: Chips,
    },
    GiftToSelf,
    IsBot,
    BadAmount {
        detail: Detail,
        min: i64,
        max: i64,
    },
    NotAnAmount(String),
    ZeroAmount,
    Overdrawn {
        balance: Chips,
    },
    BadText {
        detail: Detail,
        most: usize,
    },
    LimitsCrossed {
        min: Bet,
        max: Bet,
    },
    UnknownTimezone(String),
    SeasonOver,
    /// The starting balance is not the one that the manager was asked to confirm.
    StartingBalanceChanged,
    NoSuchSeason {
        current_season: i64,
    },
    BalanceFile(FileError),
    /// The file of balances has been applied, has expired, or holds a debt that is no longer allowed.
    FileUsed,
    Frozen,
    ReceiverFrozen,
    OnBreak {
        until: Timestamp,
    },

    // Fairness and privacy.
    BacktickInSeed,
    ForgetAtTable,

    /// A row that the request needs cannot be read.
    Damaged,
    /// The round was damaged, so it has been called off and its stakes returned.
    CalledOff {
        round: RoundId,
        table: Option<Box<TableRecord>>,
    },
}

/// What a player lacks, and when they can get more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub need: Chips,
    pub balance: Chips,
    /// Whether they can still make the smallest bet.
    pub can_bet: bool,
    pub next_daily: NextDaily,
}
