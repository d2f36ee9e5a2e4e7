//! What is left of an intention that is under way, as tasks to plan.

use program::{Args, Locals, MethodId, Op, Program, StepId, Term, Value, Verb};
use serde::{Deserialize, Serialize};

use super::playbook::{Feature, Glossary, Key, Move, Point, Root, Slot, Turn};
use super::request::{Request, Tag, Task, Want};
use super::{Agenda, Cue, Deed};
use crate::beliefs::Beliefs;
use crate::stack::{Frame, Progress, Stack};

/// How the tasks of a request stand to the stack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    /// For each, the goals that it is under, and when its steps may be taken.
    pub(super) roots: Vec<(u32, Turn)>,
    /// What the plan will begin with, though it has begun already.
    pub(super) begun: Vec<Cue>,
}

/// Whether the frame can be begun afresh, should what is above it prove impossible.
fn is_fallback(program: &Program, stack: &Stack, index: usize) -> bool {
    match &stack.frames[index] {
        Frame::Goal(_) => true,
        Frame::Step(step, progress) => {
            matches!((&program.steps[*step].op, progress), (Op::Try { .. }, Progress::Begun))
                && index + 1 < stack.frames.len()
        }
    }
}

/// The branches of a frame that a plan covers.
fn strands<'s>(program: &Program, frame: &'s Frame) -> impl Iterator<Item = (usize, &'s Stack)> {
    let branches = if let Frame::Step(_, Progress::Branches(branches)) = frame { &branches[..] } else { &[] };
    branches.iter().enumerate().filter(|(_, branch)| branch.is_awaited(program))
}

/// Where each such frame from `base` on is, the outermost first: by the indexes of a frame, its branch, a frame in that...
pub fn fallbacks(program: &Program, stack: &Stack, base: usize) -> Vec<Vec<usize>> {
    let own = (base..stack.frames.len()).filter(|&index| is_fallback(program, stack, index)).map(|index| vec![index]);
    let inner = stack.frames.last().into_iter().flat_map(|last| strands(program, last)).flat_map(|(index, branch)| {
        fallbacks(program, branch, 0).into_iter().map(move |path| [vec![stack.frames.len() - 1, index], path].concat())
    });
    own.chain(inner).collect()
}

/// With a `fallback`, that frame starts again and what is above it is left out.
pub fn remainder(
    beliefs: &Beliefs,
    stack: &Stack,
    agenda: &Agenda,
    fallback: Option<&[usize]>,
) -> Option<(Request, Standing)> {
    let Frame::Goal(root) = stack.frames.get(agenda.base)? else { return None };
    let since = fallback.and_then(|path| if let Frame::Goal(own) = stack.frame_at(path)? { own.since } else { None });
    let finished = since.and_then(|since| agenda.finished.get(since as usize..)).unwrap_or_default();
    let key = Key::new(beliefs, Root::Goal(root.call.goal), !finished.is_empty() || !agenda.bans.is_empty());
    let playbook = beliefs.playbook(&key);
    let (tasks, order, facts, standing) = Default::default();
    let (program, glossary) = (beliefs.context.program, &playbook.glossary);
    let mut reader = Reader { program, glossary, finished, tasks, order, is_partial: false, facts, standing };
    reader.read(stack, agenda.base, fallback, Place { method: None, depth: 0, turn: Turn::InOrder }, Vec::new())?;
    let mut request =
        Request::new(beliefs, key, Want::Tasks(reader.tasks, reader.is_partial.then_some(reader.order)), &agenda.bans);
    request.facts.extend(reader.facts);
    Some((request, reader.standing))
}

#[derive(Clone, Copy)]
struct Place {
    method: Option<MethodId>,
    depth: u32,
    turn: Turn,
}

struct Reader<'a> {
    program: &'a Program,
    glossary: &'a Glossary,
    /// Under the goal that starts again.
    finished: &'a [(Verb, Args)],
    tasks: Vec<(Task, Args)>,
    order: Vec<(usize, usize)>,
    is_partial: bool,
    facts: Vec<(Feature, Vec<Value>)>,
    standing: Standing,
}

