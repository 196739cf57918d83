//! `odds`: a hand's exact values, or the house edge and the strategy chart.

use std::io::Write;

use serde_json::json;

use super::files::read_strategy;
use super::{Failure, args, remark};
use crate::analysis::{NamedHand, Odds, Strategy, list};
use crate::rules::Rules;
use crate::view::{self, Locale, t};

pub(super) fn run(args: &args::Odds, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let rules: Rules = args.rules.text.parse()?;
    match (&args.hand, &args.dealer) {
        (Some(hand), Some(dealer)) => print_hand(args, &rules, hand, dealer, locale, out),
        _ => print_chart(args, &rules, locale, out),
    }
}

fn print_hand(
    args: &args::Odds,
    rules: &Rules,
    hand: &str,
    dealer: &str,
    locale: &Locale,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (hand, up) = (NamedHand::read(hand)?, list::read_up_card(dealer)?);
    let advice = Odds::of(rules).ask(&hand.cards, up)?;
    remark(format_args!(
        "{} · {}",
        t!(locale, "rules-title", rules = rules.to_string()),
        view::odds::position(locale, &hand, up)
    ));
    if args.json {
        let mut json = json!({ "best": advice.best(), "bust_chance": advice.bust });
        for &(choice, value) in advice.values() {
            json[choice.to_string()] = value.into();
        }
        writeln!(out, "{json}")?;
    } else {
        writeln!(out, "{}", view::coach::advice_lines(locale, &advice, None).join("\n"))?;
    }
    Ok(())
}

fn print_chart(args: &args::Odds, rules: &Rules, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let odds = Odds::of(rules);
    let strategy = args.strategy.as_deref().map(|text| read_strategy(text, rules, locale)).transpose()?;
    let charted = strategy.as_ref().unwrap_or(&Strategy::Basic);
    remark(format_args!(
        "{} · {}",
        t!(locale, "rules-title", rules = rules.to_string()),
        t!(locale, "chart-title", strategy = charted.to_string())
    ));
    let chart = charted.chart(rules);
    let edge = if strategy.is_some() { odds.edge_of(&chart) } else { odds.edge() };
    let edge_line = view::odds::edge_line(locale, strategy.as_ref(), edge);
    if args.json {
        let mut json = json!({ "edge_percent": edge * 100.0, "rules": rules });
        if args.chart {
            json["chart"] = chart.to_csv().into();
        }
        writeln!(out, "{json}")?;
    } else if args.chart {
        remark(edge_line);
        write!(out, "{}", chart.to_csv())?;
    } else {
        writeln!(out, "{edge_line}\n")?;
        for row in chart.to_csv().lines() {
            let aligned: String = row.split(',').map(|cell| format!("{cell:5}")).collect();
            writeln!(out, "{}", aligned.trim_end())?;
        }
    }
    Ok(())
}
