//! `/help`.

use strum::VariantArray;

use super::declaration::{Command, command};
use crate::casino::help::AskHelp;
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::store::Settings;
use crate::view::help::Topic;
use crate::view::{self, Message};

command! {
    Help("command-help", "command-help-about") for Access::Anywhere {}
}

impl Command for Help {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        answer(context, Topic::Basics, Response::New).await
    }
}

/// Answers the menu with the page that was chosen.
pub async fn choose_topic(context: &Context) -> Response {
    let chosen = context.pressed.as_ref().and_then(|pressed| Topic::VARIANTS.get(*pressed.chosen.first()?));
    answer(context, chosen.copied().unwrap_or_default(), Response::Update).await
}

async fn answer(context: &Context, topic: Topic, respond: fn(Message) -> Response) -> Response {
    let contact = context.bot.contact.as_deref();
    let show = |settings: &Settings, help| respond(view::help::help(&context.locale(settings), &help, topic, contact));
    context.ask(AskHelp, show).await.unwrap_or_else(|instead| *instead)
}
