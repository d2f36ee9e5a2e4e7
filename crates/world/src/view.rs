//! The truth as a view for conditions.

use base::{Thing, Tick, Vec2, Vec3};
use program::{Case, ConceptId, Eval, Fact, KindId, ObjectiveId, QualityId, Standing, Value, View};

use crate::{Setting, Truth};

#[derive(Clone, Copy)]
pub struct World<'a> {
    pub setting: Setting<'a>,
    pub truth: &'a Truth,
}

impl World<'_> {
    pub fn eval(&self, you: Option<Thing>) -> Eval<'_, Self> {
        Eval::new(self.setting.program, self, you)
    }
}

impl View for World<'_> {
    fn any(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        self.truth.facts.members(kind).iter().copied().filter(|&thing| !self.truth.is_removed(thing)).any(visit)
    }

    fn kind(&self, thing: Thing) -> Option<KindId> {
        self.truth.facts.kind(thing)
    }

    fn quality(&self, thing: Thing, quality: QualityId) -> Value {
        self.truth.quality(self.setting, thing, quality)
    }

    fn has(&self, fact: &Fact) -> bool {
        self.truth.facts.relations.contains(fact)
    }

    fn distance_m(&self, a: Thing, b: Thing) -> Option<f32> {
        let end = |thing| {
            Some((
                thing,
                self.truth.position(thing).filter(|_| !self.truth.is_removed(thing))?,
                self.truth.footprint(self.setting, thing),
            ))
        };
        Some(self.setting.ground.distance_m(end(a)?, end(b)?))
    }

    fn is_inside(&self, thing: Thing, place: Thing) -> bool {
        thing != place
            && self.truth.is_on_stage(thing)
            && self.truth.position(thing).is_some_and(|at| self.setting.ground.contains(place, at))
    }

    fn now(&self) -> Tick {
        self.truth.now()
    }

    fn pose(&self, thing: Thing) -> Option<(Vec3, Option<Vec2>)> {
        let facing = self.truth.body_of(thing).map(|body| self.truth.bodies()[body].facing);
        let facing = facing.or_else(|| self.truth.footprint(self.setting, thing).map(|own| own.axis));
        self.truth.position(thing).filter(|_| !self.truth.is_removed(thing)).map(|at| (at, facing))
    }

    fn verdict(&self, concept: ConceptId, args: &[Value]) -> Option<bool> {
        let verdicts = Some(self.truth.verdicts()).filter(|all| !all.is_empty())?;
        verdicts.get(&Case { concept, args: args.into() }).copied()
    }

    fn standing(&self, objective: ObjectiveId) -> Standing {
        self.truth.standing(objective).0
    }
}
