//! A round's message, whatever stage it is in.

use super::{contest, solo, table};
use crate::casino::{Board, CalledOff, Cause};
use crate::store::{Language, Settings, TableRecord};
use crate::view::{Locale, Message, Tone, t};

/// The board's message. A solo hand is in the reader's language, and a shared table in its host's, whoever presses.
pub fn board(readers_language: Language, settings: &Settings, board: &Board) -> Message {
    let language = board.table().map_or(readers_language, |table| table.language);
    let locale = &Locale::new(language, settings);
    let contest = board.table().and_then(|table| table.contest);
    match (board, contest) {
        (Board::Lobby(lobby), None) => table::lobby(locale, lobby),
        (Board::Lobby(lobby), Some(contest)) => contest::lobby(locale, lobby, contest),
        (Board::Round(round), _) => match (&round.table, contest) {
            (Some(table), Some(contest)) => contest::round(locale, round, table, contest),
            (Some(table), None) => table::round(locale, round, table),
            (None, _) => solo::solo_hand(locale, round),
        },
        (Board::Closed(closed), None) => table::closed(locale, closed),
        (Board::Closed(closed), Some(contest)) => contest::closed(locale, closed, contest),
        (Board::CalledOff(round), _) => called_off(locale, round),
    }
}

/// What is left in a table's message once the table has moved to a later one.
pub fn table_moved(table: &TableRecord) -> Message {
    Message { tone: Tone::Even, ..Message::public(t!(Locale::plain(table.language), "table-moved")) }
}

fn called_off(locale: &Locale, called_off: &CalledOff) -> Message {
    let id = called_off.round.to_string();
    let text = match called_off.cause {
        Cause::Damage => t!(locale, "called-off", id = id),
        Cause::Reset => t!(locale, "called-off-for-reset", id = id),
    };
    Message { tone: Tone::Even, ..Message::public(text) }
}
