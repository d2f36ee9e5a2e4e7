//! Translates the ids in a snapshot to those of the program that opens it.
//!
//! Serde passes no context to a derived `Deserialize`, so the translation is scoped to the reading
//! thread. In return no field of the state can be left untranslated by mistake.

use std::cell::RefCell;
use std::collections::BTreeMap;

/// For each table of names, what each stored id has become, or why it cannot be read.
pub type Renaming = BTreeMap<&'static str, Vec<Result<u32, String>>>;

/// Stands for something that the program no longer has, where the state can be mended without it.
pub const GONE: u32 = u32::MAX;

thread_local! {
    static ACTIVE: RefCell<Renaming> = const { RefCell::new(BTreeMap::new()) };
}

/// Runs `read` with every named id that it deserializes translated by `renaming`.
pub fn with<T>(renaming: Renaming, read: impl FnOnce() -> T) -> T {
    let outer = ACTIVE.replace(renaming);
    let result = read();
    ACTIVE.set(outer);
    result
}

#[doc(hidden)]
pub fn translate(table: &str, stored: u32) -> Result<u32, String> {
    ACTIVE.with_borrow(|renaming| {
        let translated = renaming.get(table).and_then(|ids| ids.get(stored as usize));
        translated.cloned().unwrap_or_else(|| Err(format!("it has no name for {table} {stored}")))
    })
}
