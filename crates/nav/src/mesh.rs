//! The triangles on which the centre of one type of body can be. Gates lie along their edges and
//! divide them into regions.

use std::ops::Range;

use base::{Id, Segment, Thing, Vec2};

use crate::cells::CellLists;
use crate::ground::Gate;
use crate::shortest::{Budget, Shortest};
use crate::walls::Walls;

/// A plan's shortest paths are prepared as it loads, so this is a fraction of a second's work.
/// Where corners see more than it allows, looking a path up would be no faster than searching for it.
const PREPARING: Budget = Budget { triangles: 500_000, steps: 20_000_000 };

#[derive(Clone, Debug)]
pub(crate) struct Triangle {
    /// Anticlockwise. Side `i` runs from corner `i` to the next.
    pub corners: [Vec2; 3],
    /// Beyond each side, the side that faces it, numbered `3 * triangle + side`.
    pub across: [Option<u32>; 3],
    /// The index of the gate that lies along each side.
    pub gates: [Option<u32>; 3],
    pub region: u32,
}

impl Triangle {
    /// The triangle is to its left.
    #[inline]
    pub fn side(&self, side: usize) -> Segment {
        Segment::new(self.corners[side], self.corners[(side + 1) % 3])
    }

    pub fn centre(&self) -> Vec2 {
        self.corners.iter().sum::<Vec2>() / 3.0
    }

    pub fn size_m2(&self) -> f32 {
        self.side(0).side(self.corners[2]) / 2.0
    }

    #[inline]
    pub fn contains(&self, at: Vec2) -> bool {
        (0..3).all(|side| self.side(side).side(at) >= 0.0)
    }
}

/// Triangles that can be walked between without passing a gate.
#[derive(Clone, Debug)]
pub struct Region {
    pub(crate) triangles: Range<usize>,
    /// `None` outside the building.
    pub(crate) room: Option<Thing>,
    /// Regions of one island are joined by doors and openings.
    pub(crate) island: u32,
    /// Each gate on its border, and the region beyond.
    pub(crate) gates: Vec<(Thing, u32)>,
}

#[derive(Debug)]
pub struct Mesh {
    pub(crate) triangles: Vec<Triangle>,
    pub(crate) regions: Vec<Region>,
    /// The thing of the first gate.
    pub(crate) first_gate: u32,
    /// The sides that lie along gates, in order of gate.
    thresholds: Vec<(Thing, u32)>,
    /// `None` for a mesh that is too open for it to be prepared quickly.
    pub(crate) shortest: Option<Shortest>,
    cells: CellLists,
}

impl Mesh {
    /// `triangles` are in order of region.
    pub(crate) fn new(triangles: Vec<Triangle>) -> Self {
        let mut regions: Vec<Region> = Vec::new();
        for members in triangles.chunk_by(|a, b| a.region == b.region) {
            let start = regions.last().map_or(0, |region| region.triangles.end);
            let triangles = start..start + members.len();
            regions.push(Region { triangles, room: None, island: 0, gates: Vec::new() });
        }
        let corners: Vec<[Vec2; 3]> = triangles.iter().map(|triangle| triangle.corners).collect();
        Self {
            cells: CellLists::new(&corners, 1.5, 0.01),
            triangles,
            regions,
            first_gate: 0,
            thresholds: Vec::new(),
            shortest: None,
        }
    }

    /// A point well inside each region.
    pub(crate) fn region_points(&self) -> Vec<Vec2> {
        let largest = |region: &Region| {
            self.triangles[region.triangles.clone()].iter().max_by(|a, b| a.size_m2().total_cmp(&b.size_m2()))
        };
        self.regions.iter().map(|region| largest(region).map_or(Vec2::ZERO, Triangle::centre)).collect()
    }

