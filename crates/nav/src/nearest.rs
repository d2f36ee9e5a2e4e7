//! Picks the nearest few of many that lie in a cone, a ring at a time. How the rings are drawn changes no result.

use base::{Vec2, Vec3};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8};

use crate::neighbours::{LANES, Neighbours};

/// A ring that holds more is drawn narrower.
const MOST_IN_RING: usize = 48;
/// One ring will do for so few.
const FEW: usize = 24;

#[derive(Clone, Copy)]
pub struct Cone {
    pub apex: Vec3,
    pub axis: Vec2,
    pub cosine: f32,
    pub reach_m: f32,
}

/// Those of a cone that are between two distances.
struct Ring {
    distances_m2: [f32; MOST_IN_RING + LANES],
    slots: [u32; MOST_IN_RING + LANES],
    /// The same slots, the nearest first.
    sorted: [u32; MOST_IN_RING],
}

impl Cone {
    /// Within this distance it holds what is behind it too.
    pub const ALL_ROUND_M: f32 = 1.5;
    /// It takes in those who are up and down stairs as far as this.
    const RISE_M: f32 = 1.7;

    #[inline]
    pub fn holds(&self, at: Vec2) -> bool {
        let offset = at - self.apex.truncate();
        let (square, ahead) = (offset.length_squared(), offset.dot(self.axis));
        // Without a branch, since which are in it follows no pattern.
        let is_in_field = ahead * ahead.abs() >= self.cosine * self.cosine.abs() * square;
        (is_in_field & (square <= self.reach_m * self.reach_m)) | (square <= Self::ALL_ROUND_M * Self::ALL_ROUND_M)
    }

    /// Offers those of `all` that it holds to `take`, nearest first, until that has taken `most`.
    #[inline]
    pub fn offer(&self, all: &Neighbours, me: Option<u32>, most: usize, take: impl FnMut(u32, Vec3) -> bool) {
        self.offer_warmed(all, me, most, drop, take);
    }

    /// The same, but those that are likely to be offered next are first given to `warm`.
    #[inline]
    pub fn offer_warmed(
        &self,
        all: &Neighbours,
        me: Option<u32>,
        most: usize,
        warm: impl Fn(u32),
        mut take: impl FnMut(u32, Vec3) -> bool,
    ) {
        if all.ids().is_empty() {
            return;
        }
        // Walls may hide most of them, so several times as many are considered.
        let (mut wanted, mut considered) = (most, 3 * most);
        let last_m2 = self.reach_m.max(Self::ALL_ROUND_M) * self.reach_m.max(Self::ALL_ROUND_M);
        let (mut inner_m2, mut outer_m2) = (-1.0, self.first_ring_m2(all, most).min(last_m2));
        let mut ring = Ring { distances_m2: [0.0; _], slots: [0; _], sorted: [0; _] };
        while inner_m2 < last_m2 && wanted > 0 {
            let count = ring.draw(all, self, [inner_m2, outer_m2]);
            let narrower_m2 = inner_m2.max(0.0).midpoint(outer_m2);
            // Only a host that stacks bodies leaves a ring that is too full and cannot be narrowed.
            if count > MOST_IN_RING && outer_m2 - narrower_m2 > 1e-4 * outer_m2.max(1.0) {
                outer_m2 = narrower_m2;
                continue;
            }
            let sorted = &ring.sorted[..count.min(MOST_IN_RING)];
            sorted.iter().take(wanted + 1).for_each(|&slot| warm(all.ids()[slot as usize]));
            for &slot in sorted {
                let id = all.ids()[slot as usize];
                if Some(id) != me {
                    (wanted, considered) =
                        (wanted - usize::from(take(id, all.position(slot as usize))), considered - 1);
                    if wanted == 0 || considered == 0 {
                        return;
                    }
                }
            }
            (inner_m2, outer_m2) = (outer_m2, (3.0 * outer_m2).min(last_m2));
        }
    }

    /// The square of a radius that should hold a few more than are wanted, by how crowded it is round the apex.
    #[inline]
    fn first_ring_m2(&self, all: &Neighbours, most: usize) -> f32 {
        const ALL_ROUND_M2: f32 = Cone::ALL_ROUND_M * Cone::ALL_ROUND_M;
        if all.ids().len() <= FEW || all.mean_per_m2() * self.reach_m * self.reach_m < FEW as f32 / 4.0 {
            return f32::MAX;
        }
        let reach = Vec3::new(all.row_m(), all.row_m(), 0.0);
        let count: usize = all.runs(self.apex - reach, self.apex + reach).map(|run| run.len()).sum();
        // Those runs cover seven squares of that side.
        let whole_m2 =
            (1.25 * most.min(FEW) as f32 + 2.0) * 7.0 / std::f32::consts::PI * reach.x * reach.x / count.max(1) as f32;
        whole_m2.max(ALL_ROUND_M2 + (whole_m2 - ALL_ROUND_M2) * if self.cosine < -1.0 { 1.0 } else { 1.8 })
    }
}

