//! Requests to Discord, on serenity's routes.
//!
//! They do not go through serenity's `Http`: its rate limiter ignores a proxy and keeps a bucket per interaction for
//! ever, and without the limiter a 429 loses its retry time.

use std::time::Duration;

use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, HeaderValue, RETRY_AFTER};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url};
use serde_json::Value;
use serenity::http::Route;
use tokio::time::Instant;

use super::{Config, Error};

const DISCORD: &str = "https://discord.com";
const ATTACHMENT_HOSTS: [&str; 2] = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
/// Discord's code for a second answer: another process was first.
pub(super) const ANSWERED: i64 = 40060;
const ATTEMPTS: u32 = 4;
const FIRST_WAIT: Duration = Duration::from_millis(100);
const REQUEST_TIME: Duration = Duration::from_secs(10);
/// A large upload gets a second more for each of these.
const SLOWEST_UPLOAD: usize = 200_000;
const DOWNLOAD_TIME: Duration = Duration::from_secs(15);

/// None of these holds the URL, which has an interaction's token in it.
#[derive(Debug, thiserror::Error)]
pub(super) enum RestError {
    #[error("Discord answered {status}, code {code}")]
    Refused { status: StatusCode, code: i64, retry_after: Option<Duration> },
    #[error("no answer from Discord: {}", causes(.0))]
    Unreachable(reqwest::Error),
    #[error("the attachment is not on Discord's servers")]
    Foreign,
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(error.without_url())
    }
}

fn causes(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |source| format!("{error}: {}", causes(source)))
}

pub(super) struct Body {
    pub json: Value,
    /// By name. Retries share the bytes.
    pub files: Vec<(&'static str, Bytes)>,
}

impl From<Value> for Body {
    fn from(json: Value) -> Self {
        Self { json, files: Vec::new() }
    }
}

impl Body {
    pub fn size(&self) -> usize {
        self.files.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    fn fill(&self, request: RequestBuilder) -> reqwest::Result<RequestBuilder> {
        if self.files.is_empty() {
            return Ok(request.json(&self.json));
        }
        let mut form = Form::new().percent_encode_noop().text("payload_json", self.json.to_string());
        for (place, (name, bytes)) in self.files.iter().enumerate() {
            let kind = if name.ends_with(".png") { "image/png" } else { "text/csv" };
            form = form.part(format!("files[{place}]"), Part::stream(bytes.clone()).file_name(*name).mime_str(kind)?);
        }
        Ok(request.multipart(form).timeout(REQUEST_TIME + Duration::from_secs((self.size() / SLOWEST_UPLOAD) as u64)))
    }
}

pub(super) struct Rest {
    pub client: Client,
    pub origin: String,
    authorization: HeaderValue,
}

impl Rest {
    pub fn new(config: &Config) -> Result<Self, Error> {
        let mut authorization = HeaderValue::from_str(&format!("Bot {}", config.token)).map_err(|_| Error::Token)?;
        authorization.set_sensitive(true);
        let client = Client::builder()
            .timeout(REQUEST_TIME)
            .redirect(reqwest::redirect::Policy::none())
            .user_agent(serenity::constants::USER_AGENT);
        let client = if config.api.is_some() { client.no_proxy() } else { client };
        let origin = config.api.as_ref().map_or(DISCORD, |api| api.as_str().trim_end_matches('/')).into();
        Ok(Self { client: client.build().map_err(|error| Error::Other(causes(&error)))?, origin, authorization })
    }

    /// Tries again after a 429, a server error or a broken connection, while there is time before `deadline`.
    pub async fn send(
        &self,
        method: Method,
        route: Route<'_>,
        body: Option<&Body>,
        deadline: Instant,
    ) -> Result<Response, RestError> {
        let url = route.path().replacen(DISCORD, &self.origin, 1);
        let mut attempt = 0;
        loop {
            let request = self.client.request(method.clone(), &url).header(AUTHORIZATION, self.authorization.clone());
            let request = match body {
                Some(body) => body.fill(request)?,
                None => request,
            };
            let error = match checked(request).await {
                Ok(response) => return Ok(response),
                Err(error) => error,
            };
            let wait = match &error {
                RestError::Refused { retry_after: Some(wait), .. } => *wait,
                RestError::Refused { status, .. } if !status.is_server_error() => return Err(error),
                _ => FIRST_WAIT * 3_u32.pow(attempt),
            };
            attempt += 1;
            if attempt == ATTEMPTS || wait > deadline.saturating_duration_since(Instant::now()) {
                return Err(error);
            }
            tokio::time::sleep(wait).await;
        }
    }

    /// `None` if the file has more than `limit` bytes, whatever size it declared.
    pub async fn download(&self, url: &str, limit: usize) -> Result<Option<Vec<u8>>, RestError> {
        let mut hosts =
            ATTACHMENT_HOSTS.into_iter().chain([self.origin.as_str()]).filter_map(|host| Url::parse(host).ok());
        let url = Url::parse(url)
            .ok()
            .filter(|url| hosts.any(|host| host.origin() == url.origin()))
            .ok_or(RestError::Foreign)?;
        let (mut response, mut bytes) = (checked(self.client.get(url).timeout(DOWNLOAD_TIME)).await?, Vec::new());
        while let Some(chunk) = response.chunk().await? {
            if bytes.len() + chunk.len() > limit {
                return Ok(None);
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(Some(bytes))
    }
}

async fn checked(request: RequestBuilder) -> Result<Response, RestError> {
    let response = request.send().await?;
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let header = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    let body: Value = response.json().await.unwrap_or_default();
    let seconds = body["retry_after"].as_f64().or(header).unwrap_or(1.0);
    let retry_after = (status == StatusCode::TOO_MANY_REQUESTS)
        .then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    Err(RestError::Refused { status, code: body["code"].as_i64().unwrap_or(0), retry_after })
}
