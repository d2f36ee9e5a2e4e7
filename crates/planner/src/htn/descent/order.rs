//! Other orders of the methods than the author's, for a search that starts again.

use std::ops::Range;

use crate::htn::hash::finish;

#[derive(Clone, Copy, Default)]
pub struct Order {
    /// Also shuffles the facts and the objects, unless it is 0.
    pub seed: u64,
    methods: Methods,
}

#[derive(Clone, Copy, Default)]
enum Methods {
    #[default]
    Written,
    Reversed,
    /// Each task has one order throughout: a wrong preference, such as to stop early, is mostly wrong every time.
    ByTask,
    ByCall,
}

impl Order {
    pub fn of_round(round: u64) -> Self {
        let methods = match finish(round, 0) % 6 {
            _ if round == 1 => Methods::Reversed,
            0 => Methods::Written,
            1 | 2 => Methods::ByCall,
            _ => Methods::ByTask,
        };
        Self { seed: finish(round, 1), methods }
    }

    /// The body to try after so many others, in a call of this hash.
    #[inline]
    pub fn body(self, bodies: &Range<u32>, tried: u32, call: u64) -> u32 {
        let count = bodies.end - bodies.start;
        let hash = match self.methods {
            Methods::Written => return bodies.start + tried,
            Methods::Reversed => return bodies.end - 1 - tried,
            Methods::ByTask => finish(self.seed, bodies.start.into()),
            Methods::ByCall => finish(self.seed, call),
        };
        let (first, is_backward) = (hash as u32 % count, hash >> 63 == 1);
        bodies.start + (first + if is_backward { count - tried } else { tried }) % count
    }
}
