//! The failures that users of other runtimes report.

use std::collections::BTreeSet;

use callboard::{Input, Options, Request, Simulation, Status};

use crate::drill::*;

const COUNTING: &str = "kind Person:\n    total: number = 0\naction count:\n    makes your total your total + 1\n";

fn drill(directions: &str, behaviour: &str) -> Drill {
    let mut plan = two_rooms();
    plan.extend([point("Item", "the cup", [2.0, 3.0]), point("Seat", "the stool", [1.0, 2.0])]);
    let cast = "name,x,y,facing,mobility\nKim,1,3,east,\nRossi,2,4,,wheelchair";
    Drill::new(&plan, cast).staged(directions, &format!("{COUNTING}{behaviour}"))
}

fn failures(log: &Log) -> Vec<&str> {
    texts(log, &["goal_failed"]).into_iter().map(|text| text.rsplit(": ").next().unwrap()).collect()
}

#[test]
fn no_action_starts_before_the_one_that_had_its_hands_is_halted() {
    let behaviour = "action clap:\n    takes 1 s\nto flail:\n    repeat (wave for 9 s)\nrole Person:\n    every between 0.3 s and 2 s:\n        clap\n    \
        every between 1 s and 4 s, priority 1:\n        try wave within 0.5 s; start flail";
    let steps = "tell Kim: repeat (for 1.3 s (together (wave; clap)); try clap within 0.2 s)";
    let (mut cancelled, scenario) = (0, drill(steps, behaviour).load(&[]).unwrap());
    for seed in 1..=10 {
        let mut run = Simulation::new(&scenario, Options::default().seed(seed).host_performs_actions()).unwrap();
        let (mut live, kim) = (BTreeSet::new(), id(&run, "Kim"));
        for step in 0..1200 {
            run.step();
            for request in run.requests() {
                match request {
                    Request::Start { ticket, actor, .. } if actor == kim => {
                        assert!(live.is_empty() && live.insert(ticket), "seed {seed}")
                    }
                    Request::Cancel(ticket) => cancelled += usize::from(live.remove(&ticket)),
                    _ => {}
                }
            }
            if step % 17 == 0 {
                live.pop_first().into_iter().for_each(|ticket| run.send(Input::Done(ticket)).unwrap());
            }
        }
    }
    assert!(cancelled > 100);
}

#[test]
fn an_action_that_succeeds_at_once_runs_once_a_tick() {
    let mut room = drill("tell Kim: repeat (count)", "").start(1);
    for ticks in 1..=40 {
        room.step();
        assert_eq!((room.requests().count(), number(&room, "Kim", "total")), (1, ticks as f32));
    }
}

#[test]
fn a_failure_in_a_handler_reaches_the_parent() {
    let behaviour = "to inner:\n    try:\n        fail because \"first\"\n    on failure:\n        say \"Handling\"\n        fail because \"second\"\n    say \"Never\"";
    let log = run(&mut drill("tell Kim: try inner; on failure (say \"Outer\"); inner", behaviour).start(1), 20.0);
    assert_eq!(speech(&log), ["0 Handling", "2 Outer", "4 Handling"]);
    assert_eq!(failures(&log), ["second"; 3]);
}

#[test]
fn a_target_that_is_removed_fails_the_step() {
    let cases = [
        ("take the cup", "the cup"),
        ("sit on the stool for 3 s", "the stool"),
        ("go to Rossi; push Rossi to East", "Rossi"),
        ("follow Rossi", "Rossi"),
    ];
    for (steps, target) in cases {
        let mut room = drill(&format!("tell Kim: wait 0.5 s; try ({steps}); on failure (say \"Gone\")"), "").start(1);
        run(&mut room, 1.4);
        room.send(Input::Remove(id(&room, target))).unwrap();
        assert_eq!(texts(&run(&mut room, 30.0), &["said"]), ["Kim says \"Gone\""], "{steps}");
    }
}

