//! Turns at what a route passes: doors, bridges, rooms and lifts.

use super::*;

fn in_turns(feature: serde_json::Value) -> serde_json::Value {
    with(feature, "taken in turns", true)
}

fn walkers(plan: &[serde_json::Value], cast: &str, directions: &str) -> Drill {
    Drill::new(plan, cast).staged(directions, "use turns")
}

fn two_halls(door: [f64; 4]) -> Vec<serde_json::Value> {
    vec![
        area("Room", "West", [0.0, 0.0, 12.0, 12.0]),
        area("Room", "East", [12.0, 0.0, 24.0, 12.0]),
        in_turns(line("Door", "the door", door)),
        line("Exit", "the east exit", [24.0, 5.0, 24.0, 7.0]),
        line("Exit", "the west exit", [0.0, 5.0, 0.0, 7.0]),
    ]
}

fn most_engaging(run: &mut Simulation, thing: &str, until_s: f64) -> f32 {
    let mut most = 0.0;
    watch(run, until_s, |run| {
        let Ok(callboard::Value::Number(count)) =
            run.query(&format!("the number of Actors p where p is engaging {thing}"))
        else {
            panic!()
        };
        most = f32::max(most, count);
    });
    assert!(is_so(run, "every Person is safe"));
    most
}

#[test]
fn a_door_takes_as_many_at_once_as_it_is_wide_from_either_side() {
    let cast = "name,count,location,exit\nEastward,10,West,the east exit\nWestward,10,East,the west exit";
    for (width_m, room) in [(0.9, 1.0), (1.6, 2.0)] {
        let plan = two_halls([12.0, 6.0, 12.0, 6.0 + width_m]);
        let mut run = walkers(&plan, cast, "tell every Person: go through your exit").start(1);
        assert_eq!(most_engaging(&mut run, "the door", 120.0), room);
    }
}

#[test]
fn one_who_flees_waits_for_nobody() {
    let cast = "name,count,x,y,speed\nWalker,10,9,6,1.2\nKim,1,1,6,1.2";
    let directions = "tell every Person: go through the east exit\ntell Kim: flee to the east exit";
    let log = run(&mut walkers(&two_halls([12.0, 5.5, 12.0, 6.5]), cast, directions).start(1), 90.0);
    let leavers = texts(&log, &["safe"]);
    assert!(leavers.len() == 11 && leavers[..5].iter().any(|own| own.starts_with("Kim")), "{leavers:?}");
}

#[test]
fn a_narrow_bridge_is_crossed_one_way_at_a_time() {
    const BRIDGE: [f64; 4] = [10.0, 4.6, 18.0, 5.4];
    let banks = [area("Room", "West", [0.0, 0.0, 10.0, 10.0]), area("Room", "East", [18.0, 0.0, 28.0, 10.0])];
    let ends = [
        line("Opening", "its west end", [10.0, 4.6, 10.0, 5.4]),
        line("Opening", "its east end", [18.0, 4.6, 18.0, 5.4]),
    ];
    let exits =
        [line("Exit", "the east exit", [28.0, 4.0, 28.0, 6.0]), line("Exit", "the west exit", [0.0, 4.0, 0.0, 6.0])];
    let bridge = |class| with(in_turns(area(class, "the bridge", BRIDGE)), "room for", 3);
    for own in [vec![bridge("Corridor")], vec![area("Corridor", "the planks", BRIDGE), bridge("Zone")]] {
        let plan = [&banks[..], &ends, &exits, &own].concat();
        let cast = "name,count,location,exit\nEastward,6,West,the east exit\nWestward,6,East,the west exit";
        let (mut crossing, mut most) = (walkers(&plan, cast, "tell every Person: go through your exit").start(1), 0);
        watch(&mut crossing, 180.0, |run| {
            let on_it: Vec<_> =
                run.actors().filter(|own| is_in(own.position(), BRIDGE)).map(|own| &own.name()[..4]).collect();
            assert!(on_it.iter().all(|own| *own == on_it[0]), "at {} s", run.time_s());
            most = most.max(on_it.len());
        });
        assert!(is_so(&crossing, "every Person is safe") && (2..=3).contains(&most), "{most}");
    }
}

#[test]
fn a_room_is_had_by_one_at_a_time_behind_a_door_that_shuts() {
    let plan = [
        area("Room", "Hall", [0.0, 0.0, 12.0, 8.0]),
        in_turns(area("Toilet", "the toilet", [12.0, 2.0, 15.0, 5.0])),
        with(line("Door", "the door", [12.0, 3.0, 12.0, 4.0]), "closes after", 1),
        line("Exit", "the exit", [0.0, 3.0, 0.0, 5.0]),
    ];
    let mut run = walkers(
        &plan,
        "name,count,location\nGuest,5,Hall",
        "tell every Person: go to the toilet; wait 10 s; go through the exit",
    )
    .start(1);
    watch(&mut run, 130.0, |run| assert!(!is_so(run, "at least 2 Persons are inside the toilet")));
    assert!(is_so(&run, "every Person is safe"));
}

