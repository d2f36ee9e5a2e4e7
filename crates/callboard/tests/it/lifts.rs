//! Calling a lift, waiting for it, and riding it.

use callboard::{Options, Outcome, Simulation, Steering, Value};

use crate::drill::*;

fn is_aloft(at: [f64; 3]) -> bool {
    at[2] % 3.5 != 0.0
}

fn aloft_count(run: &Simulation) -> usize {
    run.actors().filter(|actor| is_aloft(actor.position())).count()
}

#[test]
fn a_car_takes_no_more_than_its_capacity_and_comes_back_for_the_rest() {
    let mut plan = [lift(4), floors(4)].concat();
    plan[0] = with(plan[0].clone(), "capacity", 6);
    for seed in 1..=4 {
        let cast = "count,level,mobility,delay\n10,1,,0\n10,3,,0\n2,2,wheelchair,0\n1,3,wheelchair,0";
        let (mut tower, mut most) = (Drill::new(&plan, cast).start(seed), 0);
        watch(&mut tower, 600.0, |tower| {
            most = most.max(aloft_count(tower));
            assert!(tower.actors().all(|actor| !is_aloft(actor.position()) || is_in(actor.position(), CAR)));
            let open = (0..4).filter(|level| {
                tower.find(&format!("lift door {level}")).unwrap().quality("open") == Some(Value::Flag(true))
            });
            assert!(open.count() <= usize::from(aloft_count(tower) == 0), "a door is open with no car behind it");
        });
        assert_eq!((tower.outcome(), most), (Some(Outcome::Success), 6), "seed {seed}");
    }
}

#[test]
fn walkers_take_the_stairs_and_a_wheelchair_the_lift() {
    let plan = [floors(2), stairwell(2), lift(2)].concat();
    for (mobility, shaft) in [("walking", STAIRWELL), ("wheelchair", CAR)] {
        let trail = trail(
            &mut Drill::new(&plan, &format!("name,level,mobility\nKim,1,{mobility}"))
                .task("go to Floor 0", "")
                .start(1),
            90.0,
        );
        assert!(
            trail.iter().all(|&at| !is_aloft(at) || is_in(at, shaft)) && trail.last().unwrap()[2] == 0.0,
            "{mobility}"
        );
    }
}

#[test]
fn a_bed_and_its_handler_ride_together() {
    let cast = "name,x,y,level,mobility\nKim,4,5,1,\nBed,6,5,1,bed";
    for seed in 1..=5 {
        let plan = [floors(2), stairwell(2), lift(2)].concat();
        let mut tower = Drill::new(&plan, cast).task("go to Bed\npush Bed to Floor 0", "").start(seed);
        let log = watch(&mut tower, 120.0, |tower| {
            assert_eq!(actor(tower, "Kim").position()[2], actor(tower, "Bed").position()[2])
        });
        time_of(&log, DONE);
        assert_eq!(actor(&tower, "Bed").level(), 0);
    }
}

#[test]
fn one_who_finds_a_lift_out_of_service_goes_another_way_or_says_why_not() {
    let mut broken = lift(8);
    broken[0] = with(broken[0].clone(), "in service", false);
    let start = |more| {
        Drill::new(&[floors(8), broken.clone(), more].concat(), "name,level\nKim,7").task("go to Floor 0", "").start(1)
    };
    let log = watch(&mut start(stairwell(8)), 300.0, |_| {});
    assert!(time_of(&log, "Kim turns back at the lift") < time_of(&log, DONE));
    assert_eq!(failure(&mut start(vec![])), "there is no way from Floor 7 to Floor 0: the lift is out of service");
}

#[test]
fn a_lift_that_fails_in_mid_run_lets_its_riders_out_and_takes_no_more() {
    let mut tower = Drill::new(&[floors(2), lift(2)].concat(), "name,level,delay\nKim,1,0\nAda,1,40").start(1);
    let mut has_waited = false;
    watch(&mut tower, 120.0, |tower| {
        if aloft_count(tower) > 0 {
            has_waited |= actor(tower, "Kim").steering() == Steering::Waiting;
            set(tower, "the lift", "in service", Value::Flag(false));
        }
    });
    assert!(has_waited && actor(&tower, "Kim").safe_at_s().is_some());
    assert_has(actor(&tower, "Ada").reason().unwrap(), &["the lift is out of service"]);
}

#[test]
fn people_ride_both_ways_at_once() {
    let play = "use building\nto commute:\n    go to Floor 2\n    go to Floor 0\n    go through the exit\n\
                script s:\n    scene a:\n        tell every Person: commute\n        when every Person is safe -> success";
    for seed in 1..=4 {
        let mut tower =
            Drill::new(&[floors(3), lift(3)].concat(), "count,level\n20,0\n8,1\n8,2").play(play).start(seed);
        run(&mut tower, 900.0);
        assert_eq!(tower.outcome(), Some(Outcome::Success), "seed {seed}");
    }
}

#[test]
fn a_run_that_is_restored_between_floors_goes_on_alike() {
    let cast = "count,level,mobility,knows\n12,2,,nothing\n2,1,wheelchair,";
    let trolley = on(2, point("Obstacle", "the trolley", [9.0, 8.0]));
    let drill = Drill::new(&[floors(3), lift(3), stairwell(3), vec![trolley]].concat(), cast);
    let (mut whole, mut restored) = (drill.start(1), drill.start(1));
    while whole.outcome().is_none() {
        let until_s = whole.time_s() + 1.33;
        assert_eq!(run(&mut whole, until_s), run(&mut restored, until_s));
        restored = Simulation::restore(whole.scenario(), &restored.snapshot(), Options::default()).unwrap();
    }
    assert_eq!((whole.outcome(), whole.state_hash()), (Some(Outcome::Success), restored.state_hash()));
}

#[test]
fn a_locked_landing_opens_only_to_its_key() {
    let mut plan = [lift(2), floors(2)].concat();
    plan[1] = with(with(plan[1].clone(), "locked", true), "key", "brass");
    let mut tower = Drill::new(&plan, "name,level,key,delay\nKim,1,brass,0\nAda,1,,60").start(1);
    run(&mut tower, 300.0);
    assert!(actor(&tower, "Kim").safe_at_s().is_some());
    assert_has(actor(&tower, "Ada").reason().unwrap(), &["lift door 0 is locked"]);
}

#[test]
fn a_body_that_is_longer_than_the_car_does_not_ride() {
    let plan = [lift(2), floors(2)].concat();
    let mut tower = Drill::new(&plan, "name,level,mobility,body length\nKim,1,wheelchair,3.2").start(1);
    run(&mut tower, 100.0);
    assert_has(actor(&tower, "Kim").reason().unwrap(), &["there is no way from Floor 1"]);
}

#[test]
fn one_who_is_in_the_shaft_without_the_car_is_fetched_and_holds_nobody_up() {
    let plan = [lift(3), floors(3)].concat();
    let mut tower = Drill::new(&plan, "name,x,y,level,delay\nKim,13.5,2,2,0\nAda,5,5,1,5").start(1);
    run(&mut tower, 120.0);
    assert_eq!(tower.outcome(), Some(Outcome::Success));
}
