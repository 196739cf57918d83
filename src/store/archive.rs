//! Every record as JSON Lines, and back.

use std::io::{BufRead, Write};

use serde::{Deserialize, Serialize};

use super::database::{VERSION, refuse_newer};
use super::sql::{BATCH, args};
use super::{
    Entry, Erased, Fault, HandRecord, Result, RoundRecord, SeatRecord, Settings, Stage, TableRecord, Tx, Wallet,
};

/// No row comes near this. It bounds the memory that a wrong file can take.
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Row {
    Format {
        version: usize,
        salt: String,
    },
    Settings(Settings),
    Wallet(Wallet),
    Hand(HandRecord),
    Lobby(HandRecord),
    Ledger(Entry),
    Erased(Erased),
    /// Shows that the file was not cut off.
    End {
        rows: usize,
    },
}

/// Rows that were read and are yet to be stored.
#[derive(Default)]
struct Waiting {
    settings: Vec<Settings>,
    wallets: Vec<Wallet>,
    rounds: Vec<RoundRecord>,
    seats: Vec<SeatRecord>,
    tables: Vec<TableRecord>,
    entries: Vec<Entry>,
    erased: Vec<Erased>,
}

impl Waiting {
    fn store(&mut self, tx: &mut Tx<'_>) -> Result<()> {
        tx.insert_all(&mut self.settings)?;
        tx.insert_all(&mut self.wallets)?;
        tx.insert_all(&mut self.rounds)?;
        tx.insert_all(&mut self.seats)?;
        tx.insert_all(&mut self.tables)?;
        tx.insert_all(&mut self.entries)?;
        tx.insert_all(&mut self.erased)
    }
}

impl Tx<'_> {
    pub fn export(&mut self, mut out: impl Write) -> Result<()> {
        let rows = std::cell::Cell::new(0);
        let mut write = |row: Row| {
            rows.set(rows.get() + 1);
            serde_json::to_writer(&mut out, &row).map_err(std::io::Error::from)?;
            Ok(out.write_all(b"\n")?)
        };
        write(Row::Format { version: VERSION, salt: self.salt()? })?;
        self.each("ORDER BY guild", &[], |settings| write(Row::Settings(settings)))?;
        self.each("ORDER BY player, guild", &[], |wallet| write(Row::Wallet(wallet)))?;
        self.hands(None, |hand| {
            write(if hand.round.stage == Stage::Lobby { Row::Lobby(hand) } else { Row::Hand(hand) })
        })?;
        self.each("ORDER BY id", &[], |entry| write(Row::Ledger(entry)))?;
        self.each("ORDER BY at, hash", &[], |erased| write(Row::Erased(erased)))?;
        write(Row::End { rows: rows.get() })?;
        Ok(out.flush()?)
    }

    /// Into an empty database. Returns the number of rows.
    pub fn import(&mut self, mut input: impl BufRead) -> Result<usize> {
        for table in ["settings", "wallets", "rounds", "ledger", "erased"] {
            if self.value(&format!("SELECT COUNT(*) FROM (SELECT 1 FROM {table} LIMIT 1) AS found"), &[])? == Some(true)
            {
                return Err(Fault::Unusable("import needs an empty database, and this one has records".into()));
            }
        }
        let (mut line, mut rows, mut ended) = (Vec::new(), 0, false);
        let mut waiting = Waiting::default();
        for number in 1.. {
            line.clear();
            if std::io::Read::take(&mut input, LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            if line.trim_ascii().is_empty() {
                continue;
            }
            let refuse =
                |why: &dyn std::fmt::Display| Fault::Unusable(format!("line {number}: {why}; nothing was imported"));
            match serde_json::from_slice(&line).map_err(|error| refuse(&error))? {
                _ if ended => return Err(refuse(&"a row follows the end row")),
                Row::Format { version, salt } => {
                    refuse_newer(version)?;
                    self.run("UPDATE meta SET salt = ?1", &args![salt])?;
                }
                _ if rows == 0 => return Err(refuse(&"an export begins with its format row")),
                Row::Settings(settings) => waiting.settings.push(settings),
                Row::Wallet(wallet) => waiting.wallets.push(wallet),
                Row::Hand(mut hand) | Row::Lobby(mut hand) => {
                    hand.link();
                    waiting.rounds.push(hand.round);
                    waiting.seats.extend(hand.seats);
                    waiting.tables.extend(hand.table);
                }
                Row::Ledger(entry) => waiting.entries.push(entry),
                Row::Erased(erased) => waiting.erased.push(erased),
                Row::End { rows: written } if written == rows => ended = true,
                Row::End { rows: written } => {
                    return Err(refuse(&format!("the export had {written} rows, and {rows} came")));
                }
            }
            if ended || (rows + 1) % (32 * BATCH) == 0 {
                waiting.store(self).map_err(|fault| refuse(&format!("at or before it, {fault}")))?;
            }
            rows += 1;
        }
        if !ended {
            return Err(Fault::Unusable("the export has no end row, so it is cut off; nothing was imported".into()));
        }
        ["rounds", "ledger"].into_iter().try_for_each(|table| self.0.resume_ids(table))?;
        Ok(rows)
    }
}
