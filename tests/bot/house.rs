//! The casino without Discord, on a clock that tests move.

use blackjack_bot::casino::{Board, Caller, Casino, Refusal, Reply, Request, Shards};
use blackjack_bot::store::{ChannelId, Database, EventId, GuildId, Language, Scope, Store, UserId, Wallet};
use jiff::{SignedDuration, Timestamp};
use rand::SeedableRng;
use rand::rngs::StdRng;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::standin::Place;

pub struct House {
    pub casino: Casino,
    pub database: Database,
    pub place: Place,
    pub now: Timestamp,
    events: AtomicU64,
}

impl House {
    pub fn open(place: Place) -> Self {
        let database: Database = place.url.parse().unwrap();
        std::thread::scope(|scope| scope.spawn(|| database.prepare().unwrap()).join().unwrap());
        let casino = Casino::new(Store::start(&database).unwrap(), StdRng::seed_from_u64(0));
        Self { casino, database, place, now: "2027-03-01T12:00:00Z".parse().unwrap(), events: AtomicU64::new(1) }
    }

    /// Another process on the same database.
    pub fn twin(&self) -> Casino {
        Casino::new(
            Store::start(&self.database).unwrap(),
            StdRng::seed_from_u64(self.events.fetch_add(1, Ordering::Relaxed)),
        )
    }

    pub fn pass(&mut self, seconds: i64) {
        self.now += SignedDuration::from_secs(seconds);
    }

    pub fn caller(&self, guild: u64, player: u64) -> Caller {
        Caller {
            event: EventId(self.events.fetch_add(1, Ordering::Relaxed)),
            guild: GuildId(guild),
            channel: ChannelId(77),
            message: None,
            player: UserId(player),
            manages: true,
            language: Language::English,
            now: self.now,
        }
    }

    /// In server 12.
    pub async fn ask(&self, player: u64, request: Request) -> Result<Reply, Refusal> {
        self.casino.serve(self.caller(12, player), request, |answer| answer.outcome).await.unwrap().unwrap()
    }

    pub async fn board(&self, player: u64, request: Request) -> Board {
        match self.ask(player, request).await {
            Ok(Reply::Opened(board) | Reply::Changed(board) | Reply::Unchanged(board)) => board,
            other => panic!("{other:?}"),
        }
    }

    pub async fn tick(&self, casino: &Casino, after_downtime: bool) -> Vec<Board> {
        let mut boards = Vec::new();
        for table in casino.tables_due(&Shards::all(1), self.now, after_downtime).await.unwrap() {
            boards.extend(casino.tick(&table, self.now, after_downtime).await.unwrap().map(|(_, board)| board));
        }
        boards
    }

    /// On a thread of its own, as a blocking connection must be.
    pub fn read<T: Send>(
        &self,
        work: impl FnOnce(&mut blackjack_bot::store::Tx<'_>) -> blackjack_bot::store::Result<T> + Send,
    ) -> T {
        std::thread::scope(|scope| scope.spawn(|| self.database.transact(Scope::Read, work).unwrap()).join().unwrap())
    }

    pub fn wallet(&self, player: u64) -> Wallet {
        self.read(|tx| tx.wallet(GuildId(12), UserId(player))).unwrap()
    }
}
