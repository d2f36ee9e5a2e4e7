//! What passes between a mind and the world: percepts in, commands out, and events for whoever watches.

use std::sync::Arc;

use base::{Thing, Tick, Vec3};
use serde::{Deserialize, Serialize};

use crate::{
    ActionId, Appraisal, Args, Case, Casting, ConceptId, Disagreement, Fact, GoalId, KindId, MethodId, ModelId,
    ObjectiveId, Premise, Prompt, QualityId, ReactionId, Reason, Reservation, RestraintId, SceneId, ScriptId, Sense,
    Stand, StepId, Value, Verb,
};

#[derive(Clone, Copy, Debug)]
pub struct Percept<'a> {
    pub thing: Thing,
    pub kind: KindId,
    pub sense: Sense,
    /// `None` for a sound that comes from everywhere.
    pub at: Option<Vec3>,
    /// The first so many of the kind's qualities.
    pub values: &'a [Value],
    /// They are just as one would assume.
    pub is_plain: bool,
    /// All that this sense shows it to be doing.
    pub doing: &'a [Fact],
}

/// What the senses report to.
pub trait Observer {
    fn perceive(&mut self, percept: Percept);
    fn be_told(&mut self, teller: Thing, account: &Account);
    /// Whether it had the thing in sight at its last look. What has been noticed is not missed while it stays in view.
    fn is_watching(&self, thing: Thing) -> bool;
}

/// What one actor tells others of a thing: its beliefs, right or wrong, each with when it got it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Account {
    pub thing: Thing,
    pub kind: KindId,
    pub at: (Option<Vec3>, Tick),
    pub qualities: Vec<(QualityId, Value, Tick)>,
    pub facts: Vec<(Fact, bool, Tick)>,
}

/// What the director asks of one actor.
#[derive(Clone, Debug)]
pub enum Bidding {
    Pursue {
        call: Call,
        by: Teller,
        is_urgent: bool,
    },
    Act(Casting),
    /// In place of those that it has.
    Refrain(Vec<RestraintId>),
    /// Whether a player decides for it. Either way, it gives up what it is doing.
    BePlayed(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Teller {
    Trainer,
    Player,
    Scene(SceneId),
    Actor(Thing),
}

/// In a cast of up to so many, every choice and every belief about an actor is reported.
pub const MOST_IN_DETAIL: usize = 300;

/// Tells one of an actor's actions from its others.
pub type Serial = u32;

#[derive(Clone, Debug)]
pub enum Command {
    Start {
        serial: Serial,
        action: ActionId,
        args: Args,
        duration_s: f32,
        account: Option<Box<Account>>,
    },
    Cancel(Serial),
    /// Take hold of someone, to push them.
    Grip(Thing),
    /// Take hold of someone who is being pushed already.
    Assist(Thing),
    Release(Thing),
    /// Turn the body towards this spot.
    Face(Vec3),
    Feel(Appraisal),
    /// It has begun, or ended, an activity that others can see.
    Show(Fact, bool),
    /// What it shows of itself at a thing that is taken in turns, in place of what it did.
    Stand(Box<Stand>),
    Withdraw(Thing),
    GiveUp(Reason),
    /// In place of all that it has reserved. If any of it cannot be had, it has none.
    Reserve(Vec<Reservation>),
    /// Its plan has ended, with whether it reached this goal.
    Conclude(Call, bool),
    Prompt(Box<Prompt>),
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
    Checkpoint(SceneId),
    /// The trainer has taken this edge of the scene.
    Choice(SceneId, usize),
    /// The trainer has given this direction.
    Directed(Box<str>),
    /// A script other than the main one, with the things that it has single names for.
    Script(ScriptId, Args, Turn),
    Situation(Case, bool),
    /// It has been fixed by hand, or released.
    Ruled(Case, Option<bool>),
    /// The symbol with this index, of a situation that is monitored on request, now stands for these.
    Bound(Case, usize, Box<[Thing]>),
    /// What could not be done, and why.
    Refused(Box<str>),
    /// What an edit of the scenario has done to what was under way.
    Reloaded(Box<str>),
    Objective {
        objective: ObjectiveId,
        is_met: bool,
    },
    Ended {
        is_success: bool,
    },
    /// With the room that it is in.
    Created(Thing, Option<Thing>),
    GoalStarted(Call),
    GoalDone(Call),
    /// With whether it was the whole of the plan.
    GoalFailed(Call, Reason, bool),
    ReactionFailed(ReactionId, Reason),
    GoalDropped(Call),
    Planned(Box<Planned>),
    Chose(Choice, Box<[Premise]>),
    /// What it believes has changed to this.
    Believes(Box<Premise>),
    Felt(Appraisal),
    Shows(Fact, bool),
    /// It has passed over this, for want of accuracy.
    Overlooked(Thing),
    Fumbled(ActionId, Args),
    Removed(Thing),
    Perceived {
        sense: Sense,
        thing: Thing,
        situation: Option<(ConceptId, Args)>,
    },
    Acted(ActionId, Args),
    /// With its listener.
    Said(Value, Option<Thing>),
    /// It is given an order, as that was understood. With whichever actor gave it.
    Ordered(Arc<str>, Option<Thing>),
    Gate {
        gate: Thing,
        is_open: bool,
    },
    /// It knows no way to this, or to anything of this kind, and looks for one.
    Searching(Sought),
    Disagreed {
        resource: Thing,
        other: Thing,
        how: Disagreement,
    },
    /// It has left the line for the first of these, and goes to the second.
    ChangedLine(Thing, Thing),
    /// It has waited too long for this.
    LeftLine(Thing),
    /// This is in its way.
    Blocked(Thing),
    /// It has found this gate shut against it, or this lift out of service, and goes another way.
    TurnedBack(Thing),
    /// By this exit, or in this place.
    Safe(Option<Thing>),
    Stranded(Reason),
    Incapacitated,
}

/// A plan that has been made, or has changed.
#[derive(Clone, Debug)]
pub struct Planned {
    pub purpose: Purpose,
    /// Its actions and walks that are still to be done.
    pub deeds: Vec<(Verb, Args)>,
    pub is_change: bool,
}

#[derive(Clone, Debug)]
pub enum Purpose {
    Goal(Call),
    /// That of an `achieve`, in words.
    Aim(Reason),
}

/// What has become of a script.
#[derive(Clone, Debug)]
pub enum Turn {
    Started,
    Succeeded,
    Failed,
    Stopped,
    Refused(Box<str>),
}

/// Which way an actor has decided to go on.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Model(ModelId),
    Reaction(ReactionId),
    Method(MethodId),
    Step(StepId),
    /// An `if`, and whether it held.
    Branch(StepId, bool),
}

#[derive(Clone, Copy, Debug)]
pub enum Sought {
    Thing(Thing),
    Any(KindId),
}
