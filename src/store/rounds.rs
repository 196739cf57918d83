//! Rounds, with their seats and tables.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::sql::{Record, args};
use super::{GuildId, Result, RoundId, RoundRecord, SeatRecord, TableRecord, Tx, UserId};
use crate::rules::Chips;

/// A round, whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandRecord {
    #[serde(flatten)]
    pub round: RoundRecord,
    pub seats: Vec<SeatRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<TableRecord>,
}

impl HandRecord {
    /// Gives seats and table their keys.
    pub(super) fn link(&mut self) {
        let RoundRecord { id, guild, .. } = self.round;
        for (place, seat) in self.seats.iter_mut().enumerate() {
            (seat.round, seat.seat, seat.guild) = (id, place, guild);
        }
        if let Some(table) = &mut self.table {
            (table.round, table.guild) = (id, guild);
        }
    }
}

impl Tx<'_> {
    pub fn version_of(&mut self, round: RoundId) -> Result<Option<i64>> {
        self.value("SELECT version FROM rounds WHERE id = ?1", &args![round])
    }

    pub fn hand(&mut self, round: RoundId) -> Result<Option<HandRecord>> {
        let mut found = None;
        self.hands(Some(round), |hand| {
            found = Some(hand);
            Ok(())
        })?;
        Ok(found)
    }

    /// Streams one round, or all in order.
    pub fn hands(&mut self, only: Option<RoundId>, mut visit: impl FnMut(HandRecord) -> Result<()>) -> Result<()> {
        let sql = format!(
            "SELECT {}, seats.seat, shared_tables.round, {}, {} FROM rounds
             LEFT JOIN seats ON seats.round = rounds.id LEFT JOIN shared_tables ON shared_tables.round = rounds.id
             {} ORDER BY rounds.id, seats.seat",
            RoundRecord::columns(),
            SeatRecord::columns(),
            TableRecord::columns(),
            if only.is_some() { "WHERE rounds.id = ?1" } else { "" }
        );
        let mut held: Option<HandRecord> = None;
        self.0.query(&sql, &args![only][..only.iter().len()], &mut |row| {
            let (round, seated, shared) =
                (RoundRecord::read(row)?, row.get::<Option<i64>>()?, row.get::<Option<i64>>()?);
            let seat = seated.map(|_| SeatRecord::read(row)).transpose()?;
            let table = seated.and(shared).map(|_| TableRecord::read(row)).transpose()?;
            held.take_if(|hand| hand.round.id != round.id).map(&mut visit).transpose()?;
            held.get_or_insert(HandRecord { round, seats: Vec::new(), table }).seats.extend(seat);
            Ok(())
        })?;
        held.map_or(Ok(()), visit)
    }

    /// Stores the round under a new id. Its seats follow with [`Self::save_hand`].
    pub fn open_round(&mut self, round: &mut RoundRecord) -> Result<()> {
        round.id = self.append(round)?;
        Ok(())
    }

    pub fn save_round(&mut self, round: &mut RoundRecord) -> Result<()> {
        round.version += 1;
        self.upsert(round)
    }

    pub fn save_hand(&mut self, hand: &mut HandRecord) -> Result<()> {
        hand.link();
        self.save_round(&mut hand.round)?;
        hand.seats.iter().try_for_each(|seat| self.upsert(seat))?;
        let Some(table) = &hand.table else { return Ok(()) };
        self.run("DELETE FROM seats WHERE round = ?1 AND seat >= ?2", &args![hand.round.id, hand.seats.len()])?;
        self.upsert(table)
    }

    /// For a lobby that closes without a deal.
    pub fn drop_hand(&mut self, round: RoundId) -> Result<()> {
        let deletes = [
            "DELETE FROM rounds WHERE id = ?1",
            "DELETE FROM seats WHERE round = ?1",
            "DELETE FROM shared_tables WHERE round = ?1",
        ];
        deletes.into_iter().try_for_each(|sql| self.run(sql, &args![round]))
    }

    pub fn tables_due(&mut self, by: Timestamp) -> Result<Vec<TableRecord>> {
        self.select("WHERE deadline <= ?1 ORDER BY deadline", &args![by])
    }

    pub fn rounds_under_way(&mut self) -> Result<i64> {
        Ok(self.value("SELECT COUNT(*) FROM rounds WHERE stage <> 'done'", &[])?.unwrap_or(0))
    }

    /// Each round whose ledger rows do not add up to a finished seat's net result, or that has no such seat.
    pub fn mispaid(&mut self) -> Result<Vec<RoundId>> {
        self.rows(
            "SELECT DISTINCT round FROM (
                 SELECT round, guild, player, -net AS amount FROM seats WHERE player IS NOT NULL AND net IS NOT NULL
                 UNION ALL SELECT round, guild, player, amount FROM ledger
                 WHERE round IS NOT NULL AND round NOT IN (SELECT id FROM rounds WHERE stage <> 'done')
             ) AS sums GROUP BY round, guild, player HAVING SUM(amount) <> 0 ORDER BY round",
            &[],
            |row| row.get(),
        )
    }

    /// Each wallet that is in a round, with that round's entries added up.
    pub fn held_stakes(&mut self) -> Result<Vec<(RoundId, GuildId, UserId, Chips)>> {
        self.rows(
            "SELECT round, guild, player, (
                 SELECT CAST(COALESCE(SUM(amount), 0) AS BIGINT) FROM ledger
                 WHERE ledger.player = wallets.player AND ledger.guild = wallets.guild AND ledger.round = wallets.round
             ) FROM wallets WHERE round IS NOT NULL",
            &[],
            |row| Ok((row.get()?, row.get()?, row.get()?, row.get()?)),
        )
    }
}
