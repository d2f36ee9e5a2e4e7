//! The intention machine: runs a stack until it has to wait. `docs/language.md` states what each step means.

use base::{Stream, Thing, Tick};
use program::{
    ActionId, Args, Call, Command, Executors, Fact, Happening, Locals, Manner, Op, Outcome, Reason, Selection, Serial,
    StepId, Term, Value,
};

use crate::beliefs::Beliefs;
use crate::errands::{Errands, Rank};
use crate::memory::Memory;
use crate::stack::{Frame, Progress, Pursuit, Stack};
use crate::walk::{Order, Walk};
use crate::{Context, Profile, Stance};

/// Loops and subgoals that one mind may begin in one tick. More means that it is going round in no time.
const MOST_ROUNDS: u32 = 2_000;
/// Goals within goals, and branches within branches.
const MOST_DEPTH: usize = 64;

pub(crate) struct Machine<'a> {
    pub context: &'a Context<'a>,
    pub me: Thing,
    pub stance: Stance,
    pub profile: &'a Profile,
    pub memory: &'a mut Memory,
    pub random: &'a mut Stream,
    pub errands: &'a mut Errands,
    pub commands: &'a mut Vec<Command>,
    /// The goal that is to replace the planned stack.
    pub told: &'a mut Option<Call>,
    pub rank: Rank,
    /// The earliest tick that a frame waits for.
    pub wake: Tick,
    pub rounds: u32,
}

enum Next {
    Wait,
    Enter(StepId),
    Pursue(Call),
    GiveUp(Option<Reason>),
    End(Outcome),
}

macro_rules! beliefs {
    ($machine:ident) => {
        Beliefs {
            context: $machine.context,
            profile: $machine.profile,
            memory: $machine.memory,
            me: $machine.me,
            at: $machine.stance.at,
        }
    };
}
pub(crate) use beliefs;

