//! A host slows the senses of those who are far off, and gives a step a budget.

use callboard::{Input, Options, Simulation, Value};

use crate::drill::*;

/// 140 watchers stand by each of two lamps, which are 80 m apart. Each says so when its lamp comes on.
fn watchers() -> Simulation {
    let plan = [
        area("Hall", "Hall", [0.0, 0.0, 100.0, 10.0]),
        area("Zone", "West", [5.0, 0.0, 15.0, 10.0]),
        area("Zone", "East", [85.0, 0.0, 95.0, 10.0]),
        point("Lamp", "West lamp", [10.0, 5.0]),
        point("Lamp", "East lamp", [90.0, 5.0]),
    ];
    let play = "use spotlight
kind Lamp is a Thing:
    lit: yes or no = no
    apparent size = 2 m
kind Person:
    field of view = 360
role Person:
    when you see a Lamp lamp where lamp is lit:
        say \"Light\"";
    Drill::new(&plan, "name,count,location\nNear,140,West\nFar,140,East").play(play).start(1)
}

/// How long it takes the last of the near and of the far to react, and the most who do so in one step.
fn lags_s(hall: &mut Simulation) -> ([f64; 2], usize) {
    run(hall, 10.0);
    ["West lamp", "East lamp"].into_iter().for_each(|lamp| set(hall, lamp, "lit", Value::Flag(true)));
    let mut log = run(hall, 60.0);
    log.retain(|own| own.1 == "perceived");
    assert_eq!(log.len(), 280);
    let last_s = |who| log.iter().rfind(|own| own.2.starts_with(who)).unwrap().0 - 10.0;
    (["Near", "Far"].map(last_s), log.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap())
}

#[test]
fn those_outside_a_spotlight_notice_later_and_those_in_it_do_not() {
    assert!(lags_s(&mut watchers()).0.iter().all(|&own| own < 0.4));
    for (x, lit) in [(10.0, 0), (90.0, 1)] {
        let mut hall = watchers();
        let light = hall.add("Spotlight", "", [50.0, 5.0, 0.0]).unwrap();
        hall.send(Input::Move(light, [x, 5.0, 0.0])).unwrap();
        let (lags_s, _) = lags_s(&mut hall);
        assert!(lags_s[lit] < 0.4 && (1.2..1.6).contains(&lags_s[1 - lit]), "{lags_s:?}");
    }
}

#[test]
fn a_spotlight_that_is_removed_slows_nobody() {
    let mut hall = watchers();
    let light = hall.add("Spotlight", "", [10.0, 5.0, 0.0]).unwrap();
    hall.send(Input::Remove(light)).unwrap();
    assert!(lags_s(&mut hall).0.iter().all(|&own| own < 0.4));
}

#[test]
fn a_budget_is_kept_to_and_leaves_nobody_out() {
    for budget in [8, 12] {
        let mut hall = watchers();
        let light = hall.add("Spotlight", "", [10.0, 5.0, 0.0]).unwrap();
        hall.send(Input::Set(light, "step budget".to_owned(), Value::Number(budget as f32))).unwrap();
        run(&mut hall, 0.2);
        let mut restored = Simulation::restore(hall.scenario(), &hall.snapshot(), Options::default()).unwrap();
        let (lags, most) = lags_s(&mut hall);
        assert!(most <= budget && lags[0] > 0.4, "{lags:?}, {most}");
        assert_eq!((lags_s(&mut restored).0, restored.state_hash()), (lags, hall.state_hash()));
    }
}
