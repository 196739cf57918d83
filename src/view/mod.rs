//! What people see, as plain data: text in their language, buttons and pictures.

mod board;
mod coach;
mod economy;
mod hands;
mod lists;
mod message;
mod odds;
pub mod picture;
mod problem;
mod records;
mod voice;

pub use coach::advice_lines;
pub use lists::{lists, note, plot, trace_line, void_round};
pub use message::{Button, Emphasis, File, Message, Press, Tone};
pub use odds::{bankroll_plot, chart, edge_line, estimate, estimate_lines, hand_odds};
pub use problem::Problem;
pub use voice::Voice;
pub(crate) use voice::t;

pub use self::board::board;
use crate::casino::Reply;
use crate::store::Settings;

pub fn reply(voice: &Voice, settings: &Settings, reply: &Reply) -> Message {
    match reply {
        Reply::Opened(shown) | Reply::Changed(shown) | Reply::Unchanged(shown) => {
            board(voice.language, settings, shown)
        }
        Reply::Hint { turn, advice, bet } => coach::hint(voice, turn, advice, *bet),
        Reply::Review(review) => coach::review(voice, review),
        Reply::Balance { player, balance } => economy::balance(voice, *player, *balance),
        Reply::Daily { amount, balance, next } => economy::daily(voice, *amount, *balance, *next),
        Reply::Gave { from, to, amount, balance } => economy::gave(voice, *from, *to, *amount, *balance),
        Reply::Adjusted { player, amount, balance, reason } => {
            economy::adjusted(voice, *player, *amount, *balance, reason.as_deref())
        }
        Reply::ConfirmSeason => economy::confirm_season(voice, settings),
        Reply::NewSeason => economy::new_season(voice, settings),
        Reply::Settings { changed, debt_turned_off } => economy::settings(voice, settings, *changed, *debt_turned_off),
        Reply::Stats { player, tally, course } => records::stats(voice, *player, tally, course),
        Reply::History(page) => records::history(voice, page),
        Reply::Standings(standings) => records::standings(voice, settings, standings),
        Reply::Fairness { commitment, seed_text, proof } => {
            records::fairness(voice, commitment, seed_text.as_deref(), proof.as_ref())
        }
        Reply::ConfirmForget(player) => records::confirm_forget(voice, *player),
        Reply::Forgotten => Message::private(t!(voice, "forgotten")),
        Reply::Help(rules) => coach::help(voice, settings, rules),
    }
}
