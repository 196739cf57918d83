//! Drills and the daily challenge.

use blackjack_bot::analysis::{Moment, Odds, Question, Row};
use blackjack_bot::casino::Refusal;
use blackjack_bot::casino::practice::{
    AnswerQuestion, Asked, ChallengeResult, Lesson, Next, StartChallenge, StartDrill,
};
use blackjack_bot::casino::rankings::{AskLeaderboard, Standings};
use blackjack_bot::rules::{Move, Value};
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Player, TestDatabase};
use crate::test_casino::TestCasino;

on_both!(
    a_mistake_in_play_comes_up_in_drills,
    a_challenge_goes_on_after_a_restart,
    a_challenge_is_one_try_a_day_even_for_a_forgotten_player,
    a_day_s_challenge_ranks_by_cost_and_then_by_time,
    statistics_list_the_costliest_mistakes,
);

fn open(lesson: &Lesson) -> (Question, Asked) {
    let Next::Question(question, asked) = lesson.next else { panic!("{lesson:?}") };
    (question, asked)
}

fn best(question: &Question) -> Move {
    Odds::of(&question.rules).advise(&question.turn().unwrap()).unwrap().best()
}

/// Plays the day's challenge out, and takes `seconds` over each answer.
async fn take_challenge(
    test: &mut TestCasino,
    player: u64,
    seconds: u64,
    choose: fn(&Question) -> Move,
) -> (Vec<Question>, ChallengeResult) {
    let mut lesson = test.ask(player, StartChallenge).await.unwrap();
    let mut questions = Vec::new();
    loop {
        match lesson.next {
            Next::Result(result) => return (questions, result),
            Next::Question(question, asked) => {
                questions.push(question);
                test.skip(seconds);
                lesson = test.ask(player, AnswerQuestion(asked, choose(&question))).await.unwrap();
            }
        }
    }
}

#[tokio::test]
async fn a_drill_takes_one_tap_a_question_in_one_private_message() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let first = player.run("drill", json!({})).await;
    crate::pictures::look("drill", &first.files[0].1);
    let second = player.press(&first, "Hit").await;
    assert!(first.private && second.message == first.message && second.text.contains(['✓', '✗']));
    assert_eq!(player.press(&first, "Stand").await.buttons, second.buttons);
    assert!(bot.database.rows("ledger").is_empty());
}

async fn a_mistake_in_play_comes_up_in_drills(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    // Standing on 8 against a 7 is no close decision.
    for _ in 0..3 {
        test.deal(2, "classic", "5T37").await;
        test.play(2, Move::Stand).await;
    }
    let mut times_asked = [0, 0];
    for (player, times) in [2, 3].into_iter().zip(&mut times_asked) {
        for _ in 0..100 {
            let turn = open(&test.ask(player, StartDrill(None)).await.unwrap()).0.turn().unwrap();
            *times += usize::from(Row::by_total(&turn.hand) == Row::Hard(8) && turn.up == Value::at(6));
        }
    }
    assert!(times_asked[0] > 8 && times_asked[1] < 3, "{times_asked:?}");
}

async fn a_challenge_goes_on_after_a_restart(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let (first, asked) = open(&test.ask(2, StartChallenge).await.unwrap());
    test.ask(2, AnswerQuestion(asked, best(&first))).await.unwrap();
    test.restart();
    assert!(test.ask(2, AnswerQuestion(asked, Move::Surrender)).await.unwrap().verdict.is_none());
    let (questions, result) = take_challenge(&mut test, 2, 1, best).await;
    assert_eq!((questions.len(), result.costs), (9, vec![0.0; 10]));
}

async fn a_challenge_is_one_try_a_day_even_for_a_forgotten_player(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    take_challenge(&mut test, 2, 1, best).await;
    assert!(take_challenge(&mut test, 2, 1, best).await.0.is_empty());
    test.forget(2).await.unwrap();
    assert_eq!(test.ask(2, StartChallenge).await.err(), Some(Refusal::ChallengeTried));
    test.skip(24 * 3600);
    test.ask(2, StartChallenge).await.unwrap();
}

#[tokio::test]
async fn a_challenge_is_the_same_for_everyone_until_the_next_day() {
    let mut test = TestCasino::open(TestDatabase::sqlite().await).await;
    let (today, _) = take_challenge(&mut test, 2, 0, best).await;
    assert_eq!(take_challenge(&mut test, 3, 0, best).await.0, today);
    test.skip(24 * 3600);
    assert_ne!(take_challenge(&mut test, 2, 0, best).await.0, today);
}

#[tokio::test]
async fn another_database_has_another_challenge() {
    let mut here = TestCasino::open(TestDatabase::sqlite().await).await;
    let mut elsewhere = TestCasino::open(TestDatabase::sqlite().await).await;
    assert_ne!(take_challenge(&mut here, 2, 0, best).await.0, take_challenge(&mut elsewhere, 2, 0, best).await.0);
}

