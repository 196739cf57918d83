//! The messages of rounds that are being played. Once things settle, each shows the stored state.
//!
//! Requests that overlap reach Discord in any order. So each message has one writer at a time, which sends only the
//! newest version, and goes on until that is shown.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dashmap::DashMap;
use reqwest::Method;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::TaskTracker;
use tracing::{debug, warn};

use super::body::Body;
use super::metrics::{ErrorKind, Metrics};
use super::responder::{Deferral, FirstAnswer, Responder, Token};
use super::rest::Rest;
use super::rest_error::{RestError, UNKNOWN_MESSAGE};
use crate::store::{ChannelId, MessageId, RoundId};

/// A little under the 15 minutes that an interaction's token lasts.
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);
/// How many interaction tokens are kept for editing one message.
const TOKENS_KEPT: usize = 3;
/// A finished round is remembered this long, so that an older version that is still on its way here is dropped.
const FINISHED_KEPT_FOR: Duration = Duration::from_secs(2);
/// How long a press waits for a write that is under way. If that write ends in time, one request answers the press.
const PRESS_WAIT: Duration = Duration::from_millis(500);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// About three minutes of failures. After that the next press or turn tries again.
const MAX_FAILURES: u32 = 40;

/// One version of a message, ready to send.
pub(super) struct Rendering {
    /// Identifies the message, which shows one round after another.
    pub first_round: RoundId,
    pub version: i64,
    pub is_over: bool,
    pub private: bool,
    pub body: Body,
}

/// Where a message is, so that the bot can edit it with its own token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Location {
    pub channel: ChannelId,
    pub message: MessageId,
}

/// Each live message, by the first round that it showed.
pub(super) struct LiveMessages {
    messages: DashMap<RoundId, Arc<LiveMessage>>,
    editor: Editor,
    tasks: TaskTracker,
}

struct LiveMessage {
    state: Mutex<State>,
    writer_ended: Notify,
}

struct State {
    /// The newest version that has been offered.
    version: i64,
    is_over: bool,
    /// The body of the newest version, until a writer takes it.
    unsent: Option<Body>,
    has_writer: bool,
    /// Interaction tokens that can edit the message, the newest first. They need no permission, and are never stored.
    tokens: VecDeque<Token>,
    location: Option<Location>,
    changed_at: Instant,
}

impl LiveMessages {
    /// Edits in the background run as `tasks`, so that a stop waits for them.
    pub fn new(rest: Arc<Rest>, metrics: Arc<Metrics>, tasks: TaskTracker) -> Self {
        Self { messages: DashMap::new(), editor: Editor { rest, metrics }, tasks }
    }

    /// Posts a new message for the round. From then on, the round's changes are shown in that message.
    pub async fn post(&self, responder: &mut Responder, rendering: Rendering) -> Result<(), RestError> {
        let round = rendering.first_round;
        let message = LiveMessage::new();
        message.state().offer_and_begin_writing(&rendering);
        let earlier = self.messages.insert(round, Arc::clone(&message));

        let posted = responder.post(&self.editor.rest, &rendering.body, rendering.private).await;
        match &posted {
            Ok(()) => message.state().add_token(responder),
            // The post may have arrived after all, or still say that the bot is thinking, so it is retried as an edit.
            Err(error) if !error.is_final() => {
                message.state().add_token(responder);
                message.state().put_back(rendering.body.clone());
            }
            Err(_) => {}
        }
        self.go_on_writing(message);
        // The new message may not exist, so the earlier one stays live.
        if posted.is_err()
            && let Some(earlier) = earlier
        {
            self.messages.insert(round, earlier);
            self.refresh(rendering, None);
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
        let rest = &self.editor.rest;
        let message = self.message_at(rendering.first_round, Some(location));
        let to_write = match timeout(PRESS_WAIT, message.begin_writing_when_free(&rendering)).await {
            Ok(to_write) => to_write,
            Err(_) => message.state().offer_and_begin_writing(&rendering),
        };
        let Some(body) = to_write else {
            responder.acknowledge(rest, Deferral::Update).await?;
            message.state().add_token(responder);
            return Ok(());
        };
        let answered = responder.update_at_once(rest, &body).await;
        if answered.is_ok() {
            message.state().add_token(responder);
        }
        if !matches!(answered, Ok(FirstAnswer::Sent)) {
            message.state().put_back(body);
        }
        self.go_on_writing(message);
        answered.map(drop)
    }

    /// Shows a change that did not come from the message's buttons. The edit is made in the background.
    pub fn refresh(&self, rendering: Rendering, location: Option<Location>) {
        let message = self.message_at(rendering.first_round, location);
        let mut state = message.state();
        state.offer(&rendering);
        if !state.has_writer {
            state.has_writer = true;
            drop(state);
            self.go_on_writing(message);
        }
    }

    /// Records the location of a posted message, so that the bot can edit it with its own token.
    pub fn locate(&self, round: RoundId, location: Location) {
        self.message_at(round, Some(location));
    }

    /// Forgets the messages that will not be edited again.
    pub fn remove_expired(&self) {
        self.messages.retain(|_, message| {
            let state = message.state();
            let kept_for = if state.is_over { FINISHED_KEPT_FOR } else { TOKEN_LIFE };
            state.has_writer || state.changed_at.elapsed() < kept_for
        });
    }

    /// The round's live message. A solo hand can have several messages, and the one that was pressed last is live.
    fn message_at(&self, round: RoundId, location: Option<Location>) -> Arc<LiveMessage> {
        let mut message = self.messages.entry(round).or_insert_with(LiveMessage::new);
        if location.is_some() {
            let known = message.state().location;
            if known.is_some() && known != location {
                *message = LiveMessage::new();
            }
            message.state().location = location;
        }
        Arc::clone(&message)
    }

    /// Called by the message's writer. Ends its turn, or hands what is still unsent to a background task.
    fn go_on_writing(&self, message: Arc<LiveMessage>) {
        if message.keep_writing() {
            self.tasks.spawn(self.editor.clone().write_until_shown(message));
        }
    }
}

impl LiveMessage {
    fn new() -> Arc<Self> {
        let state = State {
            version: i64::MIN,
            is_over: false,
            unsent: None,
            has_writer: false,
            tokens: VecDeque::new(),
            location: None,
            changed_at: Instant::now(),
        };
        Arc::new(Self { state: Mutex::new(state), writer_ended: Notify::new() })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until there is no writer, and then offers the rendering and begins to write. The check and the beginning
    /// are under one lock, so that no other press comes between them.
    async fn begin_writing_when_free(&self, rendering: &Rendering) -> Option<Body> {
        loop {
            let writer_ended = self.writer_ended.notified();
            if let mut state = self.state()
                && !state.has_writer
            {
                return state.offer_and_begin_writing(rendering);
            }
            writer_ended.await;
        }
    }

    /// Whether the writer has more to do. If not, its turn ends.
    fn keep_writing(&self) -> bool {
        let mut state = self.state();
        state.has_writer = state.unsent.is_some();
        if !state.has_writer {
            self.writer_ended.notify_waiters();
        }
        state.has_writer
    }
}

impl State {
    /// Keeps the rendering for the writer, unless it is superseded or is being written already.
    fn offer(&mut self, rendering: &Rendering) {
        let is_newer = rendering.version > self.version;
        let is_the_same = rendering.version == self.version;
        if is_newer || (is_the_same && !self.has_writer) {
            self.version = rendering.version;
            self.is_over = rendering.is_over;
            self.unsent = Some(rendering.body.clone());
            self.changed_at = Instant::now();
        }
    }

