//! What a command or a button works with: who asked, and the way from a request to its message.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::bot::Bot;
use super::delivery::responder::Response;
use super::incoming::arrival::Pressed;
use super::jobs::{Budget, JobPermit, Kind};
use super::metrics::ErrorKind;
use super::round_messages;
use crate::casino::help::AskSettings;
use crate::casino::{Answer, BoardReply, CalledOff, Caller, Refusal, Request};
use crate::store::{CommitError, Fault, Settings};
use crate::view::{self, Locale, Message, Problem};

/// How long `locale_or_plain` waits for the settings. Its caller may open a modal, which must be done within Discord's
/// three seconds.
const SETTINGS_WAIT: Duration = Duration::from_secs(1);

/// Turns a request's reply into its message.
type View<R> = fn(&Locale, &<R as Request>::Reply) -> Message;

/// One interaction that is being served. It lives until its answer has been sent.
pub struct Context {
    pub bot: Arc<Bot>,
    pub caller: Caller,
    /// The largest file that an answer may attach here, in bytes.
    pub upload_limit: usize,
    /// The message whose button was pressed.
    pub pressed: Option<Pressed>,
    /// A long job's permit is kept here, so that the job holds its turn until its answer has been uploaded.
    pub job: OnceLock<JobPermit>,
}

impl Context {
    /// Asks the casino, and answers in a new message.
    pub async fn reply<R: Request>(&self, request: R, view: View<R>) -> Response {
        let show = |settings: &Settings, reply| Response::New(view(&self.locale(settings), &reply));
        self.ask(request, show).await.unwrap_or_else(|instead| *instead)
    }

    /// Asks the casino, and answers in place of the message whose button was pressed.
    pub async fn update<R: Request>(&self, request: R, view: View<R>) -> Response {
        let show = |settings: &Settings, reply| Response::Update(view(&self.locale(settings), &reply));
        self.ask(request, show).await.unwrap_or_else(|instead| *instead)
    }

    /// Asks the casino, and answers with the round as it then stands.
    pub async fn board(&self, request: impl Request<Reply = BoardReply>) -> Response {
        let offer = |settings: &Settings, reply: &BoardReply| {
            let is_due = self.caller.require_manager().is_ok() && reply.ends_a_first_hand();
            (is_due && *settings == Settings::new(settings.guild))
                .then(|| view::settings::offer(&self.locale(settings)))
        };
        self.board_and_note(request, offer).await
    }

    /// The same, followed by any private message that `note` gives.
    pub async fn board_and_note(
        &self,
        request: impl Request<Reply = BoardReply>,
        note: impl Fn(&Settings, &BoardReply) -> Option<view::Message>,
    ) -> Response {
        let show = |settings: &Settings, reply: BoardReply| {
            let message = view::board(self.caller.language, settings, &reply.board);
            let note = note(settings, &reply).map(Box::new);
            Response::Board(Box::new(reply), message, note)
        };
        self.ask(request, show).await.unwrap_or_else(|instead| *instead)
    }

    /// Asks the casino, and runs `show` on the reply while the commit syncs. `Err` holds the response to send instead.
    pub async fn ask<R: Request, T>(
        &self,
        request: R,
        show: impl Fn(&Settings, R::Reply) -> T,
    ) -> Result<T, Box<Response>> {
        let prepare = |answer: Answer<R::Reply>| {
            let outcome = answer.outcome.map(|reply| show(&answer.settings, reply));
            Answer { settings: answer.settings, outcome }
        };
        let answer = self.bot.casino.ask_and_prepare(&self.caller, &request, prepare).await;
        self.granted(answer).map(|(_, shown)| shown)
    }

    /// Responds to what the casino has answered: by `show` if it has granted the request, and else with the reason.
    pub fn respond<T>(
        &self,
        answer: Result<Answer<T>, CommitError>,
        show: impl FnOnce(&Settings, T) -> Response,
    ) -> Response {
        match self.granted(answer) {
            Ok((settings, reply)) => show(&settings, reply),
            Err(instead) => *instead,
        }
    }

    fn granted<T>(&self, answer: Result<Answer<T>, CommitError>) -> Result<(Arc<Settings>, T), Box<Response>> {
        let instead = match answer {
            Ok(Answer { outcome: Ok(reply), settings }) => return Ok((settings, reply)),
            Ok(Answer { outcome: Err(refusal), settings }) => self.refuse(&settings, refusal),
            Err(CommitError::Repeated) => Response::Nothing,
            Err(error) => Response::New(self.bot.report(&error).message(&Locale::plain(self.caller.language))),
        };
        Err(Box::new(instead))
    }

    /// Waits for the turn of a job that may be long, and holds it until the answer has been sent.
    pub async fn admit_job(&self, kind: Kind) -> Result<(), Problem> {
        let permit = self.bot.jobs.admit(self.caller.player, kind).await?;
        self.job.get_or_init(|| permit);
        Ok(())
    }

    /// Runs work on another thread. Work that may be long must have been [admitted](Self::admit_job).
    pub async fn run_job<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.bot.jobs.run(self.job.get().map(|permit| permit.kind), work).await
    }

    /// The caller's locale, or the plain one if the settings cannot be read, so that `/simulate` needs no database.
    pub async fn locale_or_plain(&self) -> Locale {
        let asked = tokio::time::timeout(SETTINGS_WAIT, self.bot.casino.ask(&self.caller, &AskSettings)).await;
        match asked.unwrap_or(Err(Fault::Timeout.into())) {
            Ok(answer) => self.locale(&answer.settings),
            Err(error) => {
                self.bot.report(&error);
                Locale::plain(self.caller.language)
            }
        }
    }

    /// The caller's locale under these settings.
    pub fn locale(&self, settings: &Settings) -> Locale {
        Locale::new(self.caller.language, settings)
    }

    fn refuse(&self, settings: &Settings, refusal: Refusal) -> Response {
        if let Refusal::CalledOff { table: Some(table), .. } = &refusal {
            round_messages::show_called_off(self, settings, &[CalledOff::for_damage(*table.clone())]);
        }
        if matches!(refusal, Refusal::CalledOff { .. } | Refusal::Damaged) {
            self.bot.metrics.count_error(ErrorKind::Store);
        }
        Response::New(Problem::from(refusal).message(&self.locale(settings)))
    }
}
