//! How a run ended, for people to read.

use std::collections::BTreeMap;

use callboard::{Simulation, Standing, Status};
use report::{headline, is_evacuation, list};

use super::timing::Timing;
use super::{clock, printable};

const MOST_GROUPS: usize = 20;

pub fn summary(run: &Simulation, timing: &Timing) -> String {
    let mut lines = vec![String::new(), headline(run)];

    let mut times_s: Vec<f64> = run.actors().filter_map(|actor| actor.safe_at_s()).collect();
    times_s.sort_unstable_by(f64::total_cmp);
    if let [first, .., last] = times_s[..] {
        let half = times_s[(times_s.len() - 1) / 2];
        lines.push(format!(
            "  The first at {}, half of them by {}, the last at {}",
            clock(first),
            clock(half),
            clock(last)
        ));
    }

    let is_evacuation = is_evacuation(run);
    let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for actor in run.actors() {
        let state = match actor.status() {
            Status::Safe => continue,
            Status::Stranded => format!("stranded: {}", actor.reason().unwrap_or("no reason was given")),
            Status::Removed => "removed".to_owned(),
            Status::Incapacitated => "incapacitated".to_owned(),
            _ if is_evacuation => "still inside".to_owned(),
            _ => continue,
        };
        groups.entry(state).or_default().push(actor.name());
    }
    for (state, names) in groups.iter().take(MOST_GROUPS) {
        lines.push(format!("  {} {} {state}", list(names, names.len()), if names.len() == 1 { "is" } else { "are" }));
    }
    lines.extend((groups.len() > MOST_GROUPS).then(|| "  There are more; --json lists everyone".to_owned()));

    for objective in run.objectives() {
        let unmet = match objective.standing {
            Standing::NotBegun => "Not begun",
            Standing::Open => "Still open",
            _ => "Not met",
        };
        let score = objective.met_at_s.map_or(unmet.to_owned(), |at_s| format!("Met at {}", clock(at_s)));
        lines.push(format!("  {score:<12}  {}", objective.name));
    }
    lines.push(format!("Simulated in {:.2} s; state {:016x}", timing.wall_s(), run.state_hash()));
    lines.iter().map(|line| printable(line) + "\n").collect()
}
