//! `/table`.

use super::command::{Command, command};
use super::context::Context;
use super::responder::Response;
use super::shared_options::{bet_option, rules_option};
use crate::casino::tables::OpenTable;

command! {
    Table("command-table", "command-table-about") for Access::Server {
        bet: Option<String> = bet_option(),
        rules: Option<String> = rules_option(),
    }
}

impl Command for Table {
    async fn run(self, context: &Context) -> Response {
        context.board(OpenTable { bet: self.bet, rules: self.rules }).await
    }
}
