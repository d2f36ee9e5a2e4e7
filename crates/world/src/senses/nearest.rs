//! Picks the nearest few of many that lie in a cone.

use base::{Vec2, Vec3};
use nav::Neighbours;
use smallvec::SmallVec;

/// Things are perceived up and down stairs as far as this.
pub(super) const RISE_M: f32 = 1.7;
/// Within this distance an actor is aware of what is behind it too, and of what is in the dark.
pub(super) const AWARENESS_M: f32 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub apex: Vec3,
    pub axis: Vec2,
    pub cosine: f32,
    pub reach_m: f32,
}

impl Cone {
    #[inline]
    pub fn holds(&self, at: Vec2) -> bool {
        let offset = at - self.apex.truncate();
        let (square, ahead) = (offset.length_squared(), offset.dot(self.axis));
        // Without a branch, since which are in it follows no pattern.
        let is_in_field = ahead * ahead.abs() >= self.cosine * self.cosine.abs() * square;
        (is_in_field & (square <= self.reach_m * self.reach_m)) | (square <= AWARENESS_M * AWARENESS_M)
    }

    /// Offers those of `all` that it holds to `take`, nearest first, until that has taken `most`.
    #[inline]
    pub fn offer(&self, all: &Neighbours, me: Option<u32>, most: usize, mut take: impl FnMut(u32, Vec3) -> bool) {
        if all.ids().is_empty() {
            return;
        }
        // Walls may hide most of them, so several times as many are considered.
        let considered = 3 * most;
        let is_enough = |&reach_m: &f32| {
            let mut count = 0;
            all.runs(self.apex, reach_m, RISE_M, |run| count += run.len());
            count >= 2 * considered
        };
        let reaches = std::iter::successors(Some(AWARENESS_M), |reach_m| Some(2.0 * reach_m));
        let reach_m =
            reaches.take_while(|&own| own < self.reach_m && all.ids().len() >= 2 * considered).find(is_enough);
        let cone = Self { reach_m: reach_m.unwrap_or(self.reach_m), ..*self };

        // The square of each distance as bits, which sort as it does, above a place in the grid's order.
        let (mut candidates, mut count) = (SmallVec::from_buf([0_u64; 96]), 0);
        all.runs(self.apex, cone.reach_m.max(AWARENESS_M), RISE_M, |run| {
            if candidates.len() < count + run.len() {
                candidates.resize(2 * (count + run.len()), 0);
            }
            let candidates = &mut candidates[..];
            for (slot, &at) in run.clone().zip(&all.points()[run]) {
                candidates[count] = u64::from(at.distance_squared(self.apex.truncate()).to_bits()) << 32 | slot as u64;
                count += usize::from(cone.holds(at));
            }
        });
        candidates[..count].sort_unstable();
        let nearest =
            candidates[..count].iter().map(|&key| key as u32 as usize).filter(|&slot| Some(all.ids()[slot]) != me);
        nearest.take(considered).filter(|&slot| take(all.ids()[slot], all.position(slot))).take(most).for_each(drop);
    }
}
