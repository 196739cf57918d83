//! Playing alone.

use blackjack_bot::rules::{Move, Round, Rules, Secret, Shoe};
use futures_util::future::join_all;
use serde_json::json;

use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::{Player, TestDatabase, Trouble, codes, until};

const ONE_DECK: &str = "casino decks=1";

on_both!(
    a_deal_takes_the_stake_and_keeps_the_hole_card_back,
    a_hand_is_played_by_buttons_and_commands,
    a_button_pressed_five_times_works_once,
    a_button_from_before_a_typed_move_makes_no_move,
    an_event_sent_three_times_deals_once,
    events_sent_again_after_a_restart_do_nothing,
    a_crash_loses_neither_hand_nor_stake,
    a_failed_reply_leaves_no_one_stuck,
    a_split_and_a_double_each_take_a_stake,
    a_hand_keeps_its_rules_when_the_settings_change,
    insurance_pays_two_to_one,
    a_surrender_returns_half_the_bet,
    a_double_needs_the_chips_for_it,
);

async fn a_deal_takes_the_stake_and_keeps_the_hole_card_back(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let dealt = bot.low_hand(&player).await;
    let hand = bot.database.rows("hand").remove(0);
    let mut shoe = Shoe::new(
        &Secret::from_hex(hand["secret"].as_str().unwrap()).unwrap(),
        hand["seed"].as_str().unwrap(),
        &Rules::CLASSIC,
    );
    let [first, hole, second, up] = [(); 4].map(|()| shoe.draw().to_string());
    dealt.says(&format!("{first} {second}")).says(&format!("shows `{up}`")).says("Bet: 2 chips").says("classic");
    assert!(
        !dealt.private
            && !dealt.data.to_string().contains(&hole)
            && !dealt.data.to_string().contains(hand["secret"].as_str().unwrap())
    );
    assert_eq!((&bot.wallet(&player)["balance"], &hand["seats"][0]["net"]), (&json!(-2), &json!(null)));
}

async fn a_hand_is_played_by_buttons_and_commands(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let hit = player.press(&bot.low_hand(&player).await, "Hit").await;
    let done = player.run("stand", json!({})).await;
    let seat = bot.database.rows("hand").remove(0)["seats"][0].take();
    assert_eq!((hit.kind, done.kind, &seat["moves"]), (codes::UPDATE, codes::NEW_MESSAGE, &json!(["hit", "stand"])));
    done.says(&format!("Balance: **{} chips**", seat["net"]));
}

#[tokio::test]
async fn a_hand_s_buttons_are_its_player_s_alone() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(35).press(&bot.low_hand(&bot.player(34)).await, "Hit").await.refuses("another player's");
}

#[tokio::test]
async fn a_second_deal_shows_the_open_hand() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let dealt = bot.low_hand(&bot.player(34)).await;
    assert_eq!(bot.player(34).run("blackjack", json!({"bet": "50"})).await.text, dealt.text);
}

#[tokio::test]
async fn direct_messages_have_a_wallet_of_their_own() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("daily", json!({})).await;
    let korean = Player { locale: "ko", guild: 0, ..bot.player(34) };
    korean.run("balance", json!({})).await.says("잔액: **0원**");
    korean.run("balance", json!({"user": 35})).await.refuses("서버에서만");
}

async fn a_button_pressed_five_times_works_once(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let dealt = bot.low_hand(&player).await;
    let clicks = join_all((0..5).map(|_| player.press(&dealt, "Hit"))).await;
    assert!(clicks.iter().all(|click| click.kind == codes::UPDATE && click.text == clicks[0].text));
    assert_eq!(bot.database.rows("hand")[0]["seats"][0]["moves"], json!(["hit"]));
}

async fn a_button_from_before_a_typed_move_makes_no_move(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let dealt = bot.low_hand(&player).await;
    let typed = player.run("hit", json!({})).await;
    assert_eq!(player.press(&dealt, "Hit").await.text, typed.text);
    assert_eq!(bot.database.rows("hand")[0]["seats"][0]["moves"], json!(["hit"]));
}

async fn an_event_sent_three_times_deals_once(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let deal = bot.rigged(&player, "classic", |round| round.is_over() && !round.dealer().is_two_card_21()).await;
    let mut exchange = bot.discord.send(&deal);
    bot.discord.dispatch(&deal);
    bot.discord.dispatch(&deal);
    exchange.reply().await.says("Blackjack! · +3 chips").says("Balance: **3 chips**");
    player.run("balance", json!({})).await.says("**3 chips**");
    assert_eq!(bot.database.rows("hand").len(), 1);
}

