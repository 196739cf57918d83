//! Staying connected, and stopping.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message};
use serde_json::json;
use tokio::time::Instant;

use crate::embedded_bot::{EmbeddedBot, skip, skip_until};
use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{Discord, TOKEN, TestDatabase, Trouble, codes, until};

on_both!(
    no_secret_is_logged_at_any_level,
    metrics_count_what_was_served,
    a_database_that_takes_no_write_fails_the_health_check
);

const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;

fn close(code: u16) -> Option<Message> {
    Some(Message::Close(Some(CloseFrame { code, reason: "".into() })))
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_stops_it_cleanly() {
    let mut bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let process = bot.process.as_mut().unwrap();
    process.signal(nix::sys::signal::Signal::SIGINT);
    assert_eq!(process.exit().await, Some(0));
}

#[cfg(unix)]
#[tokio::test]
async fn a_stop_finishes_the_moves_under_way() {
    let mut bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.discord.state().troubles.push_back(Trouble::RateLimit(0.5));
    let mut deal = bot.discord.send(&bot.player(34).typing("blackjack", json!({})));
    until("the answer is held up", async || bot.discord.state().troubles.is_empty()).await;
    assert_eq!(bot.process.as_mut().unwrap().stop().await, Some(0));
    assert!(deal.reply().await.says("Dealer").wait >= Duration::from_millis(500));
}

#[test]
fn it_comes_back_after_each_kind_of_hang_up() {
    let reconnect = Some(json!({"op": 7}).to_string().into());
    let invalid = Some(json!({"op": 9, "d": false}).to_string().into());
    let codes = [1000, 1001, 4000, 4001, 4002, 4003, 4005, 4007, 4008, 4009, 4010, 4011].map(close);
    // Each has a thread, so that it has a clock of its own.
    std::thread::scope(|scope| {
        for frame in codes.into_iter().chain([None, Some(Message::Close(None)), reconnect, invalid]) {
            scope.spawn(|| comes_back_after(frame));
        }
    });
}

#[tokio::main(flavor = "current_thread")]
async fn comes_back_after(frame: Option<Message>) {
    let bot = EmbeddedBot::open().await;
    let logged_before = bot.log().len();
    bot.discord.hang_up(frame.clone());
    skip_until(&format!("it is back after {frame:?}"), async || {
        let log = bot.log();
        let last_word = log[logged_before..].lines().rfind(|line| line.contains("shard 0")).unwrap_or_default();
        bot.discord.connections() == 1 && (last_word.contains("is connected") || last_word.contains("has resumed"))
    })
    .await;
    bot.player(34).run("balance", json!({})).await;
    assert_eq!(bot.discord.state().registrations, 1);
    // A runner that spins on its closed socket would hold this up.
    bot.stop().await;
}

#[tokio::test]
async fn a_close_code_that_no_retry_can_mend_ends_the_process() {
    for (code, status, why) in [(4004, 2, "DISCORD_TOKEN"), (4013, 1, "intents"), (4014, 1, "intents")] {
        let mut bot = RunningBot::open(TestDatabase::sqlite().await).await;
        bot.discord.hang_up(close(code));
        assert_eq!(bot.process.as_mut().unwrap().exit().await, Some(status));
        assert!(bot.log().contains(why), "{code}: {}", bot.log());
    }
}

#[tokio::test]
async fn events_that_a_resume_replays_act_once() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let seen = bot.player(34).typing("daily", json!({}));
    let missed = bot.player(35).typing("daily", json!({}));
    bot.discord.send(&seen).reply().await;
    let _calls = bot.discord.expect(&missed);
    bot.discord.state().replay = vec![seen, missed];
    bot.discord.hang_up(close(4000));
    until("the missed one has acted", async || !bot.wallet(&bot.player(35)).is_null()).await;
    assert_eq!(bot.database.rows("ledger").len(), 2);
}

fn logins(bot: &EmbeddedBot, op: u64) -> usize {
    bot.discord.state().logins.iter().filter(|login| login.0 == op).count()
}

#[tokio::test]
async fn a_dropped_connection_is_resumed_without_a_new_login() {
    let bot = EmbeddedBot::open().await;
    bot.discord.hang_up(None);
    until("it has resumed", async || bot.log().contains("has resumed")).await;
    assert_eq!([logins(&bot, IDENTIFY), logins(&bot, RESUME)], [1, 1]);
}

#[tokio::test]
async fn a_connection_that_keeps_dropping_gets_a_pause() {
    let bot = EmbeddedBot::open().await;
    for resumes in 1..=3 {
        assert!(!bot.log().contains("is down"));
        bot.discord.hang_up(None);
        until("it has resumed", async || bot.log().matches("has resumed").count() == resumes).await;
    }
    until("it pauses", async || bot.log().contains("starts again in 1 s: its connection keeps dropping")).await;
}

#[tokio::test]
async fn logins_that_keep_failing_are_logged_and_come_ever_later() {
    let discord = Discord::start().await;
    discord.state().close_on_login = Some(4002);
    let bot = EmbeddedBot::launch(discord, None).await;
    skip_until("it has started a third time", async || bot.log().contains("starts again in 4 s")).await;
    assert!(logins(&bot, IDENTIFY) <= 6, "{}", bot.log());
}

