//! Erasing a player: the one exception to a ledger that only grows.
//!
//! One commit deletes the wallets and stores an [`Erasure`]. The player's other rows follow in slices, which are small
//! commits, so that no one else's move waits for long. After a crash the `Erasure` remains, and the work goes on.

use jiff::Timestamp;
use sha2::{Digest, Sha256};

use super::record::{UNSTORED, args, first_version, record};
use super::{Batch, Db, GuildId, Result, Row, UserId, Value, Wallet};
use crate::rules::Chips;

/// Rows in one commit.
const SLICE: usize = 250;

record! {
    /// All that is kept of an erased wallet, so that erasing resets no debt, freeze, break or daily limit.
    Erased in "erased" by [hash] {
        pub hash: String,
        pub balance: Chips,
        pub daily_at: Option<Timestamp>,
        pub at: Timestamp,
        #[serde(default)]
        pub frozen: bool,
        pub break_until: Option<Timestamp>,
        pub challenge_day: Option<i64>,
        pub gift_day: Option<i64>,
        #[serde(default)]
        pub gifts_received: Chips,
    }
}

impl Erased {
    /// The key of an erased wallet, from which the ids cannot be read back.
    pub fn hash(salt: &str, guild: GuildId, player: UserId) -> String {
        hex::encode(Sha256::digest(format!("{salt}:{guild}:{player}")))
    }
}

record! {
    /// An erasure that is under way.
    Erasure in "erasures" by [player] {
        #[serde(rename = "user")]
        pub player: UserId,
        /// The servers in which the player had a wallet.
        guilds: Vec<GuildId>,
        #[serde(skip, default = "first_version")]
        version: i64,
    }
}

/// An SQL condition: the seat is the player's, and its hand number is in a range. Only finished seats have a number.
macro_rules! in_slice {
    () => {
        "player = ?1 AND guild = ?2 AND number BETWEEN ?3 AND ?4"
    };
}

/// An SQL condition: the seat is in a round at a shared table.
macro_rules! is_shared {
    () => {
        "EXISTS (SELECT 1 FROM shared_tables WHERE shared_tables.round = seats.round)"
    };
}

/// A solo hand is deleted. A shared round stays for the other players, without this one's id.
const ERASE_HANDS: [&str; 4] = [
    concat!(
        "DELETE FROM rounds WHERE id IN (SELECT round FROM seats WHERE ",
        in_slice!(),
        " AND NOT ",
        is_shared!(),
        ")"
    ),
    concat!("DELETE FROM seats WHERE ", in_slice!(), " AND NOT ", is_shared!()),
    concat!(
        "UPDATE rounds SET version = version + 1 WHERE id IN (SELECT round FROM seats WHERE ",
        in_slice!(),
        " AND ",
        is_shared!(),
        ")"
    ),
    concat!("UPDATE seats SET player = NULL, number = NULL, running = NULL WHERE ", in_slice!(), " AND ", is_shared!()),
];

/// The other rows that name the player. Each pair is a query that finds such a row, and a write that erases a slice.
const MENTIONS: [(&str, &str); 5] = [
    (
        "SELECT 1 FROM ledger WHERE other = ?1 LIMIT 1",
        "UPDATE ledger SET other = NULL WHERE id IN (SELECT id FROM ledger WHERE other = ?1 LIMIT ?2)",
    ),
    (
        "SELECT 1 FROM log WHERE actor = ?1 LIMIT 1",
        "UPDATE log SET actor = NULL, actor_name = NULL WHERE id IN (SELECT id FROM log WHERE actor = ?1 LIMIT ?2)",
    ),
    (
        "SELECT 1 FROM log WHERE target = ?1 LIMIT 1",
        "UPDATE log SET target = NULL, detail = NULL WHERE id IN (SELECT id FROM log WHERE target = ?1 LIMIT ?2)",
    ),
    (
        "SELECT 1 FROM new_balances WHERE player = ?1 LIMIT 1",
        "DELETE FROM new_balances WHERE player = ?1 AND file IN (SELECT file FROM new_balances WHERE player = ?1 LIMIT ?2)",
    ),
    (
        "SELECT 1 FROM new_balances WHERE manager = ?1 LIMIT 1",
        "UPDATE new_balances SET manager = NULL
         WHERE (file, player) IN (SELECT file, player FROM new_balances WHERE manager = ?1 LIMIT ?2)",
    ),
];

impl Batch {
    /// Deletes the player's wallets, and leaves the rest to [`Db::next_slice`].
    pub fn begin_erasure(&mut self, player: UserId, wallets: &[Wallet], kept: &[Erased]) {
        let guilds = wallets.iter().map(|wallet| wallet.guild).collect();
        self.save(&Erasure { player, guilds, version: rand::random::<i64>() | 1 }, UNSTORED);
        for wallet in wallets {
            self.delete_wallet(wallet);
        }
        for erased in kept {
            self.upsert(erased);
        }
    }

