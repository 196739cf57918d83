//! `/simulate` and `/odds`.

use serde_json::json;
use serenity::all::{Attachment, CreateActionRow, CreateInputText, CreateModal, InputTextStyle};
use tracing::warn;

use super::bot::Bot;
use super::incoming::{CARDS_BOX, Question, Simulate};
use super::responder::{Callback, Responder};
use super::rest::RestError;
use crate::analysis::list::{self, ListError};
use crate::analysis::{Chart, Experiment, Odds, Strategy, Terms};
use crate::casino::{Caller, default_settings, read_amount, read_bet};
use crate::rules::Rules;
use crate::view::{self, Message, Problem, Voice, t};

pub(super) const MAX_ROUNDS: u64 = 100_000_000;
const MAX_FILE_BYTES: usize = 10 << 20;
/// A file up to this size is light work.
const LIGHT_BYTES: usize = 64 << 10;
/// Discord takes 25 MiB in one request, whatever it allows a file.
const MAX_UPLOAD: usize = 24 << 20;

impl Bot {
    pub(super) async fn simulate(
        &self,
        responder: &Responder,
        caller: Caller,
        options: Simulate,
    ) -> Result<(), RestError> {
        let (voice, _) = self.in_force(caller).await;
        if options.cards.is_none()
            && options.file.is_none()
            && options.rounds.is_none()
            && options.chart.is_none()
            && options.seed.is_none()
        {
            return responder.callback(&self.rest, Callback::Modal, json!(cards_box(&voice, options)).into()).await;
        }
        let work = async {
            Some(self.evaluate(voice.clone(), caller, options).await.map_err(|problem| problem.message(&voice).into()))
        };
        responder.answer_slowly(&self.rest, Callback::Message, work).await
    }

    pub(super) async fn odds(
        &self,
        responder: &Responder,
        caller: Caller,
        question: Question,
    ) -> Result<(), RestError> {
        let (voice, in_force) = self.in_force(caller).await;
        let speaker = voice.clone();
        let work = async {
            let message = self.workshop.light(move || odds(&speaker, in_force, &question)).await?;
            self.casino.note_help(caller.player, caller.now).await.map_err(|fault| self.problem(&fault))?;
            Ok(message)
        };
        responder
            .answer_slowly(&self.rest, Callback::Message, async {
                Some(work.await.map_err(|problem: Problem| problem.message(&voice).into()))
            })
            .await
    }

    /// A card list needs no database, so it is still answered when there is none.
    async fn in_force(&self, caller: Caller) -> (Voice, Rules) {
        let (settings, rules) =
            self.casino.in_force(caller).await.unwrap_or_else(|_| (default_settings(caller.guild), Rules::default()));
        (Voice::new(caller.language, &settings), rules)
    }

