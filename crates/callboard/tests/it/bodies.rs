//! Bodies of other builds than a walker's.

use base::{Segment, Vec2};
use callboard::{Actor, Outcome, Steering, Value};
use serde_json::Value as Json;

use crate::drill::*;

/// The middle line of its capsule, and its radius.
fn capsule(actor: Actor) -> (Segment, f32) {
    let ([x, y, _], [width_m, length_m]) = (actor.position(), actor.size_m());
    let (at, half) =
        (Vec2::new(x as f32, y as f32), Vec2::from(actor.facing().map(|own| own as f32)) * (length_m - width_m) / 2.0);
    (Segment::new(at - half, at + half), width_m / 2.0)
}

fn gap_m(a: Actor, b: Actor) -> f32 {
    let (a, b) = (capsule(a), capsule(b));
    a.0.bridge(b.0).length() - a.1 - b.1
}

/// The ring, with a south door that is this wide.
fn with_door(width_m: f64) -> Vec<Json> {
    let mut plan = ring();
    plan[7] = line("Door", "the south door", [18.0, 2.0 - width_m / 2.0, 18.0, 2.0 + width_m / 2.0]);
    plan
}

fn goes_north(plan: &[Json], cast: &str, steps: &str) -> bool {
    trail(&mut Drill::new(plan, cast).task(steps, "").start(1), 120.0).iter().any(|&at| is_in(at, NORTH))
}

#[test]
fn each_build_takes_only_the_gaps_that_it_fits() {
    for (column, value, door_m) in
        [("mobility", "walking", 0.5), ("mobility", "wheelchair", 0.8), ("body width", "1.3", 1.4)]
    {
        let cast = format!("name,x,y,{column}\nKim,2,2,{value}");
        assert_eq!(
            [door_m, door_m - 0.15].map(|width_m| goes_north(&with_door(width_m), &cast, "go to East")),
            [false, true],
            "{value}"
        );
    }
    let mut low = ring();
    low[3] = with(low[3].clone(), "height", 1.6);
    assert_eq!(
        ["1.4", "1.8"].map(|height| goes_north(&low, &format!("name,x,y,body height\nKim,2,2,{height}"), "go to East")),
        [false, true]
    );
}

#[test]
fn one_who_takes_a_bed_changes_mesh_and_keeps_what_it_knows() {
    let (plan, cast) = (with_door(0.9), "name,x,y,mobility,knows\nKim,2,2,,West|South|East\nBed,3,5,bed,");
    assert!(!goes_north(&plan, cast, "go to East"));
    let mut ward = Drill::new(&plan, cast)
        .task("go to North\ngo to West\ngo to Bed\npush Bed to East", "role Person:\n    knows every Actor")
        .start(1);
    let log = watch(&mut ward, 200.0, |ward| assert!(!is_in(actor(ward, "Bed").position(), SOUTH)));
    assert!(time_of(&log, DONE) > 0.0 && actor(&ward, "Bed").position()[0] > 18.0);
    assert!(texts(&log, &["searching"]).is_empty());
}

#[test]
fn a_change_of_mobility_changes_the_body_in_mid_run() {
    let mut ward = Drill::new(&with_door(0.6), "name,x,y\nKim,2,2").task("wait 1 s\ngo to East", "").start(1);
    set(&mut ward, "Kim", "mobility", Value::Text("wheelchair".to_owned()));
    assert!(trail(&mut ward, 120.0).iter().any(|&at| is_in(at, NORTH)));
    assert_eq!(actor(&ward, "Kim").size_m(), [0.7, 1.1]);
}

#[test]
fn a_bed_and_its_handlers_move_as_one_and_it_waits_for_them_all() {
    let cast = "name,x,y,mobility,handlers\nKim,2,7,,\nAda,22,10,,\nBed,3,4,bed,2";
    let more = "        tell Ada: assist\nrole Person:\n    knows every Actor\nto assist:\n    help push Bed";
    for seed in 1..=5 {
        let mut ward = Drill::new(&ring(), cast).task("go to Bed\npush Bed to East", more).start(seed);
        let log = watch(&mut ward, 200.0, |ward| {
            let (bed, handlers) = (actor(ward, "Bed"), ["Kim", "Ada"].map(|name| actor(ward, name)));
            let [x, y, _] = bed.position();
            if distance([x, y], [3.0, 4.0]) > 1.0 {
                assert!(handlers.iter().all(|&handler| gap_m(handler, bed) < 1.0), "seed {seed}: at {x}, {y}");
            }
            if (10.0..15.0).contains(&x) {
                let (axis, radius_m) = capsule(bed);
                assert!(
                    [axis.from.y, axis.to.y].iter().all(|y| (y - 2.0).abs().min((y - 10.0).abs()) + radius_m < 1.05),
                    "seed {seed}: {axis:?}"
                );
                assert!(
                    handlers.iter().all(|handler| handler.position()[0] < x - 1.0 && gap_m(*handler, bed) > -0.1),
                    "seed {seed}"
                );
            }
        });
        assert!(time_of(&log, DONE) < 70.0, "seed {seed}");
    }
}

