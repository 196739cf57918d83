//! `/blackjack`, and a command for each move.

use super::declaration::{Command, command};
use super::options::option;
use super::shared_options::{bet_option, rules_option};
use crate::casino::BoardChange;
use crate::casino::play::{Deal, MakeMove};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::rules::Move;
use crate::view::{Message, t};

command! {
    Blackjack("command-blackjack", "command-blackjack-about") for Access::Anywhere {
        bet: Option<String> = bet_option(),
        rules: Option<String> = rules_option(),
        private: Option<bool> = option!("option-private", "about-private"),
    }
}

impl Command for Blackjack {
    fn is_private(&self) -> bool {
        self.private == Some(true)
    }

    async fn run(self, context: &Context) -> Response {
        let private = self.is_private();
        let names_terms = self.bet.is_some() || self.rules.is_some();
        let mut response = context.board(Deal { bet: self.bet, rules: self.rules, private }).await;
        // A hand that was open already may have been dealt in public.
        if let Response::Board(_, message, _) = &mut response {
            message.private |= private;
        }
        if names_terms { with_note_on_unused_terms(context, response).await } else { response }
    }
}

/// Tells a player who has typed a bet or rules that these went unused, if the answer shows a game that they were in.
pub async fn with_note_on_unused_terms(context: &Context, mut response: Response) -> Response {
    if let Response::Board(reply, _, note) = &mut response {
        let words = match reply.change {
            BoardChange::Unchanged => t!(context.locale_or_plain().await, "finish-first"),
            BoardChange::Moved => t!(context.locale_or_plain().await, "leave-first"),
            BoardChange::Opened | BoardChange::Changed => return response,
        };
        *note = Some(Box::new(Message::private(words)));
    }
    response
}

/// Declares a command that makes the move of the same name.
macro_rules! move_command {
    ($choice:ident($name_key:literal, $about_key:literal)) => {
        command! { $choice($name_key, $about_key) for Access::Anywhere {} }

        impl Command for $choice {
            async fn run(self, context: &Context) -> Response {
                context.board(MakeMove { choice: Move::$choice, step: None }).await
            }
        }
    };
}

move_command!(Hit("command-hit", "command-hit-about"));
move_command!(Stand("command-stand", "command-stand-about"));
move_command!(Double("command-double", "command-double-about"));
move_command!(Split("command-split", "command-split-about"));
move_command!(Surrender("command-surrender", "command-surrender-about"));

command! {
    Insurance("command-insurance", "command-insurance-about") for Access::Anywhere {
        take: Option<bool> = option!("option-take", "about-take"),
    }
}

impl Command for Insurance {
    async fn run(self, context: &Context) -> Response {
        let choice = if self.take == Some(false) { Move::Decline } else { Move::Insure };
        context.board(MakeMove { choice, step: None }).await
    }
}
