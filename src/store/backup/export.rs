//! The export: every record as one line of JSON.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

use crate::store::formats::migration::FORMAT;
use crate::store::records::seasons::Standing;
use crate::store::{
    Db, Entry, Erased, Fault, LogEntry, Mistake, NewBalance, Result, Settings, Stage, StoredRound, Wallet,
};

/// One line of an export.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[expect(clippy::large_enum_variant, reason = "one line exists at a time")]
pub(in crate::store) enum ExportLine {
    Format {
        version: usize,
        salt: String,
    },
    Settings(Settings),
    Wallet(Wallet),
    Hand(StoredRound),
    Lobby(StoredRound),
    Ledger(Entry),
    Standing(Standing),
    Log(LogEntry),
    #[serde(rename = "new_balance")]
    NewBalance(NewBalance),
    Mistake(Mistake),
    Erased(Erased),
    /// An erasure that was under way. Only format 2 has these.
    Erasure {},
    /// Stands in place of a row that could not be read, and names it.
    Damaged {
        row: String,
    },
    /// Shows that the file was not cut off.
    End {
        rows: usize,
    },
}

/// The caller's check of a round. Some damage shows only in a replay, which the store cannot do.
pub type RoundCheck<'a> = &'a dyn Fn(&StoredRound) -> Result<()>;

/// Escapes all that is not ASCII, so that no shell's or editor's choice of encoding can damage an export.
struct Ascii;

impl Formatter for Ascii {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.is_ascii() {
            return out.write_all(text.as_bytes());
        }
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => out.write_all(&[byte]),
            _ => write!(out, "\\u{unit:04x}"),
        })
    }
}

struct Writer<W> {
    out: W,
    lines: usize,
    damaged: Vec<String>,
}

impl<W: Write> Writer<W> {
    fn write(&mut self, line: Result<ExportLine>) -> Result<()> {
        let line = match line {
            Err(Fault::Damaged(row)) => {
                self.damaged.push(row.clone());
                ExportLine::Damaged { row }
            }
            line => line?,
        };
        self.lines += 1;
        line.serialize(&mut Serializer::with_formatter(&mut self.out, Ascii)).map_err(io::Error::from)?;
        Ok(self.out.write_all(b"\n")?)
    }
}

impl Db<'_> {
    /// Writes every record that can be read, and returns the names of those that cannot.
    pub fn export(&mut self, out: impl Write, check: RoundCheck<'_>) -> Result<Vec<String>> {
        let mut writer = Writer { out, lines: 0, damaged: Vec::new() };
        writer.write(Ok(ExportLine::Format { version: FORMAT, salt: self.salt()? }))?;

        self.each("ORDER BY guild", |settings| writer.write(settings.map(ExportLine::Settings)))?;
        self.each("ORDER BY player, guild", |wallet| writer.write(wallet.map(ExportLine::Wallet)))?;
        self.each_round(|round| writer.write(round_line(round, check)))?;
        self.each("ORDER BY id", |entry| writer.write(entry.map(ExportLine::Ledger)))?;
        self.each("ORDER BY player, guild, season", |standing| writer.write(standing.map(ExportLine::Standing)))?;
        self.each("ORDER BY id", |entry| writer.write(entry.map(ExportLine::Log)))?;
        self.each("ORDER BY file, player", |row| writer.write(row.map(ExportLine::NewBalance)))?;
        self.each("ORDER BY player, guild, up, cost", |mistake| writer.write(mistake.map(ExportLine::Mistake)))?;
        self.each("ORDER BY at, hash", |erased| writer.write(erased.map(ExportLine::Erased)))?;

        writer.write(Ok(ExportLine::End { rows: writer.lines }))?;
        writer.out.flush()?;
        Ok(writer.damaged)
    }
}

fn round_line(round: Result<StoredRound>, check: RoundCheck<'_>) -> Result<ExportLine> {
    let round = round?;
    check(&round)?;
    Ok(if round.round.stage == Stage::Lobby { ExportLine::Lobby(round) } else { ExportLine::Hand(round) })
}
