//! The bodies near any of eight bodies, which are worked on together: each of the eight has a lane.
//!
//! Only operations that IEEE 754 defines exactly are used, and a lane adds up its own neighbours in the grid's order.
//! So every machine gets the same bits, whichever bodies share a batch.

use base::{Segment, Vec2, Vec3};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

use super::steering::{Motion, NOTICE_M};
use crate::neighbours::{LANES, Neighbours};

/// Two bodies on the very same spot part along x, by their order. Any other offset swallows this.
const NUDGE_M: f32 = 1e-18;
/// For the first lane, and shifted for the others. It keeps its distance from those that it heeds: all that it can see,
/// but the one that it pushes or is pushed by.
const NEAR: u32 = 1;
const HEEDED: u32 = 1 << LANES;

#[derive(Clone, Copy)]
pub(super) struct Wide2<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> Wide2<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec2) -> Self {
        Self { x: f32x8::splat(simd, vector.x), y: f32x8::splat(simd, vector.y) }
    }

    #[inline(always)]
    pub fn load(simd: S, vectors: &[Vec2; LANES]) -> Self {
        Self { x: f32x8::from_fn(simd, |lane| vectors[lane].x), y: f32x8::from_fn(simd, |lane| vectors[lane].y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> f32x8<S> {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: Self, scale: f32x8<S>) {
        self.x += other.x * scale;
        self.y += other.y * scale;
    }

    /// The unit vector, or zero, and the length.
    #[inline(always)]
    pub fn direction_and_length(self) -> (Self, f32x8<S>) {
        let length = self.dot(self).sqrt();
        let inverse = length.max(NUDGE_M).recip();
        (Self { x: self.x * inverse, y: self.y * inverse }, length)
    }

    #[inline(always)]
    pub fn to_array(self) -> [Vec2; LANES] {
        let (x, y) = (self.x.to_array(), self.y.to_array());
        std::array::from_fn(|lane| Vec2::new(x[lane], y[lane]))
    }
}

/// One neighbour, as each of the eight has it.
#[derive(Clone, Copy)]
pub(super) struct Other<S: Simd> {
    /// The unit vector to it.
    pub towards: Wide2<S>,
    pub distance_m: f32x8<S>,
    pub is_near: mask32x8<S>,
    pub is_heeded: mask32x8<S>,
    pub slot: usize,
}

/// The first three of those.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Measure([[f32; LANES]; 3]);

#[derive(Default)]
pub(super) struct Company {
    /// The slot of the first lane, and where each is.
    first: usize,
    at: [Vec2; LANES],
    /// How many others there are. The lists are longer.
    len: usize,
    slots: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    nudges: Vec<f32>,
    /// For which lanes each is near, and is heeded.
    lanes: Vec<u32>,
    measures: Vec<Measure>,
}

impl Company {
    /// For the bodies from this slot on.
    #[inline]
    pub fn begin(&mut self, first: usize, positions: &[Vec3; LANES]) {
        (self.first, self.at, self.len) = (first, positions.map(Vec3::truncate), 0);
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.slots.len() < self.len + more + LANES {
            self.grow(2 * (self.len + more + LANES));
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        [&mut self.slots, &mut self.lanes].into_iter().for_each(|list| list.resize(len, 0));
        [&mut self.xs, &mut self.ys, &mut self.nudges].into_iter().for_each(|list| list.resize(len, 0.0));
        self.measures.resize(len, Measure::default());
    }

    /// Gives one lane the body at `slot`, as if that were `offset` away.
    pub fn add(&mut self, lane: usize, slot: u32, offset: Vec2) {
        self.make_room(1);
        let (index, at) = (self.len, self.at[lane] + offset);
        (self.slots[index], self.xs[index], self.ys[index]) = (slot, at.x, at.y);
        (self.nudges[index], self.lanes[index]) = (slot as f32 * NUDGE_M, (NEAR | HEEDED) << lane);
        self.len += 1;
    }

    /// Gives each of `lanes`, which is a mask, those who are near it and on its floor.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, grid: &Neighbours, positions: &[Vec3; LANES], mut lanes: u32) {
        /// Bodies that are further apart have too few neighbours in common to be looked for together.
        const APART: Vec3 = Vec3::new(2.0 * NOTICE_M, NOTICE_M, NOTICE_M);
        const REACH: Vec3 = Vec3::new(NOTICE_M + 0.01, NOTICE_M + 0.01, Neighbours::SAME_FLOOR_M);
        while lanes != 0 {
            let start = lanes.trailing_zeros() as usize;
            let (mut min, mut max, mut end) = (positions[start], positions[start], start + 1);
            while lanes >> end & 1 == 1
                && positions[end].cmpgt(min - APART).all()
                && positions[end].cmplt(max + APART).all()
            {
                (min, max, end) = (min.min(positions[end]), max.max(positions[end]), end + 1);
            }
            lanes &= u32::MAX << end;
            for run in grid.runs(min - REACH, max + REACH) {
                self.make_room(run.len());
                for first in run.clone().step_by(LANES) {
                    let (others, mut near) = (grid.eight(simd, first), u32x8::splat(simd, 0));
                    for (lane, at) in (start..).zip(&positions[start..end]) {
                        let (x, y) = (others.x - at.x, others.y - at.y);
                        let is_near = (x * x + y * y).simd_lt(NOTICE_M * NOTICE_M)
                            & (others.z - at.z).abs().simd_lt(Neighbours::SAME_FLOOR_M)
                            & others.slots.simd_ne((self.first + lane) as u32);
                        near = is_near.select(near | ((NEAR | HEEDED) << lane), near);
                    }
                    let (is_kept, places) =
                        (near.simd_ne(0) & others.slots.simd_lt(run.end as u32), self.len..self.len + LANES);
                    let slots = others.slots.compress(is_kept);
                    slots.store_slice(&mut self.slots[places.clone()]);
                    (slots.cast_signed().to_float::<f32x8<S>>() * NUDGE_M)
                        .store_slice(&mut self.nudges[places.clone()]);
                    others.x.compress(is_kept).store_slice(&mut self.xs[places.clone()]);
                    others.y.compress(is_kept).store_slice(&mut self.ys[places.clone()]);
                    near.compress(is_kept).store_slice(&mut self.lanes[places]);
                    self.len += is_kept.to_bitmask().count_ones() as usize;
                }
            }
        }
    }

    /// The body in `lane` pushes the one at `slot`, or is pushed by it.
    pub fn overlook(&mut self, lane: usize, slot: u32) {
        let all = self.lanes.iter_mut().zip(&self.slots[..self.len]);
        all.filter(|own| *own.1 == slot).for_each(|own| *own.0 &= !(HEEDED << lane));
    }

    /// Someone in the next room neither slows nor pushes a body. Each wall comes with a lane, and is as seen from there.
    #[inline(always)]
    pub fn hide_behind<S: Simd>(&mut self, simd: S, walls: &[(usize, Segment)]) {
        // Round the end of a wall two bodies can touch, so the nearest always count.
        const ALWAYS_M: f32 = 0.45;
        let count = self.len.div_ceil(LANES);
        let (xs, ys) = (&self.xs.as_chunks::<LANES>().0[..count], &self.ys.as_chunks::<LANES>().0[..count]);
        for &(lane, wall) in walls {
            let (from, to) = (Wide2::splat(simd, wall.from), Wide2::splat(simd, wall.to));
            let (along, own_side, at) = (Wide2::splat(simd, wall.along()), wall.side(Vec2::ZERO), self.at[lane]);
            for ((x, y), lanes) in xs.iter().zip(ys).zip(self.lanes.as_chunks_mut::<LANES>().0) {
                let offset =
                    Wide2 { x: f32x8::load_array_ref(simd, x) - at.x, y: f32x8::load_array_ref(simd, y) - at.y };
                let is_hidden = (offset.perp_dot(from) * offset.perp_dot(to)).simd_lt(0.0)
                    & ((along.perp_dot(offset) + own_side) * own_side).simd_lt(0.0)
                    & offset.dot(offset).simd_gt(ALWAYS_M * ALWAYS_M);
                let own = u32x8::load_array_ref(simd, lanes);
                is_hidden.select(own & !(HEEDED << lane), own).store_array(lanes);
            }
        }
    }

    /// Must come before they are visited. It is a loop of its own, so that the roots of many are under way at once.
    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S) {
        let (at, slots) =
            (Wide2::load(simd, &self.at), i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + self.first as i32);
        let (own_nudges, others) =
            (slots.to_float::<f32x8<S>>() * NUDGE_M, self.xs.iter().zip(&self.ys).zip(&self.nudges));
        for (Measure([x, y, distance_m]), ((&other_x, &other_y), &nudge)) in
            self.measures[..self.len].iter_mut().zip(others)
        {
            let (other, nudge) =
                (Wide2::splat(simd, Vec2::new(other_x, other_y)), f32x8::splat(simd, nudge) - own_nudges);
            let (towards, length_m) = Wide2 { x: other.x - at.x + nudge, y: other.y - at.y }.direction_and_length();
            (*x, *y, *distance_m) = (towards.x.to_array(), towards.y.to_array(), length_m.to_array());
        }
    }

    #[inline(always)]
    pub fn each<S: Simd>(&self, simd: S, mut visit: impl FnMut(Other<S>)) {
        let near = u32x8::from_fn(simd, |lane| NEAR << lane);
        let heeded = near << LANES as u32;
        for ((Measure([x, y, distance_m]), &lanes), &slot) in
            self.measures[..self.len].iter().zip(&self.lanes).zip(&self.slots)
        {
            visit(Other {
                towards: Wide2 { x: f32x8::load_array_ref(simd, x), y: f32x8::load_array_ref(simd, y) },
                distance_m: f32x8::load_array_ref(simd, distance_m),
                is_near: (near & lanes).simd_eq(near),
                is_heeded: (heeded & lanes).simd_eq(heeded),
                slot: slot as usize,
            });
        }
    }

    /// The direction and distance of each that is nearer to one lane than `reach_m`.
    pub fn each_within(&self, lane: usize, reach_m: f32, mut visit: impl FnMut(Vec2, f32)) {
        for (Measure([x, y, distance_m]), lanes) in self.measures[..self.len].iter().zip(&self.lanes) {
            if (distance_m[lane] < reach_m) & (lanes & NEAR << lane != 0) {
                visit(Vec2::new(x[lane], y[lane]), distance_m[lane]);
            }
        }
    }
}

/// What the neighbour is doing, for every lane.
#[inline(always)]
pub(super) fn motion_of<S: Simd>(simd: S, motion: Motion) -> (Wide2<S>, Wide2<S>) {
    (Wide2::splat(simd, motion.heading), Wide2::splat(simd, motion.velocity))
}
