//! `/help`.

use super::declaration::{Command, command};
use crate::casino::help::AskHelp;
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::view;

command! {
    Help("command-help", "command-help-about") for Access::Anywhere {}
}

impl Command for Help {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(AskHelp, view::help::help).await
    }
}
