//! Writes a recording. All that has been committed survives the end of the process or a power cut, and is in the one file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::Diagnostic;
use rusqlite::Connection;

use super::{APPLICATION_ID, DEFINITIONS, FINISHED, FORMAT, Reader, Table, is_busy, plain, replacing};

/// The top page of a table then lists all of its first 25 MB, so a file that is cut short loses only its end.
const PAGE_BYTES: u32 = 16_384;

pub struct Writer {
    connection: Connection,
    path: PathBuf,
    /// By table.
    inserts: BTreeMap<&'static str, String>,
    is_finished: bool,
}

fn refusal(path: &Path, cause: &dyn std::fmt::Display) -> Diagnostic {
    let error = Diagnostic::error(format!("cannot write the recording {}: {cause}", path.display()));
    let kept = replacing::earlier(path).map(|own| format!("the earlier one is kept as {}", own.display()));
    kept.into_iter().fold(error, Diagnostic::help)
}

impl Writer {
    /// Replaces an earlier recording, and no other file that has anything in it.
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        let _turn = replacing::take_turn(path);
        replacing::make_way(path).map_err(|cause| match cause.kind() {
            std::io::ErrorKind::Other => refusal(path, &cause).help("give it another name"),
            _ => refusal(path, &cause),
        })?;
        // This gives a better cause than SQLite does.
        std::fs::File::create_new(path).map_err(|cause| refusal(path, &cause))?;
        let open = || {
            let connection = Connection::open(plain(path))?;
            connection.busy_timeout(Duration::from_millis(200))?;
            connection.execute_batch(&format!(
                "PRAGMA page_size = {PAGE_BYTES}; PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF; BEGIN IMMEDIATE;
                 PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; {}",
                DEFINITIONS.join(";")
            ))?;
            Ok(Self { connection, path: path.to_owned(), inserts: BTreeMap::new(), is_finished: false })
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
        self.is_finished |= key == FINISHED;
        let statement = self.connection.prepare_cached("INSERT OR REPLACE INTO meta VALUES (?, ?)");
        statement.and_then(|mut own| own.execute((key, value))).map(drop).map_err(|cause| refusal(&self.path, &cause))
    }

    /// Returns false, and keeps all for the next time, if someone who is reading the file is in the way.
    pub fn commit(&mut self) -> Result<bool, Diagnostic> {
        // Its lock is how another writer knows of this one.
        let begin =
            |()| self.connection.execute_batch("BEGIN IMMEDIATE").or_else(|_| self.connection.execute_batch("BEGIN"));
        match self.connection.execute_batch("COMMIT") {
            Err(cause) if is_busy(&cause) => Ok(false),
            done => done.and_then(begin).map(|()| true).map_err(|cause| refusal(&self.path, &cause)),
        }
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        const TRIES: u32 = 300;
        for _ in 0..TRIES {
            if self.commit()? {
                replacing::earlier(&self.path).filter(|_| self.is_finished).map(std::fs::remove_file);
                return Ok(());
            }
        }
        Err(refusal(&self.path, &"another program has kept it locked for a minute"))
    }
}
