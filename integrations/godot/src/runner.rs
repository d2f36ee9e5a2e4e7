//! The node that holds a run: how one is started, and how a refusal reaches a script.

use std::cell::RefCell;
use std::collections::BTreeMap;

use callboard::{Axes, Input, Level, Options, Runner, Scenario, Simulation, ThingId};
use godot::prelude::*;

use crate::bodies::Body;
use crate::level::CallboardLevel;
use crate::variants::{borrowed, point, written};

pub type Refusal = Box<dyn std::error::Error>;

const NOT_RUNNING: &str = "the simulation is not running: wait for its \"started\" signal, or call start()";

/// The native base of `CallboardSimulation`, which is the node to use.
///
/// A call that is refused changes nothing, reports an error, and returns `false` or an empty value.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct CallboardRunner {
    /// The same scenario, seed and inputs give the same run.
    #[export]
    #[init(val = 1)]
    random_seed: i64,
    /// It changes the speed of a run, and nothing else. Zero means one for each core.
    #[export(range = (0.0, 64.0))]
    #[init(val = 1)]
    threads: u32,
    /// The game answers every action, and Callboard carries out none itself.
    #[export]
    host_performs_actions: bool,
    /// Report every event, and not only those that belong in the story of the run.
    #[export]
    keeps_all_events: bool,
    /// The scale of the game's world.
    #[export]
    #[init(val = 1.0)]
    units_per_metre: f64,
    /// The point of the plan (east, north and up, in metres) that is at the game's zero.
    #[export]
    plan_origin: Vector3,

    runner: Option<Runner>,
    level: Option<Level>,
    pub(crate) bodies: BTreeMap<ThingId, Body>,
    last_error: RefCell<GString>,
}

impl CallboardRunner {
    pub(crate) fn running(&self) -> Option<&Runner> {
        self.runner.as_ref()
    }

    pub(crate) fn running_mut(&mut self) -> Option<(&mut Runner, &mut BTreeMap<ThingId, Body>)> {
        self.runner.as_mut().map(|runner| (runner, &mut self.bodies))
    }

    pub(crate) fn report<T>(&self, result: Result<T, Refusal>) -> Option<T> {
        result.inspect_err(|refusal| _ = self.refuse(GString::from(&refusal.to_string()))).ok()
    }

    pub(crate) fn ask<T>(&self, ask: impl FnOnce(&Runner) -> Result<T, Refusal>) -> Option<T> {
        self.report(self.runner.as_ref().ok_or(NOT_RUNNING.into()).and_then(ask))
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Runner) -> Result<T, Refusal>) -> Option<T> {
        let result = self.runner.as_mut().ok_or(NOT_RUNNING.into()).and_then(change);
        self.report(result)
    }

    pub(crate) fn send(&mut self, input: impl FnOnce() -> Result<Input, Refusal>) -> bool {
        self.change(|runner| Ok(runner.send(input()?)?)).is_some()
    }

    /// Of the level that it was started on, if it has one.
    pub(crate) fn scenario(&self, files: &AnyDictionary, settings: &AnyDictionary) -> Result<Scenario, Refusal> {
        let read = |(name, bytes): (Variant, Variant)| Ok((name.to_string(), bytes.try_to::<PackedByteArray>()?));
        let files = files.iter_shared().map(read).collect::<Result<Vec<_>, Refusal>>()?;
        let files: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
        let settings = written(settings);
        let scenario = match &self.level {
            Some(level) => Scenario::from_files_on(level, &files, &borrowed(&settings)),
            None => Scenario::from_files(&files, &borrowed(&settings)),
        }?;
        scenario.warnings().iter().for_each(|warning| godot_warn!("Callboard: {warning}"));
        Ok(scenario)
    }

    fn axes(&self) -> Result<Axes, Refusal> {
        Ok(Axes::GODOT.units_per_m(self.units_per_metre)?.origin(point(self.plan_origin))?)
    }

    fn new_runner(&self, scenario: &Scenario) -> Result<Runner, Refusal> {
        let options = Options::default().seed(self.random_seed.cast_unsigned()).threads(self.threads as usize);
        let options = if self.host_performs_actions { options.host_performs_actions() } else { options };
        let mut runner = Runner::new(Simulation::new(scenario, options)?, self.axes()?);
        runner.keep_all_events(self.keeps_all_events);
        Ok(runner)
    }
}

#[godot_api]
impl CallboardRunner {
    /// Whether it has started, and has not been stopped.
    #[func]
    fn is_running(&self) -> bool {
        self.runner.is_some()
    }

    /// Why the last call to be refused was, with the place and any advice.
    #[func]
    fn get_last_error(&self) -> GString {
        self.last_error.borrow().clone()
    }

    #[func(rename = _refuse)]
    fn refuse(&self, cause: GString) -> bool {
        godot_error!("Callboard: {cause}");
        self.last_error.replace(cause);
        false
    }

    #[func(rename = _new_level)]
    fn new_level(&self, is_navigation_mesh: bool) -> Option<Gd<CallboardLevel>> {
        let axes = self.report(self.axes())?;
        let level = if is_navigation_mesh { Level::of_navigation_mesh(axes) } else { Level::new(axes) };
        Some(Gd::from_object(CallboardLevel { level }))
    }

    #[func(rename = _start)]
    fn start(&mut self, files: AnyDictionary, settings: AnyDictionary, level: Option<Gd<CallboardLevel>>) -> bool {
        self.level = level.map(|own| own.bind().level.clone());
        self.runner = self.report(self.scenario(&files, &settings).and_then(|own| self.new_runner(&own)));
        self.runner.is_some()
    }

    #[func(rename = _stop)]
    fn stop(&mut self) {
        (self.runner, self.level) = (None, None);
        self.bodies.clear();
    }
}
