//! What the entity of a thing or an actor has, and what a game can put on one.

use std::collections::BTreeMap;
use std::ops::Deref;

use bevy_ecs::prelude::*;
use callboard::{ThingId, Value};

/// On the entity of every place, gate, prop, hazard and actor, beside its [`Name`].
/// Despawning a prop's or an actor's entity takes it out of the run.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Thing {
    pub(crate) id: ThingId,
    pub(crate) name: String,
    pub(crate) kind: String,
}

impl Thing {
    pub(crate) fn of(thing: callboard::Thing) -> Self {
        Self { id: thing.id(), name: thing.name().to_owned(), kind: thing.kind().to_owned() }
    }

    /// For an [`Input`](callboard::Input). It may be another after a [`Reset`](crate::Reset).
    pub fn id(&self) -> ThingId {
        self.id
    }

    /// The name of its most particular kind, such as `Nurse`.
    pub fn kind(&self) -> &str {
        &self.kind
    }
}

/// Where a thing or an actor is. It is marked as changed only when it has.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// On the floor, in Bevy's axes.
    pub translation: [f32; 3],
    /// False if it is off the stage, or nowhere in particular.
    pub is_present: bool,
}

impl Placement {
    pub(crate) fn of(pose: &callboard::Pose) -> Self {
        Self { translation: pose.position.map(|own| own as f32), is_present: pose.is_present }
    }

    pub(crate) fn moved(self, to: Option<[f64; 3]>) -> Self {
        Self { translation: to.map_or(self.translation, |to| to.map(|own| own as f32)), is_present: to.is_some() }
    }
}

/// On actors alone: velocity, facing, gaze, gait, face and posture, at this frame's time.
#[derive(Component, Clone, Copy, Debug)]
pub struct Pose(pub(crate) callboard::Pose);

impl Deref for Pose {
    type Target = callboard::Pose;

    fn deref(&self) -> &callboard::Pose {
        &self.0
    }
}

/// A thing's qualities; of an actor, those that can be seen. [`Input::Set`](callboard::Input::Set) changes one.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Qualities(pub(crate) BTreeMap<String, Value>);

impl Qualities {
    /// By its name, such as `open`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// In order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// The game moves this actor or prop, and keeps here where it really is. Removing it hands a body back.
///
/// The plugin puts it on players, and on everyone under [`host_moves_bodies`](callboard::Options::host_moves_bodies).
/// When the run [places](callboard::Pose::is_placed) a body, or puts a prop back on a reset, the plugin writes that here.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct HostMoved(pub [f32; 3]);

/// Adds an entity of the game's own to the run, under its [`Name`] if it has one. It is taken off once it has been sent.
///
/// If the run has one of that name and kind already, as from its cast or a save, the entity stands for that instead.
/// The plugin never despawns such an entity. While the run is at a time before it joined, it has no [`Thing`].
#[derive(Component, Clone, Debug)]
pub struct Join {
    /// A player has none.
    pub(crate) kind: Option<String>,
    pub(crate) at: [f32; 3],
}

impl Join {
    /// As a prop or an actor of one of the scenario's kinds.
    pub fn new(kind: impl Into<String>, at: impl Into<[f32; 3]>) -> Self {
        Self { kind: Some(kind.into()), at: at.into() }
    }

    /// As a player, whom actors see and queue with, and whom the game moves.
    pub fn player(at: impl Into<[f32; 3]>) -> Self {
        Self { kind: None, at: at.into() }
    }
}

/// What an entity of the game's own joined as, by which it is known again after a reset.
#[derive(Component)]
pub(crate) struct Joined(pub Thing);
