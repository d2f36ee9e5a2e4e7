//! `achieve`, and the stock and places that plans reserve.

use callboard::{Simulation, Value};

use crate::drill::*;

const CAMP: &str = r#"
use planning
kind Person:
    logs: number = 0
    warm: yes or no = no
    clean: yes or no = yes
    lit: yes or no = no
kind Tree is a Thing:
    felled: yes or no = no
kind Depot is a Thing:
    wood: number = 0, shared
    grain: number = 0, shared
    benches: number = 1, shared
    huts: number = 0, shared
role Person:
    knows every Tree
    knows every Depot
action fell <t: Tree>:
    needs you are within 2 m of t
    needs t is not felled
    takes 2 s
    makes t felled
    raises your logs by 3
action burn a log:
    needs your logs >= 1
    takes 1 s
    lowers your logs by 1
    makes you warm
    makes you not clean
action bathe:
    takes 1 s
    makes you clean
action switch on:
    makes you lit
action switch off:
    makes you not lit
action build a hut from <s: Depot>:
    needs s's wood >= 10
    takes 5 s
    lowers s's wood by 10
    raises s's huts by 1
action bake at <s: Depot>:
    needs s's grain >= 1
    takes 1 s
    raises s's huts by 100
"#;

fn camp(cast: &str, directions: &str, behaviour: &str) -> Drill {
    let trees = [("the oak", [8.0, 0.0]), ("the ash", [-20.0, 0.0]), ("the elm", [12.0, 0.0])];
    let mut plan = vec![field(), point("Depot", "the depot", [0.0, 5.0])];
    plan.extend(trees.map(|(name, at)| point("Tree", name, at)));
    Drill::new(&plan, cast).staged(directions, &format!("{CAMP}goal live\n{behaviour}"))
}

fn alone(steps: &str, behaviour: &str) -> Drill {
    let steps = steps.replace('\n', "\n    ");
    camp("name,x,y,facing,speed\nKim,0,0,east,2", "tell Kim: live", &format!("to live:\n    {steps}\n{behaviour}"))
}

#[track_caller]
fn check(steps: &str, behaviour: &str, expected: &[&str]) {
    assert_eq!(deeds(&run(&mut alone(steps, behaviour).start(1), 120.0)), expected);
}

#[test]
fn it_walks_to_what_its_actions_need_by_the_cheapest_way() {
    for options in [", at least cost", ", at least cost, searching backward"] {
        check(&format!("achieve your logs >= 5{options}"), "", &["fells the oak", "fells the elm"]);
    }
}

#[test]
fn the_length_of_the_way_counts_and_not_the_distance() {
    let mut drill = alone("achieve your logs > 0, at least cost", "");
    let wall = area("Obstacle", "the cliff", [4.0, -20.0, 5.0, 18.0]).to_string();
    drill.plan = drill.plan.replacen("[\n", &format!("[\n{wall},\n"), 1);
    assert_eq!(deeds(&run(&mut drill.start(1), 120.0)), ["fells the ash"]);
}

#[test]
fn what_is_so_already_takes_no_step() {
    check("achieve you are clean\nbathe", "", &["bathes"]);
}

#[test]
fn a_later_action_does_not_undo_part_of_the_goal() {
    check("achieve you are clean and you are warm", "", &["fells the oak", "burns a log", "bathes"]);
}

#[test]
fn more_than_now_is_measured_from_each_start() {
    check("repeat 2 times:\n    achieve your logs is more than now", "", &["fells the oak", "fells the elm"]);
}

#[test]
fn a_cost_may_be_given_and_bounded() {
    let dear = "action buy logs:\n    costs 100\n    raises your logs by 3\n";
    check("achieve your logs > 0, at least cost", dear, &["fells the oak"]);
    check("achieve your logs > 0, at least cost", &dear.replace("100", "1"), &["buys logs"]);
    check(
        "achieve your logs > 0, costing at most 2",
        dear,
        &["fails to live: no plan is within the bound on its cost"],
    );
}

#[test]
fn the_most_pressing_aim_that_has_a_plan_is_taken() {
    let aims = "achieve the most pressing of:\n    you are lit, priority 1\n    you are warm, priority 2\n    \
        the depot's grain > 0, priority 3\n    your logs > 5 if you are lit, priority 4";
    check(aims, "", &["fells the oak", "burns a log"]);
}

