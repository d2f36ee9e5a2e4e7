//! What a client asks for, and what it is answered.

use crate::{Explanation, Value, Viewpoint};

messages! {
    /// A command, as it is sent over a WebSocket.
    pub struct Request {
        pub id: u32,
        pub command: Command,
    }

    /// Those that change the run are refused while it is being reviewed. The trainer's advance it by one step.
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum Command {
        Play {},
        Pause {},
        /// Pauses, and advances by so long.
        Step { seconds: f64 },
        /// Times real time, from 0.1 to 1000.
        Speed { factor: f64 },
        /// Pauses, and reviews that moment of the branch. At its end or beyond, the run is live again.
        Seek { time_s: f64 },
        /// Begins a branch at the moment under review.
        TakeOver { name: Option<String> },
        /// Pauses, and goes to the end of that branch.
        Switch { branch: u32 },
        /// Begins the scenario again, as another branch. With no seed, it keeps the one that it has.
        Restart { seed: Option<u32> },
        /// Marks a moment. A blank label takes the mark away.
        Bookmark { time_s: f64, label: String },
        /// Answered with `recordings`.
        ListRecordings {},
        /// Opens one of those as another branch.
        Open { file: String },

        Choose { label: String },
        StartScript { name: String },
        StopScript { name: String },
        /// A line such as a scene has.
        Direct { line: String },
        /// `whom` is a name, several, a kind, a role or `everyone`; or empty if the order says. Answered with `understood`.
        Order { whom: String, text: String },
        Set { thing: u32, quality: String, value: Value },
        /// As one of the playbook's `castings`.
        Cast { actor: u32, casting: String },
        /// Creates a thing or an actor of one of the playbook's `creatable` kinds, in a place.
        Create { kind: String, place: u32 },
        Remove { thing: u32 },
        /// Hands an actor over to a player. Answered with `token`.
        Invite { actor: u32 },
        /// Gives it back its own will, and voids that token.
        Dismiss { actor: u32 },

        /// A player's: one of the part's goals, with a value for each slot.
        Pursue { goal: String, args: Vec<Value> },
        /// A player's: gives up the goal.
        Halt {},

        /// Answered with `understood`. The order is not given.
        Understand { whom: String, text: String },
        /// Answered with `completions`.
        Complete { whom: String, text: String },
        /// Answered with `explanation`.
        Why { actor: u32 },
        /// The same, about a deed such as "evacuate Mr Rossi".
        WhyNot { actor: u32, deed: String },
        /// The text of a `.play` file that a `Source` names. Answered with `text`.
        Read { file: String },

        /// Changes this connection's viewpoint.
        View { viewpoint: Viewpoint },
        /// Has this connection sent a thing's dossier for as long as it changes.
        Inspect { thing: Option<u32> },
    }

    #[serde(tag = "type")]
    pub enum Reply {
        Done,
        /// Nothing has changed. `message` is one sentence, and `help` may have several lines.
        Error { message: String, help: Option<String> },
        /// `english` has a clause on each line.
        Understood { english: String, formal: String, warnings: Vec<String> },
        Completions { completions: Vec<Completion> },
        Explanation { explanation: Explanation },
        Text { text: String },
        Token { token: String },
        /// The newest first.
        Recordings { recordings: Vec<Stored> },
    }

    pub struct Completion {
        /// The start of the order, which stays as it is.
        pub kept: String,
        /// What follows that.
        pub text: String,
    }

    /// A recording in the server's folder.
    pub struct Stored {
        pub file: String,
        pub end_s: f64,
        pub outcome: Option<crate::Outcome>,
        /// When it was last written, in seconds since 1970.
        pub written_s: f64,
    }
}
