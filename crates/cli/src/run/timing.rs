//! How long a run's steps take.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

pub struct Timing {
    pub load: Duration,
    /// Of the steps alone, on all threads.
    pub cpu: Duration,
    wall: Duration,
    count: u64,
    /// How many steps have taken each time in milliseconds, by its bits, rounded down by under 1%.
    histogram: BTreeMap<u32, u64>,
}

impl Timing {
    pub fn new(load: Duration) -> Self {
        Self { load, cpu: Duration::ZERO, wall: Duration::ZERO, count: 0, histogram: BTreeMap::new() }
    }

    pub fn measure(&mut self, step: impl FnOnce()) {
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        step();
        let (wall, cpu) = (wall.elapsed(), cpu.elapsed());
        *self.histogram.entry((wall.as_secs_f32() * 1e3).to_bits() & !0xffff).or_default() += 1;
        (self.cpu, self.wall, self.count) = (self.cpu + cpu, self.wall + wall, self.count + 1);
    }

    pub fn wall_s(&self) -> f64 {
        self.wall.as_secs_f64()
    }

    pub fn mean_ms(&self) -> f64 {
        1e3 * self.wall_s() / self.count.max(1) as f64
    }

    pub fn p99_ms(&self) -> f64 {
        let mut so_far = 0;
        let found = self.histogram.iter().find(|(_, count)| {
            so_far += **count;
            so_far > self.count * 99 / 100
        });
        found.map_or(0.0, |(&bits, _)| f32::from_bits(bits).into())
    }
}
