//! Points sorted by grid cell, so that those near a spot are a few unbroken runs. Rebuilt without allocating.

use std::ops::Range;

use base::{Bounds, Vec2, Vec3};
use fearless_simd::{Level, Simd, SimdBase, f32x8, u32x8};

use crate::cells::{Grid, accumulate};
use crate::storeys::Storeys;

/// So many points are worked on at once.
pub(crate) const LANES: usize = 8;

#[derive(Debug)]
pub struct Neighbours {
    /// The widest instructions that this processor has. Every level gives the same bits.
    pub(crate) level: Level,
    cell_m: f32,
    /// Each has a grid's worth of cells.
    storeys: Storeys,
    grid: Grid,
    mean_per_m2: f32,
    starts: Vec<u32>,
    unsorted: Vec<(u32, u32, Vec3)>,
    ids: Vec<u32>,
    /// Their coordinates, with some more at the end, so that any eight can be read at once.
    axes: [Vec<f32>; 3],
}

/// Those from one slot on. Past the end of a run, the slots are not to be used.
#[derive(Clone, Copy)]
pub(crate) struct Eight<S: Simd> {
    pub slots: u32x8<S>,
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl Neighbours {
    /// Cells are narrower than they are high, which makes runs shorter and no more numerous.
    const COLUMNS: usize = 3;

    pub fn new(cell_m: f32, storeys: &Storeys) -> Self {
        let (grid, starts) = (Grid::new(Bounds::of([]), cell_m, 1), vec![0; storeys.len() + 1]);
        let (unsorted, ids, axes) = Default::default();
        Self {
            level: Level::new(),
            cell_m,
            storeys: storeys.clone(),
            grid,
            mean_per_m2: 0.0,
            starts,
            unsorted,
            ids,
            axes,
        }
    }

    /// Points of one cell stay in the order given.
    pub fn rebuild(&mut self, points: impl Iterator<Item = (u32, Vec3)>) {
        self.unsorted.clear();
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for (id, at) in points {
            (min, max) = (min.min(at.truncate()), max.max(at.truncate()));
            self.unsorted.push((0, id, at));
        }
        let count = self.unsorted.len();
        let bounds = if count == 0 { Bounds::of([]) } else { Bounds { min, max } };
        // Empty cells cost time too, so a few people far apart get larger ones.
        let most_cells = (16 * count + 256).div_ceil(self.storeys.len());
        let grid = Grid::with_columns(bounds, self.cell_m, most_cells, Self::COLUMNS);
        (self.grid, self.mean_per_m2) = (grid, count as f32 / (bounds.size() + self.cell_m).element_product());

        self.starts.clear();
        self.starts.resize(self.storeys.len() * grid.len() + 1, 0);
        let starts = &mut self.starts[..];
        for (cell, _, at) in &mut self.unsorted {
            *cell = (self.storeys.of(at.z) * grid.len() + grid.cell(at.truncate())) as u32;
            starts[*cell as usize] += 1;
        }
        accumulate(starts);
        self.ids.resize(count, 0);
        self.axes.iter_mut().for_each(|axis| axis.resize(count + LANES - 1, 0.0));
        let (ids, [xs, ys, zs]) = (&mut self.ids[..], self.axes.each_mut().map(|axis| &mut axis[..count]));
        for &(cell, id, at) in self.unsorted.iter().rev() {
            starts[cell as usize] -= 1;
            let slot = starts[cell as usize] as usize;
            (ids[slot], xs[slot], ys[slot], zs[slot]) = (id, at.x, at.y, at.z);
        }
    }

    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    #[inline]
    pub fn position(&self, slot: usize) -> Vec3 {
        Vec3::new(self.axes[0][slot], self.axes[1][slot], self.axes[2][slot])
    }

    #[inline(always)]
    pub(crate) fn eight<S: Simd>(&self, simd: S, first: usize) -> Eight<S> {
        let [x, y, z] = &self.axes;
        Eight {
            slots: u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as u32,
            x: f32x8::from_slice(simd, &x[first..first + LANES]),
            y: f32x8::from_slice(simd, &y[first..first + LANES]),
            z: f32x8::from_slice(simd, &z[first..first + LANES]),
        }
    }

    #[inline]
    pub(crate) fn row_m(&self) -> f32 {
        self.grid.row_m()
    }

    #[inline]
    pub(crate) fn mean_per_m2(&self) -> f32 {
        self.mean_per_m2
    }

    /// Runs of slots, in order, that hold all those in a box and some more.
    #[inline(always)]
    pub(crate) fn runs(&self, min: Vec3, max: Vec3) -> Runs<'_> {
        let (grid, storeys) = (&self.grid, self.storeys.between(min.z, max.z));
        let (rows, columns) = (grid.row(min.y)..grid.row(max.y) + 1, grid.column(min.x)..grid.column(max.x) + 1);
        Runs { all: self, row: rows.start, storeys, rows, columns }
    }

    /// Gives `visit` the slot of each that is within `reach_m`, on the same floor as `at`.
    #[inline]
    pub fn each_within(&self, at: Vec3, reach_m: f32, mut visit: impl FnMut(usize)) {
        let is_near = |&slot: &usize| {
            let offset = self.position(slot) - at;
            offset.truncate().length_squared() <= reach_m * reach_m && offset.z.abs() < Self::SAME_FLOOR_M
        };
        let reach = Vec3::new(reach_m, reach_m, Self::SAME_FLOOR_M);
        self.runs(at - reach, at + reach).for_each(|run| run.filter(is_near).for_each(&mut visit));
    }

    /// Bodies that are further apart in height than this pass over each other.
    pub const SAME_FLOOR_M: f32 = 1.2;
}

pub(crate) struct Runs<'a> {
    all: &'a Neighbours,
    storeys: Range<usize>,
    rows: Range<usize>,
    columns: Range<usize>,
    row: usize,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if self.row >= self.rows.end {
            (self.storeys.start, self.row) = (self.storeys.start + 1, self.rows.start);
        }
        if self.storeys.is_empty() {
            return None;
        }
        let (Neighbours { grid, starts, .. }, columns) = (self.all, &self.columns);
        let first = (self.storeys.start * grid.rows + self.row) * grid.columns;
        self.row += 1;
        Some(starts[first + columns.start] as usize..starts[first + columns.end] as usize)
    }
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
