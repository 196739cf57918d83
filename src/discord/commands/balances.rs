//! `/balances`.

use serenity::all::Attachment;

use super::declaration::{Command, command};
use super::downloads::download;
use super::options::option;
use crate::casino::balances::{AskBalances, ConfirmBalances, ProposeBalances};
use crate::casino::{Caller, Refusal};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::discord::jobs::{Budget, Kind};
use crate::discord::round_messages;
use crate::input::balance_file::{self, BalanceFile};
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
        let Some(file) = self.file else { return as_job(context, list(context)).await };
        let Caller { guild, event, .. } = context.caller;
        context.bot.balance_files.insert((guild, event), file);
        as_job(context, preview(context, event, None)).await
    }
}

/// Answers the menu of a preview, with the preview of the columns that were chosen.
pub async fn choose_columns(context: &Context, upload: EventId) -> Response {
    let chosen = context.pressed.as_ref().map(|pressed| pressed.chosen.clone());
    as_job(context, preview(context, upload, chosen)).await
}

async fn as_job(context: &Context, work: impl Future<Output = Result<Response, Problem>>) -> Response {
    let job = async {
        context.caller.require_manager()?;
        work.await
    };
    match context.bot.jobs.unless_stopped(job).await {
        Ok(response) => response,
        Err(problem) => Response::New(problem.message(&context.locale_or_plain().await)),
    }
}

async fn preview(context: &Context, upload: EventId, chosen: Option<Vec<usize>>) -> Result<Response, Problem> {
    let bot = &context.bot;
    let guild = context.caller.guild;
    let respond = if chosen.is_some() { Response::Update } else { Response::New };
    let file = bot.balance_files.get(&(guild, upload)).ok_or(Refusal::FileUsed)?;
    context.admit_job(Kind::of_size(file.size as usize)).await?;
    let bytes = download(&bot.rest, &file, balance_file::MAX_BYTES).await?;
    let kind = Kind::of_contents(&bytes);
    let read =
        move |_: &Budget| Ok(balance_file::read(&bytes, guild, chosen.as_deref()).map_err(Refusal::BalanceFile)?);
    let BalanceFile { rows, reading } = bot.jobs.run(Some(kind), read).await?;
    if rows.is_empty() {
        return Ok(respond(view::balances::ask_for_columns(&context.locale_or_plain().await, upload, &reading)));
    }
    let proposed = bot.casino.change(&context.caller, ProposeBalances(rows)).await;
    Ok(context.respond(proposed, |settings, changes| {
        respond(view::balances::confirm(&context.locale(settings), upload, &reading, &changes))
    }))
}

async fn list(context: &Context) -> Result<Response, Problem> {
    context.admit_job(Kind::SmallFile).await?;
    let (locale, holdings) = match context.ask(AskBalances, |settings, all| (context.locale(settings), all)).await {
        Ok(asked) => asked,
        Err(instead) => return Ok(*instead),
    };
    let limit = context.upload_limit;
    let too_large = Problem::TooManyWallets;
    context.run_job(move |_| view::balances::list(&locale, &holdings, limit).map(Response::New).ok_or(too_large)).await
}

/// Answers the button that confirms a file of balances.
pub async fn confirm(context: &Context, file: EventId) -> Response {
    let confirmed = context.bot.casino.change(&context.caller, ConfirmBalances(file)).await;
    context.respond(confirmed, |settings, set| {
        round_messages::show_called_off(context, settings, &set.called_off);
        Response::Update(view::balances::set(&context.locale(settings), &set))
    })
}
