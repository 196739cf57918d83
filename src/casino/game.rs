//! A stored round together with its cards. The cards follow from the secret, the seed and the moves alone.

use std::time::Duration;

use jiff::Timestamp;

use super::player::Player;
use super::refusal::Refusal;
use crate::rules::{Chips, Illegal, Move, Moves, Rank, Round, Rules, Secret, Shoe, Turn};
use crate::store::{Contest, Fault, Result, RoundId, Stage, StoredRound, TableMember, UserId, Wallet};

/// How long a shared table waits for the next move of any seat.
pub const TURN_TIME: Duration = Duration::from_secs(30);

/// Orders a shoe from a round's secret and seed. Outside tests it is [`Shoe::new`].
pub type Shuffle = fn(&Secret, &str, &Rules) -> Shoe;

/// A round as the casino works on it: its stored rows, and the state of play that they lead to.
#[derive(Clone)]
pub struct Game {
    pub record: StoredRound,
    /// The state of play. In a lobby, no card has been dealt to it.
    pub play: Round,
    pub shoe: Shoe,
    /// Each decision that has been made.
    pub turns: Vec<Turn>,
    /// Those who could not cover the stake at the deal. They are shown, and not stored.
    pub left_out: Vec<Player>,
}

impl Game {
    /// A lobby, or a round before its first card.
    pub fn undealt(record: StoredRound, shuffle: Shuffle) -> Self {
        let rules = record.round.rules;
        Self {
            play: Round::new(rules, record.seats.len()),
            shoe: shuffle(&record.round.secret, &record.round.seed, &rules),
            record,
            turns: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// A round with its first cards dealt.
    pub fn deal(record: StoredRound, shuffle: Shuffle) -> Self {
        let mut game = Self::undealt(record, shuffle);
        game.shoe.deal_to(&mut game.play);
        game
    }

    /// Plays the stored moves again, and fails unless that leads to what is stored.
    pub fn replay(record: StoredRound, shuffle: Shuffle) -> Result<Self> {
        let id = record.round.id;
        let damaged = |why: &str| Fault::Damaged(format!("hand {id}: {why}"));
        let fewest_seats = if record.round.stage == Stage::Lobby { 0 } else { 1 };
        if !(fewest_seats..=Round::MAX_SEATS).contains(&record.seats.len()) {
            return Err(damaged("its seats are missing, or too many"));
        }
        if record.round.stage == Stage::Lobby && record.table.is_none() {
            return Err(damaged("it is a lobby without a table"));
        }
        let lacks_deadline = record.table.as_ref().is_some_and(|table| table.deadline.is_none());
        if lacks_deadline && record.round.stage != Stage::Finished {
            return Err(damaged("its table has no deadline"));
        }
        let mut game = match record.round.stage {
            Stage::Lobby => Self::undealt(record, shuffle),
            Stage::Open | Stage::Finished => Self::deal(record, shuffle),
        };
        let is_stored_as_finished = game.record.round.stage == Stage::Finished;
        let took_every_move = game.replay_moves();
        if !took_every_move || game.play.is_over() != is_stored_as_finished {
            return Err(damaged("its moves do not fit its cards"));
        }
        if game.drawn_ranks() != game.record.round.cards {
            return Err(damaged("its cards are not those of its shuffle"));
        }
        let mut seats = game.record.seats.iter().enumerate();
        if !seats.all(|(index, seat)| seat.net == game.play.net(index).map(|net| seat.bet * net)) {
            return Err(damaged("its result does not follow from its cards and moves"));
        }
        Ok(game)
    }

    /// Returns whether the round took every stored move.
    fn replay_moves(&mut self) -> bool {
        let mut waiting: Vec<_> = self.record.seats.iter().map(|seat| seat.moves.clone().into_iter()).collect();
        for seat in self.record.round.move_order.clone() {
            let Some(turn) = self.play.turn_of(seat) else { return false };
            let Some(choice) = waiting[seat].next() else { return false };
            if self.advance(turn, choice).is_err() {
                return false;
            }
        }
        waiting.iter().all(|moves| moves.len() == 0)
    }

    /// Makes a move, and deals the cards that follow it.
    pub fn advance(&mut self, turn: Turn, choice: Move) -> Result<(), Illegal> {
        self.play.play_for(turn.seat, choice)?;
        self.turns.push(turn);
        self.shoe.deal_to(&mut self.play);
        Ok(())
    }

    /// The id of its round.
    pub const fn id(&self) -> RoundId {
        self.record.round.id
    }

    /// The cards that have been dealt, as they are stored.
    pub fn drawn_ranks(&self) -> Vec<Rank> {
        self.shoe.drawn().iter().map(|card| card.rank).collect()
    }

    /// Whether it is a shared round that waits for its deal.
    pub fn is_lobby(&self) -> bool {
        self.record.round.stage == Stage::Lobby
    }

    /// `None` if the player is not in this round.
    pub fn seat_of(&self, player: UserId) -> Option<usize> {
        self.record.seats.iter().position(|seat| seat.player == Some(player))
    }

    /// The seat of a player who has pressed one of the round's buttons.
    pub fn own_seat(&self, player: UserId) -> Result<usize, Refusal> {
        let refusal = if self.record.table.is_some() { Refusal::NotDealtIn } else { Refusal::NotYours };
        self.seat_of(player).ok_or(refusal)
    }

    /// Whether the seat has moved since the round's count of moves was `moves`.
    pub fn has_moved_since(&self, seat: usize, moves: usize) -> bool {
        self.turns.iter().skip(moves).any(|turn| turn.seat == seat)
    }

    /// Whether it is played for a contest's own chips.
    pub fn is_contest(&self) -> bool {
        self.record.table.as_ref().is_some_and(|table| table.contest.is_some())
    }

    /// The seat's player as a member of its table. `None` in a solo hand, and once they have left.
    fn member(&self, seat: usize) -> Option<TableMember> {
        self.record.table.as_ref()?.member(self.record.seats[seat].player?)
    }

    /// Whether the round waits for the seat. A table waits for no one who has left it or is away.
    pub fn waits_for(&self, seat: usize) -> bool {
        self.record.table.is_none() || self.member(seat).is_some_and(|member| !member.is_away)
    }

    /// Whether a member of this lobby's table has pressed to bet on it.
    pub fn has_staked(&self, member: &TableMember) -> bool {
        if self.is_contest() { member.has_bet } else { self.seat_of(member.player).is_some() }
    }

    /// The contest chips that the seat has not staked. `None` outside a contest.
    pub fn unstaked_stack(&self, seat: usize) -> Option<Chips> {
        let staked = self.record.seats[seat].bet * self.play.seats()[seat].staked();
        let stack = self.member(seat).map_or(staked, |member| Contest::stack(&member));
        self.is_contest().then_some(stack.saturating_add(-staked))
    }

    /// The turn's moves that the player can pay for.
    pub fn affordable_moves(&self, turn: Turn, wallet: &Wallet) -> Moves {
        let bet = self.record.seats[turn.seat].bet;
        let can_pay = |need: Chips| match self.unstaked_stack(turn.seat) {
            Some(stack) => need <= stack,
            None => wallet.can_pay(need, self.record.round.debt),
        };
        turn.moves.filter(|choice| can_pay(bet * choice.stake()))
    }

    /// Gives a shared table's players a whole turn from now.
    pub fn restart_turn_clock(&mut self, now: Timestamp) {
        if let Some(table) = &mut self.record.table {
            table.start_clock(now, TURN_TIME);
        }
    }

    /// The seated players in seat order, without those who are erased.
    pub fn players(&self) -> Vec<UserId> {
        self.record.seats.iter().filter_map(|seat| seat.player).collect()
    }
}
