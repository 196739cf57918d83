//! `/odds`.

use super::declaration::{Command, command};
use super::options::option;
use super::shared_options::{LONG_TEXT, SHORT_TEXT, rules_option, strategy_option};
use crate::analysis::{self, Strategy};
use crate::casino::help::{AskHelp, Help};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::input::{NamedHand, list};
use crate::rules::Rules;
use crate::store::Settings;
use crate::view::{self, Locale, Message, OptionName, Problem};

/// The most characters in the option `removed`. It is room for most of eight decks.
const MAX_REMOVED_LENGTH: usize = 1_200;

command! {
    Odds("command-odds", "command-odds-about") for Access::Anywhere {
        hand: Option<String> = option!("option-hand", "about-hand").max_length(LONG_TEXT),
        dealer: Option<String> = option!("option-dealer", "about-dealer").max_length(SHORT_TEXT),
        rules: Option<String> = rules_option(),
        strategy: Option<String> = strategy_option(),
        removed: Option<String> = option!("option-removed", "about-removed").max_length(MAX_REMOVED_LENGTH),
    }
}

impl Command for Odds {
    async fn run(self, context: &Context) -> Response {
        let in_force = |settings: &Settings, help: Help| (context.locale(settings), help.rules);
        let (locale, rules_in_force) = match context.ask(AskHelp, in_force).await {
            Ok(in_force) => in_force,
            Err(instead) => return *instead,
        };
        let answer = self.answer_and_note_help(context, locale.clone(), rules_in_force).await;
        Response::New(answer.unwrap_or_else(|problem| problem.message(&locale)))
    }
}

impl Odds {
    /// Also marks the caller's open hands and challenges as helped, since the odds could be used in them.
    async fn answer_and_note_help(
        self,
        context: &Context,
        locale: Locale,
        in_force: Rules,
    ) -> Result<Message, Problem> {
        let bot = &context.bot;
        let message = context.run_job(move |_| self.answer(&locale, in_force)).await?;
        bot.casino.note_help(&context.caller).await.map_err(|error| bot.report(&error))?;
        Ok(message)
    }

    fn answer(&self, locale: &Locale, in_force: Rules) -> Result<Message, Problem> {
        let rules = match &self.rules {
            Some(typed) => typed.parse()?,
            None => in_force,
        };
        let removed = list::read_cards(self.removed.as_deref().unwrap_or_default())?;
        let odds = analysis::Odds::without(&rules, &removed)?;
        let up = self.dealer.as_deref().map(list::read_up_card).transpose()?;
        let (mut message, insurance) = match (&self.hand, up, &self.strategy) {
            (Some(_), _, Some(_)) => return Err(Problem::ConflictingOptions(OptionName::Hand, OptionName::Strategy)),
            (_, Some(_), Some(_)) => return Err(Problem::ConflictingOptions(OptionName::Dealer, OptionName::Strategy)),
            (Some(_), None, _) => return Err(Problem::Needs(OptionName::Hand, OptionName::Dealer)),
            (None, Some(up), None) => {
                (view::odds::dealer(locale, &rules, up, &odds.dealer_totals(up)?), odds.insurance(&[], up))
            }
            (Some(hand), Some(up), None) => {
                let hand = NamedHand::read(hand)?;
                let advice = odds.ask(&hand.cards, up)?;
                (view::odds::hand(locale, &rules, &hand, up, &advice), odds.insurance(&hand.cards, up))
            }
            (None, None, strategy) => {
                let strategy: Option<Strategy> = strategy.as_deref().map(str::parse).transpose()?;
                // Without a strategy, the chart is the best one for the cards that are left.
                let chart = strategy.as_ref().map_or_else(|| odds.basic(), |strategy| strategy.chart(&rules));
                let strategy = strategy.unwrap_or(Strategy::Basic);
                return Ok(view::odds::chart(locale, &rules, &odds.rate(chart), &removed, &strategy));
            }
        };
        if let Some(worth) = insurance {
            message.text = format!("{}\n{}", message.text, view::odds::insurance_line(locale, worth));
        }
        if let Some(line) = view::odds::removed_line(locale, &removed) {
            message.text = format!("{line}\n{}", message.text);
        }
        Ok(message)
    }
}
