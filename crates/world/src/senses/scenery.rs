//! All that can be seen or heard but the crowd itself, sorted in space. It is a cache.

use std::collections::BTreeSet;

use base::{Table, Thing, Vec3};
use nav::{Neighbours, Obstacles, SIGHT_M};
use program::KindId;

use super::air::Air;
use crate::{Truth, World};

pub struct Scenery {
    /// Gates, and the props that nobody holds.
    pub(super) things: Neighbours,
    /// They are seen however many other things are nearer.
    pub(super) hazards: Neighbours,
    /// The props of the plan that are not where they began, each at that spot.
    pub(super) displaced: Neighbours,
    /// The bodies that stand out from the crowd, by their kind or their looks. While they are few, they too are seen
    /// though others are nearer.
    unusual: BTreeSet<u32>,
    pub(super) conspicuous: Neighbours,
    /// How many of the cast are of each kind, and of no more particular one.
    head_counts: Table<KindId, usize>,
    pub(super) obstacles: Obstacles,
    pub(super) air: Air,
    pub(super) sounding: Vec<Thing>,
    /// The actors who are speaking or making a noise, how far the loudest is heard, and those on the radio.
    pub(super) voices: Neighbours,
    pub(super) loudest_m: f32,
    pub(super) on_air: Vec<Thing>,
}

fn is_few(count: usize, truth: &Truth) -> bool {
    3 * count <= truth.actors().len()
}

impl Scenery {
    /// `starts` are where the things of the plan began.
    pub fn new(world: World, starts: &[Vec3]) -> Self {
        let storeys = world.setting.ground.walls().floors().storeys();
        let [things, hazards, displaced, voices, conspicuous] =
            [(); 5].map(|()| Neighbours::new(SIGHT_M / 2.0, storeys));
        let (obstacles, (air, sounding, loudest_m, on_air, unusual)) = (Obstacles::new(storeys), Default::default());
        let mut head_counts: Table<KindId, usize> = world.setting.program.ontology.kinds.ids().map(|_| 0).collect();
        world.truth.actors().iter().for_each(|&actor| head_counts[world.truth.facts.row(actor).0] += 1);
        let mut scenery = Self {
            things,
            hazards,
            displaced,
            unusual,
            conspicuous,
            head_counts,
            obstacles,
            air,
            sounding,
            voices,
            loudest_m,
            on_air,
        };
        scenery.list_things(world, starts);
        scenery.list_sounds(world);
        (0..world.truth.bodies().len()).for_each(|body| scenery.size_up(world, body));
        scenery.follow_actors(world);
        scenery.update_air(world);
        scenery
    }

    pub fn list_things(&mut self, World { setting, truth }: World, starts: &[Vec3]) {
        let (ontology, core) = (&setting.program.ontology, &setting.program.ontology.core);
        let has_size = |&thing: &Thing| truth.quality(setting, thing, core.apparent_size).number() != Some(0.0);
        let is_hazard = |&thing: &Thing| ontology.is_a(truth.facts.row(thing).0, core.hazard);
        let placed = |thing: Thing| Some((thing.0, truth.resting_place(thing)?));
        let things = truth
            .facts
            .things()
            .filter(|&thing| truth.body_of(thing).is_none() && setting.ground.area(thing).is_none());
        self.things.rebuild(things.filter(|thing| has_size(thing) && !is_hazard(thing)).filter_map(placed));
        self.hazards.rebuild(truth.facts.members(core.hazard).iter().copied().filter(has_size).filter_map(placed));
        let has_moved = |&(thing, at): &(u32, Vec3)| truth.position(Thing(thing)) != Some(at);
        self.displaced.rebuild((0..).zip(starts.iter().copied()).filter(has_moved));
        let solid =
            truth.facts.members(core.obstacle).iter().filter(|&&own| !truth.quality(setting, own, core.open).is_yes());
        self.obstacles.rebuild(solid.filter_map(|&thing| Some((thing, truth.footprint(setting, thing)?))));
    }

    /// Those that are not open.
    pub fn obstacles(&self) -> &Obstacles {
        &self.obstacles
    }

    pub fn update_air(&mut self, world: World) {
        self.air.update(world);
    }

    pub fn list_sounds(&mut self, World { setting, truth }: World) {
        let core = &setting.program.ontology.core;
        let is_sounding =
            |&thing: &Thing| truth.quality(setting, thing, core.sounding).is_yes() && truth.is_on_stage(thing);
        self.sounding.clear();
        self.sounding.extend(truth.facts.members(core.sounder).iter().copied().filter(is_sounding));
    }

    /// Must follow any change to the qualities of a body's actor, and its leaving.
    pub fn size_up(&mut self, World { truth, .. }: World, body: usize) {
        let actor = truth.actors()[body];
        let is_unusual = is_few(self.head_counts[truth.facts.row(actor).0], truth) || !truth.facts.is_plain(actor);
        _ = if is_unusual && !truth.has_left(body) {
            self.unusual.insert(body as u32)
        } else {
            self.unusual.remove(&(body as u32))
        };
    }

    /// Must follow any movement of the bodies.
    #[inline]
    pub fn follow_actors(&mut self, World { truth, .. }: World) {
        let few = self.unusual.iter().take(if is_few(self.unusual.len(), truth) { usize::MAX } else { 0 });
        let present = few.map(|&body| (body, &truth.bodies()[body as usize])).filter(|(_, own)| own.is_present);
        if !(self.unusual.is_empty() && self.conspicuous.ids().is_empty()) {
            self.conspicuous.rebuild(present.map(|(body, own)| (body, own.at)));
        }
        let sounds = &truth.particulars.sounds;
        if sounds.is_empty() && self.voices.ids().is_empty() {
            return;
        }
        self.voices.rebuild(sounds.keys().filter_map(|&actor| Some((actor.0, truth.position(actor)?))));
        self.loudest_m = sounds.values().flatten().map(|sound| sound.earshot_m).fold(0.0, f32::max);
        self.on_air.clear();
        self.on_air
            .extend(sounds.iter().filter(|(_, own)| own.iter().any(|own| own.channel.is_some())).map(|own| own.0));
    }
}
