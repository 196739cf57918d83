//! A table that moves to the bottom of its channel.

use std::time::Duration;

use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Conditions, Reply, TestDatabase, until};
use crate::tables::two_seats;

async fn open() -> RunningBot {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.discord.set_conditions(Conditions::PERFECT, 0);
    bot
}

async fn loses_its_buttons(bot: &RunningBot, old: &Reply) {
    until("the message is as it should be", async || bot.discord.shown(old.message).buttons.is_empty()).await;
    assert!(bot.discord.shown(old.message).says("has moved").files.is_empty());
}

#[tokio::test]
async fn a_seated_player_brings_the_table_down_in_a_round_and_between_rounds() {
    let mut bot = open().await;
    let (first, _) = two_seats(&bot, &bot.player(34)).await;
    let second = bot.player(35).run("table", json!({})).await;
    assert!(!second.private && second.message != first.message && second.offers("Hit"));
    loses_its_buttons(&bot, &first).await;

    // A press that was on its way still counts, and shows in the new message.
    bot.player(35).press(&first, "Stand").await.says("has moved");
    until("the message is as it should be", async || !bot.discord.shown(second.message).waits_for(&bot.player(35)))
        .await;
    bot.player(34).press(&second, "Stand").await;

    bot.crash_and_restart().await;
    let third = bot.player(34).run("blackjack", json!({})).await;
    assert!(third.offers("Play again") && third.offers("Join"));
    loses_its_buttons(&bot, &second).await;
    assert_eq!(bot.database.rows("lobby").len(), 1);
    assert!(bot.player(36).run("table", json!({})).await.offers("Deal"), "someone else opens a table of their own");
}

async fn finish_a_round_in_an_old_message(bot: &RunningBot) -> Reply {
    bot.discord.state().age_of_new_messages = Duration::from_secs(50 * 60);
    let host = bot.player(34);
    let mut table = host.run("table", json!({})).await;
    table = host.press(&table, "Deal").await;
    if table.offers("Stand") {
        table = host.press(&table, "Stand").await;
    }
    until("the message is as it should be", async || !bot.discord.state().posts.is_empty()).await;
    table
}

#[tokio::test]
async fn a_table_moves_itself_before_its_message_is_an_hour_old() {
    let bot = open().await;
    let old = finish_a_round_in_an_old_message(&bot).await;
    loses_its_buttons(&bot, &old).await;
    let posted = bot.discord.state().posts[0];
    until("the message is as it should be", async || !bot.discord.shown(posted).files.is_empty()).await;
    bot.player(34).press(&bot.discord.shown(posted), "Play again").await.says("ound 2");
    assert_eq!(bot.discord.state().posts.len(), 1);
}

#[tokio::test]
async fn a_table_that_may_not_post_stays_where_it_is_and_tries_only_once() {
    let bot = open().await;
    bot.discord.state().refuses_posts = true;
    let old = finish_a_round_in_an_old_message(&bot).await;
    bot.player(34).fill_in(&old, "Bet…", "4").await;
    bot.player(34).press(&old, "Play again").await.says("ound 2");
    assert_eq!(bot.discord.state().posts.len(), 1);
}
