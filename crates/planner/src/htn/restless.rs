//! Depth-first search that starts again in another order whenever it has got no further for a while.

use super::descent::{Descent, Limits, Order};
use super::search::Request;

/// In ticks.
const LEAST_PATIENCE: u64 = 1 << 18;

#[derive(Default)]
pub struct Restless {
    pub descent: Descent,
    round: u64,
    furthest: u32,
    patience: u64,
    /// The work since it last got further.
    stalled: u64,
}

impl Restless {
    pub fn new(request: &Request) -> Self {
        let mut own = Self::default();
        own.restart(request);
        own
    }

    /// After so much work.
    pub fn review(&mut self, request: &Request, work: u64) {
        let has_gained = std::mem::replace(&mut self.furthest, self.descent.furthest) < self.descent.furthest;
        self.stalled = if has_gained { 0 } else { self.stalled + work };
        if self.stalled >= self.patience {
            self.restart(request);
        }
    }

    pub fn restart(&mut self, request: &Request) {
        let round = self.round + 1;
        let descent = Descent::new(Limits { order: Order::of_round(round), ..Limits::default() });
        let patience = luby(round) * (LEAST_PATIENCE + 32 * request.problem.atoms.len() as u64);
        *self = Self { descent, round, furthest: 0, patience, stalled: 0 };
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ...: the lengths of restarts that are nearly the best when nothing is known of the problem.
fn luby(mut round: u64) -> u64 {
    while !(round + 1).is_power_of_two() {
        round -= (1 << round.ilog2()) - 1;
    }
    round.div_ceil(2)
}
