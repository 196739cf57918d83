//! Commitments before a hand, and proofs after it.

use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::refusal::{Decision, Detail, Refusal};
use crate::casino::round::dealing;
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::rules::{Card, Rules};
use crate::store::{GuildId, RoundId};

/// The longest seed text, in characters.
pub const MAX_SEED: usize = 64;

/// Shows the caller's commitments. It can also show what there is to know of one hand, and set the caller's seed text.
#[derive(Clone, Debug, Default)]
pub struct AskFairness {
    /// A hand's number, as it was typed.
    pub hand: Option<String>,
    pub seed: Option<String>,
}

/// What a player needs to check their shuffles.
#[derive(Clone, Debug)]
pub struct Fairness {
    /// The round that was asked about, or else the one that the caller is playing.
    pub round: Option<Evidence>,
    /// `None` while the caller has a solo hand open, as the commitment to their next hand is that hand's secret.
    pub next_hands: Option<NextHands>,
    pub seed_text: Option<String>,
}

/// What may be shown of a round's shuffle.
#[derive(Clone, Debug)]
pub enum Evidence {
    /// It is still being played. Its commitment and its seed fix its cards.
    Open {
        round: RoundId,
        commitment: String,
        seed: String,
    },
    Finished(Proof),
}

/// The solo hands that a player's chain of secrets has left.
#[derive(Clone, Debug)]
pub struct NextHands {
    pub commitment: String,
    pub count: usize,
    /// The first one's seed, if the player has set a text.
    pub seed: Option<String>,
    /// Whether the chain has replaced one whose commitment the player may have seen.
    pub is_renewed: bool,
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
        let mut wallet = tx.wallet(caller.player).await?;
        let playing = dealing::current_game(tx, &wallet).await?.filter(|game| !game.is_lobby());
        let has_solo_hand = playing.as_ref().is_some_and(|game| game.record.table.is_none());
        let game = match &self.hand {
            Some(typed) => Some(find(tx, caller, typed).await?),
            None => playing,
        };
        if let Some(seed) = &self.seed {
            // A proof shows the seed as code, which cannot hold a backtick unchanged.
            if seed.contains('`') {
                return Err(Refusal::BacktickInSeed.into());
            }
            wallet.seed_text = Some(Detail::SeedText.require_line(seed, MAX_SEED)?);
        }
        let next_hands = (!has_solo_hand).then(|| NextHands {
            commitment: wallet.next_secret().commitment(),
            count: wallet.secrets_left(),
            seed: wallet.next_seed(),
            is_renewed: wallet.secret_renewed,
        });
        let fairness = Fairness { round: game.map(evidence), next_hands, seed_text: wallet.seed_text.clone() };
        // A new player's commitment holds only if their wallet is stored.
        tx.save_wallet(wallet);
        Ok(fairness)
    }
}

async fn find(tx: &mut Transaction<'_>, caller: &Caller, typed: &str) -> Decision<Game> {
    let round: RoundId = typed.trim().trim_start_matches('#').parse().map_err(|_| Refusal::NoSuchRound)?;
    let game = tx.game(round).await?.filter(|game| !game.is_lobby()).ok_or(Refusal::NoSuchRound)?;
    // Anyone in a server may check its hands. A hand in direct messages is its player's alone.
    if caller.guild == GuildId::DIRECT && game.seat_of(caller.player).is_none() {
        return Err(Refusal::NoSuchRound.into());
    }
    Ok(game)
}

fn evidence(game: Game) -> Evidence {
    let stored = game.record.round;
    let commitment = stored.secret.commitment();
    if !game.play.is_over() {
        return Evidence::Open { round: stored.id, commitment, seed: stored.seed };
    }
    Evidence::Finished(Proof {
        round: stored.id,
        rules: stored.rules,
        secret: stored.secret.reveal(),
        seed: stored.seed,
        commitment,
        cards: game.shoe.drawn().to_vec(),
        order: stored.move_order,
    })
}
