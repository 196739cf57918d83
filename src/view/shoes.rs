//! A strategy's results over shuffled shoes: what it earns, where a bankroll goes, and the figures behind that.

use super::format::{grouped, percent, supported};
use super::picture::{self, Curve, Plot};
use super::simulate::terms_line;
use super::{File, Locale, Message, t};
use crate::analysis::{
    Band, Bets, CountRow, Estimate, Figure, Forecast, Indices, LifetimeRuin, MAX_TRUE_COUNT, Report, Spread,
};
use crate::rules::Chips;

/// More index plays than this would not leave room in a message.
const MOST_PLAYS_SHOWN: usize = 25;

/// The answer to `/simulate` with rounds.
pub fn message(locale: &Locale, report: &Report) -> Message {
    let terms = &report.experiment.terms;
    let mut text = text(locale, report);
    if report.experiment.counting.is_some() {
        text = format!("{text}\n\n{}", t!(locale, "counting-bars"));
    }
    let plot = |forecast: &Forecast| File {
        name: "bankroll.png",
        alt: t!(locale, "bankroll"),
        bytes: png(locale, forecast).into(),
    };
    Message {
        footer: Some(terms_line(locale, &terms.rules, &terms.strategy, terms.bet)),
        picture: report.forecast.as_ref().map(plot),
        ..Message::public(text)
    }
}

/// A simulation's results in words, with the money first.
pub fn text(locale: &Locale, report: &Report) -> String {
    let paragraphs = [
        money_lines(locale, report),
        report.forecast.iter().flat_map(|forecast| forecast_lines(locale, forecast)).collect(),
        method_lines(locale, report),
        figure_lines(locale, report),
    ];
    let paragraphs: Vec<String> =
        paragraphs.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n")).collect();
    paragraphs.join("\n\n")
}

/// What an hour brings, and how much to bring.
fn money_lines(locale: &Locale, report: &Report) -> Vec<String> {
    let win = report.win_per_hour();
    let chips = |amount: f64, error: f64| locale.money(supported(amount, error));
    let bet = locale.chips(report.experiment.terms.bet.chips());
    let pace = grouped(report.experiment.pace);
    let amount = chips(win.value.abs(), win.error);
    let margin = supported(2.0 * win.error, win.error);
    let swing = report.swing_per_hour();
    let swing = t!(locale, "money-swing", swing = chips(swing, swing / 10.0));

    match (report.earnings.rounds_needed(), report.bankroll()) {
        (Some(rounds), _) => {
            let mut lines = vec![t!(locale, "money-unsure", rounds = supported(rounds, rounds))];
            if report.earnings.has_known_error() {
                let [low, high] = win.range().map(|end| chips(end, win.error));
                lines.extend([t!(locale, "money-range", bet = bet, pace = pace, low = low, high = high), swing]);
            }
            lines
        }
        (None, Some(bankroll)) => vec![
            t!(locale, "money-win", bet = bet, pace = pace, amount = amount, margin = margin),
            swing,
            bankroll_line(locale, bankroll),
        ],
        (None, None) => vec![
            t!(locale, "money-loss", bet = bet, pace = pace, amount = amount, margin = margin),
            swing,
            t!(locale, "money-no-bankroll"),
        ],
    }
}

/// A run that only just shows a win was probably lucky, and then its bankroll is too small. So it gets a range.
fn bankroll_line(locale: &Locale, bankroll: Figure) -> String {
    let chips = |amount: f64| locale.money(supported(amount, 2.0 * bankroll.error));
    let doubt = 2.0 * bankroll.error / bankroll.value;
    if doubt < 0.1 {
        return t!(locale, "money-bankroll", bankroll = chips(bankroll.value));
    }
    // The bankroll goes by one over the win.
    t!(
        locale,
        "money-bankroll-range",
        low = chips(bankroll.value / (1.0 + doubt)),
        high = chips(bankroll.value / (1.0 - doubt))
    )
}

/// A session's likely end, and the chances of ruin.
fn forecast_lines(locale: &Locale, forecast: &Forecast) -> Vec<String> {
    let end = forecast.bands.last().copied().unwrap_or_default();
    // About a hundredth of the band's width is the luck of the sessions that were played.
    let error = ((end.high - end.low) / 100.0).max(1.0);
    let [low, median, high] = [end.low, end.median, end.high].map(|chips| signed(supported(chips, error)));
    let mut lines = vec![t!(locale, "forecast", rounds = grouped(end.rounds), median = median, low = low, high = high)];
    if let Some(ruin) = forecast.ruin {
        lines.push(t!(locale, "ruin", bankroll = locale.chips(ruin.bankroll), chance = risk(ruin.in_session)));
        lines.extend(ruin.in_lifetime.map(|lifetime| lifetime_line(locale, lifetime)));
    }
    lines
}

fn lifetime_line(locale: &Locale, ruin: LifetimeRuin) -> String {
    let error = ((ruin.high - ruin.low) / 2.0).clamp(1e-4, 0.01);
    let [low, high] = [ruin.low, ruin.high].map(|value| risk(Figure { value, error }));
    let range = if low == high { low } else { t!(locale, "from-to", low = low, high = high) };
    t!(locale, "ruin-lifetime", chance = range)
}

