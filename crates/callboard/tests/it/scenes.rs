//! Forks, joins, subscripts, needs and the outcomes of goals.

use callboard::{Input, Options, Outcome, Simulation, Standing, Status, Value};

use crate::drill::*;

/// `play` is indented as at the margin.
fn drill(play: &str) -> Drill {
    Drill::new(&two_rooms(), "name,x,y\nKim,1,1\nAda,3,3\nLee,10,3").play(play)
}

/// What the director does, each with its time. The run is restored from a snapshot every few steps, and must stay as
/// one that is not.
fn story(play: &str, inputs: &[(f64, Input)]) -> Vec<String> {
    let (mut run, mut unbroken, mut log) = (drill(play).start(1), drill(play).start(1), Log::new());
    while run.outcome().is_none() && run.time_s() < 60.0 {
        for (_, input) in inputs.iter().filter(|own| own.0 == run.time_s()).collect::<Vec<_>>() {
            run.send(input.clone()).and_then(|()| unbroken.send(input.clone())).unwrap();
        }
        if ((run.time_s() * 20.0).round() as u32).is_multiple_of(7) {
            run = Simulation::restore(run.scenario(), &run.snapshot(), Options::default()).unwrap();
        }
        let until_s = run.time_s() + 0.01;
        log.extend(self::run(&mut run, until_s));
        unbroken.step();
        assert_eq!(run.state_hash(), unbroken.state_hash(), "at {} s", run.time_s());
    }
    let told = log.iter().filter(|own| ["scene", "script", "outcome", "objective", "refused", "said"].contains(&own.1));
    told.map(|(time_s, _, text)| {
        format!("{} {}", time_s.floor(), text.replace("Scene: ", "").replace("The script ", ""))
    })
    .collect()
}

const SEARCH: &str = r#"
script s:
    fork search:
        after 1 s -> west
        after 2 s -> east
        then -> ticking
        choice "Go" -> upstairs
    scene west:
        after 2 s -> found
        after 9 s -> found
    scene east:
        after 3 s -> found
    scene upstairs:
        then -> found
    scene ticking:
        after 4 s -> ticking
    join found, after all of search:
        after 9 s -> success
"#;

#[test]
fn a_join_all_waits_for_each_branch_that_leads_to_it_and_cuts_off_the_rest() {
    let told = story(SEARCH, &[(7.0, Input::Choose("go".to_owned()))]);
    assert_eq!(
        told,
        ["0 search", "0 ticking", "1 west", "2 east", "4 ticking", "7 upstairs", "7 found", "16 ends in success"]
    );
    assert!(!story(SEARCH, &[]).concat().contains("found"));
}

#[test]
fn a_join_any_takes_the_first_and_withdraws_the_choices_of_the_others() {
    let play = SEARCH.replace("all of", "any of");
    assert_eq!(story(&play, &[]), ["0 search", "0 ticking", "1 west", "2 east", "3 found", "12 ends in success"]);
    let mut rooms = drill(&play).start(1);
    run(&mut rooms, 2.5);
    assert_eq!(rooms.choices().count(), 1);
    assert_eq!(
        rooms.scenes().map(|own| (own.name, own.until_s)).collect::<Vec<_>>(),
        [("search", None), ("ticking", Some(4.0)), ("west", Some(3.0)), ("east", Some(5.0))]
    );
    run(&mut rooms, 3.5);
    assert_eq!(rooms.choices().count(), 0);
}

#[test]
fn forks_nest_and_each_round_of_a_cycle_has_its_own_join() {
    let play = "
script s:
    scene start:
        let rounds be 0
        then -> outer
    fork outer:
        then -> inner
        after 3 s -> all
        after 1 s -> aside
    fork inner:
        after 1 s -> first
        after 20 s -> first
    join first, after any of inner:
        then -> all
    scene aside:
        after 4 s -> end
        after 50 s -> all
    join all, after all of outer:
        let rounds be rounds + 1
        when rounds = 2 -> success
        then -> outer";
    let round = |at: u32| {
        [
            format!("{at} outer"),
            format!("{at} inner"),
            format!("{} aside", at + 1),
            format!("{} first", at + 1),
            format!("{} all", at + 5),
        ]
    };
    assert_eq!(
        story(play, &[]),
        [&["0 start".to_owned()][..], &round(0), &round(5), &["10 ends in success".to_owned()]].concat()
    );
}

const GREETING: &str = r#"
script greet:
    given pause: number = 2 s
    given words: text = "Hello"
    needs one Person p where p is inside West as speaker
    scene waiting:
        after pause -> speaking
    scene speaking:
        tell speaker: say words
        on success -> success
        on failure -> fail
"#;

