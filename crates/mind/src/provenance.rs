//! How and when each belief was got.

use base::{Id, Thing, Tick};
use program::{Attitude, Claim, Claims, Premise, QualityId, Source, Value, View};

use crate::beliefs::Beliefs;

const ASSUMED: (Source, Tick) = (Source::Assumed, Tick(0));

impl Beliefs<'_> {
    pub fn premises(&self, claims: Claims) -> Box<[Premise]> {
        let is_known = |(claim, holds): &(Claim, bool)| *holds && matches!(claim, Claim::Inward(Attitude::Knows, _));
        // That it knows a thing goes without saying beside anything else that it believes of it.
        let is_implied = |own: &(Claim, bool)| {
            is_known(own) && claims.iter().any(|other| !is_known(other) && other.0.mentions(own.0.subject()))
        };
        claims.iter().filter(|own| !is_implied(own)).map(|(claim, holds)| self.premise(claim.clone(), *holds)).collect()
    }

    pub fn premise(&self, claim: Claim, holds: bool) -> Premise {
        let own = (Source::Own, self.context.now);
        let is_of_plan =
            |arg: &Value| arg.thing().is_some_and(|thing| thing.index() < self.context.background.plan_count);
        let (source, at) = match &claim {
            &Claim::Quality(thing, quality, _) => self.source_of_quality(thing, quality),
            Claim::Fact(fact) => match self.memory.note_of(fact) {
                Some(note) => (note.source, note.last),
                None if self.context.program.relations[fact.relation].sense == Some(program::Sense::Hearing) => own,
                None if holds || fact.args.iter().all(is_of_plan) => (Source::Beforehand, Tick(0)),
                None => ASSUMED,
            },
            Claim::Announced(_) => (Source::Announced, self.context.now),
            &Claim::Apart { a, b, .. } => self.source_of_thing(if a == self.me { b } else { a }),
            &Claim::Senses(sense, thing) if holds => match self.memory.sighting(thing) {
                Some(own) if sense == program::Sense::Hearsay => (self.memory.source(own), own.last),
                _ => (sense.into(), self.context.now),
            },
            Claim::Lately(Attitude::Recalls(experience), args)
                if self.memory.episodes.last(*experience, args).is_none() =>
            {
                return self.premise(Claim::Inward(Attitude::Recalls(*experience), args.clone()), holds);
            }
            Claim::Inward(Attitude::Recalls(experience), args) | Claim::Lately(Attitude::Recalls(experience), args) => {
                self.memory.episodes.last(*experience, args).map_or(own, |at| (Source::Own, at))
            }
            Claim::Inward(Attitude::Knows, _) | Claim::Inside(..) | Claim::Placed(_) => {
                claim.subject().map_or(ASSUMED, |thing| self.source_of_thing(thing))
            }
            Claim::IsA(..)
            | Claim::AnyKnown(_)
            | Claim::Senses(..)
            | Claim::SensesAny(..)
            | Claim::Inward(..)
            | Claim::Lately(..) => own,
        };
        Premise { claim, holds, source, at }
    }

    fn source_of_thing(&self, thing: Thing) -> (Source, Tick) {
        match self.memory.sighting(thing) {
            _ if thing == self.me => (Source::Own, self.context.now),
            Some(own) => (self.memory.source(own), own.last),
            None if self.knew(thing) => (Source::Beforehand, Tick(0)),
            None => self.memory.map.last_seen(thing).map_or(ASSUMED, |at| (Source::Seen, at)),
        }
    }

    fn source_of_quality(&self, thing: Thing, quality: QualityId) -> (Source, Tick) {
        match (self.memory.belief(thing, quality), self.source_of_thing(thing)) {
            (_, own) if thing == self.me => own,
            _ if self.context.program.ontology.qualities[quality].is_shared => (Source::Announced, self.context.now),
            (Some(belief), _) => (belief.source, belief.last),
            _ if self.context.program.ontology.qualities[quality].is_hidden => ASSUMED,
            (None, own @ (Source::Seen | Source::Told(..), _)) => own,
            (None, own @ (Source::Heard, _)) if !self.context.background.is_of_cast(thing) => own,
            _ if self.knew(thing) => (Source::Beforehand, Tick(0)),
            _ => ASSUMED,
        }
    }

    /// All that it believes beyond its background, and of others.
    pub fn all(&self) -> Vec<Premise> {
        let (memory, ground) = (self.memory, self.context.ground);
        let core = &self.context.program.ontology.core;
        let fleeting = [core.queue, core.being_opened, core.carloads];
        let sightings = memory.sightings().iter().filter(|own| own.thing.index() >= ground.thing_count());
        let placings = sightings.map(|own| match self.whereabouts(own.thing).and_then(|at| ground.room_at(at)) {
            Some(room) => (Claim::Inside(own.thing, room), true),
            None => (Claim::Inward(Attitude::Knows, [Value::Thing(own.thing)].into_iter().collect()), true),
        });
        let of_others = memory.beliefs().iter().filter(|own| {
            !(fleeting.contains(&own.quality) || (own.value.is_nothing() && own.source == Source::Examined))
        });
        let qualities =
            of_others.map(|own| (Claim::Quality(own.thing, own.quality, self.quality(own.thing, own.quality)), true));
        let notes = memory.notes().iter().map(|note| (Claim::Fact(note.fact.clone()), note.holds));
        placings.chain(qualities).chain(notes).map(|(claim, holds)| self.premise(claim, holds)).collect()
    }
}
