//! Rows that were changed behind the bot's back.

use blackjack_bot::casino::Refusal;
use blackjack_bot::casino::economy::ClaimDaily;
use blackjack_bot::casino::play::{Deal, MakeMove};
use blackjack_bot::rules::{Chips, Move};
use serde_json::json;

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::TestDatabase;
use crate::test_casino::{LOW_HAND, TestCasino};

on_both!(
    a_damaged_hand_is_called_off_whatever_the_damage,
    a_damaged_table_is_called_off_while_other_clocks_run,
    a_damaged_wallet_holds_up_no_one_else_at_its_table,
    a_damaged_hand_is_named_in_the_log_the_audit_and_the_export,
    an_export_with_a_damaged_hand_imports_and_returns_its_stake,
);

const STAND: MakeMove = MakeMove { choice: Move::Stand, step: None };

async fn a_damaged_hand_is_called_off_whatever_the_damage(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    for damage in [
        "UPDATE rounds SET rules = 'poker'",
        "UPDATE rounds SET secret = 'lost'",
        "UPDATE rounds SET cards = '[1,1,1,1]'",
        "UPDATE rounds SET stage = 'done'",
        "UPDATE rounds SET stage = 'lobby'",
        "UPDATE seats SET moves = '[\"stand\",\"stand\"]'",
        "UPDATE seats SET moves = '{'",
        "UPDATE seats SET bet = 0",
        "UPDATE seats SET player = NULL",
        "DELETE FROM seats",
        "DELETE FROM rounds",
    ] {
        test.deal(2, "casino", "8T8723").await;
        let round = test.play(2, Move::Split).await.step.round;
        assert_eq!(test.balance(2), Chips::whole(-4));
        test.database.sql(damage).await;
        test.restart();
        assert!(!test.findings().is_empty(), "{damage}");
        assert_eq!(
            test.ask(2, Deal::default()).await.unwrap_err(),
            Refusal::CalledOff { round, table: None },
            "{damage}"
        );
        assert_eq!((test.balance(2), test.wallet(2).round()), (Chips::ZERO, None), "{damage}");
        test.audit();
    }
}

async fn a_damaged_table_is_called_off_while_other_clocks_run(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let damaged = test.table_in_play([2, 3]).await.step.round;
    test.table_in_play([4, 5]).await;
    test.database.sql(&format!("UPDATE shared_tables SET language = 'xx' WHERE round = {damaged}")).await;
    test.restart();
    test.tick().await;
    let boards = test.run_for(30).await;
    assert!(matches!(&boards[..], [board] if crate::test_casino::dealt(board.clone()).seats[0].timed_out));
    assert_eq!([test.balance(2), test.balance(3)], [Chips::ZERO; 2]);
    test.audit();
}

async fn a_damaged_wallet_holds_up_no_one_else_at_its_table(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.play(2, Move::Stand).await;
    test.database.sql("UPDATE wallets SET rules = 'poker' WHERE player = 2").await;
    test.restart();
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap_err(), Refusal::Damaged);
    assert!(matches!(test.ask(3, STAND).await, Err(Refusal::CalledOff { table: Some(_), .. })));
    test.deal(3, "classic", LOW_HAND).await;
    assert!(test.findings().contains(&"wallets (guild 12, player 2): its column rules is not valid".into()));

    test.database.sql("UPDATE wallets SET rules = 'classic' WHERE player = 2").await;
    assert!(matches!(test.ask(2, STAND).await, Err(Refusal::CalledOff { .. })));
    assert_eq!(test.balance(2), Chips::ZERO);
    test.audit();
}

/// Player 34's open hand 1 is damaged, and player 35 has a finished one.
async fn with_a_damaged_hand(database: TestDatabase) -> (RunningBot, crate::standin::Reply) {
    let mut bot = RunningBot::open(database).await;
    let hand = bot.low_hand(&bot.player(34)).await;
    play_hand(&bot.player(35), json!({})).await;
    bot.database.sql("UPDATE seats SET moves = 'x' WHERE round = 1").await;
    bot.crash_and_restart().await;
    (bot, hand)
}

async fn a_damaged_hand_is_named_in_the_log_the_audit_and_the_export(database: TestDatabase) {
    const NAME: &str = "hand 1: seats (round 1, seat 0): its column moves is not valid";
    let (bot, hand) = with_a_damaged_hand(database).await;
    let audit = bot.database.cli(&["audit"], b"");
    assert!(audit.status.code() == Some(1) && String::from_utf8_lossy(&audit.stdout).contains(NAME), "{audit:?}");
    let export = bot.database.cli(&["export"], b"");
    assert!(export.status.code() == Some(1) && String::from_utf8_lossy(&export.stderr).contains(NAME), "{export:?}");
    assert!(String::from_utf8_lossy(&export.stdout).contains(r#"{"type":"hand","id":"2""#));

    bot.player(34).press(&hand, "Hit").await.refuses("called off");
    assert!(bot.log().contains(NAME));
    bot.player(34).run("history", json!({})).await.says("called off, stake returned · **+2** → 0");
}

async fn an_export_with_a_damaged_hand_imports_and_returns_its_stake(database: TestDatabase) {
    let (bot, hand) = with_a_damaged_hand(database).await;
    let restored = TestDatabase::sqlite().await;
    let import = restored.cli(&["import"], &bot.database.cli(&["export"], b"").stdout);
    assert!(import.status.success() && String::from_utf8_lossy(&import.stderr).contains("hand 1"), "{import:?}");
    assert_eq!(restored.rows("wallet")[0]["balance"], 0);
    restored.audit();
    bot.player(34).press(&hand, "Hit").await.refuses("called off");
}
