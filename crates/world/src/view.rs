//! The truth as a view for conditions.

use base::{Thing, Tick};
use program::{Axis, Case, ConceptId, Eval, Fact, KindId, ObjectiveId, QualityId, Standing, Value, View};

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

    fn measure(&self, thing: Thing, axis: Axis) -> Option<f32> {
        let (Self { setting, truth }, ground) = (*self, self.setting.ground);
        let at = truth.position(thing).filter(|_| !truth.is_removed(thing))?;
        let (body, footprint) =
            (truth.body_of(thing).map(|body| &truth.bodies()[body]), truth.footprint(setting, thing));
        match axis {
            Axis::Rotation => body.map(|own| own.facing).or(footprint.map(|own| own.axis)).map(base::bearing_of),
            Axis::Size => {
                let of_ground =
                    ground.area(thing).map(|own| own.size_m2).or(ground.gate(thing).map(|own| own.line.length()));
                let of_shape = body
                    .map(|own| own.build.length_m)
                    .or(footprint.map(|own| 2.0 * (own.half.max_element() + own.rounding_m)));
                of_ground.or(of_shape).or(self.quality(thing, setting.program.ontology.core.apparent_size).number())
            }
            _ => axis.of(at),
        }
    }

    fn verdict(&self, concept: ConceptId, args: &[Value]) -> Option<bool> {
        let verdicts = Some(self.truth.verdicts()).filter(|all| !all.is_empty())?;
        verdicts.get(&Case { concept, args: args.into() }).copied()
    }

    fn standing(&self, objective: ObjectiveId) -> Standing {
        self.truth.standing(objective).0
    }
}
