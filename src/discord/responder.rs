//! Answering one interaction.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateEmbedFooter, CreateModal,
    InteractionId, MessageFlags,
};
use serenity::http::Route;
use tokio::time::Instant;

use super::rest::{ANSWERED, Body, Rest, RestError};
use crate::casino::BoardReply;
use crate::view::{Emphasis, Message, Tone, limits};

/// Discord's wait for a first answer.
pub(super) const FIRST_ANSWER: Duration = Duration::from_secs(3);
/// How long later requests are retried.
pub(super) const LATER: Duration = Duration::from_secs(20);
/// Work that takes longer than this is deferred.
const DEFER_AFTER: Duration = Duration::from_millis(1400);
/// A larger upload might not arrive within the first answer's time.
const SMALL: usize = 256 << 10;

/// Discord's callback types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callback {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Autocomplete = 8,
    Modal = 9,
}

/// What to show a player.
pub(super) enum Response {
    New(Message),
    /// In place of the message whose button was pressed.
    Update(Message),
    Board(Box<BoardReply>, Message),
    Modal(CreateModal),
    /// The event has been answered before.
    Nothing,
}

/// How to acknowledge an interaction whose answer is not ready. A deferred message is public or private for good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deferral {
    Message { private: bool },
    Update,
}

/// It has no `Debug`: the token must stay out of the log.
#[derive(Clone)]
pub(super) struct Responder {
    pub application: ApplicationId,
    pub id: InteractionId,
    pub token: String,
    pub received: Instant,
    pub deferred: Option<Deferral>,
}

impl Responder {
    pub async fn callback(&self, rest: &Rest, kind: Callback, Body { json, files }: Body) -> Result<(), RestError> {
        let mut body = Body { json: json!({ "type": kind as u8 }), files };
        if !json.is_null() {
            body.json["data"] = json;
        }
        let route = Route::InteractionResponse { interaction_id: self.id, token: &self.token };
        rest.send(Method::POST, route, Some(&body), self.received + FIRST_ANSWER).await.map(drop)
    }

    /// Waits for `work` however long it takes, and acknowledges the interaction meanwhile if that is slow.
    pub async fn wait_for<T>(
        &mut self,
        rest: &Rest,
        deferral: Deferral,
        work: impl Future<Output = T>,
    ) -> (T, Result<(), RestError>) {
        let mut work = std::pin::pin!(work);
        match tokio::time::timeout_at(self.received + DEFER_AFTER, &mut work).await {
            Ok(outcome) => (outcome, Ok(())),
            Err(_) => tokio::join!(work, self.defer(rest, deferral)),
        }
    }

    async fn defer(&mut self, rest: &Rest, deferral: Deferral) -> Result<(), RestError> {
        let (kind, data) = match deferral {
            Deferral::Message { private: true } => {
                (Callback::DeferredMessage, json!({ "flags": MessageFlags::EPHEMERAL }))
            }
            Deferral::Message { private: false } => (Callback::DeferredMessage, Value::Null),
            Deferral::Update => (Callback::DeferredUpdate, Value::Null),
        };
        self.deferred = Some(deferral);
        match self.callback(rest, kind, data.into()).await {
            // Another process deferred first, but the outcome may be this one's to report.
            Err(RestError::Refused { code: ANSWERED, .. }) => Ok(()),
            sent => sent,
        }
    }

    /// Posts a new message.
    pub async fn post(&mut self, rest: &Rest, message: Message) -> Result<(), RestError> {
        if self.deferred.is_none() && message.file.as_ref().is_some_and(|file| file.bytes.len() > SMALL) {
            self.defer(rest, Deferral::Message { private: message.private }).await?;
        }
        match self.deferred {
            None => return self.callback(rest, Callback::Message, new_body(message)).await,
            // A follow-up would only fill the deferred message in, so a private answer needs that gone.
            Some(Deferral::Message { private }) => {
                if private == message.private || self.original(rest, Method::DELETE, None).await.is_err() {
                    return self.original(rest, Method::PATCH, Some(&body(message))).await.map(drop);
                }
            }
            Some(Deferral::Update) => {}
        }
        let route = Route::WebhookFollowupMessages { application_id: self.application, token: &self.token };
        rest.send(Method::POST, route, Some(&new_body(message)), Instant::now() + LATER).await.map(drop)
    }

    /// Replaces the message whose button was pressed.
    pub async fn update(&self, rest: &Rest, message: Message) -> Result<(), RestError> {
        match self.deferred {
            None => self.callback(rest, Callback::Update, body(message)).await,
            Some(_) => self.original(rest, Method::PATCH, Some(&body(message))).await.map(drop),
        }
    }

    /// The message that the first answer made or updated.
    pub async fn original(
        &self,
        rest: &Rest,
        method: Method,
        body: Option<&Body>,
    ) -> Result<reqwest::Response, RestError> {
        let route = Route::WebhookOriginalInteractionResponse { application_id: self.application, token: &self.token };
        rest.send(method, route, body, Instant::now() + LATER).await
    }
}

fn new_body(message: Message) -> Body {
    let private = message.private;
    let mut body = body(message);
    if private {
        body.json["flags"] = MessageFlags::EPHEMERAL.bits().into();
    }
    body
}

/// The whole state every time: an edit inherits neither the files that it omits nor the ban on pings.
pub(super) fn body(message: Message) -> Body {
    let message = message.fitted();
    let colour = match message.tone {
        Tone::Plain => 0x16_7a52,
        Tone::Won => 0xf0_c254,
        Tone::Lost => 0xcc_2030,
        Tone::Even => 0x99_aab5,
    };
    let fields = message.fields.into_iter().map(|field| (field.name, field.text, false));
    let embed = CreateEmbed::new().description(message.text).colour(colour).fields(fields);
    let embed = message.title.into_iter().fold(embed, CreateEmbed::title);
    let embed = message.footer.map(CreateEmbedFooter::new).into_iter().fold(embed, CreateEmbed::footer);
    let embed = message.picture.iter().map(|picture| picture.name).fold(embed, CreateEmbed::attachment);
    let rows = message.buttons.chunks(limits::BUTTONS_PER_ROW).map(|row| {
        let buttons = row.iter().map(|button| {
            CreateButton::new(button.action.to_string()).label(&button.label).style(match button.emphasis {
                Emphasis::Main => ButtonStyle::Primary,
                Emphasis::Quiet => ButtonStyle::Secondary,
                Emphasis::Danger => ButtonStyle::Danger,
            })
        });
        CreateActionRow::Buttons(buttons.collect())
    });
    let files: Vec<_> = message.picture.into_iter().chain(message.file).collect();
    let attachments = files
        .iter()
        .enumerate()
        .map(|(id, file)| json!({ "id": id.to_string(), "filename": file.name, "description": file.alt }));
    let json = json!({
        "embeds": [embed],
        "components": rows.collect::<Vec<_>>(),
        "attachments": attachments.collect::<Vec<_>>(),
        "allowed_mentions": { "parse": [] },
    });
    Body { json, files: files.into_iter().map(|file| (file.name, file.bytes.into())).collect() }
}
