//! Statistics, history and rankings.

use super::{Caller, Decision, Member, Player, Request, Transaction};
use crate::rules::Chips;
use crate::store::{Cursor, HistoryEntry, Ranked, Ranking, Score, Tally};

/// Lines on one page of a history or a leaderboard.
pub const PAGE: usize = 10;
/// As many points as a plot on a phone can show.
const PLOTTED_HANDS: i64 = 240;

/// Asks for a player's statistics, by default the caller's.
#[derive(Clone, Debug)]
pub struct AskStats(pub Option<Member>);

/// A player's results over all seasons.
#[derive(Clone, Debug)]
pub struct Stats {
    pub player: Player,
    pub tally: Tally,
    /// A hand's number, and the net winnings after it.
    pub winnings_by_hand: Vec<(i64, Chips)>,
}

impl Request for AskStats {
    type Reply = Stats;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Stats> {
        let wallet = tx.wallet_asked_about(caller, self.0.as_ref()).await?;
        let player = Player::of(&wallet);
        let tally = wallet.tally.clone();
        let winnings_by_hand = tx.query(move |db| db.winnings_by_hand(&wallet, PLOTTED_HANDS)).await?;
        Ok(Stats { player, tally, winnings_by_hand })
    }
}

/// Asks for a page of a player's history, by default the caller's.
#[derive(Clone, Debug)]
pub struct AskHistory {
    pub player: Option<Member>,
    pub cursor: Cursor,
}

/// A page of history, and where the pages beside it begin.
#[derive(Clone, Debug)]
pub struct History {
    pub player: Player,
    /// The newest first.
    pub entries: Vec<HistoryEntry>,
    pub newer: Option<Cursor>,
    pub older: Option<Cursor>,
}

impl Request for AskHistory {
    type Reply = History;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<History> {
        let wallet = tx.wallet_asked_about(caller, self.player.as_ref()).await?;
        let player = Player::of(&wallet);
        let cursor = self.cursor;
        // A wallet that has not been used in this season is shown with the entry that it will get.
        let season_entry = wallet.unsaved_entries().first().filter(|_| wallet.is_stored());
        let season_entry = season_entry.map(|entry| HistoryEntry { entry: entry.clone(), net: None, other_name: None });

        // One more than a page shows whether another page follows.
        let mut entries = tx.query(move |db| db.history(&wallet, cursor, PAGE + 1)).await?;
        match cursor {
            Cursor::NEWEST => drop(entries.splice(..0, season_entry)),
            Cursor::After(_) => entries.extend(season_entry),
            Cursor::Before(_) => {}
        }
        let has_more = entries.len() > PAGE;
        entries.truncate(PAGE);

        let (has_newer, has_older) = match cursor {
            Cursor::Before(_) => (cursor != Cursor::NEWEST, has_more),
            Cursor::After(_) => {
                entries.reverse();
                (has_more, true)
            }
        };
        let newer = entries.first().filter(|_| has_newer).map(|line| Cursor::After(line.entry.id));
        let older = entries.last().filter(|_| has_older).map(|line| Cursor::Before(line.entry.id));
        Ok(History { player, entries, newer, older })
    }
}

/// Asks for a page of the server's ranking. The first page is 0.
#[derive(Clone, Copy, Debug)]
pub struct AskLeaderboard {
    pub by: Ranking,
    pub page: u32,
}

/// A page of a ranking, and the caller's own rank.
#[derive(Clone, Debug)]
pub struct Leaderboard {
    pub by: Ranking,
    pub page: u32,
    pub season: i64,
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
        let Self { by, page } = *self;
        let wallet = tx.wallet(caller.player).await?;
        let player = Player::of(&wallet);
        let settings = tx.shared_settings();
        let season = settings.current_season;
        let skipped = page as usize * PAGE;

        let ranked = tx.query(move |db| db.leaders(&settings, by, skipped, PAGE + 1)).await?;
        let has_more = ranked.len() > PAGE;
        let mut leaders = Vec::new();
        for (Ranked { player: id, name, score }, rank) in ranked.into_iter().take(PAGE).zip(skipped + 1..) {
            let player = if id == player.id { player.clone() } else { Player { id, name } };
            leaders.push(Leader { rank, player, score });
        }

        let mut own = None;
        if let Some(score) = by.score(&wallet).filter(|_| wallet.is_in_rankings()) {
            let rank = tx.query(move |db| db.rank(&wallet, by, score)).await?;
            own = Some(Leader { rank, player: player.clone(), score });
        }
        Ok(Leaderboard { by, page, season, leaders, has_more, caller: player, own })
    }
}
