//! Edits that take effect in the middle of a run.

use callboard::{Options, Outcome, Simulation, Value};

use crate::drill::*;

const PLAY: &str = r#"
kind Person:
    mood: calm or cross = calm
fact <a: Person> has met <b: Person>
situation <p: Person> is moody:
    p is cross
action hum:
    takes 6 s
    keeps you cross
role Person:
    goal greet
    goal muse
model usual person plays Person:
    to greet:
        wait 5 s
        say "Hello"
    to muse:
        note that you have met Kim
        hum
        say "Hm"
script s:
    scene one:
        tell Kim: greet
        tell Ada: muse
        tell Lee: wait 7 s; say "One"
        after 20 s -> success
objective "Calm":
    at the end: Ada is calm
"#;

fn drill(play: &str) -> Drill {
    Drill::new(&two_rooms(), "name,location\nKim,West\nAda,West\nLee,West").play(play)
}

/// Reloads at 3 s with each of `edits` made, and returns the notes and the rest of the run.
fn edited(edits: &[(&str, &str)]) -> (Vec<String>, Log, Simulation) {
    let mut rooms = drill(PLAY).start(1);
    run(&mut rooms, 2.99);
    let play = edits.iter().fold(PLAY.to_owned(), |play, (old, new)| {
        assert!(play.contains(old), "{old}");
        play.replace(old, new)
    });
    let notes = rooms.reload(&drill(&play).load(&[]).unwrap()).unwrap();
    let log = run(&mut rooms, 100.0);
    assert_eq!(texts(&log, &["reloaded"]), notes);
    (notes.into_iter().skip(1).collect(), log, rooms)
}

#[test]
fn what_is_unchanged_goes_on_and_what_is_changed_starts_again() {
    let (notes, log, _) = edited(&[("Hello", "Good day")]);
    assert_eq!(notes, ["Kim starts again to greet, as a method has been edited"]);
    assert_eq!(speech(&log), ["6 Hm", "7 One", "8 Good day"]);

    let (notes, log, _) = edited(&[("\"One\"", "\"Two\"")]);
    assert_eq!((notes.len(), speech(&log)), (1, ["5 Hello", "6 Hm", "10 Two"].map(String::from).to_vec()));

    let (notes, log, _) = edited(&[("role Person:", "# A remark.\n\nrole Person:")]);
    assert_eq!((notes.len(), speech(&log)), (0, ["5 Hello", "6 Hm", "7 One"].map(String::from).to_vec()));
}

#[test]
fn anything_that_is_in_use_can_be_renamed_or_taken_away() {
    for edit in [
        ("muse", "ponder"),
        ("hum", "drone"),
        ("mood:", "temper:"),
        (" met ", " greeted "),
        ("moody", "sulky"),
        ("usual person", "plain person"),
        ("Calm", "Serene"),
    ] {
        let (_, log, rooms) = edited(&[edit]);
        assert_eq!(rooms.outcome(), Some(Outcome::Success), "{edit:?}");
        assert_eq!(rooms.query("Ada is calm").unwrap(), Value::Flag(true), "{edit:?}");
        assert_eq!(speech(&log).concat().contains("Hm"), edit.0 != "muse", "{edit:?}");
        assert_eq!(rooms.objectives().map(|own| own.met_at_s).collect::<Vec<_>>(), [Some(20.0)]);
        rooms.actors().for_each(|actor| drop((actor.why(), actor.beliefs())));
    }
    assert_eq!(edited(&[("muse", "ponder")]).0, ["Ada gives up a goal that the scenario no longer has"]);
}

#[test]
fn what_is_added_takes_effect_at_once() {
    let reaction = "model usual person plays Person:\n    when your age > 20:\n        say \"Old\"";
    let (_, log, rooms) = edited(&[
        ("kind Person:", "kind Person:\n    age: number = between 30 and 40"),
        ("model usual person plays Person:", reaction),
        ("    scene one:", "    needs one Room as room\n    scene one:"),
        ("after 20 s", "when room is a Room and the time > 8 s -> fail\n        after 7.5 s"),
    ]);
    assert_eq!(speech(&log)[..3], ["3 Old"; 3]);
    assert_eq!((rooms.outcome(), rooms.time_s()), (Some(Outcome::Success), 7.5));
    assert_eq!(time_of(&log, "The scene \"one\" waits on its new edges"), 3.0);
}

#[test]
fn a_new_setting_reaches_timers_and_needs() {
    let mut ward = Drill::example().start(1);
    run(&mut ward, 20.0);
    let notes =
        ward.reload(&ward.scenario().with_settings(&[("ignition", "40"), ("origin", "Room 9")]).unwrap()).unwrap();
    assert_has(
        &notes.concat(),
        &["origin now stands for Room 9", "\"routine\" waits on its new edges", "The setting \"ignition\" has changed"],
    );
    assert_eq!(time_of(&run(&mut ward, 41.0), "Fire in Room 9"), 40.0);
}

