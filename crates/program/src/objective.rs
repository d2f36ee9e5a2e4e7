//! What a run is judged by: objectives, and the tests that a scenario has of itself.

use std::ops::RangeInclusive;

use base::id;
use serde::{Deserialize, Serialize};

use crate::{Origin, Query, SceneId, ScriptId};

id!(ObjectiveId, named "objective");

#[derive(Clone, Debug)]
pub struct Objective {
    pub name: String,
    /// What it demands, as its author wrote it.
    pub written: String,
    pub demand: Demand,
    /// With none, it counts from the start of the run.
    pub from: Option<SceneId>,
    /// Its time is up after so long, on reaching this scene, or when the run ends: whichever is first.
    pub within_s: Option<f32>,
    pub until: Option<SceneId>,
    /// The one whose names its condition uses.
    pub script: Option<ScriptId>,
    pub condition: Query,
    /// Those that it does use. It is not judged until each has been given a value.
    pub names: Vec<String>,
    pub points: f32,
    /// It is an expectation of the test with this index, and is scored only in that test's runs.
    pub test: Option<usize>,
}

/// When an objective's condition must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    Sometime,
    Throughout,
    Finally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    NotBegun,
    Open,
    Met,
    Missed,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub seeds: RangeInclusive<u64>,
    /// As `--set` takes them.
    pub settings: Vec<(String, String)>,
    /// What the trainer does, in order of time.
    pub cues: Vec<(f32, Intervention)>,
    pub until_s: Option<f32>,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
pub enum Intervention {
    Choose(String),
    Direct(String),
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub origin: Origin,
    pub expected: Expected,
    /// The least share of the seeds in which it must be so.
    pub share: f32,
}

#[derive(Clone, Debug)]
pub enum Expected {
    Outcome {
        is_success: bool,
        within_s: Option<f32>,
    },
    Scene {
        scene: SceneId,
        is_reached: bool,
    },
    /// An event has these words in its text, or none has.
    Event {
        words: String,
        happens: bool,
    },
    Objective(ObjectiveId),
}
