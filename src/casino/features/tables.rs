//! A shared table: opening it, joining, betting, leaving and dealing.
//!
//! To stake in a lobby is to take a seat in its round. The chips leave the wallet only at the deal.

use jiff::Timestamp;

use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::board::{Board, BoardChange, BoardReply, Closed};
use crate::casino::round::dealing::{self, Terms};
use crate::casino::round::lobby::{self, BETTING_TIME, IDLE_TIME};
use crate::casino::round::showing::{readable_wallet, save_and_show, show, show_previous};
use crate::casino::round::wager;
use crate::casino::transactions::request::{Casino, Request};
use crate::casino::transactions::transaction::Transaction;
use crate::rules::Round;
use crate::store::{CommitError, MessageId, RoundId, TableRecord, UserId};

/// Opens a table with the caller as its host. The bet and the rules are as they were typed.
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
        table.member(caller.player).ok_or(Refusal::JoinFirst(table.bet))?;
        Join(self.0).decide(tx, caller).await
    }
}

/// Sets the caller's bet at a table, and makes them a member if they are not one yet. It stakes nothing.
#[derive(Clone, Debug)]
pub struct SetBet {
    pub round: RoundId,
    pub typed: String,
}

impl Request for SetBet {
    type Reply = BoardReply;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<BoardReply> {
        let (mut game, mut table) = current_table(tx, caller, self.round).await?;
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
            if game.record.seats.is_empty() {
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

/// Saves a table whose members have changed. That may close it, start its deal, or end its round.
async fn save_table(tx: &mut Transaction<'_>, mut game: Game, table: TableRecord) -> Decision<Board> {
    if game.is_lobby() && table.members.is_empty() {
        return close_lobby(tx, &game, table).await;
    }
    if game.is_lobby() && is_ready_to_deal(tx, &game, &table).await? {
        return deal_lobby(tx, game, table).await;
    }
    game.record.table = Some(table);
    if game.is_lobby() { save_and_show(tx, game).await } else { dealing::conclude(tx, game).await }
}

/// Whether everyone has staked who is at the table and can. A new table waits for friends, unless it is full.
async fn is_ready_to_deal(tx: &mut Transaction<'_>, lobby: &Game, table: &TableRecord) -> Decision<bool> {
    if table.previous_round.is_none() {
        return Ok(lobby.record.seats.len() >= Round::MAX_SEATS);
    }
    for member in table.members.iter().filter(|member| lobby.seat_of(member.player).is_none()) {
        let wallet = readable_wallet(tx, Some(member.player)).await?;
        // Someone who can pay a smaller bet is given the time to choose one.
        let can_pay = wallet.is_some_and(|wallet| !wager::possible_bets(tx, &wallet).is_empty());
        if can_pay && !member.is_away {
            return Ok(false);
        }
    }
    Ok(!lobby.record.seats.is_empty())
}

/// Deals to those who have staked, and can still cover it.
pub(crate) async fn deal_lobby(tx: &mut Transaction<'_>, mut lobby: Game, mut table: TableRecord) -> Decision<Board> {
    for seat in std::mem::take(&mut lobby.record.seats) {
        let wallet = dealing::seated_wallet(tx, lobby.id(), &seat).await?;
        if wager::require_stake(tx, &wallet, seat.bet).is_ok() {
            lobby.record.seats.push(seat);
        } else {
            unseat(tx, lobby.id(), wallet.player).await?;
            lobby.left_out.push(Player::of(&wallet));
        }
    }
    let all_were_left_out = lobby.record.seats.is_empty() && !lobby.left_out.is_empty();
    // A table that people have been playing at stays open, so that they can stake less.
    if all_were_left_out && table.previous_round.is_some() {
        table.start_clock(tx.now, IDLE_TIME);
        lobby.record.table = Some(table);
        lobby.left_out.clear();
        return save_and_show(tx, lobby).await;
    }
    if lobby.record.seats.is_empty() {
        return close_lobby(tx, &lobby, table).await;
    }
    lobby::count_missed_round(&mut table, &lobby.players());
    lobby.record.seats.sort_by_key(|seat| seat.position);
    lobby.record.table = Some(table);
    let mut game = dealing::deal(tx, lobby.record).await?;
    game.left_out = lobby.left_out;
    dealing::conclude(tx, game).await
}

/// Ends a table that is between rounds. No chips were taken for its lobby, so the lobby's round is deleted.
pub(crate) async fn close_lobby(tx: &mut Transaction<'_>, lobby: &Game, table: TableRecord) -> Decision<Board> {
    unseat_all(tx, lobby).await?;
    tx.delete_round(lobby.id());
    let previous = show_previous(tx, &table).await?;
    Ok(Board::Closed(Closed { table, previous, left_out: lobby.left_out.clone() }))
}

/// Frees the wallet of everyone who has staked on the lobby.
pub(crate) async fn unseat_all(tx: &mut Transaction<'_>, lobby: &Game) -> Decision<()> {
    for player in lobby.players() {
        unseat(tx, lobby.id(), player).await?;
    }
    Ok(())
}

async fn unseat(tx: &mut Transaction<'_>, round: RoundId, player: UserId) -> Decision<()> {
    let mut wallet = tx.wallet(player).await?;
    if wallet.round() == Some(round) {
        wallet.leave_round(tx.now)?;
        tx.save_wallet(wallet);
    }
    Ok(())
}

/// The current round of the table whose button was pressed. A table with no message on record gets the pressed one.
async fn current_table(tx: &mut Transaction<'_>, caller: &Caller, pressed: RoundId) -> Decision<(Game, TableRecord)> {
    let game = dealing::pressed_game(tx, caller, pressed).await?.ok_or(Refusal::TableClosed)?;
    let game = dealing::latest_game(tx, game).await?;
    if game.play.is_over() {
        return Err(Refusal::TableClosed.into());
    }
    let mut table = game.record.table.clone().ok_or(Refusal::TableClosed)?;
    table.message = table.message.or(caller.message);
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
