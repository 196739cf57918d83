//! How reading and writing can fail.

use std::sync::Arc;

/// Something went wrong that is not the player's doing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("database: {0}")]
    Database(Arc<dyn std::error::Error + Send + Sync>),
    #[error("{0}")]
    Io(Arc<std::io::Error>),
    #[error("the database is too busy")]
    Busy,
    #[error("the database did not answer in time")]
    Timeout,
    /// The text names the row and its fault. It never quotes a value, which might be a secret.
    #[error("a stored row is damaged: {0}")]
    Damaged(String),
    /// A problem with the setup or the input. The text tells the operator what to fix.
    #[error("{0}")]
    Unusable(String),
    #[error("a bug stopped the request; the panic's message is above")]
    Panic,
}

impl Fault {
    /// Whether it is the database as a whole that fails, and not one row or one request.
    pub const fn is_outage(&self) -> bool {
        !matches!(self, Self::Damaged(_) | Self::Panic)
    }

    /// Wraps a driver's error.
    pub(super) fn database(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Database(Arc::new(error))
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

/// The result of anything that uses the database.
pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Why a commit was not confirmed. Only `Unknown` leaves a doubt about what is stored.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CommitError {
    #[error("a row changed after it was read")]
    Conflict,
    #[error("the event has been served before")]
    Repeated,
    #[error(transparent)]
    NotStored(#[from] Fault),
    #[error("a commit may or may not have been stored: {0}")]
    Unknown(Fault),
}

/// What became of one batch.
pub(super) type CommitResult = Result<(), CommitError>;
