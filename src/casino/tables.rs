//! A shared table's lobby.

use super::desk::{Desk, Done, require};
use super::game::Game;
use super::play::{seat, show};
use super::{Board, Caller, LOBBY_TIME, Refusal, Reply};
use crate::rules::{Bet, Round, Rules};
use crate::store::{HandRecord, Result, RoundId, TableRecord, UserId, Wallet};

impl Desk<'_, '_> {
    pub(super) fn open_table(&mut self, caller: &Caller, bet: Option<&str>, rules: Option<&str>) -> Done {
        self.require_server()?;
        let mut wallet = self.wallet(caller.player)?;
        require(wallet.round.is_none(), Refusal::InRound)?;
        let (bet, rules) = self.terms(&mut wallet, bet, rules)?;
        self.open_lobby(caller, wallet, bet, rules)
    }

    pub(super) fn open_lobby(&mut self, caller: &Caller, mut wallet: Wallet, bet: Bet, rules: Rules) -> Done {
        self.require_stake(&wallet, bet)?;
        let mut record = self.open_round(self.new_secret(), rules, seat(caller, &wallet, bet))?;
        record.table = Some(TableRecord {
            round: record.round.id,
            guild: caller.guild,
            channel: caller.channel,
            message: None,
            language: caller.language,
            bet,
            deadline: Some(self.now + LOBBY_TIME),
        });
        wallet.round = Some(record.round.id);
        self.tx.save_wallet(&wallet)?;
        Ok(Reply::Opened(self.save_lobby(record)?))
    }

    pub(super) fn join(&mut self, caller: &Caller, round: RoundId) -> Done {
        let (mut game, table) = self.table(caller, round)?;
        if game.seat_of(caller.player).is_some() {
            return Ok(Reply::Unchanged(self.board(&game)?));
        }
        require(game.is_lobby(), Refusal::TableStarted)?;
        let mut wallet = self.wallet(caller.player)?;
        require(wallet.round.is_none(), Refusal::InRound)?;
        self.require_stake(&wallet, table.bet)?;
        game.record.seats.push(seat(caller, &wallet, table.bet));
        wallet.round = Some(round);
        self.tx.save_wallet(&wallet)?;
        let full = game.record.seats.len() >= Round::MAX_SEATS;
        Ok(Reply::Changed(if full { self.deal_table(game.record, table)? } else { self.save_lobby(game.record)? }))
    }

    /// If the host leaves, the next seat is the host.
    pub(super) fn leave(&mut self, caller: &Caller, round: RoundId) -> Done {
        let (mut game, table) = self.table(caller, round)?;
        require(game.is_lobby(), Refusal::TableStarted)?;
        let place = game.seat_of(caller.player).ok_or(Refusal::NotSeated)?;
        if game.record.seats.len() == 1 {
            return Ok(Reply::Changed(self.close_lobby(table, Vec::new())?));
        }
        game.record.seats.remove(place);
        self.unseat(caller.player)?;
        Ok(Reply::Changed(self.save_lobby(game.record)?))
    }

    pub(super) fn start(&mut self, caller: &Caller, round: RoundId) -> Done {
        let (game, table) = self.table(caller, round)?;
        if !game.is_lobby() {
            return Ok(Reply::Unchanged(self.board(&game)?));
        }
        require(game.seat_of(caller.player) == Some(0), Refusal::NotHost)?;
        Ok(Reply::Changed(self.deal_table(game.record, table)?))
    }

    /// Deals to those who can still cover the stake.
    pub(super) fn deal_table(&mut self, mut record: HandRecord, table: TableRecord) -> Result<Board> {
        let (mut wallets, mut left_out) = (Vec::new(), Vec::new());
        for seat in std::mem::take(&mut record.seats) {
            let wallet = self.seated(&seat)?;
            if self.require_stake(&wallet, seat.bet).is_ok() {
                record.seats.push(seat);
                wallets.push(wallet);
            } else {
                self.unseat(wallet.player)?;
                left_out.push(wallet.player);
            }
        }
        if wallets.is_empty() { self.close_lobby(table, left_out) } else { self.begin(record, wallets, left_out) }
    }

    pub(super) fn close_lobby(&mut self, table: TableRecord, left_out: Vec<UserId>) -> Result<Board> {
        let players = self.game(table.round)?.map(|game| game.players()).unwrap_or_default();
        players.into_iter().try_for_each(|player| self.unseat(player))?;
        self.tx.drop_hand(table.round)?;
        self.changed = Some((table.round, None));
        Ok(Board::Closed { table: TableRecord { deadline: None, ..table }, left_out })
    }

    /// A press also tells which message is the table's, in case that was not known.
    fn table(&mut self, caller: &Caller, round: RoundId) -> Done<(Game, TableRecord)> {
        let mut game = self.game(round)?.ok_or(Refusal::TableClosed)?;
        let table = game.record.table.as_mut().ok_or(Refusal::TableClosed)?;
        table.message = table.message.or(caller.message);
        let table = table.clone();
        Ok((game, table))
    }

    fn save_lobby(&mut self, record: HandRecord) -> Result<Board> {
        let game = Game::replay(record)?;
        let board = show(&game, &[]);
        self.save(game)?;
        board
    }

    fn unseat(&mut self, player: UserId) -> Result<()> {
        let wallet = Wallet { round: None, ..self.wallet(player)? };
        self.tx.save_wallet(&wallet)
    }
}
