//! A progress bar, for a run that takes long enough to need one and a terminal to show it on.

use std::time::{Duration, Instant};

use callboard::Simulation;
use indicatif::{ProgressBar, ProgressStyle};

const FIRST_AFTER: Duration = Duration::from_millis(800);
const EVERY: Duration = Duration::from_millis(100);
const WHOLE: f64 = 1000.0;

pub struct Progress {
    bar: ProgressBar,
    next: Instant,
    until_s: Option<f64>,
    safe: usize,
    is_shown: bool,
}

impl Progress {
    pub fn new(until_s: Option<f64>) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(WHOLE as u64).with_style(style);
        Self { bar, next: Instant::now() + FIRST_AFTER, until_s, safe: 0, is_shown: false }
    }

    /// Nobody knows when a script will end, so the bar shows how many are safe, or the time if that is further on.
    pub fn update(&mut self, run: &Simulation) {
        self.safe += run.events().filter(|event| event.kind() == "safe").count();
        if Instant::now() >= self.next {
            (self.next, self.is_shown) = (Instant::now() + EVERY, true);
            let actors = run.actors().len();
            let share = (self.safe as f64 / actors.max(1) as f64)
                .max(self.until_s.map_or(0.0, |until_s| run.time_s() / until_s));
            self.bar.set_position((share * WHOLE) as u64);
            self.bar.set_message(format!("{}, {} of {actors} safe", super::clock(run.time_s()), self.safe));
        }
    }

    /// Takes the bar away while `write` uses the terminal.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        if self.is_shown { self.bar.suspend(write) } else { write() }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
