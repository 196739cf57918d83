//! Chips that move outside of play: dailies, gifts and adjustments.

use std::ops::RangeInclusive;

use jiff::Timestamp;

use crate::casino::calendar::{NextDaily, day_number, midnight_after, midnight_before, next_daily};
use crate::casino::caller::{Caller, Member};
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Detail, Refusal};
use crate::casino::round::wager;
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::input::{MAX_AMOUNT, TypedBet, text};
use crate::rules::Chips;
use crate::store::{EntryKind, LogEntry, LogKind, Posting, Wallet};

/// The longest reason for an adjustment, in characters.
pub const MAX_REASON: usize = 200;
/// A longer streak adds no more to the daily.
const BONUS_DAYS: i64 = 7;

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
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Balance> {
        let wallet = tx.wallet_asked_about(caller, self.0.as_ref()).await?;
        Ok(Balance { player: Player::of(&wallet), balance: wallet.balance() })
    }
}

/// Claims today's chips.
#[derive(Clone, Copy, Debug)]
pub struct ClaimDaily;

/// A daily that was paid.
#[derive(Clone, Debug)]
pub struct Daily {
    pub player: Player,
    /// Days in a row, with this one.
    pub streak: i64,
    /// How many other players claimed their daily earlier today.
    pub came_before: usize,
    /// The chips that were paid, with the streak's bonus.
    pub amount: Chips,
    pub balance: Chips,
    pub next: Timestamp,
}

impl Request for ClaimDaily {
    type Reply = Daily;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Daily> {
        let mut wallet = tx.wallet(caller.player).await?;
        if wallet.frozen {
            return Err(Refusal::Frozen.into());
        }
        match next_daily(tx.settings(), &wallet, tx.now) {
            NextDaily::Never => return Err(Refusal::DailyOff.into()),
            NextDaily::At(next) => return Err(Refusal::DailyClaimed { next }.into()),
            NextDaily::Now => {}
        }
        let settings = tx.settings();
        let yesterday = day_number(tx.now, settings) - 1;
        let came_yesterday = wallet.daily_at.is_some_and(|last| day_number(last, settings) == yesterday);
        let streak = if came_yesterday { wallet.daily_streak.max(1).saturating_add(1) } else { 1 };
        let bonus = Chips::from_tenths(settings.streak_bonus.tenths().saturating_mul(streak.min(BONUS_DAYS)));
        let amount = settings.daily.saturating_add(bonus);
        wager::require_room(&wallet, amount)?;
        let guild = caller.guild;
        let midnight = midnight_before(tx.now, settings);
        let came_before = tx.query(move |db| db.dailies_since(guild, midnight)).await?;

        wallet.daily_at = Some(tx.now);
        wallet.daily_streak = streak;
        wallet.post(Posting::new(EntryKind::Daily, amount), tx.now)?;
        let next = midnight_after(tx.now, settings);
        let daily = Daily { player: Player::of(&wallet), streak, came_before, amount, balance: wallet.balance(), next };
        tx.save_wallet(wallet);
        Ok(daily)
    }
}

/// Gives whole chips to another player.
#[derive(Clone, Debug)]
pub struct Give {
    pub to: Member,
    /// As it was typed: a number, or a share of the giver's balance.
    pub amount: String,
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
        if tx.settings().gift_limit == Some(Chips::ZERO) {
            return Err(Refusal::GiftsOff.into());
        }
        if tx.settings().debt {
            return Err(Refusal::GiftsNeedNoDebt.into());
        }
        if self.to.id == caller.player {
            return Err(Refusal::GiftToSelf.into());
        }
        if self.to.is_bot {
            return Err(Refusal::IsBot.into());
        }
        let mut giver = tx.wallet(caller.player).await?;
        let amount = read_amount(tx, Some(giver.balance()), &self.amount, Detail::Amount, 1..=MAX_AMOUNT)?;
        let mut receiver = tx.wallet_of(&self.to).await?;
        if giver.frozen {
            return Err(Refusal::Frozen.into());
        }
        wager::require_chips(tx, false, &giver, amount)?;
        count_gift(tx, &mut receiver, amount)?;

