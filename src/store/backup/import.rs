//! Reading an export into an empty database.

use std::fmt::Display;
use std::io::{BufRead, Read};

use super::export::ExportLine;
use crate::store::formats::format_two::Leftovers;
use crate::store::formats::migration::refuse_newer;
use crate::store::records::seasons::Standing;
use crate::store::sql::record::Record;
use crate::store::{
    Database, Db, Entry, Erased, Fault, LogEntry, Mistake, NewBalance, Result, RoundRecord, SeatRecord, Settings,
    TableRecord, Wallet,
};

/// No valid line is nearly this long. It bounds the memory that a wrong file can take.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// How many lines are read before their rows are stored.
const LINES_IN_MEMORY: usize = 1024;

/// The result of an import.
#[derive(Default)]
pub struct Imported {
    pub rows: usize,
    /// The rows that were damaged when the export was made, and so are not in it.
    pub damaged: Vec<String>,
}

/// An import that is under way, with the rows that are read and not yet stored.
#[derive(Default)]
struct Import {
    imported: Imported,
    format: Option<usize>,
    ended: bool,
    settings: Vec<Settings>,
    wallets: Vec<Wallet>,
    rounds: Vec<RoundRecord>,
    seats: Vec<SeatRecord>,
    tables: Vec<TableRecord>,
    entries: Vec<Entry>,
    standings: Vec<Standing>,
    log: Vec<LogEntry>,
    new_balances: Vec<NewBalance>,
    mistakes: Vec<Mistake>,
    erased: Vec<Erased>,
    leftovers: Leftovers,
}

impl Database {
    /// Fails if the database has records, so that an import cannot go into it.
    pub fn require_empty(&self) -> Result<()> {
        if self.format()? == 0 {
            return Ok(());
        }
        self.read_consistently(|db| db.require_empty())
    }
}

impl Db<'_> {
    fn require_empty(&mut self) -> Result<()> {
        if self.is_empty()? {
            return Ok(());
        }
        Err(Fault::Unusable("import needs an empty database, and this one has records".into()))
    }

    /// Reads an export of any format. The caller's transaction makes it all or nothing.
    pub fn import(&mut self, mut input: impl BufRead) -> Result<Imported> {
        self.require_empty()?;
        let mut import = Import::default();
        let mut text = Vec::new();
        for number in 1.. {
            text.clear();
            if (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut text)? == 0 {
                break;
            }
            if text.trim_ascii().is_empty() {
                continue;
            }
            let refuse = |why: &dyn Display| Fault::Unusable(format!("line {number}: {why}; nothing was imported"));
            let line = serde_json::from_slice(&text).map_err(|error| refuse(&error))?;
            if import.format == Some(2)
                && matches!(line, ExportLine::Settings(_) | ExportLine::Wallet(_) | ExportLine::Erasure {})
            {
                import.leftovers.add(serde_json::from_slice(&text).map_err(|error| refuse(&error))?);
            }
            import.add(self, line).map_err(|fault| refuse(&fault))?;
            if import.ended || import.imported.rows % LINES_IN_MEMORY == 0 {
                import.store(self).map_err(|fault| refuse(&format!("at or before it, {fault}")))?;
            }
        }
        if !import.ended {
            return Err(Fault::Unusable("the export has no end row, so it is cut off; nothing was imported".into()));
        }
        self.0.script(self.0.dialect().resume_entry_ids)?;
        self.upgrade_rows(import.format.unwrap_or_default(), import.leftovers)?;
        self.resume_round_ids()?;
        Ok(import.imported)
    }

    /// Takes the records out of the list, and stores them.
    fn take_all<R: Record>(&mut self, records: &mut Vec<R>) -> Result<()> {
        self.insert_all(&std::mem::take(records))
    }
}

impl Import {
    fn add(&mut self, db: &mut Db<'_>, line: ExportLine) -> Result<()> {
        if self.ended {
            return Err(Fault::Unusable("a row follows the end row".into()));
        }
        match line {
            ExportLine::Format { version, salt } => {
                refuse_newer(version)?;
                db.set_salt(salt)?;
                self.format = Some(version);
            }
            _ if self.format.is_none() => return Err(Fault::Unusable("an export begins with its format row".into())),
            ExportLine::Settings(settings) => self.settings.push(settings),
            ExportLine::Wallet(wallet) => self.wallets.push(wallet),
            ExportLine::Hand(mut round) | ExportLine::Lobby(mut round) => {
                round.fill_keys();
                self.rounds.push(round.round);
                self.seats.extend(round.seats);
                self.tables.extend(round.table);
            }
            ExportLine::Ledger(entry) => self.entries.push(entry),
            ExportLine::Standing(standing) => self.standings.push(standing),
            ExportLine::Log(entry) => self.log.push(entry),
            ExportLine::NewBalance(row) => self.new_balances.push(row),
            ExportLine::Mistake(mistake) => self.mistakes.push(mistake),
            ExportLine::Erased(erased) => self.erased.push(erased),
            ExportLine::Erasure {} => {}
            ExportLine::Damaged { row } => self.imported.damaged.push(row),
            ExportLine::End { rows } if rows == self.imported.rows => self.ended = true,
            ExportLine::End { rows } => {
                return Err(Fault::Unusable(format!("the export had {rows} rows, and {} came", self.imported.rows)));
            }
        }
        self.imported.rows += 1;
        Ok(())
    }

    fn store(&mut self, db: &mut Db<'_>) -> Result<()> {
        db.take_all(&mut self.settings)?;
        db.take_all(&mut self.wallets)?;
        db.take_all(&mut self.rounds)?;
        db.take_all(&mut self.seats)?;
        db.take_all(&mut self.tables)?;
        db.take_all(&mut self.entries)?;
        db.take_all(&mut self.standings)?;
        db.take_all(&mut self.log)?;
        db.take_all(&mut self.new_balances)?;
        db.take_all(&mut self.mistakes)?;
        db.take_all(&mut self.erased)
    }
}
