//! A strategy's results over shuffled shoes: its edge, a counter's win, and where a bankroll goes.

use super::format::{grouped, percent};
use super::picture::{self, Curve, Plot};
use super::simulate::terms_line;
use super::{File, Locale, Message, t};
use crate::analysis::{Band, Estimate, Experiment, Forecast, Indices, Spread};

/// With fewer rounds, even a win of two standard errors is more likely luck than the count.
const FEWEST_TO_JUDGE: u64 = 100_000;
/// More index plays than this would not leave room in a message.
const MOST_PLAYS_SHOWN: usize = 25;

/// The answer to `/simulate` with rounds.
pub fn estimate(
    locale: &Locale,
    experiment: &Experiment,
    estimate: &Estimate,
    exact_edge: Option<f64>,
    forecast: &Forecast,
) -> Message {
    let lines = [
        estimate_lines(locale, experiment, estimate, exact_edge),
        forecast_lines(locale, forecast),
        method_lines(locale, experiment),
    ]
    .concat();
    let terms = &experiment.terms;
    Message {
        footer: Some(terms_line(locale, &terms.rules, &terms.strategy, terms.bet)),
        picture: Some(File { name: "bankroll.png", alt: t!(locale, "bankroll"), bytes: png(locale, forecast).into() }),
        ..Message::public(lines.join("\n"))
    }
}

/// A simulation's figures in words.
pub fn estimate_lines(
    locale: &Locale,
    experiment: &Experiment,
    estimate: &Estimate,
    exact_edge: Option<f64>,
) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(counting) = &experiment.counting {
        lines.extend(counting_lines(locale, estimate, &counting.spread));
    }
    let error = percent(estimate.standard_error(), 4);
    lines.push(t!(locale, "estimate-edge", edge = percent(estimate.edge(), 4), error = error));
    if let Some(edge) = exact_edge {
        lines.push(t!(locale, "estimate-exact", edge = percent(edge, 4)));
    }
    let record = estimate.wins_and_losses();
    lines.push(t!(
        locale,
        "estimate",
        rounds = grouped(estimate.rounds()),
        deviation = format!("{:.4}", estimate.chances(&Spread::default()).deviation()),
        won = percent(record.wins, 2),
        lost = percent(record.losses, 2),
        pushed = percent(record.pushes, 2),
        seed = experiment.seed.to_string(),
    ));
    lines
}

fn counting_lines(locale: &Locale, estimate: &Estimate, spread: &Spread) -> Vec<String> {
    let chances = estimate.chances(spread);
    let error = chances.deviation() / (estimate.rounds() as f64).sqrt();
    let ahead = match chances.rounds_to_one_deviation() {
        _ if estimate.rounds() < FEWEST_TO_JUDGE || chances.mean().abs() < 2.0 * error => t!(locale, "counting-unsure"),
        Some(rounds) => t!(locale, "counting-ahead", rounds = grouped(rounds.round())),
        None => t!(locale, "counting-never-ahead"),
    };
    let win = t!(
        locale,
        "counting",
        win = format!("{:+.5}", chances.mean()),
        error = format!("{error:.5}"),
        bet = format!("{:.3}", estimate.average_bet(spread)),
        deviation = format!("{:.3}", chances.deviation()),
    );
    vec![win, ahead, t!(locale, "counting-flat")]
}

/// How the shoes were dealt and counted.
pub fn method_lines(locale: &Locale, experiment: &Experiment) -> Vec<String> {
    let mut lines = Vec::new();
    if experiment.penetration > 0.0 {
        lines.push(t!(locale, "shoes-penetration", percent = experiment.penetration.to_string()));
    }
    if let Some(counting) = &experiment.counting {
        lines.push(t!(locale, "shoes-tags", tags = counting.tags.to_string()));
        if let Some(plays) = plays(&counting.indices) {
            lines.push(t!(locale, "shoes-indices", plays = plays));
        }
        if let Some(plays) = plays(&counting.indices.without_effect(&experiment.terms)) {
            lines.push(t!(locale, "shoes-idle-indices", plays = plays));
        }
    }
    lines
}

/// `None` if there are none.
fn plays(indices: &Indices) -> Option<String> {
    let mut plays = indices.listed();
    if plays.len() > MOST_PLAYS_SHOWN {
        plays.truncate(MOST_PLAYS_SHOWN);
        plays.push("…".into());
    }
    (!plays.is_empty()).then(|| format!("`{}`", plays.join(", ")))
}

/// One line for each true count.
pub fn true_count_lines(locale: &Locale, estimate: &Estimate) -> Vec<String> {
    let mut lines = Vec::new();
    for row in estimate.by_count() {
        let count = format!("{:+3}", row.true_count);
        lines.push(t!(
            locale,
            "counting-row",
            count = count,
            share = percent(row.share, 2),
            edge = percent(-row.win, 2)
        ));
    }
    lines
}

/// A session's likely end, and the chances of ruin.
pub fn forecast_lines(locale: &Locale, forecast: &Forecast) -> Vec<String> {
    let end = forecast.bands.last().copied().unwrap_or_default();
    let [low, median, high] = [end.low, end.median, end.high].map(|chips| grouped(format_args!("{:+.0}", chips + 0.0)));
    let mut lines = vec![t!(locale, "forecast", rounds = grouped(end.rounds), median = median, low = low, high = high)];
    if let Some(ruin) = forecast.ruin {
        lines.push(t!(locale, "ruin", bankroll = locale.chips(ruin.bankroll), chance = percent(ruin.in_session, 2)));
        if let Some(chance) = ruin.in_lifetime {
            lines.push(t!(locale, "ruin-lifetime", chance = percent(chance, 2)));
        }
    }
    lines
}

/// A plot of the bankroll's likely range over a session. With counting, the edge at each true count is below it.
pub fn png(locale: &Locale, forecast: &Forecast) -> Vec<u8> {
    let points = |chips: fn(&Band) -> f64| forecast.bands.iter().map(move |band| (band.rounds as f64, chips(band)));
    let mut lines =
        vec![Curve { name: locale.in_picture("median", "50%").into(), points: points(|band| band.median).collect() }];
    if let Some(ruin) = forecast.ruin {
        let level = points(|_| 0.0).map(|(rounds, _)| (rounds, -ruin.bankroll.as_f64()));
        lines.push(Curve {
            name: format!("{} {}", locale.in_picture("ruin", "↓"), percent(ruin.in_session, 1)),
            points: level.collect(),
        });
    }
    let outline = points(|band| band.high).chain(points(|band| band.low).rev());
    let plot = Plot {
        lines,
        band: Some(Curve { name: locale.in_picture("9 players in 10", "5% ~ 95%").into(), points: outline.collect() }),
    };
    match &forecast.by_count {
        Some(by_count) => picture::above_counts(locale, &plot, by_count),
        None => plot.png(locale),
    }
}
