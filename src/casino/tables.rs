//! A shared table's lobby: opening it, joining, leaving and dealing.

use jiff::Timestamp;

use super::board::{save_and_show, show};
use super::dealing::{self, Terms};
use super::game::Game;
use super::{
    Board, BoardChange, BoardReply, Caller, Casino, Closed, Decision, Player, Refusal, Request, Transaction, wager,
};
use crate::rules::Round;
use crate::store::{CommitError, MessageId, RoundId, TableRecord, UserId};

/// Opens a lobby with the caller as its host. The bet and the rules are as they were typed.
#[derive(Clone, Debug, Default)]
pub struct OpenTable {
    pub bet: Option<String>,
    pub rules: Option<String>,
}

impl Request for OpenTable {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        caller.require_server()?;
        let mut wallet = tx.wallet(caller.player).await?;
        dealing::require_free(tx, &wallet).await?;
        let terms = Terms::read(tx, &mut wallet, self.bet.as_deref(), self.rules.as_deref())?;
        let board = dealing::open_lobby(tx, caller, wallet, terms).await?;
        Ok(board.reply(BoardChange::Opened))
    }
}

/// Takes a seat in a lobby. The player who takes the last one starts the deal.
#[derive(Clone, Copy, Debug)]
pub struct Join(pub RoundId);

impl Request for Join {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (mut game, table) = pressed_table(tx, caller, self.0).await?;
        if game.seat_of(caller.player).is_some() {
            return Ok(show(tx, &game).await?.reply(BoardChange::Unchanged));
        }
        if !game.is_lobby() {
            return Err(Refusal::TableStarted.into());
        }
        let mut wallet = tx.wallet(caller.player).await?;
        dealing::require_free(tx, &wallet).await?;
        wager::require_stake(tx.settings(), &wallet, table.bet)?;

        game.record.seats.push(dealing::new_seat(caller, &wallet, table.bet));
        wallet.join_round(game.id());
        tx.save_wallet(wallet);
        let board = if game.record.seats.len() >= Round::MAX_SEATS {
            deal_lobby(tx, game, table).await?
        } else {
            save_and_show(tx, game).await?
        };
        Ok(board.reply(BoardChange::Changed))
    }
}

/// Gives up a seat in a lobby. If the host leaves, the next seat is the host.
#[derive(Clone, Copy, Debug)]
pub struct Leave(pub RoundId);

impl Request for Leave {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (mut game, table) = pressed_table(tx, caller, self.0).await?;
        if !game.is_lobby() {
            return Err(Refusal::TableStarted.into());
        }
        let seat = game.seat_of(caller.player).ok_or(Refusal::NotSeated)?;
        game.record.seats.remove(seat);
        unseat(tx, game.id(), caller.player).await?;
        let board = if game.record.seats.is_empty() {
            close_lobby(tx, &game, table).await?
        } else {
            save_and_show(tx, game).await?
        };
        Ok(board.reply(BoardChange::Changed))
    }
}

/// Deals a lobby, at its host's word.
#[derive(Clone, Copy, Debug)]
pub struct DealTable(pub RoundId);

impl Request for DealTable {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (game, table) = pressed_table(tx, caller, self.0).await?;
        if !game.is_lobby() {
            return Ok(show(tx, &game).await?.reply(BoardChange::Unchanged));
        }
        if game.seat_of(caller.player) != Some(0) {
            return Err(Refusal::NotHost.into());
        }
        Ok(deal_lobby(tx, game, table).await?.reply(BoardChange::Changed))
    }
}

/// Deals to those who can still cover the stake.
pub(super) async fn deal_lobby(tx: &mut Transaction<'_>, mut lobby: Game, table: TableRecord) -> Decision<Board> {
    for seat in std::mem::take(&mut lobby.record.seats) {
        let wallet = dealing::seated_wallet(tx, lobby.id(), &seat).await?;
        if wager::require_stake(tx.settings(), &wallet, seat.bet).is_ok() {
            lobby.record.seats.push(seat);
        } else {
            unseat(tx, lobby.id(), wallet.player).await?;
            lobby.left_out.push(Player::of(&wallet));
        }
    }
    if lobby.record.seats.is_empty() {
        return close_lobby(tx, &lobby, table).await;
    }
    let mut game = dealing::deal(tx, lobby.record).await?;
    game.left_out = lobby.left_out;
    dealing::conclude(tx, game).await
}

/// Ends a lobby without a deal. Nothing was staked, so no record of it stays.
pub(super) async fn close_lobby(tx: &mut Transaction<'_>, lobby: &Game, table: TableRecord) -> Decision<Board> {
    for player in lobby.players() {
        unseat(tx, lobby.id(), player).await?;
    }
    tx.delete_round(lobby.id());
    Ok(Board::Closed(Closed { table, left_out: lobby.left_out.clone(), called_off: false }))
}

async fn unseat(tx: &mut Transaction<'_>, round: RoundId, player: UserId) -> Decision<()> {
    let mut wallet = tx.wallet(player).await?;
    if wallet.round() == Some(round) {
        wallet.leave_round(tx.now)?;
        tx.save_wallet(wallet);
    }
    Ok(())
}

/// A press also tells which message is the table's, in case that was not known.
async fn pressed_table(tx: &mut Transaction<'_>, caller: &Caller, round: RoundId) -> Decision<(Game, TableRecord)> {
    let mut game = dealing::pressed_game(tx, caller, round).await?.ok_or(Refusal::TableClosed)?;
    let table = game.record.table.as_mut().ok_or(Refusal::TableClosed)?;
    table.message = table.message.or(caller.message);
    let table = table.clone();
    Ok((game, table))
}

struct RecordMessage {
    round: RoundId,
    message: MessageId,
}

impl Request for RecordMessage {
    type Reply = ();

    async fn decide(&self, tx: &mut Transaction<'_>, _: &Caller) -> Decision<()> {
        if let Some(mut game) = tx.game(self.round).await?
            && let Some(table) = &mut game.record.table
            && table.message != Some(self.message)
        {
            table.message = Some(self.message);
            tx.save_game(game);
        }
        Ok(())
    }
}

impl Casino {
    /// Stores which message shows a table, so that it can be edited after a restart.
    pub async fn record_message(
        &self,
        table: &TableRecord,
        message: MessageId,
        now: Timestamp,
    ) -> Result<(), CommitError> {
        let request = RecordMessage { round: table.round, message };
        self.run(&Caller::internal(table.guild, now), &request, drop).await
    }
}
