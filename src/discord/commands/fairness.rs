//! `/verify`.

use super::declaration::{Command, command};
use super::options::option;
use super::shared_options::SHORT_TEXT;
use crate::casino::fairness::{AskFairness, MAX_SEED};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::view;

command! {
    Verify("command-verify", "command-verify-about") for Access::Anywhere {
        hand: Option<String> = option!("option-hand-id", "about-hand-id").max_length(SHORT_TEXT),
        seed: Option<String> = option!("option-seed", "about-seed").max_length(MAX_SEED),
    }
}

impl Command for Verify {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(AskFairness { hand: self.hand, seed: self.seed }, view::fairness::commitment_and_proof).await
    }
}
