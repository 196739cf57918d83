use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::sql::record;
use super::{ChannelId, EntryId, GuildId, MessageId, RoundId, UserId};
use crate::rules::{Bet, Chips, Move, Rank, Rules, Secret};

/// An enum whose variants are stored by name.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident { $($variant:ident = $name:literal),* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type { $($variant),* }

        impl $type {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.name() == name)
            }
        }
    };
}

pub(super) use named;

named!(Language { English = "en", Korean = "ko" });
named!(Stage { Lobby = "lobby", Open = "open", Done = "done" });
named!(EntryKind { Start = "start", Stake = "stake", Payout = "payout", Daily = "daily", Gift = "gift", Adjust = "adjust", Season = "season" });
named!(
    /// Who made a move: the player alone, the player after help, or the clock.
    Chooser { Player = "player", Helped = "helped", Timeout = "timeout" }
);

record! {
    Settings in "settings" by "guild" {
        guild: GuildId,
        /// If set, the only rules that are dealt.
        rules: Option<Rules>,
        min_bet: Bet,
        max_bet: Bet,
        starting_balance: Chips,
        debt: bool,
        daily: Chips,
        currency: Option<String>,
        language: Option<Language>,
        timezone: String,
        season: i64,
    }
}

record! {
    /// One player in one server: their chips, their choices, and running totals that make records quick to show.
    Wallet in "wallets" by "player, guild" {
        guild: GuildId,
        #[serde(rename = "user")]
        player: UserId,
        balance: Chips,
        /// The round or lobby that they are in.
        round: Option<RoundId>,
        next_secret: Secret,
        seed_text: Option<String>,
        rules: Rules,
        daily_at: Option<Timestamp>,
        /// This season's payouts less its stakes.
        winnings: Option<Chips>,
        ranked_decisions: i64,
        /// In bets.
        ranked_cost: f64,
        /// Minus the cost per decision, so that in every ranking more is better.
        skill: Option<f64>,
        tally: Tally,
    }
}

/// A player's totals over all seasons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub hands: i64,
    pub wins: i64,
    pub losses: i64,
    pub blackjacks: i64,
    /// Wins in a row, or losses if negative.
    pub streak: i64,
    pub best_streak: i64,
    pub worst_streak: i64,
    pub net: Chips,
    /// What the best play would have made on average, in chips.
    pub expected: f64,
    pub decisions: i64,
    pub best_moves: i64,
    /// What mistakes gave away on average, in chips.
    pub mistakes: f64,
}

impl Tally {
    /// The part of the net result that neither the house edge nor mistakes explain.
    pub fn luck(&self) -> f64 {
        self.net.as_f64() - self.expected + self.mistakes
    }
}

record! {
    Entry in "ledger" by "id" {
        id: EntryId,
        guild: GuildId,
        #[serde(rename = "user")]
        player: UserId,
        kind: EntryKind,
        amount: Chips,
        /// After this entry.
        balance: Chips,
        round: Option<RoundId>,
        /// A gift's other side, or the manager who acted.
        other: Option<UserId>,
        reason: Option<String>,
        at: Timestamp,
    }
}

record! {
    RoundRecord in "rounds" by "id" {
        id: RoundId,
        guild: GuildId,
        rules: Rules,
        cards: Vec<Rank>,
        secret: Secret,
        seed: String,
        /// As the server had it at the deal.
        debt: bool,
        stage: Stage,
        /// Rises with every change to the round, its seats or its table.
        version: i64,
        /// Whether its Play again button is spent.
        repeated: bool,
        at: Timestamp,
    }
}

record! {
    #[derive(Default)]
    SeatRecord in "seats" by "round, seat" {
        #[serde(skip)]
        round: RoundId,
        #[serde(skip)]
        seat: usize,
        #[serde(skip)]
        guild: GuildId,
        /// `None` once the player is erased.
        #[serde(rename = "user")]
        player: Option<UserId>,
        bet: Bet,
        moves: Vec<Move>,
        net: Option<Chips>,
        /// This seat's part of the round's seed.
        seed: String,
        helped: bool,
        /// One for each move.
        judgements: Vec<Judgement>,
        /// Which of the player's hands this was, and their net winnings after it.
        number: Option<i64>,
        running: Option<Chips>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub best: Move,
    /// In first bets.
    pub cost: f64,
    pub by: Chooser,
}

record! {
    TableRecord in "shared_tables" by "round" {
        #[serde(skip)]
        round: RoundId,
        #[serde(skip)]
        guild: GuildId,
        channel: ChannelId,
        message: Option<MessageId>,
        language: Language,
        bet: Bet,
        /// When the lobby deals or the turn runs out.
        deadline: Option<Timestamp>,
    }
}

record! {
    /// All that is kept of an erased wallet.
    Erased in "erased" by "hash" {
        hash: String,
        balance: Chips,
        daily_at: Option<Timestamp>,
        at: Timestamp,
    }
}
