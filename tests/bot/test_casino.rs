//! The casino without Discord, on a clock that tests move and with shoes that they stack.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use blackjack_bot::casino::balances::{BalancesSet, ConfirmBalances, ProposeBalances};
use blackjack_bot::casino::fairness::AskFairness;
use blackjack_bot::casino::play::{Deal, MakeMove};
use blackjack_bot::casino::rankings::{AskLeaderboard, Standings};
use blackjack_bot::casino::seasons::{Podium, ProposeSeason};
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::tables::{DealTable, Join, OpenTable};
use blackjack_bot::casino::{
    self, Board, BoardReply, Caller, Casino, Closed, LargeChange, Lobby, Reach, Refusal, Request, RoundView,
    TableClocks, backup,
};
use blackjack_bot::input::balance_file;
use blackjack_bot::rules::{Card, Chips, Move, Rank, Rules, Secret, Shoe};
use blackjack_bot::store::{
    self, ChannelId, Database, Db, EventId, GuildId, Language, RoundId, Score, Store, StoredRound, UserId, Wallet,
};
use jiff::Timestamp;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::faulty::CommitFaults;
use crate::standin::TestDatabase;

pub const GUILD: GuildId = GuildId(12);
pub const MANAGER: u64 = 99;
/// In the order of the deal: two seats with 12 and 13, and a dealer with 17.
pub const TWO_OPEN_SEATS: &str = "TTT237";
/// One seat with 5 against a dealer's 17.
pub const LOW_HAND: &str = "2T37";

/// A seed text such as `#A9K7` puts those ranks on top of the shoe.
pub fn stacked_shuffle(secret: &Secret, seed: &str, rules: &Rules) -> Shoe {
    let names = seed.strip_prefix('#').unwrap_or_default().split(':').next().unwrap();
    let rank = |name: char| Rank::new("A23456789TJQK".find(name).unwrap() as u8 + 1).unwrap();
    Shoe::new(secret, seed, rules).stacked(names.chars().map(|name| Card::from(rank(name))))
}

/// Runs blocking database work from an async test.
pub fn blocking<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join().unwrap())
}

pub struct TestCasino {
    pub casino: Casino,
    pub clocks: TableClocks,
    /// For the commits of `casino`.
    pub commit_faults: CommitFaults,
    pub database: TestDatabase,
    pub now: Timestamp,
    pub reach: Reach,
    steady_now: Instant,
    starts: u64,
    events: AtomicU64,
}

impl TestCasino {
    pub async fn open(database: TestDatabase) -> Self {
        let now = "2027-03-01T12:00:00.000123456Z".parse().unwrap();
        let commit_faults = CommitFaults::default();
        let mut opened = Self {
            casino: start(&database, now, &commit_faults, 0),
            clocks: TableClocks::default(),
            commit_faults,
            database,
            now,
            reach: Reach::Online,
            steady_now: Instant::now(),
            starts: 0,
            events: AtomicU64::new(1_000),
        };
        opened.tick().await;
        opened
    }

    /// As after a crash: nothing that was in memory is left.
    pub fn restart(&mut self) {
        self.starts += 1;
        self.casino = start(&self.database, self.now, &self.commit_faults, self.starts);
        self.clocks = TableClocks::default();
    }

    /// Another process on the same database, whose commits meet no fault.
    pub fn second_process(&mut self) -> Casino {
        self.starts += 1;
        start(&self.database, self.now, &CommitFaults::default(), self.starts)
    }

    /// Moves the wall clock alone.
    pub fn shift_wall_clock(&mut self, seconds: i64) {
        self.now += jiff::SignedDuration::from_secs(seconds);
    }

    /// Moves both clocks, while the process does not run.
    pub fn skip(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.steady_now += Duration::from_secs(seconds);
    }

    /// Lets time pass with a tick each second, and returns the boards that the table clocks changed.
    pub async fn run_for(&mut self, seconds: u64) -> Vec<Board> {
        let mut boards = self.tick().await;
        for _ in 0..seconds {
            self.skip(1);
            boards.extend(self.tick().await);
        }
        boards
    }

    pub async fn tick(&mut self) -> Vec<Board> {
        let updates = self.clocks.tick(&self.casino, self.now, self.steady_now, |_| self.reach).await;
        updates.into_iter().map(|update| update.board).collect()
    }

    pub fn caller(&self, player: u64) -> Caller {
        Caller {
            event: EventId(self.events.fetch_add(1, Ordering::Relaxed)),
            guild: GUILD,
            channel: ChannelId(77),
            message: None,
            player: UserId(player),
            name: format!("Player{player}"),
            manages: true,
            language: Language::English,
            now: self.now,
        }
    }

    pub async fn ask<R: Request>(&self, player: u64, request: R) -> Result<R::Reply, Refusal> {
        self.casino.ask(&self.caller(player), &request).await.unwrap().outcome
    }

