//! A grid over the plane, and lists of the fixed shapes that lie near each of its cells.

use std::ops::{Range, RangeInclusive};

use base::{Bounds, Polygon, Segment, Vec2};

/// Points outside the grid belong to the nearest cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    min: Vec2,
    per_m: Vec2,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    /// Cells are `cell_m` wide, or wider where there would otherwise be more than about `most_cells`.
    pub fn new(bounds: Bounds, cell_m: f32, most_cells: usize) -> Self {
        let size = bounds.size();
        let most = most_cells as f32;
        let per_m = 1.0 / cell_m.max((size.x * size.y / most).sqrt()).max(size.max_element() / most);
        Self::of(bounds, Vec2::splat(per_m))
    }

    /// The same, with each cell cut into so many columns.
    pub fn with_columns(bounds: Bounds, cell_m: f32, most_cells: usize, columns: usize) -> Self {
        Self::of(bounds, Self::new(bounds, cell_m, most_cells.div_ceil(columns)).per_m * Vec2::new(columns as f32, 1.0))
    }

    fn of(bounds: Bounds, per_m: Vec2) -> Self {
        let size = bounds.size() * per_m;
        Self { min: bounds.min, per_m, columns: size.x as usize + 1, rows: size.y as usize + 1 }
    }

    #[inline]
    pub fn row_m(&self) -> f32 {
        1.0 / self.per_m.y
    }

    pub fn len(&self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    pub fn column(&self, x: f32) -> usize {
        (((x - self.min.x) * self.per_m.x) as u32 as usize).min(self.columns - 1)
    }

    #[inline]
    pub fn row(&self, y: f32) -> usize {
        (((y - self.min.y) * self.per_m.y) as u32 as usize).min(self.rows - 1)
    }

    #[inline]
    pub fn cell(&self, at: Vec2) -> usize {
        self.row(at.y) * self.columns + self.column(at.x)
    }

    /// The least and greatest `x` of the part of `line` that is within `margin_m` of `row`.
    #[inline]
    fn extent(&self, line: Segment, row: usize, margin_m: f32) -> Option<(f32, f32)> {
        let low = self.min.y + row as f32 / self.per_m.y - margin_m;
        let high = self.min.y + (row + 1) as f32 / self.per_m.y + margin_m;
        if line.from.y.max(line.to.y) < low || line.from.y.min(line.to.y) > high {
            return None;
        }
        let rise = line.along().y;
        let x_at = |y: f32| line.at(((y - line.from.y) / rise).clamp(0.0, 1.0)).x;
        let (a, b) = if rise == 0.0 { (line.from.x, line.to.x) } else { (x_at(low), x_at(high)) };
        Some((a.min(b), a.max(b)))
    }

    /// The cells within `margin_m` of the convex shape `corners`, as one run for each row.
    fn cover(&self, corners: &[Vec2], margin_m: f32) -> impl Iterator<Item = RangeInclusive<usize>> {
        let bounds = Bounds::of(corners.iter().copied()).grown(margin_m);
        (self.row(bounds.min.y)..=self.row(bounds.max.y)).filter_map(move |row| {
            let extents = Polygon::ring_edges(corners).filter_map(|edge| self.extent(edge, row, margin_m));
            let (left, right) = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
            let first = row * self.columns;
            Some(first + self.column(left - margin_m)..=first + self.column(right + margin_m))
        })
    }
}

#[derive(Debug)]
pub(crate) struct CellLists {
    grid: Grid,
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl CellLists {
    const MOST_CELLS: usize = 1 << 22;

    /// Lists the index of each convex shape in every cell that is within `margin_m` of it.
    pub fn new<const CORNERS: usize>(shapes: &[[Vec2; CORNERS]], cell_m: f32, margin_m: f32) -> Self {
        let bounds = Bounds::of(shapes.iter().flatten().copied()).grown(margin_m);
        let grid = Grid::new(bounds, cell_m, Self::MOST_CELLS);
        let mut starts = vec![0; grid.len() + 1];
        for cell in shapes.iter().flat_map(|shape| grid.cover(shape, margin_m)).flatten() {
            starts[cell] += 1;
        }
        let mut items = vec![0; accumulate(&mut starts)];
        for (index, shape) in shapes.iter().enumerate().rev() {
            for cell in grid.cover(shape, margin_m).flatten() {
                starts[cell] -= 1;
                items[starts[cell] as usize] = index as u32;
            }
        }
        Self { grid, starts, items }
    }

    /// Lists each shape by its entry in `numbers`.
    pub fn renumbered(mut self, numbers: &[u32]) -> Self {
        self.items.iter_mut().for_each(|item| *item = numbers[*item as usize]);
        self
    }

    /// The shapes of every cell, one cell after another. The runs below are ranges of it.
    pub fn items(&self) -> &[u32] {
        &self.items
    }

    #[inline]
    fn run(&self, first: usize, last: usize) -> Range<usize> {
        self.starts[first] as usize..self.starts[last + 1] as usize
    }

    #[inline]
    pub fn near(&self, at: Vec2) -> &[u32] {
        let cell = self.grid.cell(at);
        &self.items[self.run(cell, cell)]
    }

    #[inline]
    pub fn runs_around(&self, at: Vec2, reach_m: f32) -> impl Iterator<Item = Range<usize>> {
        let (left, right) = (self.grid.column(at.x - reach_m), self.grid.column(at.x + reach_m));
        (self.grid.row(at.y - reach_m)..self.grid.row(at.y + reach_m) + 1)
            .map(move |row| self.run(row * self.grid.columns + left, row * self.grid.columns + right))
    }

    /// The shapes listed within `reach_m` of `at`, some more than once.
    pub fn around(&self, at: Vec2, reach_m: f32) -> impl Iterator<Item = u32> {
        self.runs_around(at, reach_m).flat_map(|run| &self.items[run]).copied()
    }

    /// Whether `test` holds for any shape listed in a cell that `line` passes through. The lists' margin makes up for rounding.
    #[inline]
    pub fn any_along(&self, line: Segment, mut test: impl FnMut(u32) -> bool) -> bool {
        self.any_run_along(line, |run| self.items[run].iter().any(|&item| test(item)))
    }

    #[inline]
    pub fn any_run_along(&self, line: Segment, mut test: impl FnMut(Range<usize>) -> bool) -> bool {
        let grid = &self.grid;
        let (first, last) = (grid.row(line.from.y), grid.row(line.to.y));
        // Where it leaves the first row, and how far across it goes in each after that.
        let (is_rising, slope, row_m) = (first < last, line.along().x / line.along().y, grid.row_m());
        let edge_y = grid.min.y + (first + usize::from(is_rising)) as f32 * row_m;
        let (edge_x, stride_m) =
            (line.from.x + slope * (edge_y - line.from.y), slope * if is_rising { row_m } else { -row_m });
        let (count, mut from) = (first.abs_diff(last), grid.column(line.from.x));
        // Starting from the near end finds the usual blocker first.
        for step in 0..count + 1 {
            let to = grid.column(if step == count { line.to.x } else { edge_x + stride_m * step as f32 });
            let start = if is_rising { first + step } else { first - step } * grid.columns;
            if test(self.run(start + from.min(to), start + from.max(to))) {
                return true;
            }
            from = to;
        }
        false
    }
}

/// Turns counts into running totals, and returns the last.
pub(crate) fn accumulate(counts: &mut [u32]) -> usize {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
    total as usize
}
