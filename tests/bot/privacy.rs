//! Erasing a player.

use blackjack_bot::casino::balances::{ConfirmBalances, ProposeBalances};
use blackjack_bot::casino::economy::{Adjust, AskBalance, ClaimDaily};
use blackjack_bot::casino::privacy::Forget;
use blackjack_bot::casino::rankings::EndSeason;
use blackjack_bot::casino::{Refusal, balance_file};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::UserId;
use serde_json::json;

use crate::faulty::CommitFault;
use crate::running_bot::{RunningBot, play_hand};
use crate::standin::TestDatabase;
use crate::test_casino::{MANAGER, TestCasino};

on_both!(
    an_erased_debt_is_kept_for_thirty_days,
    an_erased_fortune_is_not_kept,
    a_debt_that_a_file_has_just_set_is_kept,
    an_erasure_that_is_cut_short_keeps_the_books_right_and_is_finished_later,
    an_erased_manager_leaves_no_id_on_a_season,
);

const DAY: u64 = 24 * 3600;

async fn erase_with_balance(test: &TestCasino, player: u64, amount: i64) {
    test.ask(MANAGER, Adjust { player: UserId(player).into(), amount, reason: None }).await.unwrap();
    erase(test, player).await;
}

async fn erase(test: &TestCasino, player: u64) {
    test.ask(player, Forget(UserId(player))).await.unwrap();
    test.casino.finish_erasure(UserId(player)).await.unwrap();
}

async fn an_erased_debt_is_kept_for_thirty_days(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    erase_with_balance(&test, 2, -70).await;
    erase(&test, 2).await;
    erase_with_balance(&test, 3, -70).await;
    test.skip(30 * DAY - 1);
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap().balance, Chips::whole(-50));
    test.skip(2);
    assert_eq!(test.ask(3, ClaimDaily).await.unwrap().balance, Chips::whole(20));
    test.casino.tidy(test.now).await.unwrap();
    assert!(test.database.rows("erased").is_empty());
    test.audit();
}

async fn a_debt_that_a_file_has_just_set_is_kept(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.ask(2, ClaimDaily).await.unwrap();
    let rows = balance_file::read(b"user,balance\n2,-500").unwrap();
    let file = test.ask(MANAGER, ProposeBalances(rows)).await.unwrap().file;
    test.ask(MANAGER, ConfirmBalances(file)).await.unwrap();
    test.ask(2, Forget(UserId(2))).await.unwrap();
    test.casino.finish_erasure(UserId(2)).await.unwrap();
    assert_eq!(test.ask(2, AskBalance(None)).await.unwrap().balance, Chips::whole(-500));
}

async fn an_erased_fortune_is_not_kept(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    erase_with_balance(&test, 2, 70).await;
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap().balance, Chips::whole(20));
}

async fn an_erasure_that_is_cut_short_keeps_the_books_right_and_is_finished_later(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let shared = test.table_in_play([2, 3]).await.step.round;
    test.play(2, Move::Stand).await;
    test.play(3, Move::Stand).await;
    test.board(2, blackjack_bot::casino::tables::Leave(shared)).await;
    // More hands than one slice takes.
    for _ in 0..300 {
        test.deal(2, "classic", "A9K7").await;
    }
    test.ask(2, Forget(UserId(2))).await.unwrap();
    drop(test.commit_faults.hold_next_commit());
    test.commit_faults.plan(CommitFault::Refused);
    assert!(test.casino.finish_erasure(UserId(2)).await.is_err());
    assert!((2..300).contains(&test.database.rows("hand").len()));
    test.audit();
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap_err(), Refusal::BeingErased);

    test.restart();
    test.casino.tidy(test.now).await.unwrap();
    assert!(!test.database.export().contains(r#""user":"2""#));
    assert_eq!(
        test.round(shared).unwrap().seats.iter().map(|seat| seat.player).collect::<Vec<_>>(),
        [None, Some(UserId(3))]
    );
    test.ask(2, ClaimDaily).await.unwrap();
    test.audit();
}

async fn an_erased_manager_leaves_no_id_on_a_season(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.ask(2, ClaimDaily).await.unwrap();
    test.ask(MANAGER, EndSeason(1)).await.unwrap();
    assert!(test.database.export().contains(r#""99""#));
    erase(&test, MANAGER).await;
    test.stack(2, "").await;
    assert!(!test.database.export().contains(r#""99""#));
}

#[tokio::test]
async fn forgetting_leaves_nothing_in_the_database_or_its_log() {
    const TEXT: &str = "my-own-seed-text";
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(0x1234_5678_9abc_def0);
    player.run("verify", json!({"seed": TEXT})).await;
    play_hand(&player, json!({})).await;
    let files_hold = |wanted: &[u8]| {
        let read = |name| std::fs::read(bot.database.folder.path().join(name)).unwrap();
        memchr::memmem::find(&[read("blackjack.db"), read("blackjack.db-wal")].concat(), wanted).is_some()
    };
    assert!(files_hold(TEXT.as_bytes()) && files_hold(&player.id.to_be_bytes()));
    player.press(&player.run("forget", json!({})).await, "Confirm").await.says("erased");
    assert!(!files_hold(TEXT.as_bytes()) && !files_hold(&player.id.to_be_bytes()));
}
