//! What the plugin tells the game, and the game the run.

use bevy_ecs::prelude::*;
use callboard::{Error, FrameEvent, Input, Request};

/// An actor starts or stops an action. A cancellation comes before the start of whatever replaces it.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Requested {
    /// Whose it is.
    pub actor: Entity,
    /// Answer a start that `needs_answer` with [`Input::Done`] or [`Input::Failed`].
    pub request: Request,
}

/// A notable event; or any, after [`keep_all_events`](callboard::Runner::keep_all_events).
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Happened {
    /// Who did it, or to whom it happened.
    pub actor: Option<Entity>,
    /// The first other thing that it is about.
    pub target: Option<Entity>,
    /// Its kind, time and text.
    pub event: FrameEvent,
}

/// Time has jumped: the run has begun, been loaded, or been rewound by the trainer.
/// Drop all tickets before reading this frame's [`Requested`], which has every action that is under way.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reset;

/// An input for the run, with its positions in Bevy's axes.
#[derive(Message, Clone, Debug)]
pub struct SendInput(pub Input);

/// Something that the game sent made no sense, and changed nothing. It is also logged as a warning.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Refused {
    /// The one whose [`Join`](crate::Join) or [`HostMoved`](crate::HostMoved) it was.
    pub entity: Option<Entity>,
    /// The cause, and what to do about it.
    pub error: Error,
}
