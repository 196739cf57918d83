//! A shared table: opening it, joining, betting, leaving and dealing.
//!
//! To stake in a lobby is to take a seat in its round. The chips leave the wallet only at the deal.

use jiff::Timestamp;

use super::contests;
use crate::casino::caller::Caller;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::board::{Board, BoardChange, BoardReply};
use crate::casino::round::dealing::{self, Terms};
use crate::casino::round::lobby::{self, BETTING_TIME, IDLE_TIME};
use crate::casino::round::seating::{current_table, deal_lobby, save_table, table_here, unseat};
use crate::casino::round::showing::{save_and_show, show};
use crate::casino::round::wager;
use crate::casino::transactions::request::{Answer, Casino, Request};
use crate::casino::transactions::transaction::Transaction;
use crate::store::{CommitError, MessageId, RoundId, TableRecord};

/// Opens a table with the caller as its host, or moves the one that they are at. The bet and the rules are as typed.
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
        if let Some(moved) = table_here(tx, caller, &wallet).await? {
            return Ok(moved);
        }
        dealing::require_free(tx, &wallet).await?;
        let terms = Terms::read(tx, &mut wallet, self.bet.as_deref(), self.rules.as_deref())?;
        let board = dealing::open_table(tx, caller, wallet, terms).await?;
        Ok(board.reply(BoardChange::Opened))
    }
}

/// Joins a table, and stakes on the round if it is still a lobby.
#[derive(Clone, Copy, Debug)]
pub struct Join(pub RoundId);

impl Request for Join {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (mut game, mut table) = current_table(tx, caller, self.0).await?;
        if table.contest.is_some() {
            return contests::place_bet(tx, caller, game, table, self.0, None).await;
        }
        let is_member = table.member(caller.player).is_some();
        if is_member && game.seat_of(caller.player).is_some() {
            return Ok(show(tx, &game).await?.reply(BoardChange::Unchanged));
        }
        // A press that was meant for an earlier round stakes nothing.
        let can_stake = game.is_lobby() && game.id() == self.0;
        // Someone who was away may always press, so that the next deal waits for them.
        if !can_stake && table.member(caller.player).is_some_and(|member| !member.is_away) {
            return Err(Refusal::TableStarted.into());
        }
        let member = *lobby::join_table(&mut table, caller.player)?;
        let mut wallet = tx.wallet(caller.player).await?;
        if can_stake {
            dealing::require_free(tx, &wallet).await?;
            let bet = wager::checked_bet(tx, &wallet, member.bet.get())?;
            game.record.seats.push(dealing::new_seat(caller, &wallet, bet, member.position));
            wallet.join_round(game.id());
            let is_first_stake = game.record.seats.len() == 1;
            if is_first_stake && table.previous_round.is_some() {
                table.start_clock(tx.now, BETTING_TIME);
            }
        }
        tx.save_wallet(wallet);
        Ok(save_table(tx, game, table).await?.reply(BoardChange::Changed))
    }
}

/// Stakes a member's own bet on the next round. Someone whose seat was freed must join again, as their bet went with it.
#[derive(Clone, Copy, Debug)]
pub struct StakeAgain(pub RoundId);

impl Request for StakeAgain {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (_, table) = current_table(tx, caller, self.0).await?;
        if table.contest.is_none() && table.member(caller.player).is_none() {
            return Err(Refusal::JoinFirst(table.bet).into());
        }
        Join(self.0).decide(tx, caller).await
    }
}

/// Sets the caller's bet at a table, and makes them a member if they are not one yet. Only in a contest does
/// that place the bet too, as whoever has not pressed there bets the least.
#[derive(Clone, Debug)]
pub struct SetBet {
    pub round: RoundId,
    pub typed: String,
}

impl Request for SetBet {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (mut game, mut table) = current_table(tx, caller, self.round).await?;
        if table.contest.is_some() {
            return contests::place_bet(tx, caller, game, table, self.round, Some(&self.typed)).await;
        }
        let wallet = tx.wallet(caller.player).await?;
        let bet = wager::read(tx, &wallet, Some(&self.typed))?;
        wager::require_stake(tx, &wallet, bet)?;
        lobby::join_table(&mut table, caller.player)?.bet = bet;
        if game.is_lobby()
            && let Some(seat) = game.seat_of(caller.player)
        {
            game.record.seats[seat].bet = bet;
        }
        tx.save_wallet(wallet);
        Ok(save_table(tx, game, table).await?.reply(BoardChange::Changed))
    }
}

/// Leaves a table. A hand that is open stands once the table waits for no one else.
#[derive(Clone, Copy, Debug)]
pub struct Leave(pub RoundId);

impl Request for Leave {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (mut game, mut table) = current_table(tx, caller, self.0).await?;
        table.member(caller.player).ok_or(Refusal::NotSeated)?;
        table.members.retain(|member| member.player != caller.player);
        if game.is_lobby()
            && let Some(seat) = game.seat_of(caller.player)
        {
            game.record.seats.remove(seat);
            unseat(tx, game.id(), caller.player).await?;
            if lobby::count_staked(&game, &table) == 0 {
                table.start_clock(tx.now, IDLE_TIME);
            }
        }
        Ok(save_table(tx, game, table).await?.reply(BoardChange::Changed))
    }
}

/// Deals a lobby without waiting for its clock. Only the host, who has the first seat, may ask.
#[derive(Clone, Copy, Debug)]
pub struct DealTable(pub RoundId);

impl Request for DealTable {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (game, table) = current_table(tx, caller, self.0).await?;
        if !game.is_lobby() || game.id() != self.0 {
            return Ok(show(tx, &game).await?.reply(BoardChange::Unchanged));
        }
        if game.seat_of(caller.player) != Some(0) {
            return Err(Refusal::NotHost.into());
        }
        Ok(deal_lobby(tx, game, table).await?.reply(BoardChange::Changed))
    }
}

struct RecordMessage {
    round: RoundId,
    message: MessageId,
}

impl Request for RecordMessage {
    type Reply = Board;

    async fn decide(&self, tx: &mut Transaction<'_>, _: &Caller) -> Decision<Board> {
        // The table may have played on while its message was posted.
        let game = tx.game(self.round).await?.ok_or(Refusal::TableClosed)?;
        let mut game = dealing::latest_game(tx, game).await?;
        let table = game.record.table.as_mut().ok_or(Refusal::TableClosed)?;
        // A later message has a higher id.
        table.message = table.message.max(Some(self.message));
        save_and_show(tx, game).await
    }
}

impl Casino {
    /// Stores which message shows a table, so that it can be edited after a restart. Answers with the table as it is.
    pub async fn record_message(
        &self,
        table: &TableRecord,
        message: MessageId,
        now: Timestamp,
    ) -> Result<Answer<Board>, CommitError> {
        let request = RecordMessage { round: table.round, message };
        self.run(&Caller::internal(table.guild, now), &request, |answer| answer).await
    }
}
