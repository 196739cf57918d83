//! `/drill` and `/challenge`.

use super::declaration::{Command, command};
use crate::casino::practice::{StartChallenge, StartDrill};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::view;

command! {
    Drill("command-drill", "command-drill-about") for Access::Anywhere {}
}

impl Command for Drill {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(StartDrill, view::practice::lesson).await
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
