//! `simulate --rounds`: a strategy over shuffled shoes.

use std::io::Write;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Failure;
use super::args::Simulate;
use super::files::save;
use crate::analysis::{Estimate, Experiment, Forecast, Session, Terms};
use crate::input::TypedCounting;
use crate::rules::Chips;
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
    let experiment = Experiment { terms, rounds, seed, penetration, counting };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let threads = threads.map_err(|error| Failure::Other(error.to_string()))?;
    let bar = progress_bar(rounds);
    let estimate = threads.install(|| experiment.run(|rounds| bar.inc(rounds)));
    bar.finish_and_clear();

    let session = Session { rounds: args.session, bankroll: args.bankroll.map(Chips::whole) };
    let wants_forecast = args.plot.is_some() || args.session.is_some() || args.bankroll.is_some();
    let forecast = wants_forecast.then(|| threads.install(|| session.forecast(&experiment, &estimate)));
    if args.json {
        writeln!(out, "{}", to_json(&experiment, &estimate, forecast.as_ref()))?;
    } else {
        let mut lines = view::shoes::estimate_lines(locale, &experiment, &estimate, experiment.exact_edge());
        lines.extend(view::shoes::method_lines(locale, &experiment));
        if experiment.counting.is_some() {
            lines.extend(view::shoes::true_count_lines(locale, &estimate));
        }
        if let Some(forecast) = &forecast {
            lines.extend(view::shoes::forecast_lines(locale, forecast));
        }
        writeln!(out, "{}", lines.join("\n"))?;
    }
    if let (Some(path), Some(forecast)) = (&args.plot, &forecast) {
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

fn to_json(experiment: &Experiment, estimate: &Estimate, forecast: Option<&Forecast>) -> Value {
    let record = estimate.wins_and_losses();
    let spread = experiment.spread();
    let chances = estimate.chances(&spread);
    let mut json = json!({
        "rounds": estimate.rounds(),
        "seed": experiment.seed,
        "edge_percent": estimate.edge() * 100.0,
        "standard_error_percent": estimate.standard_error() * 100.0,
        "sd_per_round": chances.deviation(),
        "exact_edge_percent": experiment.exact_edge().map(|edge| edge * 100.0),
        "won_percent": record.wins * 100.0,
        "lost_percent": record.losses * 100.0,
        "pushed_percent": record.pushes * 100.0,
    });
    if experiment.counting.is_some() {
        json["win_per_round"] = chances.mean().into();
        json["win_standard_error"] = (chances.deviation() / (estimate.rounds() as f64).sqrt()).into();
        json["average_bet"] = estimate.average_bet(&spread).into();
        json["rounds_to_one_deviation"] = chances.rounds_to_one_deviation().map(f64::round).into();
        let rows = estimate.by_count().into_iter().map(|row| {
            json!({
                "true_count": row.true_count,
                "share": row.share,
                "win_per_unit": row.win,
                "edge_percent": row.win * -100.0,
            })
        });
        json["by_count"] = rows.collect();
    }
    if let Some(end) = forecast.and_then(|forecast| forecast.bands.last()) {
        json["session"] = json!({ "rounds": end.rounds, "low": end.low, "median": end.median, "high": end.high });
    }
    if let Some(ruin) = forecast.and_then(|forecast| forecast.ruin) {
        json["ruin_percent"] = (ruin.in_session * 100.0).into();
        json["lifetime_ruin_percent"] = ruin.in_lifetime.map(|chance| chance * 100.0).into();
    }
    json
}
