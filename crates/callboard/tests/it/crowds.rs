//! How bodies move: alone, through a door, against each other, and pushing a wheelchair.

use callboard::{Options, Outcome, Simulation};

use crate::drill::*;

#[test]
fn a_lone_walker_starts_after_the_delay_and_keeps_the_speed() {
    let plan = [area("Corridor", "Corridor", [0.0, 0.0, 41.0, 2.0]), line("Exit", "End", [41.0, 0.0, 41.0, 2.0])];
    let mut walk = Drill::new(&plan, "name,x,y,speed,delay\nKim,1,1,1.0,7").start(1);
    run(&mut walk, 6.99);
    assert_eq!(actor(&walk, "Kim").position(), [1.0, 1.0, 0.0]);
    run(&mut walk, 60.0);
    assert!((actor(&walk, "Kim").safe_at_s().unwrap() - 47.0).abs() < 0.3, "{}", walk.time_s());
}

#[test]
fn a_one_metre_door_passes_what_each_flow_says() {
    let plan = [area("Room", "Room", [0.0, 0.0, 8.0, 5.0]), line("Exit", "Exit", [8.0, 2.0, 8.0, 3.0])];
    for (flow, expected) in [("measured", 1.5..2.3), ("design", 1.0..1.33)] {
        let scenario = Drill::new(&plan, "count,delay\n100,0").load(&[("flow", flow)]).unwrap();
        let mut room = Simulation::new(&scenario, Options::default()).unwrap();
        run(&mut room, 200.0);
        let per_s = 100.0 / room.time_s();
        assert!(expected.contains(&per_s), "{flow}: {per_s}");
    }
}

#[test]
fn two_crowds_pass_each_other_through_one_door() {
    let mut plan = two_rooms();
    plan.push(line("Exit", "the other exit", [0.0, 2.5, 0.0, 3.5]));
    let drill = Drill::new(&plan, "location,count,delay,exit\nWest,20,0,the exit\nEast,20,0,the other exit");
    for seed in 1..=20 {
        let mut both = drill.start(seed);
        let log = run(&mut both, 180.0);
        assert_eq!(both.outcome(), Some(Outcome::Success), "seed {seed}");
        assert_eq!(texts(&log, &["safe"]).iter().filter(|text| text.ends_with("the other exit")).count(), 20);
    }
}

#[test]
fn someone_who_cannot_move_blocks_no_door() {
    for (seed, (x, y)) in
        (1..).zip([5.2, 5.5, 5.75, 6.25, 6.6].into_iter().flat_map(|x| [2.6, 3.0, 3.3].map(|y| (x, y))))
    {
        for count in [1, 20] {
            let cast = format!("name,count,location,x,y,mobility,delay\nBed,,,{x},{y},bed,0\nWalker,{count},West,,,,0");
            let mut rooms = Drill::new(&two_rooms(), &cast).start(seed);
            run(&mut rooms, 60.0);
            assert!(rooms.actors().skip(1).all(|actor| actor.safe_at_s().is_some()), "{count} past ({x}, {y})");
        }
    }
}

#[test]
fn a_wheelchair_is_pushed_round_a_door_post_and_never_left_behind() {
    let plan = [
        area("Room", "Bedroom", [0.0, 0.0, 4.0, 4.0]),
        area("Corridor", "Corridor", [0.0, 4.0, 14.0, 6.0]),
        line("Door", "the door", [0.5, 4.0, 1.5, 4.0]),
        line("Exit", "the exit", [14.0, 4.2, 14.0, 5.8]),
    ];
    let drill = Drill::new(&plan, "name,kind,location,mobility\nKim,Nurse,Corridor,\nRossi,Patient,Bedroom,wheelchair")
        .play(
            "
use hospital
role Nurse:
    knows every Patient
to take out <p: Patient>:
    go to p
    push p through the nearest Exit
script transfer:
    scene only:
        tell Kim: take out Rossi
        when Rossi is safe -> success
",
        );
    for seed in 1..=40 {
        let mut transfer = drill.start(seed);
        while transfer.outcome().is_none() {
            transfer.step();
            let (kim, rossi) = (actor(&transfer, "Kim"), actor(&transfer, "Rossi"));
            let is_held = rossi.quality("holder") == Some(callboard::Value::Thing(kim.id()));
            let gap = distance(kim.position(), rossi.position());
            assert!(
                gap > 0.3 && (gap < 1.7 || !is_held) && transfer.time_s() < 50.0,
                "seed {seed}: {gap} m at {} s",
                transfer.time_s()
            );
        }
        assert!(transfer.events().any(|event| event.text() == "Rossi leaves by the exit"));
    }
}

#[test]
fn a_handler_who_stands_between_a_cornered_wheelchair_and_the_door_gets_it_out() {
    let plan = [
        area("Room", "Bedroom", [0.0, 0.0, 5.0, 5.0]),
        area("Corridor", "Corridor", [0.0, 5.0, 9.0, 7.5]),
        line("Opening", "the door", [0.8, 5.0, 2.0, 5.0]),
    ];
    for (seed, x) in (1..=12).zip([0.8, 0.85, 0.9].into_iter().cycle()) {
        let cast = format!("name,x,y,mobility\nKim,{x},4.6,\nRossi,0.37,4.6,wheelchair");
        trail(&mut Drill::new(&plan, &cast).task("go to Rossi\npush Rossi to Corridor", "").start(seed), 30.0);
    }
}

#[test]
fn a_crowd_uses_the_width_of_a_corner_and_of_a_wide_gate() {
    let ring = serde_json::json!([[[0, 0], [24, 0], [24, 18], [20, 18], [20, 4], [0, 4]]]);
    let corner = vec![
        feature("Polygon", ring, serde_json::json!({"class": "Corridor"})),
        area("Zone", "Start", [0.0, 0.0, 18.0, 4.0]),
        line("Exit", "End", [20.0, 18.0, 24.0, 18.0]),
    ];
    let gate = vec![
        area("Room", "Start", [0.0, 0.0, 10.0, 10.0]),
        area("Room", "Foyer", [10.0, 0.0, 18.0, 20.0]),
        line("Opening", "the arch", [10.0, 3.0, 10.0, 7.0]),
        line("Exit", "End", [10.0, 20.0, 18.0, 20.0]),
    ];
    for plan in [corner, gate] {
        let log = run(&mut Drill::new(&plan, "count,location,delay\n200,Start,0").start(1), 120.0);
        let times_s: Vec<f64> = log.iter().filter(|event| event.1 == "safe").map(|event| event.0).collect();
        let per_m_s = 160.0 / (times_s[180] - times_s[20]) / 4.0;
        assert!(per_m_s > 1.25, "{per_m_s}");
    }
}