#[tokio::test]
async fn a_day_missed_ends_a_streak() {
    let mut test = TestCasino::open(TestDatabase::sqlite().await).await;
    let mut streaks = Vec::new();
    for days_later in [0, 1, 1, 2] {
        test.skip(days_later * 24 * 3600);
        streaks.push(take_challenge(&mut test, 2, 0, best).await.1.streak);
    }
    assert_eq!(streaks, [1, 2, 3, 1]);
}

async fn a_day_s_challenge_ranks_by_cost_and_then_by_time(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    take_challenge(&mut test, 2, 0, |question| if best(question) == Move::Hit { Move::Stand } else { Move::Hit }).await;
    take_challenge(&mut test, 3, 9, best).await;
    assert_eq!(take_challenge(&mut test, 4, 2, best).await.1.score.unwrap().seconds, 20.0);
    let ranking = test.ask(2, AskLeaderboard { standings: Standings::Challenge, page: 0 }).await.unwrap();
    assert_eq!(ranking.leaders.iter().map(|leader| leader.player.id.0).collect::<Vec<_>>(), [4, 3, 2]);
}

#[tokio::test]
async fn a_shared_challenge_has_ten_squares_and_no_answers() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = Player { locale: "ko", ..bot.player(34) };
    let mut lesson = player.run("challenge", json!({})).await;
    for _ in 0..10 {
        lesson = player.press(&lesson, "스탠드").await;
    }
    let shared = player.press(&lesson, "공유").await;
    assert_eq!(shared.text.matches(['🟩', '🟨', '🟥']).count(), 10);
    assert!(!shared.private && !shared.text.contains("스탠드") && shared.files.is_empty());
    assert!(bot.database.rows("mistake").is_empty());
    bot.player(35).run("leaderboard", json!({"by": "challenge"})).await.says("**1.** Player34");
}

async fn statistics_list_the_costliest_mistakes(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let mut lesson = player.run("drill", json!({})).await;
    for _ in 0..60 {
        lesson = player.press(&lesson, "Stand").await;
    }
    assert_eq!(player.run("stats", json!({})).await.text.matches("**Hit** is best").count(), 5);
    player.press(&player.run("forget", json!({})).await, "Confirm").await;
    assert!(bot.database.rows("mistake").is_empty());
}

#[tokio::test]
async fn a_challenge_during_which_odds_were_looked_up_is_not_ranked() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    for (id, looks_up_after) in [(34, 3), (35, 10)] {
        let mut lesson = bot.player(id).run("challenge", json!({})).await;
        for answers in 1..=10 {
            lesson = bot.player(id).press(&lesson, "Stand").await;
            if answers == looks_up_after {
                bot.discord.player(0, id).run("odds", json!({"hand": "10 6", "dealer": "10"})).await;
            }
        }
        assert_eq!(lesson.text.contains("not ranked"), id == 34);
    }
    let ranking = bot.player(36).run("leaderboard", json!({"by": "challenge"})).await;
    assert!(!ranking.says("**1.** Player35").text.contains("Player34"));
}

#[tokio::test]
async fn a_drill_keeps_its_rules_and_its_score() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let mut lesson = player.run("drill", json!({"rules": "casino"})).await;
    let (mut right, mut streak, mut has_offered_double) = (0, 0, false);
    for answers in 1..=20 {
        let first_button = lesson.buttons[0].0.clone();
        lesson = player.press(&lesson, &first_button).await;
        let is_right = lesson.text.contains('✓');
        right += i32::from(is_right);
        streak = if is_right { streak + 1 } else { 0 };
        lesson.says(&format!("**{right} of {answers}** right"));
        assert_eq!(lesson.text.contains(&format!(", {streak} in a row")), streak > 1);
        has_offered_double |= lesson.offers("Double");
    }
    assert!(has_offered_double);
}

#[tokio::test]
async fn a_drill_also_asks_three_card_hands_and_insurance() {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    let mut lesson = test.ask(2, StartDrill(Some("casino".into()))).await.unwrap();
    let (mut three_cards, mut insurance) = (0, 0);
    for _ in 0..200 {
        let (question, asked) = open(&lesson);
        let turn = question.turn().unwrap();
        three_cards += i32::from(turn.hand.cards().len() == 3 && !turn.moves.has(Move::Double));
        insurance += i32::from(question.moment == Moment::Insurance && best(&question) == Move::Decline);
        lesson = test.ask(2, AnswerQuestion(asked, best(&question))).await.unwrap();
        assert_eq!(lesson.verdict.map(|verdict| (verdict.turn, verdict.cost)), Some((turn, 0.0)));
    }
    assert!(three_cards > 20 && insurance > 2, "{three_cards} {insurance}");
}
