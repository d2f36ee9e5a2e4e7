//! Instances of the International Planning Competition of 2020.

use std::path::PathBuf;

use planner::Status;

use super::{AMPLE, ANY, sliced, told};
use crate::{load, problems, shared};

fn solve_all(paths: &[PathBuf], count: usize) {
    assert_eq!(paths.len(), count);
    for path in paths {
        let instance = load(path);
        let whole = sliced(&instance, ANY, AMPLE, AMPLE);
        let words = told(&instance, &whole.0);
        assert!(matches!(whole.0, Status::Found(_)), "{}: {words}", path.display());
        assert!(sliced(&instance, ANY, 13, AMPLE) == whole, "{}: slicing changes the plan", path.display());
    }
}

#[test]
#[ignore = "reads the shared data"]
fn the_feature_tests_are_solved() {
    solve_all(&problems(&shared("hddl/feature-tests")), 9);
}

#[test]
#[ignore = "reads the shared data"]
fn the_partial_order_instances_are_solved() {
    solve_all(&problems(&shared("hddl/partial-order")), 9);
}

#[test]
#[ignore = "reads the shared data"]
fn the_two_first_instances_of_each_total_order_domain_are_solved() {
    let all = problems(&shared("hddl/total-order"));
    let first: Vec<_> = all.chunk_by(|a, b| a.parent() == b.parent()).flat_map(|own| own[..2].to_vec()).collect();
    solve_all(&first, 24);
}
