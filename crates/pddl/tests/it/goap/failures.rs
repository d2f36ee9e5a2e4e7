//! Why there is no plan, and the faults that users of other planners report.

use super::*;

fn counter(steps: &[i32]) -> String {
    let action = |(index, step)| format!("(:action add{index} :effect (increase (x) {step}))");
    format!("(:functions (x)) {}", steps.iter().enumerate().map(action).collect::<String>())
}

#[test]
fn the_reasons_lead_from_the_goal_to_what_is_missing() {
    let reasons = [
        "the goal needs (hut)",
        "(raise) needs (>= (pile grain) 3)",
        "nothing raises (pile grain) enough",
        "(unload grain) needs (holds grain)",
        "nothing gives (holds grain)",
        "(gather grain ?) needs (yields ?v1 grain)",
        "nothing gives (yields ? grain)",
    ];
    check_impossible(FETCHING, &fetching(4.0, ""), &reasons);
}

#[test]
fn actions_that_need_each_other_are_not_followed_round() {
    let domain = "(:predicates (key) (open))
        (:action unlock :precondition (key) :effect (open)) (:action fetch :precondition (open) :effect (key))";
    let reasons = ["the goal needs (open)", "(unlock) needs (key)", "nothing gives (key)", "(fetch) needs (open)"];
    check_impossible(domain, "(:goal (open))", &reasons);
}

#[test]
fn actions_that_undo_each_other_do_not_loop() {
    let domain = "(:predicates (up) (down))
        (:action lift :precondition (down) :effect (and (up) (not (down))))
        (:action drop :precondition (up) :effect (and (down) (not (up))))";
    check_impossible(domain, "(:init (down)) (:goal (and (up) (down)))", &[]);
}

#[test]
fn a_later_action_does_not_undo_part_of_the_goal() {
    let domain = "(:predicates (clean) (fed)) (:functions (coins))
        (:action sweep :effect (clean)) (:action work :effect (increase (coins) 2))
        (:action cook :precondition (and (clean) (>= (coins) 2))
            :effect (and (fed) (not (clean)) (decrease (coins) 2)))";
    check(domain, "(:init (clean) (= (coins) 2)) (:goal (and (clean) (fed) (>= (coins) 2)))", 3.0);
}

#[test]
fn steps_of_three_never_make_a_hundred() {
    for steps in [&[3][..], &[3, -3], &[6, -9]] {
        check_impossible(
            &counter(steps),
            "(:init (= (x) 0)) (:goal (= (x) 100))",
            &["the goal needs (= (x) 100), which can never hold"],
        );
    }
    let window = "(:init (= (x) 0)) (:goal (and (> (x) 99) (< (x) 102)))";
    check_impossible(&counter(&[3, -3]), window, &["the goal needs (< (x) 102), which can never hold"]);
}

#[test]
fn steps_of_three_and_five_make_a_hundred_but_not_seven() {
    check(&counter(&[3, 5]), "(:init (= (x) 0)) (:goal (= (x) 100))", 20.0);
    check(&counter(&[3, -5]), "(:init (= (x) 0)) (:goal (= (x) 100))", 36.0);
    check_impossible(&counter(&[3, 5]), "(:init (= (x) 0)) (:goal (= (x) 7))", &[]);
}

#[test]
fn a_guard_caps_a_number() {
    let domain = "(:functions (x)) (:action add :precondition (< (x) 1000000) :effect (increase (x) 1))";
    let reasons = ["the goal needs (> (x) 2000000)", "nothing raises (x) enough"];
    check_impossible(domain, "(:init (= (x) 0)) (:goal (> (x) 2000000))", &reasons);
}

#[test]
fn a_count_that_nothing_reads_does_not_make_states_endless() {
    let domain = "(:predicates (up) (down)) (:functions (turns))
        (:action lift :precondition (down) :effect (and (up) (not (down)) (increase (turns) 1)))
        (:action drop :precondition (up) :effect (and (down) (not (up)) (increase (turns) 1)))";
    check_impossible(domain, "(:init (down) (= (turns) 0)) (:goal (and (up) (down)))", &[]);
}

#[test]
fn atoms_that_exclude_each_other_are_noticed_though_the_states_are_endless() {
    let domain = "(:predicates (up) (down)) (:functions (x)) (:action add :effect (increase (x) 1))
        (:action lift :precondition (down) :effect (and (up) (not (down))))
        (:action drop :precondition (up) :effect (and (down) (not (up))))";
    check_impossible(domain, "(:init (down) (= (x) 0)) (:goal (and (up) (down) (> (x) 0)))", &[]);
}
