use jiff::Timestamp;

use crate::rules::{Move, Rules};
use crate::store::{ChannelId, Cursor, EventId, GuildId, Language, MessageId, Ranking, RoundId, Scope, UserId};

/// Who asks, where and when.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub event: EventId,
    pub guild: GuildId,
    pub channel: ChannelId,
    /// The message whose button was pressed.
    pub message: Option<MessageId>,
    pub player: UserId,
    /// Whether they have Manage Server.
    pub manages: bool,
    pub language: Language,
    pub now: Timestamp,
}

/// A round after so many moves. A move's button works only there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub round: RoundId,
    pub moves: usize,
}

/// What people typed stays text here: the casino reads it, so that it can refuse it.
#[derive(Clone, Debug)]
pub enum Request {
    Deal {
        bet: Option<String>,
        rules: Option<String>,
    },
    Move(Move, Option<Step>),
    Again(RoundId),
    Table {
        bet: Option<String>,
        rules: Option<String>,
    },
    Join(RoundId),
    Leave(RoundId),
    Start(RoundId),
    Hint(RoundId),
    Review(RoundId),
    Balance(Option<UserId>),
    Daily,
    Give {
        to: UserId,
        is_bot: bool,
        amount: String,
    },
    Adjust {
        of: UserId,
        is_bot: bool,
        amount: String,
        reason: Option<String>,
    },
    /// With the season that the confirming button was to end.
    Season(Option<i64>),
    Settings(Box<Changes>),
    Stats(Option<UserId>),
    History(Option<UserId>, Cursor),
    Leaderboard(Ranking, usize),
    Verify {
        hand: Option<String>,
        seed: Option<String>,
    },
    /// With the player to whom the confirming button was shown.
    Forget(Option<UserId>),
    Help,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub reset: bool,
    pub rules: Option<String>,
    pub min_bet: Option<String>,
    pub max_bet: Option<String>,
    pub starting_balance: Option<String>,
    pub debt: Option<bool>,
    pub daily: Option<String>,
    pub currency: Option<String>,
    pub language: Option<String>,
    pub timezone: Option<String>,
}

impl Caller {
    pub(super) fn scope(&self) -> Scope {
        scope(self.guild, self.player)
    }
}

pub(super) fn scope(guild: GuildId, player: UserId) -> Scope {
    if guild == GuildId::DIRECT { Scope::Direct(player) } else { Scope::Guild(guild) }
}

impl Request {
    /// Whether it may take longer than Discord waits for a first answer.
    pub const fn is_long(&self) -> bool {
        matches!(self, Self::Season(Some(_)) | Self::Forget(Some(_)))
    }

    pub(super) fn scope(&self, caller: &Caller) -> Scope {
        match self {
            Self::Review(_) | Self::Balance(_) | Self::Stats(_) | Self::History(..) | Self::Leaderboard(..) => {
                Scope::Read
            }
            Self::Season(None) | Self::Forget(None) | Self::Help => Scope::Read,
            Self::Forget(Some(_)) => Scope::Everywhere,
            _ => caller.scope(),
        }
    }

    pub(super) fn rules(&self) -> Option<Rules> {
        match self {
            Self::Deal { rules, .. } | Self::Table { rules, .. } => rules.as_ref()?.parse().ok(),
            _ => None,
        }
    }
}
