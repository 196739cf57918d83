//! Index plays as people type them: `insure at 3, stand 16 v 10 at 0, hit 12 v 4 below 0`.

use super::labels::{Kind, Label, Numbering, up_card_named};
use super::{CountingError, text};
use crate::analysis::{IndexPlay, Indices, MAX_TRUE_COUNT, Row, Tags, When};
use crate::rules::Move;

/// Don Schlesinger's Illustrious 18, for Hi-Lo.
const I18: &str = "insure at 3, stand 16 v 10 at 0, 15 v 10 at 4, 16 v 9 at 5, 12 v 2 at 3, 12 v 3 at 2, \
    double 11 v a at 1, 10 v 10 at 4, 10 v a at 4, 9 v 2 at 1, 9 v 7 at 3, split tt v 5 at 5, tt v 6 at 4, \
    hit 12 v 4 below 0, 12 v 5 below -2, 12 v 6 below -1, 13 v 2 below -1, 13 v 3 below -2";
const NAMES_OF_I18: [&str; 3] = ["i18", "illustrious18", "일러스트리어스18"];

#[rustfmt::skip]
const MOVES: [(Move, &[&str]); 6] = [
    (Move::Hit, &["hit", "히트"]),
    (Move::Stand, &["stand", "스탠드"]),
    (Move::Double, &["double", "더블"]),
    (Move::Split, &["split", "스플릿"]),
    (Move::Surrender, &["surrender", "서렌더"]),
    (Move::Insure, &["insure", "insurance", "보험", "인슈어런스"]),
];
/// Other ways to write the small words of a play.
#[rustfmt::skip]
const SPELLINGS: [(&str, &[&str]); 3] = [
    (" v ", &["versus", "against", "vs.", "vs", "대", "v"]),
    (" at ", &["from", ">=", "≥", "@", "이상"]),
    (" below ", &["under", "<", "미만"]),
];

/// Reads a list of plays for a count with these tags. A later play replaces an earlier one that it overlaps.
pub(super) fn read(typed: &str, tags: Tags) -> Result<Indices, CountingError> {
    let mut indices = Indices::default();
    add_list(&mut indices, &text::normalise(typed).to_lowercase(), tags)?;
    Ok(indices)
}

fn add_list(indices: &mut Indices, list: &str, tags: Tags) -> Result<(), CountingError> {
    let mut last_move = None;
    let mut item = String::new();
    for part in list.split([',', ';', '\n']).filter(|part| !part.trim().is_empty()) {
        item = format!("{item} {part}");
        if NAMES_OF_I18.contains(&item.replace([' ', '-'], "").as_str()) {
            if tags != Tags::HI_LO {
                return Err(CountingError::I18NeedsHiLo);
            }
            add_list(indices, I18, tags)?;
        } else {
            let spelled = with_usual_spelling(&item);
            let words: Vec<&str> = spelled.split_whitespace().collect();
            let (choice, rest) = move_and_rest(&words, last_move).ok_or_else(|| bad_play(&item))?;
            match rest.iter().position(|&word| word == "v") {
                None if choice == Move::Insure => {
                    indices.insure_from = Some(insurance(rest).ok_or_else(|| bad_play(&item))?)
                }
                // The comma was inside a hand, as in `10,10`.
                None if rest.len() == 1 => continue,
                None => return Err(bad_play(&item)),
                Some(at) => {
                    add_plays(indices, plays(choice, &rest[..at], &rest[at + 1..]).ok_or_else(|| bad_play(&item))?)?
                }
            }
            last_move = Some(choice).filter(|&choice| choice != Move::Insure);
        }
        item.clear();
    }
    if item.is_empty() { Ok(()) } else { Err(bad_play(&item)) }
}

fn bad_play(item: &str) -> CountingError {
    CountingError::BadPlay(text::excerpt(item.trim()))
}

fn with_usual_spelling(item: &str) -> String {
    let mut item = item.replace(':', " ").replace("double down", "double");
    for (usual, spellings) in SPELLINGS {
        for spelling in spellings {
            item = item.replace(spelling, usual);
        }
    }
    item
}

/// A play that names no move has the move of the play before it.
fn move_and_rest<'a>(words: &'a [&'a str], last_move: Option<Move>) -> Option<(Move, &'a [&'a str])> {
    let (first, rest) = words.split_first()?;
    match MOVES.iter().find(|(_, names)| names.contains(first)) {
        Some(&(choice, _)) => Some((choice, rest)),
        None => Some((last_move?, words)),
    }
}

fn insurance(words: &[&str]) -> Option<i16> {
    match when(words)? {
        When::AtOrAbove(index) => Some(index),
        When::Below(_) => None,
    }
}

/// `3`, `at 3` or `below 3`. Korean puts the word after the number.
fn when(words: &[&str]) -> Option<When> {
    let index = |word: &str| {
        word.trim_end_matches('+').parse().ok().filter(|index: &i16| (-MAX_TRUE_COUNT..=MAX_TRUE_COUNT).contains(index))
    };
    match *words {
        ["below", number] | [number, "below"] => index(number).map(When::Below),
        ["at", number] | [number, "at"] | [number] => index(number).map(When::AtOrAbove),
        _ => None,
    }
}

/// One play for each row that the hand names.
fn plays(choice: Move, hand: &[&str], after_hand: &[&str]) -> Option<Vec<IndexPlay>> {
    let (up, rest) = after_hand.split_first()?;
    let up = up_card_named(up)?;
    let when = when(rest)?;
    let kind = if choice == Move::Split { Kind::Pair } else { Kind::Hard };
    let rows = Label::read(&hand.join(" "), kind).rows(Numbering::default())?;
    let can_be_made = |row: &Row| match choice {
        Move::Split => matches!(row, Row::Pair(_)),
        // No one stands on these, so the move was left out.
        Move::Stand => !matches!(row, Row::Hard(..=11)),
        _ => choice != Move::Insure,
    };
    let is_sound = !rows.is_empty() && rows.iter().all(can_be_made);
    is_sound.then(|| rows.into_iter().map(|row| IndexPlay { choice, row, up, when }).collect())
}

fn add_plays(indices: &mut Indices, plays: Vec<IndexPlay>) -> Result<(), CountingError> {
    for play in plays {
        // Tables list a hit with the index below which it is made.
        if play.choice == Move::Hit && matches!(play.when, When::AtOrAbove(_)) {
            return Err(CountingError::HitAtIndex(play.to_string().replace(" at ", " below ")));
        }
        indices.plays.retain(|earlier| !earlier.overlaps(&play));
        indices.plays.push(play);
    }
    if indices.plays.len() > Indices::MAX_PLAYS { Err(CountingError::TooManyPlays) } else { Ok(()) }
}
