//! How busy the connection to Discord is. Every move uploads a picture, which takes time on a home connection.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::Instant;

/// Bytes a second, until something has been measured. It is a slow home connection.
const FIRST_RATE: f64 = 100_000.0;
/// An upload that takes longer than this has waited for the line, and not only for Discord.
const SLOW_UPLOAD: Duration = Duration::from_secs(1);
/// A larger file is not counted. Connections share the line, so it slows pictures down and does not hold them up.
const LARGEST_COUNTED: usize = 64 << 10;
/// Uploads that can wait keep the line's backlog below this, so that acknowledgements get through.
const MAX_BACKLOG: Duration = Duration::from_millis(700);

/// The uploads that are under way, and the speed that earlier ones have shown.
pub(super) struct Uplink {
    load: Mutex<Load>,
    upload_ended: Notify,
}

struct Load {
    bytes_under_way: usize,
    bytes_per_second: f64,
}

/// One upload, counted until it is dropped.
pub(super) struct Upload<'a> {
    uplink: &'a Uplink,
    bytes: usize,
    /// Its own bytes, and those of the uploads that were under way when it began.
    bytes_ahead: usize,
    began: Instant,
    is_finished: bool,
}

impl Uplink {
    /// A line that is taken to be slow until it shows otherwise.
    pub fn new() -> Self {
        Self {
            load: Mutex::new(Load { bytes_under_way: 0, bytes_per_second: FIRST_RATE }),
            upload_ended: Notify::new(),
        }
    }

    /// How long an upload of this size would take if it began now.
    pub fn estimate(&self, bytes: usize) -> Duration {
        let load = self.load();
        Duration::try_from_secs_f64((load.bytes_under_way + bytes) as f64 / load.bytes_per_second)
            .unwrap_or(Duration::MAX)
    }

    /// For an upload that has no deadline.
    pub async fn wait_for_room(&self) {
        loop {
            let upload_ended = self.upload_ended.notified();
            if self.estimate(0) < MAX_BACKLOG {
                return;
            }
            upload_ended.await;
        }
    }

    /// Counts an upload of this size.
    pub fn begin(&self, bytes: usize) -> Upload<'_> {
        let bytes = if bytes > LARGEST_COUNTED { 0 } else { bytes };
        let mut load = self.load();
        load.bytes_under_way += bytes;
        Upload { uplink: self, bytes, bytes_ahead: load.bytes_under_way, began: Instant::now(), is_finished: false }
    }

    fn load(&self) -> MutexGuard<'_, Load> {
        self.load.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Upload<'_> {
    /// Discord has taken it.
    pub fn finish(mut self) {
        self.is_finished = true;
    }
}

/// A quick upload shows only that the line is at least so fast. A slow one shows its speed.
impl Drop for Upload<'_> {
    fn drop(&mut self) {
        if self.bytes == 0 {
            return;
        }
        let took = self.began.elapsed().max(Duration::from_millis(1));
        let rate = self.bytes_ahead as f64 / took.as_secs_f64();
        let mut load = self.uplink.load();
        load.bytes_under_way -= self.bytes;
        if self.is_finished {
            load.bytes_per_second = if took > SLOW_UPLOAD { rate } else { load.bytes_per_second.max(rate) };
        }
        drop(load);
        self.uplink.upload_ended.notify_waiters();
    }
}
