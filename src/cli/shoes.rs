//! `simulate --rounds`: a strategy over shuffled shoes.

use std::io::Write;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::args::Simulate;
use super::files::save;
use super::{Failure, print_to_stderr};
use crate::analysis::{Experiment, Report, Session, Terms};
use crate::input::TypedCounting;
use crate::rules::{self, Chips};
use crate::view::{self, Locale};

/// The fewest rounds that get a progress bar. Shorter runs are over before a bar could be read.
const LONG_RUN: u64 = 50_000_000;

/// Simulates rounds from shuffled shoes, and prints the results.
pub(super) fn run(
    args: &Simulate,
    terms: Terms,
    rounds: u64,
    locale: &Locale,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let typed = TypedCounting {
        count: args.count.as_deref(),
        spread: args.spread.as_deref(),
        indices: args.indices.as_deref(),
    };
    let counting = typed.read(args.penetration)?;
    let penetration = args.penetration.unwrap_or(Experiment::usual_penetration(counting.is_some()));
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let experiment =
        Experiment { terms, rounds, seed, penetration, counting, pace: args.pace.unwrap_or(Experiment::USUAL_PACE) };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let threads = threads.map_err(|error| Failure::Other(error.to_string()))?;
    let wants_forecast = args.plot.is_some() || args.session.is_some() || args.bankroll.is_some();
    let session = wants_forecast.then(|| Session { rounds: args.session, bankroll: args.bankroll.map(Chips::whole) });
    let bar = progress_bar(rounds);
    let report = threads.install(|| Report::of(experiment, session, |rounds| bar.inc(rounds)));
    bar.finish_and_clear();

    if args.json {
        view::shoes::method_lines(locale, &report).iter().for_each(print_to_stderr);
        writeln!(out, "{}", to_json(&report))?;
    } else {
        writeln!(out, "{}", view::shoes::text(locale, &report))?;
        if report.experiment.counting.is_some() {
            writeln!(out, "{}", view::shoes::true_count_lines(locale, &report.estimate).join("\n"))?;
        }
    }
    if let (Some(path), Some(forecast)) = (&args.plot, &report.forecast) {
        save(&view::shoes::png(locale, forecast), path)?;
    }
    Ok(())
}

/// The bar shows only for a long run, and only on a terminal.
fn progress_bar(rounds: u64) -> ProgressBar {
    match ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta}") {
        Ok(style) if rounds >= LONG_RUN => ProgressBar::new(rounds).with_style(style),
        _ => ProgressBar::hidden(),
    }
}

fn to_json(report: &Report) -> Value {
    let Report { experiment, estimate, earnings, forecast, .. } = report;
    let record = estimate.wins_and_losses();
    let edge = estimate.edge().times(100.0);
    let mut json = json!({
        "rounds": estimate.rounds(),
        "seed": experiment.seed,
        "penetration_percent": experiment.penetration,
        "win_per_hour": report.win_per_hour().value,
        "sd_per_hour": report.swing_per_hour(),
        "bankroll_for_5_percent": report.bankroll().map(|bankroll| bankroll.value),
        "score": earnings.score(),
        "rounds_needed": earnings.rounds_needed().map(|rounds| rounds.ceil() as u64),
        "edge_percent": edge.value,
        "standard_error_percent": edge.error,
        "sd_per_round": earnings.deviation,
        "exact_edge_percent": report.exact_edge.map(|edge| edge * 100.0),
        "won_percent": record.wins * 100.0,
        "lost_percent": record.losses * 100.0,
        "pushed_percent": record.pushes * 100.0,
    });
    if let Some(counting) = &experiment.counting {
        json["tags"] = rules::Value::all().map(|value| (value.to_string(), counting.tags.of(value))).collect();
        json["spread"] = report.spread.to_string().into();
        json["indices"] = counting.indices.listed().into();
        json["win_per_round"] = earnings.mean.into();
        json["win_standard_error"] = earnings.win().error.into();
        json["average_bet"] = earnings.average_bet.into();
        json["rounds_to_one_deviation"] = earnings.rounds_to_one_deviation().map(f64::round).into();
        let rows = estimate.by_count().into_iter().map(|row| {
            json!({
                "true_count": row.true_count,
                "share": row.share,
                "win_per_unit": row.win.value,
                "edge_percent": row.win.value * -100.0,
            })
        });
        json["by_count"] = rows.collect();
    }
    if let Some(end) = forecast.as_ref().and_then(|forecast| forecast.bands.last()) {
        json["session"] = json!({ "rounds": end.rounds, "low": end.low, "median": end.median, "high": end.high });
    }
    if let Some(ruin) = forecast.as_ref().and_then(|forecast| forecast.ruin) {
        json["ruin_percent"] = (ruin.in_session.value * 100.0).into();
        json["lifetime_ruin_percent"] = ruin.in_lifetime.map(|lifetime| lifetime.chance * 100.0).into();
    }
    json
}
