//! From the shapes of a plan, or a 3D model with shapes drawn over it, to a [`Ground`]: find what can be stood
//! on, name its rooms, and lay the zones, lifts and links over that.

mod flight;
mod free_space;
mod gaps;
mod holes;
mod levels;
mod meshing;
mod model;
mod rebake;
mod recast;
mod rooms;
mod stairs;
mod triangulation;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use base::{Id, Polygon, Segment, Thing, Vec2, Vec3};

use self::levels::Levels;
use self::meshing::Fittings;
pub use self::model::Model;
use self::model::Scene;
pub use self::rebake::Rebake;
pub(crate) use self::triangulation::triangulate;
use crate::build::Build;
use crate::floors::Floors;
use crate::ground::{Area, Gate, Ground, Meshes};
use crate::lift::{Landing, Lift};
use crate::mesh::Triangle;
use crate::walls::{Wall, Walls};

#[derive(Clone, Debug)]
pub struct Drawn {
    pub shape: Shape,
    /// The elevation of its level. Over a 3D model it may have none: a zone then takes in every floor.
    pub z: Option<f32>,
    /// The headroom of a room or a gate, or the height of a wall or a solid.
    pub height_m: Option<f32>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// Walkable. Its outline is a wall.
    Room(Polygon),
    /// The same, but its rooms are found from the walls and gates in it.
    Floor(Polygon),
    /// A ramp, unless it `is_stepped`.
    Stairs {
        outline: Polygon,
        to_z: f32,
        is_stepped: bool,
    },
    /// With the elevation of each level that it serves.
    Lift {
        outline: Polygon,
        stops: Vec<f32>,
    },
    Zone(Polygon),
    Solid(Polygon),
    Wall {
        points: Vec<Vec2>,
        thickness_m: f32,
    },
    Gate {
        line: Segment,
        is_exit: bool,
    },
    /// A jump or a ladder, for those who can take stairs.
    Link {
        line: Segment,
        to_z: Option<f32>,
        is_one_way: bool,
    },
    /// These have no part in the ground.
    Point(Vec2),
    Line(Segment),
}

/// The shapes of one level, each with its index among all.
type Sheet<'a> = [(usize, &'a Shape)];

impl Shape {
    /// Its outline, if it is walkable.
    pub fn floor(&self) -> Option<&Polygon> {
        match self {
            Self::Room(outline) | Self::Floor(outline) | Self::Stairs { outline, .. } | Self::Lift { outline, .. } => {
                Some(outline)
            }
            _ => None,
        }
    }
}

impl Drawn {
    /// The elevation of each level that it is on.
    pub fn levels(&self) -> impl Iterator<Item = f32> {
        let (own, others) = match &self.shape {
            Shape::Stairs { to_z, .. } => (self.z, std::slice::from_ref(to_z)),
            Shape::Lift { stops, .. } => (None, &stops[..]),
            _ => (self.z, &[][..]),
        };
        own.into_iter().chain(others.iter().copied())
    }

    fn headroom_m(&self) -> Option<f32> {
        self.height_m.filter(|_| !matches!(self.shape, Shape::Solid(_) | Shape::Wall { .. }))
    }

    /// Its top, if `wall` is one of its faces.
    fn top_of(&self, wall: &Wall) -> Option<f32> {
        const ROUNDING_M: f32 = 0.02;
        let is_on_it = |at: Vec2| match &self.shape {
            Shape::Solid(outline) => outline.edges().any(|edge| edge.distance(at) < ROUNDING_M),
            Shape::Wall { points, thickness_m } => points
                .windows(2)
                .any(|ends| Segment::new(ends[0], ends[1]).distance(at) < 0.75 * thickness_m + ROUNDING_M),
            _ => false,
        };
        let is_face =
            self.is_at(wall.heights[0]) && [wall.line.from, wall.line.middle(), wall.line.to].into_iter().all(is_on_it);
        Some(wall.heights[0] + self.height_m.filter(|_| is_face)?)
    }

    fn lowest(&self) -> f32 {
        self.levels().fold(f32::MAX, f32::min)
    }

    /// Whether floor at this height can be its own.
    fn is_at(&self, z: f32) -> bool {
        const ROUNDING_M: f32 = 1e-3;
        let is_between = || self.levels().any(|level| level < z) && self.levels().any(|level| level > z);
        self.z.is_none()
            || self.levels().any(|level| (level - z).abs() < ROUNDING_M)
            || (matches!(self.shape, Shape::Stairs { .. }) && is_between())
    }

