//! `/table`.

use super::declaration::{Command, command};
use super::shared_options::{bet_option, rules_option};
use crate::casino::tables::OpenTable;
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;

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
