//! Doors that shut themselves or need a key, and things that become gates or stop being them.

use callboard::{Outcome, Steering, Value};

use crate::drill::*;

const KIM: &str = "name,x,y\nKim,2,2";

#[test]
fn a_door_shuts_itself_once_nobody_is_in_it() {
    let mut plan = two_rooms();
    plan[2] = with(plan[2].clone(), "closes after", 2);
    let log = run(&mut Drill::new(&plan, "name,count,x,y,delay\nFirst,8,4,3,0\nLast,1,1,1,30").start(1), 60.0);
    let changes = texts(&log, &["gate"]);
    assert!(
        changes.len() == 4 && changes[1] == "the door closes" && changes[2] == "Last opens the door",
        "{changes:?}"
    );
    assert!((7.0..14.0).contains(&time_of(&log, "the door closes")));
}

#[test]
fn a_locked_door_opens_only_to_its_own_key() {
    let mut plan = ring();
    plan[7] = with(with(plan[7].clone(), "locked", true), "key", "ward");
    let goes_north = |key| {
        let mut rooms = Drill::new(&plan, &format!("name,x,y,key\nKim,2,2,{key}")).task("go to East", "").start(1);
        trail(&mut rooms, 120.0).iter().any(|&at| is_in(at, NORTH))
    };
    assert_eq!(["ward", "store", ""].map(goes_north), [false, true, true]);
}

#[test]
fn a_door_that_stops_being_a_gate_is_gone_round_without_being_tried() {
    let mut rooms = Drill::new(&ring(), KIM).task("go to East", "        make the south door not openable").start(1);
    let log = watch(&mut rooms, 120.0, |rooms| assert!(!is_in(actor(rooms, "Kim").position(), [12.0, 1.0, 18.0, 3.0])));
    assert!(time_of(&log, DONE) > 0.0 && texts(&log, &["turned_back", "gate"]).is_empty());
}

#[test]
fn an_obstacle_that_becomes_a_gate_is_opened_and_not_gone_round() {
    let bar =
        with(with(with(point("Obstacle", "the bar", [12.0, 2.0]), "width", 0.2), "length", 2), "bearing", "north");
    let mut rooms = Drill::new(&[ring(), vec![bar]].concat(), "name,x,y\nKim,1,4").task("go to East", "").start(1);
    let log = watch(&mut rooms, 120.0, |rooms| {
        assert!(!is_in(actor(rooms, "Kim").position(), NORTH));
        if actor(rooms, "Kim").steering() == Steering::Blocked {
            set(rooms, "the bar", "openable", Value::Flag(true));
        }
    });
    assert!(["Kim is blocked by the bar", "Kim opens the bar", DONE].map(|text| time_of(&log, text)).is_sorted());
    assert!(texts(&log, &["goal_dropped"]).len() <= 1);
}

#[test]
fn a_run_is_restored_while_an_obstacle_is_being_opened() {
    let bar = with(with(point("Obstacle", "the bar", [12.0, 2.0]), "length", 2), "bearing", "north");
    let plan = [ring(), vec![with(with(bar, "width", 0.2), "openable", true)]].concat();
    let drill = Drill::new(&plan, "name,x,y\nKim,1,4").task("go to East", "");
    time_of(&run(&mut drill.start(1), 20.0), "Kim opens the bar");
    restored_throughout(&drill, 0.25, 20.0, |_| {});
}

#[test]
fn steering_runs_waits_stops_resumes_and_arrives() {
    let more = "        after 2 s -> two\n    scene two:\n        create an Alarm as bell\n        make bell sounding\n        after 1 h -> fail\n\
                model occupant:\n    when you hear an Alarm:\n        stand still for 3 s";
    let mut rooms = Drill::new(&ring(), KIM).task("wait 1 s\ngo to East", more).start(1);
    let (mut states, mut speeds_mps) = (Vec::new(), Vec::new());
    watch(&mut rooms, 60.0, |rooms| {
        states.push(actor(rooms, "Kim").steering());
        speeds_mps.push(distance(actor(rooms, "Kim").velocity(), [0.0, 0.0]));
    });
    states.dedup();
    use Steering::*;
    assert_eq!(states, [Idle, Running, Stopped, Running, Waiting, Running, Arrived]);
    assert!(speeds_mps.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.45) && speeds_mps[90] == 0.0);
}

#[test]
fn one_who_keeps_trying_finds_that_a_door_has_been_unlocked() {
    let mut plan = two_rooms();
    plan[2] = with(plan[2].clone(), "locked", true);
    let steps = "until you are inside East:\n    try go to East\n    wait 2 s";
    let mut rooms = Drill::new(&plan, KIM).task(steps, "").start(1);
    run(&mut rooms, 60.0);
    set(&mut rooms, "the door", "locked", Value::Flag(false));
    assert!(time_of(&run(&mut rooms, 120.0), DONE) < 100.0);
}

#[test]
fn a_crowd_gets_through_an_exit_that_stands_free() {
    let plan = [area("Hall", "Hall", [0.0, 0.0, 30.0, 12.0]), line("Exit", "the exit", [1.0, 4.0, 1.0, 6.0])];
    let mut hall = Drill::new(&plan, "count,x,y,delay\n30,14,1,0").start(1);
    run(&mut hall, 35.0);
    assert_eq!(hall.outcome(), Some(Outcome::Success));
}
