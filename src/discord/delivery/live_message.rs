//! The message of a round that is being played: what it has yet to show, and the ways to edit it.
//!
//! Requests that overlap reach Discord in any order. So only one request writes to a message at a time, and it sends
//! the newest version. No one holds that turn while waiting for a rate limit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::bucket::Bucket;
use crate::store::{GuildId, MessageId};
use crate::view::Message;

/// A little under the 15 minutes that an interaction's token lasts.
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);
/// How many interaction tokens are kept for editing one message.
const TOKENS_KEPT: usize = 3;
/// A finished round is remembered this long, so that an older version that is still on its way here is dropped.
const FINISHED_KEPT_FOR: Duration = Duration::from_secs(2);

/// One version of a round's message.
#[derive(Clone)]
pub struct Version {
    /// A later version has a higher number.
    pub number: i64,
    pub is_over: bool,
    pub message: Message,
}

/// A way to edit a message.
#[derive(Clone)]
pub struct Route {
    pub path: String,
    /// When the interaction came whose token is in the path. `None` if the route takes the bot's own token.
    pub token_received: Option<Instant>,
    pub rate_limit: Arc<Bucket>,
}

/// A message that follows its round.
pub struct LiveMessage {
    pub guild: GuildId,
    /// Held for the length of each request that writes to the message.
    pub writing: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

struct State {
    /// `None` until a press or Discord has told it.
    id: Option<MessageId>,
    newest: i64,
    is_over: bool,
    /// The newest version's message, until Discord has confirmed it.
    unshown: Option<Message>,
    offered_at: Instant,
    /// The newest first. Interaction tokens need no permission, and are never stored.
    tokens: Vec<Route>,
    as_bot: Option<Route>,
    /// Replacing it stops the background editor, unless that is in the middle of a request.
    editor: Option<DropGuard>,
    has_tried_to_move: bool,
}

impl LiveMessage {
    /// A message of which nothing is known yet.
    pub fn new(guild: GuildId) -> Arc<Self> {
        let state = State {
            id: None,
            newest: i64::MIN,
            is_over: false,
            unshown: None,
            offered_at: Instant::now(),
            tokens: Vec::new(),
            as_bot: None,
            editor: None,
            has_tried_to_move: false,
        };
        Arc::new(Self { guild, writing: tokio::sync::Mutex::new(()), state: Mutex::new(state) })
    }

    /// `None` until it is located.
    pub fn id(&self) -> Option<MessageId> {
        self.state().id
    }

    /// Records which message it is. A private one has no route with the bot's token.
    pub fn locate(&self, id: MessageId, as_bot: Option<Route>) {
        let mut state = self.state();
        state.id = Some(id);
        state.as_bot = as_bot;
    }

    /// Whether the caller is the first to try to post the message anew. Without the permission, no later try would work.
    pub fn is_first_to_move_it(&self) -> bool {
        !std::mem::replace(&mut self.state().has_tried_to_move, true)
    }

    /// Makes this the version to show, unless a later one has been offered.
    pub fn offer(&self, version: Version) {
        let mut state = self.state();
        if version.number >= state.newest {
            state.newest = version.number;
            state.is_over = version.is_over;
            state.unshown = Some(version.message);
            state.offered_at = Instant::now();
        }
    }

    /// The newest version's number and message, unless it is shown.
    pub fn unshown(&self) -> Option<(i64, Message)> {
        let state = self.state();
        Some((state.newest, state.unshown.clone()?))
    }

    /// Records what is left to send of this version. That is nothing once it is shown, or given up.
    pub fn set_unshown(&self, version: i64, left: Option<Message>) {
        let mut state = self.state();
        if state.newest == version {
            state.unshown = left;
        }
    }

    /// Stops any earlier editor. If a new one is needed, returns the signal that will stop that one.
    pub fn replace_editor(&self) -> Option<CancellationToken> {
        let mut state = self.state();
        let stop = state.unshown.is_some().then(CancellationToken::new);
        state.editor = stop.clone().map(CancellationToken::drop_guard);
        stop
    }

    /// Keeps an interaction's token for later edits.
    pub fn add_token(&self, path: String, received: Instant) {
        let mut state = self.state();
        state.tokens.insert(0, Route { path, token_received: Some(received), rate_limit: Arc::default() });
        state.tokens.truncate(TOKENS_KEPT);
    }

    /// The route that can be used soonest. Among those that are open, the newest token is best.
    pub fn best_route(&self) -> Option<Route> {
        let state = self.state();
        let now = Instant::now();
        let is_valid = |route: &&Route| route.token_received.is_none_or(|received| now - received < TOKEN_LIFE);
        let routes = state.tokens.iter().chain(&state.as_bot).filter(is_valid);
        routes.min_by_key(|route| route.rate_limit.opens_at().max(now)).cloned()
    }

    /// Drops a route that Discord has refused. Discord blocks a bot that goes on making invalid requests.
    pub fn remove_route(&self, refused: &Route) {
        let mut state = self.state();
        state.tokens.retain(|route| route.path != refused.path);
        state.as_bot.take_if(|route| route.path == refused.path);
    }

    /// Whether it is of no more use to remember the message.
    pub fn has_expired(&self) -> bool {
        let state = self.state();
        let kept_for = if state.is_over && state.unshown.is_none() { FINISHED_KEPT_FOR } else { TOKEN_LIFE };
        state.offered_at.elapsed() > kept_for
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
