//! Keeps the most telling dead end: the one after the most actions, and the first of those.

use super::{Descent, Place};
use crate::htn::code::Then;
use crate::htn::machine::{Context, values};
use crate::{Failure, Job, Lack, Network, Value};

/// Besides the root's.
const MOST_LINKS: usize = 12;

pub struct DeadEnd {
    actions: u32,
    pub chain: Vec<Lack>,
}

impl Descent {
    /// Recursion that never ends has no dead end, and then the first subtask is blamed.
    pub fn reason(&mut self, root: &Network) -> Vec<Lack> {
        let unbound = vec![Value::UNBOUND; root.variables.len()];
        let first =
            root.subtasks.first().map(|own| Lack::Job { job: own.job, args: values(&own.args, &unbound).collect() });
        self.dead_end.take().map_or(first.into_iter().collect(), |own| own.chain)
    }

    /// After a step has been run.
    pub(super) fn blame_step(&mut self, place: Place, has_no_way: bool, cx: &mut Context) {
        let Some(note) = self.machine.note.take().filter(|_| has_no_way) else { return };
        let lack = match self.look(place, cx).1.then {
            Then::Acted(action) => Lack::Action { action, args: note.args, conjunct: note.conjunct },
            _ => Lack::Goal(note.conjunct.unwrap_or(0)),
        };
        self.blame(place.frame, [lack], cx);
    }

    /// After all of a task's methods have been tried.
    pub(super) fn blame_task(&mut self, frame: u32, cx: &mut Context) {
        if !self.frames[frame as usize].has_applied {
            self.blame(frame, [], cx);
        }
    }

    pub(super) fn blame_errand(&mut self, place: Place, failure: Failure, cx: &mut Context) {
        let chain = if let Failure::Impossible(chain) = failure { chain } else { Vec::new() };
        self.blame(place.frame, self.link(place, cx).into_iter().chain(chain), cx);
    }

    fn link(&self, place: Place, cx: &Context) -> Option<Lack> {
        let (_, step) = self.look(place, cx);
        let job = match &step.then {
            Then::Call(call) => Job::Task(call.task),
            Then::Achieve(goal) => Job::Achieve(*goal),
            _ => return None,
        };
        Some(Lack::Job { job, args: values(&step.args, self.slots_of(place.frame)).collect() })
    }

    fn blame(&mut self, frame: u32, last: impl IntoIterator<Item = Lack>, cx: &mut Context) {
        if !self.limits.explains || self.dead_end.as_ref().is_some_and(|old| old.actions >= self.actions) {
            return;
        }
        let above = std::iter::successors(Some(frame), |&own| Some(self.frames[own as usize].caller.frame));
        let mut frames: Vec<u32> = above.take_while(|&own| own != 0).collect();
        cx.meter.work += frames.len() as u64;
        if frames.len() > MOST_LINKS {
            frames.drain(MOST_LINKS..frames.len() - 1);
        }
        let links = frames.iter().rev().filter_map(|&own| self.link(self.frames[own as usize].caller, cx));
        self.dead_end = Some(DeadEnd { actions: self.actions, chain: links.chain(last).collect() });
    }
}
