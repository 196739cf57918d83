//! The bot's log, on standard error.

use tracing_subscriber::filter::{FilterExt, LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::Failure;

const CRATE: &str = env!("CARGO_CRATE_NAME");

/// Prints only this crate's events, whatever the filter says: the libraries' events hold tokens and whole files. The one
/// exception is the warning that says why serenity could not connect.
pub(super) fn start(filter: Option<&str>) -> Result<(), Failure> {
    let chosen = read_filter(filter.unwrap_or("info")).ok_or_else(|| {
        Failure::Unusable(
            "RUST_LOG is not a filter, or would hide the whole log; use error, warn, info, debug or off".into(),
        )
    })?;
    let allowed = Targets::new()
        .with_target(CRATE, LevelFilter::TRACE)
        .with_target("serenity::gateway::bridge::shard_queuer", LevelFilter::WARN);
    // A Windows console may say that it shows colours, and then print their codes.
    let has_colour = !cfg!(windows) && console::colors_enabled_stderr();
    let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_ansi(has_colour).with_target(false);
    tracing_subscriber::registry().with(log.log_internal_errors(false).with_filter(allowed.and(chosen))).init();
    Ok(())
}

/// `None` if the filter says nothing of this crate. A word that is no level, such as `verbose`, names another crate.
fn read_filter(filter: &str) -> Option<Targets> {
    let targets: Targets = filter.replace(' ', "").trim_matches(',').parse().ok()?;
    let names_this_crate = targets.iter().any(|(target, _)| target.starts_with(CRATE) || CRATE.starts_with(target));
    (targets.default_level().is_some() || names_this_crate).then_some(targets)
}
