//! A first start explains itself.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio_rustls::{TlsAcceptor, rustls};

use crate::embedded_bot::{EmbeddedBot, skip};
use crate::running_bot::RunningBot;
use crate::standin::{Discord, Process, TOKEN, TestDatabase, Trouble, binary, until};

async fn prepare() -> (Discord, TestDatabase) {
    (Discord::start().await, TestDatabase::sqlite().await)
}

fn start_without_a_token(database: &TestDatabase) -> String {
    let output = database.command(binary()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn it_starts_from_a_dot_env_file_as_windows_saves_it() {
    let (discord, database) = prepare().await;
    let example = include_str!("../../.env.example");
    let text = format!("\u{feff}{example}\nDISCORD_TOKEN = \"{TOKEN}\"\nDISCORD_API_URL={}/\n", discord.url);
    let bytes: Vec<u8> = text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(database.folder.path().join(".env"), bytes).unwrap();
    let unset = [("DISCORD_TOKEN", ""), ("DISCORD_API_URL", ""), ("DATABASE_URL", "")];
    let log = Process::start(&discord, &database, &unset).await.log();
    let file = database.folder.path().join("blackjack.db");
    assert!(log.contains(&format!("created a new database at {}", file.display())), "{log}");
    assert!(log.contains("authorize?client_id=900&scope=bot"), "{log}");
}

#[tokio::test]
async fn quotes_that_docker_leaves_around_a_value_are_dropped() {
    let (discord, database) = prepare().await;
    let token = format!("\"{TOKEN}\"");
    let _bot =
        Process::start(&discord, &database, &[("DISCORD_TOKEN", &token), ("DATABASE_URL", "'sqlite:a.db'")]).await;
    assert!(database.folder.path().join("a.db").exists());
}

#[tokio::test]
async fn without_a_token_it_says_how_to_get_one() {
    let said = start_without_a_token(&TestDatabase::sqlite().await);
    assert!(said.contains("discord.com/developers") && said.contains("blackjack-bot play"), "{said}");
}

#[tokio::test]
async fn a_token_in_the_wrong_place_is_pointed_out() {
    let database = TestDatabase::sqlite().await;
    std::fs::write(database.folder.path().join(".env.txt"), "").unwrap();
    std::fs::write(database.folder.path().join(".env"), format!("TOKEN={TOKEN}")).unwrap();
    let said = start_without_a_token(&database);
    assert!(said.contains(".env.txt") && said.contains("a setting TOKEN") && !said.contains(TOKEN), "{said}");
}

#[tokio::test]
async fn a_bad_setting_gets_one_clear_line() {
    let (discord, database) = prepare().await;
    for (name, value) in [
        ("DISCORD_TOKEN", "wrong"),
        ("SHARDS", "4-9/8"),
        ("DATABASE_URL", "mysql://a:hunter2@b"),
        ("METRICS_ADDR", "9100"),
        ("CONTACT_URL", "me@example.com"),
    ] {
        let mut bot = Process::launch(&discord, &database, &[(name, value), ("RUST_LOG", "warn")]);
        assert_eq!(bot.exit().await, Some(2));
        let log = bot.log();
        assert!(log.lines().count() == 1 && log.contains(name) && !log.contains("hunter2"), "{log}");
    }
}

#[tokio::test]
async fn a_log_filter_that_hides_everything_by_mistake_is_refused() {
    let (discord, database) = prepare().await;
    for filter in ["verbose", "serenity=debug", "blackjack-bot=debug", "blackjack_bot=loud"] {
        let mut bot = Process::launch(&discord, &database, &[("RUST_LOG", filter)]);
        assert!(bot.exit().await == Some(2) && bot.log().contains("RUST_LOG"), "{filter}");
    }
    for filter in ["INFO", "serenity=warn, blackjack_bot=debug"] {
        Process::start(&discord, &database, &[("RUST_LOG", filter)]).await;
    }
}

#[tokio::test]
async fn a_bad_line_of_dot_env_is_named_and_not_quoted() {
    let (discord, database) = prepare().await;
    std::fs::write(database.folder.path().join(".env"), format!("# mine\nDISCORD_TOKEN: {TOKEN}\n")).unwrap();
    let mut bot = Process::launch(&discord, &database, &[]);
    assert_eq!(bot.exit().await, Some(2));
    assert!(bot.log().contains("line 2 of .env") && !bot.log().contains(TOKEN), "{}", bot.log());
}

#[tokio::test]
async fn an_outage_and_a_cloudflare_block_are_waited_out() {
    let discord = Discord::start().await;
    discord.state().setup_troubles.extend([("GET", Trouble::Status(503, 0)), ("GET", Trouble::Cloudflare(3600))]);
    let bot = EmbeddedBot::launch(discord, None).await;
    until("the outage is logged", async || bot.log().contains("again in 1 s")).await;
    skip(Duration::from_secs(1)).await;
    until("the block is logged", async || bot.log().contains("a wait of 3600 s")).await;
    skip(Duration::from_secs(3600)).await;
    bot.wait_until_up().await;
    assert!(bot.log().contains("503") && bot.log().contains("Cloudflare"), "{}", bot.log());
}

#[tokio::test]
async fn a_refused_registration_is_explained_and_tried_again() {
    let discord = Discord::start().await;
    discord.state().setup_troubles.extend([("PUT", Trouble::InvalidForm); 9]);
    let bot = EmbeddedBot::launch(discord, None).await;
    until("the cause is logged", async || bot.log().contains("Invalid Form Body; 3.options.0.name: Too long")).await;
    assert_eq!(bot.health().await, "503 gateway: ok\ndatabase: ok\ncommands: not registered\n");
    bot.discord.state().setup_troubles.clear();
    skip(Duration::from_secs(1)).await;
    until("it is healthy", async || bot.health().await.starts_with("200")).await;
}

#[tokio::test]
async fn an_activity_s_entry_point_is_kept() {
    let (discord, database) = prepare().await;
    discord.state().commands.push(json!({"id": "4", "name": "launch", "type": 4, "handler": 2}));
    let _bot = Process::start(&discord, &database, &[]).await;
    assert!(discord.state().commands.iter().any(|command| command["name"] == "launch"));
}

#[tokio::test]
async fn an_interactions_endpoint_url_is_pointed_out() {
    let (discord, database) = prepare().await;
    discord.state().endpoint_url = Some("https://example.com/interactions");
    let log = Process::start(&discord, &database, &[]).await.log();
    assert!(log.contains("Interactions Endpoint URL. Clear that field"), "{log}");
}

#[tokio::test]
async fn https_and_wss_reject_an_unknown_certificate() {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let key = rustls::pki_types::PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
    #[allow(deprecated, reason = "the bot's own TLS is built on ring too")]
    let config = rustls::ServerConfig::builder().with_no_client_auth();
    let acceptor = TlsAcceptor::from(Arc::new(config.with_single_cert(vec![made.cert.der().clone()], key).unwrap()));
    for scheme in ["https", "wss"] {
        let (discord, database) = prepare().await;
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("{scheme}://{}", listener.local_addr().unwrap());
        discord.state().gateway_url = Some(url.clone());
        let api = if scheme == "https" { &url } else { &discord.url };
        let bot = Process::launch(&discord, &database, &[("DISCORD_API_URL", api)]);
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

#[tokio::test]
async fn help_links_to_the_operator_s_page() {
    let bot =
        RunningBot::open_with(TestDatabase::sqlite().await, &[("CONTACT_URL", "https://example.com/a_b_ c>")]).await;
    bot.player(34).run("help", json!({})).await.says("privacy policy: <https://example.com/a_b_%20c%3E>");
}
