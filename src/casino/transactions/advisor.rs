//! Exact odds for play. New rules take milliseconds to analyse, so that is done where no other player waits for it.

use dashmap::DashMap;
use tokio::sync::Semaphore;

use crate::analysis::{Advice, Odds};
use crate::rules::{Rules, Turn};
use crate::store::{Fault, Result};

/// Gives odds to requests. Odds that are not known yet are worked out on other threads.
pub struct Advisor {
    /// Each edge that was worked out. Only some thousands of rule sets exist.
    edges: DashMap<Rules, f64>,
    /// Each kind of job runs one at a time, in its own queue. An edge takes ten times as long as advice.
    working_on_edge: Semaphore,
    working_on_advice: Semaphore,
    working_on_practice: Semaphore,
}

impl Advisor {
    /// An advisor that knows no edge yet.
    pub fn new() -> Self {
        Self {
            edges: DashMap::new(),
            working_on_edge: Semaphore::new(1),
            working_on_advice: Semaphore::new(1),
            working_on_practice: Semaphore::new(1),
        }
    }

    /// The house edge against the best play.
    pub async fn edge(&self, rules: Rules) -> Result<f64> {
        if let Some(edge) = self.edges.get(&rules) {
            return Ok(*edge);
        }
        let odds = Odds::of(&rules);
        let edge = match odds.known_edge() {
            Some(edge) => edge,
            None => in_background(&self.working_on_edge, move || odds.edge()).await?,
        };
        self.edges.insert(rules, edge);
        Ok(edge)
    }

    /// Runs a job for a drill or a challenge on another thread, as it may need the odds of every hand.
    pub async fn work_out<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        in_background(&self.working_on_practice, work).await
    }

    /// What each move is worth at this turn. `None` if the cards could not all have come from one shoe.
    pub async fn advise(&self, rules: Rules, turn: Turn) -> Result<Option<Advice>> {
        let odds = Odds::of(&rules);
        if odds.has_cached_advice(&turn) {
            return Ok(odds.advise(&turn));
        }
        in_background(&self.working_on_advice, move || odds.advise(&turn)).await
    }
}

async fn in_background<T: Send + 'static>(queue: &Semaphore, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let _permit = queue.acquire().await;
    tokio::task::spawn_blocking(work).await.map_err(|_| Fault::Panic)
}
