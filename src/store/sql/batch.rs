//! Writes that are stored together or not at all.

use super::record::{Record, UNSTORED};
use crate::store::{CommitError, Db, EventId, Fault, Result, Value};

/// A list of statements, some of which are guards. If a guard finds no row, none of the batch is stored.
///
/// A batch is only data. So it can be sent in one round trip, and sent again if its answer is lost.
#[derive(Debug, Default)]
pub struct Batch {
    pub(in crate::store) statements: Vec<Statement>,
    pub(in crate::store) claim: Option<Claim>,
}

/// A batch's row in the `events` table. `attempt` is random, and tells this batch from others for the same event.
#[derive(Clone, Copy, Debug)]
pub(in crate::store) struct Claim {
    pub event: EventId,
    pub attempt: i64,
}

/// SQL with its parameters.
#[derive(Debug)]
pub(in crate::store) struct Statement {
    pub kind: StatementKind,
    pub sql: &'static str,
    pub args: Vec<Value>,
}

/// What a statement must do for its batch to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::store) enum StatementKind {
    /// A query that must return a row.
    Check,
    /// A write that must change a row.
    GuardedWrite,
    Write,
}

impl Batch {
    /// Adds the statements of another batch after its own.
    pub fn append(&mut self, other: Self) {
        self.statements.extend(other.statements);
    }

    /// Adds a query that must return a row.
    pub(in crate::store) fn check(&mut self, sql: &'static str, args: impl Into<Vec<Value>>) {
        self.statements.push(Statement { kind: StatementKind::Check, sql, args: args.into() });
    }

    /// Adds a write that must change a row.
    pub(in crate::store) fn guarded_write(&mut self, sql: &'static str, args: impl Into<Vec<Value>>) {
        self.statements.push(Statement { kind: StatementKind::GuardedWrite, sql, args: args.into() });
    }

    /// Adds a write that need not change a row.
    ///
    /// No two writes of a batch may touch the same row: PostgreSQL runs them as parts of one statement.
    pub(in crate::store) fn write(&mut self, sql: &'static str, args: impl Into<Vec<Value>>) {
        self.statements.push(Statement { kind: StatementKind::Write, sql, args: args.into() });
    }

    /// Writes a record, provided that the stored one still has the version that was read.
    pub(in crate::store) fn save<R: Record>(&mut self, record: &R, version_read: i64) {
        let mut values = record.values();
        if version_read == UNSTORED {
            self.guarded_write(&R::sql().insert, values);
        } else {
            values.push(Value::Int(Some(version_read)));
            self.guarded_write(&R::sql().update, values);
        }
    }

    /// Writes a record, whatever is stored under its key.
    pub(in crate::store) fn upsert<R: Record>(&mut self, record: &R) {
        self.write(&R::sql().upsert, record.values());
    }
}

impl Db<'_> {
    /// Runs a batch's statements one by one, inside a transaction that the caller must roll back on an error.
    pub fn apply(&mut self, batch: &Batch) -> Result<(), CommitError> {
        for statement in &batch.statements {
            let rows = self.run(statement.sql, &statement.args)?;
            if rows == 0 && statement.kind != StatementKind::Write {
                return Err(CommitError::Conflict);
            }
        }
        Ok(())
    }

    /// Applies the batch in a transaction that no one else writes beside. A conflict is unexpected there, so it is a fault.
    pub fn apply_alone(&mut self, batch: &Batch) -> Result<()> {
        self.apply(batch).map_err(|error| match error {
            CommitError::NotStored(fault) => fault,
            other => Fault::database(other),
        })
    }
}
