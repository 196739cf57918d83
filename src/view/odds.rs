//! Exact odds: a hand's values, and a strategy's chart and edge.

use super::coach::advice_lines;
use super::format::{joined, percent, yes_or_no};
use super::{Download, File, Locale, Message, picture, t};
use crate::analysis::{Advice, Chart, DealerTotals, RatedChart, Strategy};
use crate::input::NamedHand;
use crate::rules::{Rank, Rules};

/// The answer to `/odds` with a hand.
pub fn hand(locale: &Locale, rules: &Rules, hand: &NamedHand, up: Rank, advice: &Advice) -> Message {
    let footer = if rules.dealer_peeks() {
        t!(locale, "odds-footer-peek", rules = rules.to_string())
    } else {
        t!(locale, "odds-footer", rules = rules.to_string())
    };
    Message {
        title: Some(position(locale, hand, up)),
        footer: Some(footer),
        ..Message::public(advice_lines(locale, advice, None).join("\n"))
    }
}

/// The answer to `/odds` with only the dealer's card.
pub fn dealer(locale: &Locale, rules: &Rules, up: Rank, totals: &DealerTotals) -> Message {
    let mut lines = Vec::new();
    for (total, &chance) in (17..=21).zip(&totals.totals) {
        lines.push(format!("{total}: {}", percent(chance, 2)));
    }
    lines.push(format!("{}: {}", t!(locale, "dealer-blackjack"), percent(totals.blackjack, 2)));
    lines.push(format!("{}: {}", t!(locale, "title-bust"), percent(totals.bust, 2)));
    Message {
        title: Some(t!(locale, "dealer-totals", up = up.to_string())),
        footer: Some(t!(locale, "rules-title", rules = rules.to_string())),
        ..Message::public(lines.join("\n"))
    }
}

/// What insurance is worth, and whether to take it.
pub fn insurance_line(locale: &Locale, worth: f64) -> String {
    let amount = t!(locale, "bets", amount = format!("{worth:+.4}"));
    t!(locale, "odds-insurance", amount = amount, pays = yes_or_no(worth > 0.0))
}

/// Names the cards that are gone from the shoe, if any are.
pub fn removed_line(locale: &Locale, removed: &[Rank]) -> Option<String> {
    (!removed.is_empty()).then(|| t!(locale, "removed", cards = joined(removed, " ")))
}

/// As in `10 6 against 10`, with a note if the hand's cards were assumed.
pub fn position(locale: &Locale, hand: &NamedHand, up: Rank) -> String {
    let position = t!(locale, "versus", hand = joined(&hand.cards, " "), up = up.to_string());
    if hand.is_assumed { t!(locale, "cards-assumed", position = position) } else { position }
}

/// The house edge in words. Without a strategy it is against the best play for the exact cards held.
pub fn edge_line(locale: &Locale, strategy: Option<&Strategy>, edge: f64) -> String {
    match strategy {
        Some(strategy) => t!(locale, "edge-of", strategy = strategy.to_string(), edge = percent(edge, 4)),
        None => t!(locale, "edge-best", edge = percent(edge, 4)),
    }
}

/// The answer to `/odds` without a hand.
pub fn chart(locale: &Locale, rules: &Rules, rated: &RatedChart, removed: &[Rank], strategy: &Strategy) -> Message {
    let chart = &rated.chart;
    let edges = [edge_line(locale, Some(strategy), rated.edge), edge_line(locale, None, rated.edge_of_best_play)];
    let lines: Vec<String> =
        removed_line(locale, removed).into_iter().chain(edges).chain([t!(locale, "chart-key")]).collect();
    let text = lines.join("\n");
    let file = File { name: "chart.csv", alt: t!(locale, "chart-csv-alt"), bytes: chart.to_csv().into() };
    let text_without_it = format!("{text}\n{}\n{}", t!(locale, "chart-without-csv"), as_text(chart));
    let bytes = picture::chart(locale, chart, rules).into();
    let message = Message {
        picture: Some(File { name: "chart.png", alt: t!(locale, "chart-alt"), bytes }),
        file: Some(Download { file, text_without_it }),
        ..Message::public(format!("{text} {}", t!(locale, "chart-csv")))
    };
    message.titled(t!(locale, "chart-title", strategy = strategy.to_string())).with_rules(locale, rules)
}

/// The chart in a code block, with its columns in line.
fn as_text(chart: &Chart) -> String {
    let csv = chart.to_csv();
    let aligned = |line: &str| joined(line.split(',').map(|cell| format!("{cell:2}")), " ");
    format!("```\n{}\n```", joined(csv.lines().map(aligned), "\n"))
}
