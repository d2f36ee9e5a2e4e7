//! What a condition depends on, and what has changed, as bits that can be matched in one step.
//! Several things may share a bit: that costs a needless look at a condition, and never misses one.

use std::ops::{BitOr, BitOrAssign};

use crate::{KindId, QualityId, RelationId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads(u128);

impl Reads {
    pub const NOTHING: Self = Self(0);
    pub const EVERYTHING: Self = Self(u128::MAX);
    /// Where things are.
    pub const POSITIONS: Self = Self(1);

    /// Which things of a kind there are, or are being sensed.
    #[inline]
    pub fn kind(kind: KindId) -> Self {
        Self(2 << (kind.0 % 71))
    }

    #[inline]
    pub fn quality(quality: QualityId) -> Self {
        Self(1 << (72 + quality.0 % 44))
    }

    pub fn relation(relation: RelationId) -> Self {
        Self(1 << (116 + relation.0 % 12))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Reads {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Reads {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
