//! What a player is told when a commit is slow, fails, or is not confirmed.

use blackjack_bot::casino::economy::{ClaimDaily, Give};
use blackjack_bot::casino::play::MakeMove;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::{BoardChange, Caller, Decision, Member, Refusal, Request, Transaction};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{CommitError, Fault, UserId};
use futures_util::future::join_all;

use crate::faulty::CommitFault;
use crate::standin::TestDatabase;
use crate::test_casino::{LOW_HAND, TestCasino};

on_both!(
    a_gift_whose_answer_is_lost_is_paid_once_and_reported,
    a_gift_that_never_arrives_is_sent_again,
    a_refused_commit_changes_nothing,
    a_slow_gift_is_decided_again_if_the_chips_are_gone_meanwhile,
    a_failing_request_does_not_take_others_with_it,
    a_panic_fails_its_own_request_alone,
    a_copy_in_memory_never_outvotes_the_database,
    a_refusal_from_an_outdated_copy_is_not_given,
    an_event_is_served_once_by_two_processes,
    idle_games_leave_memory_and_play_on,
    the_ledger_refuses_a_negative_payout,
);

fn gift() -> Give {
    Give { to: Member { id: UserId(3), name: String::new(), is_bot: false }, amount: "100".into() }
}

/// Every wallet starts with 150 chips, and gifts are allowed.
async fn with_gifts(database: TestDatabase) -> TestCasino {
    let test = TestCasino::open(database).await;
    test.configure(Configure { debt: Some(false), starting_balance: Some(150), ..Configure::default() }).await;
    test
}

async fn a_gift_whose_answer_is_lost_is_paid_once_and_reported(database: TestDatabase) {
    let test = with_gifts(database).await;
    test.commit_faults.plan(CommitFault::AnswerLost);
    assert_eq!(test.ask(2, gift()).await.unwrap().balance, Chips::whole(50));
    assert_eq!([test.balance(2), test.balance(3)], [Chips::whole(50), Chips::whole(250)]);
}

async fn a_gift_that_never_arrives_is_sent_again(database: TestDatabase) {
    let test = with_gifts(database).await;
    test.commit_faults.plan(CommitFault::RequestLost);
    assert_eq!(test.ask(2, gift()).await.unwrap().balance, Chips::whole(50));
    assert_eq!(test.balance(3), Chips::whole(250));
}

async fn a_refused_commit_changes_nothing(database: TestDatabase) {
    let test = with_gifts(database).await;
    test.commit_faults.plan(CommitFault::Refused);
    assert!(matches!(test.casino.ask(&test.caller(2), &gift()).await, Err(CommitError::NotStored(_))));
    assert_eq!(test.ask(2, gift()).await.unwrap().balance, Chips::whole(50));
}

#[tokio::test]
async fn a_commit_that_cannot_be_looked_up_is_reported_as_unknown() {
    let test = with_gifts(TestDatabase::sqlite().await).await;
    test.commit_faults.plan(CommitFault::AnswerLost);
    (0..20).for_each(|_| test.commit_faults.plan(CommitFault::Refused));
    tokio::time::pause();
    assert!(matches!(test.casino.ask(&test.caller(2), &gift()).await, Err(CommitError::Unknown(_))));
    assert_eq!(test.balance(3), Chips::whole(250));
}

async fn a_slow_gift_is_decided_again_if_the_chips_are_gone_meanwhile(database: TestDatabase) {
    let mut test = with_gifts(database).await;
    let other = test.second_process();
    let mut hold = test.commit_faults.hold_next_commit();
    let overtake = async {
        (&mut hold.arrived).await.unwrap();
        other.ask(&test.caller(2), &gift()).await.unwrap().outcome.unwrap();
        drop(hold);
    };
    let (slow, ()) = tokio::join!(test.ask(2, gift()), overtake);
    assert!(matches!(slow, Err(Refusal::NotEnoughChips(short)) if short.balance == Chips::whole(50)));
    test.audit();
}

