//! A run: its beginning and end, and how calls reach it.

use callboard::{Input, Options, Outcome, Runner, Simulation, ThingId};

use crate::answers::{Arena, Out};
use crate::arguments::definition;
use crate::axes::CbAxes;
use crate::handles::Table;
use crate::identity::{CbThing, Directory, Roster, Stamp};
use crate::result::{CbResult, Result, guard};
use crate::scenario::CbScenario;

static RUNS: Table<Run> = Table::new("run");

/// One run of a scenario. Fixed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CbRun {
    pub index: u32,
    pub generation: u32,
}

/// Start from cb_default_run_def.
#[repr(C)]
pub struct CbRunDef {
    pub size: u32,
    /// It changes the speed of the run, and nothing else. 0 is one for each core.
    pub threads: u32,
    /// You move every body, and say where with cb_run_move.
    pub host_moves_bodies: u8,
    /// You carry out every action, and answer its request.
    pub host_performs_actions: u8,
    /// cb_run_events gives all events, and not only the notable ones.
    pub keeps_all_events: u8,
    /// The same scenario, seed and inputs give the same run.
    pub seed: u64,
    pub axes: CbAxes,
}

pub(crate) struct Run {
    pub runner: Runner,
    /// All that has been given to the host since the last frame.
    pub arena: Arena,
    /// These two are of the last frame.
    pub roster: Roster,
    pub outcome: Option<Outcome>,
    pub is_step_begun: bool,
    /// No frame has told the host of it yet.
    pub has_loaded: bool,
    stamp: Stamp,
}

impl Run {
    fn new(runner: Runner) -> Self {
        let (arena, roster) = Default::default();
        let mut run =
            Self { runner, arena, roster, outcome: None, is_step_begun: false, has_loaded: false, stamp: Stamp::new() };
        run.take_frame();
        run
    }

    pub fn take_frame(&mut self) {
        self.arena.clear();
        self.roster.update(&self.runner, self.stamp);
        self.outcome = self.runner.run().outcome();
        (self.is_step_begun, self.has_loaded) = (false, false);
    }

    /// For handles that come by the thousand: while the last frame still holds, it reads no names.
    #[inline]
    pub fn id(&self, handle: CbThing) -> Result<ThingId> {
        if !self.is_step_begun && !self.has_loaded && self.roster.has(handle) {
            Ok(ThingId::from_number(handle.index))
        } else {
            self.directory().id(handle)
        }
    }

    /// It waits for a step that is under way.
    pub fn directory(&self) -> Directory<'_> {
        Directory { run: self.runner.run(), stamp: self.stamp }
    }
}

impl CbRun {
    pub(crate) fn call(self, call: impl FnOnce(&mut Run) -> Result) -> CbResult {
        self.answer(Ok(()), |run, ()| call(run))
    }

    /// `out` is made first, so that it is zero even if the handle is stale.
    pub(crate) fn answer<T>(self, out: Result<T>, call: impl FnOnce(&mut Run, T) -> Result) -> CbResult {
        guard(|| RUNS.with((self.index, self.generation), |run| call(run, out?)))
    }

    pub(crate) fn send(self, input: impl FnOnce(Directory) -> Result<Input>) -> CbResult {
        self.call(|run| {
            let input = input(run.directory())?;
            Ok(run.runner.send(input)?)
        })
    }
}

impl CbRunDef {
    fn new(size: u32) -> Self {
        let axes = CbAxes::plan();
        Self { size, threads: 1, host_moves_bodies: 0, host_performs_actions: 0, keeps_all_events: 0, seed: 1, axes }
    }

    fn options(&self) -> Options {
        let options = Options::default().seed(self.seed).threads(self.threads as usize);
        let options = if self.host_moves_bodies == 0 { options } else { options.host_moves_bodies() };
        if self.host_performs_actions == 0 { options } else { options.host_performs_actions() }
    }
}

/// What cb_default_run_def calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_def_init(size: u32, def: *mut CbRunDef) -> CbResult {
    guard(|| unsafe { Out::sized(size, def, "def") }.map(|out| out.set(CbRunDef::new(size))))
}

/// Places the cast. The run has a frame from now on, which is a reset, as is the first that is advanced.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cb_run_create(scenario: CbScenario, def: *const CbRunDef, run: *mut CbRun) -> CbResult {
    guard(|| {
        let (out, def) = unsafe { (Out::new(run, "run")?, definition(def, CbRunDef::new(0))?) };
        let axes = def.axes.read()?;
        let mut runner = Runner::new(Simulation::new(&scenario.get()?, def.options())?, axes);
        runner.keep_all_events(def.keeps_all_events != 0);
        let (index, generation) = RUNS.insert(Run::new(runner));
        out.set(CbRun { index, generation });
        Ok(())
    })
}

/// Waits for a step that is under way, and ends the run's console and its recording.
#[unsafe(no_mangle)]
pub extern "C" fn cb_run_destroy(run: CbRun) -> CbResult {
    guard(|| RUNS.remove((run.index, run.generation)))
}

/// All that is drawn at random from now on comes from this seed.
#[unsafe(no_mangle)]
pub extern "C" fn cb_run_reseed(run: CbRun, seed: u64) -> CbResult {
    run.send(|_| Ok(Input::Reseed(seed)))
}

#[cfg(test)]
mod tests;
