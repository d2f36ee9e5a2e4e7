//! Takes percepts into a mind, corrects it by what it fails to find, and lets it forget.

use base::{Id, Thing, Vec3};
use nav::Footprint;
use program::{
    Account, Args, Attitude, ConceptId, Experience, Fact, Observer, Percept, QualityId, Reads, Sense, Source, Value,
    View,
};
use smallvec::SmallVec;

use crate::beliefs::{Beliefs, is_familiar};
use crate::memory::{Episode, Note, Standing};
use crate::{Context, LOOK_TICKS, Mind, Stance};

pub(crate) const ALL: [Sense; 4] = [Sense::Sight, Sense::Hearing, Sense::Smell, Sense::Hearsay];
/// Memories are looked over, and the spot where a passer-by was is looked at again, once in this many looks.
const SELDOM: u32 = 16;
const STRANGERS_PER_ATTENTION: usize = 3;
/// Of those whom it knew beforehand, it would notice the absence of this many.
const MOST_ACQUAINTANCES: usize = 64;

/// A mind, while its senses report to it.
pub struct Sensing<'a> {
    mind: &'a mut Mind,
    context: &'a Context<'a>,
    changed: Reads,
}

impl Observer for Sensing<'_> {
    #[inline]
    fn perceive(&mut self, percept: Percept) {
        let Mind { me, profile, memory, .. } = &mut *self.mind;
        self.changed |= memory.perceive(self.context, &percept, is_familiar(self.context, profile, *me, percept.thing));
    }

    fn be_told(&mut self, teller: Thing, account: &Account) {
        let Mind { me, profile, memory, .. } = &mut *self.mind;
        if account.thing != *me {
            self.changed |=
                memory.be_told(self.context, teller, account, is_familiar(self.context, profile, *me, account.thing));
        }
    }

    fn is_watching(&self, thing: Thing) -> bool {
        self.mind.memory.sighting(thing).is_some_and(|own| own.is_sensed(Sense::Sight))
    }
}

impl Mind {
    /// These have changed, in itself or in what it believes.
    #[inline]
    pub fn notice(&mut self, changed: Reads) {
        self.errands.has_news |= changed.overlaps(self.watched);
    }

    /// `perceive` gives it all that its senses now have. One look takes in `attention` people.
    #[inline]
    pub fn look_round(
        &mut self,
        context: &Context,
        stance: Stance,
        attention: usize,
        perceive: impl FnOnce(&mut Sensing),
    ) {
        self.sense(context, &ALL, perceive);
        let forgotten = self.memory.crowd_out(context, STRANGERS_PER_ATTENTION * attention);
        self.notice(forgotten | Reads::POSITIONS);
        for &(attitude, _) in &context.program.inquiries {
            if let Attitude::Recalls(experience @ Experience::Witnessed(sense, concept)) = attitude {
                for args in self.beliefs(context, stance).situations(sense, concept) {
                    let changed = self.memory.episodes.add(context, Episode::new(experience, args, context.now));
                    self.notice(changed);
                }
            }
        }
    }

    /// The same for its ears alone.
    pub fn listen(&mut self, context: &Context, perceive: impl FnOnce(&mut Sensing)) {
        self.sense(context, &[Sense::Hearing, Sense::Hearsay], perceive);
    }

    #[inline]
    fn sense(&mut self, context: &Context, senses: &[Sense], perceive: impl FnOnce(&mut Sensing)) {
        let mut sensing = Sensing { mind: self, context, changed: Reads::NOTHING };
        perceive(&mut sensing);
        let changed = sensing.changed | self.memory.close(context, senses);
        self.notice(changed);
    }

    /// Something that it has come upon between two looks.
    pub fn perceive(&mut self, context: &Context, percept: Percept) {
        let changed =
            self.memory.perceive(context, &percept, is_familiar(context, &self.profile, self.me, percept.thing));
        self.notice(changed);
    }

    /// Finds out a quality, hidden or not, of something that it has just perceived.
    pub fn learn(&mut self, context: &Context, percept: Percept, quality: QualityId, value: Value, source: Source) {
        let is_familiar = is_familiar(context, &self.profile, self.me, percept.thing);
        let expected = context.background.expected(percept.thing, percept.kind, is_familiar);
        if let Some(slot) = context.program.ontology.kinds[percept.kind].slot(quality) {
            let changed = self.memory.learn(context, percept.thing, (quality, value), expected[slot], source);
            self.notice(changed);
        }
    }

    /// It has tried to do something to the thing, and found it removed.
    pub fn write_off(&mut self, context: &Context, thing: Thing, kind: program::KindId) {
        if self.memory.sighting(thing).is_some() || is_familiar(context, &self.profile, self.me, thing) {
            self.memory.write_off(context, thing, kind);
            self.notice(Reads::EVERYTHING);
        }
    }

