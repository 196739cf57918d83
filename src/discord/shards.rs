//! Which of Discord's shards this process serves, and which of them are healthy.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{PoisonError, RwLock};

use crate::casino::Reach;
use crate::store::GuildId;

/// A process's share of the shards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shards {
    pub own: RangeInclusive<u32>,
    pub total: NonZeroU32,
}

impl Shards {
    /// All of `total` shards, for a bot that is one process.
    pub fn all(total: u32) -> Self {
        let total = NonZeroU32::new(total).unwrap_or(NonZeroU32::MIN);
        Self { own: 0..=total.get() - 1, total }
    }

    /// The shard on which Discord sends a server's events.
    fn shard_of(&self, guild: GuildId) -> u32 {
        ((guild.0 >> 22) % u64::from(self.total.get())) as u32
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

/// Which of this process's shards are healthy now.
#[derive(Default)]
pub struct ShardHealth(RwLock<Health>);

#[derive(Default)]
struct Health {
    /// `None` until Discord has said how many there are.
    shards: Option<Shards>,
    online: BTreeSet<u32>,
}

impl ShardHealth {
    /// Takes on these shards, of which none is online yet.
    pub fn assign(&self, shards: Shards) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) =
            Health { shards: Some(shards), online: BTreeSet::new() };
    }

    /// Records what the supervisor has found.
    pub fn set_online(&self, shard: u32, is_online: bool) {
        let online = &mut self.0.write().unwrap_or_else(PoisonError::into_inner).online;
        if is_online {
            online.insert(shard);
        } else {
            online.remove(&shard);
        }
    }

    /// Whether there are shards, and every one is healthy.
    pub fn all_online(&self) -> bool {
        let health = self.0.read().unwrap_or_else(PoisonError::into_inner);
        health.shards.as_ref().is_some_and(|shards| shards.own.clone().all(|shard| health.online.contains(&shard)))
    }

    /// Whether a server's players can reach this process. It depends only on the health of that server's shard.
    pub fn reach(&self, guild: GuildId) -> Reach {
        let health = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let Some(shards) = &health.shards else { return Reach::Offline };
        let shard = shards.shard_of(guild);
        if !shards.own.contains(&shard) {
            Reach::Elsewhere
        } else if health.online.contains(&shard) {
            Reach::Online
        } else {
            Reach::Offline
        }
    }
}
