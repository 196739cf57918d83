//! Requests to Discord.
//!
//! They do not go through serenity's `Http`: its rate limiter ignores a proxy and keeps a bucket for each interaction
//! for ever, and without the limiter a 429 loses its retry time.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderValue};
use reqwest::{Client, Method, RequestBuilder, Response, Url};
use tokio::time::{Instant, sleep, sleep_until};

use super::body::Body;
use super::rest_error::{ErrorResponse, RestError, with_causes};
use super::uplink::Uplink;
use super::{Config, Error};

const DISCORD: &str = "https://discord.com";
const ATTACHMENT_HOSTS: [&str; 2] = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
const ATTEMPTS: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// In bytes a second. An upload's timeout grows by the time that it would take at this speed.
const SLOWEST_UPLOAD: usize = 50_000;
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(15);
/// The gap between requests with the bot's token. Discord takes 50 a second, and 33 stay below that even in bunches.
const PACE: Duration = Duration::from_millis(30);

/// The client for Discord's REST API.
pub(super) struct Rest {
    client: Client,
    origin: String,
    authorization: HeaderValue,
    pub uplink: Uplink,
    /// Requests with the bot's token queue on this lock. The first in line holds it until `next_paced`.
    paced_queue: tokio::sync::Mutex<()>,
    /// When the next request with the bot's token may be sent.
    next_paced: Mutex<Instant>,
}

/// The right to send one request with the bot's token now.
pub(super) struct Paced(());

impl Rest {
    /// Fails if the bot's token cannot be sent in a header.
    pub fn new(config: &Config) -> Result<Self, Error> {
        let mut authorization = HeaderValue::from_str(&format!("Bot {}", config.token)).map_err(|_| Error::Token)?;
        authorization.set_sensitive(true);
        let client = Client::builder()
            .timeout(REQUEST_TIMEOUT)
            .redirect(reqwest::redirect::Policy::none())
            .user_agent(serenity::constants::USER_AGENT);
        let client = if config.api.is_some() { client.no_proxy() } else { client };
        Ok(Self {
            client: client.build().map_err(|error| Error::Other(with_causes(&error)))?,
            origin: config.api.as_ref().map_or(DISCORD, |api| api.as_str().trim_end_matches('/')).into(),
            authorization,
            uplink: Uplink::new(),
            paced_queue: tokio::sync::Mutex::new(()),
            next_paced: Mutex::new(Instant::now()),
        })
    }

    /// Sends one request whose path holds an interaction's token. Discord's global limit does not apply to these.
    pub async fn send(&self, method: Method, path: &str, body: Option<&Body>) -> Result<Response, RestError> {
        self.execute(self.request(method, path), body).await
    }

    /// Like [`send`](Self::send), but retries after a 429, a server error or a broken connection, until the deadline.
    pub async fn send_until(
        &self,
        deadline: Instant,
        method: Method,
        path: &str,
        body: Option<&Body>,
    ) -> Result<Response, RestError> {
        let mut attempt = 1;
        loop {
            let error = match self.send(method.clone(), path, body).await {
                Err(error) if !error.is_final() && attempt < ATTEMPTS => error,
                outcome => return outcome,
            };
            let pause = error.retry_after().unwrap_or(FIRST_PAUSE * 3_u32.pow(attempt - 1));
            if Instant::now() + pause > deadline {
                return Err(error);
            }
            sleep(pause).await;
            attempt += 1;
        }
    }

    /// Waits until a request with the bot's token is within Discord's global limit.
    pub async fn pace(&self) -> Paced {
        let _first_in_line = self.paced_queue.lock().await;
        // A 429 on another request may postpone `next_paced` during the sleep.
        while *self.next_paced() > Instant::now() {
            let next = *self.next_paced();
            sleep_until(next).await;
        }
        self.delay_paced(PACE);
        Paced(())
    }

    /// One request with the bot's token.
    pub async fn send_as_bot(
        &self,
        _: Paced,
        method: Method,
        path: &str,
        body: Option<&Body>,
    ) -> Result<Response, RestError> {
        let request = self.request(method, path).header(AUTHORIZATION, self.authorization.clone());
        let outcome = self.execute(request, body).await;
        if let Err(RestError::Refused(ErrorResponse { is_global: true, retry_after: Some(wait), .. })) = &outcome {
            self.delay_paced(*wait);
        }
        outcome
    }

    /// Reads something with the bot's token.
    pub async fn get<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<T, RestError> {
        Ok(self.send_as_bot(self.pace().await, Method::GET, path, None).await?.json().await?)
    }

    /// Downloads an attachment. `None` if it has more than `limit` bytes, whatever size it declared.
    pub async fn download(&self, url: &str, limit: usize) -> Result<Option<Vec<u8>>, RestError> {
        let url = Url::parse(url).map_err(|_| RestError::ForeignHost)?;
        let is_its_host = |host: &str| Url::parse(host).is_ok_and(|host| host.origin() == url.origin());
        if !ATTACHMENT_HOSTS.into_iter().chain([self.origin.as_str()]).any(is_its_host) {
            return Err(RestError::ForeignHost);
        }
        let mut response = self.execute(self.client.get(url).timeout(DOWNLOAD_TIMEOUT), None).await?;
        let expected = response.content_length().unwrap_or(0).min(limit as u64);
        let mut bytes = Vec::with_capacity(expected as usize);
        while let Some(chunk) = response.chunk().await? {
            if bytes.len() + chunk.len() > limit {
                return Ok(None);
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(Some(bytes))
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}/api/v10{path}", self.origin))
    }

    async fn execute(&self, mut request: RequestBuilder, body: Option<&Body>) -> Result<Response, RestError> {
        let size = body.map_or(0, Body::file_bytes);
        if let Some(body) = body {
            let upload_time = Duration::from_secs((size / SLOWEST_UPLOAD) as u64);
            request = body.fill(request)?.timeout(REQUEST_TIMEOUT + upload_time);
        }
        let upload = self.uplink.begin(size);
        let response = request.send().await?;
        if !response.status().is_success() {
            return Err(RestError::Refused(ErrorResponse::read(response).await));
        }
        upload.finish();
        Ok(response)
    }

    fn next_paced(&self) -> std::sync::MutexGuard<'_, Instant> {
        self.next_paced.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn delay_paced(&self, wait: Duration) {
        let mut next = self.next_paced();
        *next = (*next).max(Instant::now() + wait);
    }
}
