//! A chart's header, which says where the lines below it have their labels and their moves.

use super::ChartError;
use super::code::{is_move, letters};
use crate::analysis::Chart;
use crate::input::labels::up_card_named;
use crate::input::text;
use crate::rules::Value;

/// A line that names this many up cards is a header, even if some are missing.
const FEWEST_COLUMNS: usize = 7;
const UP_CARD_HEADINGS: [&str; 7] = ["dealer", "up", "upcard", "dealercard", "dealerup", "dealerupcard", "딜러"];
const MOVE_HEADINGS: [&str; 6] = ["action", "move", "play", "decision", "행동", "선택"];

/// The layout of the lines below a header.
pub(super) enum Header {
    /// A line holds a whole row of the chart.
    Grid {
        /// The column index and the value of each up card.
        ups: Vec<(usize, Value)>,
        width: usize,
    },
    /// A line holds one cell of the chart. Its other columns make up its row's label.
    OneCell { up_column: usize, move_column: usize },
}

/// A line below a header.
pub(super) struct ChartLine<'a> {
    pub label: String,
    /// What is written against each up card.
    pub moves: Vec<(Value, &'a str)>,
}

impl Header {
    /// `None` if these cells are not a header.
    pub fn read(cells: &[String]) -> Result<Option<Self>, ChartError> {
        let ups = up_cards(cells);
        if ups.len() >= FEWEST_COLUMNS {
            let is_missing = |up: &Value| ups.iter().all(|(_, named)| named != up);
            return match Chart::columns().find(is_missing) {
                Some(missing) => Err(ChartError::MissingColumn(missing)),
                None => Ok(Some(Self::Grid { ups, width: cells.len() })),
            };
        }
        let column = |headings: &[&str]| cells.iter().position(|cell| headings.contains(&letters(cell).as_str()));
        let has_room_for_a_label = cells.len() > 2;
        match (column(&UP_CARD_HEADINGS), column(&MOVE_HEADINGS)) {
            (Some(up_column), Some(move_column)) if has_room_for_a_label => {
                Ok(Some(Self::OneCell { up_column, move_column }))
            }
            _ => Ok(None),
        }
    }

    /// Splits a line's cells into its label and its moves.
    pub fn split<'a>(&self, cells: &'a [String]) -> Result<ChartLine<'a>, ChartError> {
        match *self {
            Self::Grid { ref ups, width } => Ok(split_row(cells, ups, width)),
            Self::OneCell { up_column, move_column } => split_one_cell(cells, up_column, move_column),
        }
    }
}

fn up_cards(cells: &[String]) -> Vec<(usize, Value)> {
    // In a header that numbers the cards up to 13, 11 is a jack and not an ace.
    let has_numbered_faces = cells.iter().any(|cell| cell == "13");
    let mut ups = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let up = if has_numbered_faces && cell == "11" { Some(Value::TEN) } else { up_card_named(cell) };
        if let Some(up) = up {
            ups.push((index, up));
        }
    }
    ups
}

fn split_row<'a>(cells: &'a [String], ups: &[(usize, Value)], header_width: usize) -> ChartLine<'a> {
    // A label such as A,7 may take a cell more than its heading, or have no heading. That moves the other cells along.
    let ends_in_a_move = cells.last().is_some_and(|last| is_move(last));
    let shift = if ends_in_a_move { cells.len().saturating_sub(header_width) } else { 0 };
    let columns: Vec<usize> = ups.iter().map(|(column, _)| column + shift).collect();
    let label = match columns.first() {
        Some(&first) if first > 0 => join_cells(cells, |index| index < first),
        _ => join_cells(cells, |index| !columns.contains(&index)),
    };
    let moves = ups.iter().map(|&(column, up)| (up, cell_at(cells, column + shift))).collect();
    ChartLine { label, moves }
}

fn split_one_cell(cells: &[String], up_column: usize, move_column: usize) -> Result<ChartLine<'_>, ChartError> {
    let label = join_cells(cells, |index| index != up_column && index != move_column);
    let up = cell_at(cells, up_column);
    let choice = cell_at(cells, move_column);
    match up_card_named(up) {
        Some(up) => Ok(ChartLine { label, moves: vec![(up, choice)] }),
        None if is_move(choice) => Err(ChartError::UnknownColumn(text::excerpt(up))),
        None => Ok(ChartLine { label, moves: Vec::new() }),
    }
}

fn cell_at(cells: &[String], index: usize) -> &str {
    cells.get(index).map_or("", String::as_str)
}

fn join_cells(cells: &[String], is_wanted: impl Fn(usize) -> bool) -> String {
    let indices = (0..cells.len()).filter(|&index| is_wanted(index));
    let wanted: Vec<&str> = indices.map(|index| cell_at(cells, index)).collect();
    wanted.join(" ")
}
