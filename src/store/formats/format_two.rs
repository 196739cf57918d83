//! Upgrading rows of storage format 2, whether they come from a database or from an export.

use jiff::Timestamp;
use serde::Deserialize;

use crate::store::sql::record::args;
use crate::store::{ChallengeScore, Db, EventId, GuildId, Result, UserId};

/// An entry of format 1 has no season, so it counts as of this one unless a new season's entry follows it.
const FILL_RANKED: &str = "
    UPDATE wallets SET is_ranked = 1 WHERE winnings IS NOT NULL OR EXISTS (
        SELECT 1 FROM ledger WHERE ledger.player = wallets.player AND ledger.guild = wallets.guild
        AND kind IN ('daily', 'gift', 'adjust', 'file') AND COALESCE(ledger.season, wallets.season) = wallets.season
        AND NOT EXISTS (
            SELECT 1 FROM ledger AS later WHERE later.player = ledger.player AND later.guild = ledger.guild
            AND later.id > ledger.id AND later.kind = 'season' AND ledger.season IS NULL
        )
    )";

const FILL_SEEN: &str = "
    UPDATE wallets SET seen_at = (
        SELECT COALESCE(MAX(at), 0) FROM ledger
        WHERE ledger.player = wallets.player AND ledger.guild = wallets.guild AND kind <> 'season'
    )";

const FILL_SOLO_HANDS: &str = "
    UPDATE wallets SET solo_hands = (
        SELECT COUNT(*) FROM seats WHERE seats.player = wallets.player AND seats.guild = wallets.guild
        AND NOT EXISTS (SELECT 1 FROM shared_tables WHERE shared_tables.round = seats.round)
    )";

/// What format 2 held that the present tables have no place for.
#[derive(Default)]
pub(in crate::store) struct Leftovers {
    /// The confirmed files of balances that had not reached every wallet.
    files: Vec<(GuildId, EventId)>,
    /// The players whose erasure was under way, with the servers in which they had a wallet.
    erasures: Vec<(UserId, Vec<GuildId>)>,
    /// Each wallet's last challenge, with its cost and time packed into one number.
    challenges: Vec<(GuildId, UserId, f64)>,
}

/// The keys of an export's row that the present records lack.
#[derive(Deserialize)]
pub(in crate::store) struct OldKeys {
    guild: Option<GuildId>,
    user: Option<UserId>,
    balance_file: Option<EventId>,
    guilds: Option<Vec<GuildId>>,
    challenge_score: Option<f64>,
}

impl Leftovers {
    /// Reads them from a database that is still in format 2.
    pub fn read(db: &mut Db<'_>) -> Result<Self> {
        let files = "SELECT guild, balance_file FROM settings WHERE balance_file IS NOT NULL";
        let challenges = "SELECT guild, player, challenge_score FROM wallets WHERE challenge_score IS NOT NULL";
        Ok(Self {
            challenges: db.rows(challenges, &[], |row| Ok((row.get()?, row.get()?, row.get()?)))?,
            files: db.rows(files, &[], |row| Ok((row.get()?, row.get()?)))?,
            erasures: db.rows("SELECT player, guilds FROM erasures", &[], |row| Ok((row.get()?, row.get()?)))?,
        })
    }

    /// Takes them from one row of an export.
    pub fn add(&mut self, row: OldKeys) {
        self.files.extend(row.guild.zip(row.balance_file));
        self.erasures.extend(row.user.zip(row.guilds));
        if let (Some(guild), Some(player), Some(packed)) = (row.guild, row.user, row.challenge_score) {
            self.challenges.push((guild, player, packed));
        }
    }
}

impl Db<'_> {
    /// Finishes what was under way, and fills the columns that format 2 lacks.
    pub(in crate::store) fn upgrade_rows_of_format_two(&mut self, leftovers: Leftovers) -> Result<()> {
        self.run(FILL_RANKED, &[])?;
        self.run(FILL_SEEN, &[])?;
        self.run(FILL_SOLO_HANDS, &[])?;
        for (guild, player, packed) in leftovers.challenges {
            let sql = "UPDATE wallets SET challenge = ?3 WHERE guild = ?1 AND player = ?2";
            self.run(sql, &args![guild, player, unpack(packed)])?;
        }
        for (player, guilds) in leftovers.erasures {
            self.run("DELETE FROM new_balances WHERE player = ?1", &args![player])?;
            self.erase_records(player, &guilds)?;
        }
        for (guild, file) in leftovers.files {
            let uploaded_at: Option<Timestamp> =
                self.value("SELECT at FROM new_balances WHERE file = ?1 LIMIT 1", &args![file])?;
            let settings = self.settings(guild)?;
            let open_rounds = self.staked_rounds_of_file(guild, file)?;
            self.call_off(&open_rounds, uploaded_at.unwrap_or_default())?;
            self.set_balances(&settings, file, uploaded_at.unwrap_or_default())?;
        }
        Ok(())
    }
}

/// Format 2 counted the cost in ten-thousandths of a bet, times a billion, added the milliseconds, and negated the sum.
fn unpack(packed: f64) -> ChallengeScore {
    ChallengeScore { cost: (packed.abs() / 1e9).floor() / 1e4, seconds: packed.abs() % 1e9 / 1e3 }
}
