//! Which of Discord's shards this process serves.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::store::GuildId;

/// A process's share of the shards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shards {
    pub own: RangeInclusive<u32>,
    pub total: NonZeroU32,
}

impl Shards {
    /// Every one of so many shards.
    pub fn all(total: u32) -> Self {
        let total = NonZeroU32::new(total).unwrap_or(NonZeroU32::MIN);
        Self { own: 0..=total.get() - 1, total }
    }

    /// The shard on which Discord sends a server's events.
    pub(super) fn shard_of(&self, guild: GuildId) -> u32 {
        ((guild.0 >> 22) % u64::from(self.total.get())) as u32
    }

    pub(super) fn serves(&self, guild: GuildId) -> bool {
        self.own.contains(&self.shard_of(guild))
    }
}

/// Reads `0-3/8`, or `2/8`.
impl FromStr for Shards {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let number = |text: &str| text.trim().parse::<u32>().map_err(drop);
        let (own, total) = text.split_once('/').ok_or(())?;
        let (first, last) = own.split_once('-').unwrap_or((own, own));
        let own = number(first)?..=number(last)?;
        let total = NonZeroU32::new(number(total)?).ok_or(())?;
        if own.is_empty() || *own.end() >= total.get() {
            return Err(());
        }
        Ok(Self { own, total })
    }
}
