//! Points sorted by grid cell, so that those near a spot are a few unbroken runs. Rebuilt without allocating.

use std::ops::Range;

use base::{Bounds, Vec2, Vec3};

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
    heights: Vec<f32>,
}

impl Neighbours {
    pub fn new(cell_m: f32, storeys: &Storeys) -> Self {
        let (grid, starts) = (Grid::new(Bounds::of([]), cell_m, 1), vec![0; storeys.len() + 1]);
        let (unsorted, ids, points, heights) = Default::default();
        Self { cell_m, storeys: storeys.clone(), grid, starts, unsorted, ids, points, heights }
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
        self.heights.resize(count, 0.0);
        for &(cell, id, at) in self.unsorted.iter().rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            let slot = *start as usize;
            (self.ids[slot], self.points[slot], self.heights[slot]) = (id, at.truncate(), at.z);
        }
    }

    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    #[inline]
    pub fn position(&self, slot: usize) -> Vec3 {
        self.points[slot].extend(self.heights[slot])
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
                && (self.heights[slot] - at.z).abs() < Self::SAME_FLOOR_M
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
            for &(_, at) in &points {
                let mut found = Vec::new();
                neighbours.each_within(at, 2.0, |slot| found.push(neighbours.ids()[slot]));
                found.sort_unstable();
                let is_near = |offset: Vec3| offset.truncate().length_squared() <= 4.0 && offset.z.abs() < 1.2;
                let expected = points.iter().filter(|(_, other)| is_near(*other - at));
                assert_eq!(found, expected.map(|&(id, _)| id).collect::<Vec<_>>());
            }
        }
    }
}
