//! What Discord refuses, and the one thing that this bot must never do: ping.

use std::collections::HashSet;

use axum::body::Bytes;
use serde_json::{Value, json};

use super::codes::*;

type Checked = Result<(), String>;

fn check(holds: bool, what: &str) -> Checked {
    if holds { Ok(()) } else { Err(what.into()) }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn letters(text: &Value, most: usize) -> Result<usize, String> {
    let count = text.as_str().map_or(0, |text| text.encode_utf16().count());
    check(count <= most && (text.is_null() || count > 0), &format!("{count} letters, where 1 to {most} fit: {text}"))
        .map(|()| count)
}

pub fn callback(interaction: u64, body: &Value, files: &[(String, Bytes)]) -> Checked {
    let data = &body["data"];
    match (body["type"].as_u64(), interaction) {
        (Some(NEW_MESSAGE), COMMAND | PRESS | FORM) | (Some(UPDATE), PRESS | FORM) => message(data, files),
        (Some(DEFERRED_MESSAGE), COMMAND | PRESS | FORM) | (Some(DEFERRED_UPDATE), PRESS | FORM) => Ok(()),
        (Some(SUGGESTIONS), AUTOCOMPLETE) => {
            check(items(&data["choices"]).len() <= 25, "too many choices")?;
            items(&data["choices"])
                .iter()
                .try_for_each(|choice| letters(&choice["name"], 100).and(letters(&choice["value"], 100)).map(drop))
        }
        (Some(MODAL), COMMAND | PRESS) => {
            letters(&data["title"], 45)?;
            check((1..=5).contains(&items(&data["components"]).len()), "a modal has 1 to 5 inputs")?;
            items(&data["components"]).iter().try_for_each(|row| letters(&row["components"][0]["label"], 45).map(drop))
        }
        _ => Err(format!("callback {} to interaction {interaction}", body["type"])),
    }
}

/// The largest file, unless an interaction says that its server allows more.
pub const USUAL_UPLOAD_LIMIT: u64 = 10 << 20;

pub fn file_sizes(files: &[(String, Bytes)], upload_limit: u64) -> Checked {
    check(files.iter().all(|file| file.1.len() as u64 <= upload_limit), "a file over the upload limit")
}

pub fn message(data: &Value, files: &[(String, Bytes)]) -> Checked {
    let known = ["content", "embeds", "components", "attachments", "allowed_mentions", "flags"];
    check(data.as_object().ok_or("no message")?.keys().all(|key| known.contains(&key.as_str())), "an unknown key")?;
    check(data["allowed_mentions"]["parse"] == json!([]), "it may ping")?;
    let mut total = 0;
    for embed in items(&data["embeds"]) {
        total += letters(&embed["title"], 256)?
            + letters(&embed["description"], 4096)?
            + letters(&embed["footer"]["text"], 2048)?;
        check(items(&embed["fields"]).len() <= 25, "too many fields")?;
        for field in items(&embed["fields"]) {
            total += letters(&field["name"], 256)? + letters(&field["value"], 1024)?;
        }
        let picture = embed["image"]["url"].as_str().and_then(|url| url.strip_prefix("attachment://"));
        check(picture.is_none_or(|name| files.iter().any(|file| file.0 == name)), "no such picture")?;
    }
    check(total <= 6000 && total + files.len() + letters(&data["content"], 2000)? > 0, "empty, or over 6000 letters")?;
    check(items(&data["attachments"]).len() == files.len(), "attachments and files differ in number")?;
    items(&data["attachments"]).iter().try_for_each(|file| letters(&file["description"], 1024).map(drop))?;
    let mut ids = HashSet::new();
    check(items(&data["components"]).len() <= 5, "too many rows")?;
    for row in items(&data["components"]) {
        check((1..=5).contains(&items(&row["components"]).len()), "a row has 1 to 5 buttons")?;
        for button in items(&row["components"]) {
            let options = items(&button["options"]);
            check(options.len() <= 25, "a menu has at most 25 options")?;
            options.iter().try_for_each(|option| letters(&option["label"], 100).map(drop))?;
            letters(&button[if options.is_empty() { "label" } else { "placeholder" }], 80)
                .and(letters(&button["custom_id"], 100))?;
            check(ids.insert(button["custom_id"].as_str()), "a repeated custom_id")?;
        }
    }
    Ok(())
}

/// Or one of its options.
pub fn command(command: &Value) -> Checked {
    let names = [&command["name"], &command["name_localizations"]["ko"]];
    check(names.iter().all(|name| letters(name, 32).is_ok_and(|count| count > 0)), "a name is missing or too long")?;
    if command["type"] == 3 && command["required"].is_null() {
        return check(command["description"].as_str().is_none_or(str::is_empty), "a menu entry has no description");
    }
    let legal = |name: &&Value| {
        name.as_str().unwrap().chars().all(|c| c.is_alphanumeric() && !c.is_uppercase() || "-_".contains(c))
    };
    check(names.iter().all(legal), &format!("an illegal name: {names:?}"))?;
    for about in [&command["description"], &command["description_localizations"]["ko"]] {
        check(letters(about, 100)? > 0, "no description")?;
    }
    let options = items(&command["options"]);
    check(
        options.len() <= 25 && options.is_sorted_by_key(|option| option["required"] != true),
        "required options come first",
    )?;
    check(
        options.iter().map(|option| option["name_localizations"]["ko"].as_str()).collect::<HashSet<_>>().len()
            == options.len(),
        "a repeated name",
    )?;
    check(command["autocomplete"] != true || items(&command["choices"]).is_empty(), "choices exclude autocomplete")?;
    options.iter().try_for_each(self::command)
}
