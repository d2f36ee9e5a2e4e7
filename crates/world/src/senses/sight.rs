//! Sight. Both eyes have the same limits, and differ in how they come to notice a thing: the retina by casting its
//! rays, and the fast eye by the chance that one of those would strike it.

use std::cell::Cell;

use base::{Id, Thing, Vec3, chance};
use nav::{Cone, Footprint};
use program::{Observer, Sense};
use smallvec::SmallVec;

use super::Senses;
use super::faculties::{Eye, ZONES};
use crate::World;

/// Within this distance an actor is aware of what is behind it too, and of what is in the dark.
const AWARENESS_M: f32 = Cone::ALL_ROUND_M;
/// Most of those whom it sees in a crowd are nearer.
const AROUND_M: f32 = 3.0;
const FAR_M: f32 = 50.0;
/// Obstacles are heeded from this far, and a thing is missed from its spot.
const CLOSE_M: f32 = 10.0;
const MOST_HAZARDS: usize = 8;
/// The most people, and the most other things, that a retina takes in. It has no other bound on its attention.
const MOST_ON_RETINA: usize = 200;
/// No body is smaller than this across or up.
const LEAST_BODY_M: f32 = 0.2;
const MOVING_MPS: f32 = 0.3;
/// The eye rests this many ticks before its rays fall differently, and a lapse of attention lasts this many.
const FIXATION_TICKS: u32 = 40;
const LAPSE_TICKS: u32 = 200;

/// What an actor has its eye on.
pub struct Attention<I> {
    /// Seen wherever the body is facing, and however many others are nearer.
    pub attended: I,
    /// The same, and from further than anything else.
    pub far: Option<Thing>,
}

/// A thing as it shows: upright, and square on to the eye.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub thing: Thing,
    pub at: Vec3,
    pub width_m: f32,
    pub height_m: f32,
    pub is_moving: bool,
    /// Makes its luck its own, and the same whoever else is in the cast.
    pub key: u32,
}

pub struct Eyes<'a> {
    pub(super) senses: Senses<'a>,
    pub(super) cone: Cone,
    /// Its room first.
    areas: SmallVec<[Thing; 4]>,
    /// The last room that it has seen through a gate. The next gate often leads there too.
    last_beyond: Cell<Option<Thing>>,
    /// How far it can see where it stands.
    pub sight_m: f32,
    /// Within these distances, nothing is hidden by the light or the air, and nothing at its height by a wall.
    clear_m: f32,
    pub(super) open_m: f32,
    /// What hides things without being a wall, each with its height.
    pub(super) screens: SmallVec<[(Thing, Footprint, f32); 6]>,
}

impl<'a> Senses<'a> {
    /// They look at `spot`, or else ahead. One who `is_looking_round` turns them every way.
    #[inline]
    pub fn eyes(self, spot: Option<Vec3>, is_looking_round: bool) -> Eyes<'a> {
        let (World { setting, truth }, own) = (self.world, self.faculties);
        let (apex, facing) = (self.at(), truth.bodies()[self.body].facing);
        let axis = spot.map_or(facing, |spot| (spot - apex).truncate().normalize_or(facing));
        let reach_m = if own.eye == Eye::Host { 0.0 } else { own.range_m };
        let cosine = if is_looking_round && spot.is_none() { -1.1 } else { own.cosines[ZONES.len() - 1] };
        let areas: SmallVec<_> = setting.ground.areas_at(apex).collect();
        let sight_m = self.scenery.air.reach_m(self.world, apex, areas.first().copied(), reach_m).max(AWARENESS_M);
        let (cone, mut screens) = (Cone { apex, axis, cosine, reach_m }, SmallVec::new());
        self.scenery.obstacles.each_near(apex, reach_m, |thing, footprint| {
            let height_m = truth.quality(setting, thing, setting.program.ontology.core.height).number();
            screens.push((thing, *footprint, height_m.unwrap_or_default()));
        });
        if own.eye == Eye::Retina {
            cone.offer(self.crowd.neighbours(), Some(self.body as u32), MOST_ON_RETINA, |body, _| {
                let (thing, own) = (truth.actors()[body as usize], &truth.bodies()[body as usize]);
                screens.push((thing, own.footprint(), own.build.height_m));
                true
            });
        }
        let (clear_m, open_m) =
            (self.scenery.air.clear_m(apex.truncate()), setting.ground.walls().open_m(apex, AROUND_M));
        Eyes { senses: self, cone, areas, last_beyond: Cell::default(), sight_m, clear_m, open_m, screens }
    }
}

