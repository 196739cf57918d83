//! Leaderboards.

use super::pages::PAGE;
use crate::casino::calendar::{day_number, week_number};
use crate::casino::caller::Caller;
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::store::{Db, Ladder, Ranked, Ranking, Result, Score};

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
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Leaderboard> {
        caller.require_server()?;
        let Self { standings, page } = *self;
        let current_season = tx.settings().current_season;
        let today = day_number(tx.now, tx.settings());
        let ladder = match standings {
            Standings::ThisSeason(by) => Some(Ladder::Season(tx.now, by)),
            Standings::Season(season, by) if season == current_season => Some(Ladder::Season(tx.now, by)),
            Standings::Season(season, by) if (1..current_season).contains(&season) => {
                Some(Ladder::PastSeason(season, by))
            }
            Standings::Season(..) => return Err(Refusal::NoSuchSeason { current_season }.into()),
            Standings::Today => Some(Ladder::Day(today)),
            Standings::ThisWeek => Some(Ladder::Week(week_number(today))),
            Standings::Challenge => None,
        };
        let player = Player::of(&tx.wallet(caller.player).await?);
        let asker = caller.clone();
        let skip = page as usize * PAGE;
        let read = move |db: &mut Db<'_>| match ladder {
            Some(ladder) => {
                Ok((leaders(db, &asker, ladder, skip, PAGE + 1)?, db.rank(asker.guild, ladder, asker.player)?))
            }
            None => challenge_page(db, &asker, today, skip),
        };
        let (mut leaders, rank) = tx.query(read).await?;
        let has_more = leaders.len() > PAGE;
        leaders.truncate(PAGE);
        // The caller's name may be newer than the stored one.
        if let Some(own) = leaders.iter_mut().find(|leader| leader.player.id == player.id) {
            own.player = player.clone();
        }
        let own = rank.map(|(rank, score)| Leader { rank, player: player.clone(), score });
        Ok(Leaderboard { standings, page, current_season, leaders, has_more, caller: player, own })
    }
}

/// A player's rank, from 1, and their score.
type Place = (usize, Score);

/// The day's challengers from `skip` on, and the caller's place among all of them.
fn challenge_page(db: &mut Db<'_>, caller: &Caller, day: i64, skip: usize) -> Result<(Vec<Leader>, Option<Place>)> {
    let mut leaders = numbered(db.challenge_ranking(caller.guild, day)?, 0);
    let own = leaders.iter().find(|leader| leader.player.id == caller.player).map(|own| (own.rank, own.score));
    leaders.retain(|leader| leader.rank > skip);
    Ok((leaders, own))
}

/// A page of a ranking in the caller's server.
pub(crate) fn leaders(
    db: &mut Db<'_>,
    caller: &Caller,
    ladder: Ladder,
    skip: usize,
    limit: usize,
) -> Result<Vec<Leader>> {
    Ok(numbered(db.leaders(caller.guild, ladder, caller.player, skip..skip + limit)?, skip))
}

fn numbered(ranked: Vec<Ranked>, skipped: usize) -> Vec<Leader> {
    let leader = |(Ranked { player: id, name, score }, rank)| Leader { rank, player: Player { id, name }, score };
    ranked.into_iter().zip(skipped + 1..).map(leader).collect()
}
