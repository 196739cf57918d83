//! Where every HTTP request arrives, and is sent on to its route.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::call::Payload;
use super::codes::INVALID_FORM;
use super::network::Network;
use super::trouble::{Trouble, refuse};
use super::{Discord, TOKEN, messages, setup};

/// A request that Discord would refuse as malformed is kept as a violation, which fails the test.
pub async fn handle(State(discord): State<Discord>, request: Request) -> Response {
    let method = request.method().to_string();
    let path = request.uri().path().to_owned();
    let authorized = request.headers().get("authorization").is_some_and(|given| *given == format!("Bot {TOKEN}"));
    let Some(payload) = Payload::read(request).await else { return refuse(400, INVALID_FORM) };
    let outcome = match parts(&path)[..] {
        ["attachments", _] if authorized => Err("the token went to the file host".into()),
        ["attachments", name] => Ok(download(&discord, name).await),
        ["gateway" | "applications" | "channels", ..] if !authorized => Ok(refuse(401, 0)),
        ["gateway" | "applications", ..] => {
            let trouble = discord.state().setup_troubles.pop_front_if(|trouble| trouble.0 == method);
            match trouble {
                Some((_, trouble)) => Ok(trouble.answer(&discord).await),
                None => setup::route(&discord, &method, &parts(&path), &payload.json),
            }
        }
        _ => deliver(&discord, &method, &path, payload).await,
    };
    outcome.unwrap_or_else(|violation| {
        discord.state().violations.push(format!("{method} {path}: {violation}"));
        refuse(400, INVALID_FORM)
    })
}

fn parts(path: &str) -> Vec<&str> {
    path.strip_prefix("/api/v10").unwrap_or(path).split('/').skip(1).collect()
}

/// The file host. The file `cut-off` ends early, and `late` waits until a test attaches it.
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
        // The error page reads as a card list, so a bot that ignored the status would play it.
        None => (StatusCode::NOT_FOUND, "4 0 4 4").into_response(),
    }
}

/// Carries a request about a message to its route, through any trouble and the simulated network.
async fn deliver(discord: &Discord, method: &str, path: &str, payload: Payload) -> Result<Response, String> {
    let (trouble, journey) = {
        let mut state = discord.state();
        state.requests += 1;
        if state.hangs_uploads && !payload.files.is_empty() {
            state.hung_uploads += 1;
            state.troubles.push_front(Trouble::Silence);
        }
        if state.refuses_deletes && method == "DELETE" {
            state.troubles.push_front(Trouble::RateLimit(600.0));
        }
        (state.troubles.pop_front(), state.network.as_mut().map(Network::journey))
    };
    if let Some(trouble) = trouble {
        return Ok(trouble.answer(discord).await);
    }
    let Some(journey) = journey else { return messages::route(discord, method, &parts(path), payload) };
    let discord = discord.clone();
    let method = method.to_owned();
    let path = path.to_owned();
    discord.state().under_way += 1;
    // A task of its own, as a request arrives even if its sender has given up.
    let travelling = tokio::spawn(async move {
        upload(&discord, &payload).await;
        tokio::time::sleep(journey.there).await;
        let outcome =
            if journey.fails { Ok(refuse(500, 0)) } else { messages::route(&discord, &method, &parts(&path), payload) };
        tokio::time::sleep(journey.back).await;
        discord.state().under_way -= 1;
        outcome.map(|response| if journey.answer_is_lost { refuse(502, 0) } else { response })
    });
    travelling.await.unwrap()
}

/// Sends one packet after another, so that requests share the uplink as connections do.
async fn upload(discord: &Discord, payload: &Payload) {
    const HEADER_BYTES: usize = 300;
    const PACKET_BYTES: usize = 1_400;
    let file_bytes: usize = payload.files.iter().map(|file| file.1.len()).sum();
    let bytes = HEADER_BYTES + payload.json.to_string().len() + file_bytes;
    for sent in (0..bytes).step_by(PACKET_BYTES) {
        let passes_at = discord.state().network.as_mut().unwrap().queue_packet(PACKET_BYTES.min(bytes - sent));
        let Some(passes_at) = passes_at else { return };
        tokio::time::sleep_until(passes_at).await;
    }
}
