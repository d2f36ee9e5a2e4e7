//! The truth, the senses that read it, the effects of actions on it, and what crosses the boundary to a host.
//! It knows nothing of minds. Internal to Callboard: it promises no stable API.

mod actions;
mod avatars;
mod blackboard;
mod bodies;
mod boundary;
mod crews;
mod entrances;
mod exits;
mod grips;
mod news;
mod props;
mod reservations;
mod rules;
mod senses;
mod soundness;
mod sounds;
mod spread;
mod truth;
mod turns;
mod view;

pub use actions::{Ending, Underway};
use base::{Thing, Tick};
pub use bodies::build;
pub use boundary::{Input, Request, Ticket};
pub use crews::{Enlistment, Muster};
use nav::Ground;
pub use news::{News, Touch};
use program::{Happening, Program};
pub use senses::{Attention, Faculties, Scenery, Senses};
pub use sounds::Utterance;
pub use spread::Spread;
pub use truth::{StoredTruth, Truth};
pub use view::World;

/// What a run is built on, and never changes.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub program: &'a Program,
    pub ground: &'a Ground,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub tick: Tick,
    pub actor: Option<Thing>,
    pub what: Happening,
}