#[test]
fn no_plan_says_what_nothing_gives_though_actions_go_in_circles() {
    let log = run(&mut alone("achieve the depot's huts > 50", "").start(1), 5.0);
    assert_has(deeds(&log)[0], &["fails to live: there is no plan", "nothing gives enough"]);
    let log = run(&mut alone("achieve you are lit and the depot's grain > 0", "").start(1), 5.0);
    assert_eq!(deeds(&log), ["fails to live: there is no plan: nothing gives enough grain to the depot"]);
}

#[test]
fn a_number_that_its_steps_jump_over_is_given_up() {
    let log = run(
        &mut alone(
            "achieve your coins = 100",
            "kind Person:\n    coins: number = 0\naction earn:\n    raises your coins by 3\n",
        )
        .start(1),
        60.0,
    );
    assert_eq!(deeds(&log).len(), 1);
    assert_has(deeds(&log)[0], &["there is no plan"]);
}

#[test]
fn one_failed_plan_does_not_leave_it_idle_for_ever() {
    let mut camp = alone("achieve the depot's huts = 1", "").start(1);
    assert_has(deeds(&run(&mut camp, 30.0))[0], &["there is no plan"]);
    set(&mut camp, "the depot", "wood", Value::Number(4.0));
    assert_eq!(deeds(&run(&mut camp, 60.0)), [""; 0]);
    set(&mut camp, "the depot", "wood", Value::Number(10.0));
    assert_eq!(deeds(&run(&mut camp, 90.0)), ["builds a hut from the depot"]);
}

#[test]
fn it_plans_on_what_it_believes_and_again_when_it_finds_out() {
    let mut camp = alone("achieve your logs > 0, at least cost", "kind Person:\n    sight range = 3 m\n").start(1);
    set(&mut camp, "the oak", "felled", Value::Flag(true));
    let log = run(&mut camp, 60.0);
    let plans = texts(&log, &["planned"]);
    assert!(plans[0].contains("fell the oak") && plans[1].contains("anew"), "{plans:?}");
    assert_eq!(deeds(&log), ["fells the elm"]);
}

#[test]
fn it_is_a_step_of_a_planned_goal_too() {
    let play = "goal get warm, planned\nto get warm:\n    stock up\n    burn a log\n\
        to stock up:\n    achieve the depot's grain > 0\nto stock up:\n    achieve your logs > 0\n";
    check("get warm", play, &["fells the oak", "burns a log"]);
}

fn builders(behaviour: &str) -> Simulation {
    let live = "to live:\n    achieve the depot's huts is more than now\n";
    camp("name,count\nBuilder,3", "tell every Person: live", &format!("{live}{behaviour}")).start(1)
}

#[test]
fn three_builders_do_not_count_on_the_same_wood() {
    let mut camp = builders("");
    set(&mut camp, "the depot", "wood", Value::Number(25.0));
    let log = run(&mut camp, 6.0);
    assert_eq!((number(&camp, "the depot", "wood"), number(&camp, "the depot", "huts")), (5.0, 2.0));
    let failures = texts(&log, &["goal_failed"]);
    assert!(!failures.is_empty() && failures.iter().all(|own| own.starts_with("Builder 3")), "{failures:?}");
}

#[test]
fn a_place_of_work_takes_one_at_a_time_and_all_get_their_turn() {
    let mut camp = builders(
        "action carve at <s: Depot>:\n    occupies one of s's benches\n    takes 4 s\n    raises s's huts by 1\n",
    );
    let log = run(&mut camp, 30.0);
    let times: Vec<f64> = log.iter().filter(|own| own.1 == "acted").map(|own| own.0).collect();
    assert!(times.len() == 3 && times.windows(2).all(|pair| pair[1] - pair[0] > 3.9), "{times:?}");
}

#[test]
fn a_search_under_way_is_restored() {
    let slow = alone("achieve your logs >= 9 and you are lit, at least cost", "kind Person:\n    thinking pace = 5\n");
    let mut has_searched = false;
    let broken = restored_throughout(&slow, 0.13, 60.0, |own| {
        has_searched |= actor(own, "Kim").why().summary.contains("working out a plan");
    });
    assert!(has_searched && number(&broken, "Kim", "logs") == 9.0);
}

#[test]
fn what_is_miswritten_is_refused_with_its_place() {
    for (steps, behaviour, cause) in [
        ("achieve you are wram", "", "warm"),
        ("achieve you are warm, quickly", "", "at least cost"),
        ("achieve the most pressing of", "", "no aims"),
        ("wait until your logs is more than now", "", "now"),
        ("bathe", "action sit:\n    occupies one of your logs\n", "only a shared quality"),
        ("for each Tree t, tallest first:\n    fell t", "", "not an order"),
    ] {
        assert_has(&alone(steps, behaviour).refusal(), &["drill.play:", cause]);
    }
}
