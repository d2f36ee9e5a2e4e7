//! What a behaviour can learn of its way: why a walk has failed, and how long one would be.

use crate::drill::*;

const KIM: &str = "name,x,y\nKim,2,2";

fn setback(drill: Drill, step: &str, more: &str) -> String {
    let tests = ["locked", "blocked", "unknown", "gone", "unreachable", "forbidden", "overdue", "other"]
        .map(|own| format!("\n    if why is {own}: say \"{own}\""));
    let steps = format!("try:\n    {step}\non failure, giving why:{}", tests.concat());
    let said = speech(&watch(&mut drill.task(&steps, more).start(1), 600.0, |_| {}));
    assert_eq!(said.len(), 2, "{said:?}");
    said[0].split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn a_handler_is_told_what_sort_of_failure_it_was() {
    let with_door = |quality, value| {
        let mut plan = two_rooms();
        plan[2] = with(plan[2].clone(), quality, value);
        Drill::new(&plan, KIM)
    };
    let rooms = || Drill::new(&two_rooms(), KIM);
    assert_eq!(setback(with_door("locked", true), "go to East", ""), "locked");
    assert_eq!(setback(with_door("locked", true), "go to the nearest Door; open the nearest Door", ""), "locked");
    assert_eq!(setback(with_door("openable", false), "go to East", ""), "blocked");
    assert_eq!(setback(Drill::new(&two_rooms()[..2], KIM), "go to East", ""), "unreachable");
    assert_eq!(setback(Drill::new(&two_rooms()[..2], "name,x,y\nKim,2,2\nAda,9,2"), "go to Ada", ""), "unknown");
    assert_eq!(setback(rooms(), "keep out of East; go to East", ""), "forbidden");
    assert_eq!(setback(rooms(), "go to East within 1 s", ""), "overdue");
    assert_eq!(setback(rooms(), "fail because \"no\"", ""), "other");
}

#[test]
fn a_planned_goal_is_told_too() {
    let mut plan = two_rooms();
    plan[2] = with(plan[2].clone(), "locked", true);
    let visit = "goal visit, planned\nto visit:\n    try go to East\n    on failure, giving why:\n        \
                 if why is locked: say \"locked\"\n        otherwise: say \"other\"";
    let log = watch(&mut Drill::new(&plan, KIM).task("visit", visit).start(1), 60.0, |_| {});
    assert_eq!(texts(&log, &["said"]), ["Kim says \"locked\"", DONE]);
}

#[test]
fn a_handler_that_is_miswritten_is_refused() {
    let refusal = |steps| Drill::new(&two_rooms(), KIM).task(steps, "").refusal();
    assert_has(&refusal("try go to East\non failure because \"locked\":\n    wait 1 s"), &["on failure, giving why:"]);
    assert_has(&refusal("try go to East\non failure, giving why:\n    if why is lockd: wait 1 s"), &["locked"]);
}

#[test]
fn the_length_of_a_way_is_by_the_actor_s_own_chart() {
    let length_m = |way: &str, more: &str| {
        let more =
            format!("kind Person:\n    far: number = 0\naction reckon <n: number>:\n    makes your far n\n{more}");
        let mut rooms = Drill::new(&ring(), KIM).task(&format!("reckon the length of the way {way}"), &more).start(1);
        trail(&mut rooms, 10.0);
        number(&rooms, "Kim", "far")
    };
    let (south, north) = (
        length_m("to East", ""),
        length_m("to East", "model occupant:\n    keep out of every Corridor c where c is South"),
    );
    assert!((16.0..17.0).contains(&south) && (20.0..21.5).contains(&north), "{south} {north}");
    assert!((12.0..13.5).contains(&length_m("from the south-west arch to East", "")));

    let task = |steps, more| Drill::new(&two_rooms()[..2], KIM).task(steps, more);
    trail(&mut task("if the length of the way to East >= 0: fail because \"there is one\"", "").start(1), 10.0);
    assert_has(
        &task("wait 1 s", "        when the length of the way to East > 1 -> fail").refusal(),
        &["only an actor"],
    );
    let circular = "model occupant:\n    avoid every Room r where the length of the way to r > 1";
    assert_has(&task("go to East", circular).refusal(), &["cannot depend on the way"]);
}
