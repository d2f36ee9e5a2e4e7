//! The plan for a planned goal: the choices that the intention machine will come to, and what has been settled for each.
//! The goals under way are the frames of its stack, so together they are the plan's tree.

use std::collections::VecDeque;

use base::Id;
use planner::By;
use program::{Args, Call, Locals, MethodId, Reason, StepId, Verb};
use serde::{Deserialize, Serialize};

use super::playbook::{Mark, Turn};
use super::remainder::Standing;
use super::{Attempt, Ban, Deed, Found, Watch};

/// Finished work beyond this is not kept track of.
const MOST_FINISHED: usize = 256;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Agenda {
    /// The index of the planned goal's frame.
    pub base: usize,
    pub entries: VecDeque<Entry>,
    /// `None` until there has been a plan.
    pub watch: Option<Watch>,
    /// No choice is made until there is a new plan.
    pub is_stale: bool,
    /// Nothing has been taken from it, so to plan again would change nothing.
    pub is_fresh: bool,
    pub replanning: Option<Replanning>,
    /// The goals and deeds that are done. A goal stands for all that was under it.
    pub finished: Vec<(Verb, Args)>,
    pub bans: Vec<Ban>,
    /// The deed whose failure is on its way down the stack.
    pub fault: Option<Ban>,
    /// Why the plan has had to change; and that it is why there is none, if so.
    pub trouble: Option<Reason>,
    pub is_hopeless: bool,
    /// Within one pass: a branch is waiting for its turn, and an entry has been taken.
    #[serde(skip)]
    pub is_held: bool,
    #[serde(skip)]
    pub has_moved: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replanning {
    pub attempt: Attempt,
    /// The goal or `try` that is begun afresh, by its place among the stack's.
    pub fallback: Option<usize>,
    pub standing: Standing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub cue: Cue,
    /// How many goals it is under.
    pub depth: u32,
    turn: Turn,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Cue {
    /// With the names that the method's condition gives, as has the next.
    Goal(Call, MethodId, Locals),
    Branch(StepId, bool, Locals),
    Deed(Deed),
    /// It was done under an earlier plan.
    Finished(Verb, Args),
    Aim(StepId),
    /// A deed that the `achieve` before it is expected to come to.
    Forecast(Deed),
}

impl Cue {
    /// A walk to the nearest of a kind does not know where to until it is over.
    pub fn is_for(&self, verb: Verb, args: &[program::Value]) -> bool {
        self.named().is_some_and(|own| own.0 == verb && own.1.starts_with(args)) && !matches!(self, Self::Forecast(_))
    }

    pub fn named(&self) -> Option<(Verb, &Args)> {
        match self {
            Self::Goal(call, ..) => Some((Verb::Goal(call.goal), &call.args)),
            Self::Deed(Deed { verb, args, .. })
            | Self::Forecast(Deed { verb, args, .. })
            | Self::Finished(verb, args) => Some((*verb, args)),
            Self::Branch(..) | Self::Aim(_) => None,
        }
    }
}

pub enum Finding {
    /// The index of the entry.
    Entry(usize),
    Wait,
    /// The plan does not foresee this, and nor would another. The choice is made as if there were none.
    Unforeseen,
}

impl Agenda {
    pub fn new(base: usize) -> Self {
        Self { base, is_stale: true, ..Self::default() }
    }

    /// Looks for a choice that the machine has come to. It `is_busy` while an action or a walk is under way.
    pub fn find(&mut self, is_busy: bool, is_it: impl Fn(&Cue) -> bool) -> Finding {
        match self.entries.iter().position(|entry| is_it(&entry.cue)).map(|index| (index, self.entries[index].turn)) {
            _ if self.is_stale => Finding::Wait,
            Some((index, Turn::Awaited)) if index > 0 || is_busy => {
                self.is_held = true;
                Finding::Wait
            }
            Some((index @ 0, _) | (index, Turn::Anytime)) => Finding::Entry(index),
            _ => self.stray(),
        }
    }

    /// Things are not as the plan has them.
    pub fn stray(&mut self) -> Finding {
        self.is_stale = !std::mem::take(&mut self.is_fresh);
        if self.is_stale { Finding::Wait } else { Finding::Unforeseen }
    }

    pub fn take(&mut self, index: usize) -> Option<Cue> {
        (self.is_fresh, self.has_moved) = (false, true);
        let taken = self.entries.remove(index)?.cue;
        while self.entries.get(index).is_some_and(|own| matches!(own.cue, Cue::Forecast(_))) {
            self.entries.remove(index);
        }
        Some(taken)
    }

    /// It stands for all that has been finished `since` it began.
    pub fn finish(&mut self, verb: Verb, args: Args, since: Option<u32>) {
        self.finished.truncate(since.map_or(usize::MAX, |own| own as usize));
        if self.finished.len() < MOST_FINISHED {
            self.finished.push((verb, args));
        }
    }

    /// The actions and walks that are still to come.
    pub fn deeds(&self) -> impl Iterator<Item = &Deed> {
        self.entries
            .iter()
            .filter_map(|entry| if let Cue::Deed(deed) | Cue::Forecast(deed) = &entry.cue { Some(deed) } else { None })
    }

    pub fn adopt(&mut self, found: &Found, standing: &Standing) {
        let (glossary, mut placed) = (&found.playbook.glossary, Vec::with_capacity(found.nodes.len()));
        self.entries.clear();
        for node in &found.nodes {
            let parent = node.parent.map(|own| own as usize);
            let (depth, mut turn) = parent.map_or_else(|| standing.roots[node.place as usize], |own| placed[own]);
            let cue = match node.by {
                By::Method(method) => {
                    let (note, mut locals) = (&glossary.notes[method.index()], Locals::default());
                    note.exports.iter().for_each(|&(name, var)| locals.set(name, found.args(&node.args[var..=var])[0]));
                    turn = note.turn.unwrap_or(turn);
                    let (domain, method) = (&found.playbook.domain, &found.playbook.domain.methods[method]);
                    let args = || found.args(&node.args[..domain.tasks[method.task].parameters.len()]);
                    note.mark.map(|mark| match mark {
                        Mark::Method(goal, method) => Cue::Goal(Call { goal, args: args() }, method, locals),
                        Mark::Branch(step, holds) => Cue::Branch(step, holds, locals),
                        Mark::Aim(step) => Cue::Aim(step),
                        Mark::Finished(verb) => Cue::Finished(verb, args()),
                    })
                }
                _ if parent.is_some_and(|own| matches!(found.nodes[own].by, By::Achieved(_))) => {
                    found.deed(node).map(Cue::Forecast)
                }
                _ => found.deed(node).map(Cue::Deed),
            };
            placed.push((depth + u32::from(matches!(cue, Some(Cue::Goal(..)))), turn));
            self.entries.extend(cue.map(|cue| Entry { cue, depth, turn }));
        }
        for begun in &standing.begun {
            let is_it = |entry: &Entry| match (begun, &entry.cue) {
                (Cue::Aim(step), Cue::Aim(own)) => step == own,
                (_, own) => begun.named().is_some_and(|(verb, args)| own.is_for(verb, args)),
            };
            self.entries.iter().position(is_it).and_then(|index| self.take(index));
        }
        (self.is_stale, self.is_fresh) = (false, true);
    }
}
