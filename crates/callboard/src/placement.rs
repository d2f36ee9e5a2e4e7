//! Finds each actor of the cast a free spot to start from.

use base::{Diagnostic, Stream, Thing, Vec2};
use indexmap::IndexMap;
use nav::{BodyType, LEAST_GAP_M, LEAST_WALL_GAP_M, Patch, Shape};
use world::Truth;

use crate::load::{Part, Spot};
use crate::scenario::Loaded;

/// Bodies that are this far apart just touch.
const PACKED_M: f32 = 0.405;
const COMFORTABLE_M: f32 = 0.7;
/// Above this many a square metre, spots drawn at random would leave no room for the last, so a lattice is used.
const DENSE_PER_M2: f32 = 2.5;

struct Placer<'a> {
    scenario: &'a Loaded,
    truth: &'a Truth,
    seed: u64,
    /// Those placed so far, by squares as wide as the greatest spacing.
    taken: IndexMap<[i32; 2], Vec<Vec2>>,
}

/// The spots of each part's actors. `truth` has the things of the plan.
pub(crate) fn place(scenario: &Loaded, truth: &Truth, seed: u64) -> Result<Vec<Vec<Vec2>>, Vec<Diagnostic>> {
    let mut placer = Placer { scenario, truth, seed, taken: IndexMap::new() };
    let mut spots = vec![Vec::new(); scenario.cast.len()];
    let mut problems = Vec::new();
    // Those with the least choice go first.
    let mut order: Vec<usize> = (0..spots.len()).collect();
    order.sort_by_key(|&index| match &scenario.cast[index].spot {
        Spot::At(_) => 0,
        Spot::In(_, areas) => {
            areas.iter().filter_map(|&area| scenario.ground.area(area)).map(|area| area.size_m2).sum::<f32>() as u64 + 1
        }
        Spot::Anywhere => u64::MAX,
    });
    let mut demand: IndexMap<Option<&[Thing]>, usize> = IndexMap::new();
    for part in &scenario.cast {
        if let Spot::In(_, areas) = &part.spot {
            *demand.entry(Some(areas)).or_default() += part.names.len();
        }
        *demand.entry(None).or_default() += part.names.len();
    }
    for index in order {
        let part = &scenario.cast[index];
        let placed = match &part.spot {
            Spot::At(at) => placer.around(part, *at),
            Spot::In(name, areas) => {
                placer.within(part, &format!("\"{name}\""), Some(areas), demand[&Some(&areas[..])])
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

fn square(at: Vec2) -> [i32; 2] {
    (at / COMFORTABLE_M).floor().to_array().map(|index| index as i32)
}

impl<'a> Placer<'a> {
    fn is_free(&self, at: Vec2, spacing_m: f32) -> bool {
        let [column, row] = square(at);
        let squares = (-1..=1).flat_map(|right| (-1..=1).map(move |up| [column + right, row + up]));
        squares.filter_map(|square| self.taken.get(&square)).flatten().all(|other| other.distance(at) >= spacing_m)
    }

    /// Takes the spot if it is free, and in no doorway.
    fn claim(&mut self, at: Vec2, spacing_m: f32) -> bool {
        let is_free =
            self.is_free(at, spacing_m - 0.002) && self.scenario.ground.walls().clearance_m(at, |_| true) > 0.18;
        if is_free {
            self.taken.entry(square(at)).or_default().push(at);
        }
        is_free
    }

    /// The very spot if it can be had, and otherwise the nearest that can.
    fn around(&mut self, part: &Part, at: Vec2) -> Result<Vec<Vec2>, Diagnostic> {
        const OFF_WALL_M: f32 = 0.3;
        let ground = &self.scenario.ground;
        let [x, y] = self.scenario.outward(at);
        let standable =
            ground.mesh(BodyType::Walker).nearest(at, ground.walls()).filter(|near| near.distance(at) <= OFF_WALL_M);
        let Some((near, room)) = standable.and_then(|near| Some((near, ground.room_at(near)?))) else {
            let error = Diagnostic::error(format!("({x:.2}, {y:.2}) is not on the floor"));
            return Err(error.help("give a position inside a room, in the plan's own coordinates, or a location"));
        };
        let clearance_m = ground.walls().clearance_m(at, |gate| self.truth.shut()[gate.0 as usize]);
        let wanted = if clearance_m >= LEAST_WALL_GAP_M - 0.002 && near.distance(at) < 0.15 { at } else { near };
        let mut spots = Vec::new();
        let is_clear = wanted == at || ground.walls().clearance_m(wanted, |_| true) >= LEAST_WALL_GAP_M;
        if !part.names.is_empty() && is_clear && self.is_free(wanted, LEAST_GAP_M - 0.003) {
            self.taken.entry(square(wanted)).or_default().push(wanted);
            spots.push(wanted);
        }
        if spots.len() < part.names.len() {
            let mut lattice = self
                .patches(Some(&[room]), BodyType::Walker)
                .iter()
                .flat_map(|patch| patch.lattice(PACKED_M))
                .collect::<Vec<_>>();
            lattice.sort_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
            spots.extend(
                lattice.into_iter().filter(|&spot| self.claim(spot, PACKED_M)).take(part.names.len() - spots.len()),
            );
        }
        enough(part, spots, &format!("\"{}\"", self.truth.name(room)))
    }

    /// The floor of `areas`. Of the whole plan or a whole floor, it is the part with a way out, if any has one.
    fn patches(&self, areas: Option<&[Thing]>, body: BodyType) -> Vec<Patch<'a>> {
        let (ground, setting) = (&self.scenario.ground, self.scenario.setting());
        let is_exit = |gate| ground.gate(gate).is_some_and(|gate| gate.is_exit);
        let is_unlocked = |gate| !self.truth.quality(setting, gate, setting.program.ontology.core.locked).is_yes();
        let is_floor = |&area: &Thing| {
            ground.area(area).is_some_and(|area| matches!(self.scenario.shapes[area.shape], Shape::Floor(_)))
        };
        let is_vague = areas.is_none_or(|areas| areas.iter().all(is_floor));
        let areas: Vec<Option<Thing>> = areas.map_or(vec![None], |areas| areas.iter().copied().map(Some).collect());
        // A body too wide for a room can still have been put there.
        let options =
            [(body, is_vague), (body, false), (BodyType::Walker, false)].into_iter().map(|(body, needs_way_out)| {
                let mesh = ground.mesh(body);
                let regions =
                    if needs_way_out { mesh.ways_out(is_exit, is_unlocked) } else { mesh.regions().iter().collect() };
                let patches = areas.iter().map(|&area| ground.patch(area, body, regions.iter().copied()));
                patches.filter(|patch| patch.size_m2() > 0.0).collect::<Vec<_>>()
            });
        options.into_iter().find(|patches| !patches.is_empty()).unwrap_or_default()
    }

    /// `demand` is how many the whole cast puts there.
    fn within(
        &mut self,
        part: &Part,
        place: &str,
        areas: Option<&[Thing]>,
        demand: usize,
    ) -> Result<Vec<Vec2>, Diagnostic> {
        const TRIES: usize = 40;
        let core = &self.scenario.program.ontology.core;
        let mobility = part.qualities.iter().find(|&&(quality, _)| quality == core.mobility).map(|&(_, value)| value);
        let mobility = mobility.unwrap_or_else(|| self.scenario.program.ontology.assumed(part.kind, core.mobility));
        let patches = self.patches(areas, mind::body_type(core, mobility));
        let size_m2: f32 = patches.iter().map(Patch::size_m2).sum();
        let draw = |random: &mut Stream| {
            let mut share_m2 = random.unit() * size_m2;
            let patch = patches.iter().find(|patch| {
                share_m2 -= patch.size_m2();
                share_m2 <= 0.0
            });
            patch?.spot(random)
        };
        let mut tries = if demand as f32 > DENSE_PER_M2 * size_m2 { 0 } else { TRIES };
        let mut lattice: Option<Vec<Vec2>> = None;
        let mut spots = Vec::new();
        for name in &part.names {
            let mut random = Stream::new(self.seed, name, "place");
            let spacing_m = |attempt| if attempt < TRIES / 4 { COMFORTABLE_M } else { PACKED_M };
            let drawn =
                (0..tries).find_map(|attempt| draw(&mut random).filter(|&at| self.claim(at, spacing_m(attempt))));
            let spot = drawn.or_else(|| {
                tries = 0;
                let lattice =
                    lattice.get_or_insert_with(|| patches.iter().flat_map(|patch| patch.lattice(PACKED_M)).collect());
                let mut unused = std::iter::from_fn(|| {
                    (!lattice.is_empty()).then(|| lattice.swap_remove(random.index(lattice.len())))
                });
                unused
                    .find(|&at| self.claim(at, PACKED_M))
                    .or_else(|| (0..TRIES).find_map(|_| draw(&mut random).filter(|&at| self.claim(at, PACKED_M))))
            });
            let Some(spot) = spot else { break };
            spots.push(spot);
        }
        enough(part, spots, place)
    }
}

fn enough(part: &Part, spots: Vec<Vec2>, place: &str) -> Result<Vec<Vec2>, Diagnostic> {
    let (found, wanted) = (spots.len(), part.names.len());
    if found < wanted {
        let error =
            Diagnostic::error(format!("{place} cannot hold this many: there is room for {found} of these {wanted}"));
        return Err(error.help("lower the count, or spread them over more places"));
    }
    Ok(spots)
}
