//! `callboard plan`

use crate::*;

const COUNTER: &str = "(define (domain counter) (:requirements :numeric-fluents :negative-preconditions)
  (:predicates (lit)) (:functions (n))
  (:action three :parameters () :effect (increase (n) 3))
  (:action one :parameters () :precondition (lit) :effect (increase (n) 1))
  (:action light :parameters () :precondition (not (lit)) :effect (lit)))";

const TEA: &str = "(define (domain tea) (:requirements :hierarchy :method-preconditions :typing) (:types cup)
  (:predicates (clean ?c - cup) (hot))
  (:task brew :parameters ())
  (:method in-a-cup :parameters (?c - cup) :task (brew) :precondition (clean ?c)
    :ordered-subtasks (and (boil) (pour ?c)))
  (:action boil :parameters () :effect (hot))
  (:action pour :parameters (?c - cup) :precondition (hot)))";

fn counter(goal: &str) -> Desk {
    let desk = Desk::new();
    desk.write("d", COUNTER);
    desk.write("p", &format!("(define (problem p) (:domain counter) (:init (= (n) 0)) (:goal {goal}))"));
    desk
}

fn tea(init: &str) -> Desk {
    let desk = Desk::new();
    desk.write("d", TEA);
    desk.write(
        "p",
        &format!("(define (problem p) (:domain tea) (:objects a b - cup) (:htn :subtasks (brew)) (:init {init}))"),
    );
    desk
}

#[test]
fn a_plan_is_printed_with_its_cost_and_then_verifies() {
    let desk = counter("(= (n) 7)");
    for more in [&["--optimal"][..], &["--optimal", "--backward"]] {
        let plan = desk.ok(&[&["plan", "d", "p"], more].concat());
        assert!(plan.ends_with("\n; cost = 4\n") && plan.matches("(three)\n").count() == 2, "{plan}");
        desk.write("plan", &plan);
        assert_eq!(desk.ok(&["plan", "d", "p", "--verify", "plan"]), "valid: 4 actions, cost = 4\n");
    }
    desk.write("plan", "(three)\n(three)\n(one)\n");
    let answer = desk.call(&["plan", "d", "p", "--verify", "plan"]);
    assert!(answer.status == 1 && answer.out.starts_with("invalid") && answer.out.contains("plan:3"), "{}", answer.out);
}

#[test]
fn a_tree_is_checked_against_its_methods_preconditions() {
    let desk = tea("(clean b)");
    let plan = desk.ok(&["plan", "d", "p"]);
    assert!(plan.starts_with("==>\n") && plan.contains(" pour b\n") && plan.contains("-> in-a-cup"), "{plan}");
    for (text, status) in [(plan.clone(), 0), (plan.replace("pour b", "pour a"), 1)] {
        desk.write("plan", &text);
        assert_eq!(desk.call(&["plan", "d", "p", "--verify", "plan"]).status, status);
    }
}

#[test]
fn no_plan_is_told_apart_from_out_of_budget() {
    for desk in [counter("(< (n) 0)"), tea("")] {
        let answer = desk.call(&["plan", "d", "p"]);
        assert!(answer.status == 1 && answer.out.starts_with("; there is no plan"), "{}", answer.out);
    }
    let endless = counter("(= (* (n) (n)) 2)");
    endless.write("d", &COUNTER.replace("(increase (n) 1)", "(decrease (n) 1)"));
    for limit in [["--timeout", "0.2"], ["--memory", "1"]] {
        let answer = endless.call(&[&["plan", "d", "p"], &limit[..]].concat());
        assert!(answer.status == 3 && answer.out.contains(limit[0]), "{}", answer.out);
    }
}

#[test]
fn what_it_cannot_do_is_refused_by_name() {
    let desk = counter("(lit)");
    desk.write("d", &COUNTER.replace(":numeric-fluents", ":durative-actions"));
    let answer = desk.call(&["plan", "d", "p"]);
    assert!(
        answer.status == 2 && answer.err.contains(":durative-actions") && answer.err.contains("d:1"),
        "{}",
        answer.err
    );
    assert_eq!(tea("(clean a)").call(&["plan", "d", "p", "--optimal"]).status, 2);
    assert_eq!(desk.call(&["plan", "d", "missing"]).status, 2);
}
