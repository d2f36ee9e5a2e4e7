//! A plain evacuation of a pillared hall, with full senses and minds, at several head counts.
//!
//! `cargo bench --bench hall`. After `--`, numbers choose the head counts, and `--alone` leaves out the peer.

mod detour;
mod hall;
mod steering;

use std::error::Error;
use std::time::Instant;

use callboard::{Options, Simulation};
use cpu_time::ProcessTime;

use self::hall::{Hall, PILLAR_M};

/// Everyone sets off within the first five, so every route is found in the time measured.
const SECONDS: f64 = 30.0;

fn main() -> Result<(), Box<dyn Error>> {
    let given: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let has_peer = std::env::args().all(|argument| argument != "--alone");
    if has_peer {
        detour::build()?;
    }
    println!(
        "| Actors | Threads | Load | Mean step | 99th percentile | Times real time | CPU an actor-step | Steering alone | DetourCrowd | Times as fast |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for actors in if given.is_empty() { vec![1_000, 10_000, 100_000] } else { given } {
        let hall = Hall::new(actors, 1.0);
        for threads in [1, 2] {
            let began = Instant::now();
            let mut run = Simulation::new(&hall.scenario("")?, Options::default().threads(threads))?;
            let load_s = began.elapsed().as_secs_f64();
            let (mut steps_ms, mut cpu_s, mut actor_steps) = (Vec::new(), 0.0, 0);
            while run.time_s() < SECONDS {
                // Only those still on the stage count.
                actor_steps += run.actors().filter(|actor| actor.is_present()).count();
                let (cpu, wall) = (ProcessTime::now(), Instant::now());
                run.step();
                steps_ms.push(wall.elapsed().as_secs_f64() * 1e3);
                cpu_s += cpu.elapsed().as_secs_f64();
            }
            let mean_ms = steps_ms.iter().sum::<f64>() / steps_ms.len() as f64;
            steps_ms.sort_by(f64::total_cmp);
            let (p99_ms, speed) = (steps_ms[steps_ms.len() * 99 / 100], 1e3 * run.step_s() / mean_ms);
            let each_us = 1e6 * cpu_s / actor_steps as f64;
            let is_compared = has_peer && threads == 1 && actors <= detour::MOST_AGENTS;
            let peer = is_compared.then(|| detour::measure(&hall, run.step_s())).transpose()?;
            let own_us = (threads == 1).then(|| steering::measure(run.scenario())).transpose()?;
            let times =
                peer.zip(own_us).map(|(peer_us, own_us)| format!("{:.1}", peer_us / own_us)).unwrap_or_default();
            let [own, peer] = [own_us, peer].map(|own| own.map(|own_us| format!("{own_us:.2} µs")).unwrap_or_default());
            println!(
                "| {actors} | {threads} | {load_s:.2} s | {mean_ms:.2} ms | {p99_ms:.2} ms | {speed:.1} | {each_us:.2} µs | {own} | {peer} | {times} |"
            );
        }
    }
    Ok(())
}
