//! Makes way for a new recording. The one that had its name is kept until the new one is finished.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use rusqlite::{Connection, OpenFlags};

use super::{FINISHED, connect, format_of, is_busy};

const EARLIER: &str = "earlier";

fn is_recording(path: &Path) -> bool {
    format_of(path).is_ok_and(|own| own.is_some())
}

/// Where the one that `path` is taking the place of is kept, if there is one.
pub(super) fn earlier(path: &Path) -> Option<PathBuf> {
    Some(path.with_added_extension(EARLIER)).filter(|own| is_recording(own))
}

/// While it is held, no other writer begins in the folder of `path`. Windows needs none, as it moves no open file.
pub(super) fn take_turn(path: &Path) -> Option<fs::File> {
    let folder = fs::File::open(std::path::absolute(path).ok()?.parent()?).ok()?;
    let is_taken = || matches!(folder.try_lock(), Err(fs::TryLockError::WouldBlock));
    // Whoever else locks folders may keep it for good.
    (0..1000).take_while(|_| is_taken()).for_each(|_| thread::sleep(Duration::from_millis(5)));
    Some(folder)
}

/// A writer holds its lock but for an instant after each commit.
fn is_being_written(connection: &Connection) -> bool {
    let is_locked = || connection.execute_batch("BEGIN IMMEDIATE; ROLLBACK").is_err_and(|own| is_busy(&own));
    connection.busy_timeout(Duration::ZERO).is_ok()
        && (0..3).any(|round| {
            thread::sleep(Duration::from_millis(round));
            is_locked()
        })
}

/// Leaves nothing at `path`.
pub(super) fn make_way(path: &Path) -> io::Result<()> {
    let Ok(existing) = fs::metadata(path) else { return Ok(()) };
    if !existing.is_file() || (existing.len() > 0 && format_of(path)?.is_none()) {
        return Err(io::Error::other("something else has that name"));
    }
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE).ok();
    if connection.as_ref().is_some_and(is_being_written) {
        return Err(io::Error::other("another run is being recorded in it"));
    }
    let is_finished =
        connection.is_some_and(|own| own.query_row("SELECT 1 FROM meta WHERE key = ?", [FINISHED], |_| Ok(())).is_ok());
    let aside = path.with_added_extension(EARLIER);
    // Either way, whoever is reading the old one keeps it.
    match earlier(path) {
        None if fs::metadata(path)?.len() > 0 && aside.symlink_metadata().is_ok() => {
            Err(io::Error::other(format!("{} is in the way of keeping the earlier one", aside.display())))
        }
        Some(_) if !is_finished => fs::remove_file(path),
        _ if fs::metadata(path)?.len() == 0 => fs::remove_file(path),
        _ => fs::rename(path, aside),
    }
}
