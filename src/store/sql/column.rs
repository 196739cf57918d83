//! How each type is stored: as an SQL value, and as JSON in an export.

use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::rules::{Bet, Chips, Move, Rank, Rules, Secret};

/// An SQL value. Nulls keep their type, which PostgreSQL needs.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
}

impl Value {
    /// Whether it is a null of any type.
    pub(in crate::store) const fn is_null(&self) -> bool {
        matches!(self, Self::Int(None) | Self::Real(None) | Self::Text(None))
    }
}

/// A type that fits one column.
pub(in crate::store) trait Column: Sized {
    const NULL: Value;

    fn to_sql(&self) -> Value;

    /// `None` if the value is not a valid one of this type.
    fn from_sql(value: &Value) -> Option<Self>;
}

impl<T: Column> Column for Option<T> {
    const NULL: Value = T::NULL;

    fn to_sql(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::to_sql)
    }

    fn from_sql(value: &Value) -> Option<Self> {
        if value.is_null() { Some(None) } else { T::from_sql(value).map(Some) }
    }
}

/// A value as JSON text. Every stored type serializes. A failure would give empty text, which is later read as damage.
pub(in crate::store) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|error| {
        tracing::error!("a value could not be written as JSON: {error}");
        String::new()
    })
}

/// A list is stored as JSON text.
impl<T: Serialize + DeserializeOwned> Column for Vec<T> {
    const NULL: Value = Value::Text(None);

    fn to_sql(&self) -> Value {
        Value::Text(Some(to_json(self)))
    }

    fn from_sql(value: &Value) -> Option<Self> {
        let Value::Text(Some(text)) = value else { return None };
        serde_json::from_str(text).ok()
    }
}

/// Implements [`Column`] from the kind of SQL value, a conversion to it, and a conversion back.
macro_rules! in_sql {
    ($type:ty, $kind:ident, |$this:ident| $to:expr, |$stored:ident| $from:expr) => {
        impl $crate::store::sql::column::Column for $type {
            const NULL: $crate::store::Value = $crate::store::Value::$kind(None);

            fn to_sql(&self) -> $crate::store::Value {
                let $this = self;
                $crate::store::Value::$kind(Some($to))
            }

            fn from_sql(value: &$crate::store::Value) -> Option<Self> {
                let $crate::store::Value::$kind(Some($stored)) = value else { return None };
                $from
            }
        }
    };
}

/// Implements serde's traits from the type in JSON, a conversion to it, and a conversion back.
macro_rules! in_json {
    ($type:ty, $json:ty, |$this:ident| $to:expr, |$stored:ident| $from:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                serde::Serialize::serialize(&$to, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $stored = <$json as serde::Deserialize>::deserialize(deserializer)?;
                $from.ok_or_else(|| serde::de::Error::custom(concat!("not a valid ", stringify!($type))))
            }
        }
    };
}

/// Types that are stored as they are displayed, in SQL and in JSON alike.
macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        $crate::store::sql::column::in_sql!($type, Text, |this| this.to_string(), |text| text.parse().ok());
        $crate::store::sql::column::in_json!($type, String, |this| this.to_string(), |text| text.parse().ok());
    )*};
}

/// Ids are integers in SQL. In JSON they are strings, as many readers round a number of 64 bits.
macro_rules! stored_as_id {
    ($($type:ty),*) => {$(
        $crate::store::sql::column::in_sql!($type, Int, |id| id.0.cast_signed(), |int| Some(Self(int.cast_unsigned())));
        $crate::store::sql::column::in_json!($type, String, |id| id.to_string(), |text| text.parse().ok());
    )*};
}

/// Structs that are JSON text in SQL.
macro_rules! stored_as_json {
    ($type:ty) => {
        $crate::store::sql::column::in_sql!($type, Text, |this| $crate::store::sql::column::to_json(this), |text| {
            serde_json::from_str(text).ok()
        });
    };
}

pub(crate) use {in_json, in_sql, stored_as_id, stored_as_json, stored_as_text};

stored_as_text!(Move);

in_sql!(i64, Int, |int| *int, |int| Some(*int));
in_sql!(usize, Int, |count| *count as i64, |int| Self::try_from(*int).ok());
in_sql!(bool, Int, |flag| i64::from(*flag), |int| Some(*int != 0));
in_sql!(f64, Real, |real| *real, |real| Some(*real));
in_sql!(String, Text, |text| text.clone(), |text| Some(text.clone()));
in_sql!(Timestamp, Int, |time| time.as_millisecond(), |int| Self::from_millisecond(*int).ok());
in_sql!(Chips, Int, |chips| chips.tenths(), |int| Some(Self::from_tenths(*int)));
in_sql!(Bet, Int, |bet| bet.get(), |int| Self::new(*int));
in_sql!(Rules, Text, |rules| rules.to_string(), |text| Self::from_stored(text).ok());
in_sql!(Secret, Text, |secret| secret.reveal(), |text| Self::from_hex(text));

in_json!(Bet, i64, |bet| bet.get(), |int| Self::new(int));
in_json!(Rules, String, |rules| rules.to_string(), |text| Self::from_stored(&text).ok());
in_json!(Rank, u8, |rank| rank.number(), |number| Self::new(number));
in_json!(Secret, String, |secret| secret.reveal(), |text| Self::from_hex(&text));
in_json!(Chips, serde_json::Number, |chips| chips_as_number(*chips), |number| Self::parse(&number.to_string()));

fn chips_as_number(chips: Chips) -> Option<serde_json::Number> {
    chips.to_string().parse().ok()
}
