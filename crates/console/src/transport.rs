//! Play, pause and speed: when the next step is due.

use std::time::{Duration, Instant};

/// A run that falls further behind than this gives up the time that it has lost.
const MOST_LAG: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Paused,
    Playing {
        due: Instant,
    },
    /// As fast as it can.
    Stepping {
        left: u32,
    },
}

pub struct Transport {
    pub motion: Motion,
    /// Times real time.
    pub speed: f64,
}

impl Transport {
    /// Of the next step.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        match self.motion {
            Motion::Paused => None,
            Motion::Playing { due } => Some(due),
            Motion::Stepping { .. } => Some(now),
        }
    }

    pub fn count_step(&mut self, step_s: f64, now: Instant) {
        self.motion = match self.motion {
            Motion::Playing { due } if now > due + MOST_LAG => Motion::Playing { due: now },
            Motion::Playing { due } => Motion::Playing { due: due + Duration::from_secs_f64(step_s / self.speed) },
            Motion::Stepping { left: left @ 2.. } => Motion::Stepping { left: left - 1 },
            _ => Motion::Paused,
        };
    }
}
