//! The plain data that a host, the stage included, exchanges with a run. Velocities go out on the bodies.

use base::{Thing, Vec3};
use program::{ActionId, Args, Casting, QualityId, Sense, Serial, Value};
use serde::{Deserialize, Serialize};

/// Names one start of one action, until it ends or is cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticket {
    pub actor: Thing,
    pub serial: Serial,
}

/// Every change from outside is one of these.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    Move {
        thing: Thing,
        to: Vec3,
    },
    /// The stage moves each body that is its own by its velocity.
    Stride,
    Remove(Thing),
    /// The host has added it since the last step, and nothing has heard of that yet.
    Welcome(Thing),
    /// The ground has changed since the last step.
    Rebaked,
    Perceive {
        actor: Thing,
        sense: Sense,
        things: Vec<Thing>,
    },
    Cast(Thing, Casting),
    /// Whether a player decides for the actor.
    Play(Thing, bool),
    Pursue(Thing, program::Call),
    /// A lift has an actor at this height, between floors or not.
    Carry {
        thing: Thing,
        z: f32,
        is_aloft: bool,
    },
    /// With none, the room's air is even.
    Spread(Thing, Option<Box<crate::Spread>>),
    Set {
        thing: Thing,
        quality: QualityId,
        value: Value,
    },
    Done(Ticket),
    Failed(Ticket, Box<str>),
    /// The trainer takes the choice with this label.
    Choose(Box<str>),
    /// A line such as a scene has.
    Direct(Box<str>),
    /// Every random stream starts afresh from this.
    Seed(u64),
}

#[derive(Clone, Debug)]
pub enum Request {
    Start { ticket: Ticket, action: ActionId, args: Args, duration_s: f32 },
    Cancel(Ticket),
}
