//! Starting and stopping the bot.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use tracing::{info, warn};

use super::environment::Environment;
use super::{Failure, first_run, log};
use crate::casino::Casino;
use crate::casino::backup::{self, Opened};
use crate::discord;
use crate::store::{Database, Fault, Store};
use crate::view::Locale;

/// Opens the database, and serves Discord until a signal stops it.
pub(super) fn run(locale: &Locale) -> Result<(), Failure> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::allocator::restart_with_thresholds();
    let environment = Environment::load()?;
    log::start(environment.get("RUST_LOG").as_deref())?;
    let runtime = tokio::runtime::Runtime::new()?;
    let config = first_run::settings(&environment, &runtime, locale)?;
    let database = environment.database()?;
    let config = {
        let (locale, database) = (locale.clone(), database.clone());
        discord::Config { on_connected: Box::new(move |link| first_run::welcome(&locale, link, &database)), ..config }
    };
    match backup::open(&database, Timestamp::now())? {
        Opened::New => info!("created a new database at {database}"),
        Opened::Recent => info!("using the database at {database}"),
        Opened::Idle(renewal) => info!("using the database at {database}; no bot has run on it lately, so {renewal}"),
        Opened::Snapshot(renewal) => info!("using the database at {database}; it is a restored snapshot, so {renewal}"),
    }
    let casino = Arc::new(Casino::new(Store::start(&database)?, rand::make_rng()));
    let (stop_snapshots, stopped) = mpsc::channel();
    let snapshots = std::thread::spawn(move || keep_snapshots(&database, &stopped));

    let outcome = runtime.block_on(serve(config, Arc::clone(&casino)));
    // A simulation may still be running, and has no one left to answer.
    runtime.shutdown_background();

    // Closing every connection lets SQLite merge its log, which leaves the database in one file.
    drop(stop_snapshots);
    snapshots.join().map_err(|_| Fault::Panic)?;
    casino.close()?;
    outcome
}

async fn serve(config: discord::Config, casino: Arc<Casino>) -> Result<(), Failure> {
    discord::run(config, casino, stop_signal()?).await.map_err(|error| match error {
        discord::Error::Other(why) => Failure::Other(why),
        discord::Error::Token => Failure::Unusable(error.to_string()),
    })
}

/// Checks every hour that today's snapshot is written, until the sender of `stopped` is dropped.
fn keep_snapshots(database: &Database, stopped: &Receiver<()>) {
    loop {
        match database.write_snapshot(TimeZone::UTC.to_datetime(Timestamp::now()).date()) {
            Ok(Some(path)) => info!("wrote today's snapshot to {}", path.display()),
            Ok(None) => {}
            Err(fault) => warn!("could not write today's snapshot: {fault}"),
        }
        if stopped.recv_timeout(Duration::from_secs(3600)) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Windows ends the process a few seconds after its window is closed, which is time enough unless Discord is slow.
#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows;
    let mut interrupt = windows::ctrl_c()?;
    let mut break_key = windows::ctrl_break()?;
    let mut close = windows::ctrl_close()?;
    let mut shutdown = windows::ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
