//! The command line. The comments on commands and options are the text of `--help`.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::analysis::{Experiment, Session};
use crate::input::{Amount, MAX_AMOUNT};
use crate::store::Language;

/// Blackjack for Discord. With no command it runs the bot, which asks for its token unless DISCORD_TOKEN is set.
#[derive(Parser)]
#[command(name = "blackjack-bot", version)]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The language of the game and its answers: en or ko [default: en; for the bot's own first lines, the system's]
    #[arg(long, global = true, value_parser = language)]
    pub lang: Option<Language>,
}

// A doc comment on these types would replace the text of `--help`.
#[derive(Subcommand)]
pub(super) enum Command {
    /// Play in the terminal. Needs no token
    Play {
        #[command(flatten)]
        play: Play,
        /// Practise decisions instead, without chips
        #[arg(long, conflicts_with = "bet")]
        drill: bool,
    },
    /// Play a strategy over card lists, or over shuffled shoes
    Simulate(Box<Simulate>),
    /// Test your own program for the card-list problem (JUNGOL 4624), and explain a list that it gets wrong
    Check(Check),
    /// A hand's exact values, or the house edge and the strategy chart
    Odds(Odds),
    /// The commitment and the shoe's order that follow from a secret and a seed
    Verify(Verify),
    /// Print every record as JSON Lines. Safe while the bot runs
    Export {
        /// Write to this file instead. One that is there is replaced only by a whole export
        #[arg(long)]
        file: Option<PathBuf>,
    },
    /// Read an export into an empty database
    Import {
        /// The export [default: standard input]
        #[arg(long)]
        file: Option<PathBuf>,
        /// Gives every next hand a new secret, and calls off open hands. Say no only to move a database
        #[arg(long, value_name = "yes|no", num_args = 0..=1, default_value = "yes", default_missing_value = "yes")]
        #[arg(action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
        #[arg(hide_possible_values = true)]
        new_secrets: bool,
    },
    /// Check every wallet against its ledger, and every hand against its cards and moves
    Audit,
    /// Erase all that is stored of a user or of a server. Safe while the bot runs
    Forget(Forget),
}

#[derive(clap::Args)]
pub(super) struct RulesOption {
    /// classic, casino, vegas or european with any overrides, as in "casino decks=8", or shorthand, as in "6D H17 DAS"
    #[arg(long = "rules", value_name = "RULES", default_value = "classic")]
    pub text: String,
}

