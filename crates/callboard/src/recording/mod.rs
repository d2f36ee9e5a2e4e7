//! Recordings: one file that holds a run's scenario, inputs, events, decisions, frames and snapshots.

mod courier;
mod frames;
mod playback;
mod recorder;
mod resuming;
mod scribe;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base::{Diagnostic, Tick};
use formats::recording::{self as file, Reader};
use serde::{Deserialize, Serialize};

pub use self::playback::{RecordedEvent, RecordedFrame, RecordedPose, RecordedThing};
pub use self::recorder::Recorder;
use crate::{Error, Input, Outcome, Problem, Scenario};

/// A run that has been recorded, to be played back, asked about, or taken up again at any moment.
///
/// Reading never changes it. Of a damaged one it gives what can be read, and [`warnings`](Self::warnings) says so.
pub struct Recording {
    path: PathBuf,
    reader: Reader,
    /// By the step that took them in.
    inputs: OnceCell<BTreeMap<u32, file::Inputs>>,
    /// Those that have been loaded.
    editions: RefCell<BTreeMap<i64, Scenario>>,
    doubts: RefCell<Vec<Diagnostic>>,
}

/// One item of the JSON of a step's inputs.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Logged {
    Reload { reload: i64 },
    Input(Input),
}

fn step_at(time_s: f64) -> u32 {
    (time_s / Tick(1).seconds()).round() as u32
}

impl Recording {
    /// Fails if the file is no recording, is of a newer format, or is damaged beyond reading.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, (inputs, editions, doubts)) = (path.as_ref().to_owned(), Default::default());
        Ok(Self { reader: Reader::open(&path).map_err(Error::one)?, path, inputs, editions, doubts })
    }

    fn meta(&self, key: &str) -> &str {
        self.reader.meta.get(key).map_or("", String::as_str)
    }

    /// That of its scenario.
    pub fn name(&self) -> &str {
        self.meta("scenario")
    }

    /// The [release](crate::RELEASE) that wrote it.
    pub fn release(&self) -> &str {
        self.meta("release")
    }

    /// That of the run, at its end.
    pub fn seed(&self) -> u64 {
        self.meta("seed").parse().unwrap_or_default()
    }

    /// That of the scenario, at its end.
    pub fn scenario_hash(&self) -> u64 {
        u64::from_str_radix(self.meta("scenario_hash"), 16).unwrap_or_default()
    }

    fn last_step(&self) -> u32 {
        self.meta("last_step").parse().unwrap_or_default()
    }

    /// The simulated time from which it goes: 0, unless it was begun in mid-run.
    pub fn start_s(&self) -> f64 {
        let first = self.reader.rows::<file::Snapshot>("step = (SELECT MIN(step) FROM snapshots)").pop();
        first.map_or(0.0, |(_, own)| Tick(own.step).seconds())
    }

    /// The simulated time up to which it goes.
    pub fn end_s(&self) -> f64 {
        Tick(self.last_step()).seconds()
    }

    /// At its end. `None` if it was not [finished](Recorder::finish).
    pub fn state_hash(&self) -> Option<u64> {
        u64::from_str_radix(self.meta(file::FINISHED), 16).ok()
    }

    /// At its end.
    pub fn outcome(&self) -> Option<Outcome> {
        [("success", Outcome::Success), ("fail", Outcome::Fail)]
            .into_iter()
            .find(|own| own.0 == self.meta("outcome"))
            .map(|own| own.1)
    }

    /// The names of the checkpoint scenes that were reached, in order, each with the moment to [`resume`](Self::resume) at.
    pub fn checkpoints(&self) -> Vec<(String, f64)> {
        let events = self.reader.rows::<file::Event>("type = 'checkpoint'").into_iter();
        events
            .filter_map(|(_, event)| Some((event.text.split_once(": ")?.1.to_owned(), Tick(event.step).seconds())))
            .collect()
    }

    /// What has been found to be damaged or doubtful in all that has been read of it so far.
    pub fn warnings(&self) -> Vec<Problem> {
        let mut parts = self.reader.damaged();
        let damage = (!parts.is_empty()).then(|| {
            parts.retain(|&part| part != "file");
            let help = match &parts[..] {
                [] => "nothing that was needed has been found missing".to_owned(),
                parts => format!("some of its {} are lost", parts.join(" and ")),
            };
            Diagnostic::warning(format!("{} is damaged, so this is only what can be read of it", self.path.display()))
                .help(help)
        });
        let cut_short = self.state_hash().is_none().then(|| {
            Diagnostic::warning(format!("{} was not finished, and goes up to {} s", self.path.display(), self.end_s()))
        });
        damage.into_iter().chain(cut_short).chain(self.doubts.borrow().iter().cloned()).map(Problem).collect()
    }

    fn doubt(&self, doubt: Diagnostic) {
        let mut doubts = self.doubts.borrow_mut();
        if !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("{} {cause}", self.path.display()))
    }
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Recording").field("path", &self.path).finish_non_exhaustive()
    }
}
