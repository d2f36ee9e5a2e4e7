//! What only orders do: pick another thing when one lets them down, and go on for ever by calling themselves.

use base::Thing;
use program::{Choice, Claims, GoalId, Happening, Locals, Op, Outcome, Query, Reason, StepId, Value};

use super::steps::MOST_ROUNDS;
use super::{GOING_ROUND, Machine, Next, beliefs};
use crate::beliefs::Beliefs;
use crate::stack::{Frame, Progress, Stack};

impl Machine<'_> {
    /// `failure` is how its last pick has ended, if it has had one.
    pub(super) fn pick(
        &mut self,
        step: StepId,
        (condition, then, otherwise): (&Query, StepId, Option<StepId>),
        progress: &mut Progress,
        locals: &mut Locals,
        failure: Option<Reason>,
    ) -> Next {
        let (vars, mut spoilt): (_, Vec<Thing>) = (condition.exports(), Vec::new());
        if let Some(reason) = &failure {
            let named = vars.iter().filter_map(|&var| locals.get(var).thing());
            spoilt.extend(named.filter(|&thing| reason.names(Value::Thing(thing))));
            match progress {
                Progress::Picked(before, _) if !spoilt.is_empty() && !self.tally.is_unwinding => spoilt.append(before),
                _ => return Next::End(Err(reason.clone())),
            }
        }
        let (beliefs, mut claims) = (beliefs!(self), Claims::new());
        let is_fresh =
            |locals: &Locals| vars.iter().filter_map(|&var| locals.get(var).thing()).all(|own| !spoilt.contains(&own));
        let holds = beliefs.eval().solve(condition, locals, &mut |locals| is_fresh(locals));
        if let Some(reason) = failure.filter(|_| !holds) {
            return Next::End(Err(reason));
        }
        let asked = if holds { &condition.narrowed(locals) } else { condition };
        beliefs.eval().witness(asked, &mut locals.clone(), &mut claims);
        let premises = self.chose(Choice::Branch(step, holds), claims);
        *progress = if holds { Progress::Picked(spoilt, premises) } else { Progress::Chosen(false, premises) };
        if holds { Some(then) } else { otherwise }.map_or(Next::End(Ok(())), Next::Enter)
    }

    /// Ends `goal` if all that is left of it is to call itself, so that the call takes its place.
    pub(super) fn relay(&mut self, stack: &mut Stack, goal: GoalId) -> Outcome {
        let is_spent = |frame: &Frame| match frame {
            Frame::Goal(own) => own.call.goal != goal,
            Frame::Step(step, progress) => match (&self.context.program.steps[*step].op, progress) {
                (Op::Sequence(steps), &Progress::Next(next)) => next as usize == steps.len(),
                (op, _) => matches!(op, Op::Choose { .. } | Op::Pick { .. } | Op::Pursue { .. }),
            },
        };
        let last = stack.frames.iter().rposition(|frame| !is_spent(frame));
        let Some(index) = last.filter(|&index| matches!(stack.frames[index], Frame::Goal(_))) else { return Ok(()) };
        self.tally.relays += 1;
        if self.tally.relays > MOST_ROUNDS {
            return Err(Reason::text(GOING_ROUND));
        }
        while stack.frames.len() > index {
            if let Some(Frame::Goal(pursuit)) = stack.pop() {
                self.report(Happening::GoalDone(pursuit.call));
            }
        }
        Ok(())
    }
}