#[test]
fn a_script_that_is_run_is_waited_on_and_one_that_is_started_is_not() {
    let main = r#"
script s:
    scene one:
        start greet with Ada as speaker, 9 s as pause and "Late" as words
        run greet with Kim as speaker
        on success -> two
    scene two:
        run greet with Kim as speaker and 30 s as pause
        after 1 s -> three
        then -> fail
    scene three:
        run greet with Lee as speaker
        on success -> fail
        on failure -> four
    scene four:
        after 10 s -> success"#;
    let mut told = story(&format!("{GREETING}{main}"), &[]);
    told.retain(|own| !own.contains(", in greet"));
    assert_eq!(
        told,
        [
            "0 one",
            "0 \"greet\" (Ada) starts",
            "0 \"greet\" (Kim) starts",
            "2 Kim says \"Hello\"",
            "4 \"greet\" (Kim) ends in success",
            "4 two",
            "4 \"greet\" (Kim) starts",
            "5 \"greet\" (Kim) is stopped",
            "5 three",
            "5 \"greet\" cannot start: it needs one Person p where p is inside West; it is given Lee, which does not fit",
            "5 four",
            "9 Ada says \"Late\"",
            "11 \"greet\" (Ada) ends in success",
            "15 ends in success",
        ]
    );
}

#[test]
fn instances_are_started_and_stopped_by_a_host_and_by_an_actor() {
    let main = "
to delegate:
    wait 3 s
    start the script greet with Kim as speaker
    stop the script greet with Ada as speaker
script s:
    scene one:
        tell Lee: delegate
        after 50 s -> success";
    let direct = |time_s, line: &str| (time_s, Input::Direct(line.to_owned()));
    let inputs = [
        direct(1.0, "start greet with Ada as speaker and 20 s as pause"),
        direct(1.0, "start greet with Kim as speaker, 9 s as pause and \"From the desk\" as words"),
        direct(20.0, "stop s"),
    ];
    let mut told = story(&format!("{GREETING}{main}"), &inputs);
    told.retain(|own| own.contains("says") || own.contains("stopped") || own.contains("failure"));
    assert_eq!(
        told,
        ["3 \"greet\" (Ada) is stopped", "5 Kim says \"Hello\"", "10 Kim says \"From the desk\"", "20 ends in failure"]
    );
}

#[test]
fn edges_wait_on_how_goals_end() {
    let ending = |more: &str, edge: &str| {
        let play = format!(
            "to rest <t: number>:\n    wait t\nto stumble:\n    wait 4 s\n    fail because \"no\"\nscript s:\n    fork all:\n        then -> one\n        after 3 s -> meddle\n    \
             scene meddle:\n        {more}\n        then -> end\n    scene one:\n        tell Kim: rest 2 s\n        tell Ada: stumble\n        tell Lee: rest 6 s\n        \
             {edge} -> success\n        after 9 s -> fail"
        );
        story(&play, &[]).pop().unwrap()
    };
    for (more, edge, expected) in [
        ("", "on first success", "2 ends in success"),
        ("", "on first ending", "2 ends in success"),
        ("", "on failure", "4 ends in success"),
        ("", "on ending", "6 ends in success"),
        ("", "on success", "9 ends in failure"),
        ("", "on failure of all", "9 ends in failure"),
        ("tell Lee: rest 1 s", "on failure", "3 ends in success"),
        ("tell Lee: rest 6 s", "on failure", "4 ends in success"),
        ("make Lee incapacitated", "on failure", "3 ends in success"),
        ("remove Lee", "on ending", "4 ends in success"),
    ] {
        assert_eq!(ending(more, edge), expected, "{more}, {edge}");
    }
}

#[test]
fn a_goal_that_takes_an_actor_out_succeeds_and_the_next_fails_at_once() {
    let play = "
script s:
    scene one:
        tell Lee: go through the exit
        on success -> two
        on failure -> fail
    scene two:
        tell Lee: go to West
        on failure -> success
        after 1 s -> fail";
    assert!(story(play, &[]).pop().unwrap().ends_with("success"));
}

