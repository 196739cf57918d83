//! `/balance`, `/daily`, `/give` and `/adjust`.

use super::declaration::{Command, command};
use super::options::option;
use super::shared_options::{SHORT_TEXT, user_option};
use crate::casino::Member;
use crate::casino::economy::{self, MAX_REASON};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::view;

command! {
    Balance("command-balance", "command-balance-about") for Access::Anywhere {
        user: Option<Member> = user_option(),
    }
}

impl Command for Balance {
    async fn run(self, context: &Context) -> Response {
        context.reply(economy::AskBalance(self.user), view::economy::balance).await
    }
}

command! {
    Daily("command-daily", "command-daily-about") for Access::Anywhere {}
}

impl Command for Daily {
    async fn run(self, context: &Context) -> Response {
        context.reply(economy::ClaimDaily, view::economy::daily).await
    }
}

command! {
    Give("command-give", "command-give-about") for Access::Server {
        user: Member = option!("option-user", "about-player"),
        amount: String = option!("option-amount", "about-gift").max_length(SHORT_TEXT),
    }
}

impl Command for Give {
    async fn run(self, context: &Context) -> Response {
        context.reply(economy::Give { to: self.user, amount: self.amount }, view::economy::gift).await
    }
}

command! {
    Adjust("command-adjust", "command-adjust-about") for Access::Managers {
        user: Member = option!("option-user", "about-player"),
        amount: String = option!("option-amount", "about-adjustment").max_length(SHORT_TEXT),
        reason: Option<String> = option!("option-reason", "about-reason").max_length(MAX_REASON),
    }
}

impl Command for Adjust {
    async fn run(self, context: &Context) -> Response {
        let request = economy::Adjust { player: self.user, amount: self.amount, reason: self.reason };
        context.reply(request, view::economy::adjustment).await
    }
}
