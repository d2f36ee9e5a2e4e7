//! The messages between a served run and its clients. The console's TypeScript types are generated from them, and
//! `docs/protocol.md` says how they travel. Internal to Callboard as Rust; as JSON they are versioned.
//!
//! Times are simulated seconds. Positions are metres from the plan's `origin`, with `z` upwards.

/// Derives what every message has. A member's name is the same in Rust, JSON and TypeScript.
macro_rules! messages {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        $item
    )*};
}

mod commands;
mod desk;
pub mod editing;
pub mod frame;
pub mod hosting;
mod minds;
mod stage;
#[cfg(test)]
mod typescript;

use std::sync::Arc;

pub use commands::*;
pub use desk::*;
pub use minds::*;
pub use stage::*;

/// It is in every path. Members and messages may be added within one version, and none is changed or taken away.
pub const VERSION: u32 = 1;

messages! {
    /// What a token allows.
    #[derive(Copy, Eq)]
    #[serde(tag = "type")]
    pub enum Seat {
        Trainer,
        /// The projector's viewpoint, and no commands.
        Audience,
        /// One actor's viewpoint, and its goals.
        Player { actor: u32 },
    }

    /// Whose knowledge the stage is shown by.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(tag = "type")]
    pub enum Viewpoint {
        Truth,
        /// Only what the players know. With none: everybody, and whatever any of them has perceived.
        Projector,
        /// Only what it knows, as it last perceived it.
        Actor { actor: u32 },
    }

    /// What the server sends as text. Each is sent on connecting, and then whenever it has changed.
    #[serde(tag = "type")]
    pub enum Message {
        Hello { version: u32, release: String, seat: Seat },
        /// Only to the trainer.
        Playbook { playbook: Arc<Playbook> },
        /// An actor's viewpoint has only the rooms that it knows, so there it may be sent often.
        Plan { plan: Arc<Plan> },
        /// Those who are new or have changed, and the ids of those who are no longer there or known.
        Cast { changed: Vec<Figure>, gone: Vec<u32> },
        /// The same for places, gates, props and hazards.
        Things { changed: Vec<Thing>, gone: Vec<u32> },
        /// All that is being said.
        Speech { lines: Vec<Speech> },
        Clock { clock: Clock },
        /// Only to the trainer.
        Desk { desk: Arc<Desk> },
        /// The branch's story is its first `keep` lines as they were, and then these. Only to the trainer.
        Story { keep: u32, lines: Vec<Line> },
        /// Of what the client has asked to `inspect`.
        Dossier { dossier: Option<Arc<Dossier>> },
        /// Of the actor whose viewpoint it is, or else of the one that is inspected.
        Outlook { outlook: Option<Arc<Outlook>> },
        /// Only to a player.
        Part { part: Arc<Part> },
        /// To the request with this `id`. It is null if the request could not be read.
        Reply { id: Option<u32>, reply: Reply },
    }
}
