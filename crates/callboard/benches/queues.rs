//! What waiting in a line costs each actor, by the length of the line.
//!
//! `cargo bench --bench queues`

use std::error::Error;

use callboard::{Options, Scenario, Simulation, Value};
use cpu_time::ProcessTime;

const PLAN: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"class": "Room"}, "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [50, 0], [50, 40], [0, 40], [0, 0]]]}},
{"type": "Feature", "properties": {"class": "Counter", "name": "the counter"}, "geometry": {"type": "Point", "coordinates": [25, 39.5]}}]}"#;

/// Whoever has been served joins the line again, so it keeps its length and keeps moving.
const PLAY: &str = "use turns
kind Person:
    waiting limit = 100 h
    culture = $culture
action be served at <c: Counter>:
    takes 10 s
role Person:
    to default:
        repeat:
            be served at the counter
script wait:
    scene open:
        after 100 h -> success
";

/// The microseconds of a step for each actor, in all and in its senses and mind, and how many have been served meanwhile.
fn measure(count: usize, culture: &str) -> Result<(f64, f64, usize), Box<dyn Error>> {
    let (cast, play) = (format!("name,count\nCustomer,{count}"), PLAY.replace("$culture", culture));
    let files = [("scenario.toml", ""), ("plan.geojson", PLAN), ("cast.csv", &cast), ("shop.play", &play)];
    let mut shop = Simulation::new(
        &Scenario::from_files(&files.map(|(name, text)| (name, text.as_bytes())), &[])?,
        Options::default(),
    )?;
    while shop.time_s() < 1500.0 {
        shop.step();
    }
    let Value::Number(waiting) = shop.query("the number of Persons p where p is waiting for the counter")? else {
        return Err("that is no number".into());
    };
    if (waiting as usize) < count * 8 / 10 {
        return Err(format!("only {waiting} of {count} are waiting").into());
    }
    let (steps, mut served, mut minds_s, mut since) = (12_000, 0, 0.0, std::time::Instant::now());
    let began = ProcessTime::now();
    for _ in 0..steps {
        shop.step_in_parts(true, &mut |is_start| {
            minds_s += if is_start { 0.0 } else { since.elapsed().as_secs_f64() };
            since = std::time::Instant::now();
        });
        served += shop.events().filter(|event| event.kind() == "acted").count();
    }
    let each = 1e6 / (steps * count) as f64;
    Ok((began.elapsed().as_secs_f64() * each, minds_s * each, served))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Policy | In line | An actor-step | Senses and mind | Served in 10 min |\n|---|--:|--:|--:|--:|");
    for culture in ["first come first served", "precedence"] {
        for count in [10, 100, 1000] {
            let (all_us, minds_us, served) = measure(count, culture)?;
            println!("| {culture} | {count} | {all_us:.2} µs | {minds_us:.2} µs | {served} |");
        }
    }
    Ok(())
}