async fn a_failing_request_does_not_take_others_with_it(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    // Player 5's wallet is written, and then their ledger entry is refused.
    test.ask(5, ClaimDaily).await.unwrap();
    test.database
        .sql("CREATE UNIQUE INDEX one_daily ON ledger (player); UPDATE wallets SET daily_at = NULL, version = 1")
        .await;
    test.restart();

    // While one commit is held the others queue up, and on SQLite they then share a transaction.
    let hold = test.commit_faults.hold_next_commit();
    let claims = join_all((2..40).map(async |player| test.casino.ask(&test.caller(player), &ClaimDaily).await));
    let release = async {
        test.ask(2, blackjack_bot::casino::economy::AskBalance(None)).await.unwrap();
        drop(hold);
    };
    let (claims, ()) = tokio::join!(claims, release);
    let failed: Vec<u64> =
        claims.iter().zip(2..).filter(|(claim, _)| claim.is_err()).map(|(_, player)| player).collect();
    assert_eq!(failed, [5]);
    assert_eq!([test.balance(5), test.balance(6)], [Chips::whole(20); 2]);
}

struct Panics;

impl Request for Panics {
    type Reply = ();

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<()> {
        ClaimDaily.decide(tx, caller).await?;
        panic!("a bug");
    }
}

async fn a_panic_fails_its_own_request_alone(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let caller = test.caller(2);
    let (panicked, other) = tokio::join!(test.casino.ask(&caller, &Panics), test.ask(3, ClaimDaily));
    assert!(matches!(panicked, Err(CommitError::NotStored(Fault::Panic))) && other.is_ok());
    assert_eq!(test.ask(2, ClaimDaily).await.unwrap().balance, Chips::whole(20));
}

async fn a_copy_in_memory_never_outvotes_the_database(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let hit = MakeMove { choice: Move::Hit, step: Some(test.deal(2, "classic", LOW_HAND).await.step) };
    test.second_process().ask(&test.caller(2), &hit).await.unwrap();
    assert_eq!(test.ask(2, hit).await.unwrap().change, BoardChange::Unchanged);
}

async fn a_refusal_from_an_outdated_copy_is_not_given(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    assert_eq!(test.ask(2, gift()).await.unwrap_err(), Refusal::GiftsNeedNoDebt);
    let changes = Configure { debt: Some(false), starting_balance: Some(150), ..Configure::default() };
    test.second_process().ask(&test.caller(9), &changes).await.unwrap();
    assert_eq!(test.ask(2, gift()).await.unwrap().balance, Chips::whole(50));
}

async fn an_event_is_served_once_by_two_processes(database: TestDatabase) {
    let mut test = with_gifts(database).await;
    let other = test.second_process();
    let caller = test.caller(2);
    let gift = Give { amount: "10".into(), ..gift() };
    let answers: [_; 2] = tokio::join!(test.casino.ask(&caller, &gift), other.ask(&caller, &gift)).into();
    assert_eq!(answers.iter().filter(|answer| matches!(answer, Err(CommitError::Repeated))).count(), 1);
    assert_eq!(test.balance(2), Chips::whole(140));
}

async fn idle_games_leave_memory_and_play_on(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.deal(2, "classic", LOW_HAND).await;
    assert_eq!(test.casino.live_games(), 1);
    test.skip(301);
    test.casino.tidy(test.now).await.unwrap();
    assert_eq!(test.casino.live_games(), 0);
    assert_eq!(test.play(2, Move::Stand).await.seats[0].balance, Some(Chips::whole(-2)));
    assert_eq!(test.casino.live_games(), 0);
}

async fn the_ledger_refuses_a_negative_payout(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.deal(2, "classic", "A9K7").await;
    let refused = test.database.try_sql("UPDATE ledger SET amount = -amount WHERE kind = 'payout'").await;
    assert!(refused.unwrap_err().to_lowercase().contains("check constraint"));
}
