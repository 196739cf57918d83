//! Proving a shuffle.

use serde_json::json;

use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::TestDatabase;

on_both!(a_shuffle_can_be_proven, a_hand_is_not_found_from_another_server, a_hand_in_direct_messages_is_private);

async fn a_shuffle_can_be_proven(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let promised = play_hand(&player, json!({})).await.after("Next hand's commitment: ");
    player.run("verify", json!({"seed": "행운, *7*"})).await.says(&promised);
    let deal = player.typing("blackjack", json!({"rules": "casino"}));
    let done = finish(&player, bot.discord.send(&deal).reply().await).await;
    assert_ne!(done.after("Next hand's commitment: "), promised);

    let proof = player.run("verify", json!({"hand": done.after("Hand #")})).await;
    let seed = format!("행운, *7*:{}", deal["id"].as_str().unwrap());
    proof.says(&format!("Seed: `{seed}`")).says(&format!("Commitment: `{promised}`"));
    let offline =
        bot.database.cli(&["verify", "--secret", &proof.after("Secret: `"), "--seed", &seed, "--rules", "casino"], b"");
    let cards = proof.text.lines().find_map(|line| line.strip_prefix("Cards: ")).unwrap().trim_matches('`');
    assert!(
        String::from_utf8(offline.stdout).unwrap().starts_with(&format!("commitment: {promised}\ncards: {cards} "))
    );
}

#[tokio::test]
async fn an_open_hand_s_secret_is_kept_back() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let open = bot.low_hand(&player).await;
    player.run("verify", json!({"hand": open.after("Hand #")})).await.refuses("still being played");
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
