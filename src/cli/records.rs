//! `verify`, `export`, `import` and `audit`.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use jiff::Timestamp;

use super::args::Verify;
use super::environment::{self, Environment};
use super::files::{Draft, cannot_read, named};
use super::{Failure, print_to_stderr};
use crate::casino::{self, backup};
use crate::rules::{Card, Rules, Secret, Shoe};

/// Prints the commitment and the cards that follow from a secret and a seed.
pub(super) fn verify(args: &Verify, out: &mut impl Write) -> Result<(), Failure> {
    let rules = Rules::from_stored(&args.rules.text)?;
    let secret = Secret::from_hex(args.secret.trim())
        .ok_or(Failure::Unusable("--secret must be 64 hexadecimal digits".into()))?;
    let mut shoe = Shoe::new(&secret, &args.seed, &rules);
    let cards: Vec<Card> = (0..rules.shoe_size() * usize::from(args.shoes)).map(|_| shoe.draw()).collect();
    let list = |name: fn(&Card) -> String| cards.iter().map(name).collect::<Vec<_>>().join(" ");
    writeln!(out, "commitment: {}", secret.commitment())?;
    writeln!(out, "cards: {}", list(Card::to_string))?;
    Ok(writeln!(out, "ranks: {}", list(|card| card.rank.number().to_string()))?)
}

/// Writes every record. Damaged rows are named, and make it fail once the rest is written.
pub(super) fn export(file: Option<&Path>, out: &mut impl Write) -> Result<(), Failure> {
    let database = Environment::load()?.database()?;
    let Some(file) = named(file) else {
        return report_damage(&backup::export(&database, out, Shoe::new)?, "the export");
    };
    let mut draft = Draft::of(file)?;
    let is_settings = draft.path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(environment::FILE));
    if is_settings || database.is_kept_in(&draft.path) {
        return Err(Failure::Unusable(format!(
            "{} is one of the bot's own files; choose another name",
            file.display()
        )));
    }
    let damaged = backup::export(&database, BufWriter::new(&mut draft.file), Shoe::new)?;
    // An earlier export may still have the rows that this one lacks.
    if !damaged.is_empty() {
        draft.path.add_extension("incomplete");
    }
    let written = draft.path.display().to_string();
    draft.put_in_place()?;
    report_damage(&damaged, &written)
}

fn report_damage(damaged: &[String], export: &str) -> Result<(), Failure> {
    if damaged.is_empty() {
        return Ok(());
    }
    damaged.iter().for_each(|row| print_to_stderr(format_args!("damaged: {row}")));
    Err(Failure::Other(format!("{export} holds everything but the damaged rows ({})", damaged.len())))
}

/// Reads an export from a file, or else from standard input.
pub(super) fn import(file: Option<&Path>, new_secrets: bool) -> Result<(), Failure> {
    let database = Environment::load()?.database()?;
    let bytes: Box<dyn Read> = match named(file) {
        Some(path) => Box::new(File::open(path).map_err(|error| cannot_read(path, &error))?),
        None => Box::new(std::io::stdin()),
    };
    let input = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes));
    let (imported, renewal) = backup::import(&database, input, new_secrets, Timestamp::now())?;
    print_to_stderr(format_args!("imported {} rows into {database}", imported.rows));
    for row in &imported.damaged {
        print_to_stderr(format_args!("missing, as it was damaged when the export was made: {row}"));
    }
    if new_secrets {
        print_to_stderr(renewal);
    }
    Ok(())
}

/// Prints each finding, and fails if there is one.
pub(super) fn audit(out: &mut impl Write) -> Result<(), Failure> {
    let audit = Environment::load()?.database()?.inspect(|db| casino::audit(db, Shoe::new))?;
    if audit.findings.is_empty() {
        return Ok(writeln!(
            out,
            "ok: every wallet equals its ledger, and all {} hands follow from their cards and moves",
            audit.hands
        )?);
    }
    audit.findings.iter().try_for_each(|finding| writeln!(out, "{finding}"))?;
    out.flush()?;
    Err(Failure::Other(format!("the audit failed (findings: {})", audit.findings.len())))
}
