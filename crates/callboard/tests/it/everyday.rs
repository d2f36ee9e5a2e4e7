//! The library's everyday actions, and its passers-by.

use std::collections::BTreeSet;

use callboard::{Simulation, Value};

use crate::drill::*;

fn start(steps: &str) -> Simulation {
    let mut plan = two_rooms();
    plan.extend([
        point("Extinguisher", "the can", [3.0, 1.0]),
        point("Button", "the buzzer", [1.0, 5.0]),
        point("Seat", "the stool", [1.0, 1.0]),
        point("Obstacle", "the crate", [4.2, 5.0]),
    ]);
    let directions = format!("create a Fire in East as fire\nset fire's peak heat to 0\ntell Kim: {steps}");
    Drill::new(&plan, "name,x,y,facing\nKim,3,5,east\nAda,10,5,west").staged(&directions, "").start(1)
}

#[track_caller]
fn after(steps: &str) -> Simulation {
    let mut room = start(&format!("{steps}; say \"done\""));
    time_of(&run(&mut room, 90.0), DONE);
    room
}

fn quality(run: &Simulation, name: &str, quality: &str) -> Value {
    run.find(name).unwrap().quality(quality).unwrap()
}

#[test]
fn what_is_taken_goes_with_its_holder_and_stays_where_it_is_dropped() {
    let room = after("fetch the can; go to the exit; wait 1 s; drop the can; go to West");
    let at = room.find("the can").unwrap().position().unwrap();
    assert!(distance(at, [12.0, 3.0]) < 1.2 && quality(&room, "the can", "holder") == Value::Nothing);
    assert_has(&beliefs(&room, "Kim"), &["the can is in East"]);
    assert_has(&beliefs(&room, "Ada"), &["the can is in East (seen"]);

    let room = after("fetch the can; go to East; look at the exit; go to Ada; hand the can to Ada");
    assert_eq!(room.find("the can").unwrap().position(), Some(actor(&room, "Ada").position()));
}

#[test]
fn an_extinguisher_puts_out_a_fire_and_only_when_it_is_held() {
    let room =
        after("fetch the can; go to the exit; turn to the door; wait 1 s; go to fire; put out fire with the can");
    assert_eq!(quality(&room, "the fire", "burning"), Value::Flag(false));
    let log = run(&mut start("go to the exit; turn to the door; wait 1 s; put out fire with the can"), 30.0);
    assert_has(texts(&log, &["goal_failed"])[0], &["it needs that Kim is holding the can"]);
}

#[test]
fn pushing_and_pulling_stop_at_walls_and_at_the_actor() {
    let x = |steps: &str| after(steps).find("the crate").unwrap().position().unwrap()[0];
    assert!((x("push the crate") - 5.2).abs() < 0.01);
    assert!((5.4..5.7).contains(&x("push the crate; go to the crate; push the crate")));
    assert!((3.55..3.75).contains(&x("pull the crate")));
}

#[test]
fn a_button_is_pressed_from_beside_it() {
    assert_eq!(quality(&after("go to the buzzer; press the buzzer"), "the buzzer", "pressed"), Value::Flag(true));
    assert_eq!(texts(&run(&mut start("press the buzzer"), 5.0), &["goal_failed"]).len(), 1);
}

#[test]
fn nothing_is_handled_or_examined_through_a_wall() {
    for step in ["take the ring", "examine the ring", "press the bell"] {
        let plan = [two_rooms(), vec![point("Item", "the ring", [6.2, 1.0]), point("Button", "the bell", [6.2, 1.2])]]
            .concat();
        let mut room = Drill::new(&plan, "name,x,y\nKim,5.5,1").staged(&format!("tell Kim: {step}"), "").start(1);
        assert_has(texts(&run(&mut room, 5.0), &["goal_failed"])[0], &["is out of reach"]);
        assert!(!beliefs(&room, "Kim").contains("the ring is in"));
    }
}

#[test]
fn everyday_wordings_are_understood() {
    let room = after(
        "pick up the can; if you have the can (put down the can); otherwise (fail because \"no\"); sit down for 8 s; if you cannot see anyone: say 'Alone'; go to the East; wait 1 secs",
    );
    assert_has(&actor(&room, "Kim").why_not("say \"Alone\"").unwrap().summary, &["Kim did say \"Alone\""]);
}

#[test]
fn sitting_lasts_until_it_is_over_or_broken_off() {
    for steps in ["sit on the stool for 10 s", "until the time > 12 s (sit on the stool)"] {
        let mut room = start(&format!("go to the stool; {steps}"));
        let state = |room: &Simulation| [quality(room, "Kim", "seated"), quality(room, "the stool", "sitter")];
        run(&mut room, 8.0);
        assert_eq!(state(&room), [Value::Flag(true), Value::Thing(id(&room, "Kim"))]);
        run(&mut room, 16.0);
        assert_eq!(state(&room), [Value::Flag(false), Value::Nothing]);
    }
}

#[test]
fn a_scenario_s_own_goal_replaces_a_library_s_action() {
    let drill = Drill::new(&two_rooms(), "name\nKim").staged("tell Kim: wave", "to wave:\n    say \"Cooee\"");
    assert_eq!(speech(&run(&mut drill.start(1), 3.0)), ["0 Cooee"]);
}

#[test]
fn passers_by_look_busy_and_leave_on_the_alarm() {
    let mut plan = two_rooms();
    plan.extend([[1.0, 1.0], [10.0, 5.0]].map(|at| point("Seat", "", at)));
    let directions = "create a FireAlarm as alarm\nwhen every Person is safe -> success";
    let mut mall = Drill::new(&plan, "kind,count\nPasserBy,8").staged(directions, "use bustle").start(1);
    let log = run(&mut mall, 240.0);
    let doings: BTreeSet<&str> =
        texts(&log, &["performing"]).into_iter().filter_map(|text| text.split(' ').nth(3)).collect();
    assert_eq!(Vec::from_iter(doings), ["browsing", "chatting", "no", "resting"]);
    assert!(mall.actors().all(|own| own.is_present()
        && log.iter().any(|line| line.0 > 180.0 && line.2 == format!("{} sets out to idle", own.name()))));
    set(&mut mall, "the fire alarm", "sounding", Value::Flag(true));
    run(&mut mall, 330.0);
    assert!(mall.outcome().is_some());
}
