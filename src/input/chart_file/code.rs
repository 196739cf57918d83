//! What is written in one cell of a chart: a move, and perhaps what to do where that one is not allowed.

use crate::rules::Move;

#[rustfmt::skip]
const MOVES: [(Move, &[&str]); 5] = [
    (Move::Hit, &["h", "hit", "히트"]),
    (Move::Stand, &["s", "st", "stand", "stay", "stick", "스탠드"]),
    (Move::Double, &["d", "db", "dd", "dbl", "double", "doubledown", "더블"]),
    (Move::Split, &["p", "sp", "spl", "split", "스플릿"]),
    (Move::Surrender, &["r", "u", "su", "sr", "sur", "surr", "surrender", "서렌더"]),
];
/// Words that may stand between a move and its fallback.
const JOINING_WORDS: [&str; 6] = ["or", "else", "otherwise", "if", "allowed", "possible"];

/// A cell as it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Code {
    Play {
        first: Move,
        fallback: Option<Move>,
    },
    /// In a section of pairs or of surrenders: do that.
    Yes,
    No,
    /// Split if the rules allow a double after it.
    YesOrNo,
}

impl Code {
    /// `None` if the text is not a move.
    pub fn read(written: &str) -> Option<Self> {
        let written = written.to_lowercase();
        let words = written.split(|letter: char| !letter.is_alphanumeric());
        let letters: String = words.filter(|word| !JOINING_WORDS.contains(word)).collect();
        match letters.as_str() {
            "y" | "yes" => return Some(Self::Yes),
            "n" | "no" => return Some(Self::No),
            "yn" => return Some(Self::YesOrNo),
            _ => {}
        }
        if let Some(first) = move_named(&letters) {
            return Some(Self::Play { first, fallback: None });
        }
        letters.char_indices().rev().find_map(|(at, _)| {
            let first = move_named(&letters[..at]).filter(|first| ![Move::Hit, Move::Stand].contains(first))?;
            Some(Self::Play { first, fallback: Some(move_named(&letters[at..])?) })
        })
    }
}

fn move_named(word: &str) -> Option<Move> {
    MOVES.into_iter().find(|(_, names)| names.contains(&word)).map(|(choice, _)| choice)
}
