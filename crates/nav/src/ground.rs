//! A baked plan or model: its areas, gates and walls, and a mesh for each build of body. All actors share one.
//!
//! Areas and then gates are the first things of a run, so a [`Thing`] indexes them directly.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use base::{Id, Polygon, Segment, Stream, Thing, Vec2, Vec3};
use smallvec::SmallVec;

use crate::bake::Surface;
use crate::build::Build;
use crate::chart::Chart;
use crate::footprint::Footprint;
use crate::lift::Lift;
use crate::mesh::{Mesh, Region};
use crate::walls::Walls;

/// A room, which walls and gates bound, or a zone, which only names part of the floor.
#[derive(Clone, Debug)]
pub struct Area {
    /// The index of the shape that it came from.
    pub shape: usize,
    /// For a room that was found within a floor, its number there.
    pub found: Option<u32>,
    /// `None` for a room. A zone has the floors at these heights.
    pub(crate) zone: Option<(Polygon, RangeInclusive<f32>)>,
    /// A walkable point near its middle.
    pub anchor: Vec3,
    pub size_m2: f32,
    /// Of a room, the gates that open on it; of a zone, none.
    pub gates: Vec<Thing>,
    /// Of a zone, the rooms that it lies in; of a room, itself.
    pub rooms: Vec<Thing>,
    /// The rooms that it runs into with no gate between, as one flight of stairs does into the next.
    pub beside: Vec<Thing>,
}

impl Area {
    pub fn is_room(&self) -> bool {
        self.zone.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Gate {
    /// The index of the shape that it came from.
    pub shape: usize,
    /// From jamb to jamb.
    pub line: Segment,
    pub z: f32,
    pub is_exit: bool,
    /// The lift that it is a door of.
    pub lift: Option<Thing>,
    /// The rooms that it joins: two, as a rule, or one for an exit.
    pub rooms: Vec<Thing>,
    /// The stretches of wall that were cut to make it, and the line itself.
    pub leaves: Vec<Segment>,
}

impl Gate {
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        self.line.nearest(to.truncate()).extend(self.z)
    }
}

/// A list that grows without a lock, since minds ask for meshes in parallel.
#[derive(Debug)]
pub(crate) struct Meshes {
    pub class: Build,
    pub mesh: Mesh,
    pub next: OnceLock<Box<Meshes>>,
}

#[derive(Debug)]
pub struct Ground {
    pub(crate) areas: Vec<Area>,
    pub(crate) gates: Vec<Gate>,
    pub(crate) lifts: Vec<Lift>,
    pub(crate) walls: Walls,
    pub(crate) surface: Surface,
    pub(crate) walker: Build,
    /// That of anyone on foot first. The others are baked when first asked for, since most casts only walk.
    pub(crate) meshes: Meshes,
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

    pub fn lift(&self, car: Thing) -> Option<&Lift> {
        self.lifts.iter().find(|lift| lift.car == car)
    }

    pub fn areas(&self) -> impl Iterator<Item = (Thing, &Area)> {
        (0..).map(Thing).zip(&self.areas)
    }

    pub fn gates(&self) -> impl Iterator<Item = (Thing, &Gate)> {
        (self.areas.len()..).map(Thing::new).zip(&self.gates)
    }

    pub fn lifts(&self) -> &[Lift] {
        &self.lifts
    }

    pub fn walls(&self) -> &Walls {
        &self.walls
    }

    /// The build of someone on foot here, unless they have one of their own.
    pub fn walker(&self) -> &Build {
        &self.walker
    }

    pub fn walker_mesh(&self) -> &Mesh {
        &self.meshes.mesh
    }

    pub fn mesh(&self, build: &Build) -> &Mesh {
        let (class, mut known) = (build.class(), &self.meshes);
        while known.class != class {
            known = known
                .next
                .get_or_init(|| Box::new(Meshes { class, mesh: self.bake_for(&class), next: OnceLock::new() }));
        }
        &known.mesh
    }

