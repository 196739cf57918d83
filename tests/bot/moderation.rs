//! Gift limits, freezes, breaks and the log.

use blackjack_bot::casino::Refusal;
use blackjack_bot::casino::economy::{ClaimDaily, Give};
use blackjack_bot::casino::moderation::{Freeze, TakeBreak};
use blackjack_bot::casino::play::Deal;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::UserId;
use futures_util::future::join_all;
use serde_json::json;

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::TestDatabase;
use crate::test_casino::{LOW_HAND, MANAGER, TestCasino};

on_both!(
    racing_gifts_do_not_pass_the_limit,
    a_freeze_stops_bets_gifts_and_the_daily_but_not_an_open_hand,
    a_freeze_outlasts_an_erasure_and_a_season,
    a_break_outlasts_an_erasure_and_a_shorter_break,
    a_frozen_player_is_off_the_rankings,
    the_log_keeps_an_erased_player_s_gifts_without_their_id,
);

const DAY: u64 = 24 * 3600;

async fn with_gifts(database: TestDatabase, gift_limit: i64) -> TestCasino {
    let test = TestCasino::open(database).await;
    let gift_limit = Some(gift_limit);
    test.configure(Configure { debt: Some(false), starting_balance: Some(100), gift_limit, ..Configure::default() })
        .await;
    test
}

fn gift(to: u64, amount: i64) -> Give {
    Give { to: UserId(to).into(), amount: amount.to_string() }
}

async fn freeze(test: &TestCasino, player: u64, frozen: bool) {
    test.ask(MANAGER, Freeze { player: UserId(player).into(), frozen, reason: None }).await.unwrap();
}

async fn racing_gifts_do_not_pass_the_limit(database: TestDatabase) {
    let mut test = with_gifts(database, 100).await;
    let gifts = join_all((3..13).map(|giver| test.ask(giver, gift(2, 30)))).await;
    assert_eq!((gifts.iter().flatten().count(), test.balance(2)), (3, Chips::whole(190)));
    test.forget(2).await.unwrap();
    assert!(matches!(test.ask(20, gift(2, 30)).await, Err(Refusal::OverGiftLimit { .. })));
    test.skip(DAY);
    test.ask(20, gift(2, 100)).await.unwrap();
    test.audit();
}

#[tokio::test]
async fn a_limit_of_zero_turns_gifts_off() {
    let test = with_gifts(TestDatabase::sqlite().await, 0).await;
    assert_eq!(test.ask(3, gift(2, 1)).await.unwrap_err(), Refusal::GiftsOff);
}

async fn a_freeze_stops_bets_gifts_and_the_daily_but_not_an_open_hand(database: TestDatabase) {
    let test = with_gifts(database, 100).await;
    test.deal(2, "casino", LOW_HAND).await;
    freeze(&test, 2, true).await;
    assert!(test.play(2, Move::Double).await.next_hand.unwrap().bets.is_empty());
    assert_eq!(test.ask(2, Deal::default()).await.unwrap_err(), Refusal::Frozen);
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap_err(), Refusal::Frozen);
    assert_eq!(test.ask(2, gift(3, 1)).await.unwrap_err(), Refusal::Frozen);
    assert_eq!(test.ask(3, gift(2, 1)).await.unwrap_err(), Refusal::ReceiverFrozen);
}

async fn a_freeze_outlasts_an_erasure_and_a_season(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    freeze(&test, 2, true).await;
    test.end_season().await;
    test.forget(2).await.unwrap();
    test.skip(90 * DAY);
    test.casino.tidy(test.now).await.unwrap();
    assert_eq!(test.ask(2, Deal::default()).await.unwrap_err(), Refusal::Frozen);
    freeze(&test, 2, false).await;
    test.ask(2, Deal::default()).await.unwrap();
    test.casino.tidy(test.now).await.unwrap();
    assert!(test.database.rows("erased").is_empty());
}

async fn a_break_outlasts_an_erasure_and_a_shorter_break(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.ask(2, TakeBreak { player: UserId(2), days: 60 }).await.unwrap();
    test.ask(2, TakeBreak { player: UserId(2), days: 1 }).await.unwrap();
    freeze(&test, 2, false).await;
    test.forget(2).await.unwrap();
    test.skip(60 * DAY - 1);
    test.casino.tidy(test.now).await.unwrap();
    assert!(matches!(test.ask(2, Deal::default()).await, Err(Refusal::OnBreak { .. })));
    test.skip(1);
    test.ask(2, Deal::default()).await.unwrap();
}

#[tokio::test]
async fn a_break_begins_only_on_confirmation() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let question = player.run("break", json!({"days": 7})).await;
    let done = play_hand(&player, json!({})).await;
    player.press(&question, "Confirm").await.says("on a break");
    player.press(&done, "Play again").await.refuses("on a break");
}

async fn a_frozen_player_is_off_the_rankings(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    bot.manager().run("adjust", json!({"user": 34, "amount": 900})).await;
    bot.player(35).run("daily", json!({})).await;
    bot.manager().run("freeze", json!({"user": 34, "reason": "spare accounts"})).await;
    assert!(!bot.player(35).run("leaderboard", json!({})).await.says("your place: **#1**").text.contains("Player34"));
    bot.manager().run("freeze", json!({"user": 34, "frozen": false})).await;
    bot.player(35).run("leaderboard", json!({})).await.says("**1.** Player34");
}

async fn the_log_keeps_an_erased_player_s_gifts_without_their_id(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let cheat = bot.player(34);
    let manager = bot.manager();
    manager.run("settings", json!({"economy": "community"})).await;
    for _ in 0..5 {
        cheat.run("give", json!({"user": 35, "amount": 7})).await;
        bot.player(35).run("give", json!({"user": 34, "amount": 9})).await;
    }
    cheat.press(&cheat.run("forget", json!({})).await, "Confirm").await;
    cheat.run("log", json!({})).await.refuses("Manage Server");
    let newest = manager.run("log", json!({})).await;
    newest.says("a former player · gave 7 chips to Player35").says("Player35 · gave 9 chips to a former player");
    manager.press(&newest, "Next").await.says("Player99 · changed the settings").says("economy:community");
    assert!(!bot.database.export().contains("\"34\"") && !bot.database.export().contains("Player34"));
}

#[tokio::test]
async fn the_log_names_an_economy_and_not_all_that_it_sets() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.manager().run("settings", json!({"economy": "community", "daily": 50})).await;
    bot.manager().run("log", json!({})).await.says("`economy:community daily:50`");
}
