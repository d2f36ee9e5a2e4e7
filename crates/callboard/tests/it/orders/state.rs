//! Orders in snapshots, recordings and edited scenarios.

use callboard::{Options, Recorder, Recording};

use super::*;

const ORDERS: [(f64, &str, &str); 5] = [
    (0.0, "Kim", COLLECT),
    (3.0, "children", "Do not come within 2 m of Mrs Hale. Define D is mine as you have seen D in the last 5 s."),
    (9.0, "Kim", "afterwards achieve Max is grasping doll1"),
    (20.0, "Max", "If B is a ball and B is mine, kick B and say \"Goal!\""),
    (100.0, "Kim", "stash all dolls at tree1"),
];

/// Gives the orders that are due, and makes a step.
fn step(play: &mut Simulation) -> Vec<String> {
    let now_s = play.time_s();
    ORDERS.iter().filter(|own| own.0 == now_s).for_each(|(_, whom, text)| order(play, whom, text));
    play.step();
    play.events().map(|own| own.text()).collect()
}

#[test]
fn a_run_that_is_restored_at_any_moment_goes_on_alike() {
    let drill = Drill::named("playground");
    assert_eq!(drill.warnings(), "");
    let (mut unbroken, mut broken) = (drill.start(1), drill.start(1));
    for count in 0..2600 {
        if count % 17 == 1 {
            broken = Simulation::restore(unbroken.scenario(), &broken.snapshot(), Options::default()).unwrap();
        }
        assert_eq!(step(&mut broken), step(&mut unbroken));
    }
    assert_eq!(broken.state_hash(), unbroken.state_hash());
    assert!(holds(&broken, "Victor is grasping ball1") && holds(&broken, "Max is grasping doll1"));
    restored_throughout(&Drill::named("search-and-rescue"), 0.05 * 47.0, 140.0, |_| {});
}

#[test]
fn an_order_that_has_been_sent_is_in_the_snapshot_and_its_hash_but_not_in_the_scenario() {
    let [mut waving, rising] = ["wave", "rise"].map(|text| {
        let mut play = playground();
        order(&mut play, "Kim", text);
        Simulation::restore(play.scenario(), &play.snapshot(), Options::default()).unwrap()
    });
    assert_ne!(waving.state_hash(), rising.state_hash());
    assert_eq!(doings(&go_on(&mut waving, 3.0)), ["waves"]);
    assert_eq!(Simulation::new(waving.scenario(), Options::default()).unwrap().snapshot(), playground().snapshot());
}

#[test]
fn a_recording_replays_its_orders_and_explains_them() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut play) = (folder.path().join("play.callboard"), Drill::named("playground").start(1));
    let mut recorder = Recorder::create(&path, &play).unwrap();
    while play.time_s() < 110.0 {
        step(&mut play);
        recorder.note(&play).unwrap();
    }
    recorder.finish(&play).unwrap();
    let recording = Recording::open(&path).unwrap();
    for from_s in [0.0, 45.0] {
        let mut again = recording.resume(from_s, Options::default()).unwrap();
        while again.time_s() < 110.0 {
            recording.feed(&mut again).unwrap();
            again.step();
        }
        assert_eq!(again.state_hash(), play.state_hash());
    }
    assert_has(&recording.why("Kim", 40.0).unwrap().to_string(), &["to stash all dolls at tree1"]);
    assert!(recording.warnings().is_empty());
}

#[test]
fn an_order_outlasts_an_edit_unless_its_words_are_gone() {
    let (drill, mut play) = (playground_with(""), playground());
    tell(&mut play, &format!("Never hug Max. {COLLECT}"), 6.0);
    let edited = drill.clone().play(&format!("kind Swing is a Thing\naction jump:\n    takes 1 s\n{}", drill.play));
    assert_eq!(play.reload(&edited.load(&[]).unwrap()).unwrap(), ["The scenario is reloaded"]);
    assert_eq!(doings(&tell(&mut play, "then jump", 70.0))[8..], ["drops object doll2", "jumps"]);
    tell(&mut play, "go to Max", 1.0);
    let notes = play
        .reload(&drill.clone().play(&drill.play.replace("action hug", "action cuddle")).load(&[]).unwrap())
        .unwrap();
    assert_has(
        &notes.join("\n"),
        &["Order 1 is no longer understood: there is no action, goal or definition called *hug", "Kim gives up a goal"],
    );
    assert_eq!(doings(&tell(&mut play, "Forget your standing orders. Cuddle Max.", 30.0)), ["cuddles Max"]);
}
