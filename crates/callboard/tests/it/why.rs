//! Asking an actor why, and why not.

use callboard::{Simulation, Source, Value};

use crate::drill::*;

const WARD: &str = r#"use fire, nursing
role Nurse:
    goal clear the ward
    goal evacuate <p: Patient>
    when you hear a FireAlarm:
        start clear the ward
    to clear the ward:
        for each Patient p where p needs help, nearest first:
            try evacuate p
    to evacuate <p> if p's mobility is wheelchair:
        go to p
        push p to the nearest Refuge
model calm nurse:
    when you see a Patient p where p is frightened:
        take care of p
script drill:
    scene one:
        create a FireAlarm as alarm
        after 5 s -> two
    scene two:
        make alarm sounding
        after 1 h -> fail
"#;

fn ward(until_s: f64) -> Simulation {
    let mut plan = two_rooms();
    plan.extend([area("Refuge", "the refuge", [0.0, 0.0, 2.0, 2.0]), area("Room", "Annex", [0.0, 6.0, 6.0, 10.0])]);
    let cast = "name,kind,x,y,facing,mobility,pronoun,delay,speed\nKim,Nurse,0.5,3,east,,she,,0.5\nMrs Eze,Patient,3,4,,wheelchair,,900,\n\
        Ms Ito,Patient,5,5,,wheelchair,,900,\nMr Bell,Patient,4.5,1.3,,bed,,900,\nMr Novak,Patient,2,5.5,,,,900,\nMr Rossi,Patient,3,8,,wheelchair,,900,";
    let mut ward = Drill::new(&plan, cast).play(WARD).start(1);
    run(&mut ward, until_s);
    ward
}

fn why_not(ward: &Simulation, deed: &str) -> String {
    actor(ward, "Kim").why_not(deed).unwrap().summary
}

#[test]
fn why_gives_the_chain_with_each_line_and_each_belief() {
    let expected = "Kim is trying to go to Mrs Eze, in order to evacuate Mrs Eze.

acting as a calm nurse  [library/nursing.play:32]
  - Kim's fear is 0%
  - Kim's fatigue is 0%
when you hear a FireAlarm, at 00:05  [drill.play:5]
  - Kim hears the fire alarm (heard at 00:05)
  to clear the ward  [drill.play:7]
    for each Patient p where p needs help, nearest first  [drill.play:8]
      - Mrs Eze's mobility is wheelchair (seen at 00:05)
      - Mrs Eze's status is inside (seen at 00:05)
      - Mrs Eze is not in the refuge (seen at 00:05)
      to evacuate Mrs Eze  [drill.play:10]
        - Mrs Eze's mobility is wheelchair (seen at 00:05)
        go to Mrs Eze  [drill.play:11]
          - Mrs Eze is in West (seen at 00:06)";
    assert_eq!(actor(&ward(6.5), "Kim").why().to_string(), expected);
    assert_eq!(actor(&ward(1.0), "Kim").why().summary, "Kim has nothing to do.");
    assert_eq!(actor(&ward(9.0), "Mr Novak").why().summary, "Mr Novak is waiting, in order to respond to the alarm.");
}

#[test]
fn a_choice_keeps_the_beliefs_that_it_was_made_on() {
    let mut ward = ward(6.0);
    set(&mut ward, "Mrs Eze", "mobility", Value::Text("walking".to_owned()));
    run(&mut ward, 7.0);
    assert_has(&beliefs(&ward, "Kim"), &["Mrs Eze's mobility is walking"]);
    let answer = actor(&ward, "Kim").why();
    let method = answer.links.iter().find(|link| link.text == "to evacuate Mrs Eze").unwrap();
    assert_eq!(
        (method.beliefs[0].text.as_str(), method.beliefs[0].source),
        ("Mrs Eze's mobility is wheelchair", Source::Seen)
    );
}

