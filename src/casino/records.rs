//! Statistics, history and rankings.

use super::desk::{Desk, Done};
use super::{Caller, HistoryPage, PAGE, Reply, Standings};
use crate::store::{Cursor, Ranking, UserId};

/// As many as a plot on a phone can show.
const PLOTTED: i64 = 240;

impl Desk<'_, '_> {
    pub(super) fn stats(&mut self, caller: &Caller, of: Option<UserId>) -> Done {
        let wallet = self.subject(caller, of)?;
        Ok(Reply::Stats { course: self.tx.course(&wallet, PLOTTED)?, player: wallet.player, tally: wallet.tally })
    }

    pub(super) fn history(&mut self, caller: &Caller, of: Option<UserId>, cursor: Cursor) -> Done {
        let wallet = self.subject(caller, of)?;
        let mut entries = self.tx.history(&wallet, cursor, PAGE + 1)?;
        let more = entries.len() > PAGE;
        entries.truncate(PAGE);
        let (has_newer, has_older) = match cursor {
            Cursor::Before(_) => (cursor != Cursor::NEWEST, more),
            Cursor::After(_) => {
                entries.reverse();
                (more, true)
            }
        };
        let newer = entries.first().filter(|_| has_newer).map(|(entry, _)| Cursor::After(entry.id));
        let older = entries.last().filter(|_| has_older).map(|(entry, _)| Cursor::Before(entry.id));
        Ok(Reply::History(HistoryPage { player: wallet.player, entries, newer, older }))
    }

    pub(super) fn leaderboard(&mut self, caller: &Caller, by: Ranking, page: usize) -> Done {
        self.require_server()?;
        let page = page.min(u32::MAX as usize / PAGE);
        let mut leaders = self.tx.leaders(caller.guild, by, page * PAGE, PAGE + 1)?;
        let more = leaders.len() > PAGE;
        leaders.truncate(PAGE);
        let place = self
            .tx
            .wallet(caller.guild, caller.player)?
            .map(|wallet| self.tx.place(&wallet, by))
            .transpose()?
            .flatten();
        Ok(Reply::Standings(Standings { by, page, leaders, more, caller: caller.player, place }))
    }
}
