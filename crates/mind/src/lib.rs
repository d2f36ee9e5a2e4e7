//! One actor's mind: what it remembers, what it intends, and how it finds its way.
//!
//! Percepts go in and commands come out. This crate does not depend on `world`, so a mind cannot
//! reach the truth. Internal to Callboard: it promises no stable API.

mod beliefs;
mod charting;
mod errands;
mod groups;
mod machine;
mod map;
mod memory;
mod mind;
mod profile;
mod reactions;
mod stack;
mod walk;

use base::{Tick, Vec3};
pub use beliefs::Background;
pub use groups::Groups;
pub use map::Map;
pub use mind::Mind;
use nav::{Build, Ground};
pub use profile::Profile;
use program::{GoalId, Program, RelationId};
pub use walk::{Front, Steering};

/// What all minds share during one tick.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub ground: &'a Ground,
    pub background: &'a Background,
    pub groups: &'a Groups,
    /// The goal that a walk pursues at a closed gate.
    pub get_through: GoalId,
    pub keeps_out_of: RelationId,
    pub hides_from: RelationId,
    pub now: Tick,
}

/// What an actor feels of its own body.
#[derive(Clone, Copy)]
pub struct Stance {
    pub at: Vec3,
    pub build: Build,
    /// It is between floors in a lift, or on a link.
    pub is_aloft: bool,
    /// Whoever it is pushing.
    pub load: Option<Front>,
    /// It has looked round in this tick.
    pub has_looked: bool,
}
