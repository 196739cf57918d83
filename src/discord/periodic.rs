//! What the bot does as time passes: table clocks, the heartbeat, and tidying.

use std::convert::Infallible;
use std::time::Duration;

use jiff::Timestamp;
use tokio::time::{Instant, sleep};
use tracing::{debug, warn};

use super::bot::Bot;
use super::round_messages;
use crate::casino::TableClocks;

const TICK: Duration = Duration::from_millis(500);
/// Seldom enough to let a hosted database sleep, and well within [`MAX_DOWNTIME`](crate::store::MAX_DOWNTIME).
const TIDY_EVERY: Duration = Duration::from_secs(15 * 60);

/// Runs every periodic task side by side, until this future is dropped.
pub async fn run(bot: &Bot) -> Infallible {
    tokio::select! {
        never = tick(bot) => never,
        never = tidy(bot) => never,
    }
}

async fn tick(bot: &Bot) -> Infallible {
    let mut clocks = TableClocks::default();
    loop {
        let reach = |guild| bot.shards.reach(guild);
        for update in clocks.tick(&bot.casino, Timestamp::now(), Instant::now().into_std(), reach).await {
            round_messages::refresh_table(bot, &update.settings, &update.board);
        }
        bot.messages.remove_expired();
        sleep(TICK).await;
    }
}

async fn tidy(bot: &Bot) -> Infallible {
    loop {
        if let Err(error) = bot.casino.tidy(Timestamp::now()).await {
            warn!("expired records could not be dropped: {error}");
        }
        heartbeat(bot).await;
        sleep(TIDY_EVERY).await;
    }
}

/// Records that a bot is running. A database on which no bot has run for an hour gets new secrets at the next start.
pub async fn heartbeat(bot: &Bot) {
    if let Err(error) = bot.casino.mark_alive(Timestamp::now()).await {
        debug!("the heartbeat was not stored: {error}");
    }
}
