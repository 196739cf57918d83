//! Whole processes on the command line, each beside its peer.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use serde_json::json;

use crate::standin::{Discord, Process, TestDatabase, binary};
use crate::{cpu, megabytes, percentile};

/// Runs a command as this process's only child, so that the children's usage is its own.
pub fn timer(args: &[String]) {
    let began = Instant::now();
    assert!(
        Command::new(&args[0]).args(&args[1..]).env("LC_ALL", "C").stdout(Stdio::null()).status().unwrap().success()
    );
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let cpu = usage.user_time() + usage.system_time();
    let cpu = Duration::new(cpu.tv_sec() as u64, cpu.tv_usec() as u32 * 1000);
    println!("{} {} {}", cpu.as_secs_f64(), began.elapsed().as_secs_f64(), usage.max_rss() as f64 / 1024.0);
}

/// The medians of CPU seconds, wall seconds and peak megabytes.
pub fn time(database: &TestDatabase, runs: usize, command: &[&str]) -> [f64; 3] {
    let run = |_| {
        let mut timer = database.command(std::env::current_exe().unwrap());
        let output =
            timer.env("PATH", std::env::var("PATH").unwrap()).arg("--as-timer").args(command).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().split_whitespace().map(|figure| figure.parse().unwrap()).collect()
    };
    let figures: Vec<Vec<f64>> = (0..runs).map(run).collect();
    [0, 1, 2].map(|which| percentile(figures.iter().map(|run| run[which]).collect(), 0.5))
}

fn form(name: &str, cards: usize) -> String {
    const KOREAN: [&str; 13] = ["에이스", "2", "3", "4", "5", "6", "7", "8", "9", "10", "잭", "퀸", "킹"];
    let ranks = (0..cards).map(|index| (index, rand::random_range(1..=13)));
    match name {
        "spaces" => ranks.map(|(_, rank)| format!("{rank} ")).collect(),
        "lines" => ranks.map(|(_, rank)| format!("{rank}\n")).collect(),
        "array" => format!("[{}]", ranks.map(|(_, rank)| format!("{rank}, ")).collect::<String>()),
        "csv" => {
            format!("no,card\n{}", ranks.map(|(index, rank)| format!("{},{rank}\n", index + 1)).collect::<String>())
        }
        _ => ranks
            .map(|(index, rank)| {
                format!("{} {}, ", KOREAN[rank - 1], ["하트", "스페이드", "클로버", "다이아몬드"][index % 4])
            })
            .collect(),
    }
}

pub async fn lists() {
    let database = TestDatabase::sqlite().await;
    let discord = Discord::start().await;
    for (name, cards) in [
        ("spaces", 8),
        ("spaces", 1_000_000),
        ("spaces", 10_000_000),
        ("lines", 10_000_000),
        ("array", 10_000_000),
        ("csv", 5_000_000),
        ("korean", 3_000_000),
    ] {
        std::fs::write(database.folder.path().join("cards"), form(name, cards)).unwrap();
        let [ours, _, memory] = time(&database, 7, &[binary(), "simulate", "--file", "cards"]);
        let [peer, ..] = time(&database, 7, &["wc", "-w", "cards"]);
        println!("{cards} cards, {name}: {:.1} ms of CPU, {:.2}x wc -w, {memory:.0} MB", ours * 1000.0, ours / peer);
    }
    let one_rank = |rank: &str| format!("[{}]", rank.repeat(100_000));
    for (name, rules, cards) in [
        ("10 million", "classic", form("spaces", 10_000_000)),
        ("a million", "casino", form("spaces", 1_000_000)),
        ("100,000 aces", "vegas", one_rank("1 ")),
        ("100,000 twos", "vegas", one_rank("2 ")),
    ] {
        std::fs::write(database.folder.path().join("cards"), cards).unwrap();
        let [ours, _, memory] =
            time(&database, 3, &[binary(), "simulate", "--file", "cards", "--strategy", "best", "--rules", rules]);
        let [peer, ..] = time(&database, 3, &["wc", "-w", "cards"]);
        println!("best, {name}, {rules}: {:.0} ms of CPU, {:.1}x wc -w, {memory:.0} MB", ours * 1000.0, ours / peer);
    }
    let bot = Process::start(&discord, &database, &[]).await;
    for (name, cards) in [
        ("spaces", 8),
        ("spaces", 8),
        ("spaces", 400_000),
        ("spaces", 4_400_000),
        ("csv", 1_000_000),
        ("korean", 600_000),
    ] {
        let file = discord.attach("cards", form(name, cards));
        let began = cpu(bot.child.id());
        let wait = discord.player(12, 34).run("simulate", json!({"file": file})).await.says("Final money").wait;
        let used = (cpu(bot.child.id()) - began) * 1000.0;
        let memory = megabytes(bot.child.id(), "VmHWM");
        println!(
            "Discord, {cards} cards, {name}: {} ms, {used:.0} ms of CPU, peak so far {memory:.0} MB",
            wait.as_millis()
        );
    }
}

