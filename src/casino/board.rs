//! A round as players may see it. No type here can hold a hole card or the secret of an open round.

use super::game::Game;
use super::{Decision, Error, Player, Transaction};
use crate::rules::{Bet, Chips, Rules, Sight};
use crate::store::{Chooser, Fault, RoundId, TableRecord, UserId, Wallet};

/// A board, and what the request did to it.
#[derive(Clone, Debug)]
pub struct BoardReply {
    pub board: Board,
    pub change: BoardChange,
}

/// What a request did to a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardChange {
    Opened,
    Changed,
    /// Nothing was done, as after a second click. The board shows how things stand.
    Unchanged,
}

/// What a round's message shows.
#[derive(Clone, Debug)]
pub enum Board {
    Lobby(Lobby),
    Round(RoundView),
    Closed(Closed),
}

/// A shared table that waits for its deal.
#[derive(Clone, Debug)]
pub struct Lobby {
    pub table: TableRecord,
    pub version: i64,
    pub rules: Rules,
    /// The host first.
    pub players: Vec<Player>,
    pub commitment: String,
    pub secret_renewed: bool,
}

/// A round that has been dealt.
#[derive(Clone, Debug)]
pub struct RoundView {
    pub step: Step,
    pub version: i64,
    pub sight: Sight,
    pub seats: Vec<SeatView>,
    /// `None` for a solo hand.
    pub table: Option<TableRecord>,
    /// This round's commitment. Once a solo hand is over, that of the player's next.
    pub commitment: String,
    /// Whether this round's secret replaced one whose commitment the player may have seen.
    pub secret_renewed: bool,
    /// Those who could not cover the stake at the deal.
    pub left_out: Vec<Player>,
}

/// Who sits in a seat. Their cards are in the round's [`Sight`].
#[derive(Clone, Debug)]
pub struct SeatView {
    /// `None` once the player is erased.
    pub player: Option<Player>,
    pub bet: Bet,
    /// Given once the round is over.
    pub balance: Option<Chips>,
    pub timed_out: bool,
}

/// A shared table that ended without a result.
#[derive(Clone, Debug)]
pub struct Closed {
    pub table: TableRecord,
    /// Those who could not cover the stake at the deal.
    pub left_out: Vec<Player>,
    /// Whether its round was called off, and the stakes returned.
    pub called_off: bool,
}

/// A round after so many moves. A move's button works only at its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub round: RoundId,
    pub moves: usize,
}

impl Step {
    pub(super) const fn of(game: &Game) -> Self {
        Self { round: game.id(), moves: game.turns.len() }
    }
}

impl Board {
    /// `None` for a solo hand.
    pub const fn table(&self) -> Option<&TableRecord> {
        match self {
            Self::Lobby(Lobby { table, .. }) | Self::Closed(Closed { table, .. }) => Some(table),
            Self::Round(round) => round.table.as_ref(),
        }
    }

    /// The round that it shows.
    pub const fn round(&self) -> RoundId {
        match self {
            Self::Lobby(Lobby { table, .. }) | Self::Closed(Closed { table, .. }) => table.round,
            Self::Round(round) => round.step.round,
        }
    }

    /// A later board of the same round has a higher version.
    pub const fn version(&self) -> i64 {
        match self {
            Self::Lobby(Lobby { version, .. }) | Self::Round(RoundView { version, .. }) => *version,
            Self::Closed(_) => i64::MAX,
        }
    }

    /// Whether nothing more can happen in the round.
    pub const fn is_over(&self) -> bool {
        match self {
            Self::Lobby(_) => false,
            Self::Round(round) => round.sight.turn().is_none(),
            Self::Closed(_) => true,
        }
    }

    /// The board of a table whose round was called off.
    pub const fn called_off(table: TableRecord) -> Self {
        Self::Closed(Closed { table, left_out: Vec::new(), called_off: true })
    }

    pub(super) const fn reply(self, change: BoardChange) -> BoardReply {
        BoardReply { board: self, change }
    }
}

/// Saves the game, and returns its board.
pub(super) async fn save_and_show(tx: &mut Transaction<'_>, mut game: Game) -> Decision<Board> {
    game.record.round.version = tx.next_version(game.id());
    let board = show(tx, &game).await?;
    tx.save_game(game);
    Ok(board)
}

pub(super) async fn show(tx: &mut Transaction<'_>, game: &Game) -> Decision<Board> {
    let stored = &game.record.round;
    let table = game.record.table.clone();
    let Some(sight) = Sight::of(&game.round) else {
        let mut players = Vec::new();
        for id in game.players() {
            players.push(named(id, readable_wallet(tx, Some(id)).await?.as_ref()));
        }
        return Ok(Board::Lobby(Lobby {
            table: table.ok_or_else(|| Error::broken_round(game.id(), "it was never dealt"))?,
            version: stored.version,
            rules: stored.rules,
            players,
            commitment: stored.secret.commitment(),
            secret_renewed: stored.secret_renewed,
        }));
    };
    let mut committed_secret = stored.secret;
    let mut seats = Vec::new();
    for seat in &game.record.seats {
        let wallet = readable_wallet(tx, seat.player).await?;
        let player = seat.player.map(|id| named(id, wallet.as_ref()));
        let mut balance = None;
        if game.round.is_over()
            && let Some(wallet) = wallet
        {
            balance = Some(wallet.balance());
            if table.is_none() {
                committed_secret = wallet.next_secret;
            }
        }
        let timed_out = seat.judgements.iter().any(|judgement| judgement.by == Chooser::Timeout);
        seats.push(SeatView { player, bet: seat.bet, balance, timed_out });
    }
    Ok(Board::Round(RoundView {
        step: Step::of(game),
        version: stored.version,
        sight,
        seats,
        table,
        commitment: committed_secret.commitment(),
        secret_renewed: stored.secret_renewed,
        left_out: game.left_out.clone(),
    }))
}

fn named(id: UserId, wallet: Option<&Wallet>) -> Player {
    Player { id, name: wallet.and_then(|wallet| wallet.name.clone()) }
}

/// A board is still shown if one of its players is erased, or their wallet is damaged.
async fn readable_wallet(tx: &mut Transaction<'_>, player: Option<UserId>) -> Decision<Option<Wallet>> {
    let Some(player) = player else { return Ok(None) };
    match tx.wallet(player).await {
        Ok(wallet) => Ok(Some(wallet)),
        Err(Error::Refused(_) | Error::Fault(Fault::Damaged(_))) => Ok(None),
        Err(error) => Err(error),
    }
}
