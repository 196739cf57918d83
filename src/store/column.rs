//! How each type is stored: as an SQL value, and as JSON in an export.

use std::fmt;

use jiff::Timestamp;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Chooser, EntryKind, Language, Stage, Tally};
use crate::rules::{Bet, Chips, Move, Rank, Rules, Secret};

/// Nulls keep their type, which PostgreSQL needs.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
}

pub trait Column: Sized {
    const NULL: Value;
    fn to_sql(&self) -> Value;
    fn from_sql(value: Value) -> Option<Self>;
}

impl<T: Column> Column for Option<T> {
    const NULL: Value = T::NULL;

    fn to_sql(&self) -> Value {
        self.as_ref().map_or(T::NULL, T::to_sql)
    }

    fn from_sql(value: Value) -> Option<Self> {
        match value {
            Value::Int(None) | Value::Real(None) | Value::Text(None) => Some(None),
            value => T::from_sql(value).map(Some),
        }
    }
}

impl<T: Serialize + DeserializeOwned> Column for Vec<T> {
    const NULL: Value = Value::Text(None);

    fn to_sql(&self) -> Value {
        Value::Text(serde_json::to_string(self).ok())
    }

    fn from_sql(value: Value) -> Option<Self> {
        serde_json::from_str(&String::from_sql(value)?).ok()
    }
}

macro_rules! column {
    ($type:ty, $kind:ident, |$this:ident| $to:expr, |$stored:ident| $from:expr) => {
        impl Column for $type {
            const NULL: Value = Value::$kind(None);

            fn to_sql(&self) -> Value {
                let $this = self;
                Value::$kind(Some($to))
            }

            fn from_sql(value: Value) -> Option<Self> {
                let Value::$kind(Some($stored)) = value else { return None };
                $from
            }
        }
    };
}

macro_rules! json {
    ($type:ty, $json:ty, |$this:ident| $to:expr, |$stored:ident| $from:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                $to.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $stored = <$json>::deserialize(deserializer)?;
                $from.ok_or_else(|| D::Error::custom(concat!("not a valid ", stringify!($type))))
            }
        }
    };
}

/// The same text in both.
macro_rules! text {
    ($type:ty, |$this:ident| $to:expr, |$stored:ident| $from:expr) => {
        column!($type, Text, |$this| $to.into(), |$stored| $from);
        json!($type, String, |$this| $to, |$stored| $from);
    };
}

macro_rules! ids {
    ($($type:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub u64);

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        column!($type, Int, |id| id.0.cast_signed(), |int| Some(Self(int.cast_unsigned())));
        json!($type, String, |id| id.to_string(), |text| text.parse().ok().map(Self));
    )*};
}

ids!(GuildId, UserId, RoundId, ChannelId, MessageId, EventId, EntryId);

impl EntryId {
    pub const LAST: Self = Self(i64::MAX as u64);
}

impl GuildId {
    /// Each player's direct messages. Its wallets have nothing to do with each other.
    pub const DIRECT: Self = Self(0);
}

column!(i64, Int, |int| *int, |int| Some(int));
column!(usize, Int, |count| *count as i64, |int| int.try_into().ok());
column!(bool, Int, |flag| i64::from(*flag), |int| Some(int != 0));
column!(f64, Real, |real| *real, |real| Some(real));
column!(String, Text, |text| text.clone(), |text| Some(text));
column!(Timestamp, Int, |time| time.as_millisecond(), |int| Self::from_millisecond(int).ok());
column!(Chips, Int, |chips| chips.tenths(), |int| Some(Self::from_tenths(int)));
column!(Bet, Int, |bet| bet.get(), |int| Self::new(int));
column!(Tally, Text, |tally| serde_json::to_string(tally).unwrap_or_default(), |text| serde_json::from_str(&text).ok());

json!(Bet, i64, |bet| bet.get(), |int| Self::new(int));
json!(Rank, u8, |rank| rank.number(), |number| Self::new(number));
json!(Chips, serde_json::Number, |chips| chips.to_string().parse::<serde_json::Number>().ok(), |number| Self::parse(
    &number.to_string()
));

text!(Rules, |rules| rules.to_string(), |text| text.parse().ok());
text!(Secret, |secret| secret.reveal(), |text| Self::from_hex(&text));
text!(Move, |choice| choice.name(), |text| Self::named(&text));
text!(Language, |language| language.name(), |text| Self::named(&text));
text!(Stage, |stage| stage.name(), |text| Self::named(&text));
text!(EntryKind, |kind| kind.name(), |text| Self::named(&text));
text!(Chooser, |chooser| chooser.name(), |text| Self::named(&text));
