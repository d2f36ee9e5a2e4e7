//! The states that have been reached, as a tree of differences, and the way from one to another.

use std::ops::Range;

use super::agenda::{Agenda, Merit};
use crate::Value;
use crate::htn::bytes;
use crate::htn::facts::Relation;
use crate::htn::machine::{Context, Machine, Paused};

#[derive(Clone)]
struct State {
    parent: u32,
    depth: u32,
    /// The length of the trail in it.
    mark: u32,
    /// Where its differences from its parent end.
    end: u32,
    hash: u64,
    merit: Merit,
}

/// A fact has the same number each time that the same path is taken.
enum Difference {
    Removal(u32),
    Addition { relation: Relation, args: Range<u32>, number: f64, landmark: Option<u32> },
}

#[derive(Default)]
pub struct States {
    all: Vec<State>,
    differences: Vec<Difference>,
    args: Vec<Value>,
    /// From the first state to the one that the machine is in.
    path: Vec<u32>,
    /// The rest of the way, last first, and whether the machine has gone back to where that begins.
    ahead: Vec<u32>,
    has_turned: bool,
    /// For each landmark, the state on the path in which it was first passed, or else some state off the path.
    passed: Vec<Option<u32>>,
}

impl States {
    pub fn start(&mut self, machine: &Machine, cx: &Context) {
        let (landmarks, met) = cx.milestones.map_or((0, 0), |own| (own.landmark_count(), own.met_at_first));
        let (mark, hash) = (machine.facts.mark(), machine.facts.hash);
        self.all.push(State {
            parent: 0,
            depth: 0,
            mark,
            end: 0,
            hash,
            merit: Merit { milestones: met, staleness: 0 },
        });
        self.path.push(0);
        self.passed.resize(landmarks, None);
    }

    pub fn merit(&self, state: u32) -> Merit {
        self.all[state as usize].merit
    }

    fn is_on_path(&self, state: u32) -> bool {
        self.path.get(self.all[state as usize].depth as usize) == Some(&state)
    }

    /// On the way into a state. Returns whether it is the first time on the path.
    fn pass(&mut self, landmark: Option<u32>, state: u32) -> bool {
        let Some(landmark) = landmark.map(|own| own as usize) else { return false };
        let is_first = self.passed[landmark].is_none_or(|old| old == state || !self.is_on_path(old));
        if is_first {
            self.passed[landmark] = Some(state);
        }
        is_first
    }

    fn last(&self) -> u32 {
        self.path.last().copied().unwrap_or(0)
    }

    pub fn travel(&mut self, to: u32, machine: &mut Machine, cx: &mut Context) -> Result<(), Paused> {
        while !self.has_turned {
            let state = self.ahead.last().map_or(to, |&own| self.all[own as usize].parent);
            if self.is_on_path(state) {
                let State { depth, mark, .. } = self.all[state as usize];
                machine.rewind(mark, cx.meter)?;
                self.path.truncate(depth as usize + 1);
                self.has_turned = true;
            } else {
                cx.meter.check()?;
                cx.meter.work += 2;
                self.ahead.push(state);
            }
        }
        while let Some(&id) = self.ahead.last() {
            let State { mark, end, .. } = self.all[id as usize];
            while machine.facts.mark() < mark {
                cx.meter.check()?;
                match &self.differences[(end - (mark - machine.facts.mark())) as usize] {
                    Difference::Removal(fact) => machine.facts.remove(*fact),
                    &Difference::Addition { relation, ref args, number, landmark } => {
                        machine.facts.add(relation, &self.args[args.start as usize..args.end as usize], number);
                        self.pass(landmark, id);
                    }
                }
                cx.meter.work += 1 + std::mem::take(&mut machine.facts.effort);
            }
            self.path.extend(self.ahead.pop());
        }
        self.has_turned = false;
        Ok(())
    }

    /// The state that the machine has come to, since it last travelled.
    pub fn arrive(&mut self, machine: &Machine, agenda: &mut Agenda, stage: u32, cx: &mut Context) -> u32 {
        let (facts, parent, id) = (&machine.facts, self.last(), self.all.len() as u32);
        let State { depth, mark, hash, merit: Merit { mut milestones, .. }, .. } = self.all[parent as usize];
        if facts.hash == hash {
            return parent;
        }
        for (fact, is_added) in facts.changes(mark) {
            let ((relation, args, number), start) = (facts.read(fact), self.args.len() as u32);
            self.args.extend_from_slice(if is_added { args } else { &[] });
            let own = cx.milestones.and_then(|all| all.of(facts.hash_of(fact))).unwrap_or_default();
            let addition =
                Difference::Addition { relation, args: start..self.args.len() as u32, number, landmark: own.landmark };
            self.differences.push(if is_added { addition } else { Difference::Removal(fact) });
            milestones = milestones.saturating_add_signed(own.gain(is_added));
            milestones += u32::from(is_added && self.pass(own.landmark, id));
        }
        let added = facts.changes(mark).filter(|own| own.1);
        let staleness = added.map(|own| agenda.meet(facts.hash_of(own.0), stage, milestones)).min().unwrap_or(u32::MAX);
        cx.meter.work += 8 * u64::from(facts.mark() - mark);
        let (end, merit) = (self.differences.len() as u32, Merit { milestones, staleness });
        self.all.push(State { parent, depth: depth + 1, mark: facts.mark(), end, hash: facts.hash, merit });
        self.path.push(id);
        id
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.all) + bytes(&self.differences) + bytes(&self.args) + bytes(&self.path) + bytes(&self.ahead)
    }
}
