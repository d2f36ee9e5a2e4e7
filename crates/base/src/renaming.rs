//! Translates the ids in a snapshot to those of the program that opens it.
//!
//! Serde passes no context to a derived `Deserialize`, so the translation is scoped to the reading
//! thread. In return no field of the state can be left untranslated by mistake.
//!
//! An id whose name the program no longer has is *missing*. A field that can do without it says how, with one of the
//! `deserialize_with` functions here. One that is missing anywhere else makes the whole snapshot unreadable.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Thing;

pub type Renaming = Vec<Translation>;

pub struct Translation {
    pub table: &'static str,
    /// What each stored id has become: `None` if it is missing.
    pub ids: Vec<Option<u32>>,
    /// Every holder of one can do without it.
    pub can_be_gone: bool,
    /// Mending the state may leave some that are [`GONE`], which are then stored so.
    pub may_stay_gone: bool,
    /// Of a table of phrases, how many slots each has, by the id that it has become.
    pub slots: Vec<usize>,
}

/// A table, and a stored id of it.
pub type Missing = (&'static str, u32);

/// Stands for something that the program no longer has, where the state can be mended without it.
pub const GONE: u32 = u32::MAX;

thread_local! {
    static ACTIVE: RefCell<Renaming> = const { RefCell::new(Vec::new()) };
    static MISSING: Cell<Option<Missing>> = const { Cell::new(None) };
    static LAST_THING: Cell<u32> = const { Cell::new(0) };
}

/// Runs `read` with every named id that it deserializes translated by `renaming`. Also gives the highest thing among
/// all that it has read, so that one comparison shows that they all exist.
pub fn with<T>(renaming: Renaming, read: impl FnOnce() -> T) -> Result<(T, Thing), Missing> {
    let outer = ACTIVE.replace(renaming);
    LAST_THING.set(0);
    let (result, missing) = apart(read);
    ACTIVE.set(outer);
    missing.map_or(Ok((result, Thing(LAST_THING.get()))), Err)
}

#[inline]
pub fn note_thing(stored: u32) -> Thing {
    LAST_THING.set(LAST_THING.get().max(stored));
    Thing(stored)
}

#[inline]
fn apart<T>(read: impl FnOnce() -> T) -> (T, Option<Missing>) {
    let outer = MISSING.take();
    (read(), MISSING.replace(outer))
}

/// `None` if the snapshot has no name for it.
#[inline]
pub fn translate(table: &'static str, stored: u32) -> Option<u32> {
    let id = ACTIVE.with_borrow(|all| {
        let Translation { ids, can_be_gone, may_stay_gone, .. } = all.iter().find(|own| own.table == table)?;
        let id = if stored == GONE && *may_stay_gone { None } else { *ids.get(stored as usize)? };
        Some(id.or(can_be_gone.then_some(GONE)))
    })?;
    if id.is_none() {
        MISSING.set(MISSING.get().or(Some((table, stored))));
    }
    Some(id.unwrap_or(GONE))
}

/// Whether so many values fill the phrase, unless that is gone.
pub fn fills(table: &'static str, id: u32, count: usize) -> bool {
    ACTIVE
        .with_borrow(|all| all.iter().find(|own| own.table == table)?.slots.get(id as usize).copied())
        .is_none_or(|own| own == count)
}

/// `None` if something in it is missing.
struct Whole<T>(Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (read, missing) = apart(|| T::deserialize(from));
        Ok(Self(Some(read?).filter(|_| missing.is_none())))
    }
}

/// Keeps [`GONE`] for what is missing. Whoever uses this must look for that.
pub fn even_if_gone<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    apart(|| T::deserialize(from)).0
}

pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Ok(Whole::deserialize(from)?.0.unwrap_or_default())
}

/// Leaves out of a sequence the items in which something is missing.
pub fn surviving<'de, D, C>(from: D) -> Result<C, D::Error>
where
    D: Deserializer<'de>,
    C: IntoIterator<Item: Deserialize<'de>> + FromIterator<C::Item>,
{
    Ok(Vec::<Whole<C::Item>>::deserialize(from)?.into_iter().filter_map(|item| item.0).collect())
}

/// The same for a map.
pub fn surviving_entries<'de, D, K, V, C>(from: D) -> Result<C, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de>,
    V: Deserialize<'de>,
    C: IntoIterator<Item = (K, V)> + FromIterator<(K, V)>,
{
    struct Entries<K, V>(PhantomData<(K, V)>);

    impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
        type Value = Vec<(K, V)>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("a map")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut entries = Vec::new();
            while let Some((Whole(key), Whole(value))) = map.next_entry()? {
                entries.extend(key.zip(value));
            }
            Ok(entries)
        }
    }
    Ok(from.deserialize_map(Entries(PhantomData))?.into_iter().collect())
}
