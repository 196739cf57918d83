//! What a player may bet: the bet that they typed, the server's limits, and what their wallet allows.

use super::Refusal;
use super::numbers::{SCALE, read_decimal, read_number};
use crate::analysis::text;
use crate::rules::{Bet, Chips};
use crate::store::{Settings, Wallet};

/// The largest gift, adjustment, daily or starting balance, in whole chips.
pub const MAX_AMOUNT: i64 = 1_000_000_000_000;
/// No new bet or credit is taken beyond this, either way. It is so far inside `Chips` that a payout always fits.
const WALLET_LIMIT: Chips = Chips::whole(10_000_000_000_000);

const MIN_WORDS: &[&str] = &["min", "최소"];
const MAX_WORDS: &[&str] = &["max", "최대", "맥스"];
const ALL_WORDS: &[&str] = &["all", "allin", "all in", "all-in", "올인", "전부", "전액"];
const HALF_WORDS: &[&str] = &["half", "반", "절반", "하프"];
const PERCENT_SIGNS: &[&str] = &["%", "퍼센트", "프로"];

/// Reads a bet at a table: an amount, a limit, or a share of the balance.
pub(super) fn read(typed: Option<&str>, balance: Chips, settings: &Settings) -> Result<Bet, Refusal> {
    let usual = Bet::default().max(settings.min_bet).min(settings.max_bet);
    let Some(typed) = typed else { return Ok(usual) };
    let not_a_bet = || Refusal::NotABet { text: text::excerpt(typed), example: usual };
    let word = text::fold(typed).trim().to_lowercase();
    let word = word.as_str();

    if MIN_WORDS.contains(&word) {
        return Ok(settings.min_bet);
    }
    if MAX_WORDS.contains(&word) && settings.debt {
        return Ok(settings.max_bet);
    }
    if MAX_WORDS.contains(&word) || ALL_WORDS.contains(&word) {
        return share_of(balance, 100 * SCALE, settings);
    }
    if HALF_WORDS.contains(&word) {
        return share_of(balance, 50 * SCALE, settings);
    }
    if let Some(number) = PERCENT_SIGNS.iter().find_map(|sign| word.strip_suffix(sign)) {
        let percent = read_decimal(number.trim()).filter(|&percent| percent <= 100 * SCALE);
        return share_of(balance, percent.ok_or_else(not_a_bet)?, settings);
    }
    let currency = settings.currency.as_deref().unwrap_or_default().to_lowercase();
    let chips = read_number(word).or_else(|| read_number(word.strip_suffix(&currency)?));
    within_limits(chips.ok_or_else(not_a_bet)?, settings)
}

/// A share of the balance, rounded down and cut to the largest bet. `percent` is in units of [`SCALE`].
fn share_of(balance: Chips, percent: i128, settings: &Settings) -> Result<Bet, Refusal> {
    let tenths = i128::from(balance.tenths()) * percent / (100 * SCALE);
    let chips = (tenths / 10).clamp(0, settings.max_bet.get().into());
    match Bet::new(chips as i64) {
        Some(bet) if bet >= settings.min_bet => Ok(bet),
        _ => Err(Refusal::ShareTooSmall { balance, min: settings.min_bet }),
    }
}

pub(super) fn within_limits(chips: i64, settings: &Settings) -> Result<Bet, Refusal> {
    match Bet::new(chips) {
        Some(bet) if (settings.min_bet..=settings.max_bet).contains(&bet) => Ok(bet),
        _ => Err(Refusal::BetOutOfRange { min: settings.min_bet, max: settings.max_bet }),
    }
}

/// Reads a bet that comes out of no wallet, so that no server limits it.
pub fn read_bet(typed: Option<&str>) -> Result<Bet, Refusal> {
    let Some(typed) = typed else { return Ok(Bet::default()) };
    let not_a_bet = || Refusal::NotABet { text: text::excerpt(typed), example: Bet::default() };
    let chips = read_number(typed).ok_or_else(not_a_bet)?;
    Bet::new(chips).ok_or(Refusal::BetOutOfRange { min: Bet::MIN, max: Bet::MAX })
}

/// Whether the wallet may take a seat at this bet, whether it then wins or loses.
pub(super) fn require_stake(settings: &Settings, wallet: &Wallet, bet: Bet) -> Result<(), Refusal> {
    require_chips(settings.debt, wallet, bet.chips())?;
    require_room(wallet, bet.chips())?;
    require_room(wallet, -bet.chips())
}

/// Without debt, a player can put up only what they have.
pub(super) fn require_chips(debt: bool, wallet: &Wallet, need: Chips) -> Result<(), Refusal> {
    if debt || need == Chips::ZERO || wallet.balance() >= need {
        return Ok(());
    }
    Err(Refusal::NotEnoughChips { need, balance: wallet.balance() })
}

/// Whether the balance may move this far. A wallet that is past one limit may still move towards the other.
pub(super) fn require_room(wallet: &Wallet, amount: Chips) -> Result<(), Refusal> {
    let after = wallet.balance().saturating_add(amount);
    let is_past_limit = if amount < Chips::ZERO { after < -WALLET_LIMIT } else { after > WALLET_LIMIT };
    if is_past_limit { Err(Refusal::WalletFull) } else { Ok(()) }
}
