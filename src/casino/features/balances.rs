//! Every wallet as a list, and setting balances from a file.

use std::collections::HashMap;

use jiff::SignedDuration;

use crate::casino::caller::Caller;
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::board::CalledOff;
use crate::casino::transactions::large_change::LargeChange;
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::input::balance_file::{BalanceRow, FileError};
use crate::rules::{Bet, Chips};
use crate::store::{Db, EventId, Holding, LogEntry, LogKind, NewBalance, Settings};

/// How long a file can be confirmed.
pub(crate) const CONFIRM_WITHIN: SignedDuration = SignedDuration::from_mins(30);
/// If more than one row in this many has an unknown id that ends in zeros, a spreadsheet has rounded the ids.
const ROWS_PER_DOUBTFUL_ID: usize = 20;
/// An average balance of more maximum bets than this is warned of.
const MOST_BETS_IN_A_WALLET: f64 = 100.0;
const CHANGES_SHOWN: usize = 10;

/// Asks for every wallet of the server.
#[derive(Clone, Copy, Debug)]
pub struct AskBalances;

impl Request for AskBalances {
    type Reply = Vec<Holding>;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Vec<Holding>> {
        caller.require_manager()?;
        let guild = caller.guild;
        Ok(tx.query(move |db| db.holdings(guild)).await?)
    }
}

/// Stores a file's rows, and asks what they would change.
#[derive(Clone, Debug)]
pub struct ProposeBalances(pub Vec<BalanceRow>);

/// What a file would change.
#[derive(Clone, Debug, Default)]
pub struct BalanceChanges {
    pub file: EventId,
    pub rows: usize,
    pub new_wallets: usize,
    pub changed: usize,
    /// The sums over the file's players.
    pub before: Chips,
    pub after: Chips,
    /// The server's maximum bet, if the new balances are so large that play would hardly change them.
    pub dwarfed_max_bet: Option<Bet>,
    /// The largest changes, each with the balance before and after.
    pub largest: Vec<(Player, Chips, Chips)>,
}

impl LargeChange for ProposeBalances {
    type Reply = BalanceChanges;

    fn apply(self, db: &mut Db<'_>, settings: &mut Settings, caller: &Caller) -> Decision<BalanceChanges> {
        caller.require_manager()?;
        let Self(rows) = self;
        if let Some(row) = rows.iter().find(|row| row.balance < Chips::ZERO && !settings.debt) {
            return Err(Refusal::BalanceFile(FileError::Debt { row: row.number }).into());
        }
        let holdings = db.holdings(caller.guild)?;
        require_whole_ids(&rows, &holdings).map_err(Refusal::BalanceFile)?;

        let Caller { event: file, guild, player: manager, now: at, .. } = *caller;
        let to_store = |&BalanceRow { player, balance, .. }| NewBalance {
            file,
            player,
            guild,
            balance,
            manager: Some(manager),
            at,
        };
        db.add_new_balances(&rows.iter().map(to_store).collect::<Vec<_>>())?;
        let changes = compare(&rows, &holdings);
        let average = changes.after.as_f64() / rows.len() as f64;
        let is_dwarfed = average > MOST_BETS_IN_A_WALLET * settings.max_bet.chips().as_f64();
        Ok(BalanceChanges { file, dwarfed_max_bet: is_dwarfed.then_some(settings.max_bet), ..changes })
    }
}

/// Refuses a file in which more unknown ids end in zeros than chance explains.
fn require_whole_ids(rows: &[BalanceRow], holdings: &[Holding]) -> Result<(), FileError> {
    let has_wallet = |row: &BalanceRow| holdings.binary_search_by_key(&row.player, |holding| holding.player).is_ok();
    let doubtful: Vec<&BalanceRow> = rows.iter().filter(|row| row.may_be_rounded && !has_wallet(row)).collect();
    match doubtful.first() {
        Some(first) if doubtful.len() * ROWS_PER_DOUBTFUL_ID > rows.len() => {
            Err(FileError::RoundedId { row: first.number, text: first.player.to_string() })
        }
        _ => Ok(()),
    }
}

fn compare(rows: &[BalanceRow], holdings: &[Holding]) -> BalanceChanges {
    let holdings: HashMap<_, _> = holdings.iter().map(|holding| (holding.player, holding)).collect();
    let mut changes = BalanceChanges { rows: rows.len(), ..BalanceChanges::default() };
    for row in rows {
        let holding = holdings.get(&row.player);
        let before = holding.map_or(Chips::ZERO, |holding| holding.balance);
        changes.before = changes.before.saturating_add(before);
        changes.after = changes.after.saturating_add(row.balance);
        changes.new_wallets += usize::from(holding.is_none());
        changes.changed += usize::from(holding.is_some() && before != row.balance);
        if before != row.balance {
            let player = Player { id: row.player, name: holding.and_then(|holding| holding.name.clone()) };
            changes.largest.push((player, before, row.balance));
        }
    }
    changes.largest.sort_by_key(|(_, before, after)| std::cmp::Reverse(before.tenths().abs_diff(after.tenths())));
    changes.largest.truncate(CHANGES_SHOWN);
    changes
}

/// Confirms the file with this id.
#[derive(Clone, Copy, Debug)]
pub struct ConfirmBalances(pub EventId);

/// What a confirmed file has done.
#[derive(Clone, Debug)]
pub struct BalancesSet {
    pub wallets: u64,
    /// The open rounds of its players, whose payouts would have changed the new balances.
    pub called_off: Vec<CalledOff>,
}

impl LargeChange for ConfirmBalances {
    type Reply = BalancesSet;

    fn apply(self, db: &mut Db<'_>, settings: &mut Settings, caller: &Caller) -> Decision<BalancesSet> {
        caller.require_manager()?;
        let Self(file) = self;
        let lowest =
            db.lowest_new_balance(caller.guild, file, caller.now - CONFIRM_WITHIN)?.ok_or(Refusal::FileUsed)?;
        // Debt may have been turned off since the preview. The manager learns which row by uploading the file again.
        if lowest < Chips::ZERO && !settings.debt {
            return Err(Refusal::FileUsed.into());
        }
        let open_rounds = db.staked_rounds_of_file(caller.guild, file)?;
        let called_off = db.call_off(&open_rounds, caller.now)?.into_iter().map(CalledOff::for_reset).collect();
        let wallets = db.set_balances(settings, file, caller.now)?;
        db.add_to_log(&LogEntry { detail: Some(wallets.to_string()), ..caller.log_entry(LogKind::Balances) })?;
        Ok(BalancesSet { wallets, called_off })
    }
}
