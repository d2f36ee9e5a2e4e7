//! What a program that hosts a served run sends, and what it is answered. Positions are in its own axes.

use std::collections::BTreeMap;

use crate::{Explanation, Objective, Outcome, Value};

pub type Point = [f64; 3];

messages! {
    /// Each is answered, in order.
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum Call {
        /// Loads the scenario, and begins a run of it. Answered with its first `frame`.
        Begin {
            seed: Option<u64>,
            axes: Option<String>,
            #[serde(default)]
            host_moves_bodies: bool,
            #[serde(default)]
            host_performs_actions: bool,
            #[serde(default)]
            keeps_all_events: bool,
            level: Option<Level>,
        },
        /// Takes in where things now are and which actions are over, and answers with the `frame` that is `seconds` on.
        Advance {
            seconds: f64,
            #[serde(default)]
            moves: Vec<(u32, Point)>,
            #[serde(default)]
            done: Vec<u64>,
            #[serde(default)]
            failed: Vec<(u64, String)>,
        },
        /// Answered with `thing`, as are the next three.
        Add { kind: String, name: Option<String>, at: Point },
        AddPlayer { name: String, at: Point },
        Find { name: String },
        Describe { thing: u32 },
        Remove { thing: u32 },
        Set { thing: u32, quality: String, value: Value },
        Cast { actor: u32, casting: String },
        Play { actor: u32, is_played: bool },
        Pursue { actor: u32, goal: String, args: Vec<Value> },
        /// `sense` is `sight` or `hearing`.
        Perceive { actor: u32, sense: String, things: Vec<u32> },
        HostMoves { actor: u32, does: bool },
        HostPerforms { action: String, does: bool },
        Rebake { corners: [Point; 2], triangles: Vec<[Point; 3]> },
        Order { whom: String, text: String },
        Choose { label: String },
        Direct { line: String },
        /// Answered with `standing`.
        Standing {},
        /// Answered with `value`, or with `things`.
        Query { expression: String },
        /// With a deed, why not. Answered with `explanation`.
        Why { actor: u32, not: Option<String> },
        /// Answered with `lines`.
        Lines { layer: String, actor: Option<u32> },
        /// Answered with `snapshot`.
        Snapshot {},
        Restore { snapshot: String },
    }

    #[serde(deny_unknown_fields)]
    pub struct Level {
        pub triangles: Vec<[Point; 3]>,
        #[serde(default)]
        pub is_navigation_mesh: bool,
        /// A step in metres, and a slope in degrees.
        pub walker: Option<[f32; 2]>,
        #[serde(default)]
        pub features: Vec<Placing>,
        /// Each has one point.
        #[serde(default)]
        pub actors: Vec<Placing>,
    }

    #[serde(deny_unknown_fields)]
    pub struct Placing {
        pub kind: String,
        #[serde(default)]
        pub name: String,
        pub points: Vec<Point>,
        #[serde(default)]
        pub qualities: BTreeMap<String, String>,
    }

    #[serde(tag = "type")]
    pub enum Answer {
        Done,
        Error { message: String, help: Option<String> },
        Frame {
            time_s: f64,
            is_reset: bool,
            is_live: bool,
            outcome: Option<Outcome>,
            poses: Vec<Pose>,
            requests: Vec<Request>,
            events: Vec<Event>,
            changes: Vec<Change>,
        },
        Thing { id: u32, name: String, kind: String, position: Option<Point>, qualities: BTreeMap<String, Value> },
        Standing { state_hash: String, scenes: Vec<String>, choices: Vec<String>, objectives: Vec<Objective> },
        Value { value: Value },
        Things { things: Vec<u32> },
        Explanation { explanation: Explanation },
        Lines { lines: Vec<[Point; 2]> },
        /// In Base64.
        Snapshot { snapshot: String },
    }

    pub struct Pose {
        pub actor: u32,
        pub position: Point,
        pub velocity: [f32; 3],
        pub facing: [f32; 3],
        pub gaze: [f32; 3],
        pub gait: String,
        pub face: String,
        pub posture: String,
        pub status: String,
        pub is_present: bool,
        pub is_placed: bool,
        pub is_host_moved: bool,
        pub is_seated: bool,
        pub is_pushing: bool,
        pub is_pushed: bool,
    }

    #[serde(tag = "type")]
    pub enum Request {
        Start { ticket: u64, actor: u32, action: String, args: Vec<Value>, duration_s: f32, needs_answer: bool },
        Cancel { ticket: u64 },
    }

    pub struct Event {
        pub time_s: f64,
        pub kind: String,
        pub actor: Option<u32>,
        pub target: Option<u32>,
        pub text: String,
        pub words: Option<String>,
        pub is_notable: bool,
    }

    #[serde(tag = "type")]
    pub enum Change {
        Added { thing: u32, name: String, kind: String, is_actor: bool },
        Moved { thing: u32, position: Option<Point> },
        Quality { thing: u32, quality: String, value: Value },
    }
}
