//! The intention machine: runs a stack until it has to wait. `docs/language.md` states what each step means.

mod achieving;
mod acting;
mod approaching;
mod guided;
mod ordered;
mod steps;

use base::{Stream, Thing, Tick};
use program::{
    Args, Attitude, Call, Choice, Claims, Command, Experience, GoalId, Happening, Locals, MethodId, ModelId, Op,
    Ordered, Outcome, Premise, Program, ReactionId, Reads, Reason, Setback, StepId, Value, Verb,
};

use crate::beliefs::Beliefs;
use crate::errands::{Errands, Rank};
use crate::memory::{Episode, Memory};
use crate::planning::Agenda;
use crate::stack::{Frame, Progress, Pursuit, Stack};
use crate::{Context, Profile, Stance};

/// The rounds and subgoals that one mind may begin in one tick, in all its loops together.
const MOST_WORK: u32 = 20_000;
/// Goals within goals, before one that calls itself is taken to do so for ever.
const MOST_DEPTH: usize = 64;
/// The same under a plan, which has shown that it ends, and in an order, which has no other way to go through a list.
const MOST_PLANNED_DEPTH: usize = 1024;
pub(crate) const GOING_ROUND: &str = "its steps go round and round without taking any time";

pub(crate) struct Machine<'a> {
    pub context: &'a Context<'a>,
    pub me: Thing,
    pub stance: Stance<'a>,
    pub profile: &'a Profile,
    pub memory: &'a mut Memory,
    pub random: &'a mut Stream,
    pub errands: &'a mut Errands,
    pub commands: &'a mut Vec<Command>,
    pub rank: Rank,
    /// The earliest tick that a frame waits for.
    pub wake: Tick,
    pub tally: &'a mut Tally,
    /// That of the planned goal whose frames are being run.
    pub agenda: Option<Box<Agenda>>,
}

/// What a mind keeps track of from one pass of a tick to the next.
#[derive(Default)]
pub(crate) struct Tally {
    work: u32,
    starts: u32,
    /// How often a goal of an order has ended by calling itself.
    relays: u32,
    /// Of all its searches.
    pub nodes: u64,
    /// The reactions that have begun, with the things that they were about.
    pub reactions: smallvec::SmallVec<[(ReactionId, Args); 2]>,
    /// A recursion is being unwound to where it began, and nothing on the way may try again.
    is_unwinding: bool,
    /// A branch has ended the goal that it is under.
    is_returning: bool,
    /// Of the goal that has just ended.
    output: Value,
    /// Of the `try` whose handler is being entered.
    setback: Setback,
    /// The goal that is to replace the planned stack, and the step that says so.
    pub started: Option<(Call, StepId)>,
}

enum Next {
    Wait,
    Enter(StepId),
    Pursue(Call),
    GiveBack(Value),
    GiveUp(Option<Reason>),
    End(Outcome),
}

/// The goals under way in the stacks that a branch is part of.
#[derive(Clone, Copy, Default)]
struct Outer {
    depth: usize,
    /// A bit for each. Goals share them.
    goals: u128,
}

impl Outer {
    fn with(self, frames: &[Frame]) -> Self {
        frames.iter().fold(self, |outer, frame| match frame {
            Frame::Goal(own) => Self { depth: outer.depth + 1, goals: outer.goals | 1 << (own.call.goal.0 % 128) },
            Frame::Step(..) => outer,
        })
    }

    fn has(self, goal: GoalId) -> bool {
        self.goals & 1 << (goal.0 % 128) != 0
    }
}

macro_rules! beliefs {
    ($machine:ident) => {
        Beliefs {
            context: $machine.context,
            profile: $machine.profile,
            memory: $machine.memory,
            intended: &$machine.errands.intended,
            me: $machine.me,
            at: $machine.stance.at,
            build: Some($machine.stance.build),
            own: $machine.stance.own,
        }
    };
}
pub(crate) use beliefs;

/// Those of the models in use, in the order in which they are tried.
pub(crate) fn methods(program: &Program, models: &[ModelId], goal: GoalId) -> impl Iterator<Item = MethodId> {
    let all = &program.goals[goal].methods;
    let (own, of_libraries) = all.split_at(all.partition_point(|&own| !program.methods[own].origin.is_library));
    [own, of_libraries].into_iter().filter(|some| !some.is_empty()).flat_map(move |some| {
        let of_model = move |model| some.iter().copied().filter(move |&own| program.methods[own].model == model);
        models.iter().copied().map(Some).chain([None]).flat_map(of_model)
    })
}

