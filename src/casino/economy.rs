//! Chips that move outside of play.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::desk::{Desk, Done, require};
use super::settings::{MAX_AMOUNT, plain_text};
use super::{Caller, MAX_REASON, Refusal, Reply, read_amount};
use crate::rules::Chips;
use crate::store::{EntryKind, Posting, UserId};

impl Desk<'_, '_> {
    pub(super) fn daily(&mut self, caller: &Caller) -> Done {
        let amount = self.settings.daily;
        require(amount > Chips::ZERO, Refusal::DailyOff)?;
        let mut wallet = self.wallet(caller.player)?;
        if let Some(next) = wallet.daily_at.map(|last| self.midnight_after(last)) {
            require(next <= self.now, Refusal::DailyClaimed { next })?;
        }
        Self::require_room(&wallet, amount)?;
        wallet.daily_at = Some(self.now);
        self.tx.post(&mut wallet, Posting::new(EntryKind::Daily, amount), self.now)?;
        Ok(Reply::Daily { amount, balance: wallet.balance, next: self.midnight_after(self.now) })
    }

    pub(super) fn give(&mut self, caller: &Caller, to: UserId, is_bot: bool, typed: &str) -> Done {
        self.require_server()?;
        require(!self.settings.debt, Refusal::GiftsNeedNoDebt)?;
        require(to != caller.player, Refusal::GiftToSelf)?;
        require(!is_bot, Refusal::IsBot)?;
        let amount = Chips::whole(read_amount("amount", typed, 1, MAX_AMOUNT)?);
        let (mut giver, mut taker) = (self.wallet(caller.player)?, self.wallet(to)?);
        require(giver.balance >= amount, Refusal::Short { need: amount, balance: giver.balance })?;
        Self::require_room(&taker, amount)?;
        let gift = |amount, other| Posting { other: Some(other), ..Posting::new(EntryKind::Gift, amount) };
        self.tx.post(&mut giver, gift(-amount, to), self.now)?;
        self.tx.post(&mut taker, gift(amount, caller.player), self.now)?;
        Ok(Reply::Gave { from: caller.player, to, amount, balance: giver.balance })
    }

    pub(super) fn adjust(
        &mut self,
        caller: &Caller,
        player: UserId,
        is_bot: bool,
        typed: &str,
        reason: Option<String>,
    ) -> Done {
        self.require_manager(caller)?;
        require(!is_bot, Refusal::IsBot)?;
        let amount = Chips::whole(read_amount("amount", typed, -MAX_AMOUNT, MAX_AMOUNT)?);
        require(amount != Chips::ZERO, Refusal::ZeroAmount)?;
        let reason = reason.map(|reason| plain_text("reason", &reason, MAX_REASON)).transpose()?;
        let mut wallet = self.wallet(player)?;
        let covered = self.settings.debt || amount > Chips::ZERO || wallet.balance >= -amount;
        require(covered, Refusal::Overdrawn { balance: wallet.balance })?;
        Self::require_room(&wallet, amount)?;
        let posting =
            Posting { other: Some(caller.player), reason: reason.clone(), ..Posting::new(EntryKind::Adjust, amount) };
        self.tx.post(&mut wallet, posting, self.now)?;
        Ok(Reply::Adjusted { player, amount, balance: wallet.balance, reason })
    }

    pub(super) fn season(&mut self, caller: &Caller, ending: Option<i64>) -> Done {
        self.require_manager(caller)?;
        let Some(ending) = ending else { return Ok(Reply::ConfirmSeason) };
        require(ending == self.settings.season, Refusal::SeasonOver)?;
        self.settings.season += 1;
        self.tx.save_settings(&self.settings)?;
        self.tx.reset_wallets(caller.guild, self.settings.starting_balance, caller.player, self.now)?;
        Ok(Reply::NewSeason)
    }

    pub(super) fn midnight_after(&self, time: Timestamp) -> Timestamp {
        let local = time.to_zoned_datetime(TimeZone::get(&self.settings.timezone).unwrap_or(TimeZone::UTC));
        local.tomorrow().and_then(|day| day.start_of_day()).map_or(Timestamp::MAX, |midnight| midnight.timestamp())
    }
}
