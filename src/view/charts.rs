//! Notes on a user's chart file: what was filled in, and where the chart departs from `basic`.

use super::format::joined;
use super::{Locale, t};
use crate::analysis::{Difference, Row};
use crate::input::ChartFile;

/// The costliest differences get a line each, and some more are only named.
const WORST_SHOWN: usize = 5;
const OTHERS_NAMED: usize = 40;

/// The notes on the file, one line each.
pub fn notes(locale: &Locale, file: &ChartFile, differences: &[Difference]) -> Vec<String> {
    let mut notes = Vec::new();
    let names = |rows: &[Row]| joined(rows.iter().map(|&row| row_name(locale, row)), ", ");
    if !file.continued_rows.is_empty() {
        notes.push(t!(locale, "chart-filled", rows = names(&file.continued_rows)));
    }
    if !file.rows_by_total.is_empty() {
        notes.push(t!(locale, "chart-by-total", rows = names(&file.rows_by_total)));
    }
    if file.has_bare_double {
        notes.push(t!(locale, "chart-bare-double"));
    }
    if file.has_bare_surrender {
        notes.push(t!(locale, "chart-bare-surrender"));
    }
    notes.push(t!(locale, "chart-differences", count = differences.len()));
    for difference in differences.iter().take(WORST_SHOWN) {
        notes.push(t!(
            locale,
            "chart-difference",
            position = t!(locale, "versus", hand = row_name(locale, difference.row), up = difference.up.to_string()),
            cell = difference.cell.code(),
            basic = difference.basic.code(),
            cost = format!("{:.4}", difference.cost),
        ));
    }
    let others = differences.get(WORST_SHOWN..).unwrap_or_default();
    if !others.is_empty() {
        let cells =
            others.iter().take(OTHERS_NAMED).map(|other| format!("{}/{}", row_name(locale, other.row), other.up));
        let more = if others.len() > OTHERS_NAMED { ", …" } else { "" };
        notes.push(t!(locale, "chart-other-differences", cells = joined(cells, ", ") + more));
    }
    notes
}

/// As in `hard 16`.
pub(super) fn row_name(locale: &Locale, row: Row) -> String {
    match row {
        Row::Hard(points) => t!(locale, "row-hard", points = points),
        Row::Soft(points) => t!(locale, "total-soft", points = points),
        Row::Pair(value) => t!(locale, "row-pair", value = value.to_string()),
    }
}
