//! Goals that are planned ahead, and what becomes of the plan as things change.

use callboard::{Simulation, Value};

use crate::drill::*;

const WORKSHOP: &str = r#"
use planning
kind Person:
    coins: number = 0
    fed: yes or no = no
    washed: yes or no = no
kind Machine is a Thing:
    broken: yes or no = no
    oiled: yes or no = no
    wear: number = 0
kind Oilcan is an Item
action earn:
    takes 1 s
    raises your coins by 3
action gamble:
    takes 1 s
    makes your coins 0
action eat:
    needs your coins >= 3
    takes 1 s
    lowers your coins by 3
    makes you fed
action wash:
    takes 1 s
    makes you washed
action oil <m: Machine>:
    needs m is not broken
    takes 2 s
    makes m oiled
action mend <m: Machine>:
    takes 2 s
    makes m not broken
goal work, planned
"#;

/// Kim faces the lathe and the press, and is told to `work`.
fn workshop(behaviour: &str) -> Drill {
    let plan = [field(), point("Machine", "the lathe", [3.0, 1.0]), point("Machine", "the press", [4.0, -1.0])];
    let drill = Drill::new(&plan, "name,x,y,facing\nKim,0,0,east");
    let script = "script s:\n    scene one:\n        after 1 s -> two\n    scene two:\n        tell Kim: work\n        after 9 h -> fail";
    drill.play(&format!("{WORKSHOP}{behaviour}\n{script}"))
}

#[track_caller]
fn check(behaviour: &str, expected: &[&str]) {
    assert_eq!(deeds(&run(&mut workshop(behaviour).start(1), 60.0)), expected);
}

/// `change` is made at that time.
fn changed(behaviour: &str, at_s: f64, change: impl FnOnce(&mut Simulation)) -> Log {
    let mut shop = workshop(behaviour).start(1);
    let mut log = run(&mut shop, at_s);
    change(&mut shop);
    log.extend(run(&mut shop, 60.0));
    log
}

const GAMBLER: &str = "to work:\n    get by\n    eat\nto get by:\n    earn\n    gamble\nto get by:\n    earn\nto get by:\n    earn\n    earn\n";

#[test]
fn the_first_method_that_leads_to_the_end_is_taken() {
    check(GAMBLER, &["earns", "eats"]);
    let unplanned = workshop(GAMBLER);
    let unplanned = unplanned.clone().play(&unplanned.play.replace("work, planned", "work"));
    assert_eq!(deeds(&run(&mut unplanned.start(1), 60.0))[..2], ["earns", "gambles"]);
}

#[test]
fn recursion_counts_up_to_a_number() {
    check(
        "to work:\n    save up\n    eat\nto save up if your coins >= 10:\n    wait 0 s\nto save up:\n    earn\n    save up\n",
        &["earns", "earns", "earns", "earns", "eats"],
    );
}

#[test]
fn a_method_that_goes_round_for_ever_is_passed_over() {
    check("to work:\n    wash\n    work\nto work:\n    earn\n", &["earns"]);
}

#[test]
fn concepts_are_worked_out_in_the_imagined_world() {
    check(
        "concept <p: Person> is ready:\n    p is washed and p's coins > 0\n\
         to work:\n    prepare\n    finish\nto prepare:\n    wash\nto prepare:\n    wash\n    earn\n\
         to finish if you are ready:\n    eat\n",
        &["washes", "earns", "eats"],
    );
}

#[test]
fn steps_in_any_order_are_interleaved_as_they_need() {
    let play = "action pay:\n    needs you are washed\n    takes 1 s\n    raises your coins by 3\n\
        action nap:\n    needs you are fed\n    takes 1 s\n\
        to work:\n    in any order:\n        lunch\n        rest\nto lunch:\n    pay\n    eat\nto rest:\n    wash\n    nap\n";
    check(play, &["washes", "pays", "eats", "naps"]);
}

#[test]
fn a_precondition_that_an_earlier_step_makes_so_is_not_asked_for_too_soon() {
    let play = "to work:\n    earn\n    lunch\nto lunch if your coins >= 3:\n    eat\n";
    check(play, &["earns", "eats"]);
}

const SERVICE: &str = "to work:\n    wash\n    service the lathe\n    service the press\n    earn\n\
    to service <m: Machine>:\n    say \"Next\"\n    oil m\nto service <m>:\n    say \"Next\"\n    mend m\n    oil m\n";

