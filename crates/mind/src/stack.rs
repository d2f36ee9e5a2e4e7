//! An intention, as plain data: the goals and steps under way, from the root to what is being done now.

use base::renaming::GONE;
use base::{Thing, Tick};
use program::{
    Args, Call, Fact, Locals, MethodId, Op, Outcome, Premise, Program, ReactionId, Reads, Reason, Serial, StepId,
    Teller, Value, Verb,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Context;
use crate::planning::{Agenda, Course};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stack {
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    pub frames: Vec<Frame>,
    /// The variables of each goal's method, after those of the root step if the root is not a goal.
    pub scopes: Vec<Locals>,
    /// That of its outermost planned goal, unless it is a branch under another.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "base::renaming::even_if_gone")]
    pub agenda: Option<Box<Agenda>>,
}

/// What has set an intention off.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cause {
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    pub occasion: Occasion,
    pub at: Tick,
    #[serde(deserialize_with = "base::renaming::surviving")]
    pub premises: Box<[Premise]>,
}

impl Cause {
    /// `None` too for one that has since been edited away.
    pub fn reaction(&self, program: &Program) -> Option<ReactionId> {
        if let Occasion::Reaction(id) = self.occasion { program.reactions.get(id).map(|_| id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Occasion {
    Told(Teller),
    Reaction(ReactionId),
    /// A `start` step of the plan.
    Step(StepId),
    Default,
    Idle,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Frame {
    Goal(Pursuit),
    Step(StepId, Progress),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pursuit {
    pub call: Call,
    /// The last is the one in use.
    pub tried: SmallVec<[MethodId; 4]>,
    /// Why the first method failed.
    pub failure: Option<Box<Reason>>,
    /// Why the method in use was chosen.
    #[serde(deserialize_with = "base::renaming::surviving")]
    pub premises: Box<[Premise]>,
    /// Under an agenda, how much of that had been finished when it began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<u32>,
}

impl Pursuit {
    pub fn has_begun(&self) -> bool {
        self.since.is_some() || !self.tried.is_empty()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Progress {
    NotBegun,
    /// The frame above decides how this one ends.
    Begun,
    /// The same, after an `if` that held or did not, by these.
    Chosen(bool, #[serde(deserialize_with = "base::renaming::surviving")] Box<[Premise]>),
    /// The index of the next step of a sequence, or the number of rounds that are left.
    Next(u32),
    /// How many rounds a loop has begun in this tick.
    Rounds(Tick, u32),
    /// The things still to come, the next last, and why the one in hand qualifies.
    Remaining(Vec<Thing>, #[serde(deserialize_with = "base::renaming::surviving")] Box<[Premise]>),
    /// The same under an agenda, where it is those that have had their turn that are kept.
    Visited(Vec<Thing>, #[serde(deserialize_with = "base::renaming::surviving")] Box<[Premise]>),
    /// The things that it will not pick again, and why those in hand qualify.
    Picked(Vec<Thing>, #[serde(deserialize_with = "base::renaming::surviving")] Box<[Premise]>),
    Achieving(Box<Course>),
    Showing(Fact),
    /// It has been broken off, and ends so when its stack next runs.
    Over(Outcome),
    Sleeping(Tick),
    /// Handed to the executors. With no serial, or one that has been displaced, it is waiting for them.
    Errand {
        args: Args,
        serial: Option<Serial>,
    },
    Branches(Vec<Stack>),
}

impl Frame {
    /// The stacks that it runs.
    pub fn inner(&self) -> &[Stack] {
        match self {
            Self::Step(_, Progress::Branches(branches)) => branches,
            Self::Step(_, Progress::Achieving(course)) => std::slice::from_ref(&course.errand),
            _ => &[],
        }
    }
}

impl Stack {
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn push_goal(&mut self, call: Call) {
        self.push(Frame::Goal(Pursuit {
            call,
            tried: SmallVec::new(),
            failure: None,
            premises: Box::default(),
            since: None,
        }));
        self.scopes.reserve_exact(if self.scopes.is_empty() { 2 } else { 1 });
        self.scopes.push(Locals::default());
    }

    /// Frames are large and stacks are many, so they grow by little.
    pub fn push(&mut self, frame: Frame) {
        if self.frames.len() == self.frames.capacity() {
            self.frames.reserve_exact(4);
        }
        self.frames.push(frame);
    }

    /// Starts an empty stack on `step`.
    pub fn begin(&mut self, step: StepId, locals: Locals) {
        self.push(Frame::Step(step, Progress::NotBegun));
        self.scopes.reserve_exact(1);
        self.scopes.push(locals);
    }

    pub fn pop(&mut self) -> Option<Frame> {
        let frame = self.frames.pop()?;
        if matches!(frame, Frame::Goal(_)) || self.frames.is_empty() {
            self.scopes.pop();
        }
        self.agenda.take_if(|agenda| agenda.base >= self.frames.len());
        Some(frame)
    }

    /// By the indexes of a frame, its branch, a frame in that, and so on.
    pub fn frame_at(&self, path: &[usize]) -> Option<&Frame> {
        self.holding(path)?.frames.get(*path.last()?)
    }

    pub fn is_on_top(&self, path: &[usize]) -> bool {
        self.holding(path).is_some_and(|own| path.last().map(|index| index + 1) == Some(own.frames.len()))
    }

    fn holding(&self, path: &[usize]) -> Option<&Self> {
        path.chunks_exact(2).try_fold(self, |stack, pair| stack.frames.get(pair[0])?.inner().get(pair[1]))
    }

    /// Of a branch: it is neither over nor a `meanwhile`.
    pub fn is_awaited(&self, program: &Program) -> bool {
        matches!(self.frames.first(), Some(Frame::Step(step, _)) if !matches!(program.steps[*step].op, Op::Meanwhile(_)))
    }

    pub fn root_goal(&self) -> Option<&Call> {
        if let Some(Frame::Goal(pursuit)) = self.frames.first() { Some(&pursuit.call) } else { None }
    }

    /// Whether `test` holds for any frame, those of branches included.
    pub fn any(&self, test: &mut impl FnMut(&Frame) -> bool) -> bool {
        self.frames.iter().any(|frame| test(frame) || frame.inner().iter().any(|own| own.any(test)))
    }

    /// What its plans, and the conditions that it waits on, depend on.
    pub fn reads(&self, context: &Context, me: Thing) -> Reads {
        let watch = self.agenda.as_ref().and_then(|agenda| agenda.watch.as_ref());
        let mut reads = watch.map_or(Reads::NOTHING, |own| own.reads(context, me));
        for frame in &self.frames {
            let Frame::Step(step, progress) = frame else { continue };
            reads |= match (&context.program.steps[*step].op, progress) {
                (Op::Until { condition, .. } | Op::Maintain { condition, .. } | Op::WaitUntil(condition), _) => {
                    condition.reads
                }
                (_, Progress::Achieving(course)) if let Some(watch) = &course.watch => watch.reads(context, me),
                _ => frame.inner().iter().fold(Reads::NOTHING, |all, own| all | own.reads(context, me)),
            };
        }
        reads
    }

    /// The actions and walks that its plans have yet to come to, and the goals too.
    pub fn foresees(&self, test: &impl Fn(Verb, &Args) -> bool) -> bool {
        let entries = self.agenda.iter().flat_map(|agenda| &agenda.entries);
        entries.filter_map(|entry| entry.cue.named()).any(|(verb, args)| test(verb, args))
            || self.frames.iter().any(|frame| match frame {
                Frame::Step(_, Progress::Achieving(course)) => {
                    course.deeds.iter().any(|deed| test(deed.verb, &deed.args))
                }
                _ => frame.inner().iter().any(|own| own.foresees(test)),
            })
    }

    /// Drops all that its plans hold, which was made from another text of the scenario. They are made again.
    pub fn forget_plans(&mut self) {
        self.agenda.iter_mut().for_each(|agenda| **agenda = Agenda::new(agenda.base));
        for frame in &mut self.frames {
            match frame {
                Frame::Step(_, Progress::Branches(branches)) => branches.iter_mut().for_each(Self::forget_plans),
                Frame::Step(_, Progress::Achieving(course)) => {
                    let (aims, errand) = (std::mem::take(&mut course.aims), std::mem::take(&mut course.errand));
                    let deeds = course.deeds.drain(..).take(usize::from(!errand.is_empty())).collect();
                    **course = Course { aims, errand, deeds, ..Course::default() };
                }
                Frame::Goal(pursuit) => pursuit.since = pursuit.since.map(|_| 0),
                Frame::Step(..) => {}
            }
        }
    }

    /// Whether one of its goals or errands has the thing as an argument.
    pub fn concerns(&self, thing: Thing) -> bool {
        self.any(&mut |frame| match frame {
            Frame::Goal(Pursuit { call: Call { args, .. }, .. }) | Frame::Step(_, Progress::Errand { args, .. }) => {
                args.iter().any(|arg| arg.thing() == Some(thing))
            }
            Frame::Step(..) => false,
        }) || self.foresees(&|_, args| args.contains(&Value::Thing(thing)))
    }

    /// Whether a walk is among its steps under way.
    pub fn has_walk(&self, program: &Program) -> bool {
        self.any(&mut |frame| matches!(frame, Frame::Step(step, _) if matches!(program.steps[*step].op, Op::Walk(_))))
    }

    /// Whether it was restored into a program in which one of its steps or goals has been edited.
    pub fn is_outdated(&self) -> bool {
        self.any(&mut |frame| match frame {
            Frame::Step(step, _) => step.0 == GONE,
            Frame::Goal(pursuit) => pursuit.call.goal.0 == GONE,
        })
    }
}
