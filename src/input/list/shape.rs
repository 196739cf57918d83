//! What a line is, by its shape: a title, a header, a label or a numbered row.

use super::headings::names_cards;
use super::tokens::{Token, Tokens, has_word, lines};
use super::word::Word;
use super::word_counts::count_words;
use crate::analysis::MIN_ROUND_CARDS;
use crate::input::text;

/// How many lines are searched for layout, such as gaps or an answer. A long file's first lines show its layout.
pub(super) const NEAR_TOP: usize = 64;
const ANSWER_WORDS: [&str; 4] = ["output", "answer", "출력", "정답"];
/// In bytes.
const LONGEST_ANSWER_HEADING: usize = 100;
/// In tokens.
const LONGEST_LABEL: usize = 100;
/// In bytes, with the spaces before it.
const LONGEST_LINE_NUMBER: usize = 12;
const BULLETS: [&str; 3] = ["- ", "+ ", "-# "];

/// A programming exercise's sample comes with its output. Returns the text above that, and the output's heading.
pub(super) fn split_answer(body: &str) -> (&str, Option<&str>) {
    let heading = lines(body).take(NEAR_TOP).skip(1).find(|(_, line)| heads_an_answer(line));
    match heading {
        // An answer is a number or two.
        Some((start, line)) if count_words(&body[start..]).cards <= 2 => (&body[..start], Some(line.trim())),
        _ => (body, None),
    }
}

fn heads_an_answer(line: &str) -> bool {
    line.len() < LONGEST_ANSWER_HEADING
        && ANSWER_WORDS.iter().any(|word| line.to_lowercase().contains(word))
        && is_title(line)
}

/// Whether the line only says that cards follow.
pub(super) fn is_header(line: &str) -> bool {
    names_cards(line.trim_matches(|c: char| c.is_ascii_whitespace() || "\",;|".contains(c)))
}

/// Whether the line is prose or decoration, and not cards.
pub(super) fn is_title(line: &str) -> bool {
    if is_label_with_cards(line) {
        return false;
    }
    let counts = count_words(line);
    let has_only_symbols = counts.cards == 0 && !line.contains(char::is_alphanumeric);
    let is_decoration = has_only_symbols && text::is_divider(line.trim_start_matches('#'));
    !has_word(line) || counts.is_prose() || is_decoration
}

/// `Game: 2` is a title, while `Game: 2 5` and `cards: 2` are cards.
fn is_label_with_cards(line: &str) -> bool {
    let Some((label, rest)) = split_label(line) else { return false };
    let counts = count_words(rest);
    let fewest_cards = if names_cards(text::trim_cell(label)) { 1 } else { 2 };
    counts.cards >= fewest_cards && counts.prose + counts.others == 0
}

/// `Game 2: 1 4 10` or `cards = 1 4 10`, as the label and the rest.
pub(super) fn split_label(line: &str) -> Option<(&str, &str)> {
    let mut tokens = Tokens::new(line);
    let mut last_colon = None;
    for _ in 0..LONGEST_LABEL {
        match tokens.next() {
            Some(Token::Colon) => last_colon = Some(tokens.at - 1),
            Some(_) => {}
            None => break,
        }
    }
    let colon = last_colon?;
    let label = &line[..colon];
    let counts = count_words(label);
    // As a variable's name, `a` is not an ace.
    let is_short_name = (counts.cards == 0 && counts.others <= 1) || label.trim() == "a";
    (counts.is_prose() || is_short_name).then_some((label, &line[colon + 1..]))
}

/// `3. K`, `3) K` or `3: K`, as the number and the rest.
#[inline(always)]
pub(super) fn split_number(line: &str) -> Option<(&str, &str)> {
    let leading_bytes = line.bytes().take(LONGEST_LINE_NUMBER);
    let length = leading_bytes.take_while(|byte| byte.is_ascii_digit() | (*byte == b' ')).count();
    let (number, marked) = line.split_at(length);
    let [mark @ (b'.' | b')' | b':'), b' ' | b'\t', ..] = marked.as_bytes() else { return None };
    number.trim_start().parse::<u64>().ok()?;
    let rest = &marked[1..];
    let next_word = rest.split_whitespace().next()?;
    // NumPy prints numbers as `3. 4. 10.`
    let is_from_numpy = *mark == b'.' && next_word.ends_with('.');
    if is_from_numpy { None } else { Some((number, rest)) }
}

/// Splits `rest` at the later numbers of a line such as `1. Q 2. 7 3. J`. There is at least one part.
pub(super) fn split_numbering<'a>(line: &str, number: &str, mut rest: &'a str) -> Vec<&'a str> {
    let mark = &line[number.len()..=number.len()];
    let mut parts = Vec::new();
    let mut next = number.trim().parse::<u64>().unwrap_or(0) + 1;
    while rest.contains(mark)
        && let Some((part, more)) = rest.split_once(&format!(" {next}{mark} "))
    {
        parts.push(part);
        rest = more;
        next += 1;
    }
    parts.push(rest);
    parts
}

/// The line without the mark of a Markdown list.
#[inline(always)]
pub(super) fn without_bullet(line: &str) -> &str {
    if line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return line;
    }
    BULLETS.iter().find_map(|bullet| line.trim_start().strip_prefix(bullet)).unwrap_or(line)
}

/// Whether the first rows are each a row number and one card, as in `1 K`. Row numbers must not be read as cards.
pub(super) fn is_numbered(body: &str) -> bool {
    let rows = lines(body).map(|(_, line)| line).filter(|line| has_word(line));
    let numbers: Option<Vec<usize>> = rows.take(MIN_ROUND_CARDS).map(number_before_one_card).collect();
    matches!(numbers.as_deref(), Some([0, 1, 2, 3] | [1, 2, 3, 4]))
}

/// The 3 in `3 K`. A number with a mark after it, as in `3. K`, is left to [`split_number`].
fn number_before_one_card(line: &str) -> Option<usize> {
    let first_word = Tokens::new(line).next_word()?;
    let number = first_word.parse().ok()?;
    let counts_as_a_card = matches!(Word::of(first_word), Word::Card(_));
    let cards_after_it = count_words(line).cards.checked_sub(usize::from(counts_as_a_card))?;
    (cards_after_it == 1 && split_number(line).is_none()).then_some(number)
}
