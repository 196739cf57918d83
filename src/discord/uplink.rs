//! How busy the connection to Discord is. Every move uploads a picture, which takes time on a home connection.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::Instant;

/// The bytes a second that are assumed until an upload has been measured: those of a slow home connection.
const FIRST_RATE: f64 = 100_000.0;
/// An upload that takes longer than this is taken to be limited by the line's speed, not by Discord's response time.
const SLOW_UPLOAD: Duration = Duration::from_secs(1);
/// A larger upload is not counted. It shares the line with the pictures, which slows them but does not block them.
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
    /// An idle uplink, which is assumed to be slow until an upload shows otherwise.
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

    /// Waits until the backlog is below `MAX_BACKLOG`. Only an upload that has no deadline should call this.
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
    /// Marks the upload as accepted by Discord. Only such an upload changes the measured speed.
    pub fn finish(mut self) {
        self.is_finished = true;
    }
}

/// A quick upload gives only a lower bound on the line's speed. A slow upload measures the speed.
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
