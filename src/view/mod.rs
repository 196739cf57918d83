//! What people see, as plain data: text in their language, buttons and pictures.
//!
//! Each feature's module turns the casino's replies into [`Message`]s. The words are in `locales`.

pub mod balances;
pub mod charts;
pub mod coach;
pub mod economy;
pub mod explanation;
pub mod fairness;
pub mod help;
pub mod meanings;
pub mod moderation;
pub mod odds;
pub mod practice;
pub mod privacy;
pub mod rankings;
pub mod records;
pub mod seasons;
pub mod settings;
pub mod shoes;
pub mod simulate;

mod button;
mod cards;
mod command_mentions;
mod format;
pub mod limits;
mod locale;
mod message;
mod option_name;
pub mod picture;
mod problem;
mod round;
mod rounds_csv;
mod rules;
mod translations;

pub use button::{Action, Button, Emphasis};
pub use command_mentions::set_command_ids;
pub use locale::Locale;
pub use message::{Download, Field, File, Menu, MenuItem, Message, Tone};
pub use option_name::OptionName;
pub use problem::Problem;
pub use round::{bet_placed, board, moves_in_footer, table_moved};
pub(crate) use translations::t;
