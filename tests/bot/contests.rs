//! Contests: their own chips, their end, and their prize.

use blackjack_bot::casino::coach::AskReview;
use blackjack_bot::casino::contests::{OpenContest, Rematch};
use blackjack_bot::casino::moderation::Freeze;
use blackjack_bot::casino::play::MakeMove;
use blackjack_bot::casino::rankings::Standings;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::tables::{DealTable, Join, Leave, SetBet, StakeAgain};
use blackjack_bot::casino::{Board, BoardChange, Closed, Refusal, backup};
use blackjack_bot::rules::{Bet, Chips, Move};
use blackjack_bot::store::{Ranking, RoundId, UserId};
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Player, TestDatabase};
use crate::test_casino::{MANAGER, TestCasino, blocking, dealt, lobby, stacked_shuffle};

on_both!(
    the_winner_is_paid_once_and_no_other_chips_move,
    a_tie_shares_the_prize_to_the_last_tenth,
    whoever_has_not_pressed_bets_the_minimum,
    it_ends_when_one_of_several_is_left,
    an_abandoned_contest_pays_nothing,
    a_silent_player_who_is_left_alone_wins_only_by_coming_back,
    players_who_go_out_together_are_level,
    bets_and_doubles_are_limited_by_the_stack,
    a_frozen_player_can_neither_join_nor_win,
    it_survives_a_long_outage_and_a_move_to_another_database,
    a_restore_deals_its_open_round_again_from_a_new_secret,
    a_rematch_has_no_prize_and_opens_once,
    after_an_import_a_rematch_joins_no_other_table,
    erasure_leaves_no_id_on_a_podium,
    three_friends_play_a_contest_in_discord,
);

/// Two seats in the order of the deal: the first has 20, the second 12, and the dealer 17.
const FIRST_WINS: &str = "TTTT27";

/// A contest of three rounds with a prize of 100, that is yet to be dealt. The first player's seed stacks each shoe.
async fn open(test: &TestCasino, rules: &str, cards: &str, players: &[u64]) -> RoundId {
    test.stack(players[0], cards).await;
    let contest = OpenContest { rounds: Some(3), rules: Some(rules.into()), prize: Some("100".into()) };
    let round = test.board(players[0], contest).await.table().unwrap().round;
    for &player in &players[1..] {
        test.board(player, Join(round)).await;
    }
    round
}

async fn all_stand(test: &TestCasino, players: &[u64]) -> Board {
    let mut board = None;
    for &player in players {
        board = Some(test.board(player, MakeMove { choice: Move::Stand, step: None }).await);
    }
    board.unwrap()
}

/// Deals the first round, and plays it.
async fn first_round(test: &TestCasino, round: RoundId, players: &[u64]) -> Board {
    test.board(players[0], DealTable(round)).await;
    all_stand(test, players).await
}

/// Everyone bets as before and stands, until the contest is over.
async fn play_out(test: &TestCasino, mut board: Board, players: &[u64]) -> Closed {
    while let Board::Lobby(lobby) = board {
        for &player in players {
            test.board(player, StakeAgain(lobby.table.round)).await;
        }
        board = all_stand(test, players).await;
    }
    closed(board)
}

#[track_caller]
fn closed(board: Board) -> Closed {
    let Board::Closed(closed) = board else { panic!("{board:?}") };
    closed
}

/// Each place as its rank, its player, its net and its prize.
fn podium(closed: &Closed) -> Vec<(usize, u64, f64, f64)> {
    closed
        .places
        .iter()
        .map(|place| (place.rank, place.player.id.0, place.net.as_f64(), place.prize.as_f64()))
        .collect()
}

