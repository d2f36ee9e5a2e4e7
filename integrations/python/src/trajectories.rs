//! Everyone's positions over time, as the command line writes them for PedPy.

use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use callboard::{Options, RELEASE, Runner, Simulation};
use formats::trajectories::Trajectories;
use pyo3::prelude::*;

use crate::error::{refusal, refused};
use crate::frame::Packed;
use crate::host::Host;
use crate::run::Run;

/// When the script ends, the last to leave are on the exit line. Their trails go on for this long.
const WALK_ON_S: f64 = 3.0;

struct Sample {
    /// From 1.
    id: u32,
    frame: u32,
    at: [f64; 3],
}

#[derive(Clone)]
pub struct Trails {
    frames_per_s: u32,
    samples: Arc<Mutex<Vec<Sample>>>,
}

impl Trails {
    pub fn following(runner: &mut Runner, frames_per_s: u32) -> Self {
        let trails = Self { frames_per_s, samples: Arc::default() };
        let follower = trails.clone();
        let follow = move |run: &Simulation| {
            follower.forget_after(run.time_s() - run.step_s());
            follower.sample(run, |_| true, &mut follower.samples());
        };
        follow(runner.run());
        runner.after_each_step(Box::new(follow));
        trails
    }

    fn samples(&self) -> MutexGuard<'_, Vec<Sample>> {
        self.samples.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget_after(&self, time_s: f64) {
        let (last, mut samples) = (time_s * f64::from(self.frames_per_s) + 0.01, self.samples());
        let kept = samples.partition_point(|own| f64::from(own.frame) <= last);
        samples.truncate(kept);
    }

    fn sample(&self, run: &Simulation, is_wanted: impl Fn(usize) -> bool, out: &mut Vec<Sample>) {
        let frame = run.time_s() * f64::from(self.frames_per_s);
        if (frame - frame.round()).abs() < 0.01 {
            let (actors, frame) = (run.actors().enumerate(), frame.round() as u32);
            let wanted = actors.filter(|(index, actor)| actor.is_present() && is_wanted(*index));
            out.extend(wanted.map(|(index, actor)| Sample { id: index as u32 + 1, frame, at: actor.position() }));
        }
    }

    /// They walk on in a copy, so that asking changes nothing.
    fn walk_on(&self, run: &Simulation) -> Result<Vec<Sample>, callboard::Error> {
        let mut samples = Vec::new();
        let is_leaving: Vec<bool> = run.actors().map(|actor| actor.is_leaving()).collect();
        if run.outcome().is_some() && is_leaving.contains(&true) {
            let mut copy = Simulation::restore(run.scenario(), &run.snapshot(), Options::default())?;
            while copy.time_s() < run.time_s() + WALK_ON_S && copy.actors().any(|actor| actor.is_leaving()) {
                copy.step();
                self.sample(&copy, |index| is_leaving.get(index) == Some(&true), &mut samples);
            }
        }
        Ok(samples)
    }
}

/// Those so far, and their last few metres.
fn whole(host: &Host) -> PyResult<(&Trails, Vec<Sample>)> {
    let missing = || refusal("this simulation keeps no trajectories", "give it a frame_rate, such as 10");
    let trails = host.trails.as_ref().ok_or_else(missing)?;
    Ok((trails, trails.walk_on(host.runner.run()).map_err(refused)?))
}

#[pymethods]
impl Run {
    /// As `callboard.tables` reads them.
    fn trajectories(&self, py: Python<'_>) -> PyResult<Packed> {
        self.without_gil(py, |host| {
            let ((trails, last), mut bytes) = (whole(host)?, Vec::new());
            for own in trails.samples().iter().chain(&last) {
                bytes.extend_from_slice([own.id, own.frame].map(u32::to_ne_bytes).as_flattened());
                bytes.extend_from_slice(own.at.map(f64::to_ne_bytes).as_flattened());
            }
            Ok(Packed(bytes))
        })
    }

    fn write_trajectories(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.without_gil(py, |host| {
            let ((trails, last), run) = (whole(host)?, host.runner.run());
            let note = format!("callboard {RELEASE}, seed {}, scenario {:016x}", run.seed(), run.scenario().hash());
            let write = || {
                let mut out = Trajectories::new(BufWriter::new(File::create(&path)?), trails.frames_per_s, &note)?;
                for own in trails.samples().iter().chain(&last) {
                    out.write(own.id as usize, own.frame.into(), own.at)?;
                }
                out.finish()
            };
            let placed = |cause: std::io::Error| format!("cannot write {}: {cause}", path.display());
            Ok(write().map_err(|cause| std::io::Error::new(cause.kind(), placed(cause)))?)
        })
    }
}
