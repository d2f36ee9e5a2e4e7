//! The stadium example, and what only a large cast does.

use callboard::{Options, Simulation, Steering};

use crate::drill::*;

pub fn stadium(sections: usize, spectators: usize) -> Drill {
    let drill = Drill::named("stadium");
    let manifest = drill.manifest.replace("sections = 10 ", &format!("sections = {sections} "));
    Drill { manifest: manifest.replace("spectators = 10000", &format!("spectators = {spectators}")), ..drill }
}

#[test]
fn those_bound_for_the_street_learn_of_the_shutters_and_leave_by_the_pitch() {
    let drill = stadium(2, 1200);
    assert_eq!(drill.warnings(), "");
    let mut ground = drill.start(1);
    let log = run(&mut ground, 400.0);
    assert_eq!(ground.outcome(), Some(callboard::Outcome::Success));
    let count = |words: &str| log.iter().filter(|own| own.2.contains(words)).count();
    assert!(count("is not openable") > 400 && count("searches for an exit") > 100 && count("is waiting for") > 20);
    assert!(log.iter().all(|own| own.0 <= 30.0 || !own.2.contains("leaves by Street gate")));
    assert!(count("leaves by Street gate") > 50 && count("leaves by Pitch gate") > 900);
    assert!(count("takes Loudhailer") + count("No more serving") >= 2);
}

#[test]
fn threads_and_snapshots_change_nothing_while_thinking_is_put_off() {
    let drill = stadium(2, 900);
    let alone = restored_throughout(&drill, 0.05 * 29.0, 34.0, |_| {});
    let mut threaded = Simulation::new(alone.scenario(), Options::default().threads(3)).unwrap();
    run(&mut threaded, alone.time_s());
    assert_eq!(threaded.state_hash(), alone.state_hash());
}

#[test]
fn sudden_work_is_spread_evenly_over_half_a_second() {
    let mut hall = Drill::new(
        &[area("Hall", "Hall", [0.0, 0.0, 50.0, 50.0]), line("Exit", "Out", [0.0, 20.0, 0.0, 24.0])],
        "count,delay\n2000,0",
    )
    .start(1);
    let walking = |hall: &Simulation| hall.actors().filter(|own| own.steering() != Steering::Idle).count();
    for _ in 0..10 {
        let before = walking(&hall);
        hall.step();
        assert!(walking(&hall) - before <= 260, "{} at {} s", walking(&hall) - before, hall.time_s());
    }
    assert_eq!(walking(&hall), 2000);
}

#[test]
fn a_small_cast_puts_nothing_off() {
    let mut hall = Drill::new(
        &[area("Hall", "Hall", [0.0, 0.0, 50.0, 50.0]), line("Exit", "Out", [0.0, 20.0, 0.0, 24.0])],
        "count,delay\n300,0",
    )
    .start(1);
    hall.step();
    assert!(hall.actors().all(|own| own.steering() != Steering::Idle));
}

#[test]
fn a_feature_has_as_many_copies_as_a_setting_says() {
    let drill = stadium(3, 10);
    let [three, five] = [&[][..], &[("sections", "5")]].map(|settings| drill.load(settings).unwrap());
    assert_ne!(three.hash(), five.hash());
    let ground = Simulation::new(&five, Options::default()).unwrap();
    assert_eq!(ground.find("Pitch gate 5").unwrap().position(), Some([112.5, 0.0, 0.0]));
    assert!(ground.find("Pitch gate 6").is_none());
}

#[test]
fn copies_that_cannot_be_made_are_refused() {
    let drill = |copies: serde_json::Value, spacing: serde_json::Value| {
        let mut plan = two_rooms();
        plan.insert(0, with(with(point("Sign", "Notice", [1.0, 1.0]), "Copies", copies), "spacing", spacing));
        Drill::new(&plan, "name\nKim")
    };
    let refusal = |copies: &str, spacing: &str| drill(copies.into(), spacing.into()).refusal();
    assert_has(&refusal("$bays", "1, 0"), &["plan.geojson:2", "\"$bays\", and there is no such setting"]);
    assert_has(&refusal("2.5", "1, 0"), &["has \"2.5\" as its copies", "a whole number"]);
    assert_has(&refusal("-1", "1, 0"), &["has \"-1\" as its copies"]);
    assert_has(&refusal("1e12", "1, 0"), &["too many copies"]);
    assert_has(&refusal("3", ""), &["no spacing"]);
    assert_has(&refusal("3", "0, 0"), &["has \"0, 0\" as its spacing"]);
    assert_has(&refusal("3", "9000, 0"), &["spans over 10000 m"]);
    for spacing in [serde_json::json!([0.5, 1]), "0.5 1".into(), "(0.5; 1)".into()] {
        assert_eq!(drill(3.0.into(), spacing).start(1).find("Notice 3").unwrap().position(), Some([2.0, 3.0, 0.0]));
    }
}
