//! Makes a mesh of the triangles that one build of body can stand on, with the zones, lifts and links that it can use.

use base::{Id, Thing, Vec3};

use super::{Flaw, Shape, Source, Surface};
use crate::build::Build;
use crate::ground::{Area, Gate, Ground};
use crate::lift::Lift;
use crate::mesh::{Link, Mark, Mesh, Triangle, cut};
use crate::shortest::Budget;
use crate::walls::Walls;

/// A plan's shortest paths are prepared as it loads, so this is a fraction of a second's work.
/// Where corners see more than it allows, looking a path up would be no faster than searching for it.
const PREPARING: Budget = Budget { triangles: 500_000, steps: 20_000_000 };

pub(super) struct Fittings<'a> {
    pub surface: &'a Surface,
    pub areas: &'a [Area],
    pub gates: &'a [Gate],
    pub lifts: &'a [Lift],
    pub walls: &'a Walls,
}

impl Ground {
    pub(crate) fn bake_for(&self, build: &Build) -> Mesh {
        let Self { surface, areas, gates, lifts, walls, .. } = self;
        let mut triangles = surface.triangles(build, gates);
        if surface.is_rebaked {
            self.hand_down_rooms(&mut triangles);
        } else {
            for region in Triangle::sort_into_regions(&mut triangles) {
                let room = self.room_at(Triangle::heart(&triangles[region.clone()]));
                triangles[region].iter_mut().for_each(|triangle| triangle.room = room);
            }
        }
        Fittings { surface, areas, gates, lifts, walls }.mesh(triangles, build, &mut Vec::new())
    }
}

impl Fittings<'_> {
    /// Each of `triangles` has its room.
    pub fn mesh(&self, mut triangles: Vec<Triangle>, build: &Build, flaws: &mut Vec<(usize, Flaw)>) -> Mesh {
        let drawn = &self.surface.drawn;
        let is_low = |shape: usize| drawn[shape].headroom_m().is_some_and(|height_m| height_m < build.height_m);
        Triangle::retain(&mut triangles, |own| !own.room.is_some_and(|room| is_low(self.areas[room.index()].shape)));
        for triangle in &mut triangles {
            for (mark, across) in triangle.marks.iter_mut().zip(&mut triangle.across) {
                if matches!(*mark, Mark::Gate(index) if is_low(self.gates[index as usize].shape)) {
                    (*mark, *across) = (Mark::Plain, None);
                }
            }
        }
        let zones = || {
            (0..).map(Thing).zip(self.areas).filter_map(|(thing, area)| Some((thing, area.shape, area.zone.as_ref()?)))
        };
        for (.., (outline, heights)) in zones().filter(|&(_, shape, _)| matches!(drawn[shape].shape, Shape::Zone(_))) {
            outline.edges().for_each(|edge| cut(&mut triangles, edge, heights, Mark::Border));
        }

        let gate = |index: u32| (Thing::new(self.areas.len() + index as usize), self.gates[index as usize].is_exit);
        let mut mesh = Mesh::new(triangles, self.walls.floors().storeys(), gate);
        for region in &mut mesh.regions {
            let at = Triangle::heart(&mesh.triangles[region.triangles.clone()]);
            let holding =
                zones().filter(|(.., (outline, heights))| heights.contains(&at.z) && outline.contains(at.truncate()));
            region.zones = holding.map(|(thing, ..)| thing).collect();
            if let (Some(room), Source::Levels(levels)) = (region.room, &self.surface.source) {
                let flight = levels.flights.iter().find(|flight| flight.shape == self.areas[room.index()].shape);
                region.rate = flight.map_or(1.0, |flight| flight.rate());
            }
        }
        let mut links = self.rides(&mesh);
        if build.takes_stairs() {
            links.extend(self.leaps(&mesh, flaws));
        }
        mesh.finish(links, PREPARING)
    }

    fn rides(&self, mesh: &Mesh) -> Vec<Link> {
        let mut links = Vec::new();
        for lift in self.lifts {
            let stops = lift.landings.chunk_by(|a, b| a.z == b.z).map(|landings| lift.middle.extend(landings[0].z));
            let is_in_car = |&(triangle, _): &(usize, Vec3)| mesh.region(triangle).room == Some(lift.car);
            let ends: Vec<_> = stops.filter_map(|at| mesh.locate(at, self.walls)).filter(is_in_car).collect();
            for (count, &upper) in ends.iter().enumerate() {
                links.extend(ends[..count].iter().map(|&lower| Link {
                    ends: [lower, upper],
                    lift: Some(lift.car),
                    is_one_way: false,
                }));
            }
        }
        links
    }

    fn leaps(&self, mesh: &Mesh, flaws: &mut Vec<(usize, Flaw)>) -> Vec<Link> {
        const NEAR_M: f32 = 1.0;
        let mut links = Vec::new();
        for (shape, drawn) in self.surface.drawn.iter().enumerate() {
            let Shape::Link { line, to_z, is_one_way } = drawn.shape else { continue };
            let end = |at: base::Vec2, z| {
                let at = self.walls.floors().settle(at, z);
                mesh.holding(at).or_else(|| mesh.nearest_within(at, NEAR_M, |_| true)).ok_or(Flaw::OffFloor(at))
            };
            match end(line.from, drawn.z).and_then(|from| Ok([from, end(line.to, to_z.or(drawn.z))?])) {
                Ok(ends) => links.push(Link { ends, lift: None, is_one_way }),
                Err(flaw) => flaws.push((shape, flaw)),
            }
        }
        links
    }
}
