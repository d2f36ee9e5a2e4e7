//! Writes a recording. All that has been committed survives the end of the process, and is in the one file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::Diagnostic;
use rusqlite::{Connection, ErrorCode};

use super::{APPLICATION_ID, DEFINITIONS, FORMAT, Reader, Table, format_of, plain};

/// The top page of a table then lists all of its first 25 MB, so a file that is cut short loses only its end.
const PAGE_BYTES: u32 = 16_384;

pub struct Writer {
    connection: Connection,
    path: PathBuf,
    /// By table.
    inserts: BTreeMap<&'static str, String>,
}

fn refusal(path: &Path, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot write the recording {}: {cause}", path.display()))
}

impl Writer {
    /// Replaces an earlier recording, and no other file that has anything in it.
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        let refuse = |cause: std::io::Error| refusal(path, &cause);
        if let Ok(existing) = std::fs::metadata(path) {
            if !existing.is_file() || (existing.len() > 0 && format_of(path).map_err(refuse)?.is_none()) {
                return Err(refusal(path, &"something else has that name").help("give it another, or remove that"));
            }
            // Whoever is reading the old one keeps it.
            std::fs::remove_file(path).map_err(refuse)?;
        }
        // This gives a better cause than SQLite does.
        std::fs::File::create_new(path).map_err(refuse)?;
        let open = || {
            let connection = Connection::open(plain(path))?;
            connection.busy_timeout(Duration::from_millis(200))?;
            connection.execute_batch(&format!(
                "PRAGMA page_size = {PAGE_BYTES}; PRAGMA synchronous = NORMAL; PRAGMA cache_spill = OFF; BEGIN;
                 PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {}",
                DEFINITIONS.join(";")
            ))?;
            Ok(Self { connection, path: path.to_owned(), inserts: BTreeMap::new() })
        };
        open().map_err(|cause: rusqlite::Error| refusal(path, &cause))
    }

    /// Returns its id.
    pub fn insert<T: Table>(&mut self, row: &T) -> Result<i64, Diagnostic> {
        let sql = self.inserts.entry(T::NAME).or_insert_with(|| {
            format!(
                "INSERT INTO {} ({}) VALUES ({})",
                T::NAME,
                T::COLUMNS.join(", "),
                vec!["?"; T::COLUMNS.len()].join(", ")
            )
        });
        let inserted = self.connection.prepare_cached(sql).and_then(|mut statement| row.insert(&mut statement));
        inserted.map_err(|cause| refusal(&self.path, &cause))
    }

    /// Copies the rows of one table up to a step, with their ids. `seen` is shown each.
    pub fn copy<T: Table>(
        &mut self,
        from: &Reader,
        last_step: u32,
        mut seen: impl FnMut(&T),
    ) -> Result<(), Diagnostic> {
        from.scan(&format!("step <= {last_step}"), |id, row: T| {
            seen(&row);
            let own = self.insert(&row)?;
            // It differs only after rows that were damaged.
            let renumber =
                || self.connection.execute(&format!("UPDATE {} SET id = ? WHERE id = ?", T::NAME), (id, own));
            (own != id).then(renumber).transpose().map(drop).map_err(|cause| refusal(&self.path, &cause))
        })
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Diagnostic> {
        let statement = self.connection.prepare_cached("INSERT OR REPLACE INTO meta VALUES (?, ?)");
        statement.and_then(|mut own| own.execute((key, value))).map(drop).map_err(|cause| refusal(&self.path, &cause))
    }

    /// Returns false, and keeps all for the next time, if someone who is reading the file is in the way.
    pub fn commit(&mut self) -> Result<bool, Diagnostic> {
        match self.connection.execute_batch("COMMIT; BEGIN") {
            Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => Ok(false),
            done => done.map(|()| true).map_err(|cause| refusal(&self.path, &cause)),
        }
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        const TRIES: u32 = 300;
        for _ in 0..TRIES {
            if self.commit()? {
                return Ok(());
            }
        }
        Err(refusal(&self.path, &"another program has kept it locked for a minute"))
    }
}
