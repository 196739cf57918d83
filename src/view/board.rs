//! A round's message, whatever stage it is in.

use super::{Locale, Message, Tone, play, t, tables};
use crate::casino::{Board, CalledOff, Cause};
use crate::store::{Language, Settings};

/// The board's message. A solo hand is in the reader's language, and a shared table in its host's, whoever presses.
pub fn board(readers_language: Language, settings: &Settings, board: &Board) -> Message {
    let language = board.table().map_or(readers_language, |table| table.language);
    let locale = &Locale::new(language, settings);
    match board {
        Board::Lobby(lobby) => tables::lobby(locale, lobby),
        Board::Round(round) => match &round.table {
            Some(table) => tables::round(locale, round, table),
            None => play::solo_hand(locale, round),
        },
        Board::Closed(closed) => tables::closed(locale, closed),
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
