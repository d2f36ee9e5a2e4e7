//! What passes between a mind and the world: percepts in, commands out, and events for whoever watches.

use base::{Thing, Vec3};
use serde::{Deserialize, Serialize};

use crate::{ActionId, Args, ConceptId, GoalId, KindId, Locals, ObjectiveId, Part, SceneId, Sense, Value};

#[derive(Clone, Copy, Debug)]
pub struct Percept<'a> {
    pub thing: Thing,
    pub kind: KindId,
    pub sense: Sense,
    /// `None` for a sound that comes from everywhere.
    pub at: Option<Vec3>,
    /// The first so many of the kind's qualities.
    pub values: &'a [Value],
}

/// Tells one of an actor's actions from its others.
pub type Serial = u32;

#[derive(Clone, Debug)]
pub enum Command {
    Start {
        serial: Serial,
        action: ActionId,
        args: Args,
        duration_s: f32,
    },
    Cancel(Serial),
    /// Take hold of someone, to push them.
    Grip(Thing),
    /// Take hold of someone who is being pushed already.
    Assist(Thing),
    Release(Thing),
    GiveUp(Reason),
    Report(Happening),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub goal: GoalId,
    pub args: Args,
}

#[derive(Clone, Debug)]
pub enum Happening {
    Scene(SceneId),
    Situation {
        concept: ConceptId,
        args: Args,
        holds: bool,
    },
    Objective {
        objective: ObjectiveId,
        is_met: bool,
    },
    Ended {
        is_success: bool,
    },
    Created(Thing),
    GoalStarted(Call),
    GoalDone(Call),
    GoalFailed(Call, Reason),
    GoalDropped(Call),
    Perceived {
        sense: Sense,
        thing: Thing,
        situation: Option<(ConceptId, Args)>,
    },
    Acted(ActionId, Args),
    Said(Value),
    Gate {
        gate: Thing,
        is_open: bool,
    },
    /// It knows no way to this, or to anything of this kind, and looks for one.
    Searching(Sought),
    /// This is in its way.
    Blocked(Thing),
    /// It has found this gate shut against it, or this lift out of service, and goes another way.
    TurnedBack(Thing),
    /// By this exit, or in this place.
    Safe(Option<Thing>),
    Stranded(Reason),
}

#[derive(Clone, Copy, Debug)]
pub enum Sought {
    Thing(Thing),
    Any(KindId),
}

/// Why something failed, as a sentence with things in it. Minds do not know names, so they are filled in later.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reason(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    Text(String),
    Value(Value),
}

impl Reason {
    pub fn text(text: impl Into<String>) -> Self {
        Self(vec![Piece::Text(text.into())])
    }

    /// Each `{}` in `sentence` stands for the next of `values`.
    pub fn new(sentence: &str, values: &[Value]) -> Self {
        let mut pieces = Vec::new();
        for (index, text) in sentence.split("{}").enumerate() {
            pieces.extend(index.checked_sub(1).and_then(|index| values.get(index)).map(|&value| Piece::Value(value)));
            pieces.push(Piece::Text(text.to_owned()));
        }
        Self(pieces)
    }

    pub fn about(sentence: &str, thing: Thing) -> Self {
        Self::new(sentence, &[Value::Thing(thing)])
    }

    pub fn extend(&mut self, more: Self) -> &mut Self {
        self.0.extend(more.0);
        self
    }

    /// An action's need, as its author wrote it, is not met.
    pub fn unmet(wording: &[Part], args: &Locals) -> Self {
        let mut pieces = vec![Piece::Text("it needs that".to_owned())];
        for part in wording {
            pieces.extend(match part {
                Part::Word(word) if word == "'s" => vec![Piece::Text(word.clone())],
                Part::Word(word) => vec![Piece::Text(format!(" {word}"))],
                Part::Slot(slot) => vec![Piece::Text(" ".to_owned()), Piece::Value(args.get(*slot))],
            });
        }
        Self(pieces)
    }
}

/// How a step, a goal or an action ended.
pub type Outcome = Result<(), Reason>;
