//! What a condition depends on, and what has changed, as bits that can be matched in one step.
//! Several things may share a bit: that costs a needless look at a condition, and never misses one.

use std::ops::{BitOr, BitOrAssign};

use base::Table;

use crate::{Concept, ConceptId, KindId, QualityId, RelationId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    qualities: u128,
    others: u128,
}

impl Reads {
    pub const NOTHING: Self = Self::others(0);
    pub const EVERYTHING: Self = Self { qualities: u128::MAX, others: u128::MAX };
    /// Where things are, and what time it is. These change all the while, so they are read at intervals.
    pub const POSITIONS: Self = Self::others(1);
    /// What an actor intends, how it is acting, and what it recalls.
    pub const ITSELF: Self = Self::others(2);

    const fn others(others: u128) -> Self {
        Self { qualities: 0, others }
    }

    /// Which things of a kind there are, or are being sensed.
    #[inline]
    pub fn kind(kind: KindId) -> Self {
        Self::others(4 << (kind.0 % 96))
    }

    #[inline]
    pub fn quality(quality: QualityId) -> Self {
        Self { qualities: 1 << (quality.0 % 128), others: 0 }
    }

    pub fn relation(relation: RelationId) -> Self {
        Self::others(1 << (98 + relation.0 % 30))
    }

    /// Whether a situation is announced to hold. No other concept is.
    pub fn concept(id: ConceptId, concepts: &Table<ConceptId, Concept>) -> Self {
        let is_broadcast = concepts[id].situation.as_ref().is_some_and(|own| own.is_broadcast);
        if is_broadcast { Self::relation(RelationId(id.0)) } else { Self::NOTHING }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.qualities & other.qualities) | (self.others & other.others) != 0
    }
}

impl BitOr for Reads {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { qualities: self.qualities | other.qualities, others: self.others | other.others }
    }
}

impl BitOrAssign for Reads {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
