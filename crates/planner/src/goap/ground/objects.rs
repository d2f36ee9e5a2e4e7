//! Sets of objects.

use smallvec::{SmallVec, smallvec};

use crate::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Objects(SmallVec<[u64; 2]>);

impl Objects {
    /// With room for `count` objects.
    #[inline]
    pub fn none(count: usize) -> Self {
        Self(smallvec![0; count.div_ceil(64)])
    }

    #[inline]
    pub fn copy(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }

    /// A number is left out.
    #[inline]
    pub fn insert(&mut self, value: Value) {
        if let Some(word) = self.0.get_mut(value.0 as usize / 64) {
            *word |= 1 << (value.0 % 64);
        }
    }

    #[inline]
    pub fn contains(&self, value: Value) -> bool {
        self.0.get(value.0 as usize / 64).is_some_and(|word| word >> (value.0 % 64) & 1 != 0)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| other & !own == 0)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    #[inline]
    pub fn retain(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        ones(&self.0).map(Value)
    }
}

/// The places of the bits that are set.
#[inline]
pub fn ones(words: &[u64]) -> impl Iterator<Item = u32> {
    let (mut rest, mut word, mut base) = (words.iter(), 0u64, 0u32.wrapping_sub(64));
    std::iter::from_fn(move || {
        while word == 0 {
            (word, base) = (*rest.next()?, base.wrapping_add(64));
        }
        let bit = word.trailing_zeros();
        word &= word - 1;
        Some(base + bit)
    })
}
