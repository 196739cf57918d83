//! Everything that reads people's text: amounts, bets, card lists, hands, strategies, charts and files of balances.
//!
//! Each reader gives a value, or an error that names the cause. House rules are read in `rules`, as they are stored as text.

mod amount;
pub mod balance_file;
mod bet;
mod chart_file;
mod counting;
mod indices;
mod labels;
pub mod list;
mod strategy;
mod table;
pub mod text;

pub use amount::{Amount, MAX_AMOUNT};
pub use bet::TypedBet;
pub use chart_file::{ChartError, ChartFile};
pub use counting::{CountingError, TypedCounting};
pub use labels::NamedHand;
pub use strategy::StrategyError;
pub use table::{MAX_COLUMNS, TableError, is_workbook};
