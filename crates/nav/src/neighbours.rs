//! Points sorted by grid cell, so that those near a spot are a few unbroken runs. Rebuilt without allocating.

use std::ops::Range;

use base::{Bounds, Vec2, Vec3};
use wide::{f32x4, u32x4};

use crate::cells::{Grid, accumulate};
use crate::storeys::Storeys;

#[derive(Debug)]
pub struct Neighbours {
    cell_m: f32,
    /// Each has a grid's worth of cells.
    storeys: Storeys,
    grid: Grid,
    starts: Vec<u32>,
    unsorted: Vec<(u32, u32, Vec3)>,
    ids: Vec<u32>,
    points: Vec<Vec2>,
    /// The same by axis, with three more at the end, so that any four can be read at once.
    axes: [Vec<f32>; 3],
}

impl Neighbours {
    pub fn new(cell_m: f32, storeys: &Storeys) -> Self {
        let (grid, starts) = (Grid::new(Bounds::of([]), cell_m, 1), vec![0; storeys.len() + 1]);
        let (unsorted, ids, points, axes) = Default::default();
        Self { cell_m, storeys: storeys.clone(), grid, starts, unsorted, ids, points, axes }
    }

    /// Points of one cell stay in the order given.
    pub fn rebuild(&mut self, points: impl Iterator<Item = (u32, Vec3)>) {
        self.unsorted.clear();
        self.unsorted.extend(points.map(|(id, at)| (0, id, at)));
        let count = self.unsorted.len();
        let bounds = Bounds::of(self.unsorted.iter().map(|&(.., at)| at.truncate()));
        // Empty cells cost time too, so a few people far apart get larger ones.
        self.grid = Grid::new(bounds, self.cell_m, (16 * count + 256).div_ceil(self.storeys.len()));

        self.starts.clear();
        self.starts.resize(self.storeys.len() * self.grid.len() + 1, 0);
        for (cell, _, at) in &mut self.unsorted {
            *cell = (self.storeys.of(at.z) * self.grid.len() + self.grid.cell(at.truncate())) as u32;
            self.starts[*cell as usize] += 1;
        }
        accumulate(&mut self.starts);
        self.ids.resize(count, 0);
        self.points.resize(count, Vec2::ZERO);
        self.axes.iter_mut().for_each(|axis| axis.resize(count + 3, 0.0));
        for &(cell, id, at) in self.unsorted.iter().rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            let slot = *start as usize;
            (self.ids[slot], self.points[slot]) = (id, at.truncate());
            self.axes.iter_mut().zip(at.to_array()).for_each(|(axis, own)| axis[slot] = own);
        }
    }

    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Fills `slots` with those within `reach_m` of the one at `own` and on its floor, but for itself, and returns how
    /// many there are. If they do not all fit, some are overwritten.
    #[inline]
    pub(crate) fn list_near<const LEN: usize>(&self, own: usize, reach_m: f32, slots: &mut [u32; LEN]) -> usize {
        /// For each mask of four lanes, those that are set, and how many.
        const PACKED: [([u32; 4], u32); 16] = {
            let (mut table, mut bit) = ([([0; 4], 0); 16], 0);
            while bit < 64 {
                let (lanes, count) = &mut table[bit / 4];
                if (bit / 4) >> (bit % 4) & 1 == 1 {
                    lanes[*count as usize] = bit as u32 % 4;
                    *count += 1;
                }
                bit += 1;
            }
            table
        };
        let (at, mut count) = (self.position(own), 0);
        self.runs(at, reach_m, Self::SAME_FLOOR_M, |run| {
            let [xs, ys, zs] = self.axes.each_ref().map(|axis| axis[run.start..run.end + 3].as_chunks::<4>().0);
            let mut others = u32x4::from([0, 1, 2, 3]) + u32x4::splat(run.start as u32);
            let (end, own) = (u32x4::splat(run.end as u32), u32x4::splat(own as u32));
            // Without a branch: about a third are near, which no predictor can learn.
            for (index, ((&x, &y), &z)) in xs.iter().zip(ys).zip(zs).enumerate() {
                let (x, y, z) = (f32x4::from(x) - at.x, f32x4::from(y) - at.y, f32x4::from(z) - at.z);
                let is_near = (x * x + y * y).simd_lt(reach_m * reach_m) & z.abs().simd_lt(Self::SAME_FLOOR_M);
                let is_other = others.simd_lt(end) & !others.simd_eq(own);
                let (lanes, more) = PACKED[(is_near.to_bitmask() & is_other.to_bitmask()) as usize % 16];
                let first = u32x4::splat((run.start + 4 * index) as u32);
                slots[count.min(LEN - 4)..][..4].copy_from_slice((u32x4::from(lanes) + first).as_array());
                (count, others) = (count + more as usize, others + u32x4::splat(4));
            }
        });
        count
    }

    #[inline]
    pub fn position(&self, slot: usize) -> Vec3 {
        self.points[slot].extend(self.axes[2][slot])
    }

    /// Gives `visit` runs of slots that hold all those within `reach_m` across and `rise_m` up or down, and some more.
    #[inline]
    pub fn runs(&self, at: Vec3, reach_m: f32, rise_m: f32, mut visit: impl FnMut(Range<usize>)) {
        let grid = &self.grid;
        let (left, right) = (grid.column(at.x - reach_m), grid.column(at.x + reach_m));
        for storey in self.storeys.between(at.z - rise_m, at.z + rise_m) {
            for row in grid.row(at.y - reach_m)..grid.row(at.y + reach_m) + 1 {
                let first = (storey * grid.rows + row) * grid.columns;
                visit(self.starts[first + left] as usize..self.starts[first + right + 1] as usize);
            }
        }
    }

    /// Gives `visit` the slot of each that is within `reach_m`, on the same floor as `at`.
    #[inline]
    pub fn each_within(&self, at: Vec3, reach_m: f32, mut visit: impl FnMut(usize)) {
        let is_near = |&slot: &usize| {
            self.points[slot].distance_squared(at.truncate()) <= reach_m * reach_m
                && (self.axes[2][slot] - at.z).abs() < Self::SAME_FLOOR_M
        };
        self.runs(at, reach_m, Self::SAME_FLOOR_M, |run| run.filter(is_near).for_each(&mut visit));
    }

    /// Bodies that are further apart in height than this pass over each other.
    pub const SAME_FLOOR_M: f32 = 1.2;
}

