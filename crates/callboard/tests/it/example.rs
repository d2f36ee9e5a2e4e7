//! The hospital fire.

use std::collections::BTreeSet;

use callboard::{Actor, Options, Outcome, Simulation, Status, Steering};

use crate::drill::*;

#[test]
fn every_seed_tells_the_story_and_no_two_alike() {
    let mut hashes = BTreeSet::new();
    for seed in 1..=20 {
        let mut ward = Drill::example().start(seed);
        let log = run(&mut ward, 1800.0);
        assert_eq!(ward.outcome(), Some(Outcome::Success), "seed {seed}");
        let first = |part: &str| {
            log.iter().position(|(.., text)| text.contains(part)).unwrap_or_else(|| panic!("seed {seed}: no {part}"))
        };
        let story = [
            "Fire in Room 4",
            "sees smoke in Room 4",
            "raises the alarm",
            "closes the door of Room 4",
            "Mr Rossi is safe in the refuge",
            "hoses down Room 4",
            "Scene: debrief",
        ];
        assert!(story.map(first).is_sorted(), "seed {seed}");
        for actor in ward.actors() {
            assert_eq!(actor.status(), Status::Safe);
            let has_left = log.iter().any(|(.., text)| text.starts_with(&format!("{} leaves by", actor.name())));
            assert_eq!(
                has_left,
                ["Visitor", "Outpatient", "Firefighter"].contains(&actor.kind()),
                "seed {seed}: {}",
                actor.name()
            );
        }
        hashes.insert(ward.state_hash());
    }
    assert_eq!(hashes.len(), 20);
}

#[test]
fn each_finds_their_own_way_by_what_they_know() {
    for seed in 1..=10 {
        let (mut ward, mut rides) = (Drill::example().start(seed), BTreeSet::new());
        let log = watch(&mut ward, 1800.0, |ward| {
            for actor in ward.actors().filter(|actor| (0.1..3.4).contains(&actor.position()[2])) {
                rides.insert((actor.name().to_owned(), is_in(actor.position(), [18.0, -5.8, 20.6, -3.4])));
            }
        });
        let has = |name: &str, is_in_lift| rides.contains(&(name.to_owned(), is_in_lift));
        assert!(
            has("Mr Adeyemi", true) && !has("Mr Adeyemi", false) && has("Ms Haas", false),
            "seed {seed}: {rides:?}"
        );
        let story = [
            "Mr Okafor searches for Room 3",
            "Mr Okafor manages to pay a visit to Room 3",
            "Ms Haas turns back at the side door",
            "Mr Adeyemi sets out to get through the side door",
            "Mr Adeyemi leaves by the main entrance",
        ];
        assert!(story.map(|text| time_of(&log, text)).is_sorted(), "seed {seed}");
    }
}

#[test]
fn raising_a_nurse_s_fear_changes_her_model_and_what_she_does() {
    let deeds = |fear: &str, seed| {
        let scenario = Drill::example().load(&[("fear", fear)]).unwrap();
        let log = run(&mut Simulation::new(&scenario, Options::default().seed(seed)).unwrap(), 110.0);
        ["Kim acts as a careless nurse", "Kim says \"I'm not going near that!\""]
            .map(|text| log.iter().any(|own| own.2 == text))
    };
    (1..=5).for_each(|seed| assert_eq!([deeds("0", seed), deeds("90", seed)], [[false; 2], [true; 2]], "seed {seed}"));
}

#[test]
fn a_noise_turns_heads_without_stopping_walks() {
    let mut ward = Drill::example().start(1);
    run(&mut ward, 15.8);
    let noise = ward.find("the noise").unwrap().position().unwrap();
    let has_turned = |own: &Actor| {
        let ([x, y], at) = (own.gaze(), own.position());
        let is_at_it = (noise[0] - at[0]) * x + (noise[1] - at[1]) * y > 0.99 * distance(noise, at);
        is_at_it && distance(own.gaze(), own.facing()) > 1.0
    };
    let walkers = ward
        .actors()
        .filter(has_turned)
        .filter(|own| own.steering() == Steering::Running && distance(own.velocity(), [0.0; 2]) > 0.8);
    let walkers: Vec<(String, [f64; 3])> = walkers.map(|own| (own.name().to_owned(), own.position())).collect();
    run(&mut ward, 16.6);
    assert!(
        walkers
            .iter()
            .any(|(name, at)| has_turned(&actor(&ward, name)) && distance(actor(&ward, name).position(), at) > 0.7)
    );
}

#[test]
fn patients_whom_nobody_can_reach_are_stranded_in_the_end() {
    let example = Drill::example();
    let mut ward = Drill {
        plan: example.plan.replace("\"the door of Room 8\"", "\"the door of Room 8\", \"locked\": true"),
        manifest: example.manifest.replace("brigade = 240", "brigade = 900"),
        ..example
    }
    .start(1);
    run(&mut ward, 1800.0);
    assert_eq!(ward.outcome(), Some(Outcome::Fail));
    assert_has(actor(&ward, "Ms Tanaka").reason().unwrap(), &["the door of Room 8 is locked"]);
}

#[test]
fn without_the_method_for_the_door_the_smoke_takes_the_corridor() {
    let example = Drill::example();
    let start = example.play.find("    to shut the door on the fire").unwrap();
    let end = start + example.play[start..].find("\n\n").unwrap();
    let careless = example.clone().play(&[&example.play[..start], &example.play[end..]].concat());
    for seed in 1..=20 {
        let mut ward = careless.start(seed);
        time_of(&run(&mut ward, 1800.0), "Thick smoke in East corridor");
        assert_eq!(ward.outcome(), Some(Outcome::Fail), "seed {seed}");
    }
}
