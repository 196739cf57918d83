//! `/help`.

use strum::VariantArray;

use super::declaration::{Command, command};
use crate::casino::help::AskHelp;
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::store::Settings;
use crate::view;
use crate::view::help::Topic;

command! {
    Help("command-help", "command-help-about") for Access::Anywhere {}
}

impl Command for Help {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(AskHelp, |locale, help| view::help::help(locale, help, Topic::Basics)).await
    }
}

/// Answers the menu with the page that was chosen.
pub async fn choose_topic(context: &Context) -> Response {
    let chosen = context.pressed.as_ref().and_then(|pressed| Topic::VARIANTS.get(*pressed.chosen.first()?));
    let topic = chosen.copied().unwrap_or_default();
    let show = |settings: &Settings, help| Response::Update(view::help::help(&context.locale(settings), &help, topic));
    context.ask(AskHelp, show).await.unwrap_or_else(|instead| *instead)
}
