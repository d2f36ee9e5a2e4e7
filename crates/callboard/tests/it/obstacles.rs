//! Obstacles that come, move and go.

use std::collections::BTreeSet;

use callboard::{Input, Steering};
use serde_json::Value;

use crate::drill::*;

const KIM: &str = "name,x,y\nKim,2,2";

fn round(name: &str, at: [f64; 2], width_m: f64) -> Value {
    with(point("Obstacle", name, at), "width", width_m)
}

fn start(obstacles: &[Value], cast: &str) -> callboard::Simulation {
    Drill::new(&[&ring(), obstacles].concat(), cast).task("go to East", "").start(1)
}

#[test]
fn a_cluster_is_passed_on_a_side_that_the_seed_picks_and_that_is_kept() {
    let crate_ = with(with(round("the crate", [10.0, 5.0], 1.0), "length", 2), "bearing", 0);
    let plan = [
        area("Room", "Hall", [0.0, 0.0, 20.0, 10.0]),
        crate_,
        round("a drum", [10.0, 6.3], 0.8),
        round("a barrel", [10.0, 3.7], 0.8),
        point("Thing", "the mark", [19.0, 5.0]),
    ];
    let mut sides = BTreeSet::new();
    for seed in 1..=12 {
        let trail = trail(&mut Drill::new(&plan, "name,x,y\nKim,1,5").task("go to the mark", "").start(seed), 40.0);
        let is_north = trail.iter().any(|at| at[1] > 6.0);
        assert!(trail.iter().all(|at| if is_north { at[1] > 4.95 } else { at[1] < 5.05 }), "seed {seed}");
        assert!(trail.iter().all(|&at| !is_in(at, [9.36, 3.5, 10.64, 6.5])) && length_m(&trail) < 18.0, "seed {seed}");
        sides.insert(is_north);
    }
    assert_eq!(sides.len(), 2);
}

#[test]
fn the_gap_that_an_obstacle_leaves_is_closed_to_a_body_that_is_too_wide() {
    let goes_north = |mobility| {
        let mut rooms =
            start(&[round("the trolley", [12.0, 1.7], 1.4)], &format!("name,x,y,mobility\nKim,2,2,{mobility}"));
        trail(&mut rooms, 120.0).iter().any(|&at| is_in(at, NORTH))
    };
    assert_eq!(["walking", "wheelchair"].map(goes_north), [false, true]);
}

#[test]
fn one_who_is_blocked_waits_and_then_goes_another_way() {
    let (mut rooms, mut blocked_s) =
        (start(&[round("the trolley", [16.0, 2.0], 1.6)], "name,x,y,patience\nKim,2,2,8"), 0.0);
    let log = watch(&mut rooms, 120.0, |rooms| {
        blocked_s += 0.05 * f64::from(actor(rooms, "Kim").steering() == Steering::Blocked)
    });
    assert!(
        time_of(&log, "Kim is blocked by the trolley") < time_of(&log, DONE) && (8.0..13.0).contains(&blocked_s),
        "{blocked_s}"
    );
    let both = [round("the trolley", [16.0, 2.0], 1.6), round("the skip", [14.0, 10.0], 1.6)];
    assert_eq!(failure(&mut start(&both, KIM)), "the skip is in the way, and there is no other");
}

#[test]
fn one_who_waits_goes_on_when_the_obstacle_is_moved_or_removed() {
    for input in [Input::Remove as fn(_) -> _, |trolley| Input::Move(trolley, [22.0, 8.0, 0.0])] {
        let mut rooms = start(&[round("the trolley", [16.0, 2.0], 1.6)], KIM);
        let log = watch(&mut rooms, 120.0, |rooms| {
            assert!(!is_in(actor(rooms, "Kim").position(), NORTH));
            if actor(rooms, "Kim").steering() == Steering::Blocked {
                rooms.send(input(rooms.find("the trolley").unwrap().id())).unwrap();
            }
        });
        assert!(time_of(&log, DONE) < 22.0);
    }
}

#[test]
fn one_that_rolls_across_the_way_is_never_touched() {
    let plan = [
        area("Room", "Hall", [0.0, 0.0, 20.0, 10.0]),
        round("the trolley", [10.0, 1.0], 1.5),
        point("Thing", "the mark", [19.0, 5.0]),
    ];
    let mut hall = Drill::new(&plan, "name,x,y,speed\nKim,1,5,1.3").task("go to the mark", "").start(1);
    let log = watch(&mut hall, 40.0, |hall| {
        let trolley = hall.find("the trolley").unwrap();
        assert!(distance(trolley.position().unwrap(), actor(hall, "Kim").position()) > 0.85);
        hall.send(Input::Move(trolley.id(), [10.0, (1.0 + 0.55 * hall.time_s()).min(9.0), 0.0])).unwrap();
    });
    assert!(time_of(&log, DONE) < 18.0);
}

#[test]
fn a_script_creates_moves_and_removes_one() {
    let more = "        create an Obstacle in West as pile\n        set pile's width to 1.3 m\n        move pile to the south door\n        after 20 s -> two\n    \
                scene two:\n        remove pile\n        after 1 h -> fail";
    let mut rooms = Drill::new(&ring(), "name,x,y,patience\nKim,2,2,60").task("go to East", more).start(1);
    let log = watch(&mut rooms, 120.0, |_| {});
    assert!(
        texts(&log, &["blocked"]) == ["Kim is blocked by the obstacle"] && (20.0..30.0).contains(&time_of(&log, DONE)),
        "{log:?}"
    );
    assert_has(
        &Drill::new(&ring(), KIM).task("wait 1 s", "        move Kim to East").refusal(),
        &["cannot move actors"],
    );
}

#[test]
fn a_parked_bed_is_gone_round_and_stays_where_it_is() {
    let mut rooms = start(&[], "name,x,y,mobility\nKim,2,2,\nBed,12,1.6,bed");
    assert!(trail(&mut rooms, 25.0).iter().all(|&at| !is_in(at, NORTH)));
    assert_eq!(actor(&rooms, "Bed").position().map(|metres| (10.0 * metres).round()), [120.0, 16.0, 0.0]);
}
