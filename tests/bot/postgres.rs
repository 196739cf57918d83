//! What only a database server can do: restart, lose an answer, or sit behind a firewall or a pooler.

use serde_json::json;

use crate::format_one::EXPORT;
use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::{DatabaseProxy, Discord, Process, TestDatabase};

async fn behind_a_proxy() -> (RunningBot, DatabaseProxy) {
    let database = TestDatabase::postgres().await;
    let proxy = DatabaseProxy::start(&database.url, std::time::Duration::ZERO).await;
    (RunningBot::open_with(database, &[("DATABASE_URL", &proxy.url), ("RUST_LOG", "debug")]).await, proxy)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs TEST_POSTGRES_URL"]
async fn a_move_takes_at_most_two_round_trips() {
    let (bot, proxy) = behind_a_proxy().await;
    let player = bot.player(34);
    // The first of each kind of commit also prepares its statement.
    player.press(&bot.low_hand(&player).await, "Stand").await;
    let hand = bot.low_hand(&player).await;
    let before = proxy.round_trips();
    player.press(&hand, "Stand").await;
    // The move takes one. A tick of the table clocks, which may fall in between, takes another.
    assert!((1..=2).contains(&(proxy.round_trips() - before)));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs TEST_POSTGRES_URL"]
async fn a_move_whose_answer_is_lost_is_shown_and_made_once() {
    let (bot, proxy) = behind_a_proxy().await;
    let player = bot.player(34);
    let hand = bot.low_hand(&player).await;
    proxy.cut_at_next_commit();
    assert!(!player.press(&hand, "Hit").await.private);
    assert!(bot.log().contains("not confirmed"), "{}", bot.log());
    assert_eq!(bot.database.rows("hand")[0]["seats"][0]["moves"], json!(["hit"]));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs TEST_POSTGRES_URL"]
async fn connections_that_were_silently_dropped_cost_no_move() {
    let (bot, proxy) = behind_a_proxy().await;
    let player = bot.player(34);
    let hand = bot.low_hand(&player).await;
    proxy.silence_open_connections();
    let balance = finish(&player, hand).await.after("Balance: **");
    player.run("balance", json!({})).await.says(&format!("**{balance} chip"));
}

#[tokio::test]
#[ignore = "needs TEST_PGBOUNCER_URL"]
async fn a_default_pgbouncer_carries_play() {
    let database = TestDatabase::postgres().await;
    let name = database.url.rsplit('/').next().unwrap();
    let url = format!("{}/{name}", std::env::var("TEST_PGBOUNCER_URL").unwrap());
    let bot = RunningBot::open_with(database, &[("DATABASE_URL", &url)]).await;
    futures_util::future::join_all((100..130).map(async |id| play_hand(&bot.player(id), json!({})).await)).await;
    assert_eq!(bot.database.rows("hand").len(), 30);
}

#[tokio::test]
#[ignore = "needs TEST_PGBOUNCER_URL"]
async fn a_pooler_in_transaction_mode_is_refused_with_the_cure() {
    let url = format!("{}/in_transaction_mode", std::env::var("TEST_PGBOUNCER_URL").unwrap());
    let database = TestDatabase { url, ..TestDatabase::sqlite().await };
    let mut bot = Process::launch(&Discord::start().await, &database, &[]);
    assert_eq!(bot.exit().await, Some(2));
    assert!(bot.log().contains("pool_mode = session"), "{}", bot.log());
    assert_eq!(database.cli(&["import"], EXPORT.as_bytes()).status.code(), Some(2));
}

#[tokio::test]
#[ignore = "needs TEST_POSTGRES_URL, with a self-signed certificate"]
async fn tls_can_be_required() {
    let mut database = TestDatabase::postgres().await;
    database.url += "?sslmode=require";
    assert!(database.cli(&["import"], EXPORT.as_bytes()).status.success());
}

#[tokio::test]
#[ignore = "needs TEST_POSTGRES_URL, with a self-signed certificate"]
async fn full_verification_refuses_a_self_signed_certificate() {
    let mut database = TestDatabase::postgres().await;
    database.url += "?sslmode=verify-full";
    let refused = database.cli(&["audit"], b"");
    assert!(refused.status.code() == Some(1) && String::from_utf8_lossy(&refused.stderr).contains("certificate"));
}

#[tokio::test]
#[ignore = "needs TEST_POSTGRES_URL"]
async fn an_old_copy_that_is_restored_under_the_bot_deals_nothing_until_a_restart() {
    let mut bot = RunningBot::open(TestDatabase::postgres().await).await;
    let player = bot.player(34);
    play_hand(&player, json!({})).await;
    bot.database.sql("UPDATE meta SET alive_at = alive_at - 2 * 3600 * 1000").await;
    let others = "datname = current_database() AND pid <> pg_backend_pid()";
    bot.database.sql(&format!("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")).await;

    assert!(player.run("blackjack", json!({})).await.private);
    assert!(bot.log().contains("has gone back"));
    assert_eq!(bot.database.rows("hand").len(), 1);
    bot.crash_and_restart().await;
    play_hand(&player, json!({})).await.says("new secret");
}
