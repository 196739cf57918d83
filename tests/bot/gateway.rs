//! Starting, stopping, and staying connected.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message};
use serde_json::json;
use tokio_rustls::{TlsAcceptor, rustls};

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{Discord, Process, TOKEN, TestDatabase, Trouble, binary, until};

on_both!(no_secret_is_logged_at_any_level, metrics_and_health_are_served);

fn close(code: u16) -> Option<Message> {
    Some(Message::Close(Some(CloseFrame { code, reason: "".into() })))
}

#[tokio::test]
async fn it_starts_from_a_dot_env_file_as_windows_saves_it() {
    let (discord, database) = (Discord::start().await, TestDatabase::sqlite().await);
    // With this look-up failing, serenity alone would turn to the real host.
    discord.state().plain_lookup_fails = true;
    let text = format!(
        "\u{feff}{}\nDISCORD_TOKEN = \"{TOKEN}\"\nDISCORD_API_URL={}/\n",
        include_str!("../../.env.example"),
        discord.url
    );
    let bytes: Vec<u8> = text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(database.folder.path().join(".env"), bytes).unwrap();
    let bot =
        Process::start(&discord, &database, &[("DISCORD_TOKEN", ""), ("DISCORD_API_URL", ""), ("DATABASE_URL", "")])
            .await;
    let log = bot.log();
    assert!(
        log.contains(&format!("created a new database at {}", database.folder.path().join("blackjack.db").display())),
        "{log}"
    );
    assert!(log.contains("authorize?client_id=900&scope=bot"), "{log}");
}

#[tokio::test]
async fn bad_settings_get_one_clear_line() {
    let (discord, database) = (Discord::start().await, TestDatabase::sqlite().await);
    let output = database.command(binary()).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2)
            && said.contains("discord.com/developers")
            && said.contains("blackjack-bot play")
    );
    for (name, value) in [
        ("DISCORD_TOKEN", "wrong"),
        ("SHARDS", "4-9/8"),
        ("DATABASE_URL", "mysql://a:hunter2@b"),
        ("METRICS_ADDR", "9100"),
    ] {
        let mut bot = Process::launch(&discord, &database, &[(name, value), ("RUST_LOG", "warn")]);
        assert_eq!(bot.exit().await, Some(2));
        assert!(
            bot.log().lines().count() == 1 && bot.log().contains(name) && !bot.log().contains("hunter2"),
            "{}",
            bot.log()
        );
    }
    std::fs::write(database.folder.path().join(".env"), format!("# mine\nDISCORD_TOKEN: {TOKEN}\n")).unwrap();
    let mut bot = Process::launch(&discord, &database, &[]);
    assert!(
        bot.exit().await == Some(2) && bot.log().contains("line 2 of .env") && !bot.log().contains(TOKEN),
        "{}",
        bot.log()
    );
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
async fn an_unreadable_interaction_is_answered() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    for key in ["entitlements", "member"] {
        let mut broken = bot.player(34).typing("blackjack", json!({}));
        broken.as_object_mut().unwrap().remove(key);
        bot.discord.send(&broken).reply().await.refuses("could not be read");
    }
    assert!(bot.log().contains("entitlements") && bot.database.rows("wallet").is_empty());
}

#[tokio::test]
async fn it_comes_back_after_each_kind_of_hang_up() {
    let reconnect = Some(json!({"op": 7}).to_string().into());
    let invalid = Some(json!({"op": 9, "d": false}).to_string().into());
    let codes = [1000, 1001, 4000, 4001, 4002, 4003, 4005, 4007, 4008, 4009].map(close);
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
async fn a_final_close_code_ends_the_process() {
    for (code, status, why) in [
        (4004, 2, "DISCORD_TOKEN"),
        (4010, 2, "SHARDS"),
        (4011, 2, "SHARDS"),
        (4012, 1, "version"),
        (4013, 1, "intents"),
        (4014, 1, "intents"),
    ] {
        let mut bot = RunningBot::open(TestDatabase::sqlite().await).await;
        bot.discord.hang_up(close(code));
        assert!(
            bot.process.as_mut().unwrap().exit().await == Some(status) && bot.log().contains(why),
            "{code}: {}",
            bot.log()
        );
    }
}

#[tokio::test]
async fn reconnects_back_off_and_replayed_events_act_once() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let (seen, missed) = (bot.player(34).typing("daily", json!({})), bot.player(35).typing("daily", json!({})));
    bot.discord.send(&seen).reply().await;
    let mut calls = bot.discord.expect(&missed);
    bot.discord.state().replay = vec![seen, missed];
    bot.discord.state().slam = Some(4000);
    bot.discord.hang_up(close(4000));
    until("it has tried five times", async || bot.discord.state().logins.len() > 5).await;
    bot.discord.state().slam = None;
    let logins = bot.discord.state().logins.clone();
    assert!(
        logins[5].1 - logins[1].1 >= Duration::from_millis(1500) && logins[1..].iter().all(|login| login.0 == 6),
        "{logins:?}"
    );
    assert!(tokio::time::timeout(crate::standin::WAIT_LIMIT, calls.recv()).await.is_ok());
    assert_eq!(bot.database.rows("ledger").len(), 2);
}

#[tokio::test]
async fn https_and_wss_reject_an_unknown_certificate() {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let key = rustls::pki_types::PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
    #[allow(deprecated, reason = "the bot's own TLS is built on ring too")]
    let config = rustls::ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key)
        .unwrap();
    let acceptor = TlsAcceptor::from(Arc::new(config));
    for scheme in ["https", "wss"] {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (discord, database, url) = (
            Discord::start().await,
            TestDatabase::sqlite().await,
            format!("{scheme}://{}", listener.local_addr().unwrap()),
        );
        discord.state().gateway_url = Some(url.clone());
        let bot = Process::launch(
            &discord,
            &database,
            &[("DISCORD_API_URL", if scheme == "https" { &url } else { &discord.url })],
        );
        let serve = async {
            loop {
                let alert = acceptor.accept(listener.accept().await.unwrap().0).await.unwrap_err();
                assert!(alert.to_string().contains("UnknownCA"), "{alert}");
            }
        };
        tokio::select! {
            () = serve => {}
            () = until("the bot names the cause", async || bot.log().contains("UnknownIssuer")) => {}
        }
        assert!(!bot.log().contains("panic"));
    }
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
    let url = bot.log().split_whitespace().find_map(|word| word.strip_suffix("/metrics").map(String::from)).unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let get = async |path: &str| {
        let response = client.get(format!("{url}/{path}")).send().await.unwrap();
        format!("{} {}", response.status().as_u16(), response.text().await.unwrap())
    };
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
