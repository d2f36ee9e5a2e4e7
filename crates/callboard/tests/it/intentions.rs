//! What each step of the language means.

use callboard::{Input, Request, Value};

use crate::drill::*;

const PRELUDE: &str = r#"
use building
kind Bell is a Sounder
kind Person:
    mood: calm or tense = calm
    steps: number = 0
fact <a: Person> has checked <r: Room>
action wave:
    takes 3 s
action clap:
    takes 1 s
action count:
    makes your steps your steps + 1
script test:
    scene one:
        tell Kim: begin
        after 5 s -> two
    scene two:
        create a Bell as bell
        make bell sounding
        after 25 s -> success
"#;

/// Kim, in West, is told to `begin`. A bell rings from 5 s.
fn drill(play: &str) -> Drill {
    Drill::new(&two_rooms(), "name,x,y,speed\nKim,1,3,1").play(&format!("{PRELUDE}{play}"))
}

/// What Kim says and does, and the goals that fail, each with its whole second.
#[track_caller]
fn check(play: &str, expected: &[&str]) {
    let log = run(&mut drill(play).start(1), 60.0);
    let told = log.iter().filter(|(_, kind, _)| ["said", "acted", "goal_failed"].contains(kind));
    let told: Vec<String> = told.map(|(at_s, _, text)| format!("{} {}", at_s.floor(), &text[4..])).collect();
    assert_eq!(told, expected);
}

#[test]
fn steps_run_in_order_and_together_waits_for_all() {
    check(
        "to begin:\n    clap\n    together:\n        wave\n        say \"Hi\"\n    clap",
        &["1 claps", "1 says \"Hi\"", "4 waves", "5 claps"],
    );
}

#[test]
fn branches_that_need_the_same_hands_take_turns() {
    check("to begin:\n    together:\n        wave\n        clap", &["3 waves", "4 claps"]);
}

#[test]
fn a_failing_branch_cancels_the_others() {
    check(
        "to begin:\n    together:\n        wave\n        in order:\n            wait 1 s\n            fail because \"it rained\"",
        &["1 fails to begin: it rained"],
    );
}

#[test]
fn the_first_method_that_applies_is_used_and_the_next_on_failure() {
    check(
        "to begin if you are tense:\n    wave\nto begin:\n    clap\n    fail because \"no\"\nto begin:\n    say \"Third\"",
        &["1 claps", "1 says \"Third\""],
    );
}

#[test]
fn a_failure_rises_with_its_first_reason_until_something_tries() {
    check(
        "to begin:\n    try inner\n    inner\n    clap\nto inner:\n    fail because \"one\"\nto inner:\n    fail because \"two\"",
        &["0 fails to inner: one", "0 fails to inner: one", "0 fails to begin: one"],
    );
}

#[test]
fn until_breaks_off_in_mid_action() {
    check("to begin:\n    until you hear a Bell:\n        wave\n    clap", &["3 waves", "6 claps"]);
}

#[test]
fn while_and_if_read_what_an_action_has_changed() {
    check(
        "to begin:\n    while your steps < 2:\n        count\n    if your steps = 1:\n        wave\n    otherwise if your steps is at least 2:\n        clap\n    otherwise:\n        wave",
        &["0 counts", "0 counts", "1 claps"],
    );
}

#[test]
fn for_each_goes_nearest_first_and_a_note_is_remembered() {
    check(
        "action inspect <r: Room>:\n    takes 1 s\nto begin:\n    sweep\n    sweep\nto sweep:\n    for each Room r where you have not checked r, nearest first:\n        inspect r\n        note that you have checked r",
        &["1 inspects West", "2 inspects East"],
    );
}

#[test]
fn a_reaction_pauses_the_plan_and_what_it_displaced_is_done_again() {
    let play = "model m plays Person:\n    when you hear a Bell:\n        clap\n    to begin:\n        wait 4 s\n        wave\n        say \"Done\"";
    check(play, &["6 claps", "9 waves", "9 says \"Done\""]);

    let mut room = drill(play).start(1);
    run(&mut room, 5.01);
    let requests: Vec<Request> = room.requests().collect();
    assert!(matches!(requests[..], [Request::Cancel(_), Request::Start { .. }]), "{requests:?}");
}

#[test]
fn a_reaction_that_leaves_the_legs_alone_does_not_stop_a_walk_even_at_a_door() {
    let play = "model m plays Person:\n    when you hear a Bell:\n        wait 20 s\n    to begin:\n        wait 2 s\n        go through the exit";
    let log = run(&mut drill(play).start(1), 60.0);
    assert!(time_of(&log, "Kim leaves by the exit") < 15.0);
}

#[test]
fn start_replaces_the_plan() {
    check(
        "model m plays Person:\n    when you hear a Bell:\n        start finish\nto begin:\n    repeat:\n        wave\nto finish:\n    clap",
        &["3 waves", "6 claps"],
    );
}

#[test]
fn the_model_in_use_follows_its_condition() {
    let play = "model a plays Person while you are tense:\n    to act:\n        clap\nmodel b plays Person:\n    to act:\n        wave\nto begin:\n    act\n    act";
    let mut room = drill(play).start(1);
    run(&mut room, 1.0);
    room.send(Input::Set(actor(&room, "Kim").id(), "mood".to_owned(), Value::Text("tense".to_owned()))).unwrap();
    assert_eq!(texts(&run(&mut room, 20.0), &["acted"]), ["Kim waves", "Kim claps"]);
}

