//! The clocks of shared tables, and the daily's.

use blackjack_bot::casino::economy::ClaimDaily;
use blackjack_bot::casino::play::MakeMove;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::tables::{DealTable, Leave};
use blackjack_bot::casino::{Board, BoardChange, Reach, Refusal};
use blackjack_bot::rules::{Chips, Move};

use crate::faulty::CommitFault;
use crate::standin::TestDatabase;
use crate::test_casino::{TWO_OPEN_SEATS, TestCasino, dealt};

on_both!(
    a_lobby_deals_after_a_minute,
    a_turn_stands_after_half_a_minute,
    an_idle_player_declines_insurance,
    a_press_racing_the_timeout_moves_once,
    a_turn_starts_afresh_after_its_players_press_was_refused,
    a_turn_starts_afresh_after_the_database_took_no_writes,
    a_lobby_waits_again_for_a_player_who_could_not_leave,
    a_waiting_table_costs_no_commit_and_no_query,
    a_turn_starts_afresh_after_its_shard_was_offline,
    a_turn_starts_afresh_after_a_restart,
    a_frozen_process_ends_no_turn,
    a_wall_clock_that_jumps_forward_ends_no_turn,
    a_wall_clock_that_jumps_back_stretches_no_turn,
    a_lobby_that_ran_out_during_downtime_closes,
    the_daily_turns_at_the_servers_midnight,
);

/// Asserts that player 2 times out after exactly `seconds`.
async fn times_out_after(test: &mut TestCasino, seconds: u64) {
    assert!(test.run_for(seconds - 1).await.is_empty());
    let round = dealt(test.run_for(1).await.remove(0));
    assert!(round.seats[0].timed_out);
}

/// Asserts that the one board shows player 2's turn, with its whole time ahead.
#[track_caller]
fn assert_fresh_turn(test: &TestCasino, boards: Vec<Board>) {
    let [Board::Round(round)] = &boards[..] else { panic!("{boards:?}") };
    assert_eq!(round.step.moves, 0);
    assert_eq!(round.table.as_ref().unwrap().deadline.unwrap().duration_since(test.now).as_secs_f64().round(), 30.0);
}

async fn a_lobby_deals_after_a_minute(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.lobby("classic", TWO_OPEN_SEATS, &[2, 3]).await;
    assert!(test.run_for(59).await.is_empty());
    assert_eq!(test.balance(2), Chips::ZERO);
    assert_eq!(dealt(test.run_for(1).await.remove(0)).seats.len(), 2);
    assert_eq!(test.balance(2), Chips::whole(-2));
}

async fn a_turn_stands_after_half_a_minute(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = test.table_in_play([2, 3]).await.step.round;
    times_out_after(&mut test, 30).await;
    assert_eq!(test.round(round).unwrap().seats[0].moves, [Move::Stand]);
    test.audit();
}

async fn an_idle_player_declines_insurance(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = test.lobby("casino", "TT723A", &[2, 3]).await;
    test.board(2, DealTable(round)).await;
    test.run_for(30).await;
    assert_eq!(test.round(round).unwrap().seats[0].moves, [Move::Decline]);
    times_out_after(&mut test, 30).await;
    assert_eq!(test.round(round).unwrap().seats[0].moves, [Move::Decline, Move::Stand]);
}

async fn a_press_racing_the_timeout_moves_once(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let other = test.second_process();
    let step = test.table_in_play([2, 3]).await.step;
    test.run_for(29).await;
    let caller = test.caller(2);
    let stand = MakeMove { choice: Move::Stand, step: Some(step) };
    let (pressed, timeouts) = tokio::join!(other.ask(&caller, &stand), test.run_for(1));
    let changed = pressed.unwrap().outcome.unwrap().change == BoardChange::Changed;
    assert_eq!(usize::from(changed) + timeouts.len(), 1);
    let seats = test.round(step.round).unwrap().seats;
    assert_eq!(seats[0].moves.len(), 1);
}

