//! Moves through the stand-in, with pictures and synced commits, beside the baseline.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::standin::{Discord, Player, Process, Reply, codes, until};
use crate::{cpu, database, megabytes, percentile};

const PLAYERS: u64 = 200;

/// The baseline has no buttons, so it gets the command every time.
pub async fn try_next_move(player: &Player, last: Option<Reply>) -> Reply {
    match last.filter(|last| !last.buttons.is_empty()) {
        None => {
            player
                .discord
                .send(&player.interaction(codes::COMMAND, json!({"id": "5", "name": "blackjack", "type": 1})))
                .reply()
                .await
        }
        Some(last) => {
            player.press(&last, &last.buttons[usize::from(last.offers("Stand") && rand::random_bool(0.6))].0).await
        }
    }
}

async fn next_move(player: &Player, last: Option<Reply>) -> Reply {
    let reply = try_next_move(player, last).await;
    assert!(!reply.private, "{reply:?}");
    reply
}

/// Each player moves once in `pause`, or as fast as answers come. Returns each move's wait in milliseconds.
async fn load(discord: &Discord, moves: u32, pause: Duration) -> Vec<f64> {
    let waits = RefCell::new(Vec::new());
    let began = Instant::now();
    join_all((0..PLAYERS).map(async |seat| {
        let player = discord.player(12 + seat % 8, 1000 + seat);
        let mut last = None;
        for step in 0..moves {
            if !pause.is_zero() {
                sleep_until(began + pause * step + pause * seat as u32 / PLAYERS as u32).await;
            }
            let reply = next_move(&player, last).await;
            waits.borrow_mut().push(reply.wait.as_secs_f64() * 1000.0);
            last = Some(Reply { files: Vec::new(), ..reply });
        }
    }))
    .await;
    waits.into_inner()
}

/// CPU a move under full load, and the median wait at 200 moves a second, in milliseconds.
pub async fn measure(name: &str, discord: &Discord, bot: &Process) -> [f64; 2] {
    load(discord, 5, Duration::ZERO).await;
    let pid = bot.child.id();
    let requests = discord.state().requests;
    let began = Instant::now();
    let used = cpu(pid);
    let moves = load(discord, 100, Duration::ZERO).await.len() as f64;
    let each = (cpu(pid) - used) * 1000.0 / moves;
    let speed = moves / began.elapsed().as_secs_f64();
    let requests = (discord.state().requests - requests) as f64 / moves;
    let waits = load(discord, 10, Duration::from_secs(1)).await;
    let [median, slow] = [0.5, 0.99].map(|share| percentile(waits.clone(), share));
    println!(
        "{name}: {each:.3} ms of CPU a move at {speed:.0} a second, {requests:.2} requests a move, peak {:.0} MB",
        megabytes(pid, "VmHWM")
    );
    println!("{name}: at 200 a second, median {median:.2} ms, p99 {slow:.2} ms");
    [each, median]
}

pub async fn run() {
    let discord = Discord::start().await;
    let database = database().await;
    let mut command = database.command(std::env::current_exe().unwrap());
    command.arg("--as-baseline");
    let baseline = Process::spawn(&discord, &database, command);
    until("the baseline is up", async || discord.connections() == 1).await;
    let base = measure("baseline", &discord, &baseline).await;
    drop(baseline);
    let ours = measure("bot", &discord, &Process::start(&discord, &database, &[]).await).await;
    println!("CPU {:.1}x the baseline, median wait {:.1}x", ours[0] / base[0], ours[1] / base[1]);
    let sync = (0..200).map(|_| {
        let began = Instant::now();
        let path = database.folder.path().join("sync");
        let mut file = std::fs::File::options().create(true).write(true).truncate(false).open(path).unwrap();
        std::io::Write::write_all(&mut file, &[1; 4096]).and_then(|()| file.sync_data()).unwrap();
        began.elapsed().as_secs_f64() * 1000.0
    });
    println!("one sync of this disk: {:.2} ms", percentile(sync.collect(), 0.5));
    database.audit();
}

/// 100,000 players play ten hands each, 200 at a time. One in ten walks away from one more.
pub async fn soak() {
    let discord = Discord::start().await;
    let database = database().await;
    let next = Cell::new(0);
    let bot = Process::start(&discord, &database, &[]).await;
    let began = Instant::now();
    join_all((0..PLAYERS).map(async |_| {
        while let id @ ..100_000 = next.replace(next.get() + 1) {
            let player = discord.player(12, 1000 + id);
            let mut last = None;
            let mut hands = 0;
            while hands < 10 {
                let reply = next_move(&player, last).await;
                hands += usize::from(reply.offers("Play again"));
                last = Some(reply);
            }
            if id % 10 == 0 {
                next_move(&player, last).await;
            }
            if id % 10_000 == 9_999 {
                println!(
                    "{} hands, {} s: {:.0} MB",
                    (id + 1) * 10,
                    began.elapsed().as_secs(),
                    megabytes(bot.child.id(), "VmRSS")
                );
            }
        }
    }))
    .await;
    database.audit();
}
