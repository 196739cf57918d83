//! Bets, as players type them.

use serde_json::json;

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::TestDatabase;

on_both!(bets_are_read_as_players_type_them, a_wallet_at_its_limit_takes_no_more);

async fn bets_are_read_as_players_type_them(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    bot.manager().run("settings", json!({"max-bet": 20000, "starting-balance": 30001})).await;
    let bets = [
        ("10", 10),
        ("1,000", 1000),
        ("1K", 1000),
        ("0.5k", 500),
        ("2e3", 2000),
        ("half", 15000),
        ("ALL", 20000),
        ("max", 20000),
        ("25%", 7500),
    ];
    let korean = [
        ("올인", 20000),
        ("1천", 1000),
        ("1만", 10000),
        ("1만 5천원", 15000),
        ("절반", 15000),
        ("１０", 10),
        ("천", 1000),
    ];
    for (id, (typed, bet)) in (100..).zip(bets.into_iter().chain(korean)) {
        let hand = play_hand(&bot.player(id), json!({"bet": typed})).await;
        assert_eq!(hand.buttons[0].0.replace(',', ""), format!("Play again ({bet})"), "{typed}");
    }
}

#[tokio::test]
async fn a_bet_outside_the_limits_is_refused() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    for bet in ["0", "-5", "1001", "99999999999999999999999999999999999999999999999"] {
        bot.player(34).run("blackjack", json!({"bet": bet})).await.refuses("from 1 to 1,000");
    }
    assert!(bot.database.rows("hand").is_empty());
}

#[tokio::test]
async fn what_is_no_bet_is_refused() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    for bet in ["lots", "2.5", "1,5", "1.000", "1e", "1k5", "k", "150%", "NaN", "1 0", "@everyone `x`"] {
        bot.player(34).run("blackjack", json!({"bet": bet})).await.refuses("is not a bet");
    }
    assert!(bot.database.rows("hand").is_empty());
}

#[tokio::test]
async fn half_of_an_empty_wallet_is_refused_with_a_bet_to_try() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("blackjack", json!({"bet": "half"})).await.refuses("`bet:1`");
}

#[tokio::test]
async fn the_default_bet_rises_to_the_server_s_minimum() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.manager().run("settings", json!({"min-bet": 5})).await;
    bot.player(34).run("blackjack", json!({})).await.says("Bet: 5 chips");
}

async fn a_wallet_at_its_limit_takes_no_more(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let most_tenths = 100_000_000_000_000_i64;
    bot.manager().run("adjust", json!({"user": 50, "amount": 1})).await;
    bot.database.sql(&format!("UPDATE wallets SET version = version + 1, balance = balance + {most_tenths}")).await;
    bot.database.sql(&format!("UPDATE ledger SET amount = amount + {most_tenths} WHERE kind = 'adjust'")).await;
    bot.player(50).run("blackjack", json!({})).await.refuses("limit");
    bot.player(50).run("daily", json!({})).await.refuses("limit");
}
