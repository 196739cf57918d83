//! The events of the last hour, so that each is served once.

use jiff::Timestamp;

use super::batch::Claim;
use super::record::args;
use super::{Batch, Db, EventId, Result};

/// Rows in one commit. Other players' moves wait for at most one such commit.
const SLICE: usize = 2_000;

impl Batch {
    /// A new batch that is stored only if no other batch has been stored for this event.
    pub fn claiming(event: EventId, now: Timestamp) -> Self {
        // Never 0, which is what `attempt_at` gives for an event that was stored without an attempt.
        let attempt = rand::random::<i64>() | 1;
        let mut batch = Self { statements: Vec::new(), claim: Some(Claim { event, attempt }) };
        let sql = "INSERT INTO events (id, at, attempt) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
        batch.guarded_write(sql, args![event, now, attempt]);
        batch
    }
}

impl Db<'_> {
    /// The attempt number of the batch that served this event. `None` if the event has not been served.
    pub(super) fn attempt_at(&mut self, event: EventId) -> Result<Option<i64>> {
        self.value("SELECT COALESCE(attempt, 0) FROM events WHERE id = ?1", &args![event])
    }

    /// A batch that drops some of the events from before this time. `None` if there are none.
    pub fn next_expired_events(&mut self, before: Timestamp) -> Result<Option<Batch>> {
        let sql = format!("SELECT id FROM events WHERE at < ?1 ORDER BY id LIMIT {SLICE}");
        let ids: Vec<EventId> = self.rows(&sql, &args![before], |row| row.get())?;
        let (Some(&first), Some(&last)) = (ids.first(), ids.last()) else { return Ok(None) };
        let mut batch = Batch::default();
        batch.write("DELETE FROM events WHERE id BETWEEN ?1 AND ?2 AND at < ?3", args![first, last, before]);
        Ok(Some(batch))
    }
}
