//! Under a planned goal, the machine takes its choices from an agenda, and has that made again when it no longer fits.

use program::{
    Args, Call, Choice, Claims, Happening, Locals, MethodId, Op, Outcome, Planned, Purpose, Query, Reason, StepId, Verb,
};

use super::{Machine, Next, beliefs};
use crate::beliefs::Beliefs;
use crate::errands::Rank;
use crate::planning::{Agenda, Attempt, Ban, Cue, Finding, Replanning, Request, Watch, fallbacks, remainder};
use crate::stack::{Frame, Progress, Pursuit, Stack};

/// What the agenda has for a choice.
pub(super) enum Guidance<T> {
    Do(T),
    Wait,
    /// There is no agenda, or it has nothing to say.
    None,
}

impl Machine<'_> {
    /// Takes the entry for a choice, if `read` finds that it can still be followed.
    fn guidance<T>(
        &mut self,
        is_it: impl Fn(&Cue) -> bool,
        read: impl FnOnce(&Beliefs, &Cue) -> Option<T>,
    ) -> Guidance<T> {
        let Some(agenda) = &mut self.agenda else { return Guidance::None };
        let finding = match agenda.find(self.errands.is_busy(self.rank), is_it) {
            Finding::Entry(index) if let Some(read) = read(&beliefs!(self), &agenda.entries[index].cue) => {
                if let (Some(Cue::Deed(deed)), Some(watch)) = (agenda.take(index), &mut agenda.watch) {
                    watch.expect(&beliefs!(self), &deed);
                }
                return Guidance::Do(read);
            }
            Finding::Entry(_) => agenda.stray(),
            other => other,
        };
        if matches!(finding, Finding::Wait) { Guidance::Wait } else { Guidance::None }
    }

    /// Whether the action or walk has been done already, under an earlier plan.
    pub(super) fn deed_guidance(&mut self, verb: Verb, args: &Args) -> Guidance<bool> {
        self.guidance(
            |cue| cue.is_for(verb, args),
            |beliefs, cue| match (cue, verb) {
                (Cue::Deed(_), Verb::Action(action)) => beliefs.context.program.actions[action]
                    .check(&beliefs.eval(), &mut Locals::of(args))
                    .ok()
                    .map(|()| false),
                _ => Some(matches!(cue, Cue::Finished(..))),
            },
        )
    }

    pub(super) fn aim_guidance(&mut self, step: StepId) -> Guidance<()> {
        self.guidance(|cue| matches!(cue, Cue::Aim(own) if *own == step), |_, _| Some(()))
    }

    /// Which way to go at an `if`, with why; or, with no condition, whether to try the body of a `try`.
    pub(super) fn branch_guidance(
        &mut self,
        step: StepId,
        condition: Option<&Query>,
        locals: &mut Locals,
    ) -> Guidance<(bool, Claims)> {
        self.guidance(
            |cue| matches!(cue, Cue::Branch(own, ..) if *own == step),
            |beliefs, cue| {
                let Cue::Branch(_, holds, names) = cue else { return None };
                match condition {
                    Some(condition) => {
                        bear_out(beliefs, condition, (*holds, names), locals).map(|claims| (*holds, claims))
                    }
                    None => Some((*holds, Claims::new())),
                }
            },
        )
    }

    /// The frame of a goal, whenever it is on top. `None` if it is to be pursued as any other is.
    pub(super) fn pursue_by_plan(
        &mut self,
        pursuit: &mut Pursuit,
        locals: &mut Locals,
        ended: Option<&Outcome>,
    ) -> Option<Next> {
        let (agenda, call) = (self.agenda.as_mut()?, &pursuit.call);
        let verb = Verb::Goal(call.goal);
        match ended {
            _ if agenda.is_hopeless || self.tally.is_unwinding => return None,
            Some(Ok(())) => {
                agenda.finish(verb, call.args.clone(), pursuit.since);
                return None;
            }
            Some(Err(reason)) => {
                let method = pursuit.tried.last().map(|&method| Ban::Method(method, call.args.clone()));
                agenda.bans.extend(agenda.fault.take().or(method));
                (agenda.is_stale, agenda.trouble) = (true, Some(reason.clone()));
                pursuit.failure = Some(Box::new(reason.clone()));
                return Some(Next::Wait);
            }
            None => {}
        }
        let program = self.context.program;
        let guidance = self.guidance(
            |cue| cue.is_for(verb, &call.args),
            |beliefs, cue| {
                let Cue::Goal(_, method, names) = cue else { return Some(None) };
                *locals = Locals::of(&call.args);
                bear_out(beliefs, &program.methods[*method].condition, (true, names), locals)
                    .map(|claims| Some((*method, claims)))
            },
        );
        match guidance {
            Guidance::Do(None) => {
                self.agenda.as_mut()?.finish(verb, call.args.clone(), None);
                Some(Next::End(Ok(())))
            }
            Guidance::Do(Some((method, claims))) => Some(self.follow(pursuit, method, claims)),
            Guidance::Wait => Some(Next::Wait),
            Guidance::None => None,
        }
    }

    fn follow(&mut self, pursuit: &mut Pursuit, method: MethodId, claims: Claims) -> Next {
        self.take_up(pursuit);
        pursuit.tried.retain(|own| *own != method);
        pursuit.tried.push(method);
        pursuit.premises = self.chose(Choice::Method(method), claims);
        Next::Enter(self.context.program.methods[method].body)
    }

    /// Before the frames of a stack that has an agenda are run.
    pub(super) fn review(&mut self) {
        let Some(agenda) = self.agenda.as_mut().filter(|own| own.replanning.is_none()) else { return };
        if agenda.watch.as_mut().is_some_and(|watch| watch.has_changed(&beliefs!(self))) {
            agenda.is_stale = true;
            agenda.bans.clear();
        }
    }

    /// The frames are all waiting. Returns whether they should be run again, having planned if need be.
    pub(super) fn think_ahead(&mut self, stack: &mut Stack) -> bool {
        let Some(mut agenda) = self.agenda.take() else { return false };
        let (is_held, has_moved) = (std::mem::take(&mut agenda.is_held), std::mem::take(&mut agenda.has_moved));
        let is_sleeping = || stack.any(&mut |frame| matches!(frame, Frame::Step(_, Progress::Sleeping(_))));
        // Those that wait their turn are waiting for a step that no branch will come to.
        agenda.is_stale |=
            is_held && !has_moved && !agenda.is_fresh && !self.errands.is_busy(self.rank) && !is_sleeping();
        let can_go_on = if agenda.is_stale { self.replan(stack, &mut agenda) } else { is_held && has_moved };
        self.agenda = Some(agenda);
        can_go_on
    }

    /// Plans what is left as it stands. Failing that it begins the innermost goal afresh, and then the next.
    fn replan(&mut self, stack: &mut Stack, agenda: &mut Agenda) -> bool {
        let fallbacks = fallbacks(self.context.program, stack, agenda.base);
        let is_waiting =
            |path: &Vec<usize>| matches!(stack.frame_at(path), Some(Frame::Goal(_))) && stack.is_on_top(path);
        let mut fallback = fallbacks.iter().rposition(is_waiting);
        agenda.replanning.take_if(|own| own.attempt.is_outdated(&beliefs!(self)));
        loop {
            let begun = agenda.replanning.take().or_else(|| {
                let (request, standing) =
                    remainder(&beliefs!(self), stack, agenda, fallback.map(|own| &fallbacks[own][..]))?;
                Some(Replanning { attempt: Attempt::new(&beliefs!(self), &request), fallback, standing })
            });
            let Some(mut own) = begun.filter(|_| self.spend().is_ok()) else {
                agenda.trouble = Some(Reason::text(super::GOING_ROUND));
                return self.despair(stack, agenda, None);
            };
            let Some((found, watch)) = own.attempt.run(self) else {
                agenda.replanning = Some(own);
                return false;
            };
            match (found, own.fallback.unwrap_or(fallbacks.len()).checked_sub(1)) {
                (Ok(found), _) => {
                    let (before, is_change) = (named(agenda), agenda.watch.replace(watch).is_some());
                    let trouble = agenda.trouble.take();
                    own.fallback
                        .and_then(|own| fallbacks.get(own))
                        .into_iter()
                        .for_each(|path| self.fall_back(stack, path, trouble.clone()));
                    agenda.adopt(&found, &own.standing);
                    let deeds = named(agenda);
                    if let Some(Frame::Goal(root)) =
                        stack.frames.get(agenda.base).filter(|_| !is_change || deeds != before)
                    {
                        self.report_plan(Purpose::Goal(root.call.clone()), deeds, is_change);
                    }
                    return true;
                }
                (Err(reason), next) => {
                    // Where there has never been a plan, the whole goal's lack is the one to tell of.
                    agenda.trouble.get_or_insert(reason);
                    if next.is_none() {
                        return self.despair(stack, agenda, Some(watch));
                    }
                    fallback = next;
                }
            }
        }
    }

    pub(super) fn report_plan(&mut self, purpose: Purpose, deeds: Vec<(Verb, Args)>, is_change: bool) {
        if self.context.is_detailed {
            self.report(Happening::Planned(Box::new(Planned { purpose, deeds, is_change })));
        }
    }

    /// Breaks off all that is above a goal or a `try`.
    fn fall_back(&mut self, mut stack: &mut Stack, path: &[usize], trouble: Option<Reason>) {
        let Some((&index, way)) = path.split_last() else { return };
        for pair in way.chunks(2) {
            let Some(Frame::Step(_, Progress::Branches(branches))) = stack.frames.get_mut(pair[0]) else { return };
            stack = &mut branches[pair[1]];
        }
        self.errands.unwind(stack, index + 1, self.commands);
        match stack.frames.last_mut() {
            Some(Frame::Goal(pursuit)) if !pursuit.tried.is_empty() => pursuit.failure = trouble.map(Box::new),
            Some(Frame::Step(step, _)) if let Op::Try { body, .. } = self.context.program.steps[*step].op => {
                stack.push(Frame::Step(body, Progress::Over(Err(trouble.unwrap_or_default()))));
            }
            _ => {}
        }
    }

    /// Leaves the planned goal on top, to fail.
    fn despair(&mut self, stack: &mut Stack, agenda: &mut Agenda, watch: Option<Watch>) -> bool {
        self.errands.unwind(stack, agenda.base + 1, self.commands);
        if let Some(Frame::Goal(root)) = stack.frames.last_mut() {
            root.failure = agenda.trouble.take().map(Box::new);
            let request = Request::for_goal(&beliefs!(self), &root.call);
            watch.into_iter().for_each(|watch| self.shelve(request.clone(), watch));
        }
        (agenda.is_hopeless, agenda.is_stale) = (true, false);
        true
    }

    /// Notes a search that has found nothing, in case the plan fails by it.
    pub(super) fn shelve(&mut self, request: Request, watch: Watch) {
        if self.rank == Rank::Plan && self.errands.shelf.as_ref().is_none_or(|shelf| shelf.goal.is_none()) {
            self.errands.shelf.get_or_insert_default().add(request, watch);
        }
    }

    /// A planned goal has an agenda of its own, unless it is under one already.
    pub(super) fn push_goal(&mut self, stack: &mut Stack, call: Call) {
        stack.push_goal(call);
        self.adopt_goal(stack);
    }

    /// For the goal on top, which has just been pushed.
    pub(super) fn adopt_goal(&mut self, stack: &mut Stack) {
        let base = stack.frames.len().saturating_sub(1);
        if let Some(Frame::Goal(pursuit)) = stack.frames.last_mut()
            && self.agenda.is_none()
            && self.context.program.goals[pursuit.call.goal].is_planned
        {
            self.agenda = Some(Box::new(Agenda::new(base)));
            self.take_up(pursuit);
        }
    }
}

fn named(agenda: &Agenda) -> Vec<(Verb, Args)> {
    agenda.deeds().map(|deed| (deed.verb, deed.args.clone())).collect()
}

/// What shows that a condition is as the plan has it, for the things that the plan has chosen.
fn bear_out(
    beliefs: &Beliefs,
    condition: &Query,
    (holds, names): (bool, &Locals),
    locals: &mut Locals,
) -> Option<Claims> {
    let mut claims = Claims::new();
    condition.exports().into_iter().for_each(|var| locals.set(var, names.get(var)));
    (beliefs.eval().witness(&condition.narrowed(locals), locals, &mut claims) == holds).then_some(claims)
}
