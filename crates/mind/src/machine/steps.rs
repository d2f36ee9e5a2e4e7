//! What each step does when its turn comes, or when the one under it ends.

use base::Tick;
use program::{
    Args, Call, Choice, Claims, Command, Experience, Fact, Happening, Locals, Op, Order, Outcome, Reads, Reason,
    Selection, Setback, Source, StepId, Term, Value,
};

use super::guided::Guidance;
use super::{GOING_ROUND, Machine, Next, Outer, beliefs};
use crate::beliefs::Beliefs;
use crate::memory::{Episode, Note};
use crate::stack::{Progress, Stack};

/// The rounds of one loop, and the changes of plan, in one tick. More means that it is going round in no time.
pub(super) const MOST_ROUNDS: u32 = 500;
const MOST_STARTS: u32 = 8;
const DONE: Next = Next::End(Ok(()));

impl Machine<'_> {
    /// `ended` is how the frame above this one ended, if one just has.
    pub(super) fn step(
        &mut self,
        step: StepId,
        progress: &mut Progress,
        locals: &mut Locals,
        ended: Option<Outcome>,
        outer: impl FnOnce() -> Outer,
    ) -> Next {
        let op = &self.context.program.steps[step].op;
        match (op, &mut *progress, ended) {
            (_, Progress::Over(outcome), _) => Next::End(std::mem::replace(outcome, Ok(()))),
            (Op::Try { handler, .. }, Progress::Begun, Some(Err(reason))) if !self.tally.is_unwinding => {
                (*progress, self.tally.setback) = (Progress::Next(1), reason.setback().unwrap_or_default());
                if let Some(agenda) = self.agenda.as_mut().filter(|own| !own.is_fresh) {
                    (agenda.is_stale, agenda.fault) = (true, None);
                }
                handler.map_or(DONE, Next::Enter)
            }
            (&Op::Pursue { output, .. }, _, Some(Ok(()))) => match (output, std::mem::take(&mut self.tally.output)) {
                (Some(_), Value::Nothing) => Next::End(Err(Reason::text("the goal has given nothing back"))),
                (output, value) => {
                    output.into_iter().for_each(|var| locals.set(var, value));
                    DONE
                }
            },
            (&Op::Pick { ref condition, then, otherwise }, _, ended @ (None | Some(Err(_)))) => {
                self.pick(step, (condition, then, otherwise), progress, locals, ended.and_then(Result::err))
            }
            (Op::Retry { body, condition, .. }, Progress::Next(left @ 1..), Some(Err(_)))
                if !self.tally.is_unwinding && beliefs!(self).eval().holds(condition, locals) =>
            {
                *left -= 1;
                self.spend().map_or_else(|reason| Next::End(Err(reason)), |()| Next::Enter(*body))
            }
            (_, _, Some(Err(reason))) => Next::End(Err(reason)),
            (
                Op::Choose { .. }
                | Op::Pick { .. }
                | Op::Retry { .. }
                | Op::Try { .. }
                | Op::Meanwhile(_)
                | Op::Maintain { .. }
                | Op::Show { .. }
                | Op::Timed { is_deadline: true, .. },
                _,
                Some(_),
            ) => DONE,
            (Op::Together(steps), ..) => self.together(steps, false, progress, locals, outer()),
            (Op::AnyOrder(steps), ..) => self.together(steps, self.agenda.is_none(), progress, locals, outer()),
            (Op::Achieve(quest), ..) => self.achieve(step, quest, progress, locals, outer()),
            _ => self.advance(step, op, progress, locals).unwrap_or_else(|reason| Next::End(Err(reason))),
        }
    }

    fn advance(&mut self, step: StepId, op: &Op, progress: &mut Progress, locals: &mut Locals) -> Result<Next, Reason> {
        let is_new = matches!(progress, Progress::NotBegun);
        if is_new {
            *progress = Progress::Begun;
        }
        let (words, now) = (&self.context.program.ontology.words, self.context.now);
        Ok(match op {
            Op::Together(_) | Op::AnyOrder(_) | Op::Achieve(_) | Op::Pick { .. } => Next::Wait,
            &Op::Retry { body, most, .. } => {
                *progress = Progress::Next(most);
                Next::Enter(body)
            }
            Op::Unmet(opening, wording) => return Err(Reason::unmet(opening, wording, locals, Some(self.me))),
            Op::Sequence(steps) => {
                let index = if let Progress::Next(index) = *progress { index } else { 0 };
                *progress = Progress::Next(index + 1);
                steps.get(index as usize).map_or(DONE, |&step| Next::Enter(step))
            }
            Op::Choose { condition, then, otherwise } => {
                let mut claims = Claims::new();
                let (holds, claims) = match self.branch_guidance(step, Some(condition), locals) {
                    Guidance::Do(settled) => settled,
                    Guidance::Wait => return Ok(Next::Wait),
                    Guidance::None => (beliefs!(self).eval().witness(condition, locals, &mut claims), claims),
                };
                let (chosen, premises) =
                    (if holds { Some(*then) } else { *otherwise }, self.chose(Choice::Branch(step, holds), claims));
                if self.context.is_detailed {
                    let episode = Episode::new(Experience::Branched(step, holds), locals.things(), now);
                    self.remember(episode.because(Reason::default(), premises.clone()));
                }
                *progress = Progress::Chosen(holds, premises);
                chosen.map_or(DONE, Next::Enter)
            }
            Op::WaitUntil(condition) => {
                if beliefs!(self).eval().holds(&condition.query, locals) {
                    DONE
                } else {
                    Next::Wait
                }
            }
            Op::Until { body, .. } | Op::Maintain { body, .. } => match self.is_up(op, progress, locals) {
                Some(outcome) => Next::End(outcome),
                None => {
                    let rounds = if let Progress::Rounds(tick, rounds) = *progress
                        && tick == now
                    {
                        rounds + 1
                    } else {
                        1
                    };
                    *progress = Progress::Rounds(now, rounds);
                    if rounds > MOST_ROUNDS { Err(Reason::text(GOING_ROUND)) } else { self.spend() }
                        .map(|()| Next::Enter(*body))?
                }
            },
            Op::Times { count, body } => {
                let left = if let Progress::Next(left) = *progress {
                    left
                } else {
                    (self.number(step, count, locals)? + 0.5) as u32
                };
                *progress = Progress::Next(left.saturating_sub(1));
                if left == 0 { DONE } else { self.spend().map(|()| Next::Enter(*body))? }
            }
            Op::ForEach { things, order, body } => {
                if self.next_of(step, things, order, progress, locals)? {
                    Next::Enter(*body)
                } else {
                    DONE
                }
            }
            Op::Try { body, handler } => match self.branch_guidance(step, None, locals) {
                Guidance::Do((false, _)) => {
                    (*progress, self.tally.setback) = (Progress::Next(1), Setback::Other);
                    handler.map_or(DONE, Next::Enter)
                }
                Guidance::Wait => Next::Wait,
                _ => Next::Enter(*body),
            },
            Op::Meanwhile(body) => Next::Enter(*body),
            Op::Show { activity, args, body } => {
                *progress = Progress::Showing(Fact { relation: *activity, args: self.values(step, args, locals)? });
                Next::Enter(*body)
            }
            Op::Wait(duration_s) | Op::Timed { duration_s, .. } => {
                let until = match *progress {
                    Progress::Sleeping(until) => until,
                    _ => now.after(self.number(step, duration_s, locals)?),
                };
                *progress = Progress::Sleeping(until);
                match op {
                    Op::Timed { body, .. } if is_new => {
                        self.wake = self.wake.min(until.max(Tick(now.0 + 1)));
                        Next::Enter(*body)
                    }
                    _ if self.has_come(until) => DONE,
                    _ => Next::Wait,
                }
            }
            Op::Pursue { goal, args, .. } => Next::Pursue(Call { goal: *goal, args: self.values(step, args, locals)? }),
            Op::Start(..) if self.tally.starts == MOST_STARTS => return Err(Reason::text(GOING_ROUND)),
            Op::Start(goal, terms) => {
                self.tally.started = Some((Call { goal: *goal, args: self.values(step, terms, locals)? }, step));
                self.tally.starts += 1;
                DONE
            }
            Op::Let(var, Term::Setback) => {
                locals.set(*var, self.tally.setback.value(words));
                DONE
            }
            Op::Let(var, term) => {
                let value = self.values(step, std::slice::from_ref(term), locals)?[0];
                // A loop above may be watching it.
                self.errands.has_news |= !locals.get(*var).is_nothing();
                locals.set(*var, value);
                DONE
            }
            Op::GiveBack(term) => Next::GiveBack(self.values(step, std::slice::from_ref(term), locals)?[0]),
            Op::Note { relation, args, holds } => {
                let fact = Fact { relation: *relation, args: self.values(step, args, locals)? };
                let note = Note { fact, holds: *holds, source: Source::Own, last: now };
                self.errands.has_news |= self.memory.note(self.context, note) != Reads::NOTHING;
                DONE
            }
            Op::Feel(appraisal) => {
                self.commands.push(Command::Feel(*appraisal));
                DONE
            }
            Op::Prompt(prompting) => {
                let beliefs = beliefs!(self);
                self.commands.push(Command::Prompt(Box::new(
                    beliefs.eval().drawing_from(self.random).prompt(prompting, locals),
                )));
                DONE
            }
            Op::Fail(reason) => Next::End(Err(Reason::text(words.text(*reason)))),
            Op::GiveUp(reason) => Next::GiveUp(reason.map(|reason| Reason::text(words.text(reason)))),
            Op::Act { action, args, duration_s } => {
                if is_new {
                    *progress = Progress::Errand { args: self.values(step, args, locals)?, serial: None };
                    self.end_turn_of(step);
                }
                self.act(step, *action, duration_s.as_ref(), progress, locals)
            }
            Op::Walk(walk) => self.walk(step, walk, progress, locals)?,
        })
    }

    /// Binds the next thing that still qualifies, and returns whether there was one.
    fn next_of(
        &mut self,
        step: StepId,
        things: &Selection,
        order: &Order,
        progress: &mut Progress,
        locals: &mut Locals,
    ) -> Result<bool, Reason> {
        let (beliefs, mut visited) = (beliefs!(self), Vec::new());
        if let Progress::Visited(so_far, _) = progress {
            visited = std::mem::take(so_far);
        }
        let mut remaining = match progress {
            Progress::Remaining(remaining, _) => std::mem::take(remaining),
            _ => beliefs.eval().select(things, locals).into_iter().rev().filter(|own| !visited.contains(own)).collect(),
        };
        if !matches!(order, Order::Any) {
            beliefs.eval().sort(&mut remaining, order, things.var, locals);
            remaining.reverse();
        }
        let accuracy = beliefs!(self).own(self.context.program.ontology.core.accuracy).unwrap_or(1.0);
        while let Some(thing) = remaining.pop() {
            locals.set(things.var, Value::Thing(thing));
            let (args, mut claims) = (Args::from_slice(&[Value::Thing(thing)]), Claims::new());
            claims.push((program::Claim::Inward(program::Attitude::Knows, args.clone()), true));
            if !beliefs!(self).eval().witness(&things.filter, locals, &mut claims) {
                continue;
            }
            visited.extend(self.agenda.as_ref().map(|_| thing));
            if accuracy < 1.0 && self.random.unit() >= accuracy {
                self.remember(Episode::new(Experience::Overlooked, args, self.context.now));
                self.report(Happening::Overlooked(thing));
                continue;
            }
            let premises = self.chose(Choice::Step(step), claims);
            *progress = if self.agenda.is_some() {
                Progress::Visited(visited, premises)
            } else {
                Progress::Remaining(remaining, premises)
            };
            return self.spend().map(|()| true);
        }
        Ok(false)
    }

    /// If it `is_one_by_one`, a branch begins only when the last is over.
    fn together(
        &mut self,
        steps: &[StepId],
        is_one_by_one: bool,
        progress: &mut Progress,
        locals: &Locals,
        outer: Outer,
    ) -> Next {
        if !matches!(progress, Progress::Branches(_)) {
            let mut branches = vec![Stack::default(); steps.len()];
            branches.iter_mut().zip(steps).for_each(|(branch, &step)| branch.begin(step, locals.clone()));
            *progress = Progress::Branches(branches);
        }
        let Progress::Branches(branches) = progress else { return Next::Wait };
        let (program, mut failure) = (self.context.program, None);
        for branch in branches.iter_mut().filter(|branch| !branch.is_empty()) {
            // No plan counts on a `meanwhile`.
            let agenda = self.agenda.take_if(|_| !branch.is_awaited(program));
            let outcome = self.run_within(branch, outer);
            self.agenda = agenda.or(self.agenda.take());
            match outcome {
                _ if self.tally.is_returning => return Next::GiveBack(self.tally.output),
                Some(Ok(())) => {}
                None if !is_one_by_one => {}
                _ => {
                    failure = outcome.and_then(Result::err);
                    break;
                }
            }
        }
        if failure.is_none() && branches.iter().any(|branch| branch.is_awaited(program)) {
            return Next::Wait;
        }
        branches.iter_mut().for_each(|branch| self.errands.unwind(branch, 0, self.commands));
        Next::End(failure.map_or(Ok(()), Err))
    }

    pub(super) fn number(&mut self, step: StepId, term: &Term, locals: &mut Locals) -> Result<f32, Reason> {
        Ok(self.values(step, std::slice::from_ref(term), locals)?[0].number().unwrap_or_default())
    }

    /// A step cannot go on with a value that the actor does not have.
    pub(super) fn values(&mut self, step: StepId, terms: &[Term], locals: &mut Locals) -> Result<Args, Reason> {
        let beliefs = beliefs!(self);
        let values = beliefs.eval().drawing_from(self.random).values(terms, locals);
        let Some(missing) = values.iter().position(|value| value.is_nothing()) else { return Ok(values) };
        let text = &self.context.program.steps[step].origin.text;
        Err(self
            .none_known(&terms[missing])
            .unwrap_or_else(|| Reason::text(format!("too little is known to {text}")).being(Setback::Unknown)))
    }

    pub(super) fn none_known(&self, term: &Term) -> Option<Reason> {
        let (Term::Nearest(of) | Term::Random(of)) = term else { return None };
        let such = if of.filter == program::Query::TRUE { "" } else { "such " };
        Some(
            Reason::text(format!("no {such}{} is known", self.context.program.ontology.kinds[of.kind].name))
                .being(Setback::Unknown),
        )
    }
}
