//! Wallets. The balance is private to this file, and changes only together with a ledger entry.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::record::{Record, UNSTORED, args, first_version, record};
use super::seasons::Standing;
use super::{
    Batch, Db, Entry, EntryId, EntryKind, EventId, Fault, GuildId, NewBalance, Posting, Practice, Result, RoundId,
    Settings, UserId,
};
use crate::rules::{Chips, Rules, Secret};

record! {
    /// One player in one server: their chips, their choices, and running totals that make records quick to show.
    Wallet in "wallets" by [player, guild] {
        pub guild: GuildId,
        #[serde(rename = "user")]
        pub player: UserId,
        balance: Chips,
        /// The round or lobby that the player is in.
        round: Option<RoundId>,
        /// The secret of the next round that the player opens. Until that round is over, only its hash may be shown.
        pub next_secret: Secret,
        /// Text that the player has chosen to add to the seed of their shuffles.
        pub seed_text: Option<String>,
        pub rules: Rules,
        pub daily_at: Option<Timestamp>,
        /// This season's payouts less its stakes.
        winnings: Option<Chips>,
        /// This season's decisions without help, and what their mistakes cost, in bets.
        pub ranked_decisions: i64,
        pub ranked_cost: f64,
        /// Minus the cost per decision, so that in every ranking more is better.
        pub skill: Option<f64>,
        pub tally: Tally,
        #[serde(default = "first_season")]
        season: i64,
        /// The chips on the open round. They are already taken from `balance`.
        #[serde(default)]
        staked: Chips,
        /// Whether `next_secret` has replaced one whose commitment the player may have seen.
        #[serde(default)]
        pub secret_renewed: bool,
        /// The last display name that was seen.
        pub name: Option<String>,
        /// Whether the player has picked `rules`. Until then the server's usual rules apply.
        #[serde(default)]
        pub chose_rules: bool,
        /// Days in a row with a daily, up to `daily_at`.
        #[serde(default)]
        pub daily_streak: i64,
        /// The last day with a gift, and the chips received that day. Days are numbered in the server's time zone.
        pub gift_day: Option<i64>,
        #[serde(default)]
        pub gifts_received: Chips,
        /// The last day and week with a finished hand, and the net of each.
        pub day: Option<i64>,
        pub day_winnings: Option<Chips>,
        pub week: Option<i64>,
        pub week_winnings: Option<Chips>,
        #[serde(default)]
        pub frozen: bool,
        pub break_until: Option<Timestamp>,
        pub practice: Option<Practice>,
        /// The day of the last finished challenge, and its score. A higher score is better.
        pub challenge_day: Option<i64>,
        pub challenge_score: Option<f64>,
        #[serde(skip, default = "first_version")]
        version: i64,
    }
    in_memory {
        /// What was posted since the wallet was read. It is saved with the wallet.
        unsaved_entries: Vec<Entry>,
        unsaved_standing: Option<Standing>,
        /// The `/balances` file whose row has been applied. Saving the wallet deletes that row.
        applied_file: Option<EventId>,
    }
}

const fn first_season() -> i64 {
    1
}

/// A player's totals over all seasons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub hands: i64,
    pub wins: i64,
    pub losses: i64,
    pub blackjacks: i64,
    /// Wins in a row, or losses if negative.
    pub streak: i64,
    pub best_streak: i64,
    pub worst_streak: i64,
    pub net: Chips,
    /// What the best play would have made on average, in chips.
    pub expected: f64,
    pub decisions: i64,
    pub best_moves: i64,
    /// What mistakes gave away on average, in chips.
    pub mistakes: f64,
}

impl Tally {
    /// The part of the net result that neither the house edge nor mistakes explain.
    pub fn luck(&self) -> f64 {
        self.net.as_f64() - self.expected + self.mistakes
    }
}

impl Wallet {
    /// An empty wallet that is not stored yet.
    pub fn new(settings: &Settings, player: UserId, next_secret: Secret) -> Self {
        Self {
            guild: settings.guild,
            player,
            balance: Chips::ZERO,
            round: None,
            next_secret,
            seed_text: None,
            rules: Rules::default(),
            daily_at: None,
            winnings: None,
            ranked_decisions: 0,
            ranked_cost: 0.0,
            skill: None,
            tally: Tally::default(),
            season: settings.current_season,
            staked: Chips::ZERO,
            secret_renewed: false,
            name: None,
            chose_rules: false,
            daily_streak: 0,
            gift_day: None,
            gifts_received: Chips::ZERO,
            day: None,
            day_winnings: None,
            week: None,
            week_winnings: None,
            frozen: false,
            break_until: None,
            practice: None,
            challenge_day: None,
            challenge_score: None,
            version: UNSTORED,
            unsaved_entries: Vec::new(),
            unsaved_standing: None,
            applied_file: None,
        }
    }

