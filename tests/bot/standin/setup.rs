//! The routes that a bot calls when it starts.

use axum::Json;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::call::record;
use super::trouble::refuse;
use super::{Discord, limits};

const ENTRY_POINT: u8 = 4;

pub fn route(discord: &Discord, method: &str, parts: &[&str], body: &Value) -> Result<Response, String> {
    let mut state = discord.state();
    let answer = match (method, parts) {
        ("GET", ["gateway"] | ["gateway", "bot"]) => {
            let url = state.gateway_url.clone().unwrap_or(discord.url.replace("http", "ws"));
            let limit = json!({"total": 1000, "remaining": 1000 - state.logins_used, "reset_after": 3_600_000, "max_concurrency": 16});
            json!({"url": url, "shards": 1, "session_start_limit": limit})
        }
        ("GET", ["applications", "@me"]) => json!({"id": "900", "interactions_endpoint_url": state.endpoint_url}),
        ("GET", ["applications", "900", "commands"]) => json!(state.commands),
        ("PUT", ["applications", "900", "commands"]) => {
            record("bulk_set_application_commands", body);
            let mut commands = body.as_array().ok_or("not a list")?.clone();
            let is_entry_point = |command: &Value| command["type"] == ENTRY_POINT;
            if state.commands.iter().any(is_entry_point) && !commands.iter().any(is_entry_point) {
                return Ok(refuse(400, 50240));
            }
            commands.iter().filter(|command| !is_entry_point(command)).try_for_each(limits::command)?;
            for (command, id) in commands.iter_mut().zip(5000..) {
                command["id"] = id.to_string().into();
            }
            state.commands = commands;
            state.registrations += 1;
            json!(state.commands)
        }
        _ => return Err("no such route".into()),
    };
    Ok(Json(answer).into_response())
}