#[test]
fn bodies_of_every_build_keep_clear_of_each_other() {
    let plan = [
        area("Hall", "Hall", [0.0, 0.0, 40.0, 12.0]),
        line("Exit", "West", [0.0, 2.0, 0.0, 10.0]),
        line("Exit", "East", [40.0, 2.0, 40.0, 10.0]),
    ];
    let cast = "kind,mobility,x,y,exit,delay,body width,body length\nVehicle,,8,6,,,1.2,2.5\n,wheelchair,30,6,West,0\n,,32,6.2,West,0\n\
                ,wheelchair,6,3,East,0\n,wheelchair,34,3,West,0\n,,4,9,East,0\n,bed,28,9,,0";
    let play = EVACUATION.replace("sounding\n", "sounding\n        tell every Vehicle: drive off\n")
        + "to drive off:\n    go through East";
    for seed in 1..=5 {
        let mut hall = Drill::new(&plan, cast).play(&play).start(seed);
        let mut jammed_s = f64::MIN;
        watch(&mut hall, 90.0, |hall| {
            // Those who are jammed squeeze past each other.
            jammed_s =
                if hall.actors().any(|actor| actor.steering() == Steering::Blocked) { hall.time_s() } else { jammed_s };
            let least_m = if hall.time_s() < jammed_s + 4.0 { -0.6 } else { -0.15 };
            let present: Vec<Actor> = hall.actors().filter(|actor| actor.is_present()).collect();
            for (count, &own) in present.iter().enumerate() {
                assert!(
                    present[..count].iter().all(|&other| gap_m(own, other) > least_m),
                    "seed {seed}: {own:?} at {:?}",
                    own.position()
                );
            }
        });
        assert_eq!(hall.actors().filter(|actor| actor.safe_at_s().is_some()).count(), 6, "seed {seed}");
        assert_eq!(hall.actors().last().unwrap().position(), [28.0, 9.0, 0.0]);
    }
}

#[test]
fn a_vehicle_moves_along_its_length_and_turns_no_tighter_than_it_can() {
    let plan = [
        area("Room", "Yard", [0.0, 0.0, 60.0, 40.0]),
        area("Obstacle", "", [15.0, 10.0, 45.0, 30.0]),
        area("Zone", "Bay", [26.0, 33.0, 34.0, 38.0]),
        area("Zone", "Dock", [26.0, 1.0, 34.0, 6.0]),
    ];
    for seed in 1..=5 {
        let mut yard = Drill::new(&plan, "name,kind,x,y,turning radius\nKim,Vehicle,6,6,4")
            .task("go to Bay\ngo to Dock", "")
            .start(seed);
        let mut facing = actor(&yard, "Kim").facing();
        let log = watch(&mut yard, 120.0, |yard| {
            let ([x, y, _], now) = (actor(yard, "Kim").velocity(), actor(yard, "Kim").facing());
            let (speed_mps, turn_rad) = (distance([x, y], [0.0, 0.0]), distance(now, facing));
            assert!(
                (x * facing[1] - y * facing[0]).abs() <= 0.3 * speed_mps + 1e-5
                    && turn_rad <= speed_mps * 0.05 / 4.0 + 1e-5
            );
            facing = now;
        });
        assert!(time_of(&log, DONE) < 80.0, "seed {seed}");
    }
}

#[test]
fn wheelchairs_that_meet_where_there_is_no_room_to_pass_still_get_by() {
    let mut plan = two_rooms();
    plan.push(line("Exit", "the back exit", [0.0, 2.5, 0.0, 3.5]));
    for seed in 1..=10 {
        let mut rooms = Drill::new(
            &plan,
            "count,location,mobility,exit,delay\n3,West,wheelchair,the exit,0\n3,East,wheelchair,the back exit,0",
        )
        .start(seed);
        run(&mut rooms, 120.0);
        assert_eq!(rooms.outcome(), Some(Outcome::Success), "seed {seed}");
    }
}