impl Eyes<'_> {
    /// The eyes know which room that is.
    #[inline]
    pub fn smell(&self, observer: &mut impl Observer) {
        let is_room = |&area: &Thing| self.senses.world.setting.ground.area(area).is_some_and(nav::Area::is_room);
        self.senses.smell(self.areas.first().copied().filter(is_room), observer);
    }

    #[inline]
    pub fn look(&self, attention: Attention<impl Iterator<Item = Thing>>, observer: &mut impl Observer) {
        let Senses { world: World { setting, truth }, scenery, crowd, body, faculties } = self.senses;
        self.areas.iter().for_each(|&area| self.see_area(area, observer));
        self.see_load(truth.actors()[body], self.cone.apex, observer);
        self.senses.supplied(Sense::Sight, observer);

        let Attention { attended, far } = attention;
        let mut tried = SmallVec::<[(Thing, bool); 4]>::new();
        for thing in
            attended.chain(far).filter(|&thing| setting.ground.area(thing).is_none() && truth.is_on_stage(thing))
        {
            let has_size = || {
                thing.index() < setting.ground.thing_count()
                    || truth.body_of(thing).is_some()
                    || self.shape(thing, Vec3::ZERO).height_m > 0.0
            };
            let Some(at) = truth.position(thing).filter(|_| has_size()) else { continue };
            let range_m = self.cone.reach_m * if far == Some(thing) { FAR_M / nav::SIGHT_M } else { 1.0 };
            let is_seen = self.is_lit(thing, at, range_m)
                && (self.is_unhidden(self.cone.apex, thing, at) || self.peeks(thing, at));
            tried.push((thing, is_seen));
            if is_seen {
                self.see(thing, at, observer);
            }
        }
        if faculties.eye == Eye::Host {
            return;
        }
        let mut try_to_see = |thing: Thing, at: Vec3, is_actor: bool| match tried.iter().find(|own| own.0 == thing) {
            Some(&(_, is_seen)) => is_seen,
            None => self.notices(thing, at, is_actor, observer).then(|| self.see(thing, at, observer)).is_some(),
        };
        let most = if faculties.eye == Eye::Retina { MOST_ON_RETINA } else { usize::from(faculties.attention) };
        self.cone.offer(&scenery.hazards, None, MOST_HAZARDS, |id, at| try_to_see(Thing(id), at, false));
        self.cone.offer(&scenery.things, None, 2 * most, |id, at| try_to_see(Thing(id), at, false));
        // Their looks are fetched together, and not each in its turn.
        let warm = |body: u32| truth.facts.prefetch(truth.actors()[body as usize]);
        for (people, most) in [(crowd.neighbours(), most), (&scenery.conspicuous, most.div_ceil(2))] {
            let take = |body: u32, at| try_to_see(truth.actors()[body as usize], at, true);
            self.cone.offer_warmed(people, Some(body as u32), most, warm, take);
        }
    }

    #[inline]
    fn see_area(&self, area: Thing, observer: &mut impl Observer) {
        let World { setting, truth } = self.senses.world;
        observer.perceive(truth.percept(setting, area, Sense::Sight, setting.ground.area(area).map(|own| own.anchor)));
    }

    #[inline]
    fn see_load(&self, actor: Thing, at: Vec3, observer: &mut impl Observer) {
        let World { setting, truth } = self.senses.world;
        truth.each_item_of(actor, |item| observer.perceive(truth.percept(setting, item, Sense::Sight, Some(at))));
    }

    /// With whatever it holds or, if it is an open gate, the rooms beyond.
    #[inline]
    pub(super) fn see(&self, thing: Thing, at: Vec3, observer: &mut impl Observer) {
        let World { setting, truth } = self.senses.world;
        observer.perceive(truth.percept(setting, thing, Sense::Sight, Some(at)));
        match setting.ground.gate(thing) {
            Some(gate) if !truth.is_shut(thing) => {
                for &room in gate.rooms.iter().filter(|&room| Some(room) != self.areas.first()) {
                    if self.last_beyond.replace(Some(room)) != Some(room) {
                        self.see_area(room, observer);
                    }
                }
            }
            Some(_) => {}
            None => self.see_load(thing, at, observer),
        }
    }

    /// The point of a thing that is looked at. The very end of a gate is hidden by its jamb.
    #[inline]
    pub(super) fn aim(&self, thing: Thing, at: Vec3) -> Vec3 {
        let gate = self.senses.world.setting.ground.gate(thing);
        gate.map_or(at, |gate| {
            gate.line.at(gate.line.fraction(self.cone.apex.truncate()).clamp(0.3, 0.7)).extend(gate.z)
        })
    }

    /// Whether it would see the thing if it turned to look.
    pub(super) fn has_in_view(&self, thing: Thing) -> bool {
        let Senses { world: World { setting, truth }, body, faculties, .. } = self.senses;
        let is_supplied =
            || truth.particulars.supplied.get(&(body as u32, Sense::Sight)).is_some_and(|all| all.contains(&thing));
        let is_visible = |thing: Thing| {
            let at = truth.position(thing).filter(|_| truth.is_on_stage(thing) && faculties.eye != Eye::Host);
            at.is_some_and(|at| {
                self.is_lit(thing, at, self.cone.reach_m) && self.is_unhidden(self.cone.apex, thing, at)
            })
        };
        match setting.ground.area(thing).filter(|area| area.is_room()) {
            Some(room) => room.gates.iter().copied().any(is_visible),
            None => is_visible(thing) || is_supplied(),
        }
    }

    /// Whether it is within range, in this light and this air.
    #[inline]
    fn is_lit(&self, thing: Thing, at: Vec3, range_m: f32) -> bool {
        let (air, from, sure_m) = (&self.senses.scenery.air, self.cone.apex, range_m.min(self.clear_m));
        let half_m =
            self.senses.world.setting.ground.gate(thing).map_or(0.0, |own| own.line.along().abs().element_sum() / 2.0);
        if half_m <= sure_m && at.distance_squared(from) < (sure_m - half_m) * (sure_m - half_m) {
            return true;
        }
        let aim = self.aim(thing, at);
        let distance_m = aim.distance(from);
        let shows = || air.shows(self.senses.world, (from, self.areas.first().copied()), thing, aim, range_m);
        distance_m <= AWARENESS_M || (distance_m <= range_m && (distance_m <= self.clear_m || shows()))
    }

    /// Whether something in the field of view, which it is not attending to, is seen.
    #[inline]
    fn notices(&self, thing: Thing, at: Vec3, is_actor: bool, observer: &impl Observer) -> bool {
        let (faculties, from) = (self.senses.faculties, self.cone.apex);
        let offset = (at - from).truncate();
        let is_unhidden = || self.is_unhidden(from, thing, at);
        if !self.is_lit(thing, at, self.cone.reach_m) {
            return false;
        } else if offset.length_squared() <= AWARENESS_M * AWARENESS_M
            || self.senses.world.setting.ground.gate(thing).is_some()
        {
            return is_unhidden();
        }
        let distance_m = offset.length();
        // One who is looking round has each thing in the centre in turn.
        let ahead = if self.cone.cosine < -1.0 { distance_m } else { offset.dot(self.cone.axis) };
        let zone = faculties.cosines[..ZONES.len() - 1].iter().filter(|&&cosine| ahead < cosine * distance_m).count();
        let is_level = (at.z - from.z).abs() + faculties.height_m <= faculties.rise * distance_m;
        // Most people are too near to miss, and then their bodies need not be fetched.
        if is_actor
            && is_level
            && ZONES[zone].1 * distance_m <= LEAST_BODY_M
            && faculties.accuracy >= 1.0
            && faculties.eye == Eye::Fast
        {
            return is_unhidden();
        }
        let shape = self.shape(thing, at);
        let below_m = from.z + faculties.height_m - at.z;
        if (below_m - shape.height_m).max(-below_m) > faculties.rise * distance_m {
            return false;
        }
        let is_struck = || match faculties.eye {
            Eye::Retina => self.strikes(&shape, [0, 1].map(|axis| self.luck(&shape, FIXATION_TICKS, axis))),
            _ => {
                let square_m = ZONES[if shape.is_moving { 0 } else { zone }].1 * distance_m;
                let odds = (shape.width_m / square_m).min(1.0) * (shape.height_m / square_m).min(1.0);
                (odds >= 1.0 || self.luck(&shape, FIXATION_TICKS, 0) < odds) && is_unhidden()
            }
        };
        ((faculties.accuracy >= 1.0 || self.luck(&shape, LAPSE_TICKS, 2) < faculties.accuracy) && is_struck())
            || (observer.is_watching(thing) && is_unhidden())
    }

    /// It stays the same for `ticks`.
    fn luck(&self, shape: &Shape, ticks: u32, purpose: u32) -> f32 {
        let (truth, body) = (self.senses.world.truth, self.senses.body);
        chance([truth.bodies()[body].coin, shape.key, 4 * (truth.now().0 / ticks) + purpose])
    }

    pub(super) fn shape(&self, thing: Thing, at: Vec3) -> Shape {
        let World { setting, truth } = self.senses.world;
        let core = &setting.program.ontology.core;
        let number = |quality| truth.quality(setting, thing, quality).number().unwrap_or_default();
        let width_m = |own: Footprint| {
            let across = (at - self.cone.apex).truncate().normalize_or_zero().perp();
            2.0 * (own.half.x * own.axis.dot(across).abs()
                + own.half.y * own.axis.perp_dot(across).abs()
                + own.rounding_m)
        };
        if let Some(body) = truth.body_of(thing).map(|body| &truth.bodies()[body]) {
            let is_moving = body.velocity.length_squared() > MOVING_MPS * MOVING_MPS;
            return Shape {
                thing,
                at,
                width_m: width_m(body.footprint()),
                height_m: body.build.height_m,
                is_moving,
                key: body.coin,
            };
        }
        let size_m = || [number(core.apparent_size); 2].into();
        let (width_m, height_m) =
            truth.footprint(setting, thing).map_or_else(size_m, |own| (width_m(own), number(core.height)));
        Shape { thing, at, width_m, height_m, is_moving: false, key: at.x.to_bits() ^ at.y.to_bits().rotate_left(16) }
    }

    /// Whether a spot is near enough to heed, and in plain view.
    pub fn can_see(&self, at: Vec3) -> bool {
        let from = self.cone.apex;
        // A host says nothing of where there is floor, so one who sees by it feels the way for itself.
        let is_near = match self.senses.faculties.eye {
            Eye::Host => from.distance(at) <= CLOSE_M,
            _ => from.distance(at) <= CLOSE_M.min(self.sight_m) && self.cone.holds(at.truncate()),
        };
        is_near && self.is_part(from, at)
    }

    /// Gives `visit` each prop that is not where it began, if that spot is near enough for it to be missed from.
    #[inline]
    pub fn each_displaced(&self, mut visit: impl FnMut(Thing)) {
        let all = &self.senses.scenery.displaced;
        if !all.ids().is_empty() {
            all.each_within(self.cone.apex, CLOSE_M, |slot| visit(Thing(all.ids()[slot])));
        }
    }

    /// Whether it can see that `thing` is not at this spot, nor near it.
    #[inline]
    pub fn is_gone(&self, thing: Thing, at: Vec3) -> bool {
        let truth = self.senses.world.truth;
        let is_there =
            || truth.is_on_stage(thing) && truth.position(thing).is_none_or(|own| own.distance(at) < AWARENESS_M);
        let is_in_view = at.distance(self.cone.apex) <= CLOSE_M.min(self.sight_m) && self.cone.holds(at.truncate());
        is_in_view
            && self.senses.faculties.eye != Eye::Host
            && !is_there()
            && self.is_lit(thing, at, self.cone.reach_m)
            && self.screen(self.cone.apex, thing, at, LEAST_BODY_M).is_none()
    }

    /// The obstacles and parked bodies that are near and in sight. Those that it can really see go to `observer`.
    #[inline]
    pub fn obstacles(&self, observer: &mut impl Observer) -> SmallVec<[(Thing, Footprint); 8]> {
        let Senses { world: World { setting, truth }, scenery, crowd, body: me, faculties } = self.senses;
        let (eye, mut seen) = (self.cone.apex, SmallVec::new());
        let mut try_to_see = |thing, footprint: &Footprint| {
            if self.can_see(footprint.nearest(eye.truncate())) {
                seen.push((thing, *footprint));
                if faculties.eye != Eye::Host {
                    observer.perceive(truth.percept(setting, thing, Sense::Sight, Some(footprint.centre)));
                }
            }
        };
        scenery.obstacles.each_near(eye, CLOSE_M, &mut try_to_see);
        crowd.bulky().each_near(eye, CLOSE_M, |body, footprint| {
            if body as usize != me && truth.bodies()[body as usize].is_parked {
                try_to_see(truth.actors()[body as usize], footprint);
            }
        });
        seen
    }
}
