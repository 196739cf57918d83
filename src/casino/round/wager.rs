//! What a player may bet: the bet that they typed, the server's limits, and what their wallet allows.

use std::ops::RangeInclusive;

use crate::casino::calendar::next_daily;
use crate::casino::refusal::{Decision, Refusal, Shortfall};
use crate::casino::transactions::transaction::Transaction;
use crate::input::{Amount, TypedBet, text};
use crate::rules::{Bet, Chips, Rules};
use crate::store::{Settings, Wallet};

/// No bet or credit may take a balance past plus or minus this. `Chips` holds far more, so a payout always fits.
const WALLET_LIMIT: Chips = Chips::whole(10_000_000_000_000);

/// Reads a bet: an amount, a limit, or a share of the balance.
pub(crate) fn read(tx: &Transaction<'_>, wallet: &Wallet, typed: Option<&str>) -> Result<Bet, Refusal> {
    require_any_bet(tx, wallet)?;
    let settings = tx.settings();
    let balance = wallet.balance();
    let usual = Bet::default().max(settings.min_bet).min(settings.max_bet);
    let Some(typed) = typed else { return Ok(usual) };
    match TypedBet::read(typed, settings.currency.as_deref().unwrap_or_default()) {
        Some(TypedBet::Chips(chips)) => within_limits(chips, settings),
        Some(TypedBet::Min) => Ok(settings.min_bet),
        Some(TypedBet::Max) if settings.debt => Ok(settings.max_bet),
        Some(TypedBet::Max) => share_of(balance, Amount::of(100), settings),
        Some(TypedBet::Percent(percent)) => share_of(balance, percent, settings),
        None => Err(Refusal::NotABet { text: text::excerpt(typed), example: usual }),
    }
}

/// A share of the balance, rounded down and cut to the largest bet.
fn share_of(balance: Chips, percent: Amount, settings: &Settings) -> Result<Bet, Refusal> {
    match Bet::new(percent.percent_of(balance).min(settings.max_bet.get())) {
        Some(bet) if bet >= settings.min_bet => Ok(bet),
        _ => Err(Refusal::ShareTooSmall { balance, min: settings.min_bet }),
    }
}

/// A bet of `chips`, if the limits and the wallet allow it.
pub(crate) fn checked_bet(tx: &Transaction<'_>, wallet: &Wallet, chips: i64) -> Result<Bet, Refusal> {
    require_any_bet(tx, wallet)?;
    let bet = within_limits(chips, tx.settings())?;
    require_stake(tx, wallet, bet)?;
    Ok(bet)
}

/// The bets, in chips, that [`checked_bet`] accepts.
pub(crate) fn possible_bets(tx: &Transaction<'_>, wallet: &Wallet) -> RangeInclusive<i64> {
    let settings = tx.settings();
    let balance = wallet.balance().tenths();
    let mut most_tenths = WALLET_LIMIT.tenths().saturating_sub(balance.saturating_abs());
    if !settings.debt {
        most_tenths = most_tenths.min(balance);
    }
    if require_any_bet(tx, wallet).is_err() {
        most_tenths = 0;
    }
    settings.min_bet.get()..=settings.max_bet.get().min(most_tenths / 10)
}

/// What a player lacks who cannot cover even the smallest bet.
pub(crate) fn min_bet_shortfall(tx: &Transaction<'_>, wallet: &Wallet) -> Option<Shortfall> {
    shortfall(tx, tx.settings().debt, wallet, tx.settings().min_bet.chips())
}

/// Refuses a player who can make no bet at all. It is checked first, as other refusals suggest a bet to try.
fn require_any_bet(tx: &Transaction<'_>, wallet: &Wallet) -> Result<(), Refusal> {
    require_unbarred(tx, wallet)?;
    require_chips(tx, tx.settings().debt, wallet, tx.settings().min_bet.chips())
}

/// Refuses a player who is frozen or on a break.
pub(crate) fn require_unbarred(tx: &Transaction<'_>, wallet: &Wallet) -> Result<(), Refusal> {
    if wallet.frozen {
        return Err(Refusal::Frozen);
    }
    if let Some(until) = wallet.break_until.filter(|&until| tx.now < until) {
        return Err(Refusal::OnBreak { until });
    }
    Ok(())
}

fn within_limits(chips: i64, settings: &Settings) -> Result<Bet, Refusal> {
    match Bet::new(chips) {
        Some(bet) if (settings.min_bet..=settings.max_bet).contains(&bet) => Ok(bet),
        _ => Err(Refusal::BetOutOfRange { min: settings.min_bet, max: settings.max_bet }),
    }
}

/// Reads a bet that is not paid from a wallet, so a server's limits do not apply.
pub fn read_bet(typed: Option<&str>) -> Result<Bet, Refusal> {
    let Some(typed) = typed else { return Ok(Bet::default()) };
    let not_a_bet = || Refusal::NotABet { text: text::excerpt(typed), example: Bet::default() };
    let chips = Amount::read(typed).and_then(Amount::whole).ok_or_else(not_a_bet)?;
    Bet::new(chips).ok_or(Refusal::BetOutOfRange { min: Bet::MIN, max: Bet::MAX })
}

/// Refuses a bet that the player may not make or cannot cover, or whose win or loss would pass the wallet's limit.
pub(crate) fn require_stake(tx: &Transaction<'_>, wallet: &Wallet, bet: Bet) -> Result<(), Refusal> {
    require_any_bet(tx, wallet)?;
    require_chips(tx, tx.settings().debt, wallet, bet.chips())?;
    require_room(wallet, bet.chips())?;
    require_room(wallet, -bet.chips())
}

/// Refuses a player who [cannot pay](Wallet::can_pay), and tells them what they lack.
pub(crate) fn require_chips(tx: &Transaction<'_>, debt: bool, wallet: &Wallet, need: Chips) -> Result<(), Refusal> {
    match shortfall(tx, debt, wallet, need) {
        Some(shortfall) => Err(Refusal::NotEnoughChips(shortfall)),
        None => Ok(()),
    }
}

fn shortfall(tx: &Transaction<'_>, debt: bool, wallet: &Wallet, need: Chips) -> Option<Shortfall> {
    if wallet.can_pay(need, debt) {
        return None;
    }
    let can_bet = wallet.can_pay(tx.settings().min_bet.chips(), debt);
    Some(Shortfall { need, balance: wallet.balance(), can_bet, next_daily: next_daily(tx.settings(), wallet, tx.now) })
}

/// Refuses a change that would pass the wallet's limit. A wallet that is past one limit may move towards the other.
pub(crate) fn require_room(wallet: &Wallet, amount: Chips) -> Result<(), Refusal> {
    let after = wallet.balance().saturating_add(amount);
    let is_past_limit = if amount < Chips::ZERO { after < -WALLET_LIMIT } else { after > WALLET_LIMIT };
    if is_past_limit { Err(Refusal::WalletFull) } else { Ok(()) }
}

/// Whether a player wins under these rules in the long run, where chips are scarce and the server has not chosen them.
pub(crate) async fn beats_the_house(tx: &Transaction<'_>, rules: Rules) -> Decision<bool> {
    let settings = tx.settings();
    Ok(!settings.debt && settings.rules.is_none() && tx.resources.advisor.edge(rules).await? < 0.0)
}
