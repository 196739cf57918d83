//! Practice without chips: a drill that goes on without end, and a day's challenge of ten decisions.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::StdRng;
use sha2::{Digest, Sha256};

use crate::analysis::{Moment, Question, Verdict};
use crate::casino::calendar::day_number;
use crate::casino::caller::Caller;
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::mistakes;
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::rules::{Card, Move, Rules, Value};
use crate::store::{Attempt, ChallengeScore, Drill, DrillScore, Practice, Wallet};

/// The decisions in a challenge.
pub const CHALLENGE_LENGTH: usize = 10;

/// Which question a button answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    Drill { number: u64 },
    Challenge { day: i64, index: usize },
}

/// The verdict on the last answer, and what follows it.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub verdict: Option<Verdict>,
    /// Given after an answer in a drill.
    pub score: Option<DrillScore>,
    pub next: Next,
}

/// What follows an answer.
#[derive(Clone, Debug)]
pub enum Next {
    Question(Question, Asked),
    Result(ChallengeResult),
}

/// A finished challenge. It holds no question and no answer, so it can be shared.
#[derive(Clone, Debug)]
pub struct ChallengeResult {
    pub player: Player,
    pub day: i64,
    /// What each answer gave away, in bets.
    pub costs: Vec<f64>,
    /// `None` if the try was helped, and so is not ranked.
    pub score: Option<ChallengeScore>,
    pub streak: i64,
}

/// Begins a drill, under the rules that were typed, or else those that the player would be dealt.
#[derive(Clone, Debug, Default)]
pub struct StartDrill(pub Option<String>);

impl Request for StartDrill {
    type Reply = Lesson;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Lesson> {
        let wallet = tx.wallet(caller.player).await?;
        let rules = match &self.0 {
            Some(typed) => typed.parse().map_err(Refusal::Rules)?,
            None => wallet.rules_under(tx.settings()),
        };
        next_in_drill(tx, wallet, rules, None).await
    }
}

/// Begins today's challenge, or shows how far the player has come.
#[derive(Clone, Copy, Debug)]
pub struct StartChallenge;

impl Request for StartChallenge {
    type Reply = Lesson;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Lesson> {
        let mut wallet = tx.wallet(caller.player).await?;
        let day = day_number(tx.now, tx.settings());
        if wallet.practice.as_ref().is_some_and(|practice| practice.erased_attempt >= Some(day)) {
            return Err(Refusal::ChallengeTried.into());
        }
        if attempt(&wallet).is_none_or(|attempt| attempt.day < day) {
            practice(&mut wallet).attempt = Some(Attempt { day, began: tx.now, answers: Vec::new(), helped: false });
            tx.save_wallet(wallet.clone());
        }
        Ok(Lesson { verdict: None, score: None, next: next_in_challenge(tx, &wallet).await? })
    }
}

/// Answers a question. A button that has been used shows the question that is open now.
#[derive(Clone, Copy, Debug)]
pub struct AnswerQuestion(pub Asked, pub Move);

impl Request for AnswerQuestion {
    type Reply = Lesson;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Lesson> {
        let Self(asked, choice) = *self;
        let mut wallet = tx.wallet(caller.player).await?;
        let open = match asked {
            Asked::Drill { .. } => open_in_drill(&wallet).ok_or(Refusal::PracticeOver)?,
            Asked::Challenge { .. } => next_in_challenge(tx, &wallet).await?,
        };
        let question = match open {
            Next::Question(question, open) if open == asked => question,
            next => return Ok(Lesson { verdict: None, score: None, next }),
        };
        let verdict =
            tx.resources.advisor.work_out(move || question.judge(choice)).await?.ok_or(Refusal::PracticeOver)?;
        // A challenge's mistakes are not recorded: `/stats` would show the day's answers to everyone.
        if let Asked::Drill { .. } = asked {
            mistakes::note_answer(tx, caller.player, &verdict);
            return next_in_drill(tx, wallet, question.rules, Some(verdict)).await;
        }
        add_challenge_answer(tx, &mut wallet, choice).await?;
        let next = next_in_challenge(tx, &wallet).await?;
        tx.save_wallet(wallet);
        Ok(Lesson { verdict: Some(verdict), score: None, next })
    }
}

/// Asks for the caller's result in the challenge of this day, to post it.
#[derive(Clone, Copy, Debug)]
pub struct ShareChallenge(pub i64);

impl Request for ShareChallenge {
    type Reply = ChallengeResult;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<ChallengeResult> {
        let wallet = tx.wallet(caller.player).await?;
        match next_in_challenge(tx, &wallet).await? {
            Next::Result(result) if result.day == self.0 => Ok(result),
            _ => Err(Refusal::PracticeOver.into()),
        }
    }
}

/// The player's try at a challenge, if it is unfinished and has had no help so far.
pub(crate) fn unhelped_attempt(wallet: &mut Wallet) -> Option<&mut Attempt> {
    let attempt = wallet.practice.as_mut()?.attempt.as_mut()?;
    (attempt.answers.len() < CHALLENGE_LENGTH && !attempt.helped).then_some(attempt)
}

