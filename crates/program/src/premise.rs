//! Single beliefs, as they are given for a choice: what is held to be so, and how that came to be believed.

use base::{Thing, Tick};
use serde::{Deserialize, Serialize};

use crate::{Args, Case, ConceptId, Fact, GoalId, KindId, ModelId, QualityId, ReactionId, Sense, StepId, Value, Verb};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Premise {
    pub claim: Claim,
    pub holds: bool,
    pub source: Source,
    /// When it was last borne out.
    pub at: Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Claim {
    Quality(Thing, QualityId, Value),
    Fact(Fact),
    /// A situation that is broadcast.
    Announced(Case),
    IsA(Thing, KindId),
    Inside(Thing, Thing),
    Apart {
        a: Thing,
        b: Thing,
        distance_m: f32,
    },
    /// It is known where this is.
    Placed(Thing),
    /// Something of this kind is known.
    AnyKnown(KindId),
    Senses(Sense, Thing),
    SensesAny(Sense, KindId),
    Inward(Attitude, Args),
    /// The same, within some time.
    Lately(Attitude, Args),
}

impl Claim {
    pub fn mentions(&self, thing: Option<Thing>) -> bool {
        self.subject() == thing
            || match self {
                Self::Quality(_, _, value) => value.thing() == thing,
                Self::Inside(_, other) | Self::Apart { a: other, .. } => Some(*other) == thing,
                Self::Fact(fact) => fact.args.contains(&thing.into()),
                _ => false,
            }
    }

    /// The thing that it is about, above all.
    pub fn subject(&self) -> Option<Thing> {
        match self {
            Self::Quality(thing, ..)
            | Self::IsA(thing, _)
            | Self::Inside(thing, _)
            | Self::Placed(thing)
            | Self::Apart { b: thing, .. }
            | Self::Senses(_, thing) => Some(*thing),
            Self::Fact(Fact { args, .. })
            | Self::Announced(Case { args, .. })
            | Self::Inward(_, args)
            | Self::Lately(_, args) => args.iter().find_map(|arg| arg.thing()),
            Self::AnyKnown(_) | Self::SensesAny(..) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// Nothing has shown otherwise.
    Assumed,
    Beforehand,
    Seen,
    Heard,
    Smelt,
    /// By whom, and when.
    Told(Thing, Tick),
    /// By looking closely, or by trying something and failing.
    Examined,
    /// It is the actor's own state, deed or note.
    Own,
    Forgotten,
    Announced,
}

impl From<Sense> for Source {
    fn from(sense: Sense) -> Self {
        match sense {
            Sense::Sight => Self::Seen,
            Sense::Hearing | Sense::Hearsay => Self::Heard,
            Sense::Smell => Self::Smelt,
        }
    }
}

/// What an actor can ask of its own mind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attitude {
    Knows,
    KnewBeforehand,
    SeesWalk,
    Intends(GoalId),
    ActsAs(ModelId),
    Recalls(Experience),
}

/// What long-term memory keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Experience {
    Managed(Verb),
    Failed(Verb),
    /// It was broken off for something else.
    Dropped(GoalId),
    Sensed(Sense),
    Witnessed(Sense, ConceptId),
    /// A speaker, and the words.
    HeardSay,
    Overlooked,
    Forgot,
    /// Whether an `if` held, and the things that its variables then stood for.
    Branched(StepId, bool),
    /// Its trigger was over before its turn came.
    Missed(ReactionId),
}
