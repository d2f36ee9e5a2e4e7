//! Points sorted by grid cell, so that those near a spot are a few unbroken runs. Rebuilt without allocating.

use std::ops::Range;

use base::{Bounds, Vec2};

use crate::cells::{Grid, accumulate};

#[derive(Debug)]
pub struct Neighbours {
    cell_m: f32,
    grid: Grid,
    starts: Vec<u32>,
    unsorted: Vec<(u32, u32, Vec2)>,
    ids: Vec<u32>,
    points: Vec<Vec2>,
}

impl Neighbours {
    pub fn new(cell_m: f32) -> Self {
        let grid = Grid::new(Bounds::of([]), cell_m, 1);
        Self { cell_m, grid, starts: vec![0; 2], unsorted: Vec::new(), ids: Vec::new(), points: Vec::new() }
    }

    /// Points of one cell stay in the order given.
    pub fn rebuild(&mut self, points: impl Iterator<Item = (u32, Vec2)>) {
        self.unsorted.clear();
        self.unsorted.extend(points.map(|(id, at)| (0, id, at)));
        let count = self.unsorted.len();
        let bounds = Bounds::of(self.unsorted.iter().map(|&(.., at)| at));
        // Empty cells cost time too, so a few people far apart get larger ones.
        self.grid = Grid::new(bounds, self.cell_m, 16 * count + 256);

        self.starts.clear();
        self.starts.resize(self.grid.len() + 1, 0);
        for (cell, _, at) in &mut self.unsorted {
            *cell = self.grid.cell(*at) as u32;
            self.starts[*cell as usize] += 1;
        }
        accumulate(&mut self.starts);
        self.ids.resize(count, 0);
        self.points.resize(count, Vec2::ZERO);
        for &(cell, id, at) in self.unsorted.iter().rev() {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.ids[*start as usize] = id;
            self.points[*start as usize] = at;
        }
    }

    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Runs of [`ids`](Self::ids) and [`points`](Self::points) that hold all those within `reach_m`, and some more.
    #[inline]
    pub fn runs(&self, at: Vec2, reach_m: f32) -> impl Iterator<Item = Range<usize>> {
        let grid = &self.grid;
        let (left, right) = (grid.column(at.x - reach_m), grid.column(at.x + reach_m));
        (grid.row(at.y - reach_m)..grid.row(at.y + reach_m) + 1).map(move |row| {
            let first = row * grid.columns;
            self.starts[first + left] as usize..self.starts[first + right + 1] as usize
        })
    }

    pub fn within(&self, at: Vec2, reach_m: f32) -> impl Iterator<Item = (u32, Vec2)> {
        self.runs(at, reach_m)
            .flatten()
            .map(|slot| (self.ids[slot], self.points[slot]))
            .filter(move |(_, point)| point.distance_squared(at) <= reach_m * reach_m)
    }
}

#[cfg(test)]
mod tests {
    use base::Stream;

    use super::*;

    #[test]
    fn finds_what_a_full_scan_finds() {
        let mut random = Stream::new(1, "", "");
        let mut neighbours = Neighbours::new(1.5);
        for spread_m in [3.0, 30.0, 3000.0] {
            let mut point = || Vec2::new(random.between(-spread_m, spread_m), random.between(-9.0, 9.0));
            let points: Vec<(u32, Vec2)> = (0..400).map(|id| (id, point())).collect();
            neighbours.rebuild(points.iter().copied());
            for &(_, at) in &points {
                let mut found: Vec<u32> = neighbours.within(at, 2.0).map(|(id, _)| id).collect();
                found.sort_unstable();
                let expected = points.iter().filter(|(_, other)| other.distance_squared(at) <= 4.0);
                assert_eq!(found, expected.map(|&(id, _)| id).collect::<Vec<_>>());
            }
        }
    }
}
