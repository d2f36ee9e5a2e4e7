//! The searches, and what they share.

pub mod astar;
pub mod backward;
pub mod errand;
pub mod greedy;
pub mod mutex;
pub mod polish;
mod regress;
pub mod space;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::space::Space;
use super::meter::Meter;
use super::rows::{Interner, NONE};

/// Operators, in order.
#[derive(Clone, Debug)]
pub struct Route {
    pub ops: Vec<u32>,
    pub cost: f64,
}

#[derive(Clone, Debug)]
pub enum End {
    Found(Route),
    /// There is no plan, or none within the bound if anything was cut off by it.
    Exhausted {
        was_cut: bool,
    },
    GaveUp,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub most_cost: f64,
    /// The reading of the meter at which to give up.
    pub last_tick: u64,
    /// For how long a search goes on without getting nearer to the goal.
    pub idle_ticks: u64,
}

impl Limits {
    pub fn within(self, ticks: u64, meter: &Meter) -> Self {
        Self { last_tick: self.last_tick.min(meter.ticks().saturating_add(ticks)), ..self }
    }

    pub fn idling(self, idle_ticks: u64) -> Self {
        Self { idle_ticks, ..self }
    }

    pub fn patience(self, meter: &Meter) -> Patience {
        Patience { limits: self, nearest: f64::INFINITY, since_tick: meter.ticks() }
    }

    #[inline]
    pub fn allows(self, cost: f64) -> bool {
        cost <= self.most_cost + crate::Comparison::TOLERANCE * self.most_cost.abs().max(1.0)
    }
}

pub struct Patience {
    limits: Limits,
    nearest: f64,
    since_tick: u64,
}

impl Patience {
    /// Whether to give up, at a state with this estimate.
    #[inline]
    pub fn is_lost(&mut self, estimate: f64, meter: &Meter) -> bool {
        if estimate < self.nearest {
            (self.nearest, self.since_tick) = (estimate, meter.ticks());
        }
        meter.ticks() > self.limits.last_tick || meter.ticks() - self.since_tick > self.limits.idle_ticks
    }
}

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
pub struct Visit {
    pub parent: u32,
    pub op: u32,
    pub cost: f64,
    /// The most that is known of the cost from here on.
    pub estimate: f64,
    pub is_expanded: bool,
}

/// The states that have been met.
pub struct Visits {
    pub states: Interner<u64>,
    pub all: Vec<Visit>,
}

impl Default for Visits {
    fn default() -> Self {
        Self { states: Interner::default(), all: Vec::with_capacity(128) }
    }
}

impl Visits {
    /// The state's number, and whether it is new or this way to it is cheaper.
    #[inline]
    pub fn reach(&mut self, state: &[u64], parent: u32, op: u32, cost: f64, meter: &Meter) -> (u32, bool) {
        // A large table no longer fits the processor's cache.
        meter.charge(if self.all.len() < 1 << 15 { 6 } else { 24 } + state.len());
        let (id, is_new) = self.states.intern(state, meter);
        if is_new {
            meter.keep(size_of::<Visit>());
            self.all.push(Visit { parent, op, cost, estimate: 0.0, is_expanded: false });
            return (id, true);
        }
        let known = &mut self.all[id as usize];
        let is_cheaper = cost < known.cost * (1.0 - 1e-12);
        if is_cheaper {
            *known = Visit { parent, op, cost, ..*known };
        }
        (id, is_cheaper)
    }

    /// The operators that lead to a state, the last first.
    pub fn trail(&self, id: u32) -> Vec<u32> {
        let visits = std::iter::successors(self.all.get(id as usize), |visit| self.all.get(visit.parent as usize));
        visits.map(|visit| visit.op).filter(|&op| op != NONE).collect()
    }

    pub async fn route(&self, id: u32, space: &Space<'_>, meter: &Meter) -> End {
        let mut ops = self.trail(id);
        ops.reverse();
        space.follow(ops, meter).await.map_or(End::GaveUp, End::Found)
    }
}

/// A key that sorts as a cost does. The last bits are rounded off, so that sums which should be equal tie.
#[inline]
pub fn rank(cost: f64) -> u64 {
    (cost.to_bits() + (1 << 15)) >> 16
}

/// The states that A* has yet to expand: the most promising first, then the nearest to the goal, then the newest.
#[derive(Default)]
pub struct Frontier(BinaryHeap<Reverse<u128>>);

impl Frontier {
    #[inline]
    pub fn push(&mut self, id: u32, promise: f64, estimate: f64, meter: &Meter) {
        meter.keep(if self.0.len() == self.0.capacity() { 8 * self.0.capacity() } else { 0 });
        meter.charge(4);
        self.0.push(Reverse(u128::from(rank(promise)) << 80 | u128::from(rank(estimate)) << 32 | u128::from(!id)));
    }

    /// A state, and the rank of the promise that it was put in with.
    #[inline]
    pub fn pop(&mut self, meter: &Meter) -> Option<(u32, u64)> {
        meter.charge(2 * (self.0.len() + 1).ilog2() as usize);
        self.0.pop().map(|Reverse(key)| (!(key as u32), (key >> 80) as u64))
    }
}
