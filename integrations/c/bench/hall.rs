//! The Rust side of `bench/run`, which `hall.c` and the C# benchmark do again through the header.
//!
//!     hall write FOLDER [ACTORS]
//!     hall FOLDER runner|moved FPS SECONDS
//!
//! The second prints the milliseconds that it took, the state's hash, and a sum of the positions that it read.

#[path = "../../../crates/callboard/benches/crowds/hall.rs"]
#[allow(dead_code, reason = "other benchmarks use the rest")]
mod hall;

use std::path::Path;
use std::time::Instant;

use callboard::{Axes, Input, Options, Runner, Scenario, Simulation};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// By then, everyone is walking.
const UNTIMED_S: u32 = 5;

fn write(folder: &Path, actors: usize) -> Result {
    std::fs::create_dir_all(folder)?;
    let scenario = hall::Hall::new(actors, 0.5).scenario("")?;
    Ok(scenario.files().try_for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes))?)
}

/// Gives the milliseconds, and the sum of what the timed frames gave.
fn time(fps: u32, seconds: u32, mut frame: impl FnMut() -> Result<f64>) -> Result<(f64, f64)> {
    (0..UNTIMED_S * fps).try_for_each(|_| frame().map(drop))?;
    let start = Instant::now();
    let sum = (0..seconds * fps).map(|_| frame()).sum::<Result<f64>>()?;
    Ok((start.elapsed().as_secs_f64() * 1e3, sum))
}

fn measure(folder: &str, way: &str, fps: u32, seconds: u32) -> Result {
    let options = if way == "moved" { Options::default().host_moves_bodies() } else { Options::default() };
    let run = Simulation::new(&Scenario::load(folder, &[])?, options)?;
    let (mut runner, mut moves) = (Runner::new(run, Axes::UNITY), Vec::new());
    let frame = || {
        moves.drain(..).try_for_each(|(actor, to)| runner.send(Input::Move(actor, to)))?;
        runner.advance(1.0 / f64::from(fps))?;
        if way == "moved" {
            moves.extend(runner.poses().iter().map(|pose| (pose.actor, pose.position)));
        }
        Ok(runner.poses().iter().map(|pose| pose.position[0]).sum())
    };
    let ((ms, sum), hash) = (time(fps, seconds, frame)?, runner.run().state_hash());
    println!("{ms:.1} {hash:016x} {sum:.0}");
    Ok(())
}

fn main() -> Result {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["write", folder] => write(folder.as_ref(), 10_000),
        ["write", folder, actors] => write(folder.as_ref(), actors.parse()?),
        [folder, way @ ("runner" | "moved"), fps, seconds] => measure(folder, way, fps.parse()?, seconds.parse()?),
        _ => Err("usage: hall write FOLDER [ACTORS], or hall FOLDER runner|moved FPS SECONDS".into()),
    }
}
