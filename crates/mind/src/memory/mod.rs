//! What one actor has perceived, held as its differences from the shared background.
//! Whatever changes it returns what a condition must read to be affected.

mod episodes;
mod fading;
mod hearsay;
mod sightings;
mod stored;

use base::{Thing, Tick};
use program::{
    Attitude, Claim, Experience, Fact, Percept, Premise, QualityId, Reads, RelationId, Sense, Source, Value,
};
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

pub(crate) use self::episodes::{Episode, Episodes};
use self::fading::rehearse;
pub(crate) use self::sightings::{Sighting, Standing};
use crate::{Context, Map};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "stored::StoredBelief", from = "stored::StoredBelief")]
pub(crate) struct Belief {
    pub thing: Thing,
    pub quality: QualityId,
    pub value: Value,
    pub source: Source,
    pub last: Tick,
    meetings: u8,
}

/// A fact that is known to hold or not to, whatever the background says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Note {
    pub fact: Fact,
    pub holds: bool,
    pub source: Source,
    pub last: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// In order of thing, as are the beliefs.
    #[serde(serialize_with = "stored::write_sightings", deserialize_with = "stored::read_sightings")]
    sightings: Vec<Sighting>,
    #[serde(deserialize_with = "base::renaming::surviving")]
    beliefs: Vec<Belief>,
    #[serde(deserialize_with = "base::renaming::surviving")]
    notes: ThinVec<Note>,
    /// Who last told of each thing whose sighting is by hearsay, and when.
    tellers: ThinVec<(Thing, Source)>,
    /// A bit for each thing that has been forgotten. Things share them.
    forgotten: u64,
    /// Those that it has found to be removed, and so no longer counts among their kind.
    #[serde(default, skip_serializing_if = "ThinVec::is_empty")]
    pub written_off: ThinVec<Thing>,
    pub episodes: Episodes,
    pub map: Map,
    /// Changes of belief that have yet to be reported.
    #[serde(deserialize_with = "base::renaming::surviving")]
    pub news: ThinVec<Premise>,
}

/// Doubling would leave a third of every mind unused. Room is made at once for as many as are `usual`.
fn insert<T>(items: &mut Vec<T>, index: usize, item: T, usual: usize) {
    if items.len() == items.capacity() {
        items.reserve_exact(usual.saturating_sub(items.len()).max(1 + items.len() / 8));
    }
    items.insert(index, item);
}

impl Memory {
    pub fn is_sound(&self, context: &Context) -> bool {
        self.sightings.is_sorted_by(|a, b| a.thing < b.thing)
            && self.sightings.iter().all(|own| base::is_moderate(own.spot.to_array()))
            && self.beliefs.is_sorted_by_key(|own| own.thing)
            && self.map.is_sound(context)
    }

    pub fn with_map(map: Map) -> Self {
        Self { map, ..Self::default() }
    }

