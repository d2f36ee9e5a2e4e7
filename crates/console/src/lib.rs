//! Attaches the trainer's console to a run that a game is hosting. She then directs the game from a browser, as she
//! would the stage: she pauses it, gives orders, asks why, rewinds it and has it debriefed.
//!
//! ```
//! use callboard::{Axes, Options, Runner, Scenario, Simulation};
//! use callboard_console::{Settings, attach};
//!
//! let scenario = Scenario::load("../../examples/hospital-fire", &[])?;
//! let mut runner = Runner::new(Simulation::new(&scenario, Options::default())?, Axes::PLAN);
//! # let folder = std::env::temp_dir().join(format!("attached-{}", std::process::id()));
//! let link = attach(&mut runner, &Settings::default().recordings(&folder))?;
//! println!("The console is at {link}");
//! runner.advance(1.0 / 60.0)?;
//! # drop((runner, std::fs::remove_dir_all(folder)));
//! # Ok::<(), callboard::Error>(())
//! ```

mod attached;
mod branch;
mod bulletin;
mod commands;
mod desk;
mod guard;
mod hatch;
mod marks;
mod routes;
mod seats;
mod server;
mod shelf;
mod show;
mod standing;
mod story;
mod stream;
mod talk;
mod transport;

pub use attached::{Settings, attach};

/// For the command line. It promises no stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::attached::{Attached, no_editors};
    pub use crate::branch::Branch;
    pub use crate::commands::obey;
    pub use crate::desk::Desk;
    pub use crate::hatch::{Errand, Hatch, Refusal};
    pub use crate::seats::Seats;
    pub use crate::server::{Doorway, Server};
    pub use crate::shelf::Shelf;
    pub use crate::show::Show;
    pub use crate::standing::{objective, outcome};
}
