//! Hints and reviews.

use blackjack_bot::casino::coach::AskHint;
use blackjack_bot::rules::{Move, Round};
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Player, Reply, TestDatabase};
use crate::test_casino::TestCasino;

on_both!(a_review_prices_a_mistake, help_counts_from_when_it_is_taken_even_in_direct_messages);

/// Deals 10 and 6 against a ten.
async fn deal_sixteen(bot: &RunningBot, player: &Player, dealer_has_blackjack: bool) -> Reply {
    let is_wanted = |round: &Round| {
        let Some(turn) = round.turn() else { return false };
        let numbers: Vec<u8> = turn.hand.cards().iter().map(|card| card.rank.number()).collect();
        numbers == [10, 6] && turn.up.points() == 10 && round.dealer().is_two_card_21() == dealer_has_blackjack
    };
    bot.deal(player, "classic", is_wanted).await
}

#[tokio::test]
async fn a_hint_prices_each_move_in_private() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let hint = player.press(&deal_sixteen(&bot, &player, false).await, "Hint").await;
    hint.says("Best move: Hit").says("Hit: -1.08 chips").says("Stand: -1.16 chips");
    assert!(hint.says("Hit**\nA card busts you 59% of the time, but standing").private);
}

#[tokio::test]
async fn a_hint_says_nothing_of_the_hole_card() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let first = bot.player(34);
    let second = bot.player(35);
    let without_blackjack = first.press(&deal_sixteen(&bot, &first, false).await, "Hint").await;
    let with_blackjack = second.press(&deal_sixteen(&bot, &second, true).await, "Hint").await;
    assert_eq!(without_blackjack.data, with_blackjack.data);
}

#[tokio::test]
async fn a_hint_is_for_the_hand_s_player_alone() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(35).press(&bot.low_hand(&bot.player(34)).await, "Hint").await.refuses("another player's");
}

async fn a_review_prices_a_mistake(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let hand = deal_sixteen(&bot, &player, false).await;
    player.press(&hand, "Hint").await;
    let done = player.press(&hand, "Stand").await;
    player.press(&done, "Review").await.says("**Hit** was best; the mistake costs 0.08 chips").says("after a hint");
}

async fn help_counts_from_when_it_is_taken_even_in_direct_messages(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let hit = player.press(&bot.low_hand(&player).await, "Hit").await;
    Player { guild: 0, ..player.clone() }.run("odds", json!({"hand": "10 6", "dealer": "10"})).await;
    player.press(&hit, "Stand").await;
    let judgements = &bot.database.rows("hand")[0]["seats"][0]["judgements"];
    assert_eq!([&judgements[0]["by"], &judgements[1]["by"]], ["player", "helped"]);
    assert_eq!(bot.wallet(&player)["ranked_decisions"], 1);
}

#[tokio::test]
async fn help_never_improves_the_skill_score() {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    // With 16 against a ten, Hit is best. Player 2 errs alone, 3 errs after a hint, and 4 follows the hint.
    for (player, hints, choice) in [(2, 0, Move::Stand), (3, 1, Move::Stand), (4, 2, Move::Hit)] {
        let hand = test.deal(player, "classic", "T76TT").await;
        for _ in 0..hints {
            test.ask(player, AskHint(hand.step.round)).await.unwrap();
        }
        test.play(player, choice).await;
    }
    let mistake = test.wallet(2).ranked_cost;
    let scores =
        [2, 3, 4].map(|player| test.wallet(player)).map(|wallet| (wallet.ranked_cost, wallet.ranked_decisions));
    assert!(mistake > 0.0 && scores == [(mistake, 1), (mistake, 0), (mistake, 0)], "{scores:?}");
}

#[tokio::test]
async fn a_hint_is_charged_for_one_decision() {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    let hand = test.deal(2, "classic", "T76T4").await;
    let hint = test.ask(2, AskHint(hand.step.round)).await.unwrap();
    test.play(2, Move::Hit).await;
    test.play(2, Move::Stand).await;
    assert_eq!(test.wallet(2).ranked_cost, hint.advice.cost(Move::Stand));
}

#[tokio::test]
async fn odds_take_the_cards_that_are_gone() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let ask = async |removed: &str| {
        let options =
            json!({"hand": "10 6", "dealer": "10", "rules": "casino decks=1 surrender=no", "removed": removed});
        bot.player(34).run("odds", options).await
    };
    ask("K K K").await.says("Best move: Hit").says("K K K");
    ask("4 4 4 5 5 5").await.says("Best move: Stand");
    ask("5 5 5 5 5").await.refuses("only 4");
}

#[tokio::test]
async fn a_hint_is_not_free_for_a_hand_that_then_times_out() {
    let mut test = TestCasino::open(TestDatabase::sqlite().await).await;
    let round = test.table_in_play([2, 3]).await.step.round;
    test.ask(2, AskHint(round)).await.unwrap();
    test.run_for(30).await;
    assert!(test.wallet(2).ranked_cost > 0.0 && test.wallet(3).ranked_cost == 0.0);
}

#[tokio::test]
async fn a_list_played_by_basic_is_help_and_one_played_by_simple_is_not() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    bot.low_hand(&player).await;
    for (strategy, is_help) in [("simple", false), ("basic", true)] {
        player.run("simulate", json!({"cards": "10 5 6 10 9 9", "strategy": strategy})).await;
        assert_eq!(bot.database.rows("hand")[0]["seats"][0]["helped"], is_help);
    }
}

#[tokio::test]
async fn the_chart_s_move_is_no_mistake_where_the_exact_cards_favour_another() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let ten_and_two_against_four = |round: &Round| {
        let Some(turn) = round.turn() else { return false };
        turn.hand.cards().iter().map(|card| card.value().points()).eq([10, 2]) && turn.up.points() == 4
    };
    let done = player.press(&bot.deal(&player, "casino", ten_and_two_against_four).await, "Stand").await;
    player.press(&done, "Review").await.says("With these exact cards, Hit would do too").says("No mistakes");
    assert!(bot.database.rows("mistake").is_empty());
}
