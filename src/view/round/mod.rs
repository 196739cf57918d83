//! The message of a solo hand, a shared table or a contest.

pub(super) mod common;
mod contest;
mod seats;
mod solo;
mod stages;
mod table;

pub use contest::bet_placed;
pub use seats::moves_in_footer;
pub use stages::{board, table_moved};