impl Machine<'_> {
    /// `None` while it waits; otherwise the stack is empty, and this is how its root ended.
    pub fn run(&mut self, stack: &mut Stack) -> Option<Outcome> {
        self.break_off(stack);
        let outcome = self.run_within(stack, Outer::default());
        (self.tally.output, self.tally.is_unwinding, self.tally.is_returning) = (Value::Nothing, false, false);
        outcome
    }

    fn run_within(&mut self, stack: &mut Stack, outer: Outer) -> Option<Outcome> {
        let is_own = self.agenda.is_none();
        if is_own {
            self.agenda = stack.agenda.take();
            self.review();
            self.adopt_goal(stack);
        }
        // A search is for the frames as they stand, so they wait for it.
        let is_still = |machine: &Self| machine.agenda.as_ref().is_some_and(|own| own.replanning.is_some());
        let outcome = loop {
            let outcome = if is_still(self) { None } else { self.run_frames(stack, outer, is_own) };
            if outcome.is_some() || !is_own || !self.think_ahead(stack) {
                break outcome;
            }
        };
        if is_own {
            stack.agenda = self.agenda.take();
        }
        outcome
    }

    /// The agenda `is_own` if it is that of a goal in this very stack.
    fn run_frames(&mut self, stack: &mut Stack, outer: Outer, is_own: bool) -> Option<Outcome> {
        let mut ended = None;
        loop {
            self.agenda.take_if(|agenda| is_own && agenda.base >= stack.frames.len());
            let (Some((frame, below)), Some(locals)) = (stack.frames.split_last_mut(), stack.scopes.last_mut()) else {
                return Some(ended.unwrap_or(Ok(())));
            };
            let next = match frame {
                Frame::Goal(pursuit) => {
                    self.tally.is_unwinding = self.tally.is_unwinding && outer.with(below).has(pursuit.call.goal);
                    let (ended, is_root) = (ended.take(), below.is_empty() && self.rank == Rank::Plan);
                    self.pursue_by_plan(pursuit, locals, ended.as_ref())
                        .unwrap_or_else(|| self.pursue(pursuit, locals, ended, is_root))
                }
                Frame::Step(step, progress) => self.step(*step, progress, locals, ended.take(), || outer.with(below)),
            };
            match next {
                Next::Wait => return None,
                Next::Enter(step) => stack.push(Frame::Step(step, Progress::NotBegun)),
                Next::Pursue(call) => {
                    let ordered = self.context.program.goals[call.goal].ordered;
                    let verb = if let Some(Ordered::Action(own)) = ordered {
                        Verb::Action(own)
                    } else {
                        Verb::Goal(call.goal)
                    };
                    let is_let = match ordered {
                        None | Some(Ordered::Action(_)) => beliefs!(self).permit(verb, &call.args),
                        Some(_) => self.relay(stack, call.goal),
                    };
                    if let Err(reason) = is_let {
                        let episode = Episode::new(Experience::Failed(verb), call.args, self.context.now);
                        self.remember(episode.because(reason.clone(), Box::default()));
                        ended = Some(Err(reason));
                        continue;
                    }
                    let outer = outer.with(&stack.frames);
                    let most = if self.agenda.is_some() || ordered.is_some() { MOST_PLANNED_DEPTH } else { MOST_DEPTH };
                    self.tally.is_unwinding = outer.depth >= most && outer.has(call.goal);
                    if self.tally.is_unwinding {
                        ended = Some(Err(Reason::text("its goals call each other without end")));
                    } else {
                        self.push_goal(stack, call);
                    }
                }
                Next::End(outcome) => {
                    stack.pop();
                    ended = Some(outcome);
                }
                Next::GiveBack(value) => {
                    let goal = stack.frames.iter().rposition(|frame| matches!(frame, Frame::Goal(_)));
                    self.errands.unwind(stack, goal.map_or(0, |index| index + 1), self.commands);
                    (self.tally.output, self.tally.is_returning, ended) = (value, goal.is_none(), Some(Ok(())));
                }
                Next::GiveUp(reason) => {
                    let failure = |frame: &Frame| {
                        if let Frame::Goal(pursuit) = frame { pursuit.failure.as_deref().cloned() } else { None }
                    };
                    let reason = reason.or_else(|| stack.frames.iter().rev().find_map(failure));
                    let reason = reason.unwrap_or_else(|| Reason::text("no reason was given"));
                    self.commands.push(Command::GiveUp(reason.clone()));
                    stack.pop();
                    ended = Some(Err(reason));
                }
            }
        }
    }

    /// Cancels all that is under the outermost step whose condition or time is up. A paused stack needs this too,
    /// since its errands go on. Returns whether anything was.
    pub fn break_off(&mut self, stack: &mut Stack) -> bool {
        let (mut scope, mut has_broken) = (0, false);
        for index in 0..stack.frames.len() {
            let (Frame::Step(step, progress), Some(locals)) = (&mut stack.frames[index], stack.scopes.get_mut(scope))
            else {
                scope += usize::from(index > 0);
                continue;
            };
            if let Progress::Branches(branches) = progress {
                branches.iter_mut().for_each(|branch| has_broken |= self.break_off(branch));
            } else if let Some(outcome) = self.is_up(&self.context.program.steps[*step].op, progress, locals) {
                *progress = Progress::Over(outcome);
                self.errands.unwind(stack, index + 1, self.commands);
                has_broken = true;
                break;
            }
        }
        if let Some(agenda) = stack.agenda.as_mut().filter(|_| has_broken) {
            (agenda.is_stale, agenda.replanning) = (true, None);
        }
        has_broken
    }

    /// How a step that watches something must end, if it must.
    fn is_up(&mut self, op: &Op, progress: &Progress, locals: &mut Locals) -> Option<Outcome> {
        match (op, progress) {
            (_, Progress::Over(_)) => None,
            (Op::Until { condition, .. }, _) => beliefs!(self).eval().holds(&condition.query, locals).then_some(Ok(())),
            (Op::Maintain { condition, wording, .. }, _) => (!beliefs!(self).eval().holds(&condition.query, locals))
                .then(|| Err(Reason::unmet("it is no longer so that", wording, locals, Some(self.me)))),
            (Op::Timed { is_deadline, .. }, &Progress::Sleeping(until)) if self.has_come(until) => {
                Some(if *is_deadline {
                    Err(Reason::text("it has taken too long").being(Setback::Overdue))
                } else {
                    Ok(())
                })
            }
            _ => None,
        }
    }

    /// If it has not, the mind wakes then.
    pub fn has_come(&mut self, tick: Tick) -> bool {
        if tick > self.context.now {
            self.wake = self.wake.min(tick);
        }
        tick <= self.context.now
    }

    fn spend(&mut self) -> Outcome {
        self.tally.work += 1;
        if self.tally.work > MOST_WORK { Err(Reason::text(GOING_ROUND)) } else { Ok(()) }
    }

    pub fn report(&mut self, happening: Happening) {
        self.commands.push(Command::Report(happening));
    }

    /// Returns the beliefs that the choice rests on.
    pub fn chose(&mut self, choice: Choice, claims: Claims) -> Box<[Premise]> {
        let premises = beliefs!(self).premises(claims);
        if self.context.is_detailed {
            self.report(Happening::Chose(choice, premises.clone()));
        }
        premises
    }

    pub fn remember(&mut self, episode: Episode) {
        self.errands.has_news |= self.memory.episodes.add(self.context, episode) != Reads::NOTHING;
    }

    pub fn methods(&self, goal: GoalId) -> impl Iterator<Item = MethodId> {
        methods(self.context.program, &self.profile.models, goal)
    }

    fn take_up(&mut self, pursuit: &mut Pursuit) {
        if pursuit.has_begun() {
            return;
        }
        pursuit.since = self.agenda.as_ref().map(|agenda| agenda.finished.len() as u32);
        self.report(Happening::GoalStarted(pursuit.call.clone()));
        if self.context.program.asks(Attitude::Intends(pursuit.call.goal)) {
            self.errands.intended.push(pursuit.call.clone());
            self.errands.has_news = true;
        }
    }

    /// Tries the first method that applies, and on a failure the next.
    fn pursue(&mut self, pursuit: &mut Pursuit, locals: &mut Locals, ended: Option<Outcome>, is_root: bool) -> Next {
        self.take_up(pursuit);
        let (program, call) = (self.context.program, &pursuit.call);
        match ended {
            None => {}
            Some(Err(reason)) => drop(pursuit.failure.get_or_insert_with(|| Box::new(reason))),
            Some(Ok(())) => {
                self.errands.conclude(call);
                self.remember(Episode::new(
                    Experience::Managed(Verb::Goal(call.goal)),
                    call.args.clone(),
                    self.context.now,
                ));
                self.report(Happening::GoalDone(call.clone()));
                return Next::End(Ok(()));
            }
        }
        let (work, mut claims) = (self.spend(), Claims::new());
        let may_try =
            work.is_ok() && !self.tally.is_unwinding && self.agenda.as_ref().is_none_or(|own| !own.is_hopeless);
        let chosen =
            self.methods(call.goal).filter(|method| may_try && !pursuit.tried.contains(method)).find(|&method| {
                *locals = Locals::of(&call.args);
                let mut own = Claims::new();
                let applies = beliefs!(self).eval().witness(&program.methods[method].condition, locals, &mut own);
                // What rules out an earlier method matters less than what lets this one in.
                own.retain(|claim| !claims.contains(claim));
                claims.insert_many(if applies { 0 } else { claims.len() }, own);
                applies
            });
        if let Some(method) = chosen {
            pursuit.tried.push(method);
            pursuit.premises = self.chose(Choice::Method(method), claims);
            return Next::Enter(program.methods[method].body);
        }
        let premises = if pursuit.tried.is_empty() { beliefs!(self).premises(claims) } else { Box::default() };
        let reason = work.err().or(pursuit.failure.take().map(|reason| *reason));
        let reason = reason.unwrap_or_else(|| Reason::text("no method for it applies"));
        let episode = Episode::new(Experience::Failed(Verb::Goal(call.goal)), call.args.clone(), self.context.now);
        self.errands.conclude(call);
        self.remember(episode.because(reason.clone(), premises));
        self.report(Happening::GoalFailed(
            call.clone(),
            reason.clone(),
            is_root && call.goal != self.context.staples.idle,
        ));
        Next::End(Err(reason))
    }
}
