//! Methods as they are run: steps of code over a frame of slots. It is known beforehand which variables are bound at
//! each point, so backtracking never has to unbind one.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::facts::{Index, Relation};
use super::hash::mix_all;
use crate::{ActionId, Comparison, GoalId, MethodId, Operator, ProcedureId, TaskId, Term, TypeId, Value, Var};

pub type Terms = Box<[Term]>;
pub type Vars = SmallVec<[Var; 4]>;

/// If it succeeds the next one follows.
#[derive(Clone, Debug)]
pub struct Op {
    pub does: Does,
    pub otherwise: u32,
}

/// A test has the answer that makes it succeed. Numbers are worked out on a stack, where NaN is no value.
#[derive(Clone, Debug)]
pub enum Does {
    Fail,
    /// Leaves the step.
    Stop(bool),
    Holds(Relation, Terms, bool),
    Equal(Term, Term, bool),
    Is(Term, TypeId, bool),
    Compare(Comparison, bool),
    Set(Var, Term),
    /// Points a cursor at the facts that may have these values in the index's columns.
    Seek {
        cursor: Var,
        index: Index,
        key: Terms,
    },
    Match {
        cursor: Var,
        index: Index,
        columns: Box<[Column]>,
    },
    Member {
        cursor: Var,
        var: Var,
        of: TypeId,
    },
    Number(f64),
    Variable(Var),
    Fluent(Relation, Terms),
    Ask(ProcedureId, Terms),
    Arithmetic(Operator),
    Bind(Var),
    /// Starts a list of the ways in which a precondition holds. Its bounds are in the cursor and the slot after.
    List {
        cursor: Var,
    },
    Enlist {
        cursor: Var,
        keys: usize,
        vars: Box<[Var]>,
    },
    /// Takes the least way off the list.
    Pick {
        cursor: Var,
        keys: usize,
        vars: Box<[Var]>,
    },
    Intend(Edit, Relation, Terms),
    /// Makes all the changes that are intended.
    Commit,
    /// Says how far an action's precondition, or the goal, has been met.
    Note {
        rank: usize,
        conjunct: Option<usize>,
        args: Terms,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Column {
    Is(Term),
    Binds(Var),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    Delete,
    Add,
    Assign,
    Increase,
}

/// A method, for one choice of which of its task's arguments are given.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// `None` for the root, and for an action on its own.
    pub method: Option<MethodId>,
    pub arity: usize,
    pub size: usize,
    /// Where the given arguments go.
    pub inputs: Vars,
    /// The other arguments, once it is done.
    pub outputs: Terms,
    pub steps: Vec<Step>,
    pub ops: Vec<Op>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// `None` if there is nothing to check or do.
    pub entry: Option<u32>,
    /// Where to go on for another way, if there can be one.
    pub retry: Option<u32>,
    /// The variables that are bound before it and matter from then on.
    pub live: Vars,

    /// Which subtask it is, and its arguments.
    pub place: u32,
    pub args: Terms,
    pub then: Then,
}

#[derive(Clone, Debug)]
pub enum Then {
    Proceed,
    Acted(ActionId),
    Call(Call),
    Achieve(GoalId),
    /// Each of these steps has one thing less to wait for. A slot counts them.
    Release(Box<[(Var, u32)]>),
    Return,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub task: TaskId,
    pub bodies: Range<u32>,
    pub inputs: Terms,
    pub outputs: Vars,
    /// The variables that are bound and matter after it.
    pub kept: Vars,
    /// The atoms that it might change, and must not.
    pub wards: Box<[(Relation, Terms)]>,
    /// The atoms that the actions after it are sure to add, or else to delete.
    pub sequels: Box<[(Relation, Terms, bool)]>,
    /// Nothing is left for the caller to do.
    pub is_tail: bool,
    /// The task can come up again under itself.
    pub is_recursive: bool,
}

impl Call {
    /// Of the task and its arguments.
    #[inline]
    pub fn hash(&self, slots: &[Value]) -> u64 {
        mix_all(self.bodies.start.into(), self.inputs.iter().map(|term| term.value(slots)))
    }
}

/// Which of a task's arguments are left for it to bind. Any after the 64th are given.
pub type Mode = (TaskId, u64);

/// The bodies of a domain, or those that one search adds to them.
#[derive(Clone, Debug, Default)]
pub struct Code {
    /// How many bodies there are in the code that this adds to.
    pub first: u32,
    pub bodies: Vec<Body>,
    pub modes: BTreeMap<Mode, Range<u32>>,
    /// Those that the bodies search, in rising order.
    pub indexes: Vec<Index>,
}

/// All that one search runs.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub shared: &'a Code,
    pub own: &'a Code,
}

impl<'a> Program<'a> {
    #[inline]
    pub fn body(self, id: u32) -> &'a Body {
        self.shared.bodies.get(id as usize).unwrap_or_else(|| &self.own.bodies[(id - self.own.first) as usize])
    }

    pub fn root(self) -> u32 {
        self.own.first
    }

    /// The first bodies of a domain's code are its actions, each on its own.
    pub fn action(self, action: ActionId) -> &'a Body {
        &self.shared.bodies[base::Id::index(action)]
    }
}
