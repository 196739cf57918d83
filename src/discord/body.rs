//! The body of a request to Discord, and how a message becomes one.

use bytes::Bytes;
use reqwest::RequestBuilder;
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};
use serenity::all::{ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateEmbedFooter, MessageFlags};

use crate::view::{Button, Emphasis, Message, Tone, limits};

/// JSON, and the files that go with it. Copies share the files' bytes.
#[derive(Clone)]
pub(super) struct Body {
    pub json: Value,
    files: Vec<(&'static str, Bytes)>,
}

impl From<Value> for Body {
    fn from(json: Value) -> Self {
        Self { json, files: Vec::new() }
    }
}

/// The whole state goes out every time, as an edit inherits neither the files that it omits nor the ban on pings.
impl From<Message> for Body {
    fn from(message: Message) -> Self {
        let message = message.fitted();
        let mut embed = CreateEmbed::new().description(message.text).colour(colour(message.tone));
        embed = embed.fields(message.fields.into_iter().map(|field| (field.name, field.text, false)));
        if let Some(title) = message.title {
            embed = embed.title(title);
        }
        if let Some(footer) = message.footer {
            embed = embed.footer(CreateEmbedFooter::new(footer));
        }
        if let Some(picture) = &message.picture {
            embed = embed.attachment(picture.name);
        }
        let groups = message.buttons.chunk_by(|_, next| !next.starts_row);
        let rows: Vec<CreateActionRow> =
            groups.flat_map(|group| group.chunks(limits::BUTTONS_PER_ROW)).map(row).collect();

        let mut attachments = Vec::new();
        let mut files = Vec::new();
        for (id, file) in message.picture.into_iter().chain(message.file).enumerate() {
            attachments.push(json!({ "id": id.to_string(), "filename": file.name, "description": file.alt }));
            files.push((file.name, file.bytes.into()));
        }
        let json = json!({ "embeds": [embed], "components": rows, "attachments": attachments, "allowed_mentions": { "parse": [] } });
        Self { json, files }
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
    /// The body of a new message. Only a new one can be made private.
    pub fn for_new_message(&self, private: bool) -> Self {
        let mut body = self.clone();
        if private {
            body.json["flags"] = MessageFlags::EPHEMERAL.bits().into();
        }
        body
    }

    /// The body of a first answer of this type.
    pub fn in_callback(mut self, callback_type: u8) -> Self {
        let data = std::mem::replace(&mut self.json, json!({ "type": callback_type }));
        if !data.is_null() {
            self.json["data"] = data;
        }
        self
    }

    pub fn file_bytes(&self) -> usize {
        self.files.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    /// Puts the body into a request.
    pub fn fill(&self, request: RequestBuilder) -> reqwest::Result<RequestBuilder> {
        if self.files.is_empty() {
            return Ok(request.json(&self.json));
        }
        let mut form = Form::new().percent_encode_noop().text("payload_json", self.json.to_string());
        for (index, (name, bytes)) in self.files.iter().enumerate() {
            let media_type = if name.ends_with(".png") { "image/png" } else { "text/csv" };
            form = form
                .part(format!("files[{index}]"), Part::stream(bytes.clone()).file_name(*name).mime_str(media_type)?);
        }
        Ok(request.multipart(form))
    }
}
