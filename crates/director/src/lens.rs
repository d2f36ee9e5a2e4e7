//! The truth as a script sees it: with its groups, and perhaps noting all that is read.

use std::cell::RefCell;

use base::{Thing, Tick};
use program::{
    Axis, ConceptId, Eval, Fact, Given, KindId, Locals, ObjectiveId, Program, QualityId, ScriptId, Standing, Value,
    View,
};
use world::World;

use crate::watch::{Topic, Trace};

pub struct Lens<'a> {
    world: World<'a>,
    names: &'a Given,
    trace: Option<RefCell<Trace<'a>>>,
}

/// The values of a script's names for single things.
pub(crate) fn locals(program: &Program, script: Option<ScriptId>, names: &Given) -> Locals {
    let mut locals = Locals::default();
    for (name, var, _) in script.iter().flat_map(|&script| &program.scripts[script].vars) {
        locals.set(*var, names.get(name).and_then(|values| values.first().copied()).unwrap_or_default());
    }
    locals
}

impl<'a> Lens<'a> {
    pub(crate) fn new(world: World<'a>, names: &'a Given) -> Self {
        Self { world, names, trace: None }
    }

    pub(crate) fn tracing(self, trace: Trace<'a>) -> Self {
        Self { trace: Some(RefCell::new(trace)), ..self }
    }

    pub fn eval(&self, you: Option<Thing>) -> Eval<'_, Self> {
        Eval::new(self.world.setting.program, self, you)
    }

    #[inline]
    fn note(&self, topic: Topic, thing: Option<Thing>) {
        if let Some(trace) = &self.trace {
            trace.borrow_mut().note(self.world, topic, thing);
        }
    }

    /// An obstacle reaches as far as its shape does.
    fn note_extent(&self, thing: Thing) {
        let ontology = &self.world.setting.program.ontology;
        self.note(Topic::Position, Some(thing));
        if self.trace.is_some() && self.kind(thing).is_some_and(|kind| ontology.is_a(kind, ontology.core.obstacle)) {
            for quality in [ontology.core.width, ontology.core.length, ontology.core.bearing] {
                self.note(Topic::Quality(quality), Some(thing));
            }
        }
    }
}

impl View for Lens<'_> {
    fn any(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        self.note(Topic::Members(kind), None);
        self.world.any(kind, visit)
    }

    fn kind(&self, thing: Thing) -> Option<KindId> {
        self.world.kind(thing)
    }

    fn quality(&self, thing: Thing, quality: QualityId) -> Value {
        self.note(Topic::Quality(quality), Some(thing));
        self.world.quality(thing, quality)
    }

    fn has(&self, fact: &Fact) -> bool {
        self.note(Topic::Fact(fact.relation), fact.args.first().and_then(|first| first.thing()));
        self.world.has(fact)
    }

    fn distance_m(&self, a: Thing, b: Thing) -> Option<f32> {
        [a, b].into_iter().for_each(|thing| self.note_extent(thing));
        self.world.distance_m(a, b)
    }

    fn is_inside(&self, thing: Thing, place: Thing) -> bool {
        self.note(Topic::Inside(place), Some(thing));
        self.world.is_inside(thing, place)
    }

    fn now(&self) -> Tick {
        self.note(Topic::Clock, None);
        self.world.now()
    }

    fn measure(&self, thing: Thing, axis: Axis) -> Option<f32> {
        self.note_extent(thing);
        match (axis, self.world.truth.body_of(thing)) {
            (Axis::Rotation | Axis::Size, Some(_)) => self.note(Topic::Bodies, None),
            (Axis::Size, None) => {
                self.note(Topic::Quality(self.world.setting.program.ontology.core.apparent_size), Some(thing))
            }
            _ => {}
        }
        self.world.measure(thing, axis)
    }

    fn verdict(&self, situation: ConceptId, args: &[Value]) -> Option<bool> {
        self.note(Topic::Verdict(situation), args.first().and_then(|first| first.thing()));
        self.world.verdict(situation, args)
    }

    fn standing(&self, objective: ObjectiveId) -> Standing {
        self.note(Topic::Standings, None);
        self.world.standing(objective)
    }

    fn is_in_group(&self, thing: Thing, group: &str) -> bool {
        self.names.get(group).is_some_and(|all| all.binary_search(&Value::Thing(thing)).is_ok())
    }
}
