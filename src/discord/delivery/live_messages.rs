//! The messages of all rounds that are being played. Once things settle, each shows the stored state.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use quick_cache::sync::Cache;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::bucket::Bucket;
use super::editor::Editor;
use super::live_message::{LiveMessage, Route, Version};
use super::responder::{Deferral, FirstAnswer, Responder};
use super::rest::Rest;
use super::rest_error::RestError;
use crate::discord::metrics::Metrics;
use crate::store::{ChannelId, GuildId, MessageId, RoundId};
use crate::view::Message;

/// How long a press waits for a write that is under way. If that write ends in time, one request answers the press.
const PRESS_WAIT: Duration = Duration::from_millis(250);
const CHANNELS_REMEMBERED: usize = 1024;

/// A version of a round's message, and whose it is.
#[derive(Clone)]
pub struct Rendering {
    pub guild: GuildId,
    /// Identifies the message, which shows one round after another.
    pub first_round: RoundId,
    pub version: Version,
    /// What a table's earlier message says once the table has moved to a later one. `None` for a solo hand.
    pub once_moved: Option<Message>,
}

/// Where a message is.
#[derive(Clone, Copy)]
pub struct Location {
    pub channel: ChannelId,
    pub message: MessageId,
}

/// Each live message, by the first round that it showed.
pub struct LiveMessages {
    messages: DashMap<RoundId, Arc<LiveMessage>>,
    /// Edits with the bot's token are limited by channel.
    rate_limits: Cache<ChannelId, Arc<Bucket>>,
    rest: Arc<Rest>,
    metrics: Arc<Metrics>,
    tasks: TaskTracker,
}

impl LiveMessages {
    /// Edits in the background run as `tasks`, so that a stop waits for them.
    pub fn new(rest: Arc<Rest>, metrics: Arc<Metrics>, tasks: TaskTracker) -> Self {
        Self { messages: DashMap::new(), rate_limits: Cache::new(CHANNELS_REMEMBERED), rest, metrics, tasks }
    }

    /// Posts a new message for the round. From then on, the round's changes are shown in that message.
    pub async fn post(&self, responder: &mut Responder, rendering: Rendering) -> Result<(), RestError> {
        let Rendering { guild, first_round, version, .. } = rendering;
        let live = LiveMessage::new(guild);
        let writing = live.writing.lock().await;
        live.offer(version.clone());
        let earlier = self.messages.insert(first_round, Arc::clone(&live));

        let posted = responder.post(version.message.clone()).await;
        if posted.is_ok() {
            live.set_unshown(version.number, None);
        }
        // A post that has failed may have arrived after all, or still say that the bot is thinking, maybe in public.
        if posted.as_ref().err().is_none_or(|error| !error.is_final() && !version.message.private) {
            live.add_token(responder.original_message(), responder.received);
            self.edit_in_background(&live);
        }
        drop(writing);
        // The new message may not exist, so the earlier one stays live.
        if let (Err(_), Some(earlier)) = (&posted, earlier) {
            earlier.offer(version);
            self.edit_in_background(&earlier);
            self.messages.insert(first_round, earlier);
        }
        posted
    }

    /// Answers a press on the round's message. If another write goes on for long, the press is only acknowledged.
    pub async fn answer_press(
        &self,
        responder: &mut Responder,
        rendering: Rendering,
        location: Location,
    ) -> Result<(), RestError> {
        let live = self.message_at(&rendering, Some(location));
        let writing = timeout(PRESS_WAIT, live.writing.lock()).await.ok();
        live.offer(rendering.version);
        let is_answered = match writing.zip(live.unshown()) {
            Some((_writing, unshown)) => show_in_answer(responder, &live, unshown).await,
            None => Ok(false),
        };
        if matches!(is_answered, Ok(false)) {
            // An earlier token can show the change before this press is acknowledged.
            self.edit_in_background(&live);
            responder.acknowledge(Deferral::Update).await;
        }
        if is_answered.is_ok() {
            live.add_token(responder.original_message(), responder.received);
        }
        self.edit_in_background(&live);
        is_answered.map(drop)
    }

    /// Shows a change that did not come from the message's buttons. The edit is made in the background.
    pub fn refresh(&self, rendering: Rendering, location: Option<Location>) {
        let live = self.message_at(&rendering, location);
        live.offer(rendering.version);
        self.edit_in_background(&live);
    }

    /// Whether the message that began with this round is remembered.
    pub fn is_live(&self, first_round: RoundId) -> bool {
        self.messages.contains_key(&first_round)
    }

    /// Records the location of a posted message, so that the bot can edit it with its own token.
    pub fn locate(&self, rendering: &Rendering, location: Location) -> Arc<LiveMessage> {
        self.message_at(rendering, Some(location))
    }

    /// The id of the message that began with this round, if it is known.
    pub fn id(&self, first_round: RoundId) -> Option<MessageId> {
        self.messages.get(&first_round)?.id()
    }

    /// Forgets the messages that will not be edited again.
    pub fn remove_expired(&self) {
        // A message that someone else holds is being written.
        self.messages.retain(|_, live| Arc::strong_count(live) > 1 || !live.has_expired());
    }

    /// The round's live message. A solo hand can have several messages, and the one that was pressed last is live.
    /// Of a table's messages it is the latest.
    fn message_at(&self, rendering: &Rendering, location: Option<Location>) -> Arc<LiveMessage> {
        let mut live = self.messages.entry(rendering.first_round).or_insert_with(|| LiveMessage::new(rendering.guild));
        if let Some(location) = location {
            if let Some(known) = live.id().filter(|&known| known != location.message) {
                if let Some(notice) = &rendering.once_moved {
                    if location.message < known {
                        return Arc::clone(&live);
                    }
                    live.offer(Version { number: i64::MAX, is_over: true, message: notice.clone() });
                    self.edit_in_background(&live);
                }
                *live = LiveMessage::new(rendering.guild);
            }
            // Only an interaction's token can edit a private message.
            let as_bot = (!rendering.version.message.private).then(|| self.route_as_bot(location));
            live.locate(location.message, as_bot);
        }
        Arc::clone(&live)
    }

    fn route_as_bot(&self, Location { channel, message }: Location) -> Route {
        let Ok(rate_limit) = self.rate_limits.get_or_insert_with::<_, Infallible>(&channel, || Ok(Arc::default()));
        Route { path: format!("/channels/{channel}/messages/{message}"), token_received: None, rate_limit }
    }

    /// Does nothing if the message shows its newest version.
    fn edit_in_background(&self, live: &Arc<LiveMessage>) {
        if let Some(replaced) = live.replace_editor() {
            let rest = Arc::clone(&self.rest);
            let metrics = Arc::clone(&self.metrics);
            self.tasks.spawn(Editor { rest, metrics, message: Arc::clone(live), replaced }.run());
        }
    }
}

/// Tries to show a version in a press's first answer. Returns whether it is shown.
async fn show_in_answer(
    responder: &mut Responder,
    live: &LiveMessage,
    (version, message): (i64, Message),
) -> Result<bool, RestError> {
    let left = match responder.answer_at_once(message, Deferral::Update).await? {
        FirstAnswer::Sent => None,
        FirstAnswer::ToFollow(message) => Some(*message),
    };
    let is_shown = left.is_none();
    live.set_unshown(version, left);
    Ok(is_shown)
}
