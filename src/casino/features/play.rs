//! Dealing a hand, making a move, and playing again.

use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::board::{BoardChange, BoardReply, Step};
use crate::casino::round::dealing::{self, Terms};
use crate::casino::round::showing::show;
use crate::casino::round::{seating, wager};
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::rules::Move;
use crate::store::{Chooser, RoundId, Sitting};

/// Deals a solo hand, or shows the round or table that the player is in. The bet and the rules are as they were typed.
#[derive(Clone, Debug, Default)]
pub struct Deal {
    pub bet: Option<String>,
    pub rules: Option<String>,
    /// Whether only the player sees the sitting.
    pub private: bool,
}

impl Request for Deal {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let mut wallet = tx.wallet(caller.player).await?;
        if !self.private
            && let Some(moved) = seating::table_here(tx, caller, &wallet).await?
        {
            return Ok(moved);
        }
        if let Some(game) = dealing::current_game(tx, &wallet).await? {
            return Ok(show(tx, &game).await?.reply(BoardChange::Unchanged));
        }
        let terms = Terms::read(tx, &mut wallet, self.bet.as_deref(), self.rules.as_deref())?;
        let sitting = Sitting { private: self.private, ..Sitting::default() };
        let board = dealing::open_solo(tx, caller, wallet, terms, sitting, None).await?;
        Ok(board.reply(BoardChange::Opened))
    }
}

/// Makes a move, alone or at a shared table.
#[derive(Clone, Copy, Debug)]
pub struct MakeMove {
    pub choice: Move,
    /// The step at which the pressed button was shown. A typed command has none, and moves wherever the player is.
    pub step: Option<Step>,
}

impl Request for MakeMove {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let mut game = match self.step {
            Some(step) => dealing::pressed_game(tx, caller, step.round).await?.ok_or(Refusal::NoSuchRound)?,
            None => {
                let wallet = tx.wallet(caller.player).await?;
                dealing::current_game(tx, &wallet).await?.ok_or(Refusal::NoHand)?
            }
        };
        let seat = game.own_seat(caller.player)?;
        if game.is_lobby() {
            return Err(Refusal::NotDealtYet.into());
        }
        if game.play.is_over() || self.step.is_some_and(|step| game.has_moved_since(seat, step.moves)) {
            return show_latest(tx, game).await;
        }
        if !game.record.round.rules.moves().has(self.choice) {
            let can_choose_rules = tx.settings().rules.is_none();
            return Err(Refusal::NotInRules { choice: self.choice, can_choose_rules }.into());
        }
        let turn = game.play.turn_of(seat).ok_or(Refusal::NothingToDecide)?;
        let by = if game.record.seats[seat].helped { Chooser::Helped } else { Chooser::Player };
        dealing::play(tx, &mut game, turn, self.choice, by).await?;
        game.restart_turn_clock(tx.now);
        if let Some(member) = game.record.table.as_mut().and_then(|table| table.member_mut(caller.player)) {
            member.is_away = false;
        }
        tx.resources.players.clear_unserved(caller.guild, caller.player);
        Ok(dealing::conclude(tx, game).await?.reply(BoardChange::Changed))
    }
}

/// Deals the next hand of a sitting, under the same rules. It works once for each finished hand.
#[derive(Clone, Debug)]
pub struct PlayAgain {
    pub round: RoundId,
    pub bet: NextBet,
}

/// What to bet on the next hand.
#[derive(Clone, Debug)]
pub enum NextBet {
    Same,
    Chips(i64),
    Typed(String),
}

impl Request for PlayAgain {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let mut last = tx.game(self.round).await?.ok_or(Refusal::NoSuchRound)?;
        let seat = last.own_seat(caller.player)?;
        if last.record.table.is_some() {
            return Err(Refusal::AlreadyRepeated.into());
        }
        if last.record.round.repeated || last.record.round.next_round.is_some() {
            return show_latest(tx, last).await;
        }
        let wallet = tx.wallet(caller.player).await?;
        dealing::require_free(tx, &wallet).await?;
        let bet = match &self.bet {
            NextBet::Same => wager::checked_bet(tx, &wallet, last.record.seats[seat].bet.get())?,
            NextBet::Chips(chips) => wager::checked_bet(tx, &wallet, *chips)?,
            NextBet::Typed(typed) => wager::read(tx, &wallet, Some(typed))?,
        };
        let terms = Terms { bet, rules: tx.settings().rules.unwrap_or(last.record.round.rules) };
        last.record.round.repeated = true;

        let mut sitting = last.record.round.sitting.clone().unwrap_or_default();
        sitting.first_round = Some(last.record.first_round());
        let board = dealing::open_solo(tx, caller, wallet, terms, sitting, Some(&mut last)).await?;
        tx.save_game(last);
        Ok(board.reply(BoardChange::Changed))
    }
}

/// Answers a button that was already used, or is out of date, with the current board.
async fn show_latest(tx: &mut Transaction<'_>, pressed: Game) -> Decision<BoardReply> {
    let latest = dealing::latest_game(tx, pressed).await?;
    Ok(show(tx, &latest).await?.reply(BoardChange::Unchanged))
}
