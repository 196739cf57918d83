//! The life of an interaction: admitted once, routed to its command or button, and answered.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::FutureExt;
use quick_cache::sync::Cache;
use serenity::all::{Event, InteractionId};
use tokio::sync::Semaphore;
use tokio::time::timeout_at;
use tracing::{debug, warn};

use super::buttons;
use super::suggestions::suggestions;
use crate::discord::bot::Bot;
use crate::discord::commands::declaration::Invocation;
use crate::discord::commands::{bets, list, simulate};
use crate::discord::context::Context;
use crate::discord::delivery::responder::{Deferral, FIRST_ANSWER, Responder, Response};
use crate::discord::delivery::rest_error::RestError;
use crate::discord::incoming::arrival::{Arrival, Form, Incoming, Input};
use crate::discord::metrics::{ErrorKind, InteractionKind};
use crate::discord::round_messages;
use crate::store::{CommitError, Fault, GuildId, Language};
use crate::view::{Action, Locale, Problem};

/// The most interactions that are served at once. Each may hold a connection, and a process may open about 1,000 files.
const MAX_SERVING: usize = 256;
/// The most replies such as "busy" that are sent at once.
const MAX_PROBLEM_REPLIES: usize = 128;
/// How long an interaction waits for its turn before its player is told "busy".
const QUEUE_TIME: Duration = Duration::from_millis(500);
/// How many event ids are kept, to drop repeats. The database also remembers each event that could change something.
const REMEMBERED_EVENTS: usize = 25_000;

/// Serves the interactions of every shard, a limited number at a time.
pub struct Interactions {
    bot: Arc<Bot>,
    serving: Semaphore,
    problem_replies: Semaphore,
    seen: Cache<InteractionId, ()>,
}

/// What an interaction asks for.
enum Task {
    Command(Box<dyn Invocation>),
    Press(Action),
    /// The modal that this button opened has been filled in.
    Submit(Action, Form),
}

impl Task {
    fn of(input: Input) -> Result<Self, String> {
        match input {
            Input::Command(data) | Input::Autocomplete(data) => {
                let command = list::find(&data.name).and_then(|command| command.read(&data));
                command
                    .map(Self::Command)
                    .ok_or_else(|| format!("the command {:?} is not as this version has it", data.name))
            }
            Input::Button { id } => Action::from_id(&id).map(Self::Press).ok_or_else(|| format!("no button is {id:?}")),
            Input::Form(form) if form.id == simulate::CARDS_MODAL => {
                Ok(Self::Command(Box::new(simulate::Simulate::from_modal(&form))))
            }
            Input::Form(form) => match Action::from_id(&form.id) {
                Some(button) => Ok(Self::Submit(button, form)),
                None => Err(format!("no modal is {:?}", form.id)),
            },
        }
    }

    /// How to acknowledge the task if it is slow. `None` if it opens a modal, which cannot follow an acknowledgement.
    fn deferral(&self) -> Option<Deferral> {
        match self {
            Self::Command(command) => command.deferral(),
            Self::Press(Action::AskNextBet(_) | Action::AskTableBet(_)) => None,
            Self::Press(Action::Rematch(_)) => Some(Deferral::Message { private: false }),
            Self::Press(_) | Self::Submit(..) => Some(Deferral::Update),
        }
    }

    /// Runs the task. A panic is reported as an unknown outcome, since the message is made while the commit runs.
    async fn run_catching_panics(self, context: &Context) -> Response {
        let work = match self {
            Self::Command(command) => command.run_boxed(context),
            Self::Press(action) => buttons::press(context, action).boxed(),
            Self::Submit(button, form) => async move { bets::submit(context, button, &form).await }.boxed(),
        };
        AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| {
            let problem = context.bot.report(&CommitError::Unknown(Fault::Panic));
            Response::New(problem.message(&Locale::plain(context.caller.language)))
        })
    }
}

impl Interactions {
    /// There is one for each bot, which all of its shards share.
    pub fn new(bot: Arc<Bot>) -> Self {
        Self {
            bot,
            serving: Semaphore::new(MAX_SERVING),
            problem_replies: Semaphore::new(MAX_PROBLEM_REPLIES),
            seen: Cache::new(REMEMBERED_EVENTS),
        }
    }

