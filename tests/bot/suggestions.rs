//! Options that complete as they are typed.

use blackjack_bot::view::limits;
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Player, TestDatabase, codes};

async fn suggest(bot: &RunningBot, command: &str, option: &str, typed: &str) -> Vec<String> {
    let mut typing = bot.player(34).typing(command, json!({option: typed}));
    typing["type"] = codes::AUTOCOMPLETE.into();
    typing["data"]["options"][0]["focused"] = true.into();
    let choices = bot.discord.send(&typing).reply().await.data["choices"].take();
    choices.as_array().unwrap().iter().map(|choice| choice["value"].as_str().unwrap().into()).collect()
}

#[tokio::test]
async fn rules_complete_from_presets_to_overrides() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    assert_eq!(suggest(&bot, "blackjack", "rules", "").await[..2], ["classic", "casino"]);
    assert_eq!(suggest(&bot, "table", "rules", "Casino so").await, ["casino soft17=stand", "casino soft17=hit"]);
}

#[tokio::test]
async fn a_strategy_completes_by_name() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    assert_eq!(suggest(&bot, "simulate", "strategy", "nev").await[0], "never-bust");
}

#[tokio::test]
async fn a_time_zone_completes_in_either_language() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    assert_eq!(suggest(&bot, "settings", "timezone", "seoul").await, ["Asia/Seoul"]);
    assert_eq!(suggest(&bot, "settings", "timezone", "서울").await, ["Asia/Seoul"]);
}

#[tokio::test]
async fn no_more_are_suggested_than_discord_takes() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    assert_eq!(suggest(&bot, "settings", "timezone", "america").await.len(), limits::CHOICES);
}

#[tokio::test]
async fn a_suggestion_one_past_the_longest_is_left_out() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let rules_of_length = |length: usize| format!("casino{:>1$}", "decks=2", length - "casino".len());
    let longest = rules_of_length(limits::CHOICE);
    assert_eq!(suggest(&bot, "odds", "rules", &longest).await, [longest]);
    assert!(suggest(&bot, "odds", "rules", &rules_of_length(limits::CHOICE + 1)).await.is_empty());
}

#[tokio::test]
async fn a_korean_player_is_told_what_each_value_means_and_can_type_on() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let first_choice = async |command: &str, option: &str, typed: &str| {
        let mut typing = Player { locale: "ko", ..bot.player(34) }.typing(command, json!({option: typed}));
        typing["type"] = codes::AUTOCOMPLETE.into();
        typing["data"]["options"][0]["focused"] = true.into();
        let choice = bot.discord.send(&typing).reply().await.data["choices"][0].take();
        ["name", "value"].map(|key| choice[key].as_str().unwrap().to_owned())
    };
    let [label, value] = first_choice("table", "rules", "카").await;
    assert!(label.starts_with("카지노") && value == "casino", "{label}");
    let [label, value] = first_choice("table", "rules", &format!("{label} dec")).await;
    assert!(label.contains('덱') && value == "casino decks=1", "{label}");
    assert_eq!(first_choice("simulate", "strategy", "기본").await[1], "basic");
}
