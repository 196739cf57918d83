//! Shared tables change without a press, so their messages must be found again.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dashmap::DashMap;
use jiff::Timestamp;
use reqwest::Method;
use serenity::all::{ChannelId, Message as Posted, MessageId};
use serenity::http::Route;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::Instant;
use tracing::warn;

use super::bot::Bot;
use super::responder::{Callback, LATER, Responder, body};
use super::rest::RestError;
use crate::casino::Shards;
use crate::store::{self, Fault, RoundId, TableRecord};
use crate::view::{self, Message};

const TICK: Duration = Duration::from_millis(500);
/// If the clock has not run for this long, players could not press either.
const DOWNTIME: Duration = Duration::from_secs(3);
/// A little under the 15 minutes that an interaction's token lasts.
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);
const TICKS_AT_ONCE: usize = 64;

/// Discord's code for a message that was deleted.
const UNKNOWN_MESSAGE: i64 = 10008;

#[derive(Default)]
pub(super) struct Messages {
    /// For each live table, the last interaction that can edit its message. Tokens are never stored.
    tokens: DashMap<RoundId, Responder>,
    /// An edit that is being retried must not land on top of a newer state.
    edits: DashMap<RoundId, AbortHandle>,
}

impl Messages {
    /// The responder is about to show the table as it is now.
    pub fn keep(&self, table: &TableRecord, responder: &Responder) {
        self.edits.remove(&table.round).inspect(|(_, edit)| edit.abort());
        if table.deadline.is_some() {
            self.tokens.insert(table.round, responder.clone());
        } else {
            self.tokens.remove(&table.round);
        }
    }
}

impl Bot {
    pub(super) async fn open_table(
        &self,
        responder: &Responder,
        table: &TableRecord,
        message: Message,
    ) -> Result<(), RestError> {
        self.messages.keep(table, responder);
        responder.answer(&self.rest, Callback::Message, message).await?;
        let posted: Posted = responder.original(&self.rest, Method::GET, None).await?.json().await?;
        if let Err(fault) = self.casino.pin(table, store::MessageId(posted.id.get()), Timestamp::now()).await {
            self.problem(&fault);
        }
        Ok(())
    }

    /// In the background: the round has moved on, whether or not its message can.
    pub(super) fn update_table(self: &Arc<Self>, table: &TableRecord, message: Message) {
        let (bot, round, table) = (Arc::clone(self), table.round, table.clone());
        let edit = self.tasks.spawn(async move { bot.note(bot.edit(&table, message).await) });
        self.messages.edits.insert(round, edit.abort_handle()).inspect(AbortHandle::abort);
    }

    /// A token needs no permission in the channel. Without one that works, the bot edits as itself.
    async fn edit(&self, table: &TableRecord, message: Message) -> Result<(), RestError> {
        let (body, tokens) = (body(message), &self.messages.tokens);
        let responder = tokens.get(&table.round).map(|responder| responder.clone());
        if let Some(responder) = responder {
            let sent = responder.original(&self.rest, Method::PATCH, Some(&body)).await;
            // Discord punishes the reuse of a token that failed.
            if sent.is_err() || table.deadline.is_none() {
                tokens.remove(&table.round);
            }
            if matches!(sent, Ok(_) | Err(RestError::Refused { code: UNKNOWN_MESSAGE, .. })) || table.message.is_none()
            {
                return sent.map(drop);
            }
        }
        let Some(message) = table.message.filter(|message| message.0 != 0 && table.channel.0 != 0) else {
            return Ok(());
        };
        let route = Route::ChannelMessage {
            channel_id: ChannelId::new(table.channel.0),
            message_id: MessageId::new(message.0),
        };
        self.rest.send(Method::PATCH, route, Some(&body), Instant::now() + LATER).await.map(drop)
    }

    /// Returns the table's round if the database failed it.
    async fn tick(self: Arc<Self>, table: TableRecord, after_downtime: bool) -> Option<RoundId> {
        let ticked = self.casino.tick(&table, Timestamp::now(), after_downtime).await;
        if let Ok(Some((settings, board))) = &ticked {
            self.update_table(board.table().unwrap_or(&table), view::board(table.language, settings, board));
        }
        let fault = ticked.err()?;
        // Its repeats count as downtime, and stay out of the log.
        if !after_downtime {
            self.problem(&fault);
        }
        Some(table.round)
    }

    /// Returns the tables that `failed` now. Their players could not press either, so for them it is downtime.
    async fn tick_all(
        self: &Arc<Self>,
        shards: &Shards,
        after_downtime: bool,
        failed: &HashSet<RoundId>,
    ) -> Result<HashSet<RoundId>, Fault> {
        let mut failing = HashSet::new();
        for tables in self.casino.tables_due(shards, Timestamp::now(), after_downtime).await?.chunks(TICKS_AT_ONCE) {
            let ticks = tables
                .iter()
                .map(|table| Arc::clone(self).tick(table.clone(), after_downtime || failed.contains(&table.round)));
            failing.extend(
                ticks
                    .map(|tick| self.tasks.track_future(tick))
                    .collect::<JoinSet<_>>()
                    .join_all()
                    .await
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(failing)
    }
}

pub(super) async fn keep_time(bot: &Arc<Bot>, shards: &Shards) {
    let (mut last_tick, mut failed) = (None::<Instant>, HashSet::new());
    loop {
        bot.messages.tokens.retain(|_, responder| responder.received.elapsed() < TOKEN_LIFE);
        bot.messages.edits.retain(|_, edit| !edit.is_finished());
        if bot.online.load(Relaxed) {
            match bot.tick_all(shards, last_tick.is_none_or(|last| last.elapsed() > DOWNTIME), &failed).await {
                Ok(failing) => (last_tick, failed) = (Some(Instant::now()), failing),
                Err(fault) if last_tick.take().is_some() => warn!("table clocks wait for the database: {fault}"),
                Err(_) => {}
            }
        }
        tokio::time::sleep(TICK).await;
    }
}
