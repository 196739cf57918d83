//! The routes that answer an interaction or edit a message. An `Err` is a request that breaks Discord's rules.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::call::{Call, Payload, Route, record};
use super::codes::*;
use super::rate_limits::Limit;
use super::trouble::refuse;
use super::{Discord, State, id_of_age, limits, next_id, player};

pub fn route(discord: &Discord, method: &str, parts: &[&str], payload: Payload) -> Result<Response, String> {
    let mut state = discord.state();
    if state.refuses_uploads && !payload.files.is_empty() {
        state.refused_uploads += 1;
        return Ok(refuse(400, UPLOADS_LIMITED));
    }
    match (method, parts) {
        ("PATCH", ["channels", channel, "messages", id]) => {
            edit_as_bot(&mut state, channel, id, payload.into_call(Route::Edit))
        }
        ("POST", ["channels", _, "messages"]) => post_as_bot(&mut state, payload.into_call(Route::FollowUp)),
        ("GET", ["channels", _, "messages", id]) => {
            // Without the right to its content, a message comes back empty.
            Ok(Json(state.readable_messages.get(*id).cloned().unwrap_or(player::message(6, ""))).into_response())
        }
        ("POST", ["interactions", _, token, "callback"]) => {
            answer(&mut state, token, payload.into_call(Route::Callback))
        }
        ("POST", ["webhooks", "900", token]) => after_answer(&mut state, token, payload.into_call(Route::FollowUp)),
        (_, ["webhooks", "900", token, "messages", "@original"]) => match method {
            "GET" => after_answer(&mut state, token, payload.into_call(Route::Get)),
            "PATCH" => after_answer(&mut state, token, payload.into_call(Route::Edit)),
            "DELETE" => after_answer(&mut state, token, payload.into_call(Route::Delete)),
            _ => Err("no such method".into()),
        },
        _ => Err("no such route".into()),
    }
}

fn post_as_bot(state: &mut State, mut call: Call) -> Result<Response, String> {
    record("create_message", &call.json);
    limits::message(&call.json, &call.files)?;
    call.message = next_id();
    state.posts.push(call.message);
    if state.refuses_posts {
        return Ok(refuse(403, 50_013));
    }
    state.shown.insert(call.message, call.clone());
    Ok(message_response(call.message))
}

/// An edit with the bot's own token, which counts against the global limit.
fn edit_as_bot(state: &mut State, channel: &str, message_id: &str, mut call: Call) -> Result<Response, String> {
    let counted = state.rate_limits.count("global", Limit::GLOBAL);
    let headers = match counted.and_then(|_| state.rate_limits.count(channel, Limit::CHANNEL)) {
        Ok(headers) => headers,
        Err(refusal) => return Ok(*refusal),
    };
    record("update_message", &call.json);
    limits::message(&call.json, &call.files)?;
    limits::file_sizes(&call.files, limits::USUAL_UPLOAD_LIMIT)?;
    call.message = message_id.parse().map_err(|_| "not an id")?;
    if state.private_messages.contains(&call.message) {
        state.edits_of_private_messages += 1;
        return Ok(refuse(404, UNKNOWN_MESSAGE));
    }
    state.edits.push((call.message, call.clone()));
    state.shown.insert(call.message, call.clone());
    Ok((headers, message_response(call.message)).into_response())
}

/// An interaction's first answer.
fn answer(state: &mut State, token: &str, mut call: Call) -> Result<Response, String> {
    record("create_interaction_response", &call.json);
    let pending = state.interactions.get_mut(token).ok_or("no such token")?;
    if let Some(first) = pending.answer {
        // An acknowledgement may rightly race an answer.
        if !call.is_deferral() && ![DEFERRED_MESSAGE, DEFERRED_UPDATE].contains(&first) && call.files.is_empty() {
            state.violations.push("a second answer".into());
        }
        return Ok(refuse(400, ALREADY_ANSWERED));
    }
    if call.at > pending.expires {
        return Ok(refuse(404, UNKNOWN_INTERACTION));
    }
    limits::callback(pending.kind, &call.json, &call.files)?;
    limits::file_sizes(&call.files, pending.upload_limit)?;
    if matches!(call.callback_type(), Some(NEW_MESSAGE | DEFERRED_MESSAGE)) {
        pending.message = id_of_age(state.age_of_new_messages);
    }
    pending.answer = call.callback_type();
    call.message = pending.message;
    if call.json["data"]["flags"] == 64 && state.network.is_some() {
        state.private_messages.insert(call.message);
    }
    pass_to_test(state, token, call);
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// A request with the token of an interaction that has had its first answer.
fn after_answer(state: &mut State, token: &str, mut call: Call) -> Result<Response, String> {
    let pending = state.interactions.get(token).ok_or("no such token")?;
    if pending.answer.is_none() {
        return Ok(refuse(404, UNKNOWN_WEBHOOK));
    }
    call.message = pending.message;
    let operation = match call.route {
        Route::Get => return Ok(message_response(call.message)),
        Route::Delete => {
            pass_to_test(state, token, call);
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        Route::Edit => "update_original_webhook_message",
        _ => "execute_webhook",
    };
    record(operation, &call.json);
    limits::message(&call.json, &call.files)?;
    limits::file_sizes(&call.files, pending.upload_limit)?;
    let response = match state.rate_limits.count(token, Limit::TOKEN) {
        Ok(headers) => (headers, message_response(call.message)).into_response(),
        Err(refusal) => return Ok(*refusal),
    };
    pass_to_test(state, token, call);
    Ok(response)
}

/// Keeps what the message now shows, and hands the call to whoever waits for the interaction's answer.
fn pass_to_test(state: &mut State, token: &str, call: Call) {
    let changes_message = call.route == Route::Edit || matches!(call.callback_type(), Some(NEW_MESSAGE | UPDATE));
    if changes_message && state.network.is_some() {
        state.shown.insert(call.message, call.clone());
    }
    // A test need not wait for the answer.
    state.interactions[token].calls.send(call).ok();
}

fn message_response(message: u64) -> Response {
    Json(player::message(message, "")).into_response()
}
