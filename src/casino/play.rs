//! Dealing a hand, making a move, and playing again.

use super::board::show;
use super::dealing::{self, Terms};
use super::{BoardChange, BoardReply, Caller, Decision, Refusal, Request, Step, Transaction, wager};
use crate::rules::Move;
use crate::store::{Chooser, RoundId};

/// Deals a solo hand, or shows the round that the player is in. The bet and the rules are as they were typed.
#[derive(Clone, Debug, Default)]
pub struct Deal {
    pub bet: Option<String>,
    pub rules: Option<String>,
}

impl Request for Deal {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let mut wallet = tx.wallet(caller.player).await?;
        if let Some(game) = dealing::current_game(tx, &wallet).await? {
            return Ok(show(tx, &game).await?.reply(BoardChange::Unchanged));
        }
        let terms = Terms::read(tx, &mut wallet, self.bet.as_deref(), self.rules.as_deref())?;
        let board = dealing::open_solo(tx, caller, wallet, terms).await?;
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
        let game = match self.step {
            Some(step) => dealing::pressed_game(tx, caller, step.round).await?.ok_or(Refusal::NoSuchHand)?,
            None => {
                let wallet = tx.wallet(caller.player).await?;
                dealing::current_game(tx, &wallet).await?.ok_or(Refusal::NoHand)?
            }
        };
        let seat = game.seat_of(caller.player).ok_or(Refusal::NotYours)?;
        if game.is_lobby() {
            return Err(Refusal::NotDealtYet.into());
        }
        let is_outdated = self.step.is_some_and(|step| step != Step::of(&game));
        let turn = match game.round.turn() {
            Some(turn) if !is_outdated => turn,
            _ => return Ok(show(tx, &game).await?.reply(BoardChange::Unchanged)),
        };
        if turn.seat != seat {
            return Err(Refusal::NotYourTurn.into());
        }
        let by = if game.record.seats[seat].helped { Chooser::Helped } else { Chooser::Player };
        let board = dealing::play(tx, game, turn, self.choice, by).await?;
        Ok(board.reply(BoardChange::Changed))
    }
}

/// Opens a round with the bet and the rules of a finished one. It works once for each round.
#[derive(Clone, Copy, Debug)]
pub struct PlayAgain(pub RoundId);

impl Request for PlayAgain {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let mut last = tx.game(self.0).await?.ok_or(Refusal::NoSuchHand)?;
        let seat = last.seat_of(caller.player).ok_or(Refusal::NotYours)?;
        let wallet = tx.wallet(caller.player).await?;
        dealing::require_free(tx, &wallet).await?;
        if last.record.round.repeated {
            return Err(Refusal::AlreadyRepeated.into());
        }
        let terms = Terms {
            bet: wager::within_limits(last.record.seats[seat].bet.get(), tx.settings())?,
            rules: tx.settings().rules.unwrap_or(last.record.round.rules),
        };
        let was_shared = last.record.table.is_some();
        last.record.round.repeated = true;
        tx.save_game(last);

        let board = if was_shared {
            dealing::open_lobby(tx, caller, wallet, terms).await?
        } else {
            dealing::open_solo(tx, caller, wallet, terms).await?
        };
        Ok(board.reply(BoardChange::Opened))
    }
}
