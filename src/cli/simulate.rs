use std::io::{IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::args::Simulate;
use super::{Failure, read_at_most, remark, strategy};
use crate::analysis::{Course, Experiment, Terms, list};
use crate::casino::read_bet;
use crate::view::picture::Plot;
use crate::view::{self, Voice, t};

const MAX_BYTES: usize = 64 << 20;
/// Shorter runs are over before a progress bar could be read.
const LONG_RUN: u64 = 50_000_000;

pub(super) fn run(args: &Simulate, voice: &Voice, out: &mut impl Write) -> Result<(), Failure> {
    let terms =
        Terms::new(args.play.table.rules.parse()?, strategy(&args.strategy)?, read_bet(args.play.bet.as_deref())?);
    match args.rounds {
        Some(rounds) => {
            let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
            shoes(args, &Experiment { terms, rounds, seed, penetration: args.penetration.unwrap_or(0.0) }, voice, out)
        }
        None => lists(args, &terms, voice, out),
    }
}

fn lists(args: &Simulate, terms: &Terms, voice: &Voice, out: &mut impl Write) -> Result<(), Failure> {
    if let [name] = &args.cards[..]
        && name.contains('.')
        && Path::new(name).is_file()
    {
        return Err(Failure::Unusable(format!("to read the cards in {name}, give it as --file {name}")));
    }
    if args.cards.is_empty() && args.file.is_none() && std::io::stdin().is_terminal() {
        remark(t!(voice, "type-cards"));
    }
    let lists = list::read(&if args.cards.is_empty() {
        read_at_most(args.file.as_deref(), MAX_BYTES)?
    } else {
        args.cards.join(" ").into()
    })?;
    let courses: Vec<Course> = lists.iter().map(|list| Course::play(&list.cards, terms)).collect();
    if let Some(path) = &args.plot {
        save(&view::plot(&lists, &courses, terms), path)?;
    }
    for (list, course) in lists.iter().zip(&courses) {
        list.notes.iter().for_each(|note| remark(view::note(voice, note)));
        if args.trace {
            let mut aside = std::io::BufWriter::new(std::io::stderr());
            let trace: &mut dyn Write = if args.json { &mut aside } else { out };
            terms
                .rounds(&list.cards)
                .zip(1..)
                .try_for_each(|(played, number)| writeln!(trace, "{}", view::trace_line(voice, number, &played)))?;
            view::void_round(voice, list, course).iter().try_for_each(|line| writeln!(trace, "{line}"))?;
        }
        if args.json {
            let ([wins, losses, pushes], (low, high)) = (course.record(), course.range());
            let json = json!({
                "money": course.money(), "rounds": course.rounds(), "cards": course.cards, "unused": course.unused,
                "wins": wins, "blackjacks": course.blackjacks, "losses": losses, "pushes": pushes, "high": high, "low": low,
            });
            writeln!(out, "{json}")?;
        } else {
            writeln!(out, "{}", course.money())?;
        }
    }
    Ok(())
}

fn shoes(args: &Simulate, experiment: &Experiment, voice: &Voice, out: &mut impl Write) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| Failure::Other(error.to_string()))?;
    // It draws only on a terminal.
    let bar = if experiment.rounds >= LONG_RUN { ProgressBar::new(experiment.rounds) } else { ProgressBar::hidden() };
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta}").unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let estimate = pool.install(|| experiment.run(|rounds| bar.inc(rounds)));
    bar.finish_and_clear();
    if args.json {
        let [won, lost, pushed] = estimate.record().map(|share| share * 100.0);
        let json = json!({
            "rounds": estimate.rounds(), "seed": experiment.seed,
            "edge_percent": estimate.edge() * 100.0, "standard_error_percent": estimate.standard_error() * 100.0,
            "sd_per_round": estimate.deviation(), "exact_edge_percent": experiment.exact_edge().map(|edge| edge * 100.0),
            "won_percent": won, "lost_percent": lost, "pushed_percent": pushed,
        });
        writeln!(out, "{json}")?;
    } else {
        writeln!(out, "{}", view::estimate_lines(voice, experiment, &estimate).join("\n"))?;
    }
    args.plot.iter().try_for_each(|path| save(&view::bankroll_plot(&estimate, experiment.terms.bet), path))
}

fn save(plot: &Plot, path: &Path) -> Result<(), Failure> {
    std::fs::write(path, plot.png())
        .map_err(|error| Failure::Unusable(format!("cannot write {}: {error}", path.display())))
}
