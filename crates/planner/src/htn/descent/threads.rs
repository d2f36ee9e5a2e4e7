//! Partial order. Each subtask whose turn has come is a thread: one runs, and the rest are parked. To go on with the
//! same one is tried first, and when it ends, the next in the written order.

use base::Id;

use super::{Alternative, Descent, Next, Place};
use crate::htn::bytes;
use crate::htn::machine::Context;
use crate::{Value, Var};

#[derive(Clone, Copy, Default)]
pub struct Mark {
    start: u32,
    end: u32,
    counted: u32,
}

#[derive(Default)]
pub struct Threads {
    /// Those from `start` on, each with its hash. The lists before are kept to go back to.
    parked: Vec<(Place, u64)>,
    start: usize,
    /// The slots that have been counted down.
    counted: Vec<u32>,
}

impl Threads {
    #[inline]
    pub fn is_alone(&self) -> bool {
        self.start == self.parked.len()
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.parked[self.start..].iter().fold(0, |sum, own| sum.wrapping_add(own.1))
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { start: self.start as u32, end: self.parked.len() as u32, counted: self.counted.len() as u32 }
    }

    #[inline]
    pub fn rewind(&mut self, mark: Mark, slots: &mut [Value]) {
        self.parked.truncate(mark.end as usize);
        self.start = mark.start as usize;
        while self.counted.len() > mark.counted as usize {
            if let Some(counter) = self.counted.pop().and_then(|slot| slots.get_mut(slot as usize)) {
                counter.0 += 1;
            }
        }
    }

    /// Starts a list that can be changed, and returns where.
    fn copy(&mut self, cx: &mut Context) -> usize {
        let old = self.start..self.parked.len();
        cx.meter.work += old.len() as u64;
        self.start = old.end;
        self.parked.extend_from_within(old);
        self.start
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.parked) + bytes(&self.counted)
    }
}

impl Descent {
    fn parked(&self, place: Place, cx: &Context) -> (Place, u64) {
        (place, self.hash(place, &self.look(place, cx).1.live))
    }

    pub(super) fn release(&mut self, place: Place, followers: &[(Var, u32)], cx: &mut Context) -> Next {
        let (slots, mut at) = (self.frames[place.frame as usize].slots as usize, None);
        for &(counter, step) in followers {
            self.threads.counted.push((slots + counter) as u32);
            self.slots[slots + counter].0 -= 1;
            if self.slots[slots + counter].index() == 0 {
                let (start, thread) = (*at.get_or_insert_with(|| self.threads.copy(cx)), Place { step, ..place });
                let is_earlier = |own: &&(Place, u64)| own.0.frame == place.frame && own.0.step < step;
                let earlier = self.threads.parked[start..].iter().take_while(is_earlier).count();
                self.threads.parked.insert(start + earlier, self.parked(thread, cx));
                cx.meter.work += 2 + earlier as u64 / 4;
            }
        }
        let Some(&(first, _)) = self.threads.parked.get(self.threads.start) else { return Next::Backtrack };
        self.threads.start += 1;
        Next::Reach(first)
    }

    /// Parks the thread that is at a place, and takes up another.
    pub(super) fn switch(&mut self, place: Place, index: u32, cx: &mut Context) -> Next {
        if self.threads.start + (index as usize) + 1 < self.threads.parked.len() {
            self.offer(Alternative::Thread(index + 1), place, self.machine.facts.mark());
        }
        let (start, own) = (self.threads.copy(cx), self.parked(place, cx));
        let list = &mut self.threads.parked[start..=start + index as usize];
        list.rotate_right(1);
        Next::Begin(std::mem::replace(&mut list[0], own).0)
    }
}
