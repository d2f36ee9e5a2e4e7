//! Reads a recording, and as much of a damaged one as can be read.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use base::Diagnostic;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{FORMAT, Table, connect, format_of};

pub struct Reader {
    connection: Connection,
    pub meta: BTreeMap<String, String>,
    /// The tables in which something could not be read, or "file".
    damaged: RefCell<BTreeSet<&'static str>>,
}

fn with_meta(path: &Path, flags: OpenFlags) -> rusqlite::Result<(Connection, BTreeMap<String, String>)> {
    let connection = connect(path, flags)?;
    connection.execute_batch("PRAGMA query_only = ON")?;
    let meta = connection
        .prepare("SELECT key, value FROM meta")?
        .query_map((), |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    Ok((connection, meta))
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let refuse =
            |cause: &dyn std::fmt::Display| Diagnostic::error(format!("cannot open {}: {cause}", path.display()));
        let format = format_of(path).map_err(|cause| refuse(&cause))?;
        let format = format.ok_or_else(|| match std::fs::metadata(path) {
            Ok(own) if own.is_file() && own.len() == 0 => {
                refuse(&"it is empty").help("its run wrote nothing before it ended")
            }
            _ => refuse(&"it is not a recording").help("\"callboard run --record\" makes one"),
        })?;
        // If its writer was killed in a commit, that has to be undone, which is a write.
        let opened = with_meta(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .or_else(|_| with_meta(path, OpenFlags::SQLITE_OPEN_READ_WRITE));
        let stated = opened.as_ref().ok().and_then(|own| own.1.get("format")?.parse().ok());
        let format = format.max(stated.unwrap_or_default());
        if format > FORMAT {
            let release = opened.ok().and_then(|own| own.1.get("release").map(|release| format!("release {release}")));
            let cause = format!(
                "{} wrote it in format {format}, and this release reads up to format {FORMAT}",
                release.as_deref().unwrap_or("a later release")
            );
            return Err(refuse(&cause).help("use a newer Callboard"));
        }
        let (connection, meta) = opened.map_err(|cause| match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => refuse(&"another program has it locked"),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => refuse(&cause),
            _ => refuse(&"it is damaged, and nothing of it can be read"),
        })?;
        let reader = Self { connection, meta, damaged: RefCell::default() };
        if !reader.is_sound(path) {
            reader.note_damage("file");
        }
        Ok(reader)
    }

    /// A vast one is found out only where it is read.
    fn is_sound(&self, path: &Path) -> bool {
        const MOST_CHECKED_BYTES: u64 = 256 << 20;
        let check = || self.connection.query_row("PRAGMA quick_check(1)", (), |row| row.get::<_, String>(0));
        std::fs::metadata(path).is_ok_and(|own| own.len() > MOST_CHECKED_BYTES)
            || check().is_ok_and(|verdict| verdict == "ok")
    }

    pub fn note_damage(&self, part: &'static str) {
        self.damaged.borrow_mut().insert(part);
    }

    pub fn damaged(&self) -> Vec<&'static str> {
        self.damaged.borrow().iter().copied().collect()
    }

    /// Shows `visit` each row that meets an SQL condition, with its id, in order. It steps over what is damaged.
    pub fn scan<T: Table, E>(&self, condition: &str, mut visit: impl FnMut(i64, T) -> Result<(), E>) -> Result<(), E> {
        const LONGEST_STRIDE: i64 = 1 << 32;
        let sql =
            format!("SELECT id, {} FROM {} WHERE id > ? AND {condition} ORDER BY id", T::COLUMNS.join(", "), T::NAME);
        let Ok(mut statement) = self.connection.prepare(&sql).inspect_err(|_| self.note_damage(T::NAME)) else {
            return Ok(());
        };
        let (mut last, mut stride) = (0_i64, 1);
        while stride < LONGEST_STRIDE {
            let Ok(mut rows) = statement.query([last]) else { break };
            loop {
                match rows.next().and_then(|row| row.map(|row| Ok((row.get::<_, i64>(0)?, T::read(row)))).transpose()) {
                    Ok(None) => return Ok(()),
                    Ok(Some((id, row))) if id > last => {
                        (last, stride) = (id, 1);
                        row.inspect_err(|_| self.note_damage(T::NAME)).map_or(Ok(()), |row| visit(id, row))?;
                    }
                    _ => break,
                }
            }
            self.note_damage(T::NAME);
            (last, stride) = (last.saturating_add(stride), stride + 1 + stride / 8);
        }
        Ok(())
    }

    pub fn rows<T: Table>(&self, condition: &str) -> Vec<(i64, T)> {
        let mut rows = Vec::new();
        let Ok(()) = self.scan::<T, std::convert::Infallible>(condition, |id, row| {
            rows.push((id, row));
            Ok(())
        });
        rows
    }

    /// The last row before an id that meets a condition, of those that can be read.
    pub fn last<T: Table>(&self, condition: &str, before: i64) -> Option<(i64, T)> {
        let sql = format!("SELECT max(id) FROM {} WHERE id < ? AND {condition}", T::NAME);
        let quickly = self.connection.query_row(&sql, [before], |row| row.get::<_, Option<i64>>(0));
        match quickly.map(|id| id.map(|id| self.rows(&format!("id = {id}")).pop())) {
            Ok(None) => None,
            Ok(Some(Some(row))) => Some(row),
            _ => {
                let mut last = None;
                let Ok(()) =
                    self.scan::<T, std::convert::Infallible>(&format!("id < {before} AND {condition}"), |id, row| {
                        last = Some((id, row));
                        Ok(())
                    });
                last
            }
        }
    }
}
