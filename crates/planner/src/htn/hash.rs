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
    shard_bytes: usize,
}

impl<T: Copy> Memo<T> {
    /// Returns what is there already, if anything is, and then leaves it.
    #[inline]
    pub fn insert(&mut self, hash: u64, value: T) -> Option<T> {
        if self.small.capacity() == 0 && self.shards.is_empty() {
            self.small.reserve(100, |own| own.0);
        } else if self.small.len() == MOST_UNSHARDED {
            self.split();
        }
        let Some(shard) = self.shards.get_mut(shard(hash)) else { return insert(&mut self.small, hash, value) };
        let before = shard.allocation_size();
        let old = insert(shard, hash, value);
        self.shard_bytes += shard.allocation_size() - before;
        old
    }

    #[cold]
    fn split(&mut self) {
        self.shards.resize_with(SHARDS, HashTable::new);
        for (hash, value) in std::mem::take(&mut self.small) {
            self.insert(hash, value);
        }
    }

    pub fn bytes(&self) -> usize {
        self.small.allocation_size() + self.shard_bytes
    }
}

/// By bits that the tables do not use.
fn shard(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}

#[inline]
fn insert<T: Copy>(table: &mut HashTable<(u64, T)>, hash: u64, value: T) -> Option<T> {
    match table.entry(hash, |own| own.0 == hash, |own| own.0) {
        Entry::Occupied(entry) => Some(entry.get().1),
        Entry::Vacant(entry) => {
            entry.insert((hash, value));
            None
        }
    }
}
