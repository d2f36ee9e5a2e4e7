//! Orders in mid-run.

mod behaviour;
mod everyday;
mod faults;
mod language;
mod round_trip;
mod sources;
mod standing;
mod state;
mod talk;

use callboard::{Input, Simulation, Value};

use crate::drill::*;

/// The paper's second scenario, in our words.
const COLLECT: &str = "Define you carry doll D to T as First you move toward D, Next you pick up D, Next you move toward T, Next you drop D.
    Define you stash all dolls at T as
      If D is a doll not in stash T, Then Until all dolls in stash T Holds First you carry doll D to T, Next you stash all dolls at T.
    Define you stash all dolls at T as If T is a tree, Then Until D is a doll in stash T Holds you carry doll D to T.
    You stash all dolls at tree1.";

const DOLLS: [&str; 5] = ["doll1", "doll2", "doll3", "doll4", "doll5"];

/// The example's vocabulary with `more`, and nobody doing anything.
fn playground_with(more: &str) -> Drill {
    let words = include_str!("../../../../../examples/playground/words.play");
    let script = if more.contains("script ") { "" } else { "script s:\n    scene one:\n        after 9 h -> fail" };
    Drill::named("playground").play(&format!("{words}\n{more}\n{script}"))
}

fn playground() -> Simulation {
    playground_with("").start(1)
}

#[track_caller]
fn order(run: &mut Simulation, whom: &str, text: &str) {
    run.send(Input::Order(whom.to_owned(), text.to_owned())).unwrap_or_else(|error| panic!("{error}"));
}

/// Gives Kim the order, and runs on for so long.
#[track_caller]
fn tell(play: &mut Simulation, text: &str, for_s: f64) -> Log {
    order(play, "Kim", text);
    go_on(play, for_s)
}

fn go_on(play: &mut Simulation, for_s: f64) -> Log {
    run(play, play.time_s() + for_s)
}

/// The actions that Kim has done, and what she has said.
fn doings(log: &Log) -> Vec<&str> {
    texts(log, &["acted", "said"]).into_iter().filter_map(|text| text.strip_prefix("Kim ")).collect()
}

fn apart(run: &Simulation, a: &str, b: &str) -> f64 {
    distance(run.find(a).unwrap().position().unwrap(), run.find(b).unwrap().position().unwrap())
}

fn holds(run: &Simulation, condition: &str) -> bool {
    run.query(condition).unwrap() == Value::Flag(true)
}

#[track_caller]
fn formal(run: &Simulation, text: &str) -> String {
    let order = run.understand("Kim", text).unwrap_or_else(|error| panic!("{error}"));
    order.formal().split_whitespace().collect::<Vec<_>>().join(" ")
}
