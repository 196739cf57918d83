//! Erasing a player, at their own request or at the operator's, and erasing a server.

use std::time::Duration;

use jiff::Timestamp;
use tracing::warn;

use crate::casino::caller::Caller;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::dealing;
use crate::casino::transactions::large_change::LargeChange;
use crate::casino::transactions::request::{Answer, Casino, Request};
use crate::casino::transactions::transaction::Transaction;
use crate::store::{CommitError, Db, EventId, Owner, Result, Settings, UserId, Wallet};

/// How often to try emptying SQLite's write-ahead log. A reader can prevent that, but seldom for long.
const LOG_ATTEMPTS: usize = 20;
const LOG_PAUSE: Duration = Duration::from_millis(100);

/// Asks whether the caller can be erased now, so that they can confirm it.
#[derive(Clone, Copy, Debug)]
pub struct ProposeForget;

impl Request for ProposeForget {
    type Reply = UserId;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<UserId> {
        let player = caller.player;
        // A table's clock frees a silent player within minutes, so this refusal cannot last.
        if !tx.query(move |db| db.tables_of(player)).await?.is_empty() {
            return Err(Refusal::ForgetAtTable.into());
        }
        Ok(player)
    }
}

/// Stands the player's open solo hand in one server.
struct StandSoloHand(UserId);

impl Request for StandSoloHand {
    type Reply = ();

    async fn decide(&self, tx: &mut Transaction<'_>, _: &Caller) -> Decision<()> {
        let wallet = tx.wallet(self.0).await?;
        let game = dealing::current_game(tx, &wallet).await?;
        let Some(mut game) = game.filter(|game| game.record.table.is_none()) else { return Ok(()) };
        while !game.play.is_over() {
            dealing::time_out(tx, &mut game).await?;
        }
        dealing::conclude(tx, game).await?;
        Ok(())
    }
}

/// Erases the caller, unless they have gone into a round since their hands were stood.
struct EraseCaller;

impl LargeChange for EraseCaller {
    type Reply = ();

    fn apply(self, db: &mut Db<'_>, _: &mut Settings, caller: &Caller) -> Decision<()> {
        let is_in_a_round = db.wallets_of(caller.player)?.iter().any(|wallet| wallet.round().is_some());
        if is_in_a_round || !db.tables_of(caller.player)?.is_empty() {
            return Err(Refusal::ForgetAtTable.into());
        }
        Ok(db.erase_player(caller.player, caller.now)?)
    }
}

impl Casino {
    /// Erases the caller in every server. Their open solo hands stand first, as some may be in a server they have left.
    pub async fn forget(&self, caller: &Caller) -> Result<Answer<()>, CommitError> {
        let proposal = self.ask(caller, &ProposeForget).await?;
        if let Err(refusal) = proposal.outcome {
            return Ok(Answer { settings: proposal.settings, outcome: Err(refusal) });
        }
        self.stand_solo_hands(caller.player, caller.now).await?;
        let answer = self.change(caller, EraseCaller).await?;
        self.resources.cache.remove_player(caller.player);
        self.empty_write_ahead_log().await;
        Ok(answer)
    }

    /// Erases a user or a server for the operator. A user is not waited for: any table that they are at is called off.
    pub async fn erase(&self, owner: Owner, now: Timestamp) -> Result<(), CommitError> {
        if let Owner::User(player) = owner {
            self.stand_solo_hands(player, now).await?;
        }
        let erase = move |db: &mut Db<'_>| match owner {
            Owner::Server(guild) => db.erase_server(guild),
            Owner::User(player) => {
                let mut rounds = db.tables_of(player)?;
                rounds.extend(db.wallets_of(player)?.iter().filter_map(Wallet::round));
                db.call_off(&rounds, now)?;
                db.erase_player(player, now)
            }
        };
        self.resources.store.transact(EventId::internal(), now, erase).await?;
        self.empty_write_ahead_log().await;
        Ok(())
    }

    async fn stand_solo_hands(&self, player: UserId, now: Timestamp) -> Result<(), CommitError> {
        for wallet in self.resources.store.read(move |db| db.wallets_of(player)).await? {
            if wallet.round().is_some() {
                self.run(&Caller::internal(wallet.guild, now), &StandSoloHand(player), drop).await?;
            }
        }
        Ok(())
    }

    /// SQLite's write-ahead log still holds the rows that were erased. If it cannot be emptied now, tidying does it.
    async fn empty_write_ahead_log(&self) {
        for _ in 0..LOG_ATTEMPTS {
            if matches!(self.resources.store.truncate_wal().await, Ok(true)) {
                return;
            }
            tokio::time::sleep(LOG_PAUSE).await;
        }
        warn!("erased rows stay in the write-ahead log for a few minutes, as another program is reading the database");
    }
}
