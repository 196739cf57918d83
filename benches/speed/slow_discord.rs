//! The time from a press until its result is shown, when Discord is slow or the line to it is narrow.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use tokio::time::{Instant, sleep};

use crate::standin::{Conditions, Discord, Network, Player, Process, Reply};
use crate::{database, percentile};

const PLAY_TIME: Duration = Duration::from_secs(30);
/// A player whose press has shown nothing for this long is stuck.
const PATIENCE: Duration = Duration::from_secs(20);
const LATENCIES: [RangeInclusive<u64>; 3] = [700..=1500, 1100..=1300, 1500..=2500];

#[derive(Default)]
struct Presses {
    seconds: Vec<f64>,
    with_picture: usize,
    /// Discord would have refused these, as the button had gone.
    refused: usize,
    stuck: usize,
}

impl Presses {
    fn print(&self, name: &str, conditions: &Conditions) {
        let mut network = Network::new(conditions.clone(), 2);
        let discords_own = percentile((0..100_000).map(|_| network.journey().there.as_secs_f64()).collect(), 0.95);
        let slow = percentile(self.seconds.clone(), 0.95);
        println!(
            "{name}, requests of {:?} ms: p95 {slow:.2} s, {:.2}x that of one small request; {} presses, \
             {:.1}% with a picture, {} refused, {} stuck",
            conditions.delay,
            slow / discords_own,
            self.seconds.len(),
            100.0 * self.with_picture as f64 / self.seconds.len() as f64,
            self.refused,
            self.stuck,
        );
    }
}

/// Looks at the message, thinks, presses, and waits until the message shows what the press has done.
async fn press(player: &Player, seen: &Reply, label: &str, is_done: impl Fn(&Reply) -> bool, all: &RefCell<Presses>) {
    sleep(Duration::from_millis(rand::random_range(500..2500))).await;
    let began = Instant::now();
    if player.tap(seen, label).is_none() {
        // A round that has ended has other buttons, whatever the bot does.
        all.borrow_mut().refused += usize::from(!is_done(&player.discord.shown(seen.message)));
        return;
    }
    while began.elapsed() < PATIENCE {
        sleep(Duration::from_millis(20)).await;
        let shown = player.discord.shown(seen.message);
        if is_done(&shown) {
            let mut all = all.borrow_mut();
            all.seconds.push(began.elapsed().as_secs_f64());
            all.with_picture += shown.files.len();
            return;
        }
    }
    all.borrow_mut().stuck += 1;
}

async fn play_alone(player: Player, message: u64, all: &RefCell<Presses>) {
    let began = Instant::now();
    while began.elapsed() < PLAY_TIME {
        let seen = player.discord.shown(message);
        let label = if seen.offers("Stand") { "Stand" } else { "Play again" };
        press(&player, &seen, label, |shown| shown.buttons != seen.buttons, all).await;
    }
}

async fn play_at_table(player: Player, message: u64, all: &RefCell<Presses>) {
    let began = Instant::now();
    let is_ready = |shown: &Reply| {
        shown.text.lines().any(|line| line.contains("Ready:") && line.contains(&format!("Player{} ", player.id)))
    };
    while began.elapsed() < PLAY_TIME {
        let seen = player.discord.shown(message);
        let is_another_round = |shown: &Reply| shown.buttons != seen.buttons;
        if seen.waits_for(&player) {
            press(&player, &seen, "Stand", |shown| is_another_round(shown) || !shown.waits_for(&player), all).await;
        } else if seen.offers("Play again") && !is_ready(&seen) {
            press(&player, &seen, "Play again", |shown| is_another_round(shown) || is_ready(shown), all).await;
        } else {
            sleep(Duration::from_millis(50)).await;
        }
    }
}

/// Seats the players over a perfect network, alone or at full tables, and then lets them play under the conditions.
async fn measure(players: u64, at_tables: bool, conditions: Conditions) -> Presses {
    let discord = Discord::start().await;
    discord.set_conditions(Conditions::PERFECT, 1);
    let database = database().await;
    let _bot = Process::start(&discord, &database, &[]).await;
    let mut seated: Vec<(Player, Reply)> = Vec::new();
    for index in 0..players {
        let player = Player { channel: 1 + index / 7, ..discord.player(12, 1000 + index) };
        let message = match seated.last() {
            _ if !at_tables => player.run("blackjack", json!({})).await,
            Some((_, lobby)) if index % 7 != 0 => player.press(lobby, "Join").await,
            _ => player.run("table", json!({})).await,
        };
        seated.push((player, message));
    }
    discord.set_conditions(conditions, 1);
    let all = RefCell::default();
    join_all(seated.into_iter().map(async |(player, shown)| match at_tables {
        true => play_at_table(player, shown.message, &all).await,
        false => play_alone(player, shown.message, &all).await,
    }))
    .await;
    database.audit();
    all.into_inner()
}

pub async fn run() {
    for delay in LATENCIES {
        let conditions = Conditions { delay, ..Conditions::PERFECT };
        let (alone, at_tables) =
            tokio::join!(measure(200, false, conditions.clone()), measure(196, true, conditions.clone()));
        alone.print("200 alone", &conditions);
        at_tables.print("28 full tables", &conditions);
    }
    let narrow = Conditions { delay: 50..=150, uplink: 100_000.0, ..Conditions::PERFECT };
    measure(40, false, narrow.clone()).await.print("40 alone, on 100 KB/s", &narrow);
}
