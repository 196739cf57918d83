//! The clocks of shared tables.
//!
//! A clock counts only the time in which its players could have moved. It reads a steady clock and never the wall
//! clock, which may jump. The stored deadline is what players are shown, and it tells one turn from the next.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use jiff::Timestamp;
use tracing::{debug, error, info, warn};

use crate::casino::caller::Caller;
use crate::casino::game::Game;
use crate::casino::refusal::{Decision, Refusal};
use crate::casino::round::board::{Board, CalledOff};
use crate::casino::round::lobby::IDLE_TIME;
use crate::casino::round::showing::save_and_show;
use crate::casino::round::{dealing, seating};
use crate::casino::transactions::request::{Casino, Request};
use crate::casino::transactions::transaction::Transaction;
use crate::store::{CommitError, Fault, GuildId, RoundId, RunningTable, Settings, TableRecord, UserId};

/// The most time that one tick counts. A longer gap means that the process was stopped or the database was slow.
const LONGEST_TICK: Duration = Duration::from_secs(1);
/// How many tables are acted on concurrently.
const TABLES_AT_ONCE: usize = 64;

/// Whether a server's players can reach this process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Online,
    Offline,
    /// Another process serves them, and runs their clocks.
    Elsewhere,
}

/// A table that changed without a press, whose message must follow.
#[derive(Clone, Debug)]
pub struct TableUpdate {
    pub settings: Arc<Settings>,
    pub board: Board,
}

/// The clock of every open table that this process serves.
#[derive(Default)]
pub struct TableClocks {
    clocks: HashMap<RoundId, Clock>,
    tables: Vec<RunningTable>,
    /// The store's count of commits when `tables` was read.
    read_after: Option<u64>,
    /// When the last tick began. `None` before the first tick, and after one in which the database failed.
    last_tick: Option<Instant>,
    /// Tables whose error has been logged, so that it is not logged at every tick.
    logged: HashSet<RoundId>,
}

struct Clock {
    deadline: Option<Timestamp>,
    used: Duration,
    /// Whether its players were cut off during this turn, which then starts afresh.
    interrupted: bool,
}

impl TableClocks {
    /// Moves every clock on, and deals or ends the turn where the time is up. Call it at least once a second.
    pub async fn tick(
        &mut self,
        casino: &Casino,
        now: Timestamp,
        steady_now: Instant,
        reach: impl Fn(GuildId) -> Reach,
    ) -> Vec<TableUpdate> {
        if let Err(fault) = self.read_tables(casino).await {
            debug!("table clocks wait for the database: {fault}");
            self.last_tick = None;
            return Vec::new();
        }
        let passed = self.last_tick.replace(steady_now).map(|last| (steady_now - last).min(LONGEST_TICK));
        let due_tables = self.advance(passed, reach);

        let acting = futures_util::stream::iter(due_tables).map(|due| async move {
            let outcome = casino.run(&Caller::internal(due.guild, now), &due, |answer| answer).await;
            (due, outcome)
        });
        let mut outcomes = acting.buffered(TABLES_AT_ONCE);
        let mut updates = Vec::new();
        while let Some((due, outcome)) = outcomes.next().await {
            match outcome {
                Ok(answer) => {
                    if let Some(board) = self.after_acting(casino, due, answer.outcome) {
                        updates.push(TableUpdate { settings: answer.settings, board });
                    }
                }
                Err(error) => self.after_failure(due.round, &error),
            }
        }
        updates
    }

    /// Reads the open tables, unless nothing has been committed since the last time. So an idle bot makes no queries.
    async fn read_tables(&mut self, casino: &Casino) -> Result<(), Fault> {
        let store = &casino.resources.store;
        let commits = Some(store.commits_ended());
        if self.read_after != commits {
            self.tables = store.read(|db| db.open_tables()).await?;
            self.read_after = commits;
        }
        Ok(())
    }

    /// Counts the time that has passed, which is `None` after a start or an outage. Returns the tables to act on.
    fn advance(&mut self, passed: Option<Duration>, reach: impl Fn(GuildId) -> Reach) -> Vec<DueTable> {
        let mut earlier = std::mem::take(&mut self.clocks);
        let mut due_tables = Vec::new();
        for &RunningTable { round, guild, deadline, seconds } in &self.tables {
            let Some(guild) = guild else {
                if self.logged.insert(round) {
                    error!("a stored row is damaged: hand {round}: its column guild is not valid");
                }
                continue;
            };
            let reach = reach(guild);
            if reach == Reach::Elsewhere {
                continue;
            }
            let mut clock = match earlier.remove(&round) {
                Some(clock) if clock.deadline == deadline => {
                    Clock { used: clock.used + passed.unwrap_or_default(), ..clock }
                }
                _ => Clock { deadline, used: Duration::ZERO, interrupted: false },
            };
            clock.interrupted |= passed.is_none() || reach == Reach::Offline;
            let is_up = clock.used.as_secs().cast_signed() >= seconds.unwrap_or(0);
            if reach == Reach::Online && (is_up || clock.interrupted) {
                due_tables.push(DueTable { round, guild, deadline, interrupted: clock.interrupted });
            }
            self.clocks.insert(round, clock);
        }
        self.logged.retain(|round| self.tables.iter().any(|table| table.round == *round));
        due_tables
    }

