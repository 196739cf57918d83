//! What the store needs of a database, and the helpers that every query uses.

use std::time::Duration;

use super::column::Column;
use super::record::{Record, insert_sql};
use crate::store::{Batch, CommitError, Result, SqlRow, Value};

/// Rows in one `INSERT`. Each statement is a round trip to PostgreSQL.
const ROWS_PER_INSERT: usize = 32;

/// Takes a query's rows, one at a time.
pub type Visit<'a> = &'a mut dyn FnMut(&mut SqlRow) -> Result<()>;

/// One connection to SQLite or PostgreSQL. Its methods block.
pub trait Connection: Send {
    fn dialect(&self) -> &'static Dialect;

    /// Runs statements that have no parameters.
    fn script(&mut self, sql: &str) -> Result<()>;

    /// Runs one statement, whose parameters are `?1`, `?2` and so on. Returns how many rows it gave or changed.
    fn query(&mut self, sql: &str, args: &[Value], visit: Visit<'_>) -> Result<u64>;

    /// Stores each batch whole or not at all, and returns their outcomes in order.
    fn commit(&mut self, batches: &[&Batch]) -> Vec<Result<(), CommitError>>;

    /// Sets how long a server may stay silent before the connection counts as lost.
    fn limit_silence(&mut self, limit: Duration);
}

/// The little SQL that differs between the two databases.
pub struct Dialect {
    /// Begins a transaction that sees one unchanging state, and blocks no writer.
    pub(in crate::store) begin_snapshot: &'static str,
    /// Begins a transaction for a migration or an import. Only one such transaction runs at a time.
    pub(in crate::store) begin_maintenance: &'static str,
    /// Begins a transaction for which every commit of an event waits. Readers do not wait.
    pub(in crate::store) begin_exclusive: &'static str,
    /// The type of an id that the database counts up.
    pub(in crate::store) serial_key: &'static str,
    /// Returns a row if the database has been set up.
    pub(in crate::store) find_meta: &'static str,
    /// An expression for 32 random bytes in hex, different in each row.
    pub(in crate::store) random_secret: &'static str,
    /// Makes the next ids of the ledger and the log follow those that an import brought.
    pub(in crate::store) resume_entry_ids: &'static str,
}

/// A connection, as the queries see it.
pub struct Db<'a>(pub(in crate::store) &'a mut dyn Connection);

impl Db<'_> {
    /// Runs a statement, and returns how many rows it gave or changed.
    pub(in crate::store) fn run(&mut self, sql: &str, args: &[Value]) -> Result<u64> {
        self.0.query(sql, args, &mut |_| Ok(()))
    }

    /// Runs a query, and reads each of its rows.
    pub(in crate::store) fn rows<T>(
        &mut self,
        sql: &str,
        args: &[Value],
        read: impl Fn(&mut SqlRow) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.0.query(sql, args, &mut |row| {
            rows.push(read(row)?);
            Ok(())
        })?;
        Ok(rows)
    }

    /// The one value that a query gives, if it gives a row.
    pub(in crate::store) fn value<T: Column>(&mut self, sql: &str, args: &[Value]) -> Result<Option<T>> {
        Ok(self.rows(sql, args, SqlRow::get)?.pop())
    }

    /// The records that a `WHERE` or `ORDER BY` clause picks.
    pub(in crate::store) fn select<R: Record>(&mut self, clause: &str, args: &[Value]) -> Result<Vec<R>> {
        self.rows(&format!("{} {clause}", R::sql().select), args, SqlRow::record)
    }

    /// Stores records whose keys are free.
    pub(in crate::store) fn insert_all<R: Record>(&mut self, records: &[R]) -> Result<()> {
        for chunk in records.chunks(ROWS_PER_INSERT) {
            let values: Vec<Value> = chunk.iter().flat_map(R::values).collect();
            self.run(&insert_sql(R::TABLE, R::COLUMNS, chunk.len()), &values)?;
        }
        Ok(())
    }

    /// Streams records. A damaged one reaches `visit` as a fault, and the others still follow.
    pub(in crate::store) fn each<R: Record>(
        &mut self,
        clause: &str,
        mut visit: impl FnMut(Result<R>) -> Result<()>,
    ) -> Result<()> {
        self.0.query(&format!("{} {clause}", R::sql().select), &[], &mut |row| visit(row.record()))?;
        Ok(())
    }
}

/// Runs `work` in a transaction. After a failure the connection must be dropped, which rolls back.
pub(in crate::store) fn in_transaction<T>(
    connection: &mut dyn Connection,
    begin: &str,
    work: impl FnOnce(&mut Db<'_>) -> Result<T>,
) -> Result<T> {
    connection.script(begin)?;
    let outcome = work(&mut Db(connection))?;
    connection.script("COMMIT")?;
    Ok(outcome)
}
