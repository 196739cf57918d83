//! A round's message, whatever stage it is in.

use super::{Locale, Message, play, tables};
use crate::casino::Board;
use crate::store::{Language, Settings};

/// A solo hand speaks the reader's language. A shared table speaks its host's, whoever presses.
pub fn board(readers: Language, settings: &Settings, board: &Board) -> Message {
    let language = board.table().map_or(readers, |table| table.language);
    let locale = &Locale::new(language, settings);
    match board {
        Board::Lobby(lobby) => tables::lobby(locale, lobby),
        Board::Round(round) => match &round.table {
            Some(table) => tables::round(locale, round, table),
            None => play::solo_hand(locale, round),
        },
        Board::Closed(closed) => tables::closed(locale, closed),
    }
}
