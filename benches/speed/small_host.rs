//! What the bot asks of a small host: when it is idle, and at its busiest.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::standin::{Discord, Player, Process};
use crate::waiting::play_during;
use crate::{cpu, database, megabytes};

const GUILD: u64 = 12;

/// A command's options, from the id of its player.
type Options<'a> = &'a dyn Fn(u64) -> Value;

/// Half a minute with no one playing, and half a minute with a table that waits.
pub async fn idle() {
    let discord = Discord::start().await;
    let database = database().await;
    let process = Process::start(&discord, &database, &[]).await;
    let pid = process.child.id();
    let written = || {
        let io = std::fs::read_to_string(format!("/proc/{pid}/io")).unwrap();
        io.split("\nwrite_bytes: ").nth(1).unwrap().lines().next().unwrap().parse::<u64>().unwrap()
    };
    for name in ["nothing", "a table"] {
        tokio::time::sleep(Duration::from_secs(2)).await;
        let (bytes, seconds) = (written(), cpu(pid));
        tokio::time::sleep(Duration::from_secs(30)).await;
        let (bytes, seconds) = (written() - bytes, cpu(pid) - seconds);
        println!("{name}: {:.1} MB, {bytes} bytes written, {:.0} ms of CPU", megabytes(pid, "VmRSS"), seconds * 1e3);
        discord.player(GUILD, 2).run("table", json!({})).await;
    }
}

/// Each costly command from many players at once, and then all of them together while 200 others play.
pub async fn busiest() {
    let discord = Discord::start().await;
    let database = database().await;
    let process = Process::start(&discord, &database, &[]).await;
    let pid = process.child.id();

    let rules = |id: u64| {
        let double = ["any", "9-11", "10-11"][id as usize / 24 % 3];
        format!("vegas decks={} hands={} double={double} rsa=no", 1 + id % 8, 2 + id / 8 % 3)
    };
    let list = discord.attach("list.txt", "1 9 4 7 2 8 3 5 6 ".repeat((10 << 20) / 18));
    let small_list = discord.attach("small.txt", "1 9 4 7 2 8 3 5 6 ".repeat((250 << 10) / 18));
    let rows: String = (0..100_000).map(|row| format!("<@{}>,{row},{}\n", 500_000 + row, "x".repeat(75))).collect();
    let balances = discord.attach("balances.csv", rows);
    let chart = include_str!("../../tests/data/basic-chart.csv").to_owned() + &"\n".repeat(1_000_000);
    let chart = discord.attach("chart.csv", chart);
    let commands: [(&str, u64, Options); 7] = [
        ("odds", 72, &|id| json!({"rules": rules(id)})),
        ("odds", 24, &|id| json!({"rules": rules(id), "removed": "5 6"})),
        ("simulate", 8, &|_| json!({"file": list, "rules": "casino", "strategy": "basic"})),
        ("simulate", 32, &|id| json!({"file": small_list, "rules": rules(id), "strategy": "best"})),
        ("simulate", 32, &|id| json!({"cards": "1 4 10 6", "rules": rules(id), "chart": chart})),
        ("simulate", 4, &|_| json!({"rounds": 1000, "count": "hi-lo", "session": 10_000, "bankroll": 500})),
        ("balances", 8, &|_| json!({"file": balances})),
    ];
    let ask = async |kind: usize| {
        let (name, players, options) = commands[kind];
        let ids = (0..players).map(|number| 10_000 * (1 + kind as u64) + number);
        let manager = |id| Player { manages: true, ..discord.player(id, id) };
        let answers = join_all(ids.map(async |id| manager(id).run(name, options(id)).await)).await;
        let is_refused = |text: &str| text.contains("busy") || text.contains("takes more than");
        answers.iter().filter(|answer| is_refused(&answer.text)).count()
    };
    for (kind, (name, players, _)) in commands.iter().enumerate() {
        let refused = ask(kind).await;
        println!("/{name} from {players} players: {refused} refused; peak so far {:.0} MB", megabytes(pid, "VmHWM"));
    }
    let all = async {
        for _ in 0..3 {
            println!("all at once: {:?} refused", join_all((0..commands.len()).map(ask)).await);
        }
    };
    println!("others: {}", play_during(&discord, 1000..1200, Duration::from_secs(1), all).await);
    println!("peak {:.0} MB", megabytes(pid, "VmHWM"));
}
