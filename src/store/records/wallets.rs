//! Wallets. A balance changes only together with a ledger entry.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::secrets::CHAIN_LENGTH;
use crate::rules::{Chips, Rules, Secret};
use crate::store::sql::record::{Record, UNSTORED, args, first_version, record};
use crate::store::{
    Batch, ChallengeScore, Db, Entry, EntryId, EntryKind, Fault, GuildId, Posting, Practice, Result, RoundId, Settings,
    UserId,
};

record! {
    /// One player in one server: their chips, their choices, and running totals that make records quick to show.
    Wallet in "wallets" by [player, guild] {
        pub guild: GuildId,
        #[serde(rename = "user")]
        pub player: UserId,
        balance: Chips,
        /// The round or lobby that the player is in.
        round: Option<RoundId>,
        /// The end of the player's chain of secrets, from which the others follow.
        #[serde(alias = "next_secret")]
        pub(in crate::store) last_secret: Secret,
        #[serde(default = "chain_of_one")]
        pub(in crate::store) secrets_left: usize,
        /// How many solo hands the player has been dealt.
        #[serde(default)]
        pub solo_hands: i64,
        /// Text that the player has chosen to add to the seed of their shuffles.
        pub seed_text: Option<String>,
        pub rules: Rules,
        pub daily_at: Option<Timestamp>,
        /// This season's payouts less its stakes.
        pub(in crate::store) winnings: Option<Chips>,
        /// This season's decisions without help, and what mistakes and help have cost, in bets.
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
        /// Whether the chain has replaced one whose commitment the player may have seen.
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
        /// The day of the last finished challenge, and its score. One that was helped has no score.
        pub challenge_day: Option<i64>,
        pub challenge: Option<ChallengeScore>,
        /// Whether chips have come or gone in this season. Until then the player is on none of its leaderboards.
        #[serde(default)]
        pub(in crate::store) is_ranked: bool,
        /// When the player last used the bot in this server, to within a day.
        #[serde(default)]
        pub seen_at: Timestamp,
        #[serde(skip, default = "first_version")]
        version: i64,
    }
    in_memory {
        /// What was posted since the wallet was read. It is saved with the wallet.
        unsaved_entries: Vec<Entry>,
    }
}

const fn first_season() -> i64 {
    1
}

const fn chain_of_one() -> usize {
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
    #[serde(default)]
    pub contests_won: i64,
}

impl Tally {
    /// The part of the net result that neither the house edge nor mistakes explain.
    pub fn luck(&self) -> f64 {
        self.net.as_f64() - self.expected + self.mistakes
    }
}

impl Wallet {
    /// An empty wallet that is not stored yet.
    pub fn new(settings: &Settings, player: UserId, last_secret: Secret, now: Timestamp) -> Self {
        Self {
            guild: settings.guild,
            player,
            balance: Chips::ZERO,
            round: None,
            last_secret,
            secrets_left: CHAIN_LENGTH,
            solo_hands: 0,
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
            challenge: None,
            is_ranked: false,
            seen_at: now,
            version: UNSTORED,
            unsaved_entries: Vec::new(),
        }
    }

    /// A new wallet starts at a random version, so that a cached copy of an erased wallet fails the version check.
    pub(in crate::store) fn first_version() -> i64 {
        1 + i64::from(rand::random::<u32>())
    }

    /// The chips in the wallet. Those that are staked are not among them.
    pub const fn balance(&self) -> Chips {
        self.balance
    }

    /// Whether the player can pay `need`. Unless debt is allowed, they must have that many chips.
    pub fn can_pay(&self, need: Chips, debt: bool) -> bool {
        debt || need == Chips::ZERO || self.balance >= need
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

    /// Changes the balance, and keeps the entry to be saved with the wallet.
    pub fn post(&mut self, posting: Posting, at: Timestamp) -> Result<()> {
        let Posting { kind, amount, round, other, reason } = posting;
        self.balance = self.balance.checked_add(amount).ok_or_else(|| self.damaged("its balance overflows"))?;
        self.is_ranked |= matches!(
            kind,
            EntryKind::Stake | EntryKind::Daily | EntryKind::Gift | EntryKind::Adjust | EntryKind::Prize
        );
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

    /// Pays what storage format 1 underpaid on a round of this season.
    pub(in crate::store) fn correct_payout(&mut self, round: RoundId, missing: Chips, at: Timestamp) -> Result<()> {
        self.post_for_round(EntryKind::Correction, missing, Some(round), at)
    }

    /// Records what storage format 1 underpaid on a round of an earlier season.
    ///
    /// The two entries cancel out, as that season's end would have taken the chips back.
    pub(in crate::store) fn correct_earlier_payout(
        &mut self,
        round: RoundId,
        missing: Chips,
        at: Timestamp,
    ) -> Result<()> {
        self.post(Posting { round: Some(round), ..Posting::new(EntryKind::Correction, missing) }, at)?;
        self.post(Posting::new(EntryKind::Season, -missing), at)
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
    /// `None` if the player has none in this server.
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
        wallet.version = if wallet.is_stored() { version_read + 1 } else { Wallet::first_version() };
        self.save(wallet, version_read);
        for entry in std::mem::take(&mut wallet.unsaved_entries) {
            self.write(&Entry::sql().append, entry.values_without_id());
        }
    }
}

crate::store::sql::column::stored_as_json!(Tally);