impl Ring {
    /// Returns how many are further than the first of `bounds_m2` and no further than the second.
    fn draw(&mut self, all: &Neighbours, cone: &Cone, bounds_m2: [f32; 2]) -> usize {
        dispatch!(all.level, simd => self.fill(simd, all, cone, bounds_m2))
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, all: &Neighbours, cone: &Cone, bounds_m2: [f32; 2]) -> usize {
        let (reach, mut count) = (Vec2::splat(bounds_m2[1].sqrt() + 0.01).extend(Cone::RISE_M), 0);
        for run in all.runs(cone.apex - reach, cone.apex + reach) {
            for first in run.clone().step_by(LANES) {
                let eight = all.eight(simd, first);
                let (x, y) = (eight.x - cone.apex.x, eight.y - cone.apex.y);
                let (square, ahead) = (x * x + y * y, x * cone.axis.x + y * cone.axis.y);
                let is_in_field = (ahead * ahead.abs()).simd_ge(square * (cone.cosine * cone.cosine.abs()));
                let is_held = (is_in_field | square.simd_le(Cone::ALL_ROUND_M * Cone::ALL_ROUND_M))
                    & square.simd_gt(bounds_m2[0])
                    & square.simd_le(bounds_m2[1])
                    & eight.slots.simd_lt(run.end as u32);
                let place = count.min(MOST_IN_RING);
                square.compress(is_held).store_slice(&mut self.distances_m2[place..place + LANES]);
                eight.slots.compress(is_held).store_slice(&mut self.slots[place..place + LANES]);
                count += is_held.to_bitmask().count_ones() as usize;
            }
        }
        // Each goes after as many as are nearer. That is more work than a sort, and has no branch to go wrong.
        let (kept, mut taken) = (count.min(MOST_IN_RING), 0_u64);
        for first in (0..kept).step_by(LANES) {
            let own = f32x8::from_slice(simd, &self.distances_m2[first..first + LANES]);
            let mut ranks = i32x8::splat(simd, 0);
            for &other in &self.distances_m2[..kept] {
                ranks -= own.simd_gt(other).to_vector();
            }
            for (&rank, &slot) in ranks.as_array().iter().zip(&self.slots[first..kept]) {
                let place = rank as u32 + (taken >> rank).trailing_ones();
                taken |= 1 << place;
                self.sorted[place as usize] = slot;
            }
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use base::Stream;
    use fearless_simd::Level;

    use super::*;
    use crate::storeys::Storeys;

    #[test]
    fn offers_what_sorting_them_all_would() {
        let (mut random, mut all) = (Stream::new(1, "", ""), Neighbours::new(1.5, &Storeys::default()));
        for (count, spread_m, level) in
            [(10, 9.0, Level::new()), (900, 6.0, Level::baseline()), (900, 90.0, Level::new())]
        {
            // On a lattice, so that many are equally far.
            let mut draw = || (random.between(-spread_m, spread_m) * 2.0).round() / 2.0;
            let points: Vec<(u32, Vec3)> = (0..count).map(|id| (id, Vec3::new(draw(), draw(), 0.0))).collect();
            all.rebuild(points.iter().copied());
            all.level = level;
            for (&(me, apex), most) in points.iter().zip([1, 6, 200].into_iter().cycle()).take(60) {
                let cone = Cone { apex, axis: Vec2::from_angle(me as f32), cosine: -0.17, reach_m: 20.0 };
                let mut offered = Vec::new();
                cone.offer(&all, Some(me), most, |id, _| {
                    offered.push(id);
                    id % 2 == 0
                });
                let mut held: Vec<u32> = all.ids().iter().copied().filter(|&id| id != me).collect();
                held.retain(|&id| cone.holds(points[id as usize].1.truncate()));
                held.sort_by_key(|&id| points[id as usize].1.distance_squared(apex).to_bits());
                let last_taken = (1..).zip(&held).filter(|own| own.1 % 2 == 0).nth(most - 1);
                held.truncate(last_taken.map_or(usize::MAX, |own| own.0).min(3 * most));
                assert_eq!(offered, held);
            }
        }
    }
}
