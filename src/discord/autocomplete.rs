//! Suggestions while someone types an option.

use crate::analysis::Strategy;
use crate::casino::settings::timezones;
use crate::rules::Rules;

/// Discord's limits: choices in a list, and letters in a choice.
const CHOICES: usize = 25;
const LETTERS: usize = 100;
const THRESHOLDS: &str = "A,7-10:17 2-3:12 4-6:stand";

pub(super) fn suggest(command: &str, option: &str, typed: &str) -> Vec<String> {
    let lower = typed.trim().to_lowercase().replace(' ', "_");
    let matching = |names: Vec<String>| names.into_iter().filter(|name| name.to_lowercase().contains(&lower));
    let mut choices: Vec<String> = match option {
        "rules" => rules(typed)
            .into_iter()
            .chain(matching(Vec::from_iter((command == "settings").then(|| "any".into()))))
            .collect(),
        "strategy" => {
            let own = matches!(typed.parse(), Ok(Strategy::Thresholds(_))).then(|| typed.trim().into());
            let example = own.is_none().then(|| THRESHOLDS.into());
            own.into_iter()
                .chain(matching(Strategy::NAMED.map(|named| named.to_string()).into()))
                .chain(example)
                .collect()
        }
        "timezone" if lower.is_empty() => {
            ["UTC", "Asia/Seoul", "America/New_York", "America/Los_Angeles", "Europe/London"].map(String::from).into()
        }
        "timezone" => matching(timezones().collect()).collect(),
        _ => Vec::new(),
    };
    choices.retain(|choice| (1..=LETTERS).contains(&choice.chars().count()));
    choices.truncate(CHOICES);
    choices
}

/// The presets first, then what is typed so far with each override that could come next.
fn rules(typed: &str) -> Vec<String> {
    let typed = typed.trim().to_lowercase().replace(',', " ");
    let presets = Rules::presets().filter(|preset| preset.starts_with(&typed)).map(String::from);
    let whole = !typed.is_empty() && typed.parse::<Rules>().is_ok();
    let (settled, begun) = if whole { (typed.as_str(), "") } else { typed.rsplit_once(' ').unwrap_or(("", &typed)) };
    let settled = if typed.is_empty() { "casino" } else { settled };
    let overrides = Rules::keys().flat_map(|(key, values)| values.iter().map(move |value| format!("{key}={value}")));
    let longer =
        overrides.filter(|word| word.starts_with(begun)).map(|word| format!("{settled} {word}").trim().to_owned());
    let changes = longer.filter(|text| {
        text.parse::<Rules>().is_ok() && (!begun.is_empty() || text.parse::<Rules>() != settled.parse())
    });
    let mut choices: Vec<String> = presets.chain(whole.then(|| typed.clone())).chain(changes).collect();
    choices.dedup();
    choices
}
