//! The real binary under faults. Nothing that was answered is lost, and `RunningBot` audits at the end.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use futures_util::future::join_all;
use rand::prelude::*;
use serde_json::json;

use crate::embedded_bot::{EmbeddedBot, skip};
use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{Discord, Player, Process, Reply, TestDatabase, Trouble, codes, until};

on_both!(
    kills_under_load_lose_nothing,
    overload_is_turned_away,
    two_processes_on_one_shard_act_once,
    shards_split_the_work
);

/// For each hand, the moves that were answered and the result that was told.
type Told = Mutex<HashMap<String, (usize, Option<f64>)>>;

async fn keep_playing(player: Player, told: &Told) {
    let mut hand = player.run("blackjack", json!({"rules": "casino", "bet": "5"})).await;
    loop {
        let over = hand.offers("Play again");
        let moves = if over { 0 } else { hand.buttons[0].1.rsplit(':').next().unwrap().parse().unwrap() };
        told.lock().unwrap().insert(hand.after("Hand #"), (moves, over.then(|| hand.net())));
        let label = hand.buttons[if over { 0 } else { rand::random_range(0..hand.buttons.len() - 1) }].0.clone();
        hand = player.press(&hand, &label).await;
    }
}

/// `KILLS=200` makes it the long run.
async fn kills_under_load_lose_nothing(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let told = Told::default();
    let mut random = StdRng::seed_from_u64(7);
    for _ in 0..std::env::var("KILLS").map_or(8, |kills| kills.parse().unwrap()) {
        let players = join_all((100..120).map(|id| keep_playing(bot.player(id), &told)));
        let before = bot.discord.state().requests;
        let moment = before + random.random_range(1..300);
        tokio::select! {
            _ = players => {}
            () = until("the moment has come", async || bot.discord.state().requests >= moment) => {}
        }
        bot.crash_and_restart().await;
    }
    let hands = bot.database.rows("hand");
    let told = told.into_inner().unwrap();
    let stored: HashMap<_, _> = hands.iter().map(|hand| (hand["id"].as_str().unwrap(), &hand["seats"][0])).collect();
    for (id, (moves, net)) in &told {
        assert!(
            stored[id.as_str()]["moves"].as_array().unwrap().len() >= *moves
                && net.is_none_or(|net| stored[id.as_str()]["net"] == net),
            "hand {id}"
        );
    }
    assert!(told.len() > 50);
}

/// The hand's button meets the fault and gets an apology. After `mend`, the same button works.
async fn apologises_and_recovers(bot: &RunningBot, hand: &Reply, mend: impl AsyncFnOnce()) {
    let player = bot.player(34);
    player.press(hand, "Hit").await.refuses("Sorry");
    mend().await;
    assert!(!player.press(hand, "Hit").await.private);
    assert_eq!(bot.database.rows("hand")[0]["seats"][0]["moves"], json!(["hit"]));
}

#[tokio::test]
async fn a_locked_sqlite_file_costs_only_an_apology() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let hand = bot.low_hand(&bot.player(34)).await;
    let other = rusqlite::Connection::open(bot.database.folder.path().join("blackjack.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    bot.player(35).run("simulate", json!({"cards": "1 4 10 6"})).await.says("3 chips");
    apologises_and_recovers(&bot, &hand, async || drop(other)).await;
}

#[tokio::test]
async fn an_outage_is_logged_in_three_lines() {
    let bot = EmbeddedBot::open().await;
    let logged_before = bot.log().len();
    bot.database.sql("ALTER TABLE events RENAME TO lost").await;
    for _ in 0..2 {
        for daily in join_all((100..200).map(async |id| bot.player(id).run("daily", json!({})).await)).await {
            daily.refuses("Sorry");
        }
        skip(Duration::from_secs(10)).await;
    }
    let log = bot.log();
    bot.database.sql("ALTER TABLE lost RENAME TO events").await;
    bot.player(34).run("daily", json!({})).await.says("20 chips");
    assert_eq!(log[logged_before..].matches("no such table").count(), 2, "{log}");
    assert!(log.contains("is failing") && log.contains("still failing") && bot.log().contains("works again"));
}

#[tokio::test]
#[ignore = "needs TEST_SMALL_DISK, a folder on a file system of a few megabytes"]
async fn a_full_disk() {
    let bot = RunningBot::open(TestDatabase::sqlite_in(&std::env::var("TEST_SMALL_DISK").unwrap())).await;
    let hand = bot.low_hand(&bot.player(34)).await;
    until("the snapshot has taken its space", async || bot.log().contains(".snapshot")).await;
    let ballast = bot.database.folder.path().join("ballast");
    assert!(std::fs::write(&ballast, vec![0; 64 << 20]).is_err());
    apologises_and_recovers(&bot, &hand, async || std::fs::remove_file(ballast).unwrap()).await;
}

#[tokio::test]
#[ignore = "needs TEST_PG_CTL, and stops the server: run it alone"]
async fn a_restarted_server() {
    let pg_ctl = |what: &str| {
        assert!(
            std::process::Command::new("sh").args(["-c", &format!("$TEST_PG_CTL {what}")]).status().unwrap().success()
        )
    };
    let bot = RunningBot::open(TestDatabase::postgres().await).await;
    let hand = bot.low_hand(&bot.player(34)).await;
    pg_ctl("stop -m immediate");
    apologises_and_recovers(&bot, &hand, async || pg_ctl("start")).await;
}

#[tokio::test]
async fn an_answer_is_sent_again_after_a_rate_limit_and_a_server_error() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.discord.state().troubles.extend([Trouble::RateLimit(0.3), Trouble::Status(500, 0)]);
    let daily = bot.player(34).run("daily", json!({})).await;
    assert!(daily.says("**20 chips**").wait >= Duration::from_millis(300));
}

