//! Playing hand after hand in one message.

use std::collections::HashSet;

use serde_json::json;

use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::{Player, TestDatabase};

on_both!(thirty_hands_with_changing_bets_take_one_command_and_one_message, a_sitting_goes_on_after_a_crash);

async fn open() -> RunningBot {
    RunningBot::open(TestDatabase::sqlite().await).await
}

async fn thirty_hands_with_changing_bets_take_one_command_and_one_message(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let mut hand = play_hand(&player, json!({"bet": "40"})).await;
    let mut messages = HashSet::from([hand.message]);
    for number in 1..30 {
        let dealt = match number % 4 {
            1 => player.press(&hand, "Bet more").await,
            2 => player.press(&hand, "Play again").await,
            3 => player.press(&hand, "Bet less").await,
            _ => player.fill_in(&hand, "Bet…", "사십").await,
        };
        hand = finish(&player, dealt).await;
        messages.insert(hand.message);
    }
    let seats: Vec<_> = bot.database.rows("hand").into_iter().map(|mut hand| hand["seats"][0].take()).collect();
    let bets: Vec<_> = seats.iter().map(|seat| seat["bet"].as_i64().unwrap()).collect();
    assert_eq!((messages.len(), &bets[..]), (1, &[40, 80, 80, 40].repeat(8)[..30]));

    let nets: Vec<i64> = seats.iter().map(|seat| seat["net"].as_i64().unwrap()).collect();
    let strip: String = nets[20..].iter().map(|net| ['🟥', '⬜', '🟩'][(net.signum() + 1) as usize]).collect();
    hand.says(&format!("\n{strip} Since you sat down"));
    hand.text = hand.text.replace(',', "");
    assert_eq!(hand.after("Since you sat down: **").parse(), Ok(nets.iter().sum::<i64>()));
}

#[tokio::test]
async fn what_changes_the_bet_is_not_where_hit_and_stand_were() {
    let bot = open().await;
    let done = play_hand(&bot.player(34), json!({"bet": "40"})).await;
    assert_eq!(done.rows(), [vec!["Play again (40)", "Review"], vec!["Bet less (20)", "Bet more (80)", "Bet…"]]);
}

#[tokio::test]
async fn a_result_s_buttons_deal_once_between_them() {
    let bot = open().await;
    let player = bot.player(34);
    let done = play_hand(&player, json!({})).await;
    let next = finish(&player, player.press(&done, "Play again").await).await;
    assert_eq!(player.press(&done, "Bet more").await.text, next.text);
    assert_eq!(player.fill_in(&done, "Bet…", "7").await.text, next.text);
    assert_eq!(bot.database.rows("hand").len(), 2);
}

#[tokio::test]
async fn a_late_press_on_an_earlier_hand_shows_the_present_one() {
    let bot = open().await;
    let player = bot.player(34);
    let first = bot.low_hand(&player).await;
    let second = player.press(&finish(&player, first.clone()).await, "Play again").await;
    assert_eq!(player.press(&first, "Hit").await.text, second.text);
}

#[tokio::test]
async fn a_result_s_buttons_are_its_player_s_alone() {
    let bot = open().await;
    let done = play_hand(&bot.player(34), json!({})).await;
    for label in ["Play again", "Bet less", "Bet more"] {
        bot.player(35).press(&done, label).await.refuses("another player's");
    }
    bot.player(35).fill_in(&done, "Bet…", "7").await.refuses("another player's");
}

#[tokio::test]
async fn a_mistyped_bet_leaves_the_buttons_working() {
    let bot = open().await;
    let player = bot.player(34);
    let done = play_hand(&player, json!({})).await;
    player.fill_in(&done, "Bet…", "lots").await.refuses("is not a bet");
    player.fill_in(&done, "Bet…", "1k").await.says("Bet: 1,000 chips");
}

async fn a_sitting_goes_on_after_a_crash(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let done = play_hand(&player, json!({})).await;
    bot.crash_and_restart().await;
    let next = finish(&player, player.press(&done, "Bet more").await).await;
    assert_eq!(next.after("Since you sat down: **").parse(), Ok(done.net() + next.net()));
}

