//! Running what `/simulate` asks for, as a job.

use std::time::{Duration, Instant};

use serenity::all::Attachment;

use super::downloads::download;
use crate::analysis::{Counting, Experiment, List, ListTerms, Odds, PlayedLists, Report, Session, Strategy, Terms};
use crate::casino::read_bet;
use crate::discord::context::Context;
use crate::discord::jobs::{Budget, Kind};
use crate::input::list::{self, ListError, Post};
use crate::input::{ChartFile, StrategyError};
use crate::rules::{Bet, Rules};
use crate::view::{self, Field, Locale, Message, OptionName, Problem, t};

const MAX_LISTS: usize = 20;
/// `best` joins the comparison unasked only for a list this short, and only if it is found this soon.
const MOST_CARDS_FOR_BEST: usize = 100_000;
const TIME_FOR_BEST: Duration = Duration::from_secs(1);

/// Where the cards come from.
pub enum Source {
    /// Only "Simulate cards" on a message gives several texts, or both texts and a file.
    Lists {
        texts: Vec<String>,
        file: Option<Box<Attachment>>,
    },
    Shoes(Shoes),
}

impl Source {
    /// `None` if the cards were typed.
    fn kind_of_job(&self) -> Option<Kind> {
        match self {
            Self::Shoes(_) => Some(Kind::Shoes),
            Self::Lists { texts, file: Some(file) } if !Post::of(texts).holds_a_round() => {
                Some(Kind::of_size(file.size as usize))
            }
            Self::Lists { .. } => None,
        }
    }
}

/// The options of a simulation over shuffled shoes.
pub struct Shoes {
    pub rounds: u64,
    pub seed: u64,
    pub penetration: f64,
    pub counting: Option<Counting>,
    pub pace: u64,
    pub session: Session,
}

/// The options for how to play, not yet parsed. One that is left out takes its default, whatever a server has set.
#[derive(Default)]
pub struct PlayOptions {
    pub strategy: Option<String>,
    pub chart: Option<Attachment>,
    pub rules: Option<String>,
    pub bet: Option<String>,
    pub explain: Option<bool>,
}

/// How to play, once the options are read. Making [`Terms`] of it may take milliseconds, so that is left to the job.
struct Play {
    rules: Rules,
    /// `None` for `best`, which knows the order of the cards, and so can play only lists.
    strategy: Option<Strategy>,
    chart_file: Option<ChartFile>,
    bet: Bet,
    explain: Option<bool>,
}

impl PlayOptions {
    async fn read(self, context: &Context, source: &Source) -> Result<Play, Problem> {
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
                let read = context.run_job(move |_| Ok(ChartFile::read(&bytes, &rules)?)).await?;
                Some(Strategy::Chart(chart_file.insert(read).chart.clone()))
            }
            (None, None) => Some(match source {
                Source::Shoes(shoes) => Strategy::usual_for_shoes(&rules, shoes.counting.is_some()),
                Source::Lists { .. } => Strategy::default(),
            }),
        };
        Ok(Play { rules, strategy, chart_file, bet, explain: self.explain })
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
            let notes = view::charts::notes(locale, file, &Odds::of(&self.rules).differences(&file.chart));
            message.fields.push(Field { name: t!(locale, "chart-notes"), text: notes.join("\n") });
        }
        message
    }
}

/// Plays the source's cards with these options, and returns the message with the results.
pub async fn simulate(
    context: &Context,
    locale: &Locale,
    source: Source,
    options: PlayOptions,
) -> Result<Message, Problem> {
    let job = async {
        if let Some(kind) = source.kind_of_job().or(options.chart.as_ref().map(|_| Kind::SmallFile)) {
            context.admit_job(kind).await?;
        }
        let play = options.read(context, &source).await?;
        match source {
            Source::Shoes(shoes) => over_shoes(context, locale.clone(), play, shoes).await,
            Source::Lists { texts, file } => over_lists(context, locale.clone(), play, &texts, file.as_deref()).await,
        }
    };
    context.bot.jobs.unless_stopped(job).await
}

async fn over_shoes(context: &Context, locale: Locale, play: Play, shoes: Shoes) -> Result<Message, Problem> {
    let job = move |budget: &Budget| {
        let Shoes { rounds, seed, penetration, counting, pace, session } = shoes;
        let terms = play.terms().ok_or(StrategyError::OnlyForLists)?;
        let experiment = Experiment { terms, rounds, seed, penetration, counting, pace };
        let report = Report::try_of(experiment, Some(session), |_| budget.check())?;
        Ok(play.with_chart_notes(&locale, view::shoes::message(&locale, &report)))
    };
    context.run_job(job).await
}

async fn over_lists(
    context: &Context,
    locale: Locale,
    play: Play,
    texts: &[String],
    file: Option<&Attachment>,
) -> Result<Message, Problem> {
    // The rounds of these strategies show the right move for any hand that is typed in.
    if matches!(play.strategy, None | Some(Strategy::Basic | Strategy::Chart(_)))
        && let Err(error) = context.bot.casino.note_help(&context.caller).await
    {
        context.bot.report(&error);
    }
    let upload_limit = context.upload_limit;
    let answer = move |lists: Vec<List>, budget: &Budget| {
        if lists.len() > MAX_LISTS {
            return Err(ListError::TooManyLists { most: MAX_LISTS }.into());
        }
        let is_short = lists.iter().all(|list| list.cards.len() <= MOST_CARDS_FOR_BEST);
        let mut played = PlayedLists::try_play(lists, play.list_terms(), || budget.check())?;
        let began = Instant::now();
        if played.round_count() >= view::simulate::FEWEST_TO_COMPARE {
            played.compare(|| is_short && began.elapsed() < TIME_FOR_BEST);
        }
        Ok(play.with_chart_notes(&locale, view::simulate::lists(&locale, &played, play.explain, upload_limit)))
    };

    let post = Post::of(texts);
    let file = match file {
        Some(file) if !post.holds_a_round() => file,
        _ => return context.run_job(move |budget| answer(post.lists()?, budget)).await,
    };
    let bytes = download(&context.bot.rest, file, list::USUAL_MAX_BYTES).await?;
    let kind = Kind::of_contents(&bytes);
    let read_and_answer = move |budget: &Budget| {
        let lists = post.lists_of_file(&bytes);
        drop(bytes);
        answer(lists?, budget)
    };
    context.bot.jobs.run(Some(kind), read_and_answer).await
}
