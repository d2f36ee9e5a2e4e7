//! A run as a game has it: frame by frame, in the engine's axes, and if need be on a thread of its own.

mod changes;
mod driver;
mod frame;
mod keeper;
mod lines;
mod tracks;
mod worker;

use std::cell::OnceCell;

use self::driver::Driver;
use self::frame::Frame;
pub use self::frame::{Change, Face, FrameEvent, Gait, Pose, Posture};
pub use self::keeper::Keeper;
pub use self::lines::Layer;
use self::worker::Worker;
use crate::{Axes, Error, Input, Request, Scenario, Simulation, ThingId};

const LONGEST_FRAME_S: f64 = 86_400.0;

/// A run that keeps a game's time and speaks its axes. After each [`advance`](Self::advance) the game reads one frame:
/// poses, requests, events and changes.
///
/// ```
/// use callboard::{Axes, Options, Runner, Scenario, Simulation};
///
/// let scenario = Scenario::load("../../examples/hospital-fire", &[])?;
/// let mut runner = Runner::new(Simulation::new(&scenario, Options::default())?, Axes::UNITY);
/// while runner.time_s() < 5.0 {
///     runner.advance(1.0 / 60.0)?;
///     for pose in runner.poses().iter().filter(|pose| pose.is_present) {
///         println!("{:?} is {} at {:?}", pose.actor, pose.gait.name(), pose.position);
///     }
/// }
/// # Ok::<(), callboard::Error>(())
/// ```
///
/// Of a body that [it moves itself](Input::HostMoves), the game sends where it really is before each frame. Afterwards it
/// moves the body by its pose's `velocity` for the frame's seconds, unless the pose [`is_placed`](Pose::is_placed).
pub struct Runner {
    axes: Axes,
    frame: Frame,
    /// It is empty while the worker has it.
    driver: OnceCell<Box<Driver>>,
    worker: Option<Worker>,
}

fn check(seconds: f64) -> Result<(), Error> {
    let error = || Error::because(format!("a frame cannot take {seconds} seconds: give from 0 to {LONGEST_FRAME_S}"));
    (0.0..=LONGEST_FRAME_S).contains(&seconds).then_some(()).ok_or_else(error)
}

impl Runner {
    /// It has a frame from the start. That is a [reset](Self::is_reset), and so is the next.
    pub fn new(run: Simulation, axes: Axes) -> Self {
        let (mut driver, mut frame) = (Box::new(Driver::new(run, axes)), Frame::default());
        driver.advance(0.0);
        driver.publish(&mut frame);
        driver.begin_afresh();
        Self { axes, frame, driver: driver.into(), worker: None }
    }

    fn driver(&self) -> &Driver {
        self.driver.get_or_init(|| self.worker.as_ref().expect("nothing else can have it").wait())
    }

    fn driver_mut(&mut self) -> &mut Driver {
        self.driver();
        self.driver.get_mut().expect("it has been waited for")
    }

    fn check_idle(&self) -> Result<(), Error> {
        let is_idle = self.driver.get().is_some_and(|own| !own.has_frame());
        is_idle.then_some(()).ok_or_else(|| Error::because("a step has been begun, and must be finished first"))
    }

