//! Picks out the few walls that a line may meet, four at a time, from cells that are large enough to hold several.
//! Stepping through small cells costs more in branches that go the wrong way than it saves in walls.

use base::{Segment, Vec2};
use wide::f32x4;

use crate::cells::CellLists;

const WALLS_PER_CELL: f32 = 4.0;

#[derive(Debug)]
pub(crate) struct Sieve {
    cells: CellLists,
    /// The coordinates of the ends of each wall that is listed, and of three more, so that any four can be read at once.
    ends: [Vec<f32>; 4],
}

/// The ends of four walls.
#[derive(Clone, Copy)]
pub(crate) struct Four {
    from: [f32x4; 2],
    to: [f32x4; 2],
}

impl Four {
    /// [`Segment::side`] of each end.
    #[inline]
    fn sides_of(self, line: Segment) -> [f32x4; 2] {
        let along = line.along();
        [self.from, self.to].map(|[x, y]| along.x * (y - line.from.y) - along.y * (x - line.from.x))
    }

    #[inline]
    fn along(self) -> [f32x4; 2] {
        [self.to[0] - self.from[0], self.to[1] - self.from[1]]
    }

    /// The same of the line's ends, by each wall.
    #[inline]
    fn sides(self, line: Segment) -> [f32x4; 2] {
        let [x, y] = self.along();
        [line.from, line.to].map(|end| x * (end.y - self.from[1]) - y * (end.x - self.from[0]))
    }

    /// A mask of just those for which [`Segment::crosses`] holds.
    #[inline]
    pub fn crossing(self, line: Segment) -> f32x4 {
        let straddles = |[first, second]: [f32x4; 2]| first.simd_gt(0.0) ^ second.simd_gt(0.0);
        straddles(self.sides_of(line)) & straddles(self.sides(line))
    }

    /// A mask of those within `reach_m` of a line of this length, and a few more.
    #[inline]
    pub fn near(self, line: Segment, length_m: f32, reach_m: f32) -> f32x4 {
        const ROUNDING_M: f32 = 0.01;
        let (reach_m, along) = (reach_m + ROUNDING_M, line.along());
        let overlaps = |[first, second]: [f32x4; 2], low: f32x4, high: f32x4| {
            first.fast_max(second).simd_ge(low) & first.fast_min(second).simd_le(high)
        };
        let ahead = [self.from, self.to].map(|[x, y]| along.x * (x - line.from.x) + along.y * (y - line.from.y));
        let ([x, y], margin) = (self.along(), f32x4::splat(reach_m * length_m));
        let own_margin = reach_m * (x.abs() + y.abs());
        overlaps(self.sides_of(line), -margin, margin)
            & overlaps(ahead, -margin, margin + length_m * length_m)
            & overlaps(self.sides(line), -own_margin, own_margin)
    }

    #[inline]
    fn distances_m2(self, at: Vec2) -> f32x4 {
        let ([along_x, along_y], [x, y]) = (self.along(), [at.x - self.from[0], at.y - self.from[1]]);
        let share = (x * along_x + y * along_y) / (along_x * along_x + along_y * along_y).fast_max(1e-12.into());
        let share = share.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        let [x, y] = [x - along_x * share, y - along_y * share];
        x * x + y * y
    }
}

impl Sieve {
    /// Each of `walls` is known by its entry in `numbers`, and is found by lines that come within `margin_m` of it.
    pub fn new(walls: &[[Vec2; 2]], numbers: &[u32], margin_m: f32) -> Self {
        let size = base::Bounds::of(walls.iter().flatten().copied()).size();
        let cell_m = (WALLS_PER_CELL * size.x * size.y / walls.len().max(1) as f32).sqrt().clamp(1.5, 8.0);
        let cells = CellLists::new(walls, cell_m, margin_m);
        let listed = || cells.items().iter().map(|&index| walls[index as usize]);
        let ends = [0, 1, 2, 3].map(|part| listed().map(|own| own[part / 2][part % 2]).chain([0.0; 3]).collect());
        Self { cells: cells.renumbered(numbers), ends }
    }

    #[inline]
    fn four(&self, first: usize) -> Four {
        let read = |part: usize| f32x4::from(self.ends[part][first..first + 4].as_chunks().0[0]);
        Four { from: [read(0), read(1)], to: [read(2), read(3)] }
    }

    /// Whether `test` holds for any wall along `line` that is in the mask which `pick` gives.
    #[inline]
    pub fn any_along(&self, line: Segment, pick: impl Fn(Four) -> f32x4, mut test: impl FnMut(u32) -> bool) -> bool {
        self.cells.any_run_along(line, |run| {
            let mut first = run.start;
            while first < run.end {
                let mut picked = pick(self.four(first)).to_bitmask();
                while picked != 0 {
                    let index = first + picked.trailing_zeros() as usize;
                    if index < run.end && test(self.cells.items()[index]) {
                        return true;
                    }
                    picked &= picked - 1;
                }
                first += 4;
            }
            false
        })
    }

    /// No wall is nearer than this, which is at most `most_m`.
    #[inline]
    pub fn room_m(&self, at: Vec2, most_m: f32) -> f32 {
        let mut least = f32x4::splat(most_m * most_m);
        for run in self.cells.runs_around(at, most_m) {
            run.step_by(4).for_each(|first| least = least.fast_min(self.four(first).distances_m2(at)));
        }
        let [a, b, c, d] = least.to_array();
        a.min(b).min(c.min(d)).sqrt()
    }
}
