//! Once things settle, every live message shows the stored state, however slow and unreliable Discord is.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::running_bot::{GUILD, RunningBot};
use crate::standin::{Conditions, Player, Reply, TestDatabase, Trouble, aged, codes, until};
use crate::tables::two_seats;

const SEED: u64 = 2;
/// One more than the bot may edit at once.
const TABLES_IN_A_CHANNEL: u64 = 6;

on_both!(tables_play_three_rounds_on_a_harsh_network);

fn press_without_waiting(player: &Player, on: &Reply, label: &str) {
    player.discord.send(&player.pressing(on, label));
}

async fn open_lobbies(bot: &RunningBot, hosts: impl Iterator<Item = u64>) -> Vec<(Player, Reply)> {
    let mut lobbies = Vec::new();
    for host in hosts.map(|id| Player { channel: 1 + id / TABLES_IN_A_CHANNEL, ..bot.player(id) }) {
        let lobby = host.run("table", json!({})).await;
        lobbies.push((host, lobby));
    }
    lobbies
}

#[tokio::test]
async fn a_join_that_is_answered_after_the_deal_does_not_bring_the_lobby_back() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let lobbies = open_lobbies(&bot, 100..130).await;
    bot.discord.set_conditions(Conditions::SLOW, SEED);
    for (host, lobby) in &lobbies {
        press_without_waiting(&bot.player(host.id + 100), lobby, "Join");
        press_without_waiting(host, lobby, "Deal");
    }
    until("every table is dealt", async || bot.database.rows("hand").len() == 30).await;
    bot.discord.settle(&bot.log()).await;
    for (_, lobby) in &lobbies {
        bot.discord.shown(lobby.message).says("Dealer");
    }
}

async fn tables_play_three_rounds_on_a_harsh_network(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let lobbies = open_lobbies(&bot, 100..110).await;
    bot.discord.set_conditions(Conditions::HARSH, SEED);
    let tables = lobbies.iter().map(async |(host, lobby)| {
        let players = [host.clone(), bot.player(host.id + 100), bot.player(host.id + 200)];
        press_without_waiting(&players[1], lobby, "Join");
        press_without_waiting(&players[2], lobby, "Join");
        until("both have joined", async || bot.discord.shown(lobby.message).text.contains("3 of 7")).await;
        press_without_waiting(host, lobby, "Deal");
        // They press only what they see, so a message that stays behind holds the table up.
        let mut seen = lobby.clone();
        let mut results = std::collections::HashSet::new();
        loop {
            until("the message moves on", async || bot.discord.shown(lobby.message).buttons != seen.buttons).await;
            seen = bot.discord.shown(lobby.message);
            if seen.offers("Stand") {
                players.iter().for_each(|player| press_without_waiting(player, &seen, "Stand"));
            } else if seen.offers("Play again") && results.insert(seen.after("Hand #")) {
                if results.len() == 3 {
                    break;
                }
                players.iter().for_each(|player| press_without_waiting(player, &seen, "Play again"));
            }
        }
    });
    join_all(tables).await;
    bot.discord.settle(&bot.log()).await;
    for (_, lobby) in &lobbies {
        assert!(bot.discord.shown(lobby.message).offers("Play again"));
    }
    assert!(bot.database.rows("hand").iter().all(|hand| !hand["seats"][0]["net"].is_null()));
}

#[tokio::test]
async fn a_table_is_repaired_after_a_failed_answer() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.discord.settle(&bot.log()).await;
    // The press has expired, and so have the tokens before it.
    bot.discord.state().troubles.push_back(Trouble::EXPIRED_INTERACTION);
    bot.discord.state().troubles.extend([Trouble::EXPIRED_TOKEN; 3]);
    press_without_waiting(&bot.player(34), &dealt, "Stand");
    until("the bot edits it itself", async || !bot.discord.state().edits.is_empty()).await;
    assert!(!bot.discord.shown(dealt.message).waits_for(&bot.player(34)));
}

#[tokio::test]
async fn a_solo_hand_is_repaired_after_a_failed_answer() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let hand = bot.low_hand(&bot.player(34)).await;
    bot.discord.state().troubles.push_back(Trouble::EXPIRED_INTERACTION);
    press_without_waiting(&bot.player(34), &hand, "Stand");
    until("it shows the result", async || bot.discord.shown(hand.message).offers("Play again")).await;
    assert!(bot.discord.state().edits.is_empty(), "the deal's token was good");
}

#[tokio::test]
async fn the_usual_move_is_one_request() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let hand = bot.low_hand(&bot.player(34)).await;
    let before = bot.discord.state().requests;
    bot.player(34).press(&hand, "Stand").await;
    bot.discord.settle(&bot.log()).await;
    assert_eq!(bot.discord.state().requests, before + 1);
}

