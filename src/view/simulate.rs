//! A strategy's results over card lists.

use std::fmt::Display;

use super::format::{grouped, joined, quote};
use super::limits::length;
use super::picture::{Curve, Plot};
use super::{Download, Field, File, Locale, Message, Tone, explanation, rounds_csv, t};
use crate::analysis::{ListResult, Note, PlayedList, PlayedLists, PlayedRound};
use crate::rules::{Bet, Rules};

/// The most rounds that the message itself shows, and the most characters that they may take.
const SHOWN_ROUNDS: usize = 20;
const TRACE_LENGTH: usize = 2_400;
/// Up to this many rounds are explained without being asked for.
const EXPLAINED_UNASKED: usize = 5;
/// The most characters that an explanation may take.
const EXPLANATION_LENGTH: usize = 3_200;
/// Fewer rounds than this make no plot worth seeing, and are too few to compare strategies by.
pub const FEWEST_TO_COMPARE: usize = 10;
/// With more lists than this, each gets only one line.
const LISTS_IN_FULL: usize = 8;

/// The answer to `/simulate` with card lists. The attached CSV is cut to `upload_limit` bytes.
pub fn lists(locale: &Locale, all: &PlayedLists, explain: Option<bool>, upload_limit: usize) -> Message {
    let rounds = all.round_count();
    let is_explained = explain.unwrap_or(rounds <= EXPLAINED_UNASKED);
    let (mut message, shown_rounds) = match &all.lists[..] {
        [only] => one_list(locale, all, only, is_explained),
        several => (several_lists(locale, several), 0),
    };
    if is_explained {
        message.text = format!("{}\n{}", message.text, explained(locale, all));
    }

    if rounds > shown_rounds {
        let csv = rounds_csv::write(all, upload_limit);
        let about_csv = if csv.rounds < rounds {
            t!(locale, "list-csv-cut", kept = grouped(csv.rounds), all = grouped(rounds))
        } else {
            t!(locale, "list-csv")
        };
        let file = File { name: "rounds.csv", alt: t!(locale, "list-csv-alt"), bytes: csv.bytes.into() };
        let text_without_it = format!("{}\n{}", message.text, t!(locale, "list-without-csv"));
        message.text = format!("{}\n{about_csv}", message.text);
        message.file = Some(Download { file, text_without_it });
    }
    if rounds >= FEWEST_TO_COMPARE {
        message.fields.extend(comparison(locale, all));
        message.picture =
            Some(File { name: "money.png", alt: t!(locale, "list-alt"), bytes: plot(locale, all).png(locale).into() });
    }
    message.footer = Some(terms_line(locale, &all.terms.rules(), all.terms.name(), all.terms.bet()));
    message
}

/// The message for a single list, and how many rounds it shows.
fn one_list(locale: &Locale, all: &PlayedLists, only: &PlayedList, is_explained: bool) -> (Message, usize) {
    let result = &only.result;
    let mut trace = Vec::new();
    let mut trace_length = 0;
    for (played, number) in all.rounds(only).zip(1..=SHOWN_ROUNDS) {
        let line = trace_line(locale, number, &played);
        trace_length += length(&line) + 1;
        if trace_length >= TRACE_LENGTH {
            break;
        }
        trace.push(line);
    }
    let mut lines = vec![t!(locale, "list-money", money = locale.chips(result.money())), summary(locale, only)];
    if !trace.is_empty() && !is_explained {
        lines.push(format!("```\n{}\n```", trace.join("\n")));
    }
    (Message { tone: Tone::of(result.money()), ..Message::public(lines.join("\n")) }, trace.len())
}

/// The other strategies' money on a single list.
fn comparison(locale: &Locale, all: &PlayedLists) -> Option<Field> {
    let line =
        |((name, result), swatch): (&(String, &ListResult), char)| format!("{swatch} {name} {}", final_money(result));
    let mut text = joined(plotted(all).iter().zip(Plot::SWATCHES).map(line), " · ");
    if all.rivals.iter().any(|rival| rival.result.is_none()) {
        text = format!("{text}\n{}", t!(locale, "list-without-best"));
    }
    (!all.rivals.is_empty()).then(|| Field { name: t!(locale, "list-rivals"), text })
}

/// As many rounds as fit, card by card.
fn explained(locale: &Locale, all: &PlayedLists) -> String {
    let mut text = String::new();
    for (played, number) in all.lists.iter().zip(1_usize..) {
        if all.lists.len() > 1 {
            text += &format!("\n**{}**", t!(locale, "list-name", number = number));
        }
        for round in explanation::rounds(locale, played, &all.terms) {
            if length(&text) + length(&round) > EXPLANATION_LENGTH {
                return format!("{text}\n{}", t!(locale, "explain-cut"));
            }
            text += &format!("\n{round}\n");
        }
    }
    text
}