    /// Makes the frame that is `seconds` on, by as many steps as are due. The run goes the same way at any frame rate.
    /// A frame is cut short at the step that brings the run's outcome.
    pub fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        check(seconds).and(self.check_idle())?;
        self.driver_mut().advance(seconds);
        self.finish_step();
        Ok(())
    }

    /// Begins an [`advance`](Self::advance) on another thread. Until it is finished the last frame can still be read,
    /// and whatever needs the run waits for it.
    pub fn begin_step(&mut self, seconds: f64) -> Result<(), Error> {
        check(seconds).and(self.check_idle())?;
        let worker = self.worker.take().map_or_else(Worker::start, Ok)?;
        self.driver.take().into_iter().for_each(|driver| worker.give(driver, seconds));
        self.worker = Some(worker);
        Ok(())
    }

    /// Waits for the step that has been begun, if there is one, and makes its frame the one to read.
    pub fn finish_step(&mut self) {
        self.driver();
        self.driver.get_mut().into_iter().for_each(|own| own.publish(&mut self.frame));
    }

    /// The simulated time of the frame. The run itself is up to one step further on.
    pub fn time_s(&self) -> f64 {
        self.frame.time_s
    }

    /// One for each actor, in the order of [`Simulation::actors`]. Each keeps its index until a reset.
    pub fn poses(&self) -> &[Pose] {
        &self.frame.poses
    }

    /// Those of the frame's steps, in order.
    pub fn requests(&self) -> &[Request] {
        &self.frame.requests
    }

    /// The [notable](crate::Event::is_notable) ones of the frame's steps, in order.
    pub fn events(&self) -> &[FrameEvent] {
        &self.frame.events
    }

    /// Whether later frames have the other events too, of which there are many.
    pub fn keep_all_events(&mut self, all: bool) {
        self.driver_mut().keeps_all_events = all;
    }

    /// How things differ from the frame before.
    pub fn changes(&self) -> &[Change] {
        &self.frame.changes
    }

    /// Whether time has jumped: the run has begun, or been loaded or rewound. The game then drops its tickets, and whatever
    /// it has made for things. The frame's changes have every thing afresh, its requests every action that is under way,
    /// and each of its poses is placed.
    pub fn is_reset(&self) -> bool {
        self.frame.is_reset
    }

    /// False while a trainer reviews the past. Moves and answers are then ignored, and other inputs refused.
    pub fn is_live(&self) -> bool {
        self.frame.is_live
    }

    /// For finding things, and asking questions. Its positions are the plan's.
    pub fn run(&self) -> &Simulation {
        self.driver().keeper.run()
    }

    /// Those that it was made with.
    pub fn axes(&self) -> Axes {
        self.axes
    }

    /// As [`Thing::position`](crate::Thing::position), in the game's axes.
    pub fn position(&self, thing: ThingId) -> Option<[f64; 3]> {
        self.run().thing(thing)?.position().map(|own| self.axes.to_host(own))
    }

    /// As [`Simulation::send`], in the game's axes. Moves and answers are ignored between a jump in time and the frame
    /// that tells of it.
    pub fn send(&mut self, input: Input) -> Result<(), Error> {
        let axes = self.axes;
        self.driver_mut().send(match input {
            Input::Move(thing, to) => Input::Move(thing, axes.to_plan(to)),
            Input::Add(kind, name, at) => Input::Add(kind, name, axes.to_plan(at)),
            Input::Rebake(corners, triangles) => Input::Rebake(
                corners.map(|own| axes.to_plan(own)),
                triangles.into_iter().map(|own| axes.triangle(own)).collect(),
            ),
            other => other,
        })
    }

    /// As [`Simulation::add`], in the game's axes.
    pub fn add(&mut self, kind: &str, name: &str, at: [f64; 3]) -> Result<ThingId, Error> {
        let at = self.axes.to_plan(at);
        self.driver_mut().keeper.live()?.add(kind, name, at)
    }

    /// As [`Simulation::add_player`], in the game's axes.
    pub fn add_player(&mut self, name: &str, at: [f64; 3]) -> Result<ThingId, Error> {
        let at = self.axes.to_plan(at);
        self.driver_mut().keeper.live()?.add_player(name, at)
    }

    /// Appends the ends of lines to draw. Bodies, routes and sight are those of `actor`, or with none, of everyone.
    pub fn lines(&self, layer: Layer, actor: Option<ThingId>, out: &mut Vec<[[f64; 3]; 2]>) {
        let run = self.run();
        let outward = |end| self.axes.to_host(run.scenario.0.outward(end));
        lines::draw(run, layer, actor, &mut |ends| out.push(ends.map(outward)));
    }

    /// A [`snapshot`](Simulation::snapshot), which has all that the game has added, taken over and rebaked.
    pub fn snapshot(&self) -> Vec<u8> {
        self.run().snapshot()
    }

    /// Goes on from what was saved, and ends any recording. The next frame is a reset.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        self.check_idle()?;
        let run = Simulation::restore(self.run().scenario(), saved, self.run().options())?;
        self.driver_mut().keeper.replace(run)
    }

    /// As [`Simulation::reload`]. If the scenario is another, the next frame is a reset.
    pub fn reload(&mut self, scenario: &Scenario) -> Result<Vec<String>, Error> {
        self.driver_mut().keeper.live()?.reload(scenario)
    }

    /// Records the run from now on, as a [`Recorder`](crate::Recorder) does, until that is finished or this is dropped.
    #[cfg(feature = "recording")]
    pub fn record(&mut self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        self.driver_mut().keeper.record(Some(path.as_ref()))
    }

    /// Fails if any of the recording could not be written.
    #[cfg(feature = "recording")]
    pub fn finish_recording(&mut self) -> Result<(), Error> {
        self.driver_mut().keeper.record(None)
    }

    /// For a host that samples a run at its steps, however many a frame has.
    #[doc(hidden)]
    pub fn after_each_step(&mut self, observer: Box<dyn FnMut(&Simulation) + Send>) {
        self.driver_mut().observer = observer;
    }

    /// For the console. `keep` is given a copy of the run, which takes its place.
    #[doc(hidden)]
    pub fn entrust(&mut self, keep: impl FnOnce(Simulation) -> Result<Box<dyn Keeper>, Error>) -> Result<(), Error> {
        self.driver_mut().entrust(keep)
    }

    /// For a server whose host begins again.
    #[doc(hidden)]
    pub fn replace(&mut self, run: Simulation, axes: Axes) -> Result<(), Error> {
        self.check_idle()?;
        self.driver_mut().keeper.replace(run)?;
        (self.axes, self.driver_mut().axes) = (axes, axes);
        Ok(())
    }

    /// For the same, when its host has come back: the next frame is a reset.
    #[doc(hidden)]
    pub fn begin_afresh(&mut self) {
        self.driver_mut().begin_afresh();
    }

    /// For a server that waits on its host: lets the console answer its clients between two frames.
    #[doc(hidden)]
    pub fn attend(&mut self) -> bool {
        self.driver_mut().keeper.attend()
    }
}

/// A step that is under way is waited for, so that no thread outlives the library that an engine then unloads.
impl Drop for Runner {
    fn drop(&mut self) {
        self.worker.take().into_iter().for_each(Worker::stop);
    }
}

impl std::fmt::Debug for Runner {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Runner").field("time_s", &self.time_s()).finish_non_exhaustive()
    }
}
