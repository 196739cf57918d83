//! `verify`, `export`, `import` and `audit`.

use std::io::{BufReader, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use jiff::Timestamp;

use super::args::Verify;
use super::environment::Environment;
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

/// Prints every record. Damaged rows are named, and make it fail once the rest is written.
pub(super) fn export(out: &mut impl Write) -> Result<(), Failure> {
    let damaged = backup::export(&Environment::load()?.database()?, out, Shoe::new)?;
    if damaged.is_empty() {
        return Ok(());
    }
    damaged.iter().for_each(|row| print_to_stderr(format_args!("damaged: {row}")));
    Err(Failure::Other(format!("the export holds everything but the damaged rows ({})", damaged.len())))
}

/// Reads an export from standard input.
pub(super) fn import(new_secrets: bool) -> Result<(), Failure> {
    let database = Environment::load()?.database()?;
    let input = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(std::io::stdin()));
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
