//! Other orders of the methods than the author's, for a search that starts again.

use std::ops::Range;

use crate::htn::hash::finish;
use crate::htn::milestones::Outlook;

#[derive(Clone, Copy, Default)]
pub struct Order {
    /// Also shuffles the facts and the objects, unless it is 0.
    pub seed: u64,
    pub outlook: Outlook,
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
            _ if round == 1 => return Self { outlook: Outlook::Likely, ..Self::default() },
            _ if round == 2 => Methods::Reversed,
            0 | 1 => Methods::Written,
            2 => Methods::ByCall,
            _ => Methods::ByTask,
        };
        let outlook = if finish(round, 2).is_multiple_of(4) { Outlook::Sure } else { Outlook::Likely };
        Self { seed: finish(round, 1), outlook, methods }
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
