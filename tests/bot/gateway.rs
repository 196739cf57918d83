//! Staying connected, and stopping.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message};
use serde_json::json;

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{Discord, Process, TOKEN, TestDatabase, Trouble, until};

on_both!(no_secret_is_logged_at_any_level, metrics_and_health_are_served);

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
    let mut move_ = bot.discord.send(&bot.player(34).typing("blackjack", json!({})));
    until("the answer is held up", async || bot.discord.state().troubles.is_empty()).await;
    assert_eq!(bot.process.as_mut().unwrap().stop().await, Some(0));
    assert!(move_.reply().await.says("Dealer").wait >= Duration::from_millis(500));
}

#[tokio::test]
async fn it_comes_back_after_each_kind_of_hang_up() {
    let reconnect = Some(json!({"op": 7}).to_string().into());
    let invalid = Some(json!({"op": 9, "d": false}).to_string().into());
    let codes = [1000, 1001, 4000, 4001, 4002, 4003, 4005, 4007, 4008, 4009, 4010, 4011].map(close);
    let rooms = codes.into_iter().chain([None, Some(Message::Close(None)), reconnect, invalid]).map(async |frame| {
        let bot = RunningBot::open(TestDatabase::sqlite().await).await;
        bot.discord.hang_up(frame.clone());
        until(&format!("it is back after {frame:?}"), async || bot.discord.connections() == 1).await;
        bot
    });
    for bot in futures_util::future::join_all(rooms).await {
        bot.player(34).run("balance", json!({})).await;
        assert_eq!(bot.discord.state().registrations, 1);
        #[cfg(target_os = "linux")]
        until("no thread spins", async || {
            let threads =
                std::fs::read_dir(format!("/proc/{}/task", bot.process.as_ref().unwrap().child.id())).unwrap();
            !threads.flatten().any(|thread| {
                std::fs::read_to_string(thread.path().join("stat")).is_ok_and(|stat| stat.contains(") R "))
            })
        })
        .await;
    }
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
    let (seen, missed) = (bot.player(34).typing("daily", json!({})), bot.player(35).typing("daily", json!({})));
    bot.discord.send(&seen).reply().await;
    let _calls = bot.discord.expect(&missed);
    bot.discord.state().replay = vec![seen, missed];
    bot.discord.hang_up(close(4000));
    until("the missed one has acted", async || !bot.wallet(&bot.player(35)).is_null()).await;
    assert_eq!(bot.database.rows("ledger").len(), 2);
}

#[tokio::test]
async fn repeated_closes_are_logged_and_logins_are_spaced() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.discord.state().slam = Some(4002);
    bot.discord.hang_up(close(4002));
    until("it has logged in again", async || bot.log().matches("shard 0 is down").count() == 2).await;
    let logins = bot.discord.state().logins.clone();
    let identifies: Vec<_> = logins.iter().filter(|login| login.0 == 2).collect();
    assert!(identifies[1].1 - identifies[0].1 > Duration::from_secs(4) && logins.len() < 100, "{logins:?}");
}

#[tokio::test]
async fn a_stalled_handshake_is_given_up_while_the_other_shard_plays_on() {
    let (discord, database) = (Discord::start().await, TestDatabase::sqlite().await);
    discord.state().stalled_handshakes = 1;
    let bot = Process::start(&discord, &database, &[("SHARDS", "0-1/2")]).await;
    let guild = if bot.log().contains("shard 0 is connected") { 2 << 22 } else { 1 << 22 };
    assert!(play_hand(&discord.player(guild, 34), json!({})).await.offers("Play again"));
    until("both shards are connected", async || discord.connections() == 2).await;
    assert_eq!(bot.log().matches("no sign of life").count(), 1, "{}", bot.log());
}

async fn no_secret_is_logged_at_any_level(database: TestDatabase) {
    let bot =
        RunningBot::open_with(database, &[("RUST_LOG", "trace,serenity=trace,tungstenite=trace,sqlx=trace")]).await;
    let player = bot.player(34);
    play_hand(&player, json!({})).await;
    bot.discord.state().troubles.extend([
        Trouble::Status(500, 0),
        Trouble::Status(200, 0),
        Trouble::Status(404, 10062),
    ]);
    bot.discord.send(&player.typing("blackjack", json!({})));
    bot.discord.send(&player.typing("balance", json!({})));
    until("a failure is logged", async || bot.log().contains("10062")).await;
    let (log, hand) = (bot.log(), bot.database.rows("hand").remove(0));
    let password = bot.database.url.split([':', '@']).nth(2).unwrap_or(TOKEN);
    for secret in [
        TOKEN,
        &hex::encode(TOKEN),
        "secret-token",
        password,
        hand["secret"].as_str().unwrap(),
        bot.wallet(&player)["next_secret"].as_str().unwrap(),
    ] {
        assert!(log.contains("DEBUG") && !log.contains(secret), "{log}");
    }
}

async fn metrics_and_health_are_served(database: TestDatabase) {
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
    assert_eq!(get("healthz").await, "200 gateway: ok\ndatabase: ok\n");
    bot.database.sql("ALTER TABLE meta RENAME TO lost").await;
    assert_eq!(get("healthz").await, "503 gateway: ok\ndatabase: down\n");
    bot.database.sql("ALTER TABLE lost RENAME TO meta").await;
    bot.discord.state().slam = Some(4000);
    bot.discord.hang_up(None);
    until("the gateway shows as down", async || get("healthz").await == "503 gateway: down\ndatabase: ok\n").await;
}
