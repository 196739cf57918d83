//! Reading an interaction that serenity could not.
//!
//! Serenity refuses a whole interaction for one odd field, such as a null in an avatar's decoration. So the fields that
//! the bot uses are copied into a new payload, with placeholders for the other fields that serenity requires.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use serenity::all::Interaction;

/// Discord's usual limit on an upload.
const DEFAULT_UPLOAD_LIMIT: u32 = 10 << 20;

/// Reads an interaction from its raw JSON. The error names the field that cannot be read.
pub fn read(raw: &Value) -> Result<Interaction, String> {
    let payload = interaction(raw);
    match raw["type"].as_u64() {
        Some(2) => parse(payload).map(Interaction::Command),
        Some(3) => parse(payload).map(Interaction::Component),
        Some(4) => parse(payload).map(Interaction::Autocomplete),
        Some(5) => parse(payload).map(Interaction::Modal),
        _ => Err("its field `type` is not a command, a button or a box".into()),
    }
}

fn parse<T: DeserializeOwned>(payload: Value) -> Result<T, String> {
    serde_path_to_error::deserialize(payload).map_err(|error| {
        // The reason may go on to quote a value, and values include the token and users' text.
        let reason = error.inner().to_string();
        format!("its field `{}` is not as expected: {}", error.path(), reason.split('"').next().unwrap_or_default())
    })
}

fn interaction(raw: &Value) -> Value {
    let mut plain = copy(raw, &["id", "application_id", "token", "guild_id", "channel_id"]);
    fill(&mut plain, json!({ "version": 1, "entitlements": [], "channel_id": raw["channel"]["id"] }));
    plain["locale"] = raw["locale"].as_str().unwrap_or_default().into();
    plain["attachment_size_limit"] =
        raw["attachment_size_limit"].as_u64().unwrap_or(DEFAULT_UPLOAD_LIMIT.into()).min(u32::MAX.into()).into();
    plain["data"] = data(&raw["data"], raw["type"] == 4);
    for (key, read) in [("user", user as fn(&Value) -> Value), ("member", member), ("message", message)] {
        if raw[key].is_object() {
            plain[key] = read(&raw[key]);
        }
    }
    plain
}

fn data(raw: &Value, is_autocomplete: bool) -> Value {
    let mut plain = copy(raw, &["name", "type", "target_id", "custom_id", "component_type", "components", "values"]);
    fill(&mut plain, json!({ "id": "1" }));
    // While one option is being typed, the others may hold anything.
    let options = raw["options"].as_array().into_iter().flatten();
    plain["options"] = options.filter(|option| !is_autocomplete || option["focused"] == true).cloned().collect();
    let resolved = &raw["resolved"];
    plain["resolved"] = json!({
        "users": by_id(&resolved["users"], user),
        "members": by_id(&resolved["members"], |raw| json!({ "nick": raw["nick"].as_str(), "roles": [] })),
        "attachments": by_id(&resolved["attachments"], attachment),
        "messages": by_id(&resolved["messages"], message),
    });
    plain
}

fn user(raw: &Value) -> Value {
    let username = raw["username"].as_str().unwrap_or_default();
    json!({ "id": raw["id"], "username": username, "global_name": raw["global_name"].as_str(), "bot": raw["bot"] == true })
}

fn member(raw: &Value) -> Value {
    let mut plain = copy(raw, &["permissions"]);
    fill(&mut plain, json!({ "user": user(&raw["user"]), "nick": raw["nick"].as_str() }));
    fill(&mut plain, json!({ "roles": [], "deaf": false, "mute": false, "flags": 0 }));
    plain
}

fn attachment(raw: &Value) -> Value {
    let size = raw["size"].as_u64().unwrap_or(0).min(u32::MAX.into());
    let content_type = raw["content_type"].as_str();
    json!({ "id": "1", "filename": "", "proxy_url": "", "url": raw["url"], "size": size, "content_type": content_type })
}

fn message(raw: &Value) -> Value {
    let mut plain = message_contents(raw);
    let snapshots =
        list(&raw["message_snapshots"], |snapshot| json!({ "message": message_contents(&snapshot["message"]) }));
    fill(&mut plain, json!({ "id": raw["id"], "flags": raw["flags"].as_u64(), "message_snapshots": snapshots }));
    fill(&mut plain, json!({ "channel_id": raw["channel_id"].as_str().unwrap_or("1") }));
    fill(
        &mut plain,
        json!({ "author": { "id": "1", "username": "" }, "tts": false, "mention_everyone": false, "pinned": false }),
    );
    plain
}

/// The fields that a message and a forwarded copy of a message both have.
fn message_contents(raw: &Value) -> Value {
    json!({
        "content": raw["content"].as_str().unwrap_or_default(),
        "attachments": list(&raw["attachments"], attachment),
        "embeds": list(&raw["embeds"], embed),
        "timestamp": "2015-01-01T00:00:00Z",
        "type": 0,
        "mentions": [],
        "mention_roles": [],
    })
}

fn embed(raw: &Value) -> Value {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let fields = list(&raw["fields"], |field| json!({ "name": text(&field["name"]), "value": text(&field["value"]) }));
    let footer = json!({ "text": text(&raw["footer"]["text"]) });
    json!({ "title": text(&raw["title"]), "description": text(&raw["description"]), "fields": fields, "footer": footer })
}

/// An object with those of the keys that have a value.
fn copy(raw: &Value, keys: &[&str]) -> Value {
    keys.iter().filter(|&&key| !raw[key].is_null()).map(|&key| (key, raw[key].clone())).collect()
}

/// Adds the entries that the object lacks.
fn fill(object: &mut Value, defaults: Value) {
    for (key, default) in defaults.as_object().into_iter().flatten() {
        if object[key].is_null() {
            object[key] = default.clone();
        }
    }
}

fn list(raw: &Value, plain: impl Fn(&Value) -> Value) -> Value {
    raw.as_array().into_iter().flatten().map(plain).collect()
}

fn by_id(raw: &Value, plain: impl Fn(&Value) -> Value) -> Map<String, Value> {
    raw.as_object().into_iter().flatten().map(|(id, item)| (id.clone(), plain(item))).collect()
}