#[test]
fn needs_count_and_choose() {
    let bound = |needs: &str| {
        let drill = drill(&format!(
            "script s:\n    needs {}\n    scene one:\n        after 1 s -> success",
            needs.replace(';', "\n    needs")
        ));
        let run = drill.load(&[]).and_then(|own| Simulation::new(&own, Options::default()));
        run.and_then(|run| {
            let name = |id| run.thing(id).unwrap().name();
            Ok(match run.query("x")? {
                Value::Things(all) => all.into_iter().map(name).collect::<Vec<_>>().join(" "),
                Value::Thing(id) => name(id).to_owned(),
                other => panic!("{other:?}"),
            })
        })
        .unwrap_or_else(|error| error.to_string())
    };
    for (needs, expected) in [
        ("Ada as x", "Ada"),
        ("one Person, nearest to the exit as x", "Lee"),
        ("Kim as lead; 2 Persons, nearest to lead as x", "Ada Lee"),
        ("Lee as far; at most 2 Person p where p is not within 1 m of far as x", "Kim Ada"),
        ("exactly three Person as x", "Kim Ada Lee"),
        ("no Vehicle; between 1 and 3 Room r where r is called \"*ST\" as x", "West East"),
        ("any number of Vehicles as x", ""),
        ("at least 1 Person p where p // isInside contains (East) as x", "Lee"),
    ] {
        assert_eq!(bound(needs), expected, "{needs}");
    }
    for (needs, cause) in [
        ("at most 2 Person as x", "have 3"),
        ("exactly one Person as x", "have 3"),
        ("no Door", "the script needs no Door"),
        ("2 Person as y; 2 Person as x", "its other needs leave 1"),
        ("one Person as x; one Room as x", "already has this name"),
    ] {
        assert_has(&bound(needs), &[cause, "drill.play:"]);
    }
}

#[test]
fn actors_that_are_created_have_bodies_and_minds() {
    let play = "
use evacuation
script s:
    scene one:
        create a FireAlarm as alarm
        make alarm sounding
        after 2 s -> two
    scene two:
        create 12 Visitors in West as party
        set every Visitor's delay to 1 s
        when party are safe and every Person is safe -> success
        after 2 min -> fail";
    let mut rooms = drill(play).start(1);
    run(&mut rooms, 2.0);
    let spots: Vec<_> = rooms.actors().map(|actor| actor.position()).collect();
    assert_eq!(spots.len(), 15);
    assert!(spots.iter().enumerate().all(|(index, &a)| spots[..index].iter().all(|&b| distance(a, b) > 0.4)));
    let mut restored = Simulation::restore(rooms.scenario(), &rooms.snapshot(), Options::default()).unwrap();
    assert_eq!(run(&mut rooms, 200.0), run(&mut restored, 200.0));
    assert_eq!((rooms.outcome(), actor(&rooms, "Visitor 12").status()), (Some(Outcome::Success), Status::Safe));
}

#[test]
fn objectives_are_positive_or_negative_and_a_script_adapts_to_them() {
    let play = r#"
script s:
    scene one:
        make the door open
        after 5 s -> two
    scene two:
        make the door not open
        when objective "Shut early" is missed and the score < 50% -> three
        after 20 s -> fail
    scene three:
        make the exit locked
        after 3 s -> success
objective "Shut early", worth 3:
    within 4 s: the door is closed
objective "Open at first":
    always until two: the door is open
objective "Never locked":
    never: some Gate is locked
objective "Nobody leaves":
    never after two: some Person is safe
objective "Shut for a while":
    for 2 s from two: the door is closed
objective "Shut at last":
    at the end: the door is closed
objective "Open at six":
    at 6 s: the door is open
"#;
    let told: Vec<String> = story(play, &[]).iter().map(|own| own.replace("Objective ", "")).collect();
    let expected = "0 one|4 missed: Shut early|5 met: Open at first|5 two|5 three|5 missed: Never locked|6 missed: Open at six|\
                    7 met: Shut for a while|8 ends in success|8 met: Nobody leaves|8 met: Shut at last";
    assert_eq!(told.join("|"), expected);
    let mut rooms = drill(play).start(1);
    run(&mut rooms, 4.5);
    let standings: Vec<Standing> = rooms.objectives().map(|own| own.standing).take(4).collect();
    assert_eq!(standings, [Standing::Missed, Standing::Open, Standing::Open, Standing::NotBegun]);
}

#[test]
fn scripts_that_multiply_in_no_time_are_bounded() {
    for scenes in [
        "scene one:\n        start s\n        start s\n        after 1 s -> success",
        "scene one:\n        run s\n        run s\n        then -> success",
        "fork one:\n        then -> one\n        then -> one",
        "fork one:\n        after 1 s -> one\n        after 1 s -> one",
    ] {
        let mut rooms = drill(&format!("script s:\n    {scenes}")).start(1);
        assert_has(&texts(&run(&mut rooms, 20.0), &["refused"]).concat(), &["too many scenes"]);
        assert_eq!((rooms.outcome(), rooms.scenes().count()), (Some(Outcome::Fail), 0));
    }
}

#[test]
fn a_condition_waits_until_its_names_have_values() {
    let play = r#"
use fire
script s:
    fork one:
        when fire is not burning -> out
        when crew are safe -> out
        after 2 s -> two
    scene two:
        create a Fire in West as fire
        after 2 s -> three
    scene three:
        make fire not burning
        after 9 s -> four
    scene four:
        create two Persons in West as crew
        then -> fail
    scene out:
        then -> success
objective "Out": sometime: fire is not burning
objective "Slow": never: fire's growth time < 100 s
"#;
    assert_eq!(
        story(play, &[]).join("|"),
        "0 one|2 two|4 three|4 Objective met: Out|4 out|4 ends in success|4 Objective met: Slow"
    );
}

