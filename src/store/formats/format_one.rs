//! Upgrading rows of storage format 1, whether they come from a database or from an export.

use jiff::Timestamp;
use tracing::warn;

use crate::rules::Chips;
use crate::store::sql::record::args;
use crate::store::{Batch, Db, EntryId, Fault, GuildId, Result, RoundId, TableMember, UserId, Wallet};

const FILL_SEASONS: &str = "
    UPDATE wallets SET season = (SELECT current_season FROM settings WHERE settings.guild = wallets.guild)
    WHERE guild IN (SELECT guild FROM settings WHERE current_season <> 1)";

const FILL_STAKES: &str = "
    UPDATE wallets SET staked = (
        SELECT COALESCE(-SUM(amount), 0) FROM ledger
        WHERE ledger.player = wallets.player AND ledger.guild = wallets.guild AND ledger.round = wallets.round
        AND kind = 'stake' AND amount < 0
    )
    WHERE round IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.round = wallets.round AND net IS NOT NULL)";

const FILL_CHOICES: &str = "UPDATE wallets SET chose_rules = 1 WHERE rules <> 'classic'";

/// Builds the log from the ledger. A gift is taken from the receiver's entry, or the giver's if the receiver is erased.
const FILL_LOG: &str = "
    INSERT INTO log (guild, kind, actor, target, amount, detail, at)
    SELECT guild, kind,
        CASE WHEN kind = 'gift' AND amount < 0 THEN player ELSE other END,
        CASE WHEN kind = 'gift' AND amount < 0 THEN other ELSE player END,
        CASE WHEN kind = 'gift' THEN ABS(amount) ELSE amount END, reason, at
    FROM ledger WHERE kind = 'adjust' OR kind = 'gift' AND (amount > 0 OR other IS NULL) ORDER BY id";

const FILL_CLOCKS: &str = "
    UPDATE shared_tables SET seconds = CASE WHEN round IN (SELECT id FROM rounds WHERE stage = 'lobby') THEN 60 ELSE 30 END
    WHERE deadline IS NOT NULL";

/// Format 1 counted a payout in tenths of the bet, in eight bits. From 128 up it wrapped, and came out 256 too low.
/// Only a hand that is short by exactly that is corrected, so that any other difference still fails the audit.
const FIND_UNDERPAID: &str = "
    SELECT payout.id, payout.guild, payout.player, payout.round, 256 * seats.bet, payout.at
    FROM ledger AS payout JOIN seats ON seats.round = payout.round AND seats.player = payout.player
    WHERE payout.kind = 'payout' AND payout.amount < 0 AND seats.net - 256 * seats.bet = (
        SELECT SUM(amount) FROM ledger
        WHERE ledger.player = payout.player AND ledger.guild = payout.guild AND ledger.round = payout.round
    )
    ORDER BY payout.id";

struct Underpaid {
    payout: EntryId,
    guild: GuildId,
    player: UserId,
    round: RoundId,
    missing: Chips,
    paid_at: Timestamp,
}

impl Db<'_> {
    /// Fills the columns that format 1 lacks, and pays the hands that it underpaid.
    pub(in crate::store) fn upgrade_rows_of_format_one(&mut self) -> Result<()> {
        self.run(FILL_SEASONS, &[])?;
        self.run(FILL_STAKES, &[])?;
        self.run(FILL_CHOICES, &[])?;
        self.run(FILL_LOG, &[])?;
        self.run(FILL_CLOCKS, &[])?;
        self.fill_members()?;
        let underpaid = self.rows(FIND_UNDERPAID, &[], |row| {
            Ok(Underpaid {
                payout: row.get()?,
                guild: row.get()?,
                player: row.get()?,
                round: row.get()?,
                missing: row.get()?,
                paid_at: row.get()?,
            })
        })?;
        for hand in underpaid {
            match self.correct(&hand) {
                Err(Fault::Damaged(row)) => warn!("hand {} is underpaid, and was not corrected: {row}", hand.round),
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Makes each seated player a member of their open table.
    fn fill_members(&mut self) -> Result<()> {
        for table in self.open_tables()? {
            let sql = "SELECT player, seat, bet FROM seats WHERE round = ?1 ORDER BY seat";
            let seats = self.rows(sql, &args![table.round], |row| Ok((row.try_get(), row.try_get(), row.try_get())))?;
            let mut members = Vec::new();
            for seat in seats {
                // A round with a damaged seat is called off when it is next touched.
                if let (Some(player), Some(position), Some(bet)) = seat {
                    members.push(TableMember::new(player, position, bet));
                }
            }
            self.run("UPDATE shared_tables SET members = ?2 WHERE round = ?1", &args![table.round, members])?;
            self.run("UPDATE seats SET position = seat WHERE round = ?1", &args![table.round])?;
        }
        Ok(())
    }

    fn correct(&mut self, hand: &Underpaid) -> Result<()> {
        let wallet = self.wallet(hand.guild, hand.player)?;
        let mut wallet = wallet.ok_or_else(|| Fault::Damaged("its wallet is missing".into()))?;
        if self.is_of_this_season(hand, &wallet)? {
            wallet.correct_payout(hand.round, hand.missing, hand.paid_at)?;
        } else {
            wallet.correct_earlier_payout(hand.round, hand.missing, hand.paid_at)?;
        }
        let mut batch = Batch::default();
        batch.save_wallet(&mut wallet);
        self.apply_alone(&batch)
    }

    /// Whether the hand was played in the wallet's season. Format 1 stored no season's start, so the ledger must tell.
    fn is_of_this_season(&mut self, hand: &Underpaid, wallet: &Wallet) -> Result<bool> {
        if wallet.season() == 1 {
            return Ok(true);
        }
        // A new season posted an entry to each wallet that it changed.
        let later_season = "SELECT 1 FROM ledger
                            WHERE guild = ?1 AND id > ?2 AND kind = 'season' AND season IS NULL LIMIT 1";
        if self.run(later_season, &args![hand.guild, hand.payout])? > 0 {
            return Ok(false);
        }
        // A new season may have changed no wallet. But a season's winnings are the sum of the player's latest hands,
        // so this hand is of this season only if a sum that includes it equals the winnings.
        let newest_first = "SELECT round, CAST(SUM(amount) AS BIGINT) FROM ledger
                            WHERE player = ?1 AND guild = ?2 AND round IS NOT NULL GROUP BY round ORDER BY MIN(id) DESC";
        let results: Vec<(RoundId, Chips)> =
            self.rows(newest_first, &args![hand.player, hand.guild], |row| Ok((row.get()?, row.get()?)))?;
        let mut sum = Chips::ZERO;
        let mut includes_hand = false;
        for (round, result) in results {
            sum = sum.saturating_add(result);
            includes_hand |= round == hand.round;
            if includes_hand && wallet.winnings() == Some(sum) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
