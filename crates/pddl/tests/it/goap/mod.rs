//! GOAP. Every problem is put to all four searches, and every plan is checked.

mod actors;
mod competition;
mod failures;
mod hamlet;
mod language;
mod limits;
mod random;

use std::sync::Arc;

use callboard_pddl::Instance;
use planner::goap::{Library, Options, Search};
use planner::{Failure, Plan, Status};

use crate::{read, verify};

/// No test should come near it. It turns a search that would never end into a failure.
const AMPLE: u64 = 50_000_000;

fn modes() -> [Options; 4] {
    [(true, false), (true, true), (false, false), (false, true)].map(|(is_optimal, is_backward)| Options {
        is_optimal,
        is_backward,
        ..Options::default()
    })
}

fn start(instance: &Instance, options: Options) -> Search {
    let library = Arc::new(Library::new(instance.domain.clone()));
    Search::new(library, Arc::new(instance.problem.clone()), &instance.goal, &[], options)
}

/// A plan that the verifier accepts, at the cost that it claims.
#[track_caller]
fn solve_within(instance: &Instance, options: Options, budget: u64) -> Result<Plan, Failure> {
    match start(instance, options).run(budget, &mut ()) {
        Status::Unfinished => panic!("{options:?} is not over after {budget} nodes"),
        Status::Failed(failure) => Err(failure),
        Status::Found(plan) => {
            let text = instance.write_plan(&plan);
            let cost = verify(instance, &text).unwrap_or_else(|fault| panic!("{options:?}: {fault}\n{text}"));
            assert!((cost - plan.cost).abs() < 1e-6, "{options:?}: it costs {cost}\n{text}");
            Ok(plan)
        }
    }
}

fn instance(domain: &str, problem: &str) -> Instance {
    read(&format!("(define (domain d) {domain})"), &format!("(define (problem p) (:domain d) {problem})"))
}

/// `least` is the cost of a cheapest plan.
#[track_caller]
fn check(domain: &str, problem: &str, least: f64) {
    check_instance(&instance(domain, problem), least);
}

#[track_caller]
fn check_instance(instance: &Instance, least: f64) {
    for options in modes() {
        let plan = solve_within(instance, options, AMPLE).unwrap_or_else(|failure| panic!("{options:?}: {failure:?}"));
        let excess = plan.cost - least;
        assert!(
            excess > -1e-6 && (excess < 1e-6 || !options.is_optimal),
            "{options:?}: {}",
            instance.write_plan(&plan)
        );
    }
}

/// It is proved soon that there is no plan, for these reasons.
#[track_caller]
fn check_impossible(domain: &str, problem: &str, reasons: &[&str]) {
    let instance = instance(domain, problem);
    for options in modes() {
        let failure = solve_within(&instance, options, 50_000).expect_err("there is no plan");
        assert!(matches!(failure, Failure::Impossible(_)), "{options:?}: {failure:?}");
        let text = instance.write_failure(&failure);
        assert_eq!(text.lines().skip(1).map(str::trim).collect::<Vec<_>>(), reasons, "{options:?}");
    }
}

/// Wood, stone and grain are fetched a load at a time, for a hut.
const FETCHING: &str = "(:types place good) (:constants home - place wood stone grain - good)
    (:predicates (at ?p - place) (yields ?p - place ?g - good) (free) (holds ?g - good) (hut))
    (:functions (pile ?g - good) (load))
    (:action walk :parameters (?a ?b - place) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))
    (:action gather :parameters (?g - good ?p - place)
        :precondition (and (at ?p) (yields ?p ?g) (free)) :effect (and (not (free)) (holds ?g)))
    (:action unload :parameters (?g - good)
        :precondition (and (at home) (holds ?g)) :effect (and (not (holds ?g)) (free) (increase (pile ?g) (load))))
    (:action raise :precondition (and (at home) (>= (pile wood) 12) (>= (pile stone) 7) (>= (pile grain) 3))
        :effect (and (hut) (decrease (pile wood) 12)))";

fn fetching(load: f64, more: &str) -> String {
    format!(
        "(:objects copse pit field - place)
        (:init (at home) (free) (yields copse wood) (yields pit stone) {more}
            (= (pile wood) 0) (= (pile stone) 0) (= (pile grain) 0) (= (load) {load}))
        (:goal (hut))"
    )
}

/// A lamp that has been lit and dimmed again has been seen.
fn lamps(count: usize, goal: &str) -> Instance {
    let objects: String = (0..count).map(|lamp| format!(" l{lamp}")).collect();
    instance(
        "(:predicates (lit ?l) (seen ?l))
        (:action light :parameters (?l) :precondition (not (lit ?l)) :effect (lit ?l))
        (:action dim :parameters (?l) :precondition (lit ?l) :effect (and (not (lit ?l)) (seen ?l)))",
        &format!("(:objects {objects}) (:goal {goal})"),
    )
}
