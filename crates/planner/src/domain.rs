//! What can be done, whatever the situation: actions, and the methods for tasks.

use base::{Table, id};
use serde::{Deserialize, Serialize};

use crate::{Expr, Formula, Term, Value, Var, Variables};

id!(
    #[derive(Deserialize)]
    TypeId
);
id!(
    #[derive(Deserialize)]
    PredicateId
);
id!(
    #[derive(Deserialize)]
    FunctionId
);
id!(
    #[derive(Deserialize)]
    ProcedureId
);
id!(
    #[derive(Deserialize)]
    ActionId
);
id!(
    #[derive(Deserialize)]
    TaskId
);
id!(
    #[derive(Deserialize)]
    MethodId
);
id!(
    #[derive(Deserialize)]
    GoalId
);

/// Shared by all who plan with it. The objects that it names are the first of every problem.
#[derive(Clone, Debug, Default)]
pub struct Domain {
    /// Their names. A problem says which objects are of each.
    pub types: Table<TypeId, String>,
    pub predicates: Table<PredicateId, Symbol>,
    pub functions: Table<FunctionId, Symbol>,
    pub procedures: Table<ProcedureId, Procedure>,
    pub actions: Table<ActionId, Action>,
    pub tasks: Table<TaskId, Symbol>,
    /// Those of one task are in order of preference.
    pub methods: Table<MethodId, Method>,
    /// Those that methods ask to have achieved.
    pub goals: Table<GoalId, Goal>,
}

impl Domain {
    /// Whether a job that has been stored can be posed with these, among so many objects.
    pub fn admits(&self, job: Job, args: &[Value], count: usize) -> bool {
        args.iter().all(|own| own.is_among(count))
            && match job {
                Job::Action(action) => self.actions.get(action).is_some_and(|own| args.len() <= own.arity),
                Job::Task(task) => self.tasks.get(task).is_some_and(|own| args.len() == own.parameters.len()),
                Job::Achieve(goal) => self.goals.get(goal).is_some_and(|own| args.len() == own.arity),
            }
    }
}

/// The types of a task's parameters restrict it. Those of a predicate or a function only describe it.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub parameters: Variables,
}

#[derive(Clone, Debug)]
pub struct Procedure {
    pub name: String,
    /// What a search is charged, in nodes, for asking.
    pub work: u32,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    /// The first so many variables are its parameters.
    pub arity: usize,
    pub variables: Variables,
    pub precondition: Formula,
    /// All are worked out from the state before. What is both deleted and added holds.
    pub effects: Vec<Effect>,
    /// In the state before. With no value, or one below zero, the action cannot be done.
    pub cost: Expr,
    /// GOAP may use it, and not only a method. All its variables then have types.
    pub is_free: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// It happens for each way in which these make the condition hold.
    pub each: Vec<Var>,
    pub condition: Formula,
    pub change: Change,
}

impl From<Change> for Effect {
    fn from(change: Change) -> Self {
        Self { each: Vec::new(), condition: Formula::TRUE, change }
    }
}

/// An action cannot be done if one of its numeric changes has no value.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Add(PredicateId, Vec<Term>),
    Delete(PredicateId, Vec<Term>),
    /// Made in the order written, with each [`Increase`](Self::Increase), so that two increases add up.
    Assign(FunctionId, Vec<Term>, Expr),
    Increase(FunctionId, Vec<Term>, Expr),
}

impl Change {
    pub fn amount(&self) -> Option<&Expr> {
        if let Self::Assign(.., amount) | Self::Increase(.., amount) = self { Some(amount) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: String,
    pub task: TaskId,
    pub args: Vec<Term>,
    pub network: Network,
    /// The ways in which the precondition holds are tried in rising order of these, and then of their objects.
    /// A key with no value comes last. With no keys, the order is the planner's choice.
    pub keys: Vec<Expr>,
    /// Only the first way is tried.
    pub is_committed: bool,
}

/// Subtasks, and what must hold before them.
#[derive(Clone, Debug)]
pub struct Network {
    /// The first so many variables are its parameters, and the rest are quantified in its precondition.
    pub arity: usize,
    pub variables: Variables,
    pub precondition: Formula,
    /// In an order that `order` allows.
    pub subtasks: Vec<Subtask>,
    /// Pairs of subtasks of which the first is over before the second begins. With none, each follows the last.
    pub order: Option<Vec<(usize, usize)>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subtask {
    pub job: Job,
    pub args: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Job {
    Action(ActionId),
    Task(TaskId),
    /// By whatever free actions GOAP finds. Its arguments are bound by then.
    Achieve(GoalId),
}

#[derive(Clone, Debug)]
pub struct Goal {
    /// The first so many variables are given, and the rest are quantified in its formula.
    pub arity: usize,
    pub variables: Variables,
    pub formula: Formula,
    /// No plan may cost more. It is worked out in the first state.
    pub most_cost: Option<Expr>,
}

impl Goal {
    /// One that always holds.
    pub fn none() -> Self {
        Self { arity: 0, variables: Vec::new(), formula: Formula::TRUE, most_cost: None }
    }
}
