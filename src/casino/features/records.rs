//! Statistics and history.

use super::pages::Page;
use crate::casino::caller::{Caller, Member};
use crate::casino::player::Player;
use crate::casino::refusal::Decision;
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::rules::Chips;
use crate::store::{Cursor, HistoryEntry, Mistake, Tally};

const MISTAKES_SHOWN: usize = 5;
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
    /// The player's costliest kinds of mistake.
    pub mistakes: Vec<Mistake>,
}

impl Request for AskStats {
    type Reply = Stats;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Stats> {
        let wallet = tx.wallet_asked_about(caller, self.0.as_ref()).await?;
        let player = Player::of(&wallet);
        let tally = wallet.tally.clone();
        let mut mistakes = tx.query(move |db| db.mistakes(wallet.guild, wallet.player)).await?;
        mistakes.truncate(MISTAKES_SHOWN);
        let winnings_by_hand = tx.query(move |db| db.winnings_by_hand(&wallet, PLOTTED_HANDS)).await?;
        Ok(Stats { player, tally, winnings_by_hand, mistakes })
    }
}

/// Asks for a page of a player's history, by default the caller's.
#[derive(Clone, Debug)]
pub struct AskHistory {
    pub player: Option<Member>,
    pub cursor: Cursor,
}

/// A page of a player's history.
#[derive(Clone, Debug)]
pub struct History {
    pub player: Player,
    pub page: Page<HistoryEntry>,
}

impl Request for AskHistory {
    type Reply = History;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<History> {
        let wallet = tx.wallet_asked_about(caller, self.player.as_ref()).await?;
        let player = Player::of(&wallet);
        let cursor = self.cursor;
        let entries =
            tx.query(move |db| db.history(wallet.guild, wallet.player, cursor, Page::<HistoryEntry>::TO_READ)).await?;
        Ok(History { player, page: Page::of(entries, cursor, |line| line.entry.id) })
    }
}
