//! Answering one interaction. Discord wants a first answer within three seconds, and then gives 15 minutes.
//!
//! The usual answer is one request. If it might be late, the interaction is acknowledged first, and the answer follows
//! as an edit.

use std::time::Duration;

use jiff::Timestamp;
use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, CreateModal, InteractionId, MessageFlags};
use tokio::time::{Instant, timeout_at};
use tracing::debug;

use super::body::{Body, Callback};
use super::rest::Rest;
use super::rest_error::{ALREADY_ANSWERED, RestError};
use crate::casino::BoardReply;
use crate::store::MessageId;
use crate::view::Message;

/// Discord's wait for a first answer.
pub(super) const FIRST_ANSWER: Duration = Duration::from_secs(3);
/// An interaction that seems older than this on arrival may have failed on its player's screen already.
const FRESH_AGE: Duration = Duration::from_millis(1500);
/// If the work is not done this long after an interaction's creation, the interaction is acknowledged.
const WORK_TIME: Duration = Duration::from_millis(1500);
/// If the first answer is not sent this long after the creation, it is given up, and follows as an edit.
const UPLOAD_TIME: Duration = Duration::from_millis(2200);
/// Time to spare, in case an upload takes longer than its estimate.
const UPLOAD_MARGIN: Duration = Duration::from_millis(600);
/// How long requests after the first answer are tried again.
const RETRY_TIME: Duration = Duration::from_secs(20);
/// Discord's ids count milliseconds from the start of 2015.
const DISCORD_EPOCH_MILLISECONDS: i64 = 1_420_070_400_000;

/// What to show a player.
pub(super) enum Response {
    New(Message),
    /// In place of the message whose button was pressed.
    Update(Message),
    /// An update, and then a new public message.
    UpdateAndPost(Message, Box<Message>),
    /// A round or a lobby. `board::show` decides in which message it is shown.
    Board(Box<BoardReply>, Message),
    Modal(CreateModal),
    /// The event has been answered before.
    Nothing,
}

/// How to acknowledge an interaction whose answer is not ready.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deferral {
    /// A message that says that the bot is thinking. Whether it is private cannot be changed later.
    Message { private: bool },
    /// Nothing shows. The message whose button was pressed can be edited afterwards.
    Update,
}

/// What came of trying to send a whole message as an interaction's first answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstAnswer {
    Sent,
    /// The message must follow as an edit.
    OnlyAcknowledged,
}

/// An interaction's token. It has no `Debug`, as it must stay out of the log.
#[derive(Clone, PartialEq)]
pub(super) struct Token {
    application: ApplicationId,
    secret: String,
    pub received: Instant,
}

impl Token {
    /// The path of the message that the first answer made or updated.
    pub fn original_message(&self) -> String {
        format!("{}/messages/@original", self.webhook())
    }

    fn webhook(&self) -> String {
        format!("/webhooks/{}/{}", self.application, self.secret)
    }
}

/// Answers one interaction, and knows how far its answer has come.
pub(super) struct Responder {
    pub id: InteractionId,
    pub token: Token,
    /// How old the interaction seemed on arrival, by this host's clock.
    age: Duration,
    /// How the interaction was acknowledged, if it has been.
    deferred: Option<Deferral>,
}

impl Responder {
    /// For an interaction that has just arrived.
    pub fn new(application: ApplicationId, id: InteractionId, secret: String) -> Self {
        let created = (id.get() >> 22).cast_signed() + DISCORD_EPOCH_MILLISECONDS;
        let age = Duration::from_millis((Timestamp::now().as_millisecond() - created).max(0).unsigned_abs());
        Self { id, token: Token { application, secret, received: Instant::now() }, age, deferred: None }
    }

    /// Whether the event may be a late replay. A wrong clock on this host looks the same, so only Discord can tell.
    pub fn looks_old(&self) -> bool {
        self.age > FRESH_AGE
    }

    /// Waits for `work` however long it takes, and acknowledges the interaction meanwhile if that is slow.
    pub async fn wait_for<T>(&mut self, rest: &Rest, deferral: Deferral, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        if let Ok(outcome) = timeout_at(self.after_creation(WORK_TIME), &mut work).await {
            return outcome;
        }
        let (outcome, acknowledged) = tokio::join!(work, self.acknowledge(rest, deferral));
        if let Err(error) = acknowledged {
            debug!(id = %self.id, "not acknowledged, so the answer may fail too: {error}");
        }
        outcome
    }

