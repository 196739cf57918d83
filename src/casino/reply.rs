//! What callers are told. No type here can hold a hole card or the secret of an open round.

use jiff::Timestamp;

use super::Step;
use crate::analysis::Advice;
use crate::rules::{Bet, Card, Chips, Move, Moves, Rules, RulesError, Sight, Turn};
use crate::store::{Cursor, Entry, Judgement, Ranking, RoundId, Score, Settings, TableRecord, Tally, UserId};

#[derive(Clone, Debug)]
pub struct Answer {
    pub settings: Settings,
    pub outcome: Result<Reply, Refusal>,
}

#[derive(Clone, Debug)]
pub enum Reply {
    /// A round or lobby that this request began.
    Opened(Board),
    Changed(Board),
    /// Nothing was done: this is how things stand.
    Unchanged(Board),
    Hint {
        turn: Turn,
        advice: Advice,
        bet: Bet,
    },
    Review(Review),
    Balance {
        player: UserId,
        balance: Chips,
    },
    Daily {
        amount: Chips,
        balance: Chips,
        next: Timestamp,
    },
    Gave {
        from: UserId,
        to: UserId,
        amount: Chips,
        balance: Chips,
    },
    Adjusted {
        player: UserId,
        amount: Chips,
        balance: Chips,
        reason: Option<String>,
    },
    ConfirmSeason,
    NewSeason,
    Settings {
        changed: bool,
        debt_turned_off: bool,
    },
    Stats {
        player: UserId,
        tally: Tally,
        course: Vec<(i64, Chips)>,
    },
    History(HistoryPage),
    Standings(Standings),
    Fairness {
        commitment: String,
        seed_text: Option<String>,
        proof: Option<Proof>,
    },
    ConfirmForget(UserId),
    Forgotten,
    Help(Rules),
}

#[derive(Clone, Debug)]
pub enum Board {
    Lobby(Lobby),
    Round(Scene),
    Closed { table: TableRecord, left_out: Vec<UserId> },
}

impl Board {
    pub const fn table(&self) -> Option<&TableRecord> {
        match self {
            Self::Lobby(Lobby { table, .. }) | Self::Closed { table, .. } => Some(table),
            Self::Round(scene) => scene.table.as_ref(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Lobby {
    pub table: TableRecord,
    pub rules: Rules,
    /// The host first.
    pub players: Vec<UserId>,
    pub commitment: String,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub step: Step,
    pub sight: Sight,
    pub seats: Vec<Sitter>,
    pub table: Option<TableRecord>,
    /// This round's; once a solo hand is over, the player's next.
    pub commitment: String,
    /// Those who could not cover the stake at the deal.
    pub left_out: Vec<UserId>,
}

#[derive(Clone, Debug)]
pub struct Sitter {
    /// `None` once erased.
    pub player: Option<UserId>,
    pub bet: Bet,
    /// Given once the round is over.
    pub balance: Option<Chips>,
    pub timed_out: bool,
}

#[derive(Clone, Debug)]
pub struct Review {
    pub round: RoundId,
    pub bet: Bet,
    pub decisions: Vec<(Turn, Move, Judgement)>,
}

#[derive(Clone, Debug)]
pub struct HistoryPage {
    pub player: UserId,
    /// The newest first, each hand with its net result.
    pub entries: Vec<(Entry, Option<Chips>)>,
    pub newer: Option<Cursor>,
    pub older: Option<Cursor>,
}

#[derive(Clone, Debug)]
pub struct Standings {
    pub by: Ranking,
    pub page: usize,
    pub leaders: Vec<(UserId, Score)>,
    pub more: bool,
    pub caller: UserId,
    pub place: Option<(usize, Score)>,
}

/// Of a finished round.
#[derive(Clone, Debug)]
pub struct Proof {
    pub round: RoundId,
    pub rules: Rules,
    pub secret: String,
    pub seed: String,
    pub commitment: String,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotABet { text: String, example: Bet },
    BetOutOfRange { min: Bet, max: Bet },
    ShareTooSmall { balance: Chips, min: Bet },
    Short { need: Chips, balance: Chips },
    WalletFull,
    Rules(RulesError),
    RulesFixed(Rules),
    NoHand,
    NotYours,
    NotYourTurn,
    NotDealtYet,
    IllegalMove { choice: Move, legal: Moves },
    InRound,
    AlreadyRepeated,
    TableClosed,
    TableStarted,
    NotSeated,
    NotHost,
    NoSuchHand,
    NoAdvice,
    StillOpen,
    ServerOnly,
    ManagersOnly,
    DailyOff,
    DailyClaimed { next: Timestamp },
    GiftsNeedNoDebt,
    GiftToSelf,
    IsBot,
    BadAmount { option: &'static str, min: i64, max: i64 },
    ZeroAmount,
    Overdrawn { balance: Chips },
    BadText { option: &'static str, most: usize },
    LimitsCrossed { min: Bet, max: Bet },
    UnknownTimezone(String),
    UnknownLanguage(String),
    SeasonOver,
    BacktickInSeed,
    ForgetInRound,
}
