//! Erasing a player. Enough is kept that erasing and coming back gains them no chips.

use std::time::Duration;

use jiff::SignedDuration;
use tracing::warn;

use super::transaction::NewErasure;
use super::{Caller, Casino, Decision, Refusal, Request, Transaction};
use crate::store::{CommitError, Db, Erased, Result, UserId, Wallet};

/// No day is longer, in any time zone.
const LONGEST_DAY: SignedDuration = SignedDuration::from_hours(26);
/// How often to try emptying SQLite's write-ahead log. A reader can prevent that, but seldom for long.
const LOG_ATTEMPTS: usize = 20;
const LOG_PAUSE: Duration = Duration::from_millis(100);

/// Asks whether the caller can be erased now, so that they can confirm it.
#[derive(Clone, Copy, Debug)]
pub struct ProposeForget;

impl Request for ProposeForget {
    type Reply = UserId;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<UserId> {
        idle_wallets(tx, caller.player).await?;
        Ok(caller.player)
    }
}

/// Deletes the wallets of the player to whom the button was shown. [`Casino::finish_erasure`] erases the rest.
#[derive(Clone, Copy, Debug)]
pub struct Forget(pub UserId);

impl Request for Forget {
    type Reply = ();

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<()> {
        let player = caller.player;
        if self.0 != player {
            return Err(Refusal::NotYours.into());
        }
        if tx.query(move |db| db.erasure(player)).await?.is_some() {
            return Err(Refusal::BeingErased.into());
        }
        let wallets = idle_wallets(tx, player).await?;
        let salt = tx.casino.salt().await?;
        let keep = |wallet: &Wallet| Erased {
            hash: Erased::hash(salt, wallet.guild, player),
            balance: wallet.balance(),
            daily_at: wallet.daily_at.filter(|&at| tx.now.duration_since(at) < LONGEST_DAY),
            at: tx.now,
            frozen: wallet.frozen,
            break_until: wallet.break_until.filter(|&until| until > tx.now),
            challenge_day: wallet.practice.as_ref().and_then(|practice| practice.last_attempt()),
            gift_day: wallet.gift_day,
            gifts_received: wallet.gifts_received,
        };
        let kept = wallets.iter().map(keep).collect();
        tx.begin_erasure(NewErasure { player, wallets, kept });
        Ok(())
    }
}

/// The player's wallets in every server, provided that they are in no round and at no table.
async fn idle_wallets(tx: &Transaction<'_>, player: UserId) -> Decision<Vec<Wallet>> {
    let wallets = tx.query(move |db| current_wallets(db, player)).await?;
    let is_at_a_table = tx.query(move |db| db.is_at_a_table(player)).await?;
    if is_at_a_table || wallets.iter().any(|wallet| wallet.round().is_some()) {
        return Err(Refusal::ForgetInRound.into());
    }
    Ok(wallets)
}

/// The wallets as their next use would leave them: in the current season, and with any balance that a file has set.
fn current_wallets(db: &mut Db<'_>, player: UserId) -> Result<Vec<Wallet>> {
    let mut wallets = db.wallets_of(player)?;
    for wallet in &mut wallets {
        let settings = db.settings(wallet.guild)?;
        wallet.enter_season(&settings)?;
        if let Some(file) = settings.balance_file
            && let Some(row) = db.new_balance(file, player)?
        {
            wallet.apply_new_balance(&row)?;
        }
    }
    Ok(wallets)
}

impl Casino {
    /// Erases what is left of a player after [`Forget`], in small commits. After a failure, [`Casino::tidy`] finishes.
    pub async fn finish_erasure(&self, player: UserId) -> Result<(), CommitError> {
        while let Some(slice) = self.store.read(move |db| db.next_slice(player)).await? {
            match self.store.commit(slice).await {
                // Another process has finished the erasure.
                Err(CommitError::Conflict) => {}
                outcome => outcome?,
            }
        }
        for _ in 0..LOG_ATTEMPTS {
            if self.store.truncate_wal().await? {
                return Ok(());
            }
            tokio::time::sleep(LOG_PAUSE).await;
        }
        warn!("erased rows stay in the write-ahead log for a few minutes, as another program is reading the database");
        Ok(())
    }
}
