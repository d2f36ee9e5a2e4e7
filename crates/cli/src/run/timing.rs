//! How long a run's steps take.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

pub struct Timing {
    pub load: Duration,
    /// Of the steps alone, on all threads.
    pub cpu: Duration,
    steps_ms: Vec<f32>,
}

impl Timing {
    pub fn new(load: Duration) -> Self {
        Self { load, cpu: Duration::ZERO, steps_ms: Vec::new() }
    }

    pub fn measure(&mut self, step: impl FnOnce()) {
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        step();
        self.steps_ms.push(wall.elapsed().as_secs_f32() * 1e3);
        self.cpu += cpu.elapsed();
    }

    pub fn wall_s(&self) -> f64 {
        self.steps_ms.iter().copied().map(f64::from).sum::<f64>() / 1e3
    }

    pub fn mean_ms(&self) -> f64 {
        1e3 * self.wall_s() / self.steps_ms.len().max(1) as f64
    }

    pub fn p99_ms(&self) -> f64 {
        let mut sorted = self.steps_ms.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        sorted.get(sorted.len() * 99 / 100).copied().map_or(0.0, f64::from)
    }
}
