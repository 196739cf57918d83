//! What happens as time passes. The time is an argument, so tests move it.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use jiff::{SignedDuration, Timestamp};

use super::desk::{Desk, Done};
use super::privacy::REMEMBERED;
use super::{Board, Casino, LONG_PATIENCE};
use crate::store::{Chooser, GuildId, MessageId, Result, RoundId, Scope, Settings, TableRecord};

pub const LOBBY_TIME: SignedDuration = SignedDuration::from_secs(60);
pub const TURN_TIME: SignedDuration = SignedDuration::from_secs(30);
/// An open game that no one touches for this long leaves memory. It stays in the database.
const IDLE: SignedDuration = SignedDuration::from_mins(5);
/// Discord does not replay an event that is older.
const EVENTS_KEPT: SignedDuration = SignedDuration::from_hours(1);

/// The servers that one process looks after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shards {
    pub own: RangeInclusive<u32>,
    pub total: NonZeroU32,
}

impl Shards {
    pub fn all(total: u32) -> Self {
        let total = NonZeroU32::new(total).unwrap_or(NonZeroU32::MIN);
        Self { own: 0..=total.get() - 1, total }
    }

    fn serves(&self, guild: GuildId) -> bool {
        self.own.contains(&(((guild.0 >> 22) % u64::from(self.total.get())) as u32))
    }
}

/// `0-3/8`, or `2/8`.
impl std::str::FromStr for Shards {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (own, total) = text.split_once('/').ok_or(())?;
        let (first, last) = own.split_once('-').unwrap_or((own, own));
        let [first, last, total] = [first, last, total].map(|number| number.trim().parse::<u32>().map_err(drop));
        let (own, total) = (first?..=last?, total?);
        if own.is_empty() || *own.end() >= total {
            Err(())
        } else {
            Ok(Self { own, total: total.try_into().map_err(drop)? })
        }
    }
}

impl Casino {
    /// The tables to [`tick`](Self::tick): those whose time has run out, and after downtime all of them.
    pub async fn tables_due(&self, shards: &Shards, now: Timestamp, after_downtime: bool) -> Result<Vec<TableRecord>> {
        let by = if after_downtime { Timestamp::MAX } else { now };
        let mut tables = self.read(move |tx| tx.tables_due(by)).await?;
        tables.retain(|table| shards.serves(table.guild));
        Ok(tables)
    }

    /// Deals a lobby or ends a turn, if its time has still run out. Downtime does neither: no one could press.
    pub async fn tick(
        &self,
        table: &TableRecord,
        now: Timestamp,
        after_downtime: bool,
    ) -> Result<Option<(Settings, Board)>> {
        let round = table.round;
        let work = move |desk: &mut Desk<'_, '_>| {
            let board = desk.attempt(|desk| desk.tick(round, after_downtime))?;
            Ok(board.map(|board| board.ok().flatten().map(|board| (desk.settings.clone(), board))))
        };
        self.at_desk(Scope::Guild(table.guild), (table.guild, now), work).await?
    }

    /// Notes which message shows a table, so that it can be updated after a restart.
    pub async fn pin(&self, table: &TableRecord, message: MessageId, now: Timestamp) -> Result<()> {
        let round = table.round;
        let work = move |desk: &mut Desk<'_, '_>| {
            let Some(mut game) = desk.game(round)? else { return Ok(()) };
            game.record.table.iter_mut().for_each(|table| table.message = Some(message));
            desk.save(game)
        };
        self.at_desk(Scope::Guild(table.guild), (table.guild, now), work).await
    }

    /// Lets go of what has expired, in memory and in the database.
    pub async fn tidy(&self, now: Timestamp) -> Result<()> {
        self.live.games.retain(|_, game| now.duration_since(game.touched) < IDLE);
        self.live.games.shrink_to_fit();
        let tidy = self.store.transact(Scope::Guild(GuildId::DIRECT), LONG_PATIENCE, move |tx| {
            tx.drop_events(now - EVENTS_KEPT)?;
            tx.drop_erased(now - REMEMBERED)
        });
        tidy.await
    }
}

impl Desk<'_, '_> {
    fn tick(&mut self, round: RoundId, after_downtime: bool) -> Done<Option<Board>> {
        let Some(game) = self.game(round)? else { return Ok(None) };
        let Some(table @ TableRecord { deadline: Some(deadline), .. }) = game.record.table.clone() else {
            return Ok(None);
        };
        Ok(Some(match game.round.turn() {
            Some(_) if after_downtime => self.conclude(game)?,
            _ if deadline > self.now => return Ok(None),
            Some(turn) => self.play(game, turn, turn.moves.passive(), Chooser::Timeout)?,
            None if after_downtime => self.close_lobby(table, Vec::new())?,
            None => self.deal_table(game.record, table)?,
        }))
    }
}
