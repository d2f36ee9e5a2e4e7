//! Where each thing was last perceived, when, by what means, and whether it still is.

use base::{Id, Thing, Tick, Vec3};
use program::{Attitude, Claim, Experience, KindId, Percept, Premise, Reads, Sense, Source, Value};

use super::fading::rehearse;
use super::{Episode, Memory, Note, insert};
use crate::Context;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub thing: Thing,
    pub kind: KindId,
    pub(super) spot: Vec3,
    pub(super) whereabouts: Whereabouts,
    /// A teller is kept apart, since sightings are many and those are few.
    pub(super) means: Means,
    pub last: Tick,
    pub(super) meetings: u8,
    /// A bit for each sense that has it now and, during a look round, another for each that has had it again.
    pub(super) senses: u8,
    pub standing: Standing,
    /// If not, nothing is believed of its qualities, and they need not be looked for.
    pub(super) may_have_beliefs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Whereabouts {
    There,
    /// There, having moved since the look before.
    Walking,
    /// It has walked off from its spot, which is still the place to start looking.
    MovedOn,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Means {
    Sense(Sense),
    Beforehand,
    Own,
}

/// Strangers are many, so the least of them are forgotten to make room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    pub fn is_seen_walking(&self) -> bool {
        self.whereabouts == Whereabouts::Walking && self.is_sensed(Sense::Sight)
    }

    /// It is perceived no longer, and is taken to be at its spot still.
    #[inline]
    pub fn is_left_there(&self) -> bool {
        (self.senses == 0) & matches!(self.whereabouts, Whereabouts::There | Whereabouts::Walking)
    }

    pub fn is_in_mind_only(&self) -> bool {
        self.senses == 0
    }
}

fn bit(sense: Sense) -> u8 {
    1 << sense as u8
}

const AGAIN: u8 = 4;
/// From one look to the next, by one who is walking.
const STEP_M: f32 = 0.2;

impl Memory {
    /// The index of its sighting, which is new if it had none.
    #[inline]
    pub(super) fn meet(
        &mut self,
        context: &Context,
        thing: Thing,
        kind: KindId,
        is_familiar: bool,
        source: Source,
    ) -> usize {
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
            let may_have_beliefs = !is_stranger && !self.about(thing).is_empty();
            let mut sighting = Sighting {
                thing,
                kind,
                spot,
                whereabouts,
                means,
                last,
                meetings: 1,
                senses: 0,
                standing,
                may_have_beliefs,
            };
            sighting.put(at);

            // Only one who is in a crowd comes to have many.
            let usual = if self.sightings.len() < 12 { 12 } else { 22 };
            insert(&mut self.sightings, index, sighting, usual);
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
    pub(super) fn locate(&mut self, context: &Context, index: usize, at: Option<Vec3>, source: Source) {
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
            let has_moved = at.is_some_and(|at| at.distance_squared(sighting.spot) > STEP_M * STEP_M);
            let is_walking = if sighting.last == context.now {
                sighting.whereabouts == Whereabouts::Walking
            } else {
                has_moved && sighting.is_sensed(Sense::Sight)
            };
            rehearse(&mut sighting.last, &mut sighting.meetings, context.now);
            self.locate(context, index, at, source);
            if is_walking && at.is_some() {
                self.sightings[index].whereabouts = Whereabouts::Walking;
            }
        }
        let mut changed = self.mark(context, index, sense);
        if !doing.is_empty() || (thing.index() >= context.background.plan_count && !self.notes.is_empty()) {
            changed |= self.note_doings(context, thing, sense, source, doing);
        }
        let Sighting { standing, may_have_beliefs, .. } = self.sightings[index];
        if percept.is_plain
            && (standing == Standing::PasserBy || (!may_have_beliefs && context.background.was_plain(thing)))
        {
            return changed;
        }
        changed | self.learn_all(context, percept, context.background.expected(thing, kind, is_familiar), source)
    }

    /// The sense has the thing of this sighting.
    #[inline]
    pub(super) fn mark(&mut self, context: &Context, index: usize, sense: Sense) -> Reads {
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
        // Areas and gates never move, so the background says all that this would.
        let (ground_count, mut has_lost_ground) = (context.ground.thing_count(), false);
        let is_idle = |own: &Sighting| (own.senses == 0) & (own.thing.index() < ground_count);
        for sighting in &mut self.sightings {
            let lost = sighting.senses & used & !(sighting.senses >> AGAIN);
            if lost != 0 {
                changed |= kinds[sighting.kind].reads;
            }
            all_lost |= lost;
            sighting.senses &= !(lost | used << AGAIN);
            has_lost_ground |= is_idle(sighting);
        }
        if has_lost_ground {
            self.sightings.retain(|own| !is_idle(own));
        }
        if all_lost & bit(Sense::Hearing) != 0 {
            let is_spoken = |note: &&Note| context.program.relations[note.fact.relation].sense == Some(Sense::Hearing);
            let speakers = self.notes.iter().filter(is_spoken).filter_map(|note| note.fact.args[0].thing());
            let is_silent = |&thing: &Thing| self.sighting(thing).is_none_or(|own| !own.is_sensed(Sense::Hearing));
            for speaker in speakers.filter(is_silent).collect::<smallvec::SmallVec<[Thing; 4]>>() {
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

    pub fn write_off(&mut self, context: &Context, thing: Thing, kind: KindId) {
        self.place(context, thing, kind, None);
        let mut all = std::mem::take(&mut self.written_off);
        let could_come_to_mind =
            |own: Thing| own.index() < context.background.positions.len() || self.find(own).is_ok();
        all.retain(|&own| own != thing && could_come_to_mind(own));
        all.push(thing);
        self.written_off = all;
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
