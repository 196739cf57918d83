//! Running someone's program on one card list.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use super::args::{Check, InputForm};
use crate::input::text;
use crate::rules::Rank;

/// A program that prints more than this is stopped.
const MOST_OUTPUT: u64 = 1 << 20;

/// What a program made of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Printed(f64),
    NoNumber,
    Crashed(ExitStatus),
    Hung,
    Flooded,
}

/// The list as the program gets it.
pub(super) fn input_for(cards: &[Rank], form: InputForm) -> String {
    let numbers: Vec<String> = cards.iter().map(|rank| rank.number().to_string()).collect();
    match form {
        InputForm::Counted => format!("{}\n{}\n", cards.len(), numbers.join(" ")),
        InputForm::Bare => format!("{}\n", numbers.join(" ")),
        InputForm::Array => format!("[{}]\n", numbers.join(", ")),
    }
}

/// Fails only if the program cannot be started.
pub(super) async fn run(args: &Check, cards: &[Rank]) -> io::Result<Outcome> {
    let mut command = Command::new(&args.program[0]);
    command.args(&args.program[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.kill_on_drop(true).spawn()?;
    let finish = async {
        if let Some(mut stdin) = child.stdin.take() {
            // A program may end without reading its input.
            let _ = stdin.write_all(input_for(cards, args.input).as_bytes()).await;
        }
        let mut output = Vec::new();
        if let Some(stdout) = child.stdout.take() {
            stdout.take(MOST_OUTPUT).read_to_end(&mut output).await?;
        }
        if output.len() as u64 == MOST_OUTPUT {
            return Ok(Outcome::Flooded);
        }
        let status = child.wait().await?;
        if !status.success() {
            return Ok(Outcome::Crashed(status));
        }
        Ok(last_number(&text::decode(&output).replace('−', "-")).map_or(Outcome::NoNumber, Outcome::Printed))
    };
    tokio::time::timeout(Duration::from_secs(args.timeout), finish).await.unwrap_or(Ok(Outcome::Hung))
}

fn last_number(output: &str) -> Option<f64> {
    let mut words = output.rsplit(|letter: char| !letter.is_ascii_digit() && !"-.".contains(letter));
    words.find_map(|word| word.trim_end_matches('.').parse().ok())
}