#[tokio::test]
async fn a_private_hand_stays_private_under_typed_commands() {
    let bot = open().await;
    let player = bot.player(34);
    let low = |round: &blackjack_bot::rules::Round| round.turn().is_some_and(|turn| turn.hand.total().points() < 10);
    let deal = bot.rigged_with(&player, json!({"rules": "classic", "private": true}), low).await;
    assert!(bot.discord.send(&deal).reply().await.private);
    assert!(player.run("blackjack", json!({})).await.private);
    assert!(player.run("hit", json!({})).await.says("Dealer").private);
}

#[tokio::test]
async fn a_bet_past_a_limit_is_disabled() {
    let bot = open().await;
    assert_eq!(play_hand(&bot.player(34), json!({"bet": "1"})).await.disabled(), ["Bet less (0)"]);
    assert_eq!(play_hand(&bot.player(34), json!({"bet": "501"})).await.disabled(), ["Bet more (1,002)"]);
}

#[tokio::test]
async fn a_broke_player_is_told_when_the_next_daily_is_due() {
    let bot = open().await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"debt": false, "daily": 2})).await;
    player.run("daily", json!({})).await;
    let loses = |round: &blackjack_bot::rules::Round| {
        round.turn().is_some_and(|turn| turn.hand.total().points() < 17) && round.dealer().total().points() == 20
    };
    let lost = finish(&player, bot.deal(&player, "classic", loses).await).await;
    assert_eq!(lost.says("is due <t:").disabled(), ["Play again (2)", "Bet less (1)", "Bet more (4)", "Bet…"]);
    for bet in ["half", "5000", "1"] {
        let refusal = player.run("blackjack", json!({"bet": bet})).await;
        assert!(!refusal.says("is due <t:").text.contains("Try"));
    }
}

#[tokio::test]
async fn a_move_that_classic_lacks_points_to_casino() {
    let bot = open().await;
    let player = bot.player(34);
    bot.low_hand(&player).await;
    player.run("double", json!({})).await.refuses("`rules:casino`");
}

#[tokio::test]
async fn korean_numbers_and_places_are_read() {
    let bot = open().await;
    bot.manager().run("settings", json!({"max-bet": 100_000, "timezone": "서울"})).await.says("Asia/Seoul");
    let player = Player { locale: "ko", ..bot.player(34) };
    for (id, (typed, bet)) in (100..).zip([("오천", "5,000"), ("이만오천원", "25,000"), ("삼백칠", "307")]) {
        Player { id, ..player.clone() }.run("blackjack", json!({"bet": typed})).await.says(&format!("베팅: {bet}원"));
    }
    player.run("blackjack", json!({"bet": "이삼천"})).await.refuses("읽을 수 없어요");
}

#[tokio::test]
async fn a_bet_that_comes_while_a_hand_is_open_is_not_ignored_in_silence() {
    let bot = open().await;
    let player = bot.player(34);
    bot.low_hand(&player).await;
    let mut again = bot.discord.send(&player.typing("blackjack", json!({"bet": "500"})));
    again.reply().await.says("Bet: 2 chips");
    again.reply().await.refuses("nothing new was bet");
}

#[tokio::test]
async fn three_wins_in_a_row_get_a_line() {
    let bot = open().await;
    let player = bot.player(34);
    let wins = |round: &blackjack_bot::rules::Round| {
        round.turn().is_some_and(|turn| turn.hand.total().points() == 20) && round.dealer().total().points() == 18
    };
    for hand in 1..=3 {
        let won = player.press(&bot.deal(&player, "classic", wins).await, "Stand").await;
        assert_eq!(won.text.contains("wins in a row, your best streak yet!"), hand == 3);
    }
}

#[tokio::test]
async fn a_broke_player_gets_a_button_for_the_daily_while_it_is_due() {
    let bot = open().await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"debt": false, "min-bet": 50})).await;
    player.press(&player.run("blackjack", json!({})).await, "Daily").await.says("+20 chips");
    assert!(player.run("blackjack", json!({})).await.says("are free to play").buttons.is_empty());
    bot.manager().run("settings", json!({"min-bet": 10})).await;
    player.run("blackjack", json!({"bet": "50"})).await.refuses("costs less");
}