#[test]
fn why_not_names_what_stands_in_the_way() {
    let (before, during, after) = (ward(2.0), ward(6.5), ward(120.0));
    let cases = [
        (&during, "evacuate Mr Rossi", "Kim did not evacuate Mr Rossi: she has never seen him."),
        (&before, "evacuate Mrs Eze", "Kim did not evacuate Mrs Eze: she hears no fire alarm."),
        (&before, "Evacuate?", "Kim did not evacuate a patient: she hears no fire alarm."),
        (&before, "to push mrs eze", "Kim did not push Mrs Eze to somewhere: she hears no fire alarm."),
        (&during, "evacuate Mr Novak", "Kim did not evacuate Mr Novak: Mr Novak's mobility is walking."),
        (&during, "evacuate Mrs Eze", "Kim is trying to evacuate Mrs Eze now."),
        (
            &during,
            "evacuate Ms Ito",
            "Kim did not evacuate Ms Ito: she has not come to that step, and is trying to go to Mrs Eze, in order to evacuate Mrs Eze.",
        ),
        (&during, "take care of Ms Ito", "Kim did not take care of Ms Ito: Ms Ito's face is neutral."),
        (&during, "wave", "Kim did not wave: nothing has asked her to."),
    ];
    for (ward, deed, expected) in cases {
        assert_eq!(why_not(ward, deed), expected);
    }
    assert!(why_not(&after, "evacuate Mrs Eze").starts_with("Kim did evacuate Mrs Eze, at 00:"));
    let failed = actor(&after, "Kim").why_not("evacuate Mr Bell").unwrap().to_string();
    assert_has(
        &failed,
        &["she tried, and failed at", "no method for it applies", "Mr Bell's mobility is bed (seen at"],
    );
    let unmet = actor(&before, "Kim").why_not("evacuate Mrs Eze").unwrap();
    assert_eq!(unmet.links.iter().map(|link| link.place.as_ref().unwrap().line).collect::<Vec<_>>(), [5, 7]);
}

#[test]
fn why_not_names_the_model_that_is_not_in_use() {
    let mut ward = ward(1.0);
    set(&mut ward, "Kim", "fear", Value::Number(0.5));
    run(&mut ward, 1.2);
    let expected = "Kim did not take care of Ms Ito: she is not acting as a calm nurse, since Kim's fear is 50%.";
    assert_eq!(why_not(&ward, "take care of Ms Ito"), expected);
    set(&mut ward, "Kim", "fear", Value::Number(0.38));
    run(&mut ward, 1.4);
    assert_has(&why_not(&ward, "take care of Ms Ito"), &["will not be until what brought that on has fallen"]);
}

#[test]
fn answers_tell_of_what_is_past_as_it_was() {
    let lately = "role Person:\n    when the time > 20 s and you have seen Ada in the last 5 s:\n        wave";
    let busy = "role Person:\n    when the time > 0 s and you are Kim:\n        wait 9 s\n    when you hear someone say \"help\":\n        wave";
    let cases = [
        ("tell Kim: go to East; wait 1 h", "", "go to East", "Kim did go to East, at 00:0"),
        ("tell Kim: go to the nearest Door; wait 1 h", "", "go to the door", "Kim did go to the door, at 00:0"),
        (
            "tell Kim: if you see Ada (wave); turn to the door; wait 1 h",
            "",
            "wave",
            "went the other way at \"if you see Ada\", at 00:00, believing that Kim does not see Ada.",
        ),
        ("tell Kim: turn to the door; wait 1 s; turn to the corner", lately, "wave", "Kim has not seen Ada lately."),
        (
            "tell Ada: wait 2 s; say \"Help!\"",
            busy,
            "wave",
            "was busy with another reaction until the moment had passed, at 00:04.",
        ),
        ("tell Kim: say \"Hi\"; stroll; wait 1 h", "", "say", "Kim did say \"Hi\", at 00:02."),
        ("tell Kim: say \"Hi\"; stroll; wait 1 h", "", "stroll", "Kim did stroll, at 00:"),
        (
            "tell Kim: go to East",
            "role Person:\n    when the time > 1 s:\n        wait 1 h",
            "go to East",
            "Kim is trying to go to East now.",
        ),
        ("", busy, "wave", "Kim hears nobody say \"help\"."),
        (
            "tell Kim: wave; drop the cup; wait 1 s",
            "",
            "drop the cup",
            "failed at 00:02, because it needs that Kim is holding the cup.",
        ),
    ];
    let plan =
        [two_rooms(), vec![point("Thing", "the corner", [0.2, 3.0]), point("Item", "the cup", [0.5, 0.5])]].concat();
    let start = |directions, behaviour| {
        let mut room =
            Drill::new(&plan, "name,x,y,facing\nKim,1,3,west\nAda,5,1,").staged(directions, behaviour).start(1);
        run(&mut room, 30.0);
        room
    };
    for (directions, behaviour, deed, expected) in cases {
        assert_has(&why_not(&start(directions, behaviour), deed), &[expected]);
    }
    let why = |directions| actor(&start(directions, ""), "Kim").why().to_string();
    assert_has(
        &why("tell Kim: if you see Ada (wave); otherwise (wait 1 h)"),
        &["if you see Ada: no, and so otherwise"],
    );
    assert_has(&why("tell Kim: drop the cup"), &["nothing to do, having failed to drop the cup at 00:00: it needs"]);
}

