//! What people make of each other on the way out: queues, familiar exits, those who know the way, and groups.

use callboard::{Outcome, Simulation};
use serde_json::Value;

use crate::drill::*;

/// 30 by 12 m, with an exit of 1 m at each end.
fn hall() -> Vec<Value> {
    vec![
        area("Hall", "Hall", [0.0, 0.0, 30.0, 12.0]),
        area("Zone", "Stalls", [0.0, 0.0, 12.0, 12.0]),
        line("Exit", "West", [0.0, 5.5, 0.0, 6.5]),
        line("Exit", "East", [30.0, 5.5, 30.0, 6.5]),
    ]
}

fn count_by(log: &Log, exit: &str) -> usize {
    texts(log, &["safe"]).iter().filter(|text| text.ends_with(exit)).count()
}

/// Runs it to the end, and returns the most times that anyone changed the first gate of their route.
fn most_changes(run: &mut Simulation, log: &mut Log) -> usize {
    let mut gates = vec![Vec::new(); run.actors().len()];
    *log = watch(run, 400.0, |run| {
        for (actor, gates) in run.actors().zip(&mut gates).filter(|(actor, _)| actor.position()[0] > 0.0) {
            gates.extend(actor.route().and_then(|route| route.gates.first().copied()));
            gates.dedup();
        }
    });
    gates.iter().map(|gates| gates.len().saturating_sub(1)).max().unwrap()
}

#[test]
fn a_long_queue_sends_some_to_a_further_exit_and_nobody_back() {
    let (mut few, mut log) = (Drill::new(&hall(), "location,count,delay\nStalls,15,0").start(1), Log::new());
    assert_eq!((most_changes(&mut few, &mut log), count_by(&log, "West")), (0, 15));

    let mut many = Drill::new(&hall(), "location,count,delay\nStalls,250,0").start(1);
    assert_eq!(most_changes(&mut many, &mut log), 1);
    assert!(
        (60..125).contains(&count_by(&log, "East")) && many.time_s() < 105.0,
        "{} in {} s",
        count_by(&log, "East"),
        many.time_s()
    );
}

#[test]
fn a_queue_at_an_inner_door_is_weighed_too_but_an_exit_that_was_given_is_kept() {
    let mut plan = hall();
    plan.splice(
        2..,
        [
            area("Corridor", "Foyer", [0.0, 12.0, 30.0, 15.0]),
            line("Opening", "the near door", [5.0, 12.0, 6.0, 12.0]),
            line("Opening", "the far door", [20.0, 12.0, 21.0, 12.0]),
            line("Exit", "West", [0.0, 12.0, 0.0, 15.0]),
        ],
    );
    let mut foyer = Drill::new(&plan, "location,count,delay\nStalls,250,0").start(1);
    run(&mut foyer, 125.0);
    assert_eq!(foyer.outcome(), Some(Outcome::Success));

    let log = run(&mut Drill::new(&hall(), "location,count,delay,exit\nStalls,150,0,West").start(1), 200.0);
    assert_eq!(count_by(&log, "West"), 150);
}

#[test]
fn a_familiar_exit_is_worth_twenty_metres() {
    let log =
        run(&mut Drill::new(&hall(), "name,x,y,familiar exit\nKim,6,6,East\nAda,4,6,East\nBo,14,3,").start(1), 90.0);
    assert!(
        ["Kim leaves by East", "Ada leaves by West", "Bo leaves by West"].iter().all(|text| time_of(&log, text) > 0.0)
    );
}

#[test]
fn one_who_is_lost_follows_those_who_know_the_way() {
    let mut plan =
        vec![area("Hall", "Hall", [0.0, 0.0, 16.0, 4.0]), line("Exit", "the exit", [13.0, 12.0, 14.5, 12.0])];
    for (wing, x) in (1..).zip([0.0, 4.0, 8.0, 12.0]) {
        plan.push(area("Corridor", &format!("Wing {wing}"), [x, 4.0, x + 3.0, 12.0]));
        plan.push(line("Door", &format!("door {wing}"), [x + 1.0, 4.0, x + 2.0, 4.0]));
    }
    let opened = |others| {
        let cast = format!("name,count,x,y,knows,delay\nKim,,1,1,nothing,2\nLocal,{others},3,2,,0");
        texts(&run(&mut Drill::new(&plan, &cast).start(1), 90.0), &["gate"])
            .iter()
            .filter(|text| text.starts_with("Kim"))
            .count()
    };
    assert_eq!([0, 3].map(opened), [4, 0]);
}

#[test]
fn a_group_starts_together_takes_one_exit_and_waits_for_its_slowest() {
    for seed in 1..=10 {
        let cast = "count,location,speed,group\n4,Hall,1.4,Rossi\n1,Hall,0.5,rossi";
        let mut hall = Drill::new(&hall(), cast).start(seed);
        let log = watch(&mut hall, 200.0, |hall| {
            let inside: Vec<_> =
                hall.actors().filter(|actor| actor.safe_at_s().is_none()).map(|actor| actor.position()).collect();
            assert!(inside.iter().all(|&a| inside.iter().all(|&b| distance(a, b) < 4.5)), "seed {seed}: {inside:?}");
        });
        assert_eq!(count_by(&log, "West").max(count_by(&log, "East")), 5, "seed {seed}");
    }
}

#[test]
fn many_groups_get_down_stairs_together_and_none_waits_for_ever() {
    let plan = [floors(3), stairwell(3)].concat();
    let mean_span_s = |size: usize, seed| {
        let mut tower = Drill::new(&plan, &format!("count,level,group size\n60,2,{size}")).start(seed);
        run(&mut tower, 300.0);
        let times_s: Vec<f64> = tower.actors().map(|actor| actor.safe_at_s().unwrap()).collect();
        let span_s =
            |group: &[f64]| group.iter().copied().fold(0.0, f64::max) - group.iter().copied().fold(f64::MAX, f64::min);
        times_s.chunks(4).map(span_s).sum::<f64>() / 15.0
    };
    // One seed gives anything from 2 to 12 s.
    let [together_s, apart_s] = [4, 1].map(|size| (1..=8).map(|seed| mean_span_s(size, seed)).sum::<f64>() / 8.0);
    assert!(together_s < 7.0 && apart_s > 20.0, "{together_s} and {apart_s}");
    let mut hall = Drill::new(&hall(), "name,x,y,delay,group\nKim,8,6,0,1\nAda,9,6,3000,1").start(1);
    assert!((60.0..80.0).contains(&time_of(&run(&mut hall, 100.0), "Kim leaves by West")));
}

#[test]
fn smoke_slows_a_walk() {
    for (smoke, share) in [(0.0, 1.0), (3.0, 0.7578), (50.0, 0.1)] {
        let mut plan = hall();
        plan[0] = with(plan[0].clone(), "smoke", smoke);
        let log = run(&mut Drill::new(&plan, "name,x,y,delay,speed\nKim,10,6,0,1").start(1), 200.0);
        assert!((time_of(&log, "Kim leaves by West") - 10.0 / share).abs() < 0.4, "{smoke}");
    }
}
