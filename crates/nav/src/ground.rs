//! A baked plan: its areas, gates and walls, and a mesh for each type of body. All actors share one.
//!
//! Areas and then gates are the first things of a run, so a [`Thing`] indexes them directly.

use std::sync::OnceLock;

use base::{Id, Polygon, Segment, Stream, Thing, Vec2};

use crate::bake::FreeSpace;
use crate::mesh::Mesh;
use crate::walls::Walls;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodyType {
    Walker,
    Wheelchair,
    Bed,
}

impl BodyType {
    /// How far its routes keep from walls: half its width.
    pub fn radius_m(self) -> f32 {
        match self {
            Self::Walker => 0.2,
            Self::Wheelchair => 0.35,
            Self::Bed => 0.5,
        }
    }
}

/// A room, which walls and gates bound, or a zone, which only names part of the floor.
#[derive(Debug)]
pub struct Area {
    /// The index of the shape that it came from.
    pub shape: usize,
    /// For a room that was found within a floor, its number there.
    pub found: Option<u32>,
    /// `None` for a room.
    pub(crate) zone: Option<Polygon>,
    /// A walkable point near its middle.
    pub anchor: Vec2,
    pub size_m2: f32,
}

impl Area {
    pub fn is_room(&self) -> bool {
        self.zone.is_none()
    }
}

#[derive(Debug)]
pub struct Gate {
    /// The index of the shape that it came from.
    pub shape: usize,
    /// From jamb to jamb.
    pub line: Segment,
    pub is_exit: bool,
    /// The rooms that it joins: two, as a rule, or one for an exit.
    pub rooms: Vec<Thing>,
    /// The stretches of wall that were cut to make it, and the line itself.
    pub leaves: Vec<Segment>,
}

#[derive(Debug)]
pub struct Ground {
    pub(crate) areas: Vec<Area>,
    pub(crate) gates: Vec<Gate>,
    pub(crate) walls: Walls,
    pub(crate) standing_walls: Vec<(Segment, f32)>,
    pub(crate) free: FreeSpace,
    pub(crate) walker_mesh: Mesh,
    /// Baked when first asked for, since most casts only walk.
    pub(crate) wider_meshes: [OnceLock<Mesh>; 2],
}

impl Ground {
    /// The number of areas and gates.
    pub fn thing_count(&self) -> usize {
        self.areas.len() + self.gates.len()
    }

    pub fn area(&self, thing: Thing) -> Option<&Area> {
        self.areas.get(thing.index())
    }

    #[inline]
    pub fn gate(&self, thing: Thing) -> Option<&Gate> {
        self.gates.get(thing.index().checked_sub(self.areas.len())?)
    }

    pub fn areas(&self) -> impl Iterator<Item = (Thing, &Area)> {
        (0..).map(Thing).zip(&self.areas)
    }

    pub fn gates(&self) -> impl Iterator<Item = (Thing, &Gate)> {
        (self.areas.len()..).map(Thing::new).zip(&self.gates)
    }

    pub fn walls(&self) -> &Walls {
        &self.walls
    }

    /// The walls of the plan as they stand once the gates are cut, each with its thickness.
    pub fn standing_walls(&self) -> &[(Segment, f32)] {
        &self.standing_walls
    }

    pub fn mesh(&self, body: BodyType) -> &Mesh {
        let baked = match body {
            BodyType::Walker => return &self.walker_mesh,
            BodyType::Wheelchair => &self.wider_meshes[0],
            BodyType::Bed => &self.wider_meshes[1],
        };
        baked.get_or_init(|| {
            let lines: Vec<Segment> = self.gates.iter().map(|gate| gate.line).collect();
            let mut mesh = self.free.mesh(body.radius_m(), &lines);
            let rooms: Vec<_> = mesh.region_points().into_iter().map(|at| self.room_at(at)).collect();
            mesh.label(&rooms, self.areas.len(), &self.gates);
            mesh
        })
    }

    /// `None` outside the building.
    pub fn room_at(&self, at: Vec2) -> Option<Thing> {
        let (triangle, _) = self.walker_mesh.locate(at, &self.walls)?;
        self.walker_mesh.region(triangle).room
    }

    pub fn contains(&self, area: Thing, at: Vec2) -> bool {
        match self.area(area) {
            Some(Area { zone: Some(outline), .. }) => outline.contains(at),
            Some(_) => self.room_at(at) == Some(area),
            None => false,
        }
    }

    /// The distance between two things with the given positions. A gate counts by its nearest point,
    /// and an area is no distance from what it contains.
    pub fn distance_m(&self, a: (Thing, Vec2), b: (Thing, Vec2)) -> f32 {
        if self.contains(a.0, b.1) || self.contains(b.0, a.1) {
            return 0.0;
        }
        let nearest = |(thing, at), to| self.gate(thing).map_or(at, |gate| gate.line.nearest(to));
        nearest(a, b.1).distance(nearest(b, a.1))
    }

    /// Spots in `area` that a body at `from` might reach, well in from its gates, walls and borders if there is room.
    /// There is one for each part that gates divide it into, since some of those may be locked.
    pub fn spots_in(&self, area: Thing, body: BodyType, from: Vec2, random: &mut Stream) -> impl Iterator<Item = Vec2> {
        const TRIES: usize = 12;
        const WELL_INSIDE_M: f32 = 1.5;
        let mesh = self.mesh(body);
        let island = mesh.locate(from, &self.walls).map(|(triangle, _)| mesh.region(triangle).island);
        let zone = self.area(area).and_then(|area| area.zone.as_ref());
        let regions = mesh
            .regions
            .iter()
            .filter(move |region| Some(region.island) == island && (zone.is_some() || region.room == Some(area)));
        regions.filter_map(move |region| {
            let patch = self.patch(Some(area), body, [region]);
            let room_m = |at: Vec2| {
                let gates = region.gates.iter().filter_map(|&(gate, _)| Some(self.gate(gate)?.line));
                let borders = gates.chain(zone.into_iter().flat_map(Polygon::edges));
                borders.map(|line| line.distance(at)).fold(WELL_INSIDE_M, f32::min)
                    + self.walls.clearance_m(at, |_| false)
            };
            // The first of the roomiest, so that a large room is filled evenly.
            let spots = (0..TRIES).map_while(|_| patch.spot(random)).map(|at| (room_m(at), at));
            spots.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, at)| at)
        })
    }

    /// How far someone who has passed an exit at `at` can walk on towards `outward`, up to `most_m`.
    pub fn run_out_m(&self, at: Vec2, outward: Vec2, most_m: f32) -> f32 {
        const STOP_SHORT_M: f32 = 0.5;
        self.walls.free_length_m(Segment::new(at, at + outward * (most_m + STOP_SHORT_M))) - STOP_SHORT_M
    }
}