    /// Of the floors that a zone takes in.
    fn heights(&self, reach_m: f32) -> RangeInclusive<f32> {
        self.z.map_or(f32::MIN..=f32::MAX, |z| z - reach_m..=z + reach_m)
    }
}

/// Something odd about one shape, which baking has worked round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// A gate on no wall, with the distance to the nearest. It is left out, unless it is an exit on the floor.
    Stray { nearest_wall_m: f32 },
    /// A gate that repeats the gate of this shape, and is left out.
    Repeats(usize),
    /// A gate that no walker can pass.
    Impassable,
    /// A gate other than an exit, with the outside beyond it.
    LeadsOutside,
    /// An exit with rooms on both sides.
    LeadsInside,
    /// A room that lies partly over the room of this shape, so that each one's wall runs through the other.
    Overlaps(usize),
    /// An area with nowhere to stand.
    NoFloor,
    /// Stairs or a lift with no gate on the level at this elevation.
    NoGap { z: f32 },
    /// Stairs whose gaps leave no room to climb between them.
    TooSteep,
    /// Stairs on which no walker can get from one gap to the other.
    Cut,
    /// A link with an end, here, that is on no floor.
    OffFloor(Vec3),
}

/// What meshes are baked from.
#[derive(Debug)]
pub(crate) struct Surface {
    drawn: Vec<Drawn>,
    source: Source,
    /// Its rooms are then those of the first bake, and need not have gates between them.
    is_rebaked: bool,
}

#[derive(Debug)]
enum Source {
    Levels(Levels),
    Scene(Scene),
}

impl Surface {
    fn triangles(&self, build: &Build, gates: &[Gate]) -> Vec<Triangle> {
        match &self.source {
            Source::Levels(levels) => levels.triangles(build),
            Source::Scene(scene) => scene.triangles(build, gates),
        }
    }
}

/// Returns the flaws too, each with the index of its shape. Every point must be within 50 km of the origin.
pub fn bake(drawn: Vec<Drawn>) -> (Ground, Vec<(usize, Flaw)>) {
    let mut flaws = Vec::new();
    let (levels, gates) = Levels::new(&drawn, &mut flaws);
    let cut_off = levels.flights.iter().filter(|flight| flight.length_m.is_infinite());
    flaws.extend(cut_off.map(|flight| (flight.shape, Flaw::Cut)));
    let (walls, floors) = levels.walls();
    let (surface, areas) = (Surface { drawn, source: Source::Levels(levels), is_rebaked: false }, found_rooms(&floors));
    assemble(surface, Build::WALKER, gates, (walls, floors), flaws, areas)
}

/// The same for a model, whose rooms belong to the one `Floor` among `drawn` unless a `Room` fits them. Fails with what went wrong.
pub fn bake_model(model: Model, mut drawn: Vec<Drawn>) -> Result<(Ground, Vec<(usize, Flaw)>), String> {
    let (walker, scene) = (model.walker, Scene::new(model)?);
    let (gates, walls) = (scene.gates(&drawn), scene.walls());
    rooms::demote_loose(&mut drawn, scene.triangles(&walker, &gates), walls.1.wall_reach_m());
    let (surface, areas) = (Surface { drawn, source: Source::Scene(scene), is_rebaked: false }, found_rooms(&walls.1));
    Ok(assemble(surface, walker, gates, walls, Vec::new(), areas))
}

type Flaws = Vec<(usize, Flaw)>;

fn found_rooms(floors: &Floors) -> impl FnOnce(&Surface, &mut Vec<Triangle>, &mut Flaws) -> Vec<Area> + use<> {
    let reach_m = floors.wall_reach_m();
    move |surface, triangles, flaws| {
        rooms::name(&surface.drawn, triangles, (reach_m, matches!(surface.source, Source::Scene(_))), flaws)
    }
}

