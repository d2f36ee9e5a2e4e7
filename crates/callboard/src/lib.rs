//! Characters for training games and simulations. They act on what they have perceived, follow
//! procedures written in plain English, and find their own way through a crowd.
//!
//! A [`Scenario`] is a plan, a cast and behaviour, compiled once. A [`Simulation`] is one run of it.
//!
//! ```
//! use callboard::{Options, Outcome, Scenario, Simulation};
//!
//! let scenario = Scenario::load("../../examples/hospital-fire", &[])?;
//! let mut run = Simulation::new(&scenario, Options::default().seed(7))?;
//! while run.outcome().is_none() {
//!     run.step();
//!     for event in run.events().filter(|event| event.is_notable()) {
//!         println!("{:6.1} {}", event.time_s(), event.text());
//!     }
//! }
//! assert_eq!(run.outcome(), Some(Outcome::Success));
//! # Ok::<(), callboard::Error>(())
//! ```
//!
//! At any moment an actor can say [`why`](Actor::why) it is doing what it is, and [`why_not`](Actor::why_not)
//! something else. It can be given [an order](Input::Order) in English.
//!
//! A game gives the run to a [`Runner`], which keeps the game's time and speaks its [`Axes`]. The game may bring its own
//! [`Level`], and keep control of bodies or actions.

#![warn(missing_docs)]

/// Declares an enum that other languages know by numbers and names. New variants go last.
macro_rules! named {
    ($(#[$about:meta])* $name:ident { $($(#[$own:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $($(#[$own])* #[doc = concat!("\n\nIts name is `", $text, "`.")] $variant,)* }

        impl $name {
            /// In order of number.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// In lower case.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}

#[cfg(feature = "authoring")]
#[doc(hidden)]
pub mod authoring;
mod axes;
mod classify;
mod cone;
mod constants;
mod directing;
mod drawing;
mod error;
mod event;
mod explanation;
mod host;
mod hosting;
mod level;
mod library;
mod load;
mod meter;
mod narration;
mod newcomers;
#[cfg(feature = "owl")]
mod ontology;
mod orders;
mod placement;
mod rebaking;
#[cfg(feature = "recording")]
mod recording;
mod reloading;
mod runner;
mod scenario;
mod simulation;
mod snapshot;
mod things;
mod tick;
#[cfg(feature = "watching")]
#[doc(hidden)]
pub mod watching;
mod wayfinding;

pub use axes::Axes;
pub use constants::code;
pub use directing::{Objective, Outcome, Scene, Standing};
pub use error::{Error, Problem};
pub use event::Event;
pub use explanation::{Belief, Explanation, Link, Place, Source};
pub use host::{Input, Sense};
pub use hosting::{Request, Ticket};
pub use level::Level;
#[doc(hidden)]
pub use meter::Meter;
#[cfg(feature = "owl")]
#[doc(hidden)]
pub use ontology::owl_as_play;
pub use orders::{Completion, Order};
#[cfg(feature = "recording")]
pub use recording::{RecordedEvent, RecordedFrame, RecordedPose, RecordedThing, Recorder, Recording};
#[doc(hidden)]
pub use runner::Keeper;
pub use runner::{Change, Face, FrameEvent, Gait, Layer, Pose, Posture, Runner};
pub use scenario::Scenario;
pub use simulation::{Options, Simulation};
pub use things::{Actor, Status, Thing, ThingId, Value};
pub use wayfinding::{Route, Steering};

/// So that the manual's Rust is compiled.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;

/// The version of this release.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
