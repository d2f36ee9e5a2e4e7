//! Things that come and go: held, put down, shoved, and taken off the stage.

use base::{Id, Thing, Vec3};
use program::{Happening, KindId, Value};

use crate::truth::Whereabouts;
use crate::{Setting, Touch, Truth};

impl Truth {
    /// A new thing, with its defaults and a name of its own.
    pub fn create(&mut self, setting: Setting, kind: KindId, at: Option<Vec3>, seed: u64) -> Thing {
        let name = setting.program.ontology.name_of_new(kind, self.facts.members(kind).len() + 1);
        let thing = self.add(setting, name, kind, at);
        self.draw_defaults(setting, thing, seed, |_| false);
        self.make_known(setting, thing);
        thing
    }

    /// Its shared qualities.
    fn make_known(&mut self, Setting { program, .. }: Setting, thing: Thing) {
        let qualities = program.ontology.kinds[self.facts.row(thing).0].qualities.iter();
        let shared = qualities.filter(|&&own| program.ontology.qualities[own].is_shared);
        self.news.shared.extend(shared.map(|&own| (thing, own)));
    }

    /// Makes news of a thing that has been added without any.
    pub fn welcome(&mut self, setting: Setting, thing: Thing) {
        self.make_known(setting, thing);
        let news = &mut self.news;
        news.touches.push(Touch::Presence(thing));
        (news.has_scenery_changed, news.has_sound_changed, news.has_moved) = (true, true, true);
        self.report(None, Happening::Created(thing, self.position(thing).and_then(|at| setting.ground.room_at(at))));
    }

    /// Whether it can be perceived and acted on: it has not been removed and, if it is an actor, is in the building.
    #[inline]
    pub fn is_on_stage(&self, thing: Thing) -> bool {
        match self.particulars.whereabouts[thing] {
            Whereabouts::Body(body) | Whereabouts::HeldBy(body) => self.bodies()[body as usize].is_present,
            _ => !self.is_removed(thing),
        }
    }

    #[inline]
    pub fn is_removed(&self, thing: Thing) -> bool {
        !self.particulars.removed.is_empty() && self.particulars.removed.contains(&thing)
    }

    /// Of a thing that is neither an actor nor held by one.
    pub(crate) fn resting_place(&self, thing: Thing) -> Option<Vec3> {
        if let Whereabouts::At(at) = self.particulars.whereabouts[thing] { Some(at) } else { None }
    }

    #[inline]
    pub(crate) fn each_item_of(&self, actor: Thing, mut visit: impl FnMut(Thing)) {
        if self.facts.is_busy(actor) {
            self.particulars.held.range((actor, Thing(0))..=(actor, Thing(u32::MAX))).for_each(|own| visit(own.1));
        }
    }

    /// Follows a change of an item's `holder`. One that is let go of stays where it was.
    pub(crate) fn hand_over(&mut self, item: Thing, holder: Option<Thing>) {
        let resting = self.position(item).map_or(Whereabouts::Nowhere, Whereabouts::At);
        let before = self.particulars.held.extract_if(.., |own| own.1 == item).last().map(|own| own.0);
        self.particulars.held.extend(holder.map(|holder| (holder, item)));
        before.into_iter().chain(holder).for_each(|actor| self.review_business(actor));
        // A plan may name a holder who has no body yet.
        let body = holder.and_then(|holder| self.body_of(holder));
        self.particulars.whereabouts[item] = body.map_or(resting, |body| Whereabouts::HeldBy(body as u32));
        (self.news.has_scenery_changed, self.news.has_moved) = (true, true);
    }

    /// Must follow a change to what an actor holds, or is seen to do.
    pub(crate) fn review_business(&mut self, actor: Thing) {
        let holds = self.particulars.held.range((actor, Thing(0))..).next().is_some_and(|own| own.0 == actor);
        // A plan may name a holder who has not been added yet.
        if actor.index() < self.facts.count() {
            self.facts.set_busy(actor, holds || !self.activities(actor).is_empty());
        }
    }

