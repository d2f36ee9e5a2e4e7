//! One flight of stairs, or a ramp: its own floor, which rises evenly along the way from its lower end to its upper.

use base::{Polygon, Segment, Vec2};

use super::free_space::FreeSpace;
use super::{Shape, gaps};
use crate::build::Build;
use crate::mesh::{Mark, Triangle};

/// Where a flight meets a level.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub line: Segment,
    pub z: f32,
    pub mark: Mark,
}

#[derive(Debug)]
pub(crate) struct Flight {
    /// The index of the shape that it came from.
    pub(super) shape: usize,
    pub(super) outline: Polygon,
    pub(super) ends: Vec<End>,
    pub(super) divider: Option<Segment>,
    is_stepped: bool,
    /// The shortest way from one level to the other, as seen from above.
    pub(super) length_m: f32,
    free: FreeSpace,
    /// The line of each gap, and what it is to the rest of the building.
    lines: Vec<Segment>,
    marks: Vec<Mark>,
    walls: Vec<Segment>,
    /// Each corner of the floor, with how far it is from the lower end and from the upper.
    corners: Vec<(Vec2, [f32; 2])>,
    /// Of the lower end and the upper.
    heights: [f32; 2],
}

/// Just clear of the walls, so that a line between two points of the floor touches none.
const HAIR_M: f32 = 0.013;

impl Flight {
    pub(super) fn new(
        shape: usize,
        mut shapes: Vec<Shape>,
        outline: Polygon,
        ends: Vec<End>,
        divider: Option<Segment>,
        is_stepped: bool,
    ) -> Self {
        // As exits, the gaps get ground beyond them, so that a wide body's mesh reaches right up to their lines.
        shapes.splice(..0, ends.iter().map(|end| Shape::Gate { line: end.line, is_exit: true }));
        shapes.push(Shape::Stairs { outline: outline.clone(), to_z: 0.0, is_stepped });
        let sheet: Vec<(usize, &Shape)> = shapes.iter().enumerate().collect();
        let cut = gaps::cut(&sheet, 0.0, &mut Vec::new());
        let free = FreeSpace::new(&sheet, &cut);
        let corners = free.eroded(HAIR_M).rings().flatten().filter(|&at| outline.contains(at)).collect::<Vec<_>>();
        let mut flight = Self {
            lines: cut.gates.iter().map(|gate| gate.line).collect(),
            marks: cut.gates.iter().map(|gate| ends[gate.shape].mark).collect(),
            walls: free.rings().flat_map(|ring| Polygon::ring_edges(&ring).collect::<Vec<_>>()).collect(),
            corners: corners.into_iter().map(|at| (at, [f32::INFINITY; 2])).collect(),
            heights: [f32::min, f32::max].map(|pick| ends.iter().map(|end| end.z).reduce(pick).unwrap_or_default()),
            length_m: 0.0,
            shape,
            outline,
            ends,
            divider,
            is_stepped,
            free,
        };
        for _ in 0..flight.corners.len() {
            let nearer: Vec<_> = flight.corners.iter().map(|&(at, _)| (at, flight.distances_m(at))).collect();
            if std::mem::replace(&mut flight.corners, nearer) == flight.corners {
                break;
            }
        }
        let lower = flight.ends.iter().filter(|end| end.z == flight.heights[0]);
        flight.length_m = lower.map(|end| flight.distances_m(end.line.middle())[1]).fold(f32::INFINITY, f32::min);
        flight
    }

    /// By the shortest ways to the lower end and to the upper.
    fn distances_m(&self, at: Vec2) -> [f32; 2] {
        let is_clear = |to: Vec2| !self.walls.iter().any(|wall| wall.crosses(Segment::new(at, to)));
        [0, 1].map(|side| {
            let ends = self.ends.iter().filter(|end| end.z == self.heights[side]).map(|end| {
                let margin = (HAIR_M / end.line.length()).min(0.5);
                (end.line.at(end.line.fraction(at).clamp(margin, 1.0 - margin)), 0.0)
            });
            let ways = ends.chain(self.corners.iter().map(|&(corner, distances_m)| (corner, distances_m[side])));
            ways.fold(f32::INFINITY, |least_m, (to, rest_m)| {
                let way_m = at.distance(to) + rest_m;
                if way_m < least_m && is_clear(to) { way_m } else { least_m }
            })
        })
    }

    fn height_at(&self, at: Vec2) -> f32 {
        let [below_m, above_m] = self.distances_m(at).map(|distance_m| distance_m.min(1e6));
        self.heights[0] + (self.heights[1] - self.heights[0]) * below_m / (below_m + above_m).max(f32::MIN_POSITIVE)
    }

    pub(super) fn is_open_to(&self, build: &Build) -> bool {
        let slope_deg = libm::atan2f(self.heights[1] - self.heights[0], self.length_m).to_degrees();
        if self.is_stepped { build.takes_stairs() } else { slope_deg <= build.slope_deg }
    }

    /// What a metre of it costs, in metres of level floor.
    pub(super) fn rate(&self) -> f32 {
        if self.is_stepped { 2.0 } else { 1.0 }
    }

    /// What a body of this radius can stand on. Sides are short, so that they follow the height closely.
    pub(super) fn triangles(&self, radius_m: f32, longest_m: f64) -> Vec<Triangle> {
        let mut triangles = self.free.eroded(radius_m.max(HAIR_M)).triangles(&self.lines, longest_m);
        Triangle::retain(&mut triangles, |triangle| self.outline.contains(triangle.centre().truncate()));
        for triangle in &mut triangles {
            triangle.heights = triangle.corners.map(|corner| self.height_at(corner));
            for mark in &mut triangle.marks {
                if let Mark::Gate(index) = *mark {
                    *mark = self.marks[index as usize];
                }
            }
        }
        triangles
    }
}
