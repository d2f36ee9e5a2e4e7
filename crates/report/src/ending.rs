//! How a run ended, in a line.

use base::clock;
use callboard::{Outcome, Simulation, Status, Value};

pub fn headline(run: &Simulation) -> String {
    let ending = match run.outcome() {
        Some(Outcome::Success) => "Success",
        Some(_) => "Failure",
        None => "Stopped",
    };
    let safe = run.actors().filter(|actor| actor.status() == Status::Safe).count();
    let count = if is_evacuation(run) { format!(": {safe} of {} safe", run.actors().len()) } else { String::new() };
    format!("{ending} at {}{count}", clock(run.time_s()))
}

/// Otherwise it is no news that someone is inside.
pub fn is_evacuation(run: &Simulation) -> bool {
    run.actors().any(|actor| matches!(actor.status(), Status::Safe | Status::Stranded))
        || run.query("there is an Exit").is_ok_and(|answer| answer == Value::Flag(true))
}
