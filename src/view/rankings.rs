//! Leaderboards.

use super::button::page_buttons;
use super::format::{grouped, name};
use super::{Action, Locale, Message, practice, t};
use crate::casino::RANKED_AFTER;
use crate::casino::rankings::{Leader, Leaderboard, Standings};
use crate::store::{Ranking, Score};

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
        Standings::Today => (Ranking::Winnings, t!(locale, "standings-today"), t!(locale, "standings-winnings")),
        Standings::Challenge => {
            (Ranking::Skill, t!(locale, "standings-challenge"), t!(locale, "standings-challenge-order"))
        }
        Standings::ThisWeek => (Ranking::Winnings, t!(locale, "standings-week"), t!(locale, "standings-winnings")),
    };
    let score = |value: Score| score(locale, by, value);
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

fn explanation(locale: &Locale, by: Ranking) -> String {
    match by {
        Ranking::Balance => t!(locale, "standings-balance"),
        Ranking::Winnings => t!(locale, "standings-winnings"),
        Ranking::Skill => t!(locale, "standings-skill", least = RANKED_AFTER),
    }
}

/// A score in words.
pub(super) fn score(locale: &Locale, by: Ranking, score: Score) -> String {
    match score {
        Score::Chips(chips) if by == Ranking::Winnings => locale.net(chips),
        Score::Chips(chips) => locale.chips(chips),
        Score::Skill(skill) => t!(locale, "skill", cost = format!("{:.4}", skill.abs())),
        Score::Challenge(score) => practice::score(locale, score),
    }
}
