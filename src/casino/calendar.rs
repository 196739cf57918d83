//! Days, which turn at midnight in the server's time zone.

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::rules::Chips;
use crate::store::{Settings, Wallet};

/// When a player can next claim the daily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextDaily {
    /// The server has none.
    Never,
    Now,
    At(Timestamp),
}

/// When this wallet can next get the daily.
pub(super) fn next_daily(settings: &Settings, wallet: &Wallet, now: Timestamp) -> NextDaily {
    if settings.daily == Chips::ZERO {
        return NextDaily::Never;
    }
    match wallet.daily_at.map(|last| midnight_after(last, settings)) {
        Some(next) if now < next => NextDaily::At(next),
        _ => NextDaily::Now,
    }
}

/// The start of the day that this time is in.
pub(super) fn midnight_before(time: Timestamp, settings: &Settings) -> Timestamp {
    local(time, settings).start_of_day().map_or(time, |midnight| midnight.timestamp())
}

/// The start of the next day.
pub(super) fn midnight_after(time: Timestamp, settings: &Settings) -> Timestamp {
    let midnight = local(time, settings).tomorrow().and_then(|tomorrow| tomorrow.start_of_day());
    midnight.map_or(Timestamp::MAX, |midnight| midnight.timestamp())
}

/// Days since 1 January 1970.
pub(super) fn day_number(time: Timestamp, settings: &Settings) -> i64 {
    let offset = local(time, settings).offset().seconds();
    (time.as_second() + i64::from(offset)).div_euclid(24 * 3600)
}

/// The number of the Monday that begins this day's week. Day 0 was a Thursday.
pub(super) const fn week_number(day: i64) -> i64 {
    day - (day + 3).rem_euclid(7)
}

fn local(time: Timestamp, settings: &Settings) -> ZonedDateTime {
    time.to_zoned_datetime(TimeZone::get(&settings.timezone).unwrap_or(TimeZone::UTC))
}
