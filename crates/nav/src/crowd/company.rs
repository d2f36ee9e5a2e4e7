//! The bodies near one body, laid out to be worked on four at a time.
//!
//! Only operations that IEEE 754 defines exactly are used, and lanes are summed in a fixed order, so
//! every machine gets the same bits.

use base::{Segment, Vec2};
use wide::f32x4;

use super::steering::{Motion, NOTICE_M};
use crate::neighbours::Neighbours;

/// More than can stand within notice while they keep their distance, so only a host that stacks bodies fills it.
const MOST: usize = 128;
/// The distance of a lane that has nobody in it.
const ABSENT_M: f32 = 2.0 * NOTICE_M;

#[derive(Clone, Copy, Default)]
pub(super) struct Wide2 {
    pub x: f32x4,
    pub y: f32x4,
}

impl Wide2 {
    #[inline]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: vector.x.into(), y: vector.y.into() }
    }

    #[inline]
    fn gather(vectors: [Vec2; 4]) -> Self {
        Self { x: vectors.map(|vector| vector.x).into(), y: vectors.map(|vector| vector.y).into() }
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn perp_dot(self, other: Self) -> f32x4 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub fn add_scaled(&mut self, other: Self, scale: f32x4) {
        self.x += other.x * scale;
        self.y += other.y * scale;
    }

    #[inline]
    pub fn sum(self) -> Vec2 {
        Vec2::new(sum(self.x), sum(self.y))
    }
}

#[inline]
pub(super) fn sum(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// Four neighbours.
#[derive(Clone, Copy, Default)]
pub(super) struct Four {
    pub towards: Wide2,
    pub distance_m: f32x4,
    /// A mask of those that it keeps its distance from: all that it can see but the one that it pushes or is pushed by.
    pub heeded: f32x4,
    pub heading: Wide2,
    pub velocity: Wide2,
}

pub(super) struct Company {
    slots: [u32; MOST + 4],
    fours: [Four; MOST / 4],
    len: usize,
}

impl Company {
    pub fn new() -> Self {
        Self { slots: [0; MOST + 4], fours: [Four::default(); MOST / 4], len: 0 }
    }

    pub fn fours(&self) -> &[Four] {
        &self.fours[..self.len]
    }

    /// Finds those near the body at `slot` of the grid's order, which is pushing the one at `load`.
    #[inline]
    pub fn gather(&mut self, grid: &Neighbours, motions: &[Motion], slot: usize, load: Option<u32>) {
        let (count, points) = (grid.list_near(slot, NOTICE_M, &mut self.slots), grid.points());
        let at = Wide2::splat(points[slot]);
        self.lay_out(count, motions, slot as u32, load, |_, others| {
            let others = Wide2::gather(others.map(|other| points[other as usize]));
            Wide2 { x: others.x - at.x, y: others.y - at.y }
        });
    }

    /// Takes `others` for its company: each a slot, and where it is as seen from the body at `own`.
    pub fn take(&mut self, others: &[(u32, Vec2)], motions: &[Motion], own: u32, load: Option<u32>) {
        self.slots.iter_mut().zip(others).for_each(|(slot, other)| *slot = other.0);
        self.lay_out(others.len(), motions, own, load, |first, _| {
            Wide2::gather([0, 1, 2, 3].map(|lane| others.get(first + lane).map_or(Vec2::X, |other| other.1)))
        });
    }

    /// `offset` is given a place among the first `count` slots, and the four slots from there.
    #[inline]
    fn lay_out(
        &mut self,
        count: usize,
        motions: &[Motion],
        own: u32,
        load: Option<u32>,
        offset: impl Fn(usize, [u32; 4]) -> Wide2,
    ) {
        let count = count.min(MOST - 1);
        // The body itself stands for nobody in the spare lanes.
        self.slots[count..count + 4].fill(own);
        self.len = count.div_ceil(4);

        let (own, load) = (f32x4::splat(own as f32), f32x4::splat(load.map_or(-1.0, |load| load as f32)));
        for (index, (four, slots)) in self.fours[..self.len].iter_mut().zip(self.slots.as_chunks::<4>().0).enumerate() {
            let others = f32x4::from_i32x4(slots.map(|slot| slot as i32).into());
            let mut offset = offset(4 * index, *slots);
            // Two bodies on the very same spot part along x, by their order.
            offset.x = offset.dot(offset).simd_lt(1e-12).select(f32x4::splat(1e-6).copysign(others - own), offset.x);
            let distance_m = offset.dot(offset).sqrt();
            let row = |Motion { heading, velocity }| f32x4::from([heading.x, heading.y, velocity.x, velocity.y]);
            let [heading_x, heading_y, x, y] = f32x4::transpose(slots.map(|slot| row(motions[slot as usize])));
            let inverse = 1.0 / distance_m;
            *four = Four {
                towards: Wide2 { x: offset.x * inverse, y: offset.y * inverse },
                distance_m: others.simd_eq(own).select(ABSENT_M.into(), distance_m),
                heeded: others.simd_ne(own) & others.simd_ne(load),
                heading: Wide2 { x: heading_x, y: heading_y },
                velocity: Wide2 { x, y },
            };
        }
    }

    /// Someone in the next room neither slows nor pushes a body. `wall` is as seen from the body.
    #[inline]
    pub fn hide_behind(&mut self, wall: Segment) {
        // Round the end of a wall two bodies can touch, so the nearest always count.
        const ALWAYS_M: f32 = 0.45;
        let (from, to, along) = (Wide2::splat(wall.from), Wide2::splat(wall.to), Wide2::splat(wall.along()));
        let own_side = f32x4::splat(wall.side(Vec2::ZERO));
        for four in &mut self.fours[..self.len] {
            let is_in_line = (four.towards.perp_dot(from) * four.towards.perp_dot(to)).simd_lt(0.0);
            let is_beyond = (own_side * (own_side + along.perp_dot(four.towards) * four.distance_m)).simd_lt(0.0);
            four.heeded &= !(is_in_line & is_beyond & four.distance_m.simd_gt(ALWAYS_M));
        }
    }

    /// The direction and distance of each that is nearer than `reach_m`.
    #[inline]
    pub fn each_within(&self, reach_m: f32, mut visit: impl FnMut(Vec2, f32)) {
        for four in self.fours().iter().filter(|four| four.distance_m.simd_lt(reach_m).any()) {
            let [x, y, distances_m] = [four.towards.x, four.towards.y, four.distance_m].map(f32x4::to_array);
            (0..4)
                .filter(|&lane| distances_m[lane] < reach_m)
                .for_each(|lane| visit(Vec2::new(x[lane], y[lane]), distances_m[lane]));
        }
    }
}
