//! What actors do: roles, the models that play them, methods, reactions and their steps.

use base::id;
use serde::{Deserialize, Serialize};

use crate::{ActionId, Condition, GoalId, KindId, Query, Reads, RelationId, Selection, Term, Var, Word};

id!(RoleId, named "role");
id!(ModelId, named "model");
id!(MethodId, named "method");
id!(ReactionId, named "reaction");
id!(StepId, named "step");

/// Every kind of actor is also a role, which actors of that kind play.
#[derive(Debug)]
pub struct Role {
    pub name: String,
    pub kind: Option<KindId>,
    /// Kinds whose things are known from the start, as they look and where they stand.
    pub knows: Vec<KindId>,
    /// The first whose condition holds is the one in use.
    pub models: Vec<ModelId>,
}

#[derive(Debug)]
pub struct Model {
    pub name: String,
    pub role: RoleId,
    pub condition: Condition,
    pub reactions: Vec<ReactionId>,
    pub avoids: Vec<Avoidance>,
}

/// Places that routes go round.
#[derive(Debug)]
pub struct Avoidance {
    /// Even where there is no other way.
    pub is_strict: bool,
    pub places: Selection,
    pub reads: Reads,
}

#[derive(Debug)]
pub struct Method {
    /// Changes whenever its text does.
    pub name: String,
    /// With none, every actor has it.
    pub model: Option<ModelId>,
    pub condition: Query,
    pub body: StepId,
}

/// Runs once for each set of values with which its trigger comes true.
#[derive(Debug)]
pub struct Reaction {
    /// Its model and its trigger, as written.
    pub name: String,
    pub trigger: Condition,
    /// The variables that the trigger names.
    pub vars: Vec<Var>,
    pub body: StepId,
}

#[derive(Debug)]
pub struct Step {
    /// Its place in a method or reaction. It changes whenever their text does.
    pub name: String,
    /// As the author wrote it.
    pub text: String,
    pub op: Op,
}

#[derive(Debug)]
pub enum Op {
    Sequence(Vec<StepId>),
    /// Ends when all have, or when one fails.
    Together(Vec<StepId>),
    Choose {
        condition: Query,
        then: StepId,
        otherwise: Option<StepId>,
    },
    /// Repeats `body`, and breaks off the moment the condition holds.
    Until {
        condition: Condition,
        body: StepId,
    },
    /// Over the things selected on entry. One that no longer qualifies when its turn comes is skipped.
    ForEach {
        things: Selection,
        nearest_first: bool,
        body: StepId,
    },
    /// Succeeds even if its body fails.
    Try(StepId),
    Act(ActionId, Vec<Term>),
    Pursue(GoalId, Vec<Term>),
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
    Fail(Word),
    /// The actor is stranded, for this reason or else the one for which its goal first failed.
    GiveUp(Option<Word>),
}

#[derive(Debug)]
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