#[tokio::test]
async fn a_press_is_answered_while_an_edit_waits_out_a_rate_limit() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.discord.settle(&bot.log()).await;
    // The press has expired, and each other way to edit the message must wait.
    bot.discord.state().troubles.push_back(Trouble::EXPIRED_INTERACTION);
    bot.discord.state().troubles.extend([Trouble::RateLimit(600.0), Trouble::TooManyEdits(600.0)].repeat(2));
    press_without_waiting(&bot.player(34), &dealt, "Stand");
    until("the edit waits", async || bot.discord.state().troubles.is_empty()).await;
    let result = bot.player(35).press(&dealt, "Stand").await;
    assert!(result.kind == codes::UPDATE && result.offers("Play again"), "{result:?}");
}

#[tokio::test]
async fn a_private_message_is_never_edited_with_the_bot_s_token() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    bot.low_hand(&player).await;
    let in_private = player.run("blackjack", json!({"private": true})).await;
    bot.discord.state().troubles.extend([Trouble::EXPIRED_INTERACTION, Trouble::EXPIRED_TOKEN]);
    press_without_waiting(&player, &in_private, "Stand");
    until("it is given up", async || bot.log().contains("could not be brought up to date")).await;
    assert_eq!(bot.discord.state().edits_of_private_messages, 0);
}

#[tokio::test]
async fn a_table_whose_first_answer_landed_unconfirmed_stays_open() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.discord.set_conditions(Conditions { delay: 200..=200, lost: 1.0, ..Conditions::PERFECT }, SEED);
    let lobby = bot.player(34).run("table", json!({})).await;
    bot.discord.set_conditions(Conditions::PERFECT, SEED);
    // The acknowledgement that follows comes too late.
    bot.discord.state().troubles.push_back(Trouble::EXPIRED_INTERACTION);
    let message = json!(lobby.message.to_string());
    let is_on_record = || bot.database.rows("lobby")[0]["table"]["message"] == message;
    until("its message is on record", async || is_on_record()).await;
    bot.player(35).press(&lobby, "Join").await.says("2 of 7");
}

#[tokio::test]
async fn a_restart_brings_many_tables_up_to_date_within_the_rate_limits() {
    let tables = std::env::var("TABLES").map_or(120, |tables| tables.parse().unwrap());
    let mut bot = RunningBot::open(TestDatabase::sqlite().await).await;
    open_lobbies(&bot, 1000..1000 + tables as u64).await;
    let is_on_record = |lobby: &serde_json::Value| !lobby["table"]["message"].is_null();
    until("each message is on record", async || bot.database.rows("lobby").iter().all(is_on_record)).await;
    bot.crash_and_restart().await;
    until("each is edited", async || bot.discord.state().edits.len() >= tables).await;
    assert_eq!(bot.discord.state().rate_limits.refused, 0);
}

#[tokio::test]
async fn an_interaction_that_has_expired_does_not_act() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let late = aged(bot.player(34).typing("blackjack", json!({})), Duration::from_secs(60));
    bot.discord.expect(&late);
    bot.discord.expire(&late);
    bot.discord.dispatch(&late);
    until("the bot has given it up", async || bot.log().contains(&codes::UNKNOWN_INTERACTION.to_string())).await;
    assert!(bot.database.rows("hand").is_empty());
}

#[tokio::test]
async fn a_host_whose_clock_is_ahead_refuses_no_one() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let deal = aged(bot.discord.player(GUILD, 34).typing("blackjack", json!({})), Duration::from_secs(3600));
    assert_eq!(bot.discord.send(&deal).reply().await.says("Dealer").kind, codes::DEFERRED_MESSAGE);
}

#[tokio::test]
async fn a_private_hand_is_never_edited_into_a_public_message() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    while player.run("blackjack", json!({"private": true})).await.offers("Play again") {}
    bot.discord.state().refuses_deletes = true;
    let mut again = bot.discord.send(&aged(player.typing("blackjack", json!({})), Duration::from_secs(2)));
    assert!(again.call().await.is_deferral());
    until("it gives up", async || bot.log().contains("not delivered")).await;
    bot.discord.settle(&bot.log()).await;
    assert!(again.calls.is_empty(), "nothing may follow the failed deletion");
}

#[tokio::test]
async fn a_press_is_answered_while_another_waits_out_a_rate_limit() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.discord.settle(&bot.log()).await;
    bot.discord.state().troubles.push_back(Trouble::RateLimit(2.5));
    press_without_waiting(&bot.player(34), &dealt, "Stand");
    until("the first press waits", async || bot.discord.state().troubles.is_empty()).await;
    let result = bot.player(35).press(&dealt, "Stand").await;
    assert!(result.kind == codes::UPDATE && result.offers("Play again"), "{result:?}");
}
