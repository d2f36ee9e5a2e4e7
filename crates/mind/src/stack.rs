//! An intention, as plain data: the goals and steps under way, from the root to what is being done now.

use base::renaming::GONE;
use base::{Thing, Tick};
use program::{Args, Call, Locals, MethodId, Op, Program, Reads, Reason, Serial, StepId};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub frames: Vec<Frame>,
    /// The variables of each goal's method, after those of the root step if the root is not a goal.
    pub scopes: Vec<Locals>,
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
    pub failure: Option<Reason>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Progress {
    NotBegun,
    /// The frame above decides how this one ends.
    Begun,
    /// The index of the next step of a sequence.
    Next(u32),
    /// The things still to come, the next last.
    Remaining(Vec<Thing>),
    Sleeping(Tick),
    /// Handed to the executors. With no serial, or one that has been displaced, it is waiting for them.
    Errand {
        args: Args,
        serial: Option<Serial>,
    },
    Branches(Vec<Stack>),
}

impl Stack {
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn push_goal(&mut self, call: Call) {
        self.frames.push(Frame::Goal(Pursuit { call, tried: SmallVec::new(), failure: None }));
        self.scopes.push(Locals::default());
    }

    /// Starts an empty stack on `step`.
    pub fn begin(&mut self, step: StepId, locals: Locals) {
        self.frames.push(Frame::Step(step, Progress::NotBegun));
        self.scopes.push(locals);
    }

    pub fn pop(&mut self) -> Option<Frame> {
        let frame = self.frames.pop()?;
        if matches!(frame, Frame::Goal(_)) || self.frames.is_empty() {
            self.scopes.pop();
        }
        Some(frame)
    }

    pub fn root_goal(&self) -> Option<&Call> {
        if let Some(Frame::Goal(pursuit)) = self.frames.first() { Some(&pursuit.call) } else { None }
    }

    /// Whether `test` holds for any frame, those of branches included.
    fn any(&self, test: &mut impl FnMut(&Frame) -> bool) -> bool {
        self.frames.iter().any(|frame| {
            test(frame) || matches!(frame, Frame::Step(_, Progress::Branches(branches)) if branches.iter().any(|branch| branch.any(test)))
        })
    }

    /// What the conditions that it waits on depend on.
    pub fn reads(&self, program: &Program) -> Reads {
        let mut reads = Reads::NOTHING;
        self.any(&mut |frame| {
            if let Frame::Step(step, _) = frame
                && let Op::Until { condition, .. } | Op::WaitUntil(condition) = &program.steps[*step].op
            {
                reads |= condition.reads;
            }
            false
        });
        reads
    }

    /// Whether a walk is among its steps under way.
    pub fn has_walk(&self, program: &Program) -> bool {
        self.any(&mut |frame| matches!(frame, Frame::Step(step, _) if matches!(program.steps[*step].op, Op::Walk(_))))
    }

    /// Whether it was restored into a program in which one of its steps has been edited.
    pub fn is_outdated(&self) -> bool {
        self.any(&mut |frame| matches!(frame, Frame::Step(step, _) if step.0 == GONE))
    }
}
