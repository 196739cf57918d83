//! `/forget`, and the button that confirms it.

use super::declaration::{Command, command};
use crate::casino::{Refusal, privacy};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::store::UserId;
use crate::view::{self, Problem};

command! {
    Forget("command-forget", "command-forget-about") for Access::Anywhere {}
}

impl Command for Forget {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(privacy::ProposeForget, view::privacy::confirm_forget).await
    }
}

/// Answers the button that confirms `/forget`, which was shown to this player.
pub async fn forget(context: &Context, player: UserId) -> Response {
    if player != context.caller.player {
        return Response::New(Problem::from(Refusal::NotYours).message(&context.locale_or_plain().await));
    }
    let forgotten = context.bot.casino.forget(&context.caller).await;
    context.respond(forgotten, |settings, ()| Response::Update(view::privacy::forgotten(&context.locale(settings))))
}