    #[inline]
    pub fn prefetch(&self, is_looking: bool) {
        base::prefetch::all(if is_looking { &self.sightings[..] } else { &[] });
        base::prefetch::all(&self.beliefs[..]);
        base::prefetch::all(&self.notes[..]);
        self.map.prefetch();
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The facts that it has noted to hold.
    pub fn noted(&self) -> impl Iterator<Item = &Fact> {
        self.notes.iter().filter(|note| note.holds).map(|note| &note.fact)
    }

    /// Whether it believes that the relation holds between anything, or might.
    #[inline]
    pub fn may_have(&self, context: &Context, relation: RelationId) -> bool {
        self.noted().any(|fact| fact.relation == relation) || context.background.has_facts_of(relation)
    }

    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    #[inline]
    fn find(&self, thing: Thing) -> Result<usize, usize> {
        self.sightings.binary_search_by_key(&thing, |sighting| sighting.thing)
    }

    pub fn sighting(&self, thing: Thing) -> Option<&Sighting> {
        self.find(thing).ok().map(|index| &self.sightings[index])
    }

    pub fn beliefs(&self) -> &[Belief] {
        &self.beliefs
    }

    #[inline]
    fn about(&self, thing: Thing) -> std::ops::Range<usize> {
        let start = self.beliefs.partition_point(|belief| belief.thing < thing);
        start..start + self.beliefs[start..].iter().take_while(|belief| belief.thing == thing).count()
    }

    #[inline]
    pub fn belief(&self, thing: Thing, quality: QualityId) -> Option<&Belief> {
        self.beliefs[self.about(thing)].iter().find(|belief| belief.quality == quality)
    }

    pub fn note_of(&self, fact: &Fact) -> Option<&Note> {
        self.notes.iter().find(|note| note.fact == *fact)
    }

    fn report(&mut self, context: &Context, about: Option<Thing>, premise: impl FnOnce() -> Premise) {
        if context.is_detailed || !about.is_some_and(|thing| context.background.is_of_cast(thing)) {
            self.news.push(premise());
        }
    }

    pub fn note(&mut self, context: &Context, note: Note) -> Reads {
        let before = self.notes.iter().position(|own| own.fact == note.fact).map(|index| self.notes.remove(index));
        let is_new = before.is_none_or(|before| before.holds != note.holds);
        let changed = if is_new { Reads::relation(note.fact.relation) } else { Reads::NOTHING };
        if is_new {
            self.report_note(context, &note);
        }
        self.notes.push(note);
        changed
    }

    fn report_note(&mut self, context: &Context, Note { fact, holds, source, last }: &Note) {
        let premise = || Premise { claim: Claim::Fact(fact.clone()), holds: *holds, source: *source, at: *last };
        self.report(context, fact.args.first().and_then(|first| first.thing()), premise);
    }

    /// `doing` is all that `sense` could show of what `thing` is doing.
    pub fn note_doings(
        &mut self,
        context: &Context,
        thing: Thing,
        sense: Sense,
        source: Source,
        doing: &[Fact],
    ) -> Reads {
        let is_over = |note: &Note| {
            note.fact.args.first() == Some(&Value::Thing(thing))
                && context.program.relations[note.fact.relation].sense == Some(sense)
                && !doing.contains(&note.fact)
        };
        let mut changed = Reads::NOTHING;
        while let Some(index) = self.notes.iter().position(is_over) {
            let over = Note { holds: false, source, last: context.now, ..self.notes.remove(index) };
            changed |= Reads::relation(over.fact.relation);
            self.report_note(context, &over);
        }
        for fact in doing {
            changed |= self.note(context, Note { fact: fact.clone(), holds: true, source, last: context.now });
            if sense == Sense::Hearing
                && fact.args[1].thing().is_none()
                && context.program.asks(Attitude::Recalls(Experience::HeardSay))
            {
                changed |=
                    self.episodes.add(context, Episode::new(Experience::HeardSay, fact.args.clone(), context.now));
            }
        }
        changed
    }

    /// `expected` is what would be believed without this.
    pub fn learn(
        &mut self,
        context: &Context,
        thing: Thing,
        (quality, value): (QualityId, Value),
        expected: Value,
        source: Source,
    ) -> Reads {
        let range = self.about(thing);
        let index = range.clone().find(|&index| self.beliefs[index].quality == quality);
        let before = index.map_or(expected, |index| self.beliefs[index].value);
        let belief = Belief { thing, quality, value, source, last: context.now, meetings: 1 };
        match index {
            Some(index) => self.beliefs[index] = belief,
            // That a close look bore out what was expected is worth remembering, and that a glance did is not.
            None if value == expected && source != Source::Examined => {}
            None => {
                let usual = (self.beliefs.len() + 3).min(12);
                insert(&mut self.beliefs, range.end, belief, usual);
                let sighting = self.find(thing).ok().map(|index| &mut self.sightings[index]);
                sighting.into_iter().for_each(|own| {
                    (own.standing, own.may_have_beliefs) = (own.standing.max(Standing::Striking), true)
                });
            }
        }
        if value == before {
            return Reads::NOTHING;
        } else if value.number().or(before.number()).is_none() && quality != context.program.ontology.core.being_opened
        {
            let premise =
                || Premise { claim: Claim::Quality(thing, quality, value), holds: true, source, at: context.now };
            self.report(context, Some(thing), premise);
        }
        Reads::quality(quality)
    }

    /// `expected` is what would be believed without the percept.
    #[inline]
    fn learn_all(&mut self, context: &Context, percept: &Percept, expected: &[Value], source: Source) -> Reads {
        let &Percept { thing, kind, values, .. } = percept;
        let own_kind = &context.program.ontology.kinds[kind];
        // A bit for each quality that may be news: where it is believed, or else expected, to be otherwise.
        let differs =
            |(slot, (value, expected)): (usize, (&Value, &Value))| u64::from(value != expected) << (slot % 64);
        let is_as_ever = percept.is_plain && context.background.was_plain(thing);
        let mut news = values
            .iter()
            .zip(if is_as_ever { &[] } else { expected })
            .enumerate()
            .map(differs)
            .fold(0, |all, own| all | own);
        let known = self.about(thing);
        for belief in &mut self.beliefs[known] {
            let Some(slot) = own_kind.slot(belief.quality).filter(|&slot| slot < values.len()) else { continue };
            if belief.value == values[slot] {
                rehearse(&mut belief.last, &mut belief.meetings, context.now);
                belief.source = source;
                news &= !(u64::from(values.len() <= 64) << (slot % 64));
            } else {
                news |= 1 << (slot % 64);
            }
        }
        let mut changed = Reads::NOTHING;
        for slot in (0..values.len()).take_while(|_| news != 0).filter(|slot| news >> (slot % 64) & 1 == 1) {
            let (quality, value) = (own_kind.qualities[slot], values[slot]);
            if self.belief(thing, quality).map_or(expected[slot], |own| own.value) != value {
                changed |= self.learn(context, thing, (quality, value), expected[slot], source);
            }
        }
        changed
    }
}
