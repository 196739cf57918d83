//! The life of an interaction: admitted once, served, answered.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde_json::json;
use serenity::all::InteractionId;
use tokio::sync::Semaphore;
use tokio::time::timeout_at;
use tokio_util::task::TaskTracker;
use tracing::{debug, error, warn};

use super::incoming::Ask;
use super::metrics::Metrics;
use super::responder::{Callback, FIRST_ANSWER, Responder};
use super::rest::{ANSWERED, Rest, RestError};
use super::tables::Messages;
use super::workshop::Workshop;
use super::{Error, autocomplete};
use crate::casino::{Answer, Caller, Casino, Reply, Request};
use crate::store::{Fault, Language};
use crate::view::{self, Message, Problem, Voice};

/// Interactions served at once. Each may hold a connection, and a process has about a thousand.
const SERVING: usize = 256;
const APOLOGISING: usize = 128;
/// Interactions in memory. Past this there is no time even to say "busy".
const WAITING: usize = 8192;
/// With the store's patience, this leaves time to answer.
const QUEUE_TIME: Duration = Duration::from_millis(500);
/// Event ids that are remembered, at the least. The database remembers those that could change something.
const REMEMBERED: usize = 25_000;

pub(super) struct Bot {
    pub rest: Rest,
    pub casino: Casino,
    pub metrics: Metrics,
    pub workshop: Workshop,
    pub messages: Messages,
    pub tasks: TaskTracker,
    /// Whether every shard is connected.
    pub online: AtomicBool,
    serving: Semaphore,
    apologising: Semaphore,
    seen: Mutex<[FxHashSet<InteractionId>; 2]>,
}

impl Bot {
    pub fn new(rest: Rest, casino: Casino) -> Result<Self, Error> {
        Ok(Self {
            rest,
            casino,
            metrics: Metrics::new(),
            workshop: Workshop::new()?,
            messages: Messages::default(),
            tasks: TaskTracker::new(),
            online: AtomicBool::new(false),
            serving: Semaphore::new(SERVING),
            apologising: Semaphore::new(APOLOGISING),
            seen: Mutex::default(),
        })
    }

    /// `asked` is `None` if the interaction could not be read.
    pub async fn receive(self: &Arc<Self>, responder: Responder, language: Language, asked: Option<(Caller, Ask)>) {
        let _under_way = self.tasks.token();
        if self.tasks.is_closed() || !self.is_new(responder.id) {
            return;
        }
        if self.tasks.len() > WAITING {
            return self.metrics.error("dropped");
        }
        let kind = match &asked {
            Some((Caller { message: Some(_), .. }, _)) => "button",
            Some((_, Ask::Autocomplete { .. })) => "autocomplete",
            _ => "command",
        };
        let sent = match (timeout_at(responder.received + QUEUE_TIME, self.serving.acquire()).await, asked) {
            (_, Some((_, Ask::Autocomplete { command, option, typed }))) => {
                let choices = autocomplete::suggest(&command, &option, &typed)
                    .into_iter()
                    .map(|choice| json!({ "name": choice, "value": choice }));
                responder
                    .callback(
                        &self.rest,
                        Callback::Autocomplete,
                        json!({ "choices": choices.collect::<Vec<_>>() }).into(),
                    )
                    .await
            }
            (Err(_), _) => self.apologise(&responder, language, "busy", Problem::Busy).await,
            (_, None) => self.apologise(&responder, language, "unreadable", Problem::Unreadable).await,
            (Ok(_place), Some((caller, Ask::Casino(request)))) => self.play(&responder, caller, request).await,
            (Ok(_place), Some((caller, Ask::Simulate(options)))) => self.simulate(&responder, caller, *options).await,
            (Ok(_place), Some((caller, Ask::Odds(question)))) => self.odds(&responder, caller, question).await,
        };
        self.metrics.served(kind, responder.received.elapsed());
        debug!(id = %responder.id, kind, "served");
        self.note(sent);
    }

    /// Logs a failed request to Discord. Whatever it was to tell is stored already.
    pub fn note(&self, sent: Result<(), RestError>) {
        match sent {
            Ok(()) | Err(RestError::Refused { code: ANSWERED, .. }) => {}
            Err(error) => {
                self.metrics.error("discord");
                warn!("a message was not delivered: {error}");
            }
        }
    }

    /// Logs a fault, once, and gives what the player is told of it.
    pub fn problem(&self, fault: &Fault) -> Problem {
        if matches!(fault, Fault::Busy) {
            self.metrics.error("busy");
            return Problem::Busy;
        }
        self.metrics.error("store");
        error!("{fault}");
        Problem::Fault
    }

    fn is_new(&self, id: InteractionId) -> bool {
        let [recent, older] = &mut *self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if recent.len() == REMEMBERED {
            *older = std::mem::take(recent);
        }
        !older.contains(&id) && recent.insert(id)
    }

    async fn apologise(
        &self,
        responder: &Responder,
        language: Language,
        cause: &'static str,
        problem: Problem,
    ) -> Result<(), RestError> {
        self.metrics.error(cause);
        let Ok(_place) = timeout_at(responder.received + FIRST_ANSWER, self.apologising.acquire()).await else {
            return Ok(());
        };
        responder.answer(&self.rest, Callback::Message, problem.message(&Voice::plain(language))).await
    }

    /// The reply with its message, or else what to tell the caller in private. `None` for a repeated event.
    async fn serve(&self, caller: Caller, request: Request) -> Option<Result<(Reply, Message), Box<Message>>> {
        let present = |Answer { settings, outcome }| {
            let voice = Voice::new(caller.language, &settings);
            let reply = outcome.map_err(|refusal| Problem::from(refusal).message(&voice))?;
            let message = view::reply(&voice, &settings, &reply);
            Ok((reply, message))
        };
        let served = self.casino.serve(caller, request, present).await.transpose()?;
        Some(served.unwrap_or_else(|fault| Err(self.problem(&fault).message(&Voice::plain(caller.language)).into())))
    }

    async fn play(self: &Arc<Self>, responder: &Responder, caller: Caller, request: Request) -> Result<(), RestError> {
        if request.is_long() {
            let work = async { self.serve(caller, request).await.map(|served| served.map(|(_, message)| message)) };
            return responder.answer_slowly(&self.rest, Callback::Update, work).await;
        }
        let (reply, message) = match self.serve(caller, request).await {
            None => return Ok(()),
            Some(Err(refusal)) => return responder.answer(&self.rest, Callback::Message, *refusal).await,
            Some(Ok(served)) => served,
        };
        let pressed = caller.message.is_some();
        match &reply {
            Reply::Opened(board) if let Some(table) = board.table() => self.open_table(responder, table, message).await,
            Reply::Changed(board) | Reply::Unchanged(board) if let Some(table) = board.table() => {
                if pressed {
                    self.messages.keep(table, responder);
                    return responder.answer(&self.rest, Callback::Update, message).await;
                }
                if matches!(reply, Reply::Changed(_)) {
                    self.update_table(table, message.clone());
                }
                responder
                    .answer(&self.rest, Callback::Message, Message { private: true, rows: Vec::new(), ..message })
                    .await
            }
            Reply::Changed(_) | Reply::Unchanged(_) | Reply::History(_) | Reply::Standings(_) if pressed => {
                responder.answer(&self.rest, Callback::Update, message).await
            }
            _ => responder.answer(&self.rest, Callback::Message, message).await,
        }
    }
}
