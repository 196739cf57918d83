//! Proving a shuffle.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::TestDatabase;
use crate::tables::two_seats;

on_both!(a_shuffle_can_be_proven, a_hand_is_not_found_from_another_server, a_hand_in_direct_messages_is_private);

fn sha256(text: &str) -> String {
    const_hex::encode(Sha256::digest(text))
}

async fn a_shuffle_can_be_proven(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    play_hand(&player, json!({})).await;
    let mut promised = player.run("verify", json!({})).await.says("covers: 999").after("Commitment: `");
    player.run("verify", json!({"seed": "행운, *7*"})).await.says(&promised).says("seed: `행운, *7*:2`");
    for hands in 2..6 {
        let done = play_hand(&player, json!({"rules": "casino"})).await;
        assert!(!done.text.contains("ommitment"));
        let proof = player.run("verify", json!({"hand": done.after("Hand #")})).await;
        let secret = proof.after("Secret: `");
        let seed = format!("행운, *7*:{hands}");
        proof.says(&format!("Seed: `{seed}`"));
        let offline = bot.database.cli(&["verify", "--secret", &secret, "--seed", &seed, "--rules", "casino"], b"");
        let cards = proof.text.lines().find_map(|line| line.strip_prefix("Cards: ")).unwrap().trim_matches('`');
        let offline = String::from_utf8(offline.stdout).unwrap();
        assert!(offline.starts_with(&format!("commitment: {promised}\ncards: {cards} ")));
        assert_eq!(sha256(&secret), promised);
        promised = secret;
    }
}

#[tokio::test]
async fn nothing_that_is_shown_during_a_hand_gives_its_secret_away() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let earlier = play_hand(&player, json!({})).await.after("Hand #");
    let open = bot.low_hand(&player).await;
    let stored = bot.database.rows("hand").remove(1);
    let secret = stored["secret"].as_str().unwrap();
    for options in [json!({}), json!({"hand": open.after("Hand #")})] {
        player.run("verify", options).await.says(&sha256(secret)).says(stored["seed"].as_str().unwrap());
    }
    let next_secret = bot.next_secret(&player).reveal();
    assert_eq!(sha256(&next_secret), secret);
    for options in [json!({}), json!({"hand": earlier}), json!({"hand": open.after("Hand #")}), json!({"seed": "new"})]
    {
        let shown = player.run("verify", options).await.data.to_string();
        assert!(!shown.contains(secret) && !shown.contains(&next_secret), "{shown}");
    }
    finish(&player, open).await;
    player.run("verify", json!({})).await.says(secret);
}

#[tokio::test]
async fn a_table_takes_no_secret_from_a_chain_and_shows_its_commitment_on_request() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let host = bot.player(34);
    let promised = host.run("verify", json!({})).await.after("Commitment: `");
    two_seats(&bot, &host).await;
    let stored = bot.database.rows("hand").remove(0);
    let commitment = sha256(stored["secret"].as_str().unwrap());
    assert_ne!(commitment, promised);
    host.run("verify", json!({})).await.says(&commitment).says(&promised).says("covers: 1,000");
}

#[tokio::test]
async fn a_player_with_a_text_is_told_when_their_chain_runs_out() {
    let mut bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("verify", json!({"seed": "mine"})).await;
    bot.player(35).run("verify", json!({})).await;
    bot.database.sql("UPDATE wallets SET secrets_left = 1").await;
    bot.crash_and_restart().await;
    for (id, told) in [(34, [false, true, false]), (35, [false; 3])] {
        for is_told in told {
            assert_eq!(play_hand(&bot.player(id), json!({})).await.text.contains("new secrets"), is_told);
        }
        bot.player(id).run("verify", json!({})).await.says("covers: 998");
    }
}

async fn a_hand_is_not_found_from_another_server(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let hand = play_hand(&bot.player(34), json!({})).await.after("Hand #");
    bot.discord.player(13, 34).run("verify", json!({"hand": hand})).await.refuses("no such hand");
}

async fn a_hand_in_direct_messages_is_private(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let hand = play_hand(&bot.discord.player(0, 34), json!({})).await.after("Hand #");
    bot.discord.player(0, 35).run("verify", json!({"hand": hand})).await.refuses("no such hand");
}
