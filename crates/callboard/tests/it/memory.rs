//! Where beliefs come from, how they go stale and fade, and what is kept for good.

use callboard::{Input, Simulation, Value};

use crate::drill::*;

const KINDS: &str = "kind Lamp is a Thing:\n    lit: yes or no\n    hot: yes or no, on examination\n";

/// Kim faces the lamp, with the post behind her.
fn start(steps: &str, behaviour: &str, span_s: u32) -> Simulation {
    let plan = [
        field(),
        with(with(point("Lamp", "the lamp", [1.8, 0.0]), "lit", true), "hot", true),
        point("Thing", "the post", [-5.0, 0.0]),
    ];
    let cast = format!("name,x,y,facing,memory span\nKim,0,0,east,{span_s}\nAda,4,1,,");
    Drill::new(&plan, &cast).staged(&format!("tell Kim: {steps}"), &format!("{KINDS}{behaviour}")).start(1)
}

#[test]
fn a_belief_goes_stale_and_a_second_look_corrects_it() {
    let mut room = start("wait 1 s; turn to the post; wait 8 s; turn to the lamp", "", 1800);
    run(&mut room, 3.0);
    set(&mut room, "the lamp", "lit", Value::Flag(false));
    room.send(Input::Remove(id(&room, "Ada"))).unwrap();
    run(&mut room, 9.0);
    assert_has(&beliefs(&room, "Kim"), &["the lamp is in Field (seen at 00:00)", "Ada is in Field (seen at 00:00)"]);
    let log = run(&mut room, 17.0);
    assert!(time_of(&log, "Kim learns that the lamp is not lit") < 10.5);
    time_of(&log, "Kim finds Ada gone");
    assert!(!beliefs(&room, "Kim").contains("Ada is in"));
}

#[test]
fn a_prop_known_beforehand_is_missed_from_its_place() {
    let mut room = start("wait 3 s; turn to the post; wait 1 s; go to the post", "", 1800);
    room.send(Input::Move(id(&room, "the post"), [29.0, 19.0, 0.0])).unwrap();
    let log = run(&mut room, 9.0);
    assert!((3.0..4.0).contains(&time_of(&log, "Kim finds the post gone")));
    assert_has(texts(&log, &["goal_failed"])[0], &["it is not known where the post is"]);
}

#[test]
fn some_qualities_need_examining() {
    let behaviour = "role Person:\n    when the lamp is hot:\n        say \"Hot\"";
    let mut room = start("wait 5 s; examine the lamp", behaviour, 1800);
    assert_eq!(speech(&run(&mut room, 12.0)), ["8 Hot"]);
    assert_has(&beliefs(&room, "Kim"), &["the lamp is hot (found out at 00:08)"]);
}

#[test]
fn beliefs_fade_by_age_and_frequency_and_the_background_does_not() {
    let forgets_at = |steps: &str| {
        let mut room = start(&format!("{steps}; wait 1 s; turn to the post"), "", 60);
        let log = run(&mut room, 400.0);
        assert_has(&actor(&room, "Kim").why_not("go to the lamp").unwrap().summary, &["nothing has asked"]);
        time_of(&log, "Kim forgets Ada")
    };
    let (once, thrice) = (
        forgets_at("wait 0 s"),
        forgets_at("repeat 2 times (wait 1 s; turn to the post; wait 38 s; turn to the lamp)"),
    );
    assert!((60.0..69.0).contains(&once) && (80.0 + 180.0..80.0 + 189.0).contains(&thrice), "{once} {thrice}");
}

#[test]
fn long_term_memory_outlasts_it() {
    let conditions = [
        ("you know of Ada or you know a Person p where p is not you", false),
        ("you have seen Ada and you have seen a Person", true),
        ("you have seen Ada in the last 1 min", false),
        ("you have seen the post in the last 1 s", true),
        ("you have never heard Ada and you have not smelt smoke", true),
        ("you have managed to greet Ada and you have managed to wave", true),
        ("you have managed to greet a Person in the last 4 min", true),
        ("you have failed to greet Ada or you have managed to greet the lamp", false),
        ("you have failed to take shelter", true),
        ("you have seen light from a Lamp", true),
        ("you knew the lamp beforehand and you did not know Ada beforehand", true),
        ("the time > 3 min and the time < 4 min", true),
    ];
    let behaviour = "situation light from <lamp: Lamp>:\n    lamp is lit\nto greet <other: Thing>:\n    wave";
    for (condition, expected) in conditions {
        let steps = format!("greet Ada; try take shelter; turn to the post; wait 3 min; if {condition} (say \"Yes\")");
        assert_eq!(speech(&run(&mut start(&steps, behaviour, 20), 200.0)).len(), usize::from(expected), "{condition}");
    }
}

#[test]
fn background_knowledge_is_a_query() {
    let cast =
        "name,kind,location,nurse\nKim,Nurse,West,\nAda,Nurse,West,\nRossi,Patient,East,Kim\nEze,Patient,East,Ada";
    let behaviour = "role Nurse:\n    knows every Patient p where p's nurse is you\n    to default:\n        for each Patient p:\n            go to p";
    let mut ward = Drill::new(&two_rooms(), cast).staged("", behaviour).start(1);
    run(&mut ward, 0.3);
    assert_has(&actor(&ward, "Kim").why().to_string(), &["go to Rossi", "Rossi is in East (known beforehand)"]);
    assert_has(&actor(&ward, "Ada").why().summary, &["go to Eze"]);
}

#[test]
fn someone_striking_is_remembered_through_a_crowd() {
    let plan = [area("Corridor", "Street", [0.0, 0.0, 90.0, 4.0]), point("Thing", "the end", [89.0, 2.0])];
    let cast = "name,count,x,y,facing,mobility\nKim,,1,2,east,\nRossi,,3,3,,wheelchair\nAda,,3,1,,\nOther,120,,,,";
    let mut street = Drill::new(&plan, cast).staged("tell Kim: go to the end", "").start(1);
    time_of(&run(&mut street, 150.0), "Kim forgets Ada");
    assert_has(&beliefs(&street, "Kim"), &["Rossi's mobility is wheelchair"]);
}
