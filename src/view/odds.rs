//! Exact odds: a hand's values, and a strategy's chart and edge.

use super::coach::advice_lines;
use super::format::{joined, percent};
use super::{File, Locale, Message, picture, t};
use crate::analysis::{Advice, NamedHand, Odds, Strategy};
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

/// As in `10 6 against 10`, with a word on cards that were assumed.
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
pub fn chart(locale: &Locale, rules: &Rules, strategy: &Strategy) -> Message {
    let odds = Odds::of(rules);
    let chart = strategy.chart(rules);
    let lines = [
        edge_line(locale, Some(strategy), odds.edge_of(&chart)),
        edge_line(locale, None, odds.edge()),
        t!(locale, "chart-key"),
    ];
    let message = Message {
        picture: Some(File { name: "chart.png", alt: t!(locale, "chart-alt"), bytes: picture::chart(&chart, rules) }),
        file: Some(File { name: "chart.csv", alt: t!(locale, "chart-csv-alt"), bytes: chart.to_csv().into() }),
        ..Message::public(lines.join("\n"))
    };
    message.titled(t!(locale, "chart-title", strategy = strategy.to_string())).with_rules(locale, rules)
}
