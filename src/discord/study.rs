//! `/simulate` and `/odds`.

use serenity::all::{Attachment, CreateActionRow, CreateInputText, CreateModal, InputTextStyle};
use tracing::warn;

use super::bot::Bot;
use super::incoming::{CARDS_BOX, Question, Simulate};
use super::responder::Response;
use crate::analysis::list::{self, ListError};
use crate::analysis::{Chart, Experiment, Odds, Strategy, Terms};
use crate::casino::help::AskHelp;
use crate::casino::{Answer, Caller, OptionName, read_bet};
use crate::rules::Rules;
use crate::view::{self, Message, Problem, Voice, t};

pub(super) const MAX_ROUNDS: u64 = 100_000_000;
const MAX_FILE_BYTES: usize = 10 << 20;
/// A file up to this size is light work.
const LIGHT_BYTES: usize = 64 << 10;
/// Discord takes 25 MiB in one request, whatever it allows a file.
const MAX_UPLOAD: usize = 24 << 20;

impl Bot {
    pub(super) async fn simulate(&self, caller: &Caller, options: Simulate) -> Response {
        let (voice, _) = self.in_force(caller).await;
        if options.cards.is_none()
            && options.file.is_none()
            && options.rounds.is_none()
            && options.chart.is_none()
            && options.seed.is_none()
        {
            return Response::Modal(cards_box(&voice, options));
        }
        Response::New(
            self.evaluate(voice.clone(), caller, options).await.unwrap_or_else(|problem| problem.message(&voice)),
        )
    }

    pub(super) async fn odds(&self, caller: &Caller, question: Question) -> Response {
        let (voice, in_force) = self.in_force(caller).await;
        let speaker = voice.clone();
        let work = async {
            let message = self.workshop.light(move || odds(&speaker, in_force, &question)).await?;
            self.casino.note_help(caller).await.map_err(|error| self.problem(&error))?;
            Ok(message)
        };
        Response::New(work.await.unwrap_or_else(|problem: Problem| problem.message(&voice)))
    }

    /// A card list needs no database, so it is still answered when there is none.
    async fn in_force(&self, caller: &Caller) -> (Voice, Rules) {
        match self.casino.ask(caller, &AskHelp).await {
            Ok(Answer { settings, outcome: Ok(help) }) => (Voice::new(caller.language, &settings), help.rules),
            _ => (Voice::plain(caller.language), Rules::default()),
        }
    }

    async fn evaluate(&self, voice: Voice, caller: &Caller, options: Simulate) -> Result<Message, Problem> {
        let Simulate { cards, file, from_message, strategy, chart, rules, bet, rounds, seed, upload_limit } = options;
        match (&cards, &file, &rounds) {
            (Some(_), Some(_), _) if !from_message => return Err(Problem::Either(OptionName::Cards, OptionName::File)),
            (Some(_), _, Some(_)) => return Err(Problem::Either(OptionName::Cards, OptionName::Rounds)),
            (_, Some(_), Some(_)) => return Err(Problem::Either(OptionName::File, OptionName::Rounds)),
            (_, _, None) if seed.is_some() => return Err(Problem::Needs(OptionName::Seed, OptionName::Rounds)),
            (None, None, None) => return Err(Problem::Needs(OptionName::Chart, OptionName::Rounds)),
            _ => {}
        }
        let (rules, bet): (Rules, _) = (rules.unwrap_or_default().parse()?, read_bet(bet.as_deref())?);
        let strategy = match (strategy, chart) {
            (Some(_), Some(_)) => return Err(Problem::Either(OptionName::Strategy, OptionName::Chart)),
            (Some(strategy), None) => strategy.parse()?,
            (None, Some(chart)) => {
                Strategy::Chart(Chart::from_csv(&self.download(&chart, Chart::MAX_FILE_BYTES).await?)?)
            }
            (None, None) => Strategy::default(),
        };
        let terms = move || Terms::new(rules, strategy, bet);

        if let Some(rounds) = rounds {
            let rounds = OptionName::Rounds.require_range(rounds, 1..=MAX_ROUNDS as i64)?.unsigned_abs();
            let seed = seed
                .map_or_else(
                    || Ok(rand::random::<u32>().into()),
                    |seed| OptionName::Seed.require_range(seed, 0..=i64::MAX),
                )?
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
        (Some(_), _, Some(_)) => Err(Problem::Either(OptionName::Hand, OptionName::Strategy)),
        (Some(_), None, _) => Err(Problem::Needs(OptionName::Hand, OptionName::Dealer)),
        (None, Some(_), _) => Err(Problem::Needs(OptionName::Dealer, OptionName::Hand)),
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
