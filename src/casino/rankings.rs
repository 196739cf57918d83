//! Leaderboards.

use super::calendar::{day_number, week_number};
use super::pages::PAGE;
use super::{Caller, Decision, Player, Refusal, Request, Transaction};
use crate::store::{Contest, Db, Ranked, Ranking, Result, Score};

/// Which leaderboard to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standings {
    ThisSeason(Ranking),
    Season(i64, Ranking),
    Today,
    ThisWeek,
    /// Today's challenge.
    Challenge,
}

/// Asks for a page of a leaderboard. The first page is 0.
#[derive(Clone, Copy, Debug)]
pub struct AskLeaderboard {
    pub standings: Standings,
    pub page: u32,
}

/// A page of a ranking, and the caller's own rank.
#[derive(Clone, Debug)]
pub struct Leaderboard {
    pub standings: Standings,
    pub page: u32,
    pub current_season: i64,
    pub leaders: Vec<Leader>,
    pub has_more: bool,
    pub caller: Player,
    /// `None` if the caller is not ranked.
    pub own: Option<Leader>,
}

/// One line of a ranking.
#[derive(Clone, Debug)]
pub struct Leader {
    pub rank: usize,
    pub player: Player,
    pub score: Score,
}

impl Request for AskLeaderboard {
    type Reply = Leaderboard;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Leaderboard> {
        caller.require_server()?;
        let Self { standings, page } = *self;
        let current_season = tx.settings().current_season;
        let contest = match standings {
            Standings::ThisSeason(by) => Contest::Season(tx.now, by),
            Standings::Season(season, by) if season == current_season => Contest::Season(tx.now, by),
            Standings::Season(season, by) if (1..current_season).contains(&season) => Contest::PastSeason(season, by),
            Standings::Season(..) => return Err(Refusal::NoSuchSeason { current_season }.into()),
            Standings::Today => Contest::Day(day_number(tx.now, tx.settings())),
            Standings::Challenge => Contest::Challenge(day_number(tx.now, tx.settings())),
            Standings::ThisWeek => Contest::Week(week_number(day_number(tx.now, tx.settings()))),
        };
        let player = Player::of(&tx.wallet(caller.player).await?);
        let asker = caller.clone();
        let mut leaders = tx.query(move |db| leaders(db, &asker, contest, page as usize * PAGE, PAGE + 1)).await?;
        let has_more = leaders.len() > PAGE;
        leaders.truncate(PAGE);
        // The caller's name may be newer than the stored one.
        if let Some(own) = leaders.iter_mut().find(|leader| leader.player.id == player.id) {
            own.player = player.clone();
        }
        let Caller { guild, player: id, .. } = *caller;
        let rank = tx.query(move |db| db.rank(guild, contest, id)).await?;
        let own = rank.map(|(rank, score)| Leader { rank, player: player.clone(), score });
        Ok(Leaderboard { standings, page, current_season, leaders, has_more, caller: player, own })
    }
}

/// A page of a ranking in the caller's server.
pub(super) fn leaders(
    db: &mut Db<'_>,
    caller: &Caller,
    contest: Contest,
    skip: usize,
    limit: usize,
) -> Result<Vec<Leader>> {
    let ranked = db.leaders(caller.guild, contest, caller.player, skip..skip + limit)?;
    let leader = |(Ranked { player: id, name, score }, rank)| Leader { rank, player: Player { id, name }, score };
    Ok(ranked.into_iter().zip(skip + 1..).map(leader).collect())
}
