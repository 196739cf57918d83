use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::unbounded_channel;
use tokio::time::Instant;

use super::{Discord, Socket, TOKEN};

pub fn dispatch(name: &str, data: &Value) -> Message {
    static SEQUENCE: AtomicU64 = AtomicU64::new(1);
    format!(r#"{{"op":0,"s":{},"t":"{name}","d":{data}}}"#, SEQUENCE.fetch_add(1, Ordering::Relaxed)).into()
}

pub async fn upgrade(State(discord): State<Discord>, socket: WebSocketUpgrade) -> Response {
    let stalls = discord.state().stalled_upgrades;
    if stalls > 0 {
        discord.state().stalled_upgrades = stalls - 1;
        std::future::pending::<()>().await;
    }
    socket.on_upgrade(async |socket| serve(discord, socket).await.unwrap_or(()))
}

async fn serve(discord: Discord, mut socket: WebSocket) -> Option<()> {
    let (frames, mut outgoing) = unbounded_channel();
    socket.send(json!({"op": 10, "d": {"heartbeat_interval": 41250}}).to_string().into()).await.ok()?;
    loop {
        let text = tokio::select! {
            frame = outgoing.recv() => {
                socket.send(frame??).await.ok()?;
                continue;
            }
            frame = socket.recv() => frame?.ok()?.into_text().ok()?,
        };
        let frame: Value = serde_json::from_str(&text).ok()?;
        let op = frame["op"].as_u64()?;
        let login = &frame["d"];
        let send = |frame: Message| frames.send(Some(frame)).ok();
        if op == 1 {
            if !login.is_u64() {
                discord.state().violations.push("a heartbeat without a sequence number".into());
            }
            send(json!({"op": 11}).to_string().into());
            continue;
        }
        if ![2, 6].contains(&op) {
            continue;
        }
        discord.state().logins.push((op, Instant::now()));
        while discord.state().holds_ready_back {
            tokio::time::sleep(std::time::Duration::from_millis(5)).await;
        }
        let mut state = discord.state();
        let has_wrong_token = !login["token"].as_str()?.ends_with(TOKEN);
        if let Some(code) = state.close_on_login.or(has_wrong_token.then_some(4004)) {
            send(Message::Close(Some(CloseFrame { code, reason: "".into() })));
            continue;
        }
        let shard: [u64; 2] = if op == 2 {
            if login["intents"] != 0 {
                state.violations.push(format!("intents {}", login["intents"]));
            }
            send(dispatch(
                "READY",
                &json!({
                    "v": 10, "user": {"id": "900", "username": "dealer", "bot": true}, "guilds": [], "application": {"id": "900", "flags": 0},
                    "session_id": login["shard"].to_string(), "resume_gateway_url": discord.url.replace("http", "ws"),
                }),
            ));
            serde_json::from_value(login["shard"].clone()).ok()?
        } else {
            for missed in state.replay.drain(..) {
                send(dispatch("INTERACTION_CREATE", &missed));
            }
            send(dispatch("RESUMED", &json!({})));
            serde_json::from_str(login["session_id"].as_str()?).ok()?
        };
        state.sockets.push(Socket { shard, frames: frames.clone() });
    }
}
