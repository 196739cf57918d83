//! Leaderboards, and the end of a season.

use super::button::page_buttons;
use super::format::{grouped, name};
use super::{Action, Emphasis, Locale, Message, Tone, practice, t};
use crate::casino::RANKED_AFTER;
use crate::casino::practice::ChallengeScore;
use crate::casino::rankings::{Leader, Leaderboard, Podium, SeasonChange, Standings};
use crate::store::{Ranking, Score};

const MEDALS: [char; 3] = ['🥇', '🥈', '🥉'];

/// The answer to `/leaderboard`, and to its page buttons.
pub fn leaderboard(locale: &Locale, leaderboard: &Leaderboard) -> Message {
    let &Leaderboard { standings, page, current_season, .. } = leaderboard;
    let season_title = |season: i64, by| t!(locale, "standings-title", by = ranking_name(locale, by), season = season);
    let (by, title, explanation) = match standings {
        Standings::Season(season, by) if season < current_season => {
            (by, season_title(season, by), t!(locale, "standings-final"))
        }
        Standings::Season(_, by) | Standings::ThisSeason(by) => {
            (by, season_title(current_season, by), explanation(locale, by))
        }
        Standings::Today => (Ranking::Winnings, t!(locale, "standings-today"), t!(locale, "standings-period")),
        Standings::Challenge => {
            (Ranking::Skill, t!(locale, "standings-challenge"), t!(locale, "standings-challenge-order"))
        }
        Standings::ThisWeek => (Ranking::Winnings, t!(locale, "standings-week"), t!(locale, "standings-period")),
    };
    let score = |value: Score| match value {
        // A challenge's cost and time are packed into one number, so that they sort like any other score.
        Score::Skill(packed) if standings == Standings::Challenge => {
            practice::score(locale, ChallengeScore::unpacked(packed))
        }
        _ => score(locale, by, value),
    };
    let line =
        |leader: &Leader| format!("**{}.** {} · {}", grouped(leader.rank), name(&leader.player), score(leader.score));
    let mut lines: Vec<String> = leaderboard.leaders.iter().map(line).collect();
    if lines.is_empty() {
        lines.push(t!(locale, "standings-none"));
    }
    lines.push(String::new());
    let player = name(&leaderboard.caller);
    lines.push(match &leaderboard.own {
        Some(own) => {
            t!(locale, "standings-own", player = player, rank = grouped(own.rank), score = score(own.score))
        }
        None => t!(locale, "standings-unranked", player = player),
    });

    let previous = page.checked_sub(1).map(|page| Action::Leaderboard(standings, page));
    let next = leaderboard.has_more.then(|| Action::Leaderboard(standings, page + 1));
    Message {
        title: Some(title),
        footer: Some(explanation),
        buttons: page_buttons(locale, previous, next),
        ..Message::public(lines.join("\n"))
    }
}

/// What a leaderboard ranks by, as its title names it.
fn ranking_name(locale: &Locale, by: Ranking) -> String {
    match by {
        Ranking::Balance => t!(locale, "by-balance"),
        Ranking::Winnings => t!(locale, "by-winnings"),
        Ranking::Skill => t!(locale, "by-skill"),
    }
}

/// The answer to `/season`, which asks for a confirmation.
pub fn confirm_season(locale: &Locale, change: &SeasonChange) -> Message {
    Message {
        buttons: vec![Action::EndSeason(change.ending).button(t!(locale, "button-season"), Emphasis::Danger)],
        ..Message::private(t!(locale, "season-confirm", balance = locale.chips(change.starting_balance)))
    }
}

/// The message that replaces the confirmation once the new season has begun.
pub fn new_season(locale: &Locale, change: &SeasonChange) -> Message {
    let balance = locale.chips(change.starting_balance);
    Message::private(t!(locale, "season-begun", season = change.ending + 1, balance = balance))
}

/// What everyone is told when a season ends.
pub fn podium(locale: &Locale, podium: &Podium) -> Message {
    let podium_line = |(leader, medal)| format!("{medal} {}", name_and_score(locale, Ranking::Balance, leader));
    let mut lines: Vec<String> = podium.by_balance.iter().zip(MEDALS).map(podium_line).collect();
    if let Some(leader) = &podium.by_winnings {
        lines.push(t!(locale, "podium-winnings", leader = name_and_score(locale, Ranking::Winnings, leader)));
    }
    if let Some(leader) = &podium.by_skill {
        lines.push(t!(locale, "podium-skill", leader = name_and_score(locale, Ranking::Skill, leader)));
    }
    lines.push(String::new());
    lines.push(new_season(locale, &podium.change).text);
    let title = t!(locale, "podium-title", season = podium.change.ending);
    Message { tone: Tone::Won, ..Message::public(lines.join("\n").trim().into()) }.titled(title)
}

fn explanation(locale: &Locale, by: Ranking) -> String {
    match by {
        Ranking::Balance => t!(locale, "standings-balance"),
        Ranking::Winnings => t!(locale, "standings-winnings"),
        Ranking::Skill => t!(locale, "standings-skill", least = RANKED_AFTER),
    }
}

fn name_and_score(locale: &Locale, by: Ranking, leader: &Leader) -> String {
    format!("{} · {}", name(&leader.player), score(locale, by, leader.score))
}

fn score(locale: &Locale, by: Ranking, score: Score) -> String {
    match score {
        Score::Chips(chips) if by == Ranking::Winnings => locale.net(chips),
        Score::Chips(chips) => locale.chips(chips),
        Score::Skill(skill) => t!(locale, "skill", cost = format!("{:.4}", skill.abs())),
    }
}
