//! Bounds on cost, work and memory.

use planner::Expr;

use super::*;

fn bounded(most_cost: f64, more: &str) -> Instance {
    let mut instance = instance(FETCHING, &fetching(4.0, more));
    instance.goal.most_cost = Some(Expr::Number(most_cost));
    instance
}

#[test]
fn a_plan_may_cost_just_the_bound() {
    check_instance(&bounded(25.0, "(yields field grain)"), 25.0);
}

#[test]
fn too_dear_is_told_apart_from_impossible() {
    for options in modes() {
        assert_eq!(solve_within(&bounded(24.5, "(yields field grain)"), options, AMPLE), Err(Failure::TooDear));
        assert!(matches!(solve_within(&bounded(24.5, ""), options, AMPLE), Err(Failure::Impossible(_))));
    }
}

#[test]
fn a_tight_bound_is_met_where_a_first_glance_is_not_enough() {
    for options in modes() {
        // A backward search has no second estimate to turn to.
        let count = if options.is_backward { 6 } else { 14 };
        let (mut instance, least) = (lamps(count, "(forall (?l) (seen ?l))"), 2.0 * count as f64);
        instance.goal.most_cost = Some(Expr::Number(least));
        assert_eq!(solve_within(&instance, options, AMPLE).map(|plan| plan.cost), Ok(least));
        instance.goal.most_cost = Some(Expr::Number(least - 1.0));
        assert_eq!(solve_within(&instance, options, AMPLE), Err(Failure::TooDear));
    }
}

/// Six parameters over sixty objects.
fn too_many_actions() -> Instance {
    let objects: String = (0..60).map(|object| format!(" o{object}")).collect();
    instance(
        "(:predicates (done) (linked ?a ?b ?c ?d ?e ?f))
        (:action link :parameters (?a ?b ?c ?d ?e ?f) :effect (linked ?a ?b ?c ?d ?e ?f))
        (:action finish :precondition (forall (?a ?b ?c ?d ?e ?f) (linked ?a ?b ?c ?d ?e ?f)) :effect (done))",
        &format!("(:objects {objects}) (:goal (done))"),
    )
}

/// One square is never twice another, but nothing here can know that.
fn too_many_states() -> Instance {
    instance(
        "(:functions (x) (y)) (:action up :effect (increase (x) 1)) (:action out :effect (increase (y) 1))",
        "(:init (= (x) 1) (= (y) 1)) (:goal (= (* (x) (x)) (* 2 (* (y) (y)))))",
    )
}

#[test]
fn a_hopeless_search_ends_when_its_memory_is_full() {
    for instance in [too_many_actions(), too_many_states()] {
        for options in modes() {
            let options = Options { most_bytes: 4 << 20, ..options };
            assert_eq!(solve_within(&instance, options, AMPLE), Err(Failure::OutOfMemory));
        }
    }
}

#[test]
fn a_slice_keeps_to_its_budget() {
    for instance in [too_many_actions(), too_many_states(), lamps(300, "(forall (?l) (and (seen ?l) (lit ?l)))")] {
        for options in modes() {
            let mut search = start(&instance, options);
            for _ in 0..40 {
                let before = search.spent();
                if search.run(2000, &mut ()) == Status::Unfinished {
                    assert!((2000..2600).contains(&(search.spent() - before)), "{}", search.spent() - before);
                }
            }
        }
    }
}

#[test]
fn a_search_can_be_sent_and_asked_again() {
    fn shareable<T: Send + Sync + 'static>(own: T) -> T {
        own
    }
    let mut search = shareable(start(&lamps(3, "(seen l1)"), Options::default()));
    assert_eq!((search.run(0, &mut ()), search.spent()), (Status::Unfinished, 0));
    let first = search.run(u64::MAX, &mut ());
    assert!(matches!(&first, Status::Found(plan) if plan.cost == 2.0));
    assert_eq!(search.run(1, &mut ()), first);
}
