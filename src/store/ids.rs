//! One type for each kind of id, so that they cannot be mixed up.

use derive_more::{Display, FromStr};
use jiff::Timestamp;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, Display, FromStr, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u64);
    };
}

id! {
    /// A Discord server.
    GuildId
}
id! {
    /// A Discord user.
    UserId
}
id! {
    /// A Discord channel or thread.
    ChannelId
}
id! {
    /// A Discord message.
    MessageId
}
id! {
    /// A Discord interaction: one typed command or one press.
    EventId
}
id! {
    /// A round. Players see it as the hand's number.
    RoundId
}
id! {
    /// A row of the ledger. A wallet's later entries have higher ids.
    EntryId
}

impl GuildId {
    /// The server id that is used for direct messages. Players there must not see each other's wallets or hands.
    pub const DIRECT: Self = Self(0);
}

impl EventId {
    /// An id for something that the bot does by itself. The top bit keeps it apart from Discord's ids.
    pub fn internal() -> Self {
        Self(rand::random::<u64>() | 1 << 63)
    }

    /// When Discord made the event.
    pub fn created_at(self) -> Timestamp {
        time_of(self.0)
    }
}

impl MessageId {
    /// When the message was posted.
    pub fn created_at(self) -> Timestamp {
        time_of(self.0)
    }
}

/// Discord's ids begin with the milliseconds since the start of 2015.
fn time_of(id: u64) -> Timestamp {
    const START_OF_2015: i64 = 1_420_070_400_000;
    Timestamp::from_millisecond((id >> 22).cast_signed() + START_OF_2015).unwrap_or_default()
}

impl EntryId {
    /// Above every entry's id.
    pub const LAST: Self = Self(i64::MAX as u64);
    /// The id of an entry that the database has yet to number.
    pub const UNSAVED: Self = Self(Self::LAST.0 - 1);
}

crate::store::sql::column::stored_as_id!(GuildId, UserId, RoundId, ChannelId, MessageId, EventId, EntryId);
