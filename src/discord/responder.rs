//! Answering one interaction.

use std::time::Duration;

use reqwest::{Method, Response};
use serde_json::{Value, json};
use serenity::all::{
    ApplicationId, ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateEmbedFooter, InteractionId,
    MessageFlags,
};
use serenity::http::Route;
use tokio::time::Instant;

use super::custom_id;
use super::rest::{ANSWERED, Body, Rest, RestError};
use crate::view::{Emphasis, Message, Tone};

/// Discord's wait for a first answer.
pub(super) const FIRST_ANSWER: Duration = Duration::from_secs(3);
/// How long later requests are retried.
pub(super) const LATER: Duration = Duration::from_secs(20);
/// Work that takes longer than this is deferred.
const QUICK: Duration = Duration::from_millis(400);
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

/// It has no `Debug`: the token must stay out of the log.
#[derive(Clone)]
pub(super) struct Responder {
    pub application: ApplicationId,
    pub id: InteractionId,
    pub token: String,
    pub received: Instant,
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

    /// As a new message, or in place of the one whose button was pressed.
    pub async fn answer(&self, rest: &Rest, kind: Callback, message: Message) -> Result<(), RestError> {
        self.callback(rest, kind, if kind == Callback::Message { new_body(message) } else { body(message) }).await
    }

    /// Answers with what `work` gives, and defers first if that is slow or large. A refusal stays private either way.
    /// Work that gives `None` is someone else's to answer.
    pub async fn answer_slowly(
        &self,
        rest: &Rest,
        kind: Callback,
        work: impl Future<Output = Option<Result<Message, Box<Message>>>>,
    ) -> Result<(), RestError> {
        let mut work = std::pin::pin!(work);
        let early = match tokio::time::timeout_at(self.received + QUICK, &mut work).await {
            Ok(None) => return Ok(()),
            Ok(Some(Err(refusal))) => return self.answer(rest, Callback::Message, *refusal).await,
            Ok(Some(Ok(message))) if message.file.as_ref().is_none_or(|file| file.bytes.len() <= SMALL) => {
                return self.answer(rest, kind, message).await;
            }
            Ok(large) => large,
            Err(_) => None,
        };
        let deferred = if kind == Callback::Update { Callback::DeferredUpdate } else { Callback::DeferredMessage };
        match self.callback(rest, deferred, Value::Null.into()).await {
            // Another process deferred first, but the work may be this one's to report.
            Err(RestError::Refused { code: ANSWERED, .. }) if kind == Callback::Update => {}
            sent => sent?,
        }
        match if early.is_some() { early } else { work.await } {
            None => Ok(()),
            Some(Ok(message)) => self.original(rest, Method::PATCH, Some(&body(message))).await.map(drop),
            Some(Err(refusal)) => {
                // The deferred message is public for good, and a follow-up would only fill it in.
                if deferred == Callback::DeferredMessage && self.original(rest, Method::DELETE, None).await.is_err() {
                    return self.original(rest, Method::PATCH, Some(&body(*refusal))).await.map(drop);
                }
                let route = Route::WebhookFollowupMessages { application_id: self.application, token: &self.token };
                rest.send(Method::POST, route, Some(&new_body(*refusal)), Instant::now() + LATER).await.map(drop)
            }
        }
    }

    /// The message that the first answer made or updated.
    pub async fn original(&self, rest: &Rest, method: Method, body: Option<&Body>) -> Result<Response, RestError> {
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
    let colour = match message.tone {
        Tone::Plain => 0x16_7a52,
        Tone::Won => 0xf0_c254,
        Tone::Lost => 0xcc_2030,
        Tone::Even => 0x99_aab5,
    };
    let fields = message.fields.into_iter().map(|(name, value)| (name, value, false));
    let embed = CreateEmbed::new().description(message.text).colour(colour).fields(fields);
    let embed = message.title.into_iter().fold(embed, CreateEmbed::title);
    let embed = message.footer.map(CreateEmbedFooter::new).into_iter().fold(embed, CreateEmbed::footer);
    let embed = message.picture.iter().map(|picture| picture.name).fold(embed, CreateEmbed::attachment);
    let rows = message.rows.into_iter().map(|row| {
        let buttons = row.into_iter().map(|button| {
            CreateButton::new(custom_id::write(button.press)).label(button.label).style(match button.emphasis {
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
