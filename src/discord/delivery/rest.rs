//! Requests to Discord.
//!
//! They do not go through serenity's `Http`: its rate limiter ignores a proxy and keeps a bucket for each interaction
//! for ever, and without the limiter a 429 loses its retry time.

use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderValue};
use reqwest::{Client, Method, RequestBuilder, Response, Url};
use serenity::all::{Http, HttpBuilder};

use super::body::Body;
use super::bucket::Bucket;
use super::rest_error::{ErrorResponse, RestError, number_in_header, wait_of, with_causes};
use super::uploads::Uploads;
use crate::discord::config::{Config, Error};
use crate::store::{ChannelId, MessageId};

const DISCORD: &str = "https://discord.com";
const ATTACHMENT_HOSTS: [&str; 2] = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// In bytes a second. An upload's timeout grows by the time that it would take at this speed.
const SLOWEST_UPLOAD: usize = 50_000;
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(15);
/// The gap between requests with the bot's token. Discord takes 50 a second, and 33 stay below that even in bunches.
const PACE: Duration = Duration::from_millis(30);

/// The client for Discord's REST API.
pub struct Rest {
    client: Client,
    origin: String,
    authorization: HeaderValue,
    pub uploads: Uploads,
    /// Discord's limit on all requests with the bot's token.
    global_limit: Bucket,
}

/// The right to send one request with the bot's token now.
pub struct Paced(());

impl Rest {
    /// Fails if the bot's token cannot be sent in a header.
    pub fn new(config: &Config) -> Result<Self, Error> {
        let mut authorization = HeaderValue::from_str(&format!("Bot {}", config.token)).map_err(|_| Error::Token)?;
        authorization.set_sensitive(true);
        let origin = config.api.as_ref().map_or(DISCORD, |api| api.as_str().trim_end_matches('/'));
        Ok(Self {
            client: new_client(origin)?,
            origin: origin.into(),
            authorization,
            uploads: Uploads::new(),
            global_limit: Bucket::default(),
        })
    }

    /// What serenity's client looks the gateway up with. It shares no connection, as its thread may be stopped.
    pub fn for_serenity(&self) -> Result<Http, Error> {
        let token = self.authorization.to_str().map_err(|_| Error::Token)?;
        let http = HttpBuilder::new(token).client(new_client(&self.origin)?);
        // With its rate limiter on, serenity ignores the origin.
        Ok(http.proxy(&self.origin).ratelimiter_disabled(true).build())
    }

    /// Sends one request whose path holds an interaction's token. Discord's global limit does not apply to these.
    pub async fn send(&self, method: Method, path: &str, body: Option<&Body>) -> Result<Response, RestError> {
        self.execute(self.request(method, path), body).await
    }

    /// Waits until a request with the bot's token is within Discord's global limit.
    pub async fn pace(&self) -> Paced {
        self.global_limit.pass(PACE).await;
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
            self.global_limit.close_for(*wait);
        }
        outcome
    }

    /// Reads something with the bot's token.
    pub async fn get<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<T, RestError> {
        Ok(self.send_as_bot(self.pace().await, Method::GET, path, None).await?.json().await?)
    }

    /// Posts a message that answers no interaction, and returns its id.
    pub async fn post(&self, channel: ChannelId, body: &Body) -> Result<MessageId, RestError> {
        let path = format!("/channels/{channel}/messages");
        message_id(self.send_as_bot(self.pace().await, Method::POST, &path, Some(body)).await?).await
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
        if let Some(body) = body {
            let upload_time = Duration::from_secs((body.file_bytes() / SLOWEST_UPLOAD) as u64);
            request = body.fill(request)?.timeout(REQUEST_TIMEOUT + upload_time);
        }
        let response = request.send().await?;
        if !response.status().is_success() {
            return Err(RestError::Refused(ErrorResponse::read(response).await));
        }
        Ok(response)
    }
}

/// The id of the message that a response holds.
pub async fn message_id(response: Response) -> Result<MessageId, RestError> {
    #[derive(serde::Deserialize)]
    struct Posted {
        id: MessageId,
    }
    Ok(response.json::<Posted>().await?.id)
}

/// How long the next request on this response's route must wait, by its rate-limit headers.
pub fn wait_after(response: &Response) -> Duration {
    let number = |name: &str| number_in_header(response, name);
    match (number("x-ratelimit-remaining"), number("x-ratelimit-reset-after")) {
        (Some(0.0), Some(seconds)) => wait_of(seconds),
        _ => Duration::ZERO,
    }
}

fn new_client(origin: &str) -> Result<Client, Error> {
    let client = Client::builder()
        .timeout(REQUEST_TIMEOUT)
        .redirect(reqwest::redirect::Policy::none())
        .user_agent(serenity::constants::USER_AGENT);
    let client = if origin == DISCORD { client } else { client.no_proxy() };
    client.build().map_err(|error| Error::Other(with_causes(&error)))
}
