//! Strategies, card lists, exact odds and simulation. No I/O, clock or ambient randomness.

mod automaton;
mod bankroll;
mod chart;
mod chart_file;
mod exact;
pub mod list;
mod monte_carlo;
mod pit;
mod replay;
mod strategy;
pub mod text;

pub use bankroll::Band;
pub use chart::{Cell, Chart, Row};
pub use chart_file::ChartError;
pub use exact::{Advice, HandError, Odds};
pub use monte_carlo::{Estimate, Experiment};
pub use replay::{Course, Played, Terms};
pub use strategy::{Strategy, StrategyError};
