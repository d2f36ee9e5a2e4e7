//! Which plan is found.

use planner::Status;

use super::{AMPLE, ANY, PREFERRING, check, instance, plan, search, sliced, told};

const FIRE: &str = "(:predicates (extinguisher) (hose) (wet) (out))
    (:task put-out)
    (:method quick :task (put-out) :precondition (extinguisher) :ordered-subtasks (spray))
    (:method slow :task (put-out) :ordered-subtasks (and (unroll) (douse)))
    (:action spray :effect (out))
    (:action unroll :precondition (hose))
    (:action douse :effect (and (out) (wet)))
    (:action mop :precondition (wet))";

#[test]
fn the_first_method_that_works_is_used() {
    check(FIRE, "(:htn :subtasks (put-out)) (:init (hose) (extinguisher))", "spray");
    check(FIRE, "(:htn :subtasks (put-out)) (:init (hose))", "unroll, douse");
}

#[test]
fn a_finished_task_is_done_another_way_for_what_follows() {
    let init = "(:init (hose) (extinguisher))";
    check(FIRE, &format!("(:htn :ordered-subtasks (and (put-out) (mop))) {init}"), "unroll, douse, mop");
    check(FIRE, &format!("(:htn :subtasks (put-out)) {init} (:goal (wet))"), "unroll, douse");
}

#[test]
fn a_precondition_is_not_pulled_up_past_what_brings_it_about() {
    let domain = "(:types door) (:predicates (open ?d - door) (key ?d - door))
        (:task enter) (:task prepare :parameters (?d - door)) (:task pass :parameters (?d - door))
        (:method a :parameters (?d ?e - door) :task (enter) :ordered-subtasks (and (prepare ?e) (pass ?d)))
        (:method b :parameters (?d - door) :task (prepare ?d) :ordered-subtasks (unlock ?d))
        (:method c :parameters (?d - door) :task (pass ?d) :ordered-subtasks (walk ?d))
        (:action unlock :parameters (?d - door) :precondition (key ?d) :effect (open ?d))
        (:action walk :parameters (?d - door) :precondition (open ?d))";
    check(domain, "(:objects x y - door) (:htn :subtasks (enter)) (:init (key y))", "unlock y, walk y");
}

#[test]
fn a_precondition_that_is_pulled_up_is_checked_again_in_its_place() {
    let domain = "(:types door) (:predicates (open ?d - door) (loose ?d - door))
        (:task enter) (:task wait)
        (:method a :parameters (?d - door) :task (enter) :ordered-subtasks (and (wait) (walk ?d)))
        (:method b :task (wait) :ordered-subtasks (gust))
        (:action gust :effect (forall (?d - door) (when (loose ?d) (not (open ?d)))))
        (:action walk :parameters (?d - door) :precondition (open ?d))";
    check(domain, "(:objects x y - door) (:htn :subtasks (enter)) (:init (open x) (open y) (loose x))", "gust, walk y");
}

#[test]
fn recursion_counts_with_numbers() {
    let domain = "(:functions (level) (flow))
        (:task fill)
        (:method done :task (fill) :precondition (>= (level) 10) :subtasks ())
        (:method more :task (fill) :ordered-subtasks (and (pour) (fill)))
        (:action pour :effect (and (increase (level) (flow)) (increase (level) 1) (scale-up (flow) 2)))";
    check(domain, "(:htn :subtasks (fill)) (:init (= (level) 0) (= (flow) 1))", "pour, pour, pour");
    let undefined = "there is no plan: / (fill) cannot be done / (pour) cannot be done";
    check(domain, "(:htn :subtasks (fill)) (:init (= (flow) 1))", undefined);
}

#[test]
fn conditions_are_quantified_and_disjunctive() {
    let domain = "(:types room) (:predicates (empty ?r - room) (sealed ?r - room) (alarm))
        (:task leave)
        (:method go :task (leave) :precondition (forall (?r - room) (or (empty ?r) (sealed ?r))) :subtasks ())
        (:method clear :parameters (?r - room) :task (leave)
            :precondition (and (not (empty ?r)) (imply (sealed ?r) (alarm)))
            :ordered-subtasks (and (sweep ?r) (leave)))
        (:action sweep :parameters (?r - room) :effect (empty ?r))";
    check(domain, "(:objects a b c - room) (:htn :subtasks (leave)) (:init (sealed a) (empty c))", "sweep b");
}

const ROADS: &str = "(:types place) (:predicates (at ?p - place) (road ?p ?q - place))
    (:task reach :parameters (?p - place))
    (:method via :parameters (?p ?q - place) :task (reach ?q) :ordered-subtasks (and (reach ?p) (drive ?p ?q)))
    (:method there :parameters (?p - place) :task (reach ?p) :precondition (at ?p) :subtasks ())
    (:action drive :parameters (?p ?q - place) :precondition (and (at ?p) (road ?p ?q))
        :effect (and (not (at ?p)) (at ?q)))";