async fn the_winner_is_paid_once_and_no_other_chips_move(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.configure(Configure { debt: Some(false), ..Configure::default() }).await;
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let second = first_round(&test, round, &[2, 3]).await;
    assert!(test.ranking(Standings::ThisSeason(Ranking::Balance)).await.is_empty());
    assert_eq!(test.ask(4, Join(second.table().unwrap().round)).await.unwrap_err(), Refusal::ContestBegun);
    test.audit();
    let end = play_out(&test, second, &[2, 3]).await;
    assert_eq!(podium(&end), [(1, 2, 300.0, 100.0), (2, 3, -300.0, 0.0)]);

    let step = Some(end.previous.as_ref().unwrap().step);
    assert_eq!(podium(&closed(test.board(3, MakeMove { choice: Move::Stand, step }).await)), podium(&end));
    assert_eq!([test.balance(2), test.balance(3)], [Chips::whole(100), Chips::ZERO]);
    assert_eq!([2, 3].map(|player| test.wallet(player).tally.contests_won), [1, 0]);
    assert_eq!(test.wallet(2).tally.net, Chips::ZERO);
    for standings in [Standings::ThisSeason(Ranking::Winnings), Standings::Today] {
        assert!(test.ranking(standings).await.is_empty());
    }
    let kinds = |row| test.database.rows(row).iter().map(|row| row["kind"].clone()).collect::<Vec<_>>();
    assert_eq!(json!([kinds("ledger"), kinds("log")]), json!([["prize"], ["settings", "contest", "prize"]]));
    assert_eq!(test.ask(3, AskReview(round)).await.unwrap().moves.len(), 1);
    test.audit();
}

async fn a_tie_shares_the_prize_to_the_last_tenth(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = open(&test, "classic", "TTTKQQQ7", &[2, 3, 4]).await;
    let end = play_out(&test, first_round(&test, round, &[2, 3, 4]).await, &[2, 3, 4]).await;
    assert_eq!(podium(&end), [(1, 2, 300.0, 33.3), (1, 3, 300.0, 33.3), (1, 4, 300.0, 33.4)]);
    assert_eq!(test.balance(4), Chips::from_tenths(334));
    test.audit();
}

async fn whoever_has_not_pressed_bets_the_minimum(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let second = lobby(first_round(&test, round, &[2, 3]).await).table.round;
    test.board(2, SetBet { round: second, typed: "half".into() }).await;
    let seats = dealt(test.run_for(15).await.remove(0)).seats;
    assert_eq!([seats[0].bet.get(), seats[1].bet.get()], [550, 10]);
    let late = test.ask(3, SetBet { round: second, typed: "50".into() }).await;
    assert_eq!(late.unwrap_err(), Refusal::BetTooLate);

    // Once 3 has let a hand time out, nothing waits for them.
    test.play(2, Move::Stand).await;
    let third = lobby(test.run_for(30).await.remove(0)).table.round;
    assert!(matches!(test.board(2, StakeAgain(third)).await, Board::Round(_)));
    assert_eq!(podium(&closed(all_stand(&test, &[2]).await)), [(1, 2, 1_200.0, 100.0), (2, 3, -120.0, 0.0)]);
    test.audit();
}

async fn it_ends_when_one_of_several_is_left(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    test.board(3, SetBet { round, typed: "991".into() }).await;
    assert_eq!(podium(&closed(first_round(&test, round, &[2, 3]).await)), [(1, 2, 100.0, 100.0), (2, 3, -991.0, 0.0)]);

    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let second = lobby(first_round(&test, round, &[2, 3]).await).table.round;
    assert_eq!(podium(&closed(test.board(2, Leave(second)).await)), [(1, 3, -100.0, 100.0)]);
    assert_eq!([2, 3].map(|player| test.wallet(player).round()), [None, None]);
    test.audit();
}

async fn an_abandoned_contest_pays_nothing(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let end = closed(test.run_for(60 + 30 + 180 + 3).await.pop().unwrap());
    assert_eq!(podium(&end), [(1, 2, 100.0, 0.0), (2, 3, -100.0, 0.0)]);

    // A lone player who loses everything has not won.
    let round = open(&test, "classic", "TT27", &[2]).await;
    test.board(2, SetBet { round, typed: "all".into() }).await;
    assert_eq!(podium(&closed(first_round(&test, round, &[2]).await)), [(1, 2, -1_000.0, 0.0)]);
    assert_eq!((test.balance(2), test.wallet(2).tally.contests_won, test.wallet(2).round()), (Chips::ZERO, 0, None));
    test.audit();
}

