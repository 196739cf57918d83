//! Calling off a round that is damaged. Each wallet knows its own stake, so the round need not be readable.

use super::transaction::Transaction;
use crate::casino::caller::Caller;
use crate::casino::refusal::{Error, Refusal};
use crate::store::{Fault, Result, RoundId, UserId};

/// Refunds everyone in the round, and deletes the round unless it has a result. The ledger keeps stakes and refunds.
///
/// A damaged wallet is not refunded yet. Once it is mended, a request that finds its round gone calls this again.
pub(crate) async fn broken_round(
    tx: &mut Transaction<'_>,
    caller: &Caller,
    round: RoundId,
    damage: String,
) -> Result<Refusal> {
    let mut players = tx.query(move |db| db.seated_players(round)).await?;
    // The seats may be what is damaged or missing.
    players.push(caller.player);

    let mut anyone_left = false;
    for player in players {
        anyone_left |= leave(tx, round, player).await?;
    }
    let mut table = match tx.query(move |db| db.shared_table(round)).await {
        Err(Fault::Damaged(_)) => None,
        table => table?,
    };
    // A table between rounds may have no one staked, and must still close.
    let has_clock = tx.query(|db| db.open_tables()).await?.iter().any(|table| table.round == round);
    if !anyone_left && !has_clock {
        tx.note_damage(damage);
        return Ok(Refusal::Damaged);
    }
    if tx.query(move |db| db.is_settled(round)).await? {
        table = None;
    } else {
        tx.delete_round(round);
    }
    tx.note_damage(format!("{damage}; the hand is called off, and its stakes are returned"));
    Ok(Refusal::CalledOff { round, table: table.map(Box::new) })
}

/// Takes the player out of the round, and refunds their stake. Returns whether they were in it.
async fn leave(tx: &mut Transaction<'_>, round: RoundId, player: UserId) -> Result<bool> {
    let mut wallet = match tx.wallet(player).await {
        Ok(wallet) if wallet.round() == Some(round) => wallet,
        Err(Error::Fault(fault)) if !matches!(fault, Fault::Damaged(_)) => return Err(fault),
        _ => return Ok(false),
    };
    wallet.leave_round(tx.now)?;
    tx.save_wallet(wallet);
    Ok(true)
}
