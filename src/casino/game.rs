//! A stored round, brought to life by replaying it.

use jiff::Timestamp;

use super::Step;
use crate::rules::{Move, Round, Shoe, Turn};
use crate::store::{Fault, HandRecord, Result, RoundId, Stage, UserId};

#[derive(Clone)]
pub(super) struct Game {
    pub record: HandRecord,
    /// In a lobby, it waits for its first card.
    pub round: Round,
    pub shoe: Shoe,
    /// Each decision so far.
    pub turns: Vec<Turn>,
    pub touched: Timestamp,
    /// Those who could not cover the stake at the deal. They are shown, and not stored.
    pub left_out: Vec<UserId>,
}

impl Game {
    fn undealt(record: HandRecord) -> Self {
        let stored = &record.round;
        let (round, shoe) =
            (Round::new(stored.rules, record.seats.len()), Shoe::new(&stored.secret, &stored.seed, &stored.rules));
        Self { touched: stored.at, record, round, shoe, turns: Vec::new(), left_out: Vec::new() }
    }

    pub fn deal(record: HandRecord) -> Self {
        let mut game = Self::undealt(record);
        game.shoe.serve(&mut game.round);
        game
    }

    /// The state follows from the secret, the seed and the moves alone.
    pub fn replay(record: HandRecord) -> Result<Self> {
        let mut game = if record.round.stage == Stage::Lobby { Self::undealt(record) } else { Self::deal(record) };
        let mut made = vec![0; game.round.seats().len()];
        while let Some(turn) = game.round.turn()
            && let Some(&choice) = game.record.seats.get(turn.seat).and_then(|seat| seat.moves.get(made[turn.seat]))
            && game.advance(turn, choice)
        {
            made[turn.seat] += 1;
        }
        let all_made = made.into_iter().eq(game.record.seats.iter().map(|seat| seat.moves.len()));
        if !all_made || game.round.is_over() != (game.record.round.stage == Stage::Done) {
            return Err(Fault::Damaged(format!("hand {}: its moves do not fit its cards", game.id())));
        }
        Ok(game)
    }

    /// Whether the round took the move.
    pub fn advance(&mut self, turn: Turn, choice: Move) -> bool {
        let taken = self.round.play(choice).is_ok();
        if taken {
            self.turns.push(turn);
            self.shoe.serve(&mut self.round);
        }
        taken
    }

    pub const fn id(&self) -> RoundId {
        self.record.round.id
    }

    pub const fn step(&self) -> Step {
        Step { round: self.id(), moves: self.turns.len() }
    }

    pub fn is_lobby(&self) -> bool {
        self.record.round.stage == Stage::Lobby
    }

    pub fn seat_of(&self, player: UserId) -> Option<usize> {
        self.record.seats.iter().position(|seat| seat.player == Some(player))
    }

    pub fn players(&self) -> Vec<UserId> {
        self.record.seats.iter().filter_map(|seat| seat.player).collect()
    }
}
