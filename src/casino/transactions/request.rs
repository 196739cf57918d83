//! The life of a request: decided in memory, committed once, and only then answered.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use rand::rngs::StdRng;
use tracing::debug;

use super::call_off;
use super::resources::Resources;
use super::transaction::{Source, Transaction};
use crate::casino::caller::Caller;
use crate::casino::game::Shuffle;
use crate::casino::refusal::{Decision, Error, Refusal};
use crate::rules::Shoe;
use crate::store::{CommitError, EventId, Fault, Result, Settings, Store};

/// How long a request may wait for the player's earlier ones, and how long it is decided again after conflicts.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// Something that a player can ask of the casino.
pub trait Request: Sync {
    /// What the player is told if the request is granted. It holds no hole card and no secret of an open round.
    type Reply: Send + Sync;

    /// A look-up reads straight from the database, and saves nothing itself. Only a new name or a day's first visit is stored.
    const IS_LOOK_UP: bool = false;

    /// Reads what it needs through `tx`, and saves its changes there. It runs again if a row changes meanwhile.
    fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> impl Future<Output = Decision<Self::Reply>> + Send;
}

/// What became of a request, with the server's settings, which the view needs for the language and the currency.
#[derive(Clone, Debug)]
pub struct Answer<T> {
    pub settings: Arc<Settings>,
    pub outcome: Result<T, Refusal>,
}

/// The game service of one process. Several can share a database.
pub struct Casino {
    pub(crate) resources: Resources,
}

impl Casino {
    /// A casino on this store. Every shuffle's secret comes from `secrets`, so outside tests the OS must seed it.
    pub fn new(store: Store, secrets: StdRng) -> Self {
        Self::with_shuffle(store, secrets, Shoe::new)
    }

    /// A casino that orders its shoes with `shuffle`. Tests use it to deal rare hands.
    pub fn with_shuffle(store: Store, secrets: StdRng, shuffle: Shuffle) -> Self {
        Self { resources: Resources::new(store, secrets, shuffle) }
    }

    /// Closes the database. Every later request fails.
    pub fn close(&self) -> Result<()> {
        self.resources.store.close()
    }

    /// Serves a request. Its changes are stored by the time that the answer is returned.
    pub async fn ask<R: Request>(&self, caller: &Caller, request: &R) -> Result<Answer<R::Reply>, CommitError> {
        self.ask_and_prepare(caller, request, |answer| answer).await
    }

    /// Serves a request, and runs `prepare` on the answer while its commit is under way. If the commit fails, what
    /// `prepare` returned is dropped.
    pub async fn ask_and_prepare<R: Request, T>(
        &self,
        caller: &Caller,
        request: &R,
        prepare: impl Fn(Answer<R::Reply>) -> T,
    ) -> Result<T, CommitError> {
        if R::IS_LOOK_UP {
            return self.run(caller, request, prepare).await;
        }
        // One player's requests run in order, so that a double click does not race itself.
        let Some(_lock) = self.resources.players.lock(caller, REQUEST_TIMEOUT).await else {
            self.note_unserved(caller);
            return Err(Fault::Busy.into());
        };
        let outcome = self.run(caller, request, prepare).await;
        if let Err(CommitError::NotStored(_) | CommitError::Unknown(_)) = outcome {
            self.note_unserved(caller);
        }
        outcome
    }

    /// Records that a player's request could not be served. If their turn then runs out, it starts afresh.
    pub fn note_unserved(&self, caller: &Caller) {
        self.resources.players.note_unserved(caller);
    }

    /// Stores whom a read-only request has seen. A failure does not affect the answer.
    async fn store_sightings(&self, mut tx: Transaction<'_>) {
        if !tx.save_sightings() {
            return;
        }
        match self.resources.store.commit(tx.batch(EventId::internal())).await {
            Ok(()) => tx.committed(),
            Err(error) => debug!("a name or a visit was not stored: {error}"),
        }
    }

    /// Decides from memory first. If the commit finds that a row has changed, decides again from the database.
    pub(crate) async fn run<R: Request, T>(
        &self,
        caller: &Caller,
        request: &R,
        prepare: impl Fn(Answer<R::Reply>) -> T,
    ) -> Result<T, CommitError> {
        let began = Instant::now();
        let mut source = if R::IS_LOOK_UP { Source::Database } else { Source::Cache };
        loop {
            let mut tx = Transaction::begin(&self.resources, caller, source).await?;
            let answer = decide(&mut tx, caller, request).await?;
            if R::IS_LOOK_UP {
                tx.log_damage();
                self.store_sightings(tx).await;
                return Ok(prepare(answer));
            }
            tx.save_sightings();
            let commit = self.resources.store.commit(tx.batch(caller.event));
            let prepared = prepare(answer);
            match commit.await {
                Ok(()) => {
                    tx.committed();
                    return Ok(prepared);
                }
                Err(CommitError::Conflict) if began.elapsed() < REQUEST_TIMEOUT => source = Source::Database,
                Err(CommitError::Conflict) => return Err(Fault::Busy.into()),
                Err(error) => return Err(error),
            }
        }
    }
}

/// Decides the request. If it is refused or fails, its changes in `tx` are dropped. A broken round is called off.
///
/// A refusal is committed too, with no changes: the commit checks that the rows it rests on are current.
async fn decide<R: Request>(tx: &mut Transaction<'_>, caller: &Caller, request: &R) -> Result<Answer<R::Reply>> {
    let decision = AssertUnwindSafe(request.decide(tx, caller)).catch_unwind().await;
    let error = match decision.map_err(|_| Fault::Panic)? {
        Ok(reply) => return Ok(Answer { settings: tx.shared_settings(), outcome: Ok(reply) }),
        Err(error) => error,
    };
    tx.discard_changes();
    let refusal = match error {
        Error::Refused(refusal) => refusal,
        Error::BrokenRound { round, damage } if !R::IS_LOOK_UP => {
            call_off::broken_round(tx, caller, round, damage).await?
        }
        Error::BrokenRound { damage, .. } | Error::Fault(Fault::Damaged(damage)) => {
            tx.note_damage(damage);
            Refusal::Damaged
        }
        Error::Fault(fault) => return Err(fault),
    };
    Ok(Answer { settings: tx.shared_settings(), outcome: Err(refusal) })
}
