//! Shared tables change without a press, so their messages must be found again.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dashmap::DashMap;
use jiff::Timestamp;
use reqwest::Method;
use serenity::all::{ChannelId, Message as Posted, MessageId};
use serenity::http::Route;
use tokio::task::AbortHandle;
use tokio::time::Instant;

use super::Shards;
use super::bot::Bot;
use super::responder::{LATER, Responder, body};
use super::rest::RestError;
use crate::casino::{Reach, TableClocks};
use crate::store::{self, RoundId, TableRecord};
use crate::view::{self, Message};

const TICK: Duration = Duration::from_millis(500);
/// A little under the 15 minutes that an interaction's token lasts.
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);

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
        responder: &mut Responder,
        table: &TableRecord,
        message: Message,
    ) -> Result<(), RestError> {
        self.messages.keep(table, responder);
        responder.post(&self.rest, message).await?;
        let posted: Posted = responder.original(&self.rest, Method::GET, None).await?.json().await?;
        if let Err(fault) = self.casino.record_message(table, store::MessageId(posted.id.get()), Timestamp::now()).await
        {
            self.report(&fault);
        }
        Ok(())
    }

    /// In the background: the round has moved on, whether or not its message can.
    pub(super) fn update_table(self: &Arc<Self>, table: &TableRecord, message: Message) {
        let (bot, round, table) = (Arc::clone(self), table.round, table.clone());
        let edit = self.tasks.spawn(async move { bot.report_delivery(bot.edit(&table, message).await) });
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
}

pub(super) async fn keep_time(bot: &Arc<Bot>, shards: &Shards) {
    let mut clocks = TableClocks::default();
    let reach = |guild| match shards.serves(guild) {
        true if bot.online.load(Relaxed) => Reach::Online,
        true => Reach::Offline,
        false => Reach::Elsewhere,
    };
    loop {
        bot.messages.tokens.retain(|_, responder| responder.received.elapsed() < TOKEN_LIFE);
        bot.messages.edits.retain(|_, edit| !edit.is_finished());
        for update in clocks.tick(&bot.casino, Timestamp::now(), Instant::now().into_std(), reach).await {
            if let Some(table) = update.board.table() {
                bot.update_table(table, view::board(table.language, &update.settings, &update.board));
            }
        }
        tokio::time::sleep(TICK).await;
    }
}
