//! `/freeze`, `/break` and `/log`.

use super::declaration::{Command, command};
use super::options::option;
use crate::casino::Member;
use crate::casino::economy::MAX_REASON;
use crate::casino::moderation::{self, AskLog, MAX_BREAK_DAYS, ProposeBreak};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::store::Cursor;
use crate::view;

command! {
    Freeze("command-freeze", "command-freeze-about") for Access::Managers {
        user: Member = option!("option-user", "about-player"),
        reason: Option<String> = option!("option-reason", "about-reason").max_length(MAX_REASON),
        frozen: Option<bool> = option!("option-frozen", "about-frozen"),
    }
}

impl Command for Freeze {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        let request =
            moderation::Freeze { player: self.user, frozen: self.frozen.unwrap_or(true), reason: self.reason };
        context.reply(request, view::moderation::frozen).await
    }
}

command! {
    Break("command-break", "command-break-about") for Access::Anywhere {
        days: i64 = option!("option-days", "about-days").within(1..=MAX_BREAK_DAYS.unsigned_abs()),
    }
}

impl Command for Break {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(ProposeBreak(self.days), view::moderation::confirm_break).await
    }
}

command! {
    Log("command-log", "command-log-about") for Access::Managers {}
}

impl Command for Log {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(AskLog(Cursor::NEWEST), view::moderation::log).await
    }
}
