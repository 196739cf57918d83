//! Chips that move outside of play: dailies, gifts, adjustments and seasons.

use jiff::Timestamp;

use super::calendar::{NextDaily, midnight_after, next_daily};
use super::wager::{self, MAX_AMOUNT};
use super::{Caller, Decision, Member, OptionName, Player, Refusal, Request, Transaction};
use crate::rules::Chips;
use crate::store::{EntryKind, Posting};

/// The longest reason for an adjustment, in characters.
pub const MAX_REASON: usize = 200;

/// Asks for a player's balance, by default the caller's. Looking opens no wallet.
#[derive(Clone, Debug)]
pub struct AskBalance(pub Option<Member>);

/// What a player has.
#[derive(Clone, Debug)]
pub struct Balance {
    pub player: Player,
    pub balance: Chips,
}

impl Request for AskBalance {
    type Reply = Balance;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Balance> {
        let wallet = tx.wallet_asked_about(caller, self.0.as_ref()).await?;
        Ok(Balance { player: Player::of(&wallet), balance: wallet.balance() })
    }
}

/// Claims today's chips.
#[derive(Clone, Copy, Debug)]
pub struct ClaimDaily;

/// A daily that was paid.
#[derive(Clone, Copy, Debug)]
pub struct Daily {
    pub amount: Chips,
    pub balance: Chips,
    pub next: Timestamp,
}

impl Request for ClaimDaily {
    type Reply = Daily;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Daily> {
        let amount = tx.settings().daily;
        let mut wallet = tx.wallet(caller.player).await?;
        match next_daily(tx.settings(), &wallet, tx.now) {
            NextDaily::Never => return Err(Refusal::DailyOff.into()),
            NextDaily::At(next) => return Err(Refusal::DailyClaimed { next }.into()),
            NextDaily::Now => {}
        }
        wager::require_room(&wallet, amount)?;

        wallet.daily_at = Some(tx.now);
        wallet.post(Posting::new(EntryKind::Daily, amount), tx.now)?;
        let daily = Daily { amount, balance: wallet.balance(), next: midnight_after(tx.now, tx.settings()) };
        tx.save_wallet(wallet);
        Ok(daily)
    }
}

/// Gives whole chips to another player.
#[derive(Clone, Debug)]
pub struct Give {
    pub to: Member,
    pub amount: i64,
}

/// A gift that was made.
#[derive(Clone, Debug)]
pub struct Gift {
    pub from: Player,
    pub to: Player,
    pub amount: Chips,
    /// What the giver has left.
    pub balance: Chips,
}

impl Request for Give {
    type Reply = Gift;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Gift> {
        caller.require_server()?;
        if tx.settings().debt {
            return Err(Refusal::GiftsNeedNoDebt.into());
        }
        if self.to.id == caller.player {
            return Err(Refusal::GiftToSelf.into());
        }
        if self.to.is_bot {
            return Err(Refusal::IsBot.into());
        }
        let amount = Chips::whole(OptionName::Amount.require_range(self.amount, 1..=MAX_AMOUNT)?);
        let mut giver = tx.wallet(caller.player).await?;
        let mut receiver = tx.wallet_of(&self.to).await?;
        wager::require_chips(tx, false, &giver, amount)?;
        wager::require_room(&receiver, amount)?;

        giver.post(Posting { other: Some(receiver.player), ..Posting::new(EntryKind::Gift, -amount) }, tx.now)?;
        receiver.post(Posting { other: Some(giver.player), ..Posting::new(EntryKind::Gift, amount) }, tx.now)?;
        let gift = Gift { from: Player::of(&giver), to: Player::of(&receiver), amount, balance: giver.balance() };
        tx.save_wallet(giver);
        tx.save_wallet(receiver);
        Ok(gift)
    }
}

/// A manager adds whole chips to a wallet, or removes some.
#[derive(Clone, Debug)]
pub struct Adjust {
    pub player: Member,
    pub amount: i64,
    pub reason: Option<String>,
}

/// An adjustment that was made.
#[derive(Clone, Debug)]
pub struct Adjustment {
    pub player: Player,
    pub amount: Chips,
    pub balance: Chips,
    pub reason: Option<String>,
}

impl Request for Adjust {
    type Reply = Adjustment;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Adjustment> {
        caller.require_manager()?;
        if self.player.is_bot {
            return Err(Refusal::IsBot.into());
        }
        let amount = Chips::whole(OptionName::Amount.require_range(self.amount, -MAX_AMOUNT..=MAX_AMOUNT)?);
        if amount == Chips::ZERO {
            return Err(Refusal::ZeroAmount.into());
        }
        let reason = match &self.reason {
            Some(typed) => Some(OptionName::Reason.require_line(typed, MAX_REASON)?),
            None => None,
        };
        let mut wallet = tx.wallet_of(&self.player).await?;
        if !tx.settings().debt && amount < Chips::ZERO && wallet.balance() < -amount {
            return Err(Refusal::Overdrawn { balance: wallet.balance() }.into());
        }
        wager::require_room(&wallet, amount)?;

        let posting = Posting::new(EntryKind::Adjust, amount);
        wallet.post(Posting { other: Some(caller.player), reason: reason.clone(), ..posting }, tx.now)?;
        let adjustment = Adjustment { player: Player::of(&wallet), amount, balance: wallet.balance(), reason };
        tx.save_wallet(wallet);
        Ok(adjustment)
    }
}

/// Asks what a new season would do, so that a manager can confirm it.
#[derive(Clone, Copy, Debug)]
pub struct ProposeSeason;

/// The step from one season to the next.
#[derive(Clone, Copy, Debug)]
pub struct SeasonChange {
    /// The number of the season that ends.
    pub ending: i64,
    pub starting_balance: Chips,
}

impl Request for ProposeSeason {
    type Reply = SeasonChange;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<SeasonChange> {
        caller.require_manager()?;
        let settings = tx.settings();
        Ok(SeasonChange { ending: settings.current_season, starting_balance: settings.starting_balance })
    }
}

/// Ends the season with this number, and begins the next. Each wallet follows when it is next used.
#[derive(Clone, Copy, Debug)]
pub struct EndSeason(pub i64);

impl Request for EndSeason {
    type Reply = SeasonChange;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<SeasonChange> {
        let change = ProposeSeason.decide(tx, caller).await?;
        if change.ending != self.0 {
            return Err(Refusal::SeasonOver.into());
        }
        let mut settings = tx.settings().clone();
        settings.current_season += 1;
        settings.season_balance = settings.starting_balance;
        settings.season_by = Some(caller.player);
        settings.season_at = Some(tx.now);
        tx.save_settings(settings);
        Ok(change)
    }
}
