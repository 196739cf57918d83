//! Who may do what. A request becomes one transaction, and a reply or a refusal.

mod audit;
mod coach;
mod desk;
mod economy;
mod fairness;
mod game;
mod play;
mod privacy;
mod records;
mod reply;
mod request;
mod settings;
mod tables;
mod timers;
mod wager;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use dashmap::DashMap;
use jiff::Timestamp;
use rand::rngs::StdRng;

pub use audit::{Audit, audit};
pub use reply::{Answer, Board, HistoryPage, Lobby, Proof, Refusal, Reply, Review, Scene, Sitter, Standings};
pub use request::{Caller, Changes, Request, Step};
pub use settings::{MAX_CURRENCY, default_settings, timezones};
pub use timers::{LOBBY_TIME, Shards, TURN_TIME};
pub use wager::{read_amount, read_bet, read_number};

use self::desk::Desk;
use self::game::Game;
use crate::analysis::Odds;
use crate::rules::Rules;
use crate::store::{GuildId, Result, RoundId, Scope, Settings, Store, Tx};

pub const MAX_SEED: usize = 64;
pub const MAX_REASON: usize = 200;
/// Decisions without help that a player needs for the skill ranking.
pub const RANKED_AFTER: i64 = 50;
pub const PAGE: usize = 10;

/// Leaves time for an apology within Discord's three seconds.
const PATIENCE: Duration = Duration::from_secs(2);
/// For work on many rows, which Discord is asked to wait for.
const LONG_PATIENCE: Duration = Duration::from_secs(120);

struct Live {
    /// As of their last commit here. The database has the last word: a copy serves only at its version.
    games: DashMap<RoundId, Arc<Game>>,
    secrets: Mutex<StdRng>,
}

pub struct Casino {
    store: Store,
    live: Arc<Live>,
}

impl Casino {
    /// Every shuffle's secret comes from `secrets`, so outside tests the system must seed it.
    pub fn new(store: Store, secrets: StdRng) -> Self {
        Self { store, live: Arc::new(Live { games: DashMap::new(), secrets: Mutex::new(secrets) }) }
    }

    /// `present` gets the answer while its commit syncs, and what it makes is returned only after that.
    /// `None` for an event that has been served before: its answer is given already.
    pub async fn serve<T>(
        &self,
        caller: Caller,
        request: Request,
        present: impl FnOnce(Answer) -> T,
    ) -> Result<Option<T>> {
        if let Some(rules) = request.rules() {
            // New rules take milliseconds to analyse, which other players should not wait for.
            tokio::task::spawn_blocking(move || Odds::of(&rules).edge()).await.ok();
        }
        let scope = request.scope(&caller);
        let patience = if request.is_long() { LONG_PATIENCE } else { PATIENCE };
        let work = move |desk: &mut Desk<'_, '_>| {
            if scope != Scope::Read && !desk.tx.claim(caller.event, caller.now)? {
                return Ok(None);
            }
            let outcome = desk.attempt(|desk| desk.serve(&caller, request))?;
            Ok(Some(outcome.map(|outcome| Answer { settings: desk.settings.clone(), outcome })))
        };
        let present = |answer: Option<Result<Answer>>| answer.map(|answer| answer.map(present));
        self.at_desk_and(scope, (caller.guild, caller.now), patience, work, present).await?.transpose()
    }

    /// The server's settings, and the rules that the caller would be dealt.
    pub async fn in_force(&self, caller: Caller) -> Result<(Settings, Rules)> {
        let work = move |desk: &mut Desk<'_, '_>| Ok((desk.settings.clone(), desk.rules_in_force(caller.player)?));
        self.at_desk(Scope::Read, (caller.guild, caller.now), work).await
    }

    pub async fn rounds_under_way(&self) -> Result<i64> {
        self.read(|tx| tx.rounds_under_way()).await
    }

    /// Whether the database takes a write.
    pub async fn check(&self, now: Timestamp) -> Result<()> {
        self.store.transact(Scope::Guild(GuildId::DIRECT), PATIENCE, move |tx| tx.touch(now)).await
    }

    pub fn games_in_memory(&self) -> usize {
        self.live.games.len()
    }

    async fn read<T: Send + 'static>(&self, work: impl FnOnce(&mut Tx<'_>) -> Result<T> + Send + 'static) -> Result<T> {
        self.store.transact(Scope::Read, PATIENCE, work).await
    }

    async fn at_desk<T: Send + 'static>(
        &self,
        scope: Scope,
        (guild, now): (GuildId, Timestamp),
        work: impl FnOnce(&mut Desk<'_, '_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.at_desk_and(scope, (guild, now), PATIENCE, work, std::convert::identity).await
    }

    /// Memory changes only after the commit, so a failed one changes nothing.
    async fn at_desk_and<T: Send + 'static, U>(
        &self,
        scope: Scope,
        (guild, now): (GuildId, Timestamp),
        patience: Duration,
        work: impl FnOnce(&mut Desk<'_, '_>) -> Result<T> + Send + 'static,
        meanwhile: impl FnOnce(T) -> U,
    ) -> Result<U> {
        let live = Arc::clone(&self.live);
        let work = move |tx: &mut Tx<'_>| {
            let mut desk = Desk { settings: settings::load(tx, guild)?, tx, live: &live, now, changed: None };
            Ok((work(&mut desk)?, desk.changed))
        };
        let (outcome, changed) =
            self.store.transact_and(scope, patience, work, |(outcome, changed)| (meanwhile(outcome), changed)).await?;
        match changed {
            Some((id, Some(game))) => drop(self.live.games.insert(id, Arc::new(game))),
            Some((id, None)) => drop(self.live.games.remove(&id)),
            None => {}
        }
        Ok(outcome)
    }
}