#[test]
fn a_fork_that_is_waiting_gains_a_branch_and_what_is_lost_is_told() {
    let play = r#"
use fire
situation ready
script s:
    fork one:
        create a Fire in West as fire
        assert ready
        when fire is not burning -> fail
        after 10 s -> success
objective "Lit": sometime after one: fire is burning
"#;
    let mut rooms = drill(play).start(1);
    run(&mut rooms, 4.99);
    let edited = play
        .replace("as fire", "as blaze")
        .replace("fire is", "blaze is")
        .replace("ready", "set")
        .replace("Lit", "Alight");
    let edited = edited.replace(
        "        after 10 s -> success",
        "        after 7 s -> two\n        after 10 s -> success\n    scene two:\n        then -> end",
    );
    let notes = rooms.reload(&drill(&edited).load(&[]).unwrap()).unwrap().concat();
    assert_has(
        &notes,
        &[
            "the name fire is gone",
            "\"Lit\" is gone",
            "\"Alight\" begins when \"one\" is next reached",
            "ruling on \"ready\" is gone",
        ],
    );
    let log = run(&mut rooms, 60.0);
    assert_eq!(
        (texts(&log, &["scene"]), time_of(&log, "Scene: two"), rooms.outcome()),
        (vec!["Scene: two"], 7.0, Some(Outcome::Success))
    );
}

#[test]
fn a_reload_that_is_refused_changes_nothing() {
    let mut rooms = drill(PLAY).start(1);
    run(&mut rooms, 3.0);
    let hash = rooms.state_hash();
    for (other, cause) in [
        (drill(&PLAY.replace("scene one", "scene first")), "scene \"s: one\""),
        (drill(&PLAY.replace("    scene one", "    needs one Vehicle as van\n    scene one")), "needs one Vehicle"),
        (drill(&format!("{PLAY}script t, main:\n    scene one:\n        then -> fail")), "main script"),
        (Drill { cast: "name\nKim\nAda\nLee\nMax".to_owned(), ..drill(PLAY) }, "its plan or its cast"),
    ] {
        assert_has(&rooms.reload(&other.load(&[]).unwrap()).unwrap_err().to_string(), &[cause]);
        assert_eq!(rooms.state_hash(), hash);
    }
}

#[test]
fn an_actor_starts_again_if_what_its_goal_is_seen_as_changes() {
    let (example, mut ward) = (Drill::example(), Drill::example().start(1));
    run(&mut ward, 83.0);
    ward.reload(&example.clone().play(&example.play.replace("evacuating", "rescuing")).load(&[]).unwrap()).unwrap();
    run(&mut ward, 84.0);
    assert_has(&actor(&ward, "Tomasz").performing().collect::<String>(), &["rescuing"]);
}

#[test]
fn the_example_survives_losing_its_procedures_at_any_time() {
    let example = Drill::example();
    let renames = [
        ("evacuate", "rescue"),
        ("evacuating", "rescuing"),
        ("clear the ward", "empty the ward"),
        ("inpatient", "resting patient"),
        ("seen to", "handled"),
        ("if door is open", "if door is not closed"),
        ("routine", "quiet"),
    ];
    let play = renames.iter().fold(example.play.clone(), |play, (old, new)| play.replace(old, new));
    let edited = example.clone().play(&play).load(&[]).unwrap();
    for at_s in [65.0, 83.0, 101.0, 140.0] {
        let mut ward = example.start(1);
        run(&mut ward, at_s);
        let notes = ward.reload(&edited).unwrap();
        assert!(notes.len() > 1);
        ward.actors().for_each(|actor| drop((actor.why(), actor.beliefs())));
        ward = Simulation::restore(&edited, &ward.snapshot(), Options::default()).unwrap();
        run(&mut ward, 900.0);
        assert_eq!(ward.outcome(), Some(Outcome::Success), "{at_s}");
    }
}

fn with_crate(kind: &str, directions: &str) -> Drill {
    let directions = format!("create a Crate in West as c\n{directions}");
    Drill::new(&two_rooms(), "name,location\nKim,West\nAda,East").staged(&directions, &format!("kind Crate is {kind}"))
}

#[test]
fn a_created_thing_cannot_become_what_it_could_not_have_been() {
    for (old, directions, new, cause) in [
        ("a Person", "", "a Thing", "would no longer be an Actor"),
        ("a Thing", "", "a Person", "would become an Actor"),
        ("an Item", "make c's holder Kim", "an Obstacle", "is being held"),
    ] {
        let mut rooms = with_crate(old, directions).start(1);
        run(&mut rooms, 1.0);
        let refusal = rooms.reload(&with_crate(new, "").load(&[]).unwrap()).unwrap_err();
        assert_has(&refusal.to_string(), &["of the kind Crate", cause]);
    }
    let mut rooms = with_crate("an Item", "").start(1);
    run(&mut rooms, 1.0);
    rooms.reload(&with_crate("an Obstacle", "").load(&[]).unwrap()).unwrap();
}

#[test]
fn one_who_is_safe_already_stops_standing_out_on_leaving() {
    let cast = "name,kind,count,x,y,attention\nKim,Nurse,1,6,3,\nOnlooker,Visitor,30,10,3,2";
    let drill = Drill::new(&two_rooms(), cast).staged("make Kim's status safe\ntell Kim: go through the exit", "");
    let rooms = restored_throughout(&drill, 0.5, 40.0, |_| {});
    assert!(!actor(&rooms, "Kim").is_present());
}

#[test]
fn an_obstacle_that_is_carried_is_in_nobody_s_way() {
    let drill =
        with_crate("an Item and an Obstacle", "make c's holder Kim\ntell Kim: go to East\ntell Ada: go to West");
    let rooms = restored_throughout(&drill, 0.5, 20.0, |_| {});
    assert_eq!(rooms.query("Kim is inside East and Ada is inside West").unwrap(), Value::Flag(true));
}
