//! When there is no plan, and why.

use planner::htn::Options;
use planner::{Failure, Lack, Status};

use super::{AMPLE, ANY, PREFERRING, check, instance, search, sliced};

const BAKING: &str =
    "(:types oven) (:predicates (flour) (yeast) (dough) (works ?o - oven) (clean ?o - oven) (shop) (fed))
    (:task eat) (:task bread) (:task shopping)
    (:method buy :task (eat) :ordered-subtasks (shopping))
    (:method make :task (eat) :ordered-subtasks (bread))
    (:method go :task (shopping) :precondition (shop) :subtasks ())
    (:method home :parameters (?o - oven) :task (bread) :ordered-subtasks (and (knead) (bake ?o)))
    (:action knead :precondition (and (flour) (yeast)) :effect (dough))
    (:action bake :parameters (?o - oven) :precondition (and (dough) (works ?o) (clean ?o)))";

#[test]
fn the_most_preferred_of_equal_dead_ends_is_told() {
    let expected = "there is no plan: / (eat) cannot be done / no method for (shopping) applies";
    check(BAKING, "(:objects old - oven) (:htn :subtasks (eat)) (:init (flour))", expected);
}

/// The search itself never kneads, as it sees at once that no oven is clean.
#[test]
fn the_furthest_dead_end_is_told_with_the_conjunct_that_fails() {
    let expected = "there is no plan: / (eat) cannot be done / (bread) cannot be done / (bake new) needs (clean new)";
    check(BAKING, "(:objects old new - oven) (:htn :subtasks (eat)) (:init (flour) (yeast) (works new))", expected);
}

#[test]
fn the_unmet_part_of_the_goal_is_told() {
    let problem = "(:htn :subtasks (eat)) (:init (shop)) (:goal (and (shop) (fed)))";
    check(BAKING, problem, "there is no plan: / the goal needs (fed), which can never hold");
}

#[test]
fn a_long_chain_keeps_its_root_and_its_end() {
    let domain = "(:functions (n)) (:task top) (:task down)
        (:method start :task (top) :subtasks (down))
        (:method on :task (down) :ordered-subtasks (and (tick) (down)))
        (:action tick :precondition (> (n) 0) :effect (decrease (n) 1))";
    let instance = instance(domain, "(:htn :subtasks (top)) (:init (= (n) 100))");
    let Status::Failed(failure) = search(&instance, ANY).run(AMPLE, &mut ()) else { panic!("it has no plan") };
    assert!(
        matches!(&failure, Failure::Impossible(chain) if matches!(chain[..], [_, _, _, .., Lack::Action { .. }] if chain.len() <= 14))
    );
    assert!(instance.write_failure(&failure).starts_with("there is no plan:\n  (top) cannot be done\n  (down)"));
}

#[test]
fn cyclic_methods_end() {
    let around = ["(toggle) (spin)", "(spin) (toggle)", "(toggle) (toggle) (spin) (toggle)", "(spin) (spin)"];
    for subtasks in around {
        let domain = format!(
            "(:predicates (up) (done)) (:task spin)
            (:method on :task (spin) :ordered-subtasks (and {subtasks}))
            (:method off :task (spin) :subtasks ())
            (:action toggle :effect (and (when (up) (not (up))) (when (not (up)) (up))))"
        );
        check(
            &domain,
            "(:htn :subtasks (spin)) (:goal (done))",
            "there is no plan: / the goal needs (done), which can never hold",
        );
    }
}

#[test]
fn a_goal_that_is_stepped_over_fills_the_memory_it_is_given_and_no_more() {
    let domain = "(:functions (n)) (:task count)
        (:method end :task (count) :subtasks ())
        (:method on :task (count) :ordered-subtasks (and (add) (count)))
        (:action add :effect (increase (n) 3))";
    let instance = instance(domain, "(:htn :subtasks (count)) (:init (= (n) 0)) (:goal (= (n) 100))");
    for options in [PREFERRING, ANY] {
        let [none, little, more] =
            [0, 1 << 20, 1 << 23].map(|most_bytes| sliced(&instance, Options { most_bytes, ..options }, 1000, AMPLE));
        assert!([&none, &little, &more].iter().all(|own| own.0 == Status::Failed(Failure::OutOfMemory)));
        assert!(none.1 < 100 && 4 * little.1 < more.1, "{none:?} {little:?} {more:?}");
    }
}