    pub(crate) fn region_at(&self, at: Vec3) -> Option<&Region> {
        self.walker_mesh().locate(at, &self.walls).map(|(triangle, _)| self.walker_mesh().region(triangle))
    }

    /// `None` outside the building.
    pub fn room_at(&self, at: Vec3) -> Option<Thing> {
        let in_shaft = || self.lifts.iter().find(|lift| lift.holds(at.truncate())).map(|lift| lift.car);
        self.region_at(at).map_or_else(in_shaft, |region| region.room)
    }

    /// The same number for any two spots that are joined other than by an exit.
    pub fn island_at(&self, at: Vec3) -> Option<u32> {
        self.region_at(at).map(|own| own.island)
    }

    /// The room that holds `at`, then each zone.
    pub fn areas_at(&self, at: Vec3) -> impl Iterator<Item = Thing> {
        self.region_at(at).into_iter().flat_map(|region| region.room.iter().chain(&region.zones).copied())
    }

    pub fn contains(&self, area: Thing, at: Vec3) -> bool {
        match self.area(area) {
            Some(Area { zone: Some((outline, heights)), .. }) => {
                heights.contains(&at.z) && outline.contains(at.truncate())
            }
            Some(_) => self.room_at(at) == Some(area),
            None => false,
        }
    }

    /// Where a route first enters a zone: the number of that edge, the edge with the outside on its left, its height,
    /// and how much of the route is beyond it.
    pub fn way_into(&self, zone: Thing, from: Vec3, route: &crate::Route) -> Option<(u32, Segment, f32, f32)> {
        let (outline, heights) = self.area(zone)?.zone.as_ref()?;
        let (mut at, mut beyond_m) = (from, route.length_m(from));
        for next in route.points() {
            let leg = Segment::new(at.truncate(), next.truncate());
            let crossed = (0..).zip(outline.edges()).filter(|own| leg.crosses(own.1));
            let met = crossed.filter_map(|(number, edge)| Some((number, edge, leg.meets(edge)?)));
            let met = met.filter(|own| heights.contains(&at.lerp(next, own.2).z));
            if let Some((number, edge, share)) = met.min_by(|a, b| a.2.total_cmp(&b.2)) {
                let edge = if edge.normal().dot(leg.along()) < 0.0 { edge } else { edge.reversed() };
                let z = self.walls.floors().under(edge.middle().extend(at.lerp(next, share).z), next.z);
                return Some((number, edge, z, beyond_m - share * at.distance(next)));
            }
            (beyond_m, at) = (beyond_m - at.distance(next), next);
        }
        None
    }

    /// How many can use a thing at once, by its size: a gate by its width, and a lift by its floor.
    pub fn room_for(&self, thing: Thing) -> f32 {
        const LANE_M: f32 = 0.7;
        match (self.gate(thing), self.lift(thing).and(self.area(thing))) {
            (Some(gate), _) => gate.line.length() / LANE_M,
            (_, Some(car)) => car.size_m2 / Lift::PLACE_M2,
            _ => 1.0,
        }
    }

    /// The distance between two things with the given positions. A gate counts by its nearest point, an
    /// obstacle by its footprint, and an area is no distance from what it contains.
    pub fn distance_m(&self, a: (Thing, Vec3, Option<Footprint>), b: (Thing, Vec3, Option<Footprint>)) -> f32 {
        if self.contains(a.0, b.1) || self.contains(b.0, a.1) {
            return 0.0;
        }
        let nearest = |(thing, at, footprint): (Thing, Vec3, Option<Footprint>), to: Vec3| match footprint {
            Some(footprint) => footprint.nearest(to.truncate()),
            None => self.gate(thing).map_or(at, |gate| gate.nearest(to)),
        };
        nearest(a, b.1).distance(nearest(b, a.1))
    }

