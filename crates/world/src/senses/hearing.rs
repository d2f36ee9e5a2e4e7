//! Hearing: things that sound, the voices and noises of other actors, and the radio.

use base::{Thing, Vec2, Vec3};
use nav::Cone;
use program::{Fact, Observer, Percept, Sense};
use smallvec::SmallVec;

use super::Senses;
use super::acoustics::reaches;
use crate::World;
use crate::sounds::Sound;

/// The most voices that an actor makes out at once: the nearest.
const MOST_VOICES: usize = 4;

impl Senses<'_> {
    #[inline]
    pub fn listen(&self, observer: &mut impl Observer) {
        let (World { setting, truth }, hearing, ear) = (self.world, self.faculties.hearing, self.at());
        self.supplied(Sense::Hearing, observer);
        if hearing <= 0.0 {
            return;
        }
        for &thing in &self.scenery.sounding {
            let source = truth.position(thing);
            let earshot_m = || truth.quality(setting, thing, setting.program.ontology.core.earshot).number();
            if source.is_none_or(|source| earshot_m().is_none_or(|own| reaches(self.world, source, ear, hearing * own)))
            {
                observer.perceive(truth.percept(setting, thing, Sense::Hearing, source));
            }
        }
        if self.scenery.voices.ids().is_empty() {
            return;
        }
        let me = truth.actors()[self.body];
        let is_tuned = |sound: &Sound| sound.channel.is_some() && sound.channel == self.faculties.channel;
        for &actor in self.scenery.on_air.iter().filter(|&&actor| actor != me) {
            self.hear(actor, None, is_tuned, observer);
        }
        let round = Cone { apex: ear, axis: Vec2::X, cosine: -1.1, reach_m: hearing * self.scenery.loudest_m };
        round.offer(&self.scenery.voices, Some(me.0), MOST_VOICES, |actor, at| {
            self.hear(Thing(actor), Some(at), |sound| reaches(self.world, at, ear, hearing * sound.earshot_m), observer)
        });
    }

    /// Returns whether any of the actor's sounds `is_heard`.
    fn hear(
        &self,
        actor: Thing,
        at: Option<Vec3>,
        is_heard: impl Fn(&Sound) -> bool,
        observer: &mut impl Observer,
    ) -> bool {
        let World { setting, truth } = self.world;
        let sounds: SmallVec<[&Sound; 2]> =
            truth.particulars.sounds.get(&actor).into_iter().flatten().filter(|own| is_heard(own)).collect();
        if !sounds.is_empty() {
            let said: SmallVec<[Fact; 2]> = sounds.iter().flat_map(|sound| sound.facts.iter().cloned()).collect();
            observer.perceive(Percept { doing: &said, ..truth.percept(setting, actor, Sense::Hearing, at) });
            sounds
                .iter()
                .filter_map(|sound| sound.account.as_ref())
                .for_each(|account| observer.be_told(actor, account));
        }
        !sounds.is_empty()
    }
}
