//! The ways in which a test can make Discord fail a request.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::Discord;
use super::codes::{INVALID_FORM, INVALID_TOKEN, TOO_MANY_EDITS, UNKNOWN_INTERACTION};

/// What one request gets in place of its answer.
#[derive(Clone, Copy, Debug)]
pub enum Trouble {
    /// An HTTP status, with Discord's error code.
    Status(u16, u64),
    /// A 429 that asks for a wait, in seconds.
    RateLimit(f64),
    /// The 429 for editing an old message too often.
    TooManyEdits(f64),
    /// No answer, until the test ends the silence.
    Silence,
    /// A 429 from Cloudflare, whose wait in seconds is in a header and whose body is no JSON.
    Cloudflare(u64),
    InvalidForm,
}

impl Trouble {
    pub const EXPIRED_INTERACTION: Self = Self::Status(404, UNKNOWN_INTERACTION);
    pub const EXPIRED_TOKEN: Self = Self::Status(401, INVALID_TOKEN);

    pub(super) async fn answer(self, discord: &Discord) -> Response {
        match self {
            Self::Status(status, code) => refuse(status, code),
            Self::RateLimit(seconds) => {
                (StatusCode::TOO_MANY_REQUESTS, Json(json!({"retry_after": seconds}))).into_response()
            }
            Self::TooManyEdits(seconds) => {
                let body = json!({"code": TOO_MANY_EDITS, "retry_after": seconds});
                (StatusCode::TOO_MANY_REQUESTS, Json(body)).into_response()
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
                let body = json!({"code": INVALID_FORM, "message": "Invalid Form Body", "errors": errors});
                (StatusCode::BAD_REQUEST, Json(body)).into_response()
            }
        }
    }
}

/// An error as Discord sends it.
pub fn refuse(status: u16, code: u64) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(json!({"code": code, "message": "refused"}))).into_response()
}
