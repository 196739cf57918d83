//! Exports, imports, and what makes a restored database safe to play on.
//!
//! If play went on after a backup was made, `/verify` may have revealed its secrets. Dealing from one of them again
//! would let a player work out the hole card.

use std::fmt;
use std::io::{BufRead, Write};

use jiff::Timestamp;
use tracing::warn;

use super::game::{Game, Shuffle};
use crate::store::{Batch, Database, Db, Fault, Imported, MAX_DOWNTIME, Result, Stage, StoredRound};

/// What was done to make a database safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Renewal {
    pub secrets_renewed: u64,
    pub rounds_called_off: usize,
}

impl fmt::Display for Renewal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "every player's next hand has a new secret (wallets: {})", self.secrets_renewed)?;
        if self.rounds_called_off > 0 {
            let rounds = self.rounds_called_off;
            write!(f, "; open hands and lobbies are called off, and their stakes returned (rounds: {rounds})")?;
        }
        Ok(())
    }
}

/// What a bot found when it opened its database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opened {
    New,
    /// A bot ran on it within the last hour.
    Recent,
    /// No bot ran on it within the last hour, so its unused secrets were replaced.
    Idle(Renewal),
    /// It is a restored snapshot, so its open rounds were called off and its unused secrets replaced.
    Snapshot(Renewal),
}

/// Makes a database ready for a bot: creates or migrates it, and renews the secrets that may be known.
pub fn open(database: &Database, now: Timestamp) -> Result<Opened> {
    database.refuse_if_emptied()?;
    let is_new = database.prepare()?;
    database.maintain(|db| {
        let is_recent = db.alive_at()?.is_some_and(|alive_at| now.duration_since(alive_at).abs() < MAX_DOWNTIME);
        mark_alive(db, now)?;
        if is_new {
            Ok(Opened::New)
        } else if database.take_snapshot_mark(db)? {
            Ok(Opened::Snapshot(start_afresh(db, now)?))
        } else if is_recent {
            Ok(Opened::Recent)
        } else {
            Ok(Opened::Idle(Renewal { secrets_renewed: db.renew_secrets()?, rounds_called_off: 0 }))
        }
    })
}

/// Writes every record that can be read, and returns the names of those that cannot.
pub fn export(database: &Database, out: impl Write, shuffle: Shuffle) -> Result<Vec<String>> {
    // Finished hands are left to the audit: replaying a million of them would double an export's time.
    let check = |record: &StoredRound| match record.round.stage {
        Stage::Finished => Ok(()),
        Stage::Lobby | Stage::Open => Game::replay(record.clone(), shuffle).map(drop),
    };
    database.inspect(|db| db.export(out, &check))
}

/// Reads an export into an empty database, whole or not at all. Without `new_secrets`, play carries on where it was.
pub fn import(
    database: &Database,
    input: impl BufRead,
    new_secrets: bool,
    now: Timestamp,
) -> Result<(Imported, Renewal)> {
    // Checked before migrating: if this is the wrong database, a migration would stop an older bot that runs on it.
    database.require_empty()?;
    database.prepare()?;
    database.maintain(|db| {
        let imported = db.import(input)?;
        let renewal = if new_secrets { start_afresh(db, now)? } else { Renewal::default() };
        mark_alive(db, now)?;
        Ok((imported, renewal))
    })
}

/// Calls off every open round and lobby, returns the stakes, and gives every next hand a new secret. A contest goes on,
/// and its open round is dealt again.
fn start_afresh(db: &mut Db<'_>, now: Timestamp) -> Result<Renewal> {
    let mut batch = Batch::default();
    let mut rounds = Vec::new();
    let mut contests = Vec::new();
    for id in db.unfinished_rounds()? {
        match db.round(id) {
            Ok(Some(round)) if round.table.as_ref().is_some_and(|table| table.contest.is_some()) => {
                batch.save_round(&mut before_its_deal(round.clone()), Some(&round));
                contests.push(Some(id));
            }
            Ok(_) | Err(Fault::Damaged(_)) => rounds.push(id),
            Err(fault) => return Err(fault),
        }
    }
    for wallet in db.wallets_in_rounds()? {
        match wallet {
            Ok(wallet) if contests.contains(&wallet.round()) => {}
            Ok(mut wallet) => {
                wallet.leave_round(now)?;
                batch.save_wallet(&mut wallet);
            }
            Err(fault) => warn!("a stake is returned only once its wallet is mended: {fault}"),
        }
    }
    for &round in &rounds {
        batch.delete_round(round, None);
    }
    db.apply_alone(&batch)?;
    Ok(Renewal { secrets_renewed: db.renew_secrets()?, rounds_called_off: rounds.len() })
}

/// The round as a lobby, with the same bets.
fn before_its_deal(mut record: StoredRound) -> StoredRound {
    record.round.stage = Stage::Lobby;
    record.round.cards.clear();
    record.round.move_order.clear();
    for seat in &mut record.seats {
        seat.moves.clear();
        seat.judgements.clear();
    }
    record
}

fn mark_alive(db: &mut Db<'_>, now: Timestamp) -> Result<()> {
    let mut batch = Batch::default();
    batch.mark_alive(now);
    db.apply_alone(&batch)
}
