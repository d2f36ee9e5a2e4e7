//! What one actor has perceived, held as its differences from the shared background.

use base::{Id, Thing, Tick, Vec3};
use program::{Fact, KindId, Percept, QualityId, Reads, Sense, Value};
use serde::{Deserialize, Serialize};

use crate::{Context, Map};

/// Of the people it did not know beforehand, an actor remembers this many: those it saw last.
const MOST_STRANGERS: usize = 24;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub thing: Thing,
    pub kind: KindId,
    /// `None` once it has been missed there.
    pub at: Option<Vec3>,
    pub last: Tick,
    /// A bit for each sense that has it now.
    senses: u8,
    is_stranger: bool,
}

impl Sighting {
    pub fn is_sensed(&self, sense: Sense) -> bool {
        self.senses & bit(sense) != 0
    }
}

fn bit(sense: Sense) -> u8 {
    1 << sense as u8
}

/// Marks, during one use of a sense, what it has had so far.
const AGAIN: u8 = 0x80;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Belief {
    pub thing: Thing,
    pub quality: QualityId,
    pub value: Value,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// In order of thing, as are the beliefs.
    sightings: Vec<Sighting>,
    beliefs: Vec<Belief>,
    /// Facts known to hold or not to, whatever the background says.
    notes: Vec<(Fact, bool)>,
    pub map: Map,
}

impl Memory {
    pub fn with_map(map: Map) -> Self {
        Self { map, ..Self::default() }
    }

    /// The facts that it has noted to hold.
    pub fn noted(&self) -> impl Iterator<Item = &Fact> {
        self.notes.iter().filter(|(_, holds)| *holds).map(|(fact, _)| fact)
    }

    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    pub fn sighting(&self, thing: Thing) -> Option<&Sighting> {
        self.sightings.binary_search_by_key(&thing, |sighting| sighting.thing).ok().map(|index| &self.sightings[index])
    }

    pub fn beliefs(&self) -> &[Belief] {
        &self.beliefs
    }

    fn about(&self, thing: Thing) -> std::ops::Range<usize> {
        let start = self.beliefs.partition_point(|belief| belief.thing < thing);
        start..start + self.beliefs[start..].iter().take_while(|belief| belief.thing == thing).count()
    }

    pub fn belief(&self, thing: Thing, quality: QualityId) -> Option<Value> {
        self.beliefs[self.about(thing)].iter().find(|belief| belief.quality == quality).map(|belief| belief.value)
    }

    pub fn note_of(&self, fact: &Fact) -> Option<bool> {
        self.notes.iter().find(|(noted, _)| noted == fact).map(|&(_, holds)| holds)
    }

    /// Each of these returns what it has changed.
    pub fn note(&mut self, fact: Fact, holds: bool) -> Reads {
        let changed = Reads::relation(fact.relation);
        self.notes.retain(|(noted, _)| *noted != fact);
        self.notes.push((fact, holds));
        changed
    }

    /// `expected` is what would be believed without this.
    pub fn learn(&mut self, thing: Thing, quality: QualityId, value: Value, expected: Value) -> Reads {
        let range = self.about(thing);
        match range.clone().find(|&index| self.beliefs[index].quality == quality) {
            Some(index) if self.beliefs[index].value == value => return Reads::NOTHING,
            Some(index) if value == expected => drop(self.beliefs.remove(index)),
            Some(index) => self.beliefs[index].value = value,
            None if value == expected => return Reads::NOTHING,
            None => self.beliefs.insert(range.end, Belief { thing, quality, value }),
        }
        Reads::quality(quality)
    }

    /// Takes these qualities of everything to be as it first expected.
    pub fn doubt(&mut self, qualities: &[QualityId]) {
        self.beliefs.retain(|belief| !qualities.contains(&belief.quality));
    }

    /// `values` are the first so many of the kind's qualities, and `expected` what would be believed without them.
    pub fn learn_all(
        &mut self,
        context: &Context,
        thing: Thing,
        kind: KindId,
        values: &[Value],
        expected: &[Value],
    ) -> Reads {
        let mut known = self.about(thing);
        if known.is_empty() && values == &expected[..values.len()] {
            return Reads::NOTHING;
        }
        let mut changed = Reads::NOTHING;
        for ((&quality, &value), &expected) in
            context.program.ontology.kinds[kind].qualities.iter().zip(values).zip(expected)
        {
            let belief = self.beliefs[known.clone()].iter().find(|belief| belief.quality == quality);
            if value != belief.map_or(expected, |belief| belief.value) {
                changed |= self.learn(thing, quality, value, expected);
                known = self.about(thing);
            }
        }
        changed
    }

    /// `is_familiar` if the actor knew the thing beforehand.
    pub fn perceive(&mut self, context: &Context, percept: Percept, is_familiar: bool) -> Reads {
        let Percept { thing, kind, sense, at, values } = percept;
        let ontology = &context.program.ontology;
        let index = self.sightings.binary_search_by_key(&thing, |sighting| sighting.thing).unwrap_or_else(|index| {
            let is_stranger = !is_familiar && ontology.is_a(kind, ontology.core.actor);
            self.sightings.insert(index, Sighting { thing, kind, at, last: context.now, senses: 0, is_stranger });
            index
        });
        if thing.index() < context.ground.thing_count() {
            self.map.learn(context.ground, thing, context.now);
        }
        let sighting = &mut self.sightings[index];
        let changed = if sighting.is_sensed(sense) { Reads::NOTHING } else { ontology.kinds[kind].reads };
        (sighting.at, sighting.last) = (at, context.now);
        sighting.senses |= bit(sense) | AGAIN;
        changed | self.learn_all(context, thing, kind, values, context.background.expected(thing, kind, is_familiar))
    }

    /// Starts one use of a sense, which is then given all that it perceives.
    pub fn open_sense(&mut self) {
        self.sightings.iter_mut().for_each(|sighting| sighting.senses &= !AGAIN);
    }

    /// Whatever the sense has not had again since it was opened, it has lost.
    pub fn close_sense(&mut self, context: &Context, sense: Sense) -> Reads {
        let kinds = &context.program.ontology.kinds;
        let mut changed = Reads::NOTHING;
        let mut strangers = 0;
        self.sightings.retain_mut(|sighting| {
            if sighting.senses & (AGAIN | bit(sense)) == bit(sense) {
                sighting.senses &= !bit(sense);
                changed |= kinds[sighting.kind].reads;
            }
            sighting.senses &= !AGAIN;
            strangers += usize::from(sighting.is_stranger);
            // Areas and gates never move, so the background says all that this would.
            sighting.senses != 0 || sighting.thing.index() >= context.ground.thing_count()
        });
        for _ in MOST_STRANGERS..strangers {
            let strangers = self.sightings.iter().enumerate().filter(|(_, sighting)| sighting.is_stranger);
            if let Some((oldest, _)) = strangers.min_by_key(|(_, sighting)| sighting.last) {
                let forgotten = self.sightings.remove(oldest);
                self.beliefs.drain(self.about(forgotten.thing));
                changed |= kinds[forgotten.kind].reads;
            }
        }
        changed
    }

    /// The thing is known, other than by sight, to be at this spot, or not to be where it was believed to be.
    pub fn place(&mut self, thing: Thing, kind: KindId, at: Option<Vec3>, now: Tick) {
        match self.sightings.binary_search_by_key(&thing, |sighting| sighting.thing) {
            Ok(index) => self.sightings[index].at = at,
            Err(index) => {
                self.sightings.insert(index, Sighting { thing, kind, at, last: now, senses: 0, is_stranger: false })
            }
        }
    }
}
