//! `/stats` and `/history`.

use super::declaration::{Command, command};
use super::shared_options::user_option;
use crate::casino::Member;
use crate::casino::records::{AskHistory, AskStats};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::store::Cursor;
use crate::view;

command! {
    Stats("command-stats", "command-stats-about") for Access::Anywhere {
        user: Option<Member> = user_option(),
    }
}

impl Command for Stats {
    async fn run(self, context: &Context) -> Response {
        context.reply(AskStats(self.user), view::records::stats).await
    }
}

command! {
    History("command-history", "command-history-about") for Access::Anywhere {
        user: Option<Member> = user_option(),
    }
}

impl Command for History {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        let request = AskHistory { player: self.user, cursor: Cursor::NEWEST };
        context.reply(request, view::records::history).await
    }
}