    /// Returns the table's new board, if it has one.
    fn after_acting(&mut self, casino: &Casino, due: DueTable, outcome: Result<Effect, Refusal>) -> Option<Board> {
        if !matches!(outcome, Ok(Effect::Waited)) {
            self.clocks.remove(&due.round);
        }
        if self.logged.remove(&due.round) {
            info!("the clock of hand {} runs again", due.round);
        }
        match outcome {
            Ok(Effect::Changed(board)) => Some(board),
            Ok(Effect::Restarted(board, players)) => {
                for player in players {
                    casino.resources.players.clear_unserved(due.guild, player);
                }
                Some(board)
            }
            Err(Refusal::CalledOff { table, .. }) => table.map(|table| Board::CalledOff(CalledOff::for_damage(*table))),
            Ok(Effect::Waited | Effect::Nothing) => None,
            Err(refusal) => {
                warn!("the clock of hand {} could not act: {refusal:?}", due.round);
                None
            }
        }
    }

    /// Marks the turn as interrupted: whatever stopped the clock's commit would have stopped a player's move too.
    fn after_failure(&mut self, round: RoundId, error: &CommitError) {
        if let Some(clock) = self.clocks.get_mut(&round) {
            clock.interrupted = true;
        }
        if self.logged.insert(round) {
            error!("the clock of hand {round} waits: {error}");
        }
    }
}

/// A table whose time is up, or whose players were cut off.
#[derive(Clone, Copy)]
struct DueTable {
    round: RoundId,
    guild: GuildId,
    /// The deadline of the turn that was timed.
    deadline: Option<Timestamp>,
    interrupted: bool,
}

/// What came of acting on a table.
enum Effect {
    /// The timed turn or lobby was already over.
    Nothing,
    /// A player's press is being served, so the next tick looks again.
    Waited,
    Changed(Board),
    /// These players' time starts afresh.
    Restarted(Board, Vec<UserId>),
}

impl Request for DueTable {
    type Reply = Effect;

    async fn decide(&self, tx: &mut Transaction<'_>, _: &Caller) -> Decision<Effect> {
        let Some(game) = tx.game(self.round).await? else { return Ok(Effect::Nothing) };
        let Some(table) = game.record.table.clone().filter(|table| table.deadline == self.deadline) else {
            return Ok(Effect::Nothing);
        };
        if game.is_lobby() {
            return self.in_lobby(tx, game, table).await;
        }
        if game.play.is_over() { Ok(Effect::Nothing) } else { self.in_round(tx, game).await }
    }
}

impl DueTable {
    /// Deals a lobby whose time is up. After an outage or a press that was not served it never deals, as the players
    /// had no chance to leave.
    async fn in_lobby(&self, tx: &mut Transaction<'_>, mut lobby: Game, mut table: TableRecord) -> Decision<Effect> {
        let members: Vec<UserId> = table.members.iter().map(|member| member.player).collect();
        let was_refused = members.iter().any(|&player| tx.resources.players.was_unserved(self.guild, player));
        if !self.interrupted && !was_refused {
            return Ok(Effect::Changed(seating::deal_lobby(tx, lobby, table).await?));
        }
        // A contest has no real chips at stake, and is worth coming back to.
        if was_refused || table.deadline > Some(tx.now) || table.contest.is_some() {
            table.start_clock(tx.now, Duration::from_secs(table.seconds.unsigned_abs()).min(IDLE_TIME));
        } else if table.previous_round.is_some() && !lobby.record.seats.is_empty() {
            // People were playing, so the table stays, and they can stake again.
            seating::unseat_all(tx, &lobby).await?;
            lobby.record.seats.clear();
            table.start_clock(tx.now, IDLE_TIME);
        } else {
            return Ok(Effect::Changed(seating::close_lobby(tx, &lobby, table).await?));
        }
        lobby.record.table = Some(table);
        Ok(Effect::Restarted(save_and_show(tx, lobby).await?, members))
    }

    /// Times out the players who have a decision, or restarts their turn if the bot could not serve them.
    async fn in_round(&self, tx: &mut Transaction<'_>, mut game: Game) -> Decision<Effect> {
        let waited_for: Vec<UserId> =
            game.play.turns().filter_map(|turn| game.record.seats[turn.seat].player).collect();
        let players = &tx.resources.players;
        if waited_for.iter().any(|&player| players.has_request(self.guild, player)) {
            return Ok(Effect::Waited);
        }
        if self.interrupted || waited_for.iter().any(|&player| players.was_unserved(self.guild, player)) {
            game.restart_turn_clock(tx.now);
            return Ok(Effect::Restarted(save_and_show(tx, game).await?, waited_for));
        }
        dealing::time_out(tx, &mut game).await?;
        Ok(Effect::Changed(dealing::conclude(tx, game).await?))
    }
}