    /// Puts into each actor's hands what the plan says that it holds. Only for the start of a run.
    pub fn hand_out(&mut self) {
        self.particulars.held.clone().into_iter().for_each(|(holder, item)| self.hand_over(item, Some(holder)));
    }

    pub fn drop_items(&mut self, setting: Setting, actor: Thing) {
        let mut items = Vec::new();
        self.each_item_of(actor, |item| items.push(item));
        items
            .into_iter()
            .for_each(|item| self.set(setting, item, setting.program.ontology.core.holder, Value::Nothing, None));
    }

    /// Areas and gates stay where they are.
    #[inline]
    pub fn put(&mut self, setting: Setting, thing: Thing, to: Vec3) {
        match self.body_of(thing) {
            Some(body) => self.move_body(setting, body, to),
            None if thing.index() < setting.ground.thing_count() => {}
            None => self.relocate(setting, thing, Some(to)),
        }
    }

    fn relocate(&mut self, setting: Setting, prop: Thing, to: Option<Vec3>) {
        let ontology = &setting.program.ontology;
        self.set(setting, prop, ontology.core.holder, Value::Nothing, None);
        self.particulars.whereabouts[prop] = to.map_or(Whereabouts::Nowhere, Whereabouts::At);
        if if to.is_some() { self.particulars.removed.remove(&prop) } else { self.particulars.removed.insert(prop) } {
            self.news.touches.push(Touch::Presence(prop));
            self.news.has_sound_changed = true;
        }
        (self.news.has_scenery_changed, self.news.has_moved) = (true, true);
    }

    /// Takes a prop off the stage until it is put back, or an actor for good.
    pub fn take_away(&mut self, setting: Setting, thing: Thing) {
        match self.body_of(thing) {
            _ if thing.index() < setting.ground.thing_count() || self.is_removed(thing) => return,
            None => self.relocate(setting, thing, None),
            Some(body) => {
                let core = &setting.program.ontology.core;
                self.drop_items(setting, thing);
                [core.lift_call, core.lift_place]
                    .into_iter()
                    .for_each(|own| self.set(setting, thing, own, Value::Nothing, None));
                self.particulars.removed.insert(thing);
                self.particulars.entrances.retain(|own| own.1 as usize != body);
                let own = self.body_mut(body);
                (own.is_present, own.is_carried, own.leap, own.velocity) = (false, false, None, base::Vec2::ZERO);
                self.news.touches.push(Touch::Presence(thing));
                self.news.touched.push((body as u32, program::Reads::EVERYTHING));
            }
        }
        self.report(None, Happening::Removed(thing));
    }

    /// Moves a prop away from `actor`, or towards it, as far as walls and the actor allow.
    pub(crate) fn shift(&mut self, setting: Setting, prop: Thing, actor: Thing, by_m: f32) {
        const ELBOW_ROOM_M: f32 = 0.3;
        const STRIDE_M: f32 = 0.05;
        const MOST_STRIDES: u32 = 1000;
        let is_loose = prop.index() >= setting.ground.thing_count();
        let Some((mut at, from)) = self.resting_place(prop).filter(|_| is_loose).zip(self.position(actor)) else {
            return;
        };
        let (walls, footprint) = (setting.ground.walls(), self.footprint(setting, prop));
        let stride = (at - from).truncate().normalize_or_zero() * STRIDE_M * by_m.signum();
        let edge_m = footprint.map_or(0.0, |own| at.distance(from) - own.approach(from.truncate()).1);
        for _ in 0..((by_m.abs() / STRIDE_M).round() as u32).min(MOST_STRIDES) {
            let (next, front) =
                (walls.stride(at, stride, at.z), walls.stride(at, stride * (1.0 + (edge_m + 0.1) / STRIDE_M), at.z));
            if !walls.is_in_sight(at, front, |gate| self.is_shut(gate))
                || (by_m < 0.0 && next.distance(from) < edge_m + ELBOW_ROOM_M)
            {
                break;
            }
            at = next;
        }
        self.relocate(setting, prop, Some(at));
    }
}