#[test]
fn a_scenario_s_own_action_replaces_the_library_s() {
    check(
        "action open <g: Gate>:\n    takes 9 s\n    makes g open\nto begin:\n    open the door",
        &["9 opens the door"],
    );
}

#[test]
fn a_loop_that_takes_no_time_fails_its_goal_and_the_run_goes_on() {
    check(
        "to begin:\n    repeat:\n        wait 0 s",
        &["0 fails to begin: its steps go round and round without taking any time"],
    );
}

#[test]
fn endless_recursion_fails_however_many_methods_it_has() {
    for play in ["to begin:\n    begin", "to begin:\n    begin\nto begin:\n    together:\n        begin\n        begin"]
    {
        let mut room = drill(play).start(1);
        let log = run(&mut room, 60.0);
        assert!(texts(&log, &["goal_failed"]).last().unwrap().starts_with("Kim fails to begin: its "));
        assert_eq!(room.time_s(), 30.0);
    }
}

#[test]
fn the_one_line_form_means_the_same_as_the_lines() {
    let lines = "to begin:\n    go to East\n    for 14 s:\n        repeat:\n            wave for 5 s\n            say \"hello\"\n    clap";
    let one_line = "to begin:\n    go to East; repeat (wave for 5 s; say \"hello\") for 14 s; clap;";
    let expected = ["5 opens the door", "14 waves", "14 says \"hello\"", "21 waves", "21 says \"hello\"", "24 claps"];
    [lines, one_line].into_iter().for_each(|play| check(play, &expected));
    check(
        "to begin:\n    if (you are tense or you are calm) (clap; (wait (1 s + 1 s); clap)); otherwise (wave)",
        &["1 claps", "4 claps"],
    );
}

#[test]
fn a_script_can_send_steps_with_its_own_names_in_them() {
    let play = "script s:\n    needs one Room r where r is East as there\n    scene one:\n        tell Kim: go to there; say \"Here\"\n        after 20 s -> success";
    let log = run(&mut Drill::new(&two_rooms(), "name,location\nKim,West").play(play).start(1), 20.0);
    assert!(time_of(&log, "Kim sets out to do (go to East; say \"Here\")") < time_of(&log, "Kim says \"Here\""));
}

#[test]
fn timers_wait_out_break_off_and_fail() {
    check(
        "to begin:\n    for 4 s (clap); for 2 s (wave); clap within 2 s; wave within 2 s",
        &["1 claps", "7 claps", "9 fails to begin: it has taken too long"],
    );
    check(
        "to begin:\n    repeat 2 times (clap); repeat 0 times (wave); wait for 1 s; clap",
        &["1 claps", "2 claps", "4 claps"],
    );
}

#[test]
fn the_others_do_not_wait_for_a_step_that_is_done_meanwhile() {
    check("to begin:\n    together (meanwhile wave; say \"Hi\"); clap", &["0 says \"Hi\"", "3 claps"]);
}

#[test]
fn a_maintenance_condition_fails_its_steps_the_moment_it_lapses() {
    check(
        "to begin:\n    as long as you are calm (clap)\n    as long as you do not hear a Bell:\n        repeat (wave)",
        &["1 claps", "4 waves", "5 fails to begin: it is no longer so that Kim does not hear a Bell"],
    );
}

#[test]
fn names_and_outputs_carry_values() {
    let play = "action visit <r: Room>\ngoal pick for <n: number>, giving a Room\nto pick for <n>:\n    if n > 1 (give back East)\n    if n > 0 (give back West)\n    clap\n\
        to begin:\n    let n be 2\n    repeat:\n        pick for n, giving room\n        visit room\n        let n be n - 1";
    check(play, &["0 visits East", "0 visits West", "1 claps", "1 fails to begin: the goal has given nothing back"]);
}

#[test]
fn a_step_that_lacks_a_value_says_which() {
    check("to begin:\n    go to the nearest Refuge", &["0 fails to begin: no Refuge is known"]);
}

#[test]
fn conditions_mean_what_they_say() {
    let cases = [
        ("you are inside West and you are not inside East", true),
        ("you are inside East or you are calm", true),
        ("not (you are calm and the door is not open)", false),
        ("every Gate is open", false),
        ("no Door is open", true),
        ("some Gate g where g leads to West is open", false),
        ("some Gate g leads to East and g is open and g is an Exit", true),
        ("every Gate leads to a Room", true),
        ("the door does not lead to West", false),
        ("the number of Gates g where g leads to East = 2", true),
        ("your speed * 2 + 1 > 2.9 and 10 - 2 - 3 = 5 and (1 + 1) * 3 = 6", true),
        ("you are within 5.1 m of the door and you are not within 490 cm of the door", true),
        ("the nearest Gate is the door", true),
        ("your holder is nobody and your holder is not known", true),
        ("your holder is your holder", false),
        ("the door is closed and the exit isn't closed and 1 min 30 s = 90", true),
        ("some Gate g where g leads to West and g is open", false),
        ("all Gates lead to East", true),
        ("1 / 0 > 0", false),
        ("you know a Refuge", false),
        ("there is no Refuge", true),
        ("\"the exit\" is an Exit", true),
    ];
    for (condition, expected) in cases {
        let log = run(&mut drill(&format!("to begin if {condition}:\n    clap")).start(1), 2.0);
        assert_eq!(texts(&log, &["acted"]) == ["Kim claps"], expected, "{condition}");
    }
}
