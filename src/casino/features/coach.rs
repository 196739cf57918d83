//! Hints during a hand, and reviews after it.

use super::practice::unhelped_attempt;
use crate::analysis::Advice;
use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::dealing;
use crate::casino::transactions::request::{Casino, Request};
use crate::casino::transactions::transaction::Transaction;
use crate::rules::{Bet, Move, Turn};
use crate::store::{CommitError, Judgement, RoundId, UserId};

/// Asks for the best move. The rest of the hand then counts as helped.
#[derive(Clone, Copy, Debug)]
pub struct AskHint(pub RoundId);

/// What each move is worth at a player's turn.
#[derive(Clone, Debug)]
pub struct Hint {
    pub turn: Turn,
    pub advice: Advice,
    pub bet: Bet,
    pub is_contest: bool,
}

impl Request for AskHint {
    type Reply = Hint;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Hint> {
        let game = dealing::pressed_game(tx, caller, self.0).await?.ok_or(Refusal::NoSuchRound)?;
        let seat = game.own_seat(caller.player)?;
        let turn = game.play.turn_of(seat).ok_or(Refusal::NothingToDecide)?;
        let wallet = tx.wallet(caller.player).await?;
        let advice = dealing::advise(tx, &game, turn, &wallet).await?.ok_or(Refusal::NoAdvice)?;
        let bet = game.record.seats[seat].bet;
        let is_contest = game.is_contest();
        mark_helped(tx, game, caller.player);
        Ok(Hint { turn, advice, bet, is_contest })
    }
}

/// Asks how the caller's decisions in a finished round compare with the best ones.
#[derive(Clone, Copy, Debug)]
pub struct AskReview(pub RoundId);

/// One seat's decisions in a finished round.
#[derive(Clone, Debug)]
pub struct Review {
    pub round: RoundId,
    pub bet: Bet,
    pub is_contest: bool,
    pub moves: Vec<ReviewedMove>,
}

/// A decision, the move that was made, and how good that was.
#[derive(Clone, Copy, Debug)]
pub struct ReviewedMove {
    pub turn: Turn,
    pub choice: Move,
    pub judgement: Judgement,
}

impl Request for AskReview {
    type Reply = Review;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Review> {
        let game = tx.game(self.0).await?.ok_or(Refusal::NoSuchRound)?;
        let index = game.own_seat(caller.player)?;
        if !game.play.is_over() {
            return Err(Refusal::StillOpen.into());
        }
        let seat = &game.record.seats[index];
        let turns = game.turns.iter().filter(|turn| turn.seat == index);
        let made = seat.moves.iter().zip(&seat.judgements);
        let moves = turns.zip(made).map(|(&turn, (&choice, &judgement))| ReviewedMove { turn, choice, judgement });
        Ok(Review { round: self.0, bet: seat.bet, is_contest: game.is_contest(), moves: moves.collect() })
    }
}

/// Marks the player's later moves in this round as helped. Earlier moves stay ranked, so a hint wipes out no mistake.
fn mark_helped(tx: &mut Transaction<'_>, mut game: Game, player: UserId) {
    if let Some(seat) = game.seat_of(player)
        && game.play.turn().is_some()
        && !game.record.seats[seat].has_asked
    {
        game.record.seats[seat].has_asked = true;
        game.record.seats[seat].helped = true;
        tx.save_game(game);
    }
}

/// Marks what the player has open in one server as helped: a hand, and a try at the challenge.
struct MarkHelped(UserId);

impl Request for MarkHelped {
    type Reply = ();

    async fn decide(&self, tx: &mut Transaction<'_>, _: &Caller) -> Decision<()> {
        let mut wallet = tx.wallet(self.0).await?;
        if let Some(round) = wallet.round()
            && let Some(game) = tx.game(round).await?
        {
            mark_helped(tx, game, self.0);
        }
        if let Some(attempt) = unhelped_attempt(&mut wallet) {
            attempt.helped = true;
            tx.save_wallet(wallet);
        }
        Ok(())
    }
}

impl Casino {
    /// Marks the caller's open hands and challenges in every server as helped. Odds from anywhere help with all of them.
    pub async fn note_help(&self, caller: &Caller) -> Result<(), CommitError> {
        let player = caller.player;
        for mut wallet in self.resources.store.read(move |db| db.wallets_of(player)).await? {
            if wallet.round().is_some() || unhelped_attempt(&mut wallet).is_some() {
                self.run(&Caller::internal(wallet.guild, caller.now), &MarkHelped(player), drop).await?;
            }
        }
        Ok(())
    }
}
