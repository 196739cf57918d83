//! A round's message, whatever stage it is in.

use super::{solo, table};
use crate::casino::{Board, CalledOff, Cause};
use crate::store::{Language, Settings};
use crate::view::{Locale, Message, Tone, t};

/// The board's message. A solo hand is in the reader's language, and a shared table in its host's, whoever presses.
pub fn board(readers_language: Language, settings: &Settings, board: &Board) -> Message {
    let language = board.table().map_or(readers_language, |table| table.language);
    let locale = &Locale::new(language, settings);
    match board {
        Board::Lobby(lobby) => table::lobby(locale, lobby),
        Board::Round(round) => match &round.table {
            Some(table) => table::round(locale, round, table),
            None => solo::solo_hand(locale, round),
        },
        Board::Closed(closed) => table::closed(locale, closed),
        Board::CalledOff(round) => called_off(locale, round),
    }
}

fn called_off(locale: &Locale, called_off: &CalledOff) -> Message {
    let id = called_off.round.to_string();
    let text = match called_off.cause {
        Cause::Damage => t!(locale, "called-off", id = id),
        Cause::Reset => t!(locale, "called-off-for-reset", id = id),
    };
    Message { tone: Tone::Even, ..Message::public(text) }
}
