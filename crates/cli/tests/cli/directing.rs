//! Recording, rewinding, questioning, testing and rehearsing from the command line.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{Desk, EXAMPLE, json};

fn has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

/// The office, with this for its script.
fn office(play: &str) -> Desk {
    let desk = Desk::with_office();
    std::fs::create_dir(desk.path("drill")).unwrap();
    desk.write("drill/scenario.toml", "");
    desk.write("drill/plan.geojson", &desk.read("office.geojson"));
    desk.write("drill/cast.csv", &desk.read("people.csv"));
    desk.write("drill/drill.play", &format!("use evacuation\n{play}"));
    desk
}

/// Runs the first command in `report` after `heading`, at a shell.
fn reproduce(desk: &Desk, report: &str, heading: &str) -> String {
    let line =
        report.split_once(heading).unwrap().1.lines().find_map(|line| line.trim().strip_prefix("callboard ")).unwrap();
    let shell = Command::new("sh")
        .args(["-c", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_callboard")])
        .current_dir(desk.path(""))
        .output();
    String::from_utf8(shell.unwrap().stdout).unwrap()
}

#[test]
fn a_recording_stands_alone_and_is_replayed_played_and_branched() {
    let desk = Desk::new();
    desk.ok(&["new", "ward", "--example", "hospital-fire"]);
    let choice = "20:Start the fire in Room 7";
    let run = ["run", "ward", "--seed", "3", "--set", "visitors=2", "--choose", choice, "--until", "80"];
    let story = desk.ok(&[&run[..], &["--record", "a.rec", "--events", "live.jsonl"]].concat());
    std::fs::remove_dir_all(desk.path("ward")).unwrap();
    let hash =
        |more: &[&str]| json(&desk.ok(&[&["run", "--json"], more].concat()))["state_hash"].as_str().unwrap().to_owned();
    let (bytes, own) = (std::fs::read(desk.path("a.rec")).unwrap(), hash(&["a.rec"]));
    has(&story, &[&own]);
    for from in ["7.3", "20", "1:05", "ignition", "80"] {
        assert_eq!(hash(&["a.rec", "--from", from, "--seed", "3"]), own, "{from}");
    }

    let played = desk.ok(&["play", "a.rec", "--events", "played.jsonl", "--trajectories", "trails.txt"]);
    assert_eq!(played.split("\nStopped").next(), story.split("\nStopped").next());
    assert!(desk.read("played.jsonl") == desk.read("live.jsonl"));
    assert_eq!(desk.read("trails.txt").lines().filter(|line| line.starts_with("1 ")).count(), 801);
    has(&desk.ok(&["why", "a.rec", "kim", "--at", "70"]), &["Kim is", "nurses.play:"]);
    has(&desk.ok(&["why", "a.rec", "Kim", "--at", "10", "--not", "evacuate Mr Rossi"]), &["she hears no fire alarm"]);
    assert_eq!(desk.ok(&["query", "a.rec", "origin", "--at", "25"]), "\"Room 7\"\n");

    let branch = hash(&[
        "a.rec",
        "--from",
        "10",
        "--choose",
        "15:Start the fire in Room 11",
        "--until",
        "80",
        "--record",
        "b.rec",
    ]);
    assert_eq!(
        (hash(&["b.rec", "--from", "2"]), desk.ok(&["query", "b.rec", "fire in Room 11", "--at", "80"])),
        (branch.clone(), "true\n".to_owned())
    );
    for more in [["--seed", "4"], ["--set", "brigade=1"], ["--direct", "31:make the store door locked"]] {
        let other = hash(&[&["a.rec", "--from", "30", "--until", "80", "--record", "c.rec"][..], &more].concat());
        assert!(other != own && other != branch && other == hash(&["c.rec", "--from", "1"]), "{more:?}");
    }
    for (arguments, cause) in [
        (&["run", "a.rec", "--from", "81"][..], "ends at 80 s"),
        (&["run", "a.rec", "--from", "ignitoin"], "did you mean \"ignition\"?"),
        (&["run", "a.rec", "--from", "30", "--choose", choice], "an input at 20 s"),
        (&["run", "a.rec", "--record", "./a.rec"], "never changed"),
        (&["play", "a.rec", "--events", "a.rec"], "never changed"),
        (&["run", "a.rec", "--set", "visitors=3"], "its plan or its cast"),
        (&["why", "a.rec", "Kym", "--at", "1"], "did you mean \"Kim\"?"),
        (&["why", "live.jsonl", "Kim", "--at", "1"], "not a recording"),
        (&["run", EXAMPLE, "--record", "a.rec", "--direct", "9:strat a door jams"], "did you mean \"start\"?"),
        (
            &["run", EXAMPLE, "--record", "a.rec", "--choose", "9:Start teh fire now"],
            "did you mean \"Start the fire now\"?",
        ),
        (&["run", "a.rec", "--from", "40s", "--until", "20"], "cannot stop at 20 s"),
        (&["run", EXAMPLE, "--from", "3"], "needs a recording"),
    ] {
        let answer = desk.call(arguments);
        assert_eq!(answer.status, 2, "{arguments:?}");
        has(&answer.err, &[cause]);
    }
    assert!(std::fs::read(desk.path("a.rec")).unwrap() == bytes);
}

#[test]
fn the_sql_of_the_manual_works() {
    let desk = Desk::new();
    desk.ok(&["run", EXAMPLE, "--until", "120", "--record", "a.rec"]);
    let (page, file) =
        (include_str!("../../../../docs/formats.md"), rusqlite::Connection::open(desk.path("a.rec")).unwrap());
    for sql in page.split("```sql\n").nth(1).unwrap().split("```").next().unwrap().lines() {
        assert!(file.prepare(sql).unwrap().query_map((), |_| Ok(())).unwrap().count() > 5, "{sql}");
    }
}

#[test]
fn a_run_that_is_killed_can_be_taken_up_again() {
    let desk = Desk::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
    let mut child = command
        .args(["run", EXAMPLE, "--pace", "30", "--record", "a.rec"])
        .current_dir(desk.path(""))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("raise the alarm")));
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = desk.call(&["run", "a.rec", "--from", "20", "--json"]);
    has(&resumed.err, &["was not finished"]);
    assert_eq!(json(&resumed.out)["state_hash"], json(&desk.ok(&["run", EXAMPLE, "--json"]))["state_hash"]);
}

