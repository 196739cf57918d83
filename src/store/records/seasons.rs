//! The end of a season, and the final standings that it leaves.

use jiff::Timestamp;

use super::rankings::RANKED_WHILE_AWAY;
use crate::rules::Chips;
use crate::store::sql::record::{args, record};
use crate::store::{Batch, Db, GuildId, Result, Settings, UserId};

record! {
    /// Where a player stood when a season ended.
    Standing in "standings" by [player, guild, season] {
        pub guild: GuildId,
        #[serde(rename = "user")]
        pub player: UserId,
        pub season: i64,
        pub balance: Chips,
        pub winnings: Option<Chips>,
        pub skill: Option<f64>,
    }
}

const KEEP_STANDINGS: &str = "
    INSERT INTO standings (guild, player, season, balance, winnings, skill)
    SELECT guild, player, ?2, balance, winnings, skill FROM wallets
    WHERE guild = ?1 AND is_ranked = 1 AND seen_at > ?3 ORDER BY player";

const POST_CHANGES: &str = "
    INSERT INTO ledger (guild, player, kind, amount, balance, at, season)
    SELECT guild, player, 'season', ?3 - balance, ?3, ?4, ?2 FROM wallets WHERE guild = ?1 AND balance <> ?3
    ORDER BY player";

const RESET_WALLETS: &str = "
    UPDATE wallets SET season = ?2, balance = ?3, winnings = NULL, ranked_decisions = 0, ranked_cost = 0, skill = NULL,
        day = NULL, day_winnings = NULL, week = NULL, week_winnings = NULL, is_ranked = 0, version = version + 1
    WHERE guild = ?1";

const RESET_ERASED: &str = "UPDATE erased SET balance = ?2, scores = NULL WHERE guild = ?1";

impl Db<'_> {
    /// Keeps the standings, gives every wallet the starting balance, and moves `settings` on to the next season.
    ///
    /// No wallet may have chips on a round.
    pub fn end_season(&mut self, settings: &mut Settings, now: Timestamp) -> Result<()> {
        let Settings { guild, starting_balance, .. } = *settings;
        self.run(KEEP_STANDINGS, &args![guild, settings.current_season, now - RANKED_WHILE_AWAY])?;
        settings.current_season += 1;
        self.run(POST_CHANGES, &args![guild, settings.current_season, starting_balance, now])?;
        self.run(RESET_WALLETS, &args![guild, settings.current_season, starting_balance])?;
        self.run(RESET_ERASED, &args![guild, starting_balance])?;
        let mut batch = Batch::default();
        batch.save_settings(settings);
        self.apply_alone(&batch)
    }
}
