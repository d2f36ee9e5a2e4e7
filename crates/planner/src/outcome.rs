//! What a search comes to.

use crate::{ActionId, FunctionId, GoalId, Job, MethodId, PredicateId, Values};

#[derive(Clone, Debug, PartialEq)]
pub enum Status<P> {
    /// The budget is spent, and the search can be run again.
    Unfinished,
    Found(P),
    Failed(Failure),
}

impl<P> Status<P> {
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Status<Q> {
        match self {
            Self::Unfinished => Status::Unfinished,
            Self::Found(plan) => Status::Found(convert(plan)),
            Self::Failed(failure) => Status::Failed(failure),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// It is proved that there is no plan. The chain leads from what was asked to what is at the bottom of it.
    Impossible(Vec<Lack>),
    /// There is none within the bound on cost.
    TooDear,
    OutOfMemory,
}

/// One link in the reason for there being no plan. An argument that could be anything is `Value::UNBOUND`.
#[derive(Clone, Debug, PartialEq)]
pub enum Lack {
    /// No action that can be done makes this atom so.
    Atom { predicate: PredicateId, args: Values, holds: bool },
    /// None moves this fluent far enough that way.
    Number { function: FunctionId, args: Values, is_rise: bool },
    /// The goal's conjunct of this index can never hold.
    Goal(usize),
    /// The action cannot be done, for want of its precondition's conjunct of this index, if one is to blame.
    Action { action: ActionId, args: Values, conjunct: Option<usize> },
    /// The task cannot be done. If nothing follows in the chain, no method for it applies.
    Job { job: Job, args: Values },
}

/// An action with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub action: ActionId,
    pub args: Values,
}

/// GOAP's answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub deeds: Vec<Deed>,
    pub cost: f64,
}

/// HTN's answer. A node comes after its parent, and actions are in the order in which they are to be done.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree(pub Vec<Node>);

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// `None` for a subtask of the network that was asked for.
    pub parent: Option<u32>,
    /// Which of its parent's subtasks it is. Under an `Achieved`, its place in GOAP's plan.
    pub place: u32,
    pub by: By,
    /// All the parameters of the method, action or goal.
    pub args: Values,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum By {
    Method(MethodId),
    Action(ActionId),
    Achieved(GoalId),
}
