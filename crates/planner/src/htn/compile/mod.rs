//! Compiles each method once for each choice of given arguments that its task is called with.

mod body;
mod query;
pub mod terms;

use std::collections::VecDeque;
use std::ops::Range;

use base::Id;

use self::body::Draft;
use super::code::{Body, Code, Mode};
use super::inference::Inference;
use crate::{Domain, Goal, Network, TaskId};

/// A task with many parameters could be called in a vast number of ways.
const MOST_MODES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Subtasks are done in the order written, and what they need is checked as early as it can be.
    Ordered,
    /// Subtasks may be interleaved, so only what never changes is checked early.
    Woven,
    /// As woven, but nothing is checked early, and it notes how far each precondition is met.
    Plain,
}

/// Code that is being written, a body at a time.
pub struct Compilation {
    pub code: Code,
    style: Style,
    /// The bodies that are called and not yet written, with the place of each one's method among its task's.
    queue: VecDeque<(u32, Mode, usize)>,
}

/// What compiling draws on.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub domain: &'a Domain,
    pub inference: &'a Inference,
    /// The code that is added to.
    pub shared: Option<&'a Code>,
}

impl Compilation {
    /// Starts on a domain's code.
    pub fn of_domain(sources: Sources, style: Style) -> Self {
        let mut own = Self { code: Code::default(), style, queue: VecDeque::new() };
        for (action, _) in sources.domain.actions.iter() {
            let is_used = !sources.domain.goals.is_empty();
            let body = if is_used { Draft::new(&mut own, sources).action(action) } else { Body::default() };
            own.code.bodies.push(body);
        }
        own.code.indexes.sort_unstable();
        own
    }

    /// Starts on what one search adds to it.
    pub fn of_root(sources: Sources, style: Style, network: &Network, goal: &Goal) -> Self {
        let first = sources.shared.map_or(0, |shared| shared.bodies.len() as u32);
        let code = Code { first, bodies: vec![Body::default()], ..Code::default() };
        let mut own = Self { code, style, queue: VecDeque::new() };
        own.code.bodies[0] = Draft::new(&mut own, sources).root(network, goal);
        own
    }

    /// The bodies for a mode, which are queued if they are new.
    pub fn bodies(&mut self, sources: Sources, mode: Mode) -> Range<u32> {
        if let Some(known) = sources.shared.and_then(|own| own.modes.get(&mode)).or(self.code.modes.get(&mode)) {
            return known.clone();
        }
        let (start, count) = (self.code.bodies.len(), sources.inference.methods[mode.0].len());
        self.code.bodies.resize_with(start + count, Body::default);
        self.queue.extend((0..count).map(|place| ((start + place) as u32, mode, place)));
        let bodies = self.code.first + start as u32..self.code.first + (start + count) as u32;
        self.code.modes.insert(mode, bodies.clone());
        bodies
    }

    fn has_room_for(&self, mode: Mode) -> bool {
        let all = (mode.0, 0)..(TaskId::new(mode.0.index() + 1), 0);
        self.code.modes.contains_key(&mode) || self.code.modes.range(all).count() < MOST_MODES
    }

    /// Writes one body, and returns how long it is. `None` once all are written.
    pub fn advance(&mut self, sources: Sources) -> Option<usize> {
        let Some((id, (task, unbound), place)) = self.queue.pop_front() else {
            self.code.indexes.sort_unstable();
            self.code.indexes.dedup();
            return None;
        };
        let body = Draft::new(self, sources).method(sources.inference.methods[task][place], unbound);
        let length = body.ops.len();
        self.code.bodies[id as usize] = body;
        Some(length)
    }
}
