//! Handles for things. A rewind gives a thing's number to another, so its generation is made from its name and its run.
//! Unlike a count, that is the same again when the trainer comes back to the present.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};

use callboard::{Actor, Change, Runner, Simulation, Thing, ThingId};
use rustc_hash::FxBuildHasher;

use crate::result::{CbResult, Result};

/// A place, a gate, a prop, a hazard or an actor of one run. It holds across a load or a rewind, if the thing is there
/// on both sides. Fixed.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CbThing {
    /// Things are numbered densely from 0, so this can index an array of your own.
    pub index: u32,
    /// 0 for no thing.
    pub generation: u32,
}

/// Tells one run's things from another's.
#[derive(Clone, Copy)]
pub(crate) struct Stamp(u64);

/// Turns the things of a run, as it is now, into handles and back.
#[derive(Clone, Copy)]
pub(crate) struct Directory<'a> {
    pub run: &'a Simulation,
    pub stamp: Stamp,
}

/// The things of the last frame, by number. It can be read while a step is under way, as the run cannot.
#[derive(Default)]
pub(crate) struct Roster {
    generations: Vec<u32>,
    labels: Vec<Label>,
}

#[derive(Clone, Default)]
pub(crate) struct Label {
    pub name: String,
    pub kind: String,
    pub kind_code: u32,
    pub is_actor: bool,
}

impl Stamp {
    pub fn new() -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        Self(RUNS.fetch_add(1, Ordering::Relaxed))
    }

    fn generation(self, thing: &Thing) -> u32 {
        (FxBuildHasher.hash_one((self.0, thing.name())) as u32).max(1)
    }
}

impl<'a> Directory<'a> {
    pub fn handle(self, id: ThingId) -> CbThing {
        let handle = |thing| CbThing { index: id.number(), generation: self.stamp.generation(&thing) };
        self.run.thing(id).map(handle).unwrap_or_default()
    }

    pub fn thing(self, handle: CbThing) -> Result<Thing<'a>> {
        let thing = self.run.thing(ThingId::from_number(handle.index));
        thing.filter(|thing| self.stamp.generation(thing) == handle.generation).ok_or_else(|| {
            CbResult::Stale.because(match handle.generation {
                0 => "the thing's handle is zero",
                _ => "the thing's handle is stale: it is from another run, or a load or a rewind has undone it",
            })
        })
    }

    pub fn id(self, handle: CbThing) -> Result<ThingId> {
        self.thing(handle).map(|thing| thing.id())
    }

    pub fn actor(self, handle: CbThing) -> Result<Actor<'a>> {
        let thing = self.thing(handle)?;
        thing.as_actor().ok_or_else(|| CbResult::Refused.because(format!("{} is not an actor", thing.name())))
    }
}

impl Roster {
    /// After each frame.
    pub fn update(&mut self, runner: &Runner, stamp: Stamp) {
        if runner.is_reset() {
            *self = Self::default();
        }
        let added = |change: &Change| if let Change::Added(id) = *change { runner.run().thing(id) } else { None };
        for thing in runner.changes().iter().filter_map(added) {
            let index = thing.id().number() as usize;
            if index >= self.labels.len() {
                self.generations.resize(index + 1, 0);
                self.labels.resize(index + 1, Label::default());
            }
            self.generations[index] = stamp.generation(&thing);
            self.labels[index] = Label {
                name: thing.name().into(),
                kind: thing.kind().into(),
                kind_code: callboard::code(thing.kind()),
                is_actor: thing.as_actor().is_some(),
            };
        }
    }

    pub fn handle(&self, id: ThingId) -> CbThing {
        let handle = |&generation| CbThing { index: id.number(), generation };
        self.generations.get(id.number() as usize).map(handle).unwrap_or_default()
    }

    pub fn has(&self, handle: CbThing) -> bool {
        self.generations.get(handle.index as usize) == Some(&handle.generation)
    }

    pub fn label(&self, id: ThingId) -> Option<&Label> {
        self.labels.get(id.number() as usize)
    }
}
