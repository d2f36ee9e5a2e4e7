//! It counts every allocation of the process, and so is a program of its own whose tests take turns.

#[path = "../benches/crowds/hall.rs"]
#[allow(dead_code, reason = "the benchmarks use the rest")]
mod hall;

use std::alloc::System;
use std::sync::Mutex;

use callboard::{Options, Simulation, Steering};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;
static TURN: Mutex<()> = Mutex::new(());

#[test]
fn one_who_is_leaving_a_large_hall_takes_under_four_kilobytes() -> Result<(), callboard::Error> {
    const ACTORS: usize = 20_000;
    let _turn = TURN.lock();
    let scenario = hall::Hall::new(ACTORS, 1.0).scenario("")?;
    let mut run = Simulation::new(&scenario, Options::default())?;
    while run.time_s() < 10.0 {
        run.step();
    }
    let region = Region::new(HEAP);
    drop(run);
    let each = region.change().bytes_deallocated / ACTORS;
    assert!((1000..4000).contains(&each), "{each}");
    Ok(())
}

#[test]
fn a_crowd_that_sees_chooses_and_walks_comes_to_allocate_nothing() -> Result<(), callboard::Error> {
    let _turn = TURN.lock();
    let mut run = Simulation::new(&hall::Hall::new(400, 1.0).scenario(hall::WANDERING)?, Options::default())?;
    while run.time_s() < 240.0 {
        run.step();
    }
    let (mut allocating_steps, mut departures) = (0, 0);
    let idle = |run: &Simulation| run.actors().map(|own| own.steering() != Steering::Running).collect::<Vec<_>>();
    for _ in 0..400 {
        let (was_idle, region) = (idle(&run), Region::new(HEAP));
        run.step();
        allocating_steps += usize::from(region.change().allocations + region.change().reallocations > 0);
        departures += was_idle.into_iter().zip(idle(&run)).filter(|&(was, is)| was && !is).count();
    }
    assert!(departures > 200, "{departures}");
    // Now and then a route is the longest that its memory has held.
    assert!(allocating_steps <= 8, "{allocating_steps}");
    Ok(())
}
