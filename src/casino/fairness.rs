//! Commitments before a hand, and proofs after it.

use super::desk::{Desk, Done, require};
use super::settings::plain_text;
use super::{Caller, MAX_SEED, Proof, Refusal, Reply};
use crate::store::{GuildId, RoundId};

impl Desk<'_, '_> {
    pub(super) fn verify(&mut self, caller: &Caller, hand: Option<&str>, seed: Option<String>) -> Done {
        let proof = hand.map(|hand| self.proof(caller, hand)).transpose()?;
        let mut wallet = self.wallet(caller.player)?;
        if let Some(seed) = seed {
            // A proof shows the seed as code, which cannot hold this mark unchanged.
            require(!seed.contains('`'), Refusal::BacktickInSeed)?;
            wallet.seed_text = Some(plain_text("seed", &seed, MAX_SEED)?);
            self.tx.save_wallet(&wallet)?;
        }
        Ok(Reply::Fairness { commitment: wallet.next_secret.commitment(), seed_text: wallet.seed_text, proof })
    }

    fn proof(&mut self, caller: &Caller, typed: &str) -> Done<Proof> {
        let round = RoundId(typed.trim().trim_start_matches('#').parse().map_err(|_| Refusal::NoSuchHand)?);
        let game =
            self.game(round)?.filter(|game| caller.guild != GuildId::DIRECT || game.seat_of(caller.player).is_some());
        let game = game.ok_or(Refusal::NoSuchHand)?;
        require(game.round.is_over(), Refusal::StillOpen)?;
        let stored = game.record.round;
        let (secret, commitment) = (stored.secret.reveal(), stored.secret.commitment());
        Ok(Proof {
            round,
            rules: stored.rules,
            secret,
            seed: stored.seed,
            commitment,
            cards: game.shoe.drawn().to_vec(),
        })
    }
}
