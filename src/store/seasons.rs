//! Final standings of past seasons.
//!
//! A new season writes only the server's settings. Each wallet enters it when it is next used, and leaves its standing
//! here. Until then the wallet's own row is its final standing.

use super::record::record;
use super::{Db, GuildId, Result, UserId};
use crate::rules::Chips;

/// Picks the wallets that have yet to enter their server's season.
pub(super) const IN_PAST_SEASON: &str =
    "season < (SELECT current_season FROM settings WHERE settings.guild = wallets.guild)";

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

impl Db<'_> {
    /// Streams the standings of every past season.
    pub(super) fn each_standing(&mut self, mut visit: impl FnMut(Result<Standing>) -> Result<()>) -> Result<()> {
        let columns = "guild, player, season, balance, winnings, skill";
        let sql = format!(
            "SELECT {columns} FROM standings UNION ALL SELECT {columns} FROM wallets WHERE {IN_PAST_SEASON}
             ORDER BY player, guild, season"
        );
        self.0.query(&sql, &[], &mut |row| visit(row.record()))?;
        Ok(())
    }
}