pub fn odds() {
    let database = TestDatabase::sqlite_in(env!("CARGO_TARGET_TMPDIR"));
    let secret = "ab".repeat(32);
    for args in [
        &["odds", "--rules", "casino surrender=no"][..],
        &["odds", "--rules", "casino decks=8 soft17=hit", "--strategy", "basic"],
        &["odds"],
        &["odds", "--rules", "casino", "--hand", "2 2", "--dealer", "2"],
        &["verify", "--secret", &secret, "--seed", "1", "--rules", "casino"],
    ] {
        println!(
            "{:.60}: {:.1} ms of CPU",
            args.join(" "),
            time(&database, 9, &[&[binary()], args].concat())[0] * 1000.0
        );
    }
}

/// The peer is `cargo install freebj --version 1.2.2`.
pub fn simulator() {
    let database = TestDatabase::sqlite_in(env!("CARGO_TARGET_TMPDIR"));
    let installed = Command::new("freebj").arg("--version").output().is_ok();
    let peer = installed.then(|| {
        10.0 / time(&database, 3, &["freebj", "-n", "10M", "-j", "1", "-d", "6", "--s17", "--das", "-p", "75%"])[0]
    });
    println!(
        "freebj: {}",
        peer.map_or("not installed".into(), |speed| format!("{speed:.1} million rounds a CPU second"))
    );
    if installed {
        let peer = ["freebj", "-n", "10M", "-j", "1", "-d", "6", "--s17", "--das", "-p", "75%", "--hilo"];
        let ours = [binary(), "simulate", "--rounds", "100m", "--rules", "casino surrender=no", "--threads", "1"];
        let ours = [&ours[..], &["--count", "hi-lo", "--spread", "2:2 3:4 4:8"]].concat();
        for (name, ours_too, peer_too) in
            [("counting", &[][..], &[][..]), ("index plays", &["--indices", "i18"], &["--deviations"])]
        {
            let ours = 100.0 / time(&database, 3, &[&ours, ours_too].concat())[0];
            let peer = 10.0 / time(&database, 3, &[&peer, peer_too].concat())[0];
            println!("{name}: {ours:.0} million a CPU second, {:.1}x freebj", ours / peer);
        }
    }
    for (rules, strategy, penetration, threads) in [
        ("casino surrender=no", "basic", "75", "1"),
        ("casino surrender=no", "basic", "75", "2"),
        ("casino surrender=no", "basic", "0", "1"),
        ("casino decks=1", "basic", "75", "1"),
        ("casino decks=8 soft17=hit blackjack=6:5", "basic", "0", "1"),
        ("classic", "simple", "0", "1"),
    ] {
        let args = [
            binary(),
            "simulate",
            "--rounds",
            "100m",
            "--rules",
            rules,
            "--strategy",
            strategy,
            "--penetration",
            penetration,
            "--threads",
            threads,
        ];
        let [cpu, wall, _] = time(&database, 3, &args);
        let ratio = peer.map_or(String::new(), |peer| format!(", {:.1}x freebj", 100.0 / cpu / peer));
        println!(
            "{rules}, {strategy}, {penetration}%, {threads} threads: {:.0} million a CPU second{ratio}; {wall:.2} s",
            100.0 / cpu
        );
    }
}
