//! `/simulate`, its modal for typing cards, and "Simulate cards" in a message's menu.

use serenity::all::{Attachment, CreateActionRow, CreateInputText, CreateModal, Embed, EmbedField, InputTextStyle};

use super::command::{Access, Arguments, Command, CommandSpec, Declared, command};
use super::context::Context;
use super::downloads::download;
use super::incoming::Form;
use super::options::{option, words};
use super::responder::Response;
use super::shared_options::{SHORT_TEXT, rules_option, strategy_option};
use crate::analysis::list::{self, List, ListError};
use crate::analysis::{ChartFile, Experiment, ListTerms, Strategy, StrategyError, Terms};
use crate::casino::{OptionName, read_bet};
use crate::rules::{Bet, Rules};
use crate::view::{self, Field, Locale, Message, Problem, limits, t};

const MAX_ROUNDS: u64 = 100_000_000;
const MAX_LISTS: usize = 20;
const MAX_FILE_BYTES: usize = 10 << 20;
/// A file up to this size takes milliseconds.
const SMALL_FILE_BYTES: usize = 64 << 10;
/// Leaves room in the request for the plot and the text.
const MAX_CSV_BYTES: usize = limits::REQUEST_BYTES - (1 << 20);

/// The id of the modal for typing cards.
pub(super) const CARDS_MODAL: &str = "simulate";

command! {
    Simulate("command-simulate", "command-simulate-about") for Access::Anywhere {
        cards: Option<String> = option!("option-cards", "about-cards"),
        file: Option<Attachment> = option!("option-file", "about-file"),
        strategy: Option<String> = strategy_option(),
        rules: Option<String> = rules_option(),
        bet: Option<String> = option!("option-bet", "about-list-bet").max_length(SHORT_TEXT),
        rounds: Option<i64> = option!("option-rounds", "about-rounds").within(1..=MAX_ROUNDS),
        seed: Option<i64> = option!("option-seed", "about-random-seed").at_least(0),
        chart: Option<Attachment> = option!("option-chart", "about-chart"),
    }
}

impl Command for Simulate {
    fn opens_modal(&self) -> bool {
        matches!(self.source(), Ok(None))
    }

    async fn run(self, context: &Context) -> Response {
        let locale = context.locale_or_plain().await;
        let answer = match self.source() {
            Ok(Some(source)) => {
                let choices = Choices { strategy: self.strategy, chart: self.chart, rules: self.rules, bet: self.bet };
                simulate(context, &locale, source, choices).await
            }
            Ok(None) => return Response::Modal(self.cards_modal(&locale)),
            Err(problem) => Err(problem),
        };
        Response::New(answer.unwrap_or_else(|problem| problem.message(&locale)))
    }
}

impl Simulate {
    /// Where the cards come from. `None` if they are yet to be typed.
    fn source(&self) -> Result<Option<Source>, Problem> {
        match (&self.cards, &self.file, self.rounds) {
            (Some(_), Some(_), _) => Err(Problem::Either(OptionName::Cards, OptionName::File)),
            (Some(_), _, Some(_)) => Err(Problem::Either(OptionName::Cards, OptionName::Rounds)),
            (_, Some(_), Some(_)) => Err(Problem::Either(OptionName::File, OptionName::Rounds)),
            (None, None, Some(rounds)) => Ok(Some(Source::Shoes { rounds, seed: self.seed })),
            _ if self.seed.is_some() => Err(Problem::Needs(OptionName::Seed, OptionName::Rounds)),
            (None, None, None) if self.chart.is_some() => Err(Problem::Needs(OptionName::Chart, OptionName::Rounds)),
            (None, None, None) => Ok(None),
            (cards, file, None) => {
                Ok(Some(Source::Lists { texts: Vec::from_iter(cards.clone()), file: file.clone().map(Box::new) }))
            }
        }
    }

    /// The options that were given become fields of the modal, so that nothing is kept while it is open.
    fn cards_modal(self, locale: &Locale) -> CreateModal {
        let cards = CreateInputText::new(InputTextStyle::Paragraph, t!(locale, "box-cards"), "cards");
        let mut inputs = vec![cards.placeholder("12 7 11 6 2 12")];
        for (id, label, value) in [
            ("strategy", t!(locale, "option-strategy"), self.strategy),
            ("rules", t!(locale, "option-rules"), self.rules),
            ("bet", t!(locale, "option-bet"), self.bet),
        ] {
            if let Some(value) = value {
                inputs.push(CreateInputText::new(InputTextStyle::Short, label, id).value(value).required(false));
            }
        }
        let rows = inputs.into_iter().map(CreateActionRow::InputText).collect();
        CreateModal::new(CARDS_MODAL, t!(locale, "box-title")).components(rows)
    }

    /// The command that a submitted modal stands for.
    pub fn from_modal(form: &Form) -> Self {
        Self {
            cards: Some(form.text("cards").unwrap_or_default()),
            strategy: form.text("strategy"),
            rules: form.text("rules"),
            bet: form.text("bet"),
            file: None,
            rounds: None,
            seed: None,
            chart: None,
        }
    }
}

/// "Simulate cards", in the menu of any message.
pub(super) struct SimulateMessage(Source);

impl Declared for SimulateMessage {
    fn spec() -> CommandSpec {
        CommandSpec { name: words!("menu-simulate"), about: None, access: Access::Anywhere, options: Vec::new() }
    }

