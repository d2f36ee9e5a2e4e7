//! How dark each place is, and how thick with smoke, fog or rain.

use base::{Bounds, Id, Thing, Vec2, Vec3};

use crate::World;

/// The extinction, per metre, of the thickest fog and the heaviest rain: one sees 5 m and 60 m.
const FOG_PER_M: f32 = 0.6;
const RAIN_PER_M: f32 = 0.05;
/// The optical depth that hides a thing which reflects light, and one which gives it, as Jin found.
const HIDING: f32 = 3.0;
const HIDING_A_GLOW: f32 = 8.0;

/// Air that is no thicker hides nothing within 20 m.
const THIN_PER_M: f32 = 0.15;

#[derive(Default)]
pub(super) struct Air {
    /// By area: the share of one's range that its light leaves, and the extinction per metre of its weather and its smoke.
    areas: Vec<(f32, f32, f32)>,
    dimmest: f32,
    thickest: f32,
    /// Round all the areas whose air is not thin.
    murk: Option<Bounds>,
}

impl Air {
    pub fn update(&mut self, World { setting, truth }: World) {
        let core = &setting.program.ontology.core;
        self.areas.clear();
        (self.dimmest, self.thickest) = (1.0, 0.0);
        self.murk = None;
        for (area, own) in setting.ground.areas() {
            let number = |quality| truth.quality(setting, area, quality).number();
            let [smoke, fog, rain] = [core.smoke, core.fog, core.rain].map(|own| number(own).unwrap_or_default());
            let (reach, weather) =
                (number(core.light_level).unwrap_or(1.0).sqrt(), FOG_PER_M * fog + RAIN_PER_M * rain);
            self.areas.push((reach, weather, smoke));
            let peak = smoke * truth.spread(area).map_or(1.0, |own| own.shares.iter().copied().fold(1.0, f32::max));
            (self.dimmest, self.thickest) = (self.dimmest.min(reach), self.thickest.max(weather + peak));
            if weather + peak > THIN_PER_M {
                let outline = setting.ground.drawn()[own.shape].shape.floor();
                let corners = outline.map_or([Vec2::MIN, Vec2::MAX], |own| [own.bounds().min, own.bounds().max]);
                self.murk = Some(Bounds::of(
                    corners.into_iter().chain(self.murk.into_iter().flat_map(|own| [own.min, own.max])),
                ));
            }
        }
    }

    #[inline]
    pub fn smoke_per_m(&self, room: Thing) -> f32 {
        self.areas[room.index()].2
    }

    /// Nothing that is nearer to `at` than this is hidden by the dark or by the air.
    #[inline]
    pub fn clear_m(&self, at: Vec2) -> f32 {
        let to_murk_m = self.murk.map_or(f32::MAX, |own| own.min.max(at).min(own.max).distance(at));
        if self.dimmest < 1.0 { 0.0 } else { (HIDING / self.thickest).max(to_murk_m.min(HIDING / THIN_PER_M)) }
    }

    /// The mean extinction on a way through a room.
    fn per_m(&self, world: World, room: Thing, from: Vec2, to: Vec2) -> f32 {
        let (_, weather, smoke) = self.areas[room.index()];
        weather + smoke * world.truth.spread(room).map_or(1.0, |own| own.share_between(from, to))
    }

    fn light_at(&self, world: World, at: Vec3) -> f32 {
        let areas = world.setting.ground.areas_at(at).map(|area| self.areas[area.index()].0);
        // Off the floor, as in the thickness of a wall, a thing is taken to be no better lit than anything else.
        areas.reduce(f32::min).unwrap_or(self.dimmest)
    }

    /// How far someone who can see `range_m` does so in a room.
    #[inline]
    pub fn reach_m(&self, world: World, at: Vec3, room: Option<Thing>, range_m: f32) -> f32 {
        if self.dimmest >= 1.0 && self.thickest * range_m <= HIDING {
            return range_m;
        }
        let per_m = room.map_or(0.0, |room| self.per_m(world, room, at.truncate(), at.truncate()));
        (range_m * if self.dimmest < 1.0 { self.light_at(world, at) } else { 1.0 }).min(HIDING / per_m)
    }

    /// Whether `thing`, at `to`, shows from `from`, which is in `room`.
    pub fn shows(
        &self,
        world: World,
        (from, mut room): (Vec3, Option<Thing>),
        thing: Thing,
        to: Vec3,
        range_m: f32,
    ) -> bool {
        let World { setting, truth } = world;
        let glows = truth.quality(setting, thing, setting.program.ontology.core.glowing).is_yes();
        let light = || match setting.ground.gate(thing) {
            Some(gate) => gate.rooms.iter().map(|room| self.areas[room.index()].0).fold(0.0, f32::max),
            None => self.light_at(world, to.move_towards(from, 0.3).with_z(to.z)),
        };
        if !glows && self.dimmest < 1.0 && from.distance(to) > range_m * light() {
            return false;
        }
        let (low, high) = (from.min(to).truncate(), from.max(to).truncate());
        let is_in_murk = self.murk.is_some_and(|own| own.min.cmple(high).all() && own.max.cmpge(low).all());
        if !is_in_murk && THIN_PER_M * from.distance(to) <= HIDING {
            return true;
        }
        let (mut depth, mut last) = (0.0, from.truncate());
        let crossings =
            setting.ground.walls().gates_crossed(from, to).map(|(at, gate)| (at, setting.ground.gate(gate)));
        for (at, gate) in crossings.chain([(to.truncate(), None)]) {
            depth += room.map_or(0.0, |room| self.per_m(world, room, last, at)) * last.distance(at);
            (last, room) =
                (at, gate.and_then(|gate| gate.rooms.iter().copied().find(|&own| Some(own) != room)).or(room));
        }
        depth <= if glows { HIDING_A_GLOW } else { HIDING }
    }
}
