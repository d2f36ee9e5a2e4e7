//! All that can be seen or heard but the crowd itself, sorted in space. It is a cache.

use base::Thing;
use nav::{Neighbours, Obstacles, SIGHT_M};

use super::air::Air;
use crate::World;

pub struct Scenery {
    /// Gates, and the props that nobody holds.
    pub(super) things: Neighbours,
    /// They are seen however many other things are nearer.
    pub(super) hazards: Neighbours,
    pub(super) obstacles: Obstacles,
    pub(super) air: Air,
    pub(super) sounding: Vec<Thing>,
    /// The actors who are speaking or making a noise, how far the loudest is heard, and those on the radio.
    pub(super) voices: Neighbours,
    pub(super) loudest_m: f32,
    pub(super) on_air: Vec<Thing>,
}

impl Scenery {
    pub fn new(world: World) -> Self {
        let storeys = world.setting.ground.walls().floors().storeys();
        let [things, hazards, voices] = [(); 3].map(|()| Neighbours::new(SIGHT_M / 4.0, storeys));
        let (obstacles, (air, sounding, loudest_m, on_air)) = (Obstacles::new(storeys), Default::default());
        let mut scenery = Self { things, hazards, obstacles, air, sounding, voices, loudest_m, on_air };
        scenery.list_things(world);
        scenery.list_sounds(world);
        scenery.list_voices(world);
        scenery.update_air(world);
        scenery
    }

    pub fn list_things(&mut self, World { setting, truth }: World) {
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

    /// Speakers move, so this is needed at every step.
    #[inline]
    pub fn list_voices(&mut self, World { truth, .. }: World) {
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
