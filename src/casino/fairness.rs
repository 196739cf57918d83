//! Commitments before a hand, and proofs after it.

use super::{Caller, Decision, OptionName, Refusal, Request, Transaction};
use crate::rules::{Card, Rules};
use crate::store::{GuildId, RoundId};

/// The longest seed text, in characters.
pub const MAX_SEED: usize = 64;

/// Shows the commitment to the caller's next hand. It can also prove a finished hand, and set the caller's seed text.
#[derive(Clone, Debug, Default)]
pub struct AskFairness {
    /// A hand's number, as it was typed.
    pub hand: Option<String>,
    pub seed: Option<String>,
}

/// What a player needs to check their shuffles.
#[derive(Clone, Debug)]
pub struct Fairness {
    pub commitment: String,
    /// Whether the next hand's secret has replaced one whose commitment the player may have seen.
    pub secret_renewed: bool,
    pub seed_text: Option<String>,
    pub proof: Option<Proof>,
}

/// All that went into the shuffle of a finished round.
#[derive(Clone, Debug)]
pub struct Proof {
    pub round: RoundId,
    pub rules: Rules,
    pub secret: String,
    pub seed: String,
    pub commitment: String,
    pub cards: Vec<Card>,
    /// The seat of each move, from 0.
    pub order: Vec<usize>,
}

impl Request for AskFairness {
    type Reply = Fairness;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Fairness> {
        let proof = match &self.hand {
            Some(typed) => Some(prove(tx, caller, typed).await?),
            None => None,
        };
        let mut wallet = tx.wallet(caller.player).await?;
        if let Some(seed) = &self.seed {
            // A proof shows the seed as code, which cannot hold a backtick unchanged.
            if seed.contains('`') {
                return Err(Refusal::BacktickInSeed.into());
            }
            wallet.seed_text = Some(OptionName::Seed.require_line(seed, MAX_SEED)?);
        }
        let fairness = Fairness {
            commitment: wallet.next_secret.commitment(),
            secret_renewed: wallet.secret_renewed,
            seed_text: wallet.seed_text.clone(),
            proof,
        };
        // A new player's commitment holds only if their wallet is stored.
        tx.save_wallet(wallet);
        Ok(fairness)
    }
}

async fn prove(tx: &mut Transaction<'_>, caller: &Caller, typed: &str) -> Decision<Proof> {
    let round: RoundId = typed.trim().trim_start_matches('#').parse().map_err(|_| Refusal::NoSuchRound)?;
    let game = tx.game(round).await?.ok_or(Refusal::NoSuchRound)?;
    // Anyone in a server may check its hands. A hand in direct messages is its player's alone.
    if caller.guild == GuildId::DIRECT && game.seat_of(caller.player).is_none() {
        return Err(Refusal::NoSuchRound.into());
    }
    if !game.round.is_over() {
        return Err(Refusal::StillOpen.into());
    }
    let stored = game.record.round;
    Ok(Proof {
        round,
        rules: stored.rules,
        secret: stored.secret.reveal(),
        seed: stored.seed,
        commitment: stored.secret.commitment(),
        cards: game.shoe.drawn().to_vec(),
        order: stored.move_order,
    })
}
