//! `/odds`.

use super::command::{Command, command};
use super::context::Context;
use super::options::option;
use super::responder::Response;
use super::shared_options::{LONG_TEXT, SHORT_TEXT, rules_option, strategy_option};
use crate::analysis::{self, NamedHand, Strategy, list};
use crate::casino::OptionName;
use crate::casino::help::{AskHelp, Help};
use crate::rules::Rules;
use crate::store::Settings;
use crate::view::{self, Locale, Message, Problem};

command! {
    Odds("command-odds", "command-odds-about") for Access::Anywhere {
        hand: Option<String> = option!("option-hand", "about-hand").max_length(LONG_TEXT),
        dealer: Option<String> = option!("option-dealer", "about-dealer").max_length(SHORT_TEXT),
        rules: Option<String> = rules_option(),
        strategy: Option<String> = strategy_option(),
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
    async fn answer_and_note_help(
        self,
        context: &Context,
        locale: Locale,
        in_force: Rules,
    ) -> Result<Message, Problem> {
        let bot = &context.bot;
        let message = bot.jobs.run_short(move || self.answer(&locale, in_force)).await?;
        bot.casino.note_help(&context.caller).await.map_err(|error| bot.report(&error))?;
        Ok(message)
    }

    fn answer(&self, locale: &Locale, in_force: Rules) -> Result<Message, Problem> {
        let rules = match &self.rules {
            Some(typed) => typed.parse()?,
            None => in_force,
        };
        match (&self.hand, &self.dealer, &self.strategy) {
            (Some(_), _, Some(_)) => Err(Problem::Either(OptionName::Hand, OptionName::Strategy)),
            (Some(_), None, _) => Err(Problem::Needs(OptionName::Hand, OptionName::Dealer)),
            (None, Some(_), _) => Err(Problem::Needs(OptionName::Dealer, OptionName::Hand)),
            (Some(hand), Some(dealer), None) => {
                let (hand, up) = (NamedHand::read(hand)?, list::read_up_card(dealer)?);
                let advice = analysis::Odds::of(&rules).ask(&hand.cards, up)?;
                Ok(view::odds::hand(locale, &rules, &hand, up, &advice))
            }
            (None, None, Some(strategy)) => Ok(view::odds::chart(locale, &rules, &strategy.parse()?)),
            (None, None, None) => Ok(view::odds::chart(locale, &rules, &Strategy::Basic)),
        }
    }
}
