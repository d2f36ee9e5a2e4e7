//! The same inputs give the same run: on any number of threads, and across a snapshot.

use callboard::{Input, Options, Simulation, Value};

use crate::drill::*;

/// The example with enough visitors for eight threads to have work.
fn crowded_ward() -> Drill {
    let example = Drill::example();
    Drill {
        cast: example.cast.replace("$visitors,Entrance hall", "1000,"),
        manifest: example.manifest.replace("ignition = 60", "ignition = 1"),
        ..example
    }
}

#[test]
fn threads_change_nothing() {
    for (drill, until_s) in [(Drill::example(), 600.0), (crowded_ward(), 45.0)] {
        let scenario = drill.load(&[]).unwrap();
        let [one, two, eight] = [1, 2, 8].map(|threads| {
            let mut ward = Simulation::new(&scenario, Options::default().seed(3).threads(threads)).unwrap();
            (run(&mut ward, until_s), ward.state_hash())
        });
        assert!(texts(&one.0, &["safe"]).len() > 1);
        assert!(one == two && one == eight);
    }
}

#[test]
fn a_restored_run_goes_on_as_the_unbroken_one() {
    for seed in 1..=3 {
        let mut unbroken = Drill::example().start(seed);
        let mut broken = Drill::example().start(seed);
        while unbroken.outcome().is_none() {
            // A stretch that shares no factor with any period in the engine.
            let until_s = unbroken.time_s() + 0.05 * 37.0;
            broken = Simulation::restore(unbroken.scenario(), &broken.snapshot(), Options::default()).unwrap();
            assert_eq!(broken.state_hash(), unbroken.state_hash(), "seed {seed} at {} s", unbroken.time_s());
            assert_eq!(run(&mut broken, until_s), run(&mut unbroken, until_s));
        }
        assert_eq!(broken.state_hash(), unbroken.state_hash());
    }
}

#[test]
fn the_examples_that_plan_are_restored_and_threaded_alike() {
    for (example, until_s) in [("car-accident", 300.0), ("harbour", 90.0)] {
        let drill = Drill::named(example);
        assert_eq!(drill.warnings(), "");
        let alone = restored_throughout(&drill, 0.05 * 23.0, until_s, |_| {});
        let mut threaded = Simulation::new(alone.scenario(), Options::default().seed(1).threads(4)).unwrap();
        run(&mut threaded, alone.time_s());
        assert_eq!(threaded.state_hash(), alone.state_hash());
    }
}

#[test]
fn voices_items_feelings_and_retinas_are_restored_too() {
    let mut plan = two_rooms();
    plan.extend([point("Seat", "the bench", [1.0, 1.0]), point("Item", "the bag", [10.0, 5.0])]);
    let cast = "name,kind,count,eye,radio channel,fatigue\nKim,,,retina,a,90%\nShopper,PasserBy,9,,a,";
    let steps = "tell Kim: repeat (try fetch the bag; stroll; radio about the bag; try drop the bag; find it scary)";
    let mut unbroken = Drill::new(&plan, cast).staged(steps, "use bustle, emotion").start(1);
    let (mut snapshot, mut types) = (unbroken.snapshot(), std::collections::BTreeSet::new());
    while unbroken.time_s() < 120.0 {
        let mut broken = Simulation::restore(unbroken.scenario(), &snapshot, Options::default()).unwrap();
        let until_s = unbroken.time_s() + 0.05 * 13.0;
        let log = run(&mut unbroken, until_s);
        assert_eq!((&run(&mut broken, until_s), broken.state_hash()), (&log, unbroken.state_hash()));
        types.extend(log.iter().map(|own| own.1));
        snapshot = broken.snapshot();
    }
    assert!(["said", "felt", "performing", "erred"].iter().all(|own| types.contains(own)), "{types:?}");
}

#[test]
fn a_crowd_is_restored_onto_other_threads_with_its_pending_inputs() {
    let mut unbroken = crowded_ward().start(1);
    run(&mut unbroken, 30.0);
    let exit = unbroken.find("the west exit").unwrap().id();
    unbroken.send(Input::Set(exit, "open".to_owned(), Value::Flag(false))).unwrap();
    let mut restored =
        Simulation::restore(unbroken.scenario(), &unbroken.snapshot(), Options::default().threads(2)).unwrap();
    let log = run(&mut restored, 40.0);
    assert_eq!(time_of(&log, "the west exit closes"), 30.0);
    assert_eq!(log, run(&mut unbroken, 40.0));
    assert_eq!(restored.state_hash(), unbroken.state_hash());
}

