//! The searches, and what they share.

pub mod astar;
pub mod space;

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
}

impl Limits {
    pub fn within(self, ticks: u64, meter: &Meter) -> Self {
        Self { last_tick: self.last_tick.min(meter.ticks().saturating_add(ticks)), ..self }
    }

    #[inline]
    pub fn allows(self, cost: f64) -> bool {
        cost <= self.most_cost + crate::Comparison::TOLERANCE * self.most_cost.abs().max(1.0)
    }
}

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
pub struct Visit {
    pub parent: u32,
    pub op: u32,
    pub cost: f64,
    /// NaN until it is estimated.
    pub estimate: f64,
}

/// The states that have been met.
#[derive(Default)]
pub struct Visits {
    pub states: Interner<u64>,
    pub all: Vec<Visit>,
}

impl Visits {
    /// The state's number, if it is new or this way to it is cheaper.
    #[inline]
    pub fn reach(&mut self, state: &[u64], parent: u32, op: u32, cost: f64, meter: &Meter) -> Option<u32> {
        // A large table no longer fits the processor's cache.
        meter.charge(if self.all.len() < 1 << 15 { 6 } else { 24 } + state.len());
        let (id, is_new) = self.states.intern(state, meter);
        if is_new {
            meter.keep(size_of::<Visit>());
            self.all.push(Visit { parent, op, cost, estimate: f64::NAN });
            return Some(id);
        }
        let known = &mut self.all[id as usize];
        (cost < known.cost * (1.0 - 1e-12)).then(|| {
            *known = Visit { parent, op, cost, ..*known };
            id
        })
    }

    /// The operators that lead to a state, the last first.
    pub fn trail(&self, id: u32) -> Vec<u32> {
        let visits = std::iter::successors(self.all.get(id as usize), |visit| self.all.get(visit.parent as usize));
        visits.map(|visit| visit.op).filter(|&op| op != NONE).collect()
    }

    pub fn route(&self, id: u32) -> Route {
        let mut ops = self.trail(id);
        ops.reverse();
        Route { ops, cost: self.all[id as usize].cost }
    }
}

/// A key that sorts as a cost does. The last bits are rounded off, so that sums which should be equal tie.
#[inline]
pub fn rank(cost: f64) -> u64 {
    (cost.to_bits() + (1 << 11)) >> 12
}
