//! A new season. Afterwards every wallet holds the starting balance, and no earlier hand changes it.

use blackjack_bot::casino::economy::{Adjust, ClaimDaily};
use blackjack_bot::casino::play::MakeMove;
use blackjack_bot::casino::rankings::Standings;
use blackjack_bot::casino::seasons::ProposeSeason;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::tables::DealTable;
use blackjack_bot::casino::{Board, Refusal};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{Ranking, Score, UserId};
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{TestDatabase, until};
use crate::tables::two_seats;
use crate::test_casino::{MANAGER, TWO_OPEN_SEATS, TestCasino};

on_both!(
    every_wallet_is_reset_and_leaves_its_standing,
    an_open_hand_counts_in_neither_season,
    a_move_that_was_decided_before_the_season_pays_nothing_after_it,
    a_lobby_is_dealt_in_the_new_season,
    the_days_and_weeks_start_afresh_too,
    an_erased_debt_ends_with_the_season,
);

async fn starting_with(database: TestDatabase, chips: i64) -> TestCasino {
    let test = TestCasino::open(database).await;
    test.configure(Configure { starting_balance: Some(chips), debt: Some(false), ..Configure::default() }).await;
    test
}

async fn every_wallet_is_reset_and_leaves_its_standing(database: TestDatabase) {
    let test = starting_with(database, 100).await;
    test.ask(2, ClaimDaily).await.unwrap();
    test.end_season().await;
    assert_eq!(test.balance(2), Chips::whole(100));
    let standing = json!({"type": "standing", "guild": "12", "user": "2", "season": 1, "balance": 120, "winnings": null, "skill": null});
    assert_eq!(test.database.rows("standing"), [standing]);
    test.audit();
}

async fn an_open_hand_counts_in_neither_season(database: TestDatabase) {
    let test = starting_with(database, 100).await;
    test.ask(MANAGER, Adjust { player: UserId(2).into(), amount: "3".into(), reason: None }).await.unwrap();
    test.ask(MANAGER, Adjust { player: UserId(3).into(), amount: "1".into(), reason: None }).await.unwrap();
    test.deal(2, "casino", "8T8723").await;
    let step = test.play(2, Move::Split).await.step;
    test.configure(Configure { starting_balance: Some(0), ..Configure::default() }).await;

    let podium = test.end_season().await;
    let leaders: Vec<_> = podium.by_balance.iter().map(|leader| (leader.player.id.0, leader.score)).collect();
    assert_eq!(leaders, [(2, 103), (3, 101)].map(|(player, chips)| (player, Score::Chips(Chips::whole(chips)))));
    assert_eq!(test.ranking(Standings::Season(1, Ranking::Balance)).await, leaders);
    let late = test.ask(2, MakeMove { choice: Move::Stand, step: Some(step) }).await;
    assert_eq!((late.unwrap_err(), test.balance(2)), (Refusal::WasCalledOff(step.round), Chips::ZERO));
    test.audit();
}

async fn a_move_that_was_decided_before_the_season_pays_nothing_after_it(database: TestDatabase) {
    let test = starting_with(database, 100).await;
    test.deal(2, "classic", "TTT7").await;
    let mut hold = test.commit_faults.hold_next_commit();
    let meanwhile = async {
        (&mut hold.arrived).await.unwrap();
        test.end_season().await;
        drop(hold);
    };
    let (stood, ()) = tokio::join!(test.ask(2, MakeMove { choice: Move::Stand, step: None }), meanwhile);
    assert_eq!((stood.unwrap_err(), test.balance(2)), (Refusal::NoHand, Chips::whole(100)));
    test.audit();
}

async fn a_lobby_is_dealt_in_the_new_season(database: TestDatabase) {
    let test = starting_with(database, 100).await;
    let round = test.lobby("classic", TWO_OPEN_SEATS, &[2, 3]).await;
    assert!(test.end_season().await.called_off.is_empty());
    assert!(matches!(test.board(2, DealTable(round)).await, Board::Round(_)));
    test.audit();
}

async fn the_days_and_weeks_start_afresh_too(database: TestDatabase) {
    let test = starting_with(database, 100).await;
    test.deal(2, "classic", "A9K7").await;
    test.deal(3, "classic", "A9K7").await;
    test.end_season().await;
    test.deal(3, "classic", "A9K7").await;
    for standings in [Standings::Today, Standings::ThisWeek] {
        assert_eq!(test.ranking(standings).await, [(3, Score::Chips(Chips::whole(3)))]);
    }
}

async fn an_erased_debt_ends_with_the_season(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.deal(2, "classic", "5T37").await;
    test.forget(2).await.unwrap();
    test.end_season().await;
    test.deal(2, "classic", "A9K7").await;
    assert_eq!((test.balance(2), test.wallet(2).winnings()), (Chips::whole(3), Some(Chips::whole(3))));
}

#[tokio::test]
async fn a_season_begins_only_as_its_manager_was_shown_it() {
    let test = starting_with(TestDatabase::sqlite().await, 100).await;
    let shown = test.ask(MANAGER, ProposeSeason).await.unwrap();
    test.configure(Configure { starting_balance: Some(5), ..Configure::default() }).await;
    assert_eq!(test.change(MANAGER, shown).await.unwrap_err(), Refusal::StartingBalanceChanged);
    test.end_season().await;
    assert_eq!(test.change(MANAGER, shown).await.unwrap_err(), Refusal::SeasonOver);
}

#[tokio::test]
async fn the_players_of_a_round_that_is_called_off_are_told() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let (table, _) = two_seats(&bot, &bot.player(34)).await;
    let alone = bot.low_hand(&bot.player(36)).await;
    let manager = bot.manager();
    manager.press(&manager.run("season", json!({})).await, "Confirm").await;
    for (player, round) in [(34, table), (36, alone)] {
        until("it says so", async || bot.discord.shown(round.message).text.contains("is called off")).await;
        assert!(bot.discord.shown(round.message).buttons.is_empty());
        bot.player(player).press(&round, "Hit").await.refuses("your stake was returned");
    }
}