#[tokio::test]
async fn the_last_logins_of_a_day_are_not_used() {
    let discord = Discord::start().await;
    discord.state().logins_used = 995;
    let bot = EmbeddedBot::launch(discord, None).await;
    until("it waits", async || bot.log().contains("waits 3600 s")).await;
    assert_eq!(logins(&bot, IDENTIFY), 0);
    skip(Duration::from_secs(3600)).await;
    bot.wait_until_up().await;
}

#[tokio::test]
async fn a_slow_ready_is_waited_for() {
    let discord = Discord::start().await;
    discord.state().holds_ready_back = true;
    let bot = EmbeddedBot::launch(discord, None).await;
    until("it has logged in", async || logins(&bot, IDENTIFY) == 1).await;
    let began = Instant::now();
    skip_until("a minute has passed", async || began.elapsed() > Duration::from_secs(60)).await;
    bot.discord.state().holds_ready_back = false;
    bot.wait_until_up().await;
    assert_eq!(logins(&bot, IDENTIFY), 1);
}

#[tokio::test]
async fn a_resume_that_stalls_is_given_up_within_ninety_seconds() {
    let bot = EmbeddedBot::open().await;
    bot.discord.state().stalled_upgrades = 1;
    bot.discord.hang_up(None);
    let began = Instant::now();
    skip_until("it is given up", async || bot.log().contains("no sign of life")).await;
    until("it has logged in again", async || logins(&bot, IDENTIFY) == 2).await;
    assert!(began.elapsed() < Duration::from_secs(90));
}

#[tokio::test]
async fn a_stalled_handshake_is_given_up_while_the_other_shard_plays_on() {
    let discord = Discord::start().await;
    discord.state().stalled_upgrades = 1;
    let bot = EmbeddedBot::launch(discord, Some("0-1/2")).await;
    skip_until("shard 1 is up", async || bot.log().contains("the commands are registered")).await;
    assert!(play_hand(&bot.discord.player(1 << 22, 34), json!({})).await.offers("Play again"));
    skip_until("shard 0 is up", async || bot.log().contains("shard 0 is connected")).await;
    assert!(bot.log().contains("shard 0 is down"), "{}", bot.log());
}

#[tokio::test]
async fn a_gateway_that_stays_closed_fails_the_health_check() {
    let bot = EmbeddedBot::open().await;
    bot.discord.state().close_on_login = Some(4000);
    bot.discord.hang_up(None);
    skip_until("it shows as down", async || bot.health().await == "503 gateway: down\ndatabase: ok\n").await;
}

async fn no_secret_is_logged_at_any_level(database: TestDatabase) {
    let bot =
        RunningBot::open_with(database, &[("RUST_LOG", "trace,serenity=trace,tungstenite=trace,sqlx=trace")]).await;
    let player = bot.player(34);
    play_hand(&player, json!({})).await;
    bot.discord.state().troubles.extend([
        Trouble::Status(500, 0),
        Trouble::Status(200, 0),
        Trouble::EXPIRED_INTERACTION,
    ]);
    bot.discord.send(&player.typing("blackjack", json!({})));
    bot.discord.send(&player.typing("balance", json!({})));
    until("a failure is logged", async || bot.log().contains(&codes::UNKNOWN_INTERACTION.to_string())).await;
    let log = bot.log();
    let hand = bot.database.rows("hand").remove(0);
    let password = bot.database.url.split([':', '@']).nth(2).unwrap_or(TOKEN);
    for secret in [
        TOKEN,
        &const_hex::encode(TOKEN),
        "secret-token",
        password,
        hand["secret"].as_str().unwrap(),
        bot.wallet(&player)["last_secret"].as_str().unwrap(),
    ] {
        assert!(log.contains("DEBUG") && !log.contains(secret), "{log}");
    }
}

async fn metrics_count_what_was_served(database: TestDatabase) {
    let bot = RunningBot::open_with(database, &[("METRICS_ADDR", "127.0.0.1:0")]).await;
    let get = async |page: &str| bot.process.as_ref().unwrap().get(page).await;
    bot.low_hand(&bot.player(34)).await;
    let lines = [
        "blackjack_interactions_total{kind=\"command\"} 2",
        "blackjack_open_rounds 1",
        "blackjack_latency_seconds_count 2",
        "blackjack_errors_total{kind=\"store\"} 0",
    ];
    until("the metrics add up", async || {
        let metrics = get("metrics").await;
        lines.iter().all(|line| metrics.contains(line))
    })
    .await;
}

async fn a_database_that_takes_no_write_fails_the_health_check(database: TestDatabase) {
    let bot = RunningBot::open_with(database, &[("METRICS_ADDR", "127.0.0.1:0")]).await;
    let process = bot.process.as_ref().unwrap();
    assert_eq!(process.get("healthz").await, "200 gateway: ok\ndatabase: ok\n");
    bot.database.sql("ALTER TABLE meta RENAME TO lost").await;
    assert_eq!(process.get("healthz").await, "503 gateway: ok\ndatabase: down\n");
    bot.database.sql("ALTER TABLE lost RENAME TO meta").await;
}
