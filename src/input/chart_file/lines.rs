//! Finding the lines of a chart that hold moves, under one header or several.

use super::ChartError;
use super::code::Code;
use crate::analysis::Chart;
use crate::input::labels::{Kind, Label, Numbering, up_card_named};
use crate::input::table::{Record, Rows};
use crate::input::text;
use crate::rules::{Move, Value};

/// A line that names this many up cards is meant as a header, and one with this many moves as a row.
const MOST_OF_A_ROW: usize = 7;
/// Above the first header, a line with more words than this is a title, and not a section's heading.
const HEADING_WORDS: usize = 4;
/// A line with one of these phrases states the rules, so its "soft" or "split" does not name a section.
const RULE_PHRASES: [&str; 4] = ["soft 17", "soft17", "소프트 17", "after split"];
const UP_CARD_HEADINGS: [&str; 4] = ["dealer", "upcard", "up card", "딜러"];
const MOVE_HEADINGS: [&str; 7] = ["action", "move", "decision", "strategy", "recommend", "행동", "선택"];

/// A line that holds moves.
pub(super) struct ChartLine {
    pub label: String,
    /// The kind of hand that the last heading named, and whether that heading began a section of surrenders.
    pub section: Kind,
    pub is_surrender: bool,
    /// What is written against each up card.
    pub moves: Vec<(Value, String)>,
}

/// The layout of the lines below a header.
enum Header {
    /// A line holds a whole row of the chart. Each up card has its column.
    Grid { ups: Vec<(usize, Value)>, width: usize },
    /// A line holds one cell of the chart.
    OneCell { up_column: usize, move_column: usize, names: Record },
}

/// Every line that holds a move. `None` if the rows have no header.
pub(super) fn read(rows: Rows<'_>) -> Result<Option<Vec<ChartLine>>, ChartError> {
    let mut lines = Vec::new();
    let mut header = None;
    let mut lacking = ChartError::NoHeader;
    let mut section = Kind::Hard;
    let mut is_surrender = false;
    for row in rows {
        let row = row?;
        let ups = up_cards(&row);
        let is_named = |up: &Value| ups.iter().any(|(_, named)| named == up);
        let missing = Chart::columns().find(|up| !is_named(up));
        match missing {
            None => header = Some(Header::Grid { ups, width: row.filled() }),
            Some(missing) if Value::all().filter(is_named).count() >= MOST_OF_A_ROW => {
                (header, lacking) = (None, ChartError::MissingColumn(missing))
            }
            Some(_) if let Some(found) = one_cell_header(&row) => header = Some(found),
            Some(_) => match header.as_ref().map(|header| header.split(&row)).transpose()? {
                // A key to the codes has a code for its label.
                Some((label, moves)) if is_meant_as_a_row(&label, &moves, is_surrender) && !is_move(&label) => {
                    let is_surrender = is_surrender || marks_only_surrenders(&moves);
                    lines.push(ChartLine { label, section, is_surrender, moves });
                    continue;
                }
                None if row.cells().filter(|cell| is_move(cell)).count() >= MOST_OF_A_ROW => return Err(lacking),
                _ => {}
            },
        }

        let heading = row.cells().collect::<Vec<_>>().join(" ").to_lowercase();
        let is_title = header.is_none() && heading.split_whitespace().count() > HEADING_WORDS;
        if is_title || RULE_PHRASES.iter().any(|phrase| heading.contains(phrase)) {
            continue;
        }
        if let Some(kind) = Kind::named_in(&heading) {
            (section, is_surrender) = (kind, false);
        } else if names_surrender(&heading) && !lines.is_empty() {
            (section, is_surrender) = (Kind::Hard, true);
        }
    }
    // A sentence about the dealer and the moves may look like a header, but has no rows below it.
    let has_chart = matches!(header, Some(Header::Grid { .. })) || !lines.is_empty();
    Ok(has_chart.then_some(lines))
}

/// Whether a line has moves, or has a hand and anything else. Such a line is read or refused, and never skipped.
fn is_meant_as_a_row(label: &str, moves: &[(Value, String)], is_surrender: bool) -> bool {
    let names_a_hand = || Label::read(label, Kind::Hard).rows(Numbering::default()).is_some();
    let is_surrender_in_words = is_surrender && label.starts_with(|letter: char| letter.is_ascii_digit());
    is_surrender_in_words || moves.iter().any(|(_, cell)| is_move(cell) || (!cell.is_empty() && names_a_hand()))
}