    /// Answers the event, if it is an interaction.
    pub async fn receive(self: Arc<Self>, event: Box<Event>) {
        // Shutdown waits until this token is dropped.
        let _under_way = self.bot.tasks.token();
        let Some(Arrival { token, kind, language, incoming }) = Arrival::of(*event) else { return };
        let id = token.interaction;
        if self.bot.tasks.is_closed() || !self.is_new(id) {
            return;
        }
        let guild = incoming.as_ref().map_or(GuildId::DIRECT, |incoming| incoming.caller.guild);
        let mut responder = Responder::new(Arc::clone(&self.bot.rest), token, guild);
        let sent = match incoming {
            Ok(Incoming { input: Input::Autocomplete(data), .. }) => {
                responder.suggest(&suggestions(language, &data)).await
            }
            Ok(incoming) => self.admit(&mut responder, incoming).await,
            Err(why) if kind == InteractionKind::Autocomplete => {
                self.report_unreadable(&responder, &why);
                responder.suggest(&[]).await
            }
            Err(why) => self.unreadable(&mut responder, language, &why).await,
        };
        self.bot.metrics.count_served(kind, responder.received.elapsed());
        debug!(%id, ?kind, "served");
        self.bot.report_delivery(sent);
    }

    /// Whether this is the first time that the interaction has come.
    fn is_new(&self, id: InteractionId) -> bool {
        // If the same id comes twice at once, the cache runs the closure only once.
        let mut is_new = false;
        let Ok(()) = self.seen.get_or_insert_with::<_, Infallible>(&id, || {
            is_new = true;
            Ok(())
        });
        is_new
    }

    /// Waits for a free slot, and serves the interaction. If no slot is free in time, the player is told "busy".
    async fn admit(&self, responder: &mut Responder, incoming: Incoming) -> Result<(), RestError> {
        let Incoming { mut caller, upload_limit, pressed, input } = incoming;
        let task = match Task::of(input) {
            Ok(task) => task,
            Err(why) => return self.unreadable(responder, caller.language, &why).await,
        };
        // The podium stays as it is, so a rematch is answered as a typed command would be.
        if matches!(task, Task::Press(Action::Rematch(_))) {
            caller.message = None;
        }
        let Ok(_permit) = timeout_at(responder.received + QUEUE_TIME, self.serving.acquire()).await else {
            self.bot.casino.note_unserved(&caller);
            self.bot.metrics.count_error(ErrorKind::Busy);
            return self.reply_with_problem(responder, caller.language, Problem::Busy).await;
        };
        let context = Context { bot: Arc::clone(&self.bot), caller, upload_limit, pressed, job: OnceLock::new() };
        serve(&context, responder, task).await
    }

    async fn unreadable(&self, responder: &mut Responder, language: Language, why: &str) -> Result<(), RestError> {
        self.report_unreadable(responder, why);
        self.reply_with_problem(responder, language, Problem::Unreadable).await
    }

    fn report_unreadable(&self, responder: &Responder, why: &str) {
        warn!("interaction {} could not be read: {why}", responder.token.interaction);
        self.bot.metrics.count_error(ErrorKind::Unreadable);
    }

    async fn reply_with_problem(
        &self,
        responder: &mut Responder,
        language: Language,
        problem: Problem,
    ) -> Result<(), RestError> {
        let Ok(_permit) = timeout_at(responder.received + FIRST_ANSWER, self.problem_replies.acquire()).await else {
            self.bot.metrics.count_error(ErrorKind::Dropped);
            debug!(id = %responder.token.interaction, "there was no time to tell the player of the problem");
            return Ok(());
        };
        responder.post(problem.message(&Locale::plain(language))).await
    }
}

async fn serve(context: &Context, responder: &mut Responder, task: Task) -> Result<(), RestError> {
    let response = match task.deferral() {
        None => task.run_catching_panics(context).await,
        Some(deferral) => {
            // An interaction that has expired must not act.
            if responder.looks_old() {
                responder.acknowledge_unless_expired(deferral).await?;
            }
            responder.wait_for(deferral, task.run_catching_panics(context)).await
        }
    };
    match response {
        Response::New(message) => responder.post(message).await,
        Response::Update(message) => responder.update(message).await,
        Response::UpdateAndPost(update, new) => {
            responder.update(update).await?;
            responder.follow_up(*new).await
        }
        Response::Board(reply, mut message, note) => {
            // A hand that was dealt in public can be shown again in private.
            message.private |= context.pressed.as_ref().is_some_and(|pressed| pressed.is_private);
            round_messages::show(&context.bot, &context.caller, responder, &reply, message).await?;
            match note {
                Some(note) => responder.follow_up(*note).await,
                None => Ok(()),
            }
        }
        Response::Modal(modal) => responder.open_modal(&modal).await,
        Response::Nothing => Ok(()),
    }
}
