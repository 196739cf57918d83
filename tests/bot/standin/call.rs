//! One request from the bot, as tests see it.

use std::io::Write;
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::{FromRequest, Multipart, Request};
use serde_json::{Value, json};

use super::codes::{DEFERRED_MESSAGE, DEFERRED_UPDATE};

/// What a request does to a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// An interaction's first answer.
    Callback,
    FollowUp,
    Edit,
    Delete,
    Get,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub route: Route,
    pub json: Value,
    pub files: Vec<(String, Bytes)>,
    /// The id of the message that it is about.
    pub message: u64,
    /// When it arrived.
    pub at: Instant,
}

impl Call {
    /// `None` unless it is a first answer.
    pub fn callback_type(&self) -> Option<u64> {
        self.json["type"].as_u64()
    }

    /// Whether it only says that the answer will follow.
    pub fn is_deferral(&self) -> bool {
        matches!(self.callback_type(), Some(DEFERRED_MESSAGE | DEFERRED_UPDATE))
    }
}

/// What a request carries.
#[derive(Default)]
pub struct Payload {
    pub json: Value,
    pub files: Vec<(String, Bytes)>,
}

impl Payload {
    /// Reads plain JSON or a multipart form. `None` if the body is cut off.
    pub async fn read(request: Request) -> Option<Self> {
        let content_type = request.headers().get("content-type");
        if !content_type.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart")) {
            let body = Bytes::from_request(request, &()).await.ok()?;
            return Some(Self { json: serde_json::from_slice(&body).unwrap_or_default(), files: Vec::new() });
        }
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        let mut payload = Self::default();
        while let Some(field) = form.next_field().await.ok()? {
            if field.name() == Some("payload_json") {
                payload.json = serde_json::from_slice(&field.bytes().await.ok()?).unwrap();
            } else {
                assert_eq!(field.name(), Some(&*format!("files[{}]", payload.files.len())));
                payload.files.push((field.file_name()?.to_owned(), field.bytes().await.ok()?));
            }
        }
        Some(payload)
    }

    /// The call that arrives now. Its message is not known yet.
    pub fn into_call(self, route: Route) -> Call {
        Call { route, json: self.json, files: self.files, message: 0, at: Instant::now() }
    }
}

/// Saves a request for the check against Discord's OpenAPI description.
pub fn record(operation: &str, json: &Value) {
    if let Ok(path) = std::env::var("STANDIN_RECORD") {
        let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
        file.write_all(format!("{}\n", json!({"operation": operation, "body": json})).as_bytes()).unwrap();
    }
}
