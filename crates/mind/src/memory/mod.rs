//! What one actor has perceived, held as its differences from the shared background.
//! Whatever changes it returns what a condition must read to be affected.

mod episodes;
mod fading;
mod hearsay;

use base::{Id, Thing, Tick, Vec3};
use program::{Attitude, Claim, Experience, Fact, KindId, Percept, Premise, QualityId, Reads, Sense, Source, Value};
use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

pub(crate) use self::episodes::{Episode, Episodes};
use self::fading::rehearse;
use crate::{Context, Map};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub thing: Thing,
    pub kind: KindId,
    spot: Vec3,
    whereabouts: Whereabouts,
    /// A teller is kept apart, since sightings are many and those are few.
    means: Means,
    pub last: Tick,
    meetings: u8,
    /// A bit for each sense that has it now and, during a look round, another for each that has had it again.
    senses: u8,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Whereabouts {
    There,
    /// It has walked off from its spot, which is still the place to start looking.
    MovedOn,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Means {
    Sense(Sense),
    Beforehand,
    Own,
}

/// Strangers are many, so the least of them are forgotten to make room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Standing {
    PasserBy,
    /// A stranger of whom something is believed, as of a passer-by nothing is.
    Striking,
    /// It is not of the cast, and was not known beforehand.
    New,
    Familiar,
}

impl Sighting {
    /// Where it would be looked for.
    #[inline]
    pub fn at(&self) -> Option<Vec3> {
        (self.whereabouts != Whereabouts::Unknown).then_some(self.spot)
    }

    pub fn has_moved_on(&self) -> bool {
        self.whereabouts == Whereabouts::MovedOn
    }

    fn put(&mut self, at: Option<Vec3>) {
        (self.spot, self.whereabouts) = at.map_or((Vec3::ZERO, Whereabouts::Unknown), |at| (at, Whereabouts::There));
    }

    pub fn is_sensed(&self, sense: Sense) -> bool {
        self.senses & bit(sense) != 0
    }

    pub fn is_in_mind_only(&self) -> bool {
        self.senses == 0
    }
}

fn bit(sense: Sense) -> u8 {
    1 << sense as u8
}

const AGAIN: u8 = 4;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
    sightings: Vec<Sighting>,
    beliefs: Vec<Belief>,
    notes: ThinVec<Note>,
    /// Who last told of each thing whose sighting is by hearsay, and when.
    tellers: ThinVec<(Thing, Source)>,
    /// A bit for each thing that has been forgotten. Things share them.
    forgotten: u64,
    pub episodes: Episodes,
    pub map: Map,
    /// Changes of belief that have yet to be reported.
    pub news: ThinVec<Premise>,
}

/// Doubling would leave a third of every mind unused.
fn insert<T>(items: &mut Vec<T>, index: usize, item: T) {
    if items.len() == items.capacity() {
        items.reserve_exact(2 + items.len() / 16);
    }
    items.insert(index, item);
}

impl Memory {
    pub fn with_map(map: Map) -> Self {
        Self { map, ..Self::default() }
    }

