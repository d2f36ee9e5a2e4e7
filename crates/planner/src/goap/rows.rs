//! Flat tables of short rows.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use rustc_hash::FxBuildHasher;

use super::meter::Meter;

pub const NONE: u32 = u32::MAX;

/// Rows of any length, end to end.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    pub items: Vec<T>,
    starts: Vec<u32>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        let mut starts = Vec::with_capacity(64);
        starts.push(0);
        Self { items: Vec::with_capacity(64), starts }
    }
}

impl<T: Copy> Rows<T> {
    /// Puts each item in the row that it is paired with, in the order given.
    pub async fn grouped(count: usize, pairs: &[(u32, T)], meter: &Meter) -> Self {
        meter.reserve(4 * count + size_of_val(pairs)).await;
        let mut starts = vec![0; count + 2];
        for chunk in pairs.chunks(1 << 14) {
            chunk.iter().for_each(|pair| starts[pair.0 as usize + 2] += 1);
            meter.work(chunk.len()).await;
        }
        (2..count + 2).for_each(|row| starts[row] += starts[row - 1]);
        let mut items = pairs.first().map_or(Vec::new(), |pair| vec![pair.1; pairs.len()]);
        for chunk in pairs.chunks(1 << 14) {
            for &(row, item) in chunk {
                items[starts[row as usize + 1] as usize] = item;
                starts[row as usize + 1] += 1;
            }
            meter.work(chunk.len()).await;
        }
        starts.pop();
        Self { items, starts }
    }

    #[inline]
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) -> u32 {
        self.items.extend(row);
        self.starts.push(self.items.len() as u32);
        self.len() - 1
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.starts.len() as u32 - 1
    }
}

impl<T> Index<u32> for Rows<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: u32) -> &[T] {
        &self.items[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }
}

/// Numbers distinct rows. It grows by linear hashing, a bucket at a time, since rehashing millions of states at once
/// would stall a frame.
#[derive(Clone, Debug)]
pub struct Interner<T> {
    pub rows: Rows<T>,
    heads: Vec<u32>,
    /// For each row, its hash and the next row of its bucket.
    links: Vec<(u32, u32)>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { rows: Rows::default(), heads: vec![NONE; 256], links: Vec::with_capacity(64) }
    }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    #[inline]
    pub fn len(&self) -> u32 {
        self.rows.len()
    }

    #[inline]
    pub fn find(&self, row: &[T]) -> Option<u32> {
        self.find_hashed(row, hash(row))
    }

    /// Its number, and whether it is new.
    #[inline]
    pub fn intern(&mut self, row: &[T], meter: &Meter) -> (u32, bool) {
        let hash = hash(row);
        if let Some(id) = self.find_hashed(row, hash) {
            return (id, false);
        }
        // Rows are addressed in 32 bits.
        meter.keep(if self.rows.items.len() < 1 << 31 { size_of_val(row) + 16 } else { usize::MAX });
        let (id, bucket) = (self.rows.push(row.iter().copied()), self.bucket(hash));
        self.links.push((hash, std::mem::replace(&mut self.heads[bucket], id)));
        if self.links.len() > self.heads.len() {
            self.split();
        }
        (id, true)
    }

    #[inline(always)]
    fn find_hashed(&self, row: &[T], hash: u32) -> Option<u32> {
        let mut id = self.heads[self.bucket(hash)];
        while let Some(&(own, next)) = self.links.get(id as usize) {
            if own == hash && self.is_row(id, row) {
                return Some(id);
            }
            id = next;
        }
        None
    }

    /// Rows are too short to be worth a call to `memcmp`.
    #[inline]
    fn is_row(&self, id: u32, row: &[T]) -> bool {
        let own = &self.rows[id];
        own.len() == row.len() && own.iter().zip(row).all(|(a, b)| a == b)
    }

    #[inline]
    fn bucket(&self, hash: u32) -> usize {
        let half = 1 << self.heads.len().ilog2();
        let wide = hash as usize & (2 * half - 1);
        if wide < self.heads.len() { wide } else { wide - half }
    }

    fn split(&mut self) {
        let old = self.heads.len() - (1 << self.heads.len().ilog2());
        let mut id = std::mem::replace(&mut self.heads[old], NONE);
        self.heads.push(NONE);
        while let Some(&(hash, next)) = self.links.get(id as usize) {
            let bucket = self.bucket(hash);
            self.links[id as usize].1 = std::mem::replace(&mut self.heads[bucket], id);
            id = next;
        }
    }
}

/// The bits of a whole number in an `f64` are all high ones, and have to be spread.
#[inline]
fn hash<T: Hash>(row: &[T]) -> u32 {
    use std::hash::Hasher;
    let mut hasher = FxBuildHasher.build_hasher();
    for item in row {
        item.hash(&mut hasher);
        hasher.write_u64(hasher.finish());
    }
    (hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

impl<T> Index<u32> for Interner<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: u32) -> &[T] {
        &self.rows[row]
    }
}
