//! Erasing a player.

use blackjack_bot::casino::economy::{Adjust, AskBalance, ClaimDaily};
use blackjack_bot::casino::play::Deal;
use blackjack_bot::casino::rankings::Standings;
use blackjack_bot::casino::tables::Leave;
use blackjack_bot::casino::{Caller, Refusal};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{GuildId, Ranking, Score, UserId};
use serde_json::json;

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{TestDatabase, until};
use crate::tables::two_seats;
use crate::test_casino::{LOW_HAND, MANAGER, TestCasino};

on_both!(
    an_erased_debt_is_kept_for_thirty_days,
    an_erased_fortune_is_not_kept,
    a_debt_that_a_file_has_just_set_is_kept,
    an_erasure_is_whole_or_not_at_all,
    an_erased_manager_leaves_no_id,
    open_solo_hands_in_every_server_stand_first,
    erasing_improves_no_rank,
    an_operator_erases_a_user_under_a_running_bot,
    an_operator_erases_the_only_server_and_the_bot_still_starts,
);

const DAY: u64 = 24 * 3600;

async fn erase_with_balance(test: &TestCasino, player: u64, amount: i64) {
    test.ask(MANAGER, Adjust { player: UserId(player).into(), amount: amount.to_string(), reason: None })
        .await
        .unwrap();
    test.forget(player).await.unwrap();
}

async fn an_erased_debt_is_kept_for_thirty_days(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    erase_with_balance(&test, 2, -70).await;
    test.forget(2).await.unwrap();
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
    test.set_balances("2,-500").await;
    test.forget(2).await.unwrap();
    assert_eq!(test.ask(2, AskBalance(None)).await.unwrap().balance, Chips::whole(-500));
}

async fn an_erased_fortune_is_not_kept(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    erase_with_balance(&test, 2, 70).await;
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap().balance, Chips::whole(20));
}

async fn an_erasure_is_whole_or_not_at_all(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let shared = test.table_in_play([2, 3]).await.step.round;
    test.play(2, Move::Stand).await;
    test.play(3, Move::Stand).await;
    assert_eq!(test.forget(2).await, Err(Refusal::ForgetAtTable));
    test.board(2, Leave(shared)).await;
    test.deal(2, "classic", "A9K7").await;
    let before = test.database.export();
    test.database.sql("ALTER TABLE log RENAME TO lost").await;
    assert!(test.casino.forget(&test.caller(2)).await.is_err());
    test.database.sql("ALTER TABLE lost RENAME TO log").await;
    assert_eq!(test.database.export(), before);

    test.forget(2).await.unwrap();
    assert!(!test.database.export().contains(r#""user":"2""#));
    let seated: Vec<_> = test.round(shared).unwrap().seats.iter().map(|seat| seat.player).collect();
    assert_eq!((seated, test.database.rows("hand").len()), (vec![None, Some(UserId(3))], 1));
    test.ask(2, ClaimDaily).await.unwrap();
    test.audit();
}

async fn open_solo_hands_in_every_server_stand_first(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    // It waits for an answer on insurance, and then for a move.
    test.deal(2, "casino", "273A").await;
    for guild in [0, 13] {
        test.casino.ask(&Caller { guild: GuildId(guild), ..test.caller(2) }, &Deal::default()).await.unwrap();
    }
    test.forget(2).await.unwrap();
    assert!(test.database.rows("hand").is_empty() && test.database.rows("wallet").is_empty());
    assert_eq!(test.ask(2, AskBalance(None)).await.unwrap().balance, Chips::whole(-2));
    test.audit();
}

async fn erasing_improves_no_rank(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    for _ in 0..3 {
        test.deal(2, "classic", LOW_HAND).await;
        test.play(2, Move::Stand).await;
    }
    let before = test.wallet(2);
    test.deal(3, "classic", "A9K7").await;
    for player in [2, 3] {
        test.forget(player).await.unwrap();
        test.deal(player, "classic", "A9K7").await;
    }
    let expected = [(3, 3), (2, -3)].map(|(player, chips)| (player, Score::Chips(Chips::whole(chips))));
    for standings in [Standings::ThisSeason(Ranking::Winnings), Standings::Today, Standings::ThisWeek] {
        assert_eq!(test.ranking(standings).await, expected);
    }
    assert!(before.ranked_cost > 0.0 && test.wallet(2).ranked_cost == before.ranked_cost);
}

async fn an_erased_manager_leaves_no_id(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.set_balances("2,5").await;
    test.end_season().await;
    test.preview("2,6").await;
    assert!(test.database.export().contains(r#""99""#));
    test.forget(MANAGER).await.unwrap();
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

async fn an_operator_erases_a_user_under_a_running_bot(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let (table, _) = two_seats(&bot, &bot.player(34)).await;
    bot.low_hand(&bot.discord.player(13, 34)).await;
    let asked = bot.database.cli(&["forget", "--user", "34"], b"");
    assert!(
        asked.status.code() == Some(2) && asked.stdout.starts_with(b"This would erase user 34 (wallets: 2, hands: 2")
    );
    assert_eq!(bot.database.rows("wallet").len(), 3);

    assert!(bot.database.cli(&["forget", "--user", "34", "--yes"], b"").status.success());
    assert!(!bot.database.export().contains(r#""user":"34""#));
    bot.player(35).press(&table, "Hit").await.refuses("your stake was returned");
    bot.player(35).run("balance", json!({})).await.says("**0 chips**");
}

async fn an_operator_erases_the_only_server_and_the_bot_still_starts(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    bot.manager().run("settings", json!({"starting-balance": 50})).await;
    let (table, _) = two_seats(&bot, &bot.player(34)).await;
    until("the table is on record", async || !bot.database.rows("hand")[0]["table"]["message"].is_null()).await;
    bot.database.parsed().write_snapshot(jiff::civil::date(2999, 1, 1)).unwrap();
    for refused in [&["forget", "--server", "12"][..], &["forget", "--server", "0", "--yes"], &["forget", "--yes"]] {
        assert_eq!(bot.database.cli(refused, b"").status.code(), Some(2));
    }
    assert!(bot.database.cli(&["forget", "--server", "12", "--yes"], b"").status.success());
    bot.player(35).press(&table, "Hit").await.refuses("no such hand");
    assert_eq!(bot.database.export().lines().count(), 2);
    bot.crash_and_restart().await;
}