    /// The chips in the wallet. Those that are staked are not among them.
    pub const fn balance(&self) -> Chips {
        self.balance
    }

    /// The round or lobby that the player is in.
    pub const fn round(&self) -> Option<RoundId> {
        self.round
    }

    /// This season's payouts less its stakes. `None` before the season's first hand.
    pub const fn winnings(&self) -> Option<Chips> {
        self.winnings
    }

    /// The season that the balance belongs to.
    pub const fn season(&self) -> i64 {
        self.season
    }

    /// Whether the database has this wallet, in any version.
    pub const fn is_stored(&self) -> bool {
        self.version != UNSTORED
    }

    /// The rules for the player's next hand: the server's fixed rules, else their own choice, else the usual rules.
    pub fn rules_under(&self, settings: &Settings) -> Rules {
        match settings.rules {
            Some(forced) => forced,
            None if self.chose_rules => self.rules,
            None => settings.usual_rules,
        }
    }

    /// What was posted since the wallet was read.
    pub fn unsaved_entries(&self) -> &[Entry] {
        &self.unsaved_entries
    }

    /// Changes the balance, and keeps the entry to be saved with the wallet.
    pub fn post(&mut self, posting: Posting, at: Timestamp) -> Result<()> {
        let Posting { kind, amount, round, other, reason } = posting;
        self.balance = self.balance.checked_add(amount).ok_or_else(|| self.damaged("its balance overflows"))?;
        self.unsaved_entries.push(Entry {
            id: EntryId::UNSAVED,
            guild: self.guild,
            player: self.player,
            kind,
            amount,
            balance: self.balance,
            round,
            other,
            reason,
            at,
            season: Some(self.season),
        });
        Ok(())
    }

    /// Puts the player in a round or its lobby, with nothing staked yet.
    pub const fn join_round(&mut self, round: RoundId) {
        self.round = Some(round);
    }

    /// Puts chips on the round that the player is in.
    pub fn stake(&mut self, amount: Chips, at: Timestamp) -> Result<()> {
        self.staked = self.staked.saturating_add(amount);
        self.post_for_round(EntryKind::Stake, -amount, self.round, at)
    }

    /// Takes the player out of a finished round. `payout` is the stakes plus the net result.
    pub fn pay_out(&mut self, payout: Chips, at: Timestamp) -> Result<()> {
        let round = self.round.take();
        self.staked = Chips::ZERO;
        self.post_for_round(EntryKind::Payout, payout, round, at)
    }

    /// Takes the player out of a lobby or an unfinished round, and refunds whatever was staked.
    pub fn leave_round(&mut self, at: Timestamp) -> Result<()> {
        let round = self.round.take();
        let staked = std::mem::take(&mut self.staked);
        if staked == Chips::ZERO {
            return Ok(());
        }
        self.post_for_round(EntryKind::Refund, staked, round, at)
    }

    /// Moves the wallet into the server's season, unless it is there already.
    ///
    /// An open hand's stake is taken from the new balance, because its payout will bring it back.
    pub fn enter_season(&mut self, settings: &Settings) -> Result<()> {
        if self.season >= settings.current_season {
            return Ok(());
        }
        self.unsaved_standing = Some(self.standing());
        self.season = settings.current_season;
        // An open stake counts against the new season, as its payout will count for it.
        self.winnings = if self.staked == Chips::ZERO { None } else { Some(-self.staked) };
        self.ranked_decisions = 0;
        self.ranked_cost = 0.0;
        self.skill = None;

        let new_balance = settings.season_balance.saturating_add(-self.staked);
        if new_balance == self.balance {
            return Ok(());
        }
        let change = new_balance.saturating_add(-self.balance);
        let posting = Posting { other: settings.season_by, ..Posting::new(EntryKind::Season, change) };
        self.post(posting, settings.season_at.unwrap_or_default())
    }

    /// Applies this player's row of a `/balances` file, once.
    pub fn apply_new_balance(&mut self, row: &NewBalance) -> Result<()> {
        let change = row.balance.saturating_add(-self.balance);
        let is_applied = self.applied_file.is_some();
        self.applied_file = Some(row.file);
        if is_applied || change == Chips::ZERO {
            return Ok(());
        }
        self.post(Posting { other: row.manager, ..Posting::new(EntryKind::File, change) }, row.at)
    }

