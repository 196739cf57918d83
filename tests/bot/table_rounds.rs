//! A shared table from round to round: its members, its bets, and seats that decide at once.

use blackjack_bot::casino::play::{Deal, MakeMove};
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::tables::{DealTable, Join, Leave, SetBet};
use blackjack_bot::casino::{Board, BoardChange, Refusal};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::RoundId;

use crate::standin::TestDatabase;
use crate::test_casino::{TWO_OPEN_SEATS, TestCasino, dealt, lobby};

on_both!(
    cards_leave_the_shoe_in_the_order_of_the_moves,
    insurance_is_answered_in_any_order,
    a_press_is_good_while_only_other_seats_have_moved,
    the_deal_comes_when_every_member_has_staked,
    the_deal_comes_fifteen_seconds_after_the_first_stake,
    a_member_is_removed_after_three_missed_rounds,
    an_idle_table_closes,
    a_table_counts_its_rounds_and_ranks_everyone_who_played,
    a_stake_that_cannot_be_covered_leaves_the_table_open,
    each_member_has_its_own_bet,
    someone_who_joins_during_a_round_is_not_staked,
    a_stake_is_never_carried_to_a_round_that_was_not_shown,
    the_hand_of_someone_who_has_left_stands_once_the_others_are_done,
    each_decision_gets_its_own_time,
    a_seat_that_is_playing_is_not_cut_off,
    stakes_on_a_deal_that_fell_in_an_outage_are_dropped,
    a_player_is_free_between_rounds,
    a_player_is_erased_only_after_leaving,
);

/// Players 2 and 3 have played a round. Returns the lobby that follows it.
async fn after_a_round(test: &TestCasino) -> RoundId {
    test.table_in_play([2, 3]).await;
    test.stack(3, "TT27").await;
    test.play(2, Move::Stand).await;
    lobby(test.board(3, MakeMove { choice: Move::Stand, step: None }).await).table.round
}

fn members(board: Board) -> Vec<u64> {
    board.table().unwrap().members.iter().map(|member| member.player.0).collect()
}

async fn cards_leave_the_shoe_in_the_order_of_the_moves(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = test.lobby("classic", &format!("{TWO_OPEN_SEATS}45"), &[2, 3]).await;
    test.board(2, DealTable(round)).await;
    test.play(3, Move::Hit).await;
    test.restart();
    let seats = test.play(2, Move::Hit).await.sight.seats;
    assert_eq!([0, 1].map(|seat| seats[seat].hands()[0].hand.total().points()), [17, 17]);
    assert_eq!(serde_json::json!(test.round(round))["order"], serde_json::json!([1, 0]));
    test.audit();
}

async fn insurance_is_answered_in_any_order(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.lobby("casino", "TTT23A", &[2, 3]).await;
    test.board(2, DealTable(round)).await;
    test.play(3, Move::Insure).await;
    let early = test.ask(3, MakeMove { choice: Move::Hit, step: None }).await;
    assert_eq!(early.unwrap_err(), Refusal::NothingToDecide);
    test.play(2, Move::Decline).await;
    assert_eq!([test.balance(2), test.balance(3)], [Chips::whole(-2), Chips::ZERO]);
    test.audit();
}

async fn a_press_is_good_while_only_other_seats_have_moved(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.lobby("classic", &format!("{TWO_OPEN_SEATS}222"), &[2, 3]).await;
    let step = Some(dealt(test.board(2, DealTable(round)).await).step);
    let mut changes = Vec::new();
    for player in [3, 2, 3, 2] {
        changes.push(test.ask(player, MakeMove { choice: Move::Hit, step }).await.unwrap().change);
    }
    assert_eq!(changes, [BoardChange::Changed, BoardChange::Changed, BoardChange::Unchanged, BoardChange::Unchanged]);
    assert_eq!(test.ask(4, MakeMove { choice: Move::Hit, step }).await.unwrap_err(), Refusal::NotDealtIn);
}

async fn the_deal_comes_when_every_member_has_staked(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    test.board(3, Join(next)).await;
    assert_eq!(test.balance(3), Chips::whole(-2));
    test.board(2, Join(next)).await;
    let stored = test.round(next).unwrap();
    assert_eq!(stored.seats.iter().map(|seat| seat.player.unwrap().0).collect::<Vec<_>>(), [2, 3]);
    assert!(!stored.round.cards.is_empty());
    test.audit();
}

