//! `/leaderboard` and `/season`.

use strum::{Display, VariantArray};

use super::command::{Command, command};
use super::context::Context;
use super::options::{Choice, option};
use super::responder::Response;
use crate::casino::OptionName;
use crate::casino::rankings::{AskLeaderboard, EndSeason, Podium, ProposeSeason, Standings};
use crate::store::{Ranking, Settings};
use crate::view::{self, Locale, Problem, t};

command! {
    Leaderboard("command-leaderboard", "command-leaderboard-about") for Access::Server {
        by: Option<By> = option!("option-by", "about-by"),
        period: Option<Period> = option!("option-period", "about-period"),
        season: Option<i64> = option!("option-season", "about-season").at_least(1),
    }
}

#[derive(Clone, Copy)]
enum By {
    Ranking(Ranking),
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
        let by = match (self.by, self.period, self.season) {
            (Some(By::Challenge), None | Some(Period::Today), None) => return Ok(Standings::Challenge),
            (Some(By::Challenge), _, Some(_)) => return Err(Problem::Either(OptionName::Season, OptionName::By)),
            (Some(By::Challenge), ..) => return Err(Problem::Either(OptionName::Period, OptionName::By)),
            (Some(By::Ranking(by)), ..) => by,
            (None, Some(_), _) => Ranking::Winnings,
            (None, None, _) => Ranking::Balance,
        };
        match (self.period, self.season) {
            (None | Some(Period::Season), None) => Ok(Standings::ThisSeason(by)),
            (None | Some(Period::Season), Some(season)) => Ok(Standings::Season(season, by)),
            (Some(_), Some(_)) => Err(Problem::Either(OptionName::Period, OptionName::Season)),
            (Some(_), None) if by != Ranking::Winnings => Err(Problem::Either(OptionName::Period, OptionName::By)),
            (Some(Period::Today), None) => Ok(Standings::Today),
            (Some(Period::Week), None) => Ok(Standings::ThisWeek),
        }
    }
}

impl Choice for By {
    fn all() -> Vec<Self> {
        Ranking::VARIANTS.iter().copied().map(Self::Ranking).chain([Self::Challenge]).collect()
    }

    fn value(self) -> String {
        match self {
            Self::Ranking(by) => by.to_string(),
            Self::Challenge => "challenge".into(),
        }
    }

    fn label(self, locale: &Locale) -> String {
        match self {
            Self::Ranking(by) => view::rankings::ranking_name(locale, by),
            Self::Challenge => t!(locale, "command-challenge"),
        }
    }
}

impl Choice for Period {
    fn all() -> Vec<Self> {
        Self::VARIANTS.into()
    }

    fn value(self) -> String {
        self.to_string()
    }

    fn label(self, locale: &Locale) -> String {
        match self {
            Self::Today => t!(locale, "period-today"),
            Self::Week => t!(locale, "period-week"),
            Self::Season => t!(locale, "period-season"),
        }
    }
}

command! {
    Season("command-season", "command-season-about") for Access::Managers {}
}

impl Command for Season {
    fn is_private(&self) -> bool {
        true
    }

    async fn run(self, context: &Context) -> Response {
        context.reply(ProposeSeason, view::rankings::confirm_season).await
    }
}

pub(super) async fn end_season(context: &Context, season: i64) -> Response {
    let show = |settings: &Settings, podium: Podium| {
        let locale = context.locale(settings);
        let update = view::rankings::new_season(&locale, &podium.change);
        Response::UpdateAndPost(update, Box::new(view::rankings::podium(&locale, &podium)))
    };
    context.ask(EndSeason(season), show).await.unwrap_or_else(|refusal| *refusal)
}