#[test]
fn a_broken_precondition_is_repaired_from_the_lowest_goal_and_nothing_is_done_twice() {
    let log = changed(SERVICE, 3.0, |shop| set(shop, "the press", "broken", Value::Flag(true)));
    assert_eq!(deeds(&log), ["washes", "oils the lathe", "mends the press", "oils the press", "earns"]);
    assert_eq!(texts(&log, &["said"]).len(), 2);
    assert_eq!(texts(&log, &["planned"]).len(), 2);
}

#[test]
fn work_that_a_new_method_shares_with_the_old_is_not_done_again() {
    let log = changed(SERVICE, 4.5, |shop| set(shop, "the lathe", "broken", Value::Flag(true)));
    assert_eq!(deeds(&log), ["washes", "mends the lathe", "oils the lathe", "oils the press", "earns"]);
    assert_eq!(texts(&log, &["said"]).len(), 2);
}

#[test]
fn a_belief_that_no_step_reads_leaves_the_plan_alone() {
    let log = changed(SERVICE, 3.0, |shop| set(shop, "the press", "wear", Value::Number(5.0)));
    assert_eq!(texts(&log, &["planned"]).len(), 1);
}

#[test]
fn no_plan_says_why_and_is_tried_again_when_a_belief_changes() {
    let mut shop = workshop("to work:\n    wash\n    oil the press\n").start(1);
    set(&mut shop, "the press", "broken", Value::Flag(true));
    let log = run(&mut shop, 20.0);
    assert_has(&deeds(&log).join("\n"), &["fails to work: there is no plan", "the press is not broken"]);
    assert_eq!(deeds(&log).len(), 1);
    set(&mut shop, "the press", "broken", Value::Flag(false));
    assert_eq!(deeds(&run(&mut shop, 40.0)), ["washes", "oils the press"]);
}

const SAVER: &str =
    "to work:\n    save up\nto save up if your coins = GOAL:\n    eat\nto save up:\n    earn\n    save up\n";

#[test]
fn out_of_budget_is_told_apart_from_no_plan() {
    let play = format!("kind Person:\n    thinking limit = 20000\n{}", SAVER.replace("GOAL", "100"));
    check(&play, &["fails to work: the search for a plan ran out of budget, though there may be one"]);
}

fn slow_thinker() -> Drill {
    workshop(&format!("kind Person:\n    thinking pace = 10\n{}", SAVER.replace("GOAL", "90")))
}

#[test]
fn a_search_goes_on_over_ticks_and_comes_to_the_same_plan() {
    let [quick, slow] =
        [workshop(&SAVER.replace("GOAL", "90")), slow_thinker()].map(|own| run(&mut own.start(1), 60.0));
    let planned_at = |log: &Log| log.iter().find(|own| own.1 == "planned").unwrap().0;
    assert!(planned_at(&quick) < 1.1 && planned_at(&slow) > 1.2, "{} {}", planned_at(&quick), planned_at(&slow));
    assert_eq!((deeds(&quick).len(), deeds(&quick)), (31, deeds(&slow)));
}

#[test]
fn a_search_under_way_is_restored() {
    let mut has_searched = false;
    let broken = restored_throughout(&slow_thinker(), 0.08, 8.0, |own| {
        has_searched |= actor(own, "Kim").why().summary.contains("working out a plan");
    });
    assert!(has_searched && number(&broken, "Kim", "coins") > 0.0);
}

#[test]
fn an_edit_of_a_later_step_is_planned_for() {
    let edited = workshop(&SERVICE.replace("mend m\n", "mend m\n    wash\n")).load(&[]).unwrap();
    let log = changed(SERVICE, 3.0, |shop| {
        set(shop, "the press", "broken", Value::Flag(true));
        shop.reload(&edited).unwrap();
    });
    assert_eq!(deeds(&log), ["washes", "oils the lathe", "mends the press", "washes", "oils the press", "earns"]);
}

#[test]
fn why_shows_the_tree_with_what_is_still_to_come() {
    let mut shop = workshop(SERVICE).start(1);
    run(&mut shop, 5.0);
    let why = actor(&shop, "Kim").why();
    let links: Vec<String> = why.links.iter().map(|link| format!("{}{}", " ".repeat(link.depth), link.text)).collect();
    assert_has(
        &links.join("\n"),
        &["\n  then to service the press\n   then say \"Next\"\n   then oil the press\n  then earn"],
    );
    assert_has(&actor(&shop, "Kim").why_not("oil the press").unwrap().summary, &["has not come to that step"]);
}
