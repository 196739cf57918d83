//! Which files are worth sending. A message's text has the whole state, so it can go without its picture.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quick_cache::sync::Cache;
use tokio::time::Instant;
use tracing::info;

use super::rest_error::{RestError, UPLOADS_LIMITED};
use crate::store::GuildId;
use crate::view::Message;

/// How long messages go without files, before one is tried again.
const PAUSE: Duration = Duration::from_secs(60);
/// Any upload can be slow, so only several late pictures in a row show that the line is full.
const LATE_IN_A_ROW: u32 = 3;
const SERVERS_REMEMBERED: usize = 1024;

/// Where files have been refused lately, and whether pictures have been late.
pub struct Uploads {
    refused_at: Cache<GuildId, Instant>,
    late: Mutex<LatePictures>,
}

#[derive(Default)]
struct LatePictures {
    in_a_row: u32,
    last_at: Option<Instant>,
    paused_at: Option<Instant>,
}

impl Uploads {
    /// Every file is sent, until one is refused or late.
    pub fn new() -> Self {
        Self { refused_at: Cache::new(SERVERS_REMEMBERED), late: Mutex::default() }
    }

    /// The message, without the files that are paused.
    pub fn trim(&self, guild: GuildId, message: Message) -> Message {
        if is_recent(self.refused_at.get(&guild)) {
            message.without_files()
        } else if is_recent(self.late().paused_at) {
            message.without_picture()
        } else {
            message
        }
    }

    /// The message for an edit. An edit has no deadline, so it goes without a picture if the last one was late.
    pub fn trim_edit(&self, guild: GuildId, message: Message) -> Message {
        let last_late_at = self.late().last_at;
        if is_recent(last_late_at) { message.without_picture() } else { self.trim(guild, message) }
    }

    /// What to send instead, if a message may have failed for its files. A server that takes no files is remembered.
    pub fn after_failure(&self, guild: GuildId, sent: Message, error: &RestError) -> Option<Message> {
        if error.has_code(UPLOADS_LIMITED) {
            self.refused_at.insert(guild, Instant::now());
        }
        if error.is_too_slow() && sent.picture.is_some() {
            self.note_late();
        }
        let may_be_the_files = sent.files().next().is_some() && (error.is_about_content() || error.is_too_slow());
        may_be_the_files.then(|| sent.without_files())
    }

    /// Counts a picture that came too late.
    pub fn note_late(&self) {
        let mut late = self.late();
        late.in_a_row += 1;
        late.last_at = Some(Instant::now());
        if late.in_a_row >= LATE_IN_A_ROW && !is_recent(late.paused_at) {
            info!("pictures arrive too late, so messages go without them for {} s", PAUSE.as_secs());
            late.in_a_row = 0;
            late.paused_at = late.last_at;
        }
    }

    /// Counts a picture that came in time.
    pub fn note_in_time(&self) {
        let mut late = self.late();
        late.in_a_row = 0;
        late.last_at = None;
    }

    fn late(&self) -> MutexGuard<'_, LatePictures> {
        self.late.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_recent(time: Option<Instant>) -> bool {
    time.is_some_and(|time| time.elapsed() < PAUSE)
}
