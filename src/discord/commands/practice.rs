//! `/drill` and `/challenge`.

use super::declaration::{Command, command};
use super::shared_options::rules_option;
use crate::casino::practice::{StartChallenge, StartDrill};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::view;

command! {
    Drill("command-drill", "command-drill-about") for Access::Anywhere {
        rules: Option<String> = rules_option(),
    }
}

impl Command for Drill {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(StartDrill(self.rules), view::practice::lesson).await
    }
}

command! {
    Challenge("command-challenge", "command-challenge-about") for Access::Anywhere {}
}

impl Command for Challenge {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(StartChallenge, view::practice::lesson).await
    }
}