    /// Gives each region its room, gates and island, and prepares the shortest paths.
    pub(crate) fn label(&mut self, rooms: &[Option<Thing>], first_gate: usize, gates: &[Gate]) {
        self.first_gate = first_gate as u32;
        for (region, &room) in self.regions.iter_mut().zip(rooms) {
            region.room = room;
            for triangle in &self.triangles[region.triangles.clone()] {
                for (gate, across) in triangle.gates.into_iter().zip(triangle.across) {
                    if let (Some(gate), Some(across)) = (gate, across) {
                        self.thresholds.push((Thing(self.first_gate + gate), across));
                        region.gates.push((Thing(self.first_gate + gate), self.triangles[across as usize / 3].region));
                    }
                }
            }
            region.gates.sort_unstable();
            region.gates.dedup();
        }
        let islands = self.components(|gate| !gates[gate.index() - first_gate].is_exit);
        for (region, island) in self.regions.iter_mut().zip(islands) {
            region.island = island;
        }
        self.thresholds.sort_unstable();
        let is_indoors = |side: u32| self.region(side as usize / 3).room.is_some();
        let is_open = |side: u32| {
            let (triangle, own) = (&self.triangles[side as usize / 3], side as usize % 3);
            triangle.gates[own].is_none_or(|gate| {
                !gates[gate as usize].is_exit && is_indoors(side) && triangle.across[own].is_some_and(is_indoors)
            })
        };
        self.shortest = Shortest::new(self, is_open, PREPARING);
    }

    /// Each stretch of `gate` in each direction, with the region that is to its left.
    pub(crate) fn thresholds(&self, gate: Thing) -> impl Iterator<Item = (Segment, &Region)> {
        let own = self.thresholds[self.thresholds.partition_point(|&(other, _)| other < gate)..].iter();
        own.take_while(move |&&(other, _)| other == gate).map(|&(_, side)| {
            let triangle = side as usize / 3;
            (self.triangles[triangle].side(side as usize % 3), self.region(triangle))
        })
    }

    /// For each region, the first region that is joined to it by gates that `can_pass`.
    fn components(&self, can_pass: impl Fn(Thing) -> bool) -> Vec<u32> {
        let mut components = vec![u32::MAX; self.regions.len()];
        for first in 0..self.regions.len() as u32 {
            let mut open = vec![first];
            while let Some(index) = open.pop() {
                if components[index as usize] == u32::MAX {
                    components[index as usize] = first;
                    let gates = self.regions[index as usize].gates.iter();
                    open.extend(gates.filter(|&&(gate, _)| can_pass(gate)).map(|&(_, beyond)| beyond));
                }
            }
        }
        components
    }

    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The regions from which an exit can be reached by gates that `can_pass`.
    pub fn ways_out(&self, is_exit: impl Fn(Thing) -> bool, can_pass: impl Fn(Thing) -> bool) -> Vec<&Region> {
        let components = self.components(|gate| can_pass(gate) && !is_exit(gate));
        let mut has_exit = vec![false; components.len()];
        for (region, &component) in self.regions.iter().zip(&components) {
            has_exit[component as usize] |= region.gates.iter().any(|&(gate, _)| is_exit(gate) && can_pass(gate));
        }
        self.regions
            .iter()
            .zip(components)
            .filter(|&(_, component)| has_exit[component as usize])
            .map(|(region, _)| region)
            .collect()
    }

    #[inline]
    pub(crate) fn region(&self, triangle: usize) -> &Region {
        &self.regions[self.triangles[triangle].region as usize]
    }

    /// The triangle that holds `at`. A body may be nearer to a wall than routes go, so failing that it
    /// is the nearest triangle that no wall hides, with the nearest point of it.
    pub(crate) fn locate(&self, at: Vec2, walls: &Walls) -> Option<(usize, Vec2)> {
        const REACHES_M: [f32; 2] = [0.15, 1.5];
        let listed = self.cells.near(at).iter().map(|&index| index as usize);
        if let Some(index) = listed.into_iter().find(|&index| self.triangles[index].contains(at)) {
            return Some((index, at));
        }
        REACHES_M.into_iter().find_map(|reach_m| {
            let mut best = (reach_m, None);
            for index in self.cells.around(at, reach_m).map(|index| index as usize) {
                for point in (0..3).map(|side| self.triangles[index].side(side).nearest(at)) {
                    if point.distance(at) < best.0 && walls.is_walkable(Segment::new(at, point), 0.0, None) {
                        best = (point.distance(at), Some((index, point)));
                    }
                }
            }
            best.1
        })
    }

    /// The nearest point to `at` that this type of body can stand on.
    pub fn nearest(&self, at: Vec2, walls: &Walls) -> Option<Vec2> {
        self.locate(at, walls).map(|(_, point)| point)
    }

    /// Those that might hold `at`.
    pub(crate) fn triangles_near(&self, at: Vec2) -> &[u32] {
        self.cells.near(at)
    }
}
