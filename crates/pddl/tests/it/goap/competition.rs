//! The planning competitions' problems, against the costs that other planners have found.

use super::*;
use crate::{load, shared};

/// Backward search takes too long over these.
const FORWARD_ONLY: [&str; 4] = [
    "probBLOCKS-9-0.pddl",
    "transport-opt08-strips/p03.pddl",
    "transport-opt08-strips/p12.pddl",
    "farmland/pfile4.pddl",
];

#[test]
#[ignore = "reads the shared data"]
fn optimal_plans_have_the_known_costs() {
    let table = std::fs::read_to_string(shared("pddl/costs.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 30);
    for row in rows {
        let (name, known) = (row[0], row[1]);
        let instance = load(&shared("pddl").join(name));
        let is_forward_only = known == "unknown" || FORWARD_ONLY.iter().any(|own| name.ends_with(own));
        for options in modes().into_iter().filter(|options| !(options.is_backward && is_forward_only)) {
            match (solve_within(&instance, options, AMPLE), known.parse::<f64>()) {
                (Ok(plan), Ok(least)) if options.is_optimal => assert_eq!(plan.cost, least, "{name}, {options:?}"),
                (Ok(plan), Ok(least)) => assert!(plan.cost >= least, "{name}, {options:?}"),
                (Ok(_), _) => assert_eq!(known, "unknown", "{name}, {options:?}"),
                (Err(failure), _) => {
                    assert!(known == "unsolvable" && matches!(failure, Failure::Impossible(_)), "{name}")
                }
            }
        }
    }
}
