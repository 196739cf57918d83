//! `verify`, `export`, `import` and `audit`.

use std::io::{BufReader, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::args::Verify;
use super::environment::Environment;
use super::{Failure, remark};
use crate::casino;
use crate::rules::{Card, Rules, Secret, Shoe};
use crate::store::Scope;

pub(super) fn verify(args: &Verify, out: &mut impl Write) -> Result<(), Failure> {
    let rules: Rules = args.table.rules.parse()?;
    let secret = Secret::from_hex(args.secret.trim())
        .ok_or(Failure::Unusable("--secret must be 64 hexadecimal digits".into()))?;
    let mut shoe = Shoe::new(&secret, &args.seed, &rules);
    let cards: Vec<Card> = (0..rules.shoe_size()).map(|_| shoe.draw()).collect();
    let list = |name: fn(&Card) -> String| cards.iter().map(name).collect::<Vec<_>>().join(" ");
    writeln!(out, "commitment: {}", secret.commitment())?;
    writeln!(out, "cards: {}", list(Card::to_string))?;
    Ok(writeln!(out, "ranks: {}", list(|card| card.rank.number().to_string()))?)
}

pub(super) fn export(out: &mut impl Write) -> Result<(), Failure> {
    Ok(Environment::load()?.database()?.inspect(|tx| tx.export(out))?)
}

pub(super) fn import(new_secrets: bool) -> Result<(), Failure> {
    let database = Environment::load()?.database()?;
    database.prepare()?;
    let rows = database.transact(Scope::Offline, |tx| {
        let rows =
            tx.import(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(std::io::stdin())))?;
        if new_secrets { tx.renew_secrets().map(|()| rows) } else { Ok(rows) }
    })?;
    remark(format_args!("imported {rows} rows into {database}"));
    Ok(())
}

pub(super) fn audit(out: &mut impl Write) -> Result<(), Failure> {
    let audit = Environment::load()?.database()?.inspect(casino::audit)?;
    if audit.findings.is_empty() {
        return Ok(writeln!(
            out,
            "ok: every wallet equals its ledger, and all {} hands follow from their cards and moves",
            audit.hands
        )?);
    }
    audit.findings.iter().try_for_each(|finding| writeln!(out, "{finding}"))?;
    out.flush()?;
    Err(Failure::Other(format!("the audit failed, with {} findings", audit.findings.len())))
}
