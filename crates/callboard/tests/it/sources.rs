//! Casts that are drawn from distributions, or fed in over time.

use callboard::{Options, Outcome, Simulation, Value};

use crate::drill::*;

fn corridor(cast: &str) -> Drill {
    let plan = [
        area("Corridor", "Corridor", [0.0, 0.0, 20.0, 2.0]),
        area("Zone", "Start", [0.0, 0.0, 2.0, 2.0]),
        line("Exit", "End", [20.0, 0.0, 20.0, 2.0]),
    ];
    Drill::new(&plan, cast)
}

fn entered(run: &Simulation) -> usize {
    run.actors().filter(|actor| actor.is_present() || actor.safe_at_s().is_some()).count()
}

#[test]
fn a_source_feeds_people_in_at_its_rate_from_its_time() {
    let mut fed = corridor("count,location,rate,entrance time\n60,Start,1.5,10").start(1);
    for (time_s, count) in [(9.9, 0), (10.1, 1), (30.1, 31), (50.0, 60)] {
        run(&mut fed, time_s);
        assert_eq!(entered(&fed), count, "at {time_s} s");
    }
    run(&mut fed, 75.0);
    assert_eq!(fed.outcome(), Some(Outcome::Success));
}

#[test]
fn those_for_whom_there_is_no_room_wait_and_none_is_lost() {
    for cast in [
        "count,location,rate\n150,Start,100",
        "count,x,y,entrance time\n40,1,1,0",
        "count,location,rate,mobility\n10,Start,100,wheelchair",
    ] {
        let mut fed = corridor(cast).start(1);
        watch(&mut fed, 200.0, |fed| {
            let all: Vec<_> = fed.actors().filter(|actor| actor.is_present()).map(|actor| actor.position()).collect();
            assert!(all.iter().enumerate().all(|(count, &a)| all[..count].iter().all(|&b| distance(a, b) > 0.3)));
        });
        assert_eq!(fed.outcome(), Some(Outcome::Success), "{cast}");
    }
}

#[test]
fn one_who_is_told_something_before_entering_does_it_on_entering() {
    let mut late = corridor("name,location,entrance time\nKim,Start,5").task("wait 1 s", "").start(1);
    assert!((6.0..6.2).contains(&time_of(&run(&mut late, 10.0), DONE)));
}

#[test]
fn a_run_with_sources_and_groups_is_restored_whole() {
    let mut fed = corridor("count,location,rate,group size\n60,Start,4,3").start(1);
    run(&mut fed, 6.3);
    let mut restored = Simulation::restore(fed.scenario(), &fed.snapshot(), Options::default()).unwrap();
    assert_eq!(run(&mut fed, 200.0), run(&mut restored, 200.0));
    assert_eq!(fed.state_hash(), restored.state_hash());
}

#[test]
fn each_actor_draws_its_own_number_from_a_cell() {
    let cast = "count;speed;delay;body width\n50;Between 0,97 and 1,62;typically 60 give or take 30;around 0.5 ± 0.04";
    let drawn = corridor(cast).start(1);
    for (quality, range, mean) in
        [("speed", 0.97..1.62, 1.295), ("delay", 5.0..300.0, 60.0), ("body width", 0.42..0.58, 0.5)]
    {
        let number = |actor: callboard::Actor| {
            if let Some(Value::Number(own)) = actor.quality(quality) { own } else { f32::NAN }
        };
        let all: Vec<f32> = drawn.actors().map(number).collect();
        assert!(all.iter().all(|own| range.contains(own)) && all[0] != all[1], "{quality}");
        assert!((all.iter().sum::<f32>() / 50.0 / mean - 1.0).abs() < 0.15, "{quality}");
    }
}

#[test]
fn what_cannot_be_drawn_or_fed_is_refused_with_its_place() {
    for (cast, cause) in [
        ("speed\nbetween 1 and 9", "it can give 9.00"),
        ("delay\naround 10 give or take 8", "it can give -6.00"),
        ("delay\nbetween 5", "like \"between 10 and 20\""),
        ("delay\nbetween 5 s and 9 s", "with no unit"),
        ("rate\n0", "above zero"),
        ("group size\n2.5", "a whole number"),
        ("count,group\n51,all", "over 50 members"),
        ("x,y,rate\n50,50,1", "no floor there"),
    ] {
        assert_has(&corridor(cast).refusal(), &["cast.csv:2", cause]);
    }
}
