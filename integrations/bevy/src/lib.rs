#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod components;
mod inputs;
mod joining;
mod messages;
mod mirroring;
mod outputs;
mod plugin;
mod resource;

pub use callboard;
#[cfg(feature = "console")]
pub use callboard_console as console;
pub use components::{HostMoved, Join, Placement, Pose, Qualities, Thing};
pub use messages::{Happened, Refused, Requested, Reset, SendInput};
pub use plugin::{CallboardPlugin, CallboardSystems, FrameTime};
pub use resource::Callboard;

/// All that this crate defines, and what a game most often needs of [`callboard`].
pub mod prelude {
    pub use callboard::{Axes, Input, Layer, Level, Options, Outcome, Request, Scenario, Simulation, Value};

    pub use crate::{
        Callboard, CallboardPlugin, CallboardSystems, FrameTime, Happened, HostMoved, Join, Placement, Pose, Qualities,
        Refused, Requested, Reset, SendInput, Thing,
    };
}
