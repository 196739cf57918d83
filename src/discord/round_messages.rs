//! Where a round is shown: in a new message, in the one that was pressed, or in its table's.

use jiff::{SignedDuration, Timestamp};

use super::bot::Bot;
use super::context::Context;
use super::delivery::body::Body;
use super::delivery::live_message::Version;
use super::delivery::live_messages::{Location, Rendering};
use super::delivery::responder::Responder;
use super::delivery::rest_error::RestError;
use crate::casino::tables::Leave;
use crate::casino::{Answer, Board, BoardChange, BoardReply, CalledOff, Caller};
use crate::store::{ChannelId, EventId, GuildId, MessageId, Settings, TableRecord};
use crate::view::{self, Message};

/// Discord allows few edits of a message that is an hour old, so a table then moves between two rounds.
const MOVE_AFTER: SignedDuration = SignedDuration::from_mins(45);

/// Answers an interaction with the round as it now stands.
pub async fn show(
    bot: &Bot,
    caller: &Caller,
    responder: &mut Responder,
    reply: &BoardReply,
    message: Message,
) -> Result<(), RestError> {
    let board = &reply.board;
    let shown = rendering(caller.guild, board, message.clone());
    let Some(table) = board.table() else {
        return match caller.message.filter(|_| reply.change != BoardChange::Opened) {
            Some(pressed) => bot.messages.answer_press(responder, shown, in_channel(caller.channel, pressed)).await,
            None => bot.messages.post(responder, shown).await,
        };
    };
    let latest_message = table.message.max(bot.messages.id(board.first_round()));
    match (reply.change, caller.message) {
        (BoardChange::Opened, _) => open_table(bot, caller, responder, table, shown).await,
        (BoardChange::Moved, _) => move_table(bot, responder, table, shown).await,
        // The table has moved, and this message has yet to lose its buttons.
        (_, Some(pressed)) if Some(pressed) < latest_message => {
            bot.messages.refresh(shown, location(table));
            responder.update(view::table_moved(table)).await
        }
        (_, Some(pressed)) => {
            let location = in_channel(caller.channel, pressed);
            bot.messages.answer_press(responder, shown.clone(), location).await?;
            let is_old = caller.now.duration_since(pressed.created_at()) > MOVE_AFTER;
            if is_old && matches!(board, Board::Lobby(_)) && bot.messages.locate(&shown, location).is_first_to_move_it()
            {
                let posted = bot.rest.post(table.channel, &Body::post(message.without_picture())).await?;
                settle_in(bot, table, posted).await;
            }
            Ok(())
        }
        // A command that is typed at a table gets a private answer, and the table's own message is updated too.
        (change, None) => {
            if change == BoardChange::Changed {
                bot.messages.refresh(shown, location(table));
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
    bot.messages.locate(&lobby, in_channel(table.channel, message));
    if let Err(error) = bot.casino.record_message(table, message, Timestamp::now()).await {
        bot.report(&error);
    }
    Ok(())
}

/// Posts the table in answer to a command, and plays on in that message.
async fn move_table(
    bot: &Bot,
    responder: &mut Responder,
    table: &TableRecord,
    shown: Rendering,
) -> Result<(), RestError> {
    responder.post(shown.version.message.clone()).await?;
    let posted = responder.posted_message().await?;
    // After a restart the earlier message is not known yet, and would keep its buttons.
    if let Some(earlier) = location(table) {
        bot.messages.locate(&shown, earlier);
    }
    let live = bot.messages.locate(&shown, in_channel(table.channel, posted));
    if live.id() == Some(posted) {
        live.add_token(responder.original_message(), responder.received);
    }
    settle_in(bot, table, posted).await;
    Ok(())
}

/// Stores a table's new message, and shows in it whatever has happened while it was posted.
async fn settle_in(bot: &Bot, table: &TableRecord, posted: MessageId) {
    match bot.casino.record_message(table, posted, Timestamp::now()).await {
        Ok(Answer { settings, outcome: Ok(board) }) => refresh_table(bot, &settings, &board),
        // The table has closed meanwhile, which its buttons will say.
        Ok(Answer { outcome: Err(_), .. }) => {}
        Err(error) => drop(bot.report(&error)),
    }
}

fn rendering(guild: GuildId, board: &Board, message: Message) -> Rendering {
    let version = Version { number: board.version(), is_over: board.is_over(), message };
    Rendering { guild, first_round: board.first_round(), version, once_moved: board.table().map(view::table_moved) }
}

fn location(table: &TableRecord) -> Option<Location> {
    Some(in_channel(table.channel, table.message?))
}

const fn in_channel(channel: ChannelId, message: MessageId) -> Location {
    Location { channel, message }
}
