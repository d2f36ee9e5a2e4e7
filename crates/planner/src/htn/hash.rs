//! Hashes that stand for situations, and tables of them that never stall to grow.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::Value;

#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Mixed well enough to be added to other hashes, or to be mixed with one.
#[inline]
pub fn finish(hash: u64, word: u64) -> u64 {
    mix(mix(hash, 0), word)
}

#[inline]
pub fn mix_all(hash: u64, values: impl Iterator<Item = Value>) -> u64 {
    values.fold(mix(hash, 0), |hash, value| mix(hash, value.0.into()))
}

const SHARDS: usize = 256;
const MOST_UNSHARDED: usize = 7000;

/// Keyed by hashes alone. A large one is in shards, which grow one at a time.
#[derive(Default)]
pub struct Memo<T> {
    small: HashTable<(u64, T)>,
    shards: Vec<HashTable<(u64, T)>>,
    bytes: usize,
}

impl<T: Copy> Memo<T> {
    /// What is there, which is `value` if nothing was, and whether it is new.
    #[inline]
    pub fn entry(&mut self, hash: u64, value: T) -> (&mut T, bool) {
        if self.small.len() == MOST_UNSHARDED {
            self.split();
        }
        let table = self.shards.get_mut(shard(hash)).unwrap_or(&mut self.small);
        if table.len() == table.capacity() {
            self.bytes -= table.allocation_size();
            table.reserve(100, |own| own.0);
            self.bytes += table.allocation_size();
        }
        match table.entry(hash, |own| own.0 == hash, |own| own.0) {
            Entry::Occupied(entry) => (&mut entry.into_mut().1, false),
            Entry::Vacant(entry) => (&mut entry.insert((hash, value)).into_mut().1, true),
        }
    }

    /// Returns what is there already, if anything is, and then leaves it.
    #[inline]
    pub fn insert(&mut self, hash: u64, value: T) -> Option<T> {
        let (own, is_new) = self.entry(hash, value);
        (!is_new).then_some(*own)
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<T> {
        self.shards.get(shard(hash)).unwrap_or(&self.small).find(hash, |own| own.0 == hash).map(|own| own.1)
    }

    #[cold]
    fn split(&mut self) {
        self.shards.resize_with(SHARDS, HashTable::new);
        self.bytes = 0;
        for (hash, value) in std::mem::take(&mut self.small) {
            self.insert(hash, value);
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// By bits that the tables do not use.
fn shard(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}
