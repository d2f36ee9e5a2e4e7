//! Times every step of a run.

use std::time::Instant;

use callboard::Simulation;
use cpu_time::ProcessTime;

/// Each time is for one actor in one step, so that the crowd's thinning out changes none. Only those on the stage count.
pub struct Timing {
    pub cpu_us: f64,
    pub wall_us: f64,
    /// Of each step, in order of size.
    steps_us: Vec<f64>,
}

impl Timing {
    pub fn of(run: &mut Simulation, until_s: f64) -> Self {
        let (mut steps_us, mut cpu_s, mut wall_s, mut actor_steps) = (Vec::new(), 0.0, 0.0, 0.0);
        while run.time_s() < until_s {
            let present = run.actors().filter(|actor| actor.is_present()).count().max(1) as f64;
            let (cpu, wall) = (ProcessTime::now(), Instant::now());
            run.step();
            let step_s = wall.elapsed().as_secs_f64();
            (cpu_s, wall_s, actor_steps) =
                (cpu_s + cpu.elapsed().as_secs_f64(), wall_s + step_s, actor_steps + present);
            steps_us.push(1e6 * step_s / present);
        }
        steps_us.sort_by(f64::total_cmp);
        Self { cpu_us: 1e6 * cpu_s / actor_steps, wall_us: 1e6 * wall_s / actor_steps, steps_us }
    }

    /// Of the worst 1% of steps: the least, the mean and the most, in medians.
    pub fn worst(&self) -> [f64; 3] {
        let (all, worst) = (&self.steps_us, &self.steps_us[self.steps_us.len() * 99 / 100..]);
        [worst[0], worst.iter().sum::<f64>() / worst.len() as f64, worst[worst.len() - 1]]
            .map(|own| own / all[all.len() / 2])
    }
}
