//! `/simulate`, its modal for typing cards, and "Simulate cards" in a message's menu.

use std::ops::RangeInclusive;

use serenity::all::{Attachment, CreateActionRow, CreateInputText, CreateModal, InputTextStyle, Message};

use super::declaration::{Access, Arguments, Command, CommandSpec, Declared, command};
use super::options::{option, translated};
use super::posted_message;
use super::shared_options::{SHORT_TEXT, rules_option, strategy_option};
use super::simulate_job::{PlayOptions, Shoes, Source, simulate};
use crate::analysis::{Experiment, Session};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::discord::incoming::arrival::Form;
use crate::input::{MAX_AMOUNT, TypedCounting};
use crate::rules::Chips;
use crate::view::{Locale, OptionName, Problem, t};

const MAX_ROUNDS: u64 = 100_000_000;
/// The most characters in the option `indices`. It is room for the most plays that a list may have.
const MAX_INDICES_LENGTH: usize = 3_000;
/// The id of the modal for typing cards.
pub const CARDS_MODAL: &str = "simulate";

command! {
    Simulate("command-simulate", "command-simulate-about") for Access::Anywhere {
        cards: Option<String> = option!("option-cards", "about-cards"),
        file: Option<Attachment> = option!("option-file", "about-file"),
        strategy: Option<String> = strategy_option(),
        rules: Option<String> = rules_option(),
        bet: Option<String> = option!("option-bet", "about-list-bet").max_length(SHORT_TEXT),
        explain: Option<bool> = option!("option-explain", "about-explain"),
        rounds: Option<i64> = option!("option-rounds", "about-rounds").within(1..=MAX_ROUNDS),
        seed: Option<i64> = option!("option-seed", "about-random-seed").at_least(0),
        chart: Option<Attachment> = option!("option-chart", "about-chart"),
        session: Option<i64> = option!("option-session", "about-session").within(1..=Session::MAX_ROUNDS),
        bankroll: Option<i64> = option!("option-bankroll", "about-bankroll").at_least(1),
        penetration: Option<i64> = option!("option-penetration", "about-penetration").within(1..=100),
        count: Option<String> = option!("option-count", "about-count").max_length(SHORT_TEXT),
        spread: Option<String> = option!("option-spread", "about-spread").max_length(SHORT_TEXT),
        indices: Option<String> = option!("option-indices", "about-indices").max_length(MAX_INDICES_LENGTH),
        pace: Option<i64> = option!("option-pace", "about-pace").within(1..=Experiment::MAX_PACE),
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
                let options = PlayOptions {
                    strategy: self.strategy,
                    chart: self.chart,
                    rules: self.rules,
                    bet: self.bet,
                    explain: self.explain,
                };
                simulate(context, &locale, source, options).await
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
        let for_shoes = [
            (OptionName::Seed, self.seed.is_some()),
            (OptionName::Session, self.session.is_some()),
            (OptionName::Bankroll, self.bankroll.is_some()),
            (OptionName::Penetration, self.penetration.is_some()),
            (OptionName::Count, self.count.is_some()),
            (OptionName::Spread, self.spread.is_some()),
            (OptionName::Indices, self.indices.is_some()),
            (OptionName::Pace, self.pace.is_some()),
        ];
        if let Some((option, _)) = for_shoes.into_iter().find(|&(_, is_given)| is_given && self.rounds.is_none()) {
            return Err(Problem::Needs(option, OptionName::Rounds));
        }
        match (&self.cards, &self.file, self.rounds) {
            (Some(_), Some(_), _) => Err(Problem::ConflictingOptions(OptionName::Cards, OptionName::File)),
            (Some(_), _, Some(_)) => Err(Problem::ConflictingOptions(OptionName::Cards, OptionName::Rounds)),
            (_, Some(_), Some(_)) => Err(Problem::ConflictingOptions(OptionName::File, OptionName::Rounds)),
            (None, None, Some(rounds)) => Ok(Some(Source::Shoes(self.shoes(rounds)?))),
            (None, None, None) if self.chart.is_some() => Err(Problem::Needs(OptionName::Chart, OptionName::Rounds)),
            (None, None, None) => Ok(None),
            (cards, file, None) => {
                Ok(Some(Source::Lists { texts: cards.as_slice().to_vec(), file: file.clone().map(Box::new) }))
            }
        }
    }

    fn shoes(&self, rounds: i64) -> Result<Shoes, Problem> {
        let within = |option: OptionName, given: Option<i64>, range: RangeInclusive<i64>| match given {
            Some(number) if !range.contains(&number) => Err(Problem::OutOfRange(option, range)),
            _ => Ok(given),
        };
        let penetration = within(OptionName::Penetration, self.penetration, 1..=100)?.map(|percent| percent as f64);
        let seed = within(OptionName::Seed, self.seed, 0..=i64::MAX)?;
        within(OptionName::Rounds, Some(rounds), 1..=MAX_ROUNDS.cast_signed())?;
        let typed = TypedCounting {
            count: self.count.as_deref(),
            spread: self.spread.as_deref(),
            indices: self.indices.as_deref(),
        };
        let counting = typed.read(penetration)?;
        let session = within(OptionName::Session, self.session, 1..=Session::MAX_ROUNDS.cast_signed())?;
        let bankroll = within(OptionName::Bankroll, self.bankroll, 1..=MAX_AMOUNT)?;
        let pace = within(OptionName::Pace, self.pace, 1..=Experiment::MAX_PACE.cast_signed())?;
        let seed = match seed {
            Some(seed) => seed.unsigned_abs(),
            None => rand::random::<u32>().into(),
        };
        Ok(Shoes {
            rounds: rounds.unsigned_abs(),
            seed,
            penetration: penetration.unwrap_or(Experiment::usual_penetration(counting.is_some())),
            counting,
            pace: pace.map_or(Experiment::USUAL_PACE, i64::unsigned_abs),
            session: Session { rounds: session.map(i64::unsigned_abs), bankroll: bankroll.map(Chips::whole) },
        })
    }

    /// The modal for typing cards. The options that were given become its fields, so the bot stores nothing meanwhile.
    fn cards_modal(self, locale: &Locale) -> CreateModal {
        let cards = CreateInputText::new(InputTextStyle::Paragraph, t!(locale, "box-cards"), "cards");
        let mut inputs = vec![cards.placeholder("12 7 11 6 2 12")];
        for (id, label, value) in [
            ("strategy", t!(locale, "option-strategy"), self.strategy),
            ("rules", t!(locale, "option-rules"), self.rules),
            ("bet", t!(locale, "option-bet"), self.bet),
            ("explain", t!(locale, "option-explain"), self.explain.map(|explain| explain.to_string())),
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
            explain: form.text("explain").map(|typed| typed.eq_ignore_ascii_case("true")),
            file: None,
            rounds: None,
            seed: None,
            chart: None,
            session: None,
            bankroll: None,
            penetration: None,
            count: None,
            spread: None,
            indices: None,
            pace: None,
        }
    }
}

/// "Simulate cards", in the menu of any message.
pub struct SimulateMessage(Message);

impl Declared for SimulateMessage {
    fn spec() -> CommandSpec {
        CommandSpec { name: translated!("menu-simulate"), about: None, access: Access::Anywhere, options: Vec::new() }
    }

    fn read(arguments: &mut Arguments<'_>) -> Option<Self> {
        let data = arguments.data;
        let message = data.resolved.messages.get(&data.target_id?.to_message_id())?;
        Some(Self(message.clone()))
    }
}

impl Command for SimulateMessage {
    async fn run(self, context: &Context) -> Response {
        let locale = context.locale_or_plain().await;
        let answer = match posted_message::source(&context.bot.rest, &self.0).await {
            Ok(source) => simulate(context, &locale, source, PlayOptions::default()).await,
            Err(problem) => Err(problem),
        };
        Response::New(answer.unwrap_or_else(|problem| problem.message(&locale)))
    }
}
