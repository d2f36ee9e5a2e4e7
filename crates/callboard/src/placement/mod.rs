//! Finds each actor of the cast a free spot to start from.

mod floor;

use std::collections::BTreeMap;

use base::{Diagnostic, Id, Segment, Stream, Thing, Vec2, Vec3};
use indexmap::IndexMap;
use nav::{Build, Footprint, LEAST_GAP_M, LEAST_WALL_GAP_M, Patch};
use world::{Truth, World};

pub(crate) use self::floor::{draw_spot, patches};
use crate::load::{Part, Spot};
use crate::scenario::Loaded;

/// Bodies that are this far apart just touch.
const PACKED_M: f32 = 0.405;
/// A position that is this far off the floor is moved onto it.
const OFF_WALL_M: f32 = 0.3;
const COMFORTABLE_M: f32 = 0.7;
/// Above this many a square metre, spots drawn at random would leave no room for the last, so a lattice is used.
const DENSE_PER_M2: f32 = 2.5;

struct Placer<'a> {
    scenario: &'a Loaded,
    truth: &'a Truth,
    seed: u64,
    /// Those placed so far, by squares as wide as the greatest spacing.
    taken: IndexMap<[i32; 2], Vec<Vec3>>,
    /// Obstacles, and the bulky bodies so far.
    bulky: Vec<Footprint>,
    /// Where each group is, by its first member.
    groups: BTreeMap<Thing, Vec3>,
}

/// A spot, and for a long body the way that it must face to fit there.
type Stand = (Vec3, Option<Vec2>);

/// The spots of each part's actors. `truth` has the things of the plan.
pub(crate) fn place(scenario: &Loaded, truth: &Truth, seed: u64) -> Result<Vec<Vec<Stand>>, Vec<Diagnostic>> {
    let obstacles = truth.facts.members(scenario.program.ontology.core.obstacle).iter();
    let bulky = obstacles.filter_map(|&thing| truth.footprint(scenario.setting(), thing)).collect();
    let mut placer = Placer { scenario, truth, seed, taken: IndexMap::new(), bulky, groups: BTreeMap::new() };
    let mut spots = vec![Vec::new(); scenario.cast.len()];
    let mut problems = Vec::new();
    // Those with the least choice go first.
    let mut order: Vec<usize> = (0..spots.len()).collect();
    let choice = |index: usize| match &scenario.cast[index].spot {
        Spot::At(_) => 0,
        Spot::OnLevel(..) => u64::MAX - 1,
        Spot::In(_, areas) => {
            areas.iter().filter_map(|&area| scenario.ground.area(area)).map(|area| area.size_m2).sum::<f32>() as u64 + 1
        }
        Spot::Anywhere => u64::MAX,
    };
    order.sort_by_key(|&index| (choice(index), !placer.build(&scenario.cast[index]).is_bulky()));
    let mut demand: IndexMap<Option<&[Thing]>, usize> = IndexMap::new();
    let enters_later = |part: &Part| part.enters_later(&scenario.program.ontology);
    for part in scenario.cast.iter().filter(|part| !enters_later(part)) {
        if let Spot::In(_, areas) = &part.spot {
            *demand.entry(Some(areas)).or_default() += part.names.len();
        }
        *demand.entry(None).or_default() += part.names.len();
    }
    for index in order {
        let part = &scenario.cast[index];
        let placed = match &part.spot {
            _ if enters_later(part) => placer.offstage(part),
            Spot::At(at) => placer.around(part, *at),
            Spot::In(name, areas) => placer.within(part, name, Some(areas), demand[&Some(&areas[..])]),
            Spot::OnLevel(level, _) => {
                placer.within(part, &format!("level {level}"), None, demand[&None] / scenario.levels.len())
            }
            Spot::Anywhere => placer.within(part, "the plan", None, demand[&None]),
        };
        match placed {
            Ok(placed) => spots[index] = placed,
            Err(problem) => problems.push(problem.on_line(&part.file, part.line)),
        }
    }
    if problems.is_empty() { Ok(spots) } else { Err(problems) }
}

fn square(at: Vec3) -> [i32; 2] {
    (at.truncate() / COMFORTABLE_M).floor().to_array().map(|index| index as i32)
}

