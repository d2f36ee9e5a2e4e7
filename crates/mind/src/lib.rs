//! One actor's mind: what it remembers, what it intends, and how it finds its way.
//!
//! Percepts go in and commands come out. This crate does not depend on `world`, so a mind cannot
//! reach the truth. Internal to Callboard: it promises no stable API.

mod background;
mod beliefs;
mod charting;
mod commons;
mod deliberation;
mod errands;
mod groups;
mod machine;
mod map;
mod memory;
mod mind;
mod planning;
mod profile;
mod provenance;
mod reactions;
mod recollection;
mod restraints;
mod sensing;
mod soundness;
mod stack;
mod turns;
mod walk;
mod why;

pub use background::Background;
use base::{Tick, Vec3};
pub use groups::Groups;
pub use map::Map;
pub use mind::{Mind, Resumption};
use nav::{Build, Ground};
pub use profile::{Grip, Profile};
use program::{Goal, GoalId, KindId, Program, QualityId, Relation, RelationId, Sense, Value};
pub use recollection::{Recollection, Trace};
pub use sensing::Sensing;
pub use stack::Occasion;
pub use walk::{Front, Steering};
pub use why::{Excuse, Link, Obstacle, Topic};

/// Each actor looks round once in this many steps.
pub const LOOK_TICKS: u32 = 8;
/// Thinking is put off for no more steps than this.
pub const LONGEST_WAIT_TICKS: u32 = 9;

/// What all minds share during one tick.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub ground: &'a Ground,
    pub background: &'a Background,
    pub groups: &'a Groups,
    pub staples: &'a Staples,
    /// The cast is small enough for every choice, and every belief about another actor, to be reported.
    pub is_detailed: bool,
    pub now: Tick,
}

/// What minds act on of the library, and the planners' form of the scenario.
#[derive(Clone)]
pub struct Staples {
    /// The goal that a walk pursues at a closed gate.
    get_through: GoalId,
    default: GoalId,
    idle: GoalId,
    keeps_out_of: RelationId,
    hides_from: RelationId,
    has_activities: bool,
    has_shared: bool,
    /// Those of `planning.play`, if it is used.
    metre_cost: Option<QualityId>,
    thinking_pace: Option<QualityId>,
    thinking_limit: Option<QualityId>,
    playbooks: planning::Playbooks,
}

impl Staples {
    pub fn find(program: &Program) -> Option<Self> {
        Some(Self {
            get_through: program.goal(Goal::GET_THROUGH)?,
            default: program.goal(Goal::DEFAULT)?,
            idle: program.goal(Goal::IDLE)?,
            keeps_out_of: program.relation(Relation::KEEPS_OUT_OF)?,
            hides_from: program.relation(Relation::HIDES_FROM)?,
            has_activities: program.relations.rows().iter().any(|own| own.sense == Some(Sense::Sight)),
            has_shared: program.ontology.qualities.rows().iter().any(|own| own.is_shared),
            metre_cost: program.ontology.quality_named("metre cost"),
            thinking_pace: program.ontology.quality_named("thinking pace"),
            thinking_limit: program.ontology.quality_named("thinking limit"),
            playbooks: planning::Playbooks::default(),
        })
    }
}

/// What an actor feels of its own body.
#[derive(Clone, Copy)]
pub struct Stance<'a> {
    pub at: Vec3,
    /// Its kind, and the values of all its own qualities.
    pub own: (KindId, &'a [Value]),
    pub build: Build,
    /// It is between floors in a lift, or on a link.
    pub is_aloft: bool,
    /// Whoever it is pushing.
    pub load: Option<Front>,
    /// It has looked round in this tick.
    pub has_looked: bool,
    /// How far it could see, if it did.
    pub sight_m: f32,
}
