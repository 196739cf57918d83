//! Structs whose fields are the columns of an SQL table, and the statements that follow from them.

use super::column::{Column, Value};
use crate::store::{Fault, Result};

/// The version of a record that is not in the database.
pub const UNSTORED: i64 = 0;

/// The version of a record that an import brings.
pub(in crate::store) const fn first_version() -> i64 {
    1
}

/// One row of a query's result. Its values are read from left to right.
pub struct SqlRow {
    values: Vec<Value>,
    next: usize,
}

impl SqlRow {
    /// A row of which nothing has been read.
    pub(in crate::store) const fn new(values: Vec<Value>) -> Self {
        Self { values, next: 0 }
    }

    /// All of its values, whether they have been read or not.
    pub(in crate::store) fn values(&self) -> &[Value] {
        &self.values
    }

    /// The next value, or `None` if it is not a valid `T`.
    pub(in crate::store) fn try_get<T: Column>(&mut self) -> Option<T> {
        self.next += 1;
        T::from_sql(self.values.get(self.next - 1)?)
    }

    /// The next value. A value that is not a valid `T` is a fault.
    pub(in crate::store) fn get<T: Column>(&mut self) -> Result<T> {
        self.try_get().ok_or_else(|| Fault::Damaged(format!("a value is not a valid {}", std::any::type_name::<T>())))
    }

    /// The next columns as a record. If one of them is not valid, the fault names the row by its key.
    pub(in crate::store) fn record<R: Record>(&mut self) -> Result<R> {
        let first = self.next;
        let record = R::read(self);
        self.next = first + R::COLUMNS.len();
        record.map_err(|column| {
            let key = describe_key::<R>(self.values.get(first..).unwrap_or_default());
            Fault::Damaged(format!("{} ({key}): its column {column} is not valid", R::TABLE))
        })
    }

    /// The record on the optional side of a join. `None` if its columns are null.
    pub(in crate::store) fn optional_record<R: Record>(&mut self) -> Result<Option<R>> {
        if self.values.get(self.next).is_none_or(Value::is_null) {
            self.next += R::COLUMNS.len();
            return Ok(None);
        }
        self.record().map(Some)
    }
}

/// A row's key as text, as in `guild 12, player 35`.
fn describe_key<R: Record>(values: &[Value]) -> String {
    let key_columns = R::COLUMNS.iter().zip(values).filter(|(column, _)| R::KEY.contains(column));
    let parts = key_columns.map(|(column, value)| match value {
        Value::Int(Some(number)) => format!("{column} {number}"),
        Value::Text(Some(text)) => format!("{column} {text:?}"),
        _ => format!("{column} unreadable"),
    });
    parts.collect::<Vec<_>>().join(", ")
}

/// A struct that is one row of an SQL table. The [`record`] macro implements it.
pub(in crate::store) trait Record: Sized {
    const TABLE: &'static str;
    const KEY: &'static [&'static str];
    const COLUMNS: &'static [&'static str];

    fn values(&self) -> Vec<Value>;

    /// Fails with the name of the column that is not valid.
    fn read(row: &mut SqlRow) -> Result<Self, &'static str>;

    fn sql() -> &'static RecordSql;

    /// The parameters of [`RecordSql::append`], which leaves the first column to the database.
    fn values_without_id(&self) -> Vec<Value> {
        self.values().split_off(1)
    }
}

/// The statements for one kind of record. Their parameters are its values, in order.
pub(in crate::store) struct RecordSql {
    /// The columns with their table's name, for a query that joins tables.
    pub columns: String,
    pub select: String,
    /// Leaves the first column, the id, to the database.
    pub append: String,
    /// Changes nothing if the key is taken.
    pub insert: String,
    pub upsert: String,
    /// Takes the version that was read as an extra parameter, and changes nothing unless the row still has it.
    pub update: String,
}

impl RecordSql {
    /// Writes the statements from the names of the table and its columns.
    pub fn of<R: Record>() -> Self {
        let table = R::TABLE;
        let mut key_matches = Vec::new();
        let mut assignments = Vec::new();
        for (column, number) in R::COLUMNS.iter().zip(1..) {
            let list = if R::KEY.contains(column) { &mut key_matches } else { &mut assignments };
            list.push(format!("{column} = ?{number}"));
        }
        let key_matches = key_matches.join(" AND ");
        let assignments = assignments.join(", ");
        let columns = R::COLUMNS.iter().map(|column| format!("{table}.{column}")).collect::<Vec<_>>().join(", ");
        let insert = insert_sql(table, R::COLUMNS, 1);
        let version = R::COLUMNS.len() + 1;
        Self {
            select: format!("SELECT {columns} FROM {table}"),
            append: insert_sql(table, &R::COLUMNS[1..], 1),
            insert: format!("{insert} ON CONFLICT DO NOTHING"),
            upsert: format!("{insert} ON CONFLICT ({}) DO UPDATE SET {assignments}", R::KEY.join(", ")),
            update: format!("UPDATE {table} SET {assignments} WHERE {key_matches} AND version = ?{version}"),
            columns,
        }
    }
}

/// An `INSERT` with parameters for several rows.
pub(in crate::store) fn insert_sql(table: &str, columns: &[&str], rows: usize) -> String {
    let parameters: Vec<String> = (1..=rows * columns.len()).map(|number| format!("?{number}")).collect();
    let rows: Vec<String> = parameters.chunks(columns.len()).map(|row| row.join(", ")).collect();
    format!("INSERT INTO {table} ({}) VALUES ({})", columns.join(", "), rows.join("), ("))
}

/// Declares a struct and implements [`Record`] for it, as in `Name in "table" by [key columns] { fields }`.
///
/// Fields under `in_memory` are not stored, and start as defaults.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident in $table:literal by [$($key:ident),*] {
            $($(#[$field_meta:meta])* $visibility:vis $field:ident: $type:ty,)*
        }
        $(in_memory {
            $($(#[$extra_meta:meta])* $extra:ident: $extra_type:ty,)*
        })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$field_meta])* $visibility $field: $type,)*
            $($($(#[$extra_meta])* #[serde(skip)] $extra: $extra_type,)*)?
        }

        impl $crate::store::sql::record::Record for $name {
            const TABLE: &'static str = $table;
            const KEY: &'static [&'static str] = &[$(stringify!($key)),*];
            const COLUMNS: &'static [&'static str] = &[$(stringify!($field)),*];

            fn values(&self) -> Vec<$crate::store::Value> {
                $crate::store::sql::record::args![$(self.$field),*].into()
            }

            fn read(row: &mut $crate::store::SqlRow) -> Result<Self, &'static str> {
                Ok(Self {
                    $($field: row.try_get().ok_or(stringify!($field))?,)*
                    $($($extra: Default::default(),)*)?
                })
            }

            fn sql() -> &'static $crate::store::sql::record::RecordSql {
                use $crate::store::sql::record::RecordSql;
                static SQL: std::sync::LazyLock<RecordSql> = std::sync::LazyLock::new(RecordSql::of::<$name>);
                &SQL
            }
        }
    };
}

/// The parameters of a statement, as an array of SQL values.
macro_rules! args {
    ($($arg:expr),*) => { [$($crate::store::sql::column::Column::to_sql(&$arg)),*] };
}

pub(crate) use {args, record};
