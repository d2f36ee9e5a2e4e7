//! A runner, and what is kept of its frames. Nothing here needs the GIL.

use std::time::Duration;

use callboard::{Error, Outcome, Runner, Simulation};

use crate::frame::{Event, Frame, Gathered};
use crate::trajectories::Trails;

/// A long stretch of time is taken in pieces of this much, between which Ctrl-C is heard.
const PIECE_S: f64 = 0.5;
/// How long to rest between pieces while the trainer has the run paused.
const REST: Duration = Duration::from_millis(20);

pub struct Host {
    pub runner: Runner,
    pub trails: Option<Trails>,
    /// Each with the time that the run had come to. An event's own may be that of its step's start, or of its end.
    pub log: Option<Vec<(f64, Event)>>,
    /// What has happened since Python last took a frame.
    gathered: Gathered,
    is_begun: bool,
    /// The runner's frame is of the time before a restore.
    is_stale: bool,
}

pub fn outcome(run: &Simulation) -> Option<&'static str> {
    run.outcome().map(|own| if own == Outcome::Success { "success" } else { "fail" })
}

/// Whether it has yet to come to `until_s`, and to an outcome.
pub fn is_before(run: &Simulation, until_s: f64) -> bool {
    run.outcome().is_none() && run.time_s() < until_s - run.step_s() / 2.0
}

impl Host {
    pub fn new(runner: Runner, trails: Option<Trails>, keeps_events: bool) -> Self {
        let log = keeps_events.then(Vec::new);
        Self { runner, trails, log, gathered: Gathered::default(), is_begun: false, is_stale: false }
    }

    pub fn is_begun(&self) -> bool {
        self.is_begun
    }

    fn advance(&mut self, seconds: f64) -> Result<(), Error> {
        self.runner.advance(seconds).map(|()| self.gather())
    }

    fn gather(&mut self) {
        self.is_stale = false;
        if self.runner.is_reset() && self.runner.is_live() {
            self.forget_the_future(self.runner.events().first().map_or(self.runner.run().time_s(), |own| own.time_s));
        }
        let (events, now_s) = (self.gathered.add(&self.runner), self.runner.run().time_s());
        if let Some(log) = self.log.as_mut().filter(|_| self.runner.is_live()) {
            log.extend(events.iter().map(|event| (now_s, event.clone())));
        }
    }

    /// Time has jumped to `from_s`, and may have gone on since.
    fn forget_the_future(&mut self, from_s: f64) {
        self.log.iter_mut().for_each(|log| log.retain(|(by_s, event)| *by_s <= from_s || event.0 < from_s));
        self.trails.iter().for_each(|trails| trails.forget_after(self.runner.run().time_s()));
    }

    pub fn refresh(&mut self) -> Result<(), Error> {
        if self.is_stale && !self.is_begun { self.advance(0.0) } else { Ok(()) }
    }

    /// Lets the first piece of `left_s` pass, and returns whether there is more.
    pub fn step_piece(&mut self, left_s: &mut f64) -> Result<bool, Error> {
        // The last piece is long too, so that the runner places the host's bodies, and gives them no velocity to go by.
        let piece_s = if (2.0 * PIECE_S..f64::INFINITY).contains(left_s) { PIECE_S } else { *left_s };
        let before = self.runner.run().outcome();
        self.advance(piece_s)?;
        *left_s -= piece_s;
        Ok(*left_s > 0.0 && self.runner.run().outcome() == before)
    }

    /// The same, of the time that is left until `until_s`.
    pub fn run_piece(&mut self, until_s: f64) -> Result<bool, Error> {
        self.refresh()?;
        let (run, from_s) = (self.runner.run(), self.runner.time_s());
        let end_s = (until_s / run.step_s()).round() * run.step_s();
        self.advance(if is_before(run, until_s) { (end_s - from_s).clamp(0.0, PIECE_S) } else { 0.0 })?;
        let has_more = is_before(self.runner.run(), until_s);
        if has_more && self.runner.time_s() == from_s {
            std::thread::sleep(REST);
        }
        Ok(has_more)
    }

    pub fn begin_step(&mut self, seconds: f64) -> Result<(), Error> {
        self.runner.begin_step(seconds).map(|()| self.is_begun = true)
    }

    pub fn take_frame(&mut self) -> Frame {
        if std::mem::take(&mut self.is_begun) {
            self.runner.finish_step();
            self.gather();
        }
        std::mem::take(&mut self.gathered).into_frame(&self.runner)
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), Error> {
        self.runner.restore(snapshot)?;
        (self.gathered, self.is_stale) = (Gathered::default(), true);
        self.forget_the_future(self.runner.run().time_s());
        Ok(())
    }
}
