//! Forgetting: by age, more slowly for what has been met often, and for want of room.

use base::{Thing, Tick};
use program::{Args, Attitude, Claim, Experience, Premise, QualityId, Reads, Source, Value};

use super::{Episode, Memory, Sighting, Standing};
use crate::Context;

/// A thing is remembered longer for each meeting, up to this many.
const MOST_MEETINGS: u8 = 4;
const NEW_MEETING_S: f32 = 30.0;
/// Nobody counts for longer on someone whom they have not seen to be still at a job.
const CLAIM_S: f32 = 120.0;

#[inline]
pub(super) fn rehearse(last: &mut Tick, meetings: &mut u8, now: Tick) {
    *meetings = (*meetings + u8::from(now > last.after(NEW_MEETING_S))).min(MOST_MEETINGS);
    *last = now;
}

fn bit(thing: Thing) -> u64 {
    1 << (thing.0 % 64)
}

impl Memory {
    /// If not, it has never known the thing or knows it still.
    pub fn may_have_forgotten(&self, thing: Thing) -> bool {
        self.forgotten & bit(thing) != 0
    }

    /// Takes these qualities of everything to be as it first expected.
    pub fn doubt(&mut self, qualities: &[QualityId]) {
        self.beliefs.retain(|belief| !qualities.contains(&belief.quality));
    }

    fn forget(&mut self, context: &Context, index: usize) -> Reads {
        let forgotten = self.sightings.remove(index);
        let thing = Value::Thing(forgotten.thing);
        if forgotten.standing != Standing::PasserBy {
            self.beliefs.drain(self.about(forgotten.thing));
        }
        let mut changed = context.program.ontology.kinds[forgotten.kind].reads;
        if !(self.notes.is_empty() && self.tellers.is_empty()) {
            self.notes.retain(|note| {
                let is_kept = note.source == Source::Own || note.fact.args.first() != Some(&thing);
                changed |= if is_kept { Reads::NOTHING } else { Reads::relation(note.fact.relation) };
                is_kept
            });
            self.tellers.retain(|own| own.0 != forgotten.thing);
        }
        self.forgotten |= bit(forgotten.thing);
        let args = || Args::from_slice(&[thing]);
        let attitude =
            if forgotten.standing == Standing::Familiar { Attitude::KnewBeforehand } else { Attitude::Knows };
        if context.is_detailed {
            self.episodes.add(context, Episode::new(Experience::Forgot, args(), context.now));
        }
        let claim = || Claim::Inward(attitude, args());
        let premise = || Premise { claim: claim(), holds: false, source: Source::Forgotten, at: context.now };
        self.report(context, Some(forgotten.thing), premise);
        changed
    }

    /// Keeps the `most` strangers that matter most and were perceived last.
    #[inline]
    pub fn crowd_out(&mut self, context: &Context, most: usize) -> Reads {
        let mut changed = Reads::NOTHING;
        let is_stranger = |own: &Sighting| own.standing < Standing::New;
        for _ in most..self.sightings.iter().filter(|own| is_stranger(own)).count() {
            // One number for each, so that the least is found without a branch.
            let key = |(index, own): (u64, &Sighting)| {
                let is_safe = !(is_stranger(own) & own.is_in_mind_only());
                u64::from(is_safe) << 63 | (own.standing as u64) << 60 | u64::from(own.last.0) << 28 | index
            };
            let Some(least) = (0..).zip(&self.sightings).map(key).min().filter(|key| key >> 63 == 0) else { break };
            changed |= self.forget(context, least as usize % (1 << 28));
        }
        changed
    }

    /// Forgets what has not been borne out for `span_s` for each meeting, unless it `is_in_use`.
    /// Returns whether it did.
    pub fn fade(&mut self, context: &Context, span_s: f32, is_in_use: impl Fn(Thing) -> bool) -> bool {
        let has_faded = |source, last: Tick, meetings: u8| {
            let since = if let Source::Told(_, at) = source { at } else { last };
            since.after(span_s * f32::from(meetings)) < context.now
        };
        let before = self.sightings.len() + self.beliefs.len() + self.notes.len();
        for index in (0..self.sightings.len()).rev() {
            let own = self.sightings[index];
            if own.is_in_mind_only() && has_faded(self.source(&own), own.last, own.meetings) && !is_in_use(own.thing) {
                self.forget(context, index);
            }
        }
        let is_stale = |own: &super::Belief| has_faded(own.source, own.last, own.meetings) && !is_in_use(own.thing);
        while let Some(index) = self.beliefs.iter().position(is_stale) {
            let own = self.beliefs.remove(index);
            let claim = Claim::Quality(own.thing, own.quality, own.value);
            self.report(context, Some(own.thing), || Premise {
                claim,
                holds: false,
                source: Source::Forgotten,
                at: context.now,
            });
        }
        let claim = context.program.teamwork.as_ref().map(|own| own.is_dealing_with);
        let has_lapsed = |own: &super::Note| Some(own.fact.relation) == claim && own.last.after(CLAIM_S) < context.now;
        while let Some(index) = self
            .notes
            .iter()
            .position(|own| own.source != Source::Own && (has_faded(own.source, own.last, 1) || has_lapsed(own)))
        {
            let own = self.notes.remove(index);
            self.report_note(
                context,
                &super::Note { holds: false, source: Source::Forgotten, last: context.now, ..own },
            );
        }
        self.sightings.len() + self.beliefs.len() + self.notes.len() < before
    }
}