fn practice(wallet: &mut Wallet) -> &mut Practice {
    wallet.practice.get_or_insert_default()
}

fn attempt(wallet: &Wallet) -> Option<&Attempt> {
    wallet.practice.as_ref()?.attempt.as_ref()
}

fn open_in_drill(wallet: &Wallet) -> Option<Next> {
    let Drill { number, rules, cards, third_card, is_about_insurance, .. } = wallet.practice.as_ref()?.drill?;
    let [first, second, up] = cards.map(Card::numbered);
    let moment = match third_card {
        Some(card) => Moment::AfterHit(Card::numbered(card)),
        None if is_about_insurance => Moment::Insurance,
        None => Moment::FirstMove,
    };
    Some(Next::Question(Question { rules, cards: [first, second], up, moment }, Asked::Drill { number }))
}

async fn next_in_drill(
    tx: &mut Transaction<'_>,
    mut wallet: Wallet,
    rules: Rules,
    verdict: Option<Verdict>,
) -> Decision<Lesson> {
    let recorded = tx.query(move |db| db.mistakes(wallet.guild, wallet.player)).await?;
    let mut random = tx.resources.new_random();
    let pick = move || {
        let mut unlearned = HashMap::new();
        for mistake in &recorded {
            if let Some(row) = mistakes::row_of(mistake) {
                unlearned.insert((row, mistake.up), mistake.unlearned);
            }
        }
        let count = |row, up: Value| unlearned.get(&(row, up.points().into())).copied().unwrap_or(0);
        let last_turn = verdict.map(|verdict| verdict.turn);
        Question::next_in_drill(rules, &mut random, count, last_turn)
    };
    let question = tx.resources.advisor.work_out(pick).await?.ok_or(Refusal::NoAdvice)?;
    let number = practice(&mut wallet).drill.map_or(0, |drill| drill.number.wrapping_add(1));
    let cards = [question.cards[0], question.cards[1], question.up].map(Card::number);
    let score = match (practice(&mut wallet).drill, verdict) {
        (Some(drill), Some(verdict)) => drill.score.after(verdict.cost == 0.0),
        _ => DrillScore::default(),
    };
    let third_card = if let Moment::AfterHit(card) = question.moment { Some(card.number()) } else { None };
    let is_about_insurance = question.moment == Moment::Insurance;
    practice(&mut wallet).drill = Some(Drill { number, rules, cards, third_card, is_about_insurance, score });
    tx.save_wallet(wallet);
    Ok(Lesson { verdict, score: verdict.map(|_| score), next: Next::Question(question, Asked::Drill { number }) })
}

/// The questions of an attempt, and what each answer cost. The database's salt makes the questions unpredictable.
async fn challenge(tx: &Transaction<'_>, attempt: &Attempt) -> Decision<(Vec<Question>, Vec<f64>)> {
    let seed = Sha256::digest(format!("challenge:{}:{}:{}", tx.resources.salt().await?, tx.guild(), attempt.day));
    let answers = attempt.answers.clone();
    let work = move || {
        let mut random = StdRng::from_seed(seed.into());
        let no_mistakes = |_, _| 0;
        let questions = Question::pick(Rules::CASINO, CHALLENGE_LENGTH, &mut random, no_mistakes, None);
        let cost = |(question, choice): (&Question, Move)| question.judge(choice).map_or(0.0, |verdict| verdict.cost);
        let costs = questions.iter().zip(answers).map(cost).collect();
        (questions, costs)
    };
    Ok(tx.resources.advisor.work_out(work).await?)
}

async fn next_in_challenge(tx: &Transaction<'_>, wallet: &Wallet) -> Decision<Next> {
    let attempt = attempt(wallet).ok_or(Refusal::PracticeOver)?;
    let (questions, costs) = challenge(tx, attempt).await?;
    let day = attempt.day;
    let index = attempt.answers.len();
    if let Some(&question) = questions.get(index) {
        return Ok(Next::Question(question, Asked::Challenge { day, index }));
    }
    let score = wallet.challenge;
    let streak = wallet.practice.as_ref().map_or(0, |practice| practice.streak);
    Ok(Next::Result(ChallengeResult { player: Player::of(wallet), day, costs, score, streak }))
}

/// Adds an answer to the player's attempt. The last answer also gives the try its score.
async fn add_challenge_answer(tx: &Transaction<'_>, wallet: &mut Wallet, choice: Move) -> Decision<()> {
    let attempt = practice(wallet).attempt.as_mut().ok_or(Refusal::PracticeOver)?;
    attempt.answers.push(choice);
    if attempt.answers.len() < CHALLENGE_LENGTH {
        return Ok(());
    }
    let (_, costs) = challenge(tx, attempt).await?;
    let seconds = tx.now.duration_since(attempt.began).as_secs_f64();
    let score = (!attempt.helped).then(|| ChallengeScore { cost: costs.iter().sum(), seconds });
    let day = attempt.day;
    let finished_yesterday = wallet.challenge_day == Some(day - 1);
    wallet.challenge_day = Some(day);
    wallet.challenge = score;
    let practice = practice(wallet);
    practice.streak = if finished_yesterday { practice.streak.saturating_add(1) } else { 1 };
    Ok(())
}
