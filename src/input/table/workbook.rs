//! An `.xlsx` workbook as CSV.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, Xlsx};
use zip::ZipArchive;

use super::TableError;
use super::unpacked::{UNPACKED_FACTOR, Unpacked, number_as_text, set_cell};

/// Whether the file is a zip archive, as a workbook is.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Every sheet in turn. Each after the first is headed by its name, which may say what it holds.
pub(super) fn to_csv(bytes: &[u8], limit: usize) -> Result<String, TableError> {
    require_small_enough(bytes, limit)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| TableError::BadWorkbook)?;
    let mut unpacked = Unpacked::new(limit);
    for name in workbook.sheet_names() {
        // A sheet that is a picture has no cells.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut row = if unpacked.csv.is_empty() { Vec::new() } else { vec![name] };
        let mut row_number = None;
        while let Some(cell) = cells.next_cell().map_err(|_| TableError::BadWorkbook)? {
            let text = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::Float(number) => number_as_text(*number),
                other => Data::from(other.clone()).to_string(),
            };
            let (number, column) = cell.get_position();
            if row_number.replace(number) != Some(number) && !row.is_empty() {
                unpacked.add_row(&std::mem::take(&mut row))?;
            }
            set_cell(&mut row, column as usize, text)?;
        }
        if row_number.is_some() {
            unpacked.add_row(&row)?;
        }
    }
    Ok(unpacked.csv)
}

/// Unpacks every part without keeping it, as the sizes that an archive declares may be false.
fn require_small_enough(bytes: &[u8], limit: usize) -> Result<(), TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| TableError::BadWorkbook)?;
    let mut room = (limit * UNPACKED_FACTOR) as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| TableError::BadWorkbook)?;
        // Only sheets are read a cell at a time. Any other part takes several times its size in memory.
        let weight = if part.name_raw().starts_with(b"xl/worksheets/") { 1 } else { 2 };
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|_| TableError::BadWorkbook)?;
        room = room.checked_sub(weight * size).ok_or(TableError::TooLargeUnpacked)?;
    }
    Ok(())
}
