//! What a search is asked for, in the scenario's own terms.

use program::{Args, MethodId, StepId, Value, Verb};
use serde::{Deserialize, Serialize};

use super::playbook::{Feature, Key, Move, Point, Root};
use crate::beliefs::Beliefs;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub key: Key,
    pub(super) want: Want,
    /// What is so of the intention itself, beside the beliefs.
    pub(super) facts: Vec<(Feature, Vec<Value>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Want {
    /// With the pairs of them that are in order, unless all are.
    Tasks(Vec<(Task, Args)>, Option<Vec<(usize, usize)>>),
    /// One of the aims of the key's `achieve`, and the variables of its method.
    Aim(usize, program::Locals),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Task {
    Point(Point),
    Move(Move),
}

/// An action or a walk of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub verb: Verb,
    pub args: Args,
    /// The planner's further arguments.
    pub(super) more: Args,
}

/// Something that is left out of plans: it is forbidden, or has failed since the beliefs last changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ban {
    Deed(Verb, Args),
    Method(MethodId, Args),
}

/// Lets one predicate speak of many actions, methods or loops.
#[derive(Clone, Copy)]
pub enum Tag {
    Deed(Verb),
    Method(MethodId),
    Loop(StepId),
}

impl Tag {
    pub fn number(self) -> f32 {
        let (class, id) = match self {
            Self::Deed(Verb::Action(action)) => (0, action.0),
            Self::Deed(Verb::Goal(goal)) => (1, goal.0),
            Self::Deed(Verb::Walk(manner)) => (2, manner as u32),
            Self::Method(method) => (3, method.0),
            Self::Loop(step) => (4, step.0),
        };
        (5 * id + class) as f32
    }

    pub fn with(self, args: &[Value]) -> Vec<Value> {
        tagged(Value::Number(self.number()), args, Value::Nothing).to_vec()
    }
}

/// A tag and the first few arguments, which are enough to tell calls apart.
pub fn tagged<T: Copy>(tag: T, args: &[T], nothing: T) -> [T; 5] {
    std::array::from_fn(|index| index.checked_sub(1).map_or(tag, |index| args.get(index).copied().unwrap_or(nothing)))
}

impl Key {
    pub fn new(beliefs: &Beliefs, root: Root, is_for_repair: bool) -> Self {
        let models = if matches!(root, Root::Goal(_)) { beliefs.profile.models.to_vec() } else { Vec::new() };
        Self { root, models, is_for_repair: is_for_repair || !beliefs.profile.restraints().is_empty() }
    }
}

impl Request {
    pub(super) fn new(beliefs: &Beliefs, key: Key, want: Want, bans: &[Ban]) -> Self {
        let fact = |ban: &Ban| match ban {
            Ban::Deed(verb, args) => (Feature::Banned, Tag::Deed(*verb).with(args)),
            Ban::Method(method, args) => (Feature::Banned, Tag::Method(*method).with(args)),
        };
        Self { key, want, facts: bans.iter().chain(&beliefs.bans()).map(fact).collect() }
    }

    /// For a planned goal, from its beginning.
    pub fn for_goal(beliefs: &Beliefs, call: &program::Call) -> Self {
        let tasks = vec![(Task::Point(Point::Goal(call.goal)), call.args.clone())];
        Self::new(beliefs, Key::new(beliefs, Root::Goal(call.goal), false), Want::Tasks(tasks, None), &[])
    }

    pub fn for_aim(beliefs: &Beliefs, (step, aim): (StepId, usize), locals: &program::Locals, bans: &[Ban]) -> Self {
        Self::new(beliefs, Key::new(beliefs, Root::Quest(step), !bans.is_empty()), Want::Aim(aim, locals.clone()), bans)
    }
}
