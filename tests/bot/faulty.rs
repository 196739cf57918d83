//! A database that is slow or fails, as a test tells it to.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use blackjack_bot::store::{Batch, CommitError, Connection, Dialect, Fault, Result, Value, Visit, Wrap};
use tokio::sync::oneshot;

/// What happens to one commit.
pub enum CommitFault {
    /// It fails, and says so.
    Refused,
    /// It never arrives, and no answer comes.
    RequestLost,
    /// It is stored, and no answer comes.
    AnswerLost,
    /// It waits until the test lets it go on.
    Held { arrived: oneshot::Sender<()>, released: mpsc::Receiver<()> },
}

/// The faults of the next commits, in order.
#[derive(Clone, Default)]
pub struct CommitFaults(Arc<Mutex<VecDeque<CommitFault>>>);

/// A commit that is being held. Dropping this lets it go on.
pub struct Hold {
    pub arrived: oneshot::Receiver<()>,
    _release: mpsc::Sender<()>,
}

impl CommitFaults {
    pub fn plan(&self, fault: CommitFault) {
        self.0.lock().unwrap().push_back(fault);
    }

    pub fn hold_next_commit(&self) -> Hold {
        let (tell_arrival, arrived) = oneshot::channel();
        let (release, released) = mpsc::channel();
        self.plan(CommitFault::Held { arrived: tell_arrival, released });
        Hold { arrived, _release: release }
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().clear();
    }

    pub fn wrap(&self) -> Wrap {
        let commit_faults = self.clone();
        Arc::new(move |inner| Box::new(FaultyConnection { inner, commit_faults: commit_faults.clone() }))
    }
}

struct FaultyConnection {
    inner: Box<dyn Connection>,
    commit_faults: CommitFaults,
}

impl Connection for FaultyConnection {
    fn commit(&mut self, batches: &[&Batch]) -> Vec<Result<(), CommitError>> {
        let fault = self.commit_faults.0.lock().unwrap().pop_front();
        let error = match fault {
            None => return self.inner.commit(batches),
            Some(CommitFault::Held { arrived, released }) => {
                arrived.send(()).ok();
                released.recv().ok();
                return self.inner.commit(batches);
            }
            Some(CommitFault::Refused) => CommitError::NotStored(Fault::Timeout),
            Some(CommitFault::RequestLost) => CommitError::Unknown(Fault::Timeout),
            Some(CommitFault::AnswerLost) => {
                self.inner.commit(batches);
                CommitError::Unknown(Fault::Timeout)
            }
        };
        vec![Err(error); batches.len()]
    }

    fn dialect(&self) -> &'static Dialect {
        self.inner.dialect()
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        self.inner.script(sql)
    }

    fn query(&mut self, sql: &str, args: &[Value], visit: Visit<'_>) -> Result<u64> {
        self.inner.query(sql, args, visit)
    }

    fn limit_silence(&mut self, limit: Duration) {
        self.inner.limit_silence(limit);
    }
}
