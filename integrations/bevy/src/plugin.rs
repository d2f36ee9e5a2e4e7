//! Where the plugin's work falls in a frame.

use bevy_app::{App, Plugin, PostUpdate, PreUpdate};
use bevy_ecs::prelude::*;

use crate::{Callboard, Happened, Refused, Requested, Reset, SendInput, inputs, joining, mirroring, outputs};

/// Runs the [`Callboard`] resource, while there is one.
#[derive(Debug, Default)]
pub struct CallboardPlugin;

/// The tick runs on a thread of its own from `Send` until the next frame's `Receive`, beside animation and rendering.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallboardSystems {
    /// In `PreUpdate`. Waits for the tick, brings the entities up to date, and writes the messages.
    Receive,
    /// In `PostUpdate`. Sends what the game has done, and begins the tick.
    Send,
}

/// The seconds by which each frame advances the run. It is a sixtieth until the game sets it, and 0 pauses the run.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct FrameTime(pub f64);

impl Default for FrameTime {
    fn default() -> Self {
        Self(1.0 / 60.0)
    }
}

impl Plugin for CallboardPlugin {
    fn build(&self, app: &mut App) {
        let receive = (outputs::finish_step, mirroring::things, outputs::poses, outputs::messages).chain();
        let entities = (joining::despawns, joining::joins, inputs::bodies).chain().run_if(Callboard::is_current);
        let send = (entities, inputs::messages, inputs::begin_step).chain();
        app.init_resource::<FrameTime>()
            .add_message::<Requested>()
            .add_message::<Happened>()
            .add_message::<Reset>()
            .add_message::<Refused>()
            .add_message::<SendInput>()
            .add_observer(joining::note_despawn)
            .add_systems(
                PreUpdate,
                (mirroring::clear.run_if(resource_removed::<Callboard>), receive.run_if(Callboard::is_unread))
                    .in_set(CallboardSystems::Receive),
            )
            .add_systems(PostUpdate, send.run_if(Callboard::is_read).in_set(CallboardSystems::Send));
    }
}