    /// Tells Discord that the answer will follow, unless it has been told.
    ///
    /// It is no failure if Discord has a first answer already: an earlier try has arrived after all, or another
    /// process has acknowledged the interaction, and this process has the outcome to report.
    pub async fn acknowledge(&mut self, rest: &Rest, deferral: Deferral) -> Result<(), RestError> {
        if self.deferred.is_some() {
            return Ok(());
        }
        match self.callback(rest, deferral_body(deferral)).await {
            Err(error) if !error.has_code(ALREADY_ANSWERED) => return Err(error),
            _ => self.deferred = Some(deferral),
        }
        Ok(())
    }

    /// Acknowledges, and fails if anyone else has answered. Success proves that the player is still waiting.
    pub async fn acknowledge_first(&mut self, rest: &Rest, deferral: Deferral) -> Result<(), RestError> {
        match rest.send(Method::POST, &self.callback_path(), Some(&deferral_body(deferral))).await {
            Ok(_) => self.deferred = Some(deferral),
            Err(error) if error.is_final() => return Err(error),
            Err(error) => {
                debug!(id = %self.id, "the acknowledgement is tried again: {error}");
                self.acknowledge(rest, deferral).await?;
            }
        }
        Ok(())
    }

    /// Posts a new message.
    pub async fn post(&mut self, rest: &Rest, body: &Body, private: bool) -> Result<(), RestError> {
        let deferral = Deferral::Message { private };
        let first_answer = body.for_new_message(private).in_callback(Callback::Message);
        if self.answer_at_once(rest, first_answer, deferral).await? == FirstAnswer::Sent {
            return Ok(());
        }
        match self.deferred {
            Some(Deferral::Update) => self.follow_up(rest, body, private).await,
            // A follow-up would take the place of the public "thinking" message, so that is deleted first.
            Some(Deferral::Message { private: false }) if private => {
                match self.send_later(rest, Method::DELETE, &self.token.original_message(), None).await {
                    Ok(_) => self.follow_up(rest, body, private).await,
                    Err(error) => {
                        debug!(id = %self.id, "a private answer is shown in public: {error}");
                        self.edit(rest, body).await
                    }
                }
            }
            _ => self.edit(rest, body).await,
        }
    }

    /// Posts a message that is not edited later.
    pub async fn post_message(&mut self, rest: &Rest, message: Message) -> Result<(), RestError> {
        let private = message.private;
        self.post(rest, &message.into(), private).await
    }

    /// Replaces the message whose button was pressed.
    pub async fn update(&mut self, rest: &Rest, body: &Body) -> Result<(), RestError> {
        match self.update_at_once(rest, body).await? {
            FirstAnswer::Sent => Ok(()),
            FirstAnswer::OnlyAcknowledged => self.edit(rest, body).await,
        }
    }

    /// Tries to send the update as the first answer.
    pub async fn update_at_once(&mut self, rest: &Rest, body: &Body) -> Result<FirstAnswer, RestError> {
        self.answer_at_once(rest, body.clone().in_callback(Callback::Update), Deferral::Update).await
    }

    /// Answers with a modal to fill in.
    pub async fn open_modal(&self, rest: &Rest, modal: &CreateModal) -> Result<(), RestError> {
        self.callback(rest, Body::from(json!(modal)).in_callback(Callback::Modal)).await
    }

    /// Answers an option that is being typed.
    pub async fn suggest(&self, rest: &Rest, suggestions: &[String]) -> Result<(), RestError> {
        let choices: Vec<Value> = suggestions.iter().map(|text| json!({ "name": text, "value": text })).collect();
        self.callback(rest, Body::from(json!({ "choices": choices })).in_callback(Callback::Autocomplete)).await
    }

