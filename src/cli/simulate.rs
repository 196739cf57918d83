//! `simulate`: a strategy over card lists, or over shuffled shoes.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use serde_json::json;

use super::args::Simulate;
use super::files::{read_at_most, read_strategy, save};
use super::{Failure, print_to_stderr, shoes};
use crate::analysis::{ListResult, ListTerms, PlayedList, PlayedLists, Strategy, Terms};
use crate::casino::read_bet;
use crate::input::{StrategyError, list};
use crate::view::{self, Locale, t};

/// The most notes that are printed. A file of many lists could otherwise give a note for every line.
const MAX_NOTES: usize = 20;
const MAX_BYTES: usize = 64 << 20;

/// Plays over shuffled shoes if rounds are given, and else over card lists.
pub(super) fn run(args: &Simulate, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let rules = args.play.rules.text.parse()?;
    let bet = read_bet(args.play.bet.as_deref())?;
    let is_best = |typed: &str| typed.parse::<Strategy>() == Err(StrategyError::OnlyForLists);
    let strategy = match (args.strategy.as_deref(), args.rounds) {
        (Some(typed), None) if is_best(typed) => return over_lists(args, ListTerms::Best { rules, bet }, locale, out),
        (Some(typed), _) => read_strategy(typed, &rules, locale)?,
        (None, Some(_)) => Strategy::usual_for_shoes(&rules, args.count.is_some()),
        (None, None) => Strategy::default(),
    };
    let terms = Terms::new(rules, strategy, bet);
    let Some(rounds) = args.rounds else { return over_lists(args, ListTerms::Chart(terms), locale, out) };
    print_to_stderr(view::simulate::terms_line(locale, &rules, &terms.strategy, bet));
    shoes::run(args, terms, rounds, locale, out)
}

fn over_lists(args: &Simulate, terms: ListTerms, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let lists = list::read(&read_input(args, locale)?)?;
    print_to_stderr(view::simulate::terms_line(locale, &terms.rules(), terms.name(), terms.bet()));
    let mut all = PlayedLists::play(lists, terms);
    if let Some(path) = &args.plot {
        all.compare(|| true);
        save(&view::simulate::plot(locale, &all).png(locale), path)?;
    }
    let mut told = HashSet::new();
    let notes = all.lists.iter().flat_map(|played| &played.list.notes);
    for note in notes.filter(|note| told.insert(*note)).take(MAX_NOTES) {
        print_to_stderr(view::simulate::note(locale, note));
    }
    for played in &all.lists {
        if args.json {
            print_rounds(args, &all, played, locale, &mut BufWriter::new(io::stderr()))?;
        } else {
            print_rounds(args, &all, played, locale, out)?;
        }
        if args.json {
            writeln!(out, "{}", list_json(&played.result))?;
        } else {
            writeln!(out, "{}", played.result.money())?;
        }
    }
    Ok(())
}

/// The cards from the arguments, or else from the file, or else from standard input.
fn read_input(args: &Simulate, locale: &Locale) -> Result<Vec<u8>, Failure> {
    if let [name] = &args.cards[..]
        && name.contains('.')
        && Path::new(name).is_file()
    {
        return Err(Failure::Unusable(format!("to read the cards in {name}, give it as --file {name}")));
    }
    if !args.cards.is_empty() {
        return Ok(args.cards.join(" ").into());
    }
    if args.file.is_none() && io::stdin().is_terminal() {
        print_to_stderr(t!(locale, "type-cards"));
    }
    read_at_most(args.file.as_deref(), MAX_BYTES)
}

fn print_rounds(
    args: &Simulate,
    all: &PlayedLists,
    list: &PlayedList,
    locale: &Locale,
    out: &mut impl Write,
) -> io::Result<()> {
    if args.explain {
        view::explanation::rounds(locale, list, &all.terms).try_for_each(|round| writeln!(out, "{round}\n"))?;
    }
    if args.trace { print_trace(all, list, locale, out) } else { Ok(()) }
}

fn print_trace(all: &PlayedLists, list: &PlayedList, locale: &Locale, out: &mut impl Write) -> io::Result<()> {
    for (played, number) in all.rounds(list).zip(1..) {
        writeln!(out, "{}", view::simulate::trace_line(locale, number, &played))?;
    }
    if let Some(line) = view::simulate::void_round(locale, list) {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn list_json(result: &ListResult) -> serde_json::Value {
    let record = result.wins_and_losses();
    let (low, high) = result.range();
    json!({
        "money": result.money(),
        "rounds": result.rounds(),
        "cards": result.cards,
        "unused": result.unused,
        "wins": record.wins,
        "blackjacks": result.blackjacks,
        "losses": record.losses,
        "pushes": record.pushes,
        "high": high,
        "low": low,
    })
}
