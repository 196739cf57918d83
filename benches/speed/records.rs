//! Every command on a server of 100,000 players and a million hands, 100,000 of them one player's.

use serde_json::json;

use crate::commands::time;
use crate::standin::{Discord, Player, Process, TestDatabase, binary};
use crate::{database, moves, percentile};

/// Copies of one real hand and its rows, so that `audit` passes. Player 2 has the first 100,000.
const FILL: &str = "
CREATE TABLE copies AS WITH RECURSIVE n (i) AS (SELECT CAST(2 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
    SELECT i, CASE WHEN i <= 100000 THEN 2 ELSE 3 + i % 99999 END AS who, CASE WHEN i <= 100000 THEN i ELSE i / 99999 END AS nth FROM n;
INSERT INTO rounds (id, guild, rules, cards, secret, seed, debt, stage, version, repeated, at)
    SELECT i, guild, rules, cards, secret, seed, debt, stage, version, repeated, at FROM copies, rounds;
INSERT INTO seats SELECT i, seat, guild, who, bet, moves, net, seed, helped, judgements, nth, net * nth, 0, 0 FROM copies, seats;
INSERT INTO ledger (guild, player, kind, amount, balance, round, at)
    SELECT guild, who, kind, amount, balance, i, at FROM copies, ledger ORDER BY i, id;
INSERT INTO ledger (guild, player, kind, amount, balance, at) SELECT 12, i + 1, 'daily', i * 7919 % 5000 * 10, 0, 0 FROM copies WHERE i <= 100000;
INSERT INTO wallets (guild, player, balance, round, last_secret, seed_text, rules, daily_at, winnings, ranked_decisions, ranked_cost, skill, tally)
    SELECT guild, i + 1, 0, NULL, last_secret, NULL, rules, NULL, i * 31 % 977, 50, 1, -0.00001 * (i % 9973), tally
    FROM copies, wallets WHERE i <= 100000;
ANALYZE;
UPDATE wallets SET balance = (SELECT SUM(amount) FROM ledger WHERE ledger.player = wallets.player AND ledger.guild = 12);
UPDATE wallets SET winnings = -1, skill = -1, tally = REPLACE(tally, '\"hands\":1,', '\"hands\":100000,') WHERE player = 2;
UPDATE wallets SET day = (SELECT MAX(day) FROM wallets), week = (SELECT MAX(week) FROM wallets), day_winnings = winnings, week_winnings = winnings;
UPDATE wallets SET is_ranked = 1, seen_at = (SELECT MAX(seen_at) FROM wallets);
UPDATE meta SET next_round = 1000001;
DROP TABLE copies;";

async fn commands(discord: &Discord) {
    let player = Player { manages: true, ..discord.player(12, 2) };
    for (name, options) in [
        ("stats", json!({})),
        ("history", json!({})),
        ("leaderboard", json!({"by": "balance"})),
        ("leaderboard", json!({"by": "winnings"})),
        ("leaderboard", json!({"by": "skill"})),
        ("leaderboard", json!({"period": "today"})),
        ("leaderboard", json!({"period": "week"})),
        ("log", json!({})),
        ("balance", json!({})),
        ("verify", json!({"hand": "1"})),
        ("daily", json!({})),
        ("adjust", json!({"user": 3, "amount": 1})),
        ("settings", json!({})),
        ("help", json!({})),
        ("odds", json!({"hand": "10 6", "dealer": "10"})),
        ("odds", json!({"rules": "casino"})),
        ("simulate", json!({"cards": "1 4 10 6 9 1 8 13"})),
        ("simulate", json!({"rounds": 1_000_000, "rules": "casino"})),
        (
            "simulate",
            json!({"rounds": 1_000_000, "rules": "casino", "count": "hi-lo", "spread": "1-8", "indices": "i18"}),
        ),
    ] {
        let mut waits = Vec::new();
        for _ in 0..15 {
            waits.push(player.run(name, options.clone()).await.wait.as_secs_f64() * 1000.0);
        }
        println!("/{name} {options}: median {:.1} ms, first {:.1} ms", percentile(waits.clone(), 0.5), waits[0]);
    }
}

/// Starts the bot on a server with a million hands, and 100,000 players.
pub async fn start_on_a_million_hands(discord: &Discord, database: &TestDatabase) -> Process {
    let mut process = Process::start(discord, database, &[]).await;
    discord.player(12, 2).run("blackjack", json!({})).await;
    discord.player(12, 2).run("stand", json!({})).await;
    process.stop().await;
    database.sql(FILL).await;
    if database.url.starts_with("postgres") {
        database.sql("VACUUM ANALYZE").await;
        database.sql("CHECKPOINT").await;
    }
    Process::start(discord, database, &[]).await
}

pub async fn run() {
    let discord = Discord::start().await;
    let large = database().await;
    let empty = database().await;
    moves::measure("empty", &discord, &Process::start(&discord, &empty, &[]).await).await;
    let bot = start_on_a_million_hands(&discord, &large).await;
    commands(&discord).await;
    moves::measure("large", &discord, &bot).await;
    let manager = Player { manages: true, ..discord.player(12, 2) };
    let ended = manager.press(&manager.run("season", json!({})).await, "Confirm").await;
    let past = manager.run("leaderboard", json!({"season": 1})).await;
    println!("/season with its podium: {:.1?}; /leaderboard of that season: {:.1?}", ended.wait, past.wait);
    drop(bot);
    offline(&large, &database().await);
}

fn offline(large: &TestDatabase, empty: &TestDatabase) {
    let dump = large.folder.path().join("export.jsonl");
    let export = format!("'{}' export > '{}'", binary(), dump.display());
    let import = format!("'{}' import < '{}'", binary(), dump.display());
    for (name, database, script) in
        [("audit", large, format!("'{}' audit", binary())), ("export", large, export), ("import", empty, import)]
    {
        let [cpu, wall, memory] = time(database, 1, &["sh", "-c", &script]);
        println!("{name}: {wall:.1} s, {cpu:.1} s of CPU, {memory:.0} MB");
    }
}
