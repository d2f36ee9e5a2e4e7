//! What bodies bump into and eyes cannot see through: the edges of the free floor, and the leaves of gates.

use base::{Segment, Thing, Vec2};
use smallvec::SmallVec;

use crate::cells::CellLists;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub line: Segment,
    /// The gate that this is a leaf of. A leaf is solid only while its gate is shut.
    pub gate: Option<Thing>,
    /// It is the leaf that a route crosses to pass its gate. A gate through a double wall has others.
    pub is_threshold: bool,
}

impl Wall {
    /// `shut` is indexed by thing.
    #[inline]
    pub fn is_solid(&self, shut: &[bool]) -> bool {
        self.gate.is_none_or(|gate| shut[gate.0 as usize])
    }
}

#[derive(Debug)]
pub struct Walls {
    walls: Vec<Wall>,
    cells: CellLists,
}

impl Walls {
    /// Queries see walls up to this far from a point or a line.
    pub const REACH_M: f32 = 0.5;

    pub(crate) fn new(walls: Vec<Wall>) -> Self {
        let ends: Vec<[Vec2; 2]> = walls.iter().map(|wall| [wall.line.from, wall.line.to]).collect();
        Self { cells: CellLists::new(&ends, 1.0, Self::REACH_M), walls }
    }

    #[inline]
    pub(crate) fn near(&self, at: Vec2) -> impl Iterator<Item = &Wall> {
        self.cells.near(at).iter().map(|&index| &self.walls[index as usize])
    }

    #[inline]
    fn any_along(&self, line: Segment, mut test: impl FnMut(&Wall) -> bool) -> bool {
        self.cells.any_along(line, |index| test(&self.walls[index as usize]))
    }

    /// The distance to the nearest wall or shut gate, up to [`REACH_M`](Self::REACH_M).
    pub fn clearance_m(&self, at: Vec2, is_shut: impl Fn(Thing) -> bool) -> f32 {
        let solid = self.near(at).filter(|wall| wall.gate.is_none_or(&is_shut));
        solid.map(|wall| wall.line.distance(at)).fold(Self::REACH_M, f32::min)
    }

    /// Whether `line` meets no wall and no shut gate other than `looked_at`. `shut` is indexed by thing.
    pub fn is_in_sight(&self, line: Segment, shut: &[bool], looked_at: Thing) -> bool {
        !self.any_along(line, |wall| wall.line.crosses(line) && wall.gate != Some(looked_at) && wall.is_solid(shut))
    }

    /// Whether `line` crosses no gate but `through`, and keeps `clearance_m` from every wall, or at
    /// least comes no nearer to it than where it starts.
    pub fn is_walkable(&self, line: Segment, clearance_m: f32, through: Option<Thing>) -> bool {
        const ROUNDING_M: f32 = 0.005;
        !self.any_along(line, |wall| {
            if wall.gate.is_some() {
                return wall.is_threshold && wall.gate != through && wall.line.crosses(line);
            }
            let edge = wall.line;
            edge.crosses(line) || {
                let nearest_m = line.distance(edge.from).min(line.distance(edge.to)).min(edge.distance(line.to));
                nearest_m < clearance_m && nearest_m < edge.distance(line.from) - ROUNDING_M
            }
        })
    }

    /// Each gate that `line` passes, with where, in order.
    pub(crate) fn gates_crossed(&self, line: Segment) -> impl Iterator<Item = (Vec2, Thing)> {
        let mut crossed: SmallVec<[(f32, Thing); 8]> = SmallVec::new();
        self.any_along(line, |wall| {
            if wall.is_threshold && wall.line.crosses(line) {
                crossed.extend(line.meets(wall.line).zip(wall.gate));
            }
            false
        });
        crossed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        crossed.dedup();
        crossed.into_iter().map(move |(fraction, gate)| (line.at(fraction), gate))
    }

    /// How far along `line` its first wall is, leaving gates aside.
    pub(crate) fn free_length_m(&self, line: Segment) -> f32 {
        let mut fraction: f32 = 1.0;
        self.any_along(line, |wall| {
            if wall.gate.is_none() && wall.line.crosses(line) {
                fraction = fraction.min(line.meets(wall.line).unwrap_or(0.0));
            }
            false
        });
        fraction * line.length()
    }

    /// A gate with a leaf near `step` for which `test` holds.
    #[inline]
    pub fn find_gate_near(&self, step: Segment, test: impl Fn(&Thing) -> bool) -> Option<Thing> {
        if step.along().length_squared() < Self::REACH_M * Self::REACH_M {
            return self.near(step.to).filter_map(|wall| wall.gate).find(test);
        }
        let mut found = None;
        self.any_along(step, |wall| {
            found = wall.gate.filter(&test);
            found.is_some()
        });
        found
    }
}