impl Reader<'_> {
    /// The task follows those that are `last`, and is then the last.
    fn add(&mut self, task: Task, args: Args, place: Place, last: &mut Vec<usize>) {
        self.order.extend(last.drain(..).map(|own| (own, self.tasks.len())));
        last.push(self.tasks.len());
        self.tasks.push((task, args));
        self.standing.roots.push((place.depth, place.turn));
    }

    /// Adds the tasks of a stack's frames from `base` on, after those that are `last`. Returns its own last.
    fn read(
        &mut self,
        stack: &Stack,
        base: usize,
        fallback: Option<&[usize]>,
        outer: Place,
        mut last: Vec<usize>,
    ) -> Option<Vec<usize>> {
        let end = if let Some(&[index]) = fallback { index + 1 } else { stack.frames.len() };
        let is_goal = |index: &usize| matches!(stack.frames[*index], Frame::Goal(_));
        let starts: Vec<usize> = (base..end).filter(|index| *index == base || is_goal(index)).collect();
        for (rank, &start) in starts.iter().enumerate().rev() {
            let frames = &stack.frames[start..starts.get(rank + 1).copied().unwrap_or(end)];
            let locals = stack.scopes.get((1..=start).filter(is_goal).count())?;
            let mut place = Place { depth: outer.depth + (base..=start).filter(is_goal).count() as u32, ..outer };
            if let Frame::Goal(own) = &frames[0] {
                place.method = own.tried.last().copied();
            }
            let (is_top, is_fallback) = (start + frames.len() == end, fallback.is_some_and(|path| path.len() == 1));
            let (step, progress) = match frames.last()? {
                Frame::Goal(own) => {
                    self.afresh(&own.call, is_fallback, Place { depth: place.depth - 1, ..place }, &mut last);
                    continue;
                }
                Frame::Step(step, progress) => (*step, progress),
            };
            let point = match &self.program.steps[step].op {
                Op::Try { handler, .. } if is_top && is_fallback => handler.map_or(Point::After(step), Point::Before),
                Op::Together(_) | Op::AnyOrder(_) => {
                    last = self.branches(frames.last()?, fallback, place, last)?;
                    Point::After(step)
                }
                op => self.resume(step, op, progress, place, &mut last),
            };
            let args = self.carried(frames, locals, place.method?)?;
            self.add(Task::Point(point), args, place, &mut last);
        }
        Some(last)
    }

    fn branches(
        &mut self,
        frame: &Frame,
        fallback: Option<&[usize]>,
        place: Place,
        mut last: Vec<usize>,
    ) -> Option<Vec<usize>> {
        let is_any_order =
            matches!(frame, Frame::Step(step, _) if matches!(self.program.steps[*step].op, Op::AnyOrder(_)));
        let (place, mut ends) =
            (Place { turn: if is_any_order { Turn::Awaited } else { Turn::Anytime }, ..place }, Vec::new());
        for (index, branch) in strands(self.program, frame) {
            let fallback = fallback.filter(|path| path.get(1) == Some(&index)).map(|path| &path[2..]);
            let own = self.read(branch, 0, fallback, place, last.clone())?;
            if is_any_order { ends.extend(own) } else { last = own }
        }
        self.is_partial |= ends.len() > 1;
        Some(if ends.is_empty() { last } else { ends })
    }

    /// Where a method goes on from, given its innermost step.
    fn resume(&mut self, step: StepId, op: &Op, progress: &Progress, place: Place, last: &mut Vec<usize>) -> Point {
        match (op, progress) {
            (Op::Pursue { output: Some(_), .. }, _) => Point::Amid(step),
            (Op::Pursue { .. } | Op::Wait(_) | Op::Timed { .. }, _) => Point::After(step),
            (_, Progress::Errand { args, serial }) if let Some((verb, terms)) = crate::why::deed(op) => {
                let deed = Deed { verb, args: args.clone(), more: Args::new() };
                self.standing.begun.extend(serial.map(|_| Cue::Deed(deed)));
                if matches!((verb, terms.last()), (Verb::Walk(_), Some(Term::Nearest(_)))) {
                    return Point::Before(step);
                }
                self.add(Task::Move(Move::Deed(verb, args.len())), args.clone(), place, last);
                Point::After(step)
            }
            _ => {
                self.standing.begun.extend(matches!(progress, Progress::Achieving(_)).then_some(Cue::Aim(step)));
                Point::Before(step)
            }
        }
    }

    fn afresh(&mut self, call: &program::Call, is_fallback: bool, place: Place, last: &mut Vec<usize>) {
        let finished = if is_fallback { self.finished } else { &[] };
        if finished.is_empty() {
            return self.add(Task::Point(Point::Goal(call.goal)), call.args.clone(), place, last);
        }
        let number = |index: usize| Value::Number(index as f32);
        let leaves_no_trace = |verb| match verb {
            Verb::Action(action) => self.program.actions[action].effects.is_empty(),
            _ => matches!(verb, Verb::Walk(_)),
        };
        for from in 0..finished.len() {
            for (index, (verb, args)) in finished.iter().enumerate().skip(from) {
                self.facts.push((
                    Feature::Finished,
                    [vec![number(from), number(index + 1)], Tag::Deed(*verb).with(args)].concat(),
                ));
                if !leaves_no_trace(*verb) {
                    break;
                }
            }
        }
        self.add(Task::Move(Move::Resume), Args::from_slice(&[number(0)]), place, last);
        self.add(Task::Point(Point::Goal(call.goal)), call.args.clone(), place, last);
        self.add(Task::Move(Move::Desist), Args::new(), place, last);
    }

    /// The arguments of a method's tasks. Notes, too, what its loops have been through.
    fn carried(&mut self, frames: &[Frame], locals: &Locals, method: MethodId) -> Option<Args> {
        let count = self.program.goals[self.program.methods.get(method)?.goal].phrase.slots.len();
        let args: Args = (0..count).map(|var| locals.get(var)).collect();
        for frame in frames {
            if let Frame::Step(step, Progress::Visited(things, _)) = frame {
                let fact =
                    |&thing| (Feature::Visited, [&Tag::Loop(*step).with(&args)[..3], &[Value::Thing(thing)]].concat());
                self.facts.extend(things.iter().map(fact));
            }
        }
        let left = |step| {
            frames.iter().find_map(|frame| match *frame {
                Frame::Step(own, Progress::Next(left)) if own == step => Some(Value::Number(left as f32)),
                _ => None,
            })
        };
        let value = |slot: &Slot| match *slot {
            Slot::Var(var) => locals.get(var),
            Slot::RoundsLeft(step) => left(step).unwrap_or_default(),
        };
        Some(self.glossary.slots.get(&method)?.iter().map(value).collect())
    }
}