async fn a_silent_player_who_is_left_alone_wins_only_by_coming_back(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    for (second_stands, comes_back) in [(false, false), (true, false), (true, true)] {
        let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
        test.board(2, DealTable(round)).await;
        if second_stands {
            test.play(3, Move::Stand).await;
        }
        let second = lobby(test.run_for(31).await.pop().unwrap()).table.round;
        lobby(test.board(3, Leave(second)).await);
        let end = if comes_back { test.board(2, StakeAgain(second)).await } else { test.run_for(182).await.remove(0) };
        assert_eq!(podium(&closed(end)), [(1, 2, 100.0, if comes_back { 100.0 } else { 0.0 })]);
    }
    test.audit();
}

async fn players_who_go_out_together_are_level(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = open(&test, "classic", "TTT227", &[2, 3]).await;
    test.board(2, SetBet { round, typed: "all".into() }).await;
    test.board(3, SetBet { round, typed: "995".into() }).await;
    assert_eq!(
        podium(&closed(first_round(&test, round, &[2, 3]).await)),
        [(1, 2, -1_000.0, 50.0), (1, 3, -995.0, 50.0)]
    );
}

async fn bets_and_doubles_are_limited_by_the_stack(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = open(&test, "casino", "55T667TT", &[2, 3]).await;
    for typed in ["9", "1001"] {
        let limits = Refusal::BetOutOfStack(Bet::new(1_000).unwrap());
        assert_eq!(test.ask(2, SetBet { round, typed: typed.into() }).await.unwrap_err(), limits);
    }
    test.board(2, SetBet { round, typed: "500".into() }).await;
    test.board(3, SetBet { round, typed: "501".into() }).await;
    let seats = dealt(test.board(2, DealTable(round)).await).seats;
    assert_eq!([0, 1].map(|seat| seats[seat].moves.has(Move::Double)), [true, false]);
    let short = Refusal::StackTooSmall { need: Chips::whole(501), stack: Chips::whole(499) };
    assert_eq!(test.ask(3, MakeMove { choice: Move::Double, step: None }).await.unwrap_err(), short);
    test.play(2, Move::Double).await;
    test.audit();

    // The same bet is now more than 3 has, so they bet what they have.
    let second = lobby(all_stand(&test, &[3]).await).table.round;
    test.board(2, StakeAgain(second)).await;
    assert_eq!(dealt(test.board(3, StakeAgain(second)).await).seats[1].bet.get(), 499);
    assert_eq!(test.balance(2), Chips::ZERO);
}

async fn a_frozen_player_can_neither_join_nor_win(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let freeze = |player| Freeze { player: UserId(player).into(), frozen: true, reason: None };
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    test.ask(MANAGER, freeze(4)).await.unwrap();
    assert_eq!(test.ask(4, Join(round)).await.unwrap_err(), Refusal::Frozen);
    let second = lobby(first_round(&test, round, &[2, 3]).await).table.round;
    test.ask(MANAGER, freeze(2)).await.unwrap();
    assert_eq!(podium(&closed(test.board(3, StakeAgain(second)).await)), [(1, 3, -100.0, 100.0)]);
    test.audit();
}

async fn it_survives_a_long_outage_and_a_move_to_another_database(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let second = lobby(first_round(&test, round, &[2, 3]).await).table.round;
    test.board(2, SetBet { round: second, typed: "200".into() }).await;
    test.skip(7_200);
    test.restart();
    let board = test.tick().await.remove(0);

    let (export, other) = (test.database.export(), TestDatabase::sqlite().await);
    blocking(|| backup::import(&other.parsed(), export.as_bytes(), false, test.now).unwrap());
    let moved = TestCasino::open(other).await;
    assert_eq!(podium(&play_out(&moved, board, &[2, 3]).await), [(1, 2, 500.0, 100.0), (2, 3, -300.0, 0.0)]);
    assert_eq!(moved.read(|db| blackjack_bot::casino::audit(db, stacked_shuffle)).hands, 3);
    moved.audit();
}

