//! What actors do: roles, the models that play them, methods, reactions and their steps.

use base::id;
use serde::{Deserialize, Serialize};

use crate::{
    ActionId, Appraisal, Condition, GoalId, KindId, Part, Prompting, Query, Reads, RelationId, Selection, Term, Var,
    Word,
};

id!(RoleId, named "role");
id!(ModelId, named "model");
id!(MethodId, named "method");
id!(ReactionId, named "reaction");
id!(StepId, named "step");

/// Where something is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    pub file: String,
    pub line: usize,
    /// The line as its author wrote it.
    pub text: String,
    pub is_library: bool,
}

/// Every kind of actor is also a role, which actors of that kind play.
#[derive(Clone, Debug)]
pub struct Role {
    pub name: String,
    pub kind: Option<KindId>,
    /// Known from the start, as they look and where they stand.
    pub knows: Vec<Selection>,
    /// Those that are declared under it.
    pub goals: Vec<GoalId>,
    /// The first whose condition holds is the one in use.
    pub models: Vec<ModelId>,
    /// What is written under the role itself. It is in use beside any of the others.
    pub common: Option<ModelId>,
}

impl Role {
    pub fn new(name: String, kind: Option<KindId>) -> Self {
        Self { name, kind, knows: Vec::new(), goals: Vec::new(), models: Vec::new(), common: None }
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub name: String,
    pub origin: Origin,
    pub role: RoleId,
    /// Played too, while it is in use.
    pub needs: Vec<RoleId>,
    pub condition: Condition,
    pub reactions: Vec<ReactionId>,
    pub avoids: Vec<Avoidance>,
}

#[derive(Clone, Copy, Debug)]
pub enum Shunning {
    Usual,
    /// A metre there counts as this many. Under 1, it draws routes to it.
    Weighted(f32),
    /// Even where there is no other way.
    Strict,
}

/// Places that routes go round.
#[derive(Clone, Debug)]
pub struct Avoidance {
    pub shunning: Shunning,
    pub places: Selection,
    pub reads: Reads,
}

#[derive(Clone, Debug)]
pub struct Method {
    /// Changes whenever its text does.
    pub name: String,
    pub origin: Origin,
    pub goal: GoalId,
    /// With none, every actor has it.
    pub model: Option<ModelId>,
    pub condition: Query,
    pub body: StepId,
}

/// Runs once for each set of values with which its trigger comes true.
#[derive(Clone, Debug)]
pub struct Reaction {
    /// Its model and its trigger, as written.
    pub name: String,
    pub origin: Origin,
    pub model: ModelId,
    pub trigger: Condition,
    /// With one, it runs again this often for as long as its trigger holds, and not before.
    pub period_s: Option<Term>,
    /// It breaks off a reaction whose priority is lower.
    pub priority: f32,
    /// The variables that the trigger names.
    pub vars: Vec<Var>,
    pub response: Response,
}

#[derive(Clone, Copy, Debug)]
pub enum Response {
    Steps(StepId),
    /// It takes no time, and does not wait its turn.
    Feel(Appraisal),
}

#[derive(Clone, Debug)]
pub struct Step {
    /// Its place in a method or reaction. It changes whenever their text does.
    pub name: String,
    pub origin: Origin,
    pub op: Op,
}

#[derive(Clone, Debug)]
pub enum Op {
    Sequence(Vec<StepId>),
    /// Ends when all have, or when one fails.
    Together(Vec<StepId>),
    /// One at a time. A plan says whose turn it is, and otherwise they go as they are written.
    AnyOrder(Vec<StepId>),
    /// A branch of a `Together` that the others do not wait for.
    Meanwhile(StepId),
    Choose {
        condition: Query,
        then: StepId,
        otherwise: Option<StepId>,
    },
    /// As `Choose`. But if `then` fails for a reason that names a thing which the condition has picked, it picks another.
    Pick {
        condition: Query,
        then: StepId,
        otherwise: Option<StepId>,
    },
    /// If its body fails and the condition holds, the body begins again, so many times at most.
    Retry {
        body: StepId,
        condition: Query,
        most: u32,
    },
    /// Fails with these words, which have a slot for each variable.
    Unmet(&'static str, Vec<Part>),
    /// Repeats `body`, and breaks off the moment the condition holds.
    Until {
        condition: Condition,
        body: StepId,
    },
    /// Over the things selected on entry. One that no longer qualifies when its turn comes is skipped.
    /// Under a plan, one that has come to qualify is taken too.
    ForEach {
        things: Selection,
        order: Order,
        body: StepId,
    },
    Times {
        count: Term,
        body: StepId,
    },
    /// Fails the moment the condition stops holding.
    Maintain {
        condition: Condition,
        wording: Vec<Part>,
        body: StepId,
    },
    /// Breaks off its body when the time is up. That is a failure if it `is_deadline`; if not, it lasts just so long.
    Timed {
        duration_s: Term,
        is_deadline: bool,
        body: StepId,
    },
    /// If its body fails, it ends as the handler does, or well if there is none.
    Try {
        body: StepId,
        handler: Option<StepId>,
    },
    /// Others can see that the actor is doing this, for as long as the body lasts.
    Show {
        activity: RelationId,
        args: Vec<Term>,
        body: StepId,
    },
    Let(Var, Term),
    /// Ends the method, with this as its goal's output.
    GiveBack(Term),
    Feel(Appraisal),
    Act {
        action: ActionId,
        args: Vec<Term>,
        /// In place of the action's own.
        duration_s: Option<Term>,
    },
    Pursue {
        goal: GoalId,
        args: Vec<Term>,
        output: Option<Var>,
    },
    Achieve(Box<Quest>),
    /// Makes the goal the root of the planned stack, and does not wait for it.
    Start(GoalId, Vec<Term>),
    Walk(Walk),
    Wait(Term),
    WaitUntil(Condition),
    /// Changes only what the actor believes.
    Note {
        relation: RelationId,
        args: Vec<Term>,
        holds: bool,
    },
    Prompt(Prompting),
    Fail(Word),
    /// The actor is stranded, for this reason or else the one for which its goal first failed.
    GiveUp(Option<Word>),
}

impl Op {
    /// The steps directly under it.
    pub fn children(&self) -> impl Iterator<Item = StepId> {
        let (some, more) = match self {
            Self::Sequence(steps) | Self::Together(steps) | Self::AnyOrder(steps) => (&steps[..], None),
            Self::Choose { then: body, otherwise: more, .. }
            | Self::Pick { then: body, otherwise: more, .. }
            | Self::Try { body, handler: more } => (std::slice::from_ref(body), *more),
            Self::Meanwhile(body)
            | Self::Until { body, .. }
            | Self::Retry { body, .. }
            | Self::ForEach { body, .. }
            | Self::Times { body, .. }
            | Self::Maintain { body, .. }
            | Self::Timed { body, .. }
            | Self::Show { body, .. } => (std::slice::from_ref(body), None),
            _ => (&[][..], None),
        };
        some.iter().copied().chain(more)
    }
}

/// In which a loop takes its things. Ties break on ids.
#[derive(Clone, Debug)]
pub enum Order {
    Any,
    NearestFirst,
    /// The least first, and last those of which it has no value.
    Rising(Term),
}

/// What an `achieve` asks for.
#[derive(Clone, Debug)]
pub struct Quest {
    /// Of those that apply and are not met, the first by priority for which there is a plan is taken.
    pub aims: Vec<Aim>,
    pub most_cost: Option<Term>,
    pub is_optimal: bool,
    pub is_backward: bool,
    /// By which its plans walk, to the thing in the first variable.
    pub walk: StepId,
}

#[derive(Clone, Debug)]
pub struct Aim {
    pub query: Query,
    pub wording: Vec<Part>,
    pub applies: Query,
    pub priority: Term,
    /// For each "than now", a variable that holds the term's value as it is when a plan is made.
    pub baselines: Vec<(Var, Term)>,
}

/// What a single step can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Action(ActionId),
    Goal(GoalId),
    /// The last argument is where to, and one before it is what is pushed.
    Walk(Manner),
}

#[derive(Clone, Debug)]
pub struct Walk {
    /// A [`Term::Nearest`] here means nearest by the way that the actor would take.
    pub to: Term,
    pub manner: Manner,
    pub load: Option<Term>,
}

/// What a walk does about the thing that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    To,
    /// It ends beyond a gate, and not in front of it.
    Through,
    /// At a run, away from hazards, and through the thing if that is a gate.
    Flee,
    /// It keeps near until the other leaves the building.
    Follow,
    /// To a spot of a place, even if it is in it already; if it names itself, of any place near by.
    Stroll,
    /// To where the thing cannot see it.
    Hide,
    /// It takes hold beside whoever is pushing the other, until they let go.
    Assist,
}
