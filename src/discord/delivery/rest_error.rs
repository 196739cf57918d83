//! How a request to Discord can fail, in words that an operator can act on.

use std::fmt;
use std::time::Duration;

use reqwest::{Response, StatusCode};
use serde_json::Value;

// Discord's error codes.
pub const UNKNOWN_INTERACTION: i64 = 10062;
const TOO_MANY_EDITS: i64 = 30046;
pub const ALREADY_ANSWERED: i64 = 40060;
pub const UPLOADS_LIMITED: i64 = 400_001;

/// The most characters of Discord's explanation that are logged.
const LOGGED_CHARACTERS: usize = 600;
/// The longest wait that Discord can ask for. Cloudflare's blocks last an hour, so more than a day is a mistake.
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);

/// Why a request failed. No variant holds the URL, which may have an interaction's token in it.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("{0}")]
    Refused(ErrorResponse),
    #[error("no answer from Discord: {}", with_causes(.0))]
    Unreachable(reqwest::Error),
    #[error("no answer from Discord in time")]
    TooSlow,
    #[error("the attachment is not on Discord's servers")]
    ForeignHost,
}

/// An answer that is not a success.
#[derive(Debug)]
pub struct ErrorResponse {
    status: StatusCode,
    code: i64,
    /// Discord's message, and the path of each field that it found fault with.
    explanation: String,
    pub retry_after: Option<Duration>,
    /// Whether the wait holds for every request with the bot's token.
    pub is_global: bool,
    is_cloudflare: bool,
}

impl RestError {
    /// Whether Discord has answered with this error code.
    pub fn has_code(&self, code: i64) -> bool {
        matches!(self, Self::Refused(answer) if answer.code == code)
    }

    /// Whether Discord has rejected the token.
    pub fn is_unauthorized(&self) -> bool {
        matches!(self, Self::Refused(answer) if answer.status == StatusCode::UNAUTHORIZED)
    }

    /// Whether it is certain that the request was not carried out, and that sending it again would not help.
    pub fn is_final(&self) -> bool {
        match self {
            Self::Refused(answer) => answer.status.is_client_error() && answer.retry_after.is_none(),
            Self::ForeignHost => true,
            Self::Unreachable(_) | Self::TooSlow => false,
        }
    }

    /// Whether Discord has refused what the request carries, and not its token, its target or its timing.
    pub fn is_about_content(&self) -> bool {
        let statuses = [StatusCode::BAD_REQUEST, StatusCode::FORBIDDEN, StatusCode::PAYLOAD_TOO_LARGE];
        let has_such_a_status = matches!(self, Self::Refused(answer) if statuses.contains(&answer.status));
        has_such_a_status && self.is_final() && !self.has_code(ALREADY_ANSWERED)
    }

    /// Whether the request was given up for taking too long.
    pub fn is_too_slow(&self) -> bool {
        matches!(self, Self::TooSlow)
    }

    /// How long Discord has asked the bot to wait.
    pub fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Refused(answer) => answer.retry_after,
            _ => None,
        }
    }
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() { Self::TooSlow } else { Self::Unreachable(error.without_url()) }
    }
}

/// The error, followed by each error behind it.
pub fn with_causes(error: &dyn std::error::Error) -> String {
    match error.source() {
        Some(cause) => format!("{error}: {}", with_causes(cause)),
        None => error.to_string(),
    }
}

impl ErrorResponse {
    /// Reads as much of the answer as it can. An answer from a proxy may not be JSON.
    pub async fn read(response: Response) -> Self {
        let status = response.status();
        let in_header = number_in_header(&response, "retry-after");
        let body: Value = response.json().await.unwrap_or_default();
        let message = body["message"].as_str().unwrap_or_default();

        // Discord's own refusals are JSON. Cloudflare's are a page, or say that the address is blocked.
        let may_be_a_block = [StatusCode::TOO_MANY_REQUESTS, StatusCode::FORBIDDEN].contains(&status);
        let is_cloudflare = may_be_a_block && (!body.is_object() || message.contains("being blocked"));
        let mut seconds: Option<f64> = body["retry_after"].as_f64().or(in_header);
        let code = body["code"].as_i64().unwrap_or(0);
        if status == StatusCode::TOO_MANY_REQUESTS || code == TOO_MANY_EDITS {
            seconds = seconds.or(Some(1.0));
        }

        let mut parts = vec![message.to_owned()];
        collect_field_errors("", &body["errors"], &mut parts);
        let explanation = parts.join("; ").replace(char::is_control, " ");
        Self {
            status,
            code,
            explanation: explanation.chars().take(LOGGED_CHARACTERS).collect(),
            retry_after: seconds.map(wait_of),
            is_global: is_cloudflare || body["global"] == true,
            is_cloudflare,
        }
    }
}

/// `None` if the response has no such header.
pub fn number_in_header(response: &Response, name: &str) -> Option<f64> {
    response.headers().get(name)?.to_str().ok()?.parse().ok()
}

/// A wait that Discord has asked for.
pub fn wait_of(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT)
}

/// Discord nests its complaints as the request's fields are nested. Each becomes `path: message`.
fn collect_field_errors(path: &str, errors: &Value, found: &mut Vec<String>) {
    for (key, inner) in errors.as_object().into_iter().flatten() {
        if let Some(complaints) = inner.as_array() {
            let messages = complaints.iter().map(|complaint| complaint["message"].as_str().unwrap_or_default());
            found.extend(messages.map(|message| format!("{path}: {message}")));
        } else if path.is_empty() {
            collect_field_errors(key, inner, found);
        } else {
            collect_field_errors(&format!("{path}.{key}"), inner, found);
        }
    }
}

impl fmt::Display for ErrorResponse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_cloudflare {
            write!(f, "Cloudflare is blocking this host's address from Discord ({})", self.status)?;
        } else {
            write!(f, "Discord answered {}, code {}: {}", self.status, self.code, self.explanation)?;
        }
        match self.retry_after {
            Some(wait) => write!(f, "; it asks for a wait of {} s", wait.as_secs_f64()),
            None => Ok(()),
        }
    }
}
