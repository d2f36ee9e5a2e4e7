//! One actor's mind: what it remembers, what it intends, and how it finds its way.
//!
//! Percepts go in and commands come out. This crate does not depend on `world`, so a mind cannot
//! reach the truth. Internal to Callboard: it promises no stable API.

mod beliefs;
mod errands;
mod machine;
mod memory;
mod mind;
mod profile;
mod reactions;
mod stack;
mod walk;

use base::{Tick, Vec2};
pub use beliefs::{Background, body_type};
pub use mind::Mind;
use nav::Ground;
pub use profile::Profile;
use program::{GoalId, Program};

/// What all minds share during one tick.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub ground: &'a Ground,
    pub background: &'a Background,
    /// The goal that a walk pursues at a closed gate.
    pub get_through: GoalId,
    pub now: Tick,
}

/// What an actor feels of its own body.
#[derive(Clone, Copy)]
pub struct Stance {
    pub at: Vec2,
    /// Where whoever it is pushing is.
    pub load_at: Option<Vec2>,
    /// It has looked round in this tick.
    pub has_looked: bool,
}