async fn events_sent_again_after_a_restart_do_nothing(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let early_hit = player.typing("hit", json!({}));
    bot.discord.send(&early_hit).reply().await.refuses("no open hand");
    let deal = bot.rigged(&player, "classic", Round::is_over).await;
    bot.discord.send(&deal).reply().await;
    bot.low_hand(&player).await;

    bot.crash_and_restart().await;
    bot.discord.dispatch(&deal);
    bot.discord.dispatch(&early_hit);
    player.run("stand", json!({})).await;
    let moves: Vec<_> = bot.database.rows("hand").iter().map(|hand| hand["seats"][0]["moves"].clone()).collect();
    assert_eq!(moves, [json!([]), json!(["stand"])]);
}

async fn a_crash_loses_neither_hand_nor_stake(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let hit = player.press(&bot.low_hand(&player).await, "Hit").await;
    bot.crash_and_restart().await;
    assert_eq!(player.run("blackjack", json!({})).await.text, hit.text);
    assert!(player.press(&hit, "Stand").await.offers("Play again"));
    assert_eq!(bot.wallet(&player)["balance"], bot.database.rows("hand")[0]["seats"][0]["net"]);
}

async fn a_failed_reply_leaves_no_one_stuck(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let deal = bot.rigged(&player, "classic", |round| !round.is_over()).await;
    bot.discord.state().troubles.push_back(Trouble::EXPIRED_INTERACTION);
    bot.discord.send(&deal);
    until("the reply has failed", async || bot.log().contains(&codes::UNKNOWN_INTERACTION.to_string())).await;
    assert!(play_hand(&player, json!({})).await.offers("Play again"));
    assert_eq!(bot.database.rows("hand").len(), 1);
}

/// Whether a hard hand may make this move now.
fn offers(round: &Round, choice: Move) -> bool {
    round.turn().is_some_and(|turn| turn.moves.has(choice) && !turn.hand.total().is_soft())
}

fn is_low_pair(round: &Round) -> bool {
    offers(round, Move::Split) && round.turn().unwrap().hand.total().points() < 18
}

async fn a_split_and_a_double_each_take_a_stake(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let pair = bot.deal(&player, ONE_DECK, is_low_pair).await;
    let labels: Vec<_> = pair.buttons.iter().map(|button| &button.0).collect();
    assert_eq!(labels, ["Hit", "Stand", "Double", "Split", "Surrender", "Hint"]);
    let split = player.run("split", json!({})).await;
    assert!(!split.says("▶").offers("Surrender"));
    assert_eq!(bot.wallet(&player)["balance"], -4);
    let doubled = player.press(&split, "Double").await;
    assert_eq!(bot.wallet(&player)["balance"], -6);
    finish(&player, doubled).await.says("doubled");
}

async fn a_hand_keeps_its_rules_when_the_settings_change(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    bot.deal(&player, ONE_DECK, is_low_pair).await;
    bot.manager().run("settings", json!({"debt": false, "rules": "classic"})).await;
    player.run("split", json!({})).await.says(ONE_DECK);
    assert_eq!(bot.wallet(&player)["balance"], -4);
}

#[tokio::test]
async fn a_server_with_house_rules_deals_no_others() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.manager().run("settings", json!({"rules": "classic"})).await;
    bot.player(34).run("blackjack", json!({"rules": "casino"})).await.refuses("`classic` only");
}

#[tokio::test]
async fn a_player_s_rules_are_remembered() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    play_hand(&bot.player(34), json!({"rules": ONE_DECK})).await;
    play_hand(&bot.player(34), json!({})).await.says(ONE_DECK);
}

#[tokio::test]
async fn a_bad_rule_is_refused_with_its_values() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("blackjack", json!({"rules": "casino decks=9"})).await.refuses("1, 2, 3, 4, 5, 6, 7, 8");
}

async fn insurance_pays_two_to_one(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let hidden_blackjack = |round: &Round| offers(round, Move::Insure) && round.dealer().is_two_card_21();
    bot.deal(&player, ONE_DECK, hidden_blackjack).await.says("costs 1 chip");
    player.run("insurance", json!({"take": true})).await.says("Insurance: +2 chips").says("Balance: **0 chips**");
}

async fn a_surrender_returns_half_the_bet(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    bot.deal(&player, ONE_DECK, |round| offers(round, Move::Surrender)).await;
    player.run("surrender", json!({})).await.says("Surrendered · -1 chip");
}

async fn a_double_needs_the_chips_for_it(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"debt": false, "starting-balance": 3})).await;
    let eleven = |round: &Round| offers(round, Move::Double) && round.turn().unwrap().hand.total().points() == 11;
    let hand = bot.deal(&player, "casino decks=1 blackjack=6:5", eleven).await;
    assert_eq!(hand.disabled(), ["Double"]);
    player.press(&hand, "Double").await.refuses("/daily");
    player.press(&hand, "Hint").await.says("Best move: Hit");
}