/// Such a line needs no heading to show that it is laid over the others.
fn marks_only_surrenders(moves: &[(Value, String)]) -> bool {
    let surrenders = |cell: &str| matches!(Code::read(cell), Some(Code::Play { first: Move::Surrender, .. }));
    moves.iter().any(|(_, cell)| cell.is_empty()) && moves.iter().all(|(_, cell)| cell.is_empty() || surrenders(cell))
}

/// Whether a heading or a label is about surrendering.
pub(super) fn names_surrender(text: &str) -> bool {
    ["surrender", "서렌더"].iter().any(|word| text.to_lowercase().contains(word))
}

fn is_move(written: &str) -> bool {
    Code::read(written).is_some()
}

/// Each heading that is an up card, perhaps after a word, as in `dealer_7`.
fn up_cards(row: &Record) -> Vec<(usize, Value)> {
    // In a header that numbers the cards up to 13, 11 is a jack and not an ace.
    let has_numbered_faces = row.cells().any(|cell| cell == "13");
    let up_card = |cell: &str| match cell.rsplit([' ', '_']).next()? {
        "11" if has_numbered_faces => Some(Value::TEN),
        name => up_card_named(name),
    };
    row.cells().enumerate().filter_map(|(column, cell)| Some((column, up_card(cell)?))).collect()
}

fn one_cell_header(row: &Record) -> Option<Header> {
    let column = |parts: &[&str], whole: &str| {
        row.cells()
            .map(str::to_lowercase)
            .position(|name| name == whole || parts.iter().any(|part| name.contains(part)))
    };
    let up_column = column(&UP_CARD_HEADINGS, "up")?;
    let move_column = column(&MOVE_HEADINGS, "play").filter(|&column| column != up_column)?;
    (row.filled() > 2).then(|| Header::OneCell { up_column, move_column, names: row.clone() })
}

impl Header {
    /// A line's label, and what it has against each up card.
    fn split(&self, row: &Record) -> Result<(String, Vec<(Value, String)>), ChartError> {
        let mut label = Vec::new();
        let mut moves = Vec::new();
        match self {
            Self::Grid { ups, width } => {
                // A label such as A,7 may take a cell more than its heading, or have none. That moves the rest along.
                let ends_in_a_move = row.cells().last().is_some_and(is_move);
                let shift = if ends_in_a_move { row.filled().saturating_sub(*width) } else { 0 };
                let is_a_move_column = |column: usize| ups.iter().any(|(named, _)| named + shift == column);
                let is_label = |&(column, cell): &(usize, &str)| {
                    let is_in_front = column < ups[0].0 + shift || ups[0].0 + shift == 0;
                    !is_a_move_column(column) && (is_in_front || Kind::named_in(cell).is_some())
                };
                label.extend(row.cells().enumerate().filter(is_label).map(|(_, cell)| cell));
                // A move too many is no part of the label.
                if shift > 0 && is_move(row.cell(ups[0].0 + shift - 1)) {
                    return Err(ChartError::UnknownRow(text::excerpt(&label.join(" "))));
                }
                moves.extend(ups.iter().map(|&(column, up)| (up, row.cell(column + shift).into())));
            }
            Self::OneCell { up_column, move_column, names } => {
                for (column, cell) in row.cells().enumerate().filter(|(at, _)| at != up_column && at != move_column) {
                    // A column such as `is_soft` says yes or no to its heading.
                    let is_flag = Kind::named_in(names.cell(column)).is_some();
                    match cell.to_lowercase().as_str() {
                        "true" | "yes" | "1" if is_flag => label.push(names.cell(column)),
                        "false" | "no" | "0" if is_flag => {}
                        "na" | "nan" | "null" | "none" => {}
                        _ => label.push(cell),
                    }
                }
                let (up, choice) = (row.cell(*up_column), row.cell(*move_column));
                match up_card_named(up) {
                    Some(up) => moves.push((up, choice.into())),
                    None if is_move(choice) => return Err(ChartError::UnknownColumn(text::excerpt(up))),
                    None => {}
                }
            }
        }
        Ok((label.join(" "), moves))
    }
}