async fn a_turn_starts_afresh_after_its_players_press_was_refused(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.run_for(29).await;
    test.commit_faults.plan(CommitFault::Refused);
    assert!(test.casino.ask(&test.caller(2), &MakeMove { choice: Move::Hit, step: None }).await.is_err());
    let boards = test.run_for(1).await;
    assert_fresh_turn(&test, boards);
    times_out_after(&mut test, 30).await;
}

async fn a_turn_starts_afresh_after_the_database_took_no_writes(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    (0..100).for_each(|_| test.commit_faults.plan(CommitFault::Refused));
    assert!(test.run_for(40).await.is_empty());
    test.commit_faults.clear();
    let boards = test.tick().await;
    assert_fresh_turn(&test, boards);
    times_out_after(&mut test, 30).await;
}

async fn a_lobby_waits_again_for_a_player_who_could_not_leave(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = test.lobby("classic", TWO_OPEN_SEATS, &[2, 3]).await;
    test.run_for(58).await;
    test.commit_faults.plan(CommitFault::Refused);
    assert!(test.casino.ask(&test.caller(3), &Leave(round)).await.is_err());
    assert!(matches!(test.run_for(61).await[..], [Board::Lobby(_)]));
    assert_eq!(dealt(test.run_for(2).await.remove(0)).seats.len(), 2);
}

async fn a_waiting_table_costs_no_commit_and_no_query(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.lobby("classic", TWO_OPEN_SEATS, &[2, 3]).await;
    test.tick().await;
    // Any use of these tables would fail, and a failure would keep the lobby from dealing on time.
    test.database.sql("ALTER TABLE shared_tables RENAME TO away; ALTER TABLE meta RENAME TO away_too").await;
    assert!(test.run_for(59).await.is_empty());
    test.database.sql("ALTER TABLE away RENAME TO shared_tables; ALTER TABLE away_too RENAME TO meta").await;
    assert_eq!(dealt(test.run_for(1).await.remove(0)).seats.len(), 2);
}

async fn a_turn_starts_afresh_after_its_shard_was_offline(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.reach = Reach::Offline;
    assert!(test.run_for(45).await.is_empty());
    test.reach = Reach::Online;
    let boards = test.tick().await;
    assert_fresh_turn(&test, boards);
}

async fn a_turn_starts_afresh_after_a_restart(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.skip(70);
    test.restart();
    let boards = test.tick().await;
    assert_fresh_turn(&test, boards);
    times_out_after(&mut test, 30).await;
}

async fn a_frozen_process_ends_no_turn(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.run_for(10).await;
    test.skip(600);
    // Of the 600 seconds, only the one that a tick is expected to take counts against the turn.
    times_out_after(&mut test, 19).await;
}

async fn a_wall_clock_that_jumps_forward_ends_no_turn(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.run_for(10).await;
    test.shift_wall_clock(3600);
    times_out_after(&mut test, 20).await;
}

async fn a_wall_clock_that_jumps_back_stretches_no_turn(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.run_for(10).await;
    test.shift_wall_clock(-3600);
    times_out_after(&mut test, 20).await;
}

async fn a_lobby_that_ran_out_during_downtime_closes(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.lobby("classic", "", &[4]).await;
    test.skip(50);
    let young = test.lobby("classic", "", &[5]).await;
    test.skip(20);
    test.restart();
    let boards = test.tick().await;
    assert_eq!(boards.iter().filter(|board| matches!(board, Board::Closed(_))).count(), 1);
    assert_eq!([test.wallet(4).round(), test.wallet(5).round()], [None, Some(young)]);
    assert_eq!(test.balance(4), Chips::ZERO);
}

async fn the_daily_turns_at_the_servers_midnight(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.configure(Configure { timezone: Some("Asia/Seoul".into()), ..Configure::default() }).await;
    test.ask(2, ClaimDaily).await.unwrap();
    test.skip(3 * 3600 - 1);
    let next = "2027-03-01T15:00:00Z".parse().unwrap();
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap_err(), Refusal::DailyClaimed { next });
    test.skip(1);
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap().balance, Chips::whole(40));
}