    pub async fn change<C: LargeChange>(&self, player: u64, change: C) -> Result<C::Reply, Refusal> {
        self.casino.change(&self.caller(player), change).await.unwrap().outcome
    }

    pub async fn end_season(&self) -> Podium {
        self.change(MANAGER, self.ask(MANAGER, ProposeSeason).await.unwrap()).await.unwrap()
    }

    /// Uploads a file of balances with these rows, and returns its id.
    pub async fn preview(&self, rows: &str) -> EventId {
        let rows = balance_file::read(format!("user,balance\n{rows}").as_bytes(), GuildId(0), None).unwrap().rows;
        self.change(MANAGER, ProposeBalances(rows)).await.unwrap().file
    }

    pub async fn set_balances(&self, rows: &str) -> BalancesSet {
        self.change(MANAGER, ConfirmBalances(self.preview(rows).await)).await.unwrap()
    }

    pub async fn forget(&self, player: u64) -> Result<(), Refusal> {
        self.casino.forget(&self.caller(player)).await.unwrap().outcome
    }

    /// The players on the first page, as player 98 sees it.
    pub async fn ranking(&self, standings: Standings) -> Vec<(u64, Score)> {
        let leaders = self.ask(98, AskLeaderboard { standings, page: 0 }).await.unwrap().leaders;
        leaders.iter().map(|leader| (leader.player.id.0, leader.score)).collect()
    }

    pub async fn board(&self, player: u64, request: impl Request<Reply = BoardReply>) -> Board {
        self.ask(player, request).await.unwrap().board
    }

    pub async fn configure(&self, changes: Configure) {
        self.ask(MANAGER, changes).await.unwrap();
    }

    /// The rounds that this player opens from now on begin with these cards.
    pub async fn stack(&self, player: u64, cards: &str) {
        self.ask(player, AskFairness { hand: None, seed: Some(format!("#{cards}")) }).await.unwrap();
    }

    pub async fn deal(&self, player: u64, rules: &str, cards: &str) -> RoundView {
        self.stack(player, cards).await;
        dealt(self.board(player, Deal { bet: None, rules: Some(rules.into()), private: false }).await)
    }

    pub async fn play(&self, player: u64, choice: Move) -> RoundView {
        dealt(self.board(player, MakeMove { choice, step: None }).await)
    }

    pub async fn lobby(&self, rules: &str, cards: &str, players: &[u64]) -> RoundId {
        self.stack(players[0], cards).await;
        let opened = self.board(players[0], OpenTable { bet: None, rules: Some(rules.into()) }).await;
        let round = opened.table().unwrap().round;
        for &player in &players[1..] {
            self.board(player, Join(round)).await;
        }
        round
    }

    /// A classic table at which both players have a decision.
    pub async fn table_in_play(&self, players: [u64; 2]) -> RoundView {
        let round = self.lobby("classic", TWO_OPEN_SEATS, &players).await;
        dealt(self.board(players[0], DealTable(round)).await)
    }

    pub fn read<T: Send>(&self, queries: impl FnOnce(&mut Db<'_>) -> store::Result<T> + Send) -> T {
        blocking(|| self.database.parsed().inspect(queries).unwrap())
    }

    /// As it is stored.
    pub fn wallet(&self, player: u64) -> Wallet {
        self.read(|db| db.wallet(GUILD, UserId(player))).unwrap()
    }

    pub fn balance(&self, player: u64) -> Chips {
        self.wallet(player).balance()
    }

    pub fn round(&self, id: RoundId) -> Option<StoredRound> {
        self.read(|db| db.round(id))
    }

    pub fn findings(&self) -> Vec<String> {
        self.read(|db| casino::audit(db, stacked_shuffle)).findings
    }

    #[track_caller]
    pub fn audit(&self) {
        assert_eq!(self.findings(), [""; 0]);
    }
}

fn start(database: &TestDatabase, now: Timestamp, commit_faults: &CommitFaults, seed: u64) -> Casino {
    let database: Database = database.parsed();
    blocking(|| backup::open(&database, now).unwrap());
    let store = Store::start_wrapped(&database, commit_faults.wrap()).unwrap();
    Casino::with_shuffle(store, StdRng::seed_from_u64(seed), stacked_shuffle)
}

/// The round that a board shows, which may have ended.
#[track_caller]
pub fn dealt(board: Board) -> RoundView {
    match board {
        Board::Round(round) | Board::Lobby(Lobby { previous: Some(round), .. }) => *round,
        Board::Closed(Closed { previous: Some(round), .. }) => *round,
        _ => panic!("{board:?}"),
    }
}

#[track_caller]
pub fn lobby(board: Board) -> Lobby {
    let Board::Lobby(lobby) = board else { panic!("{board:?}") };
    lobby
}
