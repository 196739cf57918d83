//! What a line is, by its shape: a title, a header, a label or a numbered row.

use super::ROUND;
use super::tokens::{Token, Tokens, census, has_word, lines};
use super::word::{Word, card_column};
use crate::analysis::text;

/// The shape of lines is looked at this far down. A long file's first lines show it.
pub(super) const NEAR_TOP: usize = 64;

/// A judge problem's sample comes with its output: the cards above, and that heading.
pub(super) fn split_answer(body: &str) -> (&str, Option<&str>) {
    let heads = |line: &str| ["output", "answer", "출력", "정답"].iter().any(|word| line.to_lowercase().contains(word));
    let found = lines(body).take(NEAR_TOP).skip(1).find(|&(_, line)| line.len() < 100 && heads(line) && is_title(line));
    found
        .filter(|&(start, _)| census(&body[start..]).cards <= 2)
        .map_or((body, None), |(start, line)| (&body[..start], Some(line.trim())))
}

pub(super) fn is_header(line: &str) -> bool {
    card_column(line.trim_matches(|c: char| c.is_ascii_whitespace() || "\",;|".contains(c))).is_some()
}

/// Prose or decoration above the cards.
pub(super) fn is_title(line: &str) -> bool {
    let whole = census(line);
    if let Some((label, rest)) = split_label(line) {
        let rest = census(rest);
        let enough = if card_column(text::bare(label)).is_some() { 1 } else { 2 };
        if rest.cards >= enough && rest.prose + rest.others == 0 {
            return false;
        }
    }
    let no_number = whole.cards == 0 && !line.contains(char::is_alphanumeric);
    !has_word(line) || whole.is_prose() || no_number && text::is_rule(line.trim_start_matches('#'))
}

/// `Game 2: 1 4 10` or `cards = 1 4 10`, as the label and the rest.
pub(super) fn split_label(line: &str) -> Option<(&str, &str)> {
    let mut tokens = Tokens::new(line);
    let mut last = None;
    for _ in 0..100 {
        match tokens.next() {
            Some(Token::Colon) => last = Some(tokens.at),
            Some(_) => {}
            None => break,
        }
    }
    let (label, rest) = (&line[..last? - 1], &line[last?..]);
    let found = census(label);
    (found.is_prose() || found.cards == 0 && found.others <= 1 || label.trim() == "a").then_some((label, rest))
}

/// `3. K`, `3) K` or `3: K`. Not `3. 4. 10.`, which is how NumPy prints numbers.
#[inline(always)]
pub(super) fn split_number(line: &str) -> Option<(&str, &str)> {
    let digits = line.bytes().take_while(|b| b.is_ascii_digit() | (*b == b' ')).take(12).count();
    let (number, rest) = line.split_at(digits);
    match rest.as_bytes() {
        [mark @ (b'.' | b')' | b':'), b' ' | b'\t', ..] if number.trim_start().parse::<u64>().is_ok() => {
            let next = rest[1..].split_whitespace().next()?;
            (*mark != b'.' || !next.ends_with('.')).then_some((number, &rest[1..]))
        }
        _ => None,
    }
}

/// What follows `number` in `1. Q 2. 7 3. J`, without the later numbers. There is at least one part.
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

#[inline(always)]
pub(super) fn without_bullet(line: &str) -> &str {
    if line.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return line;
    }
    let marks = ["- ", "+ ", "-# "];
    marks.iter().find_map(|mark| line.trim_start().strip_prefix(mark)).unwrap_or(line)
}

/// Rows of two numbers whose first counts up are a numbered table, not twice as many cards.
pub(super) fn is_numbered(body: &str) -> bool {
    let rows = lines(body).map(|(_, line)| line).filter(|line| has_word(line)).take(ROUND);
    let numbers = rows.map(|line| {
        let first = Tokens::new(line).next_word()?;
        let found = census(line);
        let two = found.cards + usize::from(!matches!(Word::of(first), Word::Card(_))) == 2;
        first.parse::<usize>().ok().filter(|_| two && split_number(line).is_none())
    });
    matches!(numbers.collect::<Option<Vec<_>>>().as_deref(), Some([0, 1, 2, 3] | [1, 2, 3, 4]))
}
