//! Simulated time, counted in whole steps so that it never drifts.

use serde::{Deserialize, Serialize};

const TICKS_PER_S: u32 = 20;
pub const STEP_S: f32 = 1.0 / TICKS_PER_S as f32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

/// `01:12`, or `1:00:05` from the first hour on.
pub fn clock(time_s: f64) -> String {
    let seconds = time_s as u64;
    let hours = if seconds >= 3600 { format!("{}:", seconds / 3600) } else { String::new() };
    format!("{hours}{:02}:{:02}", seconds / 60 % 60, seconds % 60)
}

impl Tick {
    pub const NEVER: Self = Self(u32::MAX);

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_S)
    }

    /// The tick nearest to `seconds` from this one. Anything negative or not a number counts as no time.
    pub fn after(self, seconds: f32) -> Self {
        self.plus((seconds * TICKS_PER_S as f32 + 0.5) as u32)
    }

    pub fn plus(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}
