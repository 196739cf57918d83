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

use super::incoming::{Ask, Command};
use super::metrics::Metrics;
use super::responder::{Callback, Deferral, FIRST_ANSWER, Responder, Response};
use super::rest::{ANSWERED, Rest, RestError};
use super::tables::Messages;
use super::workshop::Workshop;
use super::{Error, autocomplete};
use crate::casino::coach::{AskHint, AskReview};
use crate::casino::economy::{AskBalance, ClaimDaily, EndSeason, ProposeSeason};
use crate::casino::help::AskHelp;
use crate::casino::play::{MakeMove, PlayAgain};
use crate::casino::privacy::{Forget, ProposeForget};
use crate::casino::records::{AskHistory, AskLeaderboard, AskStats};
use crate::casino::tables::{DealTable, Join, Leave};
use crate::casino::{Answer, Board, BoardChange, BoardReply, Caller, Casino, Refusal, Request};
use crate::store::{CommitError, Cursor, Fault, Language, Settings};
use crate::view::{self, Message, Press, Problem, Voice, t};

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
    pub casino: Arc<Casino>,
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
    pub fn new(rest: Rest, casino: Arc<Casino>) -> Result<Self, Error> {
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
    pub async fn receive(self: &Arc<Self>, mut responder: Responder, language: Language, asked: Option<(Caller, Ask)>) {
        let _under_way = self.tasks.token();
        if self.tasks.is_closed() || !self.is_new(responder.id) {
            return;
        }
        if self.tasks.len() > WAITING {
            return self.metrics.error("dropped");
        }
        let kind = match &asked {
            Some((_, Ask::Press(_))) => "button",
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
            (Err(_), asked) => {
                asked.inspect(|(caller, _)| self.casino.note_unserved(caller));
                self.apologise(&mut responder, language, "busy", Problem::Busy).await
            }
            (_, None) => self.apologise(&mut responder, language, "unreadable", Problem::Unreadable).await,
            (Ok(_permit), Some((caller, ask))) => self.serve(&mut responder, &caller, ask).await,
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

    /// Logs a failure, once, and gives what the player is told of it.
    pub fn problem(&self, error: &CommitError) -> Problem {
        if matches!(error, CommitError::NotStored(Fault::Busy)) {
            self.metrics.error("busy");
            return Problem::Busy;
        }
        self.metrics.error("store");
        error!("{error}");
        if matches!(error, CommitError::Unknown(_)) { Problem::Unknown } else { Problem::Fault }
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
        responder: &mut Responder,
        language: Language,
        cause: &'static str,
        problem: Problem,
    ) -> Result<(), RestError> {
        self.metrics.error(cause);
        let Ok(_place) = timeout_at(responder.received + FIRST_ANSWER, self.apologising.acquire()).await else {
            return Ok(());
        };
        responder.post(&self.rest, problem.message(&Voice::plain(language))).await
    }

    async fn serve(self: &Arc<Self>, responder: &mut Responder, caller: &Caller, ask: Ask) -> Result<(), RestError> {
        let deferral = match &ask {
            Ask::Press(Press::Again(_)) => Deferral::Message { private: false },
            Ask::Press(_) => Deferral::Update,
            Ask::Command(command) => Deferral::Message {
                private: matches!(
                    command,
                    Command::Season
                        | Command::Settings(_)
                        | Command::History(_)
                        | Command::Verify(_)
                        | Command::Forget
                        | Command::Help
                ),
            },
            _ => Deferral::Message { private: false },
        };
        let (response, deferred) = responder.wait_for(&self.rest, deferral, self.respond(caller, ask)).await;
        deferred?;
        match response {
            Response::New(message) => responder.post(&self.rest, message).await,
            Response::Update(message) => responder.update(&self.rest, message).await,
            Response::Board(reply, message) => self.show_board(responder, caller, &reply, message).await,
            Response::Modal(modal) => responder.callback(&self.rest, Callback::Modal, json!(modal).into()).await,
            Response::Nothing => Ok(()),
        }
    }

    async fn respond(self: &Arc<Self>, caller: &Caller, ask: Ask) -> Response {
        use Response::{New, Update};
        match ask {
            Ask::Simulate(options) => self.simulate(caller, *options).await,
            Ask::Odds(question) => self.odds(caller, question).await,
            Ask::Autocomplete { .. } => Response::Nothing,
            Ask::Command(Command::Deal(deal)) => self.board(caller, deal).await,
            Ask::Command(Command::Table(table)) => self.board(caller, table).await,
            Ask::Command(Command::Move(choice)) => self.board(caller, MakeMove { choice, step: None }).await,
            Ask::Command(Command::Balance(of)) => self.ask(caller, AskBalance(of), view::economy::balance, New).await,
            Ask::Command(Command::Daily) => self.ask(caller, ClaimDaily, view::economy::daily, New).await,
            Ask::Command(Command::Give(give)) => self.ask(caller, give, view::economy::gave, New).await,
            Ask::Command(Command::Adjust(adjust)) => self.ask(caller, adjust, view::economy::adjusted, New).await,
            Ask::Command(Command::Season) => self.ask(caller, ProposeSeason, view::economy::confirm_season, New).await,
            Ask::Command(Command::Settings(changes)) => self.ask(caller, *changes, view::economy::settings, New).await,
            Ask::Command(Command::Stats(of)) => self.ask(caller, AskStats(of), view::records::stats, New).await,
            Ask::Command(Command::History(player)) => {
                self.ask(caller, AskHistory { player, cursor: Cursor::NEWEST }, view::records::history, New).await
            }
            Ask::Command(Command::Leaderboard(by)) => {
                self.ask(caller, AskLeaderboard { by, page: 0 }, view::records::standings, New).await
            }
            Ask::Command(Command::Verify(verify)) => self.ask(caller, verify, view::records::fairness, New).await,
            Ask::Command(Command::Forget) => self.ask(caller, ProposeForget, view::records::confirm_forget, New).await,
            Ask::Command(Command::Help) => self.ask(caller, AskHelp, view::coach::help, New).await,
            Ask::Press(Press::Move(choice, step)) => self.board(caller, MakeMove { choice, step: Some(step) }).await,
            Ask::Press(Press::Again(round)) => self.board(caller, PlayAgain(round)).await,
            Ask::Press(Press::Join(round)) => self.board(caller, Join(round)).await,
            Ask::Press(Press::Leave(round)) => self.board(caller, Leave(round)).await,
            Ask::Press(Press::Deal(round)) => self.board(caller, DealTable(round)).await,
            Ask::Press(Press::Hint(round)) => self.ask(caller, AskHint(round), view::coach::hint, New).await,
            Ask::Press(Press::Review(round)) => self.ask(caller, AskReview(round), view::coach::review, New).await,
            Ask::Press(Press::History(player, cursor)) => {
                self.ask(caller, AskHistory { player: Some(player), cursor }, view::records::history, Update).await
            }
            Ask::Press(Press::Leaderboard(by, page)) => {
                self.ask(caller, AskLeaderboard { by, page }, view::records::standings, Update).await
            }
            Ask::Press(Press::Season(season)) => {
                self.ask(caller, EndSeason(season), view::economy::new_season, Update).await
            }
            Ask::Press(Press::Forget(player)) => {
                let forgotten = |voice: &Voice, (): &()| Message::private(t!(voice, "forgotten"));
                let response = self.ask(caller, Forget(player), forgotten, Update).await;
                if matches!(response, Update(_))
                    && let Err(error) = self.casino.finish_erasure(player).await
                {
                    self.problem(&error);
                    return Update(Problem::ErasureUnfinished.message(&Voice::plain(caller.language)));
                }
                response
            }
        }
    }

    async fn ask<R: Request>(
        self: &Arc<Self>,
        caller: &Caller,
        request: R,
        view: fn(&Voice, &R::Reply) -> Message,
        show: fn(Message) -> Response,
    ) -> Response {
        self.answer(caller, request, |settings, reply| show(view(&Voice::new(caller.language, settings), &reply))).await
    }

    async fn board(self: &Arc<Self>, caller: &Caller, request: impl Request<Reply = BoardReply>) -> Response {
        let show = |settings: &Settings, reply: BoardReply| {
            let message = view::board(caller.language, settings, &reply.board);
            Response::Board(Box::new(reply), message)
        };
        self.answer(caller, request, show).await
    }

    async fn answer<R: Request>(
        self: &Arc<Self>,
        caller: &Caller,
        request: R,
        show: impl Fn(&Settings, R::Reply) -> Response,
    ) -> Response {
        let prepare = |Answer { settings, outcome }| match outcome {
            Ok(reply) => Ok(show(&settings, reply)),
            Err(refusal) => Err((settings, refusal)),
        };
        match self.casino.ask_and_prepare(caller, &request, prepare).await {
            Ok(Ok(response)) => response,
            Ok(Err((settings, refusal))) => {
                if let Refusal::CalledOff { table: Some(table), .. } = &refusal {
                    let closed = Board::closed(table.clone(), Vec::new(), true);
                    self.update_table(table, view::board(table.language, &settings, &closed));
                }
                Response::New(Problem::from(refusal).message(&Voice::new(caller.language, &settings)))
            }
            Err(CommitError::Repeated) => Response::Nothing,
            Err(error) => Response::New(self.problem(&error).message(&Voice::plain(caller.language))),
        }
    }

    async fn show_board(
        self: &Arc<Self>,
        responder: &mut Responder,
        caller: &Caller,
        reply: &BoardReply,
        message: Message,
    ) -> Result<(), RestError> {
        let pressed = caller.message.is_some();
        match (reply.board.table(), reply.change) {
            (Some(table), BoardChange::Opened) => self.open_table(responder, table, message).await,
            (Some(table), _) if pressed => {
                self.messages.keep(table, responder);
                responder.update(&self.rest, message).await
            }
            (Some(table), change) => {
                if change == BoardChange::Changed {
                    self.update_table(table, message.clone());
                }
                responder.post(&self.rest, Message { private: true, rows: Vec::new(), ..message }).await
            }
            (None, BoardChange::Changed | BoardChange::Unchanged) if pressed => {
                responder.update(&self.rest, message).await
            }
            (None, _) => responder.post(&self.rest, message).await,
        }
    }
}
