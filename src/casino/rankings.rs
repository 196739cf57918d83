//! Leaderboards, and the end of a season.

use super::balances::require_no_file_under_way;
use super::calendar::{day_number, week_number};
use super::pages::PAGE;
use super::{Caller, Decision, Player, Refusal, Request, Transaction};
use crate::rules::Chips;
use crate::store::{Contest, LogEntry, LogKind, Ranked, Ranking, Score};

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
            Standings::ThisSeason(by) => Contest::Season(current_season, by),
            Standings::Season(season, by) if (1..=current_season).contains(&season) => Contest::Season(season, by),
            Standings::Season(..) => return Err(Refusal::NoSuchSeason { current_season }.into()),
            Standings::Today => Contest::Day(day_number(tx.now, tx.settings())),
            Standings::Challenge => Contest::Challenge(day_number(tx.now, tx.settings())),
            Standings::ThisWeek => Contest::Week(week_number(day_number(tx.now, tx.settings()))),
        };
        let player = Player::of(&tx.wallet(caller.player).await?);
        let mut leaders = leaders(tx, contest, page as usize * PAGE, PAGE + 1).await?;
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

async fn leaders(tx: &Transaction<'_>, contest: Contest, skip: usize, limit: usize) -> Decision<Vec<Leader>> {
    let guild = tx.guild();
    let ranked = tx.query(move |db| db.leaders(guild, contest, skip, limit)).await?;
    let leader = |(Ranked { player: id, name, score }, rank)| Leader { rank, player: Player { id, name }, score };
    Ok(ranked.into_iter().zip(skip + 1..).map(leader).collect())
}

/// Asks what a new season would do, so that a manager can confirm it.
#[derive(Clone, Copy, Debug)]
pub struct ProposeSeason;

/// The step from one season to the next.
#[derive(Clone, Copy, Debug)]
pub struct SeasonChange {
    /// The number of the season that ends.
    pub ending: i64,
    pub starting_balance: Chips,
}

impl Request for ProposeSeason {
    type Reply = SeasonChange;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<SeasonChange> {
        caller.require_manager()?;
        require_no_file_under_way(tx)?;
        let settings = tx.settings();
        Ok(SeasonChange { ending: settings.current_season, starting_balance: settings.starting_balance })
    }
}

/// Ends the season with this number, and begins the next. Each wallet follows when it is next used.
#[derive(Clone, Copy, Debug)]
pub struct EndSeason(pub i64);

/// The winners of a season that has ended.
#[derive(Clone, Debug)]
pub struct Podium {
    pub change: SeasonChange,
    /// The top three.
    pub by_balance: Vec<Leader>,
    /// `None` if no one came out ahead.
    pub by_winnings: Option<Leader>,
    pub by_skill: Option<Leader>,
}

impl Request for EndSeason {
    type Reply = Podium;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Podium> {
        let change = ProposeSeason.decide(tx, caller).await?;
        if change.ending != self.0 {
            return Err(Refusal::SeasonOver.into());
        }
        let mut settings = tx.settings().clone();
        settings.current_season += 1;
        settings.season_balance = settings.starting_balance;
        settings.season_by = Some(caller.player);
        settings.season_at = Some(tx.now);
        tx.save_settings(settings);
        tx.log(LogEntry { detail: Some(change.ending.to_string()), ..caller.log_entry(LogKind::Season) });

        let top = |by, limit| leaders(tx, Contest::Season(change.ending, by), 0, limit);
        let has_won = |leader: &Leader| leader.score > Score::Chips(Chips::ZERO);
        Ok(Podium {
            change,
            by_balance: top(Ranking::Balance, 3).await?,
            by_winnings: top(Ranking::Winnings, 1).await?.pop().filter(has_won),
            by_skill: top(Ranking::Skill, 1).await?.pop(),
        })
    }
}
