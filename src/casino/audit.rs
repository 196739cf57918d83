//! Checks every wallet against its ledger, and every hand against its shuffle and moves.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::game::{Game, Shuffle};
use crate::rules::Chips;
use crate::store::{Db, Fault, GuildId, HeldStake, Result, RoundId, Stage, StoredRound, Unbalanced, UserId};

/// How many rounds are collected and then replayed in parallel.
const ROUNDS_AT_ONCE: usize = 1024;

/// What an audit found.
#[derive(Debug, Default)]
pub struct Audit {
    pub hands: usize,
    /// The problems that were found, in English for the operator.
    pub findings: Vec<String>,
}

/// What each player in an unfinished round has staked, according to its moves.
type Stakes = BTreeMap<(RoundId, GuildId, UserId), Chips>;

/// Audits the whole database. Damage is a finding, and the other checks still run.
pub fn audit(db: &mut Db<'_>, shuffle: Shuffle) -> Result<Audit> {
    let mut audit = Audit { hands: 0, findings: db.damaged_rows()? };
    let balances = audit.check_balances(db);
    audit.note_damage(balances)?;
    let stakes = audit.replay_rounds(db, shuffle)?;
    let payouts = audit.check_payouts(db);
    audit.note_damage(payouts)?;
    let held_stakes = audit.check_stakes(db, stakes);
    audit.note_damage(held_stakes)?;
    Ok(audit)
}

impl Audit {
    fn note_damage(&mut self, checked: Result<()>) -> Result<()> {
        match checked {
            Err(Fault::Damaged(row)) => self.findings.push(row),
            other => other?,
        }
        Ok(())
    }

    fn check_balances(&mut self, db: &mut Db<'_>) -> Result<()> {
        for Unbalanced { guild, player, balance, ledger_sum } in db.unbalanced_wallets()? {
            let finding =
                format!("wallet of {player} in {guild}: it holds {balance}, and its ledger adds up to {ledger_sum}");
            self.findings.push(finding);
        }
        Ok(())
    }

    fn replay_rounds(&mut self, db: &mut Db<'_>, shuffle: Shuffle) -> Result<Stakes> {
        let mut stakes = Stakes::new();
        let mut waiting = Vec::new();
        db.each_round(|round| {
            waiting.push(round);
            if waiting.len() == ROUNDS_AT_ONCE {
                self.replay_all(std::mem::take(&mut waiting), shuffle, &mut stakes)?;
            }
            Ok(())
        })?;
        self.replay_all(waiting, shuffle, &mut stakes)?;
        Ok(stakes)
    }

    fn replay_all(&mut self, rounds: Vec<Result<StoredRound>>, shuffle: Shuffle, stakes: &mut Stakes) -> Result<()> {
        self.hands += rounds.iter().flatten().filter(|record| record.round.stage != Stage::Lobby).count();
        let replay = |round: Result<StoredRound>| Ok(open_stakes(&Game::replay(round?, shuffle)?));
        let replayed: Vec<Result<Stakes>> = rounds.into_par_iter().map(replay).collect();
        for round in replayed {
            self.note_damage(round.map(|more| stakes.extend(more)))?;
        }
        Ok(())
    }

    fn check_payouts(&mut self, db: &mut Db<'_>) -> Result<()> {
        for round in db.mispaid_rounds()? {
            self.findings.push(format!("hand {round}: the ledger does not match its result"));
        }
        Ok(())
    }

    fn check_stakes(&mut self, db: &mut Db<'_>, mut stakes: Stakes) -> Result<()> {
        for HeldStake { round, guild, player, by_wallet, by_ledger } in db.held_stakes()? {
            let by_moves = stakes.remove(&(round, guild, player));
            if by_moves != Some(by_ledger) || by_wallet != by_ledger {
                self.findings.push(format!("hand {round}: it does not account for the stake of {player} in {guild}"));
            }
        }
        for (round, _, player) in stakes.into_keys() {
            self.findings.push(format!("hand {round}: it seats {player}, whose wallet is not in it"));
        }
        Ok(())
    }
}

fn open_stakes(game: &Game) -> Stakes {
    let mut stakes = Stakes::new();
    if game.play.is_over() {
        return stakes;
    }
    for (seat, played) in game.record.seats.iter().zip(game.play.seats()) {
        let staked = if game.is_lobby() || game.is_contest() { Chips::ZERO } else { seat.bet * played.staked() };
        stakes.insert((game.id(), game.record.round.guild, seat.player.unwrap_or_default()), staked);
    }
    stakes
}
