//! `/contest`.

use super::declaration::{Command, command};
use super::options::option;
use super::shared_options::{SHORT_TEXT, rules_option};
use crate::casino::contests::{OpenContest, ROUNDS};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;

command! {
    Contest("command-contest", "command-contest-about") for Access::Server {
        rounds: Option<i64> = option!("option-rounds", "about-contest-rounds")
            .within(ROUNDS.start().unsigned_abs()..=ROUNDS.end().unsigned_abs()),
        rules: Option<String> = rules_option(),
        prize: Option<String> = option!("option-prize", "about-prize").max_length(SHORT_TEXT),
    }
}

impl Command for Contest {
    async fn run(self, context: &Context) -> Response {
        context.board(OpenContest { rounds: self.rounds, rules: self.rules, prize: self.prize }).await
    }
}
