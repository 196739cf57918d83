//! Checks every wallet against its ledger, and every hand against its shuffle and moves.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::game::Game;
use crate::rules::Chips;
use crate::store::{GuildId, HandRecord, Result, RoundId, Stage, Tx, UserId};

/// Hands that are replayed side by side.
const BATCH: usize = 1024;

#[derive(Debug, Default)]
pub struct Audit {
    pub hands: usize,
    /// For the operator, in English.
    pub findings: Vec<String>,
}

/// A player in a round, and what they have put up as the ledger counts it.
type Stakes = BTreeMap<(RoundId, GuildId, UserId), Chips>;

pub fn audit(tx: &mut Tx<'_>) -> Result<Audit> {
    let (mut audit, mut open, mut batch) = (Audit::default(), Stakes::new(), Vec::new());
    for (guild, player, held, posted) in tx.unbalanced()? {
        audit
            .findings
            .push(format!("wallet of {player} in {guild}: it holds {held}, and its ledger adds up to {posted}"));
    }
    let mut check_all = |batch: Vec<HandRecord>| {
        audit.hands += batch.iter().filter(|hand| hand.round.stage != Stage::Lobby).count();
        for checked in batch.into_par_iter().map(check).collect::<Vec<_>>() {
            match checked {
                Ok(stakes) => open.extend(stakes),
                Err(finding) => audit.findings.push(finding),
            }
        }
    };
    tx.hands(None, |hand| {
        batch.push(hand);
        if batch.len() == BATCH {
            check_all(std::mem::take(&mut batch));
        }
        Ok(())
    })?;
    check_all(batch);
    audit
        .findings
        .extend(tx.mispaid()?.iter().map(|round| format!("hand {round}: the ledger does not match its result")));
    for (round, guild, player, held) in tx.held_stakes()? {
        if open.remove(&(round, guild, player)) != Some(held) {
            audit.findings.push(format!("hand {round}: it does not account for the stake of {player} in {guild}"));
        }
    }
    audit.findings.extend(
        open.keys().map(|(round, _, player)| format!("hand {round}: it seats {player}, whose wallet is not in it")),
    );
    Ok(audit)
}

/// Returns the stakes of a round that is under way.
fn check(record: HandRecord) -> Result<Stakes, String> {
    let game = Game::replay(record).map_err(|fault| fault.to_string())?;
    let (stored, seats) = (&game.record.round, &game.record.seats);
    if !game.shoe.drawn().iter().map(|card| card.rank).eq(stored.cards.iter().copied()) {
        return Err(format!("hand {}: its cards are not those of its shuffle", stored.id));
    }
    let mut stakes = Stakes::new();
    for (place, (seat, played)) in seats.iter().zip(game.round.seats()).enumerate() {
        if seat.net != game.round.net(place).map(|net| seat.bet * net) {
            return Err(format!("hand {}: its result does not follow from its cards and moves", stored.id));
        }
        let staked = if game.is_lobby() { Chips::ZERO } else { -(seat.bet * played.staked()) };
        stakes.extend(
            seat.player.filter(|_| seat.net.is_none()).map(|player| ((stored.id, stored.guild, player), staked)),
        );
    }
    Ok(stakes)
}
