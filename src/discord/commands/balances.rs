//! `/balances`.

use serenity::all::Attachment;

use super::declaration::{Command, command};
use super::downloads::download;
use super::options::option;
use crate::casino::Refusal;
use crate::casino::balances::{AskBalances, ConfirmBalances, ProposeBalances};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::discord::jobs::Needs;
use crate::discord::round_messages;
use crate::input::balance_file;
use crate::store::EventId;
use crate::view::{self, Problem};

command! {
    Balances("command-balances", "command-balances-about") for Access::Managers {
        file: Option<Attachment> = option!("option-file", "about-balance-file"),
    }
}

impl Command for Balances {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        match context.bot.jobs.unless_stopped(answer(context, self.file)).await {
            Ok(response) => response,
            Err(problem) => Response::New(problem.message(&context.locale_or_plain().await)),
        }
    }
}

async fn answer(context: &Context, file: Option<Attachment>) -> Result<Response, Problem> {
    context.caller.require_manager()?;
    let jobs = &context.bot.jobs;
    context.admit_job(Needs::Nothing).await?;
    if let Some(file) = file {
        let bytes = download(&context.bot.rest, &file, balance_file::MAX_BYTES).await?;
        let rows = jobs.run(move |_| Ok(balance_file::read(&bytes).map_err(Refusal::BalanceFile)?)).await?;
        let proposed = context.bot.casino.change(&context.caller, ProposeBalances(rows)).await;
        return Ok(context.respond(proposed, |settings, changes| {
            Response::New(view::balances::confirm(&context.locale(settings), &changes))
        }));
    }
    let (locale, holdings) = match context.ask(AskBalances, |settings, all| (context.locale(settings), all)).await {
        Ok(asked) => asked,
        Err(instead) => return Ok(*instead),
    };
    let limit = context.upload_limit;
    let too_large = Problem::TooManyWallets;
    jobs.run(move |_| view::balances::list(&locale, &holdings, limit).map(Response::New).ok_or(too_large)).await
}

/// Answers the button that confirms a file of balances.
pub async fn confirm(context: &Context, file: EventId) -> Response {
    let confirmed = context.bot.casino.change(&context.caller, ConfirmBalances(file)).await;
    context.respond(confirmed, |settings, set| {
        round_messages::show_called_off(context, settings, &set.called_off);
        Response::Update(view::balances::set(&context.locale(settings), &set))
    })
}