/// `areas` also gives each triangle its room.
fn assemble(
    surface: Surface,
    walker: Build,
    mut gates: Vec<Gate>,
    (mut walls, floors): (Vec<Wall>, Floors),
    mut flaws: Flaws,
    areas: impl FnOnce(&Surface, &mut Vec<Triangle>, &mut Flaws) -> Vec<Area>,
) -> (Ground, Vec<(usize, Flaw)>) {
    // The first mesh says which room a point is in, so it must have the low ones too.
    let height_m = surface.drawn.iter().filter_map(Drawn::headroom_m).fold(walker.height_m, f32::min);
    let class = Build { height_m, ..walker.class() };
    let mut triangles = surface.triangles(&class, &gates);
    let mut areas = areas(&surface, &mut triangles, &mut flaws);
    let lifts = lifts(&surface.drawn, &areas, &mut gates, &mut flaws);
    for low in surface.drawn.iter().filter(|own| own.height_m.is_some() && own.headroom_m().is_none()) {
        walls.iter_mut().for_each(|wall| wall.top = low.top_of(wall).unwrap_or(wall.top));
    }
    for (thing, gate) in (areas.len()..).map(Thing::new).zip(&gates) {
        let leaf = |&line: &Segment| Wall {
            line,
            heights: [gate.z; 2],
            top: f32::MAX,
            gate: Some(thing),
            is_threshold: line == gate.line,
            is_lift_door: gate.lift.is_some(),
        };
        walls.extend(gate.leaves.iter().map(leaf));
    }
    let walls = Walls::new(walls, floors);
    let fittings = Fittings { surface: &surface, areas: &areas, gates: &gates, lifts: &lifts, walls: &walls };
    let mesh = fittings.mesh(triangles, &class, &mut flaws);
    rooms::join(&mut areas, &mut gates, &mesh, &mut flaws);
    flaws.sort_by_key(|&(shape, _)| shape);
    let meshes = Meshes { class, mesh, next: OnceLock::new() };
    (Ground { areas, gates, lifts, walls, surface, walker, meshes }, flaws)
}

fn lifts(drawn: &[Drawn], areas: &[Area], gates: &mut [Gate], flaws: &mut Vec<(usize, Flaw)>) -> Vec<Lift> {
    let mut lifts = Vec::new();
    for (car, area) in (0..).map(Thing).zip(areas) {
        let Shape::Lift { outline, stops } = &drawn[area.shape].shape else { continue };
        let mut landings = Vec::new();
        for (door, gate) in (areas.len()..).map(Thing::new).zip(&mut *gates).filter(|(_, gate)| stops.contains(&gate.z))
        {
            if outline.edges().any(|edge| edge.distance(gate.line.middle()) < 0.02) {
                gate.lift = Some(car);
                landings.push(Landing { door, z: gate.z, doorway: gate.line.middle() });
            }
        }
        let unserved = stops.iter().filter(|&&z| landings.iter().all(|landing| landing.z != z));
        flaws.extend(unserved.map(|&z| (area.shape, Flaw::NoGap { z })));
        lifts.push(Lift { car, outline: outline.clone(), middle: area.anchor.truncate(), landings });
    }
    lifts
}

impl Ground {
    /// The shapes that it was baked from.
    pub fn drawn(&self) -> &[Drawn] {
        &self.surface.drawn
    }

    /// The walls of the level at `z`, each with its thickness.
    pub fn standing_walls(&self, z: f32) -> Vec<(Segment, f32)> {
        match &self.surface.source {
            Source::Levels(levels) => levels.standing_walls(z),
            Source::Scene(_) => Vec::new(),
        }
    }

    /// The triangles that a walker can stand on in a room.
    pub fn floor_of(&self, room: base::Thing) -> impl Iterator<Item = [Vec3; 3]> {
        let mesh = self.walker_mesh();
        let regions = mesh.regions.iter().filter(move |region| region.room == Some(room));
        regions.flat_map(|own| &mesh.triangles[own.triangles.clone()]).map(|own| [0, 1, 2].map(|at| own.point(at)))
    }

    /// Roughly, for a room that was found within a floor and so was never drawn.
    pub fn outline_of(&self, room: base::Thing) -> Polygon {
        free_space::covered(self.floor_of(room).map(|own| own.map(Vec3::truncate)), self.walker.radius_m())
    }

    /// Of a 3D model, the triangles that a walker can stand on.
    pub fn relief(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let is_model = matches!(self.surface.source, Source::Scene(_));
        self.walker_mesh()
            .triangles
            .iter()
            .filter(move |_| is_model)
            .map(|own| [0, 1, 2].map(|corner| own.point(corner)))
    }
}