impl<'a> Placer<'a> {
    fn world(&self) -> World<'a> {
        self.truth.view(self.scenario.setting())
    }

    /// The first of the group of the actor with this index in `part`.
    fn group(&self, part: &Part, index: usize) -> Option<Thing> {
        self.scenario.groups.starts_with(Thing::new(self.scenario.fixtures.len() + part.first_body + index))
    }

    /// A spot near `other`, with no wall between, which is further off with each `attempt`.
    fn beside(&self, other: Vec3, attempt: usize, build: &Build, random: &mut Stream) -> Option<Vec3> {
        let (ground, reach_m) = (&self.scenario.ground, 0.75 + 0.1 * attempt as f32);
        let at = ground.walls().stride(other, base::bearing(random.between(0.0, 360.0)) * reach_m, other.z);
        ground.mesh(build).nearest(at, ground.walls()).filter(|&at| ground.walls().is_walkable(other, at, 0.1, None))
    }

    fn is_free(&self, at: Vec3, spacing_m: f32) -> bool {
        let [column, row] = square(at);
        let squares = (-1..=1).flat_map(|right| (-1..=1).map(move |up| [column + right, row + up]));
        squares.filter_map(|square| self.taken.get(&square)).flatten().all(|other| other.distance(at) >= spacing_m)
    }

    fn build(&self, part: &Part) -> Build {
        let ontology = &self.scenario.program.ontology;
        let given = |wanted| part.qualities.iter().find(|own| own.0 == wanted).map(|own| own.1);
        world::build(&ontology.core, self.scenario.ground.walker(), |quality| {
            given(quality).unwrap_or_else(|| ontology.assumed(part.kind, quality))
        })
    }

    /// The way for a bulky body to face at `at` that leaves it most room, and that room, to walls, doors and other such bodies.
    fn fit(&self, at: Vec3, build: &Build) -> (Footprint, f32) {
        const TURNS: u16 = 12;
        let room = |turn: u16| {
            let (axis, half_m) = (base::bearing(f32::from(turn) * 180.0 / f32::from(TURNS)), build.half_axis_m());
            let line = Segment::new(at.truncate() - axis * half_m, at.truncate() + axis * half_m);
            let to_walls_m = self.scenario.ground.walls().line_clearance_m(line, at.z, build.radius_m() + 1.0);
            let near = self.bulky.iter().filter(|other| {
                other.centre.distance(at) < other.reach_m() + build.length_m && (other.centre.z - at.z).abs() < 1.0
            });
            let room_m = near.map(|other| other.approach(other.nearest_on(line)).1).fold(to_walls_m, f32::min)
                - build.radius_m();
            (Footprint { centre: at, axis, half: Vec2::new(half_m, 0.0), rounding_m: build.radius_m() }, room_m)
        };
        (1..TURNS).map(room).fold(room(0), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// Marks the floor that a body at `at` covers.
    fn stand(&mut self, at: Vec3, build: &Build) -> Stand {
        let footprint = build.is_bulky().then(|| self.fit(at, build).0);
        self.bulky.extend(footprint);
        (at, footprint.map(|own| own.axis))
    }

    fn is_clear_of_bulk(&self, at: Vec3) -> bool {
        let is_clear =
            |own: &Footprint| own.centre.distance(at) > own.reach_m() + 0.2 || own.approach(at.truncate()).1 >= 0.2;
        self.bulky.iter().all(is_clear)
    }

    /// Takes the spot if it is free, and in no doorway.
    fn claim(&mut self, at: Vec3, spacing_m: f32) -> bool {
        let is_free =
            self.is_free(at, spacing_m - 0.002) && self.scenario.ground.walls().clearance_m(at, |_| true) > 0.18;
        if is_free {
            self.taken.entry(square(at)).or_default().push(at);
        }
        is_free
    }

    /// Those who enter later take up no room, but must have somewhere to enter.
    fn offstage(&self, part: &Part) -> Result<Vec<Stand>, Diagnostic> {
        let (ground, build) = (&self.scenario.ground, self.build(part));
        let anywhere =
            |areas, z| draw_spot(&patches(self.world(), areas, z, &build), &mut Stream::new(self.seed, "", ""));
        let spot = match &part.spot {
            Spot::At(at) => {
                ground.walker_mesh().nearest(*at, ground.walls()).filter(|near| near.distance(*at) <= OFF_WALL_M)
            }
            Spot::In(_, areas) => anywhere(Some(areas), None),
            Spot::OnLevel(_, z) => anywhere(None, Some(*z)),
            Spot::Anywhere => anywhere(None, None),
        };
        let error = || {
            Diagnostic::error("there is no floor there to enter on").help("give a location or a position inside a room")
        };
        Ok(vec![(spot.ok_or_else(error)?, None); part.names.len()])
    }

    /// The very spot if it can be had, and otherwise the nearest that can.
    fn around(&mut self, part: &Part, at: Vec3) -> Result<Vec<Stand>, Diagnostic> {
        let ground = &self.scenario.ground;
        let [x, y, _] = self.scenario.outward(at);
        let standable = ground.walker_mesh().nearest(at, ground.walls()).filter(|near| near.distance(at) <= OFF_WALL_M);
        let Some((near, room)) = standable.and_then(|near| Some((near, ground.room_at(near)?))) else {
            let error = Diagnostic::error(format!("({x:.2}, {y:.2}) is not on the floor"));
            return Err(error.help("give a position inside a room, in the plan's own coordinates, or a location"));
        };
        let clearance_m = ground.walls().clearance_m(at, |gate| self.truth.is_shut(gate));
        let wanted = if clearance_m >= LEAST_WALL_GAP_M - 0.002 && near.distance(at) < 0.15 { at } else { near };
        let mut spots = Vec::new();
        let is_clear = wanted == at || ground.walls().clearance_m(wanted, |_| true) >= LEAST_WALL_GAP_M;
        if !part.names.is_empty() && is_clear && self.is_free(wanted, LEAST_GAP_M - 0.003) {
            self.taken.entry(square(wanted)).or_default().push(wanted);
            spots.push(wanted);
        }
        if spots.len() < part.names.len() {
            let mut lattice = patches(self.world(), Some(&[room]), None, ground.walker())
                .iter()
                .flat_map(|patch| patch.lattice(PACKED_M))
                .collect::<Vec<_>>();
            lattice.sort_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
            spots.extend(
                lattice.into_iter().filter(|&spot| self.claim(spot, PACKED_M)).take(part.names.len() - spots.len()),
            );
        }
        let build = self.build(part);
        let spots = spots.into_iter().map(|at| self.stand(at, &build)).collect();
        enough(part, spots, &format!("\"{}\"", self.truth.name(room)))
    }

    /// `demand` is how many the whole cast puts there.
    fn within(
        &mut self,
        part: &Part,
        place: &str,
        areas: Option<&[Thing]>,
        demand: usize,
    ) -> Result<Vec<Stand>, Diagnostic> {
        const TRIES: usize = 40;
        let build = self.build(part);
        let patches =
            patches(self.world(), areas, if let Spot::OnLevel(_, z) = part.spot { Some(z) } else { None }, &build);
        let size_m2: f32 = patches.iter().map(Patch::size_m2).sum();
        let draw = |random: &mut Stream| draw_spot(&patches, random);
        let mut tries = if demand as f32 > DENSE_PER_M2 * size_m2 { 0 } else { TRIES };
        let mut lattice: Option<Vec<Vec3>> = None;
        let mut spots = Vec::new();
        for (index, name) in part.names.iter().enumerate() {
            let mut random = Stream::new(self.seed, name, "place");
            let spacing_m = |attempt| if attempt < TRIES / 4 { COMFORTABLE_M } else { PACKED_M };
            // At first a bulky body is given room to spare, and at last none at all.
            let has_room = |placer: &Self, at, attempt: usize| {
                let spare_m = if attempt < TRIES / 2 { 0.3 } else { 0.0 };
                attempt == TRIES - 1
                    || if build.is_bulky() { placer.fit(at, &build).1 >= spare_m } else { placer.is_clear_of_bulk(at) }
            };
            let group = self.group(part, index);
            let company = group.and_then(|group| self.groups.get(&group).copied());
            let drawn = (0..tries).find_map(|attempt| {
                let is_in_place = |&at: &Vec3| match part.spot {
                    Spot::OnLevel(_, z) => at.z == z,
                    _ => areas.is_none_or(|areas| areas.iter().any(|&area| self.scenario.ground.contains(area, at))),
                };
                let near = company.filter(|_| attempt < 3 * TRIES / 4);
                let spot = match near {
                    Some(other) => self.beside(other, attempt, &build, &mut random).filter(is_in_place),
                    None => draw(&mut random),
                };
                spot.filter(|&at| has_room(self, at, attempt) && self.claim(at, spacing_m(attempt)))
            });
            let spot = drawn.or_else(|| {
                tries = 0;
                let lattice =
                    lattice.get_or_insert_with(|| patches.iter().flat_map(|patch| patch.lattice(PACKED_M)).collect());
                let mut unused = std::iter::from_fn(|| {
                    (!lattice.is_empty()).then(|| lattice.swap_remove(random.index(lattice.len())))
                });
                unused
                    .find(|&at| (build.is_bulky() || self.is_clear_of_bulk(at)) && self.claim(at, PACKED_M))
                    .or_else(|| (0..TRIES).find_map(|_| draw(&mut random).filter(|&at| self.claim(at, PACKED_M))))
            });
            let Some(spot) = spot else { break };
            group.map(|group| self.groups.entry(group).or_insert(spot));
            spots.push(self.stand(spot, &build));
        }
        enough(part, spots, place)
    }
}

fn enough(part: &Part, spots: Vec<Stand>, place: &str) -> Result<Vec<Stand>, Diagnostic> {
    let (found, wanted) = (spots.len(), part.names.len());
    if found < wanted {
        let error =
            Diagnostic::error(format!("{place} cannot hold this many: there is room for {found} of these {wanted}"));
        return Err(error.help("lower the count, or spread them over more places"));
    }
    Ok(spots)
}