    /// It has made this so.
    pub fn learn_fact(&mut self, context: &Context, fact: Fact, holds: bool) {
        let changed = self.memory.note(context, Note { fact, holds, source: Source::Own, last: context.now });
        self.notice(changed);
    }

    /// It has `seen` these obstacles in a look round. One that it remembers where it `can_see` has gone.
    #[inline]
    pub fn note_obstacles(
        &mut self,
        context: &Context,
        eye: Vec3,
        seen: &[(Thing, Footprint)],
        can_see: impl Fn(Vec3) -> bool,
    ) {
        if !(seen.is_empty() && self.memory.map.obstacles().is_empty()) {
            self.memory.map.note_obstacles(eye, seen, can_see, context.now);
        }
    }

    /// Looks again at where it takes things to be. `is_gone` says whether a spot can be seen to be without its thing,
    /// and `displaced` are the props of the plan that are not where they began.
    pub fn look_again(
        &mut self,
        context: &Context,
        stance: Stance,
        displaced: &[Thing],
        is_gone: impl Fn(Thing, Vec3) -> bool,
    ) {
        let (beliefs, mut missed) = (self.beliefs(context, stance), SmallVec::<[_; 4]>::new());
        let mut look_for = |thing: Thing, at: Option<Vec3>| {
            // A walk sees for itself whether what it is after has gone.
            let is_missed =
                |&at: &Vec3| is_gone(thing, at) && thing != self.me && !self.attention().contains(&Some(thing));
            if let Some(at) = at.filter(is_missed) {
                missed.extend(beliefs.kind(thing).map(|kind| (thing, kind, at)));
            }
        };
        for own in self.memory.sightings() {
            let has_turn = (own.thing.0 + context.now.0 / LOOK_TICKS).is_multiple_of(SELDOM);
            if own.is_left_there() & ((own.standing != Standing::PasserBy) | has_turn) {
                look_for(own.thing, own.at());
            }
        }
        for thing in displaced.iter().copied().chain(self.profile.acquaintances(context).take(MOST_ACQUAINTANCES)) {
            if thing.index() >= context.ground.thing_count() && self.memory.sighting(thing).is_none() {
                look_for(thing, beliefs.position(thing));
            }
        }
        for (thing, kind, at) in missed {
            self.memory.miss(context, thing, kind, at);
        }
    }

    /// Forgets the things and the rooms that it has long not met.
    #[inline]
    pub fn forget(&mut self, context: &Context, stance: Stance) {
        if !(context.now.0 / LOOK_TICKS + self.me.0 / LOOK_TICKS).is_multiple_of(SELDOM) {
            return;
        }
        let (beliefs, core) = (self.beliefs(context, stance), &context.program.ontology.core);
        let [span_s, map_span_s] =
            [core.memory_span, core.map_memory].map(|quality| beliefs.own(quality).unwrap_or(f32::MAX));
        let (intentions, walk) = (&self.intentions, self.errands.walk.as_ref());
        let is_in_use = |thing| {
            intentions.planned.concerns(thing)
                || intentions.reaction.concerns(thing)
                || walk.is_some_and(|walk| walk.destination() == Some(thing))
        };
        let mut has_forgotten = self.memory.fade(context, span_s, is_in_use);
        if !self.memory.map.is_whole() && walk.is_none_or(|walk| !walk.is_searching()) {
            let ahead = || walk.into_iter().flat_map(|walk| walk.route().gates());
            let leads_to = |gate, room| context.ground.gate(gate).is_some_and(|gate| gate.rooms.contains(&room));
            let is_ahead = |thing| ahead().any(|gate| gate == thing || leads_to(gate, thing));
            has_forgotten |= self.memory.map.forget(context.now, map_span_s, is_ahead);
        }
        self.errands.has_news |= has_forgotten;
    }
}

impl Beliefs<'_> {
    /// The arguments with which it perceives a situation now.
    fn situations(&self, sense: Sense, concept: ConceptId) -> Vec<Args> {
        let sensed = self.memory.sightings().iter().filter(|own| own.is_sensed(sense));
        let mut found: Vec<Args> = sensed.map(|own| Args::from_slice(&[Value::Thing(own.thing)])).collect();
        for (_, kind) in self.context.program.concepts[concept].phrase.kinds().skip(1) {
            for args in std::mem::take(&mut found) {
                self.any(kind, &mut |thing| {
                    found.push(args.iter().copied().chain([Value::Thing(thing)]).collect());
                    false
                });
            }
        }
        found.retain(|args| self.eval().concept_holds(concept, args));
        found
    }
}