async fn the_deal_comes_fifteen_seconds_after_the_first_stake(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    test.run_for(40).await;
    test.board(3, Join(next)).await;
    assert!(test.run_for(14).await.is_empty());
    assert_eq!(dealt(test.run_for(1).await.remove(0)).seats.len(), 1);
    assert_eq!([test.balance(2), test.balance(3)], [Chips::whole(-2), Chips::whole(-4)]);
}

async fn a_member_is_removed_after_three_missed_rounds(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let mut next = after_a_round(&test).await;
    let mut seated = Vec::new();
    for _ in 0..3 {
        test.board(3, Join(next)).await;
        test.run_for(15).await;
        let board = test.board(3, MakeMove { choice: Move::Stand, step: None }).await;
        next = board.table().unwrap().round;
        seated.push(members(board));
    }
    assert_eq!(seated, [vec![2, 3], vec![2, 3], vec![3]]);
}

async fn an_idle_table_closes(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    assert!(test.run_for(179).await.is_empty());
    assert!(matches!(&test.run_for(1).await[..], [Board::Closed(closed)] if closed.previous.is_some()));
    assert_eq!(test.ask(2, Join(next)).await.unwrap_err(), Refusal::TableClosed);
    test.audit();
}

async fn each_member_has_its_own_bet(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = after_a_round(&test).await;
    test.board(2, SetBet { round, typed: "50".into() }).await;
    assert_eq!(test.wallet(2).round(), None);
    test.board(3, Join(round)).await;
    test.board(3, SetBet { round, typed: "7".into() }).await;
    test.board(2, Join(round)).await;
    assert_eq!(test.round(round).unwrap().seats.iter().map(|seat| seat.bet.get()).collect::<Vec<_>>(), [50, 7]);
    test.audit();
}

async fn someone_who_joins_during_a_round_is_not_staked(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.table_in_play([2, 3]).await.step.round;
    assert_eq!(dealt(test.board(4, Join(round)).await).watching.len(), 1);
    test.play(2, Move::Stand).await;
    let next = lobby(test.board(3, MakeMove { choice: Move::Stand, step: None }).await);
    assert_eq!(next.members.iter().map(|member| member.has_staked).collect::<Vec<_>>(), [false; 3]);
}

async fn a_stake_is_never_carried_to_a_round_that_was_not_shown(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    let finished = test.round(next).unwrap().table.unwrap().previous_round.unwrap();
    assert_eq!(test.ask(2, Join(finished)).await.unwrap_err(), Refusal::TableStarted);
    assert!(test.round(next).unwrap().seats.is_empty());
}

async fn the_hand_of_someone_who_has_left_stands_once_the_others_are_done(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.table_in_play([2, 3]).await.step.round;
    assert_eq!(dealt(test.board(2, Leave(round)).await).sight.turns().len(), 2);
    assert_eq!(members(test.board(3, MakeMove { choice: Move::Stand, step: None }).await), [3]);
    assert_eq!((test.wallet(2).round(), test.balance(2)), (None, Chips::whole(-2)));
    test.audit();
}

async fn each_decision_gets_its_own_time(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = test.lobby("casino", "TTT7234A", &[2, 3, 4]).await;
    test.board(2, DealTable(round)).await;
    test.play(2, Move::Decline).await;
    assert_eq!(test.run_for(30).await.len(), 1);
    let playing = test.play(2, Move::Stand).await;
    assert!(playing.sight.turns().len() == 2 && playing.seats.iter().all(|seat| !seat.timed_out));
    assert!(test.run_for(29).await.is_empty());
    let finished = dealt(test.run_for(1).await.remove(0));
    assert_eq!(finished.seats.iter().map(|seat| seat.timed_out).collect::<Vec<_>>(), [false, true, true]);
}

async fn a_seat_that_is_playing_is_not_cut_off(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = test.lobby("classic", &format!("{TWO_OPEN_SEATS}AAA"), &[2, 3]).await;
    test.board(2, DealTable(round)).await;
    for _ in 0..3 {
        assert!(test.run_for(29).await.is_empty());
        assert!(!test.play(2, Move::Hit).await.seats[0].timed_out);
    }
}

