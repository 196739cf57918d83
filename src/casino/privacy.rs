//! Erasing a player without minting chips.

use jiff::SignedDuration;

use super::desk::{Desk, Done, require};
use super::{Caller, Refusal, Reply};
use crate::store::{Erased, Result, UserId};

/// How long an erased balance is kept, so that erasing wipes no debt.
pub(super) const REMEMBERED: SignedDuration = SignedDuration::from_hours(30 * 24);
/// No day is longer, in any time zone.
const LONGEST_DAY: SignedDuration = SignedDuration::from_hours(26);

impl Desk<'_, '_> {
    pub(super) fn forget(&mut self, caller: &Caller, confirmed: Option<UserId>) -> Done {
        let wallets = self.tx.wallets_of(caller.player)?;
        require(wallets.iter().all(|wallet| wallet.round.is_none()), Refusal::ForgetInRound)?;
        let Some(confirmed) = confirmed else { return Ok(Reply::ConfirmForget(caller.player)) };
        require(confirmed == caller.player, Refusal::NotYours)?;
        for wallet in wallets {
            let hash = self.tx.erased_hash(wallet.guild, caller.player)?;
            let daily_at = wallet.daily_at.filter(|&at| self.now.duration_since(at) < LONGEST_DAY);
            self.tx.save_erased(&Erased { hash, balance: wallet.balance, daily_at, at: self.now })?;
        }
        self.tx.erase(caller.player)?;
        Ok(Reply::Forgotten)
    }

    pub(super) fn recently_erased(&mut self, player: UserId) -> Result<Option<Erased>> {
        let hash = self.tx.erased_hash(self.settings.guild, player)?;
        Ok(self.tx.erased(&hash)?.filter(|erased| self.now.duration_since(erased.at) <= REMEMBERED))
    }
}
