//! What the trainer follows: time, branches, scripts and objectives.

use crate::{Kind, Source};

messages! {
    #[derive(Copy, Eq)]
    pub enum Outcome {
        Success,
        Fail,
    }

    pub struct Clock {
        /// The moment that is shown.
        pub time_s: f64,
        /// How far the branch goes.
        pub end_s: f64,
        pub is_playing: bool,
        /// As it was asked for. A large crowd may go more slowly.
        pub speed: f64,
        /// If not, the past is being reviewed, or the branch is a recording that has been opened.
        pub is_live: bool,
        /// At the moment that is shown.
        pub outcome: Option<Outcome>,
    }

    /// All that a scenario offers the trainer.
    pub struct Playbook {
        /// The main one first, then the scenario's own, then the library's.
        pub scripts: Vec<Script>,
        /// The kinds of which one can be created.
        pub creatable: Vec<Kind>,
        /// The models and roles that an actor can be cast as, and `usual`.
        pub castings: Vec<String>,
        /// The kinds and roles that an order can be given to.
        pub groups: Vec<String>,
    }

    pub struct Script {
        pub name: String,
        pub is_main: bool,
        pub is_library: bool,
        /// It begins with the first.
        pub scenes: Vec<Scene>,
    }

    pub struct Scene {
        /// Among those of all scripts.
        pub id: u32,
        pub name: String,
        pub shape: SceneShape,
        pub is_checkpoint: bool,
        /// As they are written.
        pub directions: Vec<String>,
        pub edges: Vec<Edge>,
        pub source: Source,
    }

    #[derive(Copy, Eq)]
    pub enum SceneShape {
        Plain,
        Fork,
        Join,
    }

    pub struct Edge {
        /// As it is written, less the arrow and what follows: "after 20 min".
        pub cue: String,
        /// Its label, if it is a choice.
        pub choice: Option<String>,
        pub to: Sequel,
    }

    #[derive(Copy, Eq)]
    #[serde(tag = "type")]
    pub enum Sequel {
        Scene { scene: u32 },
        Success,
        Fail,
        /// Of that branch of the script alone.
        End,
    }

    /// How things stand at the moment that is shown.
    pub struct Desk {
        /// The id of the one that is shown.
        pub branch: u32,
        pub branches: Vec<Branch>,
        pub bookmarks: Vec<Bookmark>,
        /// The longest waiting first.
        pub waiting: Vec<Waiting>,
        pub choices: Vec<String>,
        pub objectives: Vec<Objective>,
        /// Those that hold, such as "fire in Room 4". A hundred at most.
        pub situations: Vec<String>,
        pub headcount: Headcount,
        pub players: Vec<Player>,
        /// For a screen that may only watch.
        pub audience_token: String,
        /// What the trainer must know of, such as a recording that cannot be written.
        pub warnings: Vec<String>,
    }

    /// One course of events, which has a recording of its own.
    pub struct Branch {
        pub id: u32,
        pub name: String,
        /// Its recording's path.
        pub file: String,
        pub seed: String,
        /// The branch that it left, at `start_s`.
        pub parent: Option<u32>,
        pub start_s: f64,
        pub end_s: f64,
        /// At its end.
        pub outcome: Option<Outcome>,
    }

    pub struct Bookmark {
        pub time_s: f64,
        pub label: String,
    }

    /// A script is in this scene, and waits on its edges.
    pub struct Waiting {
        pub scene: u32,
        pub since_s: f64,
        /// The cues of those that could still lead on. A join that waits for other branches has none.
        pub cues: Vec<String>,
        /// When one of them will, if no other has by then.
        pub until_s: Option<f64>,
    }

    pub struct Objective {
        pub name: String,
        pub standing: Standing,
        pub met_at_s: Option<f64>,
        pub points: f32,
    }

    #[derive(Copy, Eq)]
    pub enum Standing {
        #[serde(rename = "not begun")]
        NotBegun,
        Open,
        Met,
        Missed,
    }

    #[derive(Copy, Default, Eq)]
    pub struct Headcount {
        pub inside: u32,
        pub safe: u32,
        pub stranded: u32,
        pub incapacitated: u32,
    }

    pub struct Player {
        pub actor: u32,
        pub name: String,
        pub token: String,
        pub is_connected: bool,
    }

    /// One of a branch's story, which goes up to its end whatever moment is shown.
    pub struct Line {
        pub time_s: f64,
        /// The type of its event, such as `said`, `situation` or `objective`. Each scene that is entered is a `scene`,
        /// and each moment to return to a `checkpoint`.
        pub kind: String,
        pub text: String,
        /// Of a `scene` or a `checkpoint`.
        pub scene: Option<u32>,
        /// The name of the first who did it.
        pub actor: Option<String>,
    }
}
