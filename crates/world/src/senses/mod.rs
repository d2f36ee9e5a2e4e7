//! What of the truth reaches one actor now, by sight, hearing and smell.
//!
//! Attention is bounded, so a look costs about the same in a dense crowd as in an empty room.

mod acoustics;
mod air;
mod faculties;
mod hearing;
mod occlusion;
mod queues;
mod retina;
mod scenery;
mod sight;

use base::{Thing, Vec3};
use nav::Crowd;
use program::{Observer, Percept, Sense};

pub(crate) use self::acoustics::reaches;
pub use self::faculties::Faculties;
pub use self::scenery::Scenery;
pub use self::sight::Attention;
use crate::{Setting, Truth, World};

/// The extinction, per metre, at which smoke is smelt: a tenth of what shows.
const SMELT_PER_M: f32 = 0.01;

/// Those of one body.
#[derive(Clone, Copy)]
pub struct Senses<'a> {
    pub world: World<'a>,
    pub scenery: &'a Scenery,
    pub crowd: &'a Crowd,
    pub body: usize,
    pub faculties: &'a Faculties,
}

impl Senses<'_> {
    fn at(&self) -> Vec3 {
        self.world.truth.bodies()[self.body].at
    }

    #[inline]
    fn smell(&self, room: Option<Thing>, observer: &mut impl Observer) {
        let World { setting, truth } = self.world;
        let is_smoky = |&room: &Thing| {
            let smoke = self.scenery.air.smoke_per_m(room);
            smoke > 0.0 && smoke * truth.air_share(room, self.at().truncate()) >= SMELT_PER_M
        };
        if let Some(room) = room.filter(is_smoky) {
            observer
                .perceive(Percept { values: &[], ..truth.percept(setting, room, Sense::Smell, truth.position(room)) });
        }
    }

    /// Whatever a host has said that this sense has.
    #[inline]
    fn supplied(&self, sense: Sense, observer: &mut impl Observer) {
        let World { setting, truth } = self.world;
        for &thing in truth.particulars.supplied.get(&(self.body as u32, sense)).into_iter().flatten() {
            if truth.is_on_stage(thing) {
                observer.perceive(truth.percept(setting, thing, sense, truth.position(thing)));
            }
        }
    }
}

impl Truth {
    /// The thing as it looks or sounds. A voice says nothing of the speaker's looks.
    #[inline]
    pub fn percept(&self, setting: Setting, thing: Thing, sense: Sense, at: Option<Vec3>) -> Percept<'_> {
        let (kind, values) = self.facts.glance(&setting.program.ontology, thing);
        let (values, doing) = match sense {
            Sense::Sight => (values, if self.facts.is_busy(thing) { self.activities(thing) } else { &[] }),
            _ => (if self.body_of(thing).is_some() { &[][..] } else { values }, &[][..]),
        };
        Percept { thing, kind, sense, at, values, is_plain: self.facts.is_plain(thing), doing }
    }

    /// From now on, this sense of the body has these things, beside what it finds for itself.
    pub fn supply(&mut self, body: usize, sense: Sense, mut things: Vec<Thing>) {
        things.retain(|&thing| thing != self.actors()[body]);
        self.particulars.supplied.remove(&(body as u32, sense));
        self.particulars.supplied.extend((!things.is_empty()).then_some(((body as u32, sense), things)));
    }
}
