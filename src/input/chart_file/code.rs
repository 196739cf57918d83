//! What is written in one cell of a chart.

use crate::analysis::Cell;
use crate::rules::Move;

/// A cell as it is written. Unlike a `Cell`, it may not say what to do in every case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Code {
    Complete(Cell),
    /// A double that does not say what to do where doubling is not allowed.
    BareDouble,
    /// A surrender that does not say what to do where surrender is not allowed.
    BareSurrender,
    /// A pair that is played as its total is.
    NoSplit,
}

impl Code {
    /// `None` if the text is not a move.
    pub fn read(written: &str) -> Option<Self> {
        let word = letters(written).replace("otherwise", "").replace("else", "").replace("or", "");
        Some(match word.as_str() {
            "h" | "hit" | "히트" => Self::Complete(Cell::Hit),
            "s" | "st" | "stand" | "stay" | "스탠드" => Self::Complete(Cell::Stand),
            "p" | "sp" | "y" | "split" | "스플릿" => Self::Complete(Cell::Split),
            "dh" | "doublehit" => Self::Complete(Cell::DoubleOrHit),
            "ds" | "doublestand" => Self::Complete(Cell::DoubleOrStand),
            "rh" | "surrenderhit" => Self::Complete(Cell::SurrenderOrHit),
            "rs" | "surrenderstand" => Self::Complete(Cell::SurrenderOrStand),
            "rp" | "surrendersplit" => Self::Complete(Cell::SurrenderOrSplit),
            "d" | "db" | "dd" | "double" | "doubledown" | "더블" => Self::BareDouble,
            "r" | "su" | "sur" | "surrender" | "서렌더" => Self::BareSurrender,
            "n" => Self::NoSplit,
            _ => return None,
        })
    }

    /// Whether the code says to split or not to split, which makes sense only in a pair's row.
    pub fn is_for_pairs_only(self) -> bool {
        match self {
            Self::Complete(cell) => cell.second_choice() == Move::Split,
            Self::NoSplit => true,
            Self::BareDouble | Self::BareSurrender => false,
        }
    }
}

/// Whether the text is a move's code or name.
pub(super) fn is_move(written: &str) -> bool {
    Code::read(written).is_some()
}

/// The text in lower case, without spaces or punctuation.
pub(super) fn letters(written: &str) -> String {
    written.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