#[test]
fn a_snapshot_opens_under_a_scenario_in_which_every_index_has_moved() {
    let mut original = Drill::example().start(2);
    run(&mut original, 95.0);
    let additions = r#"
kind Aardvark is a Thing:
    appetite: small or large = small
kind Person:
    age: number = 40
fact <a: Person> trusts <b: Person>
concept <a: Person> is old:
    a's age > 80
action hum:
    uses voice
role Singer:
    goal sing
model alto plays Singer:
    when you see an Aardvark:
        hum
    to sing:
        say "La"
"#;
    let example = Drill::example();
    let edited = example.clone().play(&format!("{additions}{}", example.play)).load(&[]).unwrap();
    let mut restored = Simulation::restore(&edited, &original.snapshot(), Options::default()).unwrap();
    assert_eq!(actor(&restored, "Kim").quality("age"), Some(Value::Number(40.0)));
    let log = run(&mut restored, 600.0);
    assert_eq!(log[0].2, "The scenario is reloaded");
    assert!(log[1..] == run(&mut original, 600.0));
}

#[test]
fn an_actor_in_an_edited_method_starts_its_goal_again() {
    let play = |words: &str| {
        format!(
            "to greet:\n    wait 5 s\n    say \"{words}\"\nscript s:\n    scene one:\n        tell Kim: greet\n        after 20 s -> success"
        )
    };
    let drill = Drill::new(&two_rooms(), "name\nKim");
    let mut before = drill.clone().play(&play("Hello")).start(1);
    run(&mut before, 2.99);
    let edited = drill.play(&play("Good day")).load(&[]).unwrap();
    let mut after = Simulation::restore(&edited, &before.snapshot(), Options::default()).unwrap();
    assert_eq!(time_of(&run(&mut after, 30.0), "Kim says \"Good day\""), 8.0);
}

#[test]
fn a_snapshot_that_cannot_be_opened_says_why() {
    let mut ward = Drill::example().start(1);
    run(&mut ward, 70.0);
    let snapshot = ward.snapshot();
    let refusal = |drill: Drill, bytes: &[u8]| {
        Simulation::restore(&drill.load(&[]).unwrap(), bytes, Options::default()).unwrap_err().to_string()
    };
    let example = Drill::example;
    assert_has(&refusal(example(), b"name,kind"), &["not a snapshot"]);
    assert_has(&refusal(example(), &snapshot[..snapshot.len() - 9]), &["damaged"]);
    assert_has(
        &refusal(example().play(&example().play.replace("discovery", "search")), &snapshot),
        &["scene \"the evacuation: discovery\""],
    );
    assert_has(
        &refusal(Drill { plan: example().plan.replace("Refuge lounge", "Lounge"), ..example() }, &snapshot),
        &["another plan"],
    );
}

#[test]
fn adding_an_actor_leaves_the_draws_of_the_others_alone() {
    let draws = |cast| {
        let room = Drill::new(&two_rooms(), cast).start(5);
        let kim = actor(&room, "Kim");
        (kim.position(), kim.quality("speed"), kim.quality("delay"))
    };
    assert_eq!(draws("name,location\nKim,West"), draws("name,location\nAda,East\nKim,West"));
}

#[test]
fn one_who_has_been_removed_is_restored_as_deaf_as_it_was() {
    let mut unbroken = Drill::example().start(1);
    let kim = id(&unbroken, "Kim");
    run(&mut unbroken, 1.0);
    unbroken.send(Input::Remove(kim)).unwrap();
    run(&mut unbroken, 2.0);
    let mut restored = Simulation::restore(unbroken.scenario(), &unbroken.snapshot(), Options::default()).unwrap();
    for ward in [&mut unbroken, &mut restored] {
        set(ward, "Kim", "fear", Value::Number(0.9));
        run(ward, 3.0);
    }
    assert_eq!(restored.state_hash(), unbroken.state_hash());
}

#[test]
fn the_shared_qualities_of_what_a_script_creates_are_known_at_once() {
    let behaviour = "kind Barrel is a Thing:\n    pints: number = 5, shared\n\
        action draw from <b: Barrel>:\n    needs b's pints > 0\n    lowers b's pints by 1\n\
        to drink:\n    wait 2 s\n    achieve some Barrel b where b's pints < 5\n";
    let drill = Drill::new(&two_rooms(), "name,x,y,field of view\nKim,3,3,360")
        .staged("create a Barrel in West\ntell Kim: drink", behaviour);
    let room = restored_throughout(&drill, 0.5, 10.0, |_| {});
    assert_eq!(number(&room, "the barrel", "pints"), 4.0);
}
