//! What a mind, a look and an actor cost, in the hall of the crowd benchmark and on one thread.
//!
//! `cargo bench --bench minds`. After `--`, a number chooses the head count.

mod bonsai;
#[path = "../crowds/hall.rs"]
#[allow(dead_code, reason = "its measurements are for the other benchmark's peer")]
mod hall;
#[path = "../crowds/stadium.rs"]
#[allow(dead_code, reason = "it is timed by the other benchmark")]
mod stadium;

use std::alloc::System;
use std::error::Error;
use std::time::{Duration, Instant};

use callboard::{Options, Scenario, Simulation, Steering};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

use self::hall::Hall;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const STEPS: usize = 80;
const LOOK_STEPS: usize = 8;

fn heap_bytes() -> f64 {
    let stats = HEAP.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

/// A run in which everyone who is going to has set off.
fn start(scenario: &Scenario, warm_s: f64) -> Result<Simulation, Box<dyn Error>> {
    let mut run = Simulation::new(scenario, Options::default())?;
    while run.time_s() < warm_s {
        run.step();
    }
    Ok(run)
}

/// The nanoseconds that the minds' part of a step takes for each actor who is still in the hall.
fn minds_ns(run: &mut Simulation, has_senses: bool, steps: usize) -> f64 {
    let (mut began, mut spent, mut actor_steps) = (Instant::now(), Duration::ZERO, 0);
    for _ in 0..steps {
        actor_steps += run.actors().filter(|actor| actor.safe_at_s().is_none()).count();
        run.step_in_parts(has_senses, &mut |is_beginning| {
            spent += if is_beginning { Duration::ZERO } else { began.elapsed() };
            began = Instant::now();
        });
    }
    spent.as_secs_f64() * 1e9 / actor_steps as f64
}

/// All that the senses add to the minds' part, for each look: the median of several turns.
fn look_us(run: &mut Simulation) -> f64 {
    // By turns, so that the walks are at the same stage with them and without.
    let turns = (0..STEPS / LOOK_STEPS).map(|_| minds_ns(run, true, LOOK_STEPS) - minds_ns(run, false, LOOK_STEPS));
    let mut added_ns: Vec<f64> = turns.collect();
    added_ns.sort_by(f64::total_cmp);
    added_ns[added_ns.len() / 2] * LOOK_STEPS as f64 / 1e3
}

fn main() -> Result<(), Box<dyn Error>> {
    let actors = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000);
    let hall = Hall::new(actors, 1.0);
    println!("| {actors} minds | Callboard | bonsai-bt | Times as fast |\n|---|--:|--:|--:|");
    for (name, more, is_walking) in [("Asleep", "kind Person:\n    delay = 1 h", false), ("Walking", "", true)] {
        let mut run = start(&hall.scenario(more)?, 6.0)?;
        let walking = run.actors().filter(|actor| actor.steering() != Steering::Idle).count();
        assert!(if is_walking { walking > actors * 3 / 4 } else { walking == 0 });
        let (own_ns, peer_ns) = (minds_ns(&mut run, false, STEPS), bonsai::tick_ns(actors, is_walking, STEPS));
        println!("| {name} | {own_ns:.0} ns | {peer_ns:.0} ns | {:.1} |", peer_ns / own_ns);
    }

    println!("\n| Eye | Actors | People a square metre | Air | A look |\n|---|--:|--:|---|--:|");
    let murk = "kind Room:\n    smoke = 0.5\n    light level = 30%";
    let few = actors / 10;
    let cases = [
        (actors, 1.0, "clear", ""),
        (few, 0.05, "clear", ""),
        (few, 1.0, "clear", ""),
        (few, 4.0, "clear", ""),
        (few, 4.0, "dim and smoky", murk),
    ];
    let fast = cases.into_iter().map(|(count, per_m2, air, more)| ("fast", count, per_m2, air, more));
    for (eye, count, per_m2, air, more) in
        fast.chain([("retina", 200, 0.05, "clear", "kind Person:\n    eye = retina")])
    {
        let look_us = look_us(&mut start(&Hall::new(count, per_m2).scenario(more)?, 6.0)?);
        println!("| {eye} | {count} | {per_m2} | {air} | {look_us:.1} µs |");
    }

    println!("\n| Library | Heap for each actor | Its share of the route tables |\n|---|--:|--:|");
    for (library, more) in [("evacuation", ""), ("evacuation, everyday, emotion", "use everyday, emotion")] {
        let scenario = hall.scenario(more)?;
        let before = heap_bytes();
        let run = start(&scenario, 20.0)?;
        let during = heap_bytes();
        drop(run);
        let [own, shared] = [during - heap_bytes(), heap_bytes() - before].map(|bytes| bytes / 1e3 / actors as f64);
        println!("| {library} | {own:.2} KB | {shared:.2} KB |");
    }

    println!("\n| {few} actors | From | Allocations in the median step | In the mean one |\n|---|--:|--:|--:|");
    let hall = Hall::new(few, 1.0);
    for (name, scenario, from_s) in [
        ("Wandering in the hall", hall.scenario(hall::WANDERING)?, 120.0),
        ("Leaving the hall", hall.scenario("")?, 20.0),
        ("Leaving the stadium", stadium::scenario(few, "")?, 50.0),
    ] {
        let mut run = start(&scenario, from_s)?;
        let mut counts: Vec<usize> = (0..200).map(|_| allocations(|| run.step())).collect();
        counts.sort_unstable();
        let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
        println!("| {name} | {from_s} s | {} | {mean:.2} |", counts[counts.len() / 2]);
    }
    Ok(())
}

fn allocations(work: impl FnOnce()) -> usize {
    let before = HEAP.stats();
    work();
    let made = HEAP.stats() - before;
    made.allocations + made.reallocations
}
