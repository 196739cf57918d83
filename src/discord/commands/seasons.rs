//! `/season`, and the button that confirms it.

use super::declaration::{Command, command};
use crate::casino::seasons::{EndSeason, ProposeSeason};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::discord::round_messages;
use crate::view;

command! {
    Season("command-season", "command-season-about") for Access::Managers {}
}

impl Command for Season {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(ProposeSeason, view::seasons::confirm).await
    }
}

/// Answers the button that confirms `/season`, and posts the podium for everyone.
pub async fn confirm(context: &Context, change: EndSeason) -> Response {
    let ended = context.bot.casino.change(&context.caller, change).await;
    context.respond(ended, |settings, podium| {
        round_messages::show_called_off(context, settings, &podium.called_off);
        let locale = context.locale(settings);
        let update = view::seasons::begun(&locale, &change);
        Response::UpdateAndPost(update, Box::new(view::seasons::podium(&locale, &podium)))
    })
}
