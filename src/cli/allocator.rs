//! Making the GNU C library give large blocks of memory back.
//!
//! Once it has freed a large block, it keeps every later one for reuse, apart for each thread. With uploads of 10 MB,
//! that doubles the bot's peak. Fixed thresholds stop that, but safe code can set them only before a program starts.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// In bytes: the size from which a block is mapped by itself, and the most free memory that a heap keeps.
const THRESHOLDS: [(&str, &str); 2] = [("MALLOC_MMAP_THRESHOLD_", "262144"), ("MALLOC_TRIM_THRESHOLD_", "1048576")];

/// Starts this program again in the same process, with the thresholds. It returns if they are set, or if that fails.
pub(super) fn restart_with_thresholds() {
    let are_set = THRESHOLDS.iter().any(|(name, _)| std::env::var_os(name).is_some());
    if !are_set && let Some(program) = std::env::current_exe().ok().filter(|program| starts_by_itself(program)) {
        // The bot works without them too.
        let _ = Command::new(program).args(std::env::args_os().skip(1)).envs(THRESHOLDS).exec();
    }
}

/// It does not if this process was started through an emulator, or through the system's loader.
fn starts_by_itself(program: &Path) -> bool {
    let version = Command::new(program).arg("--version").output();
    version.is_ok_and(|version| version.stdout.starts_with(env!("CARGO_PKG_NAME").as_bytes()))
}