    /// The id of the message that was posted.
    pub async fn posted_message(&self, rest: &Rest) -> Result<MessageId, RestError> {
        #[derive(serde::Deserialize)]
        struct Posted {
            id: MessageId,
        }
        loop {
            match self.send_later(rest, Method::GET, &self.token.original_message(), None).await {
                Err(error) if !error.is_final() && self.token.received.elapsed() < RETRY_TIME => {
                    tokio::time::sleep(error.retry_after().unwrap_or(FIRST_ANSWER).min(RETRY_TIME)).await;
                }
                response => return Ok(response?.json::<Posted>().await?.id),
            }
        }
    }

    /// Sends the whole answer as the first answer, if it can arrive in time. Else it only acknowledges.
    async fn answer_at_once(
        &mut self,
        rest: &Rest,
        answer: Body,
        deferral: Deferral,
    ) -> Result<FirstAnswer, RestError> {
        if self.deferred.is_some() {
            return Ok(FirstAnswer::OnlyAcknowledged);
        }
        let give_up = self.after_creation(UPLOAD_TIME);
        let time_left = give_up.saturating_duration_since(Instant::now() + UPLOAD_MARGIN);
        let size = answer.file_bytes();
        if size == 0 || rest.uplink.estimate(size) < time_left {
            let path = self.callback_path();
            let sent = timeout_at(give_up, rest.send(Method::POST, &path, Some(&answer))).await;
            match sent.unwrap_or(Err(RestError::TooSlow)) {
                Ok(_) => return Ok(FirstAnswer::Sent),
                Err(error) if error.is_final() => return Err(error),
                Err(error) => self.pause_after(error).await?,
            }
        }
        self.acknowledge(rest, deferral).await?;
        Ok(FirstAnswer::OnlyAcknowledged)
    }

    /// Waits as long as Discord has asked, or fails if the interaction would not last that long.
    async fn pause_after(&self, error: RestError) -> Result<(), RestError> {
        debug!(id = %self.id, "the answer is tried again as an edit: {error}");
        let resume = Instant::now() + error.retry_after().unwrap_or_default();
        if resume > self.token.received + FIRST_ANSWER {
            return Err(error);
        }
        tokio::time::sleep_until(resume).await;
        Ok(())
    }

    /// Sends a first answer, and retries while Discord still waits for one.
    async fn callback(&self, rest: &Rest, body: Body) -> Result<(), RestError> {
        let expires = self.token.received + FIRST_ANSWER;
        let path = self.callback_path();
        let sent = timeout_at(expires + FIRST_ANSWER, rest.send_until(expires, Method::POST, &path, Some(&body))).await;
        sent.unwrap_or(Err(RestError::TooSlow)).map(drop)
    }

    async fn edit(&self, rest: &Rest, body: &Body) -> Result<(), RestError> {
        self.send_later(rest, Method::PATCH, &self.token.original_message(), Some(body)).await.map(drop)
    }

    /// Posts a further message, after the first answer.
    pub async fn follow_up(&self, rest: &Rest, body: &Body, private: bool) -> Result<(), RestError> {
        self.send_later(rest, Method::POST, &self.token.webhook(), Some(&body.for_new_message(private))).await.map(drop)
    }

    /// Sends a request that follows the first answer, with retries. Files wait until the uplink has room.
    async fn send_later(
        &self,
        rest: &Rest,
        method: Method,
        path: &str,
        body: Option<&Body>,
    ) -> Result<reqwest::Response, RestError> {
        if body.is_some_and(|body| body.file_bytes() > 0) {
            rest.uplink.wait_for_room().await;
        }
        rest.send_until(Instant::now() + RETRY_TIME, method, path, body).await
    }

    fn callback_path(&self) -> String {
        format!("/interactions/{}/{}/callback", self.id, self.token.secret)
    }

    /// The moment `time` after the interaction's creation. The age is capped, in case this host's clock is wrong.
    fn after_creation(&self, time: Duration) -> Instant {
        self.token.received + time.saturating_sub(self.age.min(FRESH_AGE))
    }
}

fn deferral_body(deferral: Deferral) -> Body {
    let (callback, data) = match deferral {
        Deferral::Message { private: true } => (Callback::DeferredMessage, json!({ "flags": MessageFlags::EPHEMERAL })),
        Deferral::Message { private: false } => (Callback::DeferredMessage, Value::Null),
        Deferral::Update => (Callback::DeferredUpdate, Value::Null),
    };
    Body::from(data).in_callback(callback)
}