/// A share as a percentage, with the digits that its error supports.
fn chance(share: Figure) -> String {
    let percent = share.times(100.0);
    format!("{}%", supported(percent.value, percent.error))
}

/// The same, but a risk that was not seen is not called 0.
fn risk(share: Figure) -> String {
    if share.value < share.error {
        format!("< {}", chance(Figure { value: 3.0 * share.error, ..share }))
    } else {
        chance(share)
    }
}

fn signed(number: String) -> String {
    if number.starts_with('-') { number } else { format!("+{number}") }
}

/// How the shoes were dealt and counted.
pub fn method_lines(locale: &Locale, report: &Report) -> Vec<String> {
    let experiment = &report.experiment;
    let mut lines = Vec::new();
    if experiment.penetration > 0.0 {
        lines.push(t!(locale, "shoes-penetration", percent = experiment.penetration.to_string()));
    }
    if let Some(counting) = &experiment.counting {
        lines.push(t!(locale, "shoes-tags", tags = counting.tags.to_string()));
        if let Some(name) = counting.tags.name_if_from_two() {
            lines.push(t!(locale, "shoes-tags-from-two", name = name));
        }
        lines.extend(spread_lines(locale, report, &counting.bets));
        if let Some(plays) = plays(&counting.indices) {
            lines.push(t!(locale, "shoes-indices", plays = plays));
        }
        if let Some(plays) = plays(&counting.indices.without_effect(&experiment.terms)) {
            lines.push(t!(locale, "shoes-idle-indices", plays = plays));
        }
    }
    lines
}

/// The spread in chips, as its units are easily taken for chips.
fn spread_lines(locale: &Locale, report: &Report, bets: &Bets) -> Vec<String> {
    let spread = &report.spread;
    let Some(first) = spread.0.first() else { return Vec::new() };
    let units = || (-MAX_TRUE_COUNT..=MAX_TRUE_COUNT).map(|count| i64::from(spread.units(count)));
    let [least, most] = [units().min(), units().max()]
        .map(|units| Chips::whole(units.unwrap_or(0) * report.experiment.terms.bet.get()));
    let (typed, least, most) = (spread.to_string(), grouped(least), locale.chips(most));
    let mut lines = vec![match bets {
        Bets::Spread(_) => t!(locale, "shoes-spread", spread = typed, least = least, most = most),
        Bets::BestBetween { .. } => t!(locale, "shoes-best-spread", spread = typed, least = least, most = most),
    }];
    if first.units == 0 && first.from_count > -MAX_TRUE_COUNT {
        lines.push(t!(locale, "shoes-bets-below", count = first.from_count.to_string()));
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

/// The figures that counters and statisticians compare.
fn figure_lines(locale: &Locale, report: &Report) -> Vec<String> {
    let Report { experiment, estimate, earnings, .. } = report;
    let mut lines = Vec::new();
    if experiment.counting.is_some() {
        let win = earnings.win();
        lines.push(t!(
            locale,
            "counting",
            win = signed(supported(win.value, win.error)),
            error = supported(win.error, win.error),
            bet = format!("{:.2}", earnings.average_bet),
            deviation = format!("{:.2}", earnings.deviation),
        ));
        if let (None, Some(rounds), Some(score)) =
            (earnings.rounds_needed(), earnings.rounds_to_one_deviation(), earnings.score())
        {
            // Both go by the square of the win, which doubles its error.
            let with_error = |figure: f64| supported(figure, figure * 2.0 * win.error / win.value);
            lines.push(t!(locale, "counting-ahead", score = with_error(score), rounds = with_error(rounds)));
        }
        lines.push(t!(locale, "counting-flat"));
    }
    // A few rounds that all ended alike show no error.
    let edge =
        Some(estimate.edge()).filter(|edge| edge.error > 0.0).unwrap_or(Figure { error: 1.0, ..estimate.edge() });
    lines.push(t!(locale, "estimate-edge", edge = chance(edge), error = chance(Figure { value: edge.error, ..edge })));
    if let Some(edge) = report.exact_edge {
        let per_hour = -edge * experiment.pace as f64 * experiment.terms.bet.chips().as_f64();
        lines.push(t!(locale, "estimate-exact", edge = percent(edge, 4), worth = locale.worth(per_hour)));
    }
    let record = estimate.wins_and_losses();
    lines.push(t!(
        locale,
        "estimate",
        rounds = grouped(estimate.rounds()),
        deviation = format!("{:.2}", estimate.earnings(&Spread::default()).deviation),
        won = percent(record.wins, 2),
        lost = percent(record.losses, 2),
        pushed = percent(record.pushes, 2),
        seed = experiment.seed.to_string(),
    ));
    lines
}

/// One line for each true count.
pub fn true_count_lines(locale: &Locale, estimate: &Estimate) -> Vec<String> {
    let mut lines = Vec::new();
    for row in estimate.by_count() {
        let beyond = match row.true_count {
            count if count == -CountRow::OUTERMOST => '≤',
            CountRow::OUTERMOST => '≥',
            _ => ' ',
        };
        let count = format!("{beyond}{:+3}", row.true_count);
        let edge = chance(row.win.times(-1.0));
        lines.push(t!(locale, "counting-row", count = count, share = percent(row.share, 2), edge = edge));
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
            name: format!("{} {}", locale.in_picture("ruin", "↓"), risk(ruin.in_session)),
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
