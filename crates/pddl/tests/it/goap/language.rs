//! What conditions, effects and costs mean.

use planner::{Comparison, Expr, Formula};

use super::*;

#[test]
fn a_goal_that_holds_needs_no_step() {
    check("(:predicates (p)) (:action a :effect (p))", "(:init (p)) (:goal (p))", 0.0);
    check("(:predicates (p))", "(:goal (and))", 0.0);
}

#[test]
fn loads_are_counted() {
    check(FETCHING, &fetching(4.0, "(yields field grain)"), 25.0);
    check(FETCHING, &fetching(2.5, "(yields field grain)"), 41.0);
}

#[test]
fn thousands_of_repetitions_take_little_search() {
    let instance = instance(FETCHING, &fetching(0.015625, "(yields field grain)"));
    for is_optimal in [true, false] {
        let plan = solve_within(&instance, Options { is_optimal, ..Options::default() }, 100_000).unwrap();
        assert_eq!(plan.cost, 22.0 * 64.0 * 4.0 + 1.0);
    }
}

#[test]
fn types_constants_and_equality_restrict_parameters() {
    let domain = "(:types cat dog - pet) (:constants rex - dog) (:predicates (met ?a ?b - pet) (calm ?a - pet))
        (:action soothe :parameters (?c - cat) :effect (calm ?c))
        (:action meet :parameters (?a ?b - pet)
            :precondition (and (calm ?a) (not (= ?a ?b)) (not (= ?b rex))) :effect (met ?a ?b))";
    check(domain, "(:objects tom - cat fido - dog) (:goal (met tom fido))", 2.0);
    let lack = ["the goal needs (met fido tom)", "(meet fido tom) needs (calm fido)", "nothing gives (calm fido)"];
    check_impossible(domain, "(:objects tom - cat fido - dog) (:goal (met fido tom))", &lack);
}

#[test]
fn what_is_both_deleted_and_added_holds() {
    let domain = "(:predicates (p) (q) (r))
        (:action a :effect (and (r) (p) (when (q) (not (p))))) (:action b :effect (not (q)))";
    check(domain, "(:init (q)) (:goal (and (p) (q) (r)))", 1.0);
}

#[test]
fn effects_are_worked_out_from_the_state_before() {
    let domain = "(:predicates (on)) (:functions (x) (y))
        (:action swap :effect (and (assign (x) (y)) (assign (y) (x)) (when (on) (not (on))) (when (not (on)) (on))))";
    check(domain, "(:init (= (x) 1) (= (y) 2)) (:goal (and (on) (= (x) 2) (= (y) 1)))", 1.0);
}

#[test]
fn a_quantified_effect_moves_what_is_inside() {
    let domain = "(:types box room) (:predicates (in ?b - box) (lies ?b - box ?r - room) (here ?r - room))
        (:action pack :parameters (?b - box ?r - room) :precondition (and (here ?r) (lies ?b ?r)) :effect (in ?b))
        (:action unpack :parameters (?b - box) :effect (not (in ?b)))
        (:action carry :parameters (?from ?to - room) :precondition (here ?from)
            :effect (and (not (here ?from)) (here ?to)
                (forall (?b - box) (when (in ?b) (and (not (lies ?b ?from)) (lies ?b ?to))))))";
    let problem = "(:objects a b c - box r s - room) (:init (here r) (lies a r) (lies b r) (in b) (lies c s))
        (:goal (and (lies a s) (lies b r) (lies c r)))";
    check(domain, problem, 5.0);
}

#[test]
fn disjunctions_under_a_quantifier_are_not_multiplied_out() {
    check_instance(&lamps(40, "(forall (?l) (or (lit ?l) (seen ?l)))"), 40.0);
}

#[test]
fn costs_may_be_zero_or_fractional() {
    let domain = "(:predicates (p) (q) (done)) (:functions (total-cost))
        (:action free :effect (p)) (:action back :effect (not (p)))
        (:action cheap :precondition (p) :effect (and (q) (increase (total-cost) 0.1)))
        (:action finish :precondition (and (q) (not (p))) :effect (and (done) (increase (total-cost) 0.2)))
        (:action dear :effect (and (done) (increase (total-cost) 0.31)))";
    check(domain, "(:init (= (total-cost) 0)) (:goal (done)) (:metric minimize (total-cost))", 0.3);
}

#[test]
fn a_step_may_serve_only_to_make_a_later_one_cheaper() {
    let domain = "(:predicates (there) (muddy)) (:functions (weight) (total-cost))
        (:action shed :precondition (>= (weight) 4) :effect (and (decrease (weight) 4) (increase (total-cost) 3)))
        (:action drain :effect (and (not (muddy)) (increase (total-cost) 1)))
        (:action haul :effect (and (there) (increase (total-cost) (weight)) (when (muddy) (increase (total-cost) 5))))";
    let problem = "(:init (muddy) (= (weight) 9) (= (total-cost) 0)) (:goal (there)) (:metric minimize (total-cost))";
    check(domain, problem, 8.0);
}

#[test]
fn a_number_with_no_value_stops_an_action_even_if_nothing_reads_it() {
    let domain = "(:predicates (done)) (:functions (tally))
        (:action reset :effect (assign (tally) 0)) (:action work :effect (and (done) (increase (tally) 1)))";
    check(domain, "(:goal (done))", 2.0);
    check(domain, "(:goal (not (>= (tally) 0)))", 0.0);
    check(domain, "(:goal (< (tally) 1))", 1.0);
}

#[test]
fn numbers_may_be_multiplied_and_divided() {
    let domain = "(:functions (x) (y))
        (:action double :precondition (< (x) 100) :effect (scale-up (x) 2))
        (:action grow :precondition (< (y) 9) :effect (increase (y) 1))";
    check(domain, "(:init (= (x) 1) (= (y) 0)) (:goal (= (* (x) (y)) 24))", 6.0);
    check(domain, "(:init (= (x) 1) (= (y) 0)) (:goal (<= (/ (x) (y)) 0.25))", 4.0);
}

#[test]
fn rounding_does_not_decide() {
    check("(:functions (x)) (:action add :effect (increase (x) 0.1))", "(:init (= (x) 0)) (:goal (= (x) 3))", 30.0);
}

#[test]
fn a_goal_may_count() {
    let mut instance = lamps(12, "(exists (?l) (seen ?l))");
    let Formula::Exists(vars, seen) = instance.goal.formula else { panic!("it is quantified") };
    instance.goal.formula = Formula::Compare(Expr::Count(vars, seen), Comparison::AtLeast, Expr::Number(3.0));
    check_instance(&instance, 6.0);
}

#[test]
fn only_free_actions_are_used() {
    let domain = "(:predicates (p) (q)) (:action leap :effect (q))
        (:action step :effect (p)) (:action stride :precondition (p) :effect (q))";
    let mut instance = instance(domain, "(:goal (q))");
    Arc::make_mut(&mut instance.domain).actions[planner::ActionId(0)].is_free = false;
    check_instance(&instance, 2.0);
}
