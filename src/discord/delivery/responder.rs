//! Answering one interaction. Discord wants a first answer within three seconds, and then gives 15 minutes.
//!
//! The usual answer is one request. If it might be late, the interaction is acknowledged, and the answer follows as an
//! edit.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{ApplicationId, AutocompleteChoice, CreateModal, InteractionId, MessageFlags};
use tokio::time::{Instant, sleep_until, timeout_at};
use tracing::debug;

use super::backoff::Backoff;
use super::body::{Body, Callback};
use super::rest::{self, Rest};
use super::rest_error::{ALREADY_ANSWERED, RestError, UNKNOWN_INTERACTION};
use crate::casino::BoardReply;
use crate::store::{EventId, GuildId, MessageId};
use crate::view::Message;

/// Discord's wait for a first answer.
pub const FIRST_ANSWER: Duration = Duration::from_secs(3);
/// An interaction that has no answer after this long is acknowledged, while that can still arrive in time.
const ACKNOWLEDGE_AFTER: Duration = Duration::from_millis(1500);
/// How long requests after the first answer are tried again.
const RETRY_TIME: Duration = Duration::from_secs(20);

/// What to show a player.
pub enum Response {
    New(Message),
    /// In place of the message whose button was pressed.
    Update(Message),
    /// An update, and then a new public message.
    UpdateAndPost(Message, Box<Message>),
    /// A round or a lobby. `round_messages::show` decides in which message it is shown. A private note may follow it.
    Board(Box<BoardReply>, Message, Option<Box<Message>>),
    Modal(CreateModal),
    /// The event has been answered before.
    Nothing,
}

/// How to acknowledge an interaction whose answer is not ready.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deferral {
    /// A message that says that the bot is thinking. Whether it is private cannot be changed later.
    Message { private: bool },
    /// Nothing shows. The message whose button was pressed can be edited afterwards.
    Update,
}

/// What came of trying to send a whole message as an interaction's first answer.
pub enum FirstAnswer {
    Sent,
    /// The interaction must be acknowledged, and this must follow as an edit. It has lost its picture if that was too slow.
    ToFollow(Box<Message>),
}

/// What answers an interaction. It has no `Debug`, as the secret must stay out of the log.
pub struct Token {
    pub application: ApplicationId,
    pub interaction: InteractionId,
    pub secret: String,
}

/// Answers one interaction, and knows how far its answer has come.
pub struct Responder {
    pub token: Token,
    pub received: Instant,
    rest: Arc<Rest>,
    guild: GuildId,
    /// How old the interaction seemed on arrival, by this host's clock.
    age: Duration,
    /// How the interaction was acknowledged, if it has been.
    deferred: Option<Deferral>,
    /// When a rate limit lets the next first answer be sent.
    may_answer_at: Instant,
}

impl Responder {
    /// For an interaction that has just arrived.
    pub fn new(rest: Arc<Rest>, token: Token, guild: GuildId) -> Self {
        let age = Timestamp::now().duration_since(EventId(token.interaction.get()).created_at());
        let age = age.try_into().unwrap_or_default();
        let received = Instant::now();
        Self { token, received, rest, guild, age, deferred: None, may_answer_at: received }
    }

    /// Whether the event may be a late replay. A wrong clock on this host looks the same, so only Discord can tell.
    pub fn looks_old(&self) -> bool {
        self.age > ACKNOWLEDGE_AFTER
    }

    /// The path of the message that the first answer made or updated.
    pub fn original_message(&self) -> String {
        format!("{}/messages/@original", self.webhook())
    }

    /// Waits for `work` however long it takes, and acknowledges the interaction meanwhile if that is slow.
    pub async fn wait_for<T>(&mut self, deferral: Deferral, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        if let Ok(outcome) = timeout_at(self.received + ACKNOWLEDGE_AFTER.saturating_sub(self.age), &mut work).await {
            return outcome;
        }
        tokio::join!(work, self.acknowledge(deferral)).0
    }

