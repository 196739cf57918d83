//! `/table`.

use super::declaration::{Command, command};
use super::play::with_note_on_unused_terms;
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
        let names_terms = self.bet.is_some() || self.rules.is_some();
        let response = context.board(OpenTable { bet: self.bet, rules: self.rules }).await;
        if names_terms { with_note_on_unused_terms(context, response).await } else { response }
    }
}
