//! One set of queries over either database.

use std::sync::LazyLock;

use super::column::{Column, Value};
use super::{Fault, GuildId, Result, UserId};

/// What a transaction may touch. Writes whose scopes overlap run one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// One consistent snapshot.
    Read,
    Guild(GuildId),
    /// One player's direct messages.
    Direct(UserId),
    Everywhere,
    /// Everything, for as long as it takes: a migration or an import.
    Offline,
}

pub(super) type Visit<'a> = &'a mut dyn FnMut(&mut Fields) -> Result<()>;

pub(super) trait Connection: Send {
    fn begin(&mut self, scope: Scope) -> Result<()>;
    /// Statements without parameters.
    fn script(&mut self, sql: &str) -> Result<()>;
    /// Parameters are `?1`, `?2` and so on. Rows are streamed.
    fn query(&mut self, sql: &str, args: &[Value], visit: Visit<'_>) -> Result<()>;
    /// The type of a rising id.
    fn serial_key(&self) -> &'static str;
    /// Makes a table's next id follow those that an import brought.
    fn resume_ids(&mut self, table: &str) -> Result<()>;
    fn has_table(&mut self, table: &str) -> Result<bool>;
}

/// A row's values, taken from left to right.
pub(super) struct Fields(pub std::vec::IntoIter<Value>);

impl Fields {
    pub fn get<T: Column>(&mut self) -> Result<T> {
        let value = self.0.next().and_then(T::from_sql);
        value.ok_or_else(|| Fault::Damaged(format!("not a valid {}", std::any::type_name::<T>())))
    }
}

pub(super) trait Record: Sized {
    const TABLE: &'static str;
    const KEY: &'static str;
    const COLUMNS: &'static [&'static str];

    fn values(&self) -> Vec<Value>;
    fn read(fields: &mut Fields) -> Result<Self>;
    fn statements() -> &'static Statements;

    /// Its columns, for a query that joins tables.
    fn columns() -> String {
        Self::COLUMNS.iter().map(|column| format!("{}.{column}", Self::TABLE)).collect::<Vec<_>>().join(", ")
    }
}

pub(super) struct Statements {
    select: String,
    /// Leaves the first column, the id, to the database.
    append: String,
    upsert: String,
}

pub(super) type LazyStatements = LazyLock<Statements>;

impl Statements {
    pub fn of<R: Record>() -> Self {
        let changing = R::COLUMNS.iter().filter(|column| !R::KEY.split(", ").any(|key| key == **column));
        let updates: Vec<String> = changing.map(|column| format!("{column} = excluded.{column}")).collect();
        Self {
            select: format!("SELECT {} FROM {}", R::COLUMNS.join(", "), R::TABLE),
            append: insert(R::TABLE, &R::COLUMNS[1..], 1) + " RETURNING id",
            upsert: format!(
                "{} ON CONFLICT ({}) DO UPDATE SET {}",
                insert(R::TABLE, R::COLUMNS, 1),
                R::KEY,
                updates.join(", ")
            ),
        }
    }
}

/// Rows in one statement.
pub(super) const BATCH: usize = 32;

fn insert(table: &str, columns: &[&str], rows: usize) -> String {
    let slots: Vec<String> = (1..=rows * columns.len()).map(|n| format!("?{n}")).collect();
    let rows: Vec<String> = slots.chunks(columns.len()).map(|row| row.join(", ")).collect();
    format!("INSERT INTO {table} ({}) VALUES ({})", columns.join(", "), rows.join("), ("))
}

/// A struct whose fields are a table's columns.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident in $table:literal by $key:literal { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$attribute])* pub $field: $type,)*
        }

        impl $crate::store::sql::Record for $name {
            const TABLE: &'static str = $table;
            const KEY: &'static str = $key;
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),*];

            fn values(&self) -> Vec<$crate::store::column::Value> {
                $crate::store::sql::args![$(self.$field),*].into()
            }

            fn read(fields: &mut $crate::store::sql::Fields) -> $crate::store::Result<Self> {
                Ok(Self { $($field: fields.get()?,)* })
            }

            fn statements() -> &'static $crate::store::sql::Statements {
                use $crate::store::sql::{LazyStatements, Statements};
                static STATEMENTS: LazyStatements = LazyStatements::new(Statements::of::<$name>);
                &STATEMENTS
            }
        }
    };
}

macro_rules! args {
    ($($arg:expr),*) => { [$($crate::store::column::Column::to_sql(&$arg)),*] };
}

pub(super) use {args, record};

/// An open transaction.
pub struct Tx<'a>(pub(super) &'a mut dyn Connection);

impl Tx<'_> {
    /// Undoes `work` if it fails, and leaves the rest of the transaction standing.
    pub fn attempt<T, E>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<Result<T, E>> {
        self.run("SAVEPOINT attempt", &[])?;
        let outcome = work(self);
        if outcome.is_err() {
            self.run("ROLLBACK TO attempt", &[])?;
        }
        // Else SQLite's undo log grows over a batch, and spills to a file.
        self.run("RELEASE attempt", &[])?;
        Ok(outcome)
    }

    pub(super) fn run(&mut self, sql: &str, args: &[Value]) -> Result<()> {
        self.0.query(sql, args, &mut |_| Ok(()))
    }

    pub(super) fn rows<T>(
        &mut self,
        sql: &str,
        args: &[Value],
        read: impl Fn(&mut Fields) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut rows = Vec::new();
        self.0.query(sql, args, &mut |fields| read(fields).map(|row| rows.push(row)))?;
        Ok(rows)
    }

    pub(super) fn value<T: Column>(&mut self, sql: &str, args: &[Value]) -> Result<Option<T>> {
        Ok(self.rows(sql, args, Fields::get)?.pop())
    }

    pub(super) fn each<R: Record>(
        &mut self,
        clause: &str,
        args: &[Value],
        mut visit: impl FnMut(R) -> Result<()>,
    ) -> Result<()> {
        self.0.query(&format!("{} {clause}", R::statements().select), args, &mut |fields| visit(R::read(fields)?))
    }

    pub(super) fn select<R: Record>(&mut self, clause: &str, args: &[Value]) -> Result<Vec<R>> {
        self.rows(&format!("{} {clause}", R::statements().select), args, R::read)
    }

    /// Takes the records out of the list. Many to a statement save PostgreSQL as many round trips.
    pub(super) fn insert_all<R: Record>(&mut self, records: &mut Vec<R>) -> Result<()> {
        for batch in std::mem::take(records).chunks(BATCH) {
            self.run(
                &insert(R::TABLE, R::COLUMNS, batch.len()),
                &batch.iter().flat_map(R::values).collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    }

    /// Inserts under a new id, and returns that.
    pub(super) fn append<R: Record, Id: Column>(&mut self, record: &R) -> Result<Id> {
        self.value(&R::statements().append, &record.values()[1..])?.ok_or_else(|| Fault::Damaged("no new id".into()))
    }

    pub(super) fn upsert<R: Record>(&mut self, record: &R) -> Result<()> {
        self.run(&R::statements().upsert, &record.values())
    }
}

/// Commits if `work` succeeds. After a failure the connection must be dropped, which rolls back.
pub(super) fn commit<T>(connection: &mut dyn Connection, work: impl FnOnce(&mut Tx<'_>) -> Result<T>) -> Result<T> {
    let mut tx = Tx(connection);
    let outcome = work(&mut tx)?;
    tx.run("COMMIT", &[])?;
    Ok(outcome)
}
