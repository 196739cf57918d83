//! `/stats`, `/history` and `/leaderboard`.

use strum::VariantArray;

use super::command::{Command, command};
use super::context::Context;
use super::options::{Choice, option};
use super::responder::Response;
use super::shared_options::user_option;
use crate::casino::Member;
use crate::casino::records::{AskHistory, AskLeaderboard, AskStats};
use crate::store::{Cursor, Ranking};
use crate::view::{self, Locale};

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

command! {
    Leaderboard("command-leaderboard", "command-leaderboard-about") for Access::Server {
        by: Option<Ranking> = option!("option-by", "about-by"),
    }
}

impl Command for Leaderboard {
    async fn run(self, context: &Context) -> Response {
        let request = AskLeaderboard { by: self.by.unwrap_or(Ranking::Balance), page: 0 };
        context.reply(request, view::records::leaderboard).await
    }
}

impl Choice for Ranking {
    fn all() -> Vec<Self> {
        Self::VARIANTS.into()
    }

    fn value(self) -> String {
        self.to_string()
    }

    fn label(self, locale: &Locale) -> String {
        view::records::ranking_name(locale, self)
    }
}
