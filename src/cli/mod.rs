//! Arguments, settings, the terminal game, and wiring.

mod args;
mod bot;
mod environment;
mod odds;
mod play;
mod records;
mod simulate;

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::args::{Args, Command};
use crate::analysis::{Chart, Strategy};
use crate::store::Fault;
use crate::view::{Problem, Voice};

#[derive(Debug)]
enum Failure {
    /// Bad input, which has words in each language.
    Refused(Problem),
    /// Bad settings or files.
    Unusable(String),
    Other(String),
    /// Whoever was reading the output has gone.
    Unheard,
}

impl<T: Into<Problem>> From<T> for Failure {
    fn from(problem: T) -> Self {
        Self::Refused(problem.into())
    }
}

impl Failure {
    fn io(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::Unheard } else { Self::Other(error.to_string()) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::io(&error)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Unusable(why) => Self::Unusable(why),
            Fault::Io(error) => Self::io(&error),
            fault => Self::Other(fault.to_string()),
        }
    }
}

pub fn main() -> ExitCode {
    let args = Args::parse();
    let voice = Voice::plain(args.lang);
    let (status, why) = match run(args.command, &voice) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Unheard) => return ExitCode::FAILURE,
        Err(Failure::Refused(problem)) => (2, problem.words(&voice)),
        Err(Failure::Unusable(why)) => (2, why),
        Err(Failure::Other(why)) => (1, why),
    };
    remark(format_args!("error: {why}"));
    ExitCode::from(status)
}

fn run(command: Option<Command>, voice: &Voice) -> Result<(), Failure> {
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout());
    match command {
        None => bot::run(),
        Some(Command::Play(args)) => play::run(&args, voice, out),
        Some(Command::Simulate(args)) => simulate::run(&args, voice, out),
        Some(Command::Odds(args)) => odds::run(&args, voice, out),
        Some(Command::Verify(args)) => records::verify(&args, out),
        Some(Command::Export) => records::export(out),
        Some(Command::Import { new_secrets }) => records::import(new_secrets),
        Some(Command::Audit) => records::audit(out),
    }?;
    Ok(out.flush()?)
}

/// To standard error, and without `eprintln!`'s panic if that is closed.
fn remark(text: impl std::fmt::Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Standard input if there is no path, or it is `-`.
fn read_at_most(path: Option<&Path>, limit: usize) -> Result<Vec<u8>, Failure> {
    let (mut bytes, most) = (Vec::new(), limit as u64 + 1);
    match path.filter(|path| *path != Path::new("-")) {
        None => io::stdin().take(most).read_to_end(&mut bytes)?,
        Some(path) => std::fs::File::open(path)
            .and_then(|file| {
                bytes.reserve(file.metadata()?.len().min(most) as usize);
                file.take(most).read_to_end(&mut bytes)
            })
            .map_err(|error| Failure::Unusable(format!("cannot read {}: {error}", path.display())))?,
    };
    if bytes.len() > limit { Err(Problem::TooLarge { mebibytes: limit >> 20 }.into()) } else { Ok(bytes) }
}

/// A name, thresholds, or a chart file's path.
fn strategy(text: &str) -> Result<Strategy, Failure> {
    let path = Path::new(text);
    match text.parse() {
        Err(_) if path.exists() || path.extension().is_some() && !text.contains(':') => {
            Ok(Strategy::Chart(Chart::from_csv(&read_at_most(Some(path), Chart::MAX_FILE_BYTES)?)?))
        }
        parsed => Ok(parsed?),
    }
}
