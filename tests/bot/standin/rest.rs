use std::io::Write;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{Discord, TOKEN, limits, next_id, player, setup};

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
    /// A block of so many seconds.
    Cloudflare(u64),
    InvalidForm,
}

impl Trouble {
    async fn answer(self, discord: &Discord) -> Response {
        match self {
            Self::Status(status, code) => refuse(status, code),
            Self::RateLimit(seconds) => {
                (StatusCode::TOO_MANY_REQUESTS, Json(json!({"retry_after": seconds}))).into_response()
            }
            Self::Silence => {
                let end = discord.state().end_of_silence.clone();
                end.cancelled().await;
                refuse(504, 0)
            }
            Self::Cloudflare(seconds) => {
                (StatusCode::TOO_MANY_REQUESTS, [("retry-after", seconds.to_string())], "<html>").into_response()
            }
            Self::InvalidForm => {
                let errors = json!({"3": {"options": {"0": {"name": {"_errors": [{"message": "Too long"}]}}}}});
                let body = json!({"code": 50035, "message": "Invalid Form Body", "errors": errors});
                (StatusCode::BAD_REQUEST, Json(body)).into_response()
            }
        }
    }
}

pub fn refuse(status: u16, code: u64) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(json!({"code": code, "message": "refused"}))).into_response()
}

async fn read(request: Request) -> Option<(Value, Vec<(String, Bytes)>)> {
    if !request.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"multipart")) {
        return Some((
            serde_json::from_slice(&Bytes::from_request(request, &()).await.ok()?).unwrap_or_default(),
            Vec::new(),
        ));
    }
    let mut form = Multipart::from_request(request, &()).await.ok()?;
    let mut json = Value::Null;
    let mut files = Vec::new();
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
pub fn record(operation: &str, json: &Value) {
    if let Ok(path) = std::env::var("STANDIN_RECORD") {
        let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{}\n", json!({"operation": operation, "body": json})).as_bytes()).unwrap();
    }
}

pub async fn handle(State(discord): State<Discord>, request: Request) -> Response {
    let method = request.method().to_string();
    let path = request.uri().path().to_owned();
    let authorized = request.headers().get("authorization").is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let Some((json, files)) = read(request).await else { return refuse(400, 50035) };
    let call = Call { route: "", json, files, message: 0, at: Instant::now() };
    let outcome = match parts(&path)[..] {
        ["attachments", _] if authorized => Err("the token went to the file host".into()),
        ["attachments", name] => Ok(download(&discord, name).await),
        ["gateway" | "applications" | "channels", ..] if !authorized => Ok(refuse(401, 0)),
        ["gateway" | "applications", ..] => {
            let trouble = discord.state().setup_troubles.pop_front_if(|trouble| trouble.0 == method);
            match trouble {
                Some((_, trouble)) => Ok(trouble.answer(&discord).await),
                None => setup::route(&discord, &method, &parts(&path), &call.json),
            }
        }
        _ => deliver(&discord, &method, &path, call).await,
    };
    outcome.unwrap_or_else(|violation| {
        discord.state().violations.push(format!("{method} {path}: {violation}"));
        refuse(400, 50035)
    })
}

fn parts(path: &str) -> Vec<&str> {
    path.strip_prefix("/api/v10").unwrap_or(path).split('/').skip(1).collect()
}

async fn download(discord: &Discord, name: &str) -> Response {
    if name == "cut-off" {
        let chunks = [Ok(Bytes::from("1 4 10 6")), Err(std::io::Error::other("cut"))];
        return Body::from_stream(futures_util::stream::iter(chunks)).into_response();
    }
    if name == "late" {
        discord.state().late_downloads += 1;
        while !discord.state().files.contains_key("late") {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    }
    match discord.state().files.get(name) {
        Some(file) => file.clone().into_response(),
        None => (StatusCode::NOT_FOUND, "4 0 4 4").into_response(),
    }
}

/// Takes a request about a message over the network.
async fn deliver(discord: &Discord, method: &str, path: &str, call: Call) -> Result<Response, String> {
    let (trouble, journey) = {
        let mut state = discord.state();
        state.requests += 1;
        let bytes = call.files.iter().map(|file| file.1.len()).sum();
        (state.troubles.pop_front(), state.network.as_mut().map(|network| network.send(bytes)))
    };
    if let Some(trouble) = trouble {
        return Ok(trouble.answer(discord).await);
    }
    let Some(journey) = journey else { return route(discord, method, &parts(path), call) };
    let discord = discord.clone();
    let method = method.to_owned();
    let path = path.to_owned();
    discord.state().under_way += 1;
    // A task of its own, as a request arrives even if its sender has given up.
    let travelling = tokio::spawn(async move {
        tokio::time::sleep(journey.there).await;
        let outcome = if journey.fails { Ok(refuse(500, 0)) } else { route(&discord, &method, &parts(&path), call) };
        tokio::time::sleep(journey.back).await;
        discord.state().under_way -= 1;
        outcome.map(|response| if journey.answer_is_lost { refuse(502, 0) } else { response })
    });
    travelling.await.unwrap()
}

fn route(discord: &Discord, method: &str, parts: &[&str], mut call: Call) -> Result<Response, String> {
    let mut state = discord.state();
    call.at = Instant::now();
    let (token, operation) = match (method, parts) {
        ("PATCH", ["channels", _, "messages", id]) => {
            state.last_second.retain(|at| at.elapsed() < Duration::from_secs(1));
            if state.last_second.len() == 50 {
                state.over_the_global_limit += 1;
                let body = json!({"retry_after": 1.0, "global": true});
                return Ok((StatusCode::TOO_MANY_REQUESTS, Json(body)).into_response());
            }
            state.last_second.push_back(call.at);
            record("update_message", &call.json);
            limits::message(&call.json, &call.files)?;
            call.message = id.parse().map_err(|_| "not an id")?;
            state.edits.push((call.message, call.clone()));
            state.shown.insert(call.message, call.clone());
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
    let has_network = state.network.is_some();
    let pending = state.interactions.get_mut(*token).ok_or("no such token")?;
    call.route = match (parts[0], method) {
        ("interactions", _) if pending.answered => {
            // An acknowledgement may rightly follow an answer whose fate the bot does not know.
            if !matches!(call.json["type"].as_u64(), Some(5 | 6)) && call.files.is_empty() {
                state.violations.push("a second answer".into());
            }
            return Ok(refuse(400, 40060));
        }
        ("interactions", _) if call.at > pending.expires => return Ok(refuse(404, 10062)),
        ("interactions", _) => "callback",
        _ if !pending.answered => return Ok(refuse(404, 10015)),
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
    pending.answered = true;
    call.message = pending.message;
    let empty = matches!(call.route, "callback" | "delete");
    let message = pending.message;
    let calls = pending.calls.clone();
    if has_network && (call.route == "edit" || matches!(call.json["type"].as_u64(), Some(4 | 7))) {
        state.shown.insert(message, call.clone());
    }
    calls.send(call).ok();
    Ok(if empty { StatusCode::NO_CONTENT.into_response() } else { Json(player::message(message, "")).into_response() })
}
