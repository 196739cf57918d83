//! The modal behind the button "Bet…", alone and at a table.

use serenity::all::{CreateActionRow, CreateInputText, CreateModal, InputTextStyle};

use super::shared_options::SHORT_TEXT;
use crate::casino::BoardReply;
use crate::casino::play::{NextBet, PlayAgain};
use crate::casino::tables::SetBet;
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::discord::incoming::arrival::Form;
use crate::store::Settings;
use crate::view::{self, Action, Problem, t};

/// The id of the modal's text field.
const INPUT: &str = "bet";

/// Asks for a bet. The modal takes the button's id, which names the round, so the bot stores nothing while it is open.
pub async fn open_modal(context: &Context, button: Action) -> Response {
    let locale = context.locale_or_plain().await;
    let input = CreateInputText::new(InputTextStyle::Short, t!(locale, "box-bet"), INPUT);
    let input = input.placeholder(t!(locale, "box-bet-example")).max_length(SHORT_TEXT as u16);
    let modal = CreateModal::new(button.to_string(), t!(locale, "box-bet-title"));
    Response::Modal(modal.components(vec![CreateActionRow::InputText(input)]))
}

/// Makes the bet that was typed into the modal.
pub async fn submit(context: &Context, button: Action, form: &Form) -> Response {
    let typed = form.text(INPUT).unwrap_or_default();
    match button {
        Action::AskNextBet(round) => context.board(PlayAgain { round, bet: NextBet::Typed(typed) }).await,
        Action::AskTableBet(round) => {
            let confirm = |settings: &Settings, reply: &BoardReply| {
                view::bet_placed(&context.locale(settings), &reply.board, context.caller.player)
            };
            context.board_and_note(SetBet { round, typed }, confirm).await
        }
        _ => Response::New(Problem::Unreadable.message(&context.locale_or_plain().await)),
    }
}