#[derive(clap::Args)]
#[group(id = "stakes")]
pub(super) struct Play {
    #[command(flatten)]
    pub rules: RulesOption,
    /// The bet on each round [default: 2]
    #[arg(long, allow_negative_numbers = true)]
    pub bet: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct Simulate {
    /// Cards in draw order. With no cards and no file, standard input is read
    #[arg(allow_negative_numbers = true, conflicts_with_all = ["file", "rounds"])]
    pub cards: Vec<String>,
    /// A text, CSV, JSON or .xlsx file of cards, up to 64 MiB
    #[arg(long, conflicts_with = "rounds")]
    pub file: Option<PathBuf>,
    /// simple, dealer, never-bust, basic, best, thresholds such as "A,7-10:17 2-3:12 4-6:stand", or a chart file
    /// [default: simple; for shuffled shoes with a count or other rules than classic, basic]
    #[arg(long)]
    pub strategy: Option<String>,
    #[command(flatten)]
    pub play: Play,
    /// Print every round before the money; with --json, to standard error
    #[arg(long, conflicts_with = "rounds")]
    pub trace: bool,
    /// Tell every round card by card, with the rule behind each draw; with --json, to standard error
    #[arg(long, conflicts_with_all = ["rounds", "trace"])]
    pub explain: bool,
    /// Draw the money over the rounds
    #[arg(long, value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
    /// Print one JSON object for each result
    #[arg(long)]
    pub json: bool,
    /// Play this many rounds from shuffled shoes, as in 100000 or 100m
    #[arg(long, value_parser = rounds)]
    pub rounds: Option<u64>,
    /// The same seed gives the same result, on any number of threads [default: random]
    #[arg(long, requires = "rounds")]
    pub seed: Option<u64>,
    /// [default: all cores]
    #[arg(long, requires = "rounds", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Deal this much of each shoe before shuffling [default: a fresh shoe each round; with --count, 75]
    #[arg(long, requires = "rounds", value_name = "PERCENT", value_parser = penetration)]
    pub penetration: Option<f64>,
    /// The rounds to forecast, up to 10000 [default: as many as --rounds, up to 1000]
    #[arg(long, requires = "rounds", value_name = "ROUNDS", value_parser = session)]
    pub session: Option<u64>,
    /// Gives the chance of losing this many chips within the session
    #[arg(long, requires = "rounds", value_name = "CHIPS", value_parser = bankroll)]
    pub bankroll: Option<i64>,
    /// The rounds that are played in an hour [default: 100]
    #[arg(long, requires = "rounds", value_name = "ROUNDS", value_parser = pace)]
    pub pace: Option<u64>,
    /// Count cards: hi-lo, hi-opt-1, hi-opt-2, zen, omega-2, halves, or ten tags with the ace first
    #[arg(long, requires = "rounds", allow_hyphen_values = true)]
    pub count: Option<String>,
    /// From each true count up, the units to bet, as in "2:2 3:4 4:8", and 1 below the first. "1-8" finds the best ramp
    #[arg(long, requires = "rounds", allow_hyphen_values = true)]
    pub spread: Option<String>,
    /// Index plays: i18, or a list such as "insure at 3, stand 16 v 10 at 0, hit 12 v 4 below 0"
    #[arg(long, requires = "rounds")]
    pub indices: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct Check {
    /// The program and its arguments, after --. It reads a list from standard input, and prints the final money last
    #[arg(required = true, last = true)]
    pub program: Vec<String>,
    /// How the program reads a list
    #[arg(long, value_enum, default_value_t = InputForm::Counted)]
    pub input: InputForm,
    /// How many lists to try
    #[arg(long, default_value_t = 300, value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    pub lists: usize,
    /// Another seed gives other random lists
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// How long the program may take for one list
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub timeout: u64,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum, PartialEq, Eq)]
pub(super) enum InputForm {
    /// The count, and then the cards on one line
    Counted,
    /// Only the cards, on one line
    Bare,
    /// As in [12, 7, 11, 6]
    Array,
}

#[derive(clap::Args)]
pub(super) struct Odds {
    /// The player's cards, as in "10 6", or a hand, as in 16, "soft 18" or 88
    #[arg(long, requires = "dealer", conflicts_with_all = ["strategy", "chart"])]
    pub hand: Option<String>,
    /// The dealer's up card. Alone, it gives the chance of each of the dealer's totals
    #[arg(long, conflicts_with_all = ["strategy", "chart"])]
    pub dealer: Option<String>,
    /// Cards that are gone from the shoe, as in "5 6 K"
    #[arg(long, value_name = "CARDS")]
    pub removed: Option<String>,
    #[command(flatten)]
    pub rules: RulesOption,
    /// A name, thresholds or a chart file [default: the best play for the exact cards held]
    #[arg(long)]
    pub strategy: Option<String>,
    /// Print the chart as CSV, to edit and give back as --strategy
    #[arg(long)]
    pub chart: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub(super) struct Verify {
    /// The hand's secret, as /verify shows it
    #[arg(long, value_name = "HEX")]
    pub secret: String,
    /// The hand's seed, as /verify shows it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: String,
    #[command(flatten)]
    pub rules: RulesOption,
    /// How many shoes to print. A crowded table can use up the first
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=20))]
    pub shoes: u8,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("owner").required(true))]
pub(super) struct Forget {
    /// A user's id. They are erased in every server, as by /forget
    #[arg(long, group = "owner", value_name = "ID", value_parser = discord_id)]
    pub user: Option<u64>,
    /// A server's id
    #[arg(long, group = "owner", value_name = "ID", value_parser = discord_id)]
    pub server: Option<u64>,
    /// Erase. Without this, it only says what would go
    #[arg(long)]
    pub yes: bool,
}

fn discord_id(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().ok().filter(|&id| id > 0).ok_or("give the number that Discord's Copy ID gives")
}

fn language(text: &str) -> Result<Language, &'static str> {
    text.to_lowercase().parse().map_err(|_| "choose en or ko")
}

fn rounds(text: &str) -> Result<u64, String> {
    count_up_to(text, Experiment::MAX_ROUNDS)
}

fn session(text: &str) -> Result<u64, String> {
    count_up_to(text, Session::MAX_ROUNDS)
}

fn pace(text: &str) -> Result<u64, String> {
    count_up_to(text, Experiment::MAX_PACE)
}

fn bankroll(text: &str) -> Result<i64, String> {
    count_up_to(text, MAX_AMOUNT.unsigned_abs()).map(u64::cast_signed)
}

fn count_up_to(text: &str, most: u64) -> Result<u64, String> {
    let count = Amount::read(text).and_then(Amount::whole).and_then(|count| count.try_into().ok());
    count.filter(|count| (1..=most).contains(count)).ok_or(format!("give a whole number from 1 to {most}"))
}

/// 0.75 is refused: it most likely means 75.
fn penetration(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent
        .filter(|&percent| percent == 0.0 || (1.0..=100.0).contains(&percent))
        .ok_or("give a percentage from 1 to 100, such as 75")
}