fn several_lists(locale: &Locale, lists: &[PlayedList]) -> Message {
    let mut lines = Vec::new();
    let mut fields = Vec::new();
    for (played, number) in lists.iter().zip(1_usize..) {
        let result = &played.result;
        let money = locale.chips(result.money());
        let cards = grouped(result.cards);
        lines.push(t!(
            locale,
            "list-numbered",
            number = number,
            money = money,
            cards = cards,
            rounds = grouped(result.rounds())
        ));
        if lists.len() <= LISTS_IN_FULL {
            fields.push(Field { name: t!(locale, "list-name", number = number), text: summary(locale, played) });
        }
    }
    if lists.len() > LISTS_IN_FULL {
        let notes = lists.iter().flat_map(|played| &played.list.notes);
        lines.extend(notes.take(LISTS_IN_FULL).map(|noted| note(locale, noted)));
    }
    Message { fields, ..Message::public(lines.join("\n")) }
}

fn summary(locale: &Locale, played: &PlayedList) -> String {
    let PlayedList { list, result } = played;
    let record = result.wins_and_losses();
    let (low, high) = result.range();
    let mut lines = vec![t!(
        locale,
        "list-summary",
        cards = grouped(result.cards),
        rounds = grouped(result.rounds()),
        wins = grouped(record.wins),
        blackjacks = grouped(result.blackjacks),
        losses = grouped(record.losses),
        pushes = grouped(record.pushes),
        high = grouped(high),
        low = grouped(low),
    )];
    lines.extend(void_round(locale, played));
    lines.extend(list.notes.iter().map(|noted| note(locale, noted)));
    lines.join("\n")
}

/// The rules, the strategy and the bet that an answer rests on.
pub fn terms_line(locale: &Locale, rules: &Rules, strategy: impl Display, bet: Bet) -> String {
    t!(locale, "terms", rules = rules.to_string(), strategy = strategy.to_string(), bet = grouped(bet.get()))
}

/// Names the last round, if the cards ran out in it.
pub fn void_round(locale: &Locale, PlayedList { list, result }: &PlayedList) -> Option<String> {
    if result.unused == 0 {
        return None;
    }
    let left = &list.cards[result.cards - result.unused..];
    Some(t!(locale, "list-void", round = grouped(result.rounds() + 1), cards = joined(left, " ")))
}

/// A note on how the parser understood a list, in words.
pub fn note(locale: &Locale, note: &Note) -> String {
    match note {
        Note::LeftOut(words) => t!(locale, "note-left-out", words = quote(words)),
        Note::StruckOut(words) => t!(locale, "note-struck-out", words = quote(words)),
        Note::ElevenIsJack => t!(locale, "note-eleven"),
        Note::Joined => t!(locale, "note-joined"),
        Note::Count(number) => t!(locale, "note-count", number = *number),
        Note::NotCount(number) => t!(locale, "note-not-count", number = *number),
    }
}

/// One round of a list on one line.
pub fn trace_line(locale: &Locale, number: usize, played: &PlayedRound) -> String {
    let hands = joined(played.round.seats()[0].hands().iter().map(|held| locale.ranks(&held.hand)), " / ");
    let dealer = locale.ranks(played.round.dealer());
    let outcomes = joined(played.outcomes().map(|outcome| locale.outcome(outcome)), " / ");
    format!("{number}. {hands} vs {dealer}: {outcomes} {:+} → {}", played.net, played.money)
}

/// A plot of the money, round by round.
pub fn plot(locale: &Locale, all: &PlayedLists) -> Plot {
    let line = |(name, result): (String, &ListResult)| {
        let name = if all.lists.len() > 1 { &name } else { locale.in_picture(&name, "") };
        let label = format!("{name} {}", final_money(result));
        Curve::thinned(label.trim().into(), result.rounds(), result.path().map(|money| money.as_f64()))
    };
    Plot { lines: plotted(all).into_iter().map(line).collect(), band: None }
}

/// One list under each named strategy, or the first lists under the one that was asked for.
fn plotted(all: &PlayedLists) -> Vec<(String, &ListResult)> {
    if let [only] = &all.lists[..] {
        let rivals = all.rivals.iter().filter_map(|rival| Some((rival.name.to_string(), rival.result.as_ref()?)));
        return [(all.terms.name().to_string(), &only.result)].into_iter().chain(rivals).collect();
    }
    let numbered = all.lists.iter().zip(1..=Plot::MAX_LINES);
    numbered.map(|(played, number)| (format!("#{number}"), &played.result)).collect()
}

fn final_money(result: &ListResult) -> String {
    grouped(format_args!("{:+}", result.money()))
}
