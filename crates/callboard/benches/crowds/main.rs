//! Whole steps of the stadium, and of a plain evacuation of a pillared hall, beside DetourCrowd's update.
//!
//! `cargo bench --bench crowds`. After `--`, numbers choose the head counts, and `--alone` leaves out the peer.

mod detour;
#[allow(dead_code, reason = "other benchmarks use the rest")]
mod hall;
mod stadium;
mod steering;
mod timing;

use std::process::{Command, Stdio};
use std::time::Instant;

use callboard::{Input, Options, Simulation, Value};
use serde::{Deserialize, Serialize};

use self::hall::{Hall, PILLAR_M};
use self::timing::Timing;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Of the hall. Everyone sets off within the first five, so every route is found in the time measured.
const SECONDS: f64 = 30.0;

/// The first argument of a process that makes one run, so that its memory and its loading are its own.
const ONE_RUN: &str = "--one-run";

#[derive(Serialize, Deserialize)]
struct Figures {
    load_s: f64,
    cpu_us: f64,
    wall_us: f64,
    worst: [f64; 3],
    peak_mb: Option<f64>,
}

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, name, actors, threads] = &arguments[..]
        && flag == ONE_RUN
    {
        println!("{}", serde_json::to_string(&one_run(name, actors.parse()?, threads.parse()?)?)?);
        return Ok(());
    }
    let given: Vec<usize> = arguments.iter().filter_map(|argument| argument.parse().ok()).collect();
    let has_peer = arguments.iter().all(|argument| argument != "--alone");
    if has_peer {
        detour::build()?;
    }
    let costs = "CPU an actor-step | DetourCrowd | Times less";
    println!("| Scenario | Actors | Load | {costs} | Two threads | Worst 1% of steps | Memory |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut notes = Vec::new();
    for actors in if given.is_empty() { vec![1_000, 10_000, 100_000] } else { given } {
        let mut peer_us = None;
        if has_peer && actors <= detour::MOST_AGENTS {
            let hall = Hall::new(actors, 1.0);
            let scenario = hall.scenario("")?;
            let step_s = Simulation::new(&scenario, Options::default())?.step_s();
            let (own_us, other_us) = (steering::measure(&scenario)?, detour::measure(&hall, step_s)?);
            notes.push(format!("Steering alone, {actors} actors: {own_us:.2} µs, {:.1} times less", other_us / own_us));
            peer_us = Some(other_us);
        }
        row("Stadium", actors, peer_us)?;
        row("Hall", actors, peer_us)?;
    }
    println!("\n{}\n", notes.join("\n"));
    spotlights()
}

fn one_run(name: &str, actors: usize, threads: usize) -> Result<Figures> {
    let began = Instant::now();
    let (scenario, until_s) = match name {
        "Hall" => (Hall::new(actors, 1.0).scenario("")?, SECONDS),
        _ => (stadium::scenario(actors, "")?, stadium::SECONDS),
    };
    let mut run = Simulation::new(&scenario, Options::default().threads(threads))?;
    let (load_s, timing) = (began.elapsed().as_secs_f64(), Timing::of(&mut run, until_s));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak_kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
    let peak_mb = peak_kib.map(|kib: f64| kib * 1024.0 / 1e6);
    Ok(Figures { load_s, cpu_us: timing.cpu_us, wall_us: timing.wall_us, worst: timing.worst(), peak_mb })
}

/// The run whose processor time is the median, for each number of threads. They take turns, since a machine's speed drifts.
fn row(name: &str, actors: usize, peer_us: Option<f64>) -> Result {
    let mut runs: [Vec<Figures>; 2] = Default::default();
    for threads in [1, 2].repeat(if actors > 10_000 { 1 } else { 3 }) {
        let mut command = Command::new(std::env::current_exe()?);
        command.args([ONE_RUN, name, &actors.to_string(), &threads.to_string()]).stderr(Stdio::inherit());
        runs[threads - 1].push(serde_json::from_slice(&command.output()?.stdout)?);
    }
    let peak_mb = runs.iter().flatten().filter_map(|own| own.peak_mb).reduce(f64::max);
    let [one, two] = runs.map(|mut all| {
        all.sort_by(|a, b| a.cpu_us.total_cmp(&b.cpu_us));
        all.swap_remove(all.len() / 2)
    });
    let peer = peer_us.map_or("|".to_owned(), |own| format!("{own:.2} µs | {:.1}", own / one.cpu_us));
    let ([least, mean, most], gain) = (one.worst, one.wall_us / two.wall_us);
    let own = format!("{name} | {actors} | {:.2} s | {:.2} µs", one.load_s, one.cpu_us);
    let memory = peak_mb.map(|mb| format!("{mb:.0} MB")).unwrap_or_default();
    println!("| {own} | {peer} | {gain:.2} | {least:.1}, {mean:.1}, {most:.1} | {memory} |");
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
