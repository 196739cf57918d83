//! Who asks, and whom they name.

use jiff::Timestamp;

use super::player::clean_name;
use super::refusal::Refusal;
use crate::store::{ChannelId, EventId, GuildId, Language, LogEntry, LogKind, MessageId, UserId};

/// Who asks, where and when.
#[derive(Clone, Debug)]
pub struct Caller {
    pub event: EventId,
    pub guild: GuildId,
    pub channel: ChannelId,
    /// The message whose button was pressed.
    pub message: Option<MessageId>,
    pub player: UserId,
    /// Their display name, as Discord gave it.
    pub name: String,
    /// Whether they have the Manage Server permission.
    pub manages: bool,
    pub language: Language,
    pub now: Timestamp,
}

/// A user whom a command or a button names.
#[derive(Clone, Debug)]
pub struct Member {
    pub id: UserId,
    /// Their display name, or nothing if Discord gave none.
    pub name: String,
    pub is_bot: bool,
}

impl From<UserId> for Member {
    fn from(id: UserId) -> Self {
        Self { id, name: String::new(), is_bot: false }
    }
}

impl Caller {
    /// The bot itself, acting in a server.
    pub(super) fn internal(guild: GuildId, now: Timestamp) -> Self {
        Self {
            event: EventId::internal(),
            guild,
            channel: ChannelId::default(),
            message: None,
            player: UserId::default(),
            name: String::new(),
            manages: false,
            language: Language::English,
            now,
        }
    }

    /// Refuses a request that comes in direct messages.
    pub(super) fn require_server(&self) -> Result<(), Refusal> {
        if self.guild == GuildId::DIRECT {
            return Err(Refusal::ServerOnly);
        }
        Ok(())
    }

    /// What the caller has just done, for the server's log.
    pub(super) fn log_entry(&self, kind: LogKind) -> LogEntry {
        LogEntry::new(self.guild, kind, self.player, clean_name(&self.name), self.now)
    }

    /// Refuses anyone without the Manage Server permission.
    pub fn require_manager(&self) -> Result<(), Refusal> {
        self.require_server()?;
        if !self.manages {
            return Err(Refusal::ManagersOnly);
        }
        Ok(())
    }
}