#[test]
fn a_watched_run_takes_in_good_edits_and_not_bad_ones() {
    let play = |edge: &str| format!("script s:\n    scene one:\n        {edge}");
    let desk = office(&play("after 10 min -> fail"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
    let command = command.args(["run", "drill", "--watch", "--pace", "10"]).current_dir(desk.path(""));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut err = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    out.next();
    desk.write("drill/drill.play", &format!("use evacuation\n{}", play("after 1 s -> sucess")));
    assert!(
        err.any(|line| line.contains("did you mean \"success\"?"))
            && err.any(|line| line.contains("goes on as it was"))
    );
    desk.write("drill/drill.play", &format!("use evacuation\n{}", play("after 1 s -> success")));
    has(&out.collect::<String>(), &["The scene \"one\" waits on its new edges", "ends in success"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_query_prints_json_and_nothing_else() {
    let desk = Desk::new();
    for (expression, at, answer) in [
        ("all nurses // isInside contains (the refuge)", "200", "true"),
        ("Kim // isInside", "200", "[\"Refuge lounge\",\"the refuge\"]"),
        ("every Patient is safe", "0", "false"),
        ("count (Nurse) + 0.1f", "0", "4.1"),
        ("-count (Nurse)", "0", "-4"),
    ] {
        assert_eq!(desk.ok(&["query", EXAMPLE, expression, "--at", at]).trim(), answer);
    }
    let later = [
        "--direct",
        "1:create a Fire in Office",
        "--direct",
        "2:create a Visitor in Office",
        "--direct",
        "3:remove the fire",
        "--direct",
        "4:remove Visitor 10",
    ];
    assert_eq!(
        desk.ok(&[&["query", EXAMPLE, "count (Fire) + count (Visitor)", "--at", "5"][..], &later].concat()),
        "9\n"
    );
    let refused = desk.call(&["query", EXAMPLE, "Kim // sped > 1"]);
    assert_eq!((refused.status, refused.out.as_str()), (2, ""));
    has(&refused.err, &["did you mean \"speed\"?"]);
}

#[test]
fn the_example_passes_its_tests_and_lists_its_scripts() {
    let desk = Desk::new();
    has(&desk.ok(&["test", EXAMPLE, "--seeds", "1..2"]), &["2 tests: 2 passed, 0 failed"]);
    let listing = [
        "0 warnings",
        "runs the brigade comes, and gives it: room, entrance, delay",
        "asserted by the evacuation\n    waited on by ward fire",
    ];
    has(&desk.ok(&["check", EXAMPLE]), &listing);
}

#[test]
fn a_test_that_fails_says_how_and_gives_the_command() {
    let desk = office(
        r#"
script s:
    scene one:
        choice "Kim's alarm" -> alarm
        after 20 s -> fail
    scene alarm:
        create a FireAlarm as bell
        make bell sounding
        when every Person is safe -> success
test "Fine":
    at 2 s: choose "Kim's alarm"
    expect success within 2 min
    expect scene alarm
    expect never until alarm: some Person is safe
    expect within 12 s of alarm: some Person is safe, in 20% of seeds
test "Wishful":
    seeds 2 to 3
    at 2.5 s: choose "Kim's alarm"
    until 8 s
    expect failure
    expect no scene alarm
    expect "dances"
    expect every Person is safe
    expect always: no FireAlarm is sounding
    expect for 1 min: Kim is not incapacitated"#,
    );
    let answer = desk.call(&["test", "drill"]);
    assert_eq!(answer.status, 1);
    let causes = [
        "has not ended by 00:08",
        "it happens at 00:02",
        "it does not happen",
        "it is otherwise at 00:08",
        "it is otherwise at 00:02",
        "stops at 00:08, before 01:00",
    ];
    has(
        &answer.out,
        &[
            &[
                "ok    Fine (seeds 1 to 5)",
                "FAIL  Wishful",
                "expect failure  [drill.play:21]",
                "in 2 of 2 seeds; in seed 2",
            ][..],
            &causes,
        ]
        .concat(),
    );
    has(
        &reproduce(&desk, &answer.out, "Wishful"),
        &["seed 2", "00:02 The trainer chooses \"Kim's alarm\"", "Stopped at 00:08"],
    );
    has(&desk.ok(&["test", "drill", "fine"]), &["1 test: 1 passed"]);
}

#[test]
fn a_rehearsal_finds_what_is_never_reached_what_hangs_and_who_stalls() {
    let desk = office(
        r#"
script s:
    scene one:
        choice "Lock it" -> locked
        choice "Wait" -> waiting
        when Kim is incapacitated -> rescue
        after 30 s -> alarm
    scene rescue:
        then -> fail
    scene waiting:
        tell Kim: wait until you hear a FireAlarm
        on ending -> alarm
    scene locked:
        make every Exit locked
        then -> alarm
    scene alarm:
        create a FireAlarm as bell
        make bell sounding
        when every Person is safe -> success
        when no Person is inside -> fail"#,
    );
    let answer = desk.call(&["rehearse", "drill", "--seeds", "1..3", "--until", "300"]);
    assert_eq!(answer.status, 1);
    let findings = [
        "1 in success, 1 in failure, 1 not ended",
        "\"rescue\" in \"s\"",
        "waits in \"waiting\"",
        "Stranded: ",
        "wait until you hear a FireAlarm",
    ];
    has(&answer.out, &findings);
    has(&reproduce(&desk, &answer.out, "Scripts that hang"), &["Scene: waiting", "Stopped at 05:00"]);
    has(&reproduce(&desk, &answer.out, "Stranded: "), &["Scene: locked", "stranded"]);
    has(&desk.ok(&["rehearse", "drill", "--seeds", "1..1"]), &["Scripts that hang: none", "Actors that stall: none"]);
}
