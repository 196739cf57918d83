//! The texts and the file of the message on which "Simulate cards" was chosen.

use serde_json::Value;
use serenity::all::{Attachment, Embed, Message};
use tracing::debug;

use super::simulate_job::Source;
use crate::discord::delivery::rest::Rest;
use crate::input::list;
use crate::view::Problem;

/// Discord's number for the component that shows text.
const TEXT_DISPLAY: u8 = 10;

/// Where the message may hold cards.
pub async fn source(rest: &Rest, message: &Message) -> Result<Source, Problem> {
    let mut texts = texts_of(&message.content, &message.embeds);
    let mut files: Vec<&Attachment> = message.attachments.iter().collect();
    // A forward has no text or files of its own, only a copy of the original.
    for forwarded in &message.message_snapshots {
        texts.extend(texts_of(&forwarded.content, &forwarded.embeds));
        files.extend(&forwarded.attachments);
    }
    let file = files.into_iter().find(|file| !is_media(file));
    if file.is_none() && texts.iter().all(String::is_empty) {
        texts = component_texts(rest, message).await?;
    }
    Ok(Source::Lists { texts, file: file.cloned().map(Box::new) })
}

/// The parts of a message that may hold card lists, in the order in which they are tried.
fn texts_of(content: &str, embeds: &[Embed]) -> Vec<String> {
    let mut texts = vec![content.to_owned()];
    for embed in embeds {
        texts.extend(embed.description.clone());
        texts.extend(list::texts_of_fields(embed.fields.iter().map(|field| field.value.clone()).collect()));
        texts.extend(embed.title.clone());
    }
    texts
}

/// The texts of a message that is made of components (Components V2): all together, and then each alone.
///
/// Serenity drops those components from the event, so the message is fetched. Discord then shows them only to an
/// application that may read the message's content.
async fn component_texts(rest: &Rest, message: &Message) -> Result<Vec<String>, Problem> {
    let mut texts = Vec::new();
    match rest.get::<Value>(&format!("/channels/{}/messages/{}", message.channel_id, message.id)).await {
        Ok(fetched) => collect_texts(&fetched, &mut texts),
        Err(error) => debug!("a message could not be fetched: {error}"),
    }
    if texts.is_empty() {
        return Err(Problem::NoTextInMessage);
    }
    texts.insert(0, texts.join("\n"));
    Ok(texts)
}

/// Walks through a message, its forwards, and components inside components.
fn collect_texts(part: &Value, texts: &mut Vec<String>) {
    if part["type"] == TEXT_DISPLAY {
        texts.extend(part["content"].as_str().map(String::from));
    }
    let forwards = part["message_snapshots"].as_array().into_iter().flatten().map(|snapshot| &snapshot["message"]);
    for inner in part["components"].as_array().into_iter().flatten().chain(forwards) {
        collect_texts(inner, texts);
    }
}

fn is_media(file: &Attachment) -> bool {
    let kind = file.content_type.as_deref().unwrap_or_default();
    ["image/", "video/", "audio/"].iter().any(|media| kind.starts_with(media))
}