    async fn evaluate(&self, voice: Voice, caller: Caller, options: Simulate) -> Result<Message, Problem> {
        let Simulate { cards, file, from_message, strategy, chart, rules, bet, rounds, seed, upload_limit } = options;
        match (&cards, &file, &rounds) {
            (Some(_), Some(_), _) if !from_message => return Err(Problem::Either("cards", "file")),
            (Some(_), _, Some(_)) => return Err(Problem::Either("cards", "rounds")),
            (_, Some(_), Some(_)) => return Err(Problem::Either("file", "rounds")),
            (_, _, None) if seed.is_some() => return Err(Problem::Needs("seed", "rounds")),
            (None, None, None) => return Err(Problem::Needs("chart", "rounds")),
            _ => {}
        }
        let (rules, bet): (Rules, _) = (rules.unwrap_or_default().parse()?, read_bet(bet.as_deref())?);
        let strategy = match (strategy, chart) {
            (Some(_), Some(_)) => return Err(Problem::Either("strategy", "chart")),
            (Some(strategy), None) => strategy.parse()?,
            (None, Some(chart)) => {
                Strategy::Chart(Chart::from_csv(&self.download(&chart, Chart::MAX_FILE_BYTES).await?)?)
            }
            (None, None) => Strategy::default(),
        };
        let terms = move || Terms::new(rules, strategy, bet);

        if let Some(rounds) = rounds {
            let rounds = read_amount("rounds", &rounds, 1, MAX_ROUNDS as i64)?.unsigned_abs();
            let seed = seed
                .map_or_else(|| Ok(rand::random::<u32>().into()), |seed| read_amount("seed", &seed, 0, i64::MAX))?
                .unsigned_abs();
            let (_claim, _place) = (self.workshop.claim(caller.player)?, self.workshop.simulations.enter().await?);
            let work = move || {
                let experiment = Experiment { terms: terms(), rounds, seed, penetration: 0.0 };
                Ok(view::estimate(&voice, &experiment, &experiment.run(|_| {})))
            };
            return self.workshop.heavy(work).await;
        }

        let typed = list::read(cards.unwrap_or_default().as_bytes());
        let explain =
            move |lists: Vec<list::List>| Ok(view::lists(&voice, &lists, &terms(), upload_limit.min(MAX_UPLOAD)));
        // A message's text comes first, unless it is only a remark on its file.
        let remark = typed.as_ref().is_err() || typed.iter().flatten().all(|list| list.cards.len() < list::ROUND);
        let Some(file) = file.filter(|_| remark) else { return self.workshop.light(|| explain(typed?)).await };
        let _place = self.workshop.files.enter().await?;
        let bytes = self.download(&file, MAX_FILE_BYTES).await?;
        let is_light = bytes.len() <= LIGHT_BYTES;
        let work = move || {
            explain(list::read(&bytes).map_err(|error| {
                typed.err().filter(|typed| error == ListError::NoCards && *typed != error).unwrap_or(error)
            })?)
        };
        if is_light { self.workshop.light(work).await } else { self.workshop.heavy(work).await }
    }

    async fn download(&self, file: &Attachment, limit: usize) -> Result<Vec<u8>, Problem> {
        let too_large = Problem::TooLarge { mebibytes: limit >> 20 };
        if file.size as usize > limit {
            return Err(too_large);
        }
        let downloaded = self
            .rest
            .download(&file.url, limit)
            .await
            .inspect_err(|error| warn!("an attachment was not downloaded: {error}"));
        downloaded.map_err(|_| Problem::Download)?.ok_or(too_large)
    }
}

fn odds(voice: &Voice, in_force: Rules, question: &Question) -> Result<Message, Problem> {
    let rules = question.rules.as_deref().map_or(Ok(in_force), str::parse)?;
    match (&question.hand, &question.dealer, &question.strategy) {
        (Some(_), _, Some(_)) => Err(Problem::Either("hand", "strategy")),
        (Some(_), None, _) => Err(Problem::Needs("hand", "dealer")),
        (None, Some(_), _) => Err(Problem::Needs("dealer", "hand")),
        (Some(hand), Some(dealer), None) => {
            let (cards, up) = list::read_position(hand, dealer)?;
            Ok(view::hand_odds(voice, &rules, &cards, up, &Odds::of(&rules).ask(&cards, up)?))
        }
        (None, None, strategy) => {
            let (strategy, odds) = (strategy.as_deref().map_or(Ok(Strategy::Basic), str::parse)?, Odds::of(&rules));
            let chart = strategy.chart(&rules);
            Ok(view::chart(voice, &rules, &strategy, &chart, odds.edge_of(&chart), odds.edge()))
        }
    }
}

/// Options that were given ride along as fields, so that nothing is kept while the box is open.
fn cards_box(voice: &Voice, options: Simulate) -> CreateModal {
    let cards =
        CreateInputText::new(InputTextStyle::Paragraph, t!(voice, "box-cards"), "cards").placeholder("12 7 11 6 2 12");
    let given = [("strategy", options.strategy), ("rules", options.rules), ("bet", options.bet)]
        .into_iter()
        .filter_map(|(name, value)| {
            Some(
                CreateInputText::new(InputTextStyle::Short, t!(voice, format!("option-{name}")), name)
                    .value(value?)
                    .required(false),
            )
        });
    CreateModal::new(CARDS_BOX, t!(voice, "box-title"))
        .components(std::iter::once(cards).chain(given).map(CreateActionRow::InputText).collect())
}