    /// Drops what was kept of the wallets that were erased before `before`. A freeze or a break stays while it lasts.
    pub fn drop_erased(&mut self, before: Timestamp, now: Timestamp) {
        let drop_all = "DELETE FROM erased WHERE at < ?1 AND frozen = 0 AND COALESCE(break_until, 0) <= ?2";
        let drop_chips = "UPDATE erased SET balance = 0, daily_at = NULL, challenge_day = NULL,
                          gift_day = NULL, gifts_received = 0
                          WHERE at < ?1 AND (frozen = 1 OR break_until > ?2)
                          AND (balance <> 0 OR COALESCE(daily_at, challenge_day, gift_day) IS NOT NULL)";
        self.write(drop_all, args![before, now]);
        self.write(drop_chips, args![before, now]);
    }

    /// Clears the freeze kept from an erased wallet, once the player's new wallet says whether they are frozen.
    pub fn unfreeze_erased(&mut self, hash: String) {
        self.write("UPDATE erased SET frozen = 0 WHERE hash = ?1", args![hash]);
    }

    /// A batch that is stored only while this erasure is under way.
    ///
    /// Without that guard, a slow process could erase the new rows of a player who has come back.
    fn slice_of(erasure: &Erasure) -> Self {
        let mut batch = Self::default();
        let sql = "UPDATE erasures SET version = version WHERE player = ?1 AND version = ?2";
        batch.guarded_write(sql, args![erasure.player, erasure.version]);
        batch
    }
}

impl Db<'_> {
    /// What is kept under this hash.
    pub fn erased(&mut self, hash: &str) -> Result<Option<Erased>> {
        Ok(self.select("WHERE hash = ?1", &args![hash.to_owned()])?.pop())
    }

    /// The player's erasure, if one is under way.
    pub fn erasure(&mut self, player: UserId) -> Result<Option<Erasure>> {
        Ok(self.select("WHERE player = ?1", &args![player])?.pop())
    }

    /// The players whose erasure is under way.
    pub fn players_being_erased(&mut self) -> Result<Vec<UserId>> {
        self.rows("SELECT player FROM erasures", &[], Row::get)
    }

    /// The next commit of the player's erasure. `None` once it is complete.
    pub fn next_slice(&mut self, player: UserId) -> Result<Option<Batch>> {
        let Some(erasure) = self.erasure(player)? else { return Ok(None) };
        let mut batch = Batch::slice_of(&erasure);
        for &guild in &erasure.guilds {
            let key = args![player, guild];
            let hands =
                "SELECT number FROM seats WHERE player = ?1 AND guild = ?2 AND number IS NOT NULL ORDER BY number";
            if let Some((first, last)) = self.first_slice(hands, &key)? {
                for sql in ERASE_HANDS {
                    batch.write(sql, args![player, guild, first, last]);
                }
                return Ok(Some(batch));
            }
            // The player is given as a range of the index. With `player = ?1`, PostgreSQL may walk the whole ledger.
            let entries = "SELECT id FROM ledger WHERE (player, guild) >= (?1, ?2) AND (player, guild) <= (?1, ?2)
                           ORDER BY player, guild, id";
            if let Some((first, last)) = self.first_slice(entries, &key)? {
                let sql = "DELETE FROM ledger WHERE player = ?1 AND guild = ?2 AND id BETWEEN ?3 AND ?4";
                batch.write(sql, args![player, guild, first, last]);
                return Ok(Some(batch));
            }
        }
        for (find, erase) in MENTIONS {
            if self.run(find, &args![player])? > 0 {
                batch.write(erase, args![player, SLICE]);
                return Ok(Some(batch));
            }
        }
        Ok(Some(last_slice(&erasure)))
    }

    /// The first and the last of the first [`SLICE`] numbers that a query gives.
    fn first_slice(&mut self, sql: &str, args: &[Value]) -> Result<Option<(i64, i64)>> {
        let numbers: Vec<i64> = self.rows(&format!("{sql} LIMIT {SLICE}"), args, Row::get)?;
        Ok(numbers.first().copied().zip(numbers.last().copied()))
    }
}

fn last_slice(erasure: &Erasure) -> Batch {
    let player = erasure.player;
    let mut batch = Batch::default();
    batch.guarded_write("DELETE FROM erasures WHERE player = ?1 AND version = ?2", args![player, erasure.version]);
    batch.write("DELETE FROM mistakes WHERE player = ?1", args![player]);
    batch.write("DELETE FROM standings WHERE player = ?1", args![player]);
    batch.write("UPDATE settings SET season_by = NULL, version = version + 1 WHERE season_by = ?1", args![player]);
    batch
}