#[test]
fn an_actor_that_is_removed_lets_go_of_everything() {
    let steps = "tell Kim: take the cup; go to Rossi; together (push Rossi to East; say \"Off\" for 1 min)\nwhen there is no Person p where p is Kim -> success";
    let mut room = drill(steps, "").start(1);
    run(&mut room, 3.0);
    assert_eq!(room.find("Rossi").unwrap().quality("holder"), Some(callboard::Value::Thing(id(&room, "Kim"))));
    room.send(Input::Remove(id(&room, "Kim"))).unwrap();
    room.step();
    assert!(matches!(room.requests().collect::<Vec<_>>()[..], [Request::Cancel(_)]) && room.outcome().is_some());
    assert!(
        ["Rossi", "the cup"]
            .iter()
            .all(|name| room.find(name).unwrap().quality("holder") == Some(callboard::Value::Nothing))
    );
    assert_eq!(
        (actor(&room, "Kim").status(), actor(&room, "Kim").why().summary.as_str()),
        (Status::Removed, "Kim has been removed.")
    );
    let mut restored = Simulation::restore(room.scenario(), &room.snapshot(), Options::default()).unwrap();
    (0..100).for_each(|_| [&mut room, &mut restored].into_iter().for_each(Simulation::step));
    assert_eq!(room.state_hash(), restored.state_hash());
}

#[test]
fn what_goes_round_for_ever_fails_that_one_goal() {
    let cases = [
        ("to spin:\n    repeat (wait 0 s)", "its steps go round and round without taking any time"),
        ("to spin:\n    repeat (try rest)", "its steps go round and round without taking any time"),
        (
            "to spin:\n    let n be 0; while n < 1 (let n be n * 2)",
            "its steps go round and round without taking any time",
        ),
        ("to spin:\n    rest; spin", "its goals call each other without end"),
        (
            "to spin:\n    try whirl\n    whirl\nto whirl:\n    spin\nto whirl:\n    together (spin; spin)",
            "its goals call each other without end",
        ),
    ];
    for (behaviour, reason) in cases {
        let steps = "tell Kim: try spin; rest; say \"On\"";
        let log = run(&mut drill(steps, &format!("to rest:\n    wait 0 s\n{behaviour}")).start(1), 5.0);
        assert_eq!((speech(&log), failures(&log).pop()), (vec!["0 On".to_owned()], Some(reason)), "{behaviour}");
    }
}

#[test]
fn plans_that_start_each_other_for_ever_fail() {
    let log = run(&mut drill("tell Kim: ping", "to ping:\n    start pong\nto pong:\n    start ping").start(1), 5.0);
    assert_eq!(failures(&log), ["its steps go round and round without taking any time"]);
    assert!(log.iter().all(|(at_s, kind, _)| *at_s == 0.0 || *kind == "belief"));
}

#[test]
fn reactions_that_undo_each_other_fail() {
    let behaviour = "fact <a: Actor> is up\nrole Person:\n    when you are up:\n        note that you are not up\n    when you are not up:\n        note that you are up";
    let log = run(&mut drill("", behaviour).start(1), 20.0);
    assert_eq!(
        (failures(&log), log.len() < 100),
        (vec!["its steps go round and round without taking any time"; 2], true)
    );
}

#[test]
fn rules_that_chase_each_other_do_not_hold_up_the_run() {
    let behaviour =
        "kind Person:\n    lead: number = 0\n    lead is always your total + 1\n    total is always your lead + 1";
    let mut room = drill("", behaviour).start(1);
    run(&mut room, 5.0);
    assert!((5.0..100.0).contains(&number(&room, "Kim", "total")));
}

#[test]
fn a_host_cannot_set_what_a_cast_could_not_or_whom_an_actor_is_held_by() {
    let mut room = Drill::new(&two_rooms(), "name\nKim\nAda").start(1);
    let (kim, ada) = (id(&room, "Kim"), id(&room, "Ada"));
    for (quality, value, cause) in [
        ("speed", callboard::Value::Number(-1.0), "from 0 to 5"),
        ("body width", callboard::Value::Number(1e9), "from 0 to 30"),
        ("holder", callboard::Value::Thing(ada), "whoever is pushing it"),
    ] {
        assert_has(
            &room.send(callboard::Input::Set(kim, quality.to_owned(), value)).unwrap_err().to_string(),
            &[cause],
        );
    }
}
