//! Has GOAP achieve a goal from the present state, and does what it finds.

use std::sync::Arc;

use base::Id;

use super::machine::{Context, Machine, Paused};
use super::meter::Meter;
use crate::{Deed, Failure, FunctionId, GoalId, PredicateId, Problem, Status, Value, Values, goap};

/// GOAP is run in slices of one size, whatever the budget, so that it stops at the same points.
const SLICE: u64 = 64;

pub struct Errand {
    goal: GoalId,
    args: Values,
    stage: Stage,
}

enum Stage {
    /// With how many facts have been looked at.
    Describing(Problem, u32),
    Searching(goap::Search),
    /// The slots are empty between deeds.
    Doing {
        deeds: Vec<Deed>,
        done: usize,
        slots: Vec<Value>,
    },
}

impl Errand {
    pub fn new(goal: GoalId, args: Values) -> Self {
        Self { goal, args, stage: Stage::Describing(Problem::default(), 0) }
    }

    pub fn run(&mut self, machine: &mut Machine, cx: &mut Context) -> Result<Result<Vec<Deed>, Failure>, Paused> {
        loop {
            cx.meter.check()?;
            match &mut self.stage {
                Stage::Describing(problem, fact) if *fact < machine.facts.count() => {
                    describe(problem, *fact, machine, cx);
                    *fact += 1;
                }
                Stage::Describing(problem, _) => {
                    let (object_count, members) = (cx.problem.object_count, cx.problem.members.clone());
                    let problem = Arc::new(Problem { object_count, members, ..std::mem::take(problem) });
                    let options = goap::Options { most_bytes: cx.meter.spare_bytes, ..goap::Options::default() };
                    let goal = &cx.domain.goals[self.goal];
                    self.stage =
                        Stage::Searching(goap::Search::new(cx.goap.clone(), problem, goal, &self.args, options));
                    cx.meter.work += Meter::NODE + object_count as u64 / 8;
                }
                Stage::Searching(search) => {
                    let before = search.spent();
                    let status = search.run(SLICE, cx.oracle);
                    cx.meter.work += 1 + (search.spent() - before) * Meter::NODE;
                    match status {
                        Status::Unfinished => {}
                        Status::Found(plan) => {
                            self.stage = Stage::Doing { deeds: plan.deeds, done: 0, slots: Vec::new() }
                        }
                        Status::Failed(failure) => return Ok(Err(failure)),
                    }
                }
                Stage::Doing { deeds, done, slots } => {
                    let Some(deed) = deeds.get(*done) else { return Ok(Ok(std::mem::take(deeds))) };
                    let body = cx.program.action(deed.action);
                    if slots.is_empty() {
                        slots.extend(&deed.args);
                        slots.resize(body.size + 1, Value::UNBOUND);
                        (machine.at, machine.start) = (1, machine.facts.mark());
                    }
                    if body.steps[0].entry.is_some() && !machine.run(&body.ops, slots, cx)? {
                        return Ok(Err(Failure::Impossible(Vec::new())));
                    }
                    slots.clear();
                    *done += 1;
                }
            }
        }
    }
}

/// Adds a fact to the problem, if it still holds.
fn describe(problem: &mut Problem, fact: u32, machine: &mut Machine, cx: &mut Context) {
    let (relation, args, number) = machine.facts.read(fact);
    let args = Values::from_slice(args);
    cx.meter.work += 3;
    if machine.facts.find(relation, args.iter().copied()) == Some(fact) {
        match (relation as usize).checked_sub(cx.domain.predicates.len()) {
            None => problem.atoms.push((PredicateId::new(relation as usize), args)),
            Some(function) => problem.numbers.push((FunctionId::new(function), args, number)),
        }
    }
}
