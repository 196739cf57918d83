//! The events of the last hour, so that each is served once.

use jiff::Timestamp;

use crate::store::sql::batch::Claim;
use crate::store::sql::record::args;
use crate::store::{Batch, Db, EventId, Result};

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

    /// Drops the events from before this time.
    pub fn drop_events(&mut self, before: Timestamp) {
        self.write("DELETE FROM events WHERE at < ?1", args![before]);
    }
}

impl Db<'_> {
    /// The attempt number of the batch that served this event. `None` if the event has not been served.
    pub(in crate::store) fn attempt_at(&mut self, event: EventId) -> Result<Option<i64>> {
        self.value("SELECT COALESCE(attempt, 0) FROM events WHERE id = ?1", &args![event])
    }
}
