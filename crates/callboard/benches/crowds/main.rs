//! Whole steps of the stadium, and of a plain evacuation of a pillared hall, beside DetourCrowd's update.
//!
//! `cargo bench --bench crowds`. After `--`, numbers choose the head counts, and `--alone` leaves out the peer.

mod detour;
#[allow(dead_code, reason = "other benchmarks use the rest")]
mod hall;
mod stadium;
mod steering;
mod timing;

use std::time::Instant;

use callboard::{Input, Options, Scenario, Simulation, Value};

use self::hall::{Hall, PILLAR_M};
use self::timing::Timing;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Of the hall. Everyone sets off within the first five, so every route is found in the time measured.
const SECONDS: f64 = 30.0;

fn main() -> Result {
    let given: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let has_peer = std::env::args().all(|argument| argument != "--alone");
    if has_peer {
        detour::build()?;
    }
    println!(
        "| Scenario | Actors | Load | CPU an actor-step | DetourCrowd | Times less | Two threads | Worst 1% of steps |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut notes = Vec::new();
    for actors in if given.is_empty() { vec![1_000, 10_000, 100_000] } else { given } {
        let (hall, began) = (Hall::new(actors, 1.0), Instant::now());
        let of_hall = (hall.scenario("")?, began.elapsed().as_secs_f64());
        let of_stadium = (stadium::scenario(actors, "")?, began.elapsed().as_secs_f64() - of_hall.1);
        let step_s = Simulation::new(&of_hall.0, Options::default())?.step_s();
        let peer_us =
            (has_peer && actors <= detour::MOST_AGENTS).then(|| detour::measure(&hall, step_s)).transpose()?;
        row("Stadium", actors, &of_stadium, stadium::SECONDS, peer_us)?;
        row("Hall", actors, &of_hall, SECONDS, peer_us)?;
        if let Some(peer_us) = peer_us {
            let own_us = steering::measure(&of_hall.0)?;
            notes.push(format!("Steering alone, {actors} actors: {own_us:.2} µs, {:.1} times less", peer_us / own_us));
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak_kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    notes.extend(
        peak_kib.map(|kib: f64| format!("The most memory that the process held: {:.0} MB", kib * 1024.0 / 1e6)),
    );
    println!("\n{}\n", notes.join("\n"));
    spotlights()
}

/// The run whose processor time is the median, for each number of threads. They take turns, since a machine's speed drifts.
fn row(name: &str, actors: usize, (scenario, read_s): &(Scenario, f64), until_s: f64, peer_us: Option<f64>) -> Result {
    let (mut timings, mut load_s) = ([Vec::new(), Vec::new()], 0.0);
    for threads in [1, 2].repeat(if actors > 10_000 { 1 } else { 3 }) {
        let began = Instant::now();
        let mut run = Simulation::new(scenario, Options::default().threads(threads))?;
        load_s = read_s + began.elapsed().as_secs_f64();
        timings[threads - 1].push(Timing::of(&mut run, until_s));
    }
    let [one, two] = timings.map(|mut all| {
        all.sort_by(|a, b| a.cpu_us.total_cmp(&b.cpu_us));
        all.swap_remove(all.len() / 2)
    });
    let peer = peer_us.map_or("|".to_owned(), |own| format!("{own:.2} µs | {:.1}", own / one.cpu_us));
    let ([least, mean, most], gain) = (one.worst(), one.wall_us / two.wall_us);
    let own = format!("{name} | {actors} | {load_s:.2} s | {:.2} µs", one.cpu_us);
    println!("| {own} | {peer} | {gain:.2} | {least:.1}, {mean:.1}, {most:.1} |");
    Ok(())
}

/// What a host can save by giving something up.
fn spotlights() -> Result {
    const ACTORS: usize = 10_000;
    println!("| Stadium of {ACTORS} | CPU an actor-step | Worst 1% of steps | Safe by the end |\n|---|--:|--:|--:|");
    let scenario = stadium::scenario(ACTORS, "use spotlight")?;
    for (name, is_lit, budget) in
        [("No spotlight", false, None), ("One in the middle", true, None), ("With a budget of 200", true, Some(200.0))]
    {
        let mut run = Simulation::new(&scenario, Options::default())?;
        if is_lit {
            let light = run.add("Spotlight", "", [125.0, 20.0, 0.0])?;
            budget.map(|own| run.send(Input::Set(light, "step budget".to_owned(), Value::Number(own)))).transpose()?;
        }
        let timing = Timing::of(&mut run, stadium::SECONDS);
        let ([least, mean, most], safe) =
            (timing.worst(), run.actors().filter(|own| own.safe_at_s().is_some()).count());
        println!("| {name} | {:.2} µs | {least:.1}, {mean:.1}, {most:.1} | {safe} |", timing.cpu_us);
    }
    Ok(())
}