    #[inline]
    pub fn prefetch(&self, is_looking: bool) {
        base::prefetch::all(if is_looking { &self.sightings } else { &[] });
        base::prefetch::all(&self.beliefs);
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The facts that it has noted to hold.
    pub fn noted(&self) -> impl Iterator<Item = &Fact> {
        self.notes.iter().filter(|note| note.holds).map(|note| &note.fact)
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
            if sense == Sense::Hearing && context.program.asks(Attitude::Recalls(Experience::HeardSay)) {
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
                insert(&mut self.beliefs, range.end, belief);
                let sighting = self.find(thing).ok().map(|index| &mut self.sightings[index]);
                sighting.into_iter().for_each(|own| own.standing = own.standing.max(Standing::Striking));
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
        let mut known = self.about(thing);
        if known.is_empty() && values == &expected[..values.len()] {
            return Reads::NOTHING;
        }
        let mut changed = Reads::NOTHING;
        for ((&quality, &value), &expected) in
            context.program.ontology.kinds[kind].qualities.iter().zip(values).zip(expected)
        {
            match self.beliefs[known.clone()].iter_mut().find(|belief| belief.quality == quality) {
                Some(belief) if belief.value == value => {
                    rehearse(&mut belief.last, &mut belief.meetings, context.now);
                    belief.source = source;
                }
                None if value == expected => {}
                _ => {
                    changed |= self.learn(context, thing, (quality, value), expected, source);
                    known = self.about(thing);
                }
            }
        }
        changed
    }

    /// The index of its sighting, which is new if it had none.
    #[inline]
    fn meet(&mut self, context: &Context, thing: Thing, kind: KindId, is_familiar: bool, source: Source) -> usize {
        self.find(thing).unwrap_or_else(|index| {
            let (is_stranger, last) = (!is_familiar && context.background.is_of_cast(thing), context.now);
            let standing = if is_stranger {
                Standing::PasserBy
            } else if is_familiar {
                Standing::Familiar
            } else {
                Standing::New
            };
            let was_placed = is_familiar && (self.map.is_whole() || context.background.is_of_cast(thing));
            let at = context.background.positions.get(thing.index()).copied().filter(|_| was_placed);
            let (spot, whereabouts, means) = (Vec3::ZERO, Whereabouts::Unknown, Means::Beforehand);
            let mut sighting =
                Sighting { thing, kind, spot, whereabouts, means, last, meetings: 1, senses: 0, standing };
            sighting.put(at);

            insert(&mut self.sightings, index, sighting);
            if !is_familiar {
                self.credit(index, source);
                let claim = || Claim::Inward(Attitude::Knows, [Value::Thing(thing)].into_iter().collect());
                self.report(context, Some(thing), || Premise { claim: claim(), holds: true, source, at: last });
            }
            index
        })
    }

    /// How it came by a sighting.
    pub fn source(&self, sighting: &Sighting) -> Source {
        match sighting.means {
            Means::Sense(Sense::Hearsay) => {
                self.tellers.iter().find(|own| own.0 == sighting.thing).map_or(Source::Heard, |own| own.1)
            }
            Means::Sense(sense) => sense.into(),
            Means::Beforehand => Source::Beforehand,
            Means::Own => Source::Own,
        }
    }

    #[inline]
    fn credit(&mut self, index: usize, source: Source) {
        let sighting = &mut self.sightings[index];
        sighting.means = match source {
            Source::Seen | Source::Examined => Means::Sense(Sense::Sight),
            Source::Heard => Means::Sense(Sense::Hearing),
            Source::Smelt => Means::Sense(Sense::Smell),
            Source::Told(..) => {
                self.tellers.retain(|own| own.0 != sighting.thing);
                self.tellers.push((sighting.thing, source));
                Means::Sense(Sense::Hearsay)
            }
            _ => Means::Own,
        };
    }

    #[inline]
    fn locate(&mut self, context: &Context, index: usize, at: Option<Vec3>, source: Source) {
        let sighting = &mut self.sightings[index];
        let (thing, before) = (sighting.thing, sighting.at().filter(|_| !sighting.has_moved_on()));
        sighting.put(at);
        self.credit(index, source);
        if context.is_detailed && before != at && thing.index() >= context.ground.thing_count() {
            let [before, room] = [before, at].map(|at| at.and_then(|at| context.ground.room_at(at)));
            let inside = |room| Premise { claim: Claim::Inside(thing, room), holds: true, source, at: context.now };
            self.news.extend(room.filter(|_| room != before).map(inside));
        }
    }

    /// `is_familiar` if the actor knew the thing beforehand.
    #[inline]
    pub fn perceive(&mut self, context: &Context, percept: &Percept, is_familiar: bool) -> Reads {
        let (&Percept { thing, kind, sense, at, doing, .. }, source) = (percept, percept.sense.into());
        let index = self.meet(context, thing, kind, is_familiar, source);
        if thing.index() < context.ground.thing_count() {
            self.map.learn(context.ground, thing, context.now);
        }
        let sighting = &mut self.sightings[index];
        // A voice on the radio does not say where it is.
        if at.is_some() || !context.background.is_of_cast(thing) {
            rehearse(&mut sighting.last, &mut sighting.meetings, context.now);
            self.locate(context, index, at, source);
        }
        let mut changed = self.mark(context, index, sense);
        if !(doing.is_empty() && self.notes.is_empty()) {
            changed |= self.note_doings(context, thing, sense, source, doing);
        }
        if percept.is_plain && self.sightings[index].standing == Standing::PasserBy {
            return changed;
        }
        changed | self.learn_all(context, percept, context.background.expected(thing, kind, is_familiar), source)
    }

    /// The sense has the thing of this sighting.
    #[inline]
    fn mark(&mut self, context: &Context, index: usize, sense: Sense) -> Reads {
        let (sighting, program) = (&mut self.sightings[index], context.program);
        let (thing, kind) = (sighting.thing, sighting.kind);
        let changed = if sighting.is_sensed(sense) { Reads::NOTHING } else { program.ontology.kinds[kind].reads };
        sighting.senses |= bit(sense) | bit(sense) << AGAIN;
        let experience = Experience::Sensed(sense);
        let is_asked = |&(attitude, wanted): &(Attitude, KindId)| {
            attitude == Attitude::Recalls(experience) && program.ontology.is_a(kind, wanted)
        };
        if program.inquiries.iter().any(is_asked) {
            let episode = Episode::new(experience, [Value::Thing(thing)].into_iter().collect(), context.now);
            return changed | self.episodes.add(context, episode.of_kind(kind));
        }
        changed
    }

    /// Ends one use of these senses. Whatever they have not had again since the last, they have lost.
    pub fn close(&mut self, context: &Context, senses: &[Sense]) -> Reads {
        let (kinds, used) = (&context.program.ontology.kinds, senses.iter().fold(0, |used, &sense| used | bit(sense)));
        let (mut changed, mut all_lost) = (Reads::NOTHING, 0);
        self.sightings.retain_mut(|sighting| {
            let lost = sighting.senses & used & !(sighting.senses >> AGAIN);
            if lost != 0 {
                changed |= kinds[sighting.kind].reads;
            }
            all_lost |= lost;
            sighting.senses &= !(lost | used << AGAIN);
            // Areas and gates never move, so the background says all that this would.
            sighting.senses != 0 || sighting.thing.index() >= context.ground.thing_count()
        });
        if all_lost & bit(Sense::Hearing) != 0 {
            let is_spoken = |note: &&Note| context.program.relations[note.fact.relation].sense == Some(Sense::Hearing);
            let speakers = self.notes.iter().filter(is_spoken).filter_map(|note| note.fact.args[0].thing());
            let is_silent = |&thing: &Thing| self.sighting(thing).is_none_or(|own| !own.is_sensed(Sense::Hearing));
            for speaker in speakers.filter(is_silent).collect::<Vec<_>>() {
                changed |= self.note_doings(context, speaker, Sense::Hearing, Source::Heard, &[]);
            }
        }
        changed
    }

    /// The thing is known, without being perceived, to be at this spot, or not to be where it was believed to be.
    pub fn place(&mut self, context: &Context, thing: Thing, kind: KindId, at: Option<Vec3>) {
        let source = if at.is_some() { Source::Own } else { Source::Seen };
        let index = self.meet(context, thing, kind, true, source);
        self.locate(context, index, at, source);
        self.sightings[index].last = context.now;
        if at.is_none() {
            self.report(context, Some(thing), || Premise {
                claim: Claim::Placed(thing),
                holds: false,
                source,
                at: context.now,
            });
        }
    }

    /// The spot where the thing was believed to be is in view, and it is not there.
    pub fn miss(&mut self, context: &Context, thing: Thing, kind: KindId, spot: Vec3) {
        let last = self.sighting(thing).map_or(context.now, |own| own.last);
        self.place(context, thing, kind, None);
        if let Some(index) = self.find(thing).ok().filter(|_| context.background.is_of_cast(thing)) {
            let sighting = &mut self.sightings[index];
            (sighting.spot, sighting.whereabouts, sighting.last) = (spot, Whereabouts::MovedOn, last);
        }
    }
}
