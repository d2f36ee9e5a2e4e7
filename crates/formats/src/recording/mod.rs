//! A recording as a file: one SQLite database, which `docs/formats.md` describes.

mod packing;
mod reader;
mod replacing;
mod tables;
mod writer;

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

pub use self::packing::{pack, unpack};
pub use self::reader::Reader;
pub use self::tables::*;
pub use self::writer::Writer;

pub const FORMAT: u32 = 1;
/// "Call", where SQLite keeps what application a file is of.
const APPLICATION_ID: u32 = 0x4361_6c6c;
const MAGIC: &[u8] = b"SQLite format 3\0";
/// The key of `meta` that only a finished recording has.
pub const FINISHED: &str = "state_hash";

// Closing a file drops all of a process's locks on it, SQLite's too. So one that may be in use is opened by SQLite alone.

pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|own| other.canonicalize().is_ok_and(|other| other == own))
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(plain(path), flags)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    // With a writable schema, SQLite reads a file that is shorter than its header says.
    connection.execute_batch("PRAGMA writable_schema = ON; PRAGMA trusted_schema = OFF")?;
    // A view could be made to run for ever.
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    Ok(connection)
}

/// The format that a file says it is in, if it is a recording.
fn format_of(path: &Path) -> std::io::Result<Option<u32>> {
    if !std::fs::metadata(path)?.is_file() {
        return Ok(None);
    }
    let stated = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY).and_then(|own| {
        let number = |name| own.pragma_query_value(None, name, |row| row.get::<_, i32>(0).map(i32::cast_unsigned));
        Ok(Some(number("user_version")?).filter(|_| number("application_id").is_ok_and(|own| own == APPLICATION_ID)))
    });
    match stated {
        Err(cause) if is_busy(&cause) => Err(std::io::Error::other("another program has it locked")),
        stated => stated.or_else(|_| format_in_header(path)),
    }
}

fn is_busy(cause: &rusqlite::Error) -> bool {
    cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

/// Of one that SQLite refuses.
fn format_in_header(path: &Path) -> std::io::Result<Option<u32>> {
    let mut header = Vec::new();
    std::fs::File::open(path)?.take(100).read_to_end(&mut header)?;
    let number = |at: usize| Some(u32::from_be_bytes(header.get(at..at + 4)?.try_into().ok()?));
    Ok(number(60).filter(|_| header.starts_with(MAGIC) && number(68) == Some(APPLICATION_ID)))
}

/// SQLite reads a name that starts with `file:` as a URI, and some others as no file at all.
fn plain(path: &Path) -> std::path::PathBuf {
    Path::new(".").join(path)
}
