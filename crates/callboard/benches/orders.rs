//! What it takes to read an order and compile it into a run, and how that grows with its length.
//!
//! `cargo bench --bench orders`

use std::error::Error;
use std::time::Instant;

use callboard::{Input, Options, Scenario, Simulation};

const ROUNDS: usize = 300;

const CONTINGENT: &str = "If D is a doll, Either If you are not grasping D, Then First Until you are at doll D Holds move toward D, \
    Next If you are at doll D, Then Until you are grasping D Holds pick up D, \
    Or If you are grasping D and T is a tree, Then First Until you are at tree T Holds move toward T, Next drop D";
const COLLECT: &str = "Define you carry doll D to T as First move toward D, Next pick up D, Next move toward T, Next drop D. \
    Define you stash all dolls at T as If T is a tree and D is a doll not in stash T, \
    Then Until all dolls in stash T Holds First carry doll D to T, Next stash all dolls at T. \
    Define you stash all dolls at T as If T is a tree, Then Until D is a doll in stash T Holds carry doll D to T. \
    Stash all dolls at tree1";

fn start(example: &str) -> Result<Simulation, Box<dyn Error>> {
    let scenario = Scenario::load(format!("{}/../../examples/{example}", env!("CARGO_MANIFEST_DIR")), &[])?;
    Ok(Simulation::new(&scenario, Options::default())?)
}

/// In microseconds: the first time in a newly loaded scenario, and the median of the rest. No two of the orders are alike,
/// so each is compiled.
fn time(example: &str, order: &str, rounds: usize) -> Result<[f64; 2], Box<dyn Error>> {
    let (mut run, mut times) = (start(example)?, Vec::new());
    for round in 0..=rounds {
        let (input, began) = (Input::Order("Kim".to_owned(), format!("{order}. Wait {round} s.")), Instant::now());
        run.send(input)?;
        times.push(began.elapsed().as_secs_f64() * 1e6);
        run.step();
    }
    times[1..].sort_by(f64::total_cmp);
    Ok([times[0], times[1 + rounds / 2]])
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| Order | Words | The first of a run | Any later one |\n|---|--:|--:|--:|");
    for (name, example, order) in [
        ("Kim, take Mr Rossi to the refuge", "hospital-fire", "Kim, take Mr Rossi to the refuge"),
        ("Ten feet of the tree", "playground", "Do not come within ten feet of the tree while you are grasping a doll"),
        ("The contingent doll", "playground", CONTINGENT),
        ("All dolls to the tree", "playground", COLLECT),
    ] {
        let [first, later] = time(example, order, ROUNDS)?;
        println!("| {name} | {} | {first:.0} µs | {later:.0} µs |", order.split_whitespace().count());
    }
    // Each "and" could go on with a list, a condition or a command, and each noun can be read in several ways.
    let clause = "hug the child and the adult if the ball in the sandpit is within 2 m of the doll and ";
    println!("\n| Words | Time | For each word |\n|--:|--:|--:|");
    for count in [2, 8, 32, 100] {
        let order = clause.repeat(count) + "wave";
        let (words, [_, time]) = (order.split_whitespace().count(), time("playground", &order, 20)?);
        println!("| {words} | {:.2} ms | {:.1} µs |", time / 1e3, time / words as f64);
    }
    Ok(())
}