async fn stakes_on_a_deal_that_fell_in_an_outage_are_dropped(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    test.board(3, Join(next)).await;
    test.skip(20);
    test.restart();
    assert_eq!(members(test.tick().await.remove(0)), [2, 3]);
    assert_eq!((test.wallet(3).round(), test.round(next).unwrap().seats.len()), (None, 0));
    test.audit();
}

async fn a_player_is_free_between_rounds(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    assert!(test.board(3, Deal { private: true, ..Deal::default() }).await.table().is_none());
    assert_eq!(test.ask(3, Join(next)).await.unwrap_err(), Refusal::InRound);
}

async fn a_player_is_erased_only_after_leaving(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    assert_eq!(test.forget(2).await.unwrap_err(), Refusal::ForgetAtTable);
    test.board(2, Leave(next)).await;
    test.forget(2).await.unwrap();
    assert!(!test.database.export().contains(r#""user":"2""#));
    assert_eq!(dealt(test.board(3, Join(next)).await).seats.len(), 1);
}

async fn a_stake_that_cannot_be_covered_leaves_the_table_open(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let next = after_a_round(&test).await;
    test.board(3, Join(next)).await;
    test.configure(blackjack_bot::casino::settings::Configure { debt: Some(false), ..Default::default() }).await;
    assert_eq!(lobby(test.run_for(15).await.remove(0)).members.len(), 2);
    test.audit();
}

#[tokio::test]
async fn rules_that_beat_the_house_end_with_the_round_once_debt_is_off() {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    let round = test.lobby("casino decks=1 rsa=yes", "TTT7", &[2]).await;
    test.board(2, DealTable(round)).await;
    test.configure(Configure { debt: Some(false), ..Configure::default() }).await;
    let Board::Lobby(next) = test.board(2, MakeMove { choice: Move::Stand, step: None }).await else { panic!() };
    assert_eq!(next.rules, blackjack_bot::rules::Rules::CLASSIC);
}

#[tokio::test]
async fn a_deal_does_not_wait_for_someone_who_is_away_until_they_press() {
    let mut test = TestCasino::open(TestDatabase::sqlite().await).await;
    let next = after_a_round(&test).await;
    let stand = MakeMove { choice: Move::Stand, step: None };
    test.board(3, Join(next)).await;
    test.run_for(15).await;
    let next = lobby(test.board(3, stand).await).table.round;
    let at_once = dealt(test.board(3, Join(next)).await);
    assert_eq!(at_once.seats.len(), 1);

    test.board(2, Join(at_once.step.round)).await;
    let next = lobby(test.board(3, stand).await).table.round;
    assert!(matches!(test.board(3, Join(next)).await, Board::Lobby(_)));
}

#[tokio::test]
async fn after_everyone_has_timed_out_the_first_press_deals_no_one_out() {
    let mut test = TestCasino::open(TestDatabase::sqlite().await).await;
    test.table_in_play([2, 3]).await;
    let next = lobby(test.run_for(35).await.pop().unwrap()).table.round;
    assert!(matches!(test.board(3, Join(next)).await, Board::Lobby(_)));
}

async fn a_table_counts_its_rounds_and_ranks_everyone_who_played(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    // Both lose the first round. Then 2 leaves, and 3 wins 10 with a hand that stands as they leave too.
    let second = after_a_round(&test).await;
    test.board(2, Leave(second)).await;
    test.stack(3, "TTT7").await;
    test.board(3, SetBet { round: second, typed: "10".into() }).await;
    let table = dealt(test.board(3, Join(second)).await).table.unwrap();
    assert_eq!((table.round_number, table.members[0].net), (2, Chips::whole(-2)));
    let Board::Closed(closed) = test.board(3, Leave(second)).await else { panic!() };
    let places: Vec<_> = closed.places.iter().map(|place| (place.rank, place.player.id.0, place.net)).collect();
    assert_eq!(places, [(1, 3, Chips::whole(8)), (2, 2, Chips::whole(-2))]);
    test.audit();
}