#[test]
fn a_question_that_makes_no_sense_is_refused_with_advice() {
    let ward = ward(1.0);
    for (deed, advice) in [
        ("evacuat Mr Rossi", "did you mean \"evacuate <patient>\""),
        ("evacuate Mr Rosi", "Mr"),
        ("", "empty"),
        ("say \"", "no end"),
    ] {
        assert_has(&actor(&ward, "Kim").why_not(deed).unwrap_err().to_string(), &[advice]);
    }
}

#[test]
fn events_carry_the_place_and_the_provenance() {
    let (mut ward, mut lines) = (ward(0.0), Vec::new());
    while ward.time_s() < 6.0 {
        ward.step();
        for event in ward.events().filter(|own| own.actor().is_some_and(|own| own.name() == "Kim")) {
            let (place, sources) = (
                event.place().map(|own| own.to_string()),
                event.beliefs().iter().map(|own| own.source).collect::<Vec<_>>(),
            );
            lines.push(format!("{}: {} {place:?} {sources:?}", event.kind(), event.text()));
        }
    }
    let expected = [
        "belief: Kim learns of Mrs Eze None [Seen]",
        "belief: Kim learns that Mrs Eze is in West None [Seen]",
        "belief: Kim learns that Mrs Eze's mobility is wheelchair None [Seen]",
        "belief: Kim learns that the fire alarm is sounding None [Heard]",
        "chose: Kim comes to \"when you hear a FireAlarm\" Some(\"drill.play:5\") [Heard]",
        "chose: Kim comes to \"to evacuate <p> if p's mobility is wheelchair\" Some(\"drill.play:10\") [Seen]",
    ];
    assert_has(&lines.join("\n"), &expected);
    assert!(!lines.concat().contains("Rossi"));
}

#[test]
fn anyone_can_be_asked_anything_at_any_moment_and_asking_changes_nothing() {
    let (mut asked, mut left_alone) = (Drill::example().start(4), Drill::example().start(4));
    while asked.outcome().is_none() {
        let until_s = asked.time_s() + 7.0;
        assert_eq!(run(&mut asked, until_s), run(&mut left_alone, until_s));
        for own in asked.actors() {
            let answers = ["evacuate Mr Rossi", "leave the building", "close", "go to Room 4"]
                .map(|deed| own.why_not(deed).unwrap());
            for answer in answers.into_iter().chain([own.why()]) {
                assert!(answer.summary.starts_with(own.name()) && answer.summary.ends_with('.'), "{answer}");
                assert!(!answer.to_string().contains("nothing's") && !answer.summary.contains("  "), "{answer}");
            }
        }
    }
    assert_eq!(asked.state_hash(), left_alone.state_hash());
}
