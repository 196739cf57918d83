//! Every wallet as a list, and setting balances from a file. `store/balance_files.rs` explains how no one waits.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use tracing::warn;

use super::balance_file::{BalanceRow, FileError};
use super::{Caller, Casino, Decision, Error, Player, Refusal, Request, Transaction};
use crate::rules::Chips;
use crate::store::{Batch, CommitError, EventId, Fault, GuildId, Holding, LogEntry, LogKind, NewBalance};

/// How long a file can be confirmed. Its rows are dropped well after that, so a confirmed file is never half gone.
const CONFIRM_WITHIN: SignedDuration = SignedDuration::from_mins(30);
pub(super) const FILES_KEPT_FOR: SignedDuration = SignedDuration::from_hours(2);
/// Rows and wallets in one commit.
const ROWS_PER_COMMIT: usize = 200;
const WALLETS_PER_COMMIT: usize = 25;
/// If more than one row in this many has an unknown id that ends in zeros, a spreadsheet has rounded the ids.
const ROWS_PER_DOUBTFUL_ID: usize = 20;
const CHANGES_SHOWN: usize = 10;

/// Asks for every wallet of the server.
#[derive(Clone, Copy, Debug)]
pub struct AskBalances;

impl Request for AskBalances {
    type Reply = Vec<Holding>;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Vec<Holding>> {
        caller.require_manager()?;
        require_no_file_under_way(tx)?;
        let settings = tx.shared_settings();
        Ok(tx.query(move |db| db.holdings(&settings)).await?)
    }
}

/// Stores a file's rows, and asks what they would change.
///
/// It counts as `READS_ONLY` because it stores the rows in commits of its own, and changes no wallet.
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
    /// The largest changes, each with the balance before and after.
    pub largest: Vec<(Player, Chips, Chips)>,
}

impl Request for ProposeBalances {
    type Reply = BalanceChanges;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BalanceChanges> {
        let holdings = AskBalances.decide(tx, caller).await?;
        if let Some(row) = self.0.iter().find(|row| row.balance < Chips::ZERO && !tx.settings().debt) {
            return Err(Refusal::BalanceFile(FileError::Debt { row: row.number }).into());
        }
        require_whole_ids(&self.0, &holdings).map_err(Refusal::BalanceFile)?;
        for rows in self.0.chunks(ROWS_PER_COMMIT) {
            let mut batch = Batch::default();
            for &BalanceRow { player, balance, .. } in rows {
                let Caller { event: file, guild, now: at, .. } = *caller;
                batch.add_new_balance(&NewBalance { file, player, guild, balance, manager: Some(caller.player), at });
            }
            // After a failure no button will confirm these rows, so it does not matter whether they were stored.
            tx.casino.store.commit(batch).await.map_err(|error| Fault::Database(std::sync::Arc::new(error)))?;
        }
        Ok(BalanceChanges { file: caller.event, ..compare(&self.0, &holdings) })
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

/// Confirms the file with this id, and replies with its count of rows. Call [`Casino::finish_balances`] afterwards.
#[derive(Clone, Copy, Debug)]
pub struct ConfirmBalances(pub EventId);

impl Request for ConfirmBalances {
    type Reply = usize;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<usize> {
        caller.require_manager()?;
        require_no_file_under_way(tx)?;
        let guild = caller.guild;
        let Self(file) = *self;
        let since = tx.now - CONFIRM_WITHIN;
        let rows = tx.query(move |db| db.count_new_balances(guild, file, since)).await?;
        // Debt may have been turned off since the preview. The manager learns which row by uploading the file again.
        let has_barred_debt = !tx.settings().debt && tx.query(move |db| db.has_new_debt(file)).await?;
        if rows == 0 || has_barred_debt {
            return Err(Refusal::FileUsed.into());
        }
        let mut settings = tx.settings().clone();
        settings.balance_file = Some(file);
        tx.save_settings(settings);
        tx.log(LogEntry { detail: Some(rows.to_string()), ..caller.log_entry(LogKind::Balances) });
        Ok(rows)
    }
}

/// A second file or a new season must wait, as a wallet could not tell which came first.
pub(super) fn require_no_file_under_way(tx: &Transaction<'_>) -> Result<(), Refusal> {
    if tx.settings().balance_file.is_some() { Err(Refusal::FileUnderWay) } else { Ok(()) }
}

/// Applies the confirmed file to a few more wallets. Once no row is left, it clears the file from the settings.
struct SetSomeBalances;

enum Progress {
    MoreToSet,
    AllSet,
}

impl Request for SetSomeBalances {
    type Reply = Progress;

    async fn decide(&self, tx: &mut Transaction<'_>, _: &Caller) -> Decision<Progress> {
        let Some(file) = tx.settings().balance_file else { return Ok(Progress::AllSet) };
        let players = tx.query(move |db| db.waiting_for_balance(file, WALLETS_PER_COMMIT)).await?;
        if players.is_empty() {
            let mut settings = tx.settings().clone();
            settings.balance_file = None;
            tx.save_settings(settings);
            return Ok(Progress::AllSet);
        }
        for player in players {
            match tx.wallet(player).await {
                // `tx.wallet` has applied the player's row, and saving the wallet deletes that row.
                Ok(wallet) => tx.save_wallet(wallet),
                Err(error @ (Error::Refused(_) | Error::Fault(Fault::Damaged(_)))) => {
                    warn!("a file does not set the balance of {player}: {error:?}");
                    tx.other_writes().delete_new_balance(file, player);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Progress::MoreToSet)
    }
}

impl Casino {
    /// Applies a confirmed file to every wallet in it. After a failure, [`Casino::tidy`] finishes the work.
    pub async fn finish_balances(&self, guild: GuildId, now: Timestamp) -> Result<(), CommitError> {
        loop {
            let answer = self.run(&Caller::internal(guild, now), &SetSomeBalances, |answer| answer).await?;
            match answer.outcome {
                Ok(Progress::MoreToSet) => {}
                Ok(Progress::AllSet) => return Ok(()),
                Err(refusal) => {
                    warn!("a file's balances are not all set yet: {refusal:?}");
                    return Ok(());
                }
            }
        }
    }
}
