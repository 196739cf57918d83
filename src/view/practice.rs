//! Drills and the daily challenge.

use super::coach::right_move;
use super::format::{date_of_day, name, percent, quote};
use super::round::common::hand_text;
use super::{Action, Emphasis, File, Locale, Message, Tone, picture, t};
use crate::analysis::{Moment, Question, Verdict};
use crate::casino::practice::{Asked, CHALLENGE_LENGTH, ChallengeResult, Lesson, Next};
use crate::store::{ChallengeScore, DrillScore};

/// A mistake that costs less than this, in bets, gets a yellow square.
const SMALL_MISTAKE: f64 = 0.02;

/// The answer to `/drill` and `/challenge`, and to their buttons.
pub fn lesson(locale: &Locale, lesson: &Lesson) -> Message {
    let mut message = match &lesson.next {
        Next::Question(asked, which) => question(locale, asked, *which),
        Next::Result(finished) => {
            let share = Action::Share(finished.day).button(t!(locale, "button-share"), Emphasis::Main);
            Message { buttons: vec![share], ..result(locale, finished) }
        }
    };
    if let Some(last) = &lesson.verdict {
        message.text = format!("{}\n\n{}", verdict(locale, last), message.text);
        message.tone = if last.cost > 0.0 { Tone::Lost } else { Tone::Won };
    }
    if let Some(DrillScore { right, answers, streak }) = lesson.score {
        let score = t!(locale, "drill-score", right = right, all = answers, streak = streak);
        message.text = format!("{score}\n{}", message.text);
    }
    Message { private: true, ..message }
}

/// A finished challenge, as everyone may see it.
pub fn result(locale: &Locale, result: &ChallengeResult) -> Message {
    let square = |&cost: &f64| match cost {
        ..=0.0 => '🟩',
        ..SMALL_MISTAKE => '🟨',
        _ => '🟥',
    };
    let squares: String = result.costs.iter().map(square).collect();
    let player = name(&result.player);
    let score = match result.score {
        Some(ranked) => score(locale, ranked),
        None => t!(locale, "challenge-helped"),
    };
    let right = result.costs.iter().filter(|&&cost| cost == 0.0).count();
    let text = t!(
        locale,
        "challenge-result",
        right = right,
        all = result.costs.len(),
        player = player,
        squares = squares,
        score = score,
        streak = result.streak
    );
    Message::public(text).titled(t!(locale, "challenge-title", date = date_of_day(result.day)))
}

/// One line that says whether an answer was the best move, and if not, what it cost.
pub fn verdict(locale: &Locale, verdict: &Verdict) -> String {
    let position = t!(locale, "versus", hand = locale.ranks(&verdict.turn.hand), up = verdict.turn.up.to_string());
    let choice = locale.move_name(verdict.choice);
    if verdict.cost == 0.0 {
        return right_move(locale, position, verdict.choice, verdict.best);
    }
    let cost = share_of_a_bet(locale, verdict.cost);
    t!(
        locale,
        "review-mistake",
        position = position,
        choice = choice,
        best = locale.move_name(verdict.best),
        cost = cost
    )
}

/// A challenge's cost and time.
pub(super) fn score(locale: &Locale, score: ChallengeScore) -> String {
    t!(locale, "challenge-score", cost = share_of_a_bet(locale, score.cost), seconds = format!("{:.1}", score.seconds))
}

fn share_of_a_bet(locale: &Locale, bets: f64) -> String {
    let decimals = if bets > 0.0 && bets < 0.001 { 2 } else { 1 };
    t!(locale, "share-of-a-bet", share = percent(bets, decimals))
}

fn question(locale: &Locale, question: &Question, asked: Asked) -> Message {
    let (Some(sight), Some(turn)) = (question.sight(), question.turn()) else {
        return Message::private(t!(locale, "practice-over"));
    };
    let title = match asked {
        Asked::Drill { .. } if question.moment == Moment::Insurance => t!(locale, "drill-insurance"),
        Asked::Drill { .. } => t!(locale, "drill-title"),
        Asked::Challenge { index, .. } => t!(locale, "challenge-question", number = index + 1, all = CHALLENGE_LENGTH),
    };
    let spoken = locale.hand(&turn.hand, ", ", |card| locale.card_name(card));
    let alt = t!(locale, "versus", hand = spoken, up = locale.card_name(question.up));
    let button = |choice| Action::Answer(asked, choice).button(locale.move_name(choice), Emphasis::Main);
    Message {
        title: Some(title),
        picture: Some(File { name: "question.png", alt, bytes: picture::round(&sight, &[]).into() }),
        footer: Some(t!(locale, "rules-title", rules = question.rules.to_string())),
        buttons: turn.moves.iter().map(button).collect(),
        ..Message::private(t!(
            locale,
            "versus",
            hand = hand_text(locale, &turn.hand),
            up = quote(&question.up.to_string())
        ))
    }
}