#[tokio::test]
async fn an_answer_that_keeps_failing_is_given_up_after_a_few_requests() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    for (troubles, requests) in [
        // The answer, four acknowledgements, and the edit that shows that none of them arrived.
        (vec![Trouble::Status(502, 0); 5], 6),
        (vec![Trouble::RateLimit(60.0)], 1),
        (vec![Trouble::EXPIRED_INTERACTION], 1),
    ] {
        let before = bot.discord.state().requests;
        let failed = bot.log().matches("not delivered").count();
        bot.discord.state().troubles = troubles.into();
        bot.discord.send(&player.typing("balance", json!({})));
        until("it gives up", async || bot.log().matches("not delivered").count() > failed).await;
        assert_eq!(bot.discord.state().requests - before, requests);
    }
}

#[tokio::test]
async fn an_answer_that_hangs_is_sent_again_as_an_edit() {
    let bot = EmbeddedBot::open().await;
    let player = bot.player(34);
    let hand = bot.low_hand(&player).await;
    bot.discord.state().troubles.push_back(Trouble::Silence);
    let mut press = bot.discord.send(&player.pressing(&hand, "Stand"));
    until("the answer hangs", async || bot.discord.state().troubles.is_empty()).await;
    skip(Duration::from_millis(1500)).await;
    let done = press.reply().await;
    assert!(done.kind == codes::DEFERRED_UPDATE && done.offers("Play again"));
}

async fn overload_is_turned_away(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    // Answers that hang take up every permit.
    bot.discord.state().troubles.extend([Trouble::Silence; 256]);
    for id in 1000..1256 {
        bot.discord.send(&bot.player(id).typing("balance", json!({})));
    }
    until("the bot is full", async || bot.discord.state().troubles.is_empty()).await;
    for reply in join_all((100..400).map(async |id| bot.player(id).run("blackjack", json!({})).await)).await {
        reply.refuses("busy");
    }
    assert!(bot.database.rows("hand").is_empty());
    bot.discord.state().end_of_silence.cancel();
    until("it serves again", async || !bot.player(34).run("blackjack", json!({})).await.private).await;
}

async fn two_processes_on_one_shard_act_once(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let _second = Process::start(&bot.discord, &bot.database, &[]).await;
    for _ in 0..10 {
        join_all((100..104).map(async |id| play_hand(&bot.player(id), json!({})).await)).await;
    }
    assert_eq!((bot.database.rows("hand").len(), bot.database.rows("ledger").len()), (40, 80));
}

async fn shards_split_the_work(database: TestDatabase) {
    let discord = Discord::start().await;
    let (first, second) = tokio::join!(
        Process::start(&discord, &database, &[("SHARDS", "0/3")]),
        Process::start(&discord, &database, &[("SHARDS", "1-2/3")])
    );
    until("every shard is connected", async || discord.connections() == 3).await;
    for guild in [0, 1 << 22, 2 << 22, 3 << 22] {
        assert!(play_hand(&discord.player(guild, 34), json!({})).await.offers("Play again"));
    }
    assert!(!first.log().contains("shard 1") && second.log().contains("shard 2") && !second.log().contains("shard 0"));
    assert_eq!((database.rows("hand").len(), discord.state().violations.len()), (4, 0));
    database.audit();
}
