//! The files that the command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::{Failure, print_to_stderr};
use crate::analysis::{Odds, Strategy};
use crate::input::ChartFile;
use crate::rules::Rules;
use crate::view::{self, Locale, Problem};

/// The path, unless it is `-`, which stands for standard input or output.
pub(super) fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> Failure {
    Failure::Unusable(format!("cannot read {}: {error}", path.display()))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Unusable(format!("cannot write {}: {error}", path.display()))
}

/// Reads a file of at most `limit` bytes. Without a path, or with `-`, it reads standard input.
pub(super) fn read_at_most(path: Option<&Path>, limit: usize) -> Result<Vec<u8>, Failure> {
    // One byte more than the limit shows that the file is over it.
    let most = limit as u64 + 1;
    let mut bytes = Vec::new();
    match named(path) {
        Some(path) => read_file(path, most, &mut bytes).map_err(|error| cannot_read(path, &error))?,
        None => io::stdin().take(most).read_to_end(&mut bytes)?,
    };
    if bytes.len() > limit {
        return Err(Problem::TooLarge { mebibytes: limit >> 20 }.into());
    }
    Ok(bytes)
}

fn read_file(path: &Path, most: u64, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let file = File::open(path)?;
    bytes.reserve(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(bytes)
}

/// Reads `--strategy`: a name, thresholds, or a chart file's path.
pub(super) fn read_strategy(text: &str, rules: &Rules, locale: &Locale) -> Result<Strategy, Failure> {
    let path = Path::new(text);
    let looks_like_a_file = path.exists() || (path.extension().is_some() && !text.contains(':'));
    match text.parse() {
        Err(_) if looks_like_a_file => {
            let file = ChartFile::read(&read_at_most(Some(path), ChartFile::MAX_BYTES)?, rules)?;
            let differences = Odds::of(rules).differences(&file.chart);
            view::charts::notes(locale, &file, &differences).iter().for_each(print_to_stderr);
            Ok(Strategy::Chart(file.chart))
        }
        parsed => Ok(parsed?),
    }
}

/// Writes a file, in place of any that is there.
pub(super) fn save(bytes: &[u8], path: &Path) -> Result<(), Failure> {
    std::fs::write(path, bytes).map_err(|error| cannot_write(path, &error))
}

/// A new file that only its owner can read. It takes its place once it is whole, and is removed if it is dropped before.
pub(super) struct Draft {
    pub file: NamedTempFile,
    pub path: PathBuf,
}

impl Draft {
    /// A symbolic link is followed, so that it stays a link.
    pub fn of(path: &Path) -> Result<Self, Failure> {
        let path = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        if path.exists() && !path.is_file() {
            return Err(cannot_write(&path, &io::Error::other("it is not an ordinary file")));
        }
        // A process that is killed leaves the draft behind, so its name says what it is.
        let start = format!("{}.", path.file_name().unwrap_or_default().display());
        let file = Builder::new().prefix(&start).suffix(".partial").tempfile_in(path.parent().unwrap_or(&path));
        let file = file.map_err(|error| cannot_write(&path, &error))?;
        Ok(Self { file, path })
    }

    pub fn put_in_place(self) -> Result<(), Failure> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.path).map(drop).map_err(|failed| cannot_write(&self.path, &failed.error))
    }
}