async fn a_restore_deals_its_open_round_again_from_a_new_secret(database: TestDatabase) {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let second = lobby(first_round(&test, round, &[2, 3]).await).table.round;
    test.board(2, SetBet { round: second, typed: "200".into() }).await;
    test.board(3, StakeAgain(second)).await;
    test.play(3, Move::Stand).await;
    let mut export = Vec::new();
    blocking(|| backup::export(&test.database.parsed(), &mut export, stacked_shuffle).unwrap());
    blocking(|| backup::import(&database.parsed(), &export[..], true, test.now).unwrap());

    let mut moved = TestCasino::open(database).await;
    let secret = |test: &TestCasino| test.read(|db| db.round(second)).unwrap().round.secret;
    assert!(secret(&moved) != secret(&test));
    let again = dealt(moved.run_for(31).await.pop().unwrap());
    assert_eq!((again.step.round, again.step.moves, again.seats[0].bet.get()), (second, 0, 200));
    let end = play_out(&moved, all_stand(&moved, &[2, 3]).await, &[2, 3]).await;
    assert_eq!(podium(&end), [(1, 2, 500.0, 100.0), (2, 3, -300.0, 0.0)]);
    moved.audit();
}

async fn a_rematch_has_no_prize_and_opens_once(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let last = play_out(&test, first_round(&test, round, &[2, 3]).await, &[2, 3]).await.table.round;
    let opened = test.ask(2, Rematch(last)).await.unwrap();
    let joined = test.ask(3, Rematch(last)).await.unwrap();
    assert_eq!([opened.change, joined.change], [BoardChange::Opened, BoardChange::Changed]);
    let end = play_out(&test, first_round(&test, lobby(joined.board).table.round, &[2, 3]).await, &[2, 3]).await;
    assert_eq!(podium(&end), [(1, 2, 300.0, 0.0), (2, 3, -300.0, 0.0)]);
    assert_eq!((test.balance(2), test.wallet(2).tally.contests_won), (Chips::whole(100), 2));
    test.audit();
}

async fn after_an_import_a_rematch_joins_no_other_table(database: TestDatabase) {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    let round = open(&test, "classic", FIRST_WINS, &[2, 3]).await;
    let second = lobby(first_round(&test, round, &[2, 3]).await).table.round;
    test.board(3, Leave(second)).await;
    let export = test.database.export();
    blocking(|| backup::import(&database.parsed(), export.as_bytes(), true, test.now).unwrap());

    let moved = TestCasino::open(database).await;
    assert!(moved.lobby("classic", "", &[9]).await > second);
    assert_eq!(moved.ask(2, Rematch(round)).await.unwrap().change, BoardChange::Opened);
}

async fn erasure_leaves_no_id_on_a_podium(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let players = [7_002, 7_003];
    let round = open(&test, "classic", FIRST_WINS, &players).await;
    play_out(&test, first_round(&test, round, &players).await, &players).await;
    test.forget(7_002).await.unwrap();
    let export = test.database.export();
    assert!(!export.contains("\"7002\"") && !export.contains("Player7002"), "{export}");
    test.audit();
}

async fn three_friends_play_a_contest_in_discord(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let players: Vec<Player> = (34..37).map(|id| bot.player(id)).collect();
    players[0].run("contest", json!({"prize": "500"})).await.refuses("Only a manager");
    let mut table = players[0].run("contest", json!({"rounds": 3})).await;
    players[1].press(&table, "Join").await;
    table = players[2].fill_in(&table, "Bet…", "137").await;
    assert!(!format!("{table:?}").contains("137 "), "{table:?}");
    table = players[0].press(&table, "Deal").await;
    for round in 1..=3 {
        for label in ["Decline", "Stand"] {
            let seen = table.clone();
            for player in players.iter().filter(|player| seen.offers(label) && seen.waits_for(player)) {
                table = player.press(&seen, label).await;
            }
        }
        if round < 3 {
            table.says(&format!("round {} of 3", round + 1)).says("Standings");
            bot.crash_and_restart().await;
            for player in &players {
                table = player.press(&table, "Same bet").await;
            }
        }
    }
    table.says("🥇").says("🏆");
    let rematch = players[1].press(&table, "Rematch").await;
    assert!(rematch.message != table.message && rematch.offers("Join"));
    let mut stats = Vec::new();
    for player in &players {
        stats.push(format!("{:?}", player.run("stats", json!({})).await));
    }
    assert!(stats.iter().any(|stats| stats.contains("Contests won: 1")));
    bot.database.audit();
}
