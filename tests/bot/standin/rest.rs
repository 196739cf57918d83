use std::io::Write;
use std::time::Instant;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{Discord, TOKEN, limits, next_id, player};

#[derive(Clone, Debug)]
pub struct Call {
    /// `callback`, `edit`, `delete` or `follow-up`.
    pub route: &'static str,
    pub json: Value,
    pub files: Vec<(String, Bytes)>,
    pub message: u64,
    pub at: Instant,
}

#[derive(Clone, Copy, Debug)]
pub enum Trouble {
    /// With Discord's error code.
    Status(u16, u64),
    RateLimit(f64),
    Silence,
}

fn refuse(status: u16, code: u64) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(json!({"code": code, "message": "refused"}))).into_response()
}

async fn read(request: Request) -> Option<(Value, Vec<(String, Bytes)>)> {
    if !request.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"multipart")) {
        return Some((
            serde_json::from_slice(&Bytes::from_request(request, &()).await.ok()?).unwrap_or_default(),
            Vec::new(),
        ));
    }
    let (mut form, mut json, mut files) = (Multipart::from_request(request, &()).await.ok()?, Value::Null, Vec::new());
    while let Some(field) = form.next_field().await.ok()? {
        if field.name() == Some("payload_json") {
            json = serde_json::from_slice(&field.bytes().await.ok()?).unwrap();
        } else {
            assert_eq!(field.name(), Some(&*format!("files[{}]", files.len())));
            files.push((field.file_name()?.to_owned(), field.bytes().await.ok()?));
        }
    }
    Some((json, files))
}

/// For the check against Discord's OpenAPI description.
fn record(operation: &str, json: &Value) {
    if let Ok(path) = std::env::var("STANDIN_RECORD") {
        let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{}\n", json!({"operation": operation, "body": json})).as_bytes()).unwrap();
    }
}

pub async fn handle(State(discord): State<Discord>, request: Request) -> Response {
    let (method, path) = (request.method().to_string(), request.uri().path().to_owned());
    let authorized = request.headers().get("authorization").is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let Some((json, files)) = read(request).await else { return refuse(400, 50035) };
    let parts: Vec<&str> = path.strip_prefix("/api/v10").unwrap_or(&path).split('/').skip(1).collect();
    let trouble = if matches!(parts[0], "interactions" | "webhooks" | "channels") {
        let mut state = discord.state();
        state.requests += 1;
        state.troubles.pop_front()
    } else {
        None
    };
    match trouble {
        Some(Trouble::Status(status, code)) => return refuse(status, code),
        Some(Trouble::RateLimit(seconds)) => {
            return (StatusCode::TOO_MANY_REQUESTS, Json(json!({"retry_after": seconds}))).into_response();
        }
        Some(Trouble::Silence) => return std::future::pending().await,
        None => {}
    }
    if path == "/attachments/late" {
        discord.state().late_downloads += 1;
        while !discord.state().files.contains_key("late") {
            tokio::time::sleep(std::time::Duration::from_millis(5)).await;
        }
    }
    let call = Call { route: "", json, files, message: 0, at: Instant::now() };
    route(&discord, &method, &parts, authorized, call).unwrap_or_else(|violation| {
        discord.state().violations.push(format!("{method} {path}: {violation}"));
        refuse(400, 50035)
    })
}

fn route(
    discord: &Discord,
    method: &str,
    parts: &[&str],
    authorized: bool,
    mut call: Call,
) -> Result<Response, String> {
    let mut state = discord.state();
    let url = state.gateway_url.clone().unwrap_or(discord.url.replace("http", "ws"));
    let (token, operation) = match (method, parts) {
        ("GET", ["gateway"]) if state.plain_lookup_fails => return Ok(refuse(500, 0)),
        ("GET", ["gateway"]) => return Ok(Json(json!({"url": url})).into_response()),
        ("GET", ["attachments", _]) if authorized => return Err("the token went to the file host".into()),
        ("GET", ["attachments", "cut-off"]) => {
            let chunks = [Ok(Bytes::from("1 4 10 6")), Err(std::io::Error::other("cut"))];
            return Ok(Body::from_stream(futures_util::stream::iter(chunks)).into_response());
        }
        ("GET", ["attachments", name]) => {
            return Ok(state
                .files
                .get(*name)
                .map_or((StatusCode::NOT_FOUND, "4 0 4 4".into()), |file| (StatusCode::OK, file.clone()))
                .into_response());
        }
        (_, ["gateway" | "applications" | "channels", ..]) if !authorized => return Ok(refuse(401, 0)),
        ("GET", ["gateway", "bot"]) => {
            let limit = json!({"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1});
            return Ok(Json(json!({"url": url, "shards": 1, "session_start_limit": limit})).into_response());
        }
        ("PUT", ["applications", "900", "commands"]) => {
            record("bulk_set_application_commands", &call.json);
            state.commands = call.json.as_array().ok_or("not a list")?.clone();
            state.registrations += 1;
            state.commands.iter().try_for_each(limits::command)?;
            return Ok(Json(json!([])).into_response());
        }
        ("PATCH", ["channels", _, "messages", id]) => {
            record("update_message", &call.json);
            limits::message(&call.json, &call.files)?;
            call.message = id.parse().map_err(|_| "not an id")?;
            state.edits.push((call.message, call.clone()));
            return Ok(Json(player::message(call.message, "")).into_response());
        }
        ("POST", ["interactions", _, token, "callback"]) => (token, "create_interaction_response"),
        ("POST", ["webhooks", "900", token]) => (token, "execute_webhook"),
        ("PATCH", ["webhooks", "900", token, "messages", "@original"]) => (token, "update_original_webhook_message"),
        ("GET" | "DELETE", ["webhooks", "900", token, "messages", "@original"]) => (token, ""),
        _ => return Err("no such route".into()),
    };
    if !operation.is_empty() {
        record(operation, &call.json);
    }
    let pending = state.interactions.get_mut(*token).ok_or("no such token")?;
    call.route = match (parts[0], method) {
        ("interactions", _) if pending.answered => {
            state.violations.push("a second answer".into());
            return Ok(refuse(400, 40060));
        }
        ("interactions", _) => "callback",
        _ if !pending.answered => return Err("not answered yet".into()),
        (_, "GET") => return Ok(Json(player::message(pending.message, "")).into_response()),
        (_, "DELETE") => "delete",
        (_, "PATCH") => "edit",
        _ => "follow-up",
    };
    match call.route {
        "callback" => limits::callback(pending.kind, &call.json, &call.files)?,
        "delete" => {}
        _ => limits::message(&call.json, &call.files)?,
    }
    if call.route == "callback" && matches!(call.json["type"].as_u64(), Some(4 | 5)) {
        pending.message = next_id();
    }
    (pending.answered, call.message) = (true, pending.message);
    let empty = matches!(call.route, "callback" | "delete");
    pending.calls.send(call).ok();
    Ok(if empty {
        StatusCode::NO_CONTENT.into_response()
    } else {
        Json(player::message(pending.message, "")).into_response()
    })
}
