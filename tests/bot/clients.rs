//! What Discord's clients show, and the odd things that they send.

use serde_json::json;

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{Player, TestDatabase, message};

on_both!(the_last_name_seen_is_shown_until_it_is_erased);

async fn open() -> RunningBot {
    RunningBot::open(TestDatabase::sqlite().await).await
}

async fn the_last_name_seen_is_shown_until_it_is_erased(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    bot.player(34).run("daily", json!({})).await;
    let renamed = Player { nickname: Some("민준"), ..bot.player(34) };
    play_hand(&renamed, json!({})).await;
    assert!(!bot.player(35).run("leaderboard", json!({})).await.says("**1.** 민준").text.contains("<@"));

    let question = renamed.run("forget", json!({})).await;
    renamed.press(&question, &question.buttons[0].0).await;
    assert!(!bot.database.export().contains("민준"));
}

#[tokio::test]
async fn a_name_is_plain_text() {
    let bot = open().await;
    for (nickname, shown) in [
        ("@everyone", "\\@\u{200b}everyone"),
        ("[win](https://a.b)", r"\[win\]\(https\:\/\/a\.b\)"),
        ("**<#1>**", r"\*\*\<\#1\>\*\*"),
        ("a\u{202e}b\nc", "abc"),
    ] {
        Player { nickname: Some(nickname), ..bot.player(34) }.run("balance", json!({})).await.says(shown);
    }
}

#[tokio::test]
async fn a_command_in_a_text_can_be_clicked() {
    let bot = open().await;
    let id = bot.discord.state().commands.iter().find(|command| command["name"] == "blackjack").unwrap()["id"].clone();
    let mention = format!("</blackjack:{}>", id.as_str().unwrap());
    bot.player(34).run("hit", json!({})).await.refuses(&format!("with {mention}."));
    let korean = Player { locale: "ko", ..bot.player(34) };
    korean.run("hit", json!({})).await.refuses(&format!("`/블랙잭`({mention})으로"));
}

#[tokio::test]
async fn suits_are_in_code_where_they_do_not_become_emoji() {
    let bot = open().await;
    let hand = play_hand(&bot.player(34), json!({})).await;
    let outside_code: String = hand.text.split('`').step_by(2).collect();
    let suits = ['♠', '♥', '♦', '♣'];
    assert!(hand.text.contains(suits) && !outside_code.contains(suits), "{hand:?}");
}

#[tokio::test]
async fn a_currency_may_be_a_custom_emoji() {
    let bot = open().await;
    let emoji = "<a:golden_spinning_coin:1234567890123456789>";
    bot.manager().run("settings", json!({"currency": emoji})).await;
    bot.player(34).run("daily", json!({})).await.says(&format!("20 {emoji}"));
}

#[tokio::test]
async fn cards_are_read_from_a_forward_and_from_an_embed() {
    let bot = open().await;
    let player = bot.player(34);
    let typed = player.menu("1 4 10 6", json!([])).await;
    for (key, value) in [
        ("message_snapshots", json!([{"message": message(7, "1 4 10 6")}])),
        ("embeds", json!([{"title": "Game 3", "description": "1 4 10 6"}])),
        ("embeds", json!([{"fields": [{"name": "Cards", "value": "1 4 10 6"}]}])),
    ] {
        let mut target = message(6, "");
        target[key] = value;
        assert_eq!(player.menu_on(target).await.text, typed.text);
    }
}

#[tokio::test]
async fn cards_are_read_from_a_message_that_is_made_of_components() {
    let bot = open().await;
    let mut target = message(6, "");
    let section = json!({"type": 9, "components": [{"type": 10, "content": "1 4 10 6"}]});
    target["components"] = json!([{"type": 17, "components": [{"type": 10, "content": "## Today"}, section]}]);
    target["flags"] = (1 << 15).into();
    target["attachments"] = json!([bot.discord.attach("cards.png", "")]);
    target["attachments"][0]["content_type"] = "image/png".into();
    bot.player(34).menu_on(target.clone()).await.refuses("Copy its cards");
    bot.discord.state().readable_messages.insert("6".into(), target.clone());
    bot.player(34).menu_on(target).await.says("Final money: **3 chips**");
}

#[tokio::test]
async fn a_field_that_the_bot_does_not_use_may_hold_anything() {
    let bot = open().await;
    let player = bot.player(34);
    let hand = bot.low_hand(&player).await;
    for mut interaction in [player.typing("balance", json!({})), player.pressing(&hand, "Hit")] {
        interaction["member"]["user"]["avatar_decoration_data"] = json!({"asset": "a", "sku_id": null});
        interaction["member"]["roles"] = json!("many");
        interaction.as_object_mut().unwrap().remove("entitlements");
        assert!(!bot.discord.send(&interaction).reply().await.private);
    }
}

#[tokio::test]
async fn an_unreadable_interaction_is_answered_and_its_field_is_logged() {
    let bot = open().await;
    let mut broken = bot.player(34).typing("blackjack", json!({}));
    broken["member"]["user"]["id"] = json!([]);
    bot.discord.send(&broken).reply().await.refuses("could not be read");
    assert!(bot.log().contains("member.user.id") && bot.database.rows("wallet").is_empty(), "{}", bot.log());
}

#[tokio::test]
async fn an_interaction_from_no_one_opens_no_wallet() {
    let bot = open().await;
    let mut broken = bot.player(34).typing("blackjack", json!({}));
    broken.as_object_mut().unwrap().remove("member");
    bot.discord.send(&broken).reply().await.refuses("could not be read");
    assert!(bot.database.rows("wallet").is_empty());
}

#[tokio::test]
async fn an_unreadable_autocomplete_is_answered_as_autocomplete() {
    let bot = open().await;
    let typing = bot.player(34).interaction(4, json!({"name": 7}));
    assert_eq!(bot.discord.send(&typing).call().await.json["type"], 8);
}

#[tokio::test]
async fn commands_are_for_servers_that_installed_the_bot() {
    let bot = open().await;
    assert!(bot.discord.state().commands.iter().all(|command| command["integration_types"] == json!([0])));
}

#[tokio::test]
async fn every_command_that_a_text_names_is_registered() {
    let bot = open().await;
    let texts = concat!(
        include_str!("../../src/view/locales/en/messages.ftl"),
        include_str!("../../src/view/locales/ko/messages.ftl")
    );
    for name in texts.split("COMMAND(\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(bot.discord.state().commands.iter().any(|command| command["name"] == name), "{name}");
    }
}
