//! `/leaderboard`.

use strum::{Display, VariantArray};

use super::declaration::{Command, command};
use super::options::{Choice, option};
use crate::casino::rankings::{AskLeaderboard, Standings};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::store::Ranking;
use crate::view::{self, Locale, OptionName, Problem, t};

command! {
    Leaderboard("command-leaderboard", "command-leaderboard-about") for Access::Server {
        by: Option<By> = option!("option-by", "about-by"),
        period: Option<Period> = option!("option-period", "about-period"),
        season: Option<i64> = option!("option-season", "about-season").at_least(1),
    }
}

#[derive(Clone, Copy, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum By {
    Balance,
    Winnings,
    Skill,
    Challenge,
}

#[derive(Clone, Copy, Display, VariantArray, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
enum Period {
    Today,
    Week,
    Season,
}

impl Command for Leaderboard {
    async fn run(self, context: &Context) -> Response {
        match self.standings() {
            Ok(standings) => context.reply(AskLeaderboard { standings, page: 0 }, view::rankings::leaderboard).await,
            Err(problem) => Response::New(problem.message(&context.locale_or_plain().await)),
        }
    }
}

impl Leaderboard {
    fn standings(&self) -> Result<Standings, Problem> {
        let by = match self.by {
            Some(By::Challenge) => return self.challenge_standings(),
            Some(By::Balance) => Ranking::Balance,
            Some(By::Winnings) => Ranking::Winnings,
            Some(By::Skill) => Ranking::Skill,
            None if self.period.is_some() => Ranking::Winnings,
            None => Ranking::Balance,
        };
        match (self.period, self.season) {
            (None | Some(Period::Season), None) => Ok(Standings::ThisSeason(by)),
            (None | Some(Period::Season), Some(season)) => Ok(Standings::Season(season, by)),
            (Some(_), Some(_)) => Err(Problem::ConflictingOptions(OptionName::Period, OptionName::Season)),
            (Some(_), None) if by != Ranking::Winnings => {
                Err(Problem::ConflictingOptions(OptionName::Period, OptionName::By))
            }
            (Some(Period::Today), None) => Ok(Standings::Today),
            (Some(Period::Week), None) => Ok(Standings::ThisWeek),
        }
    }

    /// Only today's challenge has a ranking.
    const fn challenge_standings(&self) -> Result<Standings, Problem> {
        match (self.period, self.season) {
            (_, Some(_)) => Err(Problem::ConflictingOptions(OptionName::Season, OptionName::By)),
            (Some(Period::Week | Period::Season), None) => {
                Err(Problem::ConflictingOptions(OptionName::Period, OptionName::By))
            }
            (Some(Period::Today) | None, None) => Ok(Standings::Challenge),
        }
    }
}

impl Choice for By {
    fn label(self, locale: &Locale) -> String {
        match self {
            Self::Balance => t!(locale, "by-balance"),
            Self::Winnings => t!(locale, "by-winnings"),
            Self::Skill => t!(locale, "by-skill"),
            Self::Challenge => t!(locale, "command-challenge"),
        }
    }
}

impl Choice for Period {
    fn label(self, locale: &Locale) -> String {
        match self {
            Self::Today => t!(locale, "period-today"),
            Self::Week => t!(locale, "period-week"),
            Self::Season => t!(locale, "period-season"),
        }
    }
}
