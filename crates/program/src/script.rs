//! What the director runs: scripts as graphs of scenes. `docs/scripts.md` states what each part means.

use std::ops::RangeInclusive;

use base::{Thing, id};
use serde::{Deserialize, Serialize};

use crate::{
    Case, ConceptId, Effect, Eval, GoalId, KindId, Locals, ModelId, Origin, Query, RoleId, Selection, Term, Type,
    Value, Var, View,
};

id!(ScriptId, named "script");
id!(SceneId, named "scene");

#[derive(Clone, Debug)]
pub struct Script {
    pub name: String,
    pub origin: Origin,
    /// It is the main script unless the scenario says otherwise.
    pub is_main: bool,
    pub parameters: Vec<Parameter>,
    pub needs: Vec<Prerequisite>,
    /// Its names for single values.
    pub vars: Vec<(String, Var, Type)>,
    /// Its names for groups.
    pub groups: Vec<(String, KindId)>,
    pub first: SceneId,
}

/// A number, a text or an answer that a caller gives.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub default: Option<Term>,
}

/// Things that must exist for a script to start.
#[derive(Clone, Debug)]
pub struct Prerequisite {
    /// Empty if they have none.
    pub name: String,
    pub things: Selection,
    /// How many must fit.
    pub count: RangeInclusive<usize>,
    /// How many of those it takes, if not all.
    pub taken: Option<usize>,
    /// It takes those nearest to this, and otherwise draws them.
    pub nearest_to: Option<Term>,
    /// Changes whenever its text does.
    pub version: u32,
    /// Where it is written, should it not be met.
    pub unmet: base::Diagnostic,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    pub origin: Origin,
    pub script: ScriptId,
    pub shape: Shape,
    pub is_checkpoint: bool,
    /// Changes whenever the text of its edges does.
    pub version: u32,
    pub commands: Vec<Direction>,
    /// The same, as their author wrote them.
    pub written: Vec<String>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// Its edges are alternatives, as are those of a join.
    Plain,
    /// Each of its edges begins a branch.
    Fork,
    Join(Join),
}

#[derive(Clone, Debug)]
pub struct Join {
    pub fork: SceneId,
    /// If not, the first branch to arrive is enough.
    pub is_all: bool,
    /// The branches that can lead to it, by their edges' places.
    pub awaited: Vec<u32>,
    /// The scenes of those branches from which it can still be reached.
    pub feeders: Vec<SceneId>,
}

#[derive(Clone, Debug)]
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
    /// It is read when it is given, with what each actor has been taught by then.
    Order {
        whom: Addressee,
        text: String,
    },
    Cast(Addressee, Casting),
    Make(Effect),
    Create {
        kind: KindId,
        count: Term,
        place: Option<Term>,
        /// What the script is to call them.
        name: Option<String>,
    },
    /// To a spot in a place, or to where another thing is. With neither, off the stage.
    Move {
        thing: Addressee,
        to: Option<Term>,
    },
    /// Gives one of the script's names a value.
    Let(String, Term),
    /// The scene waits on it, and stops it on being left.
    Run(Invocation),
    Prompt(Prompting),
}

/// What a scene, a host and an actor can all ask of the director.
#[derive(Clone, Debug)]
pub enum Prompting {
    Start(Invocation),
    /// Those of its instances that have these arguments.
    Stop(Invocation),
    Rule(ConceptId, Vec<Term>, Ruling),
}

/// What is done about a situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It holds, or does not, whatever its condition says.
    Fix(bool),
    Release,
    Monitor,
    Ignore,
}

#[derive(Clone, Debug)]
pub struct Invocation {
    pub script: ScriptId,
    /// For some of its names.
    pub args: Vec<(String, Addressee)>,
}

/// A [`Prompting`] with its terms worked out.
#[derive(Clone, Debug)]
pub enum Prompt {
    Start(ScriptId, Given),
    Stop(ScriptId, Given),
    Rule(Case, Ruling),
}

/// What some of a script's names stand for. A group is in order of id.
pub type Given = std::collections::BTreeMap<String, Vec<Value>>;

impl<V: View> Eval<'_, V> {
    pub fn addressed(&self, whom: &Addressee, locals: &mut Locals) -> Vec<Value> {
        match whom {
            Addressee::One(term) => {
                Some(self.value(term, locals)).filter(|own| !own.is_nothing()).into_iter().collect()
            }
            Addressee::Every(selection) => self.select(selection, locals).into_iter().map(Value::Thing).collect(),
        }
    }

    pub fn things_addressed(&self, whom: &Addressee, locals: &mut Locals) -> Vec<Thing> {
        self.addressed(whom, locals).into_iter().filter_map(Value::thing).collect()
    }

    pub fn given(&self, call: &Invocation, locals: &mut Locals) -> Given {
        call.args.iter().map(|(name, arg)| (name.clone(), self.addressed(arg, locals))).collect()
    }

    pub fn prompt(&self, prompting: &Prompting, locals: &mut Locals) -> Prompt {
        match prompting {
            Prompting::Start(call) => Prompt::Start(call.script, self.given(call, locals)),
            Prompting::Stop(call) => Prompt::Stop(call.script, self.given(call, locals)),
            Prompting::Rule(concept, terms, ruling) => {
                Prompt::Rule(Case { concept: *concept, args: self.values(terms, locals) }, *ruling)
            }
        }
    }
}

/// How an actor is to act from now on, whatever its own rules say.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Casting {
    Model(ModelId),
    /// This prevails over its other roles.
    Role(RoleId),
    /// By its own rules again.
    Usual,
}

#[derive(Clone, Debug)]
pub enum Addressee {
    One(Term),
    Every(Selection),
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub cue: Cue,
    /// Those of the script's that its condition uses. It waits until each has been given a value.
    pub names: Vec<String>,
    pub to: Sequel,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Cue {
    After(Term),
    When(Query),
    Choice(String),
    /// The scripts that the scene runs have ended, if there are any.
    Then,
    /// The goals that the scene has given and the scripts that it runs have all, or any, ended so.
    On {
        is_all: bool,
        /// `None` for either way.
        is_success: Option<bool>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sequel {
    Scene(SceneId),
    Success,
    Fail,
    /// Only this branch is over.
    End,
}

impl Scene {
    /// The scripts that it runs or starts, each with whether it waits on it.
    pub fn calls(&self) -> impl Iterator<Item = (&Invocation, bool)> {
        self.commands.iter().filter_map(|direction| match direction {
            Direction::Run(call) => Some((call, true)),
            Direction::Prompt(Prompting::Start(call)) => Some((call, false)),
            _ => None,
        })
    }
}

impl Edge {
    pub fn scene(&self) -> Option<SceneId> {
        if let Sequel::Scene(scene) = self.to { Some(scene) } else { None }
    }
}
