//! Days, which turn at midnight in the server's time zone.

use jiff::Timestamp;
use jiff::tz::TimeZone;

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

pub(super) fn next_daily(settings: &Settings, wallet: &Wallet, now: Timestamp) -> NextDaily {
    if settings.daily == Chips::ZERO {
        return NextDaily::Never;
    }
    match wallet.daily_at.map(|last| midnight_after(last, settings)) {
        Some(next) if now < next => NextDaily::At(next),
        _ => NextDaily::Now,
    }
}

pub(super) fn midnight_after(time: Timestamp, settings: &Settings) -> Timestamp {
    let zone = TimeZone::get(&settings.timezone).unwrap_or(TimeZone::UTC);
    let midnight = time.to_zoned_datetime(zone).tomorrow().and_then(|tomorrow| tomorrow.start_of_day());
    midnight.map_or(Timestamp::MAX, |midnight| midnight.timestamp())
}
