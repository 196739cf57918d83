//! `odds`: a hand's exact values, or the house edge and the strategy chart.

use std::io::Write;

use serde_json::json;

use super::files::read_strategy;
use super::{Failure, args, print_to_stderr};
use crate::analysis::{Odds, Strategy};
use crate::input::{NamedHand, list};
use crate::rules::{Rank, Rules};
use crate::view::{self, Locale, t};

/// Prints whichever odds the options ask for.
pub(super) fn run(args: &args::Odds, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let rules: Rules = args.rules.text.parse()?;
    let removed = list::read_cards(args.removed.as_deref().unwrap_or_default())?;
    let odds = Odds::without(&rules, &removed)?;
    print_to_stderr(t!(locale, "rules-title", rules = rules.to_string()));
    view::odds::removed_line(locale, &removed).iter().for_each(print_to_stderr);
    match (&args.hand, args.dealer.as_deref().map(list::read_up_card).transpose()?) {
        (Some(hand), Some(up)) => print_hand(args, &odds, &NamedHand::read(hand)?, up, locale, out),
        (None, Some(up)) => print_dealer(args, &rules, &odds, up, locale, out),
        (_, None) => print_chart(args, &rules, &odds, locale, out),
    }
}

fn print_dealer(
    args: &args::Odds,
    rules: &Rules,
    odds: &Odds,
    up: Rank,
    locale: &Locale,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let totals = odds.dealer_totals(up)?;
    let message = view::odds::dealer(locale, rules, up, &totals);
    message.title.iter().for_each(print_to_stderr);
    let insurance = odds.insurance(&[], up);
    if args.json {
        let mut json = json!({ "blackjack": totals.blackjack, "bust": totals.bust });
        for (chance, total) in totals.totals.into_iter().zip(17_u8..) {
            json[total.to_string()] = chance.into();
        }
        print_json(json, insurance, out)
    } else {
        print_text(&message.text, insurance, locale, out)
    }
}

fn print_json(mut json: serde_json::Value, insurance: Option<f64>, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(worth) = insurance {
        json["insurance"] = worth.into();
    }
    Ok(writeln!(out, "{json}")?)
}

fn print_text(text: &str, insurance: Option<f64>, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    writeln!(out, "{text}")?;
    if let Some(worth) = insurance {
        writeln!(out, "{}", view::odds::insurance_line(locale, worth))?;
    }
    Ok(())
}

fn print_hand(
    args: &args::Odds,
    odds: &Odds,
    hand: &NamedHand,
    up: Rank,
    locale: &Locale,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let advice = odds.ask(&hand.cards, up)?;
    print_to_stderr(view::odds::position(locale, hand, up));
    let insurance = odds.insurance(&hand.cards, up);
    if args.json {
        let mut json = json!({ "best": advice.best(), "bust_chance": advice.bust });
        for &(choice, value) in advice.values() {
            json[choice.to_string()] = value.into();
        }
        print_json(json, insurance, out)
    } else {
        print_text(&view::coach::advice_lines(locale, &advice, None).join("\n"), insurance, locale, out)
    }
}

fn print_chart(
    args: &args::Odds,
    rules: &Rules,
    odds: &Odds,
    locale: &Locale,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let strategy = args.strategy.as_deref().map(|text| read_strategy(text, rules, locale)).transpose()?;
    print_to_stderr(t!(locale, "chart-title", strategy = strategy.as_ref().unwrap_or(&Strategy::Basic).to_string()));
    let chart = match &strategy {
        Some(strategy) => strategy.chart(rules),
        None => odds.basic(),
    };
    let edge = if strategy.is_some() { odds.edge_of(&chart) } else { odds.edge() };
    let edge_line = view::odds::edge_line(locale, strategy.as_ref(), edge);
    if args.json {
        let mut json = json!({ "edge_percent": edge * 100.0, "rules": rules });
        if args.chart {
            json["chart"] = chart.to_csv().into();
        }
        writeln!(out, "{json}")?;
    } else if args.chart {
        print_to_stderr(edge_line);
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
