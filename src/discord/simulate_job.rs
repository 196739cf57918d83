//! Running what `/simulate` asks for, as a job.

use serenity::all::Attachment;

use super::context::Context;
use super::downloads::download;
use crate::analysis::list::{self, List, ListError};
use crate::analysis::{ChartFile, Counting, Experiment, ListTerms, Session, Strategy, StrategyError, Terms};
use crate::casino::{OptionName, read_bet};
use crate::rules::{Bet, Rules};
use crate::view::{self, Field, Locale, Message, Problem, t};

const MAX_LISTS: usize = 20;
const MAX_FILE_BYTES: usize = 10 << 20;
/// A file up to this size takes milliseconds, so it runs as a short job.
const SMALL_FILE_BYTES: usize = 64 << 10;

/// Where the cards come from.
pub(super) enum Source {
    /// Only "Simulate cards" on a message gives several texts, or both texts and a file.
    Lists {
        texts: Vec<String>,
        file: Option<Box<Attachment>>,
    },
    Shoes(Shoes),
}

/// The options of a simulation over shuffled shoes.
pub(super) struct Shoes {
    pub rounds: u64,
    pub seed: u64,
    pub penetration: f64,
    pub counting: Option<Counting>,
    pub session: Session,
}

/// The options for how to play, not yet parsed. One that is left out takes its default, whatever a server has set.
#[derive(Default)]
pub(super) struct PlayOptions {
    pub strategy: Option<String>,
    pub chart: Option<Attachment>,
    pub rules: Option<String>,
    pub bet: Option<String>,
}

/// How to play, once the options are read. Making [`Terms`] of it may take milliseconds, so that is left to the job.
struct Play {
    rules: Rules,
    /// `None` for `best`, which knows the order of the cards, and so can play only lists.
    strategy: Option<Strategy>,
    chart_file: Option<ChartFile>,
    bet: Bet,
}

impl PlayOptions {
    async fn read(self, context: &Context) -> Result<Play, Problem> {
        let rules = self.rules.unwrap_or_default().parse()?;
        let bet = read_bet(self.bet.as_deref())?;
        let mut chart_file = None;
        let strategy = match (self.strategy, self.chart) {
            (Some(_), Some(_)) => return Err(Problem::ConflictingOptions(OptionName::Strategy, OptionName::Chart)),
            (Some(typed), None) => match typed.parse() {
                Err(StrategyError::OnlyForLists) => None,
                parsed => Some(parsed?),
            },
            (None, Some(file)) => {
                let bytes = download(&context.bot.rest, &file, ChartFile::MAX_BYTES).await?;
                let read = context.bot.jobs.run_short(move || Ok(ChartFile::read(&bytes)?)).await?;
                Some(Strategy::Chart(chart_file.insert(read).chart.clone()))
            }
            (None, None) => Some(Strategy::default()),
        };
        Ok(Play { rules, strategy, chart_file, bet })
    }
}

impl Play {
    fn terms(&self) -> Option<Terms> {
        Some(Terms::new(self.rules, self.strategy.clone()?, self.bet))
    }

    fn list_terms(&self) -> ListTerms {
        self.terms().map_or(ListTerms::Best { rules: self.rules, bet: self.bet }, ListTerms::Chart)
    }

    fn with_chart_notes(&self, locale: &Locale, mut message: Message) -> Message {
        if let Some(file) = &self.chart_file {
            let notes = view::charts::notes(locale, file, &self.rules);
            message.fields.push(Field { name: t!(locale, "chart-notes"), text: notes.join("\n") });
        }
        message
    }
}

/// Plays the source's cards with these options, and returns the message with the results.
pub(super) async fn simulate(
    context: &Context,
    locale: &Locale,
    source: Source,
    options: PlayOptions,
) -> Result<Message, Problem> {
    let play = options.read(context).await?;
    match source {
        Source::Shoes(shoes) => over_shoes(context, locale.clone(), play, shoes).await,
        Source::Lists { texts, file } => over_lists(context, locale.clone(), play, &texts, file.as_deref()).await,
    }
}

async fn over_shoes(context: &Context, locale: Locale, play: Play, shoes: Shoes) -> Result<Message, Problem> {
    let jobs = &context.bot.jobs;
    let permit = jobs.admit_simulation(context.caller.player).await?;
    context.job.get_or_init(|| permit);
    jobs.run_long(move || {
        let Shoes { rounds, seed, penetration, counting, session } = shoes;
        let terms = play.terms().ok_or(StrategyError::OnlyForLists)?;
        let experiment = Experiment { terms, rounds, seed, penetration, counting };
        let estimate = experiment.run(|_| {});
        let forecast = session.forecast(&experiment, &estimate);
        Ok(play.with_chart_notes(&locale, view::shoes::estimate(&locale, &experiment, &estimate, &forecast)))
    })
    .await
}

async fn over_lists(
    context: &Context,
    locale: Locale,
    play: Play,
    texts: &[String],
    file: Option<&Attachment>,
) -> Result<Message, Problem> {
    let jobs = &context.bot.jobs;
    let upload_limit = context.upload_limit;
    let answer = move |lists: Vec<List>| {
        if lists.len() > MAX_LISTS {
            return Err(ListError::TooManyLists { most: MAX_LISTS }.into());
        }
        Ok(play.with_chart_notes(&locale, view::simulate::lists(&locale, &lists, &play.list_terms(), upload_limit)))
    };

    // The text is played if it holds a whole round, or if there is no file. Else it is taken for a remark on the file.
    let typed = read_first(texts);
    let file = match file {
        Some(file) if !holds_a_round(&typed) => file,
        _ => return jobs.run_short(move || answer(typed?)).await,
    };

    let permit = jobs.admit_file(context.caller.player).await?;
    context.job.get_or_init(|| permit);
    let bytes = download(&context.bot.rest, file, MAX_FILE_BYTES).await?;
    let is_small = bytes.len() <= SMALL_FILE_BYTES;
    let read_and_answer = move || {
        let lists = match (list::read(&bytes), typed) {
            // The file holds no cards, so the text was meant, and the text's error is reported.
            (Err(ListError::NoCards), Err(mistake_in_text)) => Err(mistake_in_text),
            (from_file, _) => from_file,
        };
        drop(bytes);
        answer(lists?)
    };
    if is_small { jobs.run_short(read_and_answer).await } else { jobs.run_long(read_and_answer).await }
}

/// Whether a text could be read, and has a list that is long enough to play.
pub(super) fn holds_a_round(lists: &Result<Vec<List>, ListError>) -> bool {
    lists.iter().flatten().any(|list| list.cards.len() >= list::MIN_ROUND_CARDS)
}

/// The first text that holds a whole round. Failing that, the first that holds anything like cards.
fn read_first(texts: &[String]) -> Result<Vec<List>, ListError> {
    let mut read: Vec<_> = texts.iter().map(|text| list::read(text.as_bytes())).collect();
    let with_cards = read.iter().position(|lists| *lists != Err(ListError::NoCards));
    match read.iter().position(holds_a_round).or(with_cards) {
        Some(index) => read.swap_remove(index),
        None => Err(ListError::NoCards),
    }
}