impl Machine<'_> {
    /// `None` while it waits; otherwise the stack is empty, and this is how its root ended.
    pub fn run(&mut self, stack: &mut Stack) -> Option<Outcome> {
        self.run_within(stack, 0)
    }

    fn run_within(&mut self, stack: &mut Stack, outer_depth: usize) -> Option<Outcome> {
        let mut ended = self.break_off(stack);
        loop {
            let depth = outer_depth + stack.scopes.len();
            let (Some(frame), Some(locals)) = (stack.frames.last_mut(), stack.scopes.last_mut()) else {
                return Some(ended.unwrap_or(Ok(())));
            };
            let next = match frame {
                Frame::Goal(pursuit) => self.pursue(pursuit, locals, ended.take()),
                Frame::Step(step, progress) => self.step(*step, progress, locals, ended.take(), depth),
            };
            match next {
                Next::Wait => return None,
                Next::Enter(step) => stack.frames.push(Frame::Step(step, Progress::NotBegun)),
                Next::Pursue(call) => stack.push_goal(call),
                Next::End(outcome) => {
                    stack.pop();
                    ended = Some(outcome);
                }
                Next::GiveUp(reason) => {
                    let failure =
                        |frame: &Frame| if let Frame::Goal(pursuit) = frame { pursuit.failure.clone() } else { None };
                    let reason = reason.or_else(|| stack.frames.iter().rev().find_map(failure));
                    let reason = reason.unwrap_or_else(|| Reason::text("no reason was given"));
                    self.commands.push(Command::GiveUp(reason.clone()));
                    stack.pop();
                    ended = Some(Err(reason));
                }
            }
        }
    }

    /// Ends the outermost `until` whose condition has come true.
    fn break_off(&mut self, stack: &mut Stack) -> Option<Outcome> {
        let mut scope = 0;
        for (index, frame) in stack.frames.iter().enumerate() {
            match frame {
                Frame::Goal(_) => scope += usize::from(index > 0),
                Frame::Step(step, _) => {
                    if let Op::Until { condition, .. } = &self.context.program.steps[*step].op
                        && beliefs!(self).eval().holds(&condition.query, stack.scopes.get_mut(scope)?)
                    {
                        self.errands.unwind(stack, index, self.commands);
                        return Some(Ok(()));
                    }
                }
            }
        }
        None
    }

    fn another_round(&mut self) -> Outcome {
        self.rounds += 1;
        if self.rounds > MOST_ROUNDS {
            Err(Reason::text("its steps go round and round without taking any time"))
        } else {
            Ok(())
        }
    }

    /// Tries the first method that applies, and on a failure the next.
    fn pursue(&mut self, pursuit: &mut Pursuit, locals: &mut Locals, ended: Option<Outcome>) -> Next {
        let mut report = |happening| self.commands.push(Command::Report(happening));
        match ended {
            None => report(Happening::GoalStarted(pursuit.call.clone())),
            Some(Err(reason)) => drop(pursuit.failure.get_or_insert(reason)),
            Some(Ok(())) => {
                report(Happening::GoalDone(pursuit.call.clone()));
                return Next::End(Ok(()));
            }
        }
        let round = self.another_round();
        let program = self.context.program;
        let methods = &program.goals[pursuit.call.goal].methods;
        let models = self.profile.models.iter().copied().map(Some).chain([None]);
        let mut untried = models
            .flat_map(|model| methods.iter().copied().filter(move |&method| program.methods[method].model == model))
            .filter(|method| round.is_ok() && !pursuit.tried.contains(method));
        let chosen = untried.find(|&method| {
            *locals = Locals::of(&pursuit.call.args);
            beliefs!(self).eval().holds(&program.methods[method].condition, locals)
        });
        if let Some(method) = chosen {
            pursuit.tried.push(method);
            return Next::Enter(program.methods[method].body);
        }
        let reason = round.err().or(pursuit.failure.take()).unwrap_or_else(|| Reason::text("no method for it applies"));
        self.commands.push(Command::Report(Happening::GoalFailed(pursuit.call.clone(), reason.clone())));
        Next::End(Err(reason))
    }

    /// `ended` is how the frame above this one ended, if one just has.
    fn step(
        &mut self,
        step: StepId,
        progress: &mut Progress,
        locals: &mut Locals,
        ended: Option<Outcome>,
        depth: usize,
    ) -> Next {
        let op = &self.context.program.steps[step].op;
        match (op, &ended) {
            (Op::Try(_), Some(_)) => return Next::End(Ok(())),
            (_, Some(Err(_))) | (Op::Choose { .. } | Op::Pursue(..), Some(_)) => {
                return Next::End(ended.unwrap_or(Ok(())));
            }
            _ => {}
        }
        self.advance(step, op, progress, locals, depth).unwrap_or_else(|reason| Next::End(Err(reason)))
    }

    fn advance(
        &mut self,
        step: StepId,
        op: &Op,
        progress: &mut Progress,
        locals: &mut Locals,
        depth: usize,
    ) -> Result<Next, Reason> {
        const DONE: Next = Next::End(Ok(()));
        let is_new = matches!(progress, Progress::NotBegun);
        if is_new {
            *progress = Progress::Begun;
        }
        let words = &self.context.program.ontology.words;
        Ok(match op {
            Op::Sequence(steps) => {
                let index = if let Progress::Next(index) = *progress { index } else { 0 };
                *progress = Progress::Next(index + 1);
                steps.get(index as usize).map_or(DONE, |&step| Next::Enter(step))
            }
            Op::Choose { condition, then, otherwise } => {
                let chosen = if beliefs!(self).eval().holds(condition, locals) { Some(*then) } else { *otherwise };
                chosen.map_or(DONE, Next::Enter)
            }
            Op::Until { condition, .. } | Op::WaitUntil(condition)
                if beliefs!(self).eval().holds(&condition.query, locals) =>
            {
                DONE
            }
            Op::Until { body, .. } => self.another_round().map(|()| Next::Enter(*body))?,
            Op::WaitUntil(_) => Next::Wait,
            Op::ForEach { things, nearest_first, body } => {
                if self.next_of(things, *nearest_first, progress, locals) {
                    Next::Enter(*body)
                } else {
                    DONE
                }
            }
            Op::Try(body) => Next::Enter(*body),
            Op::Pursue(..) | Op::Together(_) if depth >= MOST_DEPTH => {
                return Err(Reason::text("its goals call each other without end"));
            }
            Op::Together(steps) => self.together(steps, progress, locals, depth),
            Op::Pursue(goal, terms) => Next::Pursue(Call { goal: *goal, args: self.values(step, terms, locals)? }),
            Op::Start(goal, terms) => {
                *self.told = Some(Call { goal: *goal, args: self.values(step, terms, locals)? });
                DONE
            }
            Op::Wait(duration) => {
                if is_new {
                    *progress = Progress::Sleeping(self.context.now.after(self.seconds(step, duration, locals)?));
                }
                match *progress {
                    Progress::Sleeping(until) if until > self.context.now => {
                        self.wake = self.wake.min(until);
                        Next::Wait
                    }
                    _ => DONE,
                }
            }
            Op::Note { relation, args, holds } => {
                let fact = Fact { relation: *relation, args: self.values(step, args, locals)? };
                self.errands.has_news |= self.memory.note_of(&fact) != Some(*holds);
                self.memory.note(fact, *holds);
                DONE
            }
            Op::Fail(reason) => Next::End(Err(Reason::text(words.text(*reason)))),
            Op::GiveUp(reason) => Next::GiveUp(reason.map(|reason| Reason::text(words.text(reason)))),
            Op::Act(action, terms) => {
                if is_new {
                    *progress = Progress::Errand { args: self.values(step, terms, locals)?, serial: None };
                }
                self.errand(progress, self.context.program.actions[*action].uses, |machine, args| {
                    machine.act(step, *action, args)
                })?
            }
            Op::Walk(walk) => {
                if is_new {
                    let mut args = self.values(step, walk.load.as_slice(), locals)?;
                    // The nearest is chosen by the walk itself, which knows the ways.
                    if !matches!(walk.to, Term::Nearest(_)) {
                        args.extend(self.values(step, std::slice::from_ref(&walk.to), locals)?);
                    }
                    *progress = Progress::Errand { args, serial: None };
                }
                self.errand(progress, Executors::LEGS, |machine, args| machine.set_off(step, walk, args, locals))?
            }
        })
    }

    /// Binds the next thing that still qualifies, and returns whether there was one.
    fn next_of(&self, things: &Selection, nearest_first: bool, progress: &mut Progress, locals: &mut Locals) -> bool {
        let beliefs = beliefs!(self);
        let eval = beliefs.eval();
        if !matches!(progress, Progress::Remaining(_)) {
            *progress = Progress::Remaining(eval.select(things, locals).into_iter().rev().collect());
        }
        let Progress::Remaining(remaining) = progress else { return false };
        if nearest_first {
            eval.sort_nearest_first(remaining);
            remaining.reverse();
        }
        std::iter::from_fn(|| remaining.pop()).any(|thing| {
            locals.set(things.var, Value::Thing(thing));
            eval.holds(&things.filter, locals)
        })
    }

    fn together(&mut self, steps: &[StepId], progress: &mut Progress, locals: &Locals, depth: usize) -> Next {
        if !matches!(progress, Progress::Branches(_)) {
            let mut branches = vec![Stack::default(); steps.len()];
            branches.iter_mut().zip(steps).for_each(|(branch, &step)| branch.begin(step, locals.clone()));
            *progress = Progress::Branches(branches);
        }
        let Progress::Branches(branches) = progress else { return Next::Wait };
        let mut under_way = branches.iter_mut().filter(|branch| !branch.is_empty());
        if let Some(reason) = under_way.find_map(|branch| self.run_within(branch, depth)?.err()) {
            branches.iter_mut().for_each(|branch| self.errands.unwind(branch, 0, self.commands));
            return Next::End(Err(reason));
        }
        if branches.iter().all(Stack::is_empty) { Next::End(Ok(())) } else { Next::Wait }
    }

    /// Starts the errand as soon as its executors can be had, and again if it is displaced.
    fn errand(
        &mut self,
        progress: &mut Progress,
        uses: Executors,
        start: impl FnOnce(&mut Self, &Args) -> Result<Serial, Reason>,
    ) -> Result<Next, Reason> {
        let Progress::Errand { args, serial } = progress else { return Ok(Next::Wait) };
        if let Some(outcome) = serial.and_then(|serial| self.errands.collect(serial)) {
            return Ok(Next::End(outcome));
        }
        if uses.overlaps(Executors::LEGS) && matches!(self.rank, Rank::PlanAtGate | Rank::ReactionAtGate) {
            return Err(Reason::text("getting through a gate cannot use the legs, which are on their way through it"));
        }
        if !serial.is_some_and(|serial| self.errands.is_running(serial)) && self.errands.can_take(uses, self.rank) {
            *serial = Some(start(self, args)?);
        }
        Ok(Next::Wait)
    }

    fn act(&mut self, step: StepId, id: ActionId, args: &Args) -> Result<Serial, Reason> {
        let action = &self.context.program.actions[id];
        let mut locals = Locals::of(args);
        action.check(&beliefs!(self).eval(), &mut locals).map_err(|unmet| unmet.reason)?;
        let duration_s = self.seconds(step, &action.duration_s, &mut locals)?;
        let serial = self.errands.take(action.uses, self.rank, self.commands);
        self.commands.push(Command::Start { serial, action: id, args: args.clone(), duration_s });
        Ok(serial)
    }

    fn set_off(
        &mut self,
        step: StepId,
        walk: &program::Walk,
        args: &Args,
        locals: &mut Locals,
    ) -> Result<Serial, Reason> {
        let mut things = args.iter().filter_map(|arg| arg.thing());
        let load = walk.load.as_ref().and_then(|_| things.next());
        let (destinations, kind) = match &walk.to {
            Term::Nearest(of) => (beliefs!(self).eval().select(of, locals).into_iter().collect(), Some(of.kind)),
            Term::You if walk.manner == Manner::Stroll => (self.somewhere_near().into_iter().collect(), None),
            _ => (things.collect::<smallvec::SmallVec<_>>(), None),
        };
        // One who has not seen everything goes to look for one.
        let description = (kind.is_some() && !self.memory.map.is_whole()).then(|| Box::new((step, locals.clone())));
        if destinations.is_empty() && description.is_none() {
            return Err(self.none_known(&walk.to).unwrap_or_default());
        }
        let serial = self.errands.take(Executors::LEGS, self.rank, self.commands);
        self.commands.extend(load.map(Command::Grip));
        self.errands.walk =
            Some(Walk::new(serial, self.rank, Order { manner: walk.manner, destinations, kind, description, load }));
        Ok(serial)
    }

    /// The room that it is in, or one that it knows next to that.
    fn somewhere_near(&mut self) -> Option<Thing> {
        let (ground, beliefs) = (self.context.ground, beliefs!(self));
        let own = ground.room_at(self.stance.at)?;
        let mut rooms = ground.rooms_beside(own);
        rooms.retain(|&room| room == own || (beliefs.position(room).is_some() && ground.lift(room).is_none()));
        rooms.get(self.random.index(rooms.len())).copied()
    }

    fn seconds(&mut self, step: StepId, term: &Term, locals: &mut Locals) -> Result<f32, Reason> {
        Ok(self.values(step, std::slice::from_ref(term), locals)?[0].number().unwrap_or_default())
    }

    /// A step cannot go on with a value that the actor does not have.
    fn values(&mut self, step: StepId, terms: &[Term], locals: &mut Locals) -> Result<Args, Reason> {
        let beliefs = beliefs!(self);
        let values = beliefs.eval().drawing_from(self.random).values(terms, locals);
        let Some(missing) = values.iter().position(|value| value.is_nothing()) else { return Ok(values) };
        let text = &self.context.program.steps[step].text;
        Err(self.none_known(&terms[missing]).unwrap_or_else(|| Reason::text(format!("too little is known to {text}"))))
    }

    fn none_known(&self, term: &Term) -> Option<Reason> {
        let (Term::Nearest(of) | Term::Random(of)) = term else { return None };
        let such = if of.filter == program::Query::TRUE { "" } else { "such " };
        Some(Reason::text(format!("no {such}{} is known", self.context.program.ontology.kinds[of.kind].name)))
    }
}
