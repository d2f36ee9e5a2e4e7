//! An intention, as plain data: the goals and steps under way, from the root to what is being done now.

use base::renaming::GONE;
use base::{Thing, Tick};
use program::{
    Args, Call, Fact, Locals, MethodId, Op, Outcome, Premise, Program, ReactionId, Reads, Reason, SceneId, Serial,
    StepId,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stack {
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    pub frames: Vec<Frame>,
    /// The variables of each goal's method, after those of the root step if the root is not a goal.
    pub scopes: Vec<Locals>,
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
    /// With no scene, by the trainer.
    Told(Option<SceneId>),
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

impl Stack {
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn push_goal(&mut self, call: Call) {
        self.push(Frame::Goal(Pursuit { call, tried: SmallVec::new(), failure: None, premises: Box::default() }));
        self.scopes.reserve_exact(1);
        self.scopes.push(Locals::default());
    }

    /// Frames are large and stacks are many, so they grow by little.
    pub fn push(&mut self, frame: Frame) {
        self.frames.reserve_exact(1);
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
        Some(frame)
    }

    pub fn root_goal(&self) -> Option<&Call> {
        if let Some(Frame::Goal(pursuit)) = self.frames.first() { Some(&pursuit.call) } else { None }
    }

    /// Whether `test` holds for any frame, those of branches included.
    pub fn any(&self, test: &mut impl FnMut(&Frame) -> bool) -> bool {
        self.frames.iter().any(|frame| {
            test(frame) || matches!(frame, Frame::Step(_, Progress::Branches(branches)) if branches.iter().any(|branch| branch.any(test)))
        })
    }

    /// What the conditions that it waits on depend on.
    pub fn reads(&self, program: &Program) -> Reads {
        let mut reads = Reads::NOTHING;
        self.any(&mut |frame| {
            if let Frame::Step(step, _) = frame
                && let Op::Until { condition, .. } | Op::Maintain { condition, .. } | Op::WaitUntil(condition) =
                    &program.steps[*step].op
            {
                reads |= condition.reads;
            }
            false
        });
        reads
    }

    /// Whether one of its goals or errands has the thing as an argument.
    pub fn concerns(&self, thing: Thing) -> bool {
        self.any(&mut |frame| match frame {
            Frame::Goal(Pursuit { call: Call { args, .. }, .. }) | Frame::Step(_, Progress::Errand { args, .. }) => {
                args.iter().any(|arg| arg.thing() == Some(thing))
            }
            Frame::Step(..) => false,
        })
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
