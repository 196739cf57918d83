//! `/forget`, and the button that confirms it.

use super::command::{Command, command};
use super::context::Context;
use super::responder::Response;
use crate::casino::privacy;
use crate::store::UserId;
use crate::view;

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

/// Answers the button that confirms `/forget`. It reports success only once the player's last row is gone.
pub(super) async fn forget(context: &Context, player: UserId) -> Response {
    let locale = match context.ask(privacy::Forget(player), |settings, ()| context.locale(settings)).await {
        Ok(locale) => locale,
        Err(instead) => return *instead,
    };
    match context.bot.casino.finish_erasure(player).await {
        Ok(()) => Response::Update(view::privacy::forgotten(&locale)),
        Err(error) => {
            context.bot.report(&error);
            Response::Update(view::privacy::partly_forgotten(&locale))
        }
    }
}
