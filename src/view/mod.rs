//! What people see, as plain data: text in their language, buttons and pictures.

mod board;
pub mod coach;
pub mod economy;
mod hands;
mod lists;
mod message;
mod odds;
pub mod picture;
mod problem;
pub mod records;
mod voice;

pub use coach::advice_lines;
pub use lists::{lists, note, plot, trace_line, void_round};
pub use message::{Button, Emphasis, File, Message, Press, Tone};
pub use odds::{bankroll_plot, chart, edge_line, estimate, estimate_lines, hand_odds};
pub use problem::Problem;
pub use voice::Voice;
pub(crate) use voice::t;

pub use self::board::board;