    /// Tells Discord that the answer will follow, unless it has been told.
    ///
    /// A failure proves nothing, as an earlier request may have arrived after all. The edit that follows finds out.
    pub async fn acknowledge(&mut self, deferral: Deferral) {
        if self.deferred.is_none() {
            sleep_until(self.may_answer_at).await;
            if let Err(error) = self.callback(&deferral_body(deferral)).await {
                debug!(id = %self.token.interaction, "the acknowledgement failed: {error}");
            }
            self.deferred = Some(deferral);
        }
    }

    /// Acknowledges, and fails if the interaction has expired. Success proves that the player is still waiting.
    pub async fn acknowledge_unless_expired(&mut self, deferral: Deferral) -> Result<(), RestError> {
        match self.callback(&deferral_body(deferral)).await {
            Err(error) if !error.has_code(ALREADY_ANSWERED) => return Err(error),
            _ => self.deferred = Some(deferral),
        }
        Ok(())
    }

    /// Posts a new message.
    pub async fn post(&mut self, message: Message) -> Result<(), RestError> {
        let deferral = Deferral::Message { private: message.private };
        let FirstAnswer::ToFollow(message) = self.answer_at_once(message, deferral).await? else { return Ok(()) };
        self.acknowledge(deferral).await;
        match self.deferred {
            Some(Deferral::Update) => self.follow_up(*message).await,
            // A follow-up would take the place of the public "thinking" message, so that is deleted first.
            Some(Deferral::Message { private: false }) if message.private => {
                let path = self.original_message();
                retry_for(RETRY_TIME, || self.rest.send(Method::DELETE, &path, None)).await?;
                self.follow_up(*message).await
            }
            _ => self.edit(*message).await,
        }
    }

    /// Replaces the message whose button was pressed.
    pub async fn update(&mut self, message: Message) -> Result<(), RestError> {
        let FirstAnswer::ToFollow(message) = self.answer_at_once(message, Deferral::Update).await? else {
            return Ok(());
        };
        self.acknowledge(Deferral::Update).await;
        self.edit(*message).await
    }

    /// Posts a further message, after the first answer.
    pub async fn follow_up(&self, message: Message) -> Result<(), RestError> {
        let path = self.webhook();
        retry_for(RETRY_TIME, || self.send_message(Method::POST, &path, message.clone(), Body::post)).await
    }

    /// Answers with a modal to fill in.
    pub async fn open_modal(&self, modal: &CreateModal) -> Result<(), RestError> {
        self.callback(&Body::from(json!(modal)).in_callback(Callback::Modal)).await
    }

    /// Answers an option that is being typed.
    pub async fn suggest(&self, choices: &[AutocompleteChoice]) -> Result<(), RestError> {
        self.callback(&Body::from(json!({ "choices": choices })).in_callback(Callback::Autocomplete)).await
    }

    /// The id of the message that was posted.
    pub async fn posted_message(&self) -> Result<MessageId, RestError> {
        let path = self.original_message();
        let response = retry_for(RETRY_TIME, || self.rest.send(Method::GET, &path, None)).await?;
        rest::message_id(response).await
    }

    /// Tries to send the whole message as the first answer.
    ///
    /// `deferral` also says whether the message is a new one or an update.
    pub async fn answer_at_once(&mut self, message: Message, deferral: Deferral) -> Result<FirstAnswer, RestError> {
        let message = self.rest.uploads.trim(self.guild, message);
        // A file to download may take far longer than Discord waits.
        if self.deferred.is_some() || message.file.is_some() {
            return Ok(FirstAnswer::ToFollow(Box::new(message)));
        }
        let sent = self.race_acknowledgement(message.clone(), deferral).await;
        if message.picture.is_some() {
            match &sent {
                Ok(()) => self.rest.uploads.note_in_time(),
                Err(error) if error.is_too_slow() || error.has_code(UNKNOWN_INTERACTION) => {
                    self.rest.uploads.note_late()
                }
                Err(_) => {}
            }
        }
        match sent {
            Ok(()) => Ok(FirstAnswer::Sent),
            Err(error) if error.is_final() => Err(error),
            Err(error) if error.is_too_slow() => {
                self.deferred = Some(deferral);
                Ok(FirstAnswer::ToFollow(Box::new(message.without_picture())))
            }
            Err(error) => {
                let pause = error.retry_after().unwrap_or_default();
                if pause > FIRST_ANSWER {
                    return Err(error);
                }
                self.may_answer_at = Instant::now() + pause;
                Ok(FirstAnswer::ToFollow(Box::new(message)))
            }
        }
    }