    /// Pays what storage format 1 underpaid on a round of this season.
    pub(super) fn correct_payout(&mut self, round: RoundId, missing: Chips, at: Timestamp) -> Result<()> {
        self.post_for_round(EntryKind::Correction, missing, Some(round), at)
    }

    /// Records what storage format 1 underpaid on a round of an earlier season.
    ///
    /// The two entries cancel out, as that season's end would have taken the chips back.
    pub(super) fn correct_earlier_payout(&mut self, round: RoundId, missing: Chips, at: Timestamp) -> Result<()> {
        self.post(Posting { round: Some(round), ..Posting::new(EntryKind::Correction, missing) }, at)?;
        self.post(Posting::new(EntryKind::Season, -missing), at)
    }

    /// Where the player stands in the wallet's season.
    const fn standing(&self) -> Standing {
        let &Self { guild, player, season, balance, winnings, skill, .. } = self;
        Standing { guild, player, season, balance, winnings, skill }
    }

    fn post_for_round(&mut self, kind: EntryKind, amount: Chips, round: Option<RoundId>, at: Timestamp) -> Result<()> {
        self.winnings = Some(self.winnings.unwrap_or_default().saturating_add(amount));
        self.post(Posting { round, ..Posting::new(kind, amount) }, at)
    }

    fn damaged(&self, why: &str) -> Fault {
        Fault::Damaged(format!("wallets (guild {}, player {}): {why}", self.guild, self.player))
    }
}

impl Db<'_> {
    /// The wallet as it is stored, which may be in a past season.
    pub fn wallet(&mut self, guild: GuildId, player: UserId) -> Result<Option<Wallet>> {
        Ok(self.select("WHERE player = ?1 AND guild = ?2", &args![player, guild])?.pop())
    }

    /// The player's wallets in every server.
    pub fn wallets_of(&mut self, player: UserId) -> Result<Vec<Wallet>> {
        self.select("WHERE player = ?1 ORDER BY guild", &args![player])
    }

    /// Every wallet that is in a round or a lobby. A damaged one is a fault in the list.
    pub fn wallets_in_rounds(&mut self) -> Result<Vec<Result<Wallet>>> {
        let sql = format!("{} WHERE round IS NOT NULL ORDER BY round, player", Wallet::sql().select);
        self.rows(&sql, &[], |row| Ok(row.record()))
    }

    /// Replaces each lobby's and each wallet's secret, none of which has been dealt from. Returns the count of wallets.
    pub fn renew_secrets(&mut self) -> Result<u64> {
        let secret = self.0.dialect().random_secret;
        let as_renewed = "secret_renewed = 1, version = version + 1";
        // The first condition is redundant, but lets the database use the index of unfinished rounds.
        let is_lobby = "stage <> 'done' AND stage = 'lobby'";
        self.run(&format!("UPDATE rounds SET secret = {secret}, {as_renewed} WHERE {is_lobby}"), &[])?;
        self.run(&format!("UPDATE wallets SET next_secret = {secret}, {as_renewed}"), &[])
    }
}

impl Batch {
    /// Requires that the stored wallet is still the one that was read, or still absent.
    pub fn check_wallet(&mut self, wallet: &Wallet) {
        let sql = "SELECT 1 WHERE COALESCE((SELECT version FROM wallets WHERE player = ?1 AND guild = ?2), 0) = ?3";
        self.check(sql, args![wallet.player, wallet.guild, wallet.version]);
    }

    /// Writes the wallet with its new entries, and updates `wallet` to the state that it will have after the commit.
    pub fn save_wallet(&mut self, wallet: &mut Wallet) {
        let version_read = wallet.version;
        // A new wallet starts at a random version, so that a cached copy of an erased wallet fails the version check.
        wallet.version += if wallet.is_stored() { 1 } else { 1 + i64::from(rand::random::<u32>()) };
        self.save(wallet, version_read);
        if let Some(standing) = wallet.unsaved_standing.take() {
            self.upsert(&standing);
        }
        if let Some(file) = wallet.applied_file.take() {
            self.delete_new_balance(file, wallet.player);
        }
        for entry in std::mem::take(&mut wallet.unsaved_entries) {
            self.write(&Entry::sql().append, entry.values_without_id());
        }
    }

    /// Deletes the wallet, provided that it is still the one that was read.
    pub(super) fn delete_wallet(&mut self, wallet: &Wallet) {
        let sql = "DELETE FROM wallets WHERE player = ?1 AND guild = ?2 AND version = ?3";
        self.guarded_write(sql, args![wallet.player, wallet.guild, wallet.version]);
    }
}

super::column::stored_as_json!(Tally);
