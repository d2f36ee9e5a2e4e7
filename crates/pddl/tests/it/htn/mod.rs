//! The HTN planner. Every plan is checked by the verifier, or by the plain state if HDDL cannot say its domain.

mod actors;
mod competition;
mod decomposing;
mod failing;
mod naive;
mod random;

use std::sync::Arc;

use callboard_pddl::Instance;
use planner::htn::{Library, Options, Search};
use planner::{Status, Tree};

const PREFERRING: Options = Options { most_bytes: 1 << 30, keeps_preference: true };
const ANY: Options = Options { keeps_preference: false, ..PREFERRING };
const AMPLE: u64 = 2_000_000;

/// The insides of a domain and of a problem.
fn instance(domain: &str, problem: &str) -> Instance {
    crate::read(&format!("(define (domain d) {domain})"), &format!("(define (problem p) (:domain d) {problem})"))
}

fn search(instance: &Instance, options: Options) -> Search {
    let (library, problem) = (Arc::new(Library::new(instance.domain.clone())), Arc::new(instance.problem.clone()));
    Search::new(library, problem, instance.network.as_ref().expect("it has tasks"), &instance.goal, options)
}

/// The actions, without their numbers.
fn actions(instance: &Instance, tree: &Tree) -> String {
    let text = instance.write_tree(tree);
    let lines = text.lines().skip(1).take_while(|line| !line.starts_with("root"));
    lines.filter_map(|line| Some(line.split_once(' ')?.1)).collect::<Vec<_>>().join(", ")
}

/// The actions of a valid plan, or why there is none.
fn told(instance: &Instance, status: &Status<Tree>) -> String {
    match status {
        Status::Found(tree) => {
            let text = instance.write_tree(tree);
            crate::verify(instance, &text).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            actions(instance, tree)
        }
        Status::Failed(failure) => instance.write_failure(failure).replace("\n  ", " / "),
        Status::Unfinished => "unfinished".to_owned(),
    }
}

fn plan(instance: &Instance, options: Options) -> String {
    told(instance, &search(instance, options).run(AMPLE, &mut ()))
}

#[track_caller]
fn check(domain: &str, problem: &str, expected: &str) {
    let instance = instance(domain, problem);
    assert_eq!([plan(&instance, PREFERRING), plan(&instance, ANY)], [expected; 2]);
}

/// In slices of one size, with what was spent.
fn sliced(instance: &Instance, options: Options, slice: u64, most: u64) -> (Status<Tree>, u64) {
    let (mut search, mut status) = (search(instance, options), Status::Unfinished);
    while status == Status::Unfinished && search.spent() < most {
        status = search.run(slice, &mut ());
    }
    (status, search.spent())
}