#[cfg(test)]
mod tests {
    use base::Stream;

    use super::*;

    #[test]
    fn finds_what_a_full_scan_finds() {
        let mut random = Stream::new(1, "", "");
        let mut neighbours = Neighbours::new(1.5, &Storeys::about(&[0.0, 3.0, 6.0]));
        for spread_m in [3.0, 30.0, 3000.0] {
            let mut point =
                || Vec3::new(random.between(-spread_m, spread_m), random.between(-9.0, 9.0), random.between(0.0, 6.0));
            let points: Vec<(u32, Vec3)> = (0..400).map(|id| (id, point())).collect();
            neighbours.rebuild(points.iter().copied());
            for &(id, at) in &points {
                let mut found = Vec::new();
                neighbours.each_within(at, 2.0, |slot| found.push(neighbours.ids()[slot]));
                found.sort_unstable();
                let is_near = |offset: Vec3| offset.truncate().length_squared() <= 4.0 && offset.z.abs() < 1.2;
                let expected = points.iter().filter(|(_, other)| is_near(*other - at));
                assert_eq!(found, expected.map(|&(id, _)| id).collect::<Vec<_>>());

                let (own, mut slots) = (neighbours.ids().iter().position(|&own| own == id).unwrap(), [0; 400]);
                let count = neighbours.list_near(own, 2.0, &mut slots);
                let mut listed: Vec<u32> =
                    slots[..count].iter().map(|&slot| neighbours.ids()[slot as usize]).chain([id]).collect();
                listed.sort_unstable();
                assert_eq!(listed, found);
            }
        }
    }
}
