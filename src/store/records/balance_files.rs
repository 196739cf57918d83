//! Balances that a manager sets from a file. Its rows are stored with the preview, and wait there to be confirmed.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::rules::{Chips, Secret};
use crate::store::sql::record::{Record, args, record};
use crate::store::{Batch, Db, Erased, EventId, GuildId, Result, Settings, SqlRow, UserId, Wallet};

record! {
    /// A row of a file that has not been confirmed.
    NewBalance in "new_balances" by [file, player] {
        /// The id of the command that uploaded the file. It serves as the file's id.
        pub file: EventId,
        #[serde(rename = "user")]
        pub player: UserId,
        pub guild: GuildId,
        pub balance: Chips,
        pub manager: Option<UserId>,
        pub at: Timestamp,
    }
}

/// What a player has, as a list of every wallet shows it.
#[derive(Clone, Debug)]
pub struct Holding {
    pub player: UserId,
    pub name: Option<String>,
    pub balance: Chips,
}

/// The rows of the file `?1` whose players have no wallet.
const WITHOUT_WALLET: &str = "
    new_balances AS given WHERE file = ?1
    AND NOT EXISTS (SELECT 1 FROM wallets WHERE wallets.player = given.player AND wallets.guild = given.guild)";

const POST_CHANGES: &str = "
    INSERT INTO ledger (guild, player, kind, amount, balance, other, at, season)
    SELECT given.guild, given.player, 'file', given.balance - COALESCE(wallets.balance, 0), given.balance, manager, ?2, ?3
    FROM new_balances AS given LEFT JOIN wallets ON wallets.player = given.player AND wallets.guild = given.guild
    WHERE file = ?1 AND given.balance <> COALESCE(wallets.balance, 0)";

const SET_WALLETS: &str = "
    UPDATE wallets SET balance = given.balance, is_ranked = 1, version = version + 1 FROM new_balances AS given
    WHERE file = ?1 AND wallets.player = given.player AND wallets.guild = given.guild";

impl Db<'_> {
    /// Every wallet of the server, sorted by player id. Stakes count as returned, as a file would return them.
    pub fn holdings(&mut self, guild: GuildId) -> Result<Vec<Holding>> {
        let sql = "SELECT player, name, balance + staked FROM wallets WHERE guild = ?1 ORDER BY player";
        self.rows(sql, &args![guild], |row| Ok(Holding { player: row.get()?, name: row.get()?, balance: row.get()? }))
    }

    /// Stores a file's rows. They change nothing until the file is confirmed.
    pub fn add_new_balances(&mut self, rows: &[NewBalance]) -> Result<()> {
        self.insert_all(rows)
    }

    /// The file's lowest balance. `None` unless the file was uploaded in this server after `since`, and is still unused.
    pub fn lowest_new_balance(&mut self, guild: GuildId, file: EventId, since: Timestamp) -> Result<Option<Chips>> {
        let sql = "SELECT MIN(balance) FROM new_balances WHERE file = ?1 AND guild = ?2 AND at > ?3";
        Ok(self.value(sql, &args![file, guild, since])?.flatten())
    }

    /// Gives each of the file's players their balance, and uses the file up. Returns its count of rows.
    pub fn set_balances(&mut self, settings: &Settings, file: EventId, now: Timestamp) -> Result<u64> {
        let returning = self.erased_players_in(settings.guild, file)?;
        self.run(POST_CHANGES, &args![file, now, settings.current_season])?;
        self.run(SET_WALLETS, &args![file])?;
        self.open_wallets(settings, file, now)?;
        let mut batch = Batch::default();
        for (player, erased) in returning {
            if let Some(mut wallet) = self.wallet(settings.guild, player)? {
                erased.restore(&mut wallet, now);
                batch.save_wallet(&mut wallet);
            }
        }
        self.apply_alone(&batch)?;
        self.run("DELETE FROM new_balances WHERE file = ?1", &args![file])
    }

    /// The file's players who have no wallet because they were erased, with what is kept of each.
    fn erased_players_in(&mut self, guild: GuildId, file: EventId) -> Result<Vec<(UserId, Erased)>> {
        let erased: Vec<Erased> = self.select("WHERE guild = ?1 OR guild IS NULL", &args![guild])?;
        if erased.is_empty() {
            return Ok(Vec::new());
        }
        let mut by_hash: HashMap<String, Erased> = erased.into_iter().map(|kept| (kept.hash.clone(), kept)).collect();
        let salt = self.salt()?;
        let players: Vec<UserId> =
            self.rows(&format!("SELECT player FROM {WITHOUT_WALLET}"), &args![file], SqlRow::get)?;
        let with_record = |player| Some((player, by_hash.remove(&Erased::hash(&salt, guild, player))?));
        Ok(players.into_iter().filter_map(with_record).collect())
    }

    /// Inserts a copy of a new wallet for each row without one, with its own player, balance and secret.
    fn open_wallets(&mut self, settings: &Settings, file: EventId, now: Timestamp) -> Result<()> {
        let mut blank = Wallet::new(settings, UserId::default(), Secret::new([0; 32]), now);
        blank.is_ranked = true;
        let mut args = Vec::from(args![file]);
        let mut values = Vec::new();
        for (&column, value) in Wallet::COLUMNS.iter().zip(blank.values()) {
            values.push(match column {
                "player" | "balance" => column.into(),
                "last_secret" => self.0.dialect().random_secret.into(),
                "version" => Wallet::first_version().to_string(),
                _ => {
                    args.push(value);
                    format!("?{}", args.len())
                }
            });
        }
        let columns = Wallet::COLUMNS.join(", ");
        self.run(
            &format!("INSERT INTO wallets ({columns}) SELECT {} FROM {WITHOUT_WALLET}", values.join(", ")),
            &args,
        )?;
        Ok(())
    }
}

impl Batch {
    /// Drops the files that were uploaded before this time, and never confirmed.
    pub fn drop_new_balances(&mut self, before: Timestamp) {
        self.write("DELETE FROM new_balances WHERE at < ?1", args![before]);
    }
}
