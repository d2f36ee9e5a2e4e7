//! What one evaluation reads.

use base::Thing;
use world::World;

use super::movement::Movements;
use super::{Read, Topic};

/// A condition that reads more is taken to read its topics of every thing, so that one over a crowd is cheap to note.
const MOST_IN_DETAIL: usize = 48;
const RECENT: usize = 6;

pub(crate) struct Trace<'a> {
    reads: &'a mut Vec<Read>,
    movements: &'a mut Movements,
    is_coarse: bool,
    /// How many it may hold before those that are the same are merged.
    room: usize,
}

impl<'a> Trace<'a> {
    pub(super) fn new(reads: &'a mut Vec<Read>, movements: &'a mut Movements) -> Self {
        reads.clear();
        Self { reads, movements, is_coarse: false, room: MOST_IN_DETAIL }
    }

    #[inline]
    pub fn note(&mut self, world: World, topic: Topic, thing: Option<Thing>) {
        match (topic, thing) {
            (Topic::Position, Some(thing)) => self.movements.track(world, thing, None),
            (Topic::Inside(place), Some(thing)) => self.movements.track(world, thing, Some(place)),
            _ => {}
        }
        let read = (topic, thing.filter(|_| !self.is_coarse));
        if self.reads.iter().rev().take(RECENT).any(|own| *own == read) {
            return;
        }
        self.reads.push(read);
        if self.reads.len() > self.room {
            self.reads.iter_mut().for_each(|own| own.1 = None);
            self.reads.sort_unstable();
            self.reads.dedup();
            (self.is_coarse, self.room) = (true, MOST_IN_DETAIL + 2 * self.reads.len());
        }
    }
}
