//! The end of a season.

use super::format::{grouped, medal, name};
use super::rankings::score;
use super::{Action, Emphasis, Locale, Message, Tone, t};
use crate::casino::rankings::Leader;
use crate::casino::seasons::{EndSeason, Podium};
use crate::store::Ranking;

/// The answer to `/season`, which asks for a confirmation.
pub fn confirm(locale: &Locale, change: &EndSeason) -> Message {
    Message {
        buttons: vec![Action::EndSeason(*change).button(t!(locale, "button-season"), Emphasis::Danger)],
        ..Message::private(t!(locale, "season-confirm", balance = locale.chips(change.starting_balance)))
    }
}

/// The message that replaces the confirmation once the new season has begun.
pub fn begun(locale: &Locale, change: &EndSeason) -> Message {
    let balance = locale.chips(change.starting_balance);
    Message::private(t!(locale, "season-begun", season = change.ending + 1, balance = balance))
}

/// What everyone is told when a season ends.
pub fn podium(locale: &Locale, podium: &Podium) -> Message {
    let podium_line = |(leader, rank)| format!("{} {}", medal(rank), name_and_score(locale, Ranking::Balance, leader));
    let mut lines: Vec<String> = podium.by_balance.iter().zip(1..).map(podium_line).collect();
    if let Some(leader) = &podium.by_winnings {
        lines.push(t!(locale, "podium-winnings", leader = name_and_score(locale, Ranking::Winnings, leader)));
    }
    if let Some(leader) = &podium.by_skill {
        lines.push(t!(locale, "podium-skill", leader = name_and_score(locale, Ranking::Skill, leader)));
    }
    lines.push(String::new());
    lines.push(begun(locale, &podium.change).text);
    if !podium.called_off.is_empty() {
        lines.push(t!(locale, "rounds-called-off", rounds = grouped(podium.called_off.len())));
    }
    let title = t!(locale, "podium-title", season = podium.change.ending);
    Message { tone: Tone::Won, ..Message::public(lines.join("\n").trim().into()) }.titled(title)
}

fn name_and_score(locale: &Locale, by: Ranking, leader: &Leader) -> String {
    format!("{} · {}", name(&leader.player), score(locale, by, leader.score))
}