#[test]
fn telling_everyone_and_then_an_exception_is_no_failure() {
    let play = "script s:\n    scene one:\n        tell every Person: wait 9 s\n        tell Kim, Ada and Lee to wait 2 s\n        on success -> success\n        on fail -> fail";
    assert_eq!(story(play, &[]), ["0 one", "2 ends in success"]);
}

#[test]
fn every_script_of_the_library_runs_to_its_end() {
    let mut ward = Drill::example().start(1);
    run(&mut ward, 1.0);
    let cases = [
        ("the alarm sounds with 2 s as duration", "the fire alarm is sounding"),
        ("a door jams with the fire door as door and 2 s as duration", "the fire door is locked"),
        ("a lift breaks down with 2 s as duration", "the lift is not in service"),
        ("the lights fail with 2 s as duration", "Room 1's light level < 10%"),
        ("something is in the way with Landing as spot and 2 s as duration", "some Obstacle is inside Landing"),
    ];
    for (call, effect) in cases {
        ward.send(Input::Direct(format!("start {call}"))).unwrap();
        for (after_s, holds) in [(1.0, true), (2.0, false)] {
            let until_s = ward.time_s() + after_s;
            run(&mut ward, until_s);
            assert_eq!(ward.query(effect).unwrap(), Value::Flag(holds), "{call}");
        }
    }
    ward.send(Input::Direct("start someone collapses with Ada as casualty".to_owned())).unwrap();
    ward.step();
    assert_eq!(actor(&ward, "Ada").status(), Status::Incapacitated);
}

#[test]
fn flaws_in_a_script_are_found_before_it_runs() {
    let warnings = |scenes: &str| {
        drill(&format!(
            "role Guide:\n    to guide:\n        wait 1 s\nscript s:\n    {}",
            scenes.replace(" | ", "\n        ").replace("; ", "\n    ")
        ))
    };
    let fork = "fork f: | then -> a | then -> b";
    for (scenes, expected) in [
        ("scene a: | after 1 s -> success; scene b: | then -> a", "drill.play:7:5"),
        ("scene a: | after 1 s -> success; scene b: | then -> a", "never reached"),
        ("scene a: | then -> b; scene b: | after 0 s -> a", "without taking any time: a -> b -> a"),
        ("scene a: | when Kim is safe -> a | after 1 s -> success", "for as long as the condition holds"),
        ("scene a: | start s | after 1 s -> success", "without taking any time"),
        ("scene a: | then -> success | after 1 s -> fail", "never taken"),
        ("scene a: | on success -> success", "nothing to end"),
        ("scene a: | tell Kim: go to East | on success -> success", "if what it has set going fails"),
        ("scene a: | when every Vehicle is safe -> success", "never any Vehicle"),
        ("scene a: | tell Kim: guide | after 1 s -> success", "no model of a Person has a method for \"guide\""),
        ("scene a: | tell Kim: wait 1 s;guide | after 1 s -> success", "no model of a Person has a method"),
        (
            &format!(
                "{fork}; scene a: | then -> success; scene b: | then -> end; join j, after all of f: | then -> success"
            ),
            "can never complete",
        ),
        (
            &format!("{fork}; scene a: | then -> j; scene b: | then -> end; join j, after all of f: | then -> success"),
            "only one branch",
        ),
        (
            &format!(
                "{fork}; scene a: | then -> j; scene b: | after 1 s -> j | choice \"x\" -> c; scene c: | after 1 s -> c; join j, after all of f: | then -> success"
            ),
            "once this edge is taken, the join \"j\" can never complete",
        ),
        (
            "fork f: | then -> j | after 1 s -> j | after 2 s -> k | after 3 s -> k; join j, after all of f: | then -> end; join k, after all of f: | then -> end",
            "either this join or \"j\"",
        ),
        (
            "scene s: | after 1 s -> f | choice \"x\" -> j; fork f: | then -> j | after 1 s -> j; join j, after all of f: | then -> success",
            "without passing \"f\"",
        ),
    ] {
        assert_has(&warnings(scenes).warnings(), &[expected]);
    }
    assert_has(
        &warnings("scene a: | then -> j; join j, after all of a: | then -> success").refusal(),
        &["can never complete", "not a fork"],
    );
    assert_has(&warnings("scene a: | run t | then -> success").refusal(), &["no script called \"t\""]);
    assert_eq!(warnings("scene a: | cast Kim as Guide | tell Kim: guide | after 1 s -> a").warnings(), "");
    assert_eq!(drill(SEARCH).warnings(), "");
}
