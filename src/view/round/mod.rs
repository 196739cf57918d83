//! The message of a solo hand or a shared table.

pub(super) mod common;
mod solo;
mod stages;
mod table;

pub use stages::board;
pub use table::moves_in_footer;
