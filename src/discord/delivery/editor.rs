//! Bringing a live message up to date in the background, when no interaction's answer has done it.

use std::sync::Arc;
use std::time::Duration;

use reqwest::Method;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tracing::{debug, warn};

use super::backoff::Backoff;
use super::body::Body;
use super::live_message::{LiveMessage, Route};
use super::responder::FIRST_ANSWER;
use super::rest::{self, Rest};
use super::rest_error::RestError;
use crate::discord::metrics::{ErrorKind, Metrics};

/// How long an edit is tried. After that the next press or turn tries again.
const RETRY_TIME: Duration = Duration::from_secs(180);

/// The task that edits one message.
pub struct Editor {
    pub rest: Arc<Rest>,
    pub metrics: Arc<Metrics>,
    pub message: Arc<LiveMessage>,
    /// Cancelled once another editor or a press has taken over.
    pub replaced: CancellationToken,
}

impl Editor {
    /// Edits until the message shows its newest version.
    pub async fn run(self) {
        let deadline = Instant::now() + RETRY_TIME;
        let mut backoff = Backoff::QUICK;
        let mut why = String::from("it is not known where it is");
        // The request that is under way may be the one that brings a token.
        drop(self.message.writing.lock().await);
        while let Some(route) = self.message.best_route()
            && Instant::now() < deadline
        {
            let Err(error) = self.edit(&route, &mut backoff).await else { return };
            debug!("an edit failed: {error}");
            why = error.to_string();
        }
        if !self.replaced.is_cancelled() {
            self.metrics.count_error(ErrorKind::Discord);
            warn!("a round's message could not be brought up to date: {why}");
        }
    }

    /// Sends one edit, if one is still needed once the rate limits allow it. After a failure the next try differs: it
    /// has another route, no files, or a pause before it.
    async fn edit(&self, route: &Route, backoff: &mut Backoff) -> Result<(), RestError> {
        let waiting = async {
            let turn = route.rate_limit.enter().await;
            let paced = if route.token_received.is_none() { Some(self.rest.pace().await) } else { None };
            (turn, paced, self.message.writing.lock().await)
        };
        let Some((_turn, paced, _writing)) = self.replaced.run_until_cancelled(waiting).await else { return Ok(()) };
        let Some((version, message)) = self.message.unshown() else { return Ok(()) };

        let guild = self.message.guild;
        let message = self.rest.uploads.trim_edit(guild, message);
        let body = Body::edit(message.clone());
        let began = Instant::now();
        let sent = match paced {
            Some(paced) => self.rest.send_as_bot(paced, Method::PATCH, &route.path, Some(&body)).await,
            None => self.rest.send(Method::PATCH, &route.path, Some(&body)).await,
        };
        match &sent {
            Ok(response) => {
                route.rate_limit.close_for(rest::wait_after(response));
                self.message.set_unshown(version, None);
                if message.picture.is_some() && began.elapsed() > FIRST_ANSWER {
                    self.rest.uploads.note_late();
                }
            }
            Err(error) => match self.rest.uploads.after_failure(guild, message, error) {
                Some(instead) => self.message.set_unshown(version, Some(instead)),
                None if error.is_final() => self.message.remove_route(route),
                None => route.rate_limit.close_for(backoff.pause_after(error)),
            },
        }
        sent.map(drop)
    }
}
