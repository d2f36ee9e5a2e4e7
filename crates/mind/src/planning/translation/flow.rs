//! Where control goes in a method, and which variables it carries there.

use program::{Condition, GoalId, MethodId, Node, Op, Program, Query, Reads, StepId, Term};

use super::Translator;
use super::schema::{Operand, Schema};
use crate::planning::playbook::{Point, Slot, Turn};

impl Translator<'_> {
    /// Notes the steps of a method, and returns them.
    pub(super) fn survey(&mut self, id: MethodId) -> Vec<StepId> {
        let (program, method) = (self.program, &self.program.methods[id]);
        let mut vars: Vec<_> =
            (0..program.goals[method.goal].phrase.slots.len()).chain(method.condition.exports()).collect();
        let (mut steps, mut pending, mut counts) = (Vec::new(), vec![(method.body, None)], Vec::new());
        while let Some((step, parent)) = pending.pop() {
            self.homes.insert(step, (id, parent));
            steps.push(step);
            let op = &program.steps[step].op;
            match op {
                Op::Choose { condition, .. } => vars.extend(condition.exports()),
                Op::ForEach { things, .. } => vars.push(things.var),
                &Op::Let(var, _) | &Op::Pursue { output: Some(var), .. } => vars.push(var),
                Op::Achieve(quest) => vars.extend(
                    quest
                        .aims
                        .iter()
                        .flat_map(|aim| aim.query.exports().into_iter().chain(aim.baselines.iter().map(|own| own.0))),
                ),
                Op::Times { .. } => counts.push(Slot::RoundsLeft(step)),
                // Nothing waits for it, so a plan cannot count on it.
                Op::Meanwhile(_) => continue,
                _ => {}
            }
            pending.extend(op.children().map(|child| (child, Some(step))));
        }
        vars.sort_unstable();
        vars.dedup();
        self.glossary.slots.insert(id, vars.into_iter().map(Slot::Var).chain(counts).collect());
        steps
    }

    pub(super) fn slots(&self, step: StepId) -> &[Slot] {
        &self.glossary.slots[&self.homes[&step].0]
    }

    /// Makes them the first parameters.
    pub(super) fn declare_slots(&self, step: StepId, schema: &mut Schema) {
        for &slot in self.slots(step) {
            let own = planner::Term::Var(schema.variable(None));
            match slot {
                Slot::Var(var) => schema.name(var, Operand::Term(own, None)),
                Slot::RoundsLeft(step) => schema.rounds_left.push((step, own)),
            }
        }
    }

    /// What they hold by now.
    pub(super) fn carried(&self, step: StepId, schema: &mut Schema) -> Vec<planner::Term> {
        let value = |&slot: &Slot| {
            let operand = match slot {
                Slot::Var(var) => schema.named(var),
                Slot::RoundsLeft(step) => {
                    let left = schema.rounds_left.iter().rfind(|own| own.0 == step);
                    left.map_or(Operand::NOTHING, |own| Operand::Term(own.1, None))
                }
            };
            schema.term(operand)
        };
        self.slots(step).iter().map(value).collect()
    }

    /// `None` at the end of a method or a branch.
    pub(super) fn after(&self, step: StepId) -> Option<Point> {
        let parent = self.homes[&step].1?;
        match &self.program.steps[parent].op {
            Op::Sequence(steps) if let Some(&next) = steps.iter().skip_while(|&&own| own != step).nth(1) => {
                Some(Point::Before(next))
            }
            Op::Together(_) | Op::AnyOrder(_) => None,
            Op::Until { condition, body } if can_end(self.program, condition, *body) => Some(Point::Before(parent)),
            Op::ForEach { .. } => Some(Point::Before(parent)),
            Op::Times { .. } => Some(Point::Amid(parent)),
            _ => self.after(parent),
        }
    }

    /// If the step is the whole of a branch.
    pub(super) fn turn(&self, step: StepId) -> Option<Turn> {
        match self.program.steps[self.homes[&step].1?].op {
            Op::Together(_) => Some(Turn::Anytime),
            Op::AnyOrder(_) => Some(Turn::Awaited),
            _ => None,
        }
    }
}

/// Whether a loop's own steps could bring it to an end. If not, one round is planned at a time.
fn can_end(program: &Program, condition: &Condition, body: StepId) -> bool {
    let (mut vars, mut is_from_outside) = (Vec::new(), false);
    condition.query.visit(&mut |node| match node {
        Node::Term(Term::Var(var)) => vars.push(*var),
        Node::Term(Term::Clock) | Node::Query(Query::Senses { .. }) => is_from_outside = true,
        _ => {}
    });
    let (mut pending, mut goals) = (vec![(body, true)], Vec::<GoalId>::new());
    while let Some((step, is_own)) = pending.pop().filter(|_| !is_from_outside) {
        let op = &program.steps[step].op;
        let changes = match op {
            &Op::Let(var, _) | &Op::Pursue { output: Some(var), .. } if is_own && vars.contains(&var) => return true,
            &Op::Act { action, .. } => program.changed_by(&program.actions[action].effects),
            &Op::Note { relation, .. } => Reads::relation(relation),
            Op::Walk(_) => Reads::POSITIONS,
            Op::Achieve(quest) => quest
                .aims
                .iter()
                .fold(Reads::NOTHING, |all, aim| all | Condition::new(aim.query.clone(), &program.concepts).reads),
            &Op::Pursue { goal, .. } if !goals.contains(&goal) => {
                goals.push(goal);
                pending.extend(program.goals[goal].methods.iter().map(|&method| (program.methods[method].body, false)));
                Reads::NOTHING
            }
            _ => Reads::NOTHING,
        };
        if changes.overlaps(condition.reads) {
            return true;
        }
        pending.extend(op.children().map(|child| (child, is_own)));
    }
    false
}
