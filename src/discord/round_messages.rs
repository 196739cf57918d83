//! Where a round is shown: in a new message, in the one that was pressed, or in its table's.

use jiff::Timestamp;

use super::bot::Bot;
use super::context::Context;
use super::delivery::live_message::Version;
use super::delivery::live_messages::{Location, Rendering};
use super::delivery::responder::Responder;
use super::delivery::rest_error::RestError;
use crate::casino::tables::Leave;
use crate::casino::{Board, BoardChange, BoardReply, CalledOff, Caller};
use crate::store::{EventId, GuildId, Settings, TableRecord};
use crate::view::{self, Message};

/// Answers an interaction with the round as it now stands.
pub async fn show(
    bot: &Bot,
    caller: &Caller,
    responder: &mut Responder,
    reply: &BoardReply,
    message: Message,
) -> Result<(), RestError> {
    let board = &reply.board;
    if let Some(pressed) = caller.message
        && reply.change != BoardChange::Opened
    {
        let location = Location { channel: caller.channel, message: pressed };
        return bot.messages.answer_press(responder, rendering(caller.guild, board, message), location).await;
    }
    match board.table() {
        None => bot.messages.post(responder, rendering(caller.guild, board, message)).await,
        Some(table) if reply.change == BoardChange::Opened => {
            open_table(bot, caller, responder, table, rendering(caller.guild, board, message)).await
        }
        // A command that is typed at a table gets a private answer, and the table's own message is updated too.
        Some(table) => {
            if reply.change == BoardChange::Changed {
                bot.messages.refresh(rendering(caller.guild, board, message.clone()), location(table));
            }
            responder.post(Message { private: true, buttons: Vec::new(), ..message }).await
        }
    }
}

/// Updates a table's message after a change that did not come from its buttons, such as a timeout.
pub fn refresh_table(bot: &Bot, settings: &Settings, board: &Board) {
    if let Some(table) = board.table() {
        let message = view::board(table.language, settings, board);
        bot.messages.refresh(rendering(settings.guild, board, message), location(table));
    }
}

/// Tells the players of rounds that were called off. A solo hand's message is known only if it was used lately.
pub fn show_called_off(context: &Context, settings: &Settings, rounds: &[CalledOff]) {
    let bot = &context.bot;
    for round in rounds {
        let board = Board::CalledOff(round.clone());
        if round.table.is_some() {
            refresh_table(bot, settings, &board);
        } else if bot.messages.is_live(round.first_round) {
            let message = view::board(context.caller.language, settings, &board);
            bot.messages.refresh(rendering(settings.guild, &board, message), None);
        }
    }
}

async fn open_table(
    bot: &Bot,
    caller: &Caller,
    responder: &mut Responder,
    table: &TableRecord,
    lobby: Rendering,
) -> Result<(), RestError> {
    if let Err(error) = bot.messages.post(responder, lobby.clone()).await {
        // No one can see this lobby. The host leaves it, or its timer would deal a round with the host's bet.
        if error.is_final() {
            let host = Caller { event: EventId::internal(), message: None, ..caller.clone() };
            if let Err(error) = bot.casino.ask(&host, &Leave(table.round)).await {
                bot.report(&error);
            }
        }
        return Err(error);
    }
    let message = responder.posted_message().await?;
    bot.messages.locate(&lobby, Location { channel: table.channel, message });
    if let Err(error) = bot.casino.record_message(table, message, Timestamp::now()).await {
        bot.report(&error);
    }
    Ok(())
}

fn rendering(guild: GuildId, board: &Board, message: Message) -> Rendering {
    let version = Version { number: board.version(), is_over: board.is_over(), message };
    Rendering { guild, first_round: board.first_round(), version }
}

fn location(table: &TableRecord) -> Option<Location> {
    Some(Location { channel: table.channel, message: table.message? })
}
