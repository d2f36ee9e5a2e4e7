//! What bodies bump into and eyes cannot see through: the edges of the free floor, and the leaves of gates.

use base::{Segment, Thing, Vec2, Vec3};
use smallvec::SmallVec;

use crate::floors::Floors;
use crate::sieve::{Four, Sieve};
use crate::storeys::StoreyLists;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub line: Segment,
    /// The lowest and the highest floor that it is met from.
    pub heights: [f32; 2],
    /// The elevation above which it hides nothing.
    pub top: f32,
    /// The gate that this is a leaf of. A leaf is solid only while its gate is shut.
    pub gate: Option<Thing>,
    /// It is the leaf that a route crosses to pass its gate. A gate through a double wall has others.
    pub is_threshold: bool,
    pub is_lift_door: bool,
}

impl Wall {
    /// One that stands on the floor from `from` to `to`.
    pub fn fixed(from: Vec3, to: Vec3) -> Self {
        let (line, heights) = (Segment::new(from.truncate(), to.truncate()), [from.z.min(to.z), from.z.max(to.z)]);
        Self { line, heights, top: f32::MAX, gate: None, is_threshold: false, is_lift_door: false }
    }

    #[inline]
    fn is_at_height(&self, z: f32) -> bool {
        (self.heights[0] <= z) & (z <= self.heights[1])
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Screen {
    Wall(Segment),
    /// The two are on different floors.
    Floor,
}

#[derive(Debug)]
pub struct Walls {
    walls: Vec<Wall>,
    cells: StoreyLists,
    /// The leaves of gates alone.
    leaves: StoreyLists,
    /// By storey.
    sieves: Vec<Sieve>,
    floors: Floors,
    has_low_ones: bool,
}

fn flat(from: Vec3, to: Vec3) -> Segment {
    Segment::new(from.truncate(), to.truncate())
}

impl Walls {
    /// Queries see walls up to this far from a point or a line.
    pub const REACH_M: f32 = 0.5;

    pub(crate) fn new(mut walls: Vec<Wall>, floors: Floors) -> Self {
        let reach_m = floors.wall_reach_m();
        walls.iter_mut().for_each(|wall| wall.heights = [wall.heights[0] - reach_m, wall.heights[1] + reach_m]);
        let shapes = || (0..).zip(walls.iter().map(|wall| ([wall.line.from, wall.line.to], wall.heights)));
        let (storeys, leaves) = (floors.storeys(), shapes().filter(|own| walls[own.0 as usize].gate.is_some()));
        Self {
            cells: StoreyLists::new(shapes(), storeys, 1.0, Self::REACH_M),
            leaves: StoreyLists::new(leaves, storeys, 2.0, Self::REACH_M),
            sieves: storeys.sort(shapes()).iter().map(|own| Sieve::new(&own.0, &own.1, Self::REACH_M)).collect(),
            has_low_ones: walls.iter().any(|wall| wall.top != f32::MAX),
            walls,
            floors,
        }
    }

    /// The ends of each but the leaves of gates, on the lowest floor that it stands on.
    pub fn fixed_lines(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let (reach_m, fixed) = (self.floors.wall_reach_m(), self.walls.iter().filter(|own| own.gate.is_none()));
        fixed.map(move |own| [own.line.from, own.line.to].map(|end| end.extend(own.heights[0] + reach_m)))
    }

    /// Whether any can be seen over.
    pub fn has_low_ones(&self) -> bool {
        self.has_low_ones
    }

    pub fn floors(&self) -> &Floors {
        &self.floors
    }

    #[inline]
    pub(crate) fn near(&self, at: Vec3) -> impl Iterator<Item = &Wall> {
        self.cells.near(at).iter().map(|&index| &self.walls[index as usize]).filter(move |wall| wall.is_at_height(at.z))
    }

    #[inline]
    pub(crate) fn leaves_near(&self, at: Vec3) -> impl Iterator<Item = &Wall> {
        self.leaves.near(at).iter().map(|&index| &self.walls[index as usize]).filter(move |own| own.is_at_height(at.z))
    }

    /// Those within `reach_m`, and some more.
    pub(crate) fn around(&self, at: Vec3, reach_m: f32) -> impl Iterator<Item = &Wall> {
        let listed = self.cells.at_height(at.z).around(at.truncate(), (reach_m - Self::REACH_M).max(0.0));
        let mut indices: SmallVec<[u32; 64]> = listed.collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| &self.walls[index as usize]).filter(move |wall| wall.is_at_height(at.z))
    }

    /// Whether `test` holds for a wall near the way over the floor from `from` straight to `to`, or that
    /// way ends on another floor than `to`. It need not be tried on those that `pick` leaves out.
    #[inline]
    fn any_along(
        &self,
        from: Vec3,
        to: Vec3,
        pick: impl Fn(Four) -> wide::f32x4,
        mut test: impl FnMut(&Wall) -> bool,
    ) -> bool {
        if !(self.floors.is_flat() || (from.z == to.z && self.floors.is_level(from.z))) {
            return self.any_along_slopes(from, to, &mut test);
        }
        (from.z - to.z).abs() > Floors::REACH_M
            || self.sieve(from.z).any_along(flat(from, to), pick, |index| {
                let wall = &self.walls[index as usize];
                wall.is_at_height(from.z) && test(wall)
            })
    }

    #[inline]
    fn sieve(&self, z: f32) -> &Sieve {
        &self.sieves[self.floors.storeys().of(z)]
    }

    /// The same for the walls that it crosses.
    #[inline]
    fn any_crossed(&self, from: Vec3, to: Vec3, mut test: impl FnMut(&Wall) -> bool) -> bool {
        let line = flat(from, to);
        self.any_along(from, to, |four| four.crossing(line), |wall| wall.line.crosses(line) && test(wall))
    }

    fn any_along_slopes(&self, from: Vec3, to: Vec3, test: &mut dyn FnMut(&Wall) -> bool) -> bool {
        const STRIDE_M: f32 = 0.5;
        let mut any_at = |z: f32, line: Segment| {
            self.cells.at_height(z).any_along(line, |index| {
                let wall = &self.walls[index as usize];
                wall.is_at_height(z) && test(wall)
            })
        };
        let (line, mut z) = (flat(from, to), from.z);
        let strides = (line.length() / STRIDE_M).ceil().max(1.0);
        (0..strides as u32).any(|index| {
            let stride = Segment::new(line.at(index as f32 / strides), line.at((index + 1) as f32 / strides));
            let before = z;
            z = self.floors.under(stride.to.extend(z), to.z);
            any_at(before.midpoint(z), stride)
        }) || (z - to.z).abs() > Floors::REACH_M
    }

    /// The distance to the nearest wall or shut gate, up to [`REACH_M`](Self::REACH_M).
    pub fn clearance_m(&self, at: Vec3, is_shut: impl Fn(Thing) -> bool) -> f32 {
        let solid = self.near(at).filter(|wall| wall.gate.is_none_or(&is_shut));
        solid.map(|wall| wall.line.distance(at.truncate())).fold(Self::REACH_M, f32::min)
    }

    /// No wall or gate lies between `at` and anything at its height that is nearer than this, which is at most `most_m`.
    #[inline]
    pub fn open_m(&self, at: Vec3, most_m: f32) -> f32 {
        const ROUNDING_M: f32 = 0.01;
        let is_level = self.floors.is_flat() || self.floors.is_level(at.z);
        if is_level { self.sieve(at.z).room_m(at.truncate(), most_m) - ROUNDING_M } else { 0.0 }
    }

    /// Whether there is no wall or gate within `reach_m`.
    pub fn is_clear_round(&self, at: Vec3, reach_m: f32) -> bool {
        self.around(at, reach_m).all(|wall| wall.line.distance(at.truncate()) > reach_m)
    }

    /// The clearance of a line of any length, up to `most_m`.
    pub fn line_clearance_m(&self, line: Segment, z: f32, most_m: f32) -> f32 {
        let near = self.around(line.middle().extend(z), line.length() / 2.0 + most_m);
        near.map(|wall| line.bridge(wall.line).length()).fold(most_m, f32::min)
    }

    /// Whether the way from `eye` to `to` meets no wall, and no gate that `is_shut`.
    #[inline]
    pub fn is_in_sight(&self, eye: Vec3, to: Vec3, is_shut: impl Fn(Thing) -> bool) -> bool {
        !self.any_crossed(eye, to, |wall| wall.gate.is_none_or(&is_shut))
    }

    /// What first stops a ray from `rises[0]` above the floor at `from` to `rises[1]` above it at `to`.
    #[inline]
    pub fn screen(&self, from: Vec3, to: Vec3, rises: [f32; 2], is_shut: impl Fn(Thing) -> bool) -> Option<Screen> {
        let (line, mut screen) = (flat(from, to), Screen::Floor);
        let [low, high] = [from.z + rises[0], to.z + rises[1]];
        let is_under = |wall: &Wall| {
            wall.top == f32::MAX || line.meets(wall.line).is_none_or(|at| low + (high - low) * at < wall.top)
        };
        self.any_crossed(from, to, |wall| {
            let hides = wall.gate.is_none_or(&is_shut) && is_under(wall);
            if hides {
                screen = Screen::Wall(wall.line);
            }
            hides
        })
        .then_some(screen)
    }

    /// How many walls the straight way from `from` passes through, on its floor, and how many gates that are shut.
    pub fn partitions(&self, from: Vec3, to: Vec2, is_shut: impl Fn(Thing) -> bool) -> (usize, usize) {
        let line = Segment::new(from.truncate(), to);
        let mut crossed: SmallVec<[u32; 16]> = SmallVec::new();
        let note = |index: u32| {
            let is_new = self.walls[index as usize].is_at_height(from.z) && !crossed.contains(&index);
            crossed.extend(is_new.then_some(index));
            false
        };
        self.sieve(from.z).any_along(line, |four| four.crossing(line), note);
        let walls = || crossed.iter().map(|&index| &self.walls[index as usize]);
        // A wall has two faces.
        let faces = walls().filter(|wall| wall.gate.is_none() && wall.top == f32::MAX).count();
        (faces.div_ceil(2), walls().filter(|wall| wall.is_threshold && wall.gate.is_some_and(&is_shut)).count())
    }

    /// Whether the straight way crosses no gate but `through`, and keeps `clearance_m` from every wall, or at
    /// least comes no nearer to it than where it starts.
    pub fn is_walkable(&self, from: Vec3, to: Vec3, clearance_m: f32, through: Option<Thing>) -> bool {
        const ROUNDING_M: f32 = 0.005;
        let line = flat(from, to);
        let is_in_the_way = |wall: &Wall| {
            if wall.gate.is_some() {
                return wall.is_threshold && wall.gate != through && wall.line.crosses(line);
            }
            let edge = wall.line;
            edge.crosses(line) || {
                let nearest_m = line.distance(edge.from).min(line.distance(edge.to)).min(edge.distance(line.to));
                nearest_m < clearance_m && nearest_m < edge.distance(line.from) - ROUNDING_M
            }
        };
        // A wide body sweeps more cells than its centre does.
        let lanes = ((clearance_m - Self::REACH_M) / Self::REACH_M).ceil().max(0.0) as i32;
        let length_m = line.length();
        !(-lanes..lanes + 1).any(|lane| {
            let aside = if lane == 0 { Vec3::ZERO } else { (line.normal() * lane as f32 * Self::REACH_M).extend(0.0) };
            self.any_along(from + aside, to + aside, |four| four.near(line, length_m, clearance_m), is_in_the_way)
        })
    }

    /// The point of the floor that is `offset` from `from`, going straight.
    pub fn stride(&self, from: Vec3, offset: Vec2, towards: f32) -> Vec3 {
        if self.floors.is_flat() {
            return from + offset.extend(0.0);
        }
        let strides = (2.0 * offset.length()).ceil().max(1.0);
        (1..=strides as u32).fold(from, |at, index| {
            let next = from.truncate() + offset * (index as f32 / strides);
            next.extend(self.floors.under(next.extend(at.z), towards))
        })
    }

    /// Each gate that the straight way passes, with where, in order.
    pub fn gates_crossed(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (Vec2, Thing)> {
        let line = flat(from, to);
        let mut crossed: SmallVec<[(f32, Thing); 8]> = SmallVec::new();
        self.any_crossed(from, to, |wall| {
            if wall.is_threshold {
                crossed.extend(line.meets(wall.line).zip(wall.gate));
            }
            false
        });
        crossed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        crossed.dedup();
        crossed.into_iter().map(move |(fraction, gate)| (line.at(fraction), gate))
    }

    /// The first few ends of walls that are within `reach_m` of the straight way, beside it and not behind or beyond.
    pub(crate) fn corners_along(&self, from: Vec3, to: Vec3, reach_m: f32) -> SmallVec<[Vec2; 4]> {
        let (line, mut corners) = (flat(from, to), SmallVec::<[Vec2; 4]>::new());
        let is_before = |end: Vec2, other: &Vec2| end.distance_squared(line.from) < other.distance_squared(line.from);
        let note = |wall: &Wall| {
            for end in [wall.line.from, wall.line.to].into_iter().filter(|_| wall.gate.is_none()) {
                let place = corners.iter().position(|other| is_before(end, other)).unwrap_or(corners.len());
                if place < 4 && line.distance(end) < reach_m && line.fraction(end) > 0.0 && !corners.contains(&end) {
                    corners.truncate(3);
                    corners.insert(place, end);
                }
            }
            false
        };
        self.any_along(from, to, |four| four.near(line, line.length(), reach_m), note);
        corners
    }

    /// How far along the straight way its first wall is, leaving gates aside.
    pub(crate) fn free_length_m(&self, from: Vec3, to: Vec3) -> f32 {
        let (line, mut fraction) = (flat(from, to), 1.0_f32);
        self.any_crossed(from, to, |wall| {
            if wall.gate.is_none() {
                fraction = fraction.min(line.meets(wall.line).unwrap_or(0.0));
            }
            false
        });
        fraction * line.length()
    }

    /// A gate with a leaf near the step from `from` to `to`, for which `test` holds.
    #[inline]
    pub fn find_gate_near(&self, from: Vec3, to: Vec3, test: impl Fn(&Thing) -> bool) -> Option<Thing> {
        if from.distance_squared(to) < Self::REACH_M * Self::REACH_M {
            return self.leaves_near(to).filter_map(|wall| wall.gate).find(test);
        }
        let (line, mut found) = (flat(from, to), None);
        let is_found = |wall: &Wall| {
            found = wall.gate.filter(&test);
            found.is_some()
        };
        self.any_along(from, to, |four| four.near(line, line.length(), Self::REACH_M), is_found);
        found
    }
}

#[cfg(test)]
mod tests {
    use base::Stream;

    use super::*;

    #[test]
    fn finds_what_trying_every_wall_finds() {
        let mut random = Stream::new(1, "", "");
        let mut point =
            |reach_m: f32| Vec3::new(random.between(-reach_m, reach_m), random.between(-reach_m, reach_m), 0.0);
        let (mut in_sight, mut walkable) = (0, 0);
        for (count, length_m) in [(80, 2.0), (900, 0.3), (9, 30.0)] {
            let ends: Vec<_> = (0..count).map(|_| (point(25.0), point(length_m))).collect();
            let all: Vec<Wall> = ends.into_iter().map(|(at, along)| Wall::fixed(at, at + along)).collect();
            let walls = Walls::new(all.clone(), Floors::new(vec![0.0], Vec::new()));
            for _ in 0..3000 {
                let from = point(30.0);
                let to = from + point(9.0);
                let (line, edges) = (flat(from, to), || all.iter().map(|own| own.line));
                let is_in_sight = !edges().any(|edge| edge.crosses(line));
                assert_eq!(walls.is_in_sight(from, to, |_| true), is_in_sight);
                let room_m = edges().map(|edge| edge.distance(line.from)).fold(3.0, f32::min);
                assert!((room_m - 0.02..room_m).contains(&walls.open_m(from, 3.0)));
                let gap_m = edges().map(|edge| edge.bridge(line).length()).fold(f32::MAX, f32::min);
                if room_m > 0.5 && (gap_m - 0.4).abs() > 0.001 {
                    assert_eq!(walls.is_walkable(from, to, 0.4, None), gap_m > 0.4);
                }
                (in_sight, walkable) = (in_sight + u32::from(is_in_sight), walkable + u32::from(gap_m > 0.4));
            }
        }
        assert!(1000 < walkable && walkable < in_sight && in_sight < 8000, "{walkable}, {in_sight}");
    }
}