    /// Sends the first answer, and an acknowledgement too if it is slow. Discord takes whichever arrives first, so a
    /// Discord that is merely slow costs no time. The error is `TooSlow` if the acknowledgement has won.
    async fn race_acknowledgement(&self, message: Message, deferral: Deferral) -> Result<(), RestError> {
        let body: fn(Message) -> Body = match deferral {
            Deferral::Message { .. } => |message| Body::post(message).in_callback(Callback::Message),
            Deferral::Update => |message| Body::edit(message).in_callback(Callback::Update),
        };
        let path = self.callback_path();
        let acknowledge_at = self.received + ACKNOWLEDGE_AFTER;
        let acknowledgement = async {
            sleep_until(acknowledge_at).await;
            self.callback(&deferral_body(deferral)).await
        };
        tokio::select! {
            Ok(()) = acknowledgement => Err(RestError::TooSlow),
            sent = self.send_message(Method::POST, &path, message, body) => match sent {
                Err(error) if error.has_code(ALREADY_ANSWERED) && Instant::now() > acknowledge_at => {
                    Err(RestError::TooSlow)
                }
                sent => sent,
            }
        }
    }

    /// Sends a message once, and once more without its files if those are refused or too slow.
    async fn send_message(
        &self,
        method: Method,
        path: &str,
        message: Message,
        body: fn(Message) -> Body,
    ) -> Result<(), RestError> {
        let message = self.rest.uploads.trim(self.guild, message);
        let Err(error) = self.rest.send(method.clone(), path, Some(&body(message.clone()))).await else {
            return Ok(());
        };
        let instead = self.rest.uploads.after_failure(self.guild, message, &error).ok_or(error)?;
        self.rest.send(method, path, Some(&body(instead))).await.map(drop)
    }

    async fn edit(&self, message: Message) -> Result<(), RestError> {
        let path = self.original_message();
        retry_for(RETRY_TIME, || self.send_message(Method::PATCH, &path, message.clone(), Body::edit)).await
    }

    /// Sends a first answer that is no message, and retries while Discord still waits for one.
    async fn callback(&self, body: &Body) -> Result<(), RestError> {
        let path = self.callback_path();
        let time_left = FIRST_ANSWER.saturating_sub(self.received.elapsed());
        retry_for(time_left, || self.rest.send(Method::POST, &path, Some(body))).await.map(drop)
    }

    fn callback_path(&self) -> String {
        format!("/interactions/{}/{}/callback", self.token.interaction, self.token.secret)
    }

    fn webhook(&self) -> String {
        format!("/webhooks/{}/{}", self.token.application, self.token.secret)
    }
}

/// Makes a request, and for this long makes it again after a 429, a server error or a broken connection.
async fn retry_for<T, F: Future<Output = Result<T, RestError>>>(
    time: Duration,
    request: impl Fn() -> F,
) -> Result<T, RestError> {
    let deadline = Instant::now() + time;
    Backoff::QUICK.retry(request, |error, pause| !error.is_final() && Instant::now() + pause < deadline).await
}

fn deferral_body(deferral: Deferral) -> Body {
    let (callback, data) = match deferral {
        Deferral::Message { private: true } => (Callback::DeferredMessage, json!({ "flags": MessageFlags::EPHEMERAL })),
        Deferral::Message { private: false } => (Callback::DeferredMessage, Value::Null),
        Deferral::Update => (Callback::DeferredUpdate, Value::Null),
    };
    Body::from(data).in_callback(callback)
}
