//! What planning costs an actor: the car accident from beliefs to plan, and seasons in the harbour.
//!
//! `cargo bench --bench plans`

use std::error::Error;
use std::time::Instant;

use callboard::{Options, Scenario, Simulation, Value};

const ROUNDS: usize = 20_000;
const SEEDS: u64 = 20;

fn example(name: &str, settings: &[(&str, &str)], seed: u64) -> Result<Simulation, Box<dyn Error>> {
    let scenario = Scenario::load(format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR")), settings)?;
    Ok(Simulation::new(&scenario, Options::default().seed(seed))?)
}

fn median_us(mut times: Vec<std::time::Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e6
}

fn accident() -> Result<(), Box<dyn Error>> {
    let (mut road, mut first_ms) = (example("car-accident", &[], 1)?, 0.0);
    while !road.events().any(|event| event.kind() == "planned") {
        let began = Instant::now();
        road.step();
        first_ms = began.elapsed().as_secs_f64() * 1e3;
    }
    let jonas = road.find("Jonas").and_then(|own| own.as_actor()).ok_or("there is no Jonas")?;
    let (mut posing, mut whole, mut steps) = (Vec::new(), Vec::new(), 0);
    for _ in 0..ROUNDS {
        let began = Instant::now();
        steps = jonas.plan_afresh(&mut || posing.push(began.elapsed())).ok_or("there is no plan")?;
        whole.push(began.elapsed());
    }
    let (whole_us, posing_us) = (median_us(whole), median_us(posing));
    println!(
        "The car accident, {steps} steps: {whole_us:.1} µs, of which {posing_us:.1} µs turn beliefs into a problem"
    );
    println!("The step that first plans it, and so compiles its methods: {first_ms:.2} ms");
    Ok(())
}

fn harbour() -> Result<(), Box<dyn Error>> {
    let (mut sea, mut plans, mut times) = (example("harbour", &[], 1)?, 0, Vec::new());
    while sea.outcome().is_none() {
        let began = Instant::now();
        sea.step();
        times.push(began.elapsed().as_secs_f64());
        plans += sea.events().filter(|event| event.kind() == "planned").count();
    }
    times.sort_by(f64::total_cmp);
    let (all_s, high_ms) = (times.iter().sum::<f64>(), times[times.len() * 99 / 100] * 1e3);
    let longest_ms = times[times.len() - 1] * 1e3;
    println!("The harbour, {plans} plans in {:.0} s: {all_s:.2} s", sea.time_s());
    println!("Its steps: 99% within {high_ms:.2} ms, and the longest {longest_ms:.2} ms");
    Ok(())
}

fn strategies() -> Result<(), Box<dyn Error>> {
    for strategy in ["selfish", "helpful", "stockpiling"] {
        let (mut points, mut unused) = (Vec::new(), 0.0);
        for seed in 1..=SEEDS {
            let mut sea = example("harbour", &[("strategy", strategy)], seed)?;
            while sea.outcome().is_none() {
                sea.step();
            }
            let number = |of: &str| match sea.query(of) {
                Ok(Value::Number(number)) => Ok(number),
                _ => Err(format!("{of} is no number")),
            };
            points.push(number("the harbour's points")?);
            unused += number("the harbour's wood + the harbour's stone + the harbour's grain")?;
        }
        points.sort_by(f32::total_cmp);
        let (mean, unused) = (points.iter().sum::<f32>() / SEEDS as f32, unused / SEEDS as f32);
        println!("{strategy}: {mean} points, from {} to {}; {unused} left unused", points[0], points[points.len() - 1]);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    accident()?;
    harbour()?;
    strategies()
}
