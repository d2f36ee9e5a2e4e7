//! Fits a run's fixed steps to a game's frames. The run is kept ahead of the game by less than a step, so that a pose
//! lies between two that are known, and is never late.

use super::changes::Told;
use super::frame::{Frame, FrameEvent};
use super::keeper::{Keeper, Solo};
use super::tracks::Tracks;
use crate::{Axes, Error, Input, Simulation};

/// Frames that are meant to add up to a step do, even in single precision.
const ROUNDING_S: f64 = 1e-6;
/// In a frame of more, a straight line is no longer the way that a body has gone.
const MOST_STEPS_WALKED: u32 = 5;

pub(super) struct Driver {
    pub keeper: Box<dyn Keeper>,
    pub keeps_all_events: bool,
    pub observer: Box<dyn FnMut(&Simulation) + Send>,
    is_entrusted: bool,
    pub axes: Axes,
    ahead_s: f64,
    /// Which course of events the last frame was of, and whether the one before it was of another.
    epoch: Epoch,
    has_jumped: bool,
    needs_reset: bool,
    tracks: Tracks,
    told: Told,
    frame: Frame,
    has_frame: bool,
}

/// A review that catches up with the present is a jump too, since the game has its tickets back.
type Epoch = (u32, u64, bool);

fn epoch(keeper: &dyn Keeper) -> Epoch {
    (keeper.jumps(), keeper.run().scenario().hash(), keeper.is_live())
}

impl Driver {
    pub fn new(run: Simulation, axes: Axes) -> Self {
        let (keeper, (tracks, told, frame)) = (Box::new(Solo::new(run)), Default::default());
        Self {
            epoch: epoch(&*keeper),
            keeper,
            keeps_all_events: false,
            observer: Box::new(|_| {}),
            is_entrusted: false,
            axes,
            ahead_s: 0.0,
            has_jumped: false,
            needs_reset: true,
            tracks,
            told,
            frame,
            has_frame: false,
        }
    }

    /// The next frame is a reset, though time has not jumped.
    pub fn begin_afresh(&mut self) {
        self.needs_reset = true;
    }

    /// Whether it has made one that the game has not yet seen.
    pub fn has_frame(&self) -> bool {
        self.has_frame
    }

    pub fn publish(&mut self, frame: &mut Frame) {
        if std::mem::take(&mut self.has_frame) {
            std::mem::swap(frame, &mut self.frame);
        }
    }

    pub fn entrust(&mut self, keep: impl FnOnce(Simulation) -> Result<Box<dyn Keeper>, Error>) -> Result<(), Error> {
        if self.is_entrusted {
            return Err(Error::because("a console is attached to this run already"));
        }
        let has_jumped = self.epoch != epoch(&*self.keeper);
        (self.keeper, self.is_entrusted) = (keep(self.keeper.run().copy()?)?, true);
        if has_jumped {
            self.epoch.0 = u32::MAX;
        } else {
            self.epoch = epoch(&*self.keeper);
        }
        Ok(())
    }

    pub fn send(&mut self, input: Input) -> Result<(), Error> {
        let is_behind = self.epoch != epoch(&*self.keeper) || (self.has_frame && self.has_jumped);
        let run = self.keeper.run();
        match input {
            Input::Move(..) | Input::Done(_) | Input::Failed(..) if is_behind || !self.keeper.is_live() => Ok(()),
            Input::Move(id, to)
                if let Some((body, to)) = run.state.truth.body_of(id.0).zip(run.inward(to))
                    && run.state.hosting.moves(id.0) =>
            {
                let is_placed = self.has_frame && self.frame.poses.get(body).is_some_and(|own| own.is_placed);
                if !is_placed {
                    self.tracks.report(run, body, to);
                }
                Ok(())
            }
            other => self.keeper.live()?.send(other),
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.keeper.attend();
        self.open_frame();
        let (step_s, whole_s) = (self.keeper.run().step_s(), self.keeper.pace(seconds));
        let (mut left_s, mut steps, mut is_sampled) = (whole_s, 0, true);
        while left_s > self.ahead_s + ROUNDING_S {
            self.tracks.glide(self.keeper.run(), self.ahead_s);
            (left_s, self.ahead_s) = (left_s - self.ahead_s, 0.0);
            if !is_sampled && left_s <= step_s + ROUNDING_S {
                self.tracks.sample(self.keeper.run(), true);
            }
            let outcome = self.keeper.run().outcome();
            if !self.step() {
                left_s = 0.0;
                break;
            }
            (steps, is_sampled, self.ahead_s) = (steps + 1, false, step_s);
            if self.keeper.run().outcome() != outcome {
                left_s = step_s;
            }
        }
        self.tracks.glide(self.keeper.run(), left_s);
        self.ahead_s = Some(self.ahead_s - left_s).filter(|own| *own > ROUNDING_S).unwrap_or_default();

        let (run, frame) = (self.keeper.run(), &mut self.frame);
        if !is_sampled {
            self.tracks.sample(run, steps <= MOST_STEPS_WALKED);
        }
        frame.time_s = run.time_s() - self.ahead_s;
        let times = super::tracks::Times { behind: self.ahead_s / step_s, seconds, simulated_s: whole_s };
        self.tracks.pose(run, self.axes, times, &mut frame.poses);
        self.told.tell(run, self.axes, &mut frame.changes);
        self.has_frame = true;
    }

    fn open_frame(&mut self) {
        let (run, frame, now) = (self.keeper.run(), &mut self.frame, epoch(&*self.keeper));
        frame.requests.clear();
        frame.events.clear();
        frame.changes.clear();
        let has_jumped = std::mem::replace(&mut self.epoch, now) != now;
        (frame.is_reset, frame.is_live) = (std::mem::take(&mut self.needs_reset) || has_jumped, self.keeper.is_live());
        self.has_jumped = has_jumped;
        if has_jumped {
            (self.tracks, self.ahead_s) = (Tracks::default(), 0.0);
        }
        self.tracks.open(run, frame.is_reset, frame.is_live);
        if frame.is_reset {
            self.told = Told::default();
            frame.requests.extend(run.requests_under_way().map(|own| as_asked(own, frame.is_live)));
        }
    }

    fn step(&mut self) -> bool {
        if let (true, Ok(run)) = (self.frame.is_live, self.keeper.live()) {
            self.tracks.send_moves(run);
        }
        if self.frame.is_live != self.keeper.is_live() || !self.keeper.step() {
            return false;
        }
        let (run, frame) = (self.keeper.run(), &mut self.frame);
        self.tracks.follow(run);
        self.told.follow(run);
        frame.is_live.then(|| (self.observer)(run));
        frame.requests.extend(run.requests().map(|own| as_asked(own, frame.is_live)));
        frame.events.extend(run.events().filter(|own| self.keeps_all_events || own.is_notable()).map(FrameEvent::of));
        true
    }
}

/// The past has had its answers.
fn as_asked(mut request: crate::Request, is_live: bool) -> crate::Request {
    if let crate::Request::Start { needs_answer, .. } = &mut request {
        *needs_answer &= is_live;
    }
    request
}
