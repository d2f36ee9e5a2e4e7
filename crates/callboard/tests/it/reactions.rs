//! Reactions: their priorities and timers, and what they do to the plan.

use callboard::{Simulation, Steering, Value};

use crate::drill::*;

fn start(directions: &str, reactions: &str) -> Simulation {
    let behaviour = format!("kind Person:\n    itchy: yes or no\n    burnt: yes or no\nrole Person:\n{reactions}");
    let plan = [field(), point("Thing", "the post", [20.0, 0.0]), point("Thing", "the tap", [0.0, 5.0])];
    Drill::new(&plan, "name,x,y,speed\nKim,0,0,1").staged(directions, &behaviour).start(1)
}

/// Kim itches from 1 s, and is burnt from 2 s.
fn afflicted(mut kim: Simulation) -> Vec<String> {
    let mut log = run(&mut kim, 1.0);
    for (quality, until_s) in [("itchy", 2.0), ("burnt", 30.0)] {
        set(&mut kim, "Kim", quality, Value::Flag(true));
        log.extend(run(&mut kim, until_s));
    }
    speech(&log)
}

#[test]
fn a_higher_priority_breaks_off_and_any_other_waits() {
    let reactions = |priority: i32| {
        format!(
            "    when you are itchy:\n        say \"Itch\"; say \"Scratched\"\n    when you are burnt, priority {priority}:\n        say \"Ow\""
        )
    };
    assert_eq!(afflicted(start("", &reactions(0))), ["1 Itch", "3 Scratched", "5 Ow"]);
    assert_eq!(afflicted(start("", &reactions(1))), ["1 Itch", "2 Ow", "4 Itch", "6 Scratched"]);
}

#[test]
fn one_that_has_waited_is_tested_again() {
    let reactions =
        "    when you are itchy:\n        wait 5 s\n    when you are burnt and the time < 4 s:\n        say \"Ow\"";
    assert_eq!(afflicted(start("", reactions)), [""; 0]);
}

#[test]
fn the_plan_goes_on_for_the_reaction_time() {
    let directions = "set Kim's reaction time to 3 s\ntell Kim: repeat 3 times (say \"Plan\"; wait 1 s)";
    assert_eq!(
        afflicted(start(directions, "    when you are itchy:\n        say \"Itch\"")),
        ["0 Plan", "3 Plan", "4 Itch", "6 Plan", "9 Plan"]
    );
}

#[test]
fn a_timer_runs_while_its_condition_holds() {
    let reactions = "    every 5 s while you are burnt and the time < 15 s:\n        say \"Still\"\n    every 25 s:\n        say \"Tick\"";
    assert_eq!(afflicted(start("", reactions)), ["7 Still", "12 Still", "25 Tick"]);
}

#[test]
fn a_script_replaces_the_paused_plan_and_can_force_the_reaction() {
    let told = |how: &str| {
        let directions =
            format!("tell Kim: wait 20 s; say \"Old\"\nafter 3 s -> two\nscene two:\ntell Kim{how}: say \"New\"");
        let behaviour = "role Person:\n    when the time > 1 s:\n        wait 5 s";
        let drill = Drill::new(&[field()], "name\nKim").staged(&directions, behaviour);
        speech(&run(&mut drill.clone().play(&drill.play.replace("    scene two", "scene two")).start(1), 30.0))
    };
    assert_eq!([told(""), told(" at once")], [["6 New"], ["3 New"]]);
}

#[test]
fn a_displaced_walk_is_reissued() {
    let mut kim = start(
        "tell Kim: go to the post; say \"There\"",
        "    when the time > 5 s:\n        go to the tap; say \"Tap\"",
    );
    let log = run(&mut kim, 60.0);
    assert!(time_of(&log, "Kim says \"Tap\"") < time_of(&log, "Kim says \"There\""));
    assert!(distance(actor(&kim, "Kim").position(), [20.0, 0.0]) < 1.1);
}

#[test]
fn a_paused_plan_still_keeps_to_its_conditions() {
    let mut kim = start(
        "tell Kim: until the time > 4 s (go to the post); say \"After\"",
        "    when the time > 1 s:\n        wait 8 s",
    );
    run(&mut kim, 7.0);
    let stopped = actor(&kim, "Kim");
    assert!(stopped.steering() != Steering::Running && stopped.position()[0] < 5.0);
    assert_eq!(speech(&run(&mut kim, 20.0)), ["9 After"]);
}