    fn read(arguments: &mut Arguments<'_>) -> Option<Self> {
        let data = arguments.data;
        let message = data.resolved.messages.get(&data.target_id?.to_message_id())?;
        let mut texts = texts_of(&message.content, &message.embeds);
        let mut files: Vec<&Attachment> = message.attachments.iter().collect();
        // A forward has no text or files of its own, only a copy of the original.
        for forwarded in &message.message_snapshots {
            texts.extend(texts_of(&forwarded.content, &forwarded.embeds));
            files.extend(&forwarded.attachments);
        }
        let file = files.into_iter().find(|file| !is_media(file));
        Some(Self(Source::Lists { texts, file: file.cloned().map(Box::new) }))
    }
}

impl Command for SimulateMessage {
    async fn run(self, context: &Context) -> Response {
        let locale = context.locale_or_plain().await;
        let answer = simulate(context, &locale, self.0, Choices::default()).await;
        Response::New(answer.unwrap_or_else(|problem| problem.message(&locale)))
    }
}

/// The parts of a message that may each hold lists. An embed's fields are lines with a label.
fn texts_of(content: &str, embeds: &[Embed]) -> Vec<String> {
    let mut texts = vec![content.to_owned()];
    for embed in embeds {
        texts.extend(embed.description.clone());
        let has_a_round = |field: &&EmbedField| holds_a_round(&list::read(field.value.as_bytes()));
        let fields = embed.fields.iter().filter(has_a_round).map(|field| format!("list: {}\n", field.value));
        texts.push(fields.collect());
        texts.extend(embed.fields.iter().map(|field| field.value.clone()));
        texts.extend(embed.title.clone());
    }
    texts
}

fn holds_a_round(lists: &Result<Vec<List>, ListError>) -> bool {
    lists.iter().flatten().any(|list| list.cards.len() >= list::ROUND)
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

fn is_media(file: &Attachment) -> bool {
    let kind = file.content_type.as_deref().unwrap_or_default();
    ["image/", "video/", "audio/"].iter().any(|media| kind.starts_with(media))
}

/// Where the cards come from.
enum Source {
    /// Only a message has several texts, or both texts and a file.
    Lists {
        texts: Vec<String>,
        file: Option<Box<Attachment>>,
    },
    Shoes {
        rounds: i64,
        seed: Option<i64>,
    },
}

/// How to play, as it was given. A list is played under the defaults, whatever a server has set.
#[derive(Default)]
struct Choices {
    strategy: Option<String>,
    chart: Option<Attachment>,
    rules: Option<String>,
    bet: Option<String>,
}

/// The same, once it is read. Making terms of it may take milliseconds, so that is left to the job.
struct Play {
    rules: Rules,
    /// `None` for the best play.
    strategy: Option<Strategy>,
    chart_file: Option<ChartFile>,
    bet: Bet,
}

impl Choices {
    async fn read(self, context: &Context) -> Result<Play, Problem> {
        let rules = self.rules.unwrap_or_default().parse()?;
        let bet = read_bet(self.bet.as_deref())?;
        let mut chart_file = None;
        let strategy = match (self.strategy, self.chart) {
            (Some(_), Some(_)) => return Err(Problem::Either(OptionName::Strategy, OptionName::Chart)),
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

async fn simulate(context: &Context, locale: &Locale, source: Source, choices: Choices) -> Result<Message, Problem> {
    let play = choices.read(context).await?;
    match source {
        Source::Shoes { rounds, seed } => over_shoes(context, locale.clone(), play, rounds, seed).await,
        Source::Lists { texts, file } => over_lists(context, locale.clone(), play, &texts, file.as_deref()).await,
    }
}

async fn over_shoes(
    context: &Context,
    locale: Locale,
    play: Play,
    rounds: i64,
    seed: Option<i64>,
) -> Result<Message, Problem> {
    let rounds = OptionName::Rounds.require_range(rounds, 1..=MAX_ROUNDS.cast_signed())?.unsigned_abs();
    let seed = match seed {
        Some(seed) => OptionName::Seed.require_range(seed, 0..=i64::MAX)?.unsigned_abs(),
        None => rand::random::<u32>().into(),
    };
    let jobs = &context.bot.jobs;
    let permit = jobs.admit_simulation(context.caller.player).await?;
    context.job.get_or_init(|| permit);
    jobs.run_long(move || {
        let experiment =
            Experiment { terms: play.terms().ok_or(StrategyError::OnlyForLists)?, rounds, seed, penetration: 0.0 };
        Ok(play.with_chart_notes(&locale, view::simulate::estimate(&locale, &experiment, &experiment.run(|_| {}))))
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
    let upload_limit = context.upload_limit.min(MAX_CSV_BYTES);
    let answer = move |lists: Vec<List>| {
        if lists.len() > MAX_LISTS {
            return Err(ListError::TooManyLists { most: MAX_LISTS }.into());
        }
        Ok(play.with_chart_notes(&locale, view::simulate::lists(&locale, &lists, &play.list_terms(), upload_limit)))
    };

    // A message's text comes first, unless it is only a remark on its file.
    let typed = read_first(texts);
    let Some(file) = file.filter(|_| !holds_a_round(&typed)) else {
        return jobs.run_short(move || answer(typed?)).await;
    };

    let permit = jobs.admit_file(context.caller.player).await?;
    context.job.get_or_init(|| permit);
    let bytes = download(&context.bot.rest, file, MAX_FILE_BYTES).await?;
    let is_small = bytes.len() <= SMALL_FILE_BYTES;
    let read_and_answer = move || {
        let lists = match (list::read(&bytes), typed) {
            // The file is something else, so the text was meant, and its mistake is the one to name.
            (Err(ListError::NoCards), Err(mistake_in_text)) => Err(mistake_in_text),
            (from_file, _) => from_file,
        };
        drop(bytes);
        answer(lists?)
    };
    if is_small { jobs.run_short(read_and_answer).await } else { jobs.run_long(read_and_answer).await }
}
