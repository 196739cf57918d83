//! The body of a request to Discord, and how a message becomes one.

use reqwest::RequestBuilder;
use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateEmbedFooter, CreateSelectMenu, CreateSelectMenuKind,
    CreateSelectMenuOption, MessageFlags,
};

use super::rest_error::RestError;
use crate::view::{Button, Emphasis, File, Menu, MenuItem, Message, Tone};

/// What a request carries.
pub struct Body {
    json: Value,
    files: Vec<File>,
}

/// The types of an interaction's first answer, with Discord's number for each.
#[derive(Clone, Copy)]
pub enum Callback {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Autocomplete = 8,
    Modal = 9,
}

impl From<Value> for Body {
    fn from(json: Value) -> Self {
        Self { json, files: Vec::new() }
    }
}

impl Body {
    /// A new message. Discord lets a message be made private only when it is posted.
    pub fn post(message: Message) -> Self {
        let is_private = message.private;
        let mut body = Self::edit(message);
        if is_private {
            body.json["flags"] = json!(MessageFlags::EPHEMERAL);
        }
        body
    }

    /// All that a message is to show. Every field is sent, as an edit keeps the old files unless it lists the new ones.
    pub fn edit(message: Message) -> Self {
        let message = message.fitted();
        let files: Vec<File> = message.files().cloned().collect();
        let describe = |(id, file): (usize, &File)| json!({ "id": id.to_string(), "filename": file.name, "description": file.alt });
        let json = json!({
            "components": message.menu.iter().map(menu_row).chain(message.button_rows().map(row)).collect::<Vec<_>>(),
            "embeds": [embed(message)],
            "attachments": files.iter().enumerate().map(describe).collect::<Value>(),
            "allowed_mentions": { "parse": [] },
        });
        Self { json, files }
    }

    /// Wraps the body as an interaction's first answer, of this type.
    pub fn in_callback(self, callback: Callback) -> Self {
        let mut json = json!({ "type": callback as u8 });
        if !self.json.is_null() {
            json["data"] = self.json;
        }
        Self { json, files: self.files }
    }

    /// The size of its files.
    pub fn file_bytes(&self) -> usize {
        self.files.iter().map(|file| file.bytes.len()).sum()
    }

    /// Puts the body into a request.
    pub fn fill(&self, request: RequestBuilder) -> Result<RequestBuilder, RestError> {
        if self.files.is_empty() {
            return Ok(request.json(&self.json));
        }
        let mut form = Form::new().percent_encode_noop().text("payload_json", self.json.to_string());
        for (id, file) in self.files.iter().enumerate() {
            let media_type = if file.name.ends_with(".png") { "image/png" } else { "text/csv" };
            let part = Part::stream(file.bytes.clone()).file_name(file.name).mime_str(media_type)?;
            form = form.part(format!("files[{id}]"), part);
        }
        Ok(request.multipart(form))
    }
}

fn embed(message: Message) -> CreateEmbed {
    let mut embed = CreateEmbed::new().description(message.text).colour(colour(message.tone));
    let inline = false;
    embed = embed.fields(message.fields.into_iter().map(|field| (field.name, field.text, inline)));
    if let Some(title) = message.title {
        embed = embed.title(title);
    }
    if let Some(footer) = message.footer {
        embed = embed.footer(CreateEmbedFooter::new(footer));
    }
    if let Some(picture) = message.picture {
        embed = embed.attachment(picture.name);
    }
    embed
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

fn menu_row(menu: &Menu) -> CreateActionRow {
    let option = |item: &MenuItem| {
        CreateSelectMenuOption::new(&item.label, item.number.to_string()).default_selection(item.is_chosen)
    };
    let options = menu.items.iter().map(option).collect();
    let select = CreateSelectMenu::new(menu.action.to_string(), CreateSelectMenuKind::String { options });
    CreateActionRow::SelectMenu(select.placeholder(&menu.prompt).min_values(1).max_values(menu.most as u8))
}
