//! The end of a season.

use super::rankings::{Leader, leaders};
use crate::casino::caller::Caller;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::board::CalledOff;
use crate::casino::transactions::large_change::LargeChange;
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::rules::Chips;
use crate::store::{Db, Ladder, LogEntry, LogKind, Ranking, Score, Settings};

/// Asks what a new season would do, so that a manager can confirm it.
#[derive(Clone, Copy, Debug)]
pub struct ProposeSeason;

/// Ends a season and begins the next, provided that this is still what a manager would be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndSeason {
    /// The number of the season that ends.
    pub ending: i64,
    pub starting_balance: Chips,
}

impl EndSeason {
    const fn under(settings: &Settings) -> Self {
        Self { ending: settings.current_season, starting_balance: settings.starting_balance }
    }
}

impl Request for ProposeSeason {
    type Reply = EndSeason;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<EndSeason> {
        caller.require_manager()?;
        Ok(EndSeason::under(tx.settings()))
    }
}

/// The winners of a season that has ended.
#[derive(Clone, Debug)]
pub struct Podium {
    pub change: EndSeason,
    /// The top three.
    pub by_balance: Vec<Leader>,
    /// `None` if no one came out ahead.
    pub by_winnings: Option<Leader>,
    pub by_skill: Option<Leader>,
    /// The rounds that were open. Their stakes were returned before the standings were taken.
    pub called_off: Vec<CalledOff>,
}

impl LargeChange for EndSeason {
    type Reply = Podium;

    fn apply(self, db: &mut Db<'_>, settings: &mut Settings, caller: &Caller) -> Decision<Podium> {
        caller.require_manager()?;
        if self.ending != settings.current_season {
            return Err(Refusal::SeasonOver.into());
        }
        if self != Self::under(settings) {
            return Err(Refusal::StartingBalanceChanged.into());
        }
        let open_rounds = db.staked_rounds(caller.guild)?;
        let called_off = db.call_off(&open_rounds, caller.now)?.into_iter().map(CalledOff::for_reset).collect();
        db.end_season(settings, caller.now)?;
        db.add_to_log(&LogEntry { detail: Some(self.ending.to_string()), ..caller.log_entry(LogKind::Season) })?;

        let mut top = |by, limit| leaders(db, caller, Ladder::PastSeason(self.ending, by), 0, limit);
        let has_won = |leader: &Leader| leader.score > Score::Chips(Chips::ZERO);
        Ok(Podium {
            change: self,
            by_balance: top(Ranking::Balance, 3)?,
            by_winnings: top(Ranking::Winnings, 1)?.pop().filter(has_won),
            by_skill: top(Ranking::Skill, 1)?.pop(),
            called_off,
        })
    }
}
