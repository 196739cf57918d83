//! All that is kept of an erased wallet, so that erasing and coming back gains a player nothing.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::Chips;
use crate::store::sql::record::{args, record};
use crate::store::{Batch, Db, GuildId, Practice, Result, UserId, Wallet};

/// How long all but a freeze or a break is kept.
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(30 * 24);
/// No day is longer, in any time zone.
const LONGEST_DAY: SignedDuration = SignedDuration::from_hours(26);

record! {
    /// An erased wallet's debt, losses, freeze, break and daily limits.
    Erased in "erased" by [hash] {
        pub hash: String,
        balance: Chips,
        daily_at: Option<Timestamp>,
        at: Timestamp,
        #[serde(default)]
        frozen: bool,
        break_until: Option<Timestamp>,
        challenge_day: Option<i64>,
        gift_day: Option<i64>,
        #[serde(default)]
        gifts_received: Chips,
        /// `None` in rows that an earlier storage format wrote.
        guild: Option<GuildId>,
        /// `None` once the season has ended.
        scores: Option<Scores>,
    }
}

/// What a wallet's ranks rest on, less any winnings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Scores {
    losses: Option<Chips>,
    day: Option<i64>,
    day_losses: Option<Chips>,
    week: Option<i64>,
    week_losses: Option<Chips>,
    ranked_decisions: i64,
    ranked_cost: f64,
}

impl Erased {
    /// The key of an erased wallet, from which the player's id cannot be read back.
    pub fn hash(salt: &str, guild: GuildId, player: UserId) -> String {
        const_hex::encode(Sha256::digest(format!("{salt}:{guild}:{player}")))
    }

    /// What is kept of a wallet that is erased now.
    pub(in crate::store) fn of(wallet: &Wallet, salt: &str, now: Timestamp) -> Self {
        let losses = |winnings: Option<Chips>| winnings.filter(|&chips| chips < Chips::ZERO);
        let scores = Scores {
            losses: losses(wallet.winnings),
            day: wallet.day,
            day_losses: losses(wallet.day_winnings),
            week: wallet.week,
            week_losses: losses(wallet.week_winnings),
            ranked_decisions: wallet.ranked_decisions,
            ranked_cost: wallet.ranked_cost,
        };
        Self {
            hash: Self::hash(salt, wallet.guild, wallet.player),
            balance: wallet.balance(),
            daily_at: wallet.daily_at.filter(|&at| now.duration_since(at) < LONGEST_DAY),
            at: now,
            frozen: wallet.frozen,
            break_until: wallet.break_until.filter(|&until| until > now),
            challenge_day: wallet.practice.as_ref().and_then(Practice::last_attempt),
            gift_day: wallet.gift_day,
            gifts_received: wallet.gifts_received,
            guild: Some(wallet.guild),
            scores: Some(scores),
        }
    }

    /// The player starts again with no more than they had.
    pub fn starting_balance(&self, usual: Chips, now: Timestamp) -> Chips {
        if self.has_expired(now) { usual } else { usual.min(self.balance) }
    }

    /// Gives the player's new wallet all that is kept, other than the balance.
    pub fn restore(&self, wallet: &mut Wallet, now: Timestamp) {
        wallet.frozen = self.frozen;
        wallet.break_until = self.break_until;
        if self.has_expired(now) {
            return;
        }
        wallet.daily_at = self.daily_at;
        if self.challenge_day.is_some() {
            wallet.practice.get_or_insert_default().erased_attempt = self.challenge_day;
        }
        wallet.gift_day = self.gift_day;
        wallet.gifts_received = self.gifts_received;
        if let Some(scores) = &self.scores {
            wallet.is_ranked |= scores.losses.is_some();
            wallet.winnings = scores.losses;
            wallet.day = scores.day;
            wallet.day_winnings = scores.day_losses;
            wallet.week = scores.week;
            wallet.week_winnings = scores.week_losses;
            wallet.ranked_decisions = scores.ranked_decisions;
            wallet.ranked_cost = scores.ranked_cost;
        }
    }

    fn has_expired(&self, now: Timestamp) -> bool {
        now.duration_since(self.at) > KEPT_FOR
    }
}

impl Db<'_> {
    /// What is kept under this hash.
    pub fn erased(&mut self, hash: &str) -> Result<Option<Erased>> {
        Ok(self.select("WHERE hash = ?1", &args![hash.to_owned()])?.pop())
    }
}

impl Batch {
    /// Drops what has expired of erased wallets. A freeze or a break stays while it lasts.
    pub fn drop_erased(&mut self, now: Timestamp) {
        let drop_all = "DELETE FROM erased WHERE at < ?1 AND frozen = 0 AND COALESCE(break_until, 0) <= ?2";
        let drop_chips = "UPDATE erased SET balance = 0, daily_at = NULL, challenge_day = NULL,
                          gift_day = NULL, gifts_received = 0, scores = NULL
                          WHERE at < ?1 AND (frozen = 1 OR break_until > ?2)
                          AND (balance <> 0 OR scores IS NOT NULL OR COALESCE(daily_at, challenge_day, gift_day) IS NOT NULL)";
        self.write(drop_all, args![now - KEPT_FOR, now]);
        self.write(drop_chips, args![now - KEPT_FOR, now]);
    }

    /// Clears the freeze kept from an erased wallet, once the player's new wallet says whether they are frozen.
    pub fn unfreeze_erased(&mut self, hash: String) {
        self.write("UPDATE erased SET frozen = 0 WHERE hash = ?1", args![hash]);
    }
}

crate::store::sql::column::stored_as_json!(Scores);
