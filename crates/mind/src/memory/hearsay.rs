//! Telling and being told. Of two accounts of a thing, the one that was borne out later is believed.

use base::{Id, Thing, Tick};
use program::{Account, Reads, Sense, Source, Value, View};

use super::sightings::Means;
use super::{Memory, Note};
use crate::Context;
use crate::beliefs::Beliefs;

impl Beliefs<'_> {
    /// `None` if it does not know the thing.
    pub fn account(&self, thing: Thing) -> Option<Account> {
        let kind = self.kind(thing).filter(|_| self.knows(thing))?;
        let (own_kind, sighting) = (&self.context.program.ontology.kinds[kind], self.memory.sighting(thing));
        let seen = if thing == self.me { self.context.now } else { sighting.map_or(Tick(0), |own| own.last) };
        let known = |(slot, &quality)| match self.memory.belief(thing, quality) {
            Some(belief) => Some((quality, belief.value, belief.last)),
            _ => (slot < own_kind.visible_count).then(|| (quality, self.quality(thing, quality), seen)),
        };
        let is_of_it = |note: &&Note| {
            note.fact.args.contains(&Value::Thing(thing))
                && self.context.program.relations[note.fact.relation].sense != Some(Sense::Hearing)
        };
        Some(Account {
            thing,
            kind,
            at: (self.whereabouts(thing), seen),
            qualities: own_kind.qualities.iter().enumerate().filter_map(known).collect(),
            facts: self
                .memory
                .notes
                .iter()
                .filter(is_of_it)
                .map(|note| (note.fact.clone(), note.holds, note.last))
                .collect(),
        })
    }
}

impl Memory {
    pub fn be_told(&mut self, context: &Context, teller: Thing, account: &Account, is_familiar: bool) -> Reads {
        let (&Account { thing, kind, at: (at, as_of), .. }, source) = (account, Source::Told(teller, context.now));
        let (own_kind, before) = (&context.program.ontology.kinds[kind], self.sighting(thing).copied());
        let index = self.meet(context, thing, kind, is_familiar, source);
        let mut changed = self.mark(context, index, Sense::Hearsay);
        if thing.index() < context.ground.thing_count() {
            self.map.learn(context.ground, thing, context.now);
        }
        if before.is_none_or(|own| own.last < as_of) {
            let expected = context.background.positions.get(thing.index()).copied().filter(|_| is_familiar);
            // That the teller has never known where it is says nothing.
            self.locate(context, index, at.or(expected.filter(|_| as_of == Tick(0))), source);
            self.sightings[index].last = as_of;
            changed |= Reads::POSITIONS;
        }
        let expected = context.background.expected(thing, kind, is_familiar);
        let seen = before.filter(|own| own.means == Means::Sense(Sense::Sight)).map(|own| own.last);
        for &(quality, value, as_of) in &account.qualities {
            let Some(slot) = own_kind.slot(quality) else { continue };
            let own =
                self.belief(thing, quality).map(|own| own.last).or(seen.filter(|_| slot < own_kind.visible_count));
            if own.is_none_or(|own| own < as_of) {
                changed |= self.learn(context, thing, (quality, value), expected[slot], source);
                let known = self.about(thing);
                self.beliefs[known].iter_mut().filter(|own| own.quality == quality).for_each(|own| own.last = as_of);
            }
        }
        for (fact, holds, last) in account.facts.iter().cloned() {
            if self.note_of(&fact).is_none_or(|own| own.last < last && own.source != Source::Own) {
                changed |= self.note(context, Note { fact, holds, source, last });
            }
        }
        changed
    }
}
