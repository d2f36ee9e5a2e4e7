//! The levels of a plan. Each is baked flat, with its stairs and lifts as rooms; then the flights are put in.

use base::{Polygon, Segment, Vec2};

use super::flight::Flight;
use super::free_space::FreeSpace;
use super::gaps::{self, Cut};
use super::{Drawn, Flaw, Shape, rooms, stairs};
use crate::build::Build;
use crate::floors::Floors;
use crate::ground::Gate;
use crate::mesh::{Mark, Triangle, cut};
use crate::walls::Wall;

/// One level, while it is being laid out.
pub(super) struct Level<'a> {
    pub z: f32,
    shapes: Vec<(usize, &'a Shape)>,
    pub cut: Cut,
    /// The number of gates on the levels below.
    pub first_gate: u32,
    /// Where a flight begins other than at a gate.
    pub landings: Vec<Segment>,
    /// The flights' own floor.
    pub voids: Vec<Polygon>,
}

impl Level<'_> {
    /// The walls and obstacles that are drawn well within `outline`.
    pub fn solids_within(&self, outline: &Polygon) -> Vec<Shape> {
        let is_within = |at: Vec2| outline.contains(at) && outline.edges().all(|edge| edge.distance(at) > 0.15);
        let reaches_in = |line: Segment| [line.from, line.middle(), line.to].into_iter().any(is_within);
        let solids = self.shapes.iter().map(|&(_, shape)| shape).filter(|shape| match shape {
            Shape::Solid(polygon) => polygon.edges().any(reaches_in),
            Shape::Wall { points, .. } => points.windows(2).any(|ends| reaches_in(Segment::new(ends[0], ends[1]))),
            _ => false,
        });
        solids.cloned().collect()
    }
}

#[derive(Debug)]
struct Deck {
    z: f32,
    free: FreeSpace,
    first_gate: u32,
    lines: Vec<Segment>,
    landings: Vec<Segment>,
    voids: Vec<Polygon>,
    /// With their thickness.
    standing: Vec<(Segment, f32)>,
}

#[derive(Debug)]
pub(crate) struct Levels {
    decks: Vec<Deck>,
    pub(super) flights: Vec<Flight>,
}

impl Levels {
    pub(super) fn new(drawn: &[Drawn], flaws: &mut Vec<(usize, Flaw)>) -> (Self, Vec<Gate>) {
        let mut elevations: Vec<f32> = drawn.iter().flat_map(Drawn::levels).collect();
        elevations.sort_by(f32::total_cmp);
        elevations.dedup();
        let mut levels: Vec<Level> = Vec::new();
        for z in elevations {
            let own = drawn.iter().enumerate().filter(|(_, own)| own.levels().any(|level| level == z));
            let shapes: Vec<_> = own.map(|(index, own)| (index, &own.shape)).collect();
            let first_gate = levels.last().map_or(0, |below| below.first_gate + below.cut.gates.len() as u32);
            let (cut, landings, voids) = (gaps::cut(&shapes, z, flaws), Vec::new(), Vec::new());
            rooms::find_overlaps(&shapes, flaws);
            levels.push(Level { z, shapes, cut, first_gate, landings, voids });
        }
        let flights = stairs::lay_out(drawn, &mut levels, flaws);
        let (mut decks, mut gates) = (Vec::new(), Vec::new());
        for Level { z, shapes, cut, first_gate, landings, voids } in levels {
            let (free, lines) = (FreeSpace::new(&shapes, &cut), cut.gates.iter().map(|gate| gate.line).collect());
            let standing = cut.strokes.iter().map(|stroke| (stroke.line, stroke.thickness_m)).collect();
            decks.push(Deck { z, free, first_gate, lines, landings, voids, standing });
            gates.extend(cut.gates);
        }
        (Self { decks, flights }, gates)
    }

    pub(super) fn triangles(&self, build: &Build) -> Vec<Triangle> {
        let mut all = Vec::new();
        for deck in &self.decks {
            let mut triangles = deck.free.eroded(build.radius_m()).triangles(&deck.lines, f64::MAX);
            for triangle in &mut triangles {
                triangle.heights = [deck.z; 3];
                for mark in &mut triangle.marks {
                    if let Mark::Gate(index) = mark {
                        *index += deck.first_gate;
                    }
                }
            }
            deck.landings.iter().for_each(|&line| cut(&mut triangles, line, &(deck.z..=deck.z), Mark::Border));
            let is_void = |at: Vec2| deck.voids.iter().any(|void| void.contains(at));
            Triangle::retain(&mut triangles, |triangle| !is_void(triangle.centre().truncate()));
            Triangle::append(&mut all, triangles);
        }
        for flight in self.flights.iter().filter(|flight| flight.is_open_to(build)) {
            Triangle::append(&mut all, flight.triangles(build.radius_m(), 2.0));
        }
        all
    }

    pub(super) fn walls(&self) -> (Vec<Wall>, Floors) {
        let (mut walls, mut relief) = (Vec::new(), Vec::new());
        for deck in &self.decks {
            for ring in deck.free.rings() {
                walls.extend(
                    Polygon::ring_edges(&ring)
                        .map(|line| Wall::fixed(line.from.extend(deck.z), line.to.extend(deck.z))),
                );
            }
        }
        for triangle in self.flights.iter().flat_map(|flight| flight.triangles(0.0, 0.75)) {
            let edges = (0..3).filter(|&side| triangle.across[side].is_none() && triangle.marks[side] == Mark::Plain);
            walls.extend(edges.map(|side| Wall::fixed(triangle.point(side), triangle.point(side + 1))));
            relief.push(triangle);
        }
        (walls, Floors::new(self.decks.iter().map(|deck| deck.z).collect(), relief))
    }

    /// The walls of one level as they stand once its gates are cut, each with its thickness.
    pub(super) fn standing_walls(&self, z: f32) -> Vec<(Segment, f32)> {
        self.decks.iter().filter(|deck| deck.z == z).flat_map(|deck| &deck.standing).copied().collect()
    }
}
