//! The world as an actor has it, for those who would draw that.

use base::{Thing, Tick, Vec3};
use program::{QualityId, Sense, Value, View};

use crate::beliefs::Beliefs;
use crate::{Context, Mind, Stance};

pub struct Recollection<'a>(Beliefs<'a>);

/// How fresh an actor's knowledge of a thing is. The greater is the fresher.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trace {
    pub is_seen: bool,
    /// By any sense.
    pub is_perceived: bool,
    /// `None` if it has only ever known of it.
    pub last: Option<Tick>,
}

impl Mind {
    pub fn recollect<'a>(&'a self, context: &'a Context, stance: Stance<'a>) -> Recollection<'a> {
        Recollection(self.beliefs(context, stance))
    }
}

impl Recollection<'_> {
    /// All that it has perceived or been told of, some more than once.
    pub fn traces(&self) -> impl Iterator<Item = (Thing, Trace)> {
        let sightings = self.0.memory.sightings().iter().map(|own| {
            let (is_seen, is_perceived) = (own.is_sensed(Sense::Sight), !own.is_in_mind_only());
            (own.thing, Trace { is_seen, is_perceived, last: Some(own.last) })
        });
        let beliefs = self.0.memory.beliefs().iter();
        sightings.chain(beliefs.map(|own| (own.thing, Trace { last: Some(own.last), ..Trace::default() })))
    }

    /// All that it knows of, by perception or beforehand.
    pub fn visit_known(&self, mut visit: impl FnMut(Thing)) {
        self.0.any(self.0.context.program.ontology.core.thing, &mut |thing| {
            visit(thing);
            false
        });
    }

    pub fn whereabouts(&self, thing: Thing) -> Option<Vec3> {
        self.0.whereabouts(thing)
    }

    pub fn quality(&self, thing: Thing, quality: QualityId) -> Value {
        self.0.quality(thing, quality)
    }

    /// Each quality of which it has learnt something, with when.
    pub fn findings(&self) -> impl Iterator<Item = ((Thing, QualityId), (Tick, Value))> {
        self.0.memory.beliefs().iter().map(|own| ((own.thing, own.quality), (own.last, own.value)))
    }
}