#[test]
fn one_who_tires_of_waiting_at_a_door_goes_another_way() {
    let mut plan = ring();
    plan[7] = in_turns(plan[7].clone());
    let cast = "name,count,x,y,waiting limit,entrance time\nWalker,14,14,2,,\nKim,1,3,2,4,";
    let mut run = walkers(&plan, cast, "tell every Person: go through the exit").start(1);
    let mut has_gone_round = false;
    let log = watch(&mut run, 120.0, |run| has_gone_round |= is_in(actor(run, "Kim").position(), NORTH));
    assert!(has_gone_round && is_so(&run, "every Person is safe"));
    assert_eq!(texts(&log, &["left_line"]), ["Kim gives up waiting for the south door"]);
}

#[test]
fn a_lift_takes_those_who_came_first_once_the_others_are_out() {
    let mut plan = [floors(2), lift(2)].concat();
    plan[3] = with(in_turns(plan[3].clone()), "capacity", 3);
    let rows: String = (1..=6).map(|number| format!("Down {number},5,5,1,{},1.3\n", 2 * number)).collect();
    let cast = format!("name,x,y,level,entrance time,speed\nUp 1,9,2,0,,\nUp 2,9,3,0,,\n{rows}");
    let going = "role Person:\n    to default if you are inside Floor 0:\n        go to Floor 1\n    to default:\n        go through the exit";
    let mut run = Drill::new(&plan, &cast).staged("", &format!("use turns\n{going}")).start(1);
    let mut boarded: Vec<String> = Vec::new();
    watch(&mut run, 180.0, |run| {
        let inside: Vec<_> =
            run.actors().filter(|own| is_in(own.position(), CAR)).map(|own| own.name().to_owned()).collect();
        assert!(inside.iter().all(|own| own[..2] == inside[0][..2]), "{inside:?}");
        boarded.extend(
            inside.into_iter().filter(|own| own.starts_with("Down") && !boarded.contains(own)).collect::<Vec<_>>(),
        );
    });
    boarded[..3].sort();
    assert_eq!((&boarded[..3].join(", ")[..], boarded.len()), ("Down 1, Down 2, Down 3", 6));
}

#[test]
fn a_stream_over_a_bridge_does_not_keep_one_who_comes_the_other_way_waiting() {
    let plan = [
        area("Room", "West", [0.0, 0.0, 10.0, 10.0]),
        area("Room", "East", [18.0, 0.0, 28.0, 10.0]),
        with(in_turns(area("Corridor", "the bridge", [10.0, 4.6, 18.0, 5.4])), "room for", 10),
        line("Opening", "its west end", [10.0, 4.6, 10.0, 5.4]),
        line("Opening", "its east end", [18.0, 4.6, 18.0, 5.4]),
        line("Exit", "the east exit", [28.0, 4.0, 28.0, 6.0]),
        line("Exit", "the west exit", [0.0, 4.0, 0.0, 6.0]),
    ];
    let cast =
        "name,count,x,y,rate,entrance time,exit\nEastward,40,3,8,0.5,,the east exit\nKim,1,24,8,,20,the west exit";
    let going = "use turns\nrole Person:\n    to default:\n        go through your exit";
    let log = run(&mut Drill::new(&plan, cast).staged("", going).start(1), 70.0);
    assert!(time_of(&log, "Kim leaves by the west exit") < 55.0);
    assert_eq!(texts(&log, &["disagreed"]), [""; 0]);
}

#[test]
fn nobody_slips_into_a_lift_past_a_wheelchair_that_came_first() {
    let mut plan = [floors(2), lift(2)].concat();
    plan[3] = with(in_turns(plan[3].clone()), "capacity", 5);
    let cast =
        "name,count,x,y,level,entrance time,mobility\nEarly,4,9,2,1,,\nKim,1,7,2,1,3,wheelchair\nLate,10,3,7,1,8,";
    let going = "use turns\nrole Person:\n    to default:\n        go through the exit";
    let log = run(&mut Drill::new(&plan, cast).staged("", going).start(1), 240.0);
    let leavers = texts(&log, &["safe"]);
    assert!(leavers.len() == 15 && leavers[..7].iter().any(|own| own.starts_with("Kim")), "{leavers:?}");
}
