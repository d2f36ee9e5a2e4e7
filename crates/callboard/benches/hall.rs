//! A plain evacuation of a pillared hall, with full senses and minds, at several head counts.
//!
//! `cargo bench --bench hall`, or with `-- 10000` for one head count.

use std::error::Error;
use std::time::Instant;

use callboard::{Options, Scenario, Simulation};
use cpu_time::ProcessTime;
use serde_json::{Value, json};

const PER_M2: f64 = 1.0;
const PILLAR_SPACING_M: f64 = 8.0;
const EXIT_SPACING_M: f64 = 25.0;
/// Everyone sets off within the first five, so every route is found in the time measured.
const SECONDS: f64 = 30.0;

const PLAY: &str = "
use evacuation
kind Person:
    delay = between 0 s and 5 s
script evacuation:
    scene alarm:
        create a FireAlarm as alarm
        make alarm sounding
        when every Actor is safe -> success
        when no Actor is inside -> fail
";

fn hall(actors: usize) -> Result<Scenario, callboard::Error> {
    let side = (actors as f64 / PER_M2).sqrt();
    let feature = |class: &str, geometry: &str, coordinates: Value| json!({"properties": {"class": class}, "geometry": {"type": geometry, "coordinates": coordinates}});
    let square = |class, x: f64, y: f64, size: f64| {
        feature(class, "Polygon", json!([[[x, y], [x + size, y], [x + size, y + size], [x, y + size]]]))
    };
    let spread = |spacing: f64| {
        let count = (side / spacing).round().max(1.0);
        (0..count as usize).map(move |index| (index as f64 + 0.5) * side / count)
    };
    let mut features = vec![square("Hall", 0.0, 0.0, side)];
    features.extend(
        spread(PILLAR_SPACING_M)
            .flat_map(|x| spread(PILLAR_SPACING_M).map(move |y| square("Obstacle", x - 0.4, y - 0.4, 0.8))),
    );
    for (at, wall) in spread(EXIT_SPACING_M).flat_map(|at| [(at, 0.0), (at, side)]) {
        features.push(feature("Exit", "LineString", json!([[at - 1.5, wall], [at + 1.5, wall]])));
        features.push(feature("Exit", "LineString", json!([[wall, at - 1.5], [wall, at + 1.5]])));
    }
    let (plan, cast) = (json!({"features": features}).to_string(), format!("count\n{actors}"));
    let files = [("scenario.toml", ""), ("plan.geojson", &plan), ("cast.csv", &cast), ("hall.play", PLAY)];
    Scenario::from_files(&files.map(|(name, text)| (name, text.as_bytes())), &[])
}

fn main() -> Result<(), Box<dyn Error>> {
    let given: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!(
        "| Actors | Threads | Load | Mean step | 99th percentile | Times real time | CPU an actor-step |\n|--:|--:|--:|--:|--:|--:|--:|"
    );
    for actors in if given.is_empty() { vec![1_000, 10_000, 100_000] } else { given } {
        for threads in [1, 2] {
            let began = Instant::now();
            let mut run = Simulation::new(&hall(actors)?, Options::default().threads(threads))?;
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
            let (p99_ms, speed, each_us) =
                (steps_ms[steps_ms.len() * 99 / 100], 1e3 * run.step_s() / mean_ms, 1e6 * cpu_s / actor_steps as f64);
            println!(
                "| {actors} | {threads} | {load_s:.2} s | {mean_ms:.2} ms | {p99_ms:.2} ms | {speed:.1} | {each_us:.2} µs |"
            );
        }
    }
    Ok(())
}
