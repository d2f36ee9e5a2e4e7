//! What the director runs: scripts as graphs of scenes, and objectives.

use base::id;
use serde::{Deserialize, Serialize};

use crate::{Condition, Effect, GoalId, KindId, ModelId, Origin, RoleId, Selection, Term, Var};

id!(ScriptId, named "script");
id!(SceneId, named "scene");
id!(ObjectiveId, named "objective");

#[derive(Debug)]
pub struct Script {
    pub name: String,
    pub needs: Vec<Prerequisite>,
    /// The variables that its author named.
    pub vars: Vec<(String, Var)>,
    pub first: SceneId,
}

/// Things that must exist for a script to start.
#[derive(Debug)]
pub struct Prerequisite {
    pub things: Selection,
    pub least: usize,
    /// The variable that stands for one of them, drawn at random.
    pub one: Option<Var>,
    /// The name for all of them.
    pub name: String,
    /// Where it is written, should it not be met.
    pub unmet: base::Diagnostic,
}

#[derive(Debug)]
pub struct Scene {
    pub name: String,
    pub script: ScriptId,
    pub commands: Vec<Direction>,
    /// Alternatives: the first to come about is taken.
    pub edges: Vec<Edge>,
}

#[derive(Debug)]
pub enum Direction {
    /// `you` in the arguments is whoever is told.
    Tell {
        whom: Addressee,
        goal: GoalId,
        args: Vec<Term>,
        /// It breaks off a reaction too.
        is_urgent: bool,
        origin: Origin,
    },
    Cast(Addressee, Casting),
    Make(Effect),
    Create {
        kind: KindId,
        place: Option<Term>,
        var: Option<Var>,
    },
    /// To a spot in a place, or to where another thing is. With neither, off the stage.
    Move {
        thing: Term,
        to: Option<Term>,
    },
}

/// How an actor is to act from now on, whatever its own rules say.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Casting {
    Model(ModelId),
    /// This prevails over its other roles.
    Role(RoleId),
    /// By its own rules again.
    Usual,
}

#[derive(Debug)]
pub enum Addressee {
    One(Term),
    Every(Selection),
    /// Those that the prerequisite with this index found.
    Group(usize),
}

#[derive(Debug)]
pub struct Edge {
    pub cue: Cue,
    pub to: Sequel,
}

#[derive(Debug)]
pub enum Cue {
    After(Term),
    When(Condition),
    Choice(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Sequel {
    Scene(SceneId),
    Success,
    Fail,
}

/// Met if its condition holds at some time from the start of a scene to a deadline.
#[derive(Debug)]
pub struct Objective {
    pub name: String,
    pub from: SceneId,
    pub within_s: f32,
    /// It may use the variables of the scene's script.
    pub condition: Condition,
}
