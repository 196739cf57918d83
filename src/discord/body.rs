//! The body of a request to Discord, and how a message becomes one.

use std::sync::Arc;

use bytes::Bytes;
use reqwest::RequestBuilder;
use reqwest::multipart::{Form, Part};
use serde::Serialize;
use serde_json::Value;
use serenity::all::{ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateEmbedFooter, MessageFlags};

use super::rest_error::RestError;
use crate::view::{Button, Emphasis, Message, Tone};

/// What a request carries. Copies share the content, so they cost nothing.
#[derive(Clone)]
pub(super) struct Body {
    content: Arc<Content>,
    private: bool,
    /// Set if the body is an interaction's first answer.
    callback: Option<Callback>,
}

/// The types of an interaction's first answer, with Discord's number for each.
#[derive(Clone, Copy)]
pub(super) enum Callback {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Autocomplete = 8,
    Modal = 9,
}

enum Content {
    Message(Box<MessageFields>),
    Json(Value),
}

/// Every field is sent every time, because an edit drops the attachments that it omits and resets `allowed_mentions`.
#[derive(Serialize)]
struct MessageFields {
    embeds: [CreateEmbed; 1],
    components: Vec<CreateActionRow>,
    attachments: Vec<Attachment>,
    allowed_mentions: NoMentions,
}

#[derive(Serialize)]
struct Attachment {
    /// Its number among the request's files.
    id: String,
    filename: &'static str,
    description: String,
    #[serde(skip)]
    bytes: Bytes,
}

/// An `allowed_mentions` that pings no one.
#[derive(Default, Serialize)]
struct NoMentions {
    parse: [String; 0],
}

/// The forms that a body's JSON takes.
#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Plain(&'a Value),
    Message {
        #[serde(flatten)]
        fields: &'a MessageFields,
        #[serde(skip_serializing_if = "Option::is_none")]
        flags: Option<MessageFlags>,
    },
    Callback {
        r#type: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        data: Option<Box<Self>>,
    },
}

impl From<Value> for Body {
    fn from(json: Value) -> Self {
        Self::new(Content::Json(json))
    }
}

impl From<Message> for Body {
    fn from(message: Message) -> Self {
        let message = message.fitted();
        let components = message.button_rows().map(row).collect();
        let mut embed = CreateEmbed::new().description(message.text).colour(colour(message.tone));
        let inline = false;
        embed = embed.fields(message.fields.into_iter().map(|field| (field.name, field.text, inline)));
        if let Some(title) = message.title {
            embed = embed.title(title);
        }
        if let Some(footer) = message.footer {
            embed = embed.footer(CreateEmbedFooter::new(footer));
        }
        if let Some(picture) = &message.picture {
            embed = embed.attachment(picture.name);
        }

        let mut attachments = Vec::new();
        for file in message.picture.into_iter().chain(message.file) {
            let id = attachments.len().to_string();
            attachments.push(Attachment { id, filename: file.name, description: file.alt, bytes: file.bytes.into() });
        }
        let fields =
            MessageFields { embeds: [embed], components, attachments, allowed_mentions: NoMentions::default() };
        Self::new(Content::Message(Box::new(fields)))
    }
}

const fn colour(tone: Tone) -> u32 {
    match tone {
        Tone::Plain => 0x16_7a52,
        Tone::Won => 0xf0_c254,
        Tone::Lost => 0xcc_2030,
        Tone::Even => 0x99_aab5,
    }
}

fn row(buttons: &[Button]) -> CreateActionRow {
    let buttons = buttons.iter().map(|button| {
        let style = match button.emphasis {
            Emphasis::Main => ButtonStyle::Primary,
            Emphasis::Quiet => ButtonStyle::Secondary,
            Emphasis::Danger => ButtonStyle::Danger,
        };
        CreateButton::new(button.action.to_string()).label(&button.label).style(style).disabled(!button.is_enabled)
    });
    CreateActionRow::Buttons(buttons.collect())
}

impl Body {
    fn new(content: Content) -> Self {
        Self { content: Arc::new(content), private: false, callback: None }
    }

    /// This body, for posting as a new message. Discord lets a message be made private only when it is posted.
    pub fn for_new_message(&self, private: bool) -> Self {
        Self { private, ..self.clone() }
    }

    /// Wraps the body as an interaction's first answer, of this type.
    pub fn in_callback(self, callback: Callback) -> Self {
        Self { callback: Some(callback), ..self }
    }

    /// The size of its files.
    pub fn file_bytes(&self) -> usize {
        self.attachments().iter().map(|attachment| attachment.bytes.len()).sum()
    }

    /// Puts the body into a request.
    pub fn fill(&self, request: RequestBuilder) -> Result<RequestBuilder, RestError> {
        if self.attachments().is_empty() {
            return Ok(request.json(&self.json()));
        }
        let json = serde_json::to_string(&self.json())?;
        let mut form = Form::new().percent_encode_noop().text("payload_json", json);
        for Attachment { id, filename, bytes, .. } in self.attachments() {
            let media_type = if filename.ends_with(".png") { "image/png" } else { "text/csv" };
            let part = Part::stream(bytes.clone()).file_name(*filename).mime_str(media_type)?;
            form = form.part(format!("files[{id}]"), part);
        }
        Ok(request.multipart(form))
    }

    fn attachments(&self) -> &[Attachment] {
        match &*self.content {
            Content::Message(fields) => &fields.attachments,
            Content::Json(_) => &[],
        }
    }

    fn json(&self) -> Json<'_> {
        let json = match &*self.content {
            Content::Message(fields) => {
                Json::Message { fields, flags: self.private.then_some(MessageFlags::EPHEMERAL) }
            }
            Content::Json(value) => Json::Plain(value),
        };
        let Some(callback) = self.callback else { return json };
        let data = match json {
            Json::Plain(Value::Null) => None,
            json => Some(Box::new(json)),
        };
        Json::Callback { r#type: callback as u8, data }
    }
}
