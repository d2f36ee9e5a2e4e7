//! The tables of a recording. Every row has an `id`, which rises, and the `step` at the end of which it was so.

use rusqlite::{Result, Statement};

pub trait Table: Sized {
    const NAME: &str;
    const COLUMNS: &[&str];
    const DEFINITION: &str;

    /// The first column is the id.
    fn read(row: &rusqlite::Row) -> Result<Self>;
    fn insert(&self, statement: &mut Statement) -> Result<i64>;
}

macro_rules! table {
    ($(#[$meta:meta])* $row:ident in $name:literal { $($(#[$own:meta])* $field:ident: $type:ty = $column:literal $sql:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $row {
            pub step: u32,
            $($(#[$own])* pub $field: $type,)*
        }

        impl Table for $row {
            const NAME: &str = $name;
            const COLUMNS: &[&str] = &["step", $($column),*];
            const DEFINITION: &str = concat!(
                "CREATE TABLE ", $name, " (id INTEGER PRIMARY KEY, step INTEGER NOT NULL", $(", ", $column, " ", $sql,)* ")"
            );

            fn read(row: &rusqlite::Row) -> Result<Self> {
                let mut columns = 2..;
                Ok(Self { step: row.get(1)?, $($field: row.get(columns.next().unwrap_or_default())?,)* })
            }

            fn insert(&self, statement: &mut Statement) -> Result<i64> {
                statement.insert((self.step, $(&self.$field,)*))
            }
        }
    };
}

table! {
    /// One version of the scenario. A reload begins another.
    Edition in "editions" {
        name: String = "name" "TEXT NOT NULL",
        hash: String = "hash" "TEXT NOT NULL",
        /// JSON: pairs of a name and a value.
        settings: String = "settings" "TEXT NOT NULL",
    }
}

table! {
    Source in "sources" {
        edition: i64 = "edition" "INTEGER NOT NULL",
        name: String = "name" "TEXT NOT NULL",
        checksum: String = "checksum" "TEXT NOT NULL",
        /// `None` if an earlier row has the same checksum.
        content: Option<Vec<u8>> = "content" "BLOB",
    }
}

table! {
    Thing in "things" {
        thing: u32 = "thing" "INTEGER NOT NULL",
        name: String = "name" "TEXT NOT NULL",
        kind: String = "kind" "TEXT NOT NULL",
        is_actor: bool = "is_actor" "INTEGER NOT NULL",
    }
}

table! {
    /// All that one step took in, as a JSON array. A long one is packed.
    Inputs in "inputs" {
        time_s: f64 = "t" "REAL NOT NULL",
        json: Option<String> = "json" "TEXT",
        packed: Option<Vec<u8>> = "packed" "BLOB",
    }
}

table! {
    Event in "events" {
        time_s: f64 = "t" "REAL NOT NULL",
        kind: String = "type" "TEXT NOT NULL",
        actor: Option<String> = "actor" "TEXT",
        target: Option<String> = "target" "TEXT",
        text: String = "text" "TEXT NOT NULL",
        place: Option<String> = "place" "TEXT",
        /// JSON.
        beliefs: Option<String> = "beliefs" "TEXT",
        /// Of one that belongs in the timeline: its text without the actor, as it is said of several.
        story: Option<String> = "story" "TEXT",
    }
}

table! {
    /// Why an actor is doing what it is, from now until its next row.
    Decision in "decisions" {
        time_s: f64 = "t" "REAL NOT NULL",
        thing: u32 = "thing" "INTEGER NOT NULL",
        summary: String = "summary" "TEXT NOT NULL",
        /// The last of its links.
        link: Option<i64> = "link" "INTEGER",
    }
}

table! {
    /// Decisions that start alike share their first links.
    Link in "links" {
        previous: Option<i64> = "previous" "INTEGER",
        depth: u32 = "depth" "INTEGER NOT NULL",
        text: String = "text" "TEXT NOT NULL",
        file: Option<String> = "file" "TEXT",
        line: Option<u32> = "line" "INTEGER",
        /// JSON.
        beliefs: Option<String> = "beliefs" "TEXT",
    }
}

table! {
    /// Some frames in a row. Its step is that of the last.
    Frames in "frames" {
        first_step: u32 = "first_step" "INTEGER NOT NULL",
        packed: Vec<u8> = "packed" "BLOB NOT NULL",
    }
}

table! {
    Snapshot in "snapshots" {
        edition: i64 = "edition" "INTEGER NOT NULL",
        packed: Vec<u8> = "packed" "BLOB NOT NULL",
    }
}

pub(super) const DEFINITIONS: [&str; 10] = [
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    Edition::DEFINITION,
    Source::DEFINITION,
    Thing::DEFINITION,
    Inputs::DEFINITION,
    Event::DEFINITION,
    Decision::DEFINITION,
    Link::DEFINITION,
    Frames::DEFINITION,
    Snapshot::DEFINITION,
];
