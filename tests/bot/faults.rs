//! The real binary under faults. Nothing that was answered is lost, and `Room` audits at the end.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::join_all;
use rand::prelude::*;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::room::{Room, finish, play_hand};
use crate::standin::{Bot, Discord, Place, Player, Reply, Trouble, until};
use crate::tables::two_seats;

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
        told.lock()
            .unwrap()
            .insert(hand.after("Hand #"), (moves, over.then(|| hand.after("Net: **").parse().unwrap())));
        let label = hand.buttons[rand::random_range(0..hand.buttons.len() - 1)].0.clone();
        hand = player.press(&hand, &label).await;
    }
}

/// `KILLS=200` makes it the long run.
async fn kills_under_load_lose_nothing(place: Place) {
    let (mut room, told, mut random) = (Room::open(place).await, Told::default(), StdRng::seed_from_u64(7));
    for _ in 0..std::env::var("KILLS").map_or(8, |kills| kills.parse().unwrap()) {
        let (players, before) =
            (join_all((100..120).map(|id| keep_playing(room.player(id), &told))), room.discord.state().requests);
        let moment = before + random.random_range(1..300);
        tokio::select! {
            _ = players => {}
            () = until("the moment has come", async || room.discord.state().requests >= moment) => {}
        }
        room.crash_and_restart().await;
    }
    let (hands, told) = (room.place.rows("hand"), told.into_inner().unwrap());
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
async fn apologises_and_recovers(room: &Room, hand: &Reply, mend: impl AsyncFnOnce()) {
    let player = room.player(34);
    player.press(hand, "Hit").await.refuses("Sorry");
    mend().await;
    assert!(!player.press(hand, "Hit").await.private);
    assert_eq!(room.place.rows("hand")[0]["seats"][0]["moves"], json!(["hit"]));
}

#[tokio::test]
async fn a_locked_sqlite_file() {
    let room = Room::open(Place::sqlite().await).await;
    let hand = room.low_hand(&room.player(34)).await;
    let other = rusqlite::Connection::open(room.place.folder.path().join("blackjack.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    room.player(35).run("simulate", json!({"cards": "1 4 10 6"})).await.says("3 chips");
    apologises_and_recovers(&room, &hand, async || drop(other)).await;
}

#[tokio::test]
#[ignore = "needs TEST_SMALL_DISK, a folder on a file system of a few megabytes"]
async fn a_full_disk() {
    let room = Room::open(Place::sqlite_in(&std::env::var("TEST_SMALL_DISK").unwrap())).await;
    let hand = room.low_hand(&room.player(34)).await;
    until("the snapshot has taken its room", async || room.log().contains(".snapshot")).await;
    let ballast = room.place.folder.path().join("ballast");
    assert!(std::fs::write(&ballast, vec![0; 64 << 20]).is_err());
    apologises_and_recovers(&room, &hand, async || std::fs::remove_file(ballast).unwrap()).await;
}

#[tokio::test]
#[ignore = "needs TEST_PG_CTL, and stops the server: run it alone"]
async fn a_restarted_server() {
    let pg_ctl = |what: &str| {
        assert!(
            std::process::Command::new("sh").args(["-c", &format!("$TEST_PG_CTL {what}")]).status().unwrap().success()
        )
    };
    let room = Room::open(Place::postgres().await).await;
    let hand = room.low_hand(&room.player(34)).await;
    pg_ctl("stop -m immediate");
    apologises_and_recovers(&room, &hand, async || pg_ctl("start")).await;
}

#[tokio::test]
#[ignore = "needs TEST_POSTGRES_URL"]
async fn postgres_commits_but_its_answer_is_lost() {
    let (place, listener, armed) =
        (Place::postgres().await, TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::new(AtomicBool::new(false)));
    let server = place.url.split(['@', '/']).nth(3).unwrap().to_owned();
    let url = format!("{}?sslmode=disable", place.url.replace(&server, &listener.local_addr().unwrap().to_string()));
    let trigger = Arc::clone(&armed);
    tokio::spawn(async move {
        loop {
            let (client, server, armed) =
                (listener.accept().await.unwrap().0, TcpStream::connect(&server).await.unwrap(), Arc::clone(&trigger));
            client.set_nodelay(true).unwrap();
            tokio::spawn(async move {
                let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
                    (client.into_split(), server.into_split());
                tokio::spawn(async move { tokio::io::copy(&mut from_client, &mut to_server).await });
                let (mut buffer, mut wrote) = (vec![0; 1 << 16], false);
                while let Ok(read @ 1..) = from_server.read(&mut buffer).await {
                    let has = |tag: &[u8]| memchr::memmem::find(&buffer[..read], tag).is_some();
                    wrote |= armed.load(SeqCst) && has(b"INSERT 0 1");
                    if wrote && has(b"COMMIT") && armed.swap(false, SeqCst)
                        || to_client.write_all(&buffer[..read]).await.is_err()
                    {
                        return;
                    }
                }
            });
        }
    });
    let room = Room::open_with(place, &[("DATABASE_URL", &url)]).await;
    let hand = room.low_hand(&room.player(34)).await;
    armed.store(true, SeqCst);
    apologises_and_recovers(&room, &hand, async || {
        assert_eq!(room.place.rows("hand")[0]["seats"][0]["moves"], json!(["hit"]))
    })
    .await;
}

#[tokio::test]
async fn discord_s_errors_are_retried_within_bounds() {
    let room = Room::open(Place::sqlite().await).await;
    let player = room.player(34);
    room.discord.state().troubles.extend([Trouble::RateLimit(0.3), Trouble::Status(500, 0)]);
    assert!(player.run("daily", json!({})).await.says("**20 chips**").wait >= Duration::from_millis(300));
    for (troubles, requests) in [
        (vec![Trouble::Status(502, 0); 9], 4),
        (vec![Trouble::RateLimit(60.0)], 1),
        (vec![Trouble::Status(404, 10062)], 1),
    ] {
        let (before, failed) = (room.discord.state().requests, room.log().matches("not delivered").count());
        room.discord.state().troubles = troubles.into();
        room.discord.send(&player.typing("balance", json!({})));
        until("it gives up", async || room.log().matches("not delivered").count() > failed).await;
        assert_eq!(room.discord.state().requests - before, requests);
    }
    let hand = room.low_hand(&player).await;
    room.discord.state().troubles.push_back(Trouble::Silence);
    room.discord.send(&player.pressing(&hand, "Hit"));
    until("a request hangs", async || room.discord.state().troubles.is_empty()).await;
    assert!(finish(&player, hand).await.offers("Play again"));
}

async fn overload_is_turned_away(place: Place) {
    let room = Room::open(place).await;
    // Answers that hang take up every place.
    room.discord.state().troubles.extend([Trouble::Silence; 256]);
    for id in 1000..1256 {
        room.discord.send(&room.player(id).typing("balance", json!({})));
    }
    until("the bot is full", async || room.discord.state().troubles.is_empty()).await;
    for reply in join_all((100..400).map(async |id| room.player(id).run("blackjack", json!({})).await)).await {
        reply.refuses("busy");
    }
    assert!(room.place.rows("hand").is_empty());
    until("it serves again", async || !room.player(34).run("blackjack", json!({})).await.private).await;
}

async fn two_processes_on_one_shard_act_once(place: Place) {
    let room = Room::open(place).await;
    let _second = Bot::start(&room.discord, &room.place, &[]).await;
    for _ in 0..10 {
        join_all((100..104).map(async |id| play_hand(&room.player(id), json!({})).await)).await;
    }
    assert_eq!((room.place.rows("hand").len(), room.place.rows("ledger").len()), (40, 80));
    two_seats(&room, &room.player(34)).await;
    let seats = || room.place.rows("hand").pop().unwrap()["seats"].take();
    // Until both have run their clocks once, either would take this for downtime.
    until("the turn has run out", async || {
        room.place.sql("BEGIN; UPDATE rounds SET version = version + 1 WHERE id = 41; UPDATE shared_tables SET deadline = 1 WHERE (SELECT moves FROM seats WHERE round = 41 AND seat = 0) = '[]'; COMMIT").await;
        seats()[0]["moves"] != json!([])
    })
    .await;
    room.player(35).run("stand", json!({})).await;
    let judges = [0, 1].map(|seat| {
        seats()[seat]["judgements"].as_array().unwrap().iter().map(|made| made["by"].to_string()).collect::<String>()
    });
    assert_eq!(judges, ["\"timeout\"", "\"player\""]);
}

async fn shards_split_the_work(place: Place) {
    let discord = Discord::start().await;
    let (first, second) = tokio::join!(
        Bot::start(&discord, &place, &[("SHARDS", "0/3")]),
        Bot::start(&discord, &place, &[("SHARDS", "1-2/3")])
    );
    until("every shard is connected", async || discord.connections() == 3).await;
    for guild in [0, 1 << 22, 2 << 22, 3 << 22] {
        assert!(play_hand(&discord.player(guild, 34), json!({})).await.offers("Play again"));
    }
    assert!(!first.log().contains("shard 1") && second.log().contains("shard 2") && !second.log().contains("shard 0"));
    assert_eq!((place.rows("hand").len(), discord.state().violations.len()), (4, 0));
    place.audit();
}
