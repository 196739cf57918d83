//! A new season, which wallets enter when they are next used.

use blackjack_bot::casino::economy::{AskBalance, ClaimDaily};
use blackjack_bot::casino::fairness::AskFairness;
use blackjack_bot::casino::rankings::{AskLeaderboard, EndSeason, Standings};
use blackjack_bot::casino::records::AskHistory;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{Cursor, EntryKind, Ranking};
use serde_json::json;

use crate::standin::TestDatabase;
use crate::test_casino::{LOW_HAND, MANAGER, TestCasino};

on_both!(
    an_idle_wallet_is_shown_in_the_new_season,
    the_export_is_the_same_before_and_after_a_wallet_enters_the_season,
    an_export_of_idle_wallets_imports_unchanged,
    an_open_hand_takes_its_stake_from_the_new_balance,
    a_later_starting_balance_does_not_change_the_season,
    the_leaderboard_holds_those_who_have_been_active_in_the_season,
);

/// Players 2 and 3 ended season 1 with 120 chips, and season 2 began with 100.
async fn in_season_two(database: TestDatabase) -> TestCasino {
    let test = TestCasino::open(database).await;
    test.configure(Configure { starting_balance: Some(100), ..Configure::default() }).await;
    test.ask(2, ClaimDaily).await.unwrap();
    test.ask(3, ClaimDaily).await.unwrap();
    test.ask(MANAGER, EndSeason(1)).await.unwrap();
    test
}

async fn an_idle_wallet_is_shown_in_the_new_season(database: TestDatabase) {
    let test = in_season_two(database).await;
    assert_eq!(test.wallet(2).season(), 1);
    assert_eq!(test.ask(2, AskBalance(None)).await.unwrap().balance, Chips::whole(100));
    let history = test.ask(2, AskHistory { player: None, cursor: Cursor::NEWEST }).await.unwrap();
    let kinds: Vec<EntryKind> = history.page.lines.iter().map(|line| line.entry.kind).collect();
    assert_eq!(kinds, [EntryKind::Season, EntryKind::Daily, EntryKind::Start]);
}

async fn the_export_is_the_same_before_and_after_a_wallet_enters_the_season(database: TestDatabase) {
    let test = in_season_two(database).await;
    let before = test.database.export();
    assert_eq!(test.database.rows("wallet")[0]["balance"], 100);
    let standing = json!({"type": "standing", "guild": "12", "user": "2", "season": 1, "balance": 120, "winnings": null, "skill": null});
    assert_eq!(test.database.rows("standing")[0], standing);

    // Any request that saves the wallet moves it into the season. This one changes nothing else.
    test.ask(2, AskFairness::default()).await.unwrap();
    assert_eq!(test.wallet(2).season(), 2);
    assert_eq!(test.database.export(), before);
}

async fn an_export_of_idle_wallets_imports_unchanged(database: TestDatabase) {
    let before = in_season_two(database).await.database.export();
    let copy = TestDatabase::sqlite().await;
    assert!(copy.cli(&["import", "--new-secrets=no"], before.as_bytes()).status.success());
    assert_eq!(copy.export(), before);
    copy.audit();
}

async fn an_open_hand_takes_its_stake_from_the_new_balance(database: TestDatabase) {
    let test = in_season_two(database).await;
    test.deal(2, "classic", "TTT7").await;
    test.ask(MANAGER, EndSeason(2)).await.unwrap();
    test.ask(MANAGER, EndSeason(3)).await.unwrap();
    assert_eq!(test.ask(2, AskBalance(None)).await.unwrap().balance, Chips::whole(98));
    assert_eq!(test.play(2, Move::Stand).await.seats[0].balance, Some(Chips::whole(102)));
    assert_eq!(test.wallet(2).winnings(), Some(Chips::whole(2)));
    test.audit();
}

async fn a_later_starting_balance_does_not_change_the_season(database: TestDatabase) {
    let test = in_season_two(database).await;
    test.configure(Configure { reset: true, starting_balance: Some(5_000), ..Configure::default() }).await;
    assert_eq!(test.ask(2, AskBalance(None)).await.unwrap().balance, Chips::whole(100));
}

async fn the_leaderboard_holds_those_who_have_been_active_in_the_season(database: TestDatabase) {
    let test = in_season_two(database).await;
    test.deal(3, "classic", LOW_HAND).await;
    let leaderboard =
        test.ask(2, AskLeaderboard { standings: Standings::ThisSeason(Ranking::Balance), page: 0 }).await.unwrap();
    assert_eq!(leaderboard.leaders.iter().map(|leader| leader.player.id.0).collect::<Vec<_>>(), [3]);
    assert!(leaderboard.own.is_none());
}