#[test]
fn left_recursion_finds_a_route_or_proves_that_there_is_none() {
    let map = "(:objects a b c d - place) (:init (at a) (road a b) (road b a) (road b c) (road c b) (road d d))";
    check(ROADS, &format!("{map} (:htn :subtasks (reach c))"), "drive a b, drive b c");
    let instance = instance(ROADS, &format!("{map} (:htn :subtasks (reach d))"));
    assert!([PREFERRING, ANY].iter().all(|&options| plan(&instance, options).starts_with("there is no plan")));
}

#[test]
fn the_root_has_variables_that_the_goal_decides() {
    let problem = "(:objects a b c - place) (:htn :parameters (?p - place) :subtasks (reach ?p))
        (:init (at a) (road a b) (road b c)) (:goal (at c))";
    check(ROADS, problem, "drive a b, drive b c");
}

#[test]
fn left_recursion_is_preferred_to_a_later_method() {
    let domain = "(:functions (n)) (:task count)
        (:method none :task (count) :subtasks ())
        (:method again :task (count) :ordered-subtasks (and (count) (one)))
        (:method leap :task (count) :ordered-subtasks (three))
        (:action one :effect (increase (n) 1)) (:action three :effect (increase (n) 3))";
    let instance = instance(domain, "(:htn :subtasks (count)) (:init (= (n) 0)) (:goal (= (n) 3))");
    assert_eq!(plan(&instance, PREFERRING), "one, one, one");
}

#[test]
fn a_deep_plan_needs_no_deep_stack() {
    let domain = "(:functions (n)) (:task down)
        (:method end :task (down) :precondition (= (n) 0) :subtasks ())
        (:method on :task (down) :ordered-subtasks (and (tick) (down) (tock)))
        (:action tick :effect (decrease (n) 1)) (:action tock)";
    let instance = instance(domain, "(:htn :subtasks (down)) (:init (= (n) 50000))");
    assert_eq!(plan(&instance, PREFERRING).split(", ").count(), 100_000);
}

const MEETING: &str = "(:predicates (asked) (answered))
    (:task caller) (:task callee) (:task both)
    (:method a :task (caller) :ordered-subtasks (and (ask) (thank)))
    (:method b :task (callee) :precondition (not (asked)) :ordered-subtasks (answer))
    (:method c :task (both) :subtasks (and (thank) (answer) (ask)))
    (:method d :task (both) :subtasks (shrug))
    (:action ask :effect (asked))
    (:action answer :precondition (asked) :effect (answered))
    (:action thank :precondition (answered))
    (:action shrug)";

#[test]
fn unordered_tasks_are_interleaved() {
    check(MEETING, "(:htn :subtasks (and (caller) (callee))) (:init)", "ask, answer, thank");
}

#[test]
fn the_written_order_is_preferred() {
    check(
        MEETING,
        "(:htn :subtasks (and (shrug) (ask) (thank) (answer))) (:init (answered))",
        "shrug, ask, thank, answer",
    );
}

#[test]
fn a_preferred_method_is_reordered_before_it_is_given_up() {
    assert_eq!(plan(&instance(MEETING, "(:htn :subtasks (both)) (:init)"), PREFERRING), "ask, answer, thank");
}

/// Depth-first search tries every subset of the switches before it gives up the first method.
#[test]
fn a_lost_search_is_rescued_and_slicing_changes_nothing() {
    let domain = "(:types switch) (:predicates (on ?s - switch) (lit))
        (:task light) (:task fiddle)
        (:method a :task (light) :ordered-subtasks (fiddle))
        (:method b :task (light) :ordered-subtasks (strike))
        (:method c :parameters (?s - switch) :task (fiddle) :ordered-subtasks (and (flip ?s) (fiddle)))
        (:method d :task (fiddle) :subtasks ())
        (:action flip :parameters (?s - switch) :effect (on ?s))
        (:action strike :effect (lit))";
    let switches: String = (0..40).map(|own| format!("s{own} ")).collect();
    let instance = instance(domain, &format!("(:objects {switches} - switch) (:htn :subtasks (light)) (:goal (lit))"));
    let whole = sliced(&instance, ANY, AMPLE, AMPLE);
    assert_eq!(told(&instance, &whole.0), "strike");
    assert!([1, 7, 2000].iter().all(|&slice| sliced(&instance, ANY, slice, AMPLE) == whole));
    assert_eq!(search(&instance, PREFERRING).run(200_000, &mut ()), Status::Unfinished);
}

#[test]
fn one_large_join_keeps_to_the_budget() {
    let domain = "(:types t) (:predicates (p ?a ?b ?c ?d - t)) (:task top)
        (:method m :task (top) :precondition (exists (?a ?b ?c ?d - t) (or (p ?a ?b ?c ?d) (p ?d ?c ?b ?a))) :subtasks ())";
    let objects: String = (0..200).map(|own| format!("o{own} ")).collect();
    let mut search = search(&instance(domain, &format!("(:objects {objects} - t) (:htn :subtasks (top))")), PREFERRING);
    assert_eq!(search.run(2000, &mut ()), Status::Unfinished);
    assert!((2000..2010).contains(&search.spent()), "{}", search.spent());
}
