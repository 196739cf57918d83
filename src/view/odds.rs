//! Exact odds and simulated ones.

use super::picture::{self, Line, Plot};
use super::voice::{grouped, percent};
use super::{File, Message, Voice, advice_lines, t};
use crate::analysis::{Advice, Band, Chart, Estimate, Experiment, Strategy};
use crate::rules::{Bet, Rank, Rules};

pub fn hand_odds(voice: &Voice, rules: &Rules, cards: &[Rank], up: Rank, advice: &Advice) -> Message {
    let hand: Vec<String> = cards.iter().map(ToString::to_string).collect();
    Message {
        title: Some(t!(voice, "versus", hand = hand.join(" "), up = up)),
        footer: Some(t!(voice, if rules.peek { "odds-footer-peek" } else { "odds-footer" }, rules = rules)),
        ..Message::public(advice_lines(voice, advice, None).join("\n"))
    }
}

/// `None` is the best play for the exact cards held.
pub fn edge_line(voice: &Voice, strategy: Option<&Strategy>, edge: f64) -> String {
    match strategy {
        Some(strategy) => t!(voice, "edge-of", strategy = strategy, edge = percent(edge, 4)),
        None => t!(voice, "edge-best", edge = percent(edge, 4)),
    }
}

pub fn chart(voice: &Voice, rules: &Rules, strategy: &Strategy, chart: &Chart, edge: f64, best_edge: f64) -> Message {
    let lines = [edge_line(voice, Some(strategy), edge), edge_line(voice, None, best_edge), t!(voice, "chart-key")];
    Message {
        title: Some(t!(voice, "chart-title", strategy = strategy)),
        fields: vec![(t!(voice, "rules-title", rules = rules), voice.rules(rules))],
        picture: Some(File { name: "chart.png", alt: t!(voice, "chart-alt"), bytes: picture::chart(chart) }),
        file: Some(File { name: "chart.csv", alt: t!(voice, "chart-csv-alt"), bytes: chart.to_csv().into() }),
        ..Message::public(lines.join("\n"))
    }
}

pub fn estimate_lines(voice: &Voice, experiment: &Experiment, estimate: &Estimate) -> Vec<String> {
    let [won, lost, pushed] = estimate.record().map(|share| percent(share, 2));
    let edge =
        t!(voice, "estimate-edge", edge = percent(estimate.edge(), 4), error = percent(estimate.standard_error(), 4));
    let rest = t!(
        voice,
        "estimate",
        rounds = grouped(estimate.rounds()),
        deviation = format!("{:.4}", estimate.deviation()),
        won = won,
        lost = lost,
        pushed = pushed,
        seed = experiment.seed,
    );
    std::iter::once(edge)
        .chain(experiment.exact_edge().map(|edge| t!(voice, "estimate-exact", edge = percent(edge, 4))))
        .chain([rest])
        .collect()
}

pub fn estimate(voice: &Voice, experiment: &Experiment, estimate: &Estimate) -> Message {
    let terms = &experiment.terms;
    Message {
        footer: Some(t!(
            voice,
            "terms",
            rules = terms.rules,
            strategy = terms.strategy,
            bet = grouped(terms.bet.get())
        )),
        picture: Some(File {
            name: "bankroll.png",
            alt: t!(voice, "bankroll"),
            bytes: bankroll_plot(estimate, terms.bet).png(),
        }),
        ..Message::public(format!(
            "{}\n{}",
            estimate_lines(voice, experiment, estimate).join("\n"),
            t!(voice, "bankroll")
        ))
    }
}

pub fn bankroll_plot(estimate: &Estimate, bet: Bet) -> Plot {
    let (bands, bet) = (estimate.bankroll(), bet.chips().as_f64());
    let course = |of: fn(&Band) -> f64| bands.iter().map(move |band| (band.rounds as f64, of(band) * bet));
    let median = Line { name: "median".into(), points: course(|band| band.median).collect() };
    let outline = course(|band| band.high).chain(course(|band| band.low).rev());
    Plot { lines: vec![median], band: Some(Line { name: "9 players in 10".into(), points: outline.collect() }) }
}
