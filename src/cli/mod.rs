//! Arguments, settings, the terminal game, and wiring.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod args;
mod bot;
mod check;
mod environment;
mod files;
mod first_run;
mod forget;
mod log;
mod odds;
mod play;
mod records;
mod shoes;
mod simulate;
mod solution;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use self::args::{Args, Command};
use crate::store::{Fault, Language};
use crate::view::{Locale, Problem, t};

/// Why a command ends without its result.
#[derive(Debug)]
enum Failure {
    /// Bad input. Its message is translated.
    Refused(Problem),
    /// Bad settings or files.
    Unusable(String),
    Other(String),
    /// The output has said what is wrong.
    Reported,
    /// Whoever was reading the output has gone.
    BrokenPipe,
}

impl<T: Into<Problem>> From<T> for Failure {
    fn from(problem: T) -> Self {
        Self::Refused(problem.into())
    }
}

impl Failure {
    fn io(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::BrokenPipe } else { Self::Other(error.to_string()) }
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

/// Runs the command that the arguments name, and returns the exit status.
pub fn main() -> ExitCode {
    let args = Args::parse();
    let runs_bot = args.command.is_none();
    // Other commands' output may be read by a program, so it does not follow the system's language.
    let usual_language = if runs_bot { first_run::system_language() } else { Language::English };
    let locale = Locale::plain(args.lang.unwrap_or(usual_language));
    let (status, why) = match run(args.command, &locale) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported | Failure::BrokenPipe) => return ExitCode::FAILURE,
        Err(Failure::Refused(problem)) => (2, problem.words(&locale)),
        Err(Failure::Unusable(why)) => (2, why),
        Err(Failure::Other(why)) => (1, why),
    };
    print_to_stderr(format_args!("error: {why}"));
    // After a double click, the window would close with the program, and take the error with it.
    if cfg!(windows) && runs_bot && first_run::is_attended() {
        print_to_stderr(t!(locale, "press-enter"));
        // If no line can be read, there is no one to wait for.
        let _ = io::stdin().read_line(&mut String::new());
    }
    ExitCode::from(status)
}

fn run(command: Option<Command>, locale: &Locale) -> Result<(), Failure> {
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout());
    match command {
        None => bot::run(locale),
        Some(Command::Play { play, drill: false }) => play::run(&play, locale, out),
        Some(Command::Play { play, drill: true }) => play::drill(&play, locale, out),
        Some(Command::Simulate(args)) => simulate::run(&args, locale, out),
        Some(Command::Check(args)) => check::run(&args, locale, out),
        Some(Command::Odds(args)) => odds::run(&args, locale, out),
        Some(Command::Verify(args)) => records::verify(&args, out),
        Some(Command::Export { file }) => records::export(file.as_deref(), out),
        Some(Command::Import { file, new_secrets }) => records::import(file.as_deref(), new_secrets),
        Some(Command::Audit) => records::audit(out),
        Some(Command::Forget(args)) => forget::run(&args, out),
    }?;
    Ok(out.flush()?)
}

/// Prints a line to standard error. Unlike `eprintln!`, it does not panic if standard error is closed.
fn print_to_stderr(text: impl std::fmt::Display) {
    // There is nowhere left to report that failure.
    let _ = writeln!(io::stderr(), "{text}");
}
