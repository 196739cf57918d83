use std::io::Write;

use serde_json::json;

use super::{Failure, args, remark, strategy};
use crate::analysis::{Odds, Strategy, list};
use crate::rules::Rules;
use crate::view::{Voice, advice_lines, edge_line};

pub(super) fn run(args: &args::Odds, voice: &Voice, out: &mut impl Write) -> Result<(), Failure> {
    let rules: Rules = args.table.rules.parse()?;
    let odds = Odds::of(&rules);
    if let (Some(hand), Some(dealer)) = (&args.hand, &args.dealer) {
        let (cards, up) = list::read_position(hand, dealer)?;
        let advice = odds.ask(&cards, up)?;
        let mut json = json!({ "best": advice.best().name(), "bust_chance": advice.bust });
        advice.values().iter().for_each(|&(choice, value)| json[choice.name()] = value.into());
        return Ok(if args.json {
            writeln!(out, "{json}")
        } else {
            writeln!(out, "{}", advice_lines(voice, &advice, None).join("\n"))
        }?);
    }

    let strategy = args.strategy.as_deref().map(strategy).transpose()?;
    let chart = strategy.as_ref().unwrap_or(&Strategy::Basic).chart(&rules);
    let edge = if strategy.is_some() { odds.edge_of(&chart) } else { odds.edge() };
    let line = edge_line(voice, strategy.as_ref(), edge);
    if args.json {
        let mut json = json!({ "edge_percent": edge * 100.0, "rules": rules });
        if args.chart {
            json["chart"] = chart.to_csv().into();
        }
        writeln!(out, "{json}")?;
    } else if args.chart {
        remark(line);
        write!(out, "{}", chart.to_csv())?;
    } else {
        writeln!(out, "{line}\n")?;
        for row in chart.to_csv().lines() {
            writeln!(out, "{}", row.split(',').map(|cell| format!("{cell:5}")).collect::<String>().trim_end())?;
        }
    }
    Ok(())
}