    /// Spots in `area`, well in from its gates, walls and borders if there is room. There is one for each
    /// part that gates divide it into, since some of those may be locked.
    pub fn spots_in(
        &self,
        area: Thing,
        build: &Build,
        chart: &Chart,
        random: &mut Stream,
    ) -> impl Iterator<Item = Vec3> {
        const TRIES: usize = 12;
        const WELL_INSIDE_M: f32 = 1.5;
        let (mesh, zone) = (self.mesh(build), self.area(area).and_then(|area| area.zone.as_ref()));
        let regions = mesh.regions.iter().filter(|region| region.is_in(area) && chart.may_enter(region));
        let mut patches: SmallVec<[_; 4]> = regions.map(|region| (region, mesh.patch(None, [region]))).collect();
        // A zone that is drawn a little over a doorway has a sliver there, which is no place to stand.
        let least_m2 = patches.iter().map(|(_, patch)| patch.size_m2() / 2.0).fold(0.0, f32::max).min(2.0);
        patches.retain(|(_, patch): &mut (_, crate::Patch)| patch.size_m2() >= least_m2);
        patches.into_iter().filter_map(move |(region, patch)| {
            let room_m = |at: Vec3| {
                let gates = region.neighbours.iter().filter_map(|&(gate, _)| Some(self.gate(gate?)?.line));
                let borders = gates.chain(zone.into_iter().flat_map(|(outline, _)| outline.edges()));
                let obstacles = chart.obstacles.iter().map(|own| own.approach(at.truncate()).1 - build.radius_m());
                borders.map(|line| line.distance(at.truncate())).chain(obstacles).fold(WELL_INSIDE_M, f32::min)
                    + self.walls.clearance_m(at, |_| false)
            };
            // The first of the roomiest, so that a large room is filled evenly.
            let spots = (0..TRIES).map_while(|_| patch.spot(random)).map(|at| (room_m(at), at));
            spots.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, at)| at)
        })
    }

    /// `room` itself, and those that its gates lead to.
    pub fn rooms_beside(&self, room: Thing) -> SmallVec<[Thing; 32]> {
        let gates = self.area(room).into_iter().flat_map(|room| &room.gates).filter_map(|&gate| self.gate(gate));
        let mut rooms: SmallVec<[Thing; 32]> = gates.flat_map(|gate| &gate.rooms).copied().chain([room]).collect();
        rooms.sort_unstable();
        rooms.dedup();
        rooms
    }

    /// Spots in the room that holds `at`, and the rooms next to it, that the chart's watchers cannot see.
    pub fn hiding_spots(&self, build: &Build, at: Vec3, chart: &Chart, random: &mut Stream) -> Vec<Vec3> {
        const TRIES: usize = 64;
        const KEPT: usize = 8;
        let (mesh, rooms) =
            (self.mesh(build), self.room_at(at).map(|room| self.rooms_beside(room)).unwrap_or_default());
        let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| (way * 0.5).extend(0.0));
        let is_hidden = |&spot: &Vec3| {
            let near = around
                .iter()
                .map(|&offset| spot + offset)
                .filter(|&near| self.walls.is_in_sight(spot, near, |_| false));
            !near.into_iter().any(|near| chart.is_watched(&self.walls, near))
        };
        let mut spots = Vec::new();
        for patch in
            rooms.into_iter().map(|room| mesh.patch(Some(room), mesh.regions.iter().filter(|own| chart.may_enter(own))))
        {
            spots.extend((0..TRIES).map_while(|_| patch.spot(random)).filter(is_hidden).take(KEPT));
        }
        spots
    }

    /// How far someone who has passed an exit at `at` can walk on towards `outward`, up to `most_m`.
    pub fn run_out_m(&self, at: Vec3, outward: Vec2, most_m: f32) -> f32 {
        const STOP_SHORT_M: f32 = 0.5;
        self.walls.free_length_m(at, at + (outward * (most_m + STOP_SHORT_M)).extend(0.0)) - STOP_SHORT_M
    }

    /// How much the floor rises for each metre from `at` along `heading`.
    pub fn grade(&self, at: Vec3, heading: Vec2, towards_z: f32) -> f32 {
        const STRIDE_M: f32 = 0.2;
        (self.walls.stride(at, heading * STRIDE_M, towards_z).z - at.z) / STRIDE_M
    }
}