        giver.post(Posting { other: Some(receiver.player), ..Posting::new(EntryKind::Gift, -amount) }, tx.now)?;
        receiver.post(Posting { other: Some(giver.player), ..Posting::new(EntryKind::Gift, amount) }, tx.now)?;
        let gift = Gift { from: Player::of(&giver), to: Player::of(&receiver), amount, balance: giver.balance() };
        tx.save_wallet(giver);
        tx.save_wallet(receiver);
        tx.log(LogEntry { target: Some(self.to.id), amount: Some(amount), ..caller.log_entry(LogKind::Gift) });
        Ok(gift)
    }
}

/// Counts a gift towards the receiver's daily limit. The sum is in the wallet, so racing gifts cannot exceed the limit.
fn count_gift(tx: &Transaction<'_>, receiver: &mut Wallet, amount: Chips) -> Result<(), Refusal> {
    if receiver.frozen {
        return Err(Refusal::ReceiverFrozen);
    }
    wager::require_room(receiver, amount)?;
    let today = Some(day_number(tx.now, tx.settings()));
    let earlier = if receiver.gift_day == today { receiver.gifts_received } else { Chips::ZERO };
    receiver.gift_day = today;
    receiver.gifts_received = earlier.saturating_add(amount);
    match tx.settings().gift_limit {
        Some(limit) if receiver.gifts_received > limit => {
            Err(Refusal::OverGiftLimit { limit, left: limit.saturating_add(-earlier).max(Chips::ZERO) })
        }
        _ => Ok(()),
    }
}

/// A manager adds whole chips to a wallet, or removes some.
#[derive(Clone, Debug)]
pub struct Adjust {
    pub player: Member,
    /// As it was typed.
    pub amount: String,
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
        let mut wallet = tx.wallet_of(&self.player).await?;
        let amount = read_amount(tx, None, &self.amount, Detail::Amount, -MAX_AMOUNT..=MAX_AMOUNT)?;
        if amount == Chips::ZERO {
            return Err(Refusal::ZeroAmount.into());
        }
        let reason = read_reason(self.reason.as_deref())?;
        if !tx.settings().debt && amount < Chips::ZERO && wallet.balance() < -amount {
            return Err(Refusal::Overdrawn { balance: wallet.balance() }.into());
        }
        wager::require_room(&wallet, amount)?;

        let posting = Posting::new(EntryKind::Adjust, amount);
        wallet.post(Posting { other: Some(caller.player), reason: reason.clone(), ..posting }, tx.now)?;
        let entry = caller.log_entry(LogKind::Adjust);
        tx.log(LogEntry { target: Some(wallet.player), amount: Some(amount), detail: reason.clone(), ..entry });
        let adjustment = Adjustment { player: Player::of(&wallet), amount, balance: wallet.balance(), reason };
        tx.save_wallet(wallet);
        Ok(adjustment)
    }
}

/// Reads whole chips as a bet is read. A share such as `half` is one of `balance`, and is refused without that.
pub(super) fn read_amount(
    tx: &Transaction<'_>,
    balance: Option<Chips>,
    typed: &str,
    detail: Detail,
    range: RangeInclusive<i64>,
) -> Result<Chips, Refusal> {
    let chips = match TypedBet::read(typed, tx.settings().currency.as_deref().unwrap_or_default()) {
        Some(TypedBet::Chips(chips)) => chips,
        Some(TypedBet::Percent(percent)) if let Some(balance) = balance => percent.percent_of(balance),
        _ => return Err(Refusal::NotAnAmount(text::excerpt(typed))),
    };
    detail.require_range(chips, range).map(Chips::whole)
}

/// Checks the reason that a manager typed, if there is one.
pub(crate) fn read_reason(typed: Option<&str>) -> Result<Option<String>, Refusal> {
    typed.map(|typed| Detail::Reason.require_line(typed, MAX_REASON)).transpose()
}
