//! `simulate`: a strategy over card lists, or over shuffled shoes.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::args::Simulate;
use super::files::{read_at_most, read_strategy};
use super::{Failure, remark};
use crate::analysis::list::{self, List};
use crate::analysis::{Estimate, Experiment, ListResult, ListTerms, Strategy, StrategyError, Terms};
use crate::casino::read_bet;
use crate::view::picture::Plot;
use crate::view::{self, Locale, t};

/// A file of many lists may have a label to note on every line.
const MAX_NOTES: usize = 20;
const MAX_BYTES: usize = 64 << 20;
/// Shorter runs are over before a progress bar could be read.
const LONG_RUN: u64 = 50_000_000;

pub(super) fn run(args: &Simulate, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let rules = args.play.rules.text.parse()?;
    let bet = read_bet(args.play.bet.as_deref())?;
    if args.rounds.is_none() && args.strategy.parse::<Strategy>() == Err(StrategyError::OnlyForLists) {
        return over_lists(args, &ListTerms::Best { rules, bet }, locale, out);
    }
    let terms = Terms::new(rules, read_strategy(&args.strategy, &rules, locale)?, bet);
    let Some(rounds) = args.rounds else { return over_lists(args, &ListTerms::Chart(terms), locale, out) };
    remark(view::simulate::terms_line(locale, &rules, &terms.strategy, bet));
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let experiment = Experiment { terms, rounds, seed, penetration: args.penetration.unwrap_or(0.0) };
    over_shoes(args, &experiment, locale, out)
}

fn over_lists(args: &Simulate, terms: &ListTerms, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let lists = list::read(&read_input(args, locale)?)?;
    remark(view::simulate::terms_line(locale, &terms.rules(), terms.name(), terms.bet()));
    let results: Vec<ListResult> = lists.iter().map(|list| ListResult::play(&list.cards, terms)).collect();
    if let Some(path) = &args.plot {
        save(&view::simulate::plot(&lists, &results, terms, true), path)?;
    }
    let mut told = HashSet::new();
    for note in lists.iter().flat_map(|list| &list.notes).filter(|note| told.insert(*note)).take(MAX_NOTES) {
        remark(view::simulate::note(locale, note));
    }
    for (list, result) in lists.iter().zip(&results) {
        if args.trace && args.json {
            print_trace(list, result, terms, locale, &mut BufWriter::new(io::stderr()))?;
        } else if args.trace {
            print_trace(list, result, terms, locale, out)?;
        }
        if args.json {
            writeln!(out, "{}", list_json(result))?;
        } else {
            writeln!(out, "{}", result.money())?;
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
        remark(t!(locale, "type-cards"));
    }
    read_at_most(args.file.as_deref(), MAX_BYTES)
}

fn print_trace(
    list: &List,
    result: &ListResult,
    terms: &ListTerms,
    locale: &Locale,
    out: &mut impl Write,
) -> io::Result<()> {
    for (played, number) in terms.rounds(&list.cards).zip(1..) {
        writeln!(out, "{}", view::simulate::trace_line(locale, number, &played))?;
    }
    if let Some(line) = view::simulate::void_round(locale, list, result) {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn list_json(result: &ListResult) -> serde_json::Value {
    let record = result.record();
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

fn over_shoes(args: &Simulate, experiment: &Experiment, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let threads = threads.map_err(|error| Failure::Other(error.to_string()))?;
    let bar = progress_bar(experiment.rounds);
    let estimate = threads.install(|| experiment.run(|rounds| bar.inc(rounds)));
    bar.finish_and_clear();
    if args.json {
        writeln!(out, "{}", estimate_json(experiment, &estimate))?;
    } else {
        writeln!(out, "{}", view::simulate::estimate_lines(locale, experiment, &estimate).join("\n"))?;
    }
    if let Some(path) = &args.plot {
        save(&view::simulate::bankroll_plot(&estimate, experiment.terms.bet), path)?;
    }
    Ok(())
}

/// It draws only on a terminal.
fn progress_bar(rounds: u64) -> ProgressBar {
    match ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta}") {
        Ok(style) if rounds >= LONG_RUN => ProgressBar::new(rounds).with_style(style),
        _ => ProgressBar::hidden(),
    }
}

fn estimate_json(experiment: &Experiment, estimate: &Estimate) -> serde_json::Value {
    let record = estimate.record();
    json!({
        "rounds": estimate.rounds(),
        "seed": experiment.seed,
        "edge_percent": estimate.edge() * 100.0,
        "standard_error_percent": estimate.standard_error() * 100.0,
        "sd_per_round": estimate.deviation(),
        "exact_edge_percent": experiment.exact_edge().map(|edge| edge * 100.0),
        "won_percent": record.wins * 100.0,
        "lost_percent": record.losses * 100.0,
        "pushed_percent": record.pushes * 100.0,
    })
}

fn save(plot: &Plot, path: &Path) -> Result<(), Failure> {
    std::fs::write(path, plot.png())
        .map_err(|error| Failure::Unusable(format!("cannot write {}: {error}", path.display())))
}