    /// Makes the caller the writer, and gives it what to write. `None` if there is a writer, or nothing to write.
    fn offer_and_begin_writing(&mut self, rendering: &Rendering) -> Option<Body> {
        self.offer(rendering);
        if self.has_writer {
            return None;
        }
        self.has_writer = self.unsent.is_some();
        self.unsent.take()
    }

    /// Keeps a body whose write failed for another try, unless a newer version has come meanwhile.
    fn put_back(&mut self, body: Body) {
        self.unsent.get_or_insert(body);
    }

    fn add_token(&mut self, responder: &Responder) {
        self.tokens.push_front(responder.token.clone());
        self.tokens.truncate(TOKENS_KEPT);
    }

    /// The ways to edit the message, the best first.
    fn routes(&self) -> Vec<Route> {
        let tokens = self.tokens.iter().filter(|token| token.received.elapsed() < TOKEN_LIFE);
        tokens.cloned().map(Route::Token).chain(self.location.map(Route::AsBot)).collect()
    }

    /// Drops a route that Discord has refused. Discord blocks a bot that goes on making invalid requests.
    fn remove_route(&mut self, route: &Route) {
        match route {
            Route::Token(refused) => self.tokens.retain(|token| token != refused),
            Route::AsBot(_) => self.location = None,
        }
    }
}

/// A way to edit a message.
enum Route {
    Token(Token),
    AsBot(Location),
}

/// Edits live messages in the background.
#[derive(Clone)]
struct Editor {
    rest: Arc<Rest>,
    metrics: Arc<Metrics>,
}

impl Editor {
    async fn write_until_shown(self, message: Arc<LiveMessage>) {
        let mut failures = 0;
        let mut last_error = None;
        loop {
            let mut routes = message.state().routes();
            if routes.is_empty() || failures == MAX_FAILURES {
                return self.give_up(&message, last_error);
            }
            // Each failure moves on to the next route.
            let route = routes.swap_remove(failures as usize % routes.len());
            let Err(error) = self.write_once(&message, &route).await else {
                failures = 0;
                if message.keep_writing() {
                    continue;
                }
                return;
            };
            debug!("an edit failed: {error}");
            if error.has_code(UNKNOWN_MESSAGE) {
                return self.give_up(&message, Some(error));
            }
            if error.is_final() {
                message.state().remove_route(&route);
            } else {
                let backoff = (FIRST_PAUSE * 2_u32.pow(failures.min(8))).min(LONGEST_PAUSE);
                sleep(error.retry_after().unwrap_or(backoff)).await;
                failures += 1;
            }
            last_error = Some(error);
        }
    }

    /// Sends one edit. It takes the body only after waiting for the rate limit and the uplink, to send the newest.
    async fn write_once(&self, message: &LiveMessage, route: &Route) -> Result<(), RestError> {
        let (path, paced) = match route {
            Route::Token(token) => (token.original_message(), None),
            Route::AsBot(Location { channel, message }) => {
                (format!("/channels/{channel}/messages/{message}"), Some(self.rest.pace().await))
            }
        };
        self.rest.uplink.wait_for_room().await;
        let Some(body) = message.state().unsent.take() else { return Ok(()) };
        let sent = match paced {
            Some(paced) => self.rest.send_as_bot(paced, Method::PATCH, &path, Some(&body)).await,
            None => self.rest.send(Method::PATCH, &path, Some(&body)).await,
        };
        if sent.is_err() {
            message.state().put_back(body);
        }
        sent.map(drop)
    }

    fn give_up(&self, message: &LiveMessage, error: Option<RestError>) {
        let mut state = message.state();
        state.unsent = None;
        state.has_writer = false;
        message.writer_ended.notify_waiters();
        self.metrics.count_error(ErrorKind::Discord);
        match error {
            Some(error) => warn!("a round's message could not be brought up to date: {error}"),
            None => warn!("a round's message could not be brought up to date: it is not known where it is"),
        }
    }
}
