//! How long players wait when the database is far away, or while others ask for a lot.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::moves::try_next_move;
use crate::standin::{DatabaseProxy, Discord, Player, Process, TestDatabase};
use crate::{database, percentile, records};

const GUILD: u64 = 12;

#[derive(Default)]
pub struct Waits {
    milliseconds: Vec<f64>,
    refused: usize,
}

impl std::fmt::Display for Waits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [median, slow] = [0.5, 0.99].map(|share| percentile(self.milliseconds.clone(), share));
        write!(
            f,
            "{} moves, {} refused, median {median:.1} ms, p99 {slow:.1} ms",
            self.milliseconds.len(),
            self.refused
        )
    }
}

/// Each player presses once in `pause`, spread evenly, until `meanwhile` is done.
pub async fn play_during(
    discord: &Discord,
    players: std::ops::Range<u64>,
    pause: Duration,
    meanwhile: impl Future,
) -> Waits {
    let waits = RefCell::new(Waits::default());
    let done = Cell::new(false);
    let began = Instant::now();
    let playing = join_all(players.clone().map(async |id| {
        let player = discord.player(GUILD, id);
        let mut next = began + pause * (id - players.start) as u32 / players.clone().count() as u32;
        let mut last = None;
        while !done.get() {
            sleep_until(next).await;
            next += pause;
            let reply = try_next_move(&player, last.take()).await;
            let mut waits = waits.borrow_mut();
            waits.milliseconds.push(reply.wait.as_secs_f64() * 1000.0);
            waits.refused += usize::from(reply.private);
            last = Some(reply);
        }
    }));
    let stopping = async {
        meanwhile.await;
        done.set(true);
    };
    tokio::join!(playing, stopping);
    waits.into_inner()
}

/// 60 players in one server press once a second, with PostgreSQL 10 ms away.
pub async fn distant() {
    if std::env::var("TEST_POSTGRES_URL").is_err() {
        return println!("needs TEST_POSTGRES_URL");
    }
    let discord = Discord::start().await;
    let database = TestDatabase::postgres().await;
    let proxy = DatabaseProxy::start(&database.url, Duration::from_millis(10)).await;
    let _process = Process::start(&discord, &database, &[("DATABASE_URL", &proxy.url)]).await;
    let before = proxy.round_trips();
    let waits =
        play_during(&discord, 1000..1060, Duration::from_secs(1), tokio::time::sleep(Duration::from_secs(20))).await;
    let round_trips = (proxy.round_trips() - before) as f64 / waits.milliseconds.len() as f64;
    println!("{waits}; {round_trips:.2} round trips a move, with new wallets, connections and clock ticks");
    database.audit();
}

/// After a restart, 72 players press once a second under 72 remembered rule sets, beside 40 under the defaults.
pub async fn rule_sets() {
    let discord = Discord::start().await;
    let database = database().await;
    let process = Process::start(&discord, &database, &[]).await;
    for index in 0..72 {
        let decks = 1 + index % 8;
        let hands = 2 + index / 8 % 3;
        let double = ["any", "9-11", "10-11"][index / 24];
        let rules = format!("casino soft17=hit decks={decks} hands={hands} double={double}");
        discord.player(GUILD, 2000 + index as u64).run("blackjack", json!({"rules": rules})).await;
    }
    drop(process);
    let process = Process::start(&discord, &database, &[]).await;
    let choosy = play_during(&discord, 2000..2072, Duration::from_secs(1), tokio::time::sleep(Duration::from_secs(12)));
    let others =
        play_during(&discord, 1000..1040, Duration::from_secs(1), async { println!("the 72: {}", choosy.await) });
    println!("the others: {}; peak {:.0} MB", others.await, crate::megabytes(process.child.id(), "VmHWM"));
}

/// Eight players ask for searches that would take minutes, or in small files seconds. Others ask for short jobs, and play.
pub async fn long_jobs() {
    let discord = Discord::start().await;
    let database = database().await;
    let process = Process::start(&discord, &database, &[]).await;
    for bytes in [10 << 20, 200 << 10] {
        let twos = discord.attach("twos.txt", "2 ".repeat(bytes / 2));
        let options = json!({"file": twos, "rules": "vegas", "strategy": "best"});
        let long =
            join_all((100..108).map(async |id| discord.player(GUILD, id).run("simulate", options.clone()).await));
        let short = async {
            tokio::time::sleep(Duration::from_secs(1)).await;
            for (name, options) in [
                ("simulate", json!({"file": discord.attach("cards.txt", "1 4 10 6 9 1 8 13")})),
                ("odds", json!({"rules": format!("casino decks={}", 1 + bytes % 7)})),
                ("balances", json!({})),
                ("simulate", json!({"rounds": 1000})),
            ] {
                let answer = Player { manages: true, ..discord.player(GUILD, 2) }.run(name, options).await;
                println!("/{name} beside eight files of {bytes} bytes: {} ms", answer.wait.as_millis());
            }
        };
        let both = async {
            let (refusals, ()) = tokio::join!(long, short);
            let last = refusals.iter().map(|refusal| refusal.says("command line").wait).max().unwrap();
            println!("the last of the eight was refused after {last:.1?}");
        };
        println!("others: {}", play_during(&discord, 1000..1040, Duration::from_secs(1), both).await);
    }
    println!("peak {:.0} MB", crate::megabytes(process.child.id(), "VmHWM"));
}

/// 40 players press five times a second in a server of 100,000 wallets, during each large change.
pub async fn bulk() {
    let discord = Discord::start().await;
    let database = database().await;
    let _process = records::start_on_a_million_hands(&discord, &database).await;
    let manager = Player { manages: true, ..discord.player(GUILD, 2) };
    let file = |first: u64| {
        let rows: String = (0..100_000).map(|row| format!("<@{}>,{row}\n", first + row)).collect();
        json!({"file": discord.attach(&format!("{first}.csv"), rows)})
    };
    // The first file is of players who have wallets, and the second of new ones.
    for (name, options) in
        [("season", json!({})), ("forget", json!({})), ("balances", file(2)), ("balances", file(500_000))]
    {
        let work = async {
            tokio::time::sleep(Duration::from_millis(500)).await;
            let confirm = manager.run(name, options).await;
            let mut exchange = discord.send(&manager.pressing(&confirm, "Confirm"));
            while exchange.calls.recv().await.unwrap().json["type"] == 6 {}
            println!(
                "/{name} asked in {} ms, and took {} ms",
                confirm.wait.as_millis(),
                exchange.sent.elapsed().as_millis()
            );
            tokio::time::sleep(Duration::from_secs(1)).await;
        };
        println!(
            "others during /{name}: {}",
            play_during(&discord, 1000..1040, Duration::from_millis(200), work).await
        );
    }
}
